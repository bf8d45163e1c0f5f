use super::*;

const DECIMALS: NumberSyntax = NumberSyntax {
    has_decimals: true,
    strips_bullets: false,
    choices: &["shy", "bold"],
};

/// Formats each retained line as its line number and its text.
fn format_lines(text: &str) -> Vec<String> {
    Lines::new(text, DECIMALS)
        .map(|line| format!("{} {}", line.number, line.text))
        .collect()
}

fn tokenize<'a>(text: &'a str, syntax: NumberSyntax<'a>) -> Vec<NumberToken<'a>> {
    Lines::new(text, syntax)
        .flat_map(|line| line.tokens())
        .collect()
}

fn list_token_texts(text: &str) -> Vec<&str> {
    tokenize(text, DECIMALS)
        .iter()
        .map(|number| number.text)
        .collect()
}

#[test]
fn lf_crlf_and_cr_each_end_one_line() {
    assert_eq!(
        format_lines("a\nb\r\nc\rd\n\r\n\re"),
        ["1 a", "2 b", "3 c", "4 d", "7 e"]
    );
}

#[test]
fn comments_and_separator_lines_are_skipped_but_percent_signs_are_kept() {
    assert_eq!(
        format_lines("# 1\n 2 # 3\n4// 5\n-----\n6/7\n%,%"),
        ["2 2", "3 4", "5 6/7", "6 %,%"]
    );
}

#[test]
fn list_marker_is_stripped_but_decimal_number_is_kept() {
    assert_eq!(
        list_token_texts("1. 0.6\n12) 0.7\n1.\n0. 15\n1.5 x"),
        ["0.6", "0.7", "1.", "0.", "15", "1.5"]
    );
}

#[test]
fn commented_out_line_has_no_tokens_and_no_assignment() {
    assert_eq!(list_token_texts("; 1\n% 2\n;3"), ["3"]);
    let assignments: Vec<_> = Lines::new("; a = b\nc: d;\ne", DECIMALS)
        .map(|line| line.assignment())
        .collect();
    assert_eq!(assignments, [None, Some(("c", "d")), None]);
}

#[test]
fn token_has_line_prefix_and_suffix() {
    let first = NumberToken {
        text: "0.6",
        line: 2,
        index: 0,
        prefix: "move =",
        suffix: "at most",
    };
    let second = NumberToken {
        text: "7",
        line: 2,
        index: 1,
        prefix: "at most",
        suffix: "days",
    };
    assert_eq!(
        tokenize("\n\"move = 0.6, (at most) 7 [days]", DECIMALS),
        [first, second]
    );
    assert!(first.is_assigned() && first.has_line_prefix());
    assert!(!second.is_assigned() && !second.has_line_prefix());
}

#[test]
fn malformed_number_is_still_a_token() {
    for text in [
        "0.15f", "-0.1", "−1", ".5", "+.5", "1/10", "1 / 10", "½", "０.１", "NaN", "2k", "Bold",
    ] {
        assert_eq!(list_token_texts(text), [text]);
    }
    for text in ["O", "- x", "/* a */", ".....", "nanny", "boldly"] {
        assert_eq!(list_token_texts(text), [""; 0], "{text}");
    }
}

#[test]
fn token_needs_separator_or_sign_unless_attached_to_first_name() {
    assert_eq!(
        list_token_texts("a=1 b:2 c->3 d：4 e|5\u{200b}6\u{a0}7"),
        ["1", "2", "3", "4", "5", "6", "7"]
    );
    assert_eq!(
        list_token_texts("move0.6\nsharks12\ntunas5%\nkill2 = 0.3\n1 p2"),
        ["0.6", "12", "5%", "0.3", "1"]
    );
}

#[test]
fn comma_is_decimal_only_outside_a_list() {
    assert_eq!(
        list_token_texts("0,7; 0,05, 1,00E-02"),
        ["0,7", "0,05", "1,00E-02"]
    );
    assert_eq!(list_token_texts("1,0,0,1"), ["1", "0", "0", "1"]);
    assert_eq!(
        list_token_texts("0.7,1\n1,0.2\n5%,6\nstarve,14,4"),
        ["0.7", "1", "1", "0.2", "5%", "6", "14", "4"]
    );
}

#[test]
fn position_syntax_has_no_decimal_commas_or_units() {
    let numbers = tokenize("3,5 %", NumberSyntax::default());
    assert_eq!(
        Vec::from_iter(numbers.iter().map(|number| number.text)),
        ["3", "5"]
    );
}

#[test]
fn coordinate_fast_path_accepts_only_two_integers() {
    let mut lines = Lines::new("3 5\r\n04,7\n1 2 3\n", NumberSyntax::default());
    assert_eq!(lines.try_parse_coordinate_line(), Some(([3, 5], 1)));
    assert_eq!(lines.try_parse_coordinate_line(), Some(([4, 7], 2)));
    assert_eq!(lines.try_parse_coordinate_line(), None);
    assert_eq!(lines.next().unwrap().text, "1 2 3");
    for text in ["3\n5\n", "3 5 x\n", "3 -5\n", "3 99999999999\n", "3.5\n"] {
        assert_eq!(
            Lines::new(text, NumberSyntax::default()).try_parse_coordinate_line(),
            None,
            "{text}"
        );
    }
}

#[test]
fn percent_sign_and_height_are_part_of_token() {
    assert_eq!(list_token_texts("70 % 3"), ["70 %", "3"]);
    for size in ["12x8", "12 X 8", "12×8", "12 * 8", "12 by 8"] {
        assert_eq!(
            tokenize(size, NumberSyntax::default())[0].split_dimensions(),
            Some(("12", "8"))
        );
    }
    assert_eq!(
        list_token_texts("12 x y 8 0.5 x 2"),
        ["12", "8", "0.5", "2"]
    );
}
