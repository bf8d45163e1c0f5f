//! Ocean fixtures for the tests of the rules and of the lookup table.

use super::lookup_table::{LookupTables, PackedGrid, pack};
use super::ocean::{CellStorage, Ocean};
use super::parameters::PROMPTED_PARAMETERS;
use super::population::InitialPopulation;
use super::rules::{Alga, Cell, Fish, Kind, Nature};
use super::scan::{DefaultRules, PlainGrid, Rules};
use super::turn::{Species, Turn};
use crate::simulation::Simulation;
use crate::simulation::event::{Event, PopulationCounts};
use crate::testing::parse_settings;
use crate::{Chance, Dice, Size};

pub const NORTH: usize = 0;
pub const EAST: usize = 1;
pub const SOUTH: usize = 2;
pub const WEST: usize = 3;

/// The signature of a turn function.
pub type TakeTurn = fn(&mut Cell, &mut Cell, &Nature, &mut Turn);

/// A turn function and a sequence of directions supplied by a test.
pub struct ScriptedRules {
    take_turn: TakeTurn,
    /// The directions of the next turns; the last one repeats. If empty, directions are random.
    directions: Vec<usize>,
}

impl Rules for ScriptedRules {
    fn choose_direction(
        &mut self,
        _: &Cell,
        _: impl Fn(usize) -> Cell,
        drawn: usize,
        _: &Nature,
        _: &mut Turn,
    ) -> usize {
        match self.directions[..] {
            [] => drawn,
            [last] => last,
            _ => self.directions.remove(0),
        }
    }

    fn take_turn(&self, here: &mut Cell, there: &mut Cell, params: &Nature, turn: &mut Turn) {
        (self.take_turn)(here, there, params, turn);
    }
}

/// Creates parameters with `periods` in input order. Added parameters have their defaults.
pub fn create_params(periods: [u16; 5]) -> Nature {
    let parameters = &PROMPTED_PARAMETERS[3..];
    let mut values = String::new();
    for (parameter, period) in parameters.iter().zip(periods) {
        values += &format!("{} {period} ", parameter.name);
    }
    Nature::new(&parse_settings(parameters, &values)).unwrap()
}

/// Creates parameters with five distinct periods, so that a swap is detected.
pub fn create_distinct_params() -> Nature {
    create_params([15, 5, 30, 6, 4])
}

pub fn create_population([sharks, tunas, algae]: [u64; 3]) -> InitialPopulation {
    InitialPopulation {
        sharks,
        tunas,
        algae,
    }
}

/// The initial state of an ocean, independent of its cell storage.
pub struct OceanFixture {
    pub size: Size,
    pub cells: Vec<Cell>,
    pub params: Nature,
    pub fishing: Option<Chance>,
}

impl OceanFixture {
    /// Creates an ocean from row-major `cells`, with `width` columns.
    pub fn from_cells(width: usize, cells: &[Cell]) -> Self {
        Self {
            size: Size::new(width as u64, (cells.len() / width) as u64).unwrap(),
            cells: cells.into(),
            params: create_distinct_params(),
            fishing: None,
        }
    }

    pub fn from_population(
        size: Size,
        population: InitialPopulation,
        params: Nature,
        rng: &mut Dice,
    ) -> Self {
        let cells = population
            .populate_cells(size, &params, rng, |cell| cell)
            .unwrap();
        assert_eq!(count_populations(&cells), population.counts());
        Self {
            size,
            cells,
            params,
            fishing: None,
        }
    }

    /// Creates a small ocean whose configuration is derived from `seed`.
    pub fn from_seed(seed: u64) -> Self {
        let mut rng = Dice::new(seed);
        let mut draw_up_to = |max: u64| u64::from(rng.below(max as u32 + 1));
        let width = 1 + draw_up_to([3, 40, 130][seed as usize % 3]);
        let size = Size::new(width, 1 + draw_up_to(5)).unwrap();
        let tunas = draw_up_to(size.cells() as u64);
        let free_cells = size.cells() as u64 - tunas;
        let population = create_population([draw_up_to(free_cells), tunas, draw_up_to(free_cells)]);
        let params = create_params([0; 5].map(|_| 1 + draw_up_to(6) as u16));
        Self {
            fishing: seed.is_multiple_of(4).then(|| Chance::new(0.1)),
            ..Self::from_population(size, population, params, &mut rng)
        }
    }

    /// Builds the ocean with the rules in `rules.rs`.
    pub fn with_default_rules(&self) -> Ocean<PlainGrid<DefaultRules>> {
        self.with_rules(DefaultRules)
    }

    /// Builds the ocean with `take_turn` as its rules, and random directions.
    pub fn with_scripted_rules(&self, take_turn: TakeTurn) -> Ocean<PlainGrid<ScriptedRules>> {
        self.with_rules(ScriptedRules {
            take_turn,
            directions: Vec::new(),
        })
    }

    pub fn with_lookup_table(&self) -> Ocean<PackedGrid> {
        let cells = self.cells.iter().copied().map(pack).collect();
        self.build_ocean(PackedGrid::new(
            cells,
            LookupTables::new(self.size, self.params),
        ))
    }

    fn with_rules<R>(&self, rules: R) -> Ocean<PlainGrid<R>> {
        self.build_ocean(PlainGrid {
            size: self.size,
            cells: self.cells.clone(),
            params: self.params,
            turn: Turn::new(1),
            rules,
        })
    }

    fn build_ocean<W>(&self, storage: W) -> Ocean<W> {
        Ocean {
            size: self.size,
            storage,
            populations: PopulationCounts {
                counts: count_populations(&self.cells),
            },
            fishing_probability: self.fishing,
            rng: Dice::new(1),
        }
    }
}

impl<W: CellStorage> Ocean<W> {
    pub fn step_with_events(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        self.step(Some(&mut |event| events.push(event))).unwrap();
        events
    }

    pub fn step_without_events(&mut self) {
        self.step(None).unwrap();
    }
}

pub fn count_populations(cells: &[Cell]) -> Vec<u64> {
    let count = |species| cells.iter().filter(|cell| cell.holds(species)).count() as u64;
    Species::ALL.map(count).into()
}

pub const EMPTY: Cell = Cell {
    fish: None,
    alga: None,
};

pub fn create_shark(starve: u16, breed: u16) -> Cell {
    Cell {
        fish: Some(Fish::new(Kind::Shark, starve, breed)),
        alga: None,
    }
}

pub fn create_tuna(starve: u16, breed: u16) -> Cell {
    Cell {
        fish: Some(Fish::new(Kind::Tuna, starve, breed)),
        alga: None,
    }
}

pub fn create_alga(grow: u16) -> Cell {
    Cell {
        fish: None,
        alga: Some(Alga::new(grow)),
    }
}

pub fn merge_cells(fish: Cell, alga: Cell) -> Cell {
    Cell {
        fish: fish.fish,
        alga: alga.alga,
    }
}

pub struct StepResult {
    pub cells: Vec<Cell>,
    pub events: Vec<Event>,
}

/// Runs one step with `take_turn`, using `directions` for successive turns.
pub fn run_one_step(
    take_turn: TakeTurn,
    width: usize,
    cells: &[Cell],
    directions: &[usize],
) -> StepResult {
    let mut ocean = OceanFixture::from_cells(width, cells).with_rules(ScriptedRules {
        take_turn,
        directions: directions.into(),
    });
    StepResult {
        events: ocean.step_with_events(),
        cells: ocean.storage.cells,
    }
}
