//! Reads a file or standard input as text, and formats messages with a location in it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

use crate::error::{escape_control_chars, quote_truncated};
use crate::{Error, Result, memory};

pub const STDIN_NAME: &str = "standard input";
/// The idle time after which the input received so far is tested for completeness.
const STDIN_IDLE_TIMEOUT: Duration = Duration::from_millis(200);

/// The maximum size of an input.
#[derive(Clone, Copy)]
pub struct SizeLimit {
    max_bytes: u64,
    description: &'static str,
}

impl SizeLimit {
    /// The limit for a parameter file.
    pub const MEGABYTE: Self = Self {
        max_bytes: 1_000_000,
        description: "1 MB",
    };
    /// The limit for `manager.txt`.
    pub const GIGABYTE: Self = Self {
        max_bytes: 1_000_000_000,
        description: "1 GB",
    };

    fn check(self, name: &str, bytes: u64) -> Result<()> {
        (bytes <= self.max_bytes).ok_or_else(|| {
            Error::Input(format!(
                "{name}: the size exceeds the limit of {} ({} bytes); \
                 check that this is the intended input",
                self.description, self.max_bytes
            ))
        })
    }
}

/// The content of an input, and its name for messages.
pub struct SourceText {
    pub name: String,
    pub content: String,
}

impl SourceText {
    pub fn open(path: &Path, limit: SizeLimit) -> Result<Self> {
        let name = escape_control_chars(path);
        limit.check(&name, path.metadata().map_or(0, |file| file.len()))?;
        // A device or a named pipe has no length in its metadata, so the read is limited too.
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(limit.max_bytes + 1).read_to_end(&mut bytes))
            .map_err(|cause| read_error(&name, cause))?;
        limit.check(&name, bytes.len() as u64)?;
        Self::decode(name, &bytes)
    }

    /// Reads standard input to its end, or until it is idle and `is_complete` returns true.
    pub fn read_stdin(
        limit: SizeLimit,
        mut is_complete: impl FnMut(&Self) -> bool,
    ) -> Result<Self> {
        let chunks = spawn_stdin_reader()?;
        let mut bytes = Vec::new();
        loop {
            match chunks.recv_timeout(STDIN_IDLE_TIMEOUT) {
                Ok(Ok(chunk)) if !chunk.is_empty() => bytes.extend(chunk),
                Ok(Err(cause)) => return Err(read_error(STDIN_NAME, cause)),
                Ok(Ok(_)) | Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    if is_complete(&Self::decode(STDIN_NAME.into(), &bytes)?) {
                        break;
                    }
                }
            }
            limit.check(STDIN_NAME, bytes.len() as u64)?;
        }
        Self::decode(STDIN_NAME.into(), &bytes)
    }

    pub fn decode(name: String, bytes: &[u8]) -> Result<Self> {
        // The decoder aborts on allocation failure, and may allocate four times the input size.
        memory::probe_allocation::<[u8; 4]>(bytes.len())?;
        let (content, ..) = encoding_rs::UTF_8.decode(bytes);
        if content.trim_start().starts_with("{\\rtf") {
            let message = format!("{name}: the file is rich text (RTF); save it as plain text");
            return Err(Error::Input(message));
        }
        Ok(Self {
            name,
            content: content.into_owned(),
        })
    }

    pub fn is_blank(&self) -> bool {
        self.content.trim().is_empty()
    }

    /// Prefixes `message` with the location of `line`.
    pub fn format_warning(&self, line: usize, message: impl Display) -> String {
        format!("{}: {message}", Self::format_location(&self.name, line))
    }

    /// An input error with a `message` about a `line`.
    pub fn line_error(&self, line: usize, message: impl Display) -> Error {
        Error::Input(self.format_warning(line, message))
    }

    pub fn mismatch_error(
        &self,
        line: usize,
        expected: impl Display,
        found: impl Display,
    ) -> Error {
        Error::invalid_input(Self::format_location(&self.name, line), expected, found)
    }

    /// Returns the error for `text` on `line`, where `expected` was required.
    pub fn unexpected_token_error(&self, line: usize, expected: impl Display, text: &str) -> Error {
        let hint = if text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            "; save the file as UTF-8"
        } else if text.contains(" %") {
            "; put no space before a percent sign, and use # for a comment"
        } else if text.starts_with(char::is_alphabetic) {
            "; use # for a comment"
        } else {
            ""
        };
        self.mismatch_error(line, expected, quote_truncated(text.trim()) + hint)
    }

    /// Formats the location of `line` in the input `name`.
    pub fn format_location(name: &str, line: usize) -> String {
        format!("{name}, line {line}")
    }
}

/// Starts a thread that sends standard input in chunks, so that the caller can use a timeout. An
/// empty chunk marks the end of input.
fn spawn_stdin_reader() -> Result<Receiver<io::Result<Vec<u8>>>> {
    let (sender, chunks) = sync_channel(1);
    let forward_chunks = move || {
        let mut buffer = [0; 8192];
        loop {
            let length = io::stdin().read(&mut buffer);
            let chunk = length.map(|length| buffer[..length].to_vec());
            if sender.send(chunk).is_err() {
                break;
            }
        }
    };
    thread::Builder::new()
        .spawn(forward_chunks)
        .map_err(Error::Thread)?;
    Ok(chunks)
}

fn read_error(name: &str, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::OutOfMemory => Error::OutOfMemory,
        _ => Error::Input(format!("{name}: cannot be read: {cause}")),
    }
}
