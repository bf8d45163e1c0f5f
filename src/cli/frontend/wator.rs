//! The command-line interface of Wa-Tor.

use std::io::{self, IsTerminal};

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, value_parser};

use super::{Frontend, HelpSection, LoadedModel, OutputMode};
use crate::Result;
use crate::cli::options::{DELAY, OUTPUT_INTERVAL, STEPS_WITH_DEFAULT};
use crate::cli::prompts::{self, PromptResult};
use crate::cli::usage::quote_argument;
use crate::output::is_stdin_nonempty_file;
use crate::parameter::{Parameter, Settings, Source, Value};
use crate::simulation::run::STOP;
use crate::wator::{ADDED_PARAMETERS, FISHING, OCEAN_SIZE, PROMPTED_PARAMETERS, WatorModel};

const WATOR_FRAME_INTERVAL: Parameter = OUTPUT_INTERVAL.with_default(Value::Whole(100));
/// The default depends on the format, so `load` applies it.
const OUTPUT_INTERVAL_FLAG: Parameter = Parameter {
    help: "Show every Nth step, and always the first and the last\n\
           [default: 100 for frames, 1 for other formats]",
    default: None,
    ..OUTPUT_INTERVAL
};
const STOP_WHEN_EMPTY: Parameter = STOP.with_default(Value::Word("empty"));
const TERMINAL_DELAY: Parameter = Parameter {
    help: "Delay between frames, in milliseconds; 0 when redirected",
    ..DELAY
};

/// Aliases of `steps` and `every` that apply only in Wa-Tor's input.
const STEPS_ALIASES: &str = "timeclick* click* iteration* last";
const EVERY_ALIASES: &str = "interval* frame* print* freq* display* show nth between";

const UNREAD_STDIN_WARNING: &str =
    "a sweep does not read standard input; to use the values in that file, pass --input FILE";

pub struct WatorFrontend;

impl WatorFrontend {
    /// Reads the ten input values from `--input`, from standard input, or not at all.
    fn read_input(
        &self,
        matches: &ArgMatches,
        mode: OutputMode,
        frame_interval: Parameter,
        settings: &mut Settings,
    ) -> Result<PromptResult> {
        let mut parameters = PROMPTED_PARAMETERS.to_vec();
        parameters.push(STEPS_WITH_DEFAULT.alias(STEPS_ALIASES));
        parameters.push(frame_interval.alias(EVERY_ALIASES));

        if let Some(path) = matches.get_one::<PathBuf>("input") {
            return prompts::read_file(path, &parameters, &self.flags(), settings);
        }
        let mut input = PromptResult::default();
        if matches.get_flag("no-input") {
            return Ok(input);
        }
        if mode == OutputMode::Sweep {
            if is_stdin_nonempty_file() {
                input.diagnostics.warnings.push(UNREAD_STDIN_WARNING.into());
            }
            return Ok(input);
        }
        input = prompts::read_parameters(
            &self.format_introduction(),
            &parameters,
            &self.flags(),
            settings,
        )?;
        if mode == OutputMode::Table {
            let warning = prompts::format_piped_values(&parameters, settings);
            input.diagnostics.warnings.extend(warning);
        }
        Ok(input)
    }
}

impl Frontend for WatorFrontend {
    fn name(&self) -> &'static str {
        "wator"
    }

    fn title(&self) -> String {
        "Wa-Tor: sharks eat tunas, and tunas eat algae, on a torus.".into()
    }

    fn legend(&self) -> String {
        "A cell shows > for a shark, ~ for a tuna and * for an alga.".into()
    }

    fn run_options(&self) -> Vec<Parameter> {
        vec![
            STEPS_WITH_DEFAULT,
            STOP_WHEN_EMPTY,
            OUTPUT_INTERVAL_FLAG,
            TERMINAL_DELAY,
        ]
    }

    fn help_sections(&self) -> Vec<HelpSection> {
        vec![
            HelpSection {
                title: "Ocean",
                parameters: [&[OCEAN_SIZE][..], &PROMPTED_PARAMETERS].concat(),
            },
            HelpSection {
                title: "Additions to the assignment",
                parameters: ADDED_PARAMETERS.to_vec(),
            },
        ]
    }

    fn input_args(&self) -> Vec<Arg> {
        let input = Arg::new("input")
            .long("input")
            .value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .conflicts_with("no-input")
            .help("Read the ten input values from FILE instead of standard input");
        let no_input = Arg::new("no-input")
            .long("no-input")
            .action(ArgAction::SetTrue)
            .help("Use the defaults, and do not read standard input");
        vec![input, no_input]
    }

    fn format_input_flags(&self, matches: &ArgMatches) -> Option<String> {
        Some(match matches.get_one::<PathBuf>("input") {
            Some(path) => format!("--input {}", quote_argument(path)),
            None => "--no-input".into(),
        })
    }

    fn implicit_defaults(&self) -> Vec<Parameter> {
        vec![FISHING.with_default(Value::Probability(0.0))]
    }

    fn load(
        &self,
        matches: &ArgMatches,
        mode: OutputMode,
        settings: &mut Settings,
    ) -> Result<LoadedModel<'_>> {
        let frame_interval = match mode {
            OutputMode::Frames => WATOR_FRAME_INTERVAL,
            _ => OUTPUT_INTERVAL,
        };
        settings.apply_defaults(&[OCEAN_SIZE], Source::Default);
        let has_every_flag = settings.get(&OUTPUT_INTERVAL).is_some();
        let input = self.read_input(matches, mode, frame_interval, settings)?;
        if mode != OutputMode::Sweep {
            settings.apply_defaults(&[frame_interval], Source::Default);
            if !io::stdout().is_terminal() {
                settings.set_if_absent(&DELAY, Value::Whole(0), Source::Default);
            }
        } else if !has_every_flag {
            // A sweep has no frames, so it ignores the file's frame interval.
            settings.remove(&OUTPUT_INTERVAL);
        }
        settings.apply_defaults(&self.parameters(), Source::Default);
        Ok(LoadedModel {
            model: Box::new(WatorModel),
            diagnostics: input.diagnostics,
            is_title_printed: input.is_title_printed,
        })
    }
}
