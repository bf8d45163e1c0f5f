//! Tests which runs a sweep executes. `sweep_statistics` tests the values that it reports.

use crate::harness::run_program;

#[test]
fn combinations_share_seeds_and_follow_argument_order() {
    let arguments = format!(
        "sweep wator --tuna-breed 7:8 --size 9x9,5x4 --sharks 3 --runs 2 --seed {} --format csv",
        u64::MAX
    );
    let table = run_program(&arguments).parse_table();
    assert_eq!(
        table.header[..6],
        ["tuna-breed", "size", "seed", "steps", "outcome", "sharks"]
    );
    let starts: Vec<_> = table
        .rows
        .iter()
        .map(|row| row.fields[..3].join(" "))
        .collect();
    let expected = ["7 9x9", "7 5x4", "8 9x9", "8 5x4"]
        .map(|values| [u64::MAX, 0].map(|seed| format!("{values} {seed}")));
    assert_eq!(starts, expected.concat());
}

#[test]
fn swept_population_has_start_column_and_fixed_values_go_to_stderr() {
    let result = run_program(
        "sweep wator --sharks 0,1 --tuna-starve 9 --steps 0 --runs 1 --seed 1 --format csv",
    );
    assert!(
        result.stderr.starts_with("seed 1\n") && result.stderr.contains("tuna-starve     9 "),
        "{}",
        result.stderr
    );
    assert!(!result.stderr.contains("  sharks "), "{}", result.stderr);
    let table = result.parse_table();
    assert_eq!(table.column("start-sharks"), [0, 1]);
    assert_eq!(table.column("sharks"), [0, 1]);
}

#[test]
fn output_is_independent_of_thread_count() {
    let sweep =
        "sweep aphids --ladybug-kill 0.2,0.6 --max-population 300 --steps 200 --runs 700 --seed 1";
    for format in ["csv", "causes", "summary", "curves", "chart"] {
        let with = |threads: u32| {
            run_program(&format!("{sweep} --format {format} --threads {threads}")).expect_success()
        };
        assert!(with(2) == with(1), "{format}");
        assert!(with(7) == with(1), "{format}");
    }
}

#[test]
fn any_row_can_be_replayed_alone() {
    for (model, flag, values) in [
        ("aphids", "cells", "square,hex"),
        ("aphids", "life", "5:6"),
        ("aphids", "order", "oldest,random"),
        ("wator", "size", "9x9,20x7"),
    ] {
        let sweep = run_program(&format!(
            "sweep {model} --{flag} {values} --runs 3 --seed 1 --format csv"
        ))
        .parse_table();
        for row in &sweep.rows {
            let arguments = format!(
                "{model} --{flag} {} --seed {} --steps 1000 --stop extinction --format csv",
                row.text(flag),
                row.text("seed")
            );
            let single = run_program(&arguments).parse_table();
            assert_eq!(
                single.last().number("step"),
                row.number("steps"),
                "{arguments}"
            );
            assert_eq!(single.last().fields[1..], row.fields[4..], "{arguments}");
        }
    }
}

#[test]
fn invalid_list_or_combination_is_rejected_before_first_run() {
    for (arguments, reason) in [
        (
            "wator --size 30x30,5x5 --tunas 10,26",
            "with --size 5x5 --tunas 26: ",
        ),
        (
            "aphids --cells square,octagon --edges wrap --size 11x10",
            "with --cells octagon: ",
        ),
        (
            "aphids --size 10x10,5x5",
            "with --size 5x5: Figure 2's manager.txt, line 3",
        ),
        ("aphids --aphid-move 0.5:1.5:0.5", "found \"1.5\""),
        ("wator --shark-breed 5:5:40", "START:END:STEP"),
        ("wator --tuna-breed 2:6,6:10", "value 6 occurs twice"),
        (
            "wator --shark-breed 1:30000 --runs 1000",
            "limit of 10000000 runs",
        ),
        ("aphids --aphid-move 0:1:1e-18", "limit of 10000000 runs"),
        ("wator --threads 0", "--threads"),
    ] {
        run_program(&format!("sweep {arguments} --format csv")).assert_input_error(&[reason]);
    }
}

#[test]
fn every_applies_only_to_curves() {
    let sweep = "sweep aphids --aphids 0 --ladybugs 0 --runs 1";
    for format in ["summary", "csv", "causes"] {
        run_program(&format!("{sweep} --every 2 --format {format}"))
            .assert_input_error(&["--every", "curves"]);
    }
    let long = |options: &str| run_program(&format!("{sweep} --steps 250000 {options}"));
    long("--format curves").assert_input_error(&["limit of 100000 rows", "--every 3 "]);
    long("--format chart --every 3").assert_input_error(&["--format curves with --every 3 "]);
    assert_eq!(
        long("--format curves --every 3")
            .expect_success()
            .lines()
            .count(),
        1 + 83_335
    );
    assert!(
        run_program(&format!("{sweep} --steps 100000 --format chart"))
            .expect_success()
            .contains(" 100000\n")
    );
}

#[test]
fn truncated_curve_prints_warning() {
    // Under any rules, at least one of 1,000 aphids survives one step.
    let sweep = "sweep aphids --aphids 1000 --ladybugs 0 --max-population 0 --steps 9 --runs 2";
    let result = run_program(&format!("{sweep} --edges mirror,wrap --format curves"));
    let end = "foodweb: the curve for --edges wrap ends at step 1, as a run exploded; \
               --max-population extends it\n";
    assert!(result.stderr.ends_with(end), "{}", result.stderr);
    assert_eq!(result.parse_table().column("step"), [0, 1, 0, 1]);
}

#[test]
fn sweep_chart_fits_80_columns() {
    for arguments in [
        "aphids --steps 0 --aphids 0 --ladybugs 0",
        "aphids --steps 3 --runs 1 --aphids 0,2 --aphid-move 0,1 \
         --ladybug-birth 0.125,1 --ladybug-turn 0.125,1",
        "aphids --size 20x20 --aphids 9999 --ladybugs 0 --steps 4 --runs 2",
        "wator --size 9x9 --stop extinction",
    ] {
        let chart =
            run_program(&format!("sweep {arguments} --seed 1 --format chart")).expect_success();
        let panels = &chart[chart.find("lowest mean").unwrap()..];
        assert!(
            panels.lines().all(|arguments| arguments.len() <= 80),
            "{chart}"
        );
    }
}

#[test]
fn axis_values_with_equal_counts_warn_once() {
    let count_warnings = |flags: &str| {
        let sweep = run_program(&format!("sweep wator --runs 1 --steps 0 {flags}"));
        sweep.stderr.matches("both give a count of").count()
    };
    assert_eq!(count_warnings("--size 5x5 --sharks 4%:7%:1%"), 1);
    assert_eq!(
        count_warnings("--size 5x5 --sharks 2,3,8% --tuna-breed 1:3"),
        1
    );
    assert_eq!(count_warnings("--size 10x10,5x5,4x4 --sharks 4%,5%"), 1);
    assert_eq!(count_warnings("--size 10x10 --sharks 4%:7%:1%"), 0);
}
