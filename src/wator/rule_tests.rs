//! Compares Wa-Tor's behaviour with values derived from its rules.

use super::rules::{Cell, Kind, Nature, RULES, take_turn};
use super::testing::*;
use super::turn::{Species, Turn};
use crate::simulation::event::Event;
use crate::testing::assert_frequency;

fn step_grid(width: usize, start: &[Cell], directions: &[usize]) -> Vec<Cell> {
    run_one_step(RULES, width, start, directions).cells
}

/// Runs one step in an ocean of one row.
fn step_row<const N: usize>(start: [Cell; N], directions: &[usize]) -> Vec<Cell> {
    step_grid(N, &start, directions)
}

#[test]
fn unfed_fish_starves_at_0_without_breeding() {
    assert_eq!(
        step_row([create_tuna(3, 4), EMPTY, EMPTY], &[EAST]),
        [EMPTY, create_tuna(2, 3), EMPTY]
    );
    assert_eq!(
        step_row([create_tuna(1, 1), EMPTY, EMPTY], &[EAST]),
        [EMPTY; 3]
    );
    assert_eq!(
        step_row([create_shark(1, 1), create_alga(3), EMPTY], &[EAST]),
        [EMPTY, create_alga(2), EMPTY]
    );
}

#[test]
fn food_resets_starvation_and_eaten_creature_does_not_act() {
    assert_eq!(
        step_row([create_tuna(1, 4), create_alga(1), EMPTY], &[EAST]),
        [EMPTY, create_tuna(5, 3), EMPTY]
    );
    assert_eq!(
        step_row([create_shark(1, 4), create_tuna(3, 1), EMPTY], &[EAST]),
        [EMPTY, create_shark(15, 3), EMPTY]
    );
}

#[test]
fn baby_has_full_counters_and_parent_keeps_starvation_counter() {
    assert_eq!(
        step_row([create_tuna(3, 1), EMPTY, EMPTY], &[EAST]),
        [create_tuna(5, 6), create_tuna(2, 6), EMPTY]
    );
    assert_eq!(
        step_row([create_shark(3, 1), EMPTY, EMPTY], &[EAST]),
        [create_shark(15, 30), create_shark(2, 30), EMPTY]
    );
}

#[test]
fn blocked_fish_breeds_at_next_move() {
    let blocked = [create_tuna(3, 0), create_tuna(3, 3), EMPTY, EMPTY];
    assert_eq!(
        step_row(
            [create_tuna(4, 1), create_tuna(4, 4), EMPTY, EMPTY],
            &[EAST, WEST]
        ),
        blocked
    );
    assert_eq!(
        step_row(
            [create_tuna(4, 0), create_tuna(4, 4), EMPTY, EMPTY],
            &[EAST, WEST]
        ),
        blocked
    );
    assert_eq!(
        step_row(blocked, &[WEST, EAST]),
        [
            create_tuna(5, 6),
            EMPTY,
            create_tuna(2, 2),
            create_tuna(2, 6)
        ]
    );
}

#[test]
fn blocked_fish_decrements_starvation_counter_and_dies_at_0() {
    assert_eq!(
        step_row(
            [create_shark(2, 5), create_shark(3, 9), EMPTY],
            &[EAST, WEST]
        ),
        [create_shark(1, 4), create_shark(2, 8), EMPTY]
    );
    assert_eq!(
        step_row([create_tuna(2, 5), create_tuna(1, 4), EMPTY], &[EAST, WEST]),
        [create_tuna(1, 4), EMPTY, EMPTY]
    );
    assert_eq!(
        step_row([create_shark(1, 1), create_shark(9, 9), EMPTY], &[EAST]),
        [EMPTY, EMPTY, create_shark(8, 8)]
    );
}

#[test]
fn tuna_breeds_before_it_is_eaten() {
    // Eating resets the shark's counter. Its own turn then decrements it by 1.
    assert_eq!(
        step_row([create_tuna(3, 1), create_shark(2, 9), EMPTY], &[EAST]),
        [create_tuna(5, 6), EMPTY, create_shark(14, 8)]
    );
}

#[test]
fn tuna_that_starves_on_entry_does_not_feed_shark() {
    assert_eq!(
        step_row([create_tuna(1, 1), create_shark(7, 9), EMPTY], &[EAST]),
        [EMPTY, EMPTY, create_shark(6, 8)]
    );
}

#[test]
fn tuna_eats_alga_in_shark_cell_before_it_is_eaten() {
    assert_eq!(
        step_row(
            [
                create_tuna(1, 4),
                merge_cells(create_shark(2, 9), create_alga(1)),
                EMPTY
            ],
            &[EAST]
        ),
        [EMPTY, EMPTY, create_shark(14, 8)]
    );
}

#[test]
fn alga_grows_at_0_and_offspring_acts_next_step() {
    assert_eq!(
        step_row([create_alga(2), EMPTY, EMPTY], &[EAST]),
        [create_alga(1), EMPTY, EMPTY]
    );
    assert_eq!(
        step_row([create_alga(1), EMPTY, EMPTY], &[EAST]),
        [create_alga(4), create_alga(4), EMPTY]
    );
}

#[test]
fn blocked_alga_retries_next_step() {
    assert_eq!(
        step_row([create_alga(1), create_alga(3), EMPTY], &[EAST]),
        [create_alga(0), create_alga(2), EMPTY]
    );
    assert_eq!(
        step_row([create_alga(0), create_alga(3), EMPTY], &[WEST]),
        [create_alga(4), create_alga(2), create_alga(4)]
    );
}

#[test]
fn alga_growing_onto_tuna_is_eaten() {
    assert_eq!(
        step_row([create_alga(1), create_tuna(1, 4), EMPTY], &[EAST]),
        [create_alga(4), EMPTY, create_tuna(4, 3)]
    );
}

#[test]
fn shark_acts_before_alga_and_does_not_block_it() {
    let expected = [
        create_alga(4),
        merge_cells(create_shark(8, 8), create_alga(4)),
        EMPTY,
    ];
    assert_eq!(
        step_row(
            [
                merge_cells(create_shark(9, 9), create_alga(1)),
                EMPTY,
                EMPTY
            ],
            &[EAST]
        ),
        expected
    );
    let expected = [create_alga(4), create_shark(8, 8), create_alga(4)];
    assert_eq!(
        step_row(
            [
                merge_cells(create_shark(9, 9), create_alga(1)),
                EMPTY,
                EMPTY
            ],
            &[EAST, WEST]
        ),
        expected
    );
}

#[test]
fn fish_wraps_at_each_edge_and_moves_once() {
    // Three columns and seven rows.
    for (from, direction, to) in [
        (1, NORTH, 19),
        (19, SOUTH, 1),
        (6, WEST, 8),
        (8, EAST, 6),
        (4, SOUTH, 7),
    ] {
        let create_cells = |index: usize, fish: Cell| {
            (0..21)
                .map(|cell| if cell == index { fish } else { EMPTY })
                .collect::<Vec<_>>()
        };
        assert_eq!(
            step_grid(3, &create_cells(from, create_shark(9, 9)), &[direction]),
            create_cells(to, create_shark(8, 8))
        );
    }
}

#[test]
fn creature_blocks_itself_on_axis_of_length_1() {
    for direction in [NORTH, EAST, SOUTH, WEST] {
        assert_eq!(
            step_row(
                [merge_cells(create_shark(9, 1), create_alga(1))],
                &[direction]
            ),
            [merge_cells(create_shark(8, 0), create_alga(0))]
        );
        assert_eq!(step_row([create_tuna(1, 1)], &[direction]), [EMPTY]);
    }
}

#[test]
fn events_have_correct_cell_and_order() {
    let events = |start: [Cell; 3]| {
        let format_event = |event: &Event| {
            let by = event
                .killer_species
                .map_or(String::new(), |by| format!(" by {:?}", Species::ALL[by]));
            format!(
                "{:?} {} in {}{by}",
                Species::ALL[event.species],
                event.cause.name,
                event.cell
            )
        };
        run_one_step(RULES, 3, &start, &[EAST])
            .events
            .iter()
            .map(format_event)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        events([create_tuna(1, 1), EMPTY, EMPTY]),
        ["Tuna starved in 1"]
    );
    assert_eq!(
        events([create_shark(1, 1), create_shark(9, 9), EMPTY]),
        ["Shark starved in 0"]
    );
    assert_eq!(
        events([create_shark(1, 1), create_tuna(3, 3), EMPTY]),
        ["Tuna killed in 1 by Shark", "Shark born in 0"]
    );
    assert_eq!(
        events([create_alga(1), create_tuna(3, 3), EMPTY]),
        ["Alga born in 1", "Alga killed in 1 by Tuna"]
    );
    assert_eq!(
        events([
            create_tuna(1, 1),
            merge_cells(create_shark(9, 9), create_alga(3)),
            EMPTY
        ]),
        [
            "Alga killed in 1 by Tuna",
            "Tuna born in 0",
            "Tuna killed in 1 by Shark"
        ]
    );
}

#[test]
fn shark_direction_is_independent_of_adjacent_tuna() {
    let mut cells = [EMPTY; 25];
    cells[6] = create_shark(9, 1);
    cells[7] = create_tuna(1, 9);
    let mut ocean = OceanFixture::from_cells(5, &cells).with_default_rules();
    let mut hits = [0; 25];
    for _ in 0..4000 {
        ocean.storage.cells = cells.into();
        ocean.step_without_events();
        for (hits, cell) in hits.iter_mut().zip(&ocean.storage.cells) {
            *hits += usize::from(cell.holds(Species::Shark));
        }
    }
    for side in [1, 5, 7, 11] {
        assert_frequency(hits[side], 4000, 0.25);
    }
}

#[test]
fn tuna_and_alga_never_share_a_cell() {
    for seed in 0..200 {
        let mut ocean = OceanFixture::from_seed(seed).with_default_rules();
        for _ in 0..20 {
            ocean.step_without_events();
            assert!(
                !ocean
                    .storage
                    .cells
                    .iter()
                    .any(|cell| cell.holds(Species::Tuna) && cell.holds(Species::Alga))
            );
        }
    }
}

/// Example rule edits. Each depends on counter values in a way that the table cannot represent.
pub const EDITS: [TakeTurn; 5] = [
    starve_sharks_by_2,
    breed_only_when_fed,
    restore_3_per_meal,
    halve_baby_food,
    decrement_algae_by_2,
];

fn starve_sharks_by_2(here: &mut Cell, there: &mut Cell, params: &Nature, turn: &mut Turn) {
    if let Some(fish) = &mut here.fish
        && fish.waiting
        && fish.kind == Kind::Shark
    {
        fish.starve = fish.starve.saturating_sub(1);
    }
    take_turn(here, there, params, turn);
}

fn breed_only_when_fed(here: &mut Cell, there: &mut Cell, params: &Nature, turn: &mut Turn) {
    if let Some(fish) = &mut here.fish
        && fish.waiting
        && fish.starve < 4
    {
        fish.breed = fish.breed.max(2);
    }
    take_turn(here, there, params, turn);
}

fn restore_3_per_meal(here: &mut Cell, there: &mut Cell, params: &Nature, turn: &mut Turn) {
    let mut params = *params;
    if let Some(fish) = here.fish {
        params.shark.starve = params.shark.starve.min(fish.starve + 3);
        params.tuna.starve = params.tuna.starve.min(fish.starve + 3);
    }
    take_turn(here, there, &params, turn);
}

fn halve_baby_food(here: &mut Cell, there: &mut Cell, params: &Nature, turn: &mut Turn) {
    let parent = here.fish.filter(|fish| fish.waiting && fish.breed <= 1);
    take_turn(here, there, params, turn);
    if let Some(parent) = parent
        && let Some(baby) = &mut here.fish
        && there.fish.is_some_and(|moved| !moved.waiting)
    {
        baby.starve = parent.starve / 2;
    }
}

fn decrement_algae_by_2(here: &mut Cell, there: &mut Cell, params: &Nature, turn: &mut Turn) {
    if here.fish.is_none_or(|fish| !fish.waiting)
        && let Some(alga) = &mut here.alga
        && alga.waiting
    {
        alga.grow = alga.grow.saturating_sub(1);
    }
    take_turn(here, there, params, turn);
}

#[test]
fn plain_scan_runs_edited_rules() {
    let step_east = |edit: TakeTurn, start: [Cell; 2]| run_one_step(edit, 2, &start, &[EAST]).cells;
    assert_eq!(
        step_east(starve_sharks_by_2, [create_shark(9, 9), EMPTY]),
        [EMPTY, create_shark(9 - 2, 8)]
    );
    assert_eq!(
        step_east(breed_only_when_fed, [create_tuna(3, 1), EMPTY]),
        [EMPTY, create_tuna(2, 1)]
    );
    assert_eq!(
        step_east(restore_3_per_meal, [create_shark(7, 9), create_tuna(3, 3)]),
        [EMPTY, create_shark(7 + 3, 8)]
    );
    assert_eq!(
        step_east(halve_baby_food, [create_shark(12, 1), EMPTY]),
        [create_shark(12 / 2, 30), create_shark(11, 30)]
    );
    assert_eq!(
        step_east(decrement_algae_by_2, [create_alga(9), EMPTY]),
        [create_alga(9 - 2), EMPTY]
    );
}
