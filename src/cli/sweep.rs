//! The command `foodweb sweep`, which does many runs and summarises them.

use std::num::NonZero;
use std::thread::available_parallelism;

use clap::{ArgMatches, Command};

use super::frontend::{Frontend, OutputMode};
use super::options::{OUTPUT_INTERVAL, STEPS_WITH_DEFAULT, build_arg, read_flags};
use super::usage::quote_argument;
use crate::output::sweep::{Summary, SweepChart, SweepCsv, SweepView, TimeSeriesCsv, render_sweep};
use crate::output::{self, Output, StreamKind, print_warnings, write_stderr};
use crate::parameter::{Kind, Parameter, Settings, Source, Value, choices};
use crate::simulation::run::{MAX_POPULATION, SEED, STEPS, STOP};
use crate::sweep::{Axis, CollectedData, Plan, RUNS};
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Summary,
    Csv,
    Causes,
    Curves,
    Chart,
}

choices!(Format {
    "summary" => Summary,
    "csv" => Csv,
    "causes" => Causes,
    "curves" => Curves,
    "chart" => Chart,
});

const FIRST_SEED: Parameter = Parameter {
    help: "Seed of the first run [default: random, and printed]",
    ..SEED
};
const THREADS: Parameter = Parameter::optional(
    "threads",
    Kind::Whole(1, 1024),
    "Number of worker threads [default: all cores, within 4 GB]",
);
const FORMAT: Parameter = Parameter::choice::<Format>(
    "format",
    "Output: a row per combination, a CSV row per run without or with\n\
     event totals, or the means per step as CSV or a chart",
);
const SWEEP_STOP: Parameter = Parameter {
    help: "Stop when a species dies out, or only when no creature is left\n\
           [default: extinction; with curves or a chart, empty]",
    default: None,
    ..STOP
};
const CURVE_INTERVAL: Parameter = Parameter {
    help: "With --format curves: print every Nth step, and the last",
    ..OUTPUT_INTERVAL
};

const LIST_SYNTAX_HELP: &str = "\
Each of the model's parameters takes a list (1,2,4) or, for numbers, a range
(START:END or START:END:STEP, both ends included). Every combination is run.

Examples:
  foodweb sweep aphids --ladybug-birth 0.2:0.3:0.025 --runs 200
  foodweb sweep wator --size 8x8,15x15 --shark-breed 10:40:10";

pub fn build_command(frontends: &[&dyn Frontend]) -> Command {
    let mut command = Command::new("sweep")
        .about("Run every combination of parameter values, and report the outcomes")
        .after_help(LIST_SYNTAX_HELP)
        .subcommand_required(true);
    for &frontend in frontends {
        let model_command = Command::new(frontend.name())
            .about(frontend.title())
            .after_help(LIST_SYNTAX_HELP)
            .args(list_all_options(frontend).into_iter().map(build_arg));
        command = command.subcommand(frontend.add_model_args(model_command));
    }
    command
}

fn list_all_options(frontend: &dyn Frontend) -> Vec<Parameter> {
    [
        list_result_options(frontend),
        vec![THREADS, FORMAT, CURVE_INTERVAL],
    ]
    .concat()
}

/// Returns the options that affect the results.
fn list_result_options(frontend: &dyn Frontend) -> Vec<Parameter> {
    let mut options = vec![FIRST_SEED, RUNS, STEPS_WITH_DEFAULT, SWEEP_STOP];
    let run_options = frontend.run_options();
    options.extend(
        run_options
            .iter()
            .find(|option| option.name == MAX_POPULATION.name),
    );
    options
}

pub fn run_sweep(frontend: &dyn Frontend, matches: &ArgMatches, out: &mut Output) -> Result<()> {
    let mut settings = read_flags(matches, &list_all_options(frontend))?;
    let format: Format = settings.choice(&FORMAT)?;
    let collected_data = select_collected_data(format, &mut settings)?;
    // A mean includes all runs, so runs must continue after an extinction.
    let stop = match format {
        Format::Curves | Format::Chart => "empty",
        _ => "extinction",
    };
    settings.set_if_absent(&STOP, Value::Word(stop), Source::Default);

    let axes = read_axes(frontend, matches, &mut settings)?;
    let loaded = frontend.load(matches, OutputMode::Sweep, &mut settings)?;
    print_warnings(&loaded.diagnostics.warnings);
    settings.apply_defaults(&list_result_options(frontend), Source::Default);
    frontend.check_assignments(&loaded, &settings)?;
    // Without the swept parameters, `settings` holds the values common to all runs.
    for axis in &axes {
        settings.remove(&axis.parameter);
    }
    let plan = Plan::new(&*loaded.model, &settings, axes, collected_data)?;
    print_warnings(&plan.warn_about_equal_counts()?);
    let thread_count = match settings.optional(&THREADS) {
        Some(thread_count) => thread_count as usize,
        None => plan.thread_count_for_memory(available_parallelism().map_or(1, NonZero::get)),
    };

    let run_header = format_sweep_header(frontend, &plan);
    match format {
        Format::Summary | Format::Chart => write!(out, "{run_header}"),
        Format::Csv | Format::Causes | Format::Curves => {
            let seed: u64 = settings.whole(&SEED)?;
            write_stderr(format_args!("seed {seed}\n{run_header}"));
        }
    }
    let view: &mut dyn SweepView = match format {
        Format::Summary => &mut Summary::new(&plan),
        Format::Csv | Format::Causes => &mut SweepCsv { plan: &plan },
        Format::Curves => &mut TimeSeriesCsv { plan: &plan },
        Format::Chart => &mut SweepChart { plan: &plan },
    };
    out.enable_progress(StreamKind::detect_stdout());
    let replay_command = format_replay_command(frontend, matches, &settings);
    render_sweep(&plan, thread_count, &replay_command, view, out)
}

/// Formats the command for a single run with the fixed `settings` of a sweep. The caller appends
/// the seed and the swept values.
fn format_replay_command(
    frontend: &dyn Frontend,
    matches: &ArgMatches,
    settings: &Settings,
) -> String {
    let program = std::env::args_os().next().unwrap_or_default();
    let mut words = vec![quote_argument(program), frontend.name().into()];
    words.extend(frontend.format_input_flags(matches));
    for parameter in frontend.flags() {
        // A single run has other defaults for these two.
        let is_always_needed = [STEPS.name, STOP.name].contains(&parameter.name);
        if let Some(setting) = settings.get(&parameter)
            && (setting.source == Source::Flag || is_always_needed)
            && parameter.name != SEED.name
        {
            words.push(format!("--{} {}", setting.name, setting.value));
        }
    }
    words.push("--format csv".into());
    words.join(" ")
}

/// Returns the data that `format` needs from each run.
fn select_collected_data(format: Format, settings: &mut Settings) -> Result<CollectedData> {
    match format {
        Format::Curves => Ok(CollectedData::TimeSeries {
            interval: settings.whole(&OUTPUT_INTERVAL)?,
        }),
        // As in a single run, a chart accepts and ignores `--every`.
        Format::Chart => {
            settings.remove(&OUTPUT_INTERVAL);
            Ok(CollectedData::Chart)
        }
        _ if settings.get(&OUTPUT_INTERVAL).is_some() => Err(Error::Input(
            "--every has no effect on this format; remove it, or pass --format curves".into(),
        )),
        Format::Causes => Ok(CollectedData::Events),
        Format::Csv => Ok(CollectedData::Counts),
        Format::Summary => Ok(CollectedData::Outcomes),
    }
}

/// Sets each parameter that has a flag to its first value. Returns an axis for each that has
/// several values, in command-line order.
fn read_axes(
    frontend: &dyn Frontend,
    matches: &ArgMatches,
    settings: &mut Settings,
) -> Result<Vec<Axis>> {
    let mut axes = Vec::new();
    for parameter in frontend.parameters() {
        let Some(text) = matches.get_one::<String>(parameter.name) else {
            continue;
        };
        let axis = Axis::parse(parameter, text)?;
        settings.set(&parameter, axis.value(0)?, Source::Flag);
        if axis.len > 1 {
            let argument_index = |axis: &Axis| matches.index_of(axis.parameter.name);
            let index = axes.partition_point(|other| argument_index(other) < argument_index(&axis));
            axes.insert(index, axis);
        }
    }
    Ok(axes)
}

fn format_sweep_header(frontend: &dyn Frontend, plan: &Plan) -> String {
    let header_parameters = [
        list_result_options(frontend),
        vec![OUTPUT_INTERVAL],
        frontend.parameters(),
    ]
    .concat();
    format!(
        "{}\nA sweep of {} runs, all with these values:\n\n{}",
        frontend.title(),
        plan.total_runs(),
        output::format_effective_settings(&header_parameters, plan.settings)
    )
}
