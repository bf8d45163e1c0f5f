//! The effective parameter values and their sources.

use std::any::type_name;
use std::sync::OnceLock;

use super::declaration::{Parameter, SIZE};
use super::value::{Choice, Kind, MAX_CREATURES, Value};
use crate::{Chance, Error, Result, Size};

/// The origin of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Default,
    Flag,
    Stdin,
    /// A file name, or the name of the defaults that replace a missing file.
    File(&'static str),
    /// The operating system's random number generator.
    Random,
}

/// The effective value of one parameter.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub name: &'static str,
    pub value: Value,
    pub source: Source,
}

/// The effective values of the parameters.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    values: Vec<Setting>,
    /// The first error from an invalid query by a species' code.
    deferred_error: OnceLock<String>,
}

impl Settings {
    /// Sets the value of `parameter`, replacing any previous one.
    pub(crate) fn set(&mut self, parameter: &Parameter, value: Value, source: Source) {
        self.remove(parameter);
        self.values.push(Setting {
            name: parameter.name,
            value,
            source,
        });
    }

    /// Sets the value unless one exists. Callers apply flags first, then files, then defaults.
    pub(crate) fn set_if_absent(&mut self, parameter: &Parameter, value: Value, source: Source) {
        if self.get(parameter).is_none() {
            self.set(parameter, value, source);
        }
    }

    /// Appends the values of `others`. Lookup returns the first match, so existing values take
    /// precedence.
    pub(crate) fn merge_missing(&mut self, others: Self) {
        self.values.extend(others.values);
    }

    /// Sets each of `parameters` that has no value to its default.
    pub(crate) fn apply_defaults(&mut self, parameters: &[Parameter], source: Source) {
        for parameter in parameters {
            if let Some(default) = parameter.default {
                self.set_if_absent(parameter, default, source);
            }
        }
    }

    pub(crate) fn remove(&mut self, parameter: &Parameter) {
        self.values.retain(|setting| setting.name != parameter.name);
    }

    pub(crate) fn get(&self, parameter: &Parameter) -> Option<Setting> {
        self.values
            .iter()
            .find(|setting| setting.name == parameter.name)
            .copied()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Setting> {
        self.values.iter()
    }

    /// Whether `other` has the same values, regardless of their order and sources.
    pub(crate) fn has_same_values(&self, other: &Self) -> bool {
        let is_in_other = |setting: &Setting| {
            other
                .iter()
                .any(|other| other.name == setting.name && other.value == setting.value)
        };
        self.values.len() == other.values.len() && self.iter().all(is_in_other)
    }

    /// Returns the value of a probability parameter.
    #[doc(alias("probability"))]
    pub fn chance(&self, parameter: &Parameter) -> Result<Chance> {
        match self.value(parameter) {
            Some(Value::Probability(probability)) => Ok(Chance::new(probability)),
            _ => Err(missing_value_error(parameter)),
        }
    }

    /// Returns the value of an integer parameter, converted to `T`.
    #[doc(alias("integer"))]
    pub fn whole<T: TryFrom<u64>>(&self, parameter: &Parameter) -> Result<T> {
        let number = self
            .optional(parameter)
            .ok_or_else(|| missing_value_error(parameter))?;
        number.try_into().map_err(|_| {
            let expected = format!("an integer in the range of {}", type_name::<T>());
            Error::invalid_definition(parameter.name, expected, number)
        })
    }

    /// Returns the value of an integer parameter, or `None` if it is not set.
    pub fn optional(&self, parameter: &Parameter) -> Option<u64> {
        if !matches!(parameter.kind, Kind::Whole(..) | Kind::Count) {
            self.record_deferred_error(format!(
                "{} is not an integer parameter; read it with `chance`, `word` or `size_of`",
                parameter.name
            ));
        }
        match self.value(parameter)? {
            Value::Whole(number) => Some(number),
            other => other.to_count(self.size().ok()?),
        }
    }

    /// Returns the value of a population parameter, with a percentage resolved at the world's size.
    pub fn count(&self, parameter: &Parameter) -> Result<u64> {
        self.whole(parameter)
    }

    /// Returns the world's size.
    pub fn size(&self) -> Result<Size> {
        self.size_of(&SIZE)
    }

    /// Returns the value of a size parameter.
    pub fn size_of(&self, parameter: &Parameter) -> Result<Size> {
        match self.value(parameter) {
            Some(Value::Size(size)) => Ok(size),
            _ => Err(missing_value_error(parameter)),
        }
    }

    /// Returns the value of a word parameter.
    pub fn word(&self, parameter: &Parameter) -> Result<&'static str> {
        match self.value(parameter) {
            Some(Value::Word(word)) => Ok(word),
            _ => Err(missing_value_error(parameter)),
        }
    }

    pub(crate) fn choice<T: Choice>(&self, parameter: &Parameter) -> Result<T> {
        let word = self.word(parameter)?;
        let position = T::WORDS.iter().position(|&candidate| candidate == word);
        position
            .map(|index| T::ALL[index])
            .ok_or_else(|| missing_value_error(parameter))
    }

    /// Returns the error from an earlier invalid query, if there was one.
    pub(crate) fn check_deferred_error(&self) -> Result<()> {
        match self.deferred_error.get() {
            Some(message) => Err(Error::Code(message.clone())),
            None => Ok(()),
        }
    }

    fn record_deferred_error(&self, message: String) {
        self.deferred_error.get_or_init(|| message);
    }

    fn value(&self, parameter: &Parameter) -> Option<Value> {
        if let Some(default) = parameter.default
            && !parameter.kind.accepts(default)
        {
            self.record_deferred_error(format!(
                "{}: the declared default {default} is not {}",
                parameter.name, parameter.kind
            ));
        }
        let explicit = self.get(parameter).map(|setting| setting.value);
        explicit.or(parameter.default)
    }
}

fn missing_value_error(parameter: &Parameter) -> Error {
    Error::invalid_input(parameter.name, parameter.kind, "none")
}

/// Returns the sum of `counts`, or an error if it exceeds `MAX_CREATURES`.
pub fn sum_populations(counts: &[u64]) -> Result<u64> {
    let total = counts.iter().copied().fold(0, u64::saturating_add);
    if total > MAX_CREATURES {
        return Err(Error::Input(format!(
            "the initial population {total} exceeds the limit of {MAX_CREATURES}"
        )));
    }
    Ok(total)
}
