//! The combinations of a sweep, validated before the first run.

use super::axis::Axis;
use super::panic::catch_panic;
use super::time_series::TimeSeries;
use crate::parameter::{Parameter, SIZE, Settings, Source, Value};
use crate::simulation::event::EventKind;
use crate::simulation::run::{STEPS, StopConditions};
use crate::simulation::{Model, Scenario, ScenarioInfo};
use crate::{Error, Result};

const MAX_RUNS: u64 = 10_000_000;
/// The total memory in bytes that determines the default thread count.
const MEMORY_BUDGET: u64 = 4_000_000_000;

pub const RUNS: Parameter = Parameter::whole(
    "runs",
    (1, MAX_RUNS),
    20,
    "Runs per combination, with consecutive seeds",
);

/// The data that a sweep collects from each run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CollectedData {
    /// The outcome.
    Outcomes,
    /// The outcome, and the final counts of species and states.
    Counts,
    /// The outcome, the final counts, and the event totals.
    Events,
    /// The counts of species and states every `interval` steps.
    TimeSeries { interval: u64 },
    /// The populations at every step.
    Chart,
}

/// A sweep whose combinations have all been validated.
pub struct Plan<'a> {
    pub model: &'a dyn Model,
    /// The values common to all combinations.
    pub settings: &'a Settings,
    /// The swept parameters. The last varies fastest.
    pub axes: Vec<Axis>,
    pub runs_per_combination: u64,
    pub last_step: u64,
    collected_data: CollectedData,
    pub info: PlanInfo,
}

/// Properties aggregated over all combinations.
#[derive(Default)]
pub struct PlanInfo {
    pub stops_at_extinction: bool,
    pub can_explode: bool,
    /// For each species, the number of combinations that start without it.
    pub absence_counts: Vec<u64>,
    /// The column names of the collected states.
    pub state_columns: Vec<String>,
    /// The collected event kinds.
    pub events: Vec<EventKind>,
    /// The maximum memory of one run.
    peak_bytes: u64,
}

/// The scenario and the stop conditions of one combination.
pub struct PreparedCombination<'a> {
    pub scenario: Box<dyn Scenario + 'a>,
    pub stop_conditions: StopConditions,
}

impl<'a> Plan<'a> {
    pub fn new(
        model: &'a dyn Model,
        settings: &'a Settings,
        axes: Vec<Axis>,
        collected_data: CollectedData,
    ) -> Result<Self> {
        let mut plan = Self {
            model,
            settings,
            axes,
            runs_per_combination: settings.whole(&RUNS)?,
            last_step: settings.whole(&STEPS)?,
            collected_data,
            info: PlanInfo::default(),
        };
        if plan.total_runs() > MAX_RUNS {
            return Err(Error::Input(format!(
                "{} combinations of {} runs exceed the limit of {MAX_RUNS} runs; use fewer values or a lower --runs",
                plan.combination_count(),
                plan.runs_per_combination
            )));
        }
        for axis in &plan.axes {
            axis.check_duplicates()?;
        }
        // Rejects a time series that exceeds its row limit.
        plan.create_time_series()?;
        plan.info = plan.check_combinations()?;
        Ok(plan)
    }

    pub fn combination_count(&self) -> u64 {
        self.axes
            .iter()
            .map(|axis| axis.len)
            .fold(1, u64::saturating_mul)
    }

    pub fn total_runs(&self) -> u64 {
        self.combination_count()
            .saturating_mul(self.runs_per_combination)
    }

    /// Creates an empty time series, if the sweep collects one.
    pub fn create_time_series(&self) -> Result<Option<TimeSeries>> {
        let species = self.model.species().len();
        match self.collected_data {
            CollectedData::Outcomes | CollectedData::Counts | CollectedData::Events => Ok(None),
            CollectedData::TimeSeries { interval } => TimeSeries::new(
                species + self.info.state_columns.len(),
                self.last_step,
                interval,
            )
            .map(Some),
            CollectedData::Chart => TimeSeries::for_chart(species, self.last_step).map(Some),
        }
    }

    /// Returns the memory of a complete time series.
    pub fn estimate_series_bytes(&self) -> u64 {
        match self.create_time_series() {
            Ok(Some(series)) => series.estimate_bytes(self.last_step),
            _ => 0,
        }
    }

    /// Returns `core_count`, or fewer threads if their peak memory would exceed `MEMORY_BUDGET`.
    pub fn thread_count_for_memory(&self, core_count: usize) -> usize {
        let bytes_per_thread = self.info.peak_bytes + 2 * self.estimate_series_bytes();
        (MEMORY_BUDGET / bytes_per_thread.max(1)).clamp(1, core_count as u64) as usize
    }

    /// Returns a warning for each axis on which two values resolve to the same count.
    pub fn warn_about_equal_counts(&self) -> Result<Vec<String>> {
        let sizes = match self
            .axes
            .iter()
            .find(|axis| axis.parameter.name == SIZE.name)
        {
            Some(axis) => (0..axis.len)
                .map(|index| axis.value(index))
                .collect::<Result<_>>()?,
            None => vec![Value::Size(self.settings.size()?)],
        };
        let mut warnings = Vec::new();
        for axis in self.axes.iter().filter(|axis| axis.has_percentages()) {
            for &size in &sizes {
                if let Value::Size(size) = size
                    && let Some(warning) = axis.describe_equal_counts(size)?
                {
                    warnings.push(warning);
                    break;
                }
            }
        }
        Ok(warnings)
    }

    /// Whether any combination starts without a species.
    pub fn has_absences(&self) -> bool {
        self.info
            .absence_counts
            .iter()
            .any(|&combinations| combinations > 0)
    }

    /// Returns the indices of the species that `combination` starts without.
    pub fn absent_species(&self, combination: u64) -> Result<Vec<usize>> {
        if !self.has_absences() {
            return Ok(Vec::new());
        }
        let scenario = self.prepare_combination(combination)?.scenario;
        let populations = &scenario.info().populations;
        Ok((0..populations.len())
            .filter(|&species| populations[species] == 0)
            .collect())
    }

    /// Returns the value of each axis in `combination`.
    pub fn axis_values(&self, combination: u64) -> Result<Vec<Value>> {
        let mut values = Vec::new();
        let mut stride = self.combination_count();
        for axis in &self.axes {
            stride /= axis.len;
            values.push(axis.value(combination / stride % axis.len)?);
        }
        Ok(values)
    }

    /// Formats the axis values of `combination` as command-line flags.
    pub fn format_flags(&self, combination: u64) -> Result<Vec<String>> {
        let pairs = self.axes.iter().zip(self.axis_values(combination)?);
        let flags = pairs.map(|(axis, value)| format!("--{} {value}", axis.parameter.name));
        Ok(flags.collect())
    }

    pub fn prepare_combination(&self, combination: u64) -> Result<PreparedCombination<'a>> {
        let mut settings = self.settings.clone();
        for (axis, value) in self.axes.iter().zip(self.axis_values(combination)?) {
            settings.set(&axis.parameter, value, Source::Flag);
        }
        let mut scenario = catch_panic(|| self.model.build_scenario(&settings));
        if let Err(Error::Input(reason) | Error::Code(reason)) = &mut scenario
            && !self.axes.is_empty()
        {
            let flags = self.format_flags(combination)?.join(" ");
            *reason = format!("with {flags}: {reason}");
        }
        let scenario = scenario?;
        let stop_conditions = StopConditions::new(&settings, &*scenario)?;
        Ok(PreparedCombination {
            scenario,
            stop_conditions,
        })
    }

    fn check_combinations(&self) -> Result<PlanInfo> {
        let mut plan_info = PlanInfo {
            absence_counts: vec![0; self.model.species().len()],
            ..PlanInfo::default()
        };
        for combination in 0..self.combination_count() {
            let PreparedCombination {
                scenario,
                stop_conditions,
            } = self.prepare_combination(combination)?;
            let info = scenario.info();
            let has_states = !matches!(
                self.collected_data,
                CollectedData::Outcomes | CollectedData::Chart
            );
            let has_events = self.collected_data == CollectedData::Events;
            let states = if has_states {
                &info.state_columns[..]
            } else {
                &[]
            };
            let events = if has_events { &info.events[..] } else { &[] };
            if combination == 0 {
                plan_info.state_columns = states.to_vec();
                plan_info.events = events.to_vec();
            } else if plan_info.state_columns != states || plan_info.events != events {
                // All combinations share one CSV header.
                let message =
                    "a species must declare the same causes and states for all swept values";
                return Err(Error::Code(message.into()));
            }
            plan_info.stops_at_extinction = stop_conditions.stops_at_extinction;
            plan_info.can_explode |= stop_conditions.max_population.is_some();
            for (absence_count, &count) in
                plan_info.absence_counts.iter_mut().zip(&info.populations)
            {
                *absence_count += u64::from(count == 0);
            }
            plan_info.peak_bytes = plan_info
                .peak_bytes
                .max(self.estimate_peak_bytes(info, &stop_conditions));
        }
        Ok(plan_info)
    }

    /// Returns an upper bound on the memory of one run.
    fn estimate_peak_bytes(&self, info: &ScenarioInfo, stop_conditions: &StopConditions) -> u64 {
        // Any step can double the population, including the one that exceeds the limit.
        let initial_population: u64 = info.populations.iter().sum();
        let max_by_limit = 2 * stop_conditions
            .max_population
            .unwrap_or(0)
            .max(initial_population);
        let max_by_steps = initial_population << self.last_step.min(32);
        let max_creatures = max_by_limit.min(max_by_steps);
        info.world_bytes + max_creatures * info.creature_bytes
    }
}

#[cfg(test)]
mod tests;
