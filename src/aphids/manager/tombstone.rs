//! The placeholder that stays in a dead creature's list entry until the step ends.

use super::Entry;
use crate::Dice;
use crate::aphids::{Birth, Creature, Place, Report, World};

/// A null object. It has no size, so its box allocates nothing, and it is never updated.
struct Tombstone;

impl Creature for Tombstone {
    fn place(&self) -> Place {
        Place::ORIGIN
    }

    fn update(&mut self, _: &World, _: &mut Dice, _: u32) -> Report {
        Report::at(self.place())
    }

    fn baby(&self, _: Birth) -> Box<dyn Creature> {
        Box::new(Self)
    }
}

impl Entry {
    /// Frees the dead creature now, so that the next baby reuses its memory while that is in the
    /// CPU cache. At the end of the step, both the free and the reuse would be cache misses.
    #[inline]
    pub(super) fn delete_creature(&mut self) {
        self.creature = Box::new(Tombstone);
    }
}
