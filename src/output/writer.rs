//! Buffered output of results, and the progress line.

use core::fmt::NumBuffer;
use std::fmt;
use std::io::Write;
use std::time::{Duration, Instant};

use console::{Alignment, Term, pad_str};

use super::streams::StreamKind;
use crate::{Error, Result};

/// The maximum time that results stay buffered, and the minimum time between progress updates.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);
const BUFFER_BYTES: usize = 64 * 1024;

/// Buffers complete frames or rows. An interrupt can truncate one only during the write call.
pub struct Output<'a> {
    sink: &'a mut dyn Write,
    pub(super) buffer: Vec<u8>,
    next_flush: Instant,
    /// The terminal that shows the progress line, if progress is enabled.
    terminal: Option<Term>,
    shows_progress: bool,
}

impl<'a> Output<'a> {
    pub fn new(sink: &'a mut dyn Write) -> Self {
        Self {
            sink,
            buffer: Vec::new(),
            next_flush: Instant::now(),
            terminal: None,
            shows_progress: false,
        }
    }

    /// Enables progress if standard error is a terminal, unless standard output is a pipe, whose
    /// reader may write to the same terminal.
    pub fn enable_progress(&mut self, stdout_kind: StreamKind) {
        let has_exclusive_terminal = matches!(stdout_kind, StreamKind::Terminal | StreamKind::File);
        self.terminal =
            Some(Term::stderr()).filter(|terminal| has_exclusive_terminal && can_redraw(terminal));
    }

    /// Appends `text`, for the `write!` macro. It cannot fail, because it only fills the buffer.
    pub fn write_fmt(&mut self, text: fmt::Arguments) {
        let _ = self.buffer.write_fmt(text);
    }

    /// Appends `text`. This and [`push_u64`](Self::push_u64) are several times as fast as `write!`.
    #[inline]
    pub fn push_str(&mut self, text: &str) -> &mut Self {
        self.buffer.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub fn push_u64(&mut self, number: u64) -> &mut Self {
        // Fast path: most event counts have one digit.
        if number < 10 {
            self.buffer.push(b'0' + number as u8);
            return self;
        }
        self.push_str(number.format_into(&mut NumBuffer::new()))
    }

    #[inline]
    pub fn push_comma(&mut self) -> &mut Self {
        self.buffer.push(b',');
        self
    }

    /// Appends each of `numbers`, preceded by a comma.
    #[inline]
    pub fn push_csv_fields(&mut self, numbers: &[u64]) -> &mut Self {
        for &number in numbers {
            self.push_comma().push_u64(number);
        }
        self
    }

    /// Flushes if the buffer is full or `FLUSH_INTERVAL` has elapsed, and then shows `progress`.
    /// Call it only after a complete frame or row.
    pub fn flush_if_due(&mut self, progress: impl FnOnce() -> String) -> Result<()> {
        let now = Instant::now();
        if now >= self.next_flush {
            self.next_flush = now + FLUSH_INTERVAL;
            self.flush()?;
            self.show_progress(progress);
        }
        self.flush_if_full()
    }

    /// Flushes if the buffer is full, without reading the clock. Call it only after a complete row.
    #[inline]
    pub fn flush_if_full(&mut self) -> Result<()> {
        if self.buffer.len() >= BUFFER_BYTES {
            self.flush()
        } else {
            Ok(())
        }
    }

    /// Writes the buffer.
    pub fn flush(&mut self) -> Result<()> {
        if self.buffer.is_empty() {
            return Ok(());
        }
        // Standard output may be the terminal that shows the progress line.
        self.hide_progress();
        let write_result = self
            .sink
            .write_all(&self.buffer)
            .and_then(|()| self.sink.flush());
        self.buffer.clear();
        write_result.map_err(Error::Write)
    }

    /// Writes the buffer, and clears the progress line.
    pub fn finish(&mut self) -> Result<()> {
        self.hide_progress();
        self.flush()
    }

    // Errors in writing progress are ignored, because they do not affect the results.

    fn show_progress(&mut self, progress: impl FnOnce() -> String) {
        if let Some(terminal) = &self.terminal {
            let width = usize::from(terminal.size().1).saturating_sub(1);
            let text = progress();
            let line = pad_str(&text, width, Alignment::Left, Some(""));
            let _ = terminal.write_str(&format!("\r{line}\r"));
            self.shows_progress = true;
        }
    }

    fn hide_progress(&mut self) {
        if let Some(terminal) = &self.terminal
            && self.shows_progress
        {
            let _ = terminal.clear_line();
            self.shows_progress = false;
        }
    }
}

/// Keeps the finished results if a species panics.
impl Drop for Output<'_> {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}

/// Whether `terminal` is a terminal that can overwrite a line.
pub(super) fn can_redraw(terminal: &Term) -> bool {
    terminal.is_term() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Writes `message` to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn write_stderr(message: impl fmt::Display) {
    let _ = std::io::stderr().write_all(message.to_string().as_bytes());
}

pub fn print_warnings(warnings: &[String]) {
    for warning in warnings {
        write_stderr(format_args!("foodweb: {warning}\n"));
    }
}
