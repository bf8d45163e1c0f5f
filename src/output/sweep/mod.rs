//! The `SweepView` trait, and the loop that passes a sweep's results to it.

mod chart;
mod csv;
mod stability_map;
mod summary;

use std::time::Instant;

use crate::Result;
use crate::output::messages;
use crate::output::writer::Output;
use crate::sweep::{Batch, Plan, Row, RunResult, Runner, TimeSeries};
pub use chart::SweepChart;
pub use csv::{SweepCsv, TimeSeriesCsv};
pub use summary::Summary;

/// An output format for a sweep.
pub trait SweepView {
    fn start(&mut self, _out: &mut Output) -> Result<()> {
        Ok(())
    }

    /// Receives the next results in run order. They all belong to one combination.
    fn add_results(
        &mut self,
        _combination: u64,
        _results: &[RunResult],
        _out: &mut Output,
    ) -> Result<()> {
        Ok(())
    }

    /// Called after the last run of a combination, with the rows of its time series, if any.
    fn finish_combination(
        &mut self,
        _combination: u64,
        _rows: &[Row],
        _out: &mut Output,
    ) -> Result<()> {
        Ok(())
    }

    fn finish(&mut self, _out: &mut Output) -> Result<()> {
        Ok(())
    }
}

/// Runs `plan`, and writes its results through `view`. `replay_command` is for error messages.
pub fn render_sweep(
    plan: &Plan,
    thread_count: usize,
    replay_command: &str,
    view: &mut dyn SweepView,
    out: &mut Output,
) -> Result<()> {
    let start_time = Instant::now();
    let mut aggregator = BatchAggregator {
        plan,
        completed_runs: 0,
        series: None,
    };
    view.start(out)?;
    Runner::new(plan, replay_command)?.run_all(thread_count, |batch| {
        if let Some(batch) = batch {
            aggregator.add_results(batch, view, out)?;
        }
        let completed_runs = aggregator.completed_runs;
        out.flush_if_due(|| {
            messages::format_sweep_progress(completed_runs, plan.total_runs(), start_time.elapsed())
        })
    })?;
    view.finish(out)?;
    out.finish()
}

/// Merges batches of runs into complete combinations.
struct BatchAggregator<'a> {
    plan: &'a Plan<'a>,
    completed_runs: u64,
    /// The time series accumulated over the completed runs of the current combination.
    series: Option<TimeSeries>,
}

impl BatchAggregator<'_> {
    fn add_results(
        &mut self,
        batch: Batch,
        view: &mut dyn SweepView,
        out: &mut Output,
    ) -> Result<()> {
        let combination = self.completed_runs / self.plan.runs_per_combination;
        view.add_results(combination, &batch.results, out)?;
        match (&mut self.series, batch.series) {
            (Some(series), Some(batch_series)) => series.merge(&batch_series)?,
            (_, first) => self.series = first,
        }
        self.completed_runs += batch.run_count;
        if !self
            .completed_runs
            .is_multiple_of(self.plan.runs_per_combination)
        {
            return Ok(());
        }

        // With `--stop extinction`, the series continues with the remaining runs.
        let min_runs = if self.plan.info.stops_at_extinction {
            1
        } else {
            self.plan.runs_per_combination
        };
        let series = self.series.take();
        let rows = series
            .as_ref()
            .map_or_default(|series| series.rows(min_runs));
        view.finish_combination(combination, &rows, out)
    }
}

/// Describes why `rows` end before the last step, if a population limit truncated them.
fn describe_truncation(plan: &Plan, rows: &[Row]) -> Option<String> {
    let step = rows.last()?.step;
    let is_truncated = step < plan.last_step && !plan.info.stops_at_extinction;
    is_truncated
        .then(|| format!("ends at step {step}, as a run exploded; --max-population extends it"))
}

#[cfg(test)]
mod tests;
