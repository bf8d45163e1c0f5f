//! Rejects a parameter file that has a second valid reading after its values are bound.

use super::binder::ValueBinder;
use super::label_resolver::ValueLabel;
use crate::Result;
use crate::config::candidates::{Binding, check_candidates};
use crate::config::labels::IndexSet;
use crate::config::lexer::{Line, Lines, NumberToken};
use crate::config::units;
use crate::error::quote_truncated;

impl ValueBinder<'_> {
    /// Rejects a second candidate for a value, on its line or in a second set of values.
    pub fn check_ambiguity(&self, lines: Lines, bindings: &[Binding]) -> Result<()> {
        for line in lines.clone() {
            let start = bindings.partition_point(|bound| bound.token.line < line.number);
            let end = bindings.partition_point(|bound| bound.token.line <= line.number);
            if start < end {
                check_candidates(line, &bindings[start..end], self.text, self.matcher)?;
            }
        }
        self.check_second_set(lines, bindings)
    }

    /// Rejects two leading labels that both contain the names of both their parameters, such as
    /// `kill_with_help` and `kill_without_help`. `order` is the parameter index of each label.
    pub fn check_distinct_labels(&self, labels: &[ValueLabel], order: &[usize]) -> Result<()> {
        let mut earlier: Vec<(&ValueLabel, usize, IndexSet)> = Vec::new();
        for (label, &index) in labels.iter().zip(order) {
            let full_matches = self.matcher.match_label(label.words).full_matches;
            if !label.is_prefix || !full_matches.contains(&index) {
                continue;
            }
            for (other, other_index, other_matches) in &earlier {
                if full_matches.contains(other_index) && other_matches.contains(&index) {
                    let message = format!(
                        "the labels {} and {} both contain the names {} and {}; \
                         label each value with one name",
                        quote_truncated(other.words),
                        quote_truncated(label.words),
                        self.matcher.short_name(*other_index),
                        self.matcher.short_name(index)
                    );
                    return Err(self.text.line_error(label.line, message));
                }
            }
            earlier.push((label, index, full_matches));
        }
        Ok(())
    }

    /// Rejects a skipped, complete set of named values that differs from `bindings`.
    fn check_second_set(&self, lines: Lines, bindings: &[Binding]) -> Result<()> {
        let named: Vec<(NumberToken, IndexSet)> = lines
            .filter_map(|line| self.find_skipped_named_value(line))
            .collect();
        if named.len() < bindings.len() {
            return Ok(());
        }

        let mut conflict = None;
        for binding in bindings {
            let is_for_parameter =
                |&index: &usize| self.matcher.parameter(index).name == binding.parameter.name;
            let mut tokens = named
                .iter()
                .filter(|(_, indices)| indices.iter().any(is_for_parameter))
                .map(|(token, _)| token)
                .peekable();
            let Some(&first) = tokens.peek() else {
                return Ok(());
            };
            let kind = binding.parameter.kind;
            if !tokens
                .any(|token| kind.parse(&units::normalize_value(token)) == Some(binding.value))
            {
                conflict.get_or_insert((binding, first));
            }
        }
        let Some((binding, token)) = conflict else {
            return Ok(());
        };
        let message = format!(
            "the file has two sets of values: {} is {} here and {} on line {}; \
             delete one set, or comment it out with #",
            binding.parameter.name,
            quote_truncated(token.text),
            quote_truncated(binding.token.text),
            binding.token.line
        );
        Err(self.text.line_error(token.line, message))
    }

    /// Returns the first skipped valid number of `line` that has a label, with the indices of the
    /// parameters that the label may refer to.
    fn find_skipped_named_value<'a>(&self, line: Line<'a>) -> Option<(NumberToken<'a>, IndexSet)> {
        let token = line.tokens().find(|token| !token.prefix.is_empty())?;
        if self.values.contains(&token) || !self.schema.is_parsable(&token) {
            return None;
        }
        let label = self.matcher.match_label(token.prefix);
        match label.named_index {
            Some(index) if token.has_line_prefix() || token.is_assigned() => {
                Some((token, [index].into()))
            }
            None if token.has_line_prefix() && label.has_words => {
                Some((token, label.partial_matches))
            }
            _ => None,
        }
    }
}
