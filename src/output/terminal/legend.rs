//! The legend of the terminal view.

use super::style::{Capabilities, FOOD, StyledChar, StyledLine};
use crate::simulation::{CellStyle, Simulation};

/// Builds the legend for the characters that occur in `grid`.
pub fn build_grid_legend(simulation: &dyn Simulation, grid: &[StyledLine]) -> StyledLine {
    if simulation.cell_style() == CellStyle::Symbols {
        return build_symbol_legend(simulation, |symbol| symbol);
    }
    let mut legend = StyledLine::default();
    for label in simulation.species() {
        let separator = if legend.is_empty() {
            "Digits: "
        } else {
            ", then "
        };
        legend.push(separator, None);
        legend.push(label.name, Some(label.colour));
    }
    add_entry(&mut legend, "~ over 9", None);
    if iter_characters(grid).any(is_food) {
        add_entry(
            &mut legend,
            &format!("{} food", FOOD.character),
            FOOD.style.foreground,
        );
    }
    if iter_characters(grid).any(|glyph| glyph.character == '[') {
        add_entry(&mut legend, "[ ] small square", None);
    }
    legend
}

/// Builds the legend for the minimap `map`.
pub fn build_map_legend(
    simulation: &dyn Simulation,
    map: &[StyledLine],
    capabilities: Capabilities,
) -> StyledLine {
    let to_drawn_character = |symbol| {
        if capabilities.has_half_blocks() {
            '█'
        } else {
            symbol
        }
    };
    let mut legend = build_symbol_legend(simulation, to_drawn_character);
    // Wa-Tor has no food layer, and its algae use the food colour.
    if simulation.cell_style() != CellStyle::Symbols && iter_characters(map).any(is_food) {
        add_entry(
            &mut legend,
            &format!("{} food", to_drawn_character(FOOD.character)),
            FOOD.style.foreground,
        );
    }
    legend
}

/// Lists each species after its symbol, converted by `to_drawn_character`.
fn build_symbol_legend(
    simulation: &dyn Simulation,
    to_drawn_character: impl Fn(char) -> char,
) -> StyledLine {
    let mut legend = StyledLine::default();
    for label in simulation.species() {
        let entry = format!("{} {}", to_drawn_character(label.symbol.into()), label.name);
        add_entry(&mut legend, &entry, Some(label.colour));
    }
    legend
}

fn add_entry(legend: &mut StyledLine, entry: &str, colour: Option<u8>) {
    if !legend.is_empty() {
        legend.push(", ", None);
    }
    legend.push(entry, colour);
}

fn iter_characters(lines: &[StyledLine]) -> impl Iterator<Item = &StyledChar> {
    lines.iter().flat_map(|line| &line.characters)
}

fn is_food(glyph: &StyledChar) -> bool {
    [glyph.style.foreground, glyph.style.background].contains(&FOOD.style.foreground)
}
