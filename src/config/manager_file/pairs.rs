//! Detects a count that is really a coordinate, as the 1 in `Aphids: (1, 5), (4, 1)`.

use crate::config::{CLOSING_BRACKETS, NumberToken, OPENING_BRACKETS};

/// The bytes searched on each side of a token. This covers a pair in indented JSON.
const MAX_DISTANCE: usize = 100;

/// Whether `token`, a part of `content`, is one of exactly two numbers in a pair of brackets.
pub fn is_in_bracketed_pair(token: &NumberToken, content: &str) -> bool {
    let Some(range) = content.substr_range(token.text) else {
        return false;
    };
    let start = content.floor_char_boundary(range.start.saturating_sub(MAX_DISTANCE));
    let end = content.floor_char_boundary(range.end + MAX_DISTANCE);
    let is_in_number_list =
        |c: char| c.is_ascii_digit() || c.is_whitespace() || matches!(c, '.' | ',' | ';' | '，');
    let before = content[start..range.start].trim_end_matches(is_in_number_list);
    let after = content[range.end..end].trim_start_matches(is_in_number_list);

    let enclosed = &content[start + before.len()..end - after.len()];
    let numbers = enclosed
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .filter(|number| !number.is_empty());
    before.ends_with(OPENING_BRACKETS)
        && after.starts_with(CLOSING_BRACKETS)
        && numbers.count() == 2
}
