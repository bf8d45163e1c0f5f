//! The commands `foodweb aphids` and `foodweb wator`, which do a single run.

use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command};
use console::Term;

use super::frontend::{Frontend, LoadedModel, OutputMode};
use super::options::{DELAY, OUTPUT_INTERVAL, build_arg, read_flags};
use super::prompts::explain_stdin_error;
use crate::Result;
use crate::output::run::csv::{CreatureCsv, EventCsv, PopulationCsv};
use crate::output::run::{Chart, FramesView, View, ViewObserver};
use crate::output::terminal::TerminalView;
use crate::output::{self, Output, StreamKind, print_warnings, write_stderr};
use crate::parameter::{Parameter, Settings, Source, Value, choices};
use crate::simulation::run::{self, MAX_POPULATION, SEED, StopConditions};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Frames,
    Csv,
    Chart,
    Events,
    Causes,
    Creatures,
}

choices!(Format {
    "frames" => Frames,
    "csv" => Csv,
    "chart" => Chart,
    "events" => Events,
    "causes" => Causes,
    "creatures" => Creatures,
});

const FORMAT: Parameter = Parameter::choice::<Format>(
    "format",
    "Output: the animation, populations as CSV or a chart, each birth and\n\
     death, event counts per step, or each creature at each step",
);

/// Progress is not shown with a pipe, so a run with a delay can appear to hang.
const PIPE_DELAY_WARNING: &str = "standard output is a pipe, so no progress is shown and the delay \
                                  after each frame may add up to minutes; --delay 0 removes it";

impl Format {
    fn is_table(self) -> bool {
        !matches!(self, Self::Frames | Self::Chart)
    }

    /// Writes `message` to standard output, or to standard error if the output is CSV.
    fn write_message(self, message: &str, out: &mut Output) {
        if self.is_table() {
            write_stderr(message);
        } else {
            out.push_str(message);
        }
    }
}

pub fn add_run_args(command: Command, frontend: &dyn Frontend) -> Command {
    let plain = Arg::new("plain")
        .long("plain")
        .action(ArgAction::SetTrue)
        .help("Print plain frames on a terminal, as for a file");
    let options = list_options(frontend).into_iter().map(build_arg);
    frontend.add_model_args(command.args(options).arg(plain))
}

fn list_options(frontend: &dyn Frontend) -> Vec<Parameter> {
    [vec![SEED], frontend.run_options(), vec![FORMAT]].concat()
}

pub fn run_single(frontend: &dyn Frontend, matches: &ArgMatches, out: &mut Output) -> Result<()> {
    let flags = [list_options(frontend), frontend.parameters()].concat();
    let mut settings = read_flags(matches, &flags)?;
    let format: Format = settings.choice(&FORMAT)?;
    let loaded = load_model(frontend, matches, format, &mut settings)?;

    let scenario = loaded
        .model
        .build_scenario(&settings)
        .map_err(|error| explain_stdin_error(error, &settings))?;
    let stop_conditions = StopConditions::new(&settings, &*scenario)?;
    if let Some(limit) = stop_conditions.max_population {
        settings.set_if_absent(&MAX_POPULATION, Value::Whole(limit), Source::Default);
    }
    frontend
        .check_assignments(&loaded, &settings)
        .map_err(|error| explain_stdin_error(error, &settings))?;
    let seed = settings.whole(&SEED)?;
    let mut simulation = scenario.create_simulation(seed)?;

    let is_plain = matches.get_flag("plain");
    let stdout_kind = StreamKind::detect_stdout();
    if stdout_kind != StreamKind::Terminal || (format == Format::Chart && !is_plain) {
        out.enable_progress(stdout_kind);
    }
    let delay = get_frame_delay(format, &settings)?;
    if !delay.is_zero() && stdout_kind == StreamKind::Pipe && Term::stderr().is_term() {
        print_warnings(&[PIPE_DELAY_WARNING.into()]);
    }
    let info = scenario.info();
    let mut view: Box<dyn View> = match format {
        Format::Frames
            if !is_plain
                && let Some(terminal_view) =
                    TerminalView::try_new(Term::stdout(), seed, &loaded.diagnostics.warnings) =>
        {
            Box::new(terminal_view)
        }
        Format::Frames => Box::new(FramesView),
        Format::Chart => Box::new(Chart::default()),
        Format::Csv => Box::new(PopulationCsv::new(
            simulation.species(),
            &info.state_columns,
            &[],
        )?),
        Format::Causes => Box::new(PopulationCsv::new(
            simulation.species(),
            &info.state_columns,
            &info.events,
        )?),
        Format::Events => Box::new(EventCsv::new(&info.events, &*simulation)),
        Format::Creatures => Box::new(CreatureCsv {
            columns: info.creature_columns.clone(),
        }),
    };

    // A file always gets the introduction. A terminal gets it only once.
    if !(loaded.is_title_printed && stdout_kind == StreamKind::Terminal) {
        out.push_str(&format_title(frontend, format));
    }
    format.write_message(&format_run_header(frontend, format, seed, &settings), out);
    let mut observer = ViewObserver {
        view: &mut *view,
        output_interval: get_output_interval(format, &settings)?,
        delay,
        out,
    };
    let termination = run::run_simulation(&mut *simulation, &stop_conditions, &mut observer)?;
    view.finish(&*simulation, out)?;
    out.finish()?;

    format.write_message(&output::format_termination(termination, &*simulation), out);
    if let Some(event_counts) = view.event_counts() {
        format.write_message(
            &output::format_event_totals(&info.populations, event_counts, &*simulation),
            out,
        );
    }
    // The process is about to exit, which releases the memory faster than dropping each box.
    std::mem::forget(simulation);
    Ok(())
}

/// Reads the model's input, and applies the defaults of all remaining parameters.
fn load_model<'a>(
    frontend: &'a dyn Frontend,
    matches: &ArgMatches,
    format: Format,
    settings: &mut Settings,
) -> Result<LoadedModel<'a>> {
    // A chart uses every step, so Wa-Tor must not prompt for the interval.
    if format == Format::Chart {
        settings.apply_defaults(&[OUTPUT_INTERVAL], Source::Default);
    }
    let mode = match format {
        Format::Frames => OutputMode::Frames,
        Format::Chart => OutputMode::Chart,
        _ => OutputMode::Table,
    };
    let loaded = frontend.load(matches, mode, settings)?;
    print_warnings(&loaded.diagnostics.warnings);
    settings.apply_defaults(&frontend.run_options(), Source::Default);
    Ok(loaded)
}

fn get_output_interval(format: Format, settings: &Settings) -> Result<u64> {
    match format {
        Format::Chart => Ok(1),
        _ => settings.whole(&OUTPUT_INTERVAL),
    }
}

fn get_frame_delay(format: Format, settings: &Settings) -> Result<Duration> {
    match format {
        Format::Frames => settings.whole(&DELAY).map(Duration::from_millis),
        _ => Ok(Duration::ZERO),
    }
}

fn format_title(frontend: &dyn Frontend, format: Format) -> String {
    match format {
        Format::Frames => frontend.format_introduction(),
        Format::Chart => format!("{}\n\n", frontend.title()),
        Format::Csv | Format::Events | Format::Causes | Format::Creatures => String::new(),
    }
}

/// Formats the values needed to reproduce the run. For CSV, that is only the seed.
fn format_run_header(
    frontend: &dyn Frontend,
    format: Format,
    seed: u64,
    settings: &Settings,
) -> String {
    if format.is_table() {
        return format!("seed {seed}\n");
    }
    // The delay is omitted, so that it does not change a saved file.
    let mut header_parameters = frontend.flags();
    header_parameters.retain(|parameter| parameter.name != DELAY.name);
    output::format_effective_settings(&header_parameters, settings)
}
