//! The live terminal view. Each frame overwrites the screen from the top left.
//!
//! The cursor is never hidden and each line resets its colours, so no cleanup is needed at exit.
//! The exception is Windows, where `console` enables escape sequences and leaves them on.

mod composer;
mod legend;
mod minimap;
mod sparkline;
mod style;
#[cfg(test)]
mod tests;

use std::thread;
use std::time::{Duration, Instant};

use console::Term;

use crate::Result;
use crate::output::run::View;
use crate::output::writer::{Output, can_redraw};
use crate::simulation::Simulation;
use composer::{FrameComposer, WindowSize};
use style::{Capabilities, StyledLine};

/// A frame that follows the previous one sooner than this is skipped.
const MIN_FRAME_INTERVAL: Duration = Duration::from_millis(15);
/// Ctrl-C discards output that the terminal has not read, and a truncated line leaves its colour
/// set. To make that rare, whole lines are written in chunks that fit the terminal's buffer, with a
/// delay after each.
const WRITE_CHUNK_BYTES: usize = 2000;
const WRITE_CHUNK_DELAY: Duration = Duration::from_millis(1);

const CURSOR_HOME: &str = "\x1b[H";
const ERASE_TO_LINE_END: &str = "\x1b[K";
const ERASE_TO_SCREEN_END: &str = "\x1b[J";

pub struct TerminalView {
    composer: FrameComposer,
    query_window_size: Box<dyn Fn() -> WindowSize>,
    /// The window size at the previous frame.
    previous_size: Option<WindowSize>,
    /// The lines that did not fit in the previous frame.
    overflow_lines: Vec<StyledLine>,
    next_draw_time: Instant,
    /// The latest step, if it has not been drawn.
    pending_step: Option<u64>,
}

impl TerminalView {
    /// Creates the view, or returns `None` if `terminal` does not support escape sequences.
    pub fn try_new(terminal: Term, seed: u64, warnings: &[String]) -> Option<Self> {
        let features = terminal.features();
        let capabilities = Capabilities {
            has_colour: console::colors_enabled(),
            has_blocks: features.wants_emoji(),
        };
        // A Windows console supports them only after `console` enables them in its colour check.
        let supports_escapes = can_redraw(&terminal)
            && (!cfg!(windows) || features.colors_supported() || features.is_msys_tty());
        let measure = move || {
            let (rows, columns) = terminal.size();
            WindowSize {
                column_count: columns.into(),
                row_count: rows.into(),
            }
        };
        supports_escapes.then(|| {
            Self::new(
                FrameComposer::new(capabilities, seed, warnings),
                Box::new(measure),
            )
        })
    }

    fn new(composer: FrameComposer, query_window_size: Box<dyn Fn() -> WindowSize>) -> Self {
        Self {
            composer,
            query_window_size,
            previous_size: None,
            overflow_lines: Vec::new(),
            next_draw_time: Instant::now(),
            pending_step: None,
        }
    }

    fn draw_pending_frame(&mut self, simulation: &dyn Simulation, out: &mut Output) -> Result<()> {
        let Some(step) = self.pending_step.take() else {
            return Ok(());
        };
        let window = (self.query_window_size)();
        let frame = self.composer.compose_frame(step, simulation, window)?;
        self.overflow_lines = frame.overflow_lines;
        // Scroll earlier output, such as the run header, off the screen. A resize can restore it.
        if self.previous_size.replace(window) != Some(window) {
            out.push_str(&"\n".repeat(window.row_count.saturating_sub(1)));
        }
        out.push_str(CURSOR_HOME);
        for line in frame.lines {
            let line = line.render(window.width(), self.composer.capabilities.has_colour);
            if out.buffer.len() + line.len() > WRITE_CHUNK_BYTES {
                out.flush()?;
                thread::sleep(WRITE_CHUNK_DELAY);
            }
            // Overwriting each line avoids the flicker of clearing the screen.
            out.push_str(&line)
                .push_str(ERASE_TO_LINE_END)
                .push_str("\n");
        }
        out.push_str(ERASE_TO_SCREEN_END);
        self.next_draw_time = Instant::now() + MIN_FRAME_INTERVAL;
        out.flush()
    }
}

impl View for TerminalView {
    fn render_step(
        &mut self,
        step: u64,
        simulation: &dyn Simulation,
        out: &mut Output,
    ) -> Result<()> {
        self.composer.record_populations(simulation.populations());
        self.pending_step = Some(step);
        if Instant::now() >= self.next_draw_time {
            self.draw_pending_frame(simulation, out)
        } else {
            Ok(())
        }
    }

    fn finish(&mut self, simulation: &dyn Simulation, out: &mut Output) -> Result<()> {
        self.draw_pending_frame(simulation, out)?;
        let colour = self.composer.capabilities.has_colour;
        for line in &self.overflow_lines {
            writeln!(out, "{}", line.render(usize::MAX, colour));
        }
        Ok(())
    }
}
