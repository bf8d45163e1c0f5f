//! The names, help texts and defaults of Wa-Tor's species and parameters.
//!
//! This file contains no rules, so editing it does not disable the lookup table.

use crate::parameter::{Decimal, Kind, Parameter, SIZE, Value};
use crate::{Label, Size};

/// In the order of the population counts.
pub const SPECIES: [Label; 3] = [
    Label {
        name: "sharks",
        symbol: b'>',
        colour: 196,
    },
    Label {
        name: "tunas",
        symbol: b'~',
        colour: 33,
    },
    Label {
        name: "algae",
        symbol: b'*',
        colour: 28,
    },
];

/// The size, with the assignment's default.
pub const OCEAN_SIZE: Parameter = SIZE.with_default(Value::Size(Size::new(15, 15).unwrap()));

const STARVE_ALIASES: &str = "hunger* hungry";
const BREED_ALIASES: &str =
    "birth* repro* procreat* born baby babies mate mating offspring spawn* gestation";
const GROW_ALIASES: &str = "regrow* breed* birth* repro* spawn* gestation";

pub const SHARKS: Parameter = declare_population("sharks", 5, "Sharks at the start");
pub const TUNAS: Parameter = declare_population("tunas", 20, "Tunas at the start").alias("fish");
pub const ALGAE: Parameter = declare_population("algae", 45, "Algae at the start").alias("plant*");
pub const SHARK_STARVE: Parameter =
    declare_period("shark-starve", 15, "Steps until a shark starves").alias(STARVE_ALIASES);
pub const TUNA_STARVE: Parameter =
    declare_period("tuna-starve", 5, "Steps until a tuna starves").alias(STARVE_ALIASES);
pub const SHARK_BREED: Parameter =
    declare_period("shark-breed", 30, "Steps until a shark is ready to breed").alias(BREED_ALIASES);
pub const TUNA_BREED: Parameter =
    declare_period("tuna-breed", 6, "Steps until a tuna is ready to breed").alias(BREED_ALIASES);
pub const ALGAE_GROW: Parameter =
    declare_period("algae-grow", 2, "Steps until an alga is ready to grow").alias(GROW_ALIASES);

/// The parameters that the assignment prompts for, in its order.
pub const PROMPTED_PARAMETERS: [Parameter; 8] = [
    SHARKS,
    TUNAS,
    ALGAE,
    SHARK_STARVE,
    TUNA_STARVE,
    SHARK_BREED,
    TUNA_BREED,
    ALGAE_GROW,
];

/// It has no default, so that the run header lists it only when it is passed.
pub const FISHING: Parameter = Parameter::optional(
    "fishing",
    Kind::Probability,
    "Probability that a tuna is caught after each step",
);

/// The parameters beyond the assignment's. Each gets a flag and can be swept, but has no prompt.
pub const ADDED_PARAMETERS: &[Parameter] = &[FISHING];

/// Declares an initial population whose default is `percent` of the cell count.
const fn declare_population(name: &'static str, percent: u64, help: &'static str) -> Parameter {
    let default = Value::Percentage(Decimal::from_integer(percent));
    Parameter::optional(name, Kind::Count, help).with_default(default)
}

const fn declare_period(name: &'static str, default: u64, help: &'static str) -> Parameter {
    Parameter::whole(name, (1, 32_000), default, help)
}
