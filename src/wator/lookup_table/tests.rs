//! Verifies the lookup table against the rules.

use super::offsets::NeighbourOffsets;
use super::packed::*;
use super::table::TransitionTable;
use super::*;
use crate::parameter::{Kind as Range, Parameter};
use crate::simulation::Model;
use crate::testing::parse_settings;
use crate::wator::rule_tests::EDITS;
use crate::wator::rules::{Alga, Cell, Fish, Kind, Nature, RULES};
use crate::wator::testing::{OceanFixture, TakeTurn, create_distinct_params, create_params};
use crate::wator::torus::{CHUNK_LEN, find_neighbours, split_row};
use crate::wator::turn::{CellPair, Turn};
use crate::wator::{OCEAN_SIZE, PROMPTED_PARAMETERS, WatorModel};
use crate::{Dice, Result, Size};

fn unpack(cell: PackedCell) -> Cell {
    let counter =
        |field: PackedCell| ((cell >> field.trailing_zeros()) as u16).wrapping_sub(COUNTER_BIAS);
    let kind = if cell & TUNA == 0 {
        Kind::Shark
    } else {
        Kind::Tuna
    };
    let fish = Fish {
        waiting: cell & FISH_WAITING != 0,
        ..Fish::new(kind, counter(STARVE), counter(BREED))
    };
    let alga = Alga {
        waiting: cell & ALGA_WAITING != 0,
        ..Alga::new(counter(GROW))
    };
    Cell {
        fish: (cell & FISH != 0).then_some(fish),
        alga: (cell & ALGA != 0).then_some(alga),
    }
}

/// Compares the table and the immature-alga shortcut with `rules`, for every counter value. Returns
/// a description of the first difference.
fn verify_table(rules: TakeTurn, params: Nature) -> Result<(), String> {
    let table = TransitionTable::new(params);
    let mut rng = Dice::new(1);
    let mut turn = Turn::new(1);
    // The rules branch on low values, so those get many more samples.
    for value in (0..40_000).map(|round| round % 40).chain(0..=MAX_PERIOD) {
        for _ in 0..8 {
            let start = generate_cell(value, &mut rng);
            let mut cells = CellPair {
                here: unpack(mark_pending(pack(start))),
                there: generate_cell(value, &mut rng),
            };
            let is_immature =
                start.fish.is_none() && start.alga.is_some() && pending_mask(pack(cells.here)) == 0;
            // In half of the samples, the fish has already acted and the neighbour has not.
            if rng.below(2) == 0 {
                if let Some(fish) = &mut cells.here.fish {
                    fish.waiting = false;
                }
                cells.there = unpack(mark_pending(pack(cells.there)));
            }
            let index = compute_table_index(pack(cells.here), pack(cells.there));
            let packed = table
                .transition(index)
                .apply(pack(cells.here), pack(cells.there));
            let cached = CellPair {
                here: unpack(packed.here),
                there: unpack(packed.there),
            };
            let cached_events = &table.events()[index];

            // `mark_pending` has decremented an immature alga, whereas the rules do so in its turn.
            if is_immature {
                cells.here.alga = start.alga.map(|alga| Alga {
                    waiting: true,
                    ..alga
                });
            }
            let before = cells;
            turn.log = Some(Vec::new());
            rules(&mut cells.here, &mut cells.there, &params, &mut turn);
            let events = turn.log.take().unwrap();
            if cached != cells || *cached_events != events {
                return Err(format!(
                    "From {}\nthe rules produce {}, with {} events,\nbut the table produces {}, with {}.",
                    format_cells(before),
                    format_cells(cells),
                    events.len(),
                    format_cells(cached),
                    cached_events.len()
                ));
            }
        }
    }
    Ok(())
}

/// Generates a cell in which each counter is `value`, a low value or a random value.
fn generate_cell(value: u16, rng: &mut Dice) -> Cell {
    let [starve, breed, grow] = [0; 3].map(|_| match rng.below(4) {
        0 => rng.below(u32::from(MAX_PERIOD) + 1) as u16,
        1 => rng.below(4) as u16,
        _ => value,
    });
    let kind = [None, Some(Kind::Shark), Some(Kind::Tuna)][rng.below(3) as usize];
    Cell {
        fish: kind.map(|kind| Fish::new(kind, starve, breed)),
        alga: (rng.below(2) == 0).then(|| Alga::new(grow)),
    }
}

fn format_cells(CellPair { here, there }: CellPair<Cell>) -> String {
    let content = |cell: Cell| match (cell.fish, cell.alga) {
        (None, None) => "nothing".into(),
        (Some(fish), None) => format!("a {fish:?}"),
        (None, Some(alga)) => format!("an {alga:?}"),
        (Some(fish), Some(alga)) => format!("a {fish:?} and an {alga:?}"),
    };
    format!("{} here and {} there", content(here), content(there))
}

#[test]
#[ignore = "edited rules need not fit the table; .ci/run checks that the committed ones do"]
fn lookup_table_matches_rules_and_is_enabled() {
    for params in [
        create_distinct_params(),
        create_params([MAX_PERIOD, 1, MAX_PERIOD, 1, MAX_PERIOD]),
        create_params([1, MAX_PERIOD, 1, MAX_PERIOD, 1]),
    ] {
        if let Err(difference) = verify_table(RULES, params) {
            panic!("The lookup table cannot represent these rules. {difference}");
        }
    }
    for seed in 0..300 {
        let start = OceanFixture::from_seed(seed);
        let mut plain = start.with_default_rules();
        let mut cached = start.with_lookup_table();
        for step in 1..=20 {
            let failure = format!(
                "Step {step} of a {} ocean differs with the lookup table.",
                start.size
            );
            // The packed grid uses a different code path without a listener.
            let events = plain.step_with_events();
            if step % 2 == 0 {
                assert!(cached.step_with_events() == events, "{failure}");
            } else {
                cached.step_without_events();
            }
            let cells = cached.storage.cells[..start.size.cells()]
                .iter()
                .copied()
                .map(unpack);
            assert!(cells.eq(plain.storage.cells.iter().copied()), "{failure}");
            assert!(
                cached.populations.counts == plain.populations.counts,
                "{failure}"
            );
        }
    }
    assert!(
        *IS_SOURCE_VERIFIED,
        "Wa-Tor's code has changed, and this test found no case in which the table differs. If the change \
         affects no rule, set VERIFIED_HASH in src/wator/lookup_table/mod.rs to {:#x}.",
        hash_sources(HASHED_SOURCES)
    );
}

/// Whether a run with `values` builds a table, with the parameters' range checks removed.
fn uses_table(values: &str) -> Result<bool> {
    let widened = PROMPTED_PARAMETERS.map(|parameter| Parameter {
        kind: Range::Whole(0, u64::MAX),
        ..parameter
    });
    let flags = [&widened[..], &[OCEAN_SIZE]].concat();
    let scenario =
        WatorModel.build_scenario(&parse_settings(&flags, &format!("size 5x5 {values}")))?;
    let bytes = allocation_counter::measure(|| drop(scenario.create_simulation(1))).bytes_max;
    Ok(bytes as usize > size_of::<TransitionTable>())
}

#[test]
fn table_is_used_only_for_verified_sources_and_supported_periods() {
    for parameter in &PROMPTED_PARAMETERS[3..] {
        let uses_table_with = |period: u32| uses_table(&format!("{} {period}", parameter.name));
        assert_eq!(
            uses_table_with(1).unwrap(),
            hash_sources(HASHED_SOURCES) == VERIFIED_HASH
        );
        assert_eq!(
            uses_table_with(32_000).unwrap(),
            hash_sources(HASHED_SOURCES) == VERIFIED_HASH
        );
        assert!(!uses_table_with(0).unwrap());
        assert!(!uses_table_with(32_001).unwrap());
    }
}

#[test]
#[ignore = "edited rules may have wider counters; .ci/run checks the committed ones"]
fn period_that_overflows_counter_is_rejected() {
    assert_eq!(
        uses_table("shark-breed 65536").unwrap_err().to_string(),
        "shark-breed: expected an integer in the range of u16, found 65536"
    );
}

#[test]
#[ignore = "an edited rule may use any code, as it takes the plain scan; .ci/run checks the committed ones"]
fn source_hash_covers_all_code_used_by_a_scan() {
    // `Result` and `Settings` only supply parameter values.
    const HASHED_IMPORTS: [&str; 9] = [
        "wator", "event", "rng", "size", "Chance", "Dice", "Size", "Result", "Settings",
    ];
    // These files only set up a scan, identically for both implementations.
    const SETUP_FILES: [&str; 3] = ["model.rs", "population.rs", "ocean.rs"];

    let directories = ["src/wator", "src/wator/lookup_table"]
        .map(|directory| std::fs::read_dir(directory).unwrap());
    for file in directories.into_iter().flatten() {
        let path = file.unwrap().path();
        let is_test = path.to_string_lossy().contains("test");
        if path.is_dir()
            || is_test
            || path.ends_with("lookup_table/mod.rs")
            || path.ends_with("parameters.rs")
        {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(
            HASHED_SOURCES.contains(&&*text),
            "{path:?} is not in SOURCE"
        );
        // The hash treats any "//" as a comment, so it must not follow a string literal.
        for (code, _) in text.lines().filter_map(|line| line.split_once("//")) {
            assert!(!code.contains('"'), "{path:?}");
        }
        if !SETUP_FILES.iter().any(|name| path.ends_with(name)) {
            for name in list_crate_imports(&text) {
                assert!(HASHED_IMPORTS.contains(&name), "{path:?} uses {name}");
            }
        }
    }
}

/// Returns the first name after each `crate::` in `source`.
fn list_crate_imports(source: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for path in source.split("crate::").skip(1) {
        let path = path.trim_prefix("simulation::");
        match path.strip_prefix('{').and_then(|list| list.split_once('}')) {
            Some((list, _)) => names.extend(list.split(", ")),
            None => names.extend(path.split([':', ';', ' ']).next()),
        }
    }
    names
}

#[test]
#[ignore = "it starts from the committed rules; .ci/run runs it"]
fn verification_rejects_rules_that_table_cannot_represent() {
    for rules in EDITS {
        let difference = verify_table(rules, create_distinct_params()).unwrap_err();
        assert!(
            difference.contains(" here and ") && difference.contains("but the table produces"),
            "{difference}"
        );
    }
}

#[test]
fn source_hash_detects_code_edits_and_ignores_comments_and_line_ends() {
    for &source in HASHED_SOURCES {
        let is_unchanged = |text: &str| hash_sources(&[text]) == hash_sources(&[source]);
        for (offset, _) in source
            .match_indices(";\n")
            .chain(source.match_indices(";\r"))
        {
            let line = source[..offset].lines().last().unwrap();
            let edited = format!("{} + 1{}", &source[..offset], &source[offset..]);
            assert_eq!(is_unchanged(&edited), line.contains("//"), "{line}");
        }
        assert!(is_unchanged(
            &source.replace('\n', " // Why.\r\n\r\n  // A note.\r\n")
        ));
    }
}

#[test]
#[ignore = "a memory budget for the committed code; .ci/run checks it"]
fn packed_cell_is_8_bytes_and_step_does_not_allocate() {
    let mut ocean = OceanFixture::from_seed(1).with_lookup_table();
    assert_eq!(size_of_val(&ocean.storage.cells[0]), 8);
    let allocations = allocation_counter::measure(|| {
        for _ in 0..20 {
            ocean.step_without_events();
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn precomputed_offsets_match_neighbours_at_any_size() {
    for width in 1..=4 * CHUNK_LEN as u64 + 1 {
        for height in 1..=5 {
            assert_offsets_match_neighbours(Size::new(width, height).unwrap());
        }
    }
}

fn assert_offsets_match_neighbours(size: Size) {
    let table = NeighbourOffsets::new(size);
    for y in 0..size.height() {
        for columns in split_row(size) {
            let start = y * size.width() + columns.start;
            let offsets = table.offsets_for_chunk(columns.start, y);
            for turn in 0..2 * columns.len() {
                let actual = offsets.map(|by_turn| (start as i32 + by_turn[turn]) as usize);
                assert_eq!(
                    actual,
                    find_neighbours(size, columns.start + turn / 2, y),
                    "{size}"
                );
            }
        }
    }
}
