//! The traits that both models implement. Runs, sweeps and views use a model only through them.

pub mod columns;
pub mod creatures;
pub mod event;
pub mod run;

use crate::parameter::Settings;
use crate::{Result, Size};
use creatures::{CreatureColumns, CreatureVisitor};
use event::{EventKind, EventListener};

/// A model, with the data from its input files.
pub trait Model: Sync {
    /// The species, in the order of the population counts.
    fn species(&self) -> &[Label];

    /// Validates `settings` and returns their scenario. Does not allocate a world.
    fn build_scenario(&self, settings: &Settings) -> Result<Box<dyn Scenario + '_>>;
}

/// A model with all parameter values fixed, except the seed.
pub trait Scenario {
    /// Creates the world at step 0 for `seed`.
    fn create_simulation(&self, seed: u64) -> Result<Box<dyn Simulation>>;

    fn info(&self) -> &ScenarioInfo;
}

/// The properties of a scenario that are known before any run.
pub struct ScenarioInfo {
    /// The population of each species at step 0.
    pub populations: Vec<u64>,
    /// The column name of each state, such as `aphids-sick`.
    pub state_columns: Vec<String>,
    /// The event kinds that can occur.
    pub events: Vec<EventKind>,
    /// The optional columns of `--format creatures`.
    pub creature_columns: CreatureColumns,
    /// The default of `--max-population`, if the model has one.
    pub population_limit: Option<u64>,
    /// The memory of the empty world.
    pub world_bytes: u64,
    /// The additional memory of each creature.
    pub creature_bytes: u64,
}

/// A running simulation.
pub trait Simulation {
    /// Updates every creature once, and passes each event to `listener`.
    fn step(&mut self, listener: EventListener) -> Result<()>;

    /// The species, in the order of the population counts.
    fn species(&self) -> &[Label];

    /// The number of living creatures of each species.
    fn populations(&self) -> &[u64];

    /// The number of creatures in each state.
    fn state_counts(&self) -> &[u64] {
        &[]
    }

    fn size(&self) -> Size;

    fn cell_style(&self) -> CellStyle;

    /// Fills `counts` with the count of `layer` in each cell from the row-major index `first`,
    /// saturating at 255.
    fn read_cell_counts(&self, layer: Layer, first: usize, counts: &mut [u8]);

    /// Calls `visit` for each living creature, in the model's update order.
    fn for_each_creature(&self, visit: CreatureVisitor) -> Result<()>;
}

/// A quantity that can be read for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The creatures of the species with this index.
    Species(usize),
    Food,
    /// 1 if the cell is a small square of the octagon tiling.
    SmallSquare,
}

/// The name and appearance of a species.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    /// The plural name, in lower case.
    pub name: &'static str,
    /// The ASCII symbol for views that have one character per cell.
    pub symbol: u8,
    /// The terminal colour, from the 256-colour palette. A medium tone, such as 30, 33, 135 or 166,
    /// is legible on both black and white.
    pub colour: u8,
}

/// How a model's cells are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellStyle {
    /// A bordered cell with one digit per species.
    Counts {
        /// Whether odd rows are shifted right, for the hexagonal tiling.
        staggered: bool,
    },
    /// One character per cell: the symbol of the first species present.
    Symbols,
}
