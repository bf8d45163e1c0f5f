//! Loads creatures and their cells into the CPU cache before their updates. Independent cache
//! misses overlap, so a batch is faster than one miss per update. This changes no result.

use std::ops::Range;

use super::Manager;
use crate::aphids::order::ActivationOrder;

/// The number of creatures prefetched together.
const BATCH_SIZE: usize = 256;
/// A population up to this size fits in the cache without prefetching.
const PREFETCH_MIN_CREATURES: usize = 10_000;

/// Splits the indices `0..creature_count` into ranges of `BATCH_SIZE`.
#[inline]
pub(super) fn split_into_batches(creature_count: usize) -> impl Iterator<Item = Range<usize>> {
    (0..creature_count)
        .step_by(BATCH_SIZE)
        .map(move |first| first..creature_count.min(first + BATCH_SIZE))
}

impl Manager {
    #[inline(never)]
    pub(super) fn prefetch(&self, indices: Range<usize>) {
        let batch = &self.creatures[indices];
        // The boxes are contiguous in list order until the list is shuffled, or until babies reuse
        // the memory of dead creatures.
        let are_scattered =
            self.order == ActivationOrder::Random || self.removed_count > self.creatures.len() / 4;
        if self.creatures.len() > PREFETCH_MIN_CREATURES && are_scattered {
            for entry in batch {
                entry.creature.place();
            }
        }
        let cells = batch.iter().map(|entry| (entry.cell, entry.species));
        self.world.prefetch(cells);
    }
}
