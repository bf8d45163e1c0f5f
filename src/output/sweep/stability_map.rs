//! The proportion of surviving runs over a grid of two swept parameters.

use crate::Result;
use crate::output::writer::Output;
use crate::sweep::{Axis, Plan};

pub struct StabilityMap<'a> {
    plan: &'a Plan<'a>,
    row_axis: &'a Axis,
    column_axis: &'a Axis,
    /// Row-major integer percentages. `None` where the combination starts without a species.
    survival_percentages: Vec<Option<u8>>,
}

impl<'a> StabilityMap<'a> {
    /// Returns `None` unless `plan` has exactly two axes.
    pub fn new(plan: &'a Plan<'a>) -> Option<Self> {
        let [row_name, column_name] = &plan.axes[..] else {
            return None;
        };
        Some(Self {
            plan,
            row_axis: row_name,
            column_axis: column_name,
            survival_percentages: Vec::new(),
        })
    }

    /// Adds the `proportion` of the next combination. Only exactly 0 and 1 round to 0 and 100.
    pub fn add_combination(&mut self, proportion: f64, absent: &[usize]) {
        let mut percent = (100.0 * proportion).round() as u8;
        if proportion > 0.0 && proportion < 1.0 {
            percent = percent.clamp(1, 99);
        }
        let has_all_species = absent.iter().all(|&species| self.is_always_absent(species));
        self.survival_percentages
            .push(has_all_species.then_some(percent));
    }

    /// Whether `species` is absent from every combination. The map ignores such a species.
    fn is_always_absent(&self, species: usize) -> bool {
        self.plan.info.absence_counts[species] == self.plan.combination_count()
    }

    fn write_title(&self, out: &mut Output) {
        let species = self.plan.model.species().iter().enumerate();
        let absent_names: Vec<_> = species
            .filter(|&(index, _)| self.is_always_absent(index))
            .map(|(_, label)| label.name)
            .collect();
        let subject = if absent_names.is_empty() {
            "all species"
        } else {
            "the rest"
        };
        writeln!(
            out,
            "\nStability map: percent of runs in which {subject} survived (. for none)"
        );
        if !absent_names.is_empty() {
            writeln!(out, "There were never any {}.", absent_names.join(" or "));
        }
        if self.survival_percentages.contains(&None) {
            writeln!(out, "x: a species was never there.");
        }
        writeln!(out);
    }

    pub fn draw(&self, out: &mut Output) -> Result<()> {
        let row_name = self.row_axis.parameter.name;
        let column_name = self.column_axis.parameter.name;
        let label_width = self.row_axis.max_value_width()?.max(row_name.len());
        let width = self.column_axis.max_value_width()?.max("100".len()) + 1;

        self.write_title(out);
        write!(
            out,
            "{:label_width$}   {column_name}\n{row_name:>label_width$} |",
            ""
        );
        for column in 0..self.column_axis.len {
            write!(
                out,
                "{:>width$}",
                self.column_axis.value(column)?.to_string()
            );
        }
        let column_count = self.column_axis.len as usize;
        writeln!(
            out,
            "\n{}-+{}",
            "-".repeat(label_width),
            "-".repeat(width * column_count)
        );
        for (row, percents) in (0..).zip(self.survival_percentages.chunks(column_count)) {
            write!(
                out,
                "{:>label_width$} |",
                self.row_axis.value(row)?.to_string()
            );
            for &percent in percents {
                let text = match percent {
                    None => "x".into(),
                    Some(0) => ".".into(),
                    Some(percent) => percent.to_string(),
                };
                write!(out, "{text:>width$}");
            }
            writeln!(out);
        }
        Ok(())
    }
}
