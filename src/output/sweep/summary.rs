//! The summary table of a sweep, with a row for each combination.

use super::SweepView;
use super::csv::format_outcome;
use super::stability_map::StabilityMap;
use crate::Result;
use crate::output::writer::Output;
use crate::sweep::{ConfidenceInterval, Outcome, OutcomeStatistics, Plan, Row, RunResult};

pub struct Summary<'a> {
    plan: &'a Plan<'a>,
    /// The outcomes other than survival. Each has a column.
    failures: Vec<Outcome>,
    widths: Vec<usize>,
    /// The statistics of the completed runs of the current combination.
    statistics: OutcomeStatistics,
    map: Option<StabilityMap<'a>>,
}

impl<'a> Summary<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        let mut failures: Vec<_> = (0..plan.model.species().len())
            .map(Outcome::Extinct)
            .collect();
        if plan.info.can_explode {
            failures.push(Outcome::Exploded);
        }
        Self {
            plan,
            failures,
            widths: Vec::new(),
            statistics: OutcomeStatistics::default(),
            map: StabilityMap::new(plan),
        }
    }

    /// Adds a column whose cells have at most `max_width` characters, and returns `title`.
    fn add_column(&mut self, title: &str, max_width: usize) -> String {
        self.widths.push(max_width.max(title.len()));
        title.into()
    }

    fn write_row(&self, cells: &[String], out: &mut Output) {
        let full_width: usize = self.widths.iter().map(|width| width + 2).sum();
        let gap = if full_width <= 80 { 2 } else { 1 };
        let mut line = String::new();
        for (cell, width) in cells.iter().zip(&self.widths) {
            // A median that ends in .5 may extend into the gap before its column.
            let width = width + gap - 1;
            line += &format!(" {cell:>width$}");
        }
        writeln!(out, "{}", &line[gap..]);
    }

    fn write_legend(&self, out: &mut Output) {
        let steps = self.plan.last_step;
        writeln!(
            out,
            "\nsurvived: runs in which all species were alive at step {steps}."
        );
        writeln!(
            out,
            "no-SPECIES: runs in which that species died out first."
        );
        if self.plan.info.can_explode {
            writeln!(
                out,
                "exploded: runs in which the population exceeded --max-population."
            );
        }
        if self.plan.has_absences() {
            writeln!(out, "absent: the species had no creatures at step 0.");
            writeln!(
                out,
                "the-rest: runs in which all species present at step 0 survived."
            );
        }
        if self.plan.axes.is_empty() {
            writeln!(
                out,
                "at N: N is the median step at which that outcome occurred."
            );
        }
        writeln!(out, "median: the median last step of all runs.");
    }

    /// Formats the cells of "survived", "95% interval" and, if present, "the-rest".
    fn format_survival_cells(
        &self,
        statistics: &OutcomeStatistics,
        has_all_species: bool,
    ) -> Vec<String> {
        let proportion = format!(
            "{}%",
            format_percent(statistics.proportion(Outcome::Survived))
        );
        if !has_all_species {
            return vec!["-".into(), "-".into(), proportion];
        }
        let ConfidenceInterval { low, high } = statistics.confidence_interval(Outcome::Survived);
        let mut cells = vec![
            proportion,
            format!(
                "{}-{}%",
                format_interval_bound(low),
                format_interval_bound(high)
            ),
        ];
        if self.plan.has_absences() {
            cells.push("-".into());
        }
        cells
    }

    /// Formats `proportion`, followed by `median_step` if the sweep has no axes.
    fn format_failure_cell(&self, proportion: f64, median_step: f64) -> String {
        if self.plan.axes.is_empty() {
            format!("{}% at {median_step}", format_percent(proportion))
        } else {
            format!("{}%", format_percent(proportion))
        }
    }
}

impl SweepView for Summary<'_> {
    fn start(&mut self, out: &mut Output) -> Result<()> {
        let plan = self.plan;
        let mut titles = Vec::new();
        for axis in &plan.axes {
            titles.push(self.add_column(axis.parameter.name, axis.max_value_width()?));
        }
        titles.push(self.add_column("survived", 0));
        titles.push(self.add_column("95% interval", 0));
        if plan.has_absences() {
            titles.push(self.add_column("the-rest", 0));
        }
        let max_failure_width = self.format_failure_cell(1.0, plan.last_step as f64).len();
        for failure in self.failures.clone() {
            let name = format_outcome(failure, &[], plan.model.species());
            titles.push(self.add_column(&name, max_failure_width));
        }
        titles.push(self.add_column("median", plan.last_step.to_string().len()));
        self.write_row(&titles, out);
        Ok(())
    }

    fn add_results(&mut self, _: u64, results: &[RunResult], _: &mut Output) -> Result<()> {
        for result in results {
            self.statistics.add(result);
        }
        Ok(())
    }

    fn finish_combination(&mut self, combination: u64, _: &[Row], out: &mut Output) -> Result<()> {
        let statistics = std::mem::take(&mut self.statistics);
        let absent = self.plan.absent_species(combination)?;

        let values = self.plan.axis_values(combination)?;
        let mut cells: Vec<String> = values.iter().map(ToString::to_string).collect();
        cells.extend(self.format_survival_cells(&statistics, absent.is_empty()));
        for &failure in &self.failures {
            cells.push(match failure {
                Outcome::Extinct(species) if absent.contains(&species) => "absent".into(),
                _ if let Some(step) = statistics.median_outcome_step(failure) => {
                    self.format_failure_cell(statistics.proportion(failure), step)
                }
                _ => "-".into(),
            });
        }
        cells.extend(statistics.median_last_step().map(|step| step.to_string()));
        self.write_row(&cells, out);

        if let Some(map) = &mut self.map {
            map.add_combination(statistics.proportion(Outcome::Survived), &absent);
        }
        Ok(())
    }

    fn finish(&mut self, out: &mut Output) -> Result<()> {
        self.write_legend(out);
        match &self.map {
            Some(map) => map.draw(out),
            None => Ok(()),
        }
    }
}

/// Formats an interval bound as a percentage, with enough decimals to distinguish it from 0 and
/// 100.
fn format_interval_bound(proportion: f64) -> String {
    let percent = 100.0 * proportion;
    let gap = percent.min(100.0 - percent);
    let digit_count = (1..12)
        .find(|&digit_count| gap == 0.0 || gap * 10_f64.powi(digit_count) > 0.5)
        .unwrap_or(12) as usize;
    format!("{percent:.digit_count$}")
}

/// Formats `proportion` as a percentage with one decimal, never rounding to 0 or 100.
fn format_percent(proportion: f64) -> String {
    match 100.0 * proportion {
        percent if percent > 0.0 && percent < 0.1 => "<0.1".into(),
        percent if percent > 99.9 && percent < 100.0 => ">99.9".into(),
        percent => format!("{percent:.1}"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn interval_bound_is_not_rounded_to_0_or_100() {
        let bounds = [0.0, 0.00004, 0.0007, 0.5, 0.9994, 0.9996, 0.999999, 1.0]
            .map(super::format_interval_bound);
        assert_eq!(
            bounds,
            [
                "0.0", "0.004", "0.1", "50.0", "99.9", "99.96", "99.9999", "100.0"
            ]
        );
    }
}
