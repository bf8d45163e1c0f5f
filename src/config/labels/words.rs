//! Word splitting and alias matching.

/// Words beyond this count are ignored. A label of that length is always prose.
const MAX_WORDS: usize = 200;
/// A shorter stem would be a prefix of too many unrelated words.
const MIN_STEM_LEN: usize = 4;

/// Splits `text` into lowercase words. A capital starts a new word, as in `numSharks`.
pub fn split_words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for c in text.chars() {
        if c.is_alphabetic() {
            let continues_word =
                previous.is_alphabetic() && !(previous.is_lowercase() && c.is_uppercase());
            match words.last_mut() {
                Some(word) if continues_word => word.extend(c.to_lowercase()),
                _ => words.push(c.to_lowercase().collect()),
            }
        }
        if words.len() > MAX_WORDS {
            break;
        }
        previous = c;
    }
    words
}

/// A set of equivalent words. None matches inside another word, as "move" would in "remove".
#[derive(Clone, Default)]
pub struct AliasSet {
    /// Each matches itself and its plural.
    exact_words: Vec<String>,
    /// Each matches any word that starts with it.
    stems: Vec<String>,
}

impl AliasSet {
    /// Parses a `list` such as `"pb breed*"`, in which `*` marks a stem.
    pub fn new(list: &str) -> Self {
        let mut aliases = Self::default();
        aliases.add_list(list);
        aliases
    }

    /// Creates the set that matches `word` with any suffix: `starve` matches "starvation".
    pub fn from_flag_word(word: &str) -> Self {
        let word = word.to_lowercase();
        let stem = word
            .strip_suffix(['s', 'e'])
            .filter(|stem| stem.len() >= MIN_STEM_LEN)
            .unwrap_or(&word);
        let wildcard = if stem.len() >= MIN_STEM_LEN { "*" } else { "" };
        Self::new(&[stem, wildcard].concat())
    }

    pub fn add_list(&mut self, list: &str) {
        for word in list.split_whitespace().map(str::to_lowercase) {
            match word.strip_suffix('*') {
                Some(stem) => self.stems.push(stem.into()),
                None => self.exact_words.push(word),
            }
        }
    }

    /// Whether the lowercase `word` matches an alias.
    pub fn matches(&self, word: &str) -> bool {
        let singular = word.strip_suffix('s').filter(|rest| rest.len() > 2);
        let is_exact = |alias: &String| alias == word || Some(alias.as_str()) == singular;
        self.exact_words.iter().any(is_exact)
            || self.stems.iter().any(|stem| word.starts_with(stem))
    }

    /// Whether any of `words` matches an alias.
    pub fn matches_any(&self, words: &[String]) -> bool {
        words.iter().any(|word| self.matches(word))
    }
}
