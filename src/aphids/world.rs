//! The occupants and the food of each cell. Cells have no behaviour (section 2.1).
//!
//! For each species, a cell holds a count and the top of a stack. The stack is a linked list
//! through the manager's entries. A creature is pushed when it ends its turn or is born, and a
//! victim is popped. Each step starts with the stacks in update order, so the active creature is
//! always at the bottom, and decrementing the count removes it. All operations take constant time
//! (section 2.5).

use std::hint::black_box;
use std::num::NonZero;

use super::food::Food;

use super::states::{State, StateCounts};
use super::tiling::{Geometry, Vector};
use super::topology::{Place, Topology};
use crate::simulation::Layer;
use crate::{Chance, Dice, Result, memory};

/// An index into the species list. It stores `index + 1`, so that `Option<Species>` is one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Species(NonZero<u8>);

impl Species {
    /// Returns every representable species, in index order.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (1..=u8::MAX).filter_map(NonZero::new).map(Self)
    }

    /// The index into the population counts.
    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0.get()) - 1
    }
}

/// An index into the manager's creature list.
pub(super) type CreatureIndex = u32;

/// The count and stack top of one species in one cell. It is an array, because `vec!` allocates
/// lazily zeroed pages only for primitive types.
type CellOccupancy = [u32; 2];
const COUNT: usize = 0;
/// The value at this index is unspecified while the count is 0.
const TOP: usize = 1;

/// The read-only view of the world that a creature gets during its update.
pub struct World {
    /// The neighbour relation.
    pub topology: Topology,
    pub(super) step: u64,
    cell_count: usize,
    /// Indexed by `species * cell_count + cell`.
    occupancies: Vec<CellOccupancy>,
    pub(super) states: StateCounts,
    food: Option<Food>,
}

impl World {
    /// Returns the number of `species` in `cell`, excluding the creature being updated.
    #[inline(always)]
    pub fn others(&self, cell: Place, species: Species) -> u32 {
        self.occupancies[self.index(cell, species)][COUNT]
    }

    /// Returns the number of creatures in `state` in `cell`, excluding the creature being updated.
    #[inline]
    pub fn others_in(&self, cell: Place, state: State) -> u32 {
        self.states.count(cell, state)
    }

    /// Whether `cell` has food. Always false without `--life`.
    pub fn has_food(&self, cell: Place) -> bool {
        self.food
            .as_ref()
            .is_some_and(|food| food.has_food(cell.index()))
    }

    /// The number of the current step, from 1.
    pub fn step(&self) -> u64 {
        self.step
    }

    pub(super) fn new(
        geometry: Geometry,
        species_count: usize,
        state_count: usize,
        has_food: bool,
    ) -> Result<Self> {
        let occupancies =
            memory::try_zeroed_vec(geometry.size.cells().saturating_mul(species_count))?;
        let food = has_food
            .then(|| Food::new(geometry.size.cells()))
            .transpose()?;
        Ok(Self {
            topology: Topology::new(geometry),
            step: 0,
            cell_count: geometry.size.cells(),
            occupancies,
            states: StateCounts::new(geometry.size.cells(), state_count)?,
            food,
        })
    }

    /// Returns the memory of the cells in bytes, excluding one bit per cell for food.
    pub(super) fn estimate_bytes(
        geometry: Geometry,
        species_count: usize,
        state_count: usize,
    ) -> u64 {
        let bytes_per_cell = species_count * size_of::<CellOccupancy>()
            + state_count * StateCounts::BYTES_PER_CELL_AND_STATE;
        geometry.size.cells() as u64 * bytes_per_cell as u64
    }

    /// Removes the food of `cell` if `is_grazing`, and returns whether any was removed.
    #[inline]
    pub(super) fn consume_food(&mut self, cell: Place, is_grazing: bool) -> bool {
        self.food
            .as_mut()
            .is_some_and(|food| food.consume(cell.index(), is_grazing))
    }

    pub(super) fn regrow_food(&mut self, probability: Chance, rng: &mut Dice) {
        if let Some(food) = &mut self.food {
            food.regrow(probability, rng);
        }
    }

    /// Fills `counts` with the count of `layer` in each cell from `first_cell`, saturating at 255.
    pub(super) fn read_cell_counts(&self, layer: Layer, first_cell: usize, counts: &mut [u8]) {
        match layer {
            Layer::Species(species) => {
                let occupancies = &self.occupancies[species * self.cell_count + first_cell..];
                for (count, occupancy) in counts.iter_mut().zip(occupancies) {
                    *count = occupancy[COUNT].min(u8::MAX.into()) as u8;
                }
            }
            Layer::Food => {
                for (count, cell) in counts.iter_mut().zip(first_cell..) {
                    let has_food = self.food.as_ref().is_some_and(|food| food.has_food(cell));
                    *count = has_food.into();
                }
            }
            Layer::SmallSquare => {
                let geometry = self.topology.geometry;
                let width = geometry.size.width();
                for (count, cell) in counts.iter_mut().zip(first_cell..) {
                    let position = Vector::new((cell % width) as i32, (cell / width) as i32);
                    *count = geometry.is_small_square(position).into();
                }
            }
        }
    }

    /// Reads each of `cells`, and the cells above and below it, to load them into the CPU cache.
    pub(super) fn prefetch(&self, cells: impl Iterator<Item = (Place, Species)>) {
        if self.topology.has_class_table() {
            return;
        }
        let row_length = self.topology.geometry.size.width();
        let count = |index: usize| {
            self.occupancies
                .get(index)
                .map_or(0, |occupancy| occupancy[COUNT])
        };
        let mut checksum = 0;
        for (cell, species) in cells {
            let centre = self.index(cell, species);
            checksum |=
                count(centre.wrapping_sub(row_length)) | count(centre) | count(centre + row_length);
        }
        black_box(checksum);
    }

    /// Returns the last creature of `species` that acted or was born in `cell`.
    #[inline]
    pub(super) fn top_creature(&self, cell: Place, species: Species) -> Option<CreatureIndex> {
        (self.others(cell, species) > 0).then(|| self.occupancies[self.index(cell, species)][TOP])
    }

    /// Pushes `creature` onto the stack, and returns the previous top.
    #[inline]
    pub(super) fn push_creature(
        &mut self,
        cell: Place,
        species: Species,
        creature: CreatureIndex,
    ) -> CreatureIndex {
        self.occupancy_mut(cell, species)[COUNT] += 1;
        self.set_top(cell, species, creature)
    }

    /// Removes the bottom creature of the stack.
    #[inline]
    pub(super) fn remove_bottom(&mut self, cell: Place, species: Species) {
        self.occupancy_mut(cell, species)[COUNT] -= 1;
    }

    /// Pops the top creature. `next_in_cell` is the creature below it.
    #[inline]
    pub(super) fn remove_top(
        &mut self,
        cell: Place,
        species: Species,
        next_in_cell: CreatureIndex,
    ) {
        self.remove_bottom(cell, species);
        self.set_top(cell, species, next_in_cell);
    }

    /// Replaces the top of the stack without changing the count, and returns the previous top.
    #[inline]
    pub(super) fn set_top(
        &mut self,
        cell: Place,
        species: Species,
        creature: CreatureIndex,
    ) -> CreatureIndex {
        std::mem::replace(&mut self.occupancy_mut(cell, species)[TOP], creature)
    }

    #[inline]
    fn occupancy_mut(&mut self, cell: Place, species: Species) -> &mut CellOccupancy {
        let index = self.index(cell, species);
        &mut self.occupancies[index]
    }

    #[inline(always)]
    fn index(&self, cell: Place, species: Species) -> usize {
        // This cannot overflow. Wrapping arithmetic avoids four checks per update in the dev
        // profile.
        species
            .index()
            .wrapping_mul(self.cell_count)
            .wrapping_add(cell.index())
    }
}
