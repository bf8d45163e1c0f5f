use super::*;
use crate::aphids::Definition;
use crate::aphids::testing::{create_idle_species, load_model};
use crate::sweep::Moments;

/// More cores than the memory budget allows in any of these tests.
const CORE_COUNT: usize = 1024;
/// A count and a stack top for each of two species.
const BYTES_PER_CELL: u64 = 2 * 2 * size_of::<u32>() as u64;
const EMPTY_WORLD: &str = "steps 100000 size 2000x2000 aphids 0 ladybugs 0";
const EMPTY_WORLD_CELLS: u64 = 2000 * 2000;

/// Asserts that the sweep gets as many threads as fit in the budget. `bytes_per_thread` receives
/// the size of one creature.
#[track_caller]
fn assert_thread_count(
    species: &[Definition],
    values: &str,
    collected_data: CollectedData,
    bytes_per_thread: impl Fn(u64) -> u64,
) {
    let (model, settings) = load_model(species, values);
    let creature_bytes = model
        .build_scenario(&settings)
        .unwrap()
        .info()
        .creature_bytes;
    let plan = Plan::new(&model, &settings, Vec::new(), collected_data).unwrap();
    let expected = (MEMORY_BUDGET / bytes_per_thread(creature_bytes)).max(1);
    assert_eq!(plan.thread_count_for_memory(CORE_COUNT), expected as usize);
    assert_eq!(plan.thread_count_for_memory(1), 1);
}

/// Returns the memory of two time series of 100,000 steps: one being filled, and one pending.
fn compute_series_bytes(column_count: u64, interval: u64) -> u64 {
    2 * (100_000 / interval + 2) * column_count * size_of::<Moments>() as u64
}

#[test]
fn thread_count_allows_twice_the_population_limit() {
    for (side, limit) in [(10, 100_000), (50, 2_500_000), (150, 20_000_000)] {
        assert_thread_count(
            &create_idle_species(),
            &format!("steps 1000 size {side}x{side}"),
            CollectedData::Outcomes,
            |creature_bytes| side * side * BYTES_PER_CELL + 2 * limit * creature_bytes,
        );
    }
}

#[test]
fn thread_count_allows_only_doubling_in_short_runs() {
    // Figure 2 has 9 creatures, which can double twice.
    assert_thread_count(
        &create_idle_species(),
        "steps 2 size 5000x5000",
        CollectedData::Outcomes,
        |creature_bytes| 5000 * 5000 * BYTES_PER_CELL + 9 * 4 * creature_bytes,
    );
}

#[test]
fn thread_count_allows_two_time_series_per_thread() {
    for (collected_data, series_bytes) in [
        (CollectedData::Outcomes, 0),
        (CollectedData::Chart, compute_series_bytes(2, 1)),
        (
            CollectedData::TimeSeries { interval: 10 },
            compute_series_bytes(2, 10),
        ),
    ] {
        assert_thread_count(&create_idle_species(), EMPTY_WORLD, collected_data, |_| {
            EMPTY_WORLD_CELLS * BYTES_PER_CELL + series_bytes
        });
    }
}

#[test]
fn thread_count_allows_for_states_in_cells_and_series() {
    let mut species = create_idle_species();
    species[0].prepare = |setup| {
        setup.add_state("sick")?;
        setup.add_state("immune")?;
        (create_idle_species()[0].prepare)(setup)
    };
    let world_bytes = EMPTY_WORLD_CELLS * (BYTES_PER_CELL + 2 * size_of::<u32>() as u64);
    assert_thread_count(&species, EMPTY_WORLD, CollectedData::Outcomes, |_| {
        world_bytes
    });
    assert_thread_count(
        &species,
        EMPTY_WORLD,
        CollectedData::TimeSeries { interval: 1 },
        |_| world_bytes + compute_series_bytes(4, 1),
    );
}
