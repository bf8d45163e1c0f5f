//! Builds an ocean from the parameter values.

use std::cell::OnceCell;
use std::rc::Rc;

use super::lookup_table::{self, LookupTables, PackedGrid};
use super::ocean::Ocean;
use super::parameters::{ALGAE, FISHING, SHARKS, SPECIES, TUNAS};
use super::population::InitialPopulation;
use super::rules::{Cell, Nature};
use super::scan::{DefaultRules, PlainGrid};
use super::turn::Turn;
use crate::simulation::creatures::CreatureColumns;
use crate::simulation::event::{Cause, EventKind, PopulationCounts};
use crate::simulation::{Label, Model, Scenario, ScenarioInfo, Simulation};
use crate::{Chance, Dice, Result, Settings, Size};

const CAUSES: [Cause; 4] = [Cause::BORN, Cause::KILLED, Cause::STARVED, Cause::CAUGHT];

/// Wa-Tor as a [`Model`]. All of its values come from the settings.
pub struct WatorModel;

impl Model for WatorModel {
    fn species(&self) -> &[Label] {
        &SPECIES
    }

    fn build_scenario(&self, settings: &Settings) -> Result<Box<dyn Scenario + '_>> {
        Ok(Box::new(WatorScenario::new(settings)?))
    }
}

/// The configuration of a run, except its seed.
pub struct WatorScenario {
    size: Size,
    population: InitialPopulation,
    params: Nature,
    fishing: Option<Chance>,
    /// Built for the first run, and shared by the later runs of this scenario.
    lookup_tables: OnceCell<Rc<LookupTables>>,
    info: ScenarioInfo,
}

impl WatorScenario {
    pub fn new(settings: &Settings) -> Result<Self> {
        let size = settings.size()?;
        let population = InitialPopulation {
            sharks: settings.count(&SHARKS)?,
            tunas: settings.count(&TUNAS)?,
            algae: settings.count(&ALGAE)?,
        };
        let params = Nature::new(settings)?;
        settings.check_deferred_error()?;
        population.check_capacity(size)?;
        let info = ScenarioInfo {
            populations: population.counts(),
            state_columns: Vec::new(),
            events: EventKind::all(SPECIES.len(), &CAUSES),
            creature_columns: CreatureColumns::default(),
            // The cell count bounds the population, and creatures are stored in the cells.
            population_limit: None,
            world_bytes: (size_of::<Cell>() * size.cells()) as u64,
            creature_bytes: 0,
        };
        Ok(Self {
            size,
            population,
            params,
            fishing: settings.chance(&FISHING).ok(),
            lookup_tables: OnceCell::new(),
            info,
        })
    }

    pub fn create_plain_ocean(&self, seed: u64) -> Result<Ocean<PlainGrid<DefaultRules>>> {
        let mut rng = Dice::new(seed);
        let storage = PlainGrid {
            size: self.size,
            cells: self
                .population
                .populate_cells(self.size, &self.params, &mut rng, |cell| cell)?,
            params: self.params,
            turn: Turn::new(seed),
            rules: DefaultRules,
        };
        Ok(self.build_ocean(storage, rng))
    }

    fn create_packed_ocean(&self, seed: u64) -> Result<Ocean<PackedGrid>> {
        let tables = self
            .lookup_tables
            .get_or_init(|| LookupTables::new(self.size, self.params));
        let mut rng = Dice::new(seed);
        let cells = self.population.populate_cells(
            self.size,
            &self.params,
            &mut rng,
            lookup_table::pack,
        )?;
        Ok(self.build_ocean(PackedGrid::new(cells, tables.clone()), rng))
    }

    fn build_ocean<W>(&self, storage: W, rng: Dice) -> Ocean<W> {
        Ocean {
            size: self.size,
            storage,
            populations: PopulationCounts {
                counts: self.population.counts(),
            },
            fishing_probability: self.fishing,
            rng,
        }
    }
}

impl Scenario for WatorScenario {
    fn create_simulation(&self, seed: u64) -> Result<Box<dyn Simulation>> {
        if *lookup_table::IS_SOURCE_VERIFIED && lookup_table::supports_periods(&self.params) {
            Ok(Box::new(self.create_packed_ocean(seed)?))
        } else {
            Ok(Box::new(self.create_plain_ocean(seed)?))
        }
    }

    fn info(&self) -> &ScenarioInfo {
        &self.info
    }
}
