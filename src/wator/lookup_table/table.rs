//! The transition table derived from the rules.
//!
//! The branches of the rules are random, so branch mispredictions would dominate the run time. But
//! the path taken depends only on [`compute_table_index`], which has few values. The rules are therefore
//! called once per index, and the result is stored as a branch-free [`Transition`].

use std::cell::OnceCell;

use super::packed::{PAYLOAD_MASKS, PackedCell, TABLE_LEN, compute_table_index, pack};
use crate::wator::rules::{Alga, Cell, Fish, Kind, Nature, RULES};
use crate::wator::turn::{CellPair, LocalEvent, Turn};

/// Births minus deaths for each species. The unused fourth lane makes this one SIMD vector.
pub type PopulationDeltas = [i32; 4];

/// Two inputs that have the same table index, and differ in every other field.
type ProbePair<T> = [T; 2];

/// The effect of a turn on two cells: masks select the bits that stay or move, and a constant added
/// to each cell sets its flags and decrements or resets its counters.
#[derive(Clone, Copy)]
pub struct Transition {
    here_keep_mask: PackedCell,
    move_mask: PackedCell,
    there_keep_mask: PackedCell,
    here_addend: PackedCell,
    there_addend: PackedCell,
}

impl Transition {
    /// Returns `here` and `there` after the turn.
    #[inline]
    pub fn apply(&self, here: PackedCell, there: PackedCell) -> CellPair<PackedCell> {
        let carried_here = here & self.here_keep_mask;
        let carried_there = here & self.move_mask | there & self.there_keep_mask;
        CellPair {
            here: carried_here.wrapping_add(self.here_addend),
            there: carried_there.wrapping_add(self.there_addend),
        }
    }

    /// Applies the rules to the probe pairs of both cells. A field that differs between the results
    /// was copied from the input. The events remain in `turn`.
    fn derive_from_rules(
        here: ProbePair<Cell>,
        there: ProbePair<Cell>,
        params: &Nature,
        turn: &mut Turn,
    ) -> Self {
        let mut apply_rules = |mut here: Cell, mut there: Cell| {
            turn.log.get_or_insert_default().clear();
            RULES(&mut here, &mut there, params, turn);
            CellPair {
                here: pack(here),
                there: pack(there),
            }
        };
        let with_other_here = apply_rules(here[1], there[0]);
        let with_other_there = apply_rules(here[0], there[1]);
        let after = apply_rules(here[0], there[0]);

        let mut transition = Self {
            here_keep_mask: find_differing_fields(after.here, with_other_here.here),
            move_mask: find_differing_fields(after.there, with_other_here.there),
            there_keep_mask: find_differing_fields(after.there, with_other_there.there),
            here_addend: 0,
            there_addend: 0,
        };
        let carried = transition.apply(pack(here[0]), pack(there[0]));
        transition.here_addend = after.here.wrapping_sub(carried.here);
        transition.there_addend = after.there.wrapping_sub(carried.there);
        transition
    }
}

/// Returns the mask of the payload fields in which `first` and `second` differ.
fn find_differing_fields(first: PackedCell, second: PackedCell) -> PackedCell {
    let differs = |field: &&PackedCell| (first ^ second) & **field != 0;
    PAYLOAD_MASKS.iter().filter(differs).sum()
}

/// One field of every transition. The padding keeps the columns out of the same cache sets.
type Column = [PackedCell; TABLE_LEN + 24];

/// The transitions as a struct of arrays, which is faster to index than an array of structs.
pub struct TransitionTable {
    here_keep_mask: Column,
    move_mask: Column,
    there_keep_mask: Column,
    here_addend: Column,
    there_addend: Column,
    deltas: [PopulationDeltas; TABLE_LEN],
    params: Nature,
    /// Built only if a run has an event listener.
    events: OnceCell<Vec<Vec<LocalEvent>>>,
}

impl TransitionTable {
    pub fn new(params: Nature) -> Self {
        let mut table = Self {
            here_keep_mask: [0; _],
            move_mask: [0; _],
            there_keep_mask: [0; _],
            here_addend: [0; _],
            there_addend: [0; _],
            deltas: [PopulationDeltas::default(); _],
            params,
            events: OnceCell::new(),
        };
        for_each_transition(&params, |index, transition, events| {
            table.here_keep_mask[index] = transition.here_keep_mask;
            table.move_mask[index] = transition.move_mask;
            table.there_keep_mask[index] = transition.there_keep_mask;
            table.here_addend[index] = transition.here_addend;
            table.there_addend[index] = transition.there_addend;
            for event in events {
                table.deltas[index][event.species as usize] += event.cause.population_delta();
            }
        });
        table
    }

    #[inline]
    pub fn transition(&self, index: usize) -> Transition {
        Transition {
            here_keep_mask: self.here_keep_mask[index],
            move_mask: self.move_mask[index],
            there_keep_mask: self.there_keep_mask[index],
            here_addend: self.here_addend[index],
            there_addend: self.there_addend[index],
        }
    }

    #[inline]
    pub fn deltas(&self, index: usize) -> &PopulationDeltas {
        &self.deltas[index]
    }

    /// Returns the events that the rules log for each table index.
    pub fn events(&self) -> &[Vec<LocalEvent>] {
        self.events.get_or_init(|| {
            let mut events_by_index = vec![Vec::new(); TABLE_LEN];
            for_each_transition(&self.params, |index, _, events| {
                events_by_index[index] = events.to_vec();
            });
            events_by_index
        })
    }
}

/// Calls `on_transition` with each table index, its transition and its events.
fn for_each_transition(
    params: &Nature,
    mut on_transition: impl FnMut(usize, Transition, &[LocalEvent]),
) {
    const EXPIRING_COUNTERS: ProbePair<u16> = [0, 1];
    const NON_EXPIRING_COUNTERS: ProbePair<u16> = [2, 3];
    // The counters and pending flags of the neighbour do not affect the table index.
    let neighbours = generate_probe_cells(&[EXPIRING_COUNTERS], &[[false, true]]);
    let mut turn = Turn::new(0);
    for here in generate_probe_cells(
        &[EXPIRING_COUNTERS, NON_EXPIRING_COUNTERS],
        &[[false; 2], [true; 2]],
    ) {
        for &there in &neighbours {
            let transition = Transition::derive_from_rules(here, there, params, &mut turn);
            let events = turn.log.as_deref().unwrap_or_default();
            on_transition(
                compute_table_index(pack(here[0]), pack(there[0])),
                transition,
                events,
            );
        }
    }
}

/// Generates a probe pair for every cell that can be built from `counters` and `flags`.
fn generate_probe_cells(
    counters: &[ProbePair<u16>],
    flags: &[ProbePair<bool>],
) -> Vec<ProbePair<Cell>> {
    let mut fish_probes = vec![[None; 2]];
    let mut alga_probes = vec![[None; 2]];
    for waiting in flags {
        // A pending alga always expires, because `mark_pending` has decremented the others.
        let alga = |probe: usize| Alga {
            waiting: waiting[probe],
            ..Alga::new(probe as u16)
        };
        alga_probes.push([Some(alga(0)), Some(alga(1))]);
        for starve in counters {
            for breed in counters {
                for kind in [Kind::Shark, Kind::Tuna] {
                    let fish = |probe: usize| Fish {
                        waiting: waiting[probe],
                        ..Fish::new(kind, starve[probe], breed[probe])
                    };
                    fish_probes.push([Some(fish(0)), Some(fish(1))]);
                }
            }
        }
    }

    let mut cells = Vec::new();
    for fish in &fish_probes {
        for alga in &alga_probes {
            let cell = |probe: usize| Cell {
                fish: fish[probe],
                alga: alga[probe],
            };
            cells.push([cell(0), cell(1)]);
        }
    }
    cells
}
