//! The neighbour relation on the torus.

use std::ops::Range;

use crate::Size;

/// Directions are drawn for this many cells at a time. Changing it changes every seeded run.
pub const CHUNK_LEN: usize = 32;
/// A direction takes two random bits, and is an index into [`find_neighbours`].
pub const DIRECTIONS_PER_DRAW: usize = 32;

/// Returns the indices of the cells north, east, south and west of column `x`, row `y`.
#[inline(always)]
pub fn find_neighbours(size: Size, x: usize, y: usize) -> [usize; 4] {
    let previous = |coordinate: usize, length: usize| {
        if coordinate == 0 {
            length - 1
        } else {
            coordinate - 1
        }
    };
    let next = |coordinate: usize, length: usize| {
        if coordinate + 1 == length {
            0
        } else {
            coordinate + 1
        }
    };
    let width = size.width();
    let height = size.height();
    let cell = |x: usize, y: usize| y * width + x;
    [
        cell(x, previous(y, height)),
        cell(next(x, width), y),
        cell(x, next(y, height)),
        cell(previous(x, width), y),
    ]
}

/// Returns the column range of each chunk of a row.
#[inline]
pub fn split_row(size: Size) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let width = size.width();
    (0..width.div_ceil(CHUNK_LEN))
        .map(move |index| index * CHUNK_LEN..width.min((index + 1) * CHUNK_LEN))
}
