//! The command-line interface of each model: its flags, its help text and its input.

mod aphids;
mod wator;

use clap::{Arg, ArgMatches, Command};

use super::options::build_arg;
use crate::Result;
use crate::config::Diagnostics;
use crate::parameter::{Parameter, Settings, Source};
use crate::simulation::Model;
use crate::simulation::run::SEED;
pub use aphids::AphidsFrontend;
pub use wator::WatorFrontend;

/// A group of parameters under one title in `--help`.
pub struct HelpSection {
    title: &'static str,
    parameters: Vec<Parameter>,
}

/// The kind of output that a model is loaded for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OutputMode {
    /// One run, shown as frames.
    Frames,
    Chart,
    /// One run as CSV, which has no run header.
    Table,
    Sweep,
}

/// A model whose input has been read.
pub struct LoadedModel<'a> {
    pub model: Box<dyn Model + 'a>,
    pub diagnostics: Diagnostics,
    /// Whether the title and legend were already printed to a terminal, before the prompts.
    pub is_title_printed: bool,
}

pub trait Frontend {
    /// The name of the subcommand.
    fn name(&self) -> &'static str;

    fn title(&self) -> String;

    /// The explanation of the characters in a frame.
    fn legend(&self) -> String;

    /// The options that control the length and speed of a single run, with this model's defaults.
    fn run_options(&self) -> Vec<Parameter>;

    /// The model's parameters, grouped for `--help`.
    fn help_sections(&self) -> Vec<HelpSection>;

    /// The flags that select the model's input.
    fn input_args(&self) -> Vec<Arg>;

    /// Formats the flags that give a single run the same input as the sweep in `matches`.
    fn format_input_flags(&self, matches: &ArgMatches) -> Option<String>;

    /// Parameters whose default is effective, but is not stored in the settings, because the run
    /// header does not list it.
    fn implicit_defaults(&self) -> Vec<Parameter>;

    /// Reads the model's input, and completes `settings` with its values or the defaults.
    fn load(
        &self,
        matches: &ArgMatches,
        mode: OutputMode,
        settings: &mut Settings,
    ) -> Result<LoadedModel<'_>>;

    /// Rejects a line such as `life = 30` in the input, unless it states the effective value.
    fn check_assignments(&self, loaded: &LoadedModel, settings: &Settings) -> Result<()> {
        let mut effective = settings.clone();
        effective.apply_defaults(&self.implicit_defaults(), Source::Default);
        loaded.diagnostics.check_assignments(&effective)
    }

    /// Formats the title and the legend that precede the frames.
    fn format_introduction(&self) -> String {
        format!("{}\n{}\n\n", self.title(), self.legend())
    }

    fn parameters(&self) -> Vec<Parameter> {
        let sections = self.help_sections().into_iter();
        sections.flat_map(|section| section.parameters).collect()
    }

    /// All parameters that the run header can list and that a label in a file can name.
    fn flags(&self) -> Vec<Parameter> {
        [vec![SEED], self.parameters(), self.run_options()].concat()
    }

    /// Adds the model's input flags and parameter flags to `command`.
    fn add_model_args(&self, command: Command) -> Command {
        let mut command = command.args(self.input_args());
        for section in self.help_sections() {
            for parameter in section.parameters {
                command = command.arg(build_arg(parameter).help_heading(section.title));
            }
        }
        command
    }
}
