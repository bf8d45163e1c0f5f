//! Finds each value's label: the text on its line, the line above it, or its header column.

use super::header;
use crate::config::labels::{LabelMatch, NameMatcher};
use crate::config::lexer::{Line, NumberToken};
use crate::config::order::{find_first_mismatch, is_misplaced_name};
use crate::config::source::SourceText;
use crate::error::quote_truncated;
use crate::{Error, Result};

/// The label of a value. `words` may be empty.
#[derive(Clone, Copy)]
pub struct ValueLabel<'a> {
    pub words: &'a str,
    pub line: usize,
    /// Whether the label directly precedes its value, as in `move = 0.6`.
    pub is_prefix: bool,
}

pub struct LabelResolver<'a> {
    pub text: &'a SourceText,
    pub matcher: &'a NameMatcher,
    /// Never empty.
    pub values: &'a [NumberToken<'a>],
    /// The lines that contain no value, in file order.
    pub other_lines: &'a [Line<'a>],
}

impl<'a> LabelResolver<'a> {
    /// Returns one label per value.
    pub fn resolve_labels(&self) -> Result<Vec<ValueLabel<'a>>> {
        let mut inline = self.find_inline_labels()?;
        // A label common to all values distinguishes none of them, so it is discarded.
        if inline.len() > 1 && inline.iter().all(|label| label.words == inline[0].words) {
            inline = create_labels(vec![""; inline.len()], self.first_line());
        }
        let mentions_a_value =
            |label: &ValueLabel| !self.match_label(label.words).partial_matches.is_empty();

        let outer = match self.find_preceding_labels()? {
            Some(above) => Some(above),
            None => {
                self.check_lines_among_values()?;
                if inline.iter().all(mentions_a_value) {
                    return Ok(inline);
                }
                self.find_header()?
            }
        };
        let Some(outer) = outer else {
            if !inline.iter().any(mentions_a_value) {
                self.check_titles()?;
            }
            return Ok(inline);
        };
        let select_nearest = |(inline, outer)| {
            if mentions_a_value(&inline) {
                inline
            } else {
                outer
            }
        };
        Ok(inline.into_iter().zip(outer).map(select_nearest).collect())
    }

    /// Returns each value's prefix if its line starts with a label, and otherwise its suffix.
    fn find_inline_labels(&self) -> Result<Vec<ValueLabel<'a>>> {
        let mut labels = Vec::new();
        for row in self.rows() {
            let are_prefixes = row[0].has_line_prefix() || row.iter().any(NumberToken::is_assigned);
            // Adjacent values with no text between them share one label.
            for group in row.chunk_by(|_, next| next.prefix.is_empty()) {
                let before = group[0].prefix;
                let after = group[group.len() - 1].suffix;
                // In "0.6 move 0.25", the word may label either value.
                let words = if are_prefixes || after.is_empty() {
                    before
                } else {
                    after
                };
                let mut group_labels =
                    self.split_shared_label(words, group[0].line, group.len())?;
                group_labels[0].is_prefix = are_prefixes;
                labels.extend(group_labels);
            }
        }
        Ok(labels)
    }

    /// Returns the line above each row of values, if there are several rows and each has one.
    fn find_preceding_labels(&self) -> Result<Option<Vec<ValueLabel<'a>>>> {
        if self.is_in_one_row() {
            return Ok(None);
        }
        let mut labels = Vec::new();
        let mut previous_row = 0;
        for row in self.rows() {
            let Some(above) = self.lines_between(previous_row, row[0].line).last() else {
                return Ok(None);
            };
            let first_number = above.tokens().next();
            if first_number.is_some_and(|token| token.is_assigned()) {
                return Ok(None);
            }
            labels.extend(self.split_shared_label(above.text, above.number, row.len())?);
            previous_row = row[0].line;
        }
        // If the first line is a title, each name may instead be below its value.
        let is_name = |words: &str| self.match_label(words).named_index.is_some();
        let may_be_below =
            !is_name(labels[0].words) && self.line_below().is_some_and(|line| is_name(line.text));
        Ok((!may_be_below).then_some(labels))
    }

    /// Returns labels for `count` values that share `words`: one column each if `words` is a
    /// header, and otherwise the whole text.
    fn split_shared_label(
        &self,
        words: &'a str,
        line: usize,
        count: usize,
    ) -> Result<Vec<ValueLabel<'a>>> {
        if count > 1 {
            let columns = header::parse_name_header(words, count, self.matcher);
            if let Some(columns) = columns.filter(|_| !self.matcher.is_sentence(words)) {
                return Ok(create_labels(columns, line));
            }
            let columns = header::parse_partial_header(words, count, self.matcher);
            let is_ambiguous = match columns {
                Some(columns) if count == self.values.len() => self.has_misplaced_name(&columns),
                Some(columns) => !self.are_in_order(&columns),
                None => false,
            };
            if is_ambiguous || header::has_permuted_names(words, count, self.matcher) {
                return Err(self.ambiguous_order_error(words, line));
            }
        }
        Ok(create_labels(vec![words; count], line))
    }

    /// Returns the columns of the nearest header, if there is one.
    fn find_header(&self) -> Result<Option<Vec<ValueLabel<'a>>>> {
        let count = self.values.len();
        if count == 1 {
            return Ok(None);
        }
        let below = self.line_below().filter(|_| self.is_in_one_row());
        let above = self.lines_between(0, self.first_line()).iter().rev();
        let candidates = above.chain(below).filter(|line| {
            !self.matcher.is_sentence(line.text) && !header::is_record(line.text, count)
        });

        for line in candidates.clone() {
            if let Some(columns) = header::parse_name_header(line.text, count, self.matcher) {
                return Ok(Some(create_labels(columns, line.number)));
            }
        }
        for line in candidates {
            let cells = header::parse_delimited_header(line.text, count, self.matcher);
            let is_informative =
                self.matcher.contains_known_word(line.text) || line.text.contains('%');
            if self.is_in_one_row()
                && is_informative
                && let Some(cells) = cells
            {
                return Ok(Some(create_labels(cells, line.number)));
            }
            // A partial header may also be a title, so it cannot change the order.
            let columns =
                cells.or_else(|| header::parse_partial_header(line.text, count, self.matcher));
            if columns.is_some_and(|columns| self.has_misplaced_name(&columns)) {
                return Err(self.ambiguous_order_error(line.text, line.number));
            }
        }
        Ok(None)
    }

    /// Whether `columns`, one per value, contain a name that contradicts its position.
    fn has_misplaced_name(&self, columns: &[&str]) -> bool {
        let label_matches: Vec<LabelMatch> = columns
            .iter()
            .map(|column| self.match_label(column))
            .collect();
        (0..label_matches.len()).any(|index| is_misplaced_name(index, &label_matches))
            && find_first_mismatch(&label_matches).is_some()
    }

    fn are_in_order(&self, columns: &[&str]) -> bool {
        columns
            .iter()
            .filter_map(|column| self.match_label(column).named_index)
            .is_sorted()
    }

    /// Rejects a line of text between two values, because it may be a mistyped value.
    fn check_lines_among_values(&self) -> Result<()> {
        if self.rows().all(|row| row[0].has_line_prefix()) {
            return Ok(());
        }
        for line in self.lines_between(self.first_line(), self.last_line()) {
            let is_flag = |name| self.matcher.find_external_flag(name).is_some();
            let is_setting = match line.tokens().next() {
                Some(token) => token.is_assigned() && is_flag(token.prefix),
                None => line.assignment().is_some_and(|(name, _)| is_flag(name)),
            };
            if !is_setting && !line.is_commented_out() {
                let expected = format!(
                    "a value, or one of the names {} and its value",
                    self.matcher.format_names()
                );
                return Err(self
                    .text
                    .unexpected_token_error(line.number, expected, line.text));
            }
        }
        Ok(())
    }

    /// Rejects a title or a trailing header that lists all parameters in a different order.
    fn check_titles(&self) -> Result<()> {
        let count = self.values.len();
        for line in self.other_lines {
            let is_ambiguous = if line.number < self.first_line() {
                header::has_permuted_names(line.text, count, self.matcher)
            } else {
                let columns = header::parse_name_header(line.text, count, self.matcher);
                columns.is_some_and(|columns| !self.are_in_order(&columns))
                    && !self.matcher.is_sentence(line.text)
            };
            if is_ambiguous && !header::is_record(line.text, count) {
                return Err(self.ambiguous_order_error(line.text, line.number));
            }
        }
        Ok(())
    }

    fn ambiguous_order_error(&self, words: &str, line: usize) -> Error {
        let message = format!(
            "{} may be a header with an order other than {}; put # before it if it is a remark, \
             or write each value as name = value",
            quote_truncated(words),
            self.matcher.format_names()
        );
        self.text.line_error(line, message)
    }

    fn match_label(&self, words: &str) -> LabelMatch {
        self.matcher.match_label(words)
    }

    /// Groups the values by line.
    fn rows(&self) -> impl Iterator<Item = &'a [NumberToken<'a>]> {
        self.values.chunk_by(|value, next| value.line == next.line)
    }

    fn is_in_one_row(&self) -> bool {
        self.first_line() == self.last_line()
    }

    fn first_line(&self) -> usize {
        self.values[0].line
    }

    fn last_line(&self) -> usize {
        self.values[self.values.len() - 1].line
    }

    /// Returns the line directly below the last value, if it contains text.
    fn line_below(&self) -> Option<&'a Line<'a>> {
        self.other_lines
            .iter()
            .find(|line| line.number == self.last_line() + 1)
    }

    fn lines_between(&self, first_line: usize, last_line: usize) -> &'a [Line<'a>] {
        let start = self
            .other_lines
            .partition_point(|line| line.number <= first_line);
        let end = self
            .other_lines
            .partition_point(|line| line.number < last_line);
        &self.other_lines[start..end.max(start)]
    }
}

fn create_labels(columns: Vec<&str>, line: usize) -> Vec<ValueLabel<'_>> {
    let label = |words| ValueLabel {
        words,
        line,
        is_prefix: false,
    };
    columns.into_iter().map(label).collect()
}
