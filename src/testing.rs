//! Helpers shared by the unit tests.

mod scripted;

use crate::parameter::{Parameter, Settings, Source};
pub use scripted::{Script, ScriptedModel};

/// Asserts that `hits` out of `trials` is within 4.5 standard errors of `probability`.
#[track_caller]
pub fn assert_frequency(hits: usize, trials: usize, probability: f64) {
    let expected = trials as f64 * probability;
    let tolerance = 4.5 * (expected * (1.0 - probability)).sqrt();
    assert!(
        (hits as f64 - expected).abs() <= tolerance,
        "{hits} of {trials}, expected {expected}"
    );
}

/// Parses a `line` of names and values, such as "size 3x3 aphids 2".
pub fn parse_settings(parameters: &[Parameter], line: &str) -> Settings {
    let mut settings = Settings::default();
    let tokens: Vec<_> = line.split_whitespace().collect();
    for &[name, text] in tokens.as_chunks().0 {
        let parameter = parameters
            .iter()
            .find(|parameter| parameter.name == name)
            .expect(name);
        settings.set(parameter, parameter.parse_flag(text).unwrap(), Source::Flag);
    }
    settings
}
