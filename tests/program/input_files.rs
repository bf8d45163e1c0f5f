//! Tests the three input files, in the encodings and layouts that users produce.

use std::fs;

use crate::harness::{TestDirectory, normalize_whitespace, resolve_project_path, run_program};
use crate::process::ProcessOutput;

const MANAGER: &str = "3 7\n3\n2 6\n2 6\n0 1\n2\n1 3\n0 6\n";
const APHIDS: &str = "0.9\n0.05\n0.15\n0.3\n";
const LADYBUGS: &str = "0.8\n0.1\n0.25\n0.35\n";
const FILES: [(&str, &str); 3] = [
    ("manager.txt", MANAGER),
    ("aphids.txt", APHIDS),
    ("ladybugs.txt", LADYBUGS),
];
const ARGUMENTS: &str = "--seed 1 --steps 5 --delay 0";

fn create_valid_directory() -> TestDirectory {
    TestDirectory::new()
        .with_file("manager.txt", MANAGER)
        .with_file("aphids.txt", APHIDS)
        .with_file("ladybugs.txt", LADYBUGS)
}

#[track_caller]
fn assert_matches_baseline(name: &str, content: impl AsRef<[u8]>) {
    let escaped = content.as_ref().escape_ascii();
    let result = create_valid_directory()
        .with_file(name, &content)
        .run(ARGUMENTS);
    let expected = create_valid_directory().run(ARGUMENTS);
    assert_eq!(result.stderr, expected.stderr, "{escaped}");
    assert!(result.stdout == expected.expect_success(), "{escaped}");
}

/// Returns the warnings in `result` about the file `name`. An added species causes other warnings.
fn filter_warnings<'a>(name: &str, result: &'a ProcessOutput) -> Vec<&'a str> {
    let prefix = format!("foodweb: {name}");
    result
        .stderr
        .lines()
        .filter(|arguments| arguments.starts_with(&prefix))
        .collect()
}

#[test]
fn values_bind_to_parameters_and_flags_override_them() {
    let run_header = normalize_whitespace(
        &create_valid_directory()
            .run("--steps 0 --ladybug-kill 60%")
            .expect_success(),
    );
    for expected in [
        "size 3x7 manager.txt",
        "aphids 3 manager.txt",
        "ladybugs 2 manager.txt",
        "aphid-move 0.9 aphids.txt",
        "aphid-kill 0.05 aphids.txt",
        "aphid-help 0.15 aphids.txt",
        "aphid-birth 0.3 aphids.txt",
        "ladybug-move 0.8 ladybugs.txt",
        "ladybug-turn 0.1 ladybugs.txt",
        "ladybug-kill 0.6 command line",
        "ladybug-birth 0.35 ladybugs.txt",
    ] {
        assert!(
            run_header.contains(expected),
            "no {expected:?} in {run_header}"
        );
    }
}

#[test]
#[ignore = "users edit these files; .ci/run checks the committed ones"]
fn committed_files_match_figure_2() {
    let arguments = "--seed 3 --delay 0";
    let mut output = ProcessOutput::from_command(
        TestDirectory::new()
            .build_command(arguments)
            .current_dir(resolve_project_path("")),
    )
    .expect_success();
    for (name, _) in FILES {
        output = output.replace(name, "Figure 2");
    }
    assert_eq!(
        normalize_whitespace(&output),
        normalize_whitespace(&run_program(arguments).expect_success())
    );
}

#[test]
fn missing_file_uses_figure_2_for_that_file_only() {
    let result = TestDirectory::new()
        .with_file("aphids.txt", APHIDS)
        .run("--steps 0");
    assert_eq!(filter_warnings("aphids.txt", &result), [""; 0]);
    assert_eq!(
        filter_warnings("ladybugs.txt", &result),
        ["foodweb: ladybugs.txt was not found; using the values of Figure 2"]
    );
    let run_header = normalize_whitespace(&result.expect_success());
    for expected in [
        "size 10x10 Figure 2",
        "aphid-kill 0.05 aphids.txt",
        "ladybug-turn 0.2 Figure 2",
    ] {
        assert!(
            run_header.contains(expected),
            "no {expected:?} in {run_header}"
        );
    }
}

#[test]
fn encodings_and_layouts_give_same_run() {
    for (name, text) in FILES {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(bytes)
                .collect()
        };
        let latin1 = |text: String| text.chars().map(|c| c as u8).collect();
        let texts = [
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.trim_end().into(),
            text.replace('\n', "\n\n \n"),
            text.replace(' ', "\t").replace('\n', "\t\n\t"),
            text.replace(' ', "\u{a0}").replace('\n', "\u{a0}\n"),
            text.replace('\n', " "),
            text.replace(' ', "\n"),
            text.replace('\n', " (a word) "),
            format!("# 1 2\n{}// 3", text.replace('\n', "#4\n// 5 6\n")),
            format!("Figure 2, version 3\n=====\n{text}(a) The end, 2027\n"),
            text.replace('\n', " words, 1 or 2 of them\n"),
        ];
        let bytes: [Vec<u8>; 4] = [
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            latin1(text.replace('\n', " # größe\n")),
            // A Windows-1251 title and a Windows-1252 dash.
            latin1(format!(
                "\u{ce}\u{ef}\u{fb}\u{f2} 1\n{}",
                text.replace('\n', " \u{96} 1\n")
            )),
        ];
        for content in texts.map(String::into_bytes).iter().chain(&bytes) {
            assert_matches_baseline(name, content);
        }
    }
}

#[test]
fn coordinates_accept_punctuation() {
    assert_matches_baseline(
        "manager.txt",
        "3,7\n3\n2;6\n(2, 6)\n[0,1]\n2,\n\"1\",\"3\"\n0, 6\n",
    );
    assert_matches_baseline("manager.txt", "3 7\n3 (2,6) (2,6) (0,1)\n2\n(1,3) (0,6)\n");
}

#[test]
fn probabilities_accept_several_notations() {
    for text in [
        ".9\n5e-2\n15%\n0,3",
        "0.9,0.05,0.15,0.3",
        "0,9 0,05 0,15 0,3",
        "0,9; 0,05, 15 %;30%,",
        "90%,5%,15%,30%",
    ] {
        assert_matches_baseline("aphids.txt", text);
    }
    let listed = create_valid_directory()
        .with_file("aphids.txt", "1,0,0,1")
        .run(ARGUMENTS)
        .expect_success();
    assert_eq!(
        listed,
        create_valid_directory()
            .with_file("aphids.txt", "1 0 0 1")
            .run(ARGUMENTS)
            .expect_success()
    );
}

#[test]
fn file_names_are_case_insensitive() {
    let directory = TestDirectory::new()
        .with_file("MANAGER.txt", MANAGER)
        .with_file("Aphids.TXT", APHIDS)
        .with_file("Ladybugs.txt", LADYBUGS);
    assert_eq!(
        directory.run(ARGUMENTS).expect_success(),
        create_valid_directory().run(ARGUMENTS).expect_success()
    );
}

#[test]
fn permuted_names_warn_once_and_ordered_names_do_not() {
    assert_matches_baseline(
        "aphids.txt",
        "move = 0.9\nkill = 0.05\nhelp = 0.15\nbirth = 0.3",
    );
    let result = create_valid_directory()
        .with_file(
            "aphids.txt",
            "birth = 0.3\nmove = 0.9\nkill = 0.05\nhelp = 0.15",
        )
        .run(ARGUMENTS);
    assert_eq!(
        filter_warnings("aphids.txt", &result),
        [
            "foodweb: aphids.txt: the values are assigned by name, in the order birth, move, kill, help"
        ]
    );
    assert_eq!(
        result.stdout,
        create_valid_directory().run(ARGUMENTS).expect_success()
    );
}

#[test]
fn assignment_is_rejected_unless_flag_overrides_it() {
    let with_flag = format!("{ARGUMENTS} --life 20");
    for (name, text) in FILES {
        let directory = create_valid_directory().with_file(name, format!("life = 30\n{text}"));
        directory
            .run(ARGUMENTS)
            .assert_input_error(&[&format!("{name}, line 1: "), "pass it as --life"]);
        let result = directory.run(&with_flag);
        assert_eq!(
            filter_warnings(name, &result),
            [format!(
                "foodweb: {name}, line 1: --life overrides \"life = 30\""
            )]
        );
        assert_eq!(
            result.stdout,
            create_valid_directory().run(&with_flag).expect_success()
        );
    }
}

#[test]
fn non_plain_text_error_says_how_to_save() {
    let run_with_content = |content: &[u8]| {
        create_valid_directory()
            .with_file("aphids.txt", content)
            .run(ARGUMENTS)
    };
    run_with_content(b"{\\rtf1\\ansi\n0.9\\\n0.05\\\n0.15\\\n0.3}")
        .assert_input_error(&["save it as plain text"]);
    run_with_content(b"0.9\xa00.05 0.15 0.3").assert_input_error(&["save the file as UTF-8"]);
}

#[test]
fn misnamed_file_error_names_first_in_sorted_order() {
    let names = [
        "aphids.ini",
        "aphids.rtf",
        "aphids.cfg",
        "aphids.text",
        "aphids.conf",
        "aphids.txt.txt",
    ];
    let mut directory = TestDirectory::new();
    for name in names {
        directory = directory.with_file(name, "");
    }
    directory.run(ARGUMENTS).assert_input_error(&["aphids.cfg"]);
}

#[test]
fn misnamed_file_is_rejected_but_unrelated_files_are_ignored() {
    for (actual_name, expected_name) in [
        ("manager.txt.txt", "manager.txt"),
        ("Aphid.txt", "aphids.txt"),
        ("aphids.conf", "aphids.txt"),
        ("aphidConfig.txt", "aphids.txt"),
        ("ladybirds.txt", "ladybugs.txt"),
        ("Ladybird.conf", "ladybugs.txt"),
        ("aphids .txt", "aphids.txt"),
        ("ladybugs.rtf", "ladybugs.txt"),
        ("ladybug.txt.rtf", "ladybugs.txt"),
    ] {
        TestDirectory::new()
            .with_file(actual_name, "")
            .run(ARGUMENTS)
            .assert_input_error(&[actual_name, &format!("{expected_name}: ")]);
        assert_eq!(
            create_valid_directory()
                .with_file(actual_name, "")
                .run(ARGUMENTS)
                .status,
            Some(0)
        );
    }
    for other in [
        "aphids.txt.bak",
        "aphids.txt~",
        "aphids.csv",
        "aphid.cpp",
        "AphidConfig.h",
        "ladybirds.csv",
        "aphids",
        "aphids-old.txt",
    ] {
        assert_eq!(
            TestDirectory::new()
                .with_file(other, "")
                .run(ARGUMENTS)
                .expect_success(),
            run_program(ARGUMENTS).expect_success(),
            "{other}"
        );
    }
}

#[test]
fn positions_must_fit_effective_size_unless_count_overrides_them() {
    create_valid_directory()
        .run("--size 2x7")
        .assert_input_error(&["manager.txt, line 3", "2x7"]);
    let table = create_valid_directory()
        .run("--size 2x7 --aphids 50% --steps 0 --format csv")
        .parse_table();
    assert_eq!(table.last().numbers(["aphids", "ladybugs"]), [7, 2]);
}

#[test]
fn unreadable_or_oversized_file_is_rejected() {
    let directory = TestDirectory::new();
    fs::create_dir(directory.path().join("aphids.txt")).unwrap();
    directory
        .run(ARGUMENTS)
        .assert_input_error(&["aphids.txt: cannot be read"]);

    for (name, bytes, limit) in [
        ("aphids.txt", 1_000_001, "1 MB"),
        ("manager.txt", 1_000_000_001, "1 GB"),
    ] {
        let directory = TestDirectory::new();
        let file = fs::File::create(directory.path().join(name)).unwrap();
        file.set_len(bytes).unwrap();
        directory
            .run(ARGUMENTS)
            .assert_input_error(&[&format!("{name}: the size exceeds the limit of {limit}")]);
    }
    assert_matches_baseline(
        "aphids.txt",
        APHIDS.to_string() + &" ".repeat(1_000_000 - APHIDS.len()),
    );
}

#[test]
fn assignment_of_the_effective_value_is_accepted_in_any_file() {
    for (name, text) in FILES {
        for arguments in [
            "order = oldest",
            "stop = extinction",
            "every = 1",
            "ladybug-turn = 0.1",
        ] {
            assert_matches_baseline(name, format!("{arguments}\n{text}"));
        }
        create_valid_directory()
            .with_file(name, format!("order = oldest\norder = random\n{text}"))
            .run(ARGUMENTS)
            .assert_input_error(&["line 2: ", "--order"]);
    }
}

#[test]
fn other_species_name_as_first_or_last_line_is_rejected() {
    for (text, arguments) in [
        (format!("Ladybugs\n{APHIDS}"), 1),
        (format!("[ladybirds]\n{APHIDS}"), 1),
        (format!("{APHIDS}(c) Ladybugs\n"), 5),
    ] {
        create_valid_directory()
            .with_file("aphids.txt", text)
            .run(ARGUMENTS)
            .assert_input_error(&[
                &format!("aphids.txt, line {arguments}: "),
                "names the ladybugs",
            ]);
    }
    assert_matches_baseline(
        "aphids.txt",
        format!("Aphids and ladybugs\n{APHIDS}(b) Aphids"),
    );
}
