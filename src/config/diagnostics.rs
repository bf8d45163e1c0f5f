//! Warnings about the input, and the checks that must wait until all input is loaded.

use crate::parameter::{HEIGHT, Parameter, Settings, Value, WIDTH};
use crate::{Error, Result};

const MAX_WARNINGS_PER_FILE: usize = 10;

/// The findings of the parser that do not reject a file immediately.
#[derive(Debug, Default)]
pub struct Diagnostics {
    pub warnings: Vec<String>,
    omitted_warning_count: usize,
    assignments: Vec<Assignment>,
}

/// A line such as `order = oldest`, which is valid only if it states the effective value.
#[derive(Debug)]
pub struct Assignment {
    /// Each parameter that the line may name, with the value that it would give to it.
    pub candidates: Vec<(Parameter, Value)>,
    /// The error to report if no candidate is effective.
    pub error_message: String,
}

impl Diagnostics {
    /// Stores a warning about the current file, or only counts it once the limit is reached.
    pub fn add_warning(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS_PER_FILE {
            self.warnings.push(warning);
        } else {
            self.omitted_warning_count += 1;
        }
    }

    /// Adds the count of the omitted warnings, after the last line of `file_name`.
    pub fn finish_file(&mut self, file_name: &str) {
        let count = std::mem::take(&mut self.omitted_warning_count);
        if count > 0 {
            let summary = format!("{file_name}: {count} more warnings are not shown");
            self.warnings.push(summary);
        }
    }

    /// Stores an `assignment` for [`check_assignments`](Self::check_assignments).
    pub fn defer_assignment(&mut self, assignment: Assignment) {
        let earlier: Vec<&Assignment> = self
            .assignments
            .iter()
            .filter(|other| other.names().eq(assignment.names()))
            .collect();
        let is_duplicate = earlier
            .iter()
            .any(|other| other.values().eq(assignment.values()));
        // A parameter has one effective value, so two different values already guarantee an error.
        if !is_duplicate && earlier.len() < 2 {
            self.assignments.push(assignment);
        }
    }

    /// Adds the diagnostics of another file.
    pub fn append(&mut self, other: Self) {
        self.warnings.extend(other.warnings);
        self.assignments.extend(other.assignments);
    }

    /// Rejects the first deferred assignment that differs from the effective `settings`.
    pub fn check_assignments(&self, settings: &Settings) -> Result<()> {
        let mut assignments = self.assignments.iter();
        match assignments.find(|assignment| !assignment.is_effective(settings)) {
            Some(assignment) => Err(Error::Input(assignment.error_message.clone())),
            None => Ok(()),
        }
    }
}

impl Assignment {
    /// Whether `settings` has the value of any candidate.
    pub fn is_effective(&self, settings: &Settings) -> bool {
        self.candidates
            .iter()
            .any(|(parameter, value)| get_value(parameter, settings) == Some(*value))
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.candidates.iter().map(|(parameter, _)| parameter.name)
    }

    fn values(&self) -> impl Iterator<Item = Value> {
        self.candidates.iter().map(|&(_, value)| value)
    }
}

/// Returns the value of `parameter`. `width` and `height` are taken from the size.
fn get_value(parameter: &Parameter, settings: &Settings) -> Option<Value> {
    let length = match settings.size() {
        Ok(size) if parameter.name == WIDTH.name => size.width(),
        Ok(size) if parameter.name == HEIGHT.name => size.height(),
        _ => return settings.get(parameter).map(|setting| setting.value),
    };
    Some(Value::Whole(length as u64))
}
