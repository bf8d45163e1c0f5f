//! A downsampled view of a world that exceeds the window, with two pixels per character.

use super::style::{BLANK, Capabilities, FOOD, Style, StyledChar, StyledLine};
use crate::output::grid::Glyph;
use crate::simulation::{Layer, Simulation};
use crate::{Result, memory};

pub struct Minimap<'a> {
    simulation: &'a dyn Simulation,
    /// The side length of one pixel, in cells.
    pub scale: usize,
}

impl<'a> Minimap<'a> {
    /// Selects the smallest scale at which the world fits in `columns` by `rows` characters.
    pub fn new(simulation: &'a dyn Simulation, columns: usize, rows: usize) -> Self {
        let size = simulation.size();
        let x_scale = size.width().div_ceil(columns.max(1));
        let y_scale = size.height().div_ceil(2 * rows.max(1));
        Self {
            simulation,
            scale: x_scale.max(y_scale),
        }
    }

    /// Draws the minimap. Without half blocks, one symbol represents two pixels.
    pub fn draw(&self, capabilities: Capabilities) -> Result<Vec<StyledLine>> {
        let mut lines = Vec::new();
        for first_row in (0..self.simulation.size().height()).step_by(2 * self.scale) {
            let characters = if capabilities.has_half_blocks() {
                let upper = self.render_pixel_row(first_row, self.scale)?;
                let lower = self.render_pixel_row(first_row + self.scale, self.scale)?;
                let pairs = upper.into_iter().zip(lower);
                pairs
                    .map(|(upper, lower)| merge_pixels(upper, lower))
                    .collect()
            } else {
                self.render_pixel_row(first_row, 2 * self.scale)?
            };
            lines.push(StyledLine { characters });
        }
        Ok(lines)
    }

    /// Returns the pixels for `height` rows of cells from `first_row`. Each shows the species with
    /// the highest count divided by the square root of its population. Raw counts would hide a rare
    /// species, and proportions would give it a third of the map.
    fn render_pixel_row(&self, first_row: usize, height: usize) -> Result<Vec<StyledChar>> {
        let cells = (height * self.scale) as u64;
        let select_background = |food_count: u64| if 2 * food_count > cells { FOOD } else { BLANK };
        let food_count = self.sum_blocks(Layer::Food, first_row, height)?;
        let mut pixels: Vec<StyledChar> = food_count.into_iter().map(select_background).collect();

        let mut weights = vec![0.0; pixels.len()];
        for (species, label) in self.simulation.species().iter().enumerate() {
            let population = self.simulation.populations()[species].max(1) as f64;
            let sums = self.sum_blocks(Layer::Species(species), first_row, height)?;
            for (x, sum) in sums.into_iter().enumerate() {
                let weight = sum as f64 / population.sqrt();
                if weight > weights[x] {
                    weights[x] = weight;
                    pixels[x] = StyledChar::new(label.symbol, Some(label.colour));
                }
            }
        }
        Ok(pixels)
    }

    /// Returns the sum of `layer` in each pixel of the `height` rows from `first_row`.
    fn sum_blocks(&self, layer: Layer, first_row: usize, height: usize) -> Result<Vec<u64>> {
        let size = self.simulation.size();
        let mut counts = memory::try_zeroed_vec(size.width())?;
        let mut sums = vec![0; size.width().div_ceil(self.scale)];
        for y in first_row..size.height().min(first_row + height) {
            self.simulation
                .read_cell_counts(layer, y * size.width(), &mut counts);
            for (sum, block) in sums.iter_mut().zip(counts.chunks(self.scale)) {
                *sum += block.iter().map(|&count| u64::from(count)).sum::<u64>();
            }
        }
        Ok(sums)
    }
}

/// Combines the `upper` and `lower` pixel into one half-block character.
fn merge_pixels(upper: StyledChar, lower: StyledChar) -> StyledChar {
    match (upper.style.foreground, lower.style.foreground) {
        (None, None) => BLANK,
        (None, lower) => StyledChar {
            character: '▄',
            style: Style::from_foreground(lower),
        },
        (foreground, background) => StyledChar {
            character: '▀',
            style: Style {
                foreground,
                background,
            },
        },
    }
}
