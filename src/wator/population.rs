//! The initial ocean: exactly the requested populations, placed uniformly at random.

use super::rules::{Alga, Cell, Fish, Kind, Nature};
use super::torus::CHUNK_LEN;
use crate::parameter::sum_populations;
use crate::{Dice, Error, Result, Size};

#[derive(Clone, Copy, Debug)]
pub struct InitialPopulation {
    pub sharks: u64,
    pub tunas: u64,
    pub algae: u64,
}

impl InitialPopulation {
    /// Returns the populations in species order.
    pub fn counts(self) -> Vec<u64> {
        vec![self.sharks, self.tunas, self.algae]
    }

    /// Rejects populations that do not fit in an ocean of `size`.
    pub fn check_capacity(self, size: Size) -> Result<()> {
        self.check_capacity_with_tunas(self.sharks, "sharks", size)?;
        self.check_capacity_with_tunas(self.algae, "algae", size)?;
        sum_populations(&self.counts())?;
        Ok(())
    }

    fn check_capacity_with_tunas(self, other_count: u64, name: &str, size: Size) -> Result<()> {
        let tunas = self.tunas;
        let cells = size.cells() as u64;
        if other_count.saturating_add(tunas) > cells {
            return Err(Error::Input(format!(
                "{other_count} {name} and {tunas} tunas do not fit in the {cells} cells of a {size} ocean: \
                 lower the counts or raise --size (only a shark and an alga can share a cell)"
            )));
        }
        Ok(())
    }

    /// Fills the cells in one pass by selection sampling. Each cell gets a creature with
    /// probability (remaining creatures) / (remaining eligible cells), which is exact and uniform.
    pub fn populate_cells<T>(
        self,
        size: Size,
        params: &Nature,
        rng: &mut Dice,
        convert: impl Fn(Cell) -> T,
    ) -> Result<Vec<T>> {
        let mut sharks = self.sharks as u32;
        let mut tunas = self.tunas as u32;
        let mut algae = self.algae as u32;
        let mut cells = Vec::new();
        // The packed grid appends one chunk of padding.
        cells.try_reserve_exact(size.cells() + CHUNK_LEN)?;
        for remaining_cells in (1..size.cells() as u32 + 1).rev() {
            let drawn = rng.below(remaining_cells);
            let has_tuna = drawn < tunas;
            let has_shark = !has_tuna && drawn < tunas + sharks;
            let has_alga = !has_tuna && rng.below(remaining_cells - tunas) < algae;
            tunas -= u32::from(has_tuna);
            sharks -= u32::from(has_shark);
            algae -= u32::from(has_alga);
            let fish = has_tuna
                .then_some(Kind::Tuna)
                .or(has_shark.then_some(Kind::Shark));
            cells.push(convert(create_cell(fish, has_alga, params, rng)));
        }
        Ok(cells)
    }
}

/// Each counter starts uniformly between 1 and its period, so that creatures are not synchronised.
#[inline(always)]
fn create_cell(fish: Option<Kind>, has_alga: bool, params: &Nature, rng: &mut Dice) -> Cell {
    let mut draw_counter = |period: u16| 1 + rng.below(period.into()) as u16;
    Cell {
        fish: fish.map(|kind| {
            let periods = params.of(kind);
            Fish::new(
                kind,
                draw_counter(periods.starve),
                draw_counter(periods.breed),
            )
        }),
        alga: has_alga.then(|| Alga::new(draw_counter(params.grow))),
    }
}
