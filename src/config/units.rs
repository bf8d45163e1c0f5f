//! Recognises units that change the meaning of a number: `5 percent`, `move (%)`, `1 in 10`.

use super::lexer::{NumberToken, split_hint};

const PERCENT_WORDS: [&str; 4] = ["%", "percent", "per cent", "pct"];
const FACTOR_WORDS: [&str; 3] = ["‰", "thousand", "million"];
const RATIO_WORDS: [&str; 4] = ["in", "of", "out of", ":"];

/// Returns `token` in the syntax of a flag. The space in `0.7 % move` is kept, which makes the
/// value invalid, because that `%` may start a comment.
pub fn normalize_value(token: &NumberToken) -> String {
    if token.suffix.is_empty() || token.suffix.starts_with("of ") {
        token.text.split_whitespace().collect()
    } else {
        token.text.into()
    }
}

/// Whether the text after `token` starts with a unit that is not part of the token.
pub fn has_unit_suffix(token: &NumberToken) -> bool {
    let suffix = token.suffix.to_lowercase();
    let starts_with_any = |units: &[&str]| units.iter().any(|unit| suffix.starts_with(unit));
    let is_percent = starts_with_any(&PERCENT_WORDS) || declares_percent(&suffix);
    let is_ratio = token.text == "1" && RATIO_WORDS.contains(&suffix.as_str());
    is_ratio || starts_with_any(&FACTOR_WORDS) || (is_percent && !token.text.ends_with('%'))
}

/// Whether the label before `token` gives percent as its unit. A default such as `[5%]:` does not,
/// but a scale such as `(0 to 100%):` or `(max 100%):` does.
pub fn has_percent_label(token: &NumberToken) -> bool {
    let has_percentage_default = token
        .hint_token()
        .is_some_and(|hint| hint.text.ends_with('%') && !hint.text.contains("100"));
    match split_hint(token.prefix) {
        Some((words, _)) if has_percentage_default => has_percent(words),
        _ => has_percent(token.prefix),
    }
}

pub fn has_percent(text: &str) -> bool {
    let text = text.to_lowercase();
    PERCENT_WORDS.iter().any(|unit| text.contains(unit))
}

/// Whether `text` gives percent as the unit, and does not only mention it as "50% more help" does.
pub fn declares_percent(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_declared = |unit: &&str| {
        ["in ", "(", "["]
            .iter()
            .any(|start| text.contains(&format!("{start}{unit}")))
    };
    let is_only_signs = text.contains('%') && !text.contains(char::is_alphanumeric);
    is_only_signs || PERCENT_WORDS.iter().any(is_declared)
}
