//! The types of parameter values, and their syntax.

use std::fmt;

use super::decimal::{Decimal, parse_integer};
use crate::Size;

/// The maximum initial population.
pub const MAX_CREATURES: u64 = 100_000_000;

/// The separators between a width and a height.
const SIZE_SEPARATORS: [char; 3] = ['x', 'X', '×'];

/// The type and range of a parameter's value.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// A number from 0 to 1.
    Probability,
    /// An integer between an inclusive minimum and maximum.
    Whole(u64, u64),
    /// A number of creatures, or a percentage of the cell count.
    Count,
    /// A width and a height.
    Size,
    /// One of the listed words.
    Word(&'static [&'static str]),
}

/// An enum whose variant is selected by a word.
pub trait Choice: Copy + 'static {
    /// The word of each variant. The first is the default.
    const WORDS: &[&str];
    /// The variants, in the order of `WORDS`.
    const ALL: &[Self];
}

/// Implements `Choice` for an enum from pairs of words and variants.
macro_rules! choices {
    ($choice:ty { $($word:literal => $variant:ident),+ $(,)? }) => {
        impl $crate::parameter::Choice for $choice {
            const WORDS: &[&str] = &[$($word),+];
            const ALL: &[Self] = &[$(Self::$variant),+];
        }
    };
}
pub(crate) use choices;

/// The value of a parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Probability(f64),
    Whole(u64),
    /// A percentage of the cell count.
    Percentage(Decimal),
    Size(Size),
    Word(&'static str),
}

impl Kind {
    /// Parses `text`. Returns `None` if it has another type or is out of range.
    pub fn parse(self, text: &str) -> Option<Value> {
        let value = match self {
            Self::Probability => parse_probability(text).map(Value::Probability),
            Self::Whole(..) => parse_integer(text).map(Value::Whole),
            Self::Count => match text.strip_suffix('%') {
                Some(percent) => Decimal::parse(percent).map(Value::Percentage),
                None => Self::Whole(0, MAX_CREATURES).parse(text),
            },
            Self::Size => {
                let (width, height) = text.split_once(SIZE_SEPARATORS)?;
                let width = parse_integer(width.trim())?;
                let height = parse_integer(height.trim())?;
                Size::new(width, height).map(Value::Size)
            }
            Self::Word(words) => words
                .iter()
                .find(|word| word.eq_ignore_ascii_case(text))
                .map(|word| Value::Word(word)),
        };
        value.filter(|&value| self.accepts(value))
    }

    pub(crate) fn accepts(self, value: Value) -> bool {
        match (self, value) {
            (Self::Whole(min, max), Value::Whole(number)) => (min..=max).contains(&number),
            (_, Value::Probability(probability)) => (0.0..=1.0).contains(&probability),
            _ => true,
        }
    }
}

impl Value {
    /// Returns an integer as it is, and a percentage as a count of the cells of `size`.
    pub(crate) fn to_count(self, size: Size) -> Option<u64> {
        match self {
            Self::Whole(count) => Some(count),
            Self::Percentage(percent) => Some(percent.percent_of(size.cells())),
            _ => None,
        }
    }
}

fn parse_probability(text: &str) -> Option<f64> {
    let normalized = match text.strip_suffix('%') {
        Some(percent) => {
            let number = Decimal::parse(percent.trim_end())?;
            // In "0.7 % move", the `%` may start a MATLAB comment.
            if percent.ends_with(char::is_whitespace) && number <= Decimal::from_integer(1) {
                return None;
            }
            // Scaling in the text makes 70% parse to exactly the same `f64` as 0.7.
            format!("{number}e-2")
        }
        None => text.replace(',', "."),
    };
    // Adding 0 converts -0 to 0.
    normalized
        .parse()
        .ok()
        .map(|probability: f64| probability + 0.0)
}

/// Describes the valid values, as a noun phrase for error messages.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Probability => f.write_str("a probability from 0 to 1, such as 0.7 or 70%"),
            Self::Whole(min, max) => write!(f, "an integer from {min} to {max}"),
            Self::Count => {
                write!(
                    f,
                    "an integer up to {MAX_CREATURES}, or a percentage of the cells such as 5%"
                )
            }
            Self::Size => {
                write!(
                    f,
                    "a width and a height such as 20x10, with 1 to {} cells",
                    Size::MAX_CELLS
                )
            }
            Self::Word(words) => write!(f, "one of {}", words.join(", ")),
        }
    }
}

/// Formats the value in flag syntax.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Probability(probability) if *probability > 0.0 && *probability < 1e-12 => {
                write!(f, "{probability:e}")
            }
            Self::Probability(probability) => write!(f, "{probability}"),
            Self::Whole(number) => write!(f, "{number}"),
            Self::Percentage(percent) => write!(f, "{percent}%"),
            Self::Size(size) => write!(f, "{size}"),
            Self::Word(word) => f.write_str(word),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_probability_notations_parse_to_same_value() {
        for text in [
            "0.7",
            ".7",
            "7e-1",
            "7E-01",
            "70%",
            "70 %",
            "70,0%",
            "0,7",
            "+0.70",
            "6.999999999999999556e-01",
        ] {
            assert_eq!(
                Kind::Probability.parse(text),
                Some(Value::Probability(0.7)),
                "{text}"
            );
        }
    }

    #[test]
    fn invalid_or_ambiguous_probability_is_rejected() {
        for text in [
            "",
            "1.01",
            "-0.1",
            "NaN",
            "inf",
            "101%",
            "%",
            "0.7 %",
            "0.7.1",
            "1/2",
            "1e999999999999%",
        ] {
            assert_eq!(Kind::Probability.parse(text), None, "{text}");
        }
    }

    #[test]
    fn percentage_is_exact_and_rounded_down() {
        // In floating point, 0.29 * 100 is slightly less than 29.
        for (text, cells, count) in [
            ("29", 100, 29),
            ("5", 225, 11),
            ("0.5", 1000, 5),
            ("2,5", 79, 1),
        ] {
            assert_eq!(Decimal::parse(text).unwrap().percent_of(cells), count);
        }
    }

    #[test]
    fn size_is_limited_to_1_through_100_million_cells() {
        assert_eq!(
            Kind::Size.parse("10000X10000").unwrap().to_string(),
            "10000x10000"
        );
        for text in [
            "0x5",
            "5x0",
            "10001x10000",
            "4294967296x4294967296",
            "5",
            "5x",
            "-1x3",
        ] {
            assert_eq!(Kind::Size.parse(text), None, "{text}");
        }
    }
}
