//! The order in which creatures are updated within a step.

use crate::parameter::choices;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActivationOrder {
    /// At step 0, this is the order of the species list.
    OldestFirst,
    /// A uniformly random permutation in each step.
    Random,
}

choices!(ActivationOrder { "oldest" => OldestFirst, "random" => Random });
