//! Renders the assignments' grid, for files and for terminals.

use std::hint::select_unpredictable;

use crate::simulation::{CellStyle, Label, Layer, Simulation};

/// A character of the grid. An implementation may discard the colour.
pub trait Glyph: Copy {
    fn new(character: u8, colour: Option<u8>) -> Self;
}

impl Glyph for u8 {
    #[inline]
    fn new(character: u8, _: Option<u8>) -> Self {
        character
    }
}

/// Renders a world and its border, line by line.
pub struct GridRenderer<'a> {
    simulation: &'a dyn Simulation,
    /// The distance between two adjacent cells, in characters.
    pub cell_stride: usize,
    /// The width of one cell in characters, excluding its border.
    pub cell_width: usize,
    cell_style: CellStyle,
}

impl<'a> GridRenderer<'a> {
    pub fn new(simulation: &'a dyn Simulation) -> Self {
        let cell_style = simulation.cell_style();
        let digit_count = simulation.species().len();
        let cell_width = if cell_style == CellStyle::Symbols {
            1
        } else {
            digit_count
        };
        let cell_stride = if cell_style == CellStyle::Symbols {
            1
        } else {
            digit_count + 1
        };
        Self {
            simulation,
            cell_stride,
            cell_width,
            cell_style,
        }
    }

    /// The length of the longest line.
    pub fn column_count(&self) -> usize {
        let has_odd_row = self.simulation.size().height() > 1;
        self.line_length() + if has_odd_row { self.indent(1) } else { 0 }
    }

    pub fn line_count(&self) -> usize {
        self.simulation.size().height() + 2
    }

    /// Appends the line with index `line` to `text`. `counts` is a buffer for one row of cells.
    /// `decorate` then receives the row's `y` and its glyphs, starting at the left border.
    pub fn draw_line<G: Glyph>(
        &self,
        line: usize,
        counts: &mut [u8],
        text: &mut Vec<G>,
        decorate: impl FnOnce(usize, &mut [G]),
    ) {
        // A border line has the indentation of the adjacent row.
        let y = line.clamp(1, self.line_count() - 2) - 1;
        let is_border = line == 0 || line == self.line_count() - 1;
        if is_border {
            self.push_blank_line(y, b'+', b'-', text);
            return;
        }
        let row = self.push_blank_line(y, b'|', b' ', text);
        // Draw in reverse order, so that a shark overwrites the alga in its cell.
        for (species, label) in self.simulation.species().iter().enumerate().rev() {
            let first_cell = y * counts.len();
            self.simulation
                .read_cell_counts(Layer::Species(species), first_cell, counts);
            // Skip empty rows, which dominate a large world. Unlike `all`, `fold` is vectorised.
            if counts.iter().fold(0, |any, count| any | count) != 0 {
                self.draw_species(species, *label, counts, &mut row[1..]);
            }
        }
        decorate(y, row);
    }

    /// Draws the `counts` of `species` into the `cells` of one row.
    fn draw_species<G: Glyph>(&self, species: usize, label: Label, counts: &[u8], cells: &mut [G]) {
        let overwrite = |target: &mut G, count: u8, character: u8| {
            let glyph = G::new(character, Some(label.colour));
            *target = select_unpredictable(count > 0, glyph, *target);
        };
        if self.cell_style == CellStyle::Symbols {
            for (cell, &count) in cells.iter_mut().zip(counts) {
                overwrite(cell, count, label.symbol);
            }
        } else {
            for (cell, &count) in cells.chunks_exact_mut(self.cell_stride).zip(counts) {
                let digit = b"0123456789~"[usize::from(count.min(10))];
                overwrite(&mut cell[species], count, digit);
            }
        }
    }

    /// Appends a line of empty cells for row `y`, and returns it from the left border onwards.
    fn push_blank_line<'t, G: Glyph>(
        &self,
        y: usize,
        border: u8,
        fill_character: u8,
        text: &'t mut Vec<G>,
    ) -> &'t mut [G] {
        let start = text.len() + self.indent(y);
        text.resize(start, G::new(b' ', None));
        text.resize(start + self.line_length(), G::new(fill_character, None));
        let border_stride = if self.cell_style == CellStyle::Symbols {
            self.line_length() - 1
        } else {
            self.cell_stride
        };
        for chunk in text[start..].chunks_mut(border_stride) {
            chunk[0] = G::new(border, None);
        }
        &mut text[start..]
    }

    fn line_length(&self) -> usize {
        let border_count = if self.cell_style == CellStyle::Symbols {
            2
        } else {
            1
        };
        self.simulation.size().width() * self.cell_stride + border_count
    }

    fn indent(&self, y: usize) -> usize {
        if self.cell_style == (CellStyle::Counts { staggered: true }) && y % 2 == 1 {
            self.cell_stride / 2
        } else {
            0
        }
    }
}
