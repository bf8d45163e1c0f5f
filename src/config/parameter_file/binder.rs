//! Binds each value token to its parameter.

use super::FileSchema;
use super::label_resolver::{LabelResolver, ValueLabel};
use crate::config::candidates::Binding;
use crate::config::diagnostics::Diagnostics;
use crate::config::labels::{LabelMatch, NameMatcher};
use crate::config::lexer::{Line, NumberToken};
use crate::config::order::{find_first_mismatch, infer_permutation, is_misplaced_name};
use crate::config::source::SourceText;
use crate::config::units;
use crate::config::values::format_skipped_line_hint;
use crate::error::quote_truncated;
use crate::parameter::{Parameter, Value};
use crate::{Error, Result};

/// The value tokens of a text, with the context needed to bind them.
pub struct ValueBinder<'a> {
    pub schema: &'a FileSchema<'a>,
    pub text: &'a SourceText,
    pub matcher: &'a NameMatcher,
    pub values: &'a [NumberToken<'a>],
    /// The lines that contain no value.
    pub other_lines: Vec<Line<'a>>,
}

impl<'a> ValueBinder<'a> {
    /// Returns the label of each value. Fails if there are too few values.
    pub fn resolve_labels(&self) -> Result<Vec<ValueLabel<'_>>> {
        if self.values.len() < self.schema.min_value_count() {
            self.check_parsable()?;
            return Err(self.missing_value_error(self.matcher.parameter(self.values.len())));
        }

        let resolver = LabelResolver {
            text: self.text,
            matcher: self.matcher,
            values: self.values,
            other_lines: &self.other_lines,
        };
        let labels = resolver.resolve_labels()?;
        self.check_units(&labels)?;
        Ok(labels)
    }

    /// Binds each value to its parameter, with a warning if `labels` change the order.
    pub fn bind_values(
        &self,
        labels: &[ValueLabel],
        diagnostics: &mut Diagnostics,
    ) -> Result<Vec<Binding<'a>>> {
        let order = self
            .resolve_order(labels)
            .map_err(|error| self.check_parsable().err().unwrap_or(error))?;
        self.check_distinct_labels(labels, &order)?;
        if order
            .iter()
            .enumerate()
            .any(|(position, &index)| index != position)
        {
            let names: Vec<_> = order
                .iter()
                .map(|&index| self.matcher.short_name(index))
                .collect();
            diagnostics.add_warning(format!(
                "{}: the values are assigned by name, in the order {}",
                self.text.name,
                names.join(", ")
            ));
        }

        let mut bindings = Vec::new();
        for (&token, index) in self.values.iter().zip(order) {
            bindings.push(Binding {
                token,
                parameter: self.matcher.parameter(index),
                value: self.parse_value(&token, index)?,
            });
        }
        let is_missing = |required: &&Parameter| {
            bindings
                .iter()
                .all(|bound| bound.parameter.name != required.name)
        };
        match self.schema.required.iter().find(is_missing) {
            Some(&missing) => Err(self.missing_value_error(missing)),
            None => Ok(bindings),
        }
    }

    /// Rejects a token that is valid for no parameter, such as `0.20.3`. It is the likely cause of
    /// a missing value or of shifted labels.
    fn check_parsable(&self) -> Result<()> {
        for (index, value) in self.values.iter().enumerate() {
            if !self.schema.is_parsable(value) {
                self.parse_value(value, index)?;
            }
        }
        Ok(())
    }

    /// Returns the parameter index of each value.
    fn resolve_order(&self, labels: &[ValueLabel]) -> Result<Vec<usize>> {
        let label_matches: Vec<LabelMatch> = labels
            .iter()
            .map(|label| self.matcher.match_label(label.words))
            .collect();
        for (index, label) in labels.iter().enumerate() {
            let has_same_name =
                |other: &&LabelMatch| other.named_index == label_matches[index].named_index;
            let is_repeated = label.is_prefix
                && is_misplaced_name(index, &label_matches)
                && label_matches.iter().filter(has_same_name).count() > 1;
            if is_repeated || self.matcher.names_external_flag(label.words) {
                return Err(self.misplaced_label_error(index, label));
            }
        }
        match find_first_mismatch(&label_matches) {
            None => Ok((0..label_matches.len()).collect()),
            Some(index) => infer_permutation(&label_matches)
                .ok_or_else(|| self.misplaced_label_error(index, &labels[index])),
        }
    }

    fn parse_value(&self, value: &NumberToken, index: usize) -> Result<Value> {
        let parameter = self.matcher.parameter(index);
        let parsed = parameter.kind.parse(&units::normalize_value(value));
        parsed.ok_or_else(|| {
            self.text
                .unexpected_token_error(value.line, describe_parameter(parameter), value.text)
        })
    }

    /// Returns the error for a `label` that contradicts its position `index`.
    fn misplaced_label_error(&self, index: usize, label: &ValueLabel) -> Error {
        let message = format!(
            "the label {} is at the position of {}; name every value once, \
             or keep the order {} and put # before each remark",
            quote_truncated(trim_punctuation(label.words)),
            self.matcher.parameter(index).name,
            self.matcher.format_names()
        );
        self.text.line_error(label.line, message)
    }

    /// The error for a `missing` value. It names the skipped line that most likely held one.
    fn missing_value_error(&self, missing: Parameter) -> Error {
        let names = self
            .schema
            .build_matcher(self.schema.parameters)
            .format_names();
        let counts = format!(
            "found {} of {} values",
            self.values.len(),
            self.schema.min_value_count()
        );
        if let Some(line) = self.find_skipped_value_line() {
            let hint = format_skipped_line_hint(line, &names);
            return self
                .text
                .line_error(line.number, format!("{counts}; {hint}"));
        }
        let last_line = self.values.last().map_or(1, |last| last.line);
        let message = format!(
            "{} is missing; write the values in the order {names}",
            describe_parameter(missing)
        );
        self.text.line_error(last_line, message)
    }

    /// Returns the skipped line that most likely held a value.
    fn find_skipped_value_line(&self) -> Option<Line<'a>> {
        let best_rank = self
            .other_lines
            .iter()
            .filter_map(|&line| self.rank_skipped_line(line))
            .max()?;
        let mut best = self.other_lines.clone();
        best.retain(|&line| self.rank_skipped_line(line) == Some(best_rank));
        // If more lines qualify than values are missing, the first ones are probably titles.
        let missing_count = self
            .schema
            .min_value_count()
            .saturating_sub(self.values.len())
            .max(1);
        best.get(best.len().saturating_sub(missing_count)).copied()
    }

    /// Returns the evidence that `line` held a value, strongest first, or `None` if there is none.
    fn rank_skipped_line(&self, line: Line) -> Option<[bool; 4]> {
        let token = line.tokens().next();
        if token.is_some_and(|token| self.matcher.find_external_flag(token.prefix).is_some()) {
            return None;
        }
        let is_between_values = self.values.iter().any(|value| value.line < line.number)
            && self.values.iter().any(|value| value.line > line.number);
        let has_digit = line.text.contains(char::is_numeric);
        let valid_token = token.filter(|token| self.schema.is_parsable(token));
        // A single word with a digit, such as `O.2`, is probably a mistyped number.
        let is_mistyped = has_digit && !line.text.contains(char::is_whitespace);
        let rank = [
            is_between_values && has_digit,
            is_mistyped || valid_token.is_some_and(|token| token.is_assigned()),
            is_between_values,
            valid_token.is_some(),
        ];
        rank.contains(&true).then_some(rank)
    }
}

fn trim_punctuation(words: &str) -> &str {
    words.trim_matches(|c: char| !c.is_alphanumeric())
}

/// Formats the name and the valid range of `parameter`.
fn describe_parameter(parameter: Parameter) -> String {
    format!("{} ({})", parameter.name, parameter.kind)
}
