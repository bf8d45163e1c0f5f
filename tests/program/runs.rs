//! Tests the output, the stop conditions and the errors of single runs.

use std::io::Read;
use std::time::{Duration, Instant};

use crate::csv::Table;
use crate::harness::{TestDirectory, run_program};
use crate::process::Process;

/// Returns the step and the populations in each frame header of `animation`.
fn parse_frame_headers(animation: &str) -> Vec<Vec<u64>> {
    let numbers = |arguments: &str| {
        arguments
            .split(' ')
            .filter_map(|word| word.parse().ok())
            .collect()
    };
    animation
        .lines()
        .filter(|arguments| arguments.starts_with("Step "))
        .map(numbers)
        .collect()
}

/// Returns the step and the populations in each row of `table`.
fn extract_populations(table: &Table) -> Vec<Vec<u64>> {
    let names = [vec!["step"], table.species()].concat();
    let rows = table.rows.iter();
    rows.map(|row| names.iter().map(|name| row.number(name)).collect())
        .collect()
}

#[test]
fn frame_draws_each_cell_at_its_position() {
    let manager = format!("3 4\n11\n{}2 3\n3\n2 3\n2 3\n1 0\n", "0 1\n".repeat(10));
    let directory = TestDirectory::new().with_file("manager.txt", manager);
    // A cell has one character per species. Any added species has no creatures here.
    let table = directory.run("--steps 0 --format csv").parse_table();
    let cell = |aphids: char, ladybugs: char| -> String {
        let digit = |name| match name {
            "aphids" => aphids,
            "ladybugs" => ladybugs,
            _ => ' ',
        };
        table.species().into_iter().map(digit).collect()
    };
    let empty = cell(' ', ' ');
    let border = format!("+{0}+{0}+{0}+", "-".repeat(empty.len()));
    let grid = [
        border.clone(),
        format!("|{empty}|{}|{empty}|", cell(' ', '1')),
        format!("|{}|{empty}|{empty}|", cell('~', ' ')),
        format!("|{empty}|{empty}|{empty}|"),
        format!("|{empty}|{empty}|{}|", cell('1', '2')),
        border,
    ];
    let end = format!(
        "\n{}\n\nStopped at step 0: the last step was reached.\n",
        grid.join("\n")
    );
    assert!(directory.run("--steps 0").expect_success().ends_with(&end));

    let half_a_cell = " ".repeat(empty.len().div_ceil(2));
    let staggered = format!("\n{}\n{half_a_cell}{}\n{}\n", grid[1], grid[2], grid[3]);
    assert!(
        directory
            .run("--steps 0 --cells hex")
            .expect_success()
            .contains(&staggered)
    );
}

#[test]
fn shark_symbol_overrides_alga_symbol() {
    let frame = |counts: &str| {
        run_program(&format!("wator --size 3x1 --steps 0 {counts}")).expect_success()
    };
    assert!(
        frame("--sharks 3 --tunas 0 --algae 3")
            .contains("sharks: 3  tunas: 0  algae: 3\n+---+\n|>>>|\n+---+\n\n")
    );
    assert!(frame("--sharks 0 --tunas 3 --algae 0").contains("|~~~|"));
    assert!(frame("--sharks 0 --tunas 0 --algae 3").contains("|***|"));
}

#[test]
fn output_format_does_not_change_run() {
    for model in [
        "aphids --life 20 --aphids 80 --ladybugs 60 --stop empty",
        "wator",
    ] {
        let run_with = |options: &str| {
            run_program(&format!("{model} --seed 5 --steps 30 --delay 0 {options}"))
        };
        let all = extract_populations(&run_with("--format csv").parse_table());
        let animation = run_with("--every 1").expect_success();
        assert!(animation.is_ascii() && !animation.contains('\x1b'));
        assert_eq!(parse_frame_headers(&animation), all);
        assert_eq!(run_with("--every 1 --plain").expect_success(), animation);

        // The first and the last step are always output, exactly once.
        let last_step = all.len() as u64 - 1;
        for every in [4, 15, 100] {
            let mut expected = all.clone();
            expected.retain(|row| row[0] % every == 0 || row[0] == last_step);
            assert_eq!(
                parse_frame_headers(&run_with(&format!("--every {every}")).expect_success()),
                expected
            );
            assert_eq!(
                extract_populations(
                    &run_with(&format!("--every {every} --format csv")).parse_table()
                ),
                expected
            );
        }
    }
}

#[test]
fn generated_seed_is_printed_and_replays_run() {
    let first = run_program("--format csv");
    let seed = first
        .stderr
        .lines()
        .find_map(|arguments| arguments.strip_prefix("seed "))
        .unwrap();
    assert!(seed.parse::<u64>().unwrap() < 1_000_000_000);
    assert!(
        first
            .stderr
            .lines()
            .last()
            .unwrap()
            .starts_with("Stopped at step ")
    );
    assert_eq!(
        run_program(&format!("--format csv --seed {seed}")).expect_success(),
        first.stdout
    );
    assert!(!run_program("--format csv --steps 0").stderr.contains(seed));
}

#[test]
fn delay_pauses_after_each_frame_except_the_last() {
    for model in ["aphids", "wator --every 1"] {
        let start_time = Instant::now();
        let animation =
            run_program(&format!("{model} --seed 1 --steps 4 --delay 150")).expect_success();
        let pause_count = parse_frame_headers(&animation).len() as u32 - 1;
        assert!(pause_count > 0);
        assert!(start_time.elapsed() >= pause_count * Duration::from_millis(150));
    }
}

#[test]
fn wator_help_gives_both_defaults_of_every() {
    let help = run_program("wator --help").expect_success();
    assert!(help.contains("[default: 100 for frames, 1 for other formats]\n"));
}

#[test]
fn empty_world_stops_at_step_0() {
    for arguments in [
        "--aphids 0 --ladybugs 0",
        "wator --sharks 0 --tunas 0 --algae 0",
    ] {
        assert!(
            run_program(arguments)
                .expect_success()
                .ends_with("\nStopped at step 0: no creature is left.\n")
        );
    }
}

#[test]
fn run_header_lists_effective_population_limit() {
    let run_header = run_program("--size 200x200 --steps 0").expect_success();
    assert!(run_header.contains("max-population  20000000 "));
}

#[test]
fn run_header_lists_order_only_if_passed_and_default_is_oldest() {
    let run_with = |order: &str| {
        run_program(&format!("--seed 1 --steps 9 --delay 0 {order}")).expect_success()
    };
    let listed = "  order           oldest      command line\n";
    assert!(run_with("--order oldest").contains(listed));
    assert_eq!(run_with("--order oldest").replace(listed, ""), run_with(""));
}

#[test]
fn invalid_options_are_rejected_with_reason() {
    for (arguments, reason) in [
        (
            "--aphid-move 1.5",
            "--aphid-move: expected a probability from 0 to 1",
        ),
        ("--aphid-move -0.1", "found \"-0.1\""),
        (
            "--aphid-move -.5",
            "--aphid-move: expected a probability from 0 to 1",
        ),
        (
            "sweep wator --sharks -5%,1",
            "--sharks: expected an integer",
        ),
        ("--ladybug-turn NaN", "--ladybug-turn"),
        ("--every 0", "--every"),
        ("--size 0x5", "--size"),
        ("--size 10001x10000", "100000000 cells"),
        ("--aphids 100000001", "up to 100000000"),
        (
            "--aphids 60000000 --ladybugs 60000000",
            "initial population 120000000 exceeds the limit",
        ),
        ("--aphids 1e18%", "exceeds the limit"),
        ("--seed 18446744073709551616", "--seed"),
        ("--seed 1.2e+08", "in digits only"),
        ("--steps 2.000", "--steps"),
        ("--size 20 10", "unexpected value \"10\" after --size 20;"),
        (
            "wator --size=20 10",
            "unexpected value \"10\" after --size=20;",
        ),
        ("--plain yes", "unexpected value \"yes\" after --plain;"),
        (
            "sweep aphids --life 1, 2",
            "unexpected value \"2\" after --life 1,;",
        ),
        ("--seed --steps 3", "--seed needs a value"),
        ("sweep wator --sharks --no-input", "--sharks needs a value"),
        ("--steps -3", "--steps: expected an integer from 0"),
        ("watr", "'wator'"),
        ("--meal 5", "--meal needs --life"),
        ("--cells hex --edges wrap --size 10x11", "even height"),
        ("--cells round", "square, hex, octagon"),
        ("--dir nowhere", "nowhere"),
        ("--sede 4", "--seed"),
        (
            "--seed 1 wator",
            "before the options; use: foodweb wator --seed 1",
        ),
        (
            "--fishing 0.1 wator sweep --runs 2",
            "foodweb sweep wator --fishing 0.1 --runs 2",
        ),
        ("--dir C:\\no\\U\u{308}bung", "\"C:\\no\\U\u{308}bung\""),
        ("--seed a\\b\"", "\"a\\b\"\""),
        ("wator --max-population 5", "--max-population"),
        ("wator --shark-breed 0", "--shark-breed"),
        ("wator --algae-grow 32001", "1 to 32000"),
        (
            "wator --sharks 200",
            "200 sharks and 45 tunas do not fit in the 225 cells",
        ),
        ("wator --algae 81%", "182 algae and 45 tunas do not fit"),
    ] {
        run_program(arguments).assert_input_error(&[reason]);
    }
}

#[test]
fn control_characters_are_escaped_in_messages() {
    for arguments in [
        "--\x1b[2Jx",
        "\x07",
        "--dir \x1b[2J",
        "--seed \x1b[2J",
        "wator --plain=\x08",
    ] {
        let stderr = run_program(arguments).stderr;
        assert!(
            stderr.contains("\\u{") && !stderr.contains(|c: char| c.is_control() && c != '\n'),
            "{stderr:?}"
        );
    }
    #[cfg(unix)]
    {
        let directory = TestDirectory::new();
        std::fs::create_dir(directory.path().join("\x1b")).unwrap();
        let stderr = directory
            .with_file("\x1b/aphids.txt", "")
            .run("--dir \x1b")
            .stderr;
        assert!(
            stderr.contains("\\u{1b}/aphids.txt") && !stderr.contains('\x1b'),
            "{stderr:?}"
        );
    }
}

#[test]
#[ignore = "an added parameter may have a longer help; .ci/run checks the committed ones"]
fn help_fits_80_columns() {
    for command in [
        "",
        "aphids",
        "wator",
        "sweep",
        "sweep aphids",
        "sweep wator",
    ] {
        let help = run_program(&format!("{command} --help")).expect_success();
        assert!(help.contains("Usage:"));
        assert_eq!(help.lines().find(|arguments| arguments.len() > 80), None);
    }
}

#[test]
fn chart_fits_80_columns() {
    let chart =
        run_program("--size 1000x1000 --aphids 1000000 --ladybugs 1 --steps 1 --format chart")
            .expect_success();
    let panels = &chart[chart.find(": lowest").unwrap()..];
    assert_eq!(panels.lines().find(|arguments| arguments.len() > 80), None);
}

#[test]
fn closed_pipe_exits_with_status_0_and_no_message() {
    for arguments in [
        "wator --every 1 --steps 99999999999",
        "sweep wator --runs 10000000 --format csv --seed 1",
    ] {
        let directory = TestDirectory::new();
        let mut child = Process::spawn(&mut directory.build_command(arguments));
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 10])
            .unwrap();
        let output = child.wait_for_output();
        assert_eq!(output.status, Some(0));
        assert!(!output.stderr.contains("foodweb:"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn write_failure_exits_with_status_1() {
    for arguments in [
        "--delay 0",
        "wator --format csv",
        "wator --format chart",
        "sweep wator --runs 1",
        "--help",
    ] {
        let directory = TestDirectory::new();
        let mut command = directory.build_command(arguments);
        command.stdout(std::fs::File::create("/dev/full").unwrap());
        let result = crate::process::ProcessOutput::from_command(&mut command);
        assert_eq!(result.status, Some(1), "{arguments}");
        assert!(result.stderr.contains("cannot write the output"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn allocation_failure_exits_with_status_1() {
    for arguments in [
        "--size 10000x10000",
        "wator --size 10000x10000",
        "--size 1x1 --aphids 50000000 --ladybugs 0",
    ] {
        let script = format!("ulimit -v 200000; exec \"$0\" {arguments}");
        let shell = TestDirectory::for_program("sh".as_ref());
        let result = crate::process::ProcessOutput::from_command(
            shell
                .build_command("-c")
                .arg(&script)
                .arg(crate::harness::locate_foodweb()),
        );
        assert_eq!(result.status, Some(1), "{arguments}");
        assert_eq!(result.stdout, "");
        assert!(result.stderr.contains("not enough memory"));
    }
}
