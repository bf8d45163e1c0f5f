//! Reads `manager.txt` (section 2.4): the world's size and each creature's initial position.

mod axes;
mod comments;
mod pairs;
mod parser;
mod section_labels;

use crate::config::directory::{ASSIGNMENT_DEFAULTS_SOURCE, InputDirectory, REQUIRED_SPECIES};
use crate::config::{SizeLimit, SourceText};
use crate::parameter::{Kind, Parameter, SIZE, Settings, Source};
use crate::{Error, Result, Size};

const FILE_NAME: &str = "manager.txt";
const FIGURE_2_TEXT: &str = "10 10\n5\n3 5\n4 8\n2 9\n1 6\n1 9\n4\n5 9\n1 1\n3 8\n9 2\n";

/// The size parameter, with the axis names as additional aliases.
const GRID: Parameter =
    SIZE.alias("grid* world board dimension* width height wide high row col column*");

/// Returns the parameter for the initial population of `species`.
pub fn declare_population(species: &'static str) -> Parameter {
    let aliases = match species {
        "aphids" => "prey",
        "ladybugs" => "lady* predator*",
        _ => "",
    };
    let help = "Initial population, placed in random cells";
    Parameter::optional(species, Kind::Count, help).alias(aliases)
}

/// The initial positions of one species.
pub struct InitialPositions {
    pub species: &'static str,
    pub positions: Vec<Position>,
    file_name: String,
    /// The line number of the count.
    line: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub x: u32,
    pub y: u32,
    pub line: u32,
}

/// Returns the position lists: the two required ones, then any for added species. Adds the size and
/// the counts to `settings`, without overriding flags.
pub fn read_file(
    directory: &mut InputDirectory,
    settings: &mut Settings,
) -> Result<Vec<InitialPositions>> {
    let file = directory.open(FILE_NAME, SizeLimit::GIGABYTE, ASSIGNMENT_DEFAULTS_SOURCE)?;
    let source = if file.is_some() {
        Source::File(FILE_NAME)
    } else {
        ASSIGNMENT_DEFAULTS_SOURCE
    };
    let text = file.unwrap_or_else(|| SourceText {
        name: format!("Figure 2's {FILE_NAME}"),
        content: FIGURE_2_TEXT.into(),
    });

    let mut sections = vec![GRID];
    sections.extend(REQUIRED_SPECIES.map(declare_population));
    let added = directory
        .species
        .iter()
        .filter(|count| !REQUIRED_SPECIES.contains(&count.name));
    sections.extend(added);

    let parsed = parser::parse(&text, &sections, directory, source, settings)?;
    settings.merge_missing(parsed.settings);
    directory.diagnostics.append(parsed.diagnostics);
    Ok(parsed.lists)
}

impl InitialPositions {
    /// Rejects the first position that is outside a grid of `size`.
    pub fn check_bounds(&self, size: Size) -> Result<()> {
        let last_x = size.width() as u32 - 1;
        let last_y = size.height() as u32 - 1;
        let is_outside = |position: &&Position| position.x > last_x || position.y > last_y;
        let Some(&Position { x, y, line }) = self.positions.iter().find(is_outside) else {
            return Ok(());
        };
        Err(Error::Input(format!(
            "{}: the position \"{x} {y}\" of one of the {} is outside the {size} grid; \
             x must be from 0 to {last_x}, and y from 0 to {last_y}",
            SourceText::format_location(&self.file_name, line as usize),
            self.species
        )))
    }

    /// Formats the count, the species and the line for an error message.
    fn describe(&self) -> String {
        let count = self.positions.len();
        format!("the {count} {} counted on line {}", self.species, self.line)
    }
}

#[cfg(test)]
mod tests;
