//! One panel of a text chart, at most 80 columns wide.

use std::ops::RangeInclusive;

use super::writer::Output;

/// The index of the last plot column.
const LAST_COLUMN: u64 = 64;

/// The minimum and the maximum of a set of values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MinMax<T> {
    pub min: T,
    pub max: T,
}

impl<T: Copy + PartialOrd> MinMax<T> {
    pub fn from_value(value: T) -> Self {
        Self {
            min: value,
            max: value,
        }
    }

    /// Returns the smallest range that contains all `ranges`.
    pub fn union_all(ranges: impl Iterator<Item = Self>) -> Self
    where
        T: Default,
    {
        ranges.reduce(Self::merge).unwrap_or_default()
    }

    /// Returns the smallest range that contains `self` and `other`.
    #[inline]
    pub fn merge(self, other: Self) -> Self {
        Self {
            min: if other.min < self.min {
                other.min
            } else {
                self.min
            },
            max: if other.max > self.max {
                other.max
            } else {
                self.max
            },
        }
    }
}

/// Maps the steps `0..=last_step` to plot columns.
#[derive(Clone, Copy)]
pub struct TimeAxis {
    pub last_step: u64,
}

impl TimeAxis {
    /// Returns the step range of each column, which extends half a column to each side.
    pub fn columns(self) -> impl Iterator<Item = RangeInclusive<u64>> {
        (0..=LAST_COLUMN).map(move |column| {
            let middle = 2 * column;
            let first = match column {
                0 => 0,
                _ => self.step_at(middle - 1) + 1,
            };
            first.min(self.step_at(middle))..=self.step_at(middle + 1)
        })
    }

    /// Returns the labelled columns: one per quarter, or fewer if steps would repeat.
    fn tick_columns(self) -> Vec<u64> {
        let interval_count = self.last_step.min(4);
        (0..=interval_count)
            .map(|index| (LAST_COLUMN * index).div_ceil(interval_count.max(1)))
            .collect()
    }

    fn step_at(self, half_columns: u64) -> u64 {
        let clamped = u128::from(half_columns.min(2 * LAST_COLUMN));
        (u128::from(self.last_step) * clamped / u128::from(2 * LAST_COLUMN)) as u64
    }
}

/// Returns the width of the y-axis labels for panels with `max_values`.
pub fn measure_label_width(max_values: impl Iterator<Item = u64>) -> usize {
    max_values
        .map(|max_values| max_values.to_string().len())
        .fold("step".len(), usize::max)
}

/// One plot column: `#` marks `inner_range`, and `:` marks the rest of `outer_range`.
pub struct Bar {
    pub inner_range: MinMax<f64>,
    pub outer_range: MinMax<f64>,
}

impl Bar {
    /// Creates a bar whose inner range is 0 to `counts.min`, and outer range 0 to `counts.max`.
    pub fn from_counts(counts: MinMax<u64>) -> Self {
        let range_to = |count: u64| MinMax {
            min: 0.0,
            max: count as f64,
        };
        Self {
            inner_range: range_to(counts.min),
            outer_range: range_to(counts.max),
        }
    }
}

/// A plot of one quantity over time, with its own y scale.
pub struct Panel {
    pub time_axis: TimeAxis,
    /// Must be even.
    pub row_count: u64,
    pub max_value: u64,
    pub label_width: usize,
}

impl Panel {
    /// Draws the axes, and one of `bars` in each column.
    pub fn draw(&self, bars: impl Iterator<Item = Bar>, out: &mut Output) {
        let bars: Vec<Bar> = bars.collect();
        let margin = self.label_width;
        for row in (1..=self.row_count).rev() {
            let mut label = String::new();
            if row == self.row_count || row == self.row_count / 2 {
                label = (self.y_max() * row / self.row_count).to_string();
            }
            let glyphs: String = bars.iter().map(|bar| self.select_glyph(bar, row)).collect();
            writeln!(out, "{label:>margin$} |{}", glyphs.trim_end());
        }

        let ticks = self.time_axis.tick_columns();
        let axis: String = (0..=LAST_COLUMN)
            .map(|column| if ticks.contains(&column) { '+' } else { '-' })
            .collect();
        writeln!(out, "{:>margin$} +{axis}", 0);
        write!(out, "{:>margin$}  0", "step");
        for [previous, column] in ticks.array_windows() {
            let width = (column - previous) as usize;
            write!(out, "{:>width$}", self.time_axis.step_at(2 * column));
        }
        writeln!(out, "\n");
    }

    fn select_glyph(&self, bar: &Bar, row: u64) -> char {
        let covers = |range: MinMax<f64>| {
            (self.row_for_value(range.min)..=self.row_for_value(range.max)).contains(&row)
        };
        if covers(bar.inner_range) {
            '#'
        } else if covers(bar.outer_range) {
            ':'
        } else {
            ' '
        }
    }

    /// Returns the row of `value`, from 1 at the bottom. Rounds up, so that a count of 1 is
    /// visible.
    fn row_for_value(&self, value: f64) -> u64 {
        (value * self.row_count as f64 / self.y_max() as f64).ceil() as u64
    }

    /// The top of the y axis. It is even, so that the middle label is an integer.
    fn y_max(&self) -> u64 {
        self.max_value.next_multiple_of(2).max(2)
    }
}
