//! Compares the names in the comments of `manager.txt` with the sections that they are in.

use super::axes::{has_y_before_x, is_axis_word};
use crate::config::{Comment, NameComments, NameMatcher, split_words};

/// The comments from the end of one section up to the first position of the next.
pub struct SectionComments<'a> {
    pub comments: Vec<Comment<'a>>,
    /// Whether the section has a label outside its comments, which then takes precedence.
    pub has_label: bool,
}

/// Finds the comments that consist of names. `sections` are the size and then each list.
pub fn find_name_comments<'a>(
    sections: &[SectionComments<'a>],
    matcher: &NameMatcher,
) -> NameComments<'a> {
    let is_name_word = |word: &String| {
        let label = matcher.match_label(word);
        !label.has_words || !label.compatible_indices.is_empty() || is_axis_word(word)
    };
    let mut name_comments = NameComments {
        comments: Vec::new(),
        misplaced: Vec::new(),
    };
    for (index, section) in sections.iter().enumerate() {
        let mut section_words = String::new();
        for &comment in &section.comments {
            let Some(words) = comment.words() else {
                continue;
            };
            if !split_words(words).iter().all(is_name_word) {
                continue;
            }
            name_comments.comments.push(comment);
            let named_section = matcher.match_label(words).named_index;
            if !section.has_label && named_section.is_some_and(|named| named > 0 && named != index)
            {
                name_comments.misplaced.push(comment);
            }
            // The two axes may be named in one comment, or in one comment each.
            let was_swapped = has_y_before_x(&section_words);
            section_words += &format!(" {words}");
            if !was_swapped && has_y_before_x(&section_words) {
                name_comments.misplaced.extend([comment; 2]);
            }
        }
    }
    name_comments
}
