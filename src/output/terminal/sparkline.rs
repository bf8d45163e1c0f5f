//! The sparklines below the terminal view.

use std::collections::VecDeque;

use super::style::{Capabilities, StyledLine};
use crate::simulation::Label;

/// The number of frames stored, which exceeds the width of any window.
const HISTORY_LEN: usize = 1000;
/// The glyphs for 0 to 8 eighths of a row.
const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const ASCII: [char; 9] = [' ', '_', '_', '.', '.', ':', ':', '#', '#'];
/// The width reserved for the species name and the scale.
const LABEL_WIDTH: usize = 20;

/// The population of one species in the latest frames.
#[derive(Default)]
pub struct Sparkline {
    counts: VecDeque<u64>,
}

impl Sparkline {
    pub fn push_count(&mut self, count: u64) {
        if self.counts.len() == HISTORY_LEN {
            self.counts.pop_front();
        }
        self.counts.push_back(count);
    }

    /// Draws one bar per frame within `width`, scaled from 0 to the maximum count shown. Any
    /// nonzero count has a visible bar.
    pub fn draw(
        &self,
        label: Label,
        width: usize,
        row_count: u64,
        capabilities: Capabilities,
    ) -> Vec<StyledLine> {
        let max_bars = width.saturating_sub(LABEL_WIDTH + 2);
        let counts = self
            .counts
            .range(self.counts.len().saturating_sub(max_bars)..);
        let max_count = counts.clone().copied().fold(1, u64::max);
        let bar_glyphs = if capabilities.has_blocks {
            BLOCKS
        } else {
            ASCII
        };

        let mut lines = Vec::new();
        for row in (0..row_count).rev() {
            let is_bottom = row == 0;
            let is_top = row + 1 == row_count;
            let scale = match (is_bottom, is_top) {
                (true, true) => format!("0-{max_count}"),
                (true, false) => "0".into(),
                (false, true) => max_count.to_string(),
                (false, false) => String::new(),
            };
            let name = if is_bottom { label.name } else { "" };
            let name_width = LABEL_WIDTH.saturating_sub(scale.len() + 1);
            let bar = |&count: &u64| {
                let eighths = (count * 8 * row_count).div_ceil(max_count);
                bar_glyphs[eighths.saturating_sub(8 * row).min(8) as usize]
            };
            let bars: String = counts.clone().map(bar).collect();

            let mut line = StyledLine::default();
            line.push(
                &format!("{name:name_width$.name_width$}"),
                Some(label.colour),
            );
            line.push(&format!(" {scale} |"), None);
            line.push(&bars, Some(label.colour));
            lines.push(line);
        }
        lines
    }
}
