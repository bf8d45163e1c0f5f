//! A bit set of the cells whose food has been eaten.

use crate::{Chance, Dice, Result, memory};

const CELLS_PER_WORD: usize = u64::BITS as usize;

pub struct Food {
    /// One bit per cell, set while the cell has no food.
    depleted_bits: Vec<u64>,
    /// Indices of the nonzero words of `depleted_bits`, so that `regrow` skips ungrazed regions.
    nonzero_word_indices: Vec<u32>,
}

impl Food {
    /// Creates the state in which every cell has food.
    pub fn new(cell_count: usize) -> Result<Self> {
        let word_count = cell_count.div_ceil(CELLS_PER_WORD);
        let mut nonzero_word_indices = Vec::new();
        nonzero_word_indices.try_reserve_exact(word_count)?;
        Ok(Self {
            depleted_bits: memory::try_zeroed_vec(word_count)?,
            nonzero_word_indices,
        })
    }

    pub fn has_food(&self, cell: usize) -> bool {
        self.depleted_bits[cell / CELLS_PER_WORD] >> (cell % CELLS_PER_WORD) & 1 == 0
    }

    /// Restores the food of each depleted cell with `probability`.
    pub fn regrow(&mut self, probability: Chance, rng: &mut Dice) {
        self.nonzero_word_indices.retain(|&index| {
            let word = &mut self.depleted_bits[index as usize];
            *word &= !rng.sample_bit_mask(*word, probability);
            *word != 0
        });
    }

    /// Removes the food of `cell` if `is_grazing`, and returns whether any was removed.
    #[inline]
    pub fn consume(&mut self, cell: usize, is_grazing: bool) -> bool {
        let index = cell / CELLS_PER_WORD;
        let before = self.depleted_bits[index];
        let after = before | u64::from(is_grazing) << (cell % CELLS_PER_WORD);
        self.depleted_bits[index] = after;
        if before == 0 && after != 0 {
            self.nonzero_word_indices.push(index as u32);
        }
        after != before
    }
}
