//! Selects the number tokens that are values, skipping those in titles and remarks.

use super::labels::{NameMatcher, is_unit_label};
use super::lexer::{Line, Lines, NumberToken, NumberTokens};
use crate::error::quote_truncated;

/// The text allowed before a value on its line. Each variant includes the previous ones.
///
/// A parser uses the first policy that yields enough values. "Birth 0.45" is therefore a title
/// above four numbers, and a value above three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PrefixPolicy {
    Empty,
    /// A known word followed by `=` or `:`.
    Assignment,
    Name,
    /// Prose that contains a known word.
    Mention,
}

impl PrefixPolicy {
    pub const ALL: [Self; 4] = [Self::Empty, Self::Assignment, Self::Name, Self::Mention];

    /// Returns the strictest policy that allows the prefix of `token`, or `None` if the prefix
    /// refers to no parameter of the file.
    fn classify(token: &NumberToken, matcher: &NameMatcher) -> Option<Self> {
        let label_match = matcher.match_label(token.prefix);
        let is_external_flag =
            label_match.named_index.is_none() && matcher.find_external_flag(token.prefix).is_some();
        if is_external_flag || !matcher.contains_known_word(token.prefix) {
            None
        } else if token.is_assigned() {
            Some(Self::Assignment)
        } else if label_match.compatible_indices.is_empty() {
            Some(Self::Mention)
        } else {
            Some(Self::Name)
        }
    }
}

/// An iterator over the value tokens of a text.
#[derive(Clone)]
pub struct ValueTokens<'a> {
    lines: Lines<'a>,
    current_line: Option<Line<'a>>,
    /// The remaining tokens of the current line.
    tokens: NumberTokens<'a>,
    matcher: &'a NameMatcher,
    prefix_policy: PrefixPolicy,
    /// Whether all values are on one line. A remark then ends at the next token.
    is_one_line: bool,
    has_line_prefix: bool,
}

impl<'a> ValueTokens<'a> {
    pub fn new(lines: Lines<'a>, matcher: &'a NameMatcher, prefix_policy: PrefixPolicy) -> Self {
        let mut values = Self {
            lines: lines.clone(),
            current_line: None,
            tokens: NumberTokens::default(),
            matcher,
            prefix_policy,
            is_one_line: false,
            has_line_prefix: false,
        };
        let mut first_values = lines
            .filter_map(|line| line.tokens().next())
            .filter(|token| values.is_value(token));
        values.is_one_line = first_values.nth(1).is_none();
        values
    }

    /// Returns the lines between the previous value and the next one, without consuming them.
    pub fn peek_skipped_lines(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let end = self.clone().next().map_or(usize::MAX, |next| next.line);
        self.lines.clone().take_while(move |line| line.number < end)
    }

    /// The line of the token that `next` returned last.
    pub fn current_line(&self) -> Option<Line<'a>> {
        self.current_line
    }

    /// The lines after the current one.
    pub fn remaining_lines(&self) -> Lines<'a> {
        self.lines.clone()
    }

    /// See [`Lines::try_parse_coordinate_line`].
    #[inline]
    pub fn try_parse_coordinate_line(&mut self) -> Option<([u32; 2], usize)> {
        if self.tokens.is_empty() {
            self.lines.try_parse_coordinate_line()
        } else {
            None
        }
    }

    /// Treats every remaining line that starts with text as a remark.
    pub fn disallow_prefix(&mut self) {
        self.prefix_policy = PrefixPolicy::Empty;
    }

    #[inline]
    fn is_value(&self, token: &NumberToken) -> bool {
        token.prefix.is_empty() || self.is_value_after_prefix(token)
    }

    fn is_value_after_prefix(&self, token: &NumberToken) -> bool {
        if token.index == 0 {
            return self.prefix_policy > PrefixPolicy::Empty
                && PrefixPolicy::classify(token, self.matcher)
                    .is_some_and(|prefix_policy| prefix_policy <= self.prefix_policy);
        }
        if self.is_one_line {
            let is_assignment = token.is_assigned()
                && PrefixPolicy::classify(token, self.matcher).is_none()
                && self.matcher.find_external_flag(token.prefix).is_some();
            return !is_assignment;
        }
        // In "0.6 moves 60% of the time", the token after the name is not a value.
        let required_policy = match (self.has_line_prefix, token.is_assigned()) {
            (true, true) => PrefixPolicy::Assignment,
            (true, false) => PrefixPolicy::Name,
            (false, _) => PrefixPolicy::Mention,
        };
        if self.prefix_policy < required_policy {
            return false;
        }
        // In "move 1 step: 0.6", the unit is compatible with every parameter and labels none.
        let label = self.matcher.match_label(token.prefix);
        !label.compatible_indices.is_empty()
            && (label.named_index.is_some() || !is_unit_label(token.prefix))
    }
}

impl<'a> Iterator for ValueTokens<'a> {
    type Item = NumberToken<'a>;

    #[inline]
    fn next(&mut self) -> Option<NumberToken<'a>> {
        loop {
            match self.tokens.next() {
                Some(token) if self.is_value(&token) => {
                    if token.index == 0 {
                        self.has_line_prefix = token.has_line_prefix();
                    }
                    return Some(token);
                }
                // A title or a remark extends to the end of its line.
                _ => self.tokens = self.current_line.insert(self.lines.next()?).tokens(),
            }
        }
    }
}

/// Formats the part of an error that names a skipped `line`, and lists the valid `names`.
pub fn format_skipped_line_hint(line: Line, names: &str) -> String {
    format!(
        "{} on line {} was skipped as a title; start a value's line with the value, \
         or with one of the names {names}",
        quote_truncated(line.text),
        line.number
    )
}

#[cfg(test)]
mod tests;
