//! Manager fixtures with scripted creatures, which are independent of the species' rules.

use std::cell::RefCell;
use std::rc::Rc;

use super::*;
use crate::aphids::testing::create_idle_species;
use crate::aphids::tiling::{BoundaryCondition, Geometry, Tiling};
use crate::aphids::{Definition, Maker, Setup};
use crate::simulation::{Layer, Simulation};
use crate::{Chance, Settings, Size};

pub fn get_species(index: usize) -> Species {
    Species::all().nth(index).unwrap()
}

pub fn create_limited_life(max_life: u32, life_per_food: u32, food_growth: f64) -> LifeModel {
    LifeModel::Limited {
        max_life,
        life_per_food,
        food_growth: Chance::new(food_growth),
    }
}

/// Returns a grid of `width` square cells in one row.
pub fn create_row_geometry(width: u64) -> Geometry {
    Geometry::new(
        Size::new(width, 1).unwrap(),
        Tiling::Square,
        BoundaryCondition::Mirror,
    )
    .unwrap()
}

/// Creates an empty two-species world. `factory` is called once for each species.
pub fn create_manager(
    geometry: Geometry,
    life: LifeModel,
    seed: u64,
    factory: impl Fn() -> Maker,
) -> Box<Manager> {
    let mut registry =
        SpeciesRegistry::prepare(&create_idle_species(), &Settings::default()).unwrap();
    registry.factories = vec![factory(), factory()];
    Manager::new(geometry, life, ActivationOrder::OldestFirst, registry, seed).unwrap()
}

/// Returns the sum of `layer` over all cells.
pub fn sum_layer(manager: &Manager, layer: Layer) -> u32 {
    let mut counts = vec![0; manager.size().cells()];
    manager.read_cell_counts(layer, 0, &mut counts);
    counts.into_iter().map(u32::from).sum()
}

/// Maps an idle report to the creature's report.
pub type Script = fn(Report) -> Report;
pub type Log = Rc<RefCell<Vec<String>>>;

pub const IDLE: Script = |idle| idle;
pub const BREEDS: Script = |idle| Report {
    baby: Some(get_species(0)),
    ..idle
};
pub const GRAZES: Script = |idle| Report {
    grazes: true,
    ..idle
};
pub const KILLS: Script = |idle| Report {
    kills: Some(get_species(0)),
    ..idle
};
pub const DIES: Script = |idle| Report { dies: true, ..idle };
pub const DIES_AND_SPAWNS_OTHER_SPECIES: Script = |idle| Report {
    dies: true,
    baby: Some(get_species(1)),
    ..idle
};

/// A creature that returns the same report from every update, and logs its name.
struct ScriptedCreature {
    name: String,
    cell: Place,
    script: Script,
    log: Log,
}

impl Creature for ScriptedCreature {
    fn place(&self) -> Place {
        self.cell
    }

    fn update(&mut self, _: &World, _: &mut Dice, _: u32) -> Report {
        self.log.borrow_mut().push(self.name.clone());
        (self.script)(Report::at(self.cell))
    }

    fn baby(&self, birth: Birth) -> Box<dyn Creature> {
        Box::new(Self {
            name: format!("{}'", self.name),
            cell: birth.place,
            script: IDLE,
            log: self.log.clone(),
        })
    }
}

/// One cell with scripted creatures named a, b, c and so on. Killers are species 1, the others 0.
pub struct ManagerFixture {
    pub manager: Box<Manager>,
    log: Log,
}

impl ManagerFixture {
    pub fn new(scripts: &[Script], life: LifeModel) -> Self {
        let log = Log::default();
        let remaining_scripts = Vec::from(scripts)
            .into_iter()
            .chain(std::iter::repeat(IDLE));
        let remaining_scripts = Rc::new(RefCell::new(remaining_scripts.zip('a'..)));
        let factory = || -> Maker {
            let remaining_scripts = remaining_scripts.clone();
            let log = log.clone();
            Box::new(move |birth| {
                let (script, name) = remaining_scripts.borrow_mut().next().unwrap();
                Box::new(ScriptedCreature {
                    name: name.into(),
                    cell: birth.place,
                    script,
                    log: log.clone(),
                })
            })
        };
        let mut manager = create_manager(create_row_geometry(1), life, 1, factory);
        let idle = Report::at(manager.world.topology.place(0, 0).unwrap());
        for script in scripts {
            let is_killer = script(idle).kills.is_some();
            manager
                .add_initial_creatures(get_species(is_killer.into()), 1, &[])
                .unwrap();
        }
        Self { manager, log }
    }

    /// Runs one step, and returns the names of the creatures in update order.
    pub fn step(&mut self) -> String {
        self.manager.step(None).unwrap();
        self.log.take().join(" ")
    }
}

/// A creature that chooses every action at random.
struct RandomCreature {
    cell: Place,
    state: Option<State>,
    /// The two states of its species.
    states: [State; 2],
}

fn prepare_random_creatures(setup: &Setup) -> Result<Maker> {
    let states = [setup.add_state("red")?, setup.add_state("blue")?];
    Ok(Box::new(move |birth| {
        Box::new(RandomCreature {
            cell: birth.place,
            state: Some(states[0]),
            states,
        })
    }))
}

impl Creature for RandomCreature {
    fn place(&self) -> Place {
        self.cell
    }

    fn update(&mut self, world: &World, dice: &mut Dice, _: u32) -> Report {
        let rng = &mut dice.luck();
        if rng.below(2) == 0 {
            self.cell = world.topology.any_neighbour(self.cell, rng);
        }
        self.state = self.states.get(rng.below(3) as usize).copied();
        // Returns `None` with probability 1/2.
        let mut draw_species = || Species::all().take(2).nth(rng.below(4) as usize);
        Report {
            moves_to: self.cell,
            kills: draw_species(),
            baby: draw_species(),
            grazes: rng.below(2) == 0,
            dies: rng.below(8) == 0,
        }
    }

    fn baby(&self, birth: Birth) -> Box<dyn Creature> {
        Box::new(Self {
            cell: birth.place,
            ..*self
        })
    }

    fn state(&self) -> Option<State> {
        self.state
    }
}

/// Creates a small world of `RandomCreature`s, with a configuration derived from `seed`.
pub fn create_random_manager(seed: u64, life: LifeModel) -> Box<Manager> {
    let mut rng = Dice::new(seed);
    let geometry = loop {
        let width = 1 + u64::from(rng.below(6));
        let height = 1 + u64::from(rng.below(6));
        let tiling = [Tiling::Square, Tiling::Hex, Tiling::Octagon][rng.below(3) as usize];
        let edges = [BoundaryCondition::Mirror, BoundaryCondition::Wrap][rng.below(2) as usize];
        if let Ok(geometry) = Geometry::new(Size::new(width, height).unwrap(), tiling, edges) {
            break geometry;
        }
    };
    let order = [ActivationOrder::OldestFirst, ActivationOrder::Random][rng.below(2) as usize];
    let definitions = create_idle_species().map(|idle| Definition {
        prepare: prepare_random_creatures,
        ..idle
    });
    let registry = SpeciesRegistry::prepare(&definitions, &Settings::default()).unwrap();
    let mut manager = Manager::new(geometry, life, order, registry, seed).unwrap();
    for _ in 0..rng.below(60) {
        manager
            .add_initial_creatures(get_species(rng.below(2) as usize), 1, &[])
            .unwrap();
    }
    manager
}
