//! The words that match one parameter.

use super::words::AliasSet;
use crate::parameter::Parameter;

/// The parts of a flag name, each with its aliases. Declared aliases apply to the last part.
pub struct NamePattern {
    pub parameter: Parameter,
    /// The `aphid` of `aphid-move`, which is optional in that species' file.
    species: Option<AliasSet>,
    /// The flag name without the species.
    pub short_name: &'static str,
    parts: Vec<AliasSet>,
}

impl NamePattern {
    /// `species` are the population parameters. Any other part that is one of `flags` inherits that
    /// flag's aliases: "fish" matches `tunas`, and so also the first part of `tuna-breed`.
    pub fn new(parameter: Parameter, species: &[Parameter], flags: &[Parameter]) -> Self {
        let find_flag = |word: &str, flags: &[Parameter]| {
            let is_word = |flag: &&Parameter| flag.name.trim_suffix('s') == word.trim_suffix('s');
            flags.iter().find(is_word).copied()
        };
        let mut name = Self {
            parameter,
            species: None,
            short_name: parameter.name,
            parts: Vec::new(),
        };
        if let Some((first, rest)) = parameter.name.split_once(['-', '_'])
            && let Some(population_parameter) = find_flag(first, species)
        {
            name.species = Some(build_aliases(
                population_parameter.name,
                population_parameter.aliases,
            ));
            name.short_name = rest;
        }
        let mut words = name.short_name.split(['-', '_']).peekable();
        while let Some(word) = words.next() {
            let aliases = match words.peek() {
                Some(_) => find_flag(word, flags).map_or("", |flag| flag.aliases),
                None => parameter.aliases,
            };
            name.parts.push(build_aliases(word, aliases));
        }
        name
    }

    /// Whether `text` equals the flag name, with or without the species, ignoring punctuation.
    pub fn is_flag(&self, text: &str) -> bool {
        let equals_flag = |flag: &str| normalize_flag_text(text).eq(normalize_flag_text(flag));
        equals_flag(self.parameter.name) || equals_flag(self.short_name)
    }

    /// Whether `word` matches any part except the species.
    pub fn matches_word(&self, word: &str) -> bool {
        self.parts.iter().any(|part| part.matches(word))
    }

    pub fn matches_species_word(&self, word: &str) -> bool {
        self.species.iter().any(|species| species.matches(word))
    }

    /// Whether every part except the species matches one of `words`.
    pub fn matches_all_parts(&self, words: &[String]) -> bool {
        self.parts.iter().all(|part| part.matches_any(words))
    }

    /// Whether the species matches one of `words`. True if the name has no species.
    pub fn matches_species(&self, words: &[String]) -> bool {
        self.species
            .iter()
            .all(|species| species.matches_any(words))
    }

    pub fn has_several_parts(&self) -> bool {
        self.parts.len() > 1
    }
}

fn build_aliases(word: &str, aliases: &str) -> AliasSet {
    let mut synonyms = AliasSet::from_flag_word(word);
    synonyms.add_list(aliases);
    synonyms
}

fn normalize_flag_text(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
}
