//! Formats the run header, frame headers, progress and the termination message.

use std::time::Duration;

use crate::parameter::{Parameter, Settings, Source, Value};
use crate::simulation::Simulation;
use crate::simulation::event::EventCounts;
use crate::simulation::run::{StopReason, Termination};

/// A span of text and its terminal colour.
pub struct StyledSpan {
    pub text: String,
    pub colour: Option<u8>,
}

/// Formats the value and the source of each of `parameters` that is set, for the run header.
pub fn format_effective_settings(parameters: &[Parameter], settings: &Settings) -> String {
    let mut text = String::new();
    for parameter in parameters {
        let Some(setting) = settings.get(parameter) else {
            continue;
        };
        let value = match setting.value {
            Value::Percentage(percent) if let Ok(size) = settings.size() => {
                format!("{} ({percent}%)", percent.percent_of(size.cells()))
            }
            value => value.to_string(),
        };
        let source = match setting.source {
            Source::Default => "default",
            Source::Flag => "command line",
            Source::Stdin => "standard input",
            Source::File(name) => name,
            Source::Random => "drawn at random; --seed replays it",
        };
        text += &format!("  {:<15} {value:<11} {source}\n", setting.name);
    }
    text + "\n"
}

/// Joins `names` as "a, b and c".
pub fn join_with_and(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// Formats the step and the populations, for the line above a frame.
pub fn format_frame_header(step: u64, simulation: &dyn Simulation) -> String {
    let spans = build_frame_header(step, simulation);
    spans.into_iter().map(|span| span.text).collect()
}

pub fn build_frame_header(step: u64, simulation: &dyn Simulation) -> Vec<StyledSpan> {
    let mut spans = vec![StyledSpan {
        text: format!("Step {step}"),
        colour: None,
    }];
    for (label, count) in simulation.species().iter().zip(simulation.populations()) {
        spans.push(StyledSpan {
            text: format!("  {}: {count}", label.name),
            colour: Some(label.colour),
        });
    }
    spans
}

/// Formats the last line of a run, including its newline.
pub fn format_termination(termination: Termination, simulation: &dyn Simulation) -> String {
    let reason = match termination.reason {
        StopReason::Empty => "no creature is left".into(),
        StopReason::Extinct(species) => {
            format!("the {} died out", simulation.species()[species].name)
        }
        StopReason::PopulationLimitExceeded(limit) => {
            format!("the population exploded past {limit}")
        }
        StopReason::LastStep => "the last step was reached".into(),
        StopReason::DefaultStepLimit => "the default limit was reached; --steps raises it".into(),
    };
    format!("Stopped at step {}: {reason}.\n", termination.step)
}

/// Formats a line per species: its initial population, its event totals and its final population.
pub fn format_event_totals(
    initial_populations: &[u64],
    event_counts: &EventCounts,
    simulation: &dyn Simulation,
) -> String {
    let mut text = String::new();
    for (species, label) in simulation.species().iter().enumerate() {
        text += &format!(
            "{}: {} at the start, ",
            label.name, initial_populations[species]
        );
        for kind in event_counts
            .kinds
            .iter()
            .filter(|kind| kind.species == species)
        {
            text += &format!("{} {}, ", event_counts.total(kind), kind.cause.name);
        }
        text += &format!("{} left.\n", simulation.populations()[species]);
    }
    text
}

pub fn format_sweep_progress(completed_runs: u64, total_runs: u64, elapsed: Duration) -> String {
    let progress = format!(
        "{completed_runs} of {total_runs} runs ({}%)",
        100 * completed_runs / total_runs
    );
    if completed_runs == 0 {
        return progress;
    }
    let seconds = (elapsed.as_secs_f64() * (total_runs - completed_runs) as f64
        / completed_runs as f64)
        .ceil() as u64;
    let remaining_time = match seconds {
        ..100 => format!("{seconds} s"),
        100..6000 => format!("{} min", seconds.div_ceil(60)),
        6000.. => format!("{:.1} h", seconds as f64 / 3600.0),
    };
    format!("{progress}, about {remaining_time} left")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remaining_time_is_extrapolated_from_elapsed_time() {
        let format_after = |completed_runs, seconds| {
            format_sweep_progress(completed_runs, 1000, Duration::from_secs(seconds))
        };
        assert_eq!(format_after(0, 1), "0 of 1000 runs (0%)");
        assert_eq!(
            format_after(250, 10),
            "250 of 1000 runs (25%), about 30 s left"
        );
        assert_eq!(
            format_after(100, 60),
            "100 of 1000 runs (10%), about 9 min left"
        );
    }
}
