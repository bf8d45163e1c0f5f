//! All output formats. A view has read-only access to the simulation, so it cannot change a run.

mod grid;
mod messages;
mod panel;
pub mod run;
mod streams;
pub mod sweep;
pub mod terminal;
#[cfg(test)]
mod testing;
mod writer;

pub use messages::{
    format_effective_settings, format_event_totals, format_termination, join_with_and,
};
pub use streams::{StreamKind, is_stdin_nonempty_file};
pub use writer::{Output, print_warnings, write_stderr};
