//! Two classic predator-prey simulations: [`aphids`] and ladybugs, and three-species Wa-Tor.
//!
//! The library is for programs that define their own species and pass the list to [`main`], as
//! `docs/examples/spider.rs` does.

// Each module depends only on the groups below its own.

mod cli;

mod output;

mod sweep;

pub mod aphids;
mod wator;

mod config;

mod simulation;

mod parameter;

mod error;
mod memory;
mod rng;
mod size;
#[cfg(test)]
mod testing;

pub use cli::main;
pub use error::{Error, Result};
pub use parameter::{Kind, Parameter, Settings};
pub use rng::{Chance, Dice, Luck};
pub use simulation::Label;
pub use size::Size;
