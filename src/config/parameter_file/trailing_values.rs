//! Checks the numbers that follow the last value.

use super::binder::ValueBinder;
use crate::config::lexer::NumberToken;
use crate::error::quote_truncated;
use crate::parameter::Settings;
use crate::{Error, Result};

impl ValueBinder<'_> {
    /// Returns a warning about `trailing_values`. One that is valid for the last parameter is
    /// rejected, because a stray number has probably shifted `file_values`.
    pub fn check_trailing_values(
        &self,
        trailing_values: &[NumberToken],
        file_values: &Settings,
    ) -> Result<Option<String>> {
        let mut trailing_values = trailing_values.to_vec();
        trailing_values.retain(|token| self.is_trailing_value(token));
        let Some(first) = trailing_values.first() else {
            return Ok(None);
        };
        let count = self.values.len();
        if !self.schema.allows_trailing_numbers {
            let message = format!(
                "the extra number {} follows the {count} values; remove it \
                 (the size is set with --size)",
                quote_truncated(first.text)
            );
            return Err(self.text.line_error(first.line, message));
        }

        // With a column of row numbers, the first trailing token may be an invalid "2", so check
        // all.
        let is_row = self
            .values
            .iter()
            .all(|value| value.line == self.values[0].line);
        let is_column = self.values.iter().all(|value| value.index == 0) && first.index == 0;
        let suspect_count = if is_row || is_column {
            1
        } else {
            trailing_values.len()
        };
        if let Some(stray_token) = trailing_values[..suspect_count]
            .iter()
            .find(|token| self.parses_as_last_parameter(token))
        {
            return Err(self.extra_value_error(stray_token, file_values));
        }
        let last = if count == 4 { "fourth" } else { "last value" };
        let warning = format!("the numbers after the {last} are ignored");
        Ok(Some(self.text.format_warning(first.line, warning)))
    }

    /// Whether `token` continues the values. The 1 in "version 1" and the 30 in `life = 30` do not.
    fn is_trailing_value(&self, token: &NumberToken) -> bool {
        let has_same_style =
            |last: &NumberToken| token.line == last.line && !last.prefix.is_empty();
        token.prefix.is_empty()
            || (self.values.last().is_some_and(has_same_style) && !token.is_assigned())
    }

    fn parses_as_last_parameter(&self, token: &NumberToken) -> bool {
        let kind = self.matcher.parameter(self.values.len() - 1).kind;
        let without_sign = token.text.trim_end_matches([' ', '%', ':']);
        kind.parse(token.text)
            .or(kind.parse(without_sign))
            .is_some()
    }

    fn extra_value_error(&self, stray_token: &NumberToken, file_values: &Settings) -> Error {
        let assignments: Vec<_> = file_values
            .iter()
            .map(|setting| format!("{} {}", setting.name, setting.value))
            .collect();
        let message = format!(
            "the extra number {} follows the {} values, so one of these may be a stray number: {}; \
             remove the stray number, or put # before it",
            quote_truncated(stray_token.text),
            assignments.len(),
            assignments.join(", ")
        );
        self.text.line_error(stray_token.line, message)
    }
}
