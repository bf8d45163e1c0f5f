//! Rejects comments that name parameters in a different order, such as `8 12 # rows cols`.
//!
//! A comment never changes a value. It can only cause an error, and only if it consists of names.

use super::lexer::Comment;
use super::source::SourceText;
use crate::error::quote_truncated;
use crate::{Result, memory};

/// One misplaced name may be a remark about its value. Two suggest that values are swapped.
const MIN_MISPLACED_NAMES: usize = 2;

impl<'a> Comment<'a> {
    /// The text without the comment marker, unless it contains a digit.
    pub fn words(&self) -> Option<&'a str> {
        let words = self.text.trim_start_matches(['#', '/']).trim();
        (!words.contains(char::is_numeric)).then_some(words)
    }
}

/// The comments of a file that consist of parameter names.
pub struct NameComments<'a> {
    pub comments: Vec<Comment<'a>>,
    /// An entry for each name that is out of position.
    pub misplaced: Vec<Comment<'a>>,
}

impl NameComments<'_> {
    /// Rejects the comments if they contradict `expected_order`.
    ///
    /// `has_same_values` parses `source` with these comments as ordinary text, and returns whether
    /// that succeeds with unchanged values. If it does, the comments contradict nothing.
    pub fn check_order(
        &self,
        source: &SourceText,
        expected_order: &str,
        has_same_values: impl FnOnce(&SourceText) -> bool,
    ) -> Result<()> {
        if self.misplaced.len() < MIN_MISPLACED_NAMES || has_same_values(&self.uncomment(source)?) {
            return Ok(());
        }
        let comment = self.misplaced[0];
        let message = format!(
            "the comment {} contradicts the order {expected_order}; \
             reorder the values, or correct the comments",
            quote_truncated(comment.text.trim())
        );
        Err(source.line_error(comment.line, message))
    }

    /// Returns a copy of `source` in which the markers of the comments are replaced by spaces.
    fn uncomment(&self, source: &SourceText) -> Result<SourceText> {
        memory::probe_allocation::<u8>(source.content.len())?;
        let mut content = source.content.clone();
        for comment in &self.comments {
            if let Some(range) = source.content.substr_range(comment.text) {
                content.replace_range(range, &comment.text.replace('#', " ").replace("//", "  "));
            }
        }
        Ok(SourceText {
            name: source.name.clone(),
            content,
        })
    }
}
