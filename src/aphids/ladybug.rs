//! The ladybug's parameters and rules.

use std::rc::Rc;

use super::creature::{Birth, Creature, Report};
use super::setup::Setup;
use super::species::{Definition, Maker};
use super::topology::{Heading, Place};
use super::world::{Species, World};
use crate::{Chance, Dice, Label, Parameter, Result};

// The defaults are the assignment's Figure 2. The first alias is the assignment's symbol.
const MOVE: Parameter =
    Parameter::probability("ladybug-move", 0.7, "Probability that a ladybug moves")
        .alias("pm mov* motion");
const TURN: Parameter = Parameter::probability(
    "ladybug-turn",
    0.2,
    "Probability that a ladybug chooses a new direction",
)
.alias("pcd dir direction* change");
const KILL: Parameter = Parameter::probability(
    "ladybug-kill",
    0.4,
    "Probability that a ladybug kills an aphid",
)
.alias("pla attack* fight* eat*");
const BIRTH: Parameter = Parameter::probability(
    "ladybug-birth",
    0.2,
    "Probability that a ladybug with a mate has a baby",
)
.alias("pb breed* repro* procreat* born baby babies mate mating offspring spawn*");

pub const DEFINITION: Definition = Definition {
    label: Label {
        name: "ladybugs",
        symbol: b'L',
        colour: 196,
    },
    file: "ladybugs.txt",
    parameters: &[MOVE, TURN, KILL, BIRTH],
    prepare,
};

/// A creature that has a preferred direction, its `heading`.
struct Ladybug {
    cell: Place,
    heading: Heading,
    params: Rc<LadybugParams>,
}

/// The parameters that all ladybugs share.
struct LadybugParams {
    move_probability: Chance,
    turn_probability: Chance,
    kill_probability: Chance,
    birth_probability: Chance,
    species: Species,
    prey: Species,
}

fn prepare(setup: &Setup) -> Result<Maker> {
    let params = Rc::new(LadybugParams {
        move_probability: setup.settings.chance(&MOVE)?,
        turn_probability: setup.settings.chance(&TURN)?,
        kill_probability: setup.settings.chance(&KILL)?,
        birth_probability: setup.settings.chance(&BIRTH)?,
        species: setup.own(),
        prey: setup.species("aphids")?,
    });
    Ok(Box::new(move |birth| Ladybug::new_boxed(birth, &params)))
}

impl Ladybug {
    fn new_boxed(birth: Birth, params: &Rc<LadybugParams>) -> Box<Self> {
        Box::new(Self {
            cell: birth.place,
            heading: birth.heading,
            params: params.clone(),
        })
    }
}

impl Creature for Ladybug {
    fn place(&self) -> Place {
        self.cell
    }

    #[inline(always)]
    fn update(&mut self, world: &World, dice: &mut Dice, _life: u32) -> Report {
        let params = &*self.params;
        let rng = &mut dice.luck();

        // Turn, even without a move. The new heading may equal the old one.
        let new_heading = world.topology.any_heading(rng);
        self.heading = rng.maybe(params.turn_probability, new_heading, self.heading);

        // Move ahead, ahead-left or ahead-right.
        let cell_ahead = world.topology.neighbour_ahead(self.cell, self.heading, rng);
        self.cell = rng.maybe(params.move_probability, cell_ahead, self.cell);

        // Fight, if an aphid is in the cell.
        let kills =
            rng.happens(params.kill_probability) && world.others(self.cell, params.prey) > 0;

        // Breed, if another ladybug is in the cell.
        let breeds =
            rng.happens(params.birth_probability) && world.others(self.cell, params.species) > 0;

        Report {
            moves_to: self.cell,
            kills: kills.then_some(params.prey),
            baby: breeds.then_some(params.species),
            grazes: false,
            dies: false,
        }
    }

    fn baby(&self, birth: Birth) -> Box<dyn Creature> {
        Self::new_boxed(birth, &self.params)
    }
}
