//! Detects what the standard streams are connected to.

use std::fs::{File, Metadata};
use std::io;

use console::Term;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StreamKind {
    Terminal,
    File,
    /// A pipe or a socket. In PowerShell, `>` is also a pipe.
    Pipe,
    /// A device, or an unknown kind.
    #[cfg(unix)]
    Other,
}

impl StreamKind {
    pub fn detect_stdout() -> Self {
        if Term::stdout().is_term() {
            return Self::Terminal;
        }
        classify_stream(&read_metadata(io::stdout()))
    }
}

/// Whether standard input is redirected from a regular file that is not empty.
pub fn is_stdin_nonempty_file() -> bool {
    let metadata = read_metadata(io::stdin());
    classify_stream(&metadata) == StreamKind::File && metadata.is_ok_and(|file| file.len() > 0)
}

#[cfg(unix)]
fn read_metadata(stream: impl std::os::fd::AsFd) -> io::Result<Metadata> {
    File::from(stream.as_fd().try_clone_to_owned()?).metadata()
}

#[cfg(windows)]
fn read_metadata(stream: impl std::os::windows::io::AsHandle) -> io::Result<Metadata> {
    File::from(stream.as_handle().try_clone_to_owned()?).metadata()
}

#[cfg(unix)]
fn classify_stream(metadata: &io::Result<Metadata>) -> StreamKind {
    use std::os::unix::fs::FileTypeExt;

    match metadata.as_ref().map(Metadata::file_type) {
        Ok(kind) if kind.is_file() => StreamKind::File,
        Ok(kind) if kind.is_fifo() || kind.is_socket() => StreamKind::Pipe,
        _ => StreamKind::Other,
    }
}

/// Windows reports a pipe as a file too, but without a modification time.
#[cfg(windows)]
fn classify_stream(metadata: &io::Result<Metadata>) -> StreamKind {
    let is_regular_file = |file: &Metadata| {
        file.is_file()
            && file
                .modified()
                .is_ok_and(|time| time > std::time::UNIX_EPOCH)
    };
    if metadata.as_ref().is_ok_and(is_regular_file) {
        StreamKind::File
    } else {
        StreamKind::Pipe
    }
}
