use super::*;
use crate::config::NumberSyntax;
use crate::config::testing::SchemaFixture;

/// Returns the values of the aphid file `text` under each `PrefixPolicy`.
fn collect_values_by_policy(text: &str) -> [String; 4] {
    let matcher = SchemaFixture::aphids().build_matcher();
    PrefixPolicy::ALL.map(|prefix_policy| {
        let values = ValueTokens::new(
            Lines::new(text, NumberSyntax::default()),
            &matcher,
            prefix_policy,
        );
        values.map(|value| value.text).collect()
    })
}

#[test]
fn each_policy_allows_more_prefixes_but_no_unknown_ones() {
    assert_eq!(
        collect_values_by_policy("1\nmy move = 2\nkill 3\nit helps 4\nVersion: 5"),
        ["1", "12", "123", "1234"]
    );
}

#[test]
fn external_flag_line_has_no_value_despite_known_word() {
    let added = crate::Parameter::probability("shark-nap", 0.5, "");
    let mut file = SchemaFixture::wator();
    file.flags.push(added);
    let matcher = file.build_matcher();
    let lines = Lines::new("shark-nap = 1\nsharks = 2", NumberSyntax::default());
    let values = ValueTokens::new(lines, &matcher, PrefixPolicy::Mention);
    assert_eq!(String::from_iter(values.map(|value| value.text)), "2");
}

#[test]
fn remark_extends_to_line_end_unless_it_is_a_name() {
    assert_eq!(collect_values_by_policy("1 2 was 8 9\n3"), ["123"; 4]);
    assert_eq!(
        collect_values_by_policy("1 moves 2\n3"),
        ["13", "13", "13", "123"]
    );
    assert_eq!(
        collect_values_by_policy("move = 1, kill = 2 help 3\n4"),
        ["4", "124", "1234", "1234"]
    );
}

#[test]
fn remark_ends_at_next_token_in_single_line_file() {
    assert_eq!(
        collect_values_by_policy("Version 9\n1 a 2 b 3 life = 8"),
        ["123"; 4]
    );
    assert_eq!(collect_values_by_policy("1 a = 2 life 3"), ["123"; 4]);
}

#[test]
fn skipped_lines_end_at_next_value() {
    let matcher = SchemaFixture::aphids().build_matcher();
    let lines = Lines::new("a\n1 2\nb\nc\n3\nd", NumberSyntax::default());
    let mut values = ValueTokens::new(lines, &matcher, PrefixPolicy::Empty);
    for expected in ["a", "", "bc", "d"] {
        assert_eq!(
            String::from_iter(values.peek_skipped_lines().map(|line| line.text)),
            expected
        );
        values.next();
    }
}
