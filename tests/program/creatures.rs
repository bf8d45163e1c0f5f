//! Checks `--format creatures` against the other formats.

use crate::csv::{Row, Table};
use crate::events::list_world_flags;
use crate::extending::{create_directory, run_with_one_moth};
use crate::harness::{TestDirectory, run_program};
use crate::process::ProcessOutput;

/// Asserts that the creature rows of a run add up to its populations, state counts and frames.
pub fn assert_creatures_match_other_formats(run: impl Fn(&str) -> ProcessOutput, arguments: &str) {
    let run_with_format = |format: &str| {
        run(&format!(
            "{arguments} --steps 10 --every 4 --stop empty --delay 0 --format {format}"
        ))
    };
    let creatures = run_with_format("creatures").parse_table();
    let counts = run_with_format("csv").parse_table();
    let animation = run_with_format("frames").expect_success();
    let frames: Vec<&str> = animation.split("\nStep ").skip(1).collect();
    assert_eq!(frames.len(), counts.rows.len());

    let species = counts.species();
    let mut matched_count = 0;
    for (count_row, frame) in counts.rows.iter().zip(frames) {
        let is_in_step = |row: &&Row| row.number("step") == count_row.number("step");
        let rows: Vec<&Row> = creatures.rows.iter().filter(is_in_step).collect();
        matched_count += rows.len();
        for column in &counts.header[1..] {
            let is_counted = |row: &&&Row| {
                if species.contains(&column.as_str()) {
                    row.text("species") == column
                } else {
                    format!("{}-{}", row.text("species"), row.text("state")) == *column
                }
            };
            let count = rows.iter().filter(is_counted).count() as u64;
            assert_eq!(count, count_row.number(column), "{arguments}: {column}");
        }
        assert_frame_matches(frame, &rows, &species, arguments.starts_with("wator"));
    }
    assert_eq!(matched_count, creatures.rows.len(), "{arguments}");
}

/// Asserts that each cell of `frame` shows the creatures that `rows` put in it.
fn assert_frame_matches(frame: &str, rows: &[&Row], species: &[&str], is_wator: bool) {
    let grid_lines = frame
        .lines()
        .filter_map(|line| line.trim().strip_prefix('|')?.strip_suffix('|'));
    for (y, line) in (0..).zip(grid_lines) {
        let cells: Vec<String> = if is_wator {
            line.chars().map(String::from).collect()
        } else {
            line.split('|').map(String::from).collect()
        };
        for (x, cell) in (0..).zip(cells) {
            let count_in_cell = |name: &&str| {
                let is_match =
                    |row: &&&Row| row.text("species") == *name && row.numbers(["x", "y"]) == [x, y];
                rows.iter().filter(is_match).count()
            };
            let counts = species.iter().map(count_in_cell);
            let expected: String = if is_wator {
                let top = counts.zip(['>', '~', '*']).find(|&(count, _)| count > 0);
                top.map_or(' ', |(_, symbol)| symbol).into()
            } else {
                counts
                    .map(|count| char::from(b" 123456789~"[count.min(10)]))
                    .collect()
            };
            assert_eq!(cell, expected, "cell {x},{y} of step {frame}");
        }
    }
}

#[test]
fn rows_match_populations_and_frames_in_every_world() {
    let mut worlds = list_world_flags();
    worlds.push("--size 2x2 --aphids 50 --ladybugs 5".into());
    for world in worlds {
        assert_creatures_match_other_formats(run_program, &format!("{world} --seed 1"));
    }
}

#[test]
fn wator_rows_are_row_major_with_fish_before_alga() {
    let table =
        run_program("wator --sharks 40% --steps 0 --seed 1 --format creatures").parse_table();
    assert_eq!(table.header, ["step", "species", "x", "y"]);
    let sort_key = |row: &Row| (row.numbers(["y", "x"]), row.text("species") == "algae");
    assert!(
        table
            .rows
            .array_windows()
            .all(|[row, next]| sort_key(row) < sort_key(next))
    );
}

#[test]
fn aphid_rows_follow_the_list_and_have_life_only_with_the_flag() {
    let directory = TestDirectory::new().with_file("manager.txt", "9 9\n2\n8 7\n0 1\n1\n4 5");
    let parse = |flags: &str| {
        directory
            .run(&format!("--steps 0 --format creatures {flags}"))
            .parse_table()
    };
    assert!(!parse("").header.contains(&"life".into()));
    let table = parse("--life 20");
    assert_eq!(table.column("x"), [8, 0, 4]);
    assert_eq!(table.column("y"), [7, 1, 5]);
    assert_eq!(table.column("life"), [20; 3]);
}

#[test]
fn life_column_decreases_by_1_per_step_and_every_defaults_to_1() {
    let table = run_with_one_moth("--life 4 --format creatures").parse_table();
    assert_eq!(table.column("life"), [4, 3, 2, 1]);
    let wator = run_program("wator --steps 3 --seed 1 --format creatures").expect_success();
    let mut steps = Table::parse(&wator).column("step");
    steps.dedup();
    assert_eq!(steps, [0, 1, 2, 3]);
}

#[test]
fn attributes_share_columns_and_are_empty_where_undeclared_or_none() {
    let arguments = "--size 1x1 --ladybugs 1 --moths 1 --moth-mode attributes --aphid-flee 0.25 \
                     --steps 1 --format creatures";
    let expected = "\
step,species,x,y,age,flee-probability
0,ladybugs,0,0,,
0,moths,0,0,,0.25
1,ladybugs,0,0,1,
1,moths,0,0,1,0.25
";
    assert_eq!(create_directory().run(arguments).expect_success(), expected);
}

#[test]
fn invalid_or_colliding_attribute_name_is_rejected_before_the_first_row() {
    for (mode, expected) in [
        ("attribute-life", "\"life\" is reserved"),
        ("attribute-twice", "\"age\" twice"),
        ("attribute-with-comma", "\"a,b\" must start with a letter"),
    ] {
        run_with_one_moth(&format!("--moth-mode {mode} --format creatures"))
            .assert_input_error(&[expected]);
    }
}
