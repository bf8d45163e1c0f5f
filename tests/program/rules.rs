//! Tests that depend on the built-in rules. An edited rule may make them fail.

use std::io::{BufRead, BufReader};

use crate::harness::{TestDirectory, run_program};
use crate::process::Process;

const NO_MOVEMENT: &str = "--aphid-move 0 --ladybug-move 0 --aphid-help 0";
const EVENTS_HEADER: &str = "step,event,species,x,y,by\n";

#[test]
fn cycles_world_sustains_oscillating_populations() {
    let setting =
        "--dir tests/worlds/cycles --life 20 --food-growth 0.28 --steps 1000 --format csv";
    let outcomes =
        run_program(&format!("sweep aphids {setting} --seed 100 --runs 50")).expect_success();
    assert!(outcomes.matches("survived").count() >= 40);

    // A cycle: the ladybug count falls below 0.5 times its mean, and later exceeds 1.5 times it.
    let mut max_swings = 0;
    for seed in 15..20 {
        let ladybugs = run_program(&format!("{setting} --seed {seed}"))
            .parse_table()
            .column("ladybugs");
        let mean = ladybugs.iter().sum::<u64>() / ladybugs.len() as u64;
        let extremes = ladybugs
            .iter()
            .filter(|count| count.abs_diff(mean) > mean / 2);
        let mut swings: Vec<bool> = extremes.map(|&count| count > mean).collect();
        swings.dedup();
        max_swings = max_swings.max(swings.len());
    }
    assert!(max_swings >= 8, "{max_swings}");
}

#[test]
fn kill_and_birth_events_have_step_cell_and_killer() {
    let directory = TestDirectory::new().with_file("manager.txt", "7 3\n2\n5 1\n5 1\n1\n5 1");
    let arguments = format!(
        "{NO_MOVEMENT} --aphid-kill 0 --aphid-birth 1 --ladybug-kill 1 --steps 1 --format events"
    );
    let expected = "1,born,aphids,5,1,\n1,born,aphids,5,1,\n1,killed,aphids,5,1,ladybugs\n";
    assert_eq!(
        directory.run(&arguments).expect_success(),
        [EVENTS_HEADER, expected].concat()
    );
}

#[test]
fn ladybug_without_prey_starves_regardless_of_output_interval() {
    let directory = TestDirectory::new().with_file("manager.txt", "4 9\n0\n1\n2 8");
    let output = directory
        .run(&format!("{NO_MOVEMENT} --life 7 --every 5 --format events"))
        .expect_success();
    assert_eq!(
        output,
        [EVENTS_HEADER, "7,starved,ladybugs,2,8,\n"].concat()
    );
}

#[test]
fn lone_aphid_survives_in_minimal_worlds_of_every_tiling() {
    for size in ["1x1", "1x6", "6x1", "2x2"] {
        for cells in ["square", "hex", "octagon"] {
            let world = format!("--size {size} --cells {cells} --aphids 1 --ladybugs 0");
            let table = run_program(&format!("{world} --aphid-birth 1 --steps 50 --format csv"))
                .parse_table();
            assert_eq!(table.column("aphids"), [1; 51]);
        }
    }
}

#[test]
fn chart_scales_each_species_independently() {
    let world =
        "--size 1x1 --aphids 2 --ladybugs 1 --aphid-birth 1 --aphid-kill 0 --ladybug-kill 0";
    let chart = run_program(&format!(
        "{NO_MOVEMENT} {world} --max-population 10000 --format chart"
    ))
    .expect_success();
    assert!(chart.contains("aphids: lowest 2, highest 16384, last 16384"));
    let (_, ladybugs) = chart
        .split_once("ladybugs: lowest 1, highest 1, last 1")
        .unwrap();
    let full_rows = ladybugs
        .lines()
        .take(9)
        .filter(|row| row.ends_with(&"#".repeat(65)));
    assert_eq!(full_rows.count(), 4, "one ladybug is half of a scale to 2");
}

#[test]
fn events_are_streamed_and_reader_may_close_pipe() {
    let directory = TestDirectory::new();
    let arguments =
        "--size 200x200 --aphids 100% --ladybugs 0 --life 5 --steps 100000 --format events";
    let mut program = Process::spawn(&mut directory.build_command(arguments));
    let events = BufReader::new(program.stdout.take().unwrap()).lines();
    assert_eq!(events.take(20_000).count(), 20_000);
    program.wait_for_output().expect_success();
}

#[test]
fn single_cell_ocean_has_deterministic_events() {
    let events = |options| {
        run_program(&format!(
            "wator --size 1x1 --algae 0 {options} --format events"
        ))
        .expect_success()
    };
    assert_eq!(
        events("--sharks 1 --tunas 0 --shark-starve 1"),
        [EVENTS_HEADER, "1,starved,sharks,0,0,\n"].concat()
    );
    assert_eq!(
        events("--sharks 0 --tunas 1 --tuna-starve 32000 --fishing 1 --seed 1"),
        [EVENTS_HEADER, "1,caught,tunas,0,0,\n"].concat()
    );
}

/// Returns the final populations of ten runs of the file `input_name` in `tests/wator`.
fn collect_final_counts(input_name: &str) -> Vec<[u64; 3]> {
    let counts = |seed| {
        let table = run_program(&format!(
            "wator --seed {seed} --format csv < tests/wator/{input_name}"
        ))
        .parse_table();
        table.last().numbers(["sharks", "tunas", "algae"])
    };
    (0..10).map(counts).collect()
}

#[test]
fn without_algae_all_fish_die() {
    assert_eq!(collect_final_counts("noAlgae"), [[0, 0, 0]; 10]);
}

#[test]
fn without_tunas_sharks_starve_and_algae_fill_every_cell() {
    assert_eq!(collect_final_counts("noTunas"), [[0, 0, 15 * 15]; 10]);
}

#[test]
fn without_sharks_tunas_and_algae_survive() {
    for [sharks, tunas, algae] in collect_final_counts("noSharks") {
        assert!(
            sharks == 0 && tunas > 0 && algae > 0,
            "{sharks} {tunas} {algae}"
        );
    }
}
