//! Finds the boundaries of number tokens.
//!
//! Any word that starts like a number is a token, so that `0.15f` is later rejected and not skipped
//! as text.

use crate::parameter::Decimal;

/// The characters that may precede the first digit of a token.
const SIGNS: [char; 6] = ['+', '-', '.', '/', '−', '–'];
/// The separators between a name and its value.
pub const ASSIGNMENTS: [char; 3] = ['=', ':', '：'];
pub const OPENING_BRACKETS: [char; 7] = ['(', '[', '{', '（', '［', '｛', '【'];
pub const CLOSING_BRACKETS: [char; 7] = [')', ']', '}', '）', '］', '｝', '】'];
/// Delimiters between the cells of a table row.
pub const CELL_DELIMITERS: [char; 7] = [',', ';', '|', '\t', '，', '；', '、'];
/// The separators between a width and a height.
const SIZE_SEPARATORS: [&str; 5] = ["x", "X", "×", "*", "by"];
/// The literals that programs write for non-finite results.
const NON_FINITE_LITERALS: [&str; 2] = ["nan", "inf"];

/// The number syntax of one kind of file.
#[derive(Clone, Copy, Default)]
pub struct NumberSyntax<'a> {
    /// Whether `0,7` and `70 %` are single tokens. False for `manager.txt`.
    pub has_decimals: bool,
    /// Whether a leading bullet or list letter (`-`, `a)`) is removed from each line.
    pub strips_bullets: bool,
    /// The values of word parameters, which are tokenized like numbers.
    pub choices: &'a [&'a str],
}

impl NumberSyntax<'_> {
    /// Returns the offset of the first token in `text`, or the length of `text` if it has none.
    #[inline]
    pub fn find_number_start(self, text: &str) -> usize {
        let mut starts_word = true;
        let mut hint_end = 0;
        for (offset, c) in text.char_indices() {
            if offset < hint_end {
                continue;
            }
            if is_separator(c) {
                starts_word = true;
                if c != ' ' && OPENING_BRACKETS.contains(&c) {
                    hint_end = self.find_hint_end(text, offset).unwrap_or(0);
                }
            } else if starts_word && (c.is_ascii_digit() || self.starts_with_value(&text[offset..]))
            {
                return offset;
            } else {
                starts_word = is_name_terminator(c);
            }
        }
        text.len()
    }

    /// Returns the offset of the closing bracket, if the bracket at offset `start` encloses a hint.
    ///
    /// A hint is the part of a label between its words and its sign: `move (default 0.7): 0.6`.
    fn find_hint_end(self, text: &str, start: usize) -> Option<usize> {
        let (label, bracketed) = text.split_at(start);
        let label = label.trim_end_matches(|c: char| !c.is_alphanumeric() && !is_bracket(c));
        if label.is_empty() {
            return None;
        }
        let bracketed = bracketed.strip_prefix(OPENING_BRACKETS)?;
        let (hint, rest) = bracketed.split_at(bracketed.find(is_bracket)?);
        let value = rest
            .strip_prefix(CLOSING_BRACKETS)?
            .trim_start_matches(is_label_decoration)
            .strip_prefix(ASSIGNMENTS)?
            .trim_start_matches(is_separator);
        let is_hint =
            self.starts_with_value(value) && !self.may_be_bracketed_value(hint.trim(), value);
        is_hint.then(|| text.len() - rest.len())
    }

    /// Whether `bracketed` may itself be the value, followed by a remark or by positions:
    /// `move (0.6): 8 directions`, `Aphids (2): 3 5 4 7`. `after_sign` starts with a number.
    fn may_be_bracketed_value(self, bracketed: &str, after_sign: &str) -> bool {
        let is_number = Decimal::parse(bracketed.trim_suffix('%').trim_end()).is_some();
        if !is_number && strip_width_prefix(bracketed).is_none() {
            return false;
        }
        let rest = &after_sign[self.measure_number(after_sign, false)..];
        let has_position =
            !self.has_decimals && count_leading_digits(rest.trim_start_matches(is_separator)) > 0;
        (is_number && has_position) || is_remark(rest)
    }

    fn starts_with_value(self, text: &str) -> bool {
        let is_next_word = |word: &&str| {
            text.split_at_checked(word.len())
                .is_some_and(|(start, rest)| {
                    start.eq_ignore_ascii_case(word) && rest.chars().take(1).all(is_separator)
                })
        };
        text.trim_start_matches(SIGNS).starts_with(char::is_numeric)
            || NON_FINITE_LITERALS.iter().any(is_next_word)
            || self.choices.iter().any(is_next_word)
    }

    /// Returns the length of the token at the start of `text`, such as `7 x 3`, `0,7` or `70 %`.
    #[inline]
    pub fn measure_number(self, text: &str, is_in_list: bool) -> usize {
        // Fast path: most tokens consist only of digits.
        let digit_count = count_leading_digits(text);
        match text.as_bytes()[digit_count..] {
            [] | [b')', ..] | [b' ', b'0'..=b'9', ..] | [b',', b' ', ..] => digit_count,
            _ => self.measure_any_number(text, is_in_list),
        }
    }

    fn measure_any_number(self, text: &str, is_in_list: bool) -> usize {
        let find_end = |part: &str| text.len() - part.len() + measure_word(part);
        if let Some(height) = strip_width_prefix(text) {
            return find_end(height);
        }
        let mut end = measure_word(text);
        if let Some(divisor) = strip_sign_before_number("/", &text[end..]) {
            return find_end(divisor);
        }
        if !self.has_decimals {
            return end;
        }

        // `0,7` is one number, but `0.7,0.2` and `1,0,0,1` are lists.
        let after_comma = |offset: usize| {
            text[offset..]
                .strip_prefix(',')
                .filter(|rest| count_leading_digits(rest) > 0)
        };
        if let Some(fraction) = after_comma(end)
            && !is_in_list
            && !text[..end].ends_with('%')
            && !text[..find_end(fraction)].contains('.')
            && after_comma(find_end(fraction)).is_none()
        {
            end = find_end(fraction);
        }
        match text[end..].trim_start().strip_prefix('%') {
            Some(rest) => text.len() - rest.len(),
            None => end,
        }
    }
}

/// Returns the offset of a first token that is attached to its name, as in `move0.6`, or else
/// `default_start`. In `kill2 = 0.3`, the digit belongs to the name.
pub fn find_attached_number_start(line: &str, default_start: usize) -> usize {
    let Some(start) = line[..default_start].find(|c: char| c.is_ascii_digit()) else {
        return default_start;
    };
    if split_hint(trim_separators(&line[..default_start])).is_some() {
        return default_start;
    }
    let after_digits = start + count_leading_digits(&line[start..]);
    match line.as_bytes()[after_digits..] {
        [] | [b'%'] | [b'.' | b',', b'0'..=b'9', ..] => start,
        _ => default_start,
    }
}

/// Splits a label such as `move (default 0.7):` into its words and its hint, if that has a digit.
pub fn split_hint(label: &str) -> Option<(&str, &str)> {
    let (words, hint) = label
        .strip_suffix(ASSIGNMENTS)?
        .trim_end_matches(is_label_decoration)
        .strip_suffix(CLOSING_BRACKETS)?
        .rsplit_once(OPENING_BRACKETS)?;
    hint.contains(char::is_numeric).then_some((words, hint))
}

/// Whether the `text` after a number has words that are not the label of another value.
pub fn is_remark(text: &str) -> bool {
    !text.contains(ASSIGNMENTS) && text.contains(char::is_alphabetic)
}

/// Whether `c` may stand between a label and its sign, as in JSON and Markdown.
fn is_label_decoration(c: char) -> bool {
    c.is_whitespace() || c == '"' || c == '*'
}

fn is_bracket(c: char) -> bool {
    OPENING_BRACKETS.contains(&c) || CLOSING_BRACKETS.contains(&c)
}

/// If `text` starts with a size such as `12 x 8`, returns the text from the height onwards.
pub fn strip_width_prefix(text: &str) -> Option<&str> {
    let after_width = text[count_leading_digits(text)..].trim_start();
    if count_leading_digits(text) == 0
        || after_width.is_empty()
        || count_leading_digits(after_width) > 0
    {
        return None;
    }
    SIZE_SEPARATORS
        .iter()
        .find_map(|separator| strip_sign_before_number(separator, after_width))
}

/// Removes `sign` from the start of `text`, if a digit follows it.
fn strip_sign_before_number<'a>(sign: &str, text: &'a str) -> Option<&'a str> {
    let rest = text.trim_start().strip_prefix(sign)?.trim_start();
    (count_leading_digits(rest) > 0).then_some(rest)
}

/// Splits `text` into its leading integer and the remainder.
#[inline]
pub fn split_integer(text: &str) -> Option<(u32, &str)> {
    let (number, rest) = text.split_at(count_leading_digits(text));
    Some((number.parse().ok()?, rest))
}

#[inline]
pub fn count_leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

fn measure_word(text: &str) -> usize {
    let digit_count = count_leading_digits(text);
    text[digit_count..]
        .find(is_separator)
        .map_or(text.len(), |offset| digit_count + offset)
}

#[inline]
pub fn trim_separators(text: &str) -> &str {
    // Fast path: the text around most tokens of a position list is empty or one space.
    match text {
        "" | " " => "",
        _ => text.trim_matches(is_separator),
    }
}

/// Whether a token may directly follow `c`, as in `move=0.6` and `move->0.6`.
#[inline]
fn is_name_terminator(c: char) -> bool {
    ASSIGNMENTS.contains(&c) || c == '>' || c == '→'
}

#[inline]
fn is_separator(c: char) -> bool {
    match c {
        '0'..='9' | 'a'..='z' => false,
        ' ' | ',' | '(' | ')' | '"' => true,
        // A zero-width space, a byte-order mark, and the Ctrl-Z that ends a DOS file.
        '\u{200b}' | '\u{feff}' | '\u{1a}' => true,
        _ => CELL_DELIMITERS.contains(&c) || is_bracket(c) || c.is_whitespace(),
    }
}
