//! The run loop of both models: observe, check the stop conditions, step.

use crate::Result;
use crate::parameter::{Kind, Parameter, Settings};
use crate::simulation::event::EventListener;
use crate::simulation::{Scenario, Simulation};

pub const SEED: Parameter = Parameter::optional(
    "seed",
    Kind::Whole(0, u64::MAX),
    "Seed of the random number generator [default: random, and printed]",
);
pub const STEPS: Parameter = Parameter::optional(
    "steps",
    Kind::Whole(0, u64::MAX),
    "The last step to simulate",
);
/// The last step of a run without `--steps`.
pub const DEFAULT_MAX_STEPS: u64 = 10_000;
pub const STOP: Parameter = Parameter::word(
    "stop",
    &["extinction", "empty"],
    "Stop when a species dies out, or only when no creature is left",
);
// A step can double the population, which must still fit the manager's 32-bit indices.
pub const MAX_POPULATION: Parameter = Parameter::optional(
    "max-population",
    Kind::Whole(0, 2_000_000_000),
    "Stop after a step whose total population exceeds N\n\
     [default: 1000 per cell up to 20 million, at least twice step 0's]",
);

/// The conditions that end a run. They use only the population counts, so they apply to any
/// species. An empty world always ends the run.
#[derive(Clone, Copy, Debug)]
pub struct StopConditions {
    /// The last step, if `--steps` sets one.
    pub max_steps: Option<u64>,
    /// Whether to stop when a species that was present at step 0 dies out.
    pub stops_at_extinction: bool,
    /// The run stops after a step that ends with a larger total population.
    pub max_population: Option<u64>,
}

/// The step and the reason at which a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Termination {
    pub step: u64,
    pub reason: StopReason,
    pub first_extinction: Option<Extinction>,
}

/// The extinction of a species. If several die out in one step, the lowest index is recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extinction {
    /// The species index.
    pub species: usize,
    pub step: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Empty,
    /// The species with this index died out.
    Extinct(usize),
    /// The total population exceeded this limit.
    PopulationLimitExceeded(u64),
    LastStep,
    /// The run reached `DEFAULT_MAX_STEPS`.
    DefaultStepLimit,
}

impl StopConditions {
    pub fn new(settings: &Settings, scenario: &dyn Scenario) -> Result<Self> {
        Ok(Self {
            max_steps: settings.optional(&STEPS),
            stops_at_extinction: settings.word(&STOP)? == "extinction",
            max_population: settings
                .optional(&MAX_POPULATION)
                .or(scenario.info().population_limit),
        })
    }

    /// Returns the reason to stop at `step`, if there is one.
    fn check_stop(
        &self,
        step: u64,
        population: u64,
        extinction: Option<Extinction>,
    ) -> Option<StopReason> {
        if population == 0 {
            return Some(StopReason::Empty);
        }
        if let Some(extinction) = extinction
            && self.stops_at_extinction
        {
            return Some(StopReason::Extinct(extinction.species));
        }
        if let Some(limit) = self.max_population
            && step > 0
            && population > limit
        {
            return Some(StopReason::PopulationLimitExceeded(limit));
        }
        match self.max_steps {
            Some(last) => (step == last).then_some(StopReason::LastStep),
            None => (step == DEFAULT_MAX_STEPS).then_some(StopReason::DefaultStepLimit),
        }
    }
}

/// Receives the steps of a run. An error from the observer ends the run.
pub trait Observer {
    /// Called at step 0 and after every step.
    fn observe(&mut self, step: u64, simulation: &dyn Simulation, is_last: bool) -> Result<()>;

    /// Calls `run_step`, with a listener if the observer needs the events of this step.
    fn with_event_listener(
        &mut self,
        _step: u64,
        run_step: impl FnOnce(EventListener) -> Result<()>,
    ) -> Result<()> {
        run_step(None)
    }
}

/// Steps `simulation` until one of `stop_conditions` holds.
pub fn run_simulation(
    simulation: &mut dyn Simulation,
    stop_conditions: &StopConditions,
    observer: &mut impl Observer,
) -> Result<Termination> {
    let initial_populations = simulation.populations().to_vec();
    let mut step = 0;
    let mut first_extinction = None;
    loop {
        let populations = simulation.populations();
        if first_extinction.is_none() {
            let mut counts = initial_populations.iter().zip(populations);
            let extinct = counts.position(|(&initial, &current)| initial > 0 && current == 0);
            first_extinction = extinct.map(|species| Extinction { species, step });
        }
        let reason = stop_conditions.check_stop(step, populations.iter().sum(), first_extinction);
        observer.observe(step, simulation, reason.is_some())?;
        if let Some(reason) = reason {
            return Ok(Termination {
                step,
                reason,
                first_extinction,
            });
        }
        step += 1;
        observer.with_event_listener(step, |listener| simulation.step(listener))?;
    }
}

#[cfg(test)]
mod tests;
