//! The interface that all creatures share (section 2.1 of the assignment).

use super::states::State;
use super::topology::{Heading, Place};
use super::world::{Species, World};
use crate::Dice;

/// The interface between the manager and a creature. A creature's species is fixed at birth.
pub trait Creature {
    /// Returns the cell that the creature is in.
    fn place(&self) -> Place;

    /// Applies the creature's rules for one turn, and returns its actions to the manager. `world`
    /// is read-only. `life` is the creature's remaining life, or `u32::MAX` without `--life`.
    fn update(&mut self, world: &World, dice: &mut Dice, life: u32) -> Report;

    /// Creates the baby of the same species that the last report requested.
    fn baby(&self, birth: Birth) -> Box<dyn Creature>;

    /// Returns the creature's current state, if it has one. The manager calls this at birth and
    /// after each update.
    fn state(&self) -> Option<State> {
        None
    }

    /// Returns the value of the attribute `name`, which this creature's species has declared with
    /// [`add_attribute`](super::Setup::add_attribute). Only `--format creatures` calls this.
    #[allow(unused_variables, reason = "the name is for implementations")]
    fn attribute(&self, name: &str) -> Option<f64> {
        None
    }

    /// Returns the cause of the death that the last report announced: "starved", or a name
    /// registered with [`add_cause`](super::Setup::add_cause).
    fn cause_of_death(&self) -> &'static str {
        "starved"
    }

    /// Calls `update`, and returns `None` if `place` then differs from the report's `moves_to`. As
    /// a provided method, it needs one virtual call instead of two.
    #[doc(hidden)]
    #[inline]
    fn checked_update(&mut self, world: &World, dice: &mut Dice, life: u32) -> Option<Report> {
        let report = self.update(world, dice, life);
        (report.moves_to == self.place()).then_some(report)
    }
}

/// The actions of one turn. The kill, the birth and the grazing happen in the cell `moves_to`.
#[derive(Clone, Copy, Debug)]
#[doc(alias("Action"))]
pub struct Report {
    /// The destination cell, or the current cell if the creature stays. Must equal its `place`.
    pub moves_to: Place,
    /// The species of the victim. The manager removes the last one that acted or was born in the
    /// cell.
    pub kills: Option<Species>,
    /// The species of the baby to create. With `--life`, the baby takes half of the parent's life.
    pub baby: Option<Species>,
    /// Whether the creature eats the cell's food. Has no effect without `--life`.
    pub grazes: bool,
    /// Whether the creature dies. A baby then receives all of its remaining life.
    pub dies: bool,
}

impl Report {
    /// Returns a report that ends the turn in `cell`, with no other action.
    #[inline]
    pub fn at(cell: Place) -> Self {
        Self {
            moves_to: cell,
            kills: None,
            baby: None,
            grazes: false,
            dies: false,
        }
    }
}

/// The initial values of a new creature.
#[derive(Clone, Copy, Debug)]
pub struct Birth {
    /// The cell of birth.
    pub place: Place,
    /// A uniformly random heading, for a species that has a preferred direction.
    pub heading: Heading,
}
