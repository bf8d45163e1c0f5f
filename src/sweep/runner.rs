//! Executes the runs of a plan.
//!
//! A time series of all runs ends at the first step in which a run exceeds the population limit.
//! Later runs may stop there, but whether they do depends on thread timing. A failure beyond that
//! step is therefore ignored, which keeps the output independent of the thread count.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::observer::SweepObserver;
use super::panic::catch_panic;
use super::plan::{Plan, PreparedCombination};
use super::pool::{self, CancellationToken, Jobs};
use super::statistics::RunResult;
use super::time_series::TimeSeries;
use crate::simulation::run::{SEED, StopReason, run_simulation};
use crate::{Error, Result};

/// The results of consecutive runs of one combination.
pub struct Batch {
    /// The number of runs, including those whose failure was ignored.
    pub run_count: u64,
    pub results: Vec<RunResult>,
    pub series: Option<TimeSeries>,
}

/// A batch as a worker returns it, before its failures are checked.
struct UncheckedBatch {
    /// Sweep-wide run indices.
    runs: Range<u64>,
    results: Vec<Result<RunResult, RunFailure>>,
    series: Option<TimeSeries>,
}

struct RunFailure {
    step: u64,
    error: Error,
}

/// A run that ended its combination's time series at `step`.
#[derive(Clone, Copy)]
struct Truncation {
    combination: u64,
    run_index: u64,
    step: u64,
}

impl Truncation {
    /// Stores `self` in `current` if it is in a later combination, or earlier in the same one.
    fn merge_into(self, current: &mut Option<Self>) {
        let should_replace = current.is_none_or(|current| {
            self.combination > current.combination
                || (self.combination == current.combination && self.step < current.step)
        });
        if should_replace {
            *current = Some(self);
        }
    }
}

pub struct Runner<'a> {
    plan: &'a Plan<'a>,
    /// The command for a single run, without the seed and the swept values.
    replay_command: &'a str,
    first_seed: u64,
    /// The truncation known to the workers, which finish their runs out of order.
    shared_truncation: Mutex<Option<Truncation>>,
}

impl<'a> Runner<'a> {
    pub fn new(plan: &'a Plan<'a>, replay_command: &'a str) -> Result<Self> {
        Ok(Self {
            plan,
            replay_command,
            first_seed: plan.settings.whole(&SEED)?,
            shared_truncation: Mutex::default(),
        })
    }

    /// Executes all runs, and passes their batches to `on_batch` in order. While waiting, it
    /// periodically passes `None`. If a run fails, all earlier runs are passed first.
    pub fn run_all(
        &self,
        thread_count: usize,
        mut on_batch: impl FnMut(Option<Batch>) -> Result<()>,
    ) -> Result<()> {
        let jobs = Jobs {
            job_count: self.plan.total_runs(),
            group_size: self.plan.runs_per_combination,
            result_bytes: self.plan.estimate_series_bytes(),
        };
        let run_batch = |runs, cancellation: &CancellationToken| self.run_batch(runs, cancellation);
        let mut truncation = None;
        pool::run_ordered(jobs, thread_count, run_batch, |unchecked| {
            let Some(unchecked) = unchecked else {
                return on_batch(None);
            };
            let (batch, status) = self.check_batch(unchecked, &mut truncation);
            if batch.run_count > 0 {
                on_batch(Some(batch))?;
            }
            status
        })
    }

    /// Executes `runs`, which are sweep-wide indices within one combination.
    fn run_batch(
        &self,
        runs: Range<u64>,
        cancellation: &CancellationToken,
    ) -> Result<UncheckedBatch> {
        let PreparedCombination {
            scenario,
            mut stop_conditions,
        } = self
            .plan
            .prepare_combination(self.get_combination(runs.start))?;
        let mut series = self.plan.create_time_series()?;
        let mut results = Vec::new();
        for run_index in runs.clone() {
            cancellation.check()?;
            let seed = self.get_seed(run_index);
            stop_conditions.max_steps = Some(self.get_max_steps(run_index));
            let mut observer = SweepObserver::new(&self.plan.info, series.as_mut(), cancellation);
            let result = catch_panic(|| {
                let mut simulation = scenario.create_simulation(seed)?;
                let termination =
                    run_simulation(&mut *simulation, &stop_conditions, &mut observer)?;
                Ok(RunResult {
                    seed,
                    termination,
                    counts: observer.collect_counts(&*simulation),
                })
            });
            let step = observer.current_step;

            if let (Ok(result), Some(series)) = (&result, &mut series) {
                if result.termination.reason == StopReason::Empty {
                    series.pad_with_zeros(step, self.plan.last_step)?;
                } else if let Some(truncation) = self.find_truncation(run_index, result) {
                    truncation.merge_into(&mut self.lock_truncation());
                }
            }
            results.push(result.map_err(|error| RunFailure { step, error }));
        }
        Ok(UncheckedBatch {
            runs,
            results,
            series,
        })
    }

    /// Returns the runs of `unchecked` before its first relevant failure, and that failure.
    /// `truncation` covers all earlier batches, and is updated.
    fn check_batch(
        &self,
        unchecked: UncheckedBatch,
        truncation: &mut Option<Truncation>,
    ) -> (Batch, Result<()>) {
        let mut batch = Batch {
            run_count: 0,
            results: Vec::new(),
            series: unchecked.series,
        };
        for (run_index, result) in unchecked.runs.zip(unchecked.results) {
            match result {
                Ok(result) => {
                    if batch.series.is_some()
                        && let Some(found) = self.find_truncation(run_index, &result)
                    {
                        found.merge_into(truncation);
                    }
                    batch.results.push(result);
                }
                Err(failure) => {
                    let series_end = self.get_series_end(*truncation, run_index);
                    if series_end.is_none_or(|end| failure.step <= end) {
                        return (batch, Err(self.describe_failure(run_index, failure)));
                    }
                }
            }
            batch.run_count += 1;
        }
        (batch, Ok(()))
    }

    /// Adds the seed, the swept values and the replay command to an error in a species' code.
    fn describe_failure(&self, run_index: u64, failure: RunFailure) -> Error {
        let Error::Code(cause) = failure.error else {
            return failure.error;
        };
        let mut flags = self
            .plan
            .format_flags(self.get_combination(run_index))
            .unwrap_or_default();
        flags.push(format!("--seed {}", self.get_seed(run_index)));
        let flags = flags.join(" ");
        Error::Code(format!(
            "the run with {flags} failed in step {}: {cause}\nTo replay it: {} {flags}",
            failure.step, self.replay_command
        ))
    }

    /// Returns the truncation that `result` causes in a time series, if any.
    fn find_truncation(&self, run_index: u64, result: &RunResult) -> Option<Truncation> {
        let has_exceeded_limit = matches!(
            result.termination.reason,
            StopReason::PopulationLimitExceeded(_)
        );
        (has_exceeded_limit && !self.plan.info.stops_at_extinction).then(|| Truncation {
            combination: self.get_combination(run_index),
            run_index,
            step: result.termination.step,
        })
    }

    /// Returns the step of `truncation`, if it precedes `run_index` in the same combination.
    fn get_series_end(&self, truncation: Option<Truncation>, run_index: u64) -> Option<u64> {
        let truncation = truncation?;
        let is_earlier_run = truncation.run_index < run_index;
        (is_earlier_run && truncation.combination == self.get_combination(run_index))
            .then_some(truncation.step)
    }

    /// Returns the last step that a run needs. It is one step beyond the end of the series, so
    /// that the run's last step is not output as a row that all runs reached.
    fn get_max_steps(&self, run_index: u64) -> u64 {
        match self.get_series_end(*self.lock_truncation(), run_index) {
            Some(end) => self.plan.last_step.min(end + 1),
            None => self.plan.last_step,
        }
    }

    fn lock_truncation(&self) -> MutexGuard<'_, Option<Truncation>> {
        self.shared_truncation
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn get_combination(&self, run_index: u64) -> u64 {
        run_index / self.plan.runs_per_combination
    }

    fn get_seed(&self, run_index: u64) -> u64 {
        self.first_seed
            .wrapping_add(run_index % self.plan.runs_per_combination)
    }
}
