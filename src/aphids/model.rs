//! The model's parameters, and the construction of a populated world from files and flags.

use std::path::Path;

use super::life::LifeModel;
use super::manager::Manager;
use super::order::ActivationOrder;
use super::setup::SpeciesRegistry;
use super::species::Definition;
use super::tiling::{BoundaryCondition, Geometry, Tiling};
use super::world::{Species, World};
use crate::config::Diagnostics;
use crate::config::directory::InputDirectory;
use crate::config::manager_file::{self, InitialPositions, declare_population};
use crate::parameter::{Kind, Parameter, SIZE, Settings, Source, Value, sum_populations};
use crate::simulation::columns;
use crate::simulation::creatures::CreatureColumns;
use crate::simulation::{Label, Model, Scenario, ScenarioInfo, Simulation};
use crate::{Error, Result, Size};

const MAX_LIFE: u64 = 1_000_000_000;

const LIFE: Parameter = Parameter::optional(
    "life",
    Kind::Whole(1, MAX_LIFE),
    "Enable life and food, with this initial and maximum life",
);
const MEAL: Parameter = Parameter::whole(
    "meal",
    (0, MAX_LIFE),
    10,
    "Life gained from one portion of food",
);
const FOOD_GROWTH: Parameter = Parameter::probability(
    "food-growth",
    0.2,
    "Probability per step that a cell regrows its food",
);
const EDGES: Parameter =
    Parameter::choice::<BoundaryCondition>("edges", "Reflect moves at the edges, or wrap around");
const CELLS: Parameter = Parameter::choice::<Tiling>("cells", "Shape of the cells");
pub const ORDER: Parameter = Parameter::choice::<ActivationOrder>(
    "order",
    "Update order: oldest first, or shuffled before each step",
);

/// The parameters of the assignment's additional features (section 2.6).
pub const FEATURE_PARAMETERS: &[Parameter] = &[LIFE, MEAL, FOOD_GROWTH, EDGES, CELLS, ORDER];

/// Returns the parameters whose values come from `manager.txt` and the files of `species`.
pub fn list_file_parameters(species: &[Definition]) -> Vec<Parameter> {
    let mut parameters = vec![SIZE];
    parameters.extend(declare_populations(species));
    for definition in species {
        parameters.extend(definition.parameters);
    }
    parameters
}

/// Returns the parameter for the initial population of each of `species`.
fn declare_populations(species: &[Definition]) -> Vec<Parameter> {
    species
        .iter()
        .map(|definition| declare_population(definition.label.name))
        .collect()
}

/// The aphid model: the species and their initial positions.
pub struct AphidsModel<'a> {
    species: &'a [Definition],
    labels: Vec<Label>,
    initial_positions: Vec<InitialPositions>,
    pub diagnostics: Diagnostics,
}

impl<'a> AphidsModel<'a> {
    /// Reads each input file in `directory`, and adds its values to `settings`. Labels in the files
    /// are matched against all `flags`.
    pub fn load(
        species: &'a [Definition],
        directory: &Path,
        flags: &[Parameter],
        settings: &mut Settings,
    ) -> Result<Self> {
        if !(1..=Species::all().count()).contains(&species.len()) {
            return Err(Error::invalid_definition(
                "species list",
                "1 to 255 species",
                species.len(),
            ));
        }
        // `ORDER` is omitted, so that the run header lists it only when it is passed.
        settings.apply_defaults(&[EDGES, CELLS], Source::Default);
        if settings.get(&LIFE).is_some() {
            settings.apply_defaults(&[MEAL, FOOD_GROWTH], Source::Default);
        }

        let population_parameters = declare_populations(species);
        let mut directory = InputDirectory::new(directory, flags, &population_parameters);
        let initial_positions = manager_file::read_file(&mut directory, settings)?;
        for (definition, count) in species.iter().zip(&population_parameters) {
            if settings.get(count).is_none() {
                settings.set(count, Value::Whole(0), Source::Default);
                let name = count.name;
                let warning = format!(
                    "the run starts with no {name}; list them in manager.txt, or pass --{name}"
                );
                directory.diagnostics.warnings.push(warning);
            }
            definition.read_file(&mut directory, settings)?;
        }
        Ok(Self {
            species,
            labels: species.iter().map(|definition| definition.label).collect(),
            initial_positions,
            diagnostics: directory.diagnostics,
        })
    }

    /// Returns the positions in `manager.txt` for `count`, unless its flag selects random cells.
    fn find_positions(&self, count: &Parameter, settings: &Settings) -> Option<&InitialPositions> {
        let is_replaced = settings.get(count)?.source == Source::Flag;
        let positions = self
            .initial_positions
            .iter()
            .find(|positions| positions.species == count.name);
        positions.filter(|_| !is_replaced)
    }
}

impl Model for AphidsModel<'_> {
    fn species(&self) -> &[Label] {
        &self.labels
    }

    fn build_scenario(&self, settings: &Settings) -> Result<Box<dyn Scenario + '_>> {
        let size = settings.size()?;
        let geometry = Geometry::new(size, settings.choice(&CELLS)?, settings.choice(&EDGES)?)?;
        let mut populations = Vec::new();
        let mut initial_positions = Vec::new();
        for count in declare_populations(self.species) {
            let positions = self.find_positions(&count, settings);
            if let Some(positions) = positions {
                positions.check_bounds(size)?;
            }
            populations.push(settings.count(&count)?);
            initial_positions.push(positions);
        }

        let limit = compute_default_population_limit(size, sum_populations(&populations)?);
        let registry = SpeciesRegistry::prepare(self.species, settings)?;
        let state_columns = registry.state_column_names();
        columns::check_unique_columns(&columns::list_column_names(
            &self.labels,
            &state_columns,
            &registry.events,
        ))?;
        let life = read_life_model(settings)?;
        let creature_columns = CreatureColumns {
            has_life: life.needs_food(),
            has_state: !state_columns.is_empty(),
            attributes: registry
                .attributes
                .iter()
                .map(|attribute| attribute.name)
                .collect(),
        };
        let info = ScenarioInfo {
            creature_columns,
            populations,
            state_columns,
            population_limit: Some(limit),
            world_bytes: World::estimate_bytes(geometry, self.labels.len(), registry.states.len()),
            creature_bytes: Manager::BYTES_PER_CREATURE,
            events: registry.events,
        };
        Ok(Box::new(AphidsScenario {
            species: self.species,
            settings: settings.clone(),
            geometry,
            life,
            order: settings.choice(&ORDER)?,
            initial_positions,
            info,
        }))
    }
}

/// Returns 1,000 per cell up to 20 million, or twice `initial_population` if that is larger.
fn compute_default_population_limit(size: Size, initial_population: u64) -> u64 {
    let limit_by_cells = 1000 * size.cells() as u64;
    limit_by_cells.min(20_000_000).max(2 * initial_population)
}

fn read_life_model(settings: &Settings) -> Result<LifeModel> {
    if settings.get(&LIFE).is_some() {
        return Ok(LifeModel::Limited {
            max_life: settings.whole(&LIFE)?,
            life_per_food: settings.whole(&MEAL)?,
            food_growth: settings.chance(&FOOD_GROWTH)?,
        });
    }
    match settings.get(&MEAL).or(settings.get(&FOOD_GROWTH)) {
        Some(unused_setting) => Err(Error::Input(format!(
            "--{} needs --life; pass --life N to enable life and food",
            unused_setting.name
        ))),
        None => Ok(LifeModel::Unlimited),
    }
}

/// The configuration of a run, except its seed.
struct AphidsScenario<'a> {
    species: &'a [Definition],
    settings: Settings,
    geometry: Geometry,
    life: LifeModel,
    order: ActivationOrder,
    /// The positions of each species, or `None` for random cells.
    initial_positions: Vec<Option<&'a InitialPositions>>,
    info: ScenarioInfo,
}

impl Scenario for AphidsScenario<'_> {
    fn create_simulation(&self, seed: u64) -> Result<Box<dyn Simulation>> {
        let registry = SpeciesRegistry::prepare(self.species, &self.settings)?;
        let mut manager = Manager::new(self.geometry, self.life, self.order, registry, seed)?;
        for (species, positions) in Species::all().zip(&self.initial_positions) {
            let count = self.info.populations[species.index()] as usize;
            let coordinates = positions.map_or_default(|positions| positions.positions.as_slice());
            manager.add_initial_creatures(species, count, coordinates)?;
        }
        Ok(manager)
    }

    fn info(&self) -> &ScenarioInfo {
        &self.info
    }
}

#[cfg(test)]
mod tests;
