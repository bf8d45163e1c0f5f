//! Converts a panic in a species' code into an error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::{Error, Result};

thread_local! {
    /// Whether this thread is inside `catch_panic`.
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    /// The location and message of the panic that this thread is unwinding from.
    static PANIC_MESSAGE: Cell<String> = const { Cell::new(String::new()) };
}

/// Calls `operation`, and returns `Error::Code` if it panics. The panic is not printed, because
/// which runs panic before a sweep stops depends on the thread count.
pub fn catch_panic<T>(operation: impl FnOnce() -> Result<T>) -> Result<T> {
    static INSTALL_HOOK: Once = Once::new();
    INSTALL_HOOK.call_once(install_hook);

    let was_catching = IS_CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(operation));
    IS_CATCHING.set(was_catching);
    result.unwrap_or_else(|_| Err(Error::Code(PANIC_MESSAGE.take())))
}

/// Installs a hook that stores the panics inside `catch_panic`, and prints all others as before.
fn install_hook() {
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if IS_CATCHING.get() {
            PANIC_MESSAGE.set(info.to_string().replacen('\n', " ", 1));
        } else {
            previous_hook(info);
        }
    }));
}
