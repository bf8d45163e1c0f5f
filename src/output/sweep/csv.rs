//! The CSV formats of a sweep.

use super::{SweepView, describe_truncation};
use crate::Result;
use crate::output::run::csv::format_header;
use crate::output::writer::{Output, print_warnings};
use crate::simulation::Label;
use crate::simulation::columns;
use crate::sweep::{Outcome, Plan, PlanInfo, Row, RunResult};

/// A row for each run.
pub struct SweepCsv<'a> {
    pub plan: &'a Plan<'a>,
}

impl SweepView for SweepCsv<'_> {
    fn start(&mut self, out: &mut Output) -> Result<()> {
        let PlanInfo {
            state_columns,
            events,
            ..
        } = &self.plan.info;
        let mut column_names = list_axis_columns(self.plan);
        column_names.extend(["seed", "steps", "outcome"].map(String::from));
        column_names.extend(columns::list_column_names(
            self.plan.model.species(),
            state_columns,
            events,
        ));
        out.push_str(&format_header(&column_names)?);
        Ok(())
    }

    fn add_results(
        &mut self,
        combination: u64,
        results: &[RunResult],
        out: &mut Output,
    ) -> Result<()> {
        let values = format_axis_fields(self.plan, combination)?;
        let absent = self.plan.absent_species(combination)?;
        for result in results {
            let outcome = format_outcome(result.outcome(), &absent, self.plan.model.species());
            write!(
                out,
                "{values}{},{},{outcome}",
                result.seed, result.termination.step
            );
            out.push_csv_fields(&result.counts).push_str("\n");
        }
        Ok(())
    }
}

/// A row for each combination and output step.
pub struct TimeSeriesCsv<'a> {
    pub plan: &'a Plan<'a>,
}

impl SweepView for TimeSeriesCsv<'_> {
    fn start(&mut self, out: &mut Output) -> Result<()> {
        let states = &self.plan.info.state_columns;
        let mut column_names = list_axis_columns(self.plan);
        column_names.extend(["step", "runs"].map(String::from));
        for count in columns::list_column_names(self.plan.model.species(), states, &[]) {
            column_names.extend([format!("{count}-mean"), format!("{count}-sd")]);
        }
        out.push_str(&format_header(&column_names)?);
        Ok(())
    }

    fn finish_combination(
        &mut self,
        combination: u64,
        series: &[Row],
        out: &mut Output,
    ) -> Result<()> {
        let values = format_axis_fields(self.plan, combination)?;
        for row in series {
            out.push_str(&values)
                .push_u64(row.step)
                .push_comma()
                .push_u64(row.run_count());
            for sample in row.samples {
                push_decimal(Some(sample.mean()), out);
                push_decimal(sample.standard_deviation(), out);
            }
            writeln!(out);
            out.flush_if_full()?;
        }

        if let Some(truncation) = describe_truncation(self.plan, series) {
            let flags = self.plan.format_flags(combination)?.join(" ");
            let warning = if flags.is_empty() {
                format!("the curve {truncation}")
            } else {
                format!("the curve for {flags} {truncation}")
            };
            out.finish()?;
            print_warnings(&[warning]);
        }
        Ok(())
    }
}

/// Appends `value` with three decimals, or an empty field. Several times as fast as `{:.3}`.
fn push_decimal(value: Option<f64>, out: &mut Output) {
    out.push_comma();
    let Some(value) = value else {
        return;
    };
    let thousandths = (1000.0 * value + 0.5) as u64;
    out.push_u64(thousandths / 1000).push_str(".");
    for digit_weight in [100, 10, 1] {
        out.push_u64(thousandths / digit_weight % 10);
    }
}

/// Returns the column names of the swept parameters.
fn list_axis_columns(plan: &Plan) -> Vec<String> {
    let mut column_names = Vec::new();
    for axis in &plan.axes {
        let name = axis.parameter.name;
        // The plain species name is used by the column of its final population.
        let is_count = plan.model.species().iter().any(|label| label.name == name);
        column_names.push(if is_count {
            format!("start-{name}")
        } else {
            name.into()
        });
    }
    column_names
}

/// Formats the axis values of `combination`, each followed by a comma.
fn format_axis_fields(plan: &Plan, combination: u64) -> Result<String> {
    let values = plan.axis_values(combination)?;
    Ok(values.iter().map(|value| format!("{value},")).collect())
}

/// Formats the `outcome` of a run that started without the `absent` species.
pub(super) fn format_outcome(outcome: Outcome, absent: &[usize], species: &[Label]) -> String {
    match outcome {
        Outcome::Survived if absent.is_empty() => "survived".into(),
        Outcome::Survived => {
            let names: Vec<_> = absent.iter().map(|&index| species[index].name).collect();
            format!("survived-without-{}", names.join("-and-"))
        }
        Outcome::Extinct(index) => format!("no-{}", species[index].name),
        Outcome::Exploded => "exploded".into(),
        Outcome::Empty => "empty".into(),
    }
}
