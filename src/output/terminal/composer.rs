//! Lays out one frame of the terminal view, dropping parts that do not fit the window.

use super::legend;
use super::minimap::Minimap;
use super::sparkline::Sparkline;
use super::style::{BLANK, Capabilities, FOOD, StyledChar, StyledLine};
use crate::Result;
use crate::output::grid::{Glyph, GridRenderer};
use crate::output::messages::{self, StyledSpan};
use crate::simulation::{CellStyle, Layer, Simulation};

const MAX_SPARKLINE_ROWS: usize = 3;

/// The size of the terminal window, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowSize {
    pub column_count: usize,
    pub row_count: usize,
}

impl WindowSize {
    /// The usable width. Some terminals wrap as soon as the last column is written.
    pub fn width(self) -> usize {
        self.column_count.saturating_sub(1).max(1)
    }

    /// The usable height. The last row is reserved for the cursor.
    fn height(self) -> usize {
        self.row_count.saturating_sub(1).max(1)
    }

    /// Returns the free rows below `lines` lines, reserving one for the termination message.
    fn remaining_rows(self, lines: usize) -> usize {
        self.height().saturating_sub(lines + 1)
    }
}

#[derive(Default)]
pub struct Frame {
    pub lines: Vec<StyledLine>,
    /// The legend and warning lines that did not fit.
    pub overflow_lines: Vec<StyledLine>,
}

/// The world as a grid or a minimap, with its legend and hint.
struct WorldRendering {
    world: Vec<StyledLine>,
    legend: StyledLine,
    hint: StyledLine,
}

pub struct FrameComposer {
    pub capabilities: Capabilities,
    /// The seed and the warnings are in every frame, because earlier output has scrolled away.
    seed: u64,
    warnings: Vec<String>,
    sparklines: Vec<Sparkline>,
}

impl FrameComposer {
    pub fn new(capabilities: Capabilities, seed: u64, warnings: &[String]) -> Self {
        Self {
            capabilities,
            seed,
            warnings: warnings.to_vec(),
            sparklines: Vec::new(),
        }
    }

    pub fn record_populations(&mut self, populations: &[u64]) {
        self.sparklines
            .resize_with(populations.len(), Sparkline::default);
        for (sparkline, &count) in self.sparklines.iter_mut().zip(populations) {
            sparkline.push_count(count);
        }
    }

    /// Composes the frame of `step`. The priority is: world, legend, warnings, sparklines.
    pub fn compose_frame(
        &self,
        step: u64,
        simulation: &dyn Simulation,
        window: WindowSize,
    ) -> Result<Frame> {
        let width = window.width();
        let mut warnings = Vec::new();
        for warning in &self.warnings {
            warnings.extend(StyledLine::from_plain_text(warning).wrap(width));
        }
        let rendering = self.draw_world(simulation, window, warnings.len())?;

        let mut frame = Frame::default();
        frame.lines.push(self.build_header(step, simulation, width));
        frame.lines.extend(rendering.world);
        let legend = rendering.legend.wrap(width);
        if frame.lines.len() + legend.len() <= window.height() {
            frame.lines.extend(legend);
        } else {
            frame.overflow_lines.extend(legend);
        }
        frame.lines.extend(rendering.hint.wrap(width));

        if warnings.len() > window.remaining_rows(frame.lines.len()) {
            frame.overflow_lines.append(&mut warnings);
        }
        let species = simulation.species();
        let free_rows = window.remaining_rows(frame.lines.len() + warnings.len());
        let rows = (free_rows / species.len()).min(MAX_SPARKLINE_ROWS) as u64;
        for (sparkline, &label) in self.sparklines.iter().zip(species) {
            frame
                .lines
                .extend(sparkline.draw(label, width, rows, self.capabilities));
        }
        frame.lines.extend(warnings);
        frame.lines.truncate(window.height());
        Ok(frame)
    }

    /// Draws the grid if it fits `window`, and otherwise a minimap that leaves `warning_line_count`
    /// rows free.
    fn draw_world(
        &self,
        simulation: &dyn Simulation,
        window: WindowSize,
        warning_line_count: usize,
    ) -> Result<WorldRendering> {
        let grid = GridRenderer::new(simulation);
        if grid.column_count() <= window.width() && grid.line_count() < window.height() {
            let world = draw_grid(&grid, simulation);
            return Ok(WorldRendering {
                legend: legend::build_grid_legend(simulation, &world),
                world,
                hint: StyledLine::default(),
            });
        }
        // The header, the legend, the hint and each species' sparkline need one row each.
        let reserved_rows = 3 + warning_line_count + simulation.species().len();
        let rows = window
            .remaining_rows(reserved_rows)
            .max(window.height() / 2);
        let minimap = Minimap::new(simulation, window.width(), rows);
        let world = minimap.draw(self.capabilities)?;
        Ok(WorldRendering {
            legend: legend::build_map_legend(simulation, &world, self.capabilities),
            world,
            hint: StyledLine::from_plain_text(&format_resize_hint(
                &grid,
                simulation.cell_style(),
                minimap.scale,
            )),
        })
    }

    fn build_header(&self, step: u64, simulation: &dyn Simulation, width: usize) -> StyledLine {
        let mut spans = messages::build_frame_header(step, simulation);
        spans.push(StyledSpan {
            text: format!("  seed {}", self.seed),
            colour: None,
        });
        let mut line = StyledLine::default();
        for span in spans {
            // Omit a span that does not fit, because a truncated number would be wrong.
            if line.width() + console::measure_text_width(&span.text) <= width {
                line.push(&span.text, span.colour);
            }
        }
        line
    }
}

/// Draws the plain grid, and adds food and the brackets of small squares.
fn draw_grid(grid: &GridRenderer, simulation: &dyn Simulation) -> Vec<StyledLine> {
    let size = simulation.size();
    let read_layer = |layer| {
        let mut counts = vec![0; size.cells()];
        simulation.read_cell_counts(layer, 0, &mut counts);
        counts
    };
    let food = read_layer(Layer::Food);
    let squares = read_layer(Layer::SmallSquare);
    let decorate = |y: usize, row: &mut [StyledChar]| {
        for x in 0..size.width() {
            let cell = y * size.width() + x;
            let left_border = x * grid.cell_stride;
            // Next to a digit, the food dot would look like a decimal point.
            let interior = &mut row[left_border + 1..][..grid.cell_width];
            if food[cell] > 0 && interior.iter().all(|&glyph| glyph == BLANK) {
                interior.fill(FOOD);
            }
            if squares[cell] > 0 {
                row[left_border] = StyledChar::new(b'[', None);
                row[left_border + grid.cell_stride] = StyledChar::new(b']', None);
            }
        }
    };

    let mut counts = vec![0; size.width()];
    let mut lines = vec![StyledLine::default(); grid.line_count()];
    for (index, line) in lines.iter_mut().enumerate() {
        grid.draw_line(index, &mut counts, &mut line.characters, decorate);
    }
    lines
}

/// Formats the line below a minimap, which gives the window size that the grid needs.
fn format_resize_hint(grid: &GridRenderer, cell_style: CellStyle, scale: usize) -> String {
    let details = match cell_style {
        CellStyle::Symbols => "full grid",
        CellStyle::Counts { .. } => "digits",
    };
    let columns = grid.column_count() + 1;
    let rows = grid.line_count() + 2;
    format!(
        "Map at scale 1:{scale}. For the {details}, use --plain or a window of {columns}x{rows}."
    )
}
