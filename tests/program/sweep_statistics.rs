//! Recomputes each sweep statistic from the CSV of single runs, for every format and stop
//! condition.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::csv::Table;
use crate::harness::{normalize_whitespace, run_program};

const STEPS: u64 = 45;
const RUNS: u64 = 12;
const FIRST_SEED: u64 = 5;

/// Configurations that together produce every outcome under the built-in rules.
const WORLDS: [&str; 7] = [
    "aphids",
    "aphids --max-population 40",
    "aphids --life 6 --meal 1",
    "aphids --aphids 0 --ladybugs 0",
    "wator --no-input --size 6x6 --fishing 0.02",
    "wator --no-input --size 5x5 --algae 0",
    "wator --no-input --shark-starve 2",
];

/// The options of a sweep, and its runs executed individually.
struct Case {
    options: String,
    stops_at_extinction: bool,
    single_runs: Vec<SingleRun>,
}

struct SingleRun {
    /// A row for every step.
    table: Table,
    has_exploded: bool,
}

/// The outcome of a run, and the step at which it was determined.
struct Outcome {
    name: String,
    step: u64,
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(run_cases);

fn run_cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for world in WORLDS {
        for stop in ["extinction", "empty"] {
            let options = format!("{world} --stop {stop} --steps {STEPS}");
            let single = |seed| {
                let result = run_program(&format!("{options} --seed {seed} --format csv"));
                SingleRun {
                    has_exploded: result.stderr.contains("exploded"),
                    table: result.parse_table(),
                }
            };
            cases.push(Case {
                single_runs: (FIRST_SEED..FIRST_SEED + RUNS).map(single).collect(),
                stops_at_extinction: stop == "extinction",
                options,
            });
        }
    }
    cases
}

impl Case {
    fn run_sweep(&self, format_flags: &str) -> String {
        run_program(&format!(
            "sweep {} --seed {FIRST_SEED} --runs {RUNS} {format_flags}",
            self.options
        ))
        .expect_success()
    }

    /// Returns the value of `column` at `step` for each run that has one.
    fn collect_counts(&self, column: &str, step: u64) -> Vec<f64> {
        let counts = self
            .single_runs
            .iter()
            .filter_map(|single| single.count_at(column, step));
        counts.map(|count| count as f64).collect()
    }

    /// Returns the steps of the time series: those that any run reached with `--stop extinction`,
    /// and otherwise those that all runs reached.
    fn list_series_steps(&self) -> Vec<u64> {
        let min_runs = if self.stops_at_extinction {
            1
        } else {
            RUNS as usize
        };
        let column = &self.single_runs[0].table.header[1];
        (0..=STEPS)
            .filter(|&step| self.collect_counts(column, step).len() >= min_runs)
            .collect()
    }
}

impl SingleRun {
    fn last_step(&self) -> u64 {
        self.table.last().number("step")
    }

    fn ends_empty(&self) -> bool {
        self.table
            .species()
            .iter()
            .all(|name| self.table.last().number(name) == 0)
    }

    /// Returns the value of `column` at `step`. After the last step, only an empty world has one:
    /// 0.
    fn count_at(&self, column: &str, step: u64) -> Option<u64> {
        match self.table.rows.get(step as usize) {
            Some(row) => Some(row.number(column)),
            None => self.ends_empty().then_some(0),
        }
    }

    fn determine_outcome(&self) -> Outcome {
        let mut present = self.table.species();
        present.retain(|name| self.table.rows[0].number(name) > 0);
        for row in &self.table.rows {
            if let Some(name) = present.iter().find(|name| row.number(name) == 0) {
                return Outcome {
                    name: format!("no-{name}"),
                    step: row.number("step"),
                };
            }
        }
        let name = if present.is_empty() {
            "empty"
        } else if self.has_exploded {
            "exploded"
        } else {
            "survived"
        };
        Outcome {
            name: name.into(),
            step: self.last_step(),
        }
    }
}

fn compute_mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn compute_standard_deviation(values: &[f64]) -> f64 {
    let squares = values
        .iter()
        .map(|value| (value - compute_mean(values)).powi(2));
    (squares.sum::<f64>() / (values.len() - 1) as f64).sqrt()
}

fn compute_median(mut steps: Vec<u64>) -> f64 {
    steps.sort();
    (steps[(steps.len() - 1) / 2] + steps[steps.len() / 2]) as f64 / 2.0
}

#[test]
fn csv_row_matches_last_step_outcome_and_counts_of_single_run() {
    for case in CASES.iter() {
        let sweep = Table::parse(&case.run_sweep("--format csv"));
        assert_eq!(
            sweep.column("seed"),
            Vec::from_iter(FIRST_SEED..FIRST_SEED + RUNS)
        );
        for (row, single) in sweep.rows.iter().zip(&case.single_runs) {
            let outcome = row.text("outcome").split("-without").next();
            assert_eq!(
                outcome,
                Some(single.determine_outcome().name.as_str()),
                "{}",
                case.options
            );
            assert_eq!(row.number("steps"), single.last_step());
            assert_eq!(row.fields[3..], single.table.last().fields[1..]);
        }
    }
}

#[test]
fn summary_matches_proportions_and_medians_of_single_runs() {
    for case in CASES.iter() {
        let summary = normalize_whitespace(&case.run_sweep(""));
        let mut steps_by_outcome: BTreeMap<String, Vec<u64>> = BTreeMap::new();
        for Outcome { name, step } in case.single_runs.iter().map(SingleRun::determine_outcome) {
            steps_by_outcome.entry(name).or_default().push(step);
        }
        for (name, steps) in steps_by_outcome {
            let proportion = 100.0 * steps.len() as f64 / RUNS as f64;
            let expected = match name.as_str() {
                "empty" => " absent ".into(),
                "survived" => format!(" {proportion:.1}% "),
                _ => format!(" {proportion:.1}% at {} ", compute_median(steps)),
            };
            assert!(summary.contains(&expected), "no {expected:?} in {summary}");
        }
        let last_steps = case.single_runs.iter().map(SingleRun::last_step).collect();
        assert!(
            summary.contains(&format!(" {} survived: ", compute_median(last_steps))),
            "{summary}"
        );

        assert!(summary.contains("at N: N is the median step"), "{summary}");
    }
}

#[test]
fn curves_match_mean_and_standard_deviation_of_single_runs() {
    for case in CASES.iter() {
        let max_step = (0..=STEPS).rfind(|&step| !case.collect_counts("step", step).is_empty());
        for every in [1, 4, 7] {
            let curves = Table::parse(&case.run_sweep(&format!("--format curves --every {every}")));
            let mut format_flags = case.list_series_steps();
            format_flags.retain(|&step| step % every == 0 || Some(step) == max_step);
            assert_eq!(curves.column("step"), format_flags, "{}", case.options);

            for row in &curves.rows {
                let is_close = |column_name: String, value: f64| {
                    (row.text(&column_name).parse::<f64>().unwrap() - value).abs() < 0.000501
                };
                for name in &case.single_runs[0].table.header[1..] {
                    let counts = case.collect_counts(name, row.number("step"));
                    assert_eq!(row.number("runs"), counts.len() as u64);
                    assert!(
                        is_close(format!("{name}-mean"), compute_mean(&counts)),
                        "{row:?}"
                    );
                    if counts.len() == 1 {
                        assert_eq!(row.text(&format!("{name}-sd")), "");
                    } else {
                        assert!(
                            is_close(format!("{name}-sd"), compute_standard_deviation(&counts)),
                            "{row:?}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn sweep_chart_reports_min_max_and_last_mean_and_ignores_every() {
    for case in CASES.iter() {
        let chart = case.run_sweep("--format chart");
        assert_eq!(case.run_sweep("--format chart --every 20"), chart);
        for name in case.single_runs[0].table.species() {
            let mean_at = |step| compute_mean(&case.collect_counts(name, step));
            let mut means: Vec<f64> = case.list_series_steps().into_iter().map(mean_at).collect();
            let last = means[means.len() - 1];
            means.sort_by(f64::total_cmp);
            let lowest = means[0];
            let highest = means[means.len() - 1];
            let expected =
                format!("{name}: lowest mean {lowest:.1}, highest {highest:.1}, last {last:.1}");
            assert!(chart.contains(&expected), "no {expected:?} in {chart}");
        }
    }
}

#[test]
fn sweep_causes_equal_sums_of_single_run_causes() {
    for case in CASES.iter() {
        let sweep = Table::parse(&case.run_sweep("--format causes"));
        for (row, every) in sweep.rows.iter().zip([1, 7, 100]) {
            let seed = row.number("seed");
            let single = run_program(&format!(
                "{} --seed {seed} --every {every} --format causes",
                case.options
            ))
            .parse_table();
            assert_eq!(sweep.header[3..], single.header[1..]);
            let counts = case.single_runs[0].table.header.len();
            for name in &single.header[1..counts] {
                assert_eq!(row.number(name), single.last().number(name));
            }
            for name in &single.header[counts..] {
                assert_eq!(row.number(name), single.column(name).iter().sum(), "{name}");
            }
        }
    }
}

#[test]
fn run_chart_reports_min_max_and_last_count_and_ignores_every() {
    for case in CASES.iter() {
        let chart = run_program(&format!(
            "{} --seed {FIRST_SEED} --every 20 --format chart",
            case.options
        ))
        .expect_success();
        let table = &case.single_runs[0].table;
        for name in table.species() {
            let counts = table.column(name);
            let lowest = counts.iter().min().unwrap();
            let highest = counts.iter().max().unwrap();
            let last = table.last().number(name);
            let expected = format!("{name}: lowest {lowest}, highest {highest}, last {last}\n");
            assert!(chart.contains(&expected), "no {expected:?} in {chart}");
        }
    }
}
