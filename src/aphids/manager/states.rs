//! Maintains the state counts, in a run that declares states.
//!
//! A creature changes only its own state, during its own update. It is therefore removed from the
//! counts before the update, and it and its baby are added afterwards.

use super::{Entry, Manager};
use crate::Result;
use crate::aphids::World;
use crate::simulation::event::EventListener;

impl Manager {
    /// Updates the creature at `index`, and adjusts the state counts.
    #[inline(never)]
    pub(super) fn update_with_state(
        &mut self,
        index: usize,
        listener: &mut EventListener,
    ) -> Result<()> {
        let baby_index = self.creatures.len();
        self.creatures[index].leave_state(&mut self.world);
        self.update(index, listener)?;
        if self.creatures[index].is_alive() {
            self.enter_state(index)?;
        }
        if baby_index < self.creatures.len() {
            self.enter_state(baby_index)?;
        }
        Ok(())
    }

    /// Adds the creature at `index` to the count of its current state.
    #[inline]
    pub(super) fn enter_state(&mut self, index: usize) -> Result<()> {
        let entry = &mut self.creatures[index];
        let Some(state) = entry.creature.state() else {
            return Ok(());
        };
        if self.registry.species_of_state(state) != Some(entry.species) {
            return Err(self.invalid_report_error(
                index,
                "`state` to return a state that this species declared",
            ));
        }
        entry.state = Some(state);
        self.world.states.increment(entry.cell, state);
        Ok(())
    }
}

impl Entry {
    /// Removes the creature from the count of its state, if it has one.
    #[inline]
    pub(super) fn leave_state(&mut self, world: &mut World) {
        if let Some(state) = self.state.take() {
            world.states.decrement(self.cell, state);
        }
    }
}
