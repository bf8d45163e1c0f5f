//! Tests Wa-Tor's ten input values.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::harness::{TestDirectory, run_program};
use crate::process::{Process, ProcessOutput};

const INPUT_VALUES: &str = "10\n20\n30\n11\n4\n13\n7\n3\n12\n5\n";
const EQUIVALENT_FLAGS: &str = "--sharks 10 --tunas 20 --algae 30 --shark-starve 11 --tuna-starve 4 --shark-breed 13 \
                        --tuna-breed 7 --algae-grow 3 --steps 12 --every 5";

fn run_with_stdin(text: &str, flags: &str) -> ProcessOutput {
    TestDirectory::new()
        .with_file("answers", text)
        .run(&format!("wator --seed 1 {flags} < answers"))
}

#[test]
fn input_values_follow_assignment_order() {
    let expected = run_program(&format!("wator --seed 1 {EQUIVALENT_FLAGS}"))
        .expect_success()
        .replace("command line", "standard input");
    let forms = [
        INPUT_VALUES.into(),
        INPUT_VALUES.replace('\n', ","),
        format!("\u{feff}My run\r\n{}", INPUT_VALUES.replace('\n', " x\r\n")),
        INPUT_VALUES.replace('\n', " steps\n"),
        EQUIVALENT_FLAGS.into(),
        "10 20 30 counts\n11 4 starve\n13 7 breed\n3 grow\n12 5 steps".into(),
        "rows = 15\n10\n20\n30\n11\n4\n13\n7\n3\n12 steps\n5 steps between frames".into(),
        "every=5 steps=12 grow=3 tunas=20 sharks=10 algae=30\nstarveTuna 4\nstarveShark 11\n\
         reproShark 13\nreproTuna 7"
            .into(),
        "sharks 10\ntunas 20\nalgae 30\nstarve 11\nstarve 4\nbreed 13\nbreed 7\ngrow 3\n12\n5"
            .into(),
    ];
    for text in forms {
        assert_eq!(
            run_with_stdin(&text, "")
                .expect_success()
                .replace("command line", "standard input"),
            expected
        );
    }
}

#[test]
fn flag_overrides_input_value_without_shifting_others() {
    let table = run_with_stdin(INPUT_VALUES, "--tunas 40% --format csv").parse_table();
    assert_eq!(
        table.rows[0].numbers(["sharks", "tunas", "algae"]),
        [10, 90, 30]
    );
    let flags = EQUIVALENT_FLAGS.replace("--tunas 20", "--tunas 90");
    assert_eq!(
        table,
        run_program(&format!("wator --seed 1 {flags} --format csv")).parse_table()
    );
}

#[test]
fn empty_input_and_no_input_select_defaults() {
    let defaults = run_with_stdin("nonsense", "--no-input").expect_success();
    assert!(defaults.contains("  every           100         default\n"));
    assert_eq!(run_with_stdin("", "").expect_success(), defaults);
    assert_eq!(run_with_stdin(" \r\n", "").expect_success(), defaults);
    // For CSV, `--every` defaults to 1.
    assert_eq!(
        run_with_stdin("", "--format csv").expect_success(),
        run_with_stdin("", "--format csv --every 1").expect_success()
    );
}

#[test]
fn invalid_input_is_rejected_with_line_number() {
    run_with_stdin("10 20 30", "").assert_input_error(&["standard input, line 1: shark-starve"]);
    run_with_stdin("nonsense", "").assert_input_error(&["sharks (", "is missing"]);
    run_with_stdin(&INPUT_VALUES.replace("13", "0"), "")
        .assert_input_error(&["line 6: expected shark-breed", "\"0\""]);
    run_with_stdin(&INPUT_VALUES.replace("12", "1,200"), "")
        .assert_input_error(&["line 9: expected steps", "\"1,200\""]);
    run_with_stdin(&format!("{INPUT_VALUES}size = 30x30"), "")
        .assert_input_error(&["line 11: ", "pass it as --size"]);
    run_with_stdin(&format!("15 15\n{INPUT_VALUES}"), "")
        .assert_input_error(&["follows the 10 values", "--size"]);
}

#[test]
fn size_flag_overrides_rows_assignment() {
    let text = format!("rows = 20\n{INPUT_VALUES}");
    run_with_stdin(&text, "").assert_input_error(&["line 1: ", "pass it as --size"]);
    let result = run_with_stdin(&text, "--size 30x30");
    assert_eq!(
        result.stderr,
        "foodweb: standard input, line 1: --size overrides \"rows = 20\"\n"
    );
    assert_eq!(
        result.stdout,
        run_with_stdin(INPUT_VALUES, "--size 30x30").expect_success()
    );
}

#[test]
fn input_above_one_megabyte_is_rejected() {
    run_with_stdin(&"5\n".repeat(500_001), "")
        .assert_input_error(&["standard input: the size exceeds the limit of 1 MB"]);
}

#[test]
fn open_pipe_gets_waiting_message_and_need_not_close() {
    for (rest, status) in [("00\n5\n", 0), ("00\n5\n11\n", 2)] {
        let directory = TestDirectory::new();
        let mut command = directory.build_command("wator");
        let mut child = Process::spawn(command.stdin(Stdio::piped()));
        let mut input = child.stdin.take().unwrap();
        let mut errors = BufReader::new(child.stderr.take().unwrap());
        input.write_all(b"10 20 30 11 4 13 7 3 1").unwrap();
        let mut stderr = String::new();
        errors.read_line(&mut stderr).unwrap();
        assert!(
            stderr.contains("waiting for 10 numbers") && stderr.contains("--no-input"),
            "{stderr}"
        );
        input.write_all(rest.as_bytes()).unwrap();
        let output = child.wait_for_output();
        assert_eq!(output.status, Some(status));
        assert_eq!(
            output.stdout.contains("  steps           100 "),
            status == 0
        );
    }
}

#[test]
fn input_flag_reads_a_file_for_a_run_and_for_a_sweep() {
    let directory = TestDirectory::new()
        .with_file("values", INPUT_VALUES)
        .with_file("other", "nonsense");
    let from_file = directory
        .run("wator --seed 1 --input values < other")
        .expect_success();
    assert!(from_file.contains("  sharks          10          values\n"));
    assert_eq!(
        from_file.replace("values\n", "standard input\n"),
        run_with_stdin(INPUT_VALUES, "").expect_success()
    );

    let sweep = "sweep wator --seed 1 --runs 2 --tunas 20,25 --format curves";
    let flags = EQUIVALENT_FLAGS
        .replace("--tunas 20", "")
        .replace("--every 5", "");
    assert_eq!(
        directory
            .run(&format!("{sweep} --input values"))
            .expect_success(),
        run_program(&format!("{sweep} {flags}")).expect_success()
    );
}

#[test]
fn input_flag_rejects_a_missing_or_empty_file_and_no_input() {
    let directory = TestDirectory::new().with_file("empty", "");
    for (flags, expected) in [
        ("--input missing", "missing: cannot be read"),
        ("--input empty", "empty, line 1: "),
        ("--input empty --no-input", "cannot be used with"),
    ] {
        directory
            .run(&format!("wator {EQUIVALENT_FLAGS} {flags}"))
            .assert_input_error(&[expected]);
    }
}

#[test]
fn sweep_warns_that_a_file_on_stdin_is_not_read() {
    let directory = TestDirectory::new()
        .with_file("values", INPUT_VALUES)
        .with_file("empty", "");
    let has_warning = |flags: &str| {
        let sweep = directory.run(&format!("sweep wator --runs 1 --steps 1 {flags}"));
        sweep.stderr.contains("--input FILE")
    };
    assert!(has_warning("< values"));
    for flags in [
        "",
        "< empty",
        "--no-input < values",
        "--input values < values",
    ] {
        assert!(!has_warning(flags), "{flags}");
    }
}

#[test]
fn table_format_lists_the_values_from_stdin() {
    let stderr = run_with_stdin(INPUT_VALUES, "--tunas 9 --format csv").stderr;
    assert!(
        stderr.contains("standard input: sharks 10, algae 30, shark-starve 11,"),
        "{stderr}"
    );
    assert!(stderr.contains("--no-input"));
    assert_eq!(run_with_stdin(INPUT_VALUES, "").stderr, "");
}

#[test]
fn every_stdin_error_names_no_input() {
    for text in [
        "10 20",
        &INPUT_VALUES.replace("20", "900"),
        &format!("{INPUT_VALUES}size = 9x9"),
    ] {
        run_with_stdin(text, "").assert_input_error(&["--no-input"]);
    }
}
