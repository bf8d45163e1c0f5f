use std::fs;

use super::*;
use crate::Dice;
use crate::aphids::SPECIES;
use crate::aphids::testing::{create_idle_species, create_simulation};

const FILES: [(&str, &str); 3] = [
    ("manager.txt", "3 7\n3\n2 6\n2 6\n0 1\n2\n1 3\n0 6\n"),
    ("aphids.txt", "0.9\n0.05\n0.15\n0.3\n"),
    ("ladybugs.txt", "0.8\n0.1\n0.25\n0.35\n"),
];

#[test]
fn mutated_input_never_panics() {
    const FRAGMENTS: &str = "0|1|7|99999999999|.|,|,|;|%| %|e|-|+|#|//|/|(| |\n|\r|\0|x|by|pm|p|per|steps|\
                          size|rows|birth|; |:|=|1. |aphids|NaN|é|\u{a0}|\u{feff}|−";
    let mut fragments: Vec<&[u8]> = FRAGMENTS.split('|').map(str::as_bytes).collect();
    fragments.extend([&b"\xff\xfe"[..], b"\xc3"]);
    let mut rng = Dice::new(1);
    let mut draw_index = |count: usize| rng.below(count as u32) as usize;
    let directory = tempfile::tempdir().unwrap();
    let flags = list_file_parameters(SPECIES);

    let mut accepted_count = 0;
    for round in 0..6000 {
        let (name, text) = FILES[round % 3];
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..=draw_index(5) {
            let start = draw_index(bytes.len() + 1);
            let end = bytes.len().min(start + draw_index(3));
            bytes.splice(
                start..end,
                fragments[draw_index(fragments.len())].iter().copied(),
            );
        }
        fs::write(directory.path().join(name), &bytes).unwrap();
        let mut settings = Settings::default();
        let model = AphidsModel::load(SPECIES, directory.path(), &flags, &mut settings);
        let result = model.and_then(|model| {
            model.diagnostics.check_assignments(&settings)?;
            model.build_scenario(&settings).map(drop)
        });
        match result {
            Ok(()) => accepted_count += 1,
            Err(Error::Input(message)) => {
                assert!(message.contains(&format!("{name}, line ")), "{message}")
            }
            Err(other) => panic!("{other}"),
        }
        fs::write(directory.path().join(name), text).unwrap();
    }
    assert!(
        (100..5900).contains(&accepted_count),
        "both paths are exercised: {accepted_count}"
    );
}

#[test]
fn position_lists_are_matched_to_species_by_name() {
    let [aphids, ladybugs] = create_idle_species();
    assert_eq!(
        create_simulation(&[ladybugs, aphids], "", 1).populations(),
        [4, 5]
    );
}

#[test]
fn default_population_limit_depends_on_cells_and_initial_population() {
    let limit =
        |side, start| compute_default_population_limit(Size::new(side, side).unwrap(), start);
    assert_eq!(limit(10, 9), 100_000);
    assert_eq!(limit(200, 9), 20_000_000);
    assert_eq!(limit(1, 600), 1200);
}
