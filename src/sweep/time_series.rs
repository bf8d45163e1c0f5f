//! The mean and standard deviation of the populations at each step, over many runs.
//!
//! Only exact integer sums are stored. Memory is therefore independent of the run count, and the
//! result is independent of how runs are distributed over threads.

use std::ops::Range;

use crate::{Error, Result};

/// The maximum number of rows after step 0.
const MAX_ROWS: u64 = 100_000;

/// The count, sum and sum of squares of one column at one step, over the runs that reached it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub run_count: u64,
    sum: u64,
    sum_of_squares: u128,
}

impl Moments {
    #[inline]
    fn from_count(count: u64) -> Self {
        Self {
            run_count: 1,
            sum: count,
            sum_of_squares: u128::from(count) * u128::from(count),
        }
    }

    #[inline]
    fn merge(&mut self, other: Self) {
        self.run_count += other.run_count;
        self.sum += other.sum;
        self.sum_of_squares += other.sum_of_squares;
    }

    pub fn mean(self) -> f64 {
        self.sum as f64 / self.run_count as f64
    }

    /// Returns the sample standard deviation, or `None` for fewer than two runs.
    pub fn standard_deviation(self) -> Option<f64> {
        if self.run_count < 2 {
            return None;
        }
        let runs = u128::from(self.run_count);
        let sum = u128::from(self.sum);
        let variance = (runs * self.sum_of_squares - sum * sum) as f64 / (runs * (runs - 1)) as f64;
        Some(variance.sqrt())
    }
}

/// One step of a time series, with the moments of each species and state.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub step: u64,
    pub samples: &'a [Moments],
}

impl Row<'_> {
    /// The number of runs that reached this step.
    pub fn run_count(&self) -> u64 {
        self.samples[0].run_count
    }
}

/// A row of moments every `interval` steps, and one at the last step that any run reached.
#[derive(Clone)]
pub struct TimeSeries {
    interval: u64,
    /// The rows for steps 0, `interval`, `2 * interval` and so on, concatenated.
    interval_rows: Vec<Moments>,
    last_step: u64,
    last_row: Vec<Moments>,
}

impl TimeSeries {
    /// Creates an empty series with `column_count` columns, for runs of at most `max_steps`.
    pub fn new(column_count: usize, max_steps: u64, interval: u64) -> Result<Self> {
        if max_steps.div_ceil(interval) > MAX_ROWS {
            return Err(Error::Input(format!(
                "--steps {max_steps} exceeds the limit of {MAX_ROWS} rows per curve; pass --every {} or more",
                max_steps.div_ceil(MAX_ROWS)
            )));
        }
        Ok(Self {
            interval,
            interval_rows: Vec::new(),
            last_step: 0,
            last_row: vec![Moments::default(); column_count],
        })
    }

    /// Creates a series with a row for every step, so that a chart loses no peak.
    pub fn for_chart(species: usize, max_steps: u64) -> Result<Self> {
        Self::new(species, max_steps, 1).map_err(|_| {
            Error::Input(format!(
                "--steps {max_steps} exceeds a chart's limit of {MAX_ROWS}; \
                 use --format curves with --every {} or more",
                max_steps.div_ceil(MAX_ROWS)
            ))
        })
    }

    /// Returns the memory of the series after a run of `max_steps`.
    pub fn estimate_bytes(&self, max_steps: u64) -> u64 {
        (max_steps / self.interval + 2) * size_of_val(&self.last_row[..]) as u64
    }

    /// Adds the `counts` of one `step`. Must be called for each step of a run, in order.
    #[inline]
    pub fn add_step(
        &mut self,
        step: u64,
        counts: impl Iterator<Item = u64> + Clone,
        is_last: bool,
    ) -> Result<()> {
        let row = counts.map(Moments::from_count);
        if step.is_multiple_of(self.interval) {
            let row_index = (step / self.interval) as usize;
            self.merge_interval_rows(row_index..row_index + 1, row.clone())?;
        }
        if is_last {
            self.merge_last_row(step, row);
        }
        Ok(())
    }

    /// Adds zeros for the steps after `empty_step`, up to and including `last_step`.
    pub fn pad_with_zeros(&mut self, empty_step: u64, last_step: u64) -> Result<()> {
        let zeros = || std::iter::repeat(Moments::from_count(0));
        let first_row = (empty_step / self.interval + 1) as usize;
        let last_row = (last_step / self.interval) as usize;
        self.merge_interval_rows(first_row..last_row + 1, zeros())?;
        if last_step > empty_step {
            self.merge_last_row(last_step, zeros());
        }
        Ok(())
    }

    pub fn merge(&mut self, other: &Self) -> Result<()> {
        self.merge_last_row(other.last_step, other.last_row.iter().copied());
        let rows = other.interval_rows.len() / other.last_row.len();
        self.merge_interval_rows(0..rows, other.interval_rows.iter().copied())
    }

    /// Returns the rows that at least `min_runs` runs reached.
    pub fn rows(&self, min_runs: u64) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        for (row_index, samples) in (0..).zip(self.interval_rows.chunks(self.last_row.len())) {
            let step = row_index * self.interval;
            rows.push(Row { step, samples });
        }
        if !self.last_step.is_multiple_of(self.interval) {
            rows.push(Row {
                step: self.last_step,
                samples: &self.last_row,
            });
        }
        rows.truncate(rows.partition_point(|row| row.run_count() >= min_runs));
        rows
    }

    #[inline]
    fn merge_interval_rows(
        &mut self,
        rows: Range<usize>,
        samples: impl Iterator<Item = Moments>,
    ) -> Result<()> {
        let first = rows.start * self.last_row.len();
        let end = rows.end * self.last_row.len();
        if end > self.interval_rows.len() {
            self.interval_rows
                .try_reserve(end - self.interval_rows.len())?;
            self.interval_rows.resize(end, Moments::default());
        }
        for (sum, sample) in self.interval_rows[first..end].iter_mut().zip(samples) {
            sum.merge(sample);
        }
        Ok(())
    }

    fn merge_last_row(&mut self, step: u64, row: impl Iterator<Item = Moments>) {
        if step > self.last_step {
            self.last_step = step;
            self.last_row.fill(Moments::default());
        }
        if step == self.last_step {
            for (sum, sample) in self.last_row.iter_mut().zip(row) {
                sum.merge(sample);
            }
        }
    }
}
