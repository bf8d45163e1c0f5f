use crate::config::testing::{
    COLUMN, FLEE, NAMED, SchemaFixture, VALUES, assert_aphids_rejected, assert_rejected,
    create_source, parse_and_get_warnings,
};
use crate::parameter::{Kind, Parameter};

const WATOR_VALUES: &str = "10 20 30 11 4 13 7 3 12 5";

#[test]
fn ordered_values_parse_without_warning_despite_surrounding_text() {
    for text in [
        NAMED,
        "pm: 0.9\npalb: .05\npaln: 15 %\npb: 0,3",
        "name,value\nMove,0.9\nKill,0.05\n\"Help\",0.15\nBirth,0.3",
        "--aphid-move 0.9 aphid_kill=0.05, Aphids help 0.15; birth=0.3",
        "0.9, kill=0.05, help=0.15, birth=0.3",
        "0.9 move 0.05 kill 0.15 help 0.3",
        "0.9\n0.05\n0.15\n0.3\nmove kill help birth",
        "0.9\n0.05 0.15 0.3 kill, gang, birth",
        "0.9 0.05 0.15 0.3 move kill gang birth",
        "Run 2, birth, move, test\n0.9 0.05 0.15 0.3",
        "birth move my test\n0.9 0.05 0.15 0.3",
        "Before: birth 0.1, move 0.2, kill 0.3, help none\n0.9 0.05 0.15 0.3",
        "birth move kill gang too\n0.9 0.05 0.15 0.3",
        "how often it moves = 0.9\nkill = 0.05\nhelp = 0.15\nbirth = 0.3",
        "0.9\nkill = 0.05\n0.15\n0.3",
        "Birth 0.5 experiment\n0.9\n0.05\n0.15\n0.3",
        "0.9 0.05 0.15 0.3 version 1",
        "0.9 birth\n0.05 birth\n0.15 birth\n0.3 birth",
        "Before: birth 0.1, move 0.2, kill 0.3, help 0.4\n0.9 0.05 0.15 0.3",
        "move0.9\nkill0.05\nhelp0.15\nbirth0.3",
        "0.9 p1 0.05 p2 0.15 p3 0.3 p4",
        "1. Aphids\n0.9\n; 0.5\n0.05\n0.15\n0.3",
        "0.9 moving\n0.05 kill without help\n0.15 kill chance per friend\n0.3 babies",
        "0.9\n0.05 chance to remove a ladybug\n0.15\n0.3",
        "0.9\n0.05\n0.15\n0.3\nAphids breed, move, help and then kill.",
        "0.9 0.05 0.15 0.3\nAphids breed, move, help, kill",
        "Fast, more births, less killing, test\n0.9\n0.05\n0.15\n0.3",
        "Aphids breed, move, help and kill\n0.9 move\n0.05\n0.15\n0.3",
        "Aphids - 50% more help\n0.9 ninety percent\n0.05\n0.15\n0.3",
        "In percent\n90% of all\n5 % of all\n15%\n30%",
        "; move = 0.5\n% 50% more\nmove: 0.9\nkill: 0.05 0.15\nbirth: 0.3",
        "Moving\nmove = 0.9\nFighting\nkill = 0.05\nhelp = 0.15\nbirth = 0.3",
        "move 0.9\nkill 0.05\nhelp 0.15\nbirth 0.3 (was: 0.5)",
    ] {
        assert_eq!(parse_and_get_warnings(text), [""; 0], "{text}");
    }
}

#[test]
fn names_permute_values_in_any_layout_with_one_warning() {
    for text in [
        "birth = 0.3\nmove = 0.9\nkill = 0.05\nhelp = 0.15",
        "Aphid move experiment 3\nbirth probability: 0.3\nmove: 0.9\nP_alb: 0.05\nP_aln: 0.15",
        "0.3 births\n0.9 p_move\n0.05 0.15 palb paln",
        "0.3 birth 0.9 move 0.05 kill 0.15 help",
        "birth\n0.3\n\nmove\n\n0.9\nkill help\n0.05 0.15",
        "Chance:\n0.3 birth\nChance:\n0.9 move\nChance:\n0.05 kill\nChance:\n0.15 help",
        "birth,move,kill,help,notes\n0.3,0.9,0.05,0.15,low birth",
        "move kill help birth\nbirth move kill help\n-----\nMy aphids\n0.3\n0.9 moves fast\n0.05\n0.15",
        "; birth-move-kill-help\n0.3 0.9 0.05 0.15",
        "0.3 0.9 0.05 0.15\nbirth / move / kill / help",
        "0.3 0.9 0.05 0.15 birth move kill help",
        "birth,how often it moves,attack strength,gang\nMe,you,him,her\n0.3,0.9,0.05,0.15",
        "Run 2: birth (0-1), move (0-1), kill (0-1), help (0-1)\n0.3,0.9,0.05,0.15",
    ] {
        let warning = "file: the values are assigned by name, in the order birth, move, kill, help";
        assert_eq!(parse_and_get_warnings(text), [warning], "{text}");
    }
}

#[test]
fn ambiguous_labels_are_rejected_with_expected_order() {
    let hint = "keep the order move, kill, help, birth and put # before each remark";
    for (text, line) in [
        ("0.9\n0.05 pk\n0.15 kill\n0.3", 3),
        ("0.3 they breed\n0.05\n0.15\n0.9 they move", 1),
        ("0.9 move\n0.05 pcd\n0.15\n0.3", 2),
        ("move 0.9\nkill 0.05\nattack 0.15\nbirth 0.3", 3),
        (
            "my move: 0.2\nmy move: 0.9\nkill: 0.05\nhelp: 0.15\nbirth: 0.3",
            3,
        ),
        ("0.9 kill 0.05 help 0.15 birth 0.3", 1),
        (
            "High birth, low kill, no help, normal movement\n0.9 0.05 0.15 0.3",
            1,
        ),
    ] {
        assert_aphids_rejected(text, line, hint);
    }
}

#[test]
fn permuted_title_or_partial_header_is_rejected() {
    for (text, line) in [
        ("0.9\n0.3 0.05 0.15 birth, kill, gang", 2),
        ("0.15 0.9 0.05 0.3 gang move kill birth", 1),
        ("birth move kill help often\n0.3 0.9 0.05 0.15", 1),
        (
            "Run 2 of 3: birth, move, kill and help\n0.3 0.9 0.05 0.15",
            1,
        ),
    ] {
        assert_aphids_rejected(text, line, "put # before it");
    }
    for title in [
        "Aphids breed, move, kill and then help",
        "Aphids breed, move, kill, help",
        "birth move kill help.",
        "birth, move, kill, gang",
        "appetite, move, gang, fertility",
    ] {
        assert_aphids_rejected(&format!("{title}\n{COLUMN}"), 1, "put # before it");
    }
    assert_aphids_rejected(
        "birth move kill gang\n0.3 0.9 0.05 0.15",
        1,
        "put # before it",
    );
    assert_aphids_rejected(
        "0.3 0.9 0.05 0.15 birth move kill gang",
        1,
        "put # before it",
    );
    assert_aphids_rejected(
        &format!("{COLUMN}birth move kill help"),
        5,
        "put # before it",
    );
    assert_aphids_rejected(
        "0.9\n0.05 0.15 with help they kill\n0.3",
        2,
        "put # before it",
    );
    assert_aphids_rejected(
        "Title\n0.9\nmove\n0.05\nkill\n0.15\nhelp\n0.3\nbirth",
        3,
        "use # for a comment",
    );
}

#[test]
fn unit_separated_from_number_is_rejected() {
    assert_eq!(
        SchemaFixture::aphids()
            .parse("1 %\n1 % of all\n1%\n1")
            .unwrap()
            .values,
        "0.01 0.01 0.01 1"
    );
    for (text, line) in [
        ("0.9\n0.05\n1 per cent\n0.3", 3),
        ("0.9\n0.05\n1 help in percent\n0.3", 3),
        ("0.9\n0.05\n1 in 10\n0.3", 3),
        ("0.9\n0.05\n1 thousandth\n0.3", 3),
        ("move %: 1\n1\n1\n1", 1),
        ("%,%,%,%\n1\n1\n1\n1", 1),
        ("move %,kill %,help %,birth %\n1,1,1,1", 1),
        ("All in percent\n1\n1\n1\n1", 1),
    ] {
        assert_aphids_rejected(text, line, "such as 5%");
    }
    assert_aphids_rejected(
        "move = 0.9 % fast\n0.05\n0.15\n0.3",
        1,
        "no space before a percent sign",
    );
}

#[test]
fn invalid_value_error_has_line_and_token() {
    for (text, line, expected) in [
        (
            "",
            1,
            "is missing; write the values in the order move, kill, help, birth",
        ),
        (
            "0.1\n0.2\n0.3\n",
            3,
            "aphid-birth (a probability from 0 to 1",
        ),
        (
            "Kill 9\n0.1\r\n1.2\r\n0.3\r\n0.4",
            3,
            "aphid-kill (a probability",
        ),
        ("0.1\r0.2\r-0.3\r0.4", 3, "found \"-0.3\""),
        ("NaN\n0.2\n0.3\n0.4\n0.5", 1, "found \"NaN\""),
        ("0.1\nO.2\n0.3\n0.4\n0.5", 2, "found \"O.2\""),
        ("0.9\nlife 30\n0.05\n0.15\n0.3", 2, "use # for a comment"),
        (
            "0.9\nkil = 0.5\n0.05\n0.15\n0.3",
            2,
            "one of the names move, kill, help, birth",
        ),
        ("0.1\n0.20.3\n0.4", 2, "found \"0.20.3\""),
        ("1 / 2\n0.2\n0.3\n0.4", 1, "found \"1 / 2\""),
        (
            "speed 0.1\n0.2\n0.3\n0.4",
            1,
            "\"speed 0.1\" on line 1 was skipped as a title",
        ),
        (
            "mvoe = 0.1\nkill = 0.2\n0.3\n0.4",
            1,
            "\"mvoe = 0.1\" on line 1 was skipped as a title; start a value's line with the value, \
             or with one of the names move, kill, help, birth",
        ),
    ] {
        assert_aphids_rejected(text, line, expected);
    }
}

#[test]
fn trailing_number_is_rejected_if_valid_and_otherwise_warned() {
    for (text, line, parse) in [
        (
            "0.6 (60%)\n0.3 (30%)\n0.05 (5%)\n0.5 (50%)",
            3,
            "aphid-move 0.6, aphid-kill 0.6",
        ),
        (
            "1\n0.6\n0.3\n0.05\n0.5 % birth",
            5,
            "aphid-move 1, aphid-kill 0.6",
        ),
        (
            "1 run 0.6 a 0.3 b 0.05 c 0.5 d",
            1,
            "aphid-move 1, aphid-kill 0.6",
        ),
        (
            "0 0.6\n1 0.3\n2 0.05\n3 0.5",
            3,
            "aphid-move 0, aphid-kill 0.6, aphid-help 1",
        ),
    ] {
        assert_aphids_rejected(text, line, &format!("may be a stray number: {parse}"));
    }
    for extras in ["30\n100\n5\n7", "30\n0.5", "01/02/2027"] {
        for values in [COLUMN, NAMED] {
            let warning = "file, line 5: the numbers after the fourth are ignored";
            assert_eq!(
                parse_and_get_warnings(&format!("{values}{extras}")),
                [warning]
            );
        }
    }
    assert_eq!(parse_and_get_warnings(&format!("{VALUES} 30 0.5")).len(), 1);
    assert_rejected(
        SchemaFixture::wator().parse(&format!("15 15\n{WATOR_VALUES}")),
        2,
        "follows the 10 values",
    );
}

#[test]
fn missing_value_error_ignores_assignments_and_years() {
    for other in ["life = 1", "Year: 2027"] {
        assert_aphids_rejected(
            &format!("{other}\n0.9\n0.05\n0.15"),
            4,
            "is missing; write the values",
        );
    }
}

#[test]
fn has_required_values_only_after_last_value() {
    let file = SchemaFixture::wator();
    assert!(
        file.build_schema()
            .has_required_values(&create_source(WATOR_VALUES))
    );
    assert!(
        !file
            .build_schema()
            .has_required_values(&create_source(WATOR_VALUES.trim_suffix("5")))
    );
}

#[test]
fn added_parameter_is_optional_at_any_index() {
    let parse = |index, text: &str| {
        SchemaFixture::aphids()
            .with_parameter(index, FLEE)
            .parse(text)
            .map(|parse| parse.values)
    };
    assert_eq!(parse(4, COLUMN).unwrap(), "0.9 0.05 0.15 0.3 -");
    assert_eq!(parse(1, COLUMN).unwrap(), "0.9 - 0.05 0.15 0.3");
    assert_eq!(
        parse(1, "0.1 0.2 0.3 0.4 0.5").unwrap(),
        "0.1 0.2 0.3 0.4 0.5"
    );
    for flee in ["0.8", "flee = 0.8", "flee 0.8", "chance that it flees 0.8"] {
        assert_eq!(
            parse(4, &format!("{COLUMN}{flee}")).unwrap(),
            "0.9 0.05 0.15 0.3 0.8"
        );
    }
    assert_eq!(
        parse(4, &format!("Birth 0.5\n{COLUMN}")).unwrap(),
        "0.9 0.05 0.15 0.3 -"
    );
    assert_rejected(parse(4, "0.1 0.2 0.3"), 1, "aphid-birth");
    assert_rejected(parse(4, "0.1 0.2 0.3 0.4 9"), 1, "aphid-flee");
    assert_rejected(parse(4, &format!("{COLUMN}flee 9")), 5, "aphid-flee");
    assert_rejected(parse(4, "0.1\n0.2\n0.3\nflee = 0.4"), 4, "aphid-birth");

    let hide = Parameter::probability("aphid-hide", 0.5, "");
    let two_added = SchemaFixture::aphids()
        .with_parameter(1, FLEE)
        .with_parameter(2, hide);
    assert_rejected(two_added.parse("0.1 0.2 0.3 0.4 0.5"), 1, "aphid-birth");
    assert_eq!(
        two_added.parse(&format!("{NAMED}hide = 1")).unwrap().values,
        "0.9 - 1 0.05 0.15 0.3"
    );
}

#[test]
fn added_species_supports_all_kinds_and_optional_values() {
    let mut moths = SchemaFixture::aphids();
    moths.required.clear();
    moths.parameters = vec![
        Parameter::word("moth-mood", &["shy", "bold"], ""),
        Parameter::whole("moth-legs", (1, 9), 6, ""),
        Parameter::optional("moth-range", Kind::Size, ""),
        Parameter::optional("moth-eggs", Kind::Count, ""),
    ];
    moths
        .species
        .push(crate::config::manager_file::declare_population("moths"));
    let parse = |text| moths.parse(text).map(|parse| parse.values);
    assert_eq!(parse("Moths\nbold\n4\n3x2\n5%").unwrap(), "bold 4 3x2 5%");
    assert_eq!(
        parse("legs = 4\nmood = Bold\nrange: 3x2\neggs 5%").unwrap(),
        "bold 4 3x2 5%"
    );
    assert_eq!(parse("bold").unwrap(), "bold - - -");
    assert_eq!(parse("eggs = 7").unwrap(), "- - - 7");
    assert_rejected(parse("Moths"), 1, "is missing");
}

#[test]
fn wator_input_accepts_units_and_partial_names() {
    for text in [
        WATOR_VALUES.replace(' ', " steps\n"),
        "10 20 30 counts\n11 4 starve\n13 7 breed\n3 grow\n12 5 steps".into(),
        "sharks 10\ntunas 20\nalgae 30\nstarve 11\nstarve 4\nbreed 13\nbreed 7\n\
         grow 3\n12\n5 delay"
            .into(),
        "every=5 steps=12 grow=3 tunas=20 sharks=10 algae=30\nstarveTuna 4\nstarveShark 11\n\
         reproShark 13\nreproTuna 7"
            .into(),
    ] {
        assert_eq!(
            SchemaFixture::wator().parse(&text).unwrap().values,
            WATOR_VALUES,
            "{text}"
        );
    }
    assert_rejected(
        SchemaFixture::wator().parse("30 rows\n30 cols\n10 20 30 11 4 13 7 3"),
        1,
        "\"rows\"",
    );
}
