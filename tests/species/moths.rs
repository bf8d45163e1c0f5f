//! A test program for the species API and its errors.
//!
//! The moth uses every snippet in the API table of `docs/extending.md`. `--moth-mode` selects its
//! behaviour, and the environment variable `MOTH_NAME` renames the species.

use std::cell::Cell;
use std::process::ExitCode;
use std::rc::Rc;

use foodweb::aphids::{
    Birth, Creature, Definition, Maker, Place, Report, Setup, Species, State, World,
};
use foodweb::{Chance, Dice, Kind, Label, Luck, Parameter, Result};
use rand::RngExt;
use rand::seq::IndexedRandom;

const TEST_MODES: &[&str] = &[
    "rest",
    "roam",
    "age",
    "share",
    "seasons",
    "slip",
    "linger",
    "unnamed-cause",
    "bad-default",
    "bad-optional",
    "moult",
    "mimic",
    "state-born",
    "state-twice",
    "state-with-comma",
    "unknown-state",
    "rare-panic",
    "rare-slip",
    "grow-or-panic",
    "attributes",
    "attribute-life",
    "attribute-twice",
    "attribute-with-comma",
];
const MODE: Parameter = Parameter::word("moth-mode", TEST_MODES, "");
const FLEE: Parameter = Parameter::probability("aphid-flee", 0.5, "Probability of fleeing");
const LIFESPAN: Parameter = Parameter::whole("aphid-lifespan", (1, 1000), 30, "Age at death");

const MOTHS: Definition = Definition {
    label: Label {
        name: "moths",
        symbol: b'm',
        colour: 33,
    },
    file: "moths.txt",
    parameters: &[MODE, FLEE, LIFESPAN],
    prepare: |setup| prepare(setup, setup.settings.word(&MODE)?),
};

/// A second species, made of idle moths, so that edits of the real ladybug affect no test.
const LADYBUGS: Definition = Definition {
    label: Label {
        name: "ladybugs",
        ..MOTHS.label
    },
    file: "ladybugs.txt",
    parameters: &[],
    prepare: |setup| prepare(setup, "ladybug"),
};

struct Moth {
    cell: Place,
    age: u32,
    state: Option<State>,
    params: Rc<MothParams>,
}

struct MothParams {
    mode: &'static str,
    flee_probability: Chance,
    lifespan: u32,
    /// The number of babies that the moths of a run may still have in total.
    remaining_offspring: Cell<u32>,
    /// The state that a moth may enter.
    sick: Option<State>,
    species: Species,
    enemy: Species,
}

fn prepare(setup: &Setup, mode: &'static str) -> Result<Maker> {
    match mode {
        "age" => setup.add_cause("aged")?,
        "bad-default" => {
            setup
                .settings
                .chance(&Parameter::probability("moth-fly", 5.0, ""))?;
        }
        "bad-optional" => {
            setup
                .settings
                .optional(&Parameter::optional("moth-fly", Kind::Probability, ""));
        }
        "ladybug" if setup.settings.word(&MODE)? == "attributes" => setup.add_attribute("age")?,
        "attributes" => {
            setup.add_attribute("flee-probability")?;
            setup.add_attribute("age")?;
        }
        "attribute-life" => setup.add_attribute("life")?,
        "attribute-with-comma" => setup.add_attribute("a,b")?,
        "attribute-twice" => {
            setup.add_attribute("age")?;
            setup.add_attribute("age")?;
        }
        "state-born" => {
            setup.add_state("born")?;
        }
        "state-with-comma" => {
            setup.add_state("a,b")?;
        }
        "state-twice" => {
            setup.add_state("sick")?;
            setup.add_state("sick")?;
        }
        "unknown-state" => {
            setup.state("ladybugs", "asleep")?;
        }
        _ => {}
    }
    let sick = match mode {
        "moult" => Some(setup.add_state("sick")?),
        "ladybug" if setup.settings.word(&MODE)? == "mimic" => Some(setup.add_state("sick")?),
        "mimic" => Some(setup.state("ladybugs", "sick")?),
        _ => None,
    };
    let params = Rc::new(MothParams {
        mode,
        flee_probability: setup.settings.chance(&FLEE)?,
        lifespan: setup.settings.whole(&LIFESPAN)?,
        remaining_offspring: Cell::new(3),
        sick,
        species: setup.own(),
        enemy: setup.species("ladybugs")?,
    });
    Ok(Box::new(move |birth| Moth::new_boxed(birth, &params)))
}

impl Moth {
    fn new_boxed(birth: Birth, params: &Rc<MothParams>) -> Box<Self> {
        Box::new(Self {
            cell: birth.place,
            age: 0,
            state: None,
            params: params.clone(),
        })
    }

    /// Returns the destination cell, using each movement query that the manual lists.
    fn choose_cell(&self, world: &World, rng: &mut Luck, life: u32) -> Option<Place> {
        let params = &*self.params;
        let is_hungry = life < 5 && !world.has_food(self.cell);
        if rng.happens(params.flee_probability) || rng.below(6) == 0 || rng.fraction() < 0.1 {
            let cells = world.topology.neighbours(self.cell);
            rng.best(cells, |cell| world.others(cell, params.enemy) == 0)
        } else if rng.random_bool(0.1) {
            let x = rng.random_range(0..10);
            world.topology.place(x, *[0, 5].choose(rng)?)
        } else if is_hungry || rng.happens(Chance::new(params.flee_probability.probability() + 0.1))
        {
            rng.one_of(world.topology.neighbours(self.cell))
        } else {
            let (x, y) = world.topology.position(self.cell);
            world.topology.place(x + 1, y)
        }
    }
}

impl Creature for Moth {
    fn place(&self) -> Place {
        self.cell
    }

    fn update(&mut self, world: &World, dice: &mut Dice, life: u32) -> Report {
        let params = &*self.params;
        let rng = &mut dice.luck();
        self.age += 1;
        let idle_report = Report::at(self.cell);
        match params.mode {
            "roam" => {
                self.cell = self.choose_cell(world, rng, life).unwrap_or(self.cell);
                Report::at(self.cell)
            }
            "age" | "unnamed-cause" => Report {
                dies: self.age >= params.lifespan,
                ..idle_report
            },
            "share" if params.remaining_offspring.get() > 0 => {
                params.remaining_offspring.update(|count| count - 1);
                Report {
                    baby: Some(params.species),
                    ..idle_report
                }
            }
            "seasons" => Report {
                baby: (world.step() % 20 < 10).then_some(params.species),
                ..idle_report
            },
            // Enter the state if no other moth in the cell is in it, and otherwise leave it.
            "moult" | "mimic" => {
                self.state = params
                    .sick
                    .filter(|&sick| world.others_in(self.cell, sick) == 0);
                idle_report
            }
            "rare-panic" => {
                assert!(rng.below(40) > 0, "the moth failed");
                idle_report
            }
            "rare-slip" if rng.below(40) == 0 => {
                Report::at(world.topology.any_neighbour(self.cell, rng))
            }
            // The population grows in some runs. A run in which it never does panics in step 9.
            "grow-or-panic" => {
                assert!(world.step() < 9, "the moth failed");
                Report {
                    baby: (world.step() == 1 && rng.below(2) == 0).then_some(params.species),
                    ..idle_report
                }
            }
            "slip" => Report::at(world.topology.any_neighbour(self.cell, rng)),
            "linger" => {
                self.cell = world.topology.any_neighbour(self.cell, rng);
                idle_report
            }
            _ => idle_report,
        }
    }

    fn baby(&self, birth: Birth) -> Box<dyn Creature> {
        Self::new_boxed(birth, &self.params)
    }

    fn state(&self) -> Option<State> {
        self.state
    }

    fn attribute(&self, name: &str) -> Option<f64> {
        match name {
            "age" => (self.age > 0).then_some(f64::from(self.age)),
            _ => Some(self.params.flee_probability.probability()),
        }
    }

    fn cause_of_death(&self) -> &'static str {
        "aged"
    }
}

fn main() -> ExitCode {
    let mut moths = MOTHS;
    if let Ok(name) = std::env::var("MOTH_NAME") {
        moths.label.name = name.leak();
    }
    foodweb::main(&[LADYBUGS, moths])
}
