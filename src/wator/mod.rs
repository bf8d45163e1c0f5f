//! Wa-Tor: sharks, tunas and algae on a torus.
//!
//! The rules are in `rules.rs`, and `scan.rs` calls them for each creature. `lookup_table/`
//! computes the same results faster while the code is unedited. The parameters are declared in
//! `parameters.rs`.

mod lookup_table;
mod model;
mod ocean;
mod parameters;
mod population;
#[cfg(test)]
mod rule_tests;
mod rules;
mod scan;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod torus;
mod turn;

pub use model::WatorModel;
pub use parameters::{ADDED_PARAMETERS, FISHING, OCEAN_SIZE, PROMPTED_PARAMETERS};
