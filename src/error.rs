//! The error type, and the quoting of user input in messages.

use std::collections::TryReserveError;
use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::io;

/// The maximum number of characters of user input that a message quotes.
const MAX_QUOTE_CHARS: usize = 200;

/// The result type of this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The reason why a run could not start or continue.
#[derive(Debug)]
pub enum Error {
    /// A file, an input value or an option is invalid. The message gives the location and the
    /// cause.
    Input(String),
    /// The code of a species or a parameter declaration is incorrect. The message gives the cause.
    Code(String),
    /// A memory allocation failed.
    OutOfMemory,
    /// A thread could not be started.
    Thread(io::Error),
    /// The output could not be written.
    Write(io::Error),
    /// A sweep cancelled this run after a failure elsewhere.
    Cancelled,
}

impl Error {
    /// Returns an input error of the form "`location`: expected ..., found ...".
    pub(crate) fn invalid_input(
        location: impl Display,
        expected: impl Display,
        found: impl Display,
    ) -> Self {
        Self::Input(format_mismatch(location, expected, found))
    }

    /// Returns a code error of the form "`location`: expected ..., found ...".
    pub(crate) fn invalid_definition(
        location: impl Display,
        expected: impl Display,
        found: impl Display,
    ) -> Self {
        Self::Code(format_mismatch(location, expected, found))
    }
}

fn format_mismatch(location: impl Display, expected: impl Display, found: impl Display) -> String {
    format!("{location}: expected {expected}, found {found}")
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(message) | Self::Code(message) => f.write_str(message),
            Self::OutOfMemory => {
                f.write_str("not enough memory; use a smaller --size or a lower --max-population")
            }
            Self::Thread(cause) => {
                write!(f, "cannot start a thread ({cause}); pass a lower --threads")
            }
            Self::Write(cause) => write!(f, "cannot write the output: {cause}"),
            Self::Cancelled => f.write_str("the run was cancelled"),
        }
    }
}

impl std::error::Error for Error {}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Escapes the control characters in `text`, so that a terminal does not interpret them.
pub(crate) fn escape_control_chars(text: impl AsRef<OsStr>) -> String {
    let mut escaped = String::new();
    for c in text.as_ref().to_string_lossy().chars() {
        if c.is_control() {
            escaped.extend(c.escape_debug());
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Escapes and quotes `text`, truncated to `MAX_QUOTE_CHARS`.
pub(crate) fn quote_truncated(text: impl AsRef<OsStr>) -> String {
    let text = escape_control_chars(text);
    if text.chars().nth(MAX_QUOTE_CHARS).is_some() {
        format!("\"{text:.MAX_QUOTE_CHARS$}\"...")
    } else {
        format!("\"{text}\"")
    }
}
