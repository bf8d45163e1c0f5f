//! Recognises a header: a line with one column name per value.

use crate::config::labels::{IndexSet, NameMatcher, split_words};

use crate::config::lexer::CELL_DELIMITERS;

/// Returns the columns of `text`, if it consists of exactly `count` distinct names.
pub fn parse_name_header<'a>(
    text: &'a str,
    count: usize,
    matcher: &NameMatcher,
) -> Option<Vec<&'a str>> {
    let delimited = text
        .split(|c| CELL_DELIMITERS.contains(&c) || c == '/')
        .flat_map(|cell| cell.split("  "));
    let layouts: [Vec<&str>; 3] = [
        delimited.collect(),
        text.split_whitespace().collect(),
        text.split('-').collect(),
    ];
    for cells in layouts {
        let mut columns = filter_significant_cells(cells, count, matcher);
        // A spreadsheet row may have a final column for notes.
        if columns.len() == count + 1 && !text.contains(' ') {
            columns.pop();
        }
        if columns.len() == count && collect_named_indices(&columns, matcher).len() == count {
            return Some(columns);
        }
    }
    None
}

/// Returns the cells of `text`, if it has exactly `count` delimited cells. A line with a digit is
/// treated as a title unless most cells are names.
pub fn parse_delimited_header<'a>(
    text: &'a str,
    count: usize,
    matcher: &NameMatcher,
) -> Option<Vec<&'a str>> {
    let cells = split_cells(text);
    let is_title = || text.contains(char::is_numeric) && !are_mostly_names(&cells, matcher);
    (cells.len() == count && !is_title()).then_some(cells)
}

/// Returns the columns of `text`, if it has `count` significant cells or words and most are names.
pub fn parse_partial_header<'a>(
    text: &'a str,
    count: usize,
    matcher: &NameMatcher,
) -> Option<Vec<&'a str>> {
    let mut cells = split_cells(text);
    if cells.len() == 1 {
        cells = text.split_whitespace().collect();
    }
    let columns = filter_significant_cells(cells, count, matcher);
    (columns.len() == count && are_mostly_names(&columns, matcher)).then_some(columns)
}

fn are_mostly_names(columns: &[&str], matcher: &NameMatcher) -> bool {
    2 * collect_named_indices(columns, matcher).len() > columns.len()
}

/// Whether `text` has at least `count - 1` numbers, as in "Before: move 0.5, kill 0.1, ...".
pub fn is_record(text: &str, count: usize) -> bool {
    let words = text.split([' ', ',', ';', '=']);
    let numbers = words.filter(|word| word.parse::<f64>().is_ok()).count();
    numbers > 0 && numbers + 1 >= count
}

/// Whether the individual words of `text` name `count` parameters out of order.
pub fn has_permuted_names(text: &str, count: usize, matcher: &NameMatcher) -> bool {
    let mut indices = Vec::new();
    for word in split_words(text) {
        if let Some(index) = matcher.match_label(&word).named_index
            && !indices.contains(&index)
        {
            indices.push(index);
        }
    }
    indices.len() == count && !indices.is_sorted()
}

fn split_cells(text: &str) -> Vec<&str> {
    text.split(CELL_DELIMITERS)
        .filter(|cell| !cell.trim().is_empty())
        .collect()
}

/// Returns the `cells` that have significant words. Stops at `count + 2`, which is enough to detect
/// a surplus.
fn filter_significant_cells<'a>(
    cells: Vec<&'a str>,
    count: usize,
    matcher: &NameMatcher,
) -> Vec<&'a str> {
    let cells = cells
        .into_iter()
        .filter(|cell| matcher.match_label(cell).has_words);
    cells.take(count + 2).collect()
}

fn collect_named_indices(columns: &[&str], matcher: &NameMatcher) -> IndexSet {
    columns
        .iter()
        .filter_map(|column| matcher.match_label(column).named_index)
        .collect()
}
