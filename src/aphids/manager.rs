//! The manager (section 2.1): it keeps the list of creatures, updates each in turn, and kills,
//! moves and creates them as their reports request. It contains no species-specific code.

mod prefetch;
mod simulation;
mod states;
#[cfg(test)]
mod testing;
mod tombstone;

use super::creature::{Birth, Creature, Report};
use super::life::LifeModel;
use super::order::ActivationOrder;
use super::setup::SpeciesRegistry;
use super::states::State;
use super::topology::Place;
use super::world::{CreatureIndex, Species, World};
use crate::simulation::event::{Cause, Event, EventListener, PopulationCounts};
use crate::{Dice, Result, memory};

/// A creature and the manager's bookkeeping for it.
struct Entry {
    creature: Box<dyn Creature>,
    species: Species,
    /// The cell whose occupancy count includes this creature.
    cell: Place,
    /// The state whose count includes this creature, if any.
    state: Option<State>,
    /// The remaining life. 0 marks a dead creature.
    life: u32,
    /// The index of the creature below this one in its cell's stack.
    next_in_cell: CreatureIndex,
}

/// A running simulation of aphids and ladybugs.
pub struct Manager {
    /// The sole owner of every creature (section 2.5), in update order. Babies are appended, so the
    /// list is oldest first unless it is shuffled.
    creatures: Vec<Entry>,
    world: World,
    registry: SpeciesRegistry,
    life: LifeModel,
    order: ActivationOrder,
    rng: Dice,
    populations: PopulationCounts,
    /// The number of dead creatures removed since step 0.
    removed_count: usize,
}

impl Manager {
    /// Runs one step. Babies are first updated in the next step. Dead creatures stay in the list
    /// until the step ends, so indices are stable.
    fn update_creatures(&mut self, listener: &mut EventListener) -> Result<()> {
        if self.order == ActivationOrder::Random {
            self.rng.shuffle(&mut self.creatures);
        }
        self.rebuild_cell_stacks();
        if self.registry.states.is_empty() {
            self.for_each_living(|manager, index| manager.update(index, listener))?;
        } else {
            self.for_each_living(|manager, index| manager.update_with_state(index, listener))?;
        }
        self.remove_dead();
        Ok(())
    }

    /// Calls `update_creature` for each index of the current list, skipping dead creatures. It
    /// is not inlined, which leaves more registers for the loop.
    #[inline(never)]
    fn for_each_living(
        &mut self,
        mut update_creature: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        for batch in prefetch::split_into_batches(self.creatures.len()) {
            self.prefetch(batch.clone());
            for index in batch {
                if self.creatures[index].is_alive() {
                    update_creature(self, index)?;
                }
            }
        }
        Ok(())
    }

    /// Updates the creature at `index`, then kills, moves and creates as its report requests.
    #[inline(always)]
    fn update(&mut self, index: usize, listener: &mut EventListener) -> Result<()> {
        let mut entry = &mut self.creatures[index];
        let Some(report) = entry.update(&mut self.world, &mut self.rng) else {
            let expected = "`place` to return the cell in the report's `moves_to`";
            return Err(self.invalid_report_error(index, expected));
        };

        let mut victim_life = 0;
        if let Some(prey) = report.kills {
            victim_life = self.kill(prey, report.moves_to, index, listener);
            entry = &mut self.creatures[index];
        }
        let life = self
            .life
            .apply_turn(entry.life, victim_life, report, &mut self.world);
        entry.life = life.parent;

        if entry.is_alive() {
            entry.move_to(report.moves_to, index, &mut self.world);
        } else {
            self.record_death(index, report, listener)?;
        }

        if let Some(species) = report.baby
            && life.baby > 0
        {
            self.spawn_offspring(species, report.moves_to, life.baby, index, listener)?;
        }
        if life.parent == 0 {
            self.creatures[index].delete_creature();
        }
        Ok(())
    }

    /// Kills the top creature of `prey` in `cell`, and returns its life, or 0 if there is none.
    #[inline]
    fn kill(
        &mut self,
        prey: Species,
        cell: Place,
        killer_index: usize,
        listener: &mut EventListener,
    ) -> u32 {
        let Some(victim) = self.world.top_creature(cell, prey) else {
            return 0;
        };
        let kill_event = Event {
            killer_species: Some(self.creatures[killer_index].species.index()),
            ..create_event(Cause::KILLED, prey, cell)
        };
        self.populations.record(kill_event, listener);
        let victim = &mut self.creatures[victim as usize];
        self.world.remove_top(cell, prey, victim.next_in_cell);
        victim.leave_state(&mut self.world);
        victim.delete_creature();
        std::mem::take(&mut victim.life)
    }

    /// Records the death of a creature that has run out of life or has reported `dies`.
    fn record_death(
        &mut self,
        index: usize,
        report: Report,
        listener: &mut EventListener,
    ) -> Result<()> {
        let cause = if report.dies {
            self.read_cause_of_death(index)?
        } else {
            Cause::STARVED
        };
        let death = create_event(cause, self.creatures[index].species, report.moves_to);
        self.populations.record(death, listener);
        Ok(())
    }

    /// Creates the baby of the creature at `parent`, and adds it to its cell and to the list.
    #[inline(never)]
    fn spawn_offspring(
        &mut self,
        species: Species,
        cell: Place,
        life: u32,
        parent: usize,
        listener: &mut EventListener,
    ) -> Result<()> {
        let mut baby = self.create_entry(species, cell, life, Some(parent));
        let cell = baby.cell;
        baby.move_to(cell, self.creatures.len(), &mut self.world);
        self.push_entry(baby)?;
        self.populations
            .record(create_event(Cause::BORN, species, cell), listener);
        Ok(())
    }

    /// Creates a creature and its entry, which is not yet in the list or in a cell.
    #[inline(always)]
    fn create_entry(
        &mut self,
        species: Species,
        cell: Place,
        life: u32,
        parent: Option<usize>,
    ) -> Entry {
        let birth = Birth {
            place: cell,
            heading: self.world.topology.any_heading(&mut self.rng.luck()),
        };
        let creature = match parent.map(|index| &self.creatures[index]) {
            Some(parent) if parent.species == species => parent.creature.baby(birth),
            _ => self.registry.factories[species.index()](birth),
        };
        Entry {
            cell: creature.place(),
            creature,
            species,
            state: None,
            life,
            next_in_cell: 0,
        }
    }

    #[inline(always)]
    fn push_entry(&mut self, entry: Entry) -> Result<()> {
        memory::try_reserve_boxed(&mut self.creatures, size_of_val(&*entry.creature))?;
        self.creatures.push(entry);
        Ok(())
    }

    /// Rebuilds each cell's stack in list order, so that the next creature to act is at the bottom.
    fn rebuild_cell_stacks(&mut self) {
        for (index, entry) in self.creatures.iter_mut().enumerate() {
            entry.next_in_cell =
                self.world
                    .set_top(entry.cell, entry.species, index as CreatureIndex);
        }
    }

    fn remove_dead(&mut self) {
        let living_count: u64 = self.populations.counts.iter().sum();
        let dead_count = self.creatures.len() - living_count as usize;
        if dead_count > 0 {
            self.creatures.retain(Entry::is_alive);
            self.removed_count = self.removed_count.saturating_add(dead_count);
        }
    }
}

impl Entry {
    #[inline]
    fn is_alive(&self) -> bool {
        self.life > 0
    }

    /// Removes the creature from its cell, so that it does not count itself, and updates it.
    #[inline(always)]
    fn update(&mut self, world: &mut World, rng: &mut Dice) -> Option<Report> {
        world.remove_bottom(self.cell, self.species);
        self.creature.checked_update(world, rng, self.life)
    }

    /// Pushes the creature onto the stack of `cell`. It must not currently be in any cell.
    #[inline]
    fn move_to(&mut self, cell: Place, index: usize, world: &mut World) {
        self.cell = cell;
        self.next_in_cell = world.push_creature(cell, self.species, index as CreatureIndex);
    }
}

#[inline]
fn create_event(cause: Cause, species: Species, cell: Place) -> Event {
    Event {
        cause,
        species: species.index(),
        cell: cell.index(),
        killer_species: None,
    }
}

#[cfg(test)]
mod tests;
