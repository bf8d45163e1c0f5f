//! An eight-byte encoding of a cell, on which a transition needs no branches.

use crate::wator::rules::{Cell, Kind, Nature};
use crate::wator::turn::Species;

/// The maximum period that a packed counter can hold.
pub const MAX_PERIOD: u16 = 32_000;

/// A [`Cell`] as five flags and three 16-bit counters. An empty cell is 0.
pub type PackedCell = u64;

pub const FISH_WAITING: PackedCell = 1;
pub const ALGA_WAITING: PackedCell = 1 << 1;
pub const FISH: PackedCell = 1 << 7;
pub const ALGA: PackedCell = 1 << 8;
/// Set together with [`FISH`] if the fish is a tuna.
pub const TUNA: PackedCell = 1 << 9;
pub const STARVE: PackedCell = 0xffff << 16;
pub const BREED: PackedCell = 0xffff << 32;
pub const GROW: PackedCell = 0xffff << 48;

/// The fields that move with a creature. The occupancy flags are not included.
pub const PAYLOAD_MASKS: [PackedCell; 5] = [FISH_WAITING, ALGA_WAITING, STARVE, BREED, GROW];

/// Added to each stored counter, so that its top bit is set if it is at least 2, and so cannot
/// expire in this turn.
pub const COUNTER_BIAS: u16 = 0x8000 - 2;
const _: () = assert!(
    MAX_PERIOD <= u16::MAX - COUNTER_BIAS,
    "MAX_PERIOD does not fit in a biased counter"
);

/// Whether all periods in `params` are in the verified range. The declared ranges are not used,
/// because editing them does not change the source hash.
pub fn supports_periods(params: &Nature) -> bool {
    let Nature {
        shark, tuna, grow, ..
    } = *params;
    let periods = [shark.starve, shark.breed, tuna.starve, tuna.breed, grow];
    periods
        .iter()
        .all(|period| (1..=MAX_PERIOD).contains(period))
}

#[inline]
pub fn pack(cell: Cell) -> PackedCell {
    let flag = |flag: PackedCell, is_set: bool| if is_set { flag } else { 0 };
    let counter = |field: PackedCell, value: u16| {
        PackedCell::from(value.wrapping_add(COUNTER_BIAS)) << field.trailing_zeros()
    };
    let fish = cell.fish.map_or(0, |fish| {
        FISH | flag(TUNA, fish.kind == Kind::Tuna)
            | flag(FISH_WAITING, fish.waiting)
            | counter(STARVE, fish.starve)
            | counter(BREED, fish.breed)
    });
    fish | cell.alga.map_or(0, |alga| {
        ALGA | flag(ALGA_WAITING, alga.waiting) | counter(GROW, alga.grow)
    })
}

#[inline]
pub fn without_fish(cell: PackedCell) -> PackedCell {
    cell & (ALGA | ALGA_WAITING | GROW)
}

#[inline]
pub fn contains(cell: PackedCell, species: Species) -> bool {
    // For each species, the flags to test and their expected value.
    static SPECIES_MASKS: [PackedCell; 3] = [FISH | TUNA, TUNA, ALGA];
    static EXPECTED_BITS: [PackedCell; 3] = [FISH, TUNA, ALGA];
    cell as u16 & SPECIES_MASKS[species as usize] as u16 == EXPECTED_BITS[species as usize] as u16
}

/// Marks the creatures in `cell` as pending at the start of a step. An alga that cannot grow in
/// this step affects no other cell, so its counter is decremented here instead.
#[inline]
pub fn mark_pending(cell: PackedCell) -> PackedCell {
    let is_immature = cell >> 63;
    let present = (cell & (FISH | ALGA)) >> FISH.trailing_zeros();
    cell + present - is_immature * ALGA_WAITING - (is_immature << GROW.trailing_zeros())
}

/// Returns two bits: whether the fish is pending, and whether the alga is.
#[inline]
pub fn pending_mask(cell: PackedCell) -> u64 {
    cell & (FISH_WAITING | ALGA_WAITING)
}

/// The number of distinct values of [`compute_table_index`].
pub const TABLE_LEN: usize = 1 << 10;

/// Packs the inputs that select a branch of the rules: the occupants and pending flags of `here`,
/// which of its fish's counters expire, and the occupants of `there`.
#[inline]
pub fn compute_table_index(here: PackedCell, there: PackedCell) -> usize {
    const OCCUPANTS: PackedCell = FISH | ALGA | TUNA;
    const KEY_MASK: PackedCell = OCCUPANTS | FISH_WAITING | ALGA_WAITING | 1 << 31 | 1 << 47;
    // One multiplication moves the five flags and the two counters' top bits into the top seven
    // bits.
    const GATHER: PackedCell = 1 << 57 | 1 << 52 | 1 << 31 | 1 << 16;
    ((here & KEY_MASK).wrapping_mul(GATHER) >> 57 | there & OCCUPANTS) as usize
}
