use super::*;
use crate::output::format_termination;
use crate::simulation::Model;
use crate::testing::{Script, ScriptedModel, parse_settings};

/// Records each observed step, and those with `is_last` set.
#[derive(Default)]
struct RecordingObserver {
    steps: Vec<u64>,
    last_steps: Vec<u64>,
}

impl Observer for RecordingObserver {
    fn observe(&mut self, step: u64, _: &dyn Simulation, is_last: bool) -> Result<()> {
        self.steps.push(step);
        self.last_steps.extend(is_last.then_some(step));
        Ok(())
    }
}

/// Runs `script` with `options`, and returns the termination message without its prefix.
fn run_and_format_termination(script: Script, options: &str) -> String {
    let settings = parse_settings(&[STEPS, STOP, MAX_POPULATION], options);
    let model = ScriptedModel(script);
    let scenario = model.build_scenario(&settings).unwrap();
    let stop_conditions = StopConditions::new(&settings, &*scenario).unwrap();
    let mut simulation = scenario.create_simulation(0).unwrap();
    let mut observer = RecordingObserver::default();
    let termination = run_simulation(&mut *simulation, &stop_conditions, &mut observer).unwrap();
    assert_eq!(observer.steps, Vec::from_iter(0..=termination.step));
    assert_eq!(observer.last_steps, [termination.step]);
    let line = format_termination(termination, &*simulation);
    line.trim_prefix("Stopped at step ")
        .trim_suffix(".\n")
        .into()
}

#[test]
fn run_stops_at_first_extinction_or_empty_world() {
    let declining: Script = |input| [8, 3].map(|count: u64| count.saturating_sub(input.step));
    assert_eq!(
        run_and_format_termination(declining, ""),
        "3: the owls died out"
    );
    assert_eq!(
        run_and_format_termination(declining, "steps 3"),
        "3: the owls died out"
    );
    assert_eq!(
        run_and_format_termination(declining, "stop empty"),
        "8: no creature is left"
    );
    assert_eq!(
        run_and_format_termination(declining, "stop empty steps 5"),
        "5: the last step was reached"
    );
    assert_eq!(
        run_and_format_termination(|_| [0, 0], ""),
        "0: no creature is left"
    );
}

#[test]
fn run_stops_after_step_that_exceeds_population_limit() {
    let doubling: Script = |input| [2 << input.step, 0];
    assert_eq!(
        run_and_format_termination(doubling, ""),
        "9: the population exploded past 1000"
    );
    assert_eq!(
        run_and_format_termination(doubling, "max-population 8"),
        "3: the population exploded past 8"
    );
    assert_eq!(
        run_and_format_termination(doubling, "max-population 1"),
        "1: the population exploded past 1"
    );
    assert_eq!(
        run_and_format_termination(doubling, "max-population 1 steps 0"),
        "0: the last step was reached"
    );
}

#[test]
fn absent_species_does_not_stop_run_but_default_step_limit_does() {
    let single_species: Script = |_| [1, 0];
    assert_eq!(
        run_and_format_termination(single_species, ""),
        "10000: the default limit was reached; --steps raises it"
    );
    assert_eq!(
        run_and_format_termination(single_species, "steps 10001"),
        "10001: the last step was reached"
    );
}
