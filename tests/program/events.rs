//! Checks the events and causes formats against the populations.

use crate::csv::Row;
use crate::harness::run_program;
use crate::process::ProcessOutput;

/// Returns the flags of each kind of world, without a seed.
pub fn list_world_flags() -> Vec<String> {
    let mut worlds = Vec::new();
    for cells in ["square", "hex", "octagon"] {
        for options in [
            "",
            "--edges wrap",
            "--life 6",
            "--order random",
            "--life 3 --meal 2 --edges wrap",
        ] {
            worlds.push(format!(
                "--size 6x4 --aphids 20 --ladybugs 15 --cells {cells} {options}"
            ));
        }
    }
    for options in [
        "",
        "--fishing 0.1",
        "--size 40x3 --tuna-breed 1",
        "--size 1x30",
        "--algae-grow 1",
    ] {
        worlds.push(format!("wator --no-input {options}"));
    }
    worlds
}

/// Asserts that the events, causes, populations and totals of a run are consistent.
pub fn assert_events_match_populations(run: impl Fn(&str) -> ProcessOutput, arguments: &str) {
    let run_with_format = |format: &str| {
        run(&format!(
            "{arguments} --steps 14 --stop empty --format {format}"
        ))
    };
    let totals = run_with_format("causes").stderr;
    assert_eq!(run_with_format("events").stderr, totals, "{arguments}");
    let counts = run_with_format("csv").parse_table();
    let causes = run_with_format("causes").parse_table();
    let events = run_with_format("events").parse_table();

    for name in &counts.header {
        assert_eq!(
            causes.column(name),
            counts.column(name),
            "the listener changes the run: {arguments}"
        );
    }
    let species = counts.species();
    for event in &events.rows {
        let has_killer = species.contains(&event.text("by"));
        assert_eq!(event.text("event") == "killed", has_killer, "{event:?}");
    }

    let kinds = &causes.header[counts.header.len()..];
    let mut event_count = 0;
    for [before, row] in causes.rows.array_windows() {
        let steps = before.number("step") + 1..=row.number("step");
        let is_recent = |event: &&Row| steps.contains(&event.number("step"));
        let recent_events: Vec<&Row> = events.rows.iter().filter(is_recent).collect();
        for kind in kinds {
            let sum = recent_events
                .iter()
                .filter(|event| format_event_column(event) == *kind)
                .count();
            assert_eq!(row.number(kind), sum as u64, "{arguments}: {kind}");
            event_count += sum;
        }
        for name in &species {
            let species_events = recent_events
                .iter()
                .filter(|event| event.text("species") == *name);
            let population_delta: i64 = species_events
                .map(|event| if event.text("event") == "born" { 1 } else { -1 })
                .sum();
            assert_eq!(
                row.number(name) as i64,
                before.number(name) as i64 + population_delta,
                "{arguments}"
            );
        }
    }
    assert_eq!(event_count, events.rows.len(), "{arguments}");

    for name in &species {
        let mut expected = format!("\n{name}: {} at the start, ", counts.rows[0].number(name));
        for kind in kinds {
            if let Some(cause) = kind.strip_prefix(&format!("{name}-")) {
                expected += &format!("{} {cause}, ", causes.column(kind).iter().sum::<u64>());
            }
        }
        expected += &format!("{} left.\n", counts.last().number(name));
        assert!(totals.contains(&expected), "no {expected:?} in {totals}");
    }
}

/// Returns the column of the causes format that counts `event`.
fn format_event_column(event: &Row) -> String {
    format!("{}-{}", event.text("species"), event.text("event"))
}

#[test]
fn events_sum_to_causes_and_to_population_changes() {
    for world in list_world_flags() {
        assert_events_match_populations(run_program, &format!("{world} --seed 1 --every 1"));
        assert_events_match_populations(run_program, &format!("{world} --seed 2 --every 4"));
    }
}
