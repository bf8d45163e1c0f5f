//! Files with hints, bullets, second candidates and comments.

use crate::config::testing::{
    COLUMN, NAMED, SchemaFixture, VALUES, assert_aphids_rejected, assert_rejected,
    parse_and_get_warnings,
};

/// Returns `NAMED` with its first line replaced by `line`.
fn replace_first_line(line: &str) -> String {
    NAMED.replace("move = 0.9", line)
}

#[test]
fn hint_between_label_and_sign_is_not_a_value() {
    for line in [
        "move (default 0.7): 0.9",
        "move (0 to 1): 0.9",
        "move [0..1] = 0.9",
        "move[0.7]=0.9",
        "move [70%]: 0.9",
        "\"move (0-1)\": 0.9,",
        "move（0到1）：0.9",
        "move (0-1): 0.9 per step",
        "move (0.9): 8 directions",
    ] {
        assert_eq!(
            parse_and_get_warnings(&replace_first_line(line)),
            [""; 0],
            "{line}"
        );
    }
    parse_and_get_warnings("move [0.7]: 0.9, kill [0.2]: 0.05, help [0.1]: 0.15, birth [0.4]: 0.3");
    parse_and_get_warnings(
        "birth (max 1): 0.3\nmove (max 1): 0.9\nkill (max 1): 0.05\nhelp (max 1): 0.15",
    );
    assert_aphids_rejected(&replace_first_line("move (0 to 100%): 1"), 1, "such as 5%");
}

#[test]
fn second_candidate_on_a_labelled_line_is_rejected() {
    for line in [
        "move 1 cell: 0.9",
        "move 1 step: 0.9",
        "move 0.7 -> 0.9",
        "move 0.7 → 0.9",
        "move = 1 - 0.1",
        "move = 1 at most -0.1",
        "move = 0.45 * 2",
        "move = 0.45 + 0.45",
        "move,0 to 1,0.9",
        "| move | 1 float | 0.9 |",
        "move   1 float   0.9",
        "move (0.9): 1 cell per step",
        "move (0 to 1): 0.9 per step",
        "move [0.7]: 90 percent",
    ] {
        assert_aphids_rejected(
            &replace_first_line(line),
            1,
            "two candidates for aphid-move",
        );
    }
    assert_aphids_rejected(&replace_first_line("move = 1 -0.1"), 1, "\"-0.1\"");
}

#[test]
fn other_numbers_on_a_labelled_line_are_remarks() {
    for line in [
        "move = 0.9 (default: 0.7)",
        "move = 0.9 goes 1 cell",
        "move = 0.9 - 90% of the time",
        "move = 0.9 must be < 1",
        "move = 0.9 directions: 8",
        "move,0.9,\"see Section 2.2\"",
    ] {
        assert_eq!(
            parse_and_get_warnings(&replace_first_line(line)),
            [""; 0],
            "{line}"
        );
    }
}

#[test]
fn bulleted_line_holds_a_value_only_if_the_others_hold_too_few() {
    for text in [
        "- 0.9\n- 0.05\n- 0.15\n- 0.3",
        "Birth 0.5 experiment\n• 0.9\n• 0.05\n• 0.15\n• 0.3",
        "a) 0.9\nb) 0.05\n(c) 0.15\nD. 0.3",
        "0.9\n0.05\n0.15\n0.3\n- 1 run died out",
        "0.9，0.05、（0.15）0.3\u{1a}",
    ] {
        assert_eq!(parse_and_get_warnings(text), [""; 0], "{text}");
    }
    assert_aphids_rejected("-0.9\n- 0.05\n- 0.15\n- 0.3", 1, "\"-0.9\"");
}

#[test]
fn two_different_sets_of_values_are_rejected() {
    let named = NAMED.replace(" =", "");
    assert_aphids_rejected(&format!("0.7 0.2 0.1 0.4\n{named}"), 2, "two sets");
    assert_aphids_rejected(&format!("{named}Old:\n0.9 0.05 0.15 0.4"), 4, "two sets");
    assert_aphids_rejected(
        "1 float move: 0.9\n1 float kill: 0.05\n1 float help: 0.15\n1 float birth: 0.3",
        1,
        "two sets",
    );
    parse_and_get_warnings(&format!("{VALUES}\n{named}"));
    parse_and_get_warnings(&format!("{VALUES}\nmove 0.7\nkill 0.2\nhelp 0.1"));
}

#[test]
fn labels_that_both_contain_both_names_are_rejected() {
    let text = "move = 0.9\nkill_with_help = 0.15\nkill_without_help = 0.05\nbirth = 0.3";
    assert_aphids_rejected(text, 3, "both contain the names kill and help");
    parse_and_get_warnings("move = 0.9\nkill = 0.05\nkill_with_help = 0.15\nbirth = 0.3");
}

#[test]
fn comments_that_contradict_the_order_are_rejected_without_advising_a_comment() {
    for (text, line) in [
        ("0.3 # birth\n0.9 # move\n0.05\n0.15", 1),
        ("0.9 // move\n0.15 // help\n0.05 // kill\n0.3 // birth", 2),
        ("# move\n0.9\n# help\n0.15\n# kill\n0.05\n# birth\n0.3", 3),
        ("# birth move kill help\n0.3 0.9 0.05 0.15", 1),
        ("0.3 0.9 0.05 0.15 # birth, move, kill, help", 1),
        ("0.7 # move\n0.2 # turn\n0.4 # kill\n0.2 # birth", 2),
    ] {
        assert_aphids_rejected(text, line, "contradicts the order");
        assert!(
            !SchemaFixture::aphids()
                .parse(text)
                .unwrap_err()
                .contains("put #")
        );
    }
}

#[test]
fn comments_in_order_or_in_prose_are_ignored() {
    for text in [
        "# move\n0.9\n# kill\n0.05\n# help\n0.15\n# birth\n0.3",
        "0.9\n# move\n0.05\n# kill\n0.15\n# help\n0.3\n# birth",
        "# move, kill\n0.9\n0.05\n# help, birth\n0.15\n0.3",
        "0.9 # move\n0.05 # kill\n0.15 # kill\n0.3 # birth",
        "0.9 # they breed\n0.05\n0.15\n0.3 # they move",
        "# birth 0.4, move 0.7, kill 0.2, help 0.1\n0.9 0.05 0.15 0.3",
        "move = 0.9 # birth\nkill = 0.05 # move\nhelp = 0.15\nbirth = 0.3",
        "# birth\n# help\n0.9\n0.05\n0.15\n0.3",
    ] {
        assert_eq!(parse_and_get_warnings(text), [""; 0], "{text}");
    }
}

#[test]
fn missing_value_error_names_the_skipped_line() {
    for (text, line) in [
        ("0.9\nO.2\n0.15\n0.3", 2),
        ("O.9\n0.05\n0.15\n0.3", 1),
        ("Version 1\n0.9\n0.05\nnone\n0.3", 4),
        ("Version 1\n0.9\nO.2\n0.15\n0.3", 3),
        ("Bewegung: 0.9\nTöten: 0.05\nHilfe: 0.15\nGeburt: 0.3", 1),
        ("0.9\nTöten 0.05\n0.15\n0.3", 2),
    ] {
        assert_aphids_rejected(text, line, &format!("on line {line} was skipped"));
    }
}

#[test]
fn warnings_are_limited_to_ten_and_a_count() {
    let warnings = parse_and_get_warnings(&format!("{COLUMN}{}", "x = 1\n".repeat(25)));
    assert_eq!(warnings.len(), 11);
    assert_eq!(warnings[10], "file: 15 more warnings are not shown");
}

#[test]
fn integer_values_may_be_written_as_decimals() {
    let parse = |last: &str| {
        SchemaFixture::wator().parse(&format!("1e1 20.0 3.0e+01 11 4 13 7 3 1e+05 {last}"))
    };
    assert_eq!(parse("5.").unwrap().values, "10 20 30 11 4 13 7 3 100000 5");
    assert_rejected(parse("1.000"), 1, "\"1.000\"");
}
