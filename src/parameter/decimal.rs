//! Exact decimal numbers, so that 29% of 100 cells is 29 and a range from 0.2 includes 0.3.

use std::fmt;

/// A non-negative fixed-point number with 18 decimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Decimal(u128);

const SCALE: usize = 18;
const ONE: u128 = 10u128.pow(SCALE as u32);

impl Decimal {
    pub const fn from_integer(number: u64) -> Self {
        Self(number as u128 * ONE)
    }

    /// Parses `2.5`, `2,5`, `.5` or `25e-1`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (integer_part, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
        let significand: u128 = format!("{integer_part}{fraction}").parse().ok()?;
        let exponent: i32 = exponent.parse().ok()?;
        let shift = i64::from(exponent) + SCALE as i64 - fraction.len() as i64;
        let factor = 10u128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
        if shift >= 0 {
            significand.checked_mul(factor).map(Self)
        } else {
            significand
                .is_multiple_of(factor)
                .then_some(Self(significand / factor))
        }
    }

    /// The value as an integer, if it has no fractional part and fits a `u64`.
    fn to_integer(self) -> Option<u64> {
        let integer = u64::try_from(self.0 / ONE).ok()?;
        self.0.is_multiple_of(ONE).then_some(integer)
    }

    /// Returns `self` percent of `total`, rounded down.
    pub(crate) fn percent_of(self, total: usize) -> u64 {
        (self.0.saturating_mul(total as u128) / (100 * ONE))
            .try_into()
            .unwrap_or(u64::MAX)
    }

    /// Returns `floor((end - self) / step)`, or `None` if `end < self` or `step` is 0.
    pub(crate) fn step_count_to(self, end: Self, step: Self) -> Option<u128> {
        end.0.checked_sub(self.0)?.checked_div(step.0)
    }

    /// Returns `self + factor * step`, saturating on overflow.
    pub(crate) fn saturating_add_scaled(self, factor: u64, step: Self) -> Self {
        Self(self.0.saturating_add(step.0.saturating_mul(factor.into())))
    }
}

/// Parses `12`, and exactly converts the forms that R and NumPy write: `12.0`, `1.2e+01`, `1e+05`.
#[inline]
pub fn parse_integer(text: &str) -> Option<u64> {
    text.parse().ok().or_else(|| parse_decimal_integer(text))
}

fn parse_decimal_integer(text: &str) -> Option<u64> {
    // `2,000` and `2.000` may both mean two thousand.
    let may_group_thousands = text.split_once('.').is_some_and(|(leading, trailing)| {
        let is_group = trailing.len() == 3 && trailing.bytes().all(|byte| byte.is_ascii_digit());
        is_group && leading.len() <= 3 && leading != "0"
    });
    if may_group_thousands || text.contains(',') {
        return None;
    }
    Decimal::parse(text)?.to_integer()
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let integer_part = self.0 / ONE;
        let mut fraction = (self.0 % ONE) as u64;
        if fraction == 0 {
            return write!(f, "{integer_part}");
        }
        let mut digit_count = SCALE;
        while fraction.is_multiple_of(10) {
            fraction /= 10;
            digit_count -= 1;
        }
        write!(f, "{integer_part}.{fraction:0digit_count$}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integer_in_decimal_or_scientific_notation_is_converted_exactly() {
        for (text, expected) in [
            ("12.0", 12),
            ("12.", 12),
            ("1e+05", 100_000),
            ("1.2e+01", 12),
            ("2.000e+00", 2),
            ("1.200000000000000000e+01", 12),
            ("9.007199254740993e15", (1 << 53) + 1),
        ] {
            assert_eq!(parse_integer(text), Some(expected), "{text}");
        }
        for text in ["2.000", "2,000", "12,0", "2.5", "1e-1", "-1.0", "2e19", "."] {
            assert_eq!(parse_integer(text), None, "{text}");
        }
    }

    #[test]
    fn display_omits_trailing_zeros() {
        for (input, expected) in [
            ("0.0", "0"),
            ("100", "100"),
            ("10.50", "10.5"),
            (".0102", "0.0102"),
            ("1e-18", "0.000000000000000001"),
            ("9.999999999999999999", "9.999999999999999999"),
        ] {
            assert_eq!(Decimal::parse(input).unwrap().to_string(), expected);
        }
    }
}
