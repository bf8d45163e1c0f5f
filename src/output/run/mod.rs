//! The `View` trait for the output of a single run, and the plain frames.

mod chart;
pub mod csv;

use std::time::Duration;

use crate::output::grid::GridRenderer;
use crate::output::messages;
use crate::output::writer::Output;
use crate::simulation::Simulation;
use crate::simulation::event::{Event, EventCounts, EventListener};
use crate::simulation::run::Observer;
use crate::{Result, memory};
pub use chart::Chart;

/// An output format for a single run.
pub trait View {
    /// Writes the state of `simulation` after `step`.
    fn render_step(
        &mut self,
        step: u64,
        simulation: &dyn Simulation,
        out: &mut Output,
    ) -> Result<()>;

    /// Returns the event totals, if the view needs [`on_event`](View::on_event). A run without an
    /// event listener is faster.
    fn event_counts(&self) -> Option<&EventCounts> {
        None
    }

    /// Receives each event of every `step`, including steps that are not rendered.
    fn on_event(&mut self, _step: u64, _event: Event, _out: &mut Output) {}

    /// Writes any output that is deferred to the end of the run.
    fn finish(&mut self, _simulation: &dyn Simulation, _out: &mut Output) -> Result<()> {
        Ok(())
    }
}

/// The assignments' animation in ASCII: a frame header, the grid and an empty line per output step.
pub struct FramesView;

impl View for FramesView {
    fn render_step(
        &mut self,
        step: u64,
        simulation: &dyn Simulation,
        out: &mut Output,
    ) -> Result<()> {
        let header = messages::format_frame_header(step, simulation);
        let grid = GridRenderer::new(simulation);
        // Allocate first, so that an allocation failure cannot leave a partial frame.
        let mut counts = memory::try_zeroed_vec(simulation.size().width())?;
        out.buffer
            .try_reserve(header.len() + (grid.column_count() + 1) * grid.line_count() + 2)?;
        writeln!(out, "{header}");
        for line in 0..grid.line_count() {
            grid.draw_line(line, &mut counts, &mut out.buffer, |_, _| {});
            out.push_str("\n");
        }
        writeln!(out);
        Ok(())
    }
}

/// An observer that passes the steps and events of a run to a view.
pub struct ViewObserver<'a, 'b> {
    pub view: &'a mut dyn View,
    /// The number of steps between two outputs. The first and the last step are always rendered.
    pub output_interval: u64,
    pub delay: Duration,
    pub out: &'a mut Output<'b>,
}

impl Observer for ViewObserver<'_, '_> {
    fn observe(&mut self, step: u64, simulation: &dyn Simulation, is_last: bool) -> Result<()> {
        let is_shown = is_last || step.is_multiple_of(self.output_interval);
        if is_shown {
            self.view.render_step(step, simulation, self.out)?;
        }
        self.out
            .flush_if_due(|| messages::format_frame_header(step, simulation))?;
        if is_shown && !is_last && !self.delay.is_zero() {
            self.out.flush()?;
            std::thread::sleep(self.delay);
        }
        Ok(())
    }

    fn with_event_listener(
        &mut self,
        step: u64,
        run_step: impl FnOnce(EventListener) -> Result<()>,
    ) -> Result<()> {
        if self.view.event_counts().is_none() {
            return run_step(None);
        }
        // A step can emit millions of events and cannot be interrupted, so a write error is
        // deferred.
        let mut write_result = Ok(());
        run_step(Some(&mut |event| {
            if write_result.is_ok() {
                self.view.on_event(step, event, self.out);
                write_result = self.out.flush_if_full();
            }
        }))?;
        write_result
    }
}
