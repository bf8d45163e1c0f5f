//! Tests the rules of the programs in `docs/examples`, which include the built-in species.

use std::path::PathBuf;
use std::sync::LazyLock;

use crate::creatures::assert_creatures_match_other_formats;
use crate::events::assert_events_match_populations;
use crate::harness::{TestDirectory, build_example, run_program};

static SPIDER: LazyLock<PathBuf> = LazyLock::new(|| build_example("spider"));
static DISEASE: LazyLock<PathBuf> = LazyLock::new(|| build_example("disease"));

const NO_KILLS_OR_BIRTHS: &str =
    "--aphid-kill 0 --aphid-help 0 --aphid-birth 0 --ladybug-kill 0 --ladybug-birth 0";

fn create_spider_directory() -> TestDirectory {
    TestDirectory::for_program(&SPIDER)
}

#[test]
fn spider_example_without_spiders_matches_foodweb() {
    let arguments = "--seed 1 --format csv";
    let example = create_spider_directory().run(arguments).parse_table();
    let foodweb = run_program(arguments).parse_table();
    for name in &foodweb.header {
        assert_eq!(example.column(name), foodweb.column(name));
    }
}

#[test]
fn spider_breeds_after_meal_count() {
    let directory = create_spider_directory().with_file("spiders.txt", "1\n2\n9");
    let arguments =
        format!("{NO_KILLS_OR_BIRTHS} --size 1x1 --aphids 0 --ladybugs 7 --spiders 1 --format csv");
    let table = directory.run(&arguments).parse_table();
    // One spider eats in steps 1 and 2, two in steps 3 and 4, and the first of four eats the last.
    assert_eq!(table.column("spiders"), [1, 1, 2, 2, 4, 4]);
    assert_eq!(table.column("ladybugs"), [7, 6, 5, 3, 1, 0]);
}

#[test]
fn spider_moves_to_prey_and_starves_without_it() {
    // In a 2x2 world, every cell is adjacent to every other.
    let world = "--size 2x2 --aphids 0 --ladybugs 1 --spiders 1 --spider-kill 1 --spider-starve 4";
    for seed in 0..10 {
        let arguments =
            format!("{NO_KILLS_OR_BIRTHS} {world} --stop empty --seed {seed} --format csv");
        let table = create_spider_directory().run(&arguments).parse_table();
        assert_eq!(table.column("ladybugs"), [1, 0, 0, 0, 0, 0]);
        assert_eq!(table.column("spiders"), [1, 1, 1, 1, 1, 0]);
    }
}

#[test]
fn spider_breaks_ties_uniformly() {
    // A spider at either end attacks the ladybug in its own cell, so the setup is symmetric.
    let directory = create_spider_directory().with_file("manager.txt", "3 1\n0\n2\n0 0\n2 0");
    let arguments = "--spiders 1 --ladybug-move 0 --spider-kill 1 --steps 1 --format events --seed";
    let mut left_count = 0;
    for seed in 0..300 {
        let events = directory.run(&format!("{arguments} {seed}")).parse_table();
        left_count += u32::from(events.column("x") == [0]);
    }
    // The mean is 150, with a tolerance of 3.5 standard errors. A fixed choice gives 100 or 200.
    assert!((120..=180).contains(&left_count), "{left_count}");
}

#[test]
fn spider_events_match_populations() {
    let directory = create_spider_directory();
    for options in ["", "--life 5"] {
        let arguments =
            format!("--size 6x6 --aphids 30 --ladybugs 30 --spiders 6 --seed 1 {options}");
        assert_events_match_populations(|arguments| directory.run(arguments), &arguments);
    }
}

#[test]
fn creature_rows_match_state_counts_of_disease_example() {
    let directory = TestDirectory::for_program(&DISEASE);
    for options in ["", "--life 6", "--order random"] {
        let arguments =
            format!("--size 6x4 --aphids 30 --ladybugs 4 --aphid-recover 0.3 --seed 1 {options}");
        assert_creatures_match_other_formats(|arguments| directory.run(arguments), &arguments);
    }
}

/// Returns the mean number of sick aphids at each step, over 4,000 runs in a 1x1 world.
fn measure_mean_sick(options: &str) -> Vec<f64> {
    let arguments = format!(
        "sweep aphids {NO_KILLS_OR_BIRTHS} --size 1x1 --ladybugs 0 {options} --runs 4000 --seed 1 --format curves"
    );
    let curves = TestDirectory::for_program(&DISEASE)
        .run(&arguments)
        .parse_table();
    let means = curves
        .rows
        .iter()
        .map(|row| row.text("aphids-sick-mean").parse().unwrap());
    means.collect()
}

#[test]
fn each_sick_aphid_is_an_independent_infection_trial() {
    // The healthy aphid avoids infection by three sick ones with probability 0.8^3 per step.
    let sick = measure_mean_sick(
        "--aphids 4 --aphid-cases 3 --aphid-infect 0.2 --aphid-recover 0 --steps 2",
    );
    let escape_probability = 0.8_f64.powi(3);
    for (step, mean) in (0..).zip(sick) {
        // The standard error is at most 0.008.
        assert!(
            (mean - (4.0 - escape_probability.powi(step))).abs() < 0.03,
            "step {step}: {mean}"
        );
    }
}

#[test]
fn sick_aphid_recovers_with_probability_and_becomes_immune() {
    // A lone aphid cannot be reinfected, and stays sick with probability 0.7 per step.
    let sick = measure_mean_sick(
        "--aphids 1 --aphid-cases 1 --aphid-infect 1 --aphid-recover 0.3 --steps 3",
    );
    for (step, mean) in (0..).zip(sick) {
        assert!(
            (mean - 0.7_f64.powi(step)).abs() < 0.03,
            "step {step}: {mean}"
        );
    }
    // Without immunity, an aphid that recovers would be reinfected by the other.
    let sick = measure_mean_sick(
        "--aphids 2 --aphid-cases 2 --aphid-infect 1 --aphid-recover 0.5 --steps 2",
    );
    assert!((sick[2] - 2.0 * 0.25).abs() < 0.04, "{sick:?}");
}
