//! The manager's construction, its errors, and its implementation of `Simulation`.

use super::{Entry, Manager};
use crate::aphids::life::LifeModel;
use crate::aphids::order::ActivationOrder;
use crate::aphids::setup::SpeciesRegistry;
use crate::aphids::tiling::{Geometry, Tiling};
use crate::aphids::{Species, World};
use crate::config::manager_file::Position;
use crate::simulation::creatures::{CreatureRecord, CreatureVisitor};
use crate::simulation::event::{Cause, EventListener, PopulationCounts};
use crate::simulation::{CellStyle, Label, Layer, Simulation};
use crate::{Dice, Error, Result, Size, memory};

impl Manager {
    /// The memory of one creature: its list entry and its box.
    pub const BYTES_PER_CREATURE: u64 = (size_of::<Entry>() + memory::MIN_ALLOCATION_BYTES) as u64;

    /// Creates an empty world. The manager is large, so it is returned in a box to avoid moves.
    pub fn new(
        geometry: Geometry,
        life: LifeModel,
        order: ActivationOrder,
        registry: SpeciesRegistry,
        seed: u64,
    ) -> Result<Box<Self>> {
        let species_count = registry.labels.len();
        Ok(Box::new(Self {
            creatures: Vec::new(),
            world: World::new(
                geometry,
                species_count,
                registry.states.len(),
                life.needs_food(),
            )?,
            registry,
            life,
            order,
            rng: Dice::new(seed),
            populations: PopulationCounts {
                counts: vec![0; species_count],
            },
            removed_count: 0,
        }))
    }

    /// Adds `count` creatures of `species` at `positions`, or in random cells if that is empty.
    pub fn add_initial_creatures(
        &mut self,
        species: Species,
        count: usize,
        positions: &[Position],
    ) -> Result<()> {
        let first_index = self.creatures.len();
        for ordinal in 0..count {
            let topology = &self.world.topology;
            let position = positions
                .get(ordinal)
                .and_then(|position| topology.place(position.x, position.y));
            let cell = position.unwrap_or_else(|| topology.random_cell(&mut self.rng));
            let entry = self.create_entry(species, cell, self.life.initial_life(), None);
            self.push_entry(entry)?;
            self.populations.add(species.index(), 1);
        }
        // A separate loop lets the cache misses of many cells overlap.
        for (index, entry) in self.creatures.iter_mut().enumerate().skip(first_index) {
            entry.move_to(entry.cell, index, &mut self.world);
        }
        if !self.registry.states.is_empty() {
            for index in first_index..self.creatures.len() {
                self.enter_state(index)?;
            }
        }
        Ok(())
    }

    /// Returns the registered cause that the creature at `index` names for its death.
    #[cold]
    pub(super) fn read_cause_of_death(&self, index: usize) -> Result<Cause> {
        let entry = &self.creatures[index];
        let name = entry.creature.cause_of_death();
        // `born` and `killed` are not valid as a creature's own cause of death.
        let mut death_causes = self
            .registry
            .event_causes(entry.species)
            .filter(|cause| cause.index >= Cause::STARVED.index);
        death_causes
            .find(|cause| cause.name == name)
            .ok_or_else(|| {
                let expected = format!("`setup.add_cause({name:?})?` in its `prepare`");
                self.invalid_report_error(index, &expected)
            })
    }

    /// Returns the error for the creature at `index`, whose code did not provide `expected`.
    #[cold]
    pub(super) fn invalid_report_error(&self, index: usize, expected: &str) -> Error {
        let name = self.registry.labels[self.creatures[index].species.index()].name;
        let step = self.world.step;
        Error::Code(format!(
            "step {step}, one of the {name}: expected {expected}"
        ))
    }
}

impl Simulation for Manager {
    fn step(&mut self, mut listener: EventListener) -> Result<()> {
        self.world.step += 1;
        self.update_creatures(&mut listener)?;
        self.life.regrow_food(&mut self.world, &mut self.rng);
        Ok(())
    }

    fn species(&self) -> &[Label] {
        &self.registry.labels
    }

    fn populations(&self) -> &[u64] {
        &self.populations.counts
    }

    fn state_counts(&self) -> &[u64] {
        self.world.states.totals()
    }

    fn size(&self) -> Size {
        self.world.topology.size()
    }

    fn cell_style(&self) -> CellStyle {
        CellStyle::Counts {
            staggered: self.world.topology.geometry.tiling == Tiling::Hex,
        }
    }

    fn read_cell_counts(&self, layer: Layer, first_cell: usize, counts: &mut [u8]) {
        self.world.read_cell_counts(layer, first_cell, counts);
    }

    fn for_each_creature(&self, visit: CreatureVisitor) -> Result<()> {
        let mut attributes = vec![None; self.registry.attributes.len()];
        for entry in &self.creatures {
            for (value, attribute) in attributes.iter_mut().zip(&self.registry.attributes) {
                let is_declared = attribute.species.contains(&entry.species);
                *value = is_declared
                    .then(|| entry.creature.attribute(attribute.name))
                    .flatten();
            }
            visit(CreatureRecord {
                species: entry.species.index(),
                cell: entry.cell.index(),
                life: self.life.needs_food().then_some(entry.life),
                state: entry
                    .state
                    .map(|state| self.registry.states[state.index()].name),
                attributes: &attributes,
            })?;
        }
        Ok(())
    }
}
