//! Tests the species API and its errors, using the program in `tests/species`.

use std::path::PathBuf;
use std::sync::LazyLock;

use crate::events::assert_events_match_populations;
use crate::harness::{TestDirectory, build_example, normalize_whitespace, resolve_project_path};
use crate::process::ProcessOutput;

static MOTHS: LazyLock<PathBuf> = LazyLock::new(|| build_example("test-species"));

pub fn create_directory() -> TestDirectory {
    TestDirectory::for_program(&MOTHS)
}

/// Runs `arguments` with an initial population of one moth.
pub fn run_with_one_moth(arguments: &str) -> ProcessOutput {
    create_directory().run(&format!("{arguments} --ladybugs 0 --moths 1 --seed 1"))
}

#[test]
fn manual_api_table_matches_test_species() {
    let source = normalize_whitespace(include_str!("../species/moths.rs"));
    let manual = std::fs::read_to_string(resolve_project_path("docs/extending.md")).unwrap();
    let table = manual
        .lines()
        .skip_while(|arguments| !arguments.starts_with("| a creature can"))
        .take_while(|arguments| !arguments.is_empty());
    let snippets: Vec<_> = table
        .flat_map(|row| row.split('`').skip(1).step_by(2))
        .collect();
    assert!(snippets.len() > 15);
    for snippet in snippets {
        assert!(source.contains(&snippet.replace("\\|", "|")), "{snippet}");
    }
    let table = run_with_one_moth("--moth-mode roam --steps 50 --format csv").parse_table();
    assert_eq!(table.last().numbers(["step", "moths"]), [50, 1]);
}

#[test]
fn added_species_appears_in_header_counts_and_grid() {
    let output = create_directory()
        .with_file("moths.txt", "rest\n0.25")
        .run("--size 1x1 --ladybugs 7 --moths 2 --steps 0")
        .expect_success();
    for expected in [
        "Ladybugs and moths: two species",
        "its ladybugs, then its moths:",
        "  aphid-flee      0.25        moths.txt\n",
        "  aphid-lifespan  30          default\n",
        "Step 0  ladybugs: 7  moths: 2\n+--+\n|72|\n+--+\n",
    ] {
        assert!(output.contains(expected), "no {expected:?} in {output}");
    }
}

#[test]
fn added_species_uses_third_list_or_starts_empty() {
    let arguments = "--steps 0 --format csv";
    let listed = create_directory()
        .with_file("manager.txt", "3 3\n0\n0\nMoths\n2\n1 1\n2 2")
        .with_file("moths.txt", " \n");
    assert_eq!(listed.run(arguments).parse_table().column("moths"), [2]);
    let unlisted = create_directory().run(arguments);
    assert!(
        unlisted
            .stderr
            .contains("no moths; list them in manager.txt, or pass --moths")
    );
    assert!(
        unlisted
            .stderr
            .contains("moths.txt was not found; using the default values")
    );
    assert_eq!(unlisted.parse_table().column("moths"), [0]);
}

#[test]
fn shared_species_state_is_reset_for_each_run() {
    // The shared counter allows three babies.
    let table =
        run_with_one_moth("sweep aphids --moth-mode share --runs 600 --steps 5 --format csv")
            .parse_table();
    assert_eq!(table.column("moths"), [4; 600]);
}

#[test]
fn creature_can_read_step_number() {
    // The population doubles in steps 1 to 9, and again in step 20.
    let moths = run_with_one_moth("--moth-mode seasons --steps 20 --format csv")
        .parse_table()
        .column("moths");
    assert_eq!([1, 9, 19, 20].map(|step| moths[step]), [2, 512, 512, 1024]);
}

#[test]
fn added_cause_has_event_and_last_column() {
    let arguments = "--size 1x1 --moth-mode age --aphid-lifespan 4";
    assert_events_match_populations(run_with_one_moth, arguments);
    assert!(
        run_with_one_moth(&format!("{arguments} --format events"))
            .expect_success()
            .ends_with("by\n4,aged,moths,0,0,\n")
    );
    assert!(
        run_with_one_moth(&format!("{arguments} --life 2 --format events"))
            .expect_success()
            .ends_with("by\n2,starved,moths,0,0,\n")
    );
    for command in ["", "sweep aphids"] {
        let causes =
            run_with_one_moth(&format!("{command} {arguments} --format causes")).parse_table();
        assert_eq!(causes.header.last().unwrap(), "moths-aged");
        assert_eq!(causes.last().number("moths-aged"), 1);
    }
    run_with_one_moth("sweep aphids --moth-mode age,rest --format causes")
        .assert_input_error(&["the same causes"]);
}

#[test]
fn state_column_follows_populations_only_in_count_tables() {
    // The first moth counts no other sick moth, even when it is sick. The others count the first.
    let arguments =
        "--size 1x1 --ladybugs 0 --moths 3 --moth-mode moult --steps 2 --seed 1 --format";
    let single = |format: &str| {
        create_directory()
            .run(&format!("{arguments} {format} --delay 0"))
            .expect_success()
    };
    let sweep = |format: &str| {
        create_directory()
            .run(&format!("sweep aphids {arguments} {format} --runs 1"))
            .expect_success()
    };

    assert_eq!(
        single("csv"),
        "step,ladybugs,moths,moths-sick\n0,0,3,0\n1,0,3,1\n2,0,3,1\n"
    );
    assert!(single("causes").starts_with("step,ladybugs,moths,moths-sick,ladybugs-born,"));
    assert!(
        sweep("csv")
            .ends_with("outcome,ladybugs,moths,moths-sick\n1,2,survived-without-ladybugs,0,3,1\n")
    );
    assert!(sweep("causes").contains(",moths,moths-sick,ladybugs-born,"));
    let curves = sweep("curves");
    assert!(curves.contains(",moths-sd,moths-sick-mean,moths-sick-sd\n"));
    assert!(curves.ends_with("\n2,1,0.000,,3.000,,1.000,\n"));
    for output in [
        single("frames"),
        single("chart"),
        single("events"),
        sweep("summary"),
        sweep("chart"),
    ] {
        assert!(!output.contains("sick"), "{output}");
    }
}

#[test]
fn varying_states_are_rejected_only_in_formats_with_state_columns() {
    let sweep = "sweep aphids --moth-mode rest,moult --steps 2 --format";
    for format in ["csv", "causes", "curves"] {
        run_with_one_moth(&format!("{sweep} {format}"))
            .assert_input_error(&["the same causes and states"]);
    }
    for format in ["summary", "chart"] {
        assert!(
            run_with_one_moth(&format!("{sweep} {format}"))
                .expect_success()
                .contains("moult")
        );
    }
}

#[test]
fn invalid_species_code_exits_with_message() {
    let cell_mismatch =
        "step 1, one of the moths: expected `place` to return the cell in the report";
    for (mode, message) in [
        ("slip", cell_mismatch),
        ("linger", cell_mismatch),
        (
            "unnamed-cause",
            "step 30, one of the moths: expected `setup.add_cause(\"aged\")?`",
        ),
        ("bad-default", "the declared default 5 is not a probability"),
        ("bad-optional", "moth-fly is not an integer parameter"),
        (
            "mimic",
            "step 1, one of the moths: expected `state` to return a state that this species declared",
        ),
        ("state-born", "duplicate CSV column name moths-born"),
        ("state-twice", "duplicate CSV column name moths-sick"),
        ("state-with-comma", "name \"a,b\" must start with a letter"),
        ("unknown-state", "expected ladybugs with a state \"asleep\""),
    ] {
        let result = run_with_one_moth(&format!("--moth-mode {mode} --format csv"));
        assert_eq!(result.status, Some(2), "{mode}");
        assert!(result.stderr.contains(message), "{mode}: {}", result.stderr);
    }
}

#[test]
fn reserved_or_invalid_name_is_rejected() {
    for name in ["ladybugs", "seed", "two words", "a,b"] {
        let directory = create_directory();
        let result =
            ProcessOutput::from_command(directory.build_command("").env("MOTH_NAME", name));
        result.assert_input_error(&["the declared name", &format!("{name:?}")]);
    }
    for (name, arguments) in [
        ("step", "--format csv"),
        ("outcome", "sweep aphids --format csv"),
    ] {
        let directory = create_directory();
        let result =
            ProcessOutput::from_command(directory.build_command(arguments).env("MOTH_NAME", name));
        result.assert_input_error(&[&format!("duplicate CSV column name {name}")]);
    }
}
