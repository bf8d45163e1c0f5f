use crate::config::testing::{
    COLUMN, FLEE, NAMED, SchemaFixture, VALUES, assert_aphids_rejected, assert_rejected,
    parse_and_get_warnings,
};

#[test]
fn assignment_is_effective_overridden_or_rejected() {
    for (assignment, same, other) in [
        ("life = 30", "life 30", "life 20"),
        ("Life: 30 (each)", "life 30", "life 20"),
        ("int life = 30 steps", "life 30", "life 20"),
        ("seed: 7", "seed 7", "seed 1"),
        ("edges = wrap", "edges wrap", "edges mirror"),
        ("rows = 20", "size 5x20", "size 20x5"),
        ("size = 5 20", "size 5x20", "size 20x5"),
        ("rows: 20, cols: 5", "size 5x20", "size 20x5"),
        ("ladybug-turn = 0.1", "ladybug-turn 0.1", "ladybug-turn 0.2"),
    ] {
        let flag = same.split(' ').next().unwrap();
        for (text, line) in [
            (format!("{COLUMN}{assignment}"), 5),
            (format!("{assignment}\n{NAMED}"), 1),
            (format!("0.9\n{assignment}\n0.05\n0.15\n0.3"), 2),
        ] {
            assert_aphids_rejected(&text, line, &format!("pass it as --{flag},"));
            let warnings = |flags| {
                SchemaFixture::aphids()
                    .parse_with_flags(&text, flags)
                    .unwrap()
                    .warnings
            };
            assert_eq!(warnings(same), [""; 0], "{text}");
            assert_eq!(
                warnings(other),
                [format!(
                    "file, line {line}: --{flag} overrides \"{assignment}\""
                )]
            );
        }
    }
}

#[test]
fn assignment_is_detected_after_values_and_without_sign_in_named_file() {
    assert_aphids_rejected(&format!("{VALUES} life=30"), 1, "pass it as --life");
    assert_aphids_rejected(
        "move=0.9 kill=0.05 help=0.15 birth=0.3 life=30",
        1,
        "pass it as --life",
    );
    assert_aphids_rejected(&format!("{NAMED}life 30"), 5, "pass it as --life");
    assert_aphids_rejected(
        &format!("{NAMED}move: 0.5 now"),
        5,
        "pass it as --aphid-move",
    );
    assert_aphids_rejected(
        &format!("{NAMED}move,0.5 (new)"),
        5,
        "pass it as --aphid-move",
    );
    assert_aphids_rejected(
        &format!("kill = 0.5\n{COLUMN}"),
        1,
        "pass it as --aphid-kill",
    );
    for text in [
        format!("{COLUMN}life 30"),
        format!("{COLUMN}kill = 5%"),
        format!("World 1\n{NAMED}life 30 would be nice"),
        COLUMN.replace("0.05", "0.05 (kill = 0.5 before), life: 3"),
    ] {
        assert_eq!(parse_and_get_warnings(&text), [""; 0], "{text}");
    }
}

#[test]
fn unknown_name_after_values_warns_unless_in_remark() {
    assert_eq!(
        parse_and_get_warnings("move=0.9 kill=0.05 help=0.15 birth=0.3 fle=9").len(),
        1
    );
    assert_eq!(
        parse_and_get_warnings(&COLUMN.replace("0.05", "0.05 (before = 0.5)")),
        [""; 0]
    );
}

#[test]
fn remark_starting_with_flag_name_is_not_an_assignment() {
    assert_eq!(
        parse_and_get_warnings(&format!("{COLUMN}Cells: 96")).len(),
        1
    );
    assert_eq!(
        parse_and_get_warnings(&format!("{COLUMN}Life: 30 would be nice")).len(),
        1
    );
}

#[test]
fn unknown_name_warns_and_is_rejected_if_optional_value_is_missing() {
    let with_flee = SchemaFixture::aphids().with_parameter(4, FLEE);
    for (values, typo) in [
        (COLUMN, "fle = 0.9"),
        (COLUMN, "fle: 0.9"),
        (NAMED, "fle = 90"),
        (NAMED, "fle 0.9"),
    ] {
        let text = format!("{values}{typo}");
        let warning =
            format!("file, line 5: \"{typo}\" is not used; the names are move, kill, help, birth");
        assert_eq!(parse_and_get_warnings(&text), [warning]);
        assert_rejected(
            with_flee.parse(&text),
            5,
            "one of the names move, kill, help, birth, flee,",
        );
        assert_eq!(
            with_flee
                .parse(&format!("{values}flee = 0.8\n{typo}"))
                .unwrap()
                .warnings
                .len(),
            1
        );
    }
    for title in ["Student: 100001", "Assignment 1", "Date: 12/03/2015"] {
        assert!(
            with_flee.parse(&format!("{title}\n{NAMED}")).is_ok(),
            "{title}"
        );
    }
}
