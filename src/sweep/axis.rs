//! The values of one swept parameter: a list of single values and ranges.

use std::collections::{HashMap, HashSet};

use crate::error::quote_truncated;
use crate::parameter::{Decimal, Kind, Parameter, Value};
use crate::{Error, Result, Size};

pub struct Axis {
    pub parameter: Parameter,
    segments: Vec<Segment>,
    /// The number of values.
    pub len: u64,
}

/// One comma-separated element of the list.
struct Segment {
    /// The total number of values in the preceding segments.
    first_index: u64,
    values: SegmentValues,
}

enum SegmentValues {
    Single(Value),
    Range(Range),
}

/// A range. Its values are computed on demand, because there may be millions.
struct Range {
    start: Decimal,
    step: Decimal,
    len: u64,
    /// `%` or the empty string.
    unit: &'static str,
}

impl Axis {
    /// Parses a `list` such as `1,2,4`, `0.2:0.3:0.025` or `0,5%:20%:5%`.
    pub fn parse(parameter: Parameter, list: &str) -> Result<Self> {
        let has_leading_zero = |text: &str| matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        if !has_leading_zero(list) && list.split(',').any(has_leading_zero) {
            let expected = "a list with no commas inside its numbers (write 2000 and 0.05)";
            return Err(parameter.invalid_value_error(expected, list));
        }
        let is_number = matches!(
            parameter.kind,
            Kind::Probability | Kind::Whole(..) | Kind::Count
        );
        let mut segments = Vec::new();
        let mut len: u64 = 0;
        for text in list.split(',').map(str::trim) {
            let values = if is_number && text.contains(':') {
                SegmentValues::Range(Range::parse(&parameter, text)?)
            } else {
                SegmentValues::Single(parameter.parse_flag(text)?)
            };
            let first_index = len;
            len = len.saturating_add(match &values {
                SegmentValues::Single(_) => 1,
                SegmentValues::Range(range) => range.len,
            });
            segments.push(Segment {
                first_index,
                values,
            });
        }
        Ok(Self {
            parameter,
            segments,
            len,
        })
    }

    /// Returns the value at `index`, or an error if it is invalid for the parameter.
    pub fn value(&self, index: u64) -> Result<Value> {
        let started_count = self
            .segments
            .partition_point(|segment| segment.first_index <= index);
        let segment = &self.segments[started_count - 1];
        match &segment.values {
            SegmentValues::Single(value) => Ok(*value),
            SegmentValues::Range(range) => {
                let number = range
                    .start
                    .saturating_add_scaled(index - segment.first_index, range.step);
                self.parameter
                    .parse_flag(&format!("{number}{}", range.unit))
            }
        }
    }

    /// Rejects a duplicate value, whose runs would have the same seeds and be counted twice. This
    /// iterates over all values, so check `len` against the run limit first.
    pub fn check_duplicates(&self) -> Result<()> {
        // Values are compared in their canonical text form.
        let mut seen_values = HashSet::new();
        let mut previous = None;
        let last_segment_start = self
            .segments
            .last()
            .map_or(0, |segment| segment.first_index);
        for index in 0..self.len {
            let value = self.value(index)?;
            if previous == Some(value) || seen_values.contains(&value.to_string()) {
                return Err(Error::Input(format!(
                    "--{}: the value {value} occurs twice; list each value once",
                    self.parameter.name
                )));
            }
            // A range is ascending, so only adjacent values can be equal. The last segment is not
            // stored.
            previous = Some(value);
            if index < last_segment_start {
                seen_values.try_reserve(1)?;
                seen_values.insert(value.to_string());
            }
        }
        Ok(())
    }

    /// Whether any value is a percentage of the cell count.
    pub fn has_percentages(&self) -> bool {
        let is_percentage =
            |segment: &Segment| matches!(self.value(segment.first_index), Ok(Value::Percentage(_)));
        self.segments.iter().any(is_percentage)
    }

    /// Describes the first two values that resolve to the same count in a world of `size`.
    pub fn describe_equal_counts(&self, size: Size) -> Result<Option<String>> {
        let mut indices_by_count = HashMap::new();
        for index in 0..self.len {
            let value = self.value(index)?;
            let count = value.to_count(size);
            indices_by_count.try_reserve(1)?;
            if let Some(earlier) = indices_by_count.insert(count, index)
                && let Some(count) = count
            {
                return Ok(Some(format!(
                    "--{}: {} and {value} both give a count of {count} in a {size} world, so their \
                     runs are identical; use counts or a larger step",
                    self.parameter.name,
                    self.value(earlier)?
                )));
            }
        }
        Ok(None)
    }

    /// Returns the maximum length of a formatted value.
    pub fn max_value_width(&self) -> Result<usize> {
        let mut max_width = 0;
        for index in 0..self.len {
            max_width = max_width.max(self.value(index)?.to_string().len());
        }
        Ok(max_width)
    }
}

impl Range {
    fn parse(parameter: &Parameter, text: &str) -> Result<Self> {
        let reject = |reason: &str| {
            Err(Error::Input(format!(
                "--{}: the range {} {reason}; write START:END:STEP, \
                 such as 10:40:10, 0.1:0.9:0.1 or 5%:20%:5%",
                parameter.name,
                quote_truncated(text)
            )))
        };
        let unit = if text.contains('%') { "%" } else { "" };
        let number = |part: &str| match part.strip_suffix(unit) {
            Some(number) => Decimal::parse(number),
            // Zero needs no unit.
            None => Decimal::parse(part).filter(|&number| number == Decimal::from_integer(0)),
        };
        let numbers: Option<Vec<_>> = text.split(':').map(str::trim).map(number).collect();
        let [start, end, step] = match numbers.as_deref() {
            Some(&[start, end]) => [start, end, Decimal::from_integer(1)],
            // MATLAB and Julia put the step in the middle, so `5:5:40` is probably a mistake.
            Some(&[start, end, _]) if start == end => {
                return reject("has the same start and end");
            }
            Some(&[start, end, step]) => [start, end, step],
            _ => return reject("is not two or three numbers with the same unit"),
        };
        match start.step_count_to(end, step) {
            None => reject("is descending or has a step of 0"),
            Some(0) if start < end => reject(&format!("is shorter than its step {step}{unit}")),
            Some(steps) => Ok(Self {
                start,
                step,
                len: steps.saturating_add(1).try_into().unwrap_or(u64::MAX),
                unit,
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parameter::SIZE;

    const PROBABILITY: Parameter = Parameter::probability("probability", 0.0, "");
    const COUNT: Parameter = Parameter::optional("count", Kind::Count, "");

    fn format_values(parameter: Parameter, text: &str) -> Result<String> {
        let axis = Axis::parse(parameter, text)?;
        axis.check_duplicates()?;
        let mut values = Vec::new();
        for index in 0..axis.len {
            values.push(axis.value(index)?.to_string());
        }
        Ok(values.join(" "))
    }

    #[track_caller]
    fn assert_rejected(parameter: Parameter, text: &str, expected: &str) {
        let message = format_values(parameter, text).expect_err(text).to_string();
        assert!(message.contains(expected), "{message}");
    }

    #[test]
    fn range_includes_end_and_formats_exactly() {
        assert_eq!(
            format_values(PROBABILITY, "0.2:0.3:0.025").unwrap(),
            "0.2 0.225 0.25 0.275 0.3"
        );
        assert_eq!(
            format_values(PROBABILITY, "0:1e-6:5e-7").unwrap(),
            "0 0.0000005 0.000001"
        );
        assert_eq!(format_values(COUNT, "5%:20%:7.5%").unwrap(), "5% 12.5% 20%");
        assert_eq!(
            format_values(PROBABILITY, "0:5%:2.5%").unwrap(),
            "0 0.025 0.05"
        );
    }

    #[test]
    fn list_mixes_values_and_ranges() {
        assert_eq!(
            format_values(COUNT, "7, 1:3,10:25:10,4:4,5%,5").unwrap(),
            "7 1 2 3 10 20 4 5% 5"
        );
    }

    #[test]
    fn comma_inside_number_is_rejected() {
        for text in ["2,000", "1,050,7", "1:2,000"] {
            assert_rejected(COUNT, text, "no commas inside");
        }
        assert_rejected(PROBABILITY, "0,01", "no commas inside");
        assert_eq!(format_values(COUNT, "50,100,0").unwrap(), "50 100 0");
        assert_eq!(format_values(COUNT, "08,09,10").unwrap(), "8 9 10");
    }

    #[test]
    fn invalid_range_is_rejected() {
        for text in [
            "0.3:0.2:0.1",
            "0:1:0",
            "0.2:0.3",
            "0.1:0.1:0.5",
            "0:0.1:1",
            "10%:10%:50%",
        ] {
            assert_rejected(PROBABILITY, text, "START:END:STEP");
        }
        for text in ["0:1:0.5:2", "0:", "0%:1", "0.5:1.5:0.5", "0.1,,0.2"] {
            assert_rejected(PROBABILITY, text, "--probability: ");
        }
        assert_rejected(COUNT, "1:2:0.5", "found \"1.5\"");
    }

    #[test]
    fn duplicate_value_is_rejected_in_any_notation() {
        assert_rejected(COUNT, "2:6,6:10", "value 6 occurs twice");
        assert_rejected(COUNT, "1:9:4,3:20:2", "value 5 occurs twice");
        assert_rejected(COUNT, "8,1:9", "value 8 occurs twice");
        assert_rejected(COUNT, "1:9,20,3", "value 3 occurs twice");
        assert_rejected(COUNT, "5%,7,5.0%", "value 5% occurs twice");
        assert_rejected(PROBABILITY, "0.1,10%", "value 0.1 occurs twice");
        assert_rejected(
            PROBABILITY,
            "0.5:0.500000000000000001:1e-18",
            "value 0.5 occurs twice",
        );
        assert_rejected(SIZE, "8x9,9x8,8X9", "value 8x9 occurs twice");
    }
}
