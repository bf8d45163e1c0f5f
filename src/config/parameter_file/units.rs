//! Rejects a unit that is separated from its number.

use super::binder::ValueBinder;
use super::label_resolver::ValueLabel;
use crate::Result;
use crate::config::lexer::NumberToken;
use crate::config::units::{declares_percent, has_percent, has_percent_label, has_unit_suffix};
use crate::error::quote_truncated;

impl ValueBinder<'_> {
    /// Rejects a unit after a value, in one of `labels`, or in a title.
    pub fn check_units(&self, labels: &[ValueLabel]) -> Result<()> {
        let reject = |line: usize, words: &str| {
            let message = format!(
                "{} gives a unit separately from its number; write one value, such as 5% or 0.05",
                quote_truncated(words.trim())
            );
            Err(self.text.line_error(line, message))
        };
        let is_percentage = |value: &NumberToken| value.text.ends_with('%');

        for (value, label) in self.values.iter().zip(labels) {
            if has_unit_suffix(value) {
                return reject(value.line, value.suffix);
            }
            if is_percentage(value) {
                continue;
            }
            if value.has_line_prefix() && has_percent_label(value) {
                return reject(value.line, value.prefix);
            }
            if label.line != value.line && has_percent(label.words) {
                return reject(label.line, label.words);
            }
        }
        if !self.values.iter().any(is_percentage) {
            let mut titles = self
                .other_lines
                .iter()
                .take_while(|line| line.number < self.values[0].line);
            if let Some(title) = titles.find(|title| declares_percent(title.text)) {
                return reject(title.number, title.text);
            }
        }
        Ok(())
    }
}
