use super::*;
use crate::config::testing::{SchemaFixture, assert_rejected, create_source};

const EXPECTED: &str = "3x7; aphids 2,6 2,6 0,1; ladybugs 1,3 0,6";

/// Parses `content` with spiders as an optional third species, and formats the size and the lists.
fn parse_and_format(content: &str) -> Result<String, String> {
    let fixture = SchemaFixture::aphids();
    let directory = InputDirectory::new("".as_ref(), &fixture.flags, &fixture.species);
    let sections = [
        GRID,
        fixture.species[0],
        fixture.species[1],
        declare_population("spiders"),
    ];
    let parsed = parser::parse(
        &create_source(content),
        &sections,
        &directory,
        ASSIGNMENT_DEFAULTS_SOURCE,
        &Settings::default(),
    )
    .map_err(|error| error.to_string())?;
    parsed
        .diagnostics
        .check_assignments(&parsed.settings)
        .map_err(|error| error.to_string())?;
    let size = parsed.settings.size().unwrap();
    let mut formatted = size.to_string();
    for list in parsed.lists {
        list.check_bounds(size).map_err(|error| error.to_string())?;
        formatted += &format!("; {}", list.species);
        for Position { x, y, .. } in list.positions {
            formatted += &format!(" {x},{y}");
        }
    }
    Ok(formatted)
}

fn format_file(size: &str, aphids: &str, ladybugs: &str) -> String {
    format!("{size}\n{aphids}\n2 6\n2 6\n0 1\n{ladybugs}\n1 3\n0 6")
}

#[test]
fn size_accepts_separators_and_labels() {
    for size in [
        "3 7",
        "3\n7",
        "3x7",
        "3 by 7 cells",
        "size = 3X7",
        "Size: 3 7",
        "World 3 7",
        "gridX 3\ngridY 7",
        "Size 9x9\n3 7",
        "rows = 7\n3 7",
        "width=3 height=7",
        "3 columns, 7 rows",
        "3 7 (rows are y, columns are x)",
    ] {
        assert_eq!(
            parse_and_format(&format_file(size, "3", "2")).unwrap(),
            EXPECTED,
            "{size}"
        );
    }
}

#[test]
fn count_accepts_section_label_name_or_remark() {
    for (aphids, ladybugs) in [
        ("Aphids\n3", "Ladybugs:\n-----\n2"),
        ("aphids = 3", "ladybugs = 2"),
        ("Aphids (3)", "Ladybugs (2)"),
        ("Aphids (3)\n3\nx y", "Part 2\n2\nx y"),
        ("3 aphids", "2 eaters of aphids"),
        ("3 prey", "2 (aphids only)"),
        ("Grid\n3", "2"),
        ("3", "2 fewer than aphids"),
        ("Number of aphids: 3", "numLadybirds = 2"),
    ] {
        assert_eq!(
            parse_and_format(&format_file("3x7", aphids, ladybugs)).unwrap(),
            EXPECTED,
            "{aphids}"
        );
    }
}

#[test]
fn tokens_may_share_one_line_or_have_one_line_each() {
    let one_line = "3 7 3 2 6 2 6 0 1 2 1 3 0 6";
    for text in [
        one_line,
        &one_line.replace(' ', "\n"),
        "3 7 3 2 6 2 6 0 1 aphids 2 1 3 0 6 ladybugs",
        "3 7 aphids 3 2 6 2 6 0 1 ladybugs 2 1 3 0 6",
        "3 7\nAphids: 3\n2 6\n2 6\n0 1\nLadybugs: 2\n1 3\n0 6\nAphids: 3",
        "3 7 3\n2 6 2 6\n0 1\n2 (1,3) (0,6)",
        "3 7\n3\n2 6 next to a ladybug\n2 6\nmore\n0 1\n2\n1 3\n0 6\nAphids: 3",
    ] {
        assert_eq!(parse_and_format(text).unwrap(), EXPECTED, "{text}");
    }
}

#[test]
fn added_species_list_is_optional() {
    assert_eq!(
        parse_and_format("3 7\naphids = 0\nladybugs = 0\nspiders = 0").unwrap(),
        "3x7; aphids; ladybugs; spiders"
    );
    assert_eq!(
        parse_and_format("3 7\n0\n0\nSpiders\n1\n2 5").unwrap(),
        "3x7; aphids; ladybugs; spiders 2,5"
    );
}

#[test]
fn label_after_empty_list_belongs_to_next_list() {
    assert_eq!(
        parse_and_format("3 7\n0\nLadybugs\n1\n2 5").unwrap(),
        "3x7; aphids; ladybugs 2,5"
    );
    assert_eq!(
        parse_and_format("3 7 aphids 0 ladybugs 1 2 5").unwrap(),
        "3x7; aphids; ladybugs 2,5"
    );
}

#[test]
fn permuted_lists_are_rejected() {
    for (text, line) in [
        ("3 7\nLadybugs\n0\nAphids\n0", 2),
        ("3 7\nLadybugs 0\nAphids 0", 2),
        ("3 7 ladybugs = 0 aphids = 0", 1),
        ("3 7\nGrid\n0 ladybugs placed here\n0 wolves", 3),
        ("3 7\nladybugs = 0\naphids = 0", 2),
        ("3 7\n0 ladybugs\n0", 2),
        ("3 7\nLadybugs\n0 fewer than aphids\n0", 2),
        ("3 7\n0 ladybugs placed here\n0 aphids placed here", 2),
        ("3 7\n1\n1 1 ladybug\n0", 3),
        ("3 7\n1\nLadybugs\n1 1\n0", 3),
        ("3 7\n2 1 1 2 2 ladybugs\n0", 2),
        ("3 7 1 ladybug 1 1 0", 1),
    ] {
        assert_rejected(
            parse_and_format(text),
            line,
            "keep the order size, aphids, ladybugs, spiders,",
        );
    }
}

#[test]
fn y_before_x_is_rejected_unless_symmetric() {
    for (text, line) in [
        (format_file("rows columns\n3 7", "3", "2"), 1),
        (format_file("3 7 rows and columns", "3", "2"), 1),
        (format_file("3x7 rows x columns", "3", "2"), 1),
        (format_file("Grid height: 3\nGrid width: 7", "3", "2"), 1),
        (format_file("3 rows in all\n7 columns in all", "3", "2"), 1),
        (format_file("7 7", "3\ny x", "2"), 3),
        (format_file("7 7", "Aphids (row, col)\n3", "2"), 2),
        (format_file("7 7", "Aphids (row, col): 3", "2"), 2),
        (format_file("7 7", "3 (row, col)", "2"), 2),
        ("7 7\n1\n1 2 y, x\n0".into(), 3),
    ] {
        assert_rejected(
            parse_and_format(&text),
            line,
            "the width first, and x before y",
        );
    }
    assert!(
        parse_and_format("7 7 rows and columns\n1 (row, col)\n3 3\n1\n1 2 top row, middle column")
            .is_ok()
    );
}

#[test]
fn ineffective_assignment_is_rejected() {
    assert_rejected(
        parse_and_format(&format_file("life 30\n3 7", "Aphids 3", "2")),
        1,
        "pass it as --life",
    );
    assert_rejected(
        parse_and_format(&format_file("Size: 9x9\n3 7", "3", "2")),
        1,
        "pass it as --size",
    );
    assert_rejected(
        parse_and_format(&format_file("3 7\ncols = 4", "3", "2")),
        2,
        "pass it as --size",
    );
    assert_rejected(
        parse_and_format(&format_file("3 7\naphid-move = 1", "aphids = 3", "2")),
        2,
        "pass it as --aphid-move",
    );
}

#[test]
fn invalid_token_error_has_line_and_token() {
    for (text, line, expected) in [
        (
            "",
            1,
            "found no numbers at all; write the size, then each count",
        ),
        ("0 7\n0\n0", 1, "1 to 100000000 cells, found \"0 7\""),
        (
            "20000x20000\n0\n0",
            1,
            "1 to 100000000 cells, found \"20000x20000\"",
        ),
        (
            "3 7\n100000001\n",
            2,
            "(0 to 100000000), found \"100000001\"",
        ),
        (
            "3 7\n1\n1 1\n100000000\n",
            4,
            "(0 to 99999999) after the 1 aphids counted on line 2",
        ),
        (
            "3 7\n2\n2 6\n3 6\n0",
            4,
            "\"3 6\" of one of the aphids is outside the 3x7 grid; x must be from 0 to 2, and y from 0 to 6",
        ),
        ("3 7\n0\n2\n2 6\n0 7", 5, "\"0 7\" of one of the ladybugs"),
        (
            "3 7\n1\n1 1\nWolves 0",
            3,
            "\"Wolves 0\" on line 4 was skipped as a title",
        ),
        (
            "Size 3 7\n4\n1 1\n1 1\n1 1\n0\n",
            6,
            "found the single number 0",
        ),
        ("3 7\n1\n-1 2\n0", 3, "found \"-1\""),
        ("3 7\n1\n1 2.5\n0", 3, "found \"2.5\""),
        (
            "3 7\n1\n1 1\n",
            3,
            "counted on line 2, found no more numbers",
        ),
        (
            "3 7\n0\n0\n0\n2",
            5,
            "follows the 0 spiders counted on line 4",
        ),
        (
            "3 7 2 1 1 0",
            1,
            "number 2 of the 2 aphids counted on line 1, found the single number 0",
        ),
        (
            "3 7\n2\n1 1\nl 2\n0",
            5,
            "\"l 2\" on line 4 was skipped as a title",
        ),
        (
            "3 7\naphids 2\n1 1\nladybugs 1 1\n0",
            4,
            "found \"ladybugs\"",
        ),
        (
            "Feld: 3x7\n1\n1 1\n0",
            4,
            "\"Feld: 3x7\" on line 1 was skipped as a title",
        ),
    ] {
        assert_rejected(parse_and_format(text), line, expected);
    }
}

#[test]
fn line_grouping_detects_wrong_count_with_matching_total() {
    assert_rejected(
        parse_and_format("3 7\n1\n1 1\n2 2\n1\n0 0"),
        4,
        "found the position \"2 2\"",
    );
    assert_rejected(
        parse_and_format("3 7\n2\n1 1\n1\n2 0"),
        4,
        "found the single number 1",
    );
    assert_rejected(
        parse_and_format("3 7\n1 1 1 1 2 2\n0"),
        2,
        "found the position \"1 2\"",
    );
}

#[test]
fn hints_bullets_and_decimal_integers_are_accepted() {
    for text in [
        &format_file(
            "Grid size (max 20x20): 3 7",
            "Aphids (1 integer): 3",
            "Ladybugs (2):",
        ),
        "3 7\n3\n- 2 6\n- 2 6\n- 0 1\n2\na) 1 3\nb) 0 6",
        "3.0 7e0\n3.0\n2.0 6.0\n（2，6）\n0 1\n2\n1 3\n0 6\u{1a}",
        "3 7 Aphids (3): 2 6 2 6 0 1 Ladybugs (2): 1 3 0 6",
        &format_file("Grid (3x7): 21 cells", "3 # aphids", "2 # ladybugs"),
        &format_file("3 7 # columns, rows", "3 # x y", "2 # they eat aphids"),
    ] {
        assert_eq!(parse_and_format(text).unwrap(), EXPECTED, "{text}");
    }
}

#[test]
fn second_reading_is_rejected() {
    for (text, line, expected) in [
        ("Size 9 9 -> 3 7\n0\n0", 1, "two candidates for size"),
        (
            "width = 3 + 1\nheight = 7\n0\n0",
            1,
            "two candidates for width",
        ),
        (
            "3 7\naphids = 0 -> 1\nladybugs = 0",
            2,
            "two candidates for aphids",
        ),
        (
            "9 9\nAphids: (1, 5), (4, 1)\nLadybugs: (6, 2)",
            2,
            "bracketed pair",
        ),
        (
            "{\"size\": [9, 9], \"aphids\": [[1, 5], [4, 1]], \"ladybugs\": [[6, 2]]}",
            1,
            "bracketed pair",
        ),
        ("7 3 # rows cols\n0\n0", 1, "contradicts the order"),
        ("7 # height\n3 # width\n0\n0", 2, "contradicts the order"),
        ("7 7\n1\n1 2 // y x\n0", 3, "contradicts the order"),
        (
            "3 7\n## Ladybugs\n1\n1 1\n## Aphids\n0",
            2,
            "contradicts the order",
        ),
    ] {
        assert_rejected(parse_and_format(text), line, expected);
    }
}
