//! Compares outputs with saved files. To regenerate them, run `UPDATE_GOLDEN=1 cargo test golden`,
//! or in PowerShell, `$env:UPDATE_GOLDEN=1; cargo test golden; $env:UPDATE_GOLDEN=$null`.

use std::{env, fs};

use crate::harness::{TestDirectory, resolve_project_path};

/// Each file name, and the arguments that generate the file.
const SAMPLES: [(&str, &str); 5] = [
    ("animation.txt", "--seed 10 --delay 0"),
    (
        "wator.txt",
        "wator --seed 1 --size 60x20 --steps 300 --no-input",
    ),
    (
        "chart.txt",
        "--dir tests/worlds/cycles --life 20 --food-growth 0.28 --seed 18 --steps 1000 --format chart",
    ),
    (
        "sweep.txt",
        "sweep wator --seed 1 --shark-breed 10:40:10 --tuna-breed 6:12:2",
    ),
    (
        "sweep-chart.txt",
        "sweep wator --seed 1 --size 30x30 --fishing 0,0.06 --steps 400 --runs 50 --format chart",
    ),
];

const GOLDEN: [(&str, &str); 19] = [
    (
        "random-order.csv",
        "--seed 12 --order random --aphids 40 --ladybugs 40 --steps 20 --format csv",
    ),
    ("figure2-seed1.txt", "--seed 1 --delay 0 --every 10"),
    ("figure2-seed2.txt", "--seed 2 --delay 0 --every 10"),
    ("figure2-seed3.csv", "--seed 3 --format csv"),
    (
        "narrow.txt",
        "--dir tests/worlds/narrow --seed 4 --delay 0 --every 3",
    ),
    (
        "explosion.txt",
        "--seed 5 --size 4x3 --aphids 40 --ladybugs 4 --stop empty --format chart",
    ),
    (
        "large.csv",
        "--seed 6 --size 700x400 --aphids 10% --ladybugs 10% --steps 5 --format csv",
    ),
    (
        "life.txt",
        "--dir tests/worlds/cycles --life 20 --food-growth 0.28 --seed 1 --steps 60 --every 30 --delay 0",
    ),
    (
        "wrap.txt",
        "--seed 7 --edges wrap --steps 20 --every 10 --delay 0",
    ),
    (
        "hex.txt",
        "--seed 8 --cells hex --steps 20 --every 10 --delay 0",
    ),
    (
        "octagon.txt",
        "--seed 9 --cells octagon --steps 20 --every 10 --delay 0",
    ),
    (
        "hex-wrap-life.csv",
        "--seed 10 --cells hex --edges wrap --life 15 --aphids 60 --ladybugs 40 --steps 20 --format csv",
    ),
    (
        "octagon-wrap-life.csv",
        "--seed 11 --cells octagon --edges wrap --life 15 --meal 4 --steps 20 --format csv",
    ),
    ("noSharks.txt", "wator --seed 1 < tests/wator/noSharks"),
    ("noTunas.txt", "wator --seed 1 < tests/wator/noTunas"),
    ("noAlgae.txt", "wator --seed 1 < tests/wator/noAlgae"),
    ("balanced.txt", "wator --seed 1 < tests/wator/balanced"),
    (
        "balanced-chart.txt",
        "wator --seed 1 --format chart < tests/wator/balanced",
    ),
    (
        "sweep.csv",
        "sweep aphids --seed 1 --runs 3 --cells square,hex --ladybug-birth 0.2:0.3:0.05 --format csv",
    ),
];

fn assert_outputs_match(directory: &str, cases: &[(&str, &str)]) {
    // Use fixed copies of the input files, because users edit those in the project.
    let figure_2 = TestDirectory::new()
        .with_file(
            "manager.txt",
            "10 10 5 3 5 4 8 2 9 1 6 1 9 4 5 9 1 1 3 8 9 2",
        )
        .with_file("aphids.txt", "0.7 0.2 0.1 0.4")
        .with_file("ladybugs.txt", "0.7 0.2 0.4 0.2");
    for (name, arguments) in cases {
        let path = resolve_project_path(directory).join(name);
        let output = figure_2.run(arguments).expect_success();
        if env::var_os("UPDATE_GOLDEN").is_some() {
            fs::write(&path, &output).unwrap();
        }
        // A checkout on Windows may have CRLF line ends.
        let saved = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let matching_lines = output
            .lines()
            .zip(saved.lines())
            .take_while(|(actual, expected)| actual == expected)
            .count();
        let excerpt = |text: &str| {
            text.lines()
                .skip(matching_lines)
                .take(3)
                .collect::<Vec<_>>()
                .join("\n")
        };
        assert!(
            output == saved,
            "`foodweb {arguments}` differs from {directory}/{name} at line {}.\nsaved:\n{}\nnow:\n{}\n\
             If you meant to change seeded runs: set UPDATE_GOLDEN to 1 and run `cargo test golden`",
            matching_lines + 1,
            excerpt(&saved),
            excerpt(&output)
        );
    }
}

#[test]
fn golden_outputs_are_unchanged() {
    assert_outputs_match("tests/golden", &GOLDEN);
}

#[test]
fn sample_output_is_current() {
    assert_outputs_match("sample_output", &SAMPLES);
}
