//! The scan over packed cells.
//!
//! The loops avoid `array::map` and `zip`, which the dev profile does not inline.

use std::cell::Cell;
use std::rc::Rc;

use rand::Rng;

use super::offsets::{NeighbourOffsets, Offsets};
use super::packed::{
    PackedCell, compute_table_index, contains, mark_pending, pending_mask, without_fish,
};
use super::table::{PopulationDeltas, TransitionTable};
use crate::simulation::event::{EventListener, PopulationCounts};
use crate::wator::ocean::CellStorage;
use crate::wator::rules::Nature;
use crate::wator::torus::{CHUNK_LEN, DIRECTIONS_PER_DRAW, split_row};
use crate::wator::turn::{CellPair, Species};
use crate::{Dice, Size};

/// The precomputed tables, shared by runs that differ only in their seed.
pub struct LookupTables {
    size: Size,
    table: TransitionTable,
    offsets: NeighbourOffsets,
}

impl LookupTables {
    pub fn new(size: Size, params: Nature) -> Rc<Self> {
        Rc::new(Self {
            size,
            table: TransitionTable::new(params),
            offsets: NeighbourOffsets::new(size),
        })
    }

    /// Runs one step, and calls `on_turn` after each turn.
    #[inline]
    fn scan(
        &self,
        cells: &mut [PackedCell],
        rng: &mut Dice,
        mut on_turn: impl FnMut(TurnRecord),
    ) -> PopulationDeltas {
        for cell in cells.iter_mut() {
            *cell = mark_pending(*cell);
        }
        let mut deltas = PopulationDeltas::default();
        for y in 0..self.size.height() {
            for columns in split_row(self.size) {
                let start = y * self.size.width() + columns.start;
                let offsets = self.offsets.offsets_for_chunk(columns.start, y);
                // A creature eaten before its turn stays in this mask. Its transition is then the
                // identity.
                let pending_turns = cells[start..]
                    .first_chunk()
                    .map_or(0, |chunk| gather_pending_turns(chunk, columns.len()));
                let mut chunk = Chunk {
                    start,
                    pending_turns,
                    offsets,
                };
                while chunk.pending_turns != 0 {
                    chunk.apply_turns(
                        cells,
                        rng.next_u64(),
                        &self.table,
                        &mut deltas,
                        &mut on_turn,
                    );
                }
            }
        }
        deltas
    }
}

/// The table index and the cells of a completed turn.
#[derive(Clone, Copy, Default)]
struct TurnRecord {
    table_index: usize,
    cells: CellPair<usize>,
}

#[derive(Clone, Copy)]
struct Chunk<'a> {
    start: usize,
    /// One bit for each remaining turn.
    pending_turns: u64,
    offsets: &'a Offsets,
}

impl Chunk<'_> {
    /// Applies up to `DIRECTIONS_PER_DRAW` turns. It is not inlined, which reduces register
    /// pressure.
    #[inline(never)]
    fn apply_turns(
        &mut self,
        cells: &mut [PackedCell],
        mut directions: u64,
        table: &TransitionTable,
        total_deltas: &mut PopulationDeltas,
        on_turn: &mut impl FnMut(TurnRecord),
    ) {
        let Self {
            start,
            mut pending_turns,
            offsets,
        } = *self;
        let mut deltas = *total_deltas;
        let cells = Cell::from_mut(cells).as_slice_of_cells();
        let chunk_cells = &cells[start..][..CHUNK_LEN];
        for _ in 0..DIRECTIONS_PER_DRAW {
            if pending_turns == 0 {
                break;
            }
            let turn = pending_turns.trailing_zeros() as usize;
            let offset = offsets[directions as usize % 4][turn];
            let target = (start as u32).wrapping_add_signed(offset) as usize;
            pending_turns &= pending_turns - 1;
            directions >>= 2;

            let here = &chunk_cells[turn / 2];
            let there = &cells[target];
            let index = compute_table_index(here.get(), there.get());
            let after = table.transition(index).apply(here.get(), there.get());
            there.set(after.there);
            here.set(after.here);
            for (lane, &delta) in table.deltas(index).iter().enumerate() {
                deltas[lane] = deltas[lane].wrapping_add(delta);
            }
            on_turn(TurnRecord {
                table_index: index,
                cells: CellPair {
                    here: start + turn / 2,
                    there: target,
                },
            });
        }
        self.pending_turns = pending_turns;
        *total_deltas = deltas;
    }
}

/// Concatenates the [`pending_mask`] of the first `length` cells, least significant first.
/// Processing pairs in fixed-length halves lets the compiler vectorise the loop.
#[inline(always)]
fn gather_pending_turns(chunk: &[PackedCell; CHUNK_LEN], length: usize) -> u64 {
    let gather_half = |cells: &[PackedCell]| {
        let mut even = 0;
        let mut odd = 0;
        for &[first, second] in cells.as_chunks::<2>().0.iter().rev() {
            even = even << 4 | pending_mask(first);
            odd = odd << 4 | pending_mask(second);
        }
        even | odd << 2
    };
    let (first, second) = chunk.split_at(CHUNK_LEN / 2);
    let second = if length > first.len() {
        gather_half(second)
    } else {
        0
    };
    let length_mask = u64::MAX >> (2 * (CHUNK_LEN - length));
    (gather_half(first) | second << CHUNK_LEN) & length_mask
}

pub struct PackedGrid {
    /// Padded with `CHUNK_LEN` empty cells, so that every chunk can be read at full length.
    pub cells: Vec<PackedCell>,
    tables: Rc<LookupTables>,
}

impl PackedGrid {
    pub fn new(mut cells: Vec<PackedCell>, tables: Rc<LookupTables>) -> Self {
        cells.extend([0; CHUNK_LEN]);
        Self { cells, tables }
    }

    /// Runs one step and emits its events. Whether a turn has events is unpredictable, so such
    /// turns are collected without a branch and emitted in batches.
    fn scan_with_events(
        &mut self,
        rng: &mut Dice,
        populations: &mut PopulationCounts,
        listener: &mut EventListener,
    ) {
        let events = self.tables.table.events();
        let mut emit_events = |records: &[TurnRecord]| {
            for turn in records {
                for event in &events[turn.table_index] {
                    populations.record(event.to_event(turn.cells), listener);
                }
            }
        };
        let mut records_with_events = [TurnRecord::default(); 256];
        let mut record_count = 0;
        self.tables.scan(&mut self.cells, rng, |turn| {
            records_with_events[record_count] = turn;
            record_count += usize::from(!events[turn.table_index].is_empty());
            if record_count == records_with_events.len() {
                emit_events(&records_with_events);
                record_count = 0;
            }
        });
        emit_events(&records_with_events[..record_count]);
    }
}

impl CellStorage for PackedGrid {
    fn scan(
        &mut self,
        rng: &mut Dice,
        populations: &mut PopulationCounts,
        listener: &mut EventListener,
    ) {
        if listener.is_some() {
            return self.scan_with_events(rng, populations, listener);
        }
        let deltas = self.tables.scan(&mut self.cells, rng, |_| {});
        for species in Species::ALL {
            populations.add(species as usize, deltas[species as usize]);
        }
    }

    fn occupancy(&self, species: Species, first: usize) -> impl Iterator<Item = bool> {
        self.cells[first..]
            .iter()
            .map(move |&cell| contains(cell, species))
    }

    fn remove_fish(&mut self, cell: usize) {
        self.cells[cell] = without_fish(self.cells[cell]);
    }
}
