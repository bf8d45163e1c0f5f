//! foodweb with a third species, a predator: `cargo run --example spider -- --spiders 6`

use std::rc::Rc;

use foodweb::aphids::{Birth, Creature, Definition, Maker, Place, Report, Setup, Species, World};
use foodweb::{Chance, Dice, Label, Parameter, Result};

const KILL: Parameter = Parameter::probability(
    "spider-kill",
    0.5,
    "Probability that a spider kills a ladybug",
);
const MEALS: Parameter = Parameter::whole(
    "spider-meals",
    (1, 1000),
    3,
    "Number of kills that a spider needs for each baby",
);
const STARVATION_STEPS: Parameter = Parameter::whole(
    "spider-starve",
    (1, 1000),
    25,
    "Steps until a spider starves",
);

pub(crate) const DEFINITION: Definition = Definition {
    label: Label {
        name: "spiders",
        symbol: b'S',
        colour: 135,
    },
    file: "spiders.txt",
    parameters: &[KILL, MEALS, STARVATION_STEPS],
    prepare,
};

struct Spider {
    cell: Place,
    meals_since_birth: u32,
    steps_since_meal: u32,
    params: Rc<SpiderParams>,
}

/// The parameters that all spiders share.
struct SpiderParams {
    kill_probability: Chance,
    meals_per_baby: u32,
    starvation_steps: u32,
    species: Species,
    prey: Species,
}

fn prepare(setup: &Setup) -> Result<Maker> {
    let params = Rc::new(SpiderParams {
        kill_probability: setup.settings.chance(&KILL)?,
        meals_per_baby: setup.settings.whole(&MEALS)?,
        starvation_steps: setup.settings.whole(&STARVATION_STEPS)?,
        species: setup.own(),
        prey: setup.species("ladybugs")?,
    });
    Ok(Box::new(move |birth| Spider::new_boxed(birth, &params)))
}

impl Spider {
    fn new_boxed(birth: Birth, params: &Rc<SpiderParams>) -> Box<Self> {
        Box::new(Self {
            cell: birth.place,
            meals_since_birth: 0,
            steps_since_meal: 0,
            params: params.clone(),
        })
    }
}

impl Creature for Spider {
    fn place(&self) -> Place {
        self.cell
    }

    fn update(&mut self, world: &World, dice: &mut Dice, _life: u32) -> Report {
        let params = &*self.params;
        let rng = &mut dice.luck();

        // Move to the visible cell with the most prey, or to a random neighbour if none has prey.
        let visible_cells = world.topology.neighbours(self.cell).chain([self.cell]);
        let cells_with_prey = visible_cells.filter(|&cell| world.others(cell, params.prey) > 0);
        let target_cell = rng.best(cells_with_prey, |cell| world.others(cell, params.prey));
        self.cell = target_cell.unwrap_or_else(|| world.topology.any_neighbour(self.cell, rng));

        // Attack. A kill resets the starvation counter.
        let eats = target_cell.is_some() && rng.happens(params.kill_probability);
        if eats {
            self.meals_since_birth += 1;
            self.steps_since_meal = 0;
        } else {
            self.steps_since_meal += 1;
        }

        // Breed after `meals_per_baby` kills.
        let breeds = self.meals_since_birth == params.meals_per_baby;
        if breeds {
            self.meals_since_birth = 0;
        }

        Report {
            kills: eats.then_some(params.prey),
            baby: breeds.then_some(params.species),
            dies: self.steps_since_meal >= params.starvation_steps,
            ..Report::at(self.cell)
        }
    }

    fn baby(&self, birth: Birth) -> Box<dyn Creature> {
        Self::new_boxed(birth, &self.params)
    }
}

fn main() -> std::process::ExitCode {
    let mut species = foodweb::aphids::SPECIES.to_vec();
    // Replace the built-in spider, if one has been added to `SPECIES`.
    species.retain(|other| other.label.name != DEFINITION.label.name);
    species.push(DEFINITION);
    foodweb::main(&species)
}
