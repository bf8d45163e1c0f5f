//! A running Wa-Tor simulation: its cells, its population counts and fishing.

use super::parameters::SPECIES;
use super::turn::Species;
use crate::simulation::creatures::{CreatureRecord, CreatureVisitor};
use crate::simulation::event::{Cause, Event, EventListener, PopulationCounts};
use crate::simulation::{CellStyle, Label, Layer, Simulation};
use crate::{Chance, Dice, Result, Size};

/// The cells of an ocean, in plain or packed form.
pub trait CellStorage {
    /// Updates every creature once.
    fn scan(
        &mut self,
        rng: &mut Dice,
        populations: &mut PopulationCounts,
        listener: &mut EventListener,
    );

    /// Returns whether each cell from `first_cell` onwards contains `species`.
    fn occupancy(&self, species: Species, first_cell: usize) -> impl Iterator<Item = bool>;

    fn remove_fish(&mut self, cell: usize);
}

pub struct Ocean<W> {
    pub size: Size,
    pub storage: W,
    pub populations: PopulationCounts,
    /// The probability that a tuna is caught after a step.
    pub fishing_probability: Option<Chance>,
    pub rng: Dice,
}

impl<W: CellStorage> Ocean<W> {
    /// Removes each tuna with `probability`, sampling 64 cells at a time.
    fn apply_fishing(&mut self, probability: Chance, listener: &mut EventListener) {
        for first_cell in (0..self.size.cells()).step_by(64) {
            let mut tunas = [0; 64];
            self.read_cell_counts(
                Layer::Species(Species::Tuna as usize),
                first_cell,
                &mut tunas,
            );
            let mut caught = self.rng.sample_bit_mask(to_bits(tunas), probability);
            while caught != 0 {
                let cell = first_cell + caught.trailing_zeros() as usize;
                caught &= caught - 1;
                self.storage.remove_fish(cell);
                let event = Event {
                    cause: Cause::CAUGHT,
                    species: Species::Tuna as usize,
                    cell,
                    killer_species: None,
                };
                self.populations.record(event, listener);
            }
        }
    }
}

/// Packs `bytes`, each 0 or 1, into bits. The multiplication gathers eight into the top byte.
fn to_bits(bytes: [u8; 64]) -> u64 {
    let mut bits = 0;
    for word in bytes.as_chunks().0.iter().rev() {
        let gathered = u64::from_le_bytes(*word).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        bits = bits << 8 | gathered;
    }
    bits
}

impl<W: CellStorage> Simulation for Ocean<W> {
    fn step(&mut self, mut listener: EventListener) -> Result<()> {
        self.storage
            .scan(&mut self.rng, &mut self.populations, &mut listener);
        if let Some(probability) = self.fishing_probability {
            self.apply_fishing(probability, &mut listener);
        }
        Ok(())
    }

    fn species(&self) -> &[Label] {
        &SPECIES
    }

    fn populations(&self) -> &[u64] {
        &self.populations.counts
    }

    fn size(&self) -> Size {
        self.size
    }

    fn cell_style(&self) -> CellStyle {
        CellStyle::Symbols
    }

    fn read_cell_counts(&self, layer: Layer, first_cell: usize, counts: &mut [u8]) {
        let Layer::Species(species) = layer else {
            return counts.fill(0);
        };
        let cells = self.storage.occupancy(Species::ALL[species], first_cell);
        for (count, is_present) in counts.iter_mut().zip(cells) {
            *count = is_present.into();
        }
    }

    fn for_each_creature(&self, visit: CreatureVisitor) -> Result<()> {
        let [sharks, tunas, algae] = Species::ALL.map(|species| self.storage.occupancy(species, 0));
        let cells = (0..self.size.cells()).zip(sharks.zip(tunas).zip(algae));
        for (cell, ((has_shark, has_tuna), has_alga)) in cells {
            for (species, is_present) in [has_shark, has_tuna, has_alga].into_iter().enumerate() {
                if is_present {
                    visit(CreatureRecord::new(species, cell))?;
                }
            }
        }
        Ok(())
    }
}
