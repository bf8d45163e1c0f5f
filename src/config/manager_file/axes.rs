//! Detects labels that put y before x, an order that `manager.txt` does not support.

use crate::config::{AliasSet, NumberToken, split_words};

const X_ALIASES: &str = "x w width wide col column* horizontal*";
const Y_ALIASES: &str = "y h height high row vertical*";
/// The words allowed between two axis names.
const CONJUNCTIONS: &str = "and by then";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    X,
    Y,
}

/// Whether `words` lists the axes with y first, as in "y x" or "rows and columns".
pub fn lists_y_first(words: &str) -> bool {
    let mut axes = parse_axis_names(words)
        .into_iter()
        .skip_while(Option::is_none);
    axes.next() == Some(Some(Axis::Y)) && axes.next() == Some(Some(Axis::X))
}

/// Whether the labels of two tokens identify `first` as the y coordinate.
pub fn has_y_first(first: &NumberToken, second: &NumberToken) -> bool {
    let find_first_axis = |words: &str| parse_axis_names(words).into_iter().flatten().next();
    let are_swapped = |first: &str, second: &str| {
        find_first_axis(first) == Some(Axis::Y) && find_first_axis(second) == Some(Axis::X)
    };
    lists_y_first(first.prefix)
        || lists_y_first(second.suffix)
        || are_swapped(first.prefix, second.prefix)
        || are_swapped(first.suffix, second.suffix)
}

/// Whether the first axis that `text` names is y, and x is named later.
pub fn has_y_before_x(text: &str) -> bool {
    let axes: Vec<Axis> = parse_axis_names(text).into_iter().flatten().collect();
    axes.first() == Some(&Axis::Y) && axes.contains(&Axis::X)
}

/// Whether `word` names an axis, or is a conjunction between two axes.
pub fn is_axis_word(word: &str) -> bool {
    parse_axis_names(word).iter().all(Option::is_some)
}

/// Returns the axis that each of `words` names, if any, skipping conjunctions.
fn parse_axis_names(words: &str) -> Vec<Option<Axis>> {
    if words.is_empty() {
        return Vec::new();
    }
    let x_aliases = AliasSet::new(X_ALIASES);
    let y_aliases = AliasSet::new(Y_ALIASES);
    let conjunctions = AliasSet::new(CONJUNCTIONS);
    let parse_axis = |word: &String| {
        if x_aliases.matches(word) {
            Some(Axis::X)
        } else {
            y_aliases.matches(word).then_some(Axis::Y)
        }
    };
    let words = split_words(words);
    words
        .iter()
        .filter(|word| !conjunctions.matches(word))
        .map(parse_axis)
        .collect()
}
