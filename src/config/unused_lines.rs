//! Checks lines such as `life = 30`, which look like assignments but set none of a file's values.

use super::diagnostics::{Assignment, Diagnostics};
use super::labels::NameMatcher;
use super::lexer::{Line, Lines, NumberToken};
use super::source::SourceText;
use crate::Result;
use crate::error::quote_truncated;
use crate::parameter::{HEIGHT, Kind, Parameter, SIZE, Settings, Source, Value, WIDTH};

/// The state of a file after its values have been bound.
pub struct UnusedLineChecker<'a> {
    pub text: &'a SourceText,
    pub matcher: &'a NameMatcher,
    /// The value tokens that have a prefix.
    pub named_values: &'a [NumberToken<'a>],
    /// The values that the file contains.
    pub file_values: &'a Settings,
    /// The values that were set before this file was read.
    pub settings: &'a Settings,
    /// The optional parameters that the file omits.
    pub missing: &'a [Parameter],
    pub diagnostics: &'a mut Diagnostics,
}

impl UnusedLineChecker<'_> {
    /// Defers the check of each assignment in `lines`, and warns about lines with unknown names.
    pub fn check_lines(mut self, lines: Lines) -> Result<()> {
        for line in lines.assignment_candidates() {
            let word_warning = self.check_word_assignment(line);
            let number_warning = self.check_numbers(line)?;
            if let Some(warning) = word_warning.or(number_warning) {
                self.diagnostics.add_warning(warning);
            }
        }
        self.diagnostics.finish_file(&self.text.name);
        Ok(())
    }

    /// Checks an assignment to a word parameter, such as `edges = wrap`.
    fn check_word_assignment(&mut self, line: Line) -> Option<String> {
        let (name, word) = line.assignment()?;
        let flag = self.matcher.find_external_flag(name)?;
        if !matches!(flag.kind, Kind::Word(_)) || flag.kind.parse(word).is_none() {
            return None;
        }
        self.check_assignment(line, &[flag], &[word])
    }

    fn check_numbers(&mut self, line: Line) -> Result<Option<String>> {
        let mut warning = None;
        let mut starts_with_value = false;
        let mut tokens = line.tokens().peekable();
        while let Some(token) = tokens.next() {
            starts_with_value |= token.index == 0 && token.prefix.is_empty();
            if token.prefix.is_empty() || self.is_value(&token) {
                continue;
            }
            // After the first token of a line, an assignment needs `=` or `:`.
            if token.index > 0 && !token.is_assigned() {
                break;
            }

            let mut flags = Vec::from_iter(self.matcher.find_external_flag(token.prefix));
            let named_index = self.matcher.match_label(token.prefix).named_index;
            flags.extend(named_index.map(|index| self.matcher.parameter(index)));
            if starts_with_value && (named_index.is_some() || !token.follows_equals()) {
                break;
            }
            let size = token.format_size(tokens.peek());
            let value_texts = [token.text, &size];
            if flags.is_empty() || !self.is_assignment(line, &token, &flags, &value_texts) {
                return Ok(warning.or(self.check_unknown_name(line, &token, starts_with_value)?));
            }
            warning = warning.or(self.check_assignment(line, &flags, &value_texts));
        }
        Ok(warning)
    }

    fn is_value(&self, token: &NumberToken) -> bool {
        self.named_values
            .binary_search_by_key(&(token.line, token.index), |value| {
                (value.line, value.index)
            })
            .is_ok()
    }

    /// Returns the number of the first line that starts with a value's label.
    fn first_named_line(&self) -> Option<usize> {
        let first = self
            .named_values
            .iter()
            .find(|value| value.has_line_prefix())?;
        Some(first.line)
    }

    fn follows_named_line(&self, token: &NumberToken) -> bool {
        self.first_named_line()
            .is_some_and(|first| first < token.line)
    }

    /// Whether `token`, which follows the name of one of `flags`, is an assignment and not a
    /// remark.
    fn is_assignment(
        &self,
        line: Line,
        token: &NumberToken,
        flags: &[Parameter],
        value_texts: &[&str],
    ) -> bool {
        let has_names = self.first_named_line().is_some();
        let has_remark = !token.suffix.is_empty()
            && !token.suffix.ends_with(['=', ':'])
            && !line.text.ends_with(')');
        if token.is_assigned() {
            // A word parameter takes no number, so "Cells: 96" is a remark.
            let takes_number = flags.iter().any(|flag| !matches!(flag.kind, Kind::Word(_)));
            return token.follows_equals() || (takes_number && (has_names || !has_remark));
        }
        // "World 1" is a title, because 1 is not a valid size.
        let has_valid_value = !parse_candidates(flags, value_texts).is_empty();
        has_names && has_valid_value && !has_remark
    }

    /// Handles a line that assigns a value to one of `flags`. Returns a warning if the command line
    /// overrides it.
    fn check_assignment(
        &mut self,
        line: Line,
        flags: &[Parameter],
        value_texts: &[&str],
    ) -> Option<String> {
        let found = quote_truncated(line.text);
        let error = format!(
            "{found} has no effect in this file; pass it as --{}, or comment out the line with #",
            find_flag(&flags[0]).name
        );
        let assignment = Assignment {
            candidates: parse_candidates(flags, value_texts),
            error_message: self.text.format_warning(line.number, error),
        };
        if assignment.is_effective(self.file_values) || assignment.is_effective(self.settings) {
            return None;
        }
        let is_given = |flag: &Parameter| {
            self.settings
                .get(flag)
                .is_some_and(|setting| setting.source == Source::Flag)
        };
        if let Some(flag) = flags.iter().map(find_flag).find(is_given) {
            let warning = format!("--{} overrides {found}", flag.name);
            return Some(self.text.format_warning(line.number, warning));
        }
        self.diagnostics.defer_assignment(assignment);
        None
    }

    /// Checks a `token` whose label names no parameter, and so may be a misspelled name.
    fn check_unknown_name(
        &self,
        line: Line,
        token: &NumberToken,
        is_in_remark: bool,
    ) -> Result<Option<String>> {
        let has_equals = token.follows_equals();
        let is_plain_number = token
            .text
            .trim_suffix('%')
            .replace(',', ".")
            .trim()
            .parse::<f64>()
            .is_ok();
        let resembles_value = token.index == 0
            && is_plain_number
            && (token.is_assigned() || (token.suffix.is_empty() && self.follows_named_line(token)));
        if !resembles_value && !(has_equals && !is_in_remark) {
            return Ok(None);
        }

        let found = quote_truncated(line.text);
        let names = self.matcher.format_names();
        let may_be_target =
            |missing: &Parameter| has_equals || missing.kind.parse(token.text).is_some();
        if self.missing.iter().any(may_be_target) {
            let message = format!(
                "{found} has an unknown name; use one of the names {names}, \
                 or comment out the line with #"
            );
            return Err(self.text.line_error(line.number, message));
        }
        let warning = format!("{found} is not used; the names are {names}");
        Ok(Some(self.text.format_warning(line.number, warning)))
    }
}

/// Pairs each of `flags` with the first of `value_texts` that is valid for it.
fn parse_candidates(flags: &[Parameter], value_texts: &[&str]) -> Vec<(Parameter, Value)> {
    let parse_candidate = |flag: &Parameter| {
        let value = value_texts.iter().find_map(|text| flag.kind.parse(text))?;
        Some((*flag, value))
    };
    flags.iter().filter_map(parse_candidate).collect()
}

/// Returns the flag that sets `parameter`: `--size` for the width and the height.
fn find_flag(parameter: &Parameter) -> Parameter {
    if [WIDTH.name, HEIGHT.name].contains(&parameter.name) {
        SIZE
    } else {
        *parameter
    }
}

#[cfg(test)]
mod tests;
