//! The labels that name the species of a list. They never change the order, but a mismatch is an
//! error.

use crate::Result;
use crate::config::{LabelMatch, Line, NameMatcher, NumberToken, SourceText, find_first_mismatch};
use crate::error::quote_truncated;

#[derive(Default)]
pub struct SectionLabel<'a> {
    pub words: &'a str,
    pub line: usize,
}

/// How specifically a label identifies a list, in ascending order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum MatchRank {
    Empty,
    OtherWords,
    Mention,
    Name,
}

impl<'a> SectionLabel<'a> {
    pub fn from_line(line: &Line<'a>) -> Self {
        Self {
            words: line.text,
            line: line.number,
        }
    }

    pub fn from_suffix(token: &NumberToken<'a>) -> Self {
        Self {
            words: token.suffix,
            line: token.line,
        }
    }

    /// Returns the label on the line of `count`. Text before a count in mid-line may belong to the
    /// previous list, so it is used only if it names the section at `index`.
    pub fn from_count_line(count: &NumberToken<'a>, index: usize, matcher: &NameMatcher) -> Self {
        let is_in_front = count.has_line_prefix()
            || count.is_assigned()
            || matcher.match_label(count.prefix).named_index == Some(index);
        Self {
            words: if is_in_front {
                count.prefix
            } else {
                count.suffix
            },
            line: count.line,
        }
    }

    /// Returns the first of `labels` with the highest rank. `trailing_labels` follow the count, and
    /// are considered only if they are names.
    pub fn select_best_match(
        mut labels: Vec<Self>,
        mut trailing_labels: Vec<Self>,
        matcher: &NameMatcher,
    ) -> Self {
        trailing_labels.retain(|label| label.rank(matcher) == MatchRank::Name);
        labels.extend(trailing_labels);
        // Of equal keys, `max_by_key` returns the last.
        let reversed = labels.into_iter().rev();
        reversed
            .max_by_key(|label| label.rank(matcher))
            .unwrap_or_default()
    }

    fn rank(&self, matcher: &NameMatcher) -> MatchRank {
        let label_match = matcher.match_label(self.words);
        // Index 0 is the size.
        let is_list = |index: usize| index > 0;
        if label_match.named_index.is_some_and(is_list) {
            MatchRank::Name
        } else if label_match.partial_matches.into_iter().any(is_list) {
            MatchRank::Mention
        } else if label_match.has_words {
            MatchRank::OtherWords
        } else {
            MatchRank::Empty
        }
    }
}

/// Rejects `labels` (one for the size, then one per list) that contradict the section order.
pub fn check_order(
    labels: &[SectionLabel],
    text: &SourceText,
    matcher: &NameMatcher,
) -> Result<()> {
    let match_label = |label: &SectionLabel| matcher.match_label(label.words);
    let label_matches: Vec<LabelMatch> = labels.iter().map(match_label).collect();
    let Some(index) = find_first_mismatch(&label_matches) else {
        return Ok(());
    };
    let message = format!(
        "the label {} is at the position of the {}; keep the order {}, \
         and put # before each remark",
        quote_truncated(labels[index].words),
        matcher.short_name(index),
        matcher.format_names()
    );
    Err(text.line_error(labels[index].line, message))
}
