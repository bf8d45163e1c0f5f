//! The aphid's parameters and rules.

use std::rc::Rc;

use super::creature::{Birth, Creature, Report};
use super::setup::Setup;
use super::species::{Definition, Maker};
use super::topology::Place;
use super::world::{Species, World};
use crate::{Chance, Dice, Label, Parameter, Result};

// The defaults are the assignment's Figure 2. The first alias is the assignment's symbol.
const MOVE: Parameter =
    Parameter::probability("aphid-move", 0.7, "Probability that an aphid moves")
        .alias("pm mov* motion");
const KILL: Parameter = Parameter::probability(
    "aphid-kill",
    0.2,
    "Base probability that an aphid kills a ladybug",
)
.alias("palb attack* fight* eat*");
const HELP: Parameter = Parameter::probability(
    "aphid-help",
    0.1,
    "Kill probability added for each aphid in the cell",
)
.alias("paln additional* extra increment* bonus* assist* accomplice*");
const BIRTH: Parameter = Parameter::probability(
    "aphid-birth",
    0.4,
    "Probability that an aphid with a mate has a baby",
)
.alias("pb breed* repro* procreat* born baby babies mate mating offspring spawn*");

pub const DEFINITION: Definition = Definition {
    label: Label {
        name: "aphids",
        symbol: b'a',
        colour: 136,
    },
    file: "aphids.txt",
    parameters: &[MOVE, KILL, HELP, BIRTH],
    prepare,
};

/// A creature that moves in any direction, and fights better in a group.
struct Aphid {
    cell: Place,
    params: Rc<AphidParams>,
}

/// The parameters that all aphids share.
struct AphidParams {
    move_probability: Chance,
    kill_probability: Chance,
    help_probability: Chance,
    birth_probability: Chance,
    species: Species,
    enemy: Species,
}

fn prepare(setup: &Setup) -> Result<Maker> {
    let params = Rc::new(AphidParams {
        move_probability: setup.settings.chance(&MOVE)?,
        kill_probability: setup.settings.chance(&KILL)?,
        help_probability: setup.settings.chance(&HELP)?,
        birth_probability: setup.settings.chance(&BIRTH)?,
        species: setup.own(),
        enemy: setup.species("ladybugs")?,
    });
    Ok(Box::new(move |birth| Aphid::new_boxed(birth, &params)))
}

impl Aphid {
    fn new_boxed(birth: Birth, params: &Rc<AphidParams>) -> Box<Self> {
        Box::new(Self {
            cell: birth.place,
            params: params.clone(),
        })
    }
}

impl Creature for Aphid {
    fn place(&self) -> Place {
        self.cell
    }

    #[inline(always)]
    fn update(&mut self, world: &World, dice: &mut Dice, _life: u32) -> Report {
        let params = &*self.params;
        let rng = &mut dice.luck();

        // Move to a random neighbouring cell.
        let neighbour = world.topology.any_neighbour(self.cell, rng);
        self.cell = rng.maybe(params.move_probability, neighbour, self.cell);

        // Fight. Every aphid in the cell, including this one, adds `help_probability`.
        let aphid_count = world.others(self.cell, params.species) + 1;
        let kill_probability = params
            .kill_probability
            .plus(aphid_count, params.help_probability);
        let kills = rng.happens(kill_probability) && world.others(self.cell, params.enemy) > 0;

        // Breed, if another aphid is in the cell.
        let breeds = rng.happens(params.birth_probability) && aphid_count > 1;

        Report {
            moves_to: self.cell,
            kills: kills.then_some(params.enemy),
            baby: breeds.then_some(params.species),
            grazes: true,
            dies: false,
        }
    }

    fn baby(&self, birth: Birth) -> Box<dyn Creature> {
        Self::new_boxed(birth, &self.params)
    }
}
