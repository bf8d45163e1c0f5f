//! Schema fixtures for the parser's tests. They have only the assignments' parameters.

use super::directory::REQUIRED_PARAMETERS;
use super::manager_file::declare_population;
use super::{FileSchema, NameMatcher, SourceText};
use crate::aphids::{FEATURE_PARAMETERS, SPECIES};
use crate::parameter::{Parameter, SIZE, Settings, Source};
use crate::simulation::run::{SEED, STEPS};
use crate::testing::parse_settings;
use crate::wator::{ADDED_PARAMETERS, PROMPTED_PARAMETERS};

/// The aphid values in one line. `COLUMN` and `NAMED` have the same values.
pub const VALUES: &str = "0.9 0.05 0.15 0.3";
pub const COLUMN: &str = "0.9\n0.05\n0.15\n0.3\n";
pub const NAMED: &str = "move = 0.9\nkill = 0.05\nhelp = 0.15\nbirth = 0.3\n";

/// An example of an added parameter.
pub const FLEE: Parameter = Parameter::probability("aphid-flee", 0.5, "");

/// A file schema that owns its parameter lists.
pub struct SchemaFixture {
    pub parameters: Vec<Parameter>,
    pub required: Vec<Parameter>,
    pub flags: Vec<Parameter>,
    pub species: Vec<Parameter>,
    source: Source,
}

#[derive(Debug)]
pub struct ParseResult {
    /// The values in parameter order, with `-` for a missing one.
    pub values: String,
    pub warnings: Vec<String>,
}

impl SchemaFixture {
    pub fn aphids() -> Self {
        Self::for_species(&REQUIRED_PARAMETERS[..4])
    }

    pub fn ladybugs() -> Self {
        Self::for_species(&REQUIRED_PARAMETERS[4..])
    }

    pub fn wator() -> Self {
        let every = Parameter::whole("every", (1, 1000), 1, "").alias("interval* frame*");
        let parameters = [&PROMPTED_PARAMETERS[..], &[STEPS, every]].concat();
        Self {
            flags: [&parameters[..], &[SEED, SIZE], ADDED_PARAMETERS].concat(),
            parameters: parameters.clone(),
            required: parameters,
            species: Vec::new(),
            source: Source::Stdin,
        }
    }

    fn for_species(names: &[&str]) -> Self {
        let species = ["aphids", "ladybugs"].map(declare_population).to_vec();
        let parameters: Vec<_> = names.iter().copied().map(find_parameter).collect();
        let all_parameters = REQUIRED_PARAMETERS.map(find_parameter);
        Self {
            flags: [
                &[SEED, STEPS, SIZE],
                &species[..],
                &all_parameters,
                FEATURE_PARAMETERS,
            ]
            .concat(),
            parameters: parameters.clone(),
            required: parameters,
            species,
            source: Source::File("file"),
        }
    }

    /// Inserts the parameter `added` at `index`.
    pub fn with_parameter(mut self, index: usize, added: Parameter) -> Self {
        self.parameters.insert(index, added);
        self.flags.push(added);
        self
    }

    pub fn build_matcher(&self) -> NameMatcher {
        NameMatcher::new(&self.parameters, &self.flags, &self.species)
    }

    pub fn build_schema(&self) -> FileSchema<'_> {
        FileSchema {
            parameters: &self.parameters,
            required: &self.required,
            flags: &self.flags,
            species: &self.species,
            source: self.source,
            allows_trailing_numbers: self.source != Source::Stdin,
        }
    }

    pub fn parse(&self, content: &str) -> Result<ParseResult, String> {
        self.parse_with_flags(content, "")
    }

    /// Parses `content` with command-line `flags`, given as names and values: "life 20".
    pub fn parse_with_flags(&self, content: &str, flags: &str) -> Result<ParseResult, String> {
        let schema = self.build_schema();
        let mut settings: Settings = parse_settings(&self.flags, flags);
        let diagnostics = schema
            .load(&create_source(content), &mut settings)
            .map_err(|error| error.to_string())?;
        diagnostics
            .check_assignments(&settings)
            .map_err(|error| error.to_string())?;
        let value = |parameter| match settings.get(parameter) {
            Some(setting) => setting.value.to_string(),
            None => "-".into(),
        };
        let values: Vec<_> = self.parameters.iter().map(value).collect();
        Ok(ParseResult {
            values: values.join(" "),
            warnings: diagnostics.warnings,
        })
    }
}

/// Creates a source named "file".
pub fn create_source(content: &str) -> SourceText {
    SourceText {
        name: "file".into(),
        content: content.into(),
    }
}

/// Asserts that `text` parses to the aphid `VALUES`, and returns the warnings.
#[track_caller]
pub fn parse_and_get_warnings(text: &str) -> Vec<String> {
    let parsed = SchemaFixture::aphids().parse(text).expect(text);
    assert_eq!(parsed.values, VALUES, "{text}");
    parsed.warnings
}

/// Asserts that the aphid file `text` is rejected at `line`, with `expected` in the message.
#[track_caller]
pub fn assert_aphids_rejected(text: &str, line: usize, expected: &str) {
    assert_rejected(SchemaFixture::aphids().parse(text), line, expected);
}

/// Asserts that `result` is an error at `line`, with `expected` in the message.
#[track_caller]
pub fn assert_rejected<T: std::fmt::Debug>(result: Result<T, String>, line: usize, expected: &str) {
    let message = result.expect_err(expected);
    assert!(
        message.starts_with(&format!("file, line {line}: ")) && message.contains(expected),
        "not line {line} and {expected:?}: {message}"
    );
}

fn find_parameter(name: &str) -> Parameter {
    let mut all_parameters = SPECIES.iter().flat_map(|species| species.parameters);
    *all_parameters
        .find(|parameter| parameter.name == name)
        .unwrap()
}
