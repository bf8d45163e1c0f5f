//! Aphids and ladybugs: a manager's loop over [`Creature`]s.
//!
//! The rules are in `aphid.rs` and `ladybug.rs`, and the loop is in `manager.rs`.

mod aphid;
mod ladybug;

/// Every species, in the order of the population counts and of the first step's updates. The flags,
/// files, frames, CSV columns and sweeps are all derived from this list.
pub const SPECIES: &[Definition] = &[aphid::DEFINITION, ladybug::DEFINITION];

mod creature;
mod model;

mod food;

mod life;
mod manager;
mod order;
#[cfg(test)]
mod rule_tests;
mod setup;
mod species;
mod states;
#[cfg(test)]
pub(crate) mod testing;
mod tiling;
mod topology;
mod world;

pub use creature::{Birth, Creature, Report};
pub(crate) use model::{AphidsModel, FEATURE_PARAMETERS, ORDER, list_file_parameters};
pub use setup::Setup;
pub use species::{Definition, Maker};
pub use states::State;
pub use topology::{Heading, Place, Topology};
pub use world::{Species, World};
