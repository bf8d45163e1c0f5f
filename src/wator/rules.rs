//! The rules of Wa-Tor, in the order of the assignment's pseudocode. Any edit here takes effect.
//!
//! A turn involves two cells: `here` holds the creature, and `there` is the neighbour in the chosen
//! direction. The rules log each birth and death to `turn`. An unlogged change is still counted,
//! and is reported as `born` or `starved`.

use super::parameters;
use super::turn::Side::{Here, There};
use super::turn::{Species, Turn};
use crate::{Result, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Shark,
    Tuna,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fish {
    pub kind: Kind,
    /// Steps until it starves.
    pub starve: u16,
    /// Steps until it is ready to breed.
    pub breed: u16,
    /// Whether its turn in this step is pending.
    pub waiting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alga {
    /// Steps until it is ready to grow.
    pub grow: u16,
    /// Whether its turn in this step is pending.
    pub waiting: bool,
}

/// A cell holds at most one fish, because a tuna in a shark's cell is eaten immediately.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub fish: Option<Fish>,
    pub alga: Option<Alga>,
}

/// The number of steps until a fish starves, and until it breeds.
#[derive(Clone, Copy, Debug)]
pub struct Periods {
    pub starve: u16,
    pub breed: u16,
}

/// The parameter values that the rules use, shared by all creatures.
#[derive(Clone, Copy, Debug)]
pub struct Nature {
    pub shark: Periods,
    pub tuna: Periods,
    /// The number of steps until an alga grows.
    pub grow: u16,
}

impl Nature {
    pub fn new(settings: &Settings) -> Result<Self> {
        Ok(Self {
            shark: Periods {
                starve: settings.whole(&parameters::SHARK_STARVE)?,
                breed: settings.whole(&parameters::SHARK_BREED)?,
            },
            tuna: Periods {
                starve: settings.whole(&parameters::TUNA_STARVE)?,
                breed: settings.whole(&parameters::TUNA_BREED)?,
            },
            grow: settings.whole(&parameters::ALGAE_GROW)?,
        })
    }

    #[inline]
    pub fn of(&self, kind: Kind) -> Periods {
        match kind {
            Kind::Shark => self.shark,
            Kind::Tuna => self.tuna,
        }
    }
}

/// The turn function of both the plain scan and the lookup table. Assign your own function here.
pub const RULES: fn(&mut Cell, &mut Cell, &Nature, &mut Turn) = take_turn;

/// Returns the direction of the next creature in `here`: 0 to 3 for north, east, south and west.
/// `around` returns the neighbour in a direction. The assignment's creatures ignore their
/// neighbours, and use the random direction `drawn`.
#[allow(unused_variables, reason = "an edited rule may use these parameters")]
#[inline]
pub fn choose_direction(
    here: &Cell,
    around: impl Fn(usize) -> Cell,
    drawn: usize,
    params: &Nature,
    turn: &mut Turn,
) -> usize {
    drawn
}

/// Runs the turn of the next pending creature in `here`: the fish first, then the alga.
#[inline(always)]
pub fn take_turn(here: &mut Cell, there: &mut Cell, params: &Nature, turn: &mut Turn) {
    if let Some(mut fish) = here.fish.take_if(|fish| fish.waiting) {
        fish.waiting = false;
        update_fish(fish, here, there, params, turn);
    } else if let Some(alga) = here.alga.as_mut().filter(|alga| alga.waiting) {
        alga.waiting = false;
        update_alga(alga, there, params, turn);
    }
}

/// Runs the turn of `fish`, which has been removed from `here`. It dies unless it is stored in a
/// cell again.
#[inline(always)]
fn update_fish(
    mut fish: Fish,
    here: &mut Cell,
    there: &mut Cell,
    params: &Nature,
    turn: &mut Turn,
) {
    let periods = params.of(fish.kind);
    let species = fish.species();

    // Blocked by its own species: both counters decrease, and it cannot breed until it moves.
    if there.fish.is_some_and(|other| other.kind == fish.kind) {
        decrement_and_test_zero(&mut fish.breed);
        if decrement_and_test_zero(&mut fish.starve) {
            turn.starved(species, Here);
        } else {
            here.fish = Some(fish);
        }
        return;
    }

    // Move. Eating resets the starvation counter; otherwise the counter decreases.
    let prey = match fish.kind {
        Kind::Shark => there.fish.take().map(|_| Species::Tuna),
        Kind::Tuna => there.alga.take().map(|_| Species::Alga),
    };
    if let Some(prey_species) = prey {
        turn.eaten(prey_species, species);
        fish.starve = periods.starve;
    } else if decrement_and_test_zero(&mut fish.starve) {
        turn.starved(species, There);
        return;
    }

    // When the breeding counter reaches 0, leave a baby with full counters in the old cell.
    if decrement_and_test_zero(&mut fish.breed) {
        fish.breed = periods.breed;
        here.fish = Some(Fish::new(fish.kind, periods.starve, periods.breed));
        turn.born(species, Here);
    }

    // A fish that is still in `there` is a shark, so this fish is a tuna and is eaten.
    match &mut there.fish {
        Some(shark) => {
            turn.eaten(species, Species::Shark);
            shark.starve = params.shark.starve;
        }
        None => there.fish = Some(fish),
    }
}

#[inline]
fn update_alga(alga: &mut Alga, there: &mut Cell, params: &Nature, turn: &mut Turn) {
    let is_ready = decrement_and_test_zero(&mut alga.grow);
    if !is_ready || there.alga.is_some() {
        return;
    }
    alga.grow = params.grow;
    turn.born(Species::Alga, There);
    match &mut there.fish {
        Some(tuna) if tuna.kind == Kind::Tuna => {
            turn.eaten(Species::Alga, Species::Tuna);
            tuna.starve = params.tuna.starve;
        }
        _ => there.alga = Some(Alga::new(params.grow)),
    }
}

/// Decrements `counter`, saturating at 0, and returns whether it is now 0.
#[inline]
fn decrement_and_test_zero(counter: &mut u16) -> bool {
    *counter = counter.saturating_sub(1);
    *counter == 0
}

impl Cell {
    #[inline]
    pub fn holds(&self, species: Species) -> bool {
        match species {
            Species::Alga => self.alga.is_some(),
            _ => self.fish.is_some_and(|fish| fish.species() == species),
        }
    }
}

impl Fish {
    /// Creates every fish, so initialise any added field here.
    #[inline]
    pub fn new(kind: Kind, starve: u16, breed: u16) -> Self {
        Self {
            kind,
            starve,
            breed,
            waiting: false,
        }
    }

    #[inline]
    pub fn species(self) -> Species {
        match self.kind {
            Kind::Shark => Species::Shark,
            Kind::Tuna => Species::Tuna,
        }
    }
}

impl Alga {
    #[inline]
    pub fn new(grow: u16) -> Self {
        Self {
            grow,
            waiting: false,
        }
    }
}
