//! The third pass for a text with one value per parameter: a species' file, or Wa-Tor's input.

mod ambiguity;
mod binder;
mod comments;
mod header;
mod label_resolver;
mod trailing_values;
mod units;

use super::diagnostics::Diagnostics;
use super::labels::NameMatcher;
use super::lexer::{Line, Lines, NumberSyntax, NumberToken};
use super::source::SourceText;
use super::units::normalize_value;
use super::unused_lines::UnusedLineChecker;
use super::values::{PrefixPolicy, ValueTokens};
use crate::Result;
use crate::parameter::{Kind, Parameter, Settings, Source};
use binder::ValueBinder;

/// The expected content of a parameter file.
pub struct FileSchema<'a> {
    /// The parameters, in file order.
    pub parameters: &'a [Parameter],
    /// The mandatory parameters. If this is empty, the file needs at least one value.
    pub required: &'a [Parameter],
    /// All flags of the run. A label may name any of them.
    pub flags: &'a [Parameter],
    /// The population parameter of each species that has a file.
    pub species: &'a [Parameter],
    /// The source recorded for each value.
    pub source: Source,
    /// Whether numbers after the last value are ignored with a warning, or rejected.
    pub allows_trailing_numbers: bool,
}

impl FileSchema<'_> {
    /// Parses `text`, and sets each of its values that is absent from `settings`.
    pub fn load(&self, text: &SourceText, settings: &mut Settings) -> Result<Diagnostics> {
        let mut diagnostics = Diagnostics::default();
        let file_values = self.parse_values(text, settings, &mut diagnostics)?;
        settings.merge_missing(file_values);
        Ok(diagnostics)
    }

    /// Returns the values in `text`. `settings` holds the values that take precedence.
    fn parse_values(
        &self,
        text: &SourceText,
        settings: &Settings,
        diagnostics: &mut Diagnostics,
    ) -> Result<Settings> {
        let choices = self.list_choices();
        let full_matcher = self.build_matcher(self.parameters);
        let (lines, mut values) = self.tokenize(text, &choices, &full_matcher);

        // A file with only the required values is independent of where optional parameters are
        // declared.
        let has_only_required = values.len() <= self.required.len()
            && (1..self.parameters.len()).contains(&self.required.len());
        let parameters = if has_only_required {
            self.required
        } else {
            self.parameters
        };
        let required_matcher = has_only_required.then(|| self.build_matcher(parameters));
        let trailing_values = values.split_off(values.len().min(parameters.len()));
        let holds_no_value = |line: &Line| values.iter().all(|value| value.line != line.number);
        let binder = ValueBinder {
            schema: self,
            text,
            matcher: required_matcher.as_ref().unwrap_or(&full_matcher),
            other_lines: lines.clone().filter(holds_no_value).collect(),
            values: &values,
        };

        let labels = binder.resolve_labels()?;
        let bindings = binder.bind_values(&labels, diagnostics)?;
        let mut file_values = Settings::default();
        for binding in &bindings {
            file_values.set(&binding.parameter, binding.value, self.source);
        }
        binder.check_ambiguity(lines.clone(), &bindings)?;
        if let Some(warning) = binder.check_trailing_values(&trailing_values, &file_values)? {
            diagnostics.add_warning(warning);
        }
        if !labels
            .iter()
            .any(|label| binder.matcher.contains_known_word(label.words))
        {
            let has_same_values = |uncommented: &SourceText| {
                self.parse_values(uncommented, settings, &mut Diagnostics::default())
                    .is_ok_and(|other| other.has_same_values(&file_values))
            };
            let comments = binder.find_name_comments(lines.clone());
            comments.check_order(text, &binder.matcher.format_names(), has_same_values)?;
        }

        let mut named_values = values.clone();
        named_values.retain(|value| !value.prefix.is_empty());
        let mut missing = self.parameters.to_vec();
        missing.retain(|parameter| file_values.get(parameter).is_none());
        let checker = UnusedLineChecker {
            text,
            matcher: &full_matcher,
            named_values: &named_values,
            file_values: &file_values,
            settings,
            missing: &missing,
            diagnostics,
        };
        checker.check_lines(lines)?;
        Ok(file_values)
    }

    /// Whether `text` has at least the required number of values, valid or not.
    pub fn has_required_values(&self, text: &SourceText) -> bool {
        let choices = self.list_choices();
        let matcher = self.build_matcher(self.parameters);
        let (_, values) = self.tokenize(text, &choices, &matcher);
        values.len() >= self.min_value_count()
    }

    /// Returns the lines and the values of `text`. A bulleted line holds a value only if the other
    /// lines hold too few.
    fn tokenize<'a>(
        &self,
        text: &'a SourceText,
        choices: &'a [&'a str],
        matcher: &'a NameMatcher,
    ) -> (Lines<'a>, Vec<NumberToken<'a>>) {
        let tokenize_with = |strips_bullets| {
            let syntax = NumberSyntax {
                has_decimals: true,
                strips_bullets,
                choices,
            };
            let lines = Lines::new(&text.content, syntax);
            let values = self.find_values(&lines, matcher);
            (lines, values)
        };
        let (lines, values) = tokenize_with(false);
        let valid_count = values
            .iter()
            .filter(|value| self.is_parsable(value))
            .count();
        if valid_count < self.min_value_count() && lines.has_bullets() {
            tokenize_with(true)
        } else {
            (lines, values)
        }
    }

    fn min_value_count(&self) -> usize {
        self.required.len().max(1)
    }

    fn build_matcher(&self, parameters: &[Parameter]) -> NameMatcher {
        NameMatcher::new(parameters, self.flags, self.species)
    }

    /// Returns the allowed values of all word parameters.
    fn list_choices(&self) -> Vec<&'static str> {
        let mut choices = Vec::new();
        for parameter in self.parameters {
            if let Kind::Word(words) = parameter.kind {
                choices.extend(words);
            }
        }
        choices
    }

    /// Returns the value tokens under the strictest `PrefixPolicy` that yields enough of them.
    fn find_values<'a>(&self, lines: &Lines<'a>, matcher: &'a NameMatcher) -> Vec<NumberToken<'a>> {
        let collect_values =
            |prefix_policy| Vec::from_iter(ValueTokens::new(lines.clone(), matcher, prefix_policy));
        let all_values = collect_values(PrefixPolicy::Mention);
        let mut first_complete = None;
        for prefix_policy in PrefixPolicy::ALL {
            let values = collect_values(prefix_policy);
            let parsable = values.iter().filter(|value| self.is_parsable(value));
            // A policy must not skip a labelled optional value.
            let is_skipped =
                |token: &NumberToken| self.is_optional(token, matcher) && !values.contains(token);
            let misses_optional =
                values.len() < self.parameters.len() && all_values.iter().any(is_skipped);
            if parsable.count() >= self.min_value_count() && !misses_optional {
                return values;
            }
            if values.len() >= self.min_value_count() {
                first_complete.get_or_insert(values);
            }
        }
        // No policy succeeds. Choose tokens whose error will name an invalid value, not a title.
        first_complete.unwrap_or(all_values)
    }

    fn is_parsable(&self, token: &NumberToken) -> bool {
        let text = normalize_value(token);
        self.parameters
            .iter()
            .any(|parameter| parameter.kind.parse(&text).is_some())
    }

    /// Whether the prefix of `token` refers to an optional parameter.
    fn is_optional(&self, token: &NumberToken, matcher: &NameMatcher) -> bool {
        let label_match = matcher.match_label(token.prefix);
        label_match.partial_matches.iter().any(|&index| {
            let parameter = &self.parameters[index];
            let is_required = self
                .required
                .iter()
                .any(|required| required.name == parameter.name);
            let is_explicit = label_match.named_index.is_some() || token.is_assigned();
            !is_required && (is_explicit || parameter.kind.parse(token.text).is_some())
        })
    }
}

#[cfg(test)]
mod ambiguity_tests;
#[cfg(test)]
mod property_tests;
#[cfg(test)]
mod tests;
