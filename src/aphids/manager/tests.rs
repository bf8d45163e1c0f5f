use std::collections::{BTreeMap, HashMap};

use super::testing::*;
use super::*;
use crate::Settings;
use crate::aphids::{Heading, Maker, SPECIES};
use crate::config::manager_file::Position;
use crate::simulation::{Layer, Simulation};
use crate::testing::assert_frequency;

/// Asserts that each cell's count and stack match the living creatures in the list.
fn assert_consistent(manager: &Manager) {
    for index in 0..2 {
        let mut indices_by_cell: BTreeMap<Place, Vec<CreatureIndex>> = BTreeMap::new();
        for (creature_index, entry) in (0..).zip(&manager.creatures) {
            if entry.is_alive() && entry.species == get_species(index) {
                assert_eq!(entry.cell, entry.creature.place());
                indices_by_cell
                    .entry(entry.cell)
                    .or_default()
                    .push(creature_index);
            }
        }
        let population = indices_by_cell.values().flatten().count();
        assert_eq!(manager.populations()[index], population as u64);
        assert_eq!(sum_layer(manager, Layer::Species(index)), population as u32);

        for (cell, indices) in indices_by_cell {
            let top = manager.world.top_creature(cell, get_species(index));
            let stack = std::iter::successors(top, |&creature_index| {
                Some(manager.creatures[creature_index as usize].next_in_cell)
            });
            let count = manager.world.others(cell, get_species(index));
            let mut stacked_indices: Vec<CreatureIndex> = stack.take(count as usize).collect();
            stacked_indices.sort();
            assert_eq!(stacked_indices, indices);
        }
    }
}

/// Asserts that the state counts match a recount over the living creatures.
fn assert_state_counts(manager: &Manager) {
    let mut recount: HashMap<(Place, State), u32> = HashMap::new();
    let mut totals = vec![0; manager.state_counts().len()];
    for entry in manager.creatures.iter().filter(|entry| entry.is_alive()) {
        if let Some(state) = entry.creature.state() {
            *recount.entry((entry.creature.place(), state)).or_default() += 1;
            totals[state.index()] += 1;
        }
    }
    assert_eq!(manager.state_counts(), totals);

    let size = manager.size();
    for cell in 0..size.cells() {
        let grid_cell = manager
            .world
            .topology
            .place((cell % size.width()) as u32, (cell / size.width()) as u32)
            .unwrap();
        for state in (0..totals.len()).filter_map(State::from_index) {
            let expected = recount.get(&(grid_cell, state)).copied().unwrap_or(0);
            assert_eq!(manager.world.others_in(grid_cell, state), expected);
        }
    }
}

#[test]
fn cells_states_and_list_stay_consistent_after_every_update() {
    for seed in 0..400 {
        let life = if seed % 2 == 0 {
            create_limited_life(6, 3, 0.5)
        } else {
            LifeModel::Unlimited
        };
        let mut manager = create_random_manager(seed, life);
        let mut rng = Dice::new(seed);
        for _ in 0..8 {
            if manager.creatures.len() > 60 {
                break;
            }
            assert_state_counts(&manager);
            rng.shuffle(&mut manager.creatures);
            manager.rebuild_cell_stacks();
            for index in 0..manager.creatures.len() {
                if manager.creatures[index].is_alive() {
                    manager.update_with_state(index, &mut None).unwrap();
                    assert_consistent(&manager);
                    assert_state_counts(&manager);
                }
            }
            manager.remove_dead();
            manager.step(None).unwrap();
            assert!(manager.creatures.iter().all(Entry::is_alive));
        }
    }
}

#[test]
fn life_is_created_only_by_food() {
    let total_life =
        |manager: &Manager| -> u32 { manager.creatures.iter().map(|entry| entry.life).sum() };
    for seed in 0..400 {
        let meal = seed as u32 % 3 * 4;
        let mut manager = create_random_manager(seed, create_limited_life(12, meal, 0.0));
        while !manager.creatures.is_empty() {
            let life = total_life(&manager);
            let food_count = sum_layer(&manager, Layer::Food);
            manager.step(None).unwrap();
            let eaten_count = food_count - sum_layer(&manager, Layer::Food);
            // At least one creature was updated, which cost 1 life.
            assert!(
                total_life(&manager) < life + meal * eaten_count,
                "seed {seed}"
            );
        }
    }
}

/// Returns the update order of each of two steps.
fn record_turn_order(scripts: &[Script]) -> [String; 2] {
    let mut fixture = ManagerFixture::new(scripts, LifeModel::Unlimited);
    [fixture.step(), fixture.step()]
}

#[test]
fn update_order_is_oldest_first_and_babies_start_next_step() {
    assert_eq!(
        record_turn_order(&[BREEDS, IDLE, BREEDS]),
        ["a b c", "a b c a' c'"]
    );
}

#[test]
fn random_order_is_uniform_and_independent_between_steps() {
    const STEPS: usize = 36_000;
    let mut fixture = ManagerFixture::new(&[IDLE; 3], LifeModel::Unlimited);
    fixture.manager.order = ActivationOrder::Random;
    let orders: Vec<String> = (0..=STEPS).map(|_| fixture.step()).collect();
    let mut pairs: BTreeMap<&[String; 2], usize> = BTreeMap::new();
    for pair in orders.array_windows() {
        *pairs.entry(pair).or_default() += 1;
    }
    assert_eq!(pairs.len(), 6 * 6);
    for &hits in pairs.values() {
        assert_frequency(hits, STEPS, 1.0 / 36.0);
    }
}

#[test]
fn random_order_victim_is_last_updated_or_last_in_list() {
    for seed in 0..200 {
        let mut fixture = ManagerFixture::new(&[IDLE, IDLE, IDLE, KILLS], LifeModel::Unlimited);
        fixture.manager.order = ActivationOrder::Random;
        fixture.manager.rng = Dice::new(seed);
        // Apply the step's shuffle to the names.
        let mut order = ['a', 'b', 'c', 'd'];
        Dice::new(seed).shuffle(&mut order);
        let victim = match order.iter().position(|&name| name == 'd') {
            Some(killer @ 1..) => order[killer - 1],
            _ => order[3],
        };
        fixture.step();
        fixture.manager.order = ActivationOrder::OldestFirst;
        // Remove the killer, so that the next step logs only the survivors.
        fixture
            .manager
            .creatures
            .retain(|entry| entry.species == get_species(0));
        fixture.manager.populations.counts[1] = 0;
        let survivors = fixture.step();
        assert!(
            survivors.len() == "a b".len() && !survivors.contains(victim),
            "{order:?}: {survivors}"
        );
    }
}

#[test]
fn killed_creature_is_not_updated_and_no_other_is_skipped() {
    assert_eq!(
        record_turn_order(&[KILLS, IDLE, IDLE, IDLE]),
        ["a b c", "a b"]
    );
}

#[test]
fn dead_creature_is_freed_before_the_step_ends() {
    let mut fixture = ManagerFixture::new(&[DIES, IDLE, KILLS], LifeModel::Unlimited);
    let manager = &mut fixture.manager;
    manager.rebuild_cell_stacks();
    for index in 0..3 {
        manager.update(index, &mut None).unwrap();
    }
    let is_freed = |entry: &Entry| size_of_val(&*entry.creature) == 0;
    assert_eq!(
        Vec::from_iter(manager.creatures.iter().map(is_freed)),
        [true, true, false]
    );
}

#[test]
fn victim_is_last_updated_or_last_born() {
    assert_eq!(
        record_turn_order(&[IDLE, IDLE, KILLS, IDLE]),
        ["a b c d", "a c d"]
    );
    assert_eq!(
        record_turn_order(&[BREEDS, KILLS, IDLE]),
        ["a b c", "a b c"]
    );
}

#[test]
fn creature_can_die_and_spawn_another_species() {
    assert_eq!(
        record_turn_order(&[DIES, DIES_AND_SPAWNS_OTHER_SPECIES, IDLE]),
        ["a b c", "c d"]
    );
    let mut fixture = ManagerFixture::new(
        &[DIES, DIES_AND_SPAWNS_OTHER_SPECIES, IDLE],
        LifeModel::Unlimited,
    );
    fixture.step();
    assert_eq!(fixture.manager.populations(), [1, 1]);
    assert_eq!(
        simulate_life_values(&[DIES, DIES_AND_SPAWNS_OTHER_SPECIES], &[9, 9], 1),
        [9 - 1]
    );
}

/// Returns the life values after `steps` steps in one cell. Food gives 4 life and never regrows.
fn simulate_life_values(scripts: &[Script], initial_lives: &[u32], steps: usize) -> Vec<u32> {
    let mut fixture = ManagerFixture::new(scripts, create_limited_life(20, 4, 0.0));
    for (entry, &life) in fixture.manager.creatures.iter_mut().zip(initial_lives) {
        entry.life = life;
    }
    for _ in 0..steps {
        fixture.step();
    }
    fixture
        .manager
        .creatures
        .iter()
        .map(|entry| entry.life)
        .collect()
}

#[test]
fn life_starts_at_max_and_decreases_by_1_until_death() {
    assert_eq!(simulate_life_values(&[IDLE], &[], 19), [1]);
    assert_eq!(simulate_life_values(&[IDLE], &[], 20), []);
}

#[test]
fn food_goes_to_first_grazer_and_life_is_capped() {
    assert_eq!(
        simulate_life_values(&[IDLE, GRAZES, GRAZES], &[5, 1, 5], 1),
        [4, 1 + 4 - 1, 4]
    );
    assert_eq!(simulate_life_values(&[GRAZES], &[19], 1), [20 - 1]);
}

#[test]
fn killer_gains_remaining_life_of_victim() {
    assert_eq!(
        simulate_life_values(&[IDLE, KILLS], &[7, 3], 1),
        [3 + (7 - 1) - 1]
    );
    assert_eq!(simulate_life_values(&[KILLS, IDLE], &[15, 15], 1), [20 - 1]);
    assert_eq!(simulate_life_values(&[KILLS], &[15], 1), [15 - 1]);
}

#[test]
fn parent_needs_2_life_and_gives_half_rounded_down() {
    assert_eq!(simulate_life_values(&[BREEDS], &[8], 1), [4, 3]);
    assert_eq!(simulate_life_values(&[BREEDS], &[3], 1), [1, 1]);
    assert_eq!(simulate_life_values(&[BREEDS], &[2], 1), [1]);
    assert_eq!(simulate_life_values(&[BREEDS], &[1], 1), []);
}

#[test]
fn depleted_cell_regrows_with_growth_probability() {
    let mut fixture = ManagerFixture::new(&[GRAZES], create_limited_life(5, 5, 0.3));
    assert_eq!(sum_layer(&fixture.manager, Layer::Food), 1);
    let mut regrown = 0;
    for _ in 0..20_000 {
        fixture.manager.creatures[0].life = 5;
        fixture.step();
        regrown += sum_layer(&fixture.manager, Layer::Food) as usize;
    }
    assert_frequency(regrown, 20_000, 0.3);
}

#[test]
fn kill_event_has_victim_and_killer_species() {
    let mut fixture = ManagerFixture::new(&[IDLE, KILLS], LifeModel::Unlimited);
    let mut events = Vec::new();
    fixture
        .manager
        .step(Some(&mut |event| events.push(event)))
        .unwrap();
    let kill_event = Event {
        cause: Cause::KILLED,
        species: 0,
        cell: 0,
        killer_species: Some(1),
    };
    assert_eq!(events, [kill_event]);
}

/// A creature that moves east, grazes, logs its inputs, and puts its baby in `offspring_cell`.
struct EastMovingCreature {
    cell: Place,
    offspring_cell: Place,
    log: Log,
}

impl Creature for EastMovingCreature {
    fn place(&self) -> Place {
        self.cell
    }

    fn update(&mut self, world: &World, _: &mut Dice, life: u32) -> Report {
        let (x, y) = world.topology.position(self.cell);
        let east = world.topology.place(x + 1, y).unwrap();
        let food = [self.cell, east].map(|cell| world.has_food(cell));
        self.log
            .borrow_mut()
            .push(format!("step {}, life {life}, {food:?}", world.step()));
        self.cell = east;
        Report {
            grazes: true,
            baby: (life == 3).then_some(get_species(0)),
            ..Report::at(east)
        }
    }

    fn baby(&self, _: Birth) -> Box<dyn Creature> {
        Box::new(Self {
            cell: self.offspring_cell,
            offspring_cell: self.offspring_cell,
            log: self.log.clone(),
        })
    }
}

#[test]
fn update_receives_step_life_and_food_and_events_have_cells() {
    let log = Log::default();
    let offspring_cell = crate::aphids::Topology::new(create_row_geometry(9))
        .place(0, 0)
        .unwrap();
    let factory = || -> Maker {
        let log = log.clone();
        Box::new(move |birth| {
            Box::new(EastMovingCreature {
                cell: birth.place,
                offspring_cell,
                log: log.clone(),
            })
        })
    };
    let mut manager = create_manager(
        create_row_geometry(9),
        create_limited_life(3, 0, 0.0),
        1,
        factory,
    );
    manager
        .add_initial_creatures(
            get_species(0),
            1,
            &[Position {
                x: 4,
                y: 0,
                line: 1,
            }],
        )
        .unwrap();
    let mut events = Vec::new();
    let mut listener =
        |event: Event| events.push(format!("{} in {}", event.cause.name, event.cell));
    for _ in 0..2 {
        manager.step(Some(&mut listener)).unwrap();
    }
    // Of 3 life, the step costs 1 and the baby takes 1. Cell 5 is depleted; the baby is in cell 0.
    assert_eq!(
        log.take(),
        [
            "step 1, life 3, [true, true]",
            "step 2, life 1, [false, true]",
            "step 2, life 1, [true, true]"
        ]
    );
    assert_eq!(events, ["born in 0", "starved in 6", "starved in 1"]);
}

#[test]
#[ignore = "a memory budget that an edited creature may exceed; .ci/run checks it"]
fn creature_fits_in_64_bytes() {
    let birth = Birth {
        place: crate::aphids::Topology::new(create_row_geometry(1))
            .place(0, 0)
            .unwrap(),
        heading: Heading::NORTH,
    };
    for factory in SpeciesRegistry::prepare(SPECIES, &Settings::default())
        .unwrap()
        .factories
    {
        // The system allocator adds 8 bytes to a box, and allocates at least 32.
        assert!(size_of::<Entry>() + (size_of_val(&*factory(birth)) + 8).max(32) <= 64);
    }
}
