//! The result of each run, and statistics over the runs of one combination.

use std::collections::BTreeMap;

use crate::simulation::run::{StopReason, Termination};

/// The outcome of a run. The first extinction determines it, even if the run continued.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// No species that was present at step 0 died out.
    Survived,
    Extinct(usize),
    Exploded,
    /// The run started with no creatures.
    Empty,
}

/// The data retained from one run.
pub struct RunResult {
    pub seed: u64,
    pub termination: Termination,
    /// The final populations, then the state counts, then the event totals.
    pub counts: Vec<u64>,
}

impl RunResult {
    pub fn outcome(&self) -> Outcome {
        match (self.termination.first_extinction, self.termination.reason) {
            (Some(extinction), _) => Outcome::Extinct(extinction.species),
            (None, StopReason::Extinct(species)) => Outcome::Extinct(species),
            (None, StopReason::Empty) => Outcome::Empty,
            (None, StopReason::PopulationLimitExceeded(_)) => Outcome::Exploded,
            (None, StopReason::LastStep | StopReason::DefaultStepLimit) => Outcome::Survived,
        }
    }

    /// The step at which the outcome was determined, independent of the stop conditions.
    fn outcome_step(&self) -> u64 {
        match self.termination.first_extinction {
            Some(extinction) => extinction.step,
            None => self.termination.step,
        }
    }
}

/// A confidence interval for a proportion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConfidenceInterval {
    pub low: f64,
    pub high: f64,
}

/// Statistics over runs. Memory is bounded by the step count, not by the run count.
#[derive(Default)]
pub struct OutcomeStatistics {
    last_steps: Histogram,
    /// A histogram of the outcome step for each outcome.
    outcomes: BTreeMap<Outcome, Histogram>,
}

impl OutcomeStatistics {
    pub fn add(&mut self, result: &RunResult) {
        self.last_steps.add(result.termination.step);
        let steps = self.outcomes.entry(result.outcome()).or_default();
        steps.add(result.outcome_step());
    }

    pub fn proportion(&self, outcome: Outcome) -> f64 {
        let run_count = self.outcomes.get(&outcome).map_or(0, Histogram::run_count);
        run_count as f64 / self.last_steps.run_count() as f64
    }

    /// Returns the 95% Wilson interval for the proportion of `outcome`, which is valid near 0 and
    /// 1.
    pub fn confidence_interval(&self, outcome: Outcome) -> ConfidenceInterval {
        const Z: f64 = 1.959964;
        let proportion = self.proportion(outcome);
        let run_count = self.last_steps.run_count() as f64;
        let centre = run_count * proportion + Z * Z / 2.0;
        let half_width = Z * (run_count * proportion * (1.0 - proportion) + Z * Z / 4.0).sqrt();
        let bound = |count: f64| (count / (run_count + Z * Z)).clamp(0.0, 1.0);
        // At a proportion of 0 or 1, set that bound exactly to avoid rounding error.
        ConfidenceInterval {
            low: if proportion == 0.0 {
                0.0
            } else {
                bound(centre - half_width)
            },
            high: if proportion == 1.0 {
                1.0
            } else {
                bound(centre + half_width)
            },
        }
    }

    pub fn median_last_step(&self) -> Option<f64> {
        self.last_steps.median()
    }

    /// Returns the median step of `outcome`, or `None` if no run had it.
    pub fn median_outcome_step(&self, outcome: Outcome) -> Option<f64> {
        self.outcomes.get(&outcome)?.median()
    }
}

/// The number of runs for each step.
#[derive(Default)]
struct Histogram(BTreeMap<u64, u64>);

impl Histogram {
    fn add(&mut self, step: u64) {
        *self.0.entry(step).or_default() += 1;
    }

    fn run_count(&self) -> u64 {
        self.0.values().sum()
    }

    /// Returns the mean of the two middle values, which are equal for an odd count.
    fn median(&self) -> Option<f64> {
        let lower = self.value_at_rank(self.run_count().div_ceil(2))?;
        let upper = self.value_at_rank(self.run_count() / 2 + 1)?;
        Some(f64::midpoint(lower as f64, upper as f64))
    }

    /// Returns the step with `rank` in ascending order, from 1.
    fn value_at_rank(&self, rank: u64) -> Option<u64> {
        let mut cumulative_count = 0;
        for (&step, &run_count) in &self.0 {
            cumulative_count += run_count;
            if cumulative_count >= rank {
                return Some(step);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulation::run::Extinction;

    fn create_result(
        step: u64,
        reason: StopReason,
        first_extinction: Option<Extinction>,
    ) -> RunResult {
        RunResult {
            seed: 0,
            termination: Termination {
                step,
                reason,
                first_extinction,
            },
            counts: Vec::new(),
        }
    }

    #[test]
    fn confidence_interval_matches_wilson_formula() {
        // For 0 of 20, the upper bound is z^2 / (20 + z^2). For 10, it is 0.5 +- z / (2 sqrt(20 +
        // z^2)).
        for (survivor_count, low, high) in [
            (0, 0.0, 0.1611),
            (5, 0.1119, 0.4687),
            (10, 0.2993, 0.7007),
            (20, 0.8389, 1.0),
        ] {
            let mut statistics = OutcomeStatistics::default();
            for run in 0..20 {
                let reason = if run < survivor_count {
                    StopReason::LastStep
                } else {
                    StopReason::PopulationLimitExceeded(9)
                };
                statistics.add(&create_result(9, reason, None));
            }
            let interval = statistics.confidence_interval(Outcome::Survived);
            assert!((interval.low - low).abs() < 1e-4, "{interval:?}");
            assert!((interval.high - high).abs() < 1e-4, "{interval:?}");
        }
    }

    #[test]
    fn extinction_step_is_recorded_even_if_run_continues() {
        let mut statistics = OutcomeStatistics::default();
        for (step, last_step) in [(30, 100), (10, 60), (15, 100), (40, 70)] {
            let extinction = Extinction { species: 1, step };
            statistics.add(&create_result(
                last_step,
                StopReason::PopulationLimitExceeded(9),
                Some(extinction),
            ));
        }
        statistics.add(&create_result(
            50,
            StopReason::PopulationLimitExceeded(9),
            None,
        ));
        assert_eq!(statistics.proportion(Outcome::Extinct(1)), 0.8);
        assert_eq!(
            statistics.median_outcome_step(Outcome::Extinct(1)),
            Some(22.5)
        );
        assert_eq!(
            statistics.median_outcome_step(Outcome::Exploded),
            Some(50.0)
        );
        assert_eq!(statistics.median_outcome_step(Outcome::Survived), None);
        assert_eq!(statistics.median_last_step(), Some(70.0));
    }
}
