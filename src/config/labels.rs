//! The second pass: matches the text of a label against a file's parameters.
//!
//! A label is a *name* if each word belongs to one parameter or is a stop word, as in `chance to
//! move`, `numSharks` or `pmove`. Any other label is *prose*, which may still mention a parameter.

mod name;
mod words;

use std::collections::BTreeSet;

use super::lexer::{ASSIGNMENTS, split_hint};
use crate::parameter::{HEIGHT, Parameter, WIDTH};
use name::NamePattern;
pub use words::{AliasSet, split_words};

/// Words that are ignored in any name.
const STOP_WORDS: &str = "a an the of to at for in until after is p prob* chance* rate* value* const int \
                      float double num number count start* initial time period delay ready \
                      give* giving base order new";
/// The unit of every period. It is compatible with every parameter, and mentions none.
const TIME_UNIT: &str = "step";
/// Longer words are not split into compound parts.
const MAX_COMPOUND_LEN: usize = 40;

/// A set of indices into a file's parameter list.
pub type IndexSet = BTreeSet<usize>;

/// The result of matching a label against a file's parameters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LabelMatch {
    /// Whether the label has any word other than stop words.
    pub has_words: bool,
    /// The parameters that match any word.
    pub partial_matches: IndexSet,
    /// The partial matches whose complete name occurs in the label.
    pub full_matches: IndexSet,
    /// The parameters that match every word. Empty for prose.
    pub compatible_indices: IndexSet,
    /// The parameter that the label names. "Shark" is compatible with three, and names `sharks`.
    pub named_index: Option<usize>,
}

/// Matches labels against the parameter names that are valid in one file.
pub struct NameMatcher {
    /// The parameters of the file, in order.
    file_parameters: Vec<NamePattern>,
    /// The flags that the file does not contain.
    external_parameters: Vec<NamePattern>,
    stop_words: AliasSet,
    species: Vec<&'static str>,
}

impl NameMatcher {
    /// Creates the matcher for a file with `file_parameters`, in a run with `flags`. `species` are
    /// the population parameters, whose names count as stop words.
    pub fn new(file_parameters: &[Parameter], flags: &[Parameter], species: &[Parameter]) -> Self {
        let name = |parameter: &Parameter| NamePattern::new(*parameter, species, file_parameters);
        let is_in_file = |flag: &Parameter| {
            file_parameters
                .iter()
                .any(|parameter| parameter.name == flag.name)
        };
        let external_parameters = [WIDTH, HEIGHT].iter().chain(flags);
        let mut stop_words = AliasSet::new(STOP_WORDS);
        for population_parameter in species {
            stop_words.add_list(&format!(
                "{}* {}",
                population_parameter.name.trim_suffix('s'),
                population_parameter.aliases
            ));
        }
        Self {
            file_parameters: file_parameters.iter().map(name).collect(),
            external_parameters: external_parameters
                .filter(|flag| !is_in_file(flag))
                .map(name)
                .collect(),
            stop_words,
            species: species
                .iter()
                .map(|population_parameter| population_parameter.name)
                .collect(),
        }
    }

    pub fn parameter(&self, index: usize) -> Parameter {
        self.file_parameters[index].parameter
    }

    /// Returns the name of the parameter at `index`, without its species.
    pub fn short_name(&self, index: usize) -> &'static str {
        self.file_parameters[index].short_name
    }

    /// Formats all short names, as in "move, kill, help, birth".
    pub fn format_names(&self) -> String {
        let names: Vec<_> = self
            .file_parameters
            .iter()
            .map(|name| name.short_name)
            .collect();
        names.join(", ")
    }

    pub fn match_label(&self, text: &str) -> LabelMatch {
        let text = self.strip_hint(text);
        let words = self.list_significant_words(text);
        let mut label_match = LabelMatch {
            has_words: !words.is_empty(),
            ..LabelMatch::default()
        };
        let mut complete = IndexSet::new();
        for (index, name) in self.file_parameters.iter().enumerate() {
            if words
                .iter()
                .any(|word| name.matches_word(word) && !is_unit(word))
            {
                label_match.partial_matches.insert(index);
            }
            if label_match.has_words
                && words
                    .iter()
                    .all(|word| name.matches_word(word) || is_unit(word))
            {
                label_match.compatible_indices.insert(index);
            }
            if name.matches_all_parts(&words) {
                complete.insert(index);
            }
        }

        // "Steps before a shark starves" matches `shark-starve` only, not every shark parameter.
        let is_multi_part = |index: &usize| self.file_parameters[*index].has_several_parts();
        let multi_part: IndexSet = complete.iter().copied().filter(is_multi_part).collect();
        if !multi_part.is_empty() {
            label_match.partial_matches = multi_part;
        }
        let compatible_and_mentioned =
            &label_match.compatible_indices & &label_match.partial_matches;
        let compatible_and_complete = &label_match.compatible_indices & &complete;
        label_match.named_index = get_single_element(&compatible_and_mentioned)
            .or(get_single_element(&compatible_and_complete));
        label_match
            .partial_matches
            .extend(&label_match.compatible_indices);
        label_match.full_matches = &label_match.partial_matches & &complete;

        // An exact flag name always matches, even if its words also belong to another parameter.
        if let Some(index) = self
            .file_parameters
            .iter()
            .position(|name| name.is_flag(text))
        {
            label_match.has_words = true;
            label_match.named_index = Some(index);
            label_match.partial_matches.insert(index);
            label_match.full_matches.insert(index);
            label_match.compatible_indices.insert(index);
        }
        label_match
    }

    /// Whether any word of `text` belongs to a parameter of the file.
    pub fn contains_known_word(&self, text: &str) -> bool {
        self.file_parameters.iter().any(|name| name.is_flag(text))
            || self
                .list_significant_words(text)
                .iter()
                .any(|word| self.is_parameter_word(word))
    }

    /// Returns the external flag whose complete name is `text`. Stop words are allowed only before
    /// `=`, as in `int rows =`, because "Number of steps: 42" may record a result.
    pub fn find_external_flag(&self, text: &str) -> Option<Parameter> {
        let words = split_words(self.strip_hint(text));
        let is_stop_word = |word: &str| text.ends_with('=') && self.stop_words.matches(word);
        let is_named = |name: &&NamePattern| {
            let is_allowed = |word: &String| {
                name.matches_word(word) || name.matches_species_word(word) || is_stop_word(word)
            };
            name.matches_all_parts(&words)
                && name.matches_species(&words)
                && words.iter().all(is_allowed)
        };
        self.external_parameters
            .iter()
            .find(is_named)
            .map(|name| name.parameter)
    }

    /// Whether `text` names an external flag and mentions no parameter of the file: `pcd` in
    /// `aphids.txt`, or `rows` in Wa-Tor's input.
    pub fn names_external_flag(&self, text: &str) -> bool {
        let words = self.list_significant_words(text);
        let is_named = |name: &NamePattern| {
            name.matches_all_parts(&words) && words.iter().all(|word| name.matches_word(word))
        };
        self.match_label(text).partial_matches.is_empty()
            && self.external_parameters.iter().any(is_named)
    }

    /// Whether `text` ends with a full stop, or is a list with a species as its subject, as in
    /// "Ladybugs turn, move, attack, breed".
    pub fn is_sentence(&self, text: &str) -> bool {
        let first_word = text.split(' ').next().unwrap_or_default();
        let is_subject = |species: &&str| species.eq_ignore_ascii_case(first_word);
        text.ends_with(['.', '!']) || (text.contains(", ") && self.species.iter().any(is_subject))
    }

    /// Removes the hint from `move (default 0.7):`, unless the hint mentions a parameter.
    fn strip_hint<'a>(&self, label: &'a str) -> &'a str {
        match split_hint(label) {
            Some((words, hint)) if !self.contains_known_word(hint) => words,
            _ => label,
        }
    }

    /// Returns the words of `text`, without stop words, "per step" and "how many".
    fn list_significant_words(&self, text: &str) -> Vec<String> {
        let mut significant = Vec::new();
        let mut words = split_words(text).into_iter().peekable();
        while let Some(mut word) = words.next() {
            let is_stop_phrase = |next: &String| match word.as_str() {
                "per" | "each" => is_unit(next) || next == "turn",
                "how" => next == "many",
                _ => false,
            };
            if words.next_if(is_stop_phrase).is_some() {
                continue;
            }
            // Join a symbol that is written with a subscript: `p_alb`.
            if word == "p"
                && let Some(subscript) =
                    words.next_if(|next| self.is_parameter_word(&format!("p{next}")))
            {
                word += &subscript;
            }
            self.split_compound(&word, &mut significant);
        }
        significant.retain(|word| self.is_parameter_word(word) || !self.stop_words.matches(word));
        significant
    }

    /// Appends `word` to `words`, split into its parts if it is a compound of known words.
    fn split_compound(&self, word: &str, words: &mut Vec<String>) {
        let splits_at = |&offset: &usize| {
            word.split_at_checked(offset).is_some_and(|(head, tail)| {
                (self.is_parameter_word(head) || self.stop_words.matches(head))
                    && self.is_parameter_word(tail)
            })
        };
        match (1..word.len().min(MAX_COMPOUND_LEN)).find(splits_at) {
            Some(offset) if word.len() <= MAX_COMPOUND_LEN => {
                words.push(word[..offset].into());
                self.split_compound(&word[offset..], words);
            }
            _ => words.push(word.into()),
        }
    }

    fn is_parameter_word(&self, word: &str) -> bool {
        self.file_parameters
            .iter()
            .any(|name| name.matches_word(word))
    }
}

/// Whether `text` is only the time unit and a sign, as in `step:`.
pub fn is_unit_label(text: &str) -> bool {
    text.strip_suffix(ASSIGNMENTS)
        .is_some_and(|word| is_unit(word.trim_end()))
}

fn is_unit(word: &str) -> bool {
    word.trim_suffix('s') == TIME_UNIT
}

/// Returns the element of `indices`, if there is exactly one.
pub fn get_single_element(indices: &IndexSet) -> Option<usize> {
    indices.first().copied().filter(|_| indices.len() == 1)
}

#[cfg(test)]
mod tests;
