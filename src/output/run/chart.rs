//! A text chart of the populations over one run.

use std::ops::RangeInclusive;

use super::View;
use crate::Result;
use crate::output::panel::{Bar, MinMax, Panel, TimeAxis, measure_label_width};
use crate::output::writer::Output;
use crate::simulation::Simulation;

/// One panel per species. Each has its own scale, so that a large population does not hide a small
/// one.
#[derive(Default)]
pub struct Chart {
    histories: Vec<History>,
    last_step: u64,
}

impl View for Chart {
    fn render_step(
        &mut self,
        step: u64,
        simulation: &dyn Simulation,
        _: &mut Output,
    ) -> Result<()> {
        self.histories
            .resize_with(simulation.populations().len(), History::default);
        for (history, &count) in self.histories.iter_mut().zip(simulation.populations()) {
            history.record(step, count);
        }
        self.last_step = step;
        Ok(())
    }

    fn finish(&mut self, simulation: &dyn Simulation, out: &mut Output) -> Result<()> {
        let time_axis = TimeAxis {
            last_step: self.last_step,
        };
        let full_range = |history: &History| history.range_over(0..=self.last_step);
        let label_width =
            measure_label_width(self.histories.iter().map(|history| full_range(history).max));
        for (species, history) in self.histories.iter().enumerate() {
            let name = simulation.species()[species].name;
            let MinMax { min, max } = full_range(history);
            let last = simulation.populations()[species];
            writeln!(out, "{name}: lowest {min}, highest {max}, last {last}");
            let panel = Panel {
                time_axis,
                row_count: 8,
                max_value: max,
                label_width,
            };
            let bars = time_axis
                .columns()
                .map(|steps| Bar::from_counts(history.range_over(steps)));
            panel.draw(bars, out);
        }
        writeln!(
            out,
            "# reaches the lowest count in a column's steps, and : the highest.\n"
        );
        Ok(())
    }
}

/// When this bucket count is reached, adjacent buckets are merged in pairs.
const MAX_BUCKETS: u64 = 4096;

/// The history of one population, in constant memory.
#[derive(Default)]
struct History {
    /// The minimum and maximum count of each bucket, so that merging preserves peaks.
    buckets: Vec<MinMax<u64>>,
    /// A bucket covers `1 << bucket_shift` steps.
    bucket_shift: u32,
}

impl History {
    /// Records `count`. Must be called for every `step`, in order.
    fn record(&mut self, step: u64, count: u64) {
        while step >> self.bucket_shift >= MAX_BUCKETS {
            let pairs = self.buckets.as_chunks().0.iter();
            self.buckets = pairs.map(|&[first, second]| first.merge(second)).collect();
            self.bucket_shift += 1;
        }
        let bucket = self.bucket_index(step);
        match self.buckets.get_mut(bucket) {
            Some(range) => *range = range.merge(MinMax::from_value(count)),
            None => self.buckets.push(MinMax::from_value(count)),
        }
    }

    /// Returns the minimum and maximum over `steps`, extended to bucket boundaries.
    fn range_over(&self, steps: RangeInclusive<u64>) -> MinMax<u64> {
        let buckets =
            &self.buckets[self.bucket_index(*steps.start())..=self.bucket_index(*steps.end())];
        MinMax::union_all(buckets.iter().copied())
    }

    fn bucket_index(&self, step: u64) -> usize {
        (step >> self.bucket_shift) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn history_keeps_extremes_in_bounded_memory() {
        let mut history = History::default();
        for step in 0..=1_000_000 {
            let count = match step {
                123_457 => 900,
                876_543 => 1,
                _ => 50,
            };
            history.record(step, count);
            assert!(history.buckets.len() as u64 <= MAX_BUCKETS);
        }
        assert_eq!(
            history.range_over(0..=500_000),
            MinMax { min: 50, max: 900 }
        );
        assert_eq!(
            history.range_over(500_000..=1_000_000),
            MinMax { min: 1, max: 50 }
        );
    }
}
