//! Rejects a labelled line that has a second candidate for its value, such as `move 0.7 -> 0.6`.

use super::labels::NameMatcher;
use super::lexer::{
    ASSIGNMENTS, CELL_DELIMITERS, CLOSING_BRACKETS, Line, NumberToken, OPENING_BRACKETS, is_remark,
};
use super::source::SourceText;
use super::units;
use crate::error::quote_truncated;
use crate::parameter::{Parameter, Value};
use crate::{Error, Result};

const ARROWS: [&str; 4] = ["->", "=>", "→", "⇒"];
/// These signs also introduce a remark: `move 0.6 - 60% of the time`.
const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];
const OTHER_OPERATORS: [&str; 7] = ["+", "*", "x", "×", "/", "÷", "^"];
const COMPARISONS: [&str; 3] = ["<=", ">=", "!="];

/// A number token with the parameter that it was assigned to.
#[derive(Clone, Copy)]
pub struct Binding<'a> {
    pub token: NumberToken<'a>,
    pub parameter: Parameter,
    pub value: Value,
}

impl Binding<'_> {
    /// Whether `candidate` would be a different valid value. `next` may be the height of a size.
    fn has_alternative(&self, candidate: &NumberToken, next: Option<&NumberToken>) -> bool {
        let normalized = units::normalize_value(candidate);
        let size = candidate.format_size(next.filter(|next| next.prefix.is_empty()));
        let value = [normalized.trim_start_matches(MINUS_SIGNS), &size]
            .into_iter()
            .find_map(|text| self.parameter.kind.parse(text));
        match value {
            Some(value) => value != self.value,
            None => units::has_unit_suffix(candidate),
        }
    }

    fn ambiguity_error(&self, candidate: &NumberToken, source: &SourceText) -> Error {
        let message = format!(
            "the line has two candidates for {}, {} and {}; keep one, and move the rest into a \
             # comment",
            self.parameter.name,
            quote_truncated(self.token.text),
            quote_truncated(candidate.text)
        );
        source.line_error(self.token.line, message)
    }
}

/// Checks the skipped numbers of a `line` against the `bindings` that were taken from it.
pub fn check_candidates(
    line: Line,
    bindings: &[Binding],
    source: &SourceText,
    matcher: &NameMatcher,
) -> Result<()> {
    let mut tokens = line.tokens().peekable();
    if !tokens.peek().is_some_and(NumberToken::has_line_prefix) {
        return Ok(());
    }
    for binding in bindings {
        // In `move (0.6 at most): 1 cell per step`, either number may be the value.
        if let Some(hint) = binding.token.hint_token()
            && is_remark(binding.token.suffix)
            && binding.has_alternative(&hint, None)
        {
            return Err(binding.ambiguity_error(&hint, source));
        }
    }

    let mut current: Option<&Binding> = None;
    let mut bracket_depth: usize = 0;
    let mut previous_end = 0;
    while let Some(token) = tokens.next() {
        let range = line.text.substr_range(token.text).unwrap_or_default();
        let gap = line.text.get(previous_end..range.start).unwrap_or_default();
        previous_end = range.end;
        if let Some(binding) = bindings
            .iter()
            .find(|bound| bound.token.index == token.index)
        {
            current = Some(binding);
            bracket_depth = 0;
            continue;
        }
        bracket_depth = update_bracket_depth(bracket_depth, gap);
        let Some(binding) = current.filter(|_| bracket_depth == 0) else {
            continue;
        };
        // `life = 1` is an assignment to another parameter, which has its own check.
        let other_flag = matcher.find_external_flag(token.prefix);
        if token.is_assigned()
            && other_flag.is_some_and(|flag| flag.kind.parse(token.text).is_some())
        {
            continue;
        }

        let is_operand = OTHER_OPERATORS.contains(&gap.trim());
        let is_candidate =
            follows_sign(gap, &token) || fills_table_cell(gap, &line.text[range.end..]);
        if is_operand || (is_candidate && binding.has_alternative(&token, tokens.peek())) {
            return Err(binding.ambiguity_error(&token, source));
        }
    }
    Ok(())
}

/// Returns the number of brackets that are still open after `text`.
fn update_bracket_depth(mut depth: usize, text: &str) -> usize {
    for c in text.chars() {
        if OPENING_BRACKETS.contains(&c) {
            depth += 1;
        } else if CLOSING_BRACKETS.contains(&c) {
            depth = depth.saturating_sub(1);
        }
    }
    depth
}

/// Whether `token` follows `=`, `:`, an arrow or an arithmetic sign. `gap` is the text before it.
fn follows_sign(gap: &str, token: &NumberToken) -> bool {
    let gap = gap.trim_end_matches(is_padding).trim_end();
    let ends_with_any = |signs: &[&str]| signs.iter().any(|sign| gap.ends_with(sign));
    let last_word = gap.split_whitespace().next_back().unwrap_or_default();
    (gap.ends_with(ASSIGNMENTS) && !ends_with_any(&COMPARISONS))
        || ends_with_any(&ARROWS)
        || gap.ends_with(MINUS_SIGNS)
        || OTHER_OPERATORS.contains(&last_word)
        || token.text.starts_with(MINUS_SIGNS)
        || token.text.starts_with('+')
}

/// Whether the text `before` and `after` a token delimits a table cell. Two spaces also do.
fn fills_table_cell(before: &str, after: &str) -> bool {
    let starts_cell = before.ends_with("  ")
        || before
            .trim_end_matches(is_padding)
            .ends_with(CELL_DELIMITERS);
    let next_cell = after.trim_start_matches(is_padding);
    let ends_cell =
        after.starts_with("  ") || next_cell.is_empty() || next_cell.starts_with(CELL_DELIMITERS);
    starts_cell && ends_cell
}

fn is_padding(c: char) -> bool {
    c == ' ' || c == '"'
}
