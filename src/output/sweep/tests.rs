//! Tests of the sweep formats, on scripted runs with known statistics.

use super::*;
use crate::output::testing::capture_output;
use crate::simulation::run::{MAX_POPULATION, SEED, STEPS, STOP};
use crate::sweep::{Axis, CollectedData, RUNS};
use crate::testing::{Script, ScriptedModel, parse_settings};

/// The mice die out at the step equal to the seed.
const EXTINCT_AT_SEED_STEP: Script = |input| [input.seed.saturating_sub(input.step), 1];
/// With a seed above 2, the mice double in each step and exceed 20 in step 4.
const EXPONENTIAL_GROWTH: Script = |input| [if input.seed > 2 { 2 << input.step } else { 2 }, 1];

#[derive(Clone, Copy)]
enum Format {
    Summary,
    Csv,
    Curves { every: u64 },
    Chart,
}

/// Renders a sweep of `script`. `options` are names and values; `lists` are the axis values.
fn render_scripted_sweep(script: Script, options: &str, lists: &[&str], format: Format) -> String {
    let settings = parse_settings(
        &[SEED, STEPS, STOP, MAX_POPULATION, RUNS],
        &format!("seed 1 {options}"),
    );
    let axes = ScriptedModel::PARAMETERS.iter().zip(lists);
    let axes = axes.map(|(&parameter, list)| Axis::parse(parameter, list).unwrap());
    let collected_data = match format {
        Format::Summary => CollectedData::Outcomes,
        Format::Csv => CollectedData::Counts,
        Format::Curves { every: interval } => CollectedData::TimeSeries { interval },
        Format::Chart => CollectedData::Chart,
    };
    let model = ScriptedModel(script);
    let plan = &Plan::new(&model, &settings, axes.collect(), collected_data).unwrap();
    let view: &mut dyn SweepView = match format {
        Format::Summary => &mut Summary::new(plan),
        Format::Csv => &mut SweepCsv { plan },
        Format::Curves { .. } => &mut TimeSeriesCsv { plan },
        Format::Chart => &mut SweepChart { plan },
    };
    capture_output(|out| render_sweep(plan, 1, "replay", view, out).unwrap())
}

/// Splits `text` into lines, and collapses the whitespace in each.
fn normalize_lines(text: &str) -> Vec<String> {
    let normalize = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    text.lines().map(normalize).collect()
}

/// Returns the characters of `column`, top to bottom, in the panel below `title`.
fn read_chart_column(chart: &str, title: &str, column: usize) -> String {
    let panel_lines = chart.lines().skip_while(|line| !line.starts_with(title));
    let rows = panel_lines
        .skip_while(|line| !line.contains(" |"))
        .map_while(|line| line.split_once('|'));
    rows.map(|(_, glyphs)| glyphs.chars().nth(column).unwrap_or(' '))
        .collect()
}

#[test]
fn csv_names_each_outcome() {
    let script: Script = |input| match input.food {
        0 => [0, 0],
        1 => [1, 0],
        2 => [1, 1],
        3 => [1, u64::from(input.step < 2)],
        _ => [600 * input.step + 1, 1],
    };
    assert_eq!(
        normalize_lines(&render_scripted_sweep(
            script,
            "runs 1 steps 9",
            &["0:4"],
            Format::Csv
        )),
        [
            "food,seed,steps,outcome,mice,owls",
            "0,1,0,empty,0,0",
            "1,1,9,survived-without-owls,1,0",
            "2,1,9,survived,1,1",
            "3,1,2,no-owls,1,0",
            "4,1,2,exploded,1201,1",
        ]
    );
}

#[test]
fn at_value_is_extinction_step_under_both_stop_conditions() {
    // Of the seeds 1 to 5, the first four die out within four steps.
    let extinct_at_seed: Script =
        |input| [u64::from(input.step == 0 || input.step < input.seed), 1];
    let row = |options| {
        normalize_lines(&render_scripted_sweep(
            extinct_at_seed,
            options,
            &[],
            Format::Summary,
        ))
        .remove(1)
    };
    assert_eq!(row("runs 5 steps 4"), "20.0% 3.6-62.4% 80.0% at 2.5 - - 3");
    assert_eq!(
        row("runs 5 steps 4 stop empty"),
        "20.0% 3.6-62.4% 80.0% at 2.5 - - 4"
    );
}

#[test]
fn summary_and_map_show_survival_and_absent_species() {
    // With food 0 there are no owls. The mice survive in `cover` of the runs.
    let script: Script = |input| {
        [
            u64::from(input.step == 0 || input.seed <= input.cover),
            input.food,
        ]
    };
    let summary =
        render_scripted_sweep(script, "runs 4 steps 9", &["0,1", "0,1,4"], Format::Summary);
    let expected = "\
food  cover  survived  95% interval  the-rest  no-mice  no-owls  exploded  median
   0      0         -             -      0.0%   100.0%   absent         -       1
   0      1         -             -     25.0%    75.0%   absent         -       1
   0      4         -             -    100.0%        -   absent         -       9
   1      0      0.0%     0.0-49.0%         -   100.0%        -         -       1
   1      1     25.0%     4.6-69.9%         -    75.0%        -         -       1
   1      4    100.0%   51.0-100.0%         -        -        -         -       9

survived: runs in which all species were alive at step 9.
no-SPECIES: runs in which that species died out first.
exploded: runs in which the population exceeded --max-population.
absent: the species had no creatures at step 0.
the-rest: runs in which all species present at step 0 survived.
median: the median last step of all runs.

Stability map: percent of runs in which all species survived (. for none)
x: a species was never there.

       cover
food |   0   1   4
-----+------------
   0 |   x   x   x
   1 |   .  25 100";
    assert_eq!(normalize_lines(&summary), normalize_lines(expected));
}

#[test]
fn map_ignores_always_absent_species_and_does_not_round_to_0_or_100() {
    let script: Script = |input| {
        let survives = (input.seed == 1) == (input.cover == 0);
        [u64::from(input.step == 0 || survives), 0]
    };
    let map = normalize_lines(&render_scripted_sweep(
        script,
        "runs 2000 steps 1",
        &["0,1", "0,1"],
        Format::Summary,
    ));
    assert!(
        map.contains(&"There were never any owls.".into()),
        "{map:#?}"
    );
    assert!(
        map.contains(&"0 0 - - <0.1% >99.9% absent - 1".into()),
        "{map:#?}"
    );
    assert_eq!(map.last().unwrap(), "1 | 1 99");
}

#[test]
fn series_with_stop_at_extinction_averages_remaining_runs() {
    assert_eq!(
        normalize_lines(&render_scripted_sweep(
            EXTINCT_AT_SEED_STEP,
            "runs 3 steps 9",
            &[],
            Format::Curves { every: 2 }
        )),
        [
            "step,runs,mice-mean,mice-sd,owls-mean,owls-sd",
            "0,3,2.000,1.000,1.000,0.000",
            "2,2,0.500,0.707,1.000,0.000",
            "3,1,0.000,,1.000,",
        ]
    );
}

#[test]
fn empty_world_contributes_zeros_to_series() {
    let emptied_at_seed: Script = |input| [input.seed.saturating_sub(input.step), 0];
    assert_eq!(
        normalize_lines(&render_scripted_sweep(
            emptied_at_seed,
            "runs 3 steps 5 stop empty",
            &[],
            Format::Curves { every: 2 }
        ))[2..],
        [
            "2,3,0.333,0.577,0.000,0.000",
            "4,3,0.000,0.000,0.000,0.000",
            "5,3,0.000,0.000,0.000,0.000"
        ]
    );
}

#[test]
fn world_emptied_in_last_step_is_counted_once() {
    let emptied_at_seed: Script = |input| [input.seed.saturating_sub(input.step), 0];
    let options = "runs 3 steps 3 stop empty";
    let curves = normalize_lines(&render_scripted_sweep(
        emptied_at_seed,
        options,
        &[],
        Format::Curves { every: 2 },
    ));
    assert_eq!(curves.last().unwrap(), "3,3,0.000,0.000,0.000,0.000");
}

#[test]
fn series_is_truncated_at_first_limit_exceeded_with_message() {
    let options = "runs 4 steps 9 stop empty max-population 20";
    let curves = normalize_lines(&render_scripted_sweep(
        EXPONENTIAL_GROWTH,
        options,
        &[],
        Format::Curves { every: 1 },
    ));
    assert_eq!(curves.last().unwrap(), "4,4,17.000,17.321,1.000,0.000");
    let chart = render_scripted_sweep(EXPONENTIAL_GROWTH, options, &[], Format::Chart);
    assert!(chart.starts_with("The chart ends at step 4, as a run exploded; --max-population"));
    let complete_chart = render_scripted_sweep(
        EXPONENTIAL_GROWTH,
        &options.replace("steps 9", "steps 4"),
        &[],
        Format::Chart,
    );
    assert!(
        complete_chart.starts_with("mice: lowest mean 2.0, highest 17.0, last 17.0 (sd 17.3)\n")
    );
}

#[test]
fn truncated_series_is_independent_of_run_order() {
    // One run exceeds the limit in step 3, which is not an output step. The other continues.
    let first: Script = |input| [if input.seed == 1 { 2 << input.step } else { 2 }, 1];
    let last: Script = |input| [if input.seed == 2 { 2 << input.step } else { 2 }, 1];
    let options = "runs 2 steps 9 stop empty max-population 10";
    for script in [first, last] {
        let curves = normalize_lines(&render_scripted_sweep(
            script,
            options,
            &[],
            Format::Curves { every: 2 },
        ));
        assert_eq!(curves.last().unwrap(), "2,2,5.000,4.243,1.000,0.000");
    }
}

#[test]
fn limit_exceeded_does_not_truncate_other_combinations() {
    let script: Script = |input| {
        [
            if input.food == 0 {
                1 + 600 * input.step
            } else {
                1
            },
            1,
        ]
    };
    let curves = normalize_lines(&render_scripted_sweep(
        script,
        "runs 2 steps 9 stop empty",
        &["0,1"],
        Format::Curves { every: 9 },
    ));
    assert_eq!(curves.last().unwrap(), "1,9,2,1.000,0.000,1.000,0.000");
}

#[test]
fn chart_draws_mean_and_standard_deviation_band() {
    // The runs have 2, 4 and 6 mice, then 2 more each: a standard deviation of 2, on a scale to 8.
    let script: Script = |input| [2 * input.seed + 2 * (input.step / 64), 1];
    let chart = render_scripted_sweep(script, "runs 3 steps 64", &[], Format::Chart);
    assert_eq!(read_chart_column(&chart, "mice", 0), "  ::#:: ");
    assert_eq!(read_chart_column(&chart, "mice", 64), "::#::   ");
    assert!(!chart.contains("runs in the mean"), "{chart}");
}

#[test]
fn chart_keeps_peak_between_columns() {
    let script: Script = |input| [if input.step == 503 { 8 } else { 1 }, 1];
    let chart = render_scripted_sweep(script, "runs 1 steps 1000", &[], Format::Chart);
    assert_eq!(read_chart_column(&chart, "mice", 32), "########");
    assert_eq!(read_chart_column(&chart, "mice", 33), "       #");
}

#[test]
fn chart_reports_remaining_run_count() {
    let chart = render_scripted_sweep(EXTINCT_AT_SEED_STEP, "runs 8 steps 20", &[], Format::Chart);
    assert!(
        chart.contains("runs in the mean: all 8 at step 1, half or more at 5, 1 at 8\n"),
        "{chart}"
    );
    assert_eq!(read_chart_column(&chart, "runs in", 0), "####");
    assert_eq!(read_chart_column(&chart, "runs in", 64), "   #");
}

#[test]
fn time_axis_labels_are_unique() {
    for (steps, labels) in [
        (0, "0"),
        (1, "0 1"),
        (3, "0 1 2 3"),
        (4, "0 1 2 3 4"),
        (100, "0 25 50 75 100"),
    ] {
        let chart =
            render_scripted_sweep(|_| [1, 1], &format!("steps {steps}"), &[], Format::Chart);
        assert!(
            normalize_lines(&chart).contains(&format!("step {labels}")),
            "{chart}"
        );
    }
}
