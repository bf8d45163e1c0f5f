//! The plain scan: one step visits the cells in row-major order, and runs each creature's turn.
//!
//! A row is processed in *chunks* of up to 32 cells. A cell has up to two turns, the fish's and
//! then the alga's, so the turns of a chunk form a 64-bit mask, least significant bit first.

use std::hint::{cold_path, select_unpredictable};
use std::ops::Range;

use rand::Rng;

use super::ocean::CellStorage;
use super::rules::{self, Alga, Cell, Fish, Kind, Nature, RULES};
use super::torus::{DIRECTIONS_PER_DRAW, find_neighbours, split_row};
use super::turn::{CellPair, Species, Turn};
use crate::simulation::event::{EventListener, PopulationCounts};
use crate::{Dice, Size};

/// The interface between the scan and the rules. Tests substitute their own rules.
pub trait Rules {
    fn choose_direction(
        &mut self,
        here: &Cell,
        around: impl Fn(usize) -> Cell,
        drawn: usize,
        params: &Nature,
        turn: &mut Turn,
    ) -> usize;

    fn take_turn(&self, here: &mut Cell, there: &mut Cell, params: &Nature, turn: &mut Turn);
}

/// The rules in `rules.rs`.
pub struct DefaultRules;

impl Rules for DefaultRules {
    #[inline(always)]
    fn choose_direction(
        &mut self,
        here: &Cell,
        around: impl Fn(usize) -> Cell,
        drawn: usize,
        params: &Nature,
        turn: &mut Turn,
    ) -> usize {
        rules::choose_direction(here, around, drawn, params, turn)
    }

    #[inline(always)]
    fn take_turn(&self, here: &mut Cell, there: &mut Cell, params: &Nature, turn: &mut Turn) {
        RULES(here, there, params, turn);
    }
}

pub struct PlainGrid<R> {
    pub size: Size,
    pub cells: Vec<Cell>,
    pub params: Nature,
    pub turn: Turn,
    pub rules: R,
}

impl<R: Rules> CellStorage for PlainGrid<R> {
    fn scan(
        &mut self,
        rng: &mut Dice,
        populations: &mut PopulationCounts,
        listener: &mut EventListener,
    ) {
        for cell in &mut self.cells {
            mark_pending(cell);
        }
        self.turn.log = listener.is_some().then(Vec::new);
        for y in 0..self.size.height() {
            for columns in split_row(self.size) {
                let Some(listener) = listener else {
                    self.scan_chunk(columns, y, rng, take_turn);
                    continue;
                };
                self.scan_chunk(columns, y, rng, |rules, cells, pair, params, turn| {
                    take_logged_turn(rules, cells, pair, params, turn);
                    for event in turn.log.get_or_insert_default().drain(..) {
                        listener(event.to_event(pair));
                    }
                });
            }
        }
        // Recount the cells, because edited rules may not log every birth and death.
        populations.counts = count_species(&self.cells).map(|count| count as u64).into();
    }

    fn occupancy(&self, species: Species, first: usize) -> impl Iterator<Item = bool> {
        self.cells[first..]
            .iter()
            .map(move |cell| cell.holds(species))
    }

    fn remove_fish(&mut self, cell: usize) {
        self.cells[cell].fish = None;
    }
}

impl<R: Rules> PlainGrid<R> {
    /// Calls `apply_turn` for each turn of a chunk, with the source and the target cell.
    #[inline(never)]
    fn scan_chunk<F>(&mut self, columns: Range<usize>, y: usize, rng: &mut Dice, mut apply_turn: F)
    where
        F: FnMut(&R, &mut [Cell], CellPair<usize>, &Nature, &mut Turn),
    {
        let size = self.size;
        let cells = &mut self.cells[..];
        let turn = &mut self.turn;
        let chunk = y * size.width() + columns.start..y * size.width() + columns.end;
        // Every turn gets a random direction. `rng` supplies those that the assignment's rules
        // need, and `turn.dice` supplies the rest. This affects no rule; it keeps seeded runs equal
        // to the lookup table's.
        let TurnMasks {
            mut pending,
            immature_algae,
        } = TurnMasks::from_cells(&cells[chunk.clone()]);
        let required = pending & !immature_algae;
        let mut directions = [
            draw_directions(&mut turn.dice, u64::BITS),
            draw_directions(rng, required.count_ones()),
        ];

        while pending != 0 {
            let turn_index = pending.trailing_zeros() as usize;
            pending &= pending - 1;
            let direction_bits = &mut directions[(required >> turn_index & 1) as usize];
            let drawn = *direction_bits as usize % 4;
            *direction_bits >>= 2;

            let here = chunk.start + turn_index / 2;
            // The creature may have been eaten since the chunk began.
            if pending_mask(&cells[here]) >> (turn_index % 2) & 1 == 0 {
                continue;
            }
            let around = find_neighbours(size, columns.start + turn_index / 2, y);
            let read_neighbour = |side: usize| cells[around[side]];
            let side = self.rules.choose_direction(
                &cells[here],
                read_neighbour,
                drawn,
                &self.params,
                turn,
            );
            let there = around[side];

            let read_pending_bits =
                |cells: &[Cell]| pending_mask(&cells[here]) << 2 | pending_mask(&cells[there]);
            let before = read_pending_bits(cells);
            apply_turn(
                &self.rules,
                cells,
                CellPair { here, there },
                &self.params,
                turn,
            );
            // An edited rule may have added a pending creature.
            if read_pending_bits(cells) & !before != 0 {
                cold_path();
                let later_turns = !1 << turn_index;
                pending |= TurnMasks::from_cells(&cells[chunk.clone()]).pending & later_turns;
            }
        }
    }
}

/// Applies `rules` to the two cells in `pair`.
#[inline(always)]
fn take_turn(
    rules: &impl Rules,
    cells: &mut [Cell],
    pair: CellPair<usize>,
    params: &Nature,
    turn: &mut Turn,
) {
    match cells.get_disjoint_mut([pair.here, pair.there]) {
        Ok([here, there]) => rules.take_turn(here, there, params, turn),
        // On an axis of length 1, a cell is its own neighbour.
        Err(_) => {
            cold_path();
            let mut cell_copy = cells[pair.here];
            rules.take_turn(&mut cells[pair.here], &mut cell_copy, params, turn);
        }
    }
}

/// Applies `rules`, and logs any birth or death that they did not.
#[inline(always)]
fn take_logged_turn(
    rules: &impl Rules,
    cells: &mut [Cell],
    pair: CellPair<usize>,
    params: &Nature,
    turn: &mut Turn,
) {
    let distinct_count = if pair.here == pair.there { 1 } else { 2 };
    let counts =
        |cells: &[Cell]| count_species(&[cells[pair.here], cells[pair.there]][..distinct_count]);
    let before = counts(cells);
    take_turn(rules, cells, pair, params, turn);
    turn.reconcile_events(before, counts(cells));
}

/// Marks the creatures in `cell` as pending, without branches, which would be mispredicted.
#[inline]
fn mark_pending(cell: &mut Cell) {
    let fish = Fish {
        waiting: true,
        ..cell.fish.unwrap_or(Fish::new(Kind::Tuna, 0, 0))
    };
    let alga = Alga {
        waiting: true,
        ..cell.alga.unwrap_or(Alga::new(0))
    };
    cell.fish = select_unpredictable(cell.fish.is_some(), Some(fish), None);
    cell.alga = select_unpredictable(cell.alga.is_some(), Some(alga), None);
}

/// Two masks over the turns of a chunk.
struct TurnMasks {
    pending: u64,
    /// The turns of algae whose counter is above 1.
    immature_algae: u64,
}

impl TurnMasks {
    #[inline]
    fn from_cells(chunk: &[Cell]) -> Self {
        let mut pending = 0;
        let mut immature_algae = 0;
        for cell in chunk.iter().rev() {
            let is_immature = cell.alga.map_or(0, |alga| alga.grow) > 1;
            pending = pending << 2 | pending_mask(cell);
            immature_algae = immature_algae << 2 | u64::from(is_immature) << 1;
        }
        Self {
            pending,
            immature_algae,
        }
    }
}

/// Returns two bits: whether the fish of `cell` is pending, and whether its alga is.
#[inline]
fn pending_mask(cell: &Cell) -> u64 {
    u64::from(cell.fish.is_some_and(|fish| fish.waiting))
        | u64::from(cell.alga.is_some_and(|alga| alga.waiting)) << 1
}

/// Returns at least `direction_count` random directions, of two bits each.
#[inline]
fn draw_directions(rng: &mut Dice, direction_count: u32) -> u128 {
    let mut bits = 0;
    for index in 0..direction_count.div_ceil(DIRECTIONS_PER_DRAW as u32) {
        bits |= u128::from(rng.next_u64()) << (u64::BITS * index);
    }
    bits
}

/// Returns the count of each species in `cells`.
#[inline]
fn count_species(cells: &[Cell]) -> [i32; 3] {
    let mut fish = 0;
    let mut tunas = 0;
    let mut algae = 0;
    for cell in cells {
        fish += i32::from(cell.fish.is_some());
        tunas += cell
            .fish
            .map_or(0, |fish| i32::from(fish.kind == Kind::Tuna));
        algae += i32::from(cell.alga.is_some());
    }
    [fish - tunas, tunas, algae]
}
