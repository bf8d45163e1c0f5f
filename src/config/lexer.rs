//! The first pass: splits a text into lines, and a line into number tokens and the text between
//! them. It does not depend on parameter names.

mod syntax;

pub use syntax::{
    ASSIGNMENTS, CELL_DELIMITERS, CLOSING_BRACKETS, NumberSyntax, OPENING_BRACKETS, is_remark,
    split_hint,
};
use syntax::{
    count_leading_digits, find_attached_number_start, split_integer, strip_width_prefix,
    trim_separators,
};

/// Bullet characters. U+F0B7 is the bullet that Word copies as text.
const BULLETS: [char; 12] = [
    '-', '–', '—', '*', '+', '•', '◦', '▪', '●', '·', '‣', '\u{f0b7}',
];

/// An iterator over the lines that contain a letter, a digit or `%`.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    line_number: usize,
    syntax: NumberSyntax<'a>,
}

/// A line without its comment and its list marker.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// The line number, from 1.
    pub number: usize,
    pub text: &'a str,
    syntax: NumberSyntax<'a>,
}

/// The text from `#` or `//` to the end of a line, including that marker.
#[derive(Clone, Copy)]
pub struct Comment<'a> {
    pub line: usize,
    pub text: &'a str,
}

/// An iterator over the number tokens of one line.
#[derive(Clone, Default)]
pub struct NumberTokens<'a> {
    /// The text before the next token.
    prefix: &'a str,
    /// Whether a comma directly precedes the next token.
    is_in_list: bool,
    /// The remainder of the line, starting at the next token.
    rest: &'a str,
    line: usize,
    token_index: usize,
    syntax: NumberSyntax<'a>,
}

/// A number and the text on both sides of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberToken<'a> {
    pub text: &'a str,
    pub line: usize,
    /// The index of the token within its line.
    pub index: usize,
    /// The text since the previous token, or since the start of the line.
    pub prefix: &'a str,
    /// The text up to the next token, or to the end of the line.
    pub suffix: &'a str,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, syntax: NumberSyntax<'a>) -> Self {
        Self {
            rest: text,
            line_number: 0,
            syntax,
        }
    }

    /// The fast path for position lists. If the next line is exactly two integers, consumes it and
    /// returns them with the line number.
    #[inline]
    pub fn try_parse_coordinate_line(&mut self) -> Option<([u32; 2], usize)> {
        let (x, rest) = split_integer(self.rest)?;
        let (y, rest) = split_integer(rest.strip_prefix([' ', '\t', ','])?)?;
        self.rest = rest.trim_prefix('\r').strip_prefix('\n')?;
        self.line_number += 1;
        Some(([x, y], self.line_number))
    }

    /// Returns the lines that may be assignments: those that start with text or contain `=`.
    pub fn assignment_candidates(mut self) -> impl Iterator<Item = Line<'a>> {
        let lines = std::iter::from_fn(move || {
            while self.try_parse_coordinate_line().is_some() {}
            self.next()
        });
        lines.filter(|line| {
            count_leading_digits(line.text.trim_prefix('(')) == 0
                || line.text.as_bytes().contains(&b'=')
        })
    }

    /// Whether any remaining line starts with a bullet or a list letter.
    pub fn has_bullets(&self) -> bool {
        self.clone()
            .assignment_candidates()
            .any(|line| strip_bullet(line.text) != line.text)
    }

    /// The comments on the remaining lines, up to and including `last_line`.
    pub fn comments(mut self, last_line: usize) -> impl Iterator<Item = Comment<'a>> {
        let per_line = std::iter::from_fn(move || {
            (!self.rest.is_empty() && self.line_number < last_line).then(|| {
                let (_, text) = self.consume_line();
                Comment {
                    line: self.line_number,
                    text,
                }
            })
        });
        per_line.filter(|comment| !comment.text.is_empty())
    }

    /// Consumes the next line, and returns its content and its comment.
    #[inline]
    fn consume_line(&mut self) -> (&'a str, &'a str) {
        let bytes = self.rest.as_bytes();
        let mut length = 0;
        while !matches!(
            bytes[length..],
            [] | [b'\n' | b'\r' | b'#', ..] | [b'/', b'/', ..]
        ) {
            length += 1;
        }
        let mut end = length;
        while !matches!(bytes[end..], [] | [b'\n' | b'\r', ..]) {
            end += 1;
        }
        let line_break = match bytes[end..] {
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            _ => 1,
        };
        let line = self.rest[..end].split_at(length);
        self.rest = &self.rest[end + line_break..];
        self.line_number += 1;
        line
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline]
    fn next(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let (content, _) = self.consume_line();
            let mut text = strip_list_marker(content.trim());
            if self.syntax.strips_bullets {
                text = strip_bullet(text);
            }
            // Skip separator lines such as `-----`, but keep `%,%`, which declares a unit.
            if text.contains(|c: char| c.is_alphanumeric() || c == '%') {
                return Some(Line {
                    number: self.line_number,
                    text,
                    syntax: self.syntax,
                });
            }
        }
        None
    }
}

impl<'a> Line<'a> {
    /// Whether the line starts with `; ` or `%`, which other formats use for comments. Such a line
    /// has no tokens.
    #[inline]
    pub fn is_commented_out(&self) -> bool {
        matches!(self.text.as_bytes(), [b';', b' ', ..] | [b'%', ..])
    }

    #[inline]
    pub fn tokens(&self) -> NumberTokens<'a> {
        if self.is_commented_out() {
            return NumberTokens::default();
        }
        let mut start = self.syntax.find_number_start(self.text);
        if start > 0 {
            start = find_attached_number_start(self.text, start);
        }
        let (words, rest) = self.text.split_at(start);
        NumberTokens {
            prefix: trim_separators(words),
            is_in_list: words.ends_with(','),
            rest,
            line: self.number,
            token_index: 0,
            syntax: self.syntax,
        }
    }

    /// Splits a line such as `edges = wrap` into its name and its value.
    pub fn assignment(&self) -> Option<(&'a str, &'a str)> {
        let (name, value) = self.text.split_once(ASSIGNMENTS)?;
        (!self.is_commented_out()).then(|| (trim_separators(name), trim_separators(value)))
    }
}

impl NumberTokens<'_> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }
}

impl<'a> Iterator for NumberTokens<'a> {
    type Item = NumberToken<'a>;

    #[inline]
    fn next(&mut self) -> Option<NumberToken<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let length = self.syntax.measure_number(self.rest, self.is_in_list);
        let (text, rest) = self.rest.split_at(length);
        let (words, rest) = rest.split_at(self.syntax.find_number_start(rest));
        let token = NumberToken {
            text,
            line: self.line,
            index: self.token_index,
            prefix: self.prefix,
            suffix: trim_separators(words),
        };
        self.prefix = token.suffix;
        self.is_in_list = words.ends_with(',');
        self.rest = rest;
        self.token_index += 1;
        Some(token)
    }
}

impl<'a> NumberToken<'a> {
    /// Whether the token follows `=` or `:`, which makes its prefix a label.
    #[inline]
    pub fn is_assigned(&self) -> bool {
        self.prefix.ends_with(ASSIGNMENTS)
    }

    /// Whether the token follows `=`. Remarks often contain `:`, but rarely `=`.
    pub fn follows_equals(&self) -> bool {
        self.prefix.ends_with('=')
    }

    /// Whether the token is the first of a line that starts with text.
    #[inline]
    pub fn has_line_prefix(&self) -> bool {
        self.index == 0 && !self.prefix.is_empty()
    }

    /// The first number in the hint of its label: `0.7` for `move (default 0.7): 0.6`.
    pub fn hint_token(&self) -> Option<Self> {
        let (_, hint) = split_hint(self.prefix)?;
        let syntax = NumberSyntax {
            has_decimals: true,
            ..NumberSyntax::default()
        };
        Lines::new(hint, syntax).next()?.tokens().next()
    }

    /// Formats `12 by 8`, or `12` and a `next` token `8`, as `12x8`. Otherwise returns "".
    pub fn format_size(&self, next: Option<&Self>) -> String {
        let pair = next.map(|next| (self.text, next.text));
        self.split_dimensions()
            .or(pair)
            .map_or_default(|(width, height)| format!("{width}x{height}"))
    }

    /// Returns the width and the height, if the token is a size such as `12 x 8`.
    pub fn split_dimensions(&self) -> Option<(&'a str, &'a str)> {
        let height = strip_width_prefix(self.text)?;
        Some((&self.text[..count_leading_digits(self.text)], height))
    }
}

/// Removes the `1.` or `1)` of a numbered list from `line`.
#[inline]
fn strip_list_marker(line: &str) -> &str {
    let starts_with_ordinal = matches!(line.as_bytes(), [b'1'..=b'9', ..]);
    match line[count_leading_digits(line)..].strip_prefix(['.', ')']) {
        Some(item) if starts_with_ordinal && item.starts_with(char::is_whitespace) => {
            item.trim_start()
        }
        _ => line,
    }
}

/// Removes a leading bullet, or the `a)`, `(a)` or `a.` of a lettered list.
pub fn strip_bullet(line: &str) -> &str {
    let after_letter = line
        .trim_prefix('(')
        .strip_prefix(|c: char| c.is_ascii_alphabetic())
        .and_then(|rest| rest.strip_prefix([')', '.']));
    match line.strip_prefix(BULLETS).or(after_letter) {
        // Without the space, `-0.6` is a negative number.
        Some(item) if item.starts_with(char::is_whitespace) => item.trim_start(),
        _ => line,
    }
}

#[cfg(test)]
mod tests;
