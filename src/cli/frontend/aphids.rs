//! The command-line interface of Aphids and ladybugs.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, value_parser};

use super::{Frontend, HelpSection, LoadedModel, OutputMode};
use crate::Result;
use crate::aphids::{AphidsModel, Definition, FEATURE_PARAMETERS, ORDER, list_file_parameters};
use crate::cli::options::{DELAY, OUTPUT_INTERVAL};
use crate::cli::usage::quote_argument;
use crate::output::join_with_and;
use crate::parameter::{Parameter, Settings, Value};
use crate::simulation::run::{DEFAULT_MAX_STEPS, MAX_POPULATION, STEPS, STOP};

/// The limit appears only in the help text, because the run header would list a default value.
const STEPS_WITH_LIMIT_HELP: Parameter = Parameter {
    help: "The last step to simulate [default: 10000]",
    ..STEPS
};

pub struct AphidsFrontend<'a> {
    pub species: &'a [Definition],
}

impl AphidsFrontend<'_> {
    fn species_names(&self) -> Vec<&'static str> {
        self.species
            .iter()
            .map(|species| species.label.name)
            .collect()
    }
}

impl Frontend for AphidsFrontend<'_> {
    fn name(&self) -> &'static str {
        "aphids"
    }

    fn title(&self) -> String {
        const NUMBER_WORDS: [&str; 6] = ["no", "one", "two", "three", "four", "five"];
        let count = NUMBER_WORDS.get(self.species.len()).unwrap_or(&"many");
        let mut names = join_with_and(&self.species_names());
        if let Some(initial) = names.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        format!("{names}: {count} species move, fight and breed on a grid.")
    }

    fn legend(&self) -> String {
        let names = self.species_names().join(", then its ");
        format!("A cell shows its {names}: blank for none, ~ for more than 9.")
    }

    fn run_options(&self) -> Vec<Parameter> {
        vec![
            STEPS_WITH_LIMIT_HELP,
            STOP,
            MAX_POPULATION,
            OUTPUT_INTERVAL,
            DELAY,
        ]
    }

    fn help_sections(&self) -> Vec<HelpSection> {
        vec![
            HelpSection {
                title: "Overrides of the input files",
                parameters: list_file_parameters(self.species),
            },
            HelpSection {
                title: "Life, food, geometry and update order",
                parameters: FEATURE_PARAMETERS.to_vec(),
            },
        ]
    }

    fn input_args(&self) -> Vec<Arg> {
        let directory = Arg::new("dir")
            .long("dir")
            .value_name("DIR")
            .value_parser(value_parser!(PathBuf))
            .help("The directory of the input files [default: the current directory]");
        vec![directory]
    }

    fn format_input_flags(&self, matches: &ArgMatches) -> Option<String> {
        let directory = matches.get_one::<PathBuf>("dir")?;
        Some(format!("--dir {}", quote_argument(directory)))
    }

    fn implicit_defaults(&self) -> Vec<Parameter> {
        vec![ORDER, STEPS.with_default(Value::Whole(DEFAULT_MAX_STEPS))]
    }

    fn load(
        &self,
        matches: &ArgMatches,
        _: OutputMode,
        settings: &mut Settings,
    ) -> Result<LoadedModel<'_>> {
        let directory = matches
            .get_one::<PathBuf>("dir")
            .cloned()
            .unwrap_or_default();
        let mut model = AphidsModel::load(self.species, &directory, &self.flags(), settings)?;
        Ok(LoadedModel {
            diagnostics: std::mem::take(&mut model.diagnostics),
            model: Box::new(model),
            is_title_printed: false,
        })
    }
}
