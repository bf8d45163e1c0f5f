//! Neighbour offsets on the torus, precomputed for each class of chunk.

use crate::Size;
use crate::wator::torus::{CHUNK_LEN, find_neighbours, split_row};

/// The neighbour's offset from the start of the chunk, indexed by direction and then by turn.
pub type Offsets = [[i32; 2 * CHUNK_LEN]; 4];

/// The position of a row in the ocean, or of a chunk in its row.
#[derive(Clone, Copy)]
enum EdgeClass {
    First,
    Middle,
    Last,
}

pub struct NeighbourOffsets {
    size: Size,
    /// Indexed by the [`EdgeClass`] of the row, and then by that of the chunk.
    offsets: [[Offsets; 3]; 3],
}

impl NeighbourOffsets {
    pub fn new(size: Size) -> Self {
        let mut table = Self {
            size,
            offsets: [[[[0; _]; _]; _]; _],
        };
        for y in [0, size.height() / 2, size.height() - 1] {
            let last = split_row(size).next_back();
            for columns in split_row(size).take(2).chain(last) {
                let start = (y * size.width() + columns.start) as i32;
                let row = table.classify_row(y) as usize;
                let chunk = table.classify_chunk(columns.start) as usize;
                for (index, x) in columns.enumerate() {
                    for (direction, target) in find_neighbours(size, x, y).into_iter().enumerate() {
                        // A cell's two turns have the same neighbours.
                        let turns = &mut table.offsets[row][chunk][direction];
                        turns[2 * index..][..2].fill(target as i32 - start);
                    }
                }
            }
        }
        table
    }

    /// Returns the offsets of the chunk that starts at column `x` of row `y`.
    #[inline]
    pub fn offsets_for_chunk(&self, x: usize, y: usize) -> &Offsets {
        &self.offsets[self.classify_row(y) as usize][self.classify_chunk(x) as usize]
    }

    #[inline]
    fn classify_row(&self, y: usize) -> EdgeClass {
        EdgeClass::new(y == 0, y + 1 == self.size.height())
    }

    #[inline]
    fn classify_chunk(&self, x: usize) -> EdgeClass {
        EdgeClass::new(x == 0, x + CHUNK_LEN >= self.size.width())
    }
}

impl EdgeClass {
    #[inline]
    fn new(is_first: bool, is_last: bool) -> Self {
        if is_first {
            Self::First
        } else if is_last {
            Self::Last
        } else {
            Self::Middle
        }
    }
}
