//! The definition of a species, which reads its own parameter file (section 2.4).

use super::creature::{Birth, Creature};
use super::setup::Setup;
use crate::Result;
use crate::config::directory::{ASSIGNMENT_DEFAULTS_SOURCE, InputDirectory, REQUIRED_PARAMETERS};
use crate::config::{FileSchema, SizeLimit};
use crate::parameter::{Parameter, Settings, Source};
use crate::simulation::Label;

/// The definition of a species: one entry in the species list.
#[derive(Clone, Copy)]
pub struct Definition {
    /// The name and appearance. The name is also the flag for the initial population.
    pub label: Label,
    /// The name of the parameter file.
    pub file: &'static str,
    /// The parameters in file order; each gets a flag. Their defaults apply if the file is missing,
    /// or if it omits a parameter that the assignment does not define.
    pub parameters: &'static [Parameter],
    /// Reads the effective settings, and returns the species' factory. It is called once per run,
    /// so shared state does not carry over between runs.
    pub prepare: fn(&Setup) -> Result<Maker>,
}

/// A factory for creatures that have no parent of their own species.
#[doc(alias("Factory"))]
pub type Maker = Box<dyn Fn(Birth) -> Box<dyn Creature>>;

impl Definition {
    /// Adds the values in this species' file to `settings`, without overriding flags.
    pub(super) fn read_file(
        &self,
        directory: &mut InputDirectory,
        settings: &mut Settings,
    ) -> Result<()> {
        if self.parameters.is_empty() {
            return Ok(());
        }
        let mut required = self.parameters.to_vec();
        required.retain(|parameter| REQUIRED_PARAMETERS.contains(&parameter.name));
        let is_added_species = required.is_empty();
        let fallback = if is_added_species {
            Source::Default
        } else {
            ASSIGNMENT_DEFAULTS_SOURCE
        };

        if let Some(text) = directory.open(self.file, SizeLimit::MEGABYTE, fallback)?
            && !(is_added_species && text.is_blank())
        {
            directory.check_species_title(&text, self.label.name)?;
            let schema = FileSchema {
                parameters: self.parameters,
                required: &required,
                flags: directory.flags,
                species: directory.species,
                source: Source::File(self.file),
                allows_trailing_numbers: true,
            };
            directory.diagnostics.append(schema.load(&text, settings)?);
        }
        settings.apply_defaults(&required, ASSIGNMENT_DEFAULTS_SOURCE);
        settings.apply_defaults(self.parameters, Source::Default);
        Ok(())
    }
}
