//! CSV column names for species, states and events.

use crate::simulation::Label;
use crate::simulation::event::EventKind;
use crate::{Error, Result};

/// Returns the column names of `species`, then `states`, then `events`.
pub fn list_column_names(
    species: &[Label],
    states: &[String],
    events: &[EventKind],
) -> Vec<String> {
    let populations = species.iter().map(|label| label.name.into());
    let states = states.iter().cloned();
    let events = events
        .iter()
        .map(|kind| format_column_name(&species[kind.species], kind.cause.name));
    populations.chain(states).chain(events).collect()
}

/// Returns the column name for a state or cause `name` of `species`, such as `aphids-sick`.
pub fn format_column_name(species: &Label, name: &str) -> String {
    // A sweep calls this for every combination, and `join` is faster than `format!`.
    [species.name, name].join("-")
}

/// Rejects duplicate `column_names`, which would make a script read the wrong column.
pub fn check_unique_columns(column_names: &[String]) -> Result<()> {
    for (index, column_name) in column_names.iter().enumerate() {
        if column_names[..index].contains(column_name) {
            return Err(Error::Code(format!(
                "duplicate CSV column name {column_name}: \
                 rename the species, state, cause or parameter that produces it"
            )));
        }
    }
    Ok(())
}
