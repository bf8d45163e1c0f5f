//! Creature states, such as "sick", and their counts.

use std::num::NonZero;

use super::topology::Place;
use crate::{Result, memory};

/// A state of one species, from [`add_state`](super::Setup::add_state).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State(NonZero<u8>);

impl State {
    /// Returns the state at `index` among all states of a run. It stores `index + 1`, so that
    /// `Option<State>` is one byte.
    pub(super) fn from_index(index: usize) -> Option<Self> {
        let number = u8::try_from(index + 1).ok()?;
        NonZero::new(number).map(Self)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0.get()) - 1
    }
}

/// The number of creatures in each state. Allocates nothing if there are no states.
pub(super) struct StateCounts {
    cell_count: usize,
    /// Indexed by `state * cell_count + cell`.
    by_cell: Vec<u32>,
    /// The sum over all cells, for each state.
    totals: Vec<u64>,
}

impl StateCounts {
    pub const BYTES_PER_CELL_AND_STATE: usize = size_of::<u32>();

    pub fn new(cell_count: usize, state_count: usize) -> Result<Self> {
        Ok(Self {
            cell_count,
            by_cell: memory::try_zeroed_vec(cell_count.saturating_mul(state_count))?,
            totals: vec![0; state_count],
        })
    }

    pub fn totals(&self) -> &[u64] {
        &self.totals
    }

    #[inline]
    pub fn count(&self, cell: Place, state: State) -> u32 {
        self.by_cell[self.index(cell, state)]
    }

    #[inline]
    pub fn increment(&mut self, cell: Place, state: State) {
        let index = self.index(cell, state);
        self.by_cell[index] += 1;
        self.totals[state.index()] += 1;
    }

    #[inline]
    pub fn decrement(&mut self, cell: Place, state: State) {
        let index = self.index(cell, state);
        self.by_cell[index] -= 1;
        self.totals[state.index()] -= 1;
    }

    #[inline]
    fn index(&self, cell: Place, state: State) -> usize {
        state.index() * self.cell_count + cell.index()
    }
}
