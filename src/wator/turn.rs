//! The context of a turn: an RNG and an event log.

use crate::simulation::event::{Cause, Event};
use crate::{Chance, Dice};

/// In the order of the population counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Species {
    Shark,
    Tuna,
    Alga,
}

impl Species {
    pub const ALL: [Self; 3] = [Self::Shark, Self::Tuna, Self::Alga];
}

/// One of a turn's two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Here,
    There,
}

/// A value for each of a turn's two cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellPair<T> {
    pub here: T,
    pub there: T,
}

/// An event whose location is relative to its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LocalEvent {
    pub cause: Cause,
    pub species: Species,
    pub side: Side,
    pub by: Option<Species>,
}

impl LocalEvent {
    #[inline]
    pub fn to_event(self, cells: CellPair<usize>) -> Event {
        let cell = match self.side {
            Side::Here => cells.here,
            Side::There => cells.there,
        };
        Event {
            cause: self.cause,
            species: self.species as usize,
            cell,
            killer_species: self.by.map(|by| by as usize),
        }
    }
}

pub struct Turn {
    /// The events of this turn, or `None` if the run has no listener.
    pub log: Option<Vec<LocalEvent>>,
    /// The RNG for edited rules. It is separate from the ocean's, so a draw changes no direction.
    pub dice: Dice,
}

impl Turn {
    pub fn new(seed: u64) -> Self {
        Self {
            log: None,
            dice: Dice::new(!seed),
        }
    }

    /// A Bernoulli trial: returns true with `probability`.
    #[allow(dead_code, reason = "only edited rules call it")]
    pub fn happens(&mut self, probability: f64) -> bool {
        self.dice.luck().happens(Chance::new(probability))
    }

    /// Logs any population change that the rules did not. `expected` and `actual` are the counts in
    /// the two cells before and after the turn.
    #[inline]
    pub fn reconcile_events(&mut self, mut expected: [i32; 3], actual: [i32; 3]) {
        for event in self.log.iter().flatten() {
            expected[event.species as usize] += event.cause.population_delta();
        }
        for species in Species::ALL {
            let unlogged = actual[species as usize] - expected[species as usize];
            for _ in 0..unlogged {
                self.born(species, Side::Here);
            }
            for _ in 0..-unlogged {
                self.starved(species, Side::Here);
            }
        }
    }

    #[inline]
    pub fn born(&mut self, species: Species, side: Side) {
        self.log_event(Cause::BORN, species, side, None);
    }

    #[inline]
    pub fn starved(&mut self, species: Species, side: Side) {
        self.log_event(Cause::STARVED, species, side, None);
    }

    #[inline]
    pub fn eaten(&mut self, species: Species, by: Species) {
        self.log_event(Cause::KILLED, species, Side::There, Some(by));
    }

    #[inline]
    fn log_event(&mut self, cause: Cause, species: Species, side: Side, by: Option<Species>) {
        if let Some(log) = &mut self.log {
            log.push(LocalEvent {
                cause,
                species,
                side,
                by,
            });
        }
    }
}
