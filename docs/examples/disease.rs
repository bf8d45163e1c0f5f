//! foodweb with a disease: `cargo run --example disease -- --aphids 200 --format csv`
//!
//! Each sick aphid may infect the healthy aphids in its cell. A sick aphid does not breed, and a
//! recovered aphid is immune. The other rules are those of `src/aphids/aphid.rs`.

use std::cell::Cell;
use std::rc::Rc;

use foodweb::aphids::{
    Birth, Creature, Definition, Maker, Place, Report, Setup, Species, State, World,
};
use foodweb::{Chance, Dice, Label, Parameter, Result};

const MOVE: Parameter =
    Parameter::probability("aphid-move", 0.7, "Probability that an aphid moves");
const KILL: Parameter = Parameter::probability("aphid-kill", 0.2, "Base probability of a kill");
const HELP: Parameter =
    Parameter::probability("aphid-help", 0.1, "Kill probability added per aphid");
const BIRTH: Parameter = Parameter::probability("aphid-birth", 0.4, "Probability of a birth");
const INITIAL_CASES: Parameter = Parameter::whole(
    "aphid-cases",
    (0, 1_000_000),
    3,
    "Initial number of sick aphids",
);
const INFECT: Parameter = Parameter::probability(
    "aphid-infect",
    0.3,
    "Probability of infection per sick aphid in the cell",
);
const RECOVER: Parameter =
    Parameter::probability("aphid-recover", 0.05, "Probability of recovery per step");

const DEFINITION: Definition = Definition {
    label: Label {
        name: "aphids",
        symbol: b'a',
        colour: 136,
    },
    file: "aphids.txt",
    parameters: &[MOVE, KILL, HELP, BIRTH, INITIAL_CASES, INFECT, RECOVER],
    prepare,
};

#[derive(Clone, Copy, PartialEq)]
enum Health {
    Healthy,
    Sick,
    Immune,
}

struct Aphid {
    cell: Place,
    health: Health,
    params: Rc<AphidParams>,
}

/// The parameters that all aphids share.
struct AphidParams {
    move_probability: Chance,
    kill_probability: Chance,
    help_probability: Chance,
    birth_probability: Chance,
    infection_probability: Chance,
    recovery_probability: Chance,
    sick: State,
    immune: State,
    species: Species,
    enemy: Species,
}

fn prepare(setup: &Setup) -> Result<Maker> {
    let params = Rc::new(AphidParams {
        move_probability: setup.settings.chance(&MOVE)?,
        kill_probability: setup.settings.chance(&KILL)?,
        help_probability: setup.settings.chance(&HELP)?,
        birth_probability: setup.settings.chance(&BIRTH)?,
        infection_probability: setup.settings.chance(&INFECT)?,
        recovery_probability: setup.settings.chance(&RECOVER)?,
        sick: setup.add_state("sick")?,
        immune: setup.add_state("immune")?,
        species: setup.own(),
        enemy: setup.species("ladybugs")?,
    });

    // The factory is called once for each aphid of step 0. The first `initial_case_count` are sick.
    let initial_case_count: u64 = setup.settings.whole(&INITIAL_CASES)?;
    let created_count = Cell::new(0);
    Ok(Box::new(move |birth| {
        let health = if created_count.get() < initial_case_count {
            Health::Sick
        } else {
            Health::Healthy
        };
        created_count.update(|count| count + 1);
        Aphid::new_boxed(birth, health, &params)
    }))
}

impl Aphid {
    fn new_boxed(birth: Birth, health: Health, params: &Rc<AphidParams>) -> Box<Self> {
        Box::new(Self {
            cell: birth.place,
            health,
            params: params.clone(),
        })
    }
}

impl Creature for Aphid {
    fn place(&self) -> Place {
        self.cell
    }

    fn state(&self) -> Option<State> {
        match self.health {
            Health::Healthy => None,
            Health::Sick => Some(self.params.sick),
            Health::Immune => Some(self.params.immune),
        }
    }

    fn update(&mut self, world: &World, dice: &mut Dice, _life: u32) -> Report {
        let params = &*self.params;
        let rng = &mut dice.luck();

        // Move to a random neighbouring cell.
        if rng.happens(params.move_probability) {
            self.cell = world.topology.any_neighbour(self.cell, rng);
        }

        // Each sick aphid in the cell is an independent infection trial. A sick aphid may recover.
        let sick_count = world.others_in(self.cell, params.sick);
        let escape_probability =
            (1.0 - params.infection_probability.probability()).powi(sick_count as i32);
        self.health = match self.health {
            Health::Healthy if rng.fraction() >= escape_probability => Health::Sick,
            Health::Sick if rng.happens(params.recovery_probability) => Health::Immune,
            unchanged => unchanged,
        };

        // Fight. Every aphid in the cell, including this one, adds `help_probability`.
        let aphid_count = world.others(self.cell, params.species) + 1;
        let kills = world.others(self.cell, params.enemy) > 0
            && rng.happens(
                params
                    .kill_probability
                    .plus(aphid_count, params.help_probability),
            );

        // Breed, if another aphid is in the cell and this one is not sick.
        let breeds =
            aphid_count > 1 && self.health != Health::Sick && rng.happens(params.birth_probability);

        Report {
            kills: kills.then_some(params.enemy),
            baby: breeds.then_some(params.species),
            grazes: true,
            ..Report::at(self.cell)
        }
    }

    fn baby(&self, birth: Birth) -> Box<dyn Creature> {
        Self::new_boxed(birth, Health::Healthy, &self.params)
    }
}

fn main() -> std::process::ExitCode {
    let mut species = foodweb::aphids::SPECIES.to_vec();
    for definition in &mut species {
        if definition.label.name == DEFINITION.label.name {
            *definition = DEFINITION;
        }
    }
    foodweb::main(&species)
}
