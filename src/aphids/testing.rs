//! Simulation fixtures for the unit tests.

use super::{AphidsModel, Birth, Creature, Definition, FEATURE_PARAMETERS, Place, Report, World};
use super::{aphid, ladybug, list_file_parameters};
use crate::simulation::run::STEPS;
use crate::simulation::{Model, Simulation};
use crate::testing::parse_settings;
use crate::{Dice, Settings};

/// Loads the model from Figure 2, with overriding `values` such as "size 3x3 aphids 2".
pub fn load_model<'a>(species: &'a [Definition], values: &str) -> (AphidsModel<'a>, Settings) {
    let flags = [&list_file_parameters(species), FEATURE_PARAMETERS, &[STEPS]].concat();
    let mut settings = parse_settings(&flags, values);
    let empty_directory = tempfile::tempdir().unwrap();
    let model = AphidsModel::load(species, empty_directory.path(), &flags, &mut settings).unwrap();
    (model, settings)
}

/// Creates the simulation at step 0 for `species`, `values` and `seed`.
pub fn create_simulation(species: &[Definition], values: &str, seed: u64) -> Box<dyn Simulation> {
    let (model, settings) = load_model(species, values);
    model
        .build_scenario(&settings)
        .unwrap()
        .create_simulation(seed)
        .unwrap()
}

/// Returns aphids and ladybugs that never act, for tests that must not depend on the rules.
pub fn create_idle_species() -> [Definition; 2] {
    [aphid::DEFINITION, ladybug::DEFINITION].map(|definition| Definition {
        parameters: &[],
        prepare: |_| Ok(Box::new(|birth| Box::new(IdleCreature(birth.place)))),
        ..definition
    })
}

struct IdleCreature(Place);

impl Creature for IdleCreature {
    fn place(&self) -> Place {
        self.0
    }

    fn update(&mut self, _: &World, _: &mut Dice, _: u32) -> Report {
        Report::at(self.0)
    }

    fn baby(&self, birth: Birth) -> Box<dyn Creature> {
        Box::new(Self(birth.place))
    }
}
