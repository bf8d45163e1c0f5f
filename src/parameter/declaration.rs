//! Parameter declarations.

use std::fmt::Display;

use super::value::{Choice, Kind, Value};
use crate::error::quote_truncated;
use crate::{Error, Result, Size};

/// The declaration of a value that users can set with a flag or in a file.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// The flag name, without the leading dashes.
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) kind: Kind,
    /// The value used if no flag or file sets one.
    pub(crate) default: Option<Value>,
    /// Alternative names that are accepted in a file.
    pub(crate) aliases: &'static str,
}

impl Parameter {
    /// Declares a probability.
    pub const fn probability(name: &'static str, default: f64, help: &'static str) -> Self {
        Self::optional(name, Kind::Probability, help).with_default(Value::Probability(default))
    }

    /// Declares an integer in the inclusive `range`.
    #[doc(alias("integer"))]
    pub const fn whole(
        name: &'static str,
        range: (u64, u64),
        default: u64,
        help: &'static str,
    ) -> Self {
        Self::optional(name, Kind::Whole(range.0, range.1), help)
            .with_default(Value::Whole(default))
    }

    /// Declares a choice of one of `words`. The first is the default.
    pub const fn word(
        name: &'static str,
        words: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        Self::optional(name, Kind::Word(words), help).with_default(Value::Word(words[0]))
    }

    /// Declares a choice of one variant of `T`.
    pub(crate) const fn choice<T: Choice>(name: &'static str, help: &'static str) -> Self {
        Self::word(name, T::WORDS, help)
    }

    /// Declares a parameter without a default.
    pub const fn optional(name: &'static str, kind: Kind, help: &'static str) -> Self {
        Self {
            name,
            help,
            kind,
            default: None,
            aliases: "",
        }
    }

    /// Returns the parameter with `default` as its default.
    pub(crate) const fn with_default(self, default: Value) -> Self {
        Self {
            default: Some(default),
            ..self
        }
    }

    /// Adds `words` as alternative names in a file, such as `"pb breed*"`. A word that ends in `*`
    /// matches as a prefix; any other matches only itself and its plural.
    pub const fn alias(self, words: &'static str) -> Self {
        Self {
            aliases: words,
            ..self
        }
    }

    /// Parses the `text` that was passed to this parameter's flag.
    pub(crate) fn parse_flag(&self, text: &str) -> Result<Value> {
        self.kind
            .parse(text)
            .ok_or_else(|| self.invalid_value_error(self.kind, text))
    }

    /// Returns the error for a flag value `text` that is not `expected`.
    pub(crate) fn invalid_value_error(&self, expected: impl Display, text: &str) -> Error {
        Error::invalid_input(
            format_args!("--{}", self.name),
            expected,
            quote_truncated(text),
        )
    }
}

/// Rejects a `name` that is in `reserved_names`, or is not valid as a flag and a CSV column.
pub fn check_name(name: &str, reserved_names: &[&str]) -> Result<()> {
    let has_valid_characters = name
        .chars()
        .all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    if !has_valid_characters
        || !name.starts_with(char::is_alphabetic)
        || reserved_names.contains(&name)
    {
        let problem = if reserved_names.contains(&name) {
            "is reserved or already in use"
        } else {
            "must start with a letter, and contain only letters, digits, - and _"
        };
        return Err(Error::Code(format!(
            "the declared name {} {problem}; rename the species, parameter, state, cause or attribute",
            quote_truncated(name)
        )));
    }
    Ok(())
}

/// The world's size, in both models.
pub const SIZE: Parameter =
    Parameter::optional("size", Kind::Size, "Width and height of the world")
        .alias("grid* world board dimension*");
/// `WIDTH` and `HEIGHT` can be named in a file, but have no flags.
pub const WIDTH: Parameter = declare_dimension("width").alias("col column*");
pub const HEIGHT: Parameter = declare_dimension("height").alias("row");

const fn declare_dimension(name: &'static str) -> Parameter {
    Parameter::optional(name, Kind::Whole(1, Size::MAX_CELLS), "")
}
