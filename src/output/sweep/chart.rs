//! Text charts of a sweep's mean populations.

use std::ops::RangeInclusive;

use super::{SweepView, describe_truncation};
use crate::Result;
use crate::output::panel::{Bar, MinMax, Panel, TimeAxis, measure_label_width};
use crate::output::writer::Output;
use crate::sweep::{Moments, Plan, Row};

const LEGEND: &str = "\
# is the mean, and : reaches one standard deviation (sd) above and below it.
Each panel has its own scale.
";

/// For each combination, a panel per species, and a panel of the run count if that decreases.
pub struct SweepChart<'a> {
    pub plan: &'a Plan<'a>,
}

impl SweepView for SweepChart<'_> {
    fn finish_combination(
        &mut self,
        combination: u64,
        rows: &[Row],
        out: &mut Output,
    ) -> Result<()> {
        let Some(last) = rows.last() else {
            return Ok(());
        };
        self.write_title(combination, rows, out)?;

        let species = self.plan.model.species();
        let time_axis = TimeAxis {
            last_step: last.step,
        };
        let extremes: Vec<Bar> = (0..species.len())
            .map(|index| build_bar(rows, index))
            .collect();
        let maxima = extremes
            .iter()
            .map(compute_bar_max)
            .chain([self.plan.runs_per_combination]);
        // `Panel::y_max` may exceed the maximum value by 1.
        let label_width = measure_label_width(maxima.map(|max_value| max_value + 1));
        for (index, label) in species.iter().enumerate() {
            let means = format_means(extremes[index].inner_range, last.samples[index]);
            writeln!(out, "{}: {means}", label.name);
            let panel = Panel {
                time_axis,
                row_count: 8,
                max_value: compute_bar_max(&extremes[index]),
                label_width,
            };
            // A column covers all values in its step range, so that no peak is lost.
            let bars = time_axis
                .columns()
                .map(|steps| build_bar(select_rows(rows, steps), index));
            panel.draw(bars, out);
        }

        if last.run_count() < self.plan.runs_per_combination {
            writeln!(out, "runs in the mean: {}", format_remaining_runs(rows));
            writeln!(
                out,
                "A run leaves the mean when it stops, but an emptied world stays in as zeros."
            );
            let panel = Panel {
                time_axis,
                row_count: 4,
                max_value: self.plan.runs_per_combination,
                label_width,
            };
            let bars = time_axis
                .columns()
                .map(|steps| Bar::from_counts(compute_run_count_range(select_rows(rows, steps))));
            panel.draw(bars, out);
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut Output) -> Result<()> {
        out.push_str(LEGEND);
        Ok(())
    }
}

impl SweepChart<'_> {
    fn write_title(&self, combination: u64, rows: &[Row], out: &mut Output) -> Result<()> {
        let flags = self.plan.format_flags(combination)?;
        for line in flags.chunks(3) {
            writeln!(out, "== {}", line.join(" "));
        }
        if !flags.is_empty() {
            writeln!(out);
        }
        if let Some(end) = describe_truncation(self.plan, rows) {
            writeln!(out, "The chart {end}.\n");
        }
        Ok(())
    }
}

/// Returns the smallest count that is at least the top of `bar`.
fn compute_bar_max(bar: &Bar) -> u64 {
    bar.outer_range.max.ceil() as u64
}

fn format_means(means: MinMax<f64>, last: Moments) -> String {
    let MinMax { min, max } = means;
    let deviation = last
        .standard_deviation()
        .map_or_default(|sd| format!(" (sd {sd:.1})"));
    format!(
        "lowest mean {min:.1}, highest {max:.1}, last {:.1}{deviation}",
        last.mean()
    )
}

/// Describes how the run count decreases over `rows`. The first row includes all runs.
fn format_remaining_runs(rows: &[Row]) -> String {
    let last_row_with = |runs: u64| rows[rows.partition_point(|row| row.run_count() >= runs) - 1];
    let runs = rows[0].run_count();
    let all = last_row_with(runs);
    let half = last_row_with(runs.div_ceil(2));
    let last = last_row_with(1);

    let mut text = format!("all {runs} at step {}", all.step);
    if all.step < half.step && half.step < last.step {
        text += &format!(", half or more at {}", half.step);
    }
    format!("{text}, {} at {}", last.run_count(), last.step)
}

/// Returns the bar for the means of `species` in `rows`, plus and minus one standard deviation.
fn build_bar(rows: &[Row], species: usize) -> Bar {
    let samples = rows.iter().map(|row| row.samples[species]);
    Bar {
        inner_range: MinMax::union_all(
            samples
                .clone()
                .map(|sample| MinMax::from_value(sample.mean())),
        ),
        outer_range: MinMax::union_all(samples.map(compute_deviation_range)),
    }
}

fn compute_deviation_range(sample: Moments) -> MinMax<f64> {
    let deviation = sample.standard_deviation().unwrap_or(0.0);
    MinMax {
        min: sample.mean() - deviation,
        max: sample.mean() + deviation,
    }
}

/// Returns the minimum and maximum run count of `rows`.
fn compute_run_count_range(rows: &[Row]) -> MinMax<u64> {
    MinMax::union_all(rows.iter().map(|row| MinMax::from_value(row.run_count())))
}

/// Returns the rows of `steps`. A chart has one row per step, so the step is the index.
fn select_rows<'a, 'b>(rows: &'a [Row<'b>], steps: RangeInclusive<u64>) -> &'a [Row<'b>] {
    &rows[*steps.start() as usize..=*steps.end() as usize]
}
