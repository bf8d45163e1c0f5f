//! The command line: parses the arguments, and dispatches to a single run or a sweep.

mod frontend;
mod options;
mod prompts;
mod single;
mod sweep;
mod usage;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{ArgMatches, Command};

use crate::aphids::Definition;

use crate::output::{Output, write_stderr};
use crate::parameter::check_name;
use crate::{Error, Result};
use frontend::{AphidsFrontend, Frontend, WatorFrontend};

const EXAMPLES: &str = "\
P is a probability, such as 0.7 or 70%. N% is a percentage of the cell count.
A flag overrides a value in a file, which overrides the default. The default
probabilities are the assignment's Figure 2.
With cargo, put -- before the options: cargo run -- --seed 7

Examples:
  foodweb > animation.txt          save a run of the files in this directory
  foodweb --seed 7 --delay 500     replay seed 7 slowly
  foodweb --format chart           plot the populations
  foodweb wator --help             list the options of Wa-Tor";

/// Runs the program with `species` in the aphid model, and returns its exit status. Prints any
/// error to standard error.
pub fn main(species: &[Definition]) -> ExitCode {
    let Err(error) = run_command_line(&[&AphidsFrontend { species }, &WatorFrontend]) else {
        return ExitCode::SUCCESS;
    };
    let status = match &error {
        // The reader closed the pipe, as in `foodweb | head`.
        Error::Write(cause) if cause.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Error::Input(_) | Error::Code(_) => 2,
        Error::Write(_) | Error::OutOfMemory | Error::Thread(_) | Error::Cancelled => 1,
    };
    write_stderr(format_args!("foodweb: {error}\n"));
    ExitCode::from(status)
}

/// Parses and runs the command line. The first of `frontends` is the default subcommand.
fn run_command_line(frontends: &[&dyn Frontend]) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    let mut out = Output::new(&mut stdout);
    let mut command = build_command(frontends);
    check_flags(&command)?;
    let arguments = usage::read_arguments();
    usage::check_missing_values(&command, &arguments)?;
    let result = match command.try_get_matches_from_mut(std::env::args_os()) {
        Ok(matches) => dispatch_command(frontends, &matches, &mut out),
        Err(usage_error) if usage_error.use_stderr() => {
            Err(usage::describe_usage_error(command, &arguments))
        }
        Err(help) => {
            write!(out, "{help}");
            Ok(())
        }
    };
    // Buffered results are written even after a failure.
    result.and(out.finish())
}

fn build_command(frontends: &[&dyn Frontend]) -> Command {
    let mut command = Command::new("foodweb")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Two predator-prey simulations. The default command is aphids.")
        .after_help(EXAMPLES)
        .next_line_help(true)
        .args_conflicts_with_subcommands(true);
    for &frontend in frontends {
        let model_command = Command::new(frontend.name()).about(frontend.title());
        command = command.subcommand(single::add_run_args(model_command, frontend));
    }
    command = command.subcommand(sweep::build_command(frontends));
    single::add_run_args(command, frontends[0])
}

/// Validates the flag names of `command`, which include those declared by added species.
fn check_flags(command: &Command) -> Result<()> {
    let mut reserved_names = vec!["help", "version"];
    for name in command.get_arguments().map(|flag| flag.get_id().as_str()) {
        check_name(name, &reserved_names)?;
        reserved_names.push(name);
    }
    command.get_subcommands().try_for_each(check_flags)
}

fn dispatch_command(
    frontends: &[&dyn Frontend],
    matches: &ArgMatches,
    out: &mut Output,
) -> Result<()> {
    if let Some(("sweep", matches)) = matches.subcommand() {
        let (frontend, matches) = select_model(frontends, matches);
        sweep::run_sweep(frontend, matches, out)
    } else {
        let (frontend, matches) = select_model(frontends, matches);
        single::run_single(frontend, matches, out)
    }
}

/// Returns the frontend that the subcommand names, or the first one, and its parsed arguments.
fn select_model<'a>(
    frontends: &[&'a dyn Frontend],
    matches: &'a ArgMatches,
) -> (&'a dyn Frontend, &'a ArgMatches) {
    for &frontend in frontends {
        if let Some(options) = matches.subcommand_matches(frontend.name()) {
            return (frontend, options);
        }
    }
    (frontends[0], matches)
}
