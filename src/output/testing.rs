//! A helper for the tests of views.

use super::Output;

/// Returns the text that `write_output` writes.
pub fn capture_output(write_output: impl FnOnce(&mut Output)) -> String {
    let mut bytes = Vec::new();
    let mut out = Output::new(&mut bytes);
    write_output(&mut out);
    drop(out);
    String::from_utf8(bytes).unwrap()
}
