//! Compares the behaviour of aphids and ladybugs with probabilities derived from their rules.

use super::setup::SpeciesRegistry;
use super::testing::{create_simulation, load_model};
use super::tiling::{BoundaryCondition, Geometry, Tiling};
use super::*;
use crate::simulation::{Layer, Model, Simulation};
use crate::testing::assert_frequency;
use crate::{Dice, Size};

const TRIALS: usize = 40_000;
const APHIDS: &str = "aphids";
const LADYBUGS: &str = "ladybugs";

/// Looks up a species by `name`, so that added or reordered species do not affect the tests.
fn find_species(name: &str) -> Species {
    let position = SPECIES
        .iter()
        .position(|species| species.label.name == name);
    Species::all().nth(position.unwrap()).unwrap()
}

/// A 9x9 world in which one creature at a time is updated.
struct RuleFixture {
    world: World,
    factory: Maker,
    centre_cell: Place,
    rng: Dice,
}

impl RuleFixture {
    /// Creates the fixture for the species `name`, with `values` such as "aphid-move 0".
    fn new(name: &str, values: &str) -> Self {
        let (_, settings) = load_model(SPECIES, values);
        let mut registry = SpeciesRegistry::prepare(SPECIES, &settings).unwrap();
        let geometry = Geometry::new(
            Size::new(9, 9).unwrap(),
            Tiling::Square,
            BoundaryCondition::Mirror,
        )
        .unwrap();
        let world = World::new(
            geometry,
            registry.labels.len(),
            registry.states.len(),
            false,
        )
        .unwrap();
        Self {
            centre_cell: world.topology.place(4, 4).unwrap(),
            world,
            factory: registry.factories.remove(find_species(name).index()),
            rng: Dice::new(1),
        }
    }

    /// Adds `count` creatures of the species `name` to the centre cell.
    fn with_cellmates(mut self, count: u32, name: &str) -> Self {
        for index in 0..count {
            self.world
                .push_creature(self.centre_cell, find_species(name), index);
        }
        self
    }

    /// Creates a creature in the centre cell, with a random heading.
    fn create_creature(&mut self) -> Box<dyn Creature> {
        (self.factory)(Birth {
            place: self.centre_cell,
            heading: self.world.topology.any_heading(&mut self.rng.luck()),
        })
    }

    fn run_update(&mut self, creature: &mut dyn Creature) -> Report {
        let report = creature.update(&self.world, &mut self.rng, u32::MAX);
        assert_eq!(creature.place(), report.moves_to);
        report
    }

    /// Returns the row of `creature` after each of its next `TURNS` updates.
    fn record_rows<const TURNS: usize>(&mut self, creature: &mut dyn Creature) -> [u32; TURNS] {
        std::array::from_fn(|_| {
            let report = self.run_update(creature);
            let (_, y) = self.world.topology.position(report.moves_to);
            y
        })
    }

    /// Asserts that `event` has `probability` in the first update of a new creature.
    #[track_caller]
    fn assert_probability(mut self, probability: f64, event: impl Fn(Report) -> bool) {
        let mut hits = 0;
        for _ in 0..TRIALS {
            let mut creature = self.create_creature();
            hits += usize::from(event(self.run_update(&mut *creature)));
        }
        assert_frequency(hits, TRIALS, probability);
    }
}

fn is_kill_of(name: &str) -> impl Fn(Report) -> bool {
    let prey = find_species(name);
    move |report| report.kills == Some(prey)
}

fn is_birth_of(name: &str) -> impl Fn(Report) -> bool {
    let parent_species = find_species(name);
    move |report| report.baby == Some(parent_species)
}

#[test]
fn creature_moves_with_move_probability() {
    for (name, flag) in [(APHIDS, "aphid-move"), (LADYBUGS, "ladybug-move")] {
        for probability in [0.0, 0.3, 1.0] {
            let fixture = RuleFixture::new(name, &format!("{flag} {probability}"));
            let start = fixture.centre_cell;
            fixture.assert_probability(probability, |report| report.moves_to != start);
        }
    }
}

#[test]
fn aphid_moves_uniformly_to_eight_neighbours() {
    let RuleFixture {
        world, centre_cell, ..
    } = RuleFixture::new(APHIDS, "");
    for neighbour in world.topology.neighbours(centre_cell) {
        RuleFixture::new(APHIDS, "aphid-move 1")
            .assert_probability(1.0 / 8.0, |report| report.moves_to == neighbour);
    }
}

#[test]
fn ladybug_turns_with_turn_probability_even_without_moving() {
    for (move_probability, turn) in [(1.0, 0.0), (1.0, 0.3), (0.5, 0.3), (1.0, 1.0_f64)] {
        let mut fixture = RuleFixture::new(
            LADYBUGS,
            &format!("ladybug-move {move_probability} ladybug-turn {turn}"),
        );
        let mut northward_third_moves = 0;
        for _ in 0..TRIALS {
            let mut baby = fixture.create_creature().baby(Birth {
                place: fixture.centre_cell,
                heading: Heading::NORTH,
            });
            let [_, second, third] = fixture.record_rows(&mut *baby);
            northward_third_moves += usize::from(third < second);
        }
        // A redrawn heading is north (1/4), or east or west (2/4) with a northward diagonal (1/3).
        let same_heading_probability = (1.0 - turn).powi(3);
        let expected = move_probability
            * (same_heading_probability
                + (1.0 - same_heading_probability) * (1.0 / 4.0 + 2.0 / 4.0 / 3.0));
        assert_frequency(northward_third_moves, TRIALS, expected);
    }
}

#[test]
fn mirrored_move_preserves_heading() {
    let mut fixture = RuleFixture::new(LADYBUGS, "ladybug-move 1 ladybug-turn 0");
    let mut ladybug = (fixture.factory)(Birth {
        place: fixture.world.topology.place(4, 0).unwrap(),
        heading: Heading::NORTH,
    });
    assert_eq!(fixture.record_rows(&mut *ladybug), [1, 0, 1, 0]);
}

#[test]
fn ladybug_kill_probability_is_independent_of_occupancy() {
    let ladybug = |kill| RuleFixture::new(LADYBUGS, &format!("ladybug-move 0 ladybug-kill {kill}"));
    ladybug(0.4)
        .with_cellmates(1, APHIDS)
        .assert_probability(0.4, is_kill_of(APHIDS));
    ladybug(0.4)
        .with_cellmates(9, APHIDS)
        .with_cellmates(9, LADYBUGS)
        .assert_probability(0.4, is_kill_of(APHIDS));
    ladybug(0.0)
        .with_cellmates(3, APHIDS)
        .assert_probability(0.0, is_kill_of(APHIDS));
    ladybug(1.0)
        .with_cellmates(1, APHIDS)
        .assert_probability(1.0, is_kill_of(APHIDS));
    ladybug(1.0)
        .with_cellmates(5, LADYBUGS)
        .assert_probability(0.0, is_kill_of(APHIDS));
}

#[test]
fn aphid_kill_probability_adds_help_for_every_aphid_in_cell() {
    for (aphids, ladybugs, expected) in [
        (0, 1, 0.2 + 0.1),
        (3, 2, 0.2 + 4.0 * 0.1),
        (50, 1, 1.0),
        (50, 0, 0.0),
    ] {
        RuleFixture::new(APHIDS, "aphid-move 0 aphid-kill 0.2 aphid-help 0.1")
            .with_cellmates(aphids, APHIDS)
            .with_cellmates(ladybugs, LADYBUGS)
            .assert_probability(expected, is_kill_of(LADYBUGS));
    }
    RuleFixture::new(APHIDS, "aphid-move 0 aphid-kill 0 aphid-help 0")
        .with_cellmates(50, APHIDS)
        .with_cellmates(1, LADYBUGS)
        .assert_probability(0.0, is_kill_of(LADYBUGS));
}

#[test]
fn breeding_requires_mate_of_same_species() {
    for probability in [0.0, 0.3, 1.0] {
        for (mates, expected) in [(0, 0.0), (1, probability), (7, probability)] {
            RuleFixture::new(APHIDS, &format!("aphid-move 0 aphid-birth {probability}"))
                .with_cellmates(mates, APHIDS)
                .with_cellmates(2, LADYBUGS)
                .assert_probability(expected, is_birth_of(APHIDS));
            RuleFixture::new(
                LADYBUGS,
                &format!("ladybug-move 0 ladybug-birth {probability}"),
            )
            .with_cellmates(mates, LADYBUGS)
            .with_cellmates(2, APHIDS)
            .assert_probability(expected, is_birth_of(LADYBUGS));
        }
    }
}

#[test]
fn fight_and_birth_use_destination_cell() {
    let certain_flags =
        "aphid-move 1 aphid-kill 1 aphid-birth 1 ladybug-move 1 ladybug-kill 1 ladybug-birth 1";
    for name in [APHIDS, LADYBUGS] {
        RuleFixture::new(name, certain_flags)
            .with_cellmates(4, APHIDS)
            .with_cellmates(4, LADYBUGS)
            .assert_probability(0.0, |report| report.baby.or(report.kills).is_some());
    }
}

#[test]
fn only_aphids_graze_and_neither_species_reports_death() {
    RuleFixture::new(APHIDS, "").assert_probability(1.0, |report| report.grazes && !report.dies);
    RuleFixture::new(LADYBUGS, "").assert_probability(0.0, |report| report.grazes || report.dies);
}

#[test]
fn initial_heading_is_uniform_and_manager_applies_moves() {
    const SIDE: usize = 20;
    const RUNS: usize = 400;
    let position = |world: &dyn Simulation| {
        let mut counts = [0; SIDE * SIDE];
        world.read_cell_counts(
            Layer::Species(find_species(LADYBUGS).index()),
            0,
            &mut counts,
        );
        let cell = counts.iter().position(|&count| count == 1).unwrap();
        [cell % SIDE, cell / SIDE]
    };
    let values = "size 20x20 edges wrap aphids 0 ladybugs 1 ladybug-move 1 ladybug-turn 0";
    let (model, settings) = load_model(SPECIES, values);
    let scenario = model.build_scenario(&settings).unwrap();

    let mut heading_counts = [0; 4];
    for seed in 0..RUNS {
        let mut world = scenario.create_simulation(seed as u64).unwrap();
        let [x, y] = position(&*world);
        // Nine moves advance nine cells along the heading, and rarely as far sideways.
        for _ in 0..9 {
            world.step(None).unwrap();
        }
        let [to_x, to_y] = position(&*world);
        let is_ahead = |from: usize, to: usize| to == (from + 9) % SIDE;
        let is_heading = [
            is_ahead(to_y, y),
            is_ahead(x, to_x),
            is_ahead(y, to_y),
            is_ahead(to_x, x),
        ];
        heading_counts[is_heading
            .iter()
            .position(|&is_heading| is_heading)
            .expect("the ladybug kept its heading")] += 1;
    }
    for hits in heading_counts {
        assert_frequency(hits, RUNS, 0.25);
    }
}

/// Returns both populations after one step in a 1x1 world. Probabilities are 1 except `values`.
fn simulate_one_step(values: &str) -> [u64; 2] {
    let certain_flags = "size 1x1 aphid-kill 1 aphid-birth 1 ladybug-kill 1 ladybug-birth 1";
    let mut world = create_simulation(SPECIES, &format!("{certain_flags} {values}"), 1);
    world.step(None).unwrap();
    [APHIDS, LADYBUGS].map(|name| world.populations()[find_species(name).index()])
}

#[test]
fn lone_creature_is_not_its_own_mate() {
    assert_eq!(simulate_one_step("aphids 1 ladybugs 0"), [1, 0]);
    assert_eq!(simulate_one_step("aphids 0 ladybugs 1"), [0, 1]);
}

#[test]
fn each_creature_makes_one_attack_and_has_one_baby() {
    let passive_aphids = "aphids 10 ladybugs 3 aphid-kill 0 aphid-help 0 aphid-birth 0";
    assert_eq!(simulate_one_step(passive_aphids), [10 - 3, 3 + 3]);
    assert_eq!(simulate_one_step("aphids 2 ladybugs 3"), [2 + 2 - 1, 3 - 2]);
}

#[test]
fn aphids_beat_identical_species_only_in_oldest_first_order() {
    const RUNS: usize = 4000;
    let symmetric_flags = "size 1x1 aphids 20 ladybugs 20 aphid-kill 0.4 ladybug-kill 0.4 \
                  aphid-help 0 aphid-birth 0 ladybug-birth 0";
    let count_aphid_wins = |order: &str| {
        let (model, settings) = load_model(SPECIES, &format!("{symmetric_flags} order {order}"));
        let scenario = model.build_scenario(&settings).unwrap();
        let mut win_count = 0;
        for seed in 0..RUNS {
            let mut world = scenario.create_simulation(seed as u64).unwrap();
            let is_alive =
                |world: &dyn Simulation, name| world.populations()[find_species(name).index()] > 0;
            for _ in 0..100 {
                if is_alive(&*world, APHIDS) && is_alive(&*world, LADYBUGS) {
                    world.step(None).unwrap();
                }
            }
            win_count += usize::from(is_alive(&*world, APHIDS));
        }
        win_count
    };
    assert_frequency(count_aphid_wins("random"), RUNS, 0.5);
    assert!(count_aphid_wins("oldest") > RUNS * 85 / 100);
}

#[test]
fn life_and_meal_flags_control_starvation() {
    // At the maximum of 9, the only meal adds nothing. A meal of 1 per step offsets the loss.
    for (food, expected) in [
        ("meal 3 food-growth 0", Some(9)),
        ("meal 1 food-growth 1", None),
    ] {
        let mut world = create_simulation(
            SPECIES,
            &format!("size 1x1 aphids 1 ladybugs 0 life 9 {food}"),
            1,
        );
        let mut step_of_death = None;
        for step in 1..30 {
            world.step(None).unwrap();
            if world.populations()[find_species(APHIDS).index()] == 0 {
                step_of_death.get_or_insert(step);
            }
        }
        assert_eq!(step_of_death, expected);
    }
}
