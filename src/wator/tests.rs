//! Tests of the scan, fishing and initial placement, independent of the rules.

use rand::Rng;

use super::rules::{Alga, Cell, Kind};
use super::testing::*;
use super::turn::{Side, Species};
use super::{OCEAN_SIZE, model};
use crate::simulation::Simulation;
use crate::simulation::event::Cause;
use crate::testing::{assert_frequency, parse_settings};
use crate::{Chance, Dice, Size};

/// Rules in which a fish swaps with the target cell's fish, and an alga logs a birth there.
const SWAP: TakeTurn = |here, there, _, turn| {
    if let Some(fish) = here.fish.as_mut().filter(|fish| fish.waiting) {
        fish.waiting = false;
        std::mem::swap(&mut here.fish, &mut there.fish);
    } else if let Some(alga) = here.alga.as_mut().filter(|alga| alga.waiting) {
        alga.waiting = false;
        turn.born(Species::Alga, Side::There);
    }
};

fn create_waiting_alga(grow: u16) -> Option<Alga> {
    Some(Alga {
        waiting: true,
        ..Alga::new(grow)
    })
}

#[test]
fn scan_runs_turn_added_in_another_cell() {
    // A fish copies itself to the target cell, and the copy is pending in the same step.
    let spread: TakeTurn = |here, there, _, _| {
        if let Some(fish) = here.fish.as_mut().filter(|fish| fish.waiting) {
            there.fish.get_or_insert(*fish);
            fish.waiting = false;
        }
    };
    for width in [5, 32, 33, 100] {
        let mut cells = vec![EMPTY; width];
        cells[0] = create_tuna(3, 3);
        assert_eq!(
            run_one_step(spread, width, &cells, &[EAST]).cells,
            vec![create_tuna(3, 3); width]
        );
        assert_eq!(
            count_populations(&run_one_step(spread, width, &cells, &[WEST]).cells),
            [0, 3, 0]
        );
    }
}

#[test]
fn scan_runs_turn_added_in_same_cell() {
    // A fish adds a pending alga to its own cell.
    let add_alga: TakeTurn = |here, _, _, _| match &mut here.alga {
        None => here.alga = create_waiting_alga(7),
        Some(alga) => alga.grow += 1,
    };
    let cells = run_one_step(add_alga, 2, &[create_tuna(3, 3), EMPTY], &[EAST]).cells;
    assert_eq!(cells[0].alga.unwrap().grow, 8);
}

/// Asserts that a creature in the `centre` of a 3x3 ocean logs births equally in all directions.
#[track_caller]
fn assert_uniform_directions(centre: Cell, take_turn: TakeTurn) {
    let mut cells = [EMPTY; 9];
    cells[4] = centre;
    let mut ocean = OceanFixture::from_cells(3, &cells).with_scripted_rules(take_turn);
    let mut hits = [0; 9];
    for _ in 0..4000 {
        ocean.storage.cells = cells.into();
        for event in ocean.step_with_events() {
            hits[event.cell] += 1;
        }
    }
    for side in [1, 3, 5, 7] {
        assert_frequency(hits[side], 4000, 0.25);
    }
}

#[test]
fn immature_alga_direction_is_uniform() {
    assert_uniform_directions(create_alga(2), SWAP);
}

#[test]
fn added_turn_direction_is_uniform() {
    assert_uniform_directions(create_tuna(2, 2), |here, there, params, turn| {
        match here.fish.take() {
            Some(_) => here.alga = create_waiting_alga(0),
            None => SWAP(here, there, params, turn),
        }
    });
}

#[test]
fn turn_rng_is_derived_from_seed() {
    let fixture = model::WatorScenario::new(&parse_settings(&[OCEAN_SIZE], "size 5x5")).unwrap();
    let first_draw = |seed| {
        fixture
            .create_plain_ocean(seed)
            .unwrap()
            .storage
            .turn
            .dice
            .next_u64()
    };
    assert_eq!(first_draw(1), first_draw(1));
    assert_ne!(first_draw(1), first_draw(2));
    assert_ne!(first_draw(1), Dice::new(1).next_u64());
}

#[test]
fn counts_and_events_are_consistent_despite_incorrect_logging() {
    let misreporting_rules: TakeTurn = |here, there, _, turn| {
        here.fish = there.fish.filter(|_| turn.happens(0.9));
        here.alga = None;
        there.alga = Some(Alga::new(1));
        turn.born(Species::Shark, Side::Here);
    };
    for seed in 0..200 {
        let mut ocean = OceanFixture::from_seed(seed).with_scripted_rules(misreporting_rules);
        for _ in 0..5 {
            let mut expected = ocean.populations().to_vec();
            for event in ocean.step_with_events() {
                let count = &mut expected[event.species];
                *count = count.wrapping_add_signed(event.cause.population_delta().into());
            }
            assert_eq!(ocean.populations(), expected);
            assert_eq!(ocean.populations(), count_populations(&ocean.storage.cells));
            ocean.step_without_events();
            assert_eq!(ocean.populations(), count_populations(&ocean.storage.cells));
        }
    }
}

#[test]
fn fishing_catches_each_tuna_with_probability_after_its_move() {
    let size = Size::new(301, 199).unwrap();
    for probability in [0.0, 0.03, 0.5, 1.0] {
        let mut fixture = OceanFixture::from_population(
            size,
            create_population([900, 40_000, 0]),
            create_distinct_params(),
            &mut Dice::new(1),
        );
        let mut unfished = fixture.with_scripted_rules(SWAP);
        unfished.step_without_events();
        fixture.fishing = Some(Chance::new(probability));
        let mut fished = fixture.with_scripted_rules(SWAP);
        let caught = fished.step_with_events();

        assert_frequency(caught.len(), 40_000, probability);
        for event in caught {
            assert_eq!(event.cause, Cause::CAUGHT);
            assert_eq!(event.species, Species::Tuna as usize);
            let fish = unfished.storage.cells[event.cell].fish.take();
            assert_eq!(fish.map(|fish| fish.kind), Some(Kind::Tuna));
        }
        assert!(fished.storage.cells == unfished.storage.cells);
    }
}

#[test]
fn initial_cells_and_counters_are_uniform() {
    const TRIALS: usize = 20_000;
    let size = Size::new(5, 2).unwrap();
    let params = create_distinct_params();
    let mut rng = Dice::new(1);
    let initial_states: Vec<_> = (0..TRIALS)
        .map(|_| {
            OceanFixture::from_population(size, create_population([3, 2, 4]), params, &mut rng)
                .cells
        })
        .collect();
    for index in 0..10 {
        let assert_cell_frequency = |probability: f64, predicate: &dyn Fn(&Cell) -> bool| {
            let hits = initial_states
                .iter()
                .filter(|cells| predicate(&cells[index]))
                .count();
            assert_frequency(hits, TRIALS, probability);
        };
        for (species, probability) in Species::ALL.into_iter().zip([0.3, 0.2, 0.4]) {
            assert_cell_frequency(probability, &|cell| cell.holds(species));
        }
        // Four of the eight cells without a tuna have an alga, independently of sharks.
        assert_cell_frequency(0.3 * 4.0 / 8.0, &|cell| {
            cell.holds(Species::Shark) && cell.holds(Species::Alga)
        });
        for (counter, proportion) in [(0, 0.0), (1, 0.25), (4, 0.25)] {
            assert_cell_frequency(proportion * 0.4, &|cell| {
                cell.alga.is_some_and(|alga| alga.grow == counter)
            });
        }
        assert_cell_frequency(0.2 / 5.0 / 6.0, &|cell| *cell == create_tuna(5, 1));
    }
}

#[test]
fn full_ocean_has_exact_populations() {
    let size = Size::new(200, 50).unwrap();
    for counts in [[0, 10_000, 0], [10_000, 0, 10_000], [6000, 4000, 6000]] {
        create_population(counts).check_capacity(size).unwrap();
        let fixture = OceanFixture::from_population(
            size,
            create_population(counts),
            create_distinct_params(),
            &mut Dice::new(1),
        );
        assert_eq!(count_populations(&fixture.cells), counts);
    }
}

#[test]
fn both_cell_storages_list_the_creatures_of_their_cells() {
    let list_creatures = |simulation: &dyn Simulation| {
        let mut creatures = Vec::new();
        let result = simulation.for_each_creature(&mut |creature| {
            creatures.push((creature.cell, creature.species));
            Ok(())
        });
        result.map(|()| creatures).unwrap()
    };
    for seed in 0..50 {
        let fixture = OceanFixture::from_seed(seed);
        let mut expected = Vec::new();
        for (index, cell) in fixture.cells.iter().enumerate() {
            let present = Species::ALL
                .into_iter()
                .filter(|&species| cell.holds(species));
            expected.extend(present.map(|species| (index, species as usize)));
        }
        assert_eq!(list_creatures(&fixture.with_default_rules()), expected);
        assert_eq!(list_creatures(&fixture.with_lookup_table()), expected);
    }
}
