//! Compares the parameter names in comments with the positions of the values.

use super::binder::ValueBinder;
use crate::config::comments::NameComments;
use crate::config::labels::LabelMatch;
use crate::config::lexer::{CELL_DELIMITERS, Comment, Lines};

/// A comment with more names than this is prose.
const MAX_NAMES_PER_COMMENT: usize = 30;

/// The values that a comment on a line of its own describes.
#[derive(Clone, Copy)]
enum Alignment {
    ValuesBelow,
    ValuesAbove,
}

impl ValueBinder<'_> {
    /// Finds the comments in `lines` that consist of names, and the names that are out of position.
    pub fn find_name_comments<'a>(&self, lines: Lines<'a>) -> NameComments<'a> {
        let name_lists: Vec<(Comment, Vec<LabelMatch>)> = lines
            .comments(usize::MAX)
            .filter_map(|comment| Some((comment, self.split_names(comment.words()?)?)))
            .collect();
        let find_misplaced = |alignment| {
            let mut misplaced = Vec::new();
            for (comment, names) in &name_lists {
                let count = self.count_misplaced_names(comment.line, names, alignment);
                misplaced.extend(std::iter::repeat_n(*comment, count));
            }
            misplaced
        };
        // A file is consistent if its comments fit either alignment throughout.
        let misplaced = std::cmp::min_by_key(
            find_misplaced(Alignment::ValuesBelow),
            find_misplaced(Alignment::ValuesAbove),
            Vec::len,
        );
        NameComments {
            comments: name_lists.iter().map(|&(comment, _)| comment).collect(),
            misplaced,
        }
    }

    /// Splits `words` into one name or a list of names. Returns `None` for prose.
    fn split_names(&self, words: &str) -> Option<Vec<LabelMatch>> {
        let delimited = words
            .split(|c| CELL_DELIMITERS.contains(&c) || c == '/')
            .flat_map(|cell| cell.split("  "));
        self.match_names([words].into_iter())
            .or_else(|| self.match_names(delimited))
            .or_else(|| self.match_names(words.split_whitespace()))
    }

    /// Matches each of `cells`, if each is the name of a parameter of this file or of another.
    fn match_names<'a>(&self, cells: impl Iterator<Item = &'a str>) -> Option<Vec<LabelMatch>> {
        let mut names = Vec::new();
        for cell in cells {
            let label = self.matcher.match_label(cell);
            if !label.has_words {
                continue;
            }
            let is_name =
                !label.compatible_indices.is_empty() || self.matcher.names_external_flag(cell);
            if !is_name || names.len() == MAX_NAMES_PER_COMMENT {
                return None;
            }
            names.push(label);
        }
        (!names.is_empty()).then_some(names)
    }

    /// Counts the `names` of a comment on `line` that do not fit the values that they align with.
    fn count_misplaced_names(
        &self,
        line: usize,
        names: &[LabelMatch],
        alignment: Alignment,
    ) -> usize {
        let first_index = match alignment {
            Alignment::ValuesBelow => self.values.partition_point(|value| value.line < line),
            Alignment::ValuesAbove => {
                let end = self.values.partition_point(|value| value.line <= line);
                // Indices before the first value wrap around, and then fit no name.
                end.wrapping_sub(names.len())
            }
        };
        let is_misplaced = |&(offset, name): &(usize, &LabelMatch)| {
            !name
                .compatible_indices
                .contains(&first_index.wrapping_add(offset))
        };
        names.iter().enumerate().filter(is_misplaced).count()
    }
}
