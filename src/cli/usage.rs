//! Error messages for an invalid command line.

use std::ffi::OsStr;

use clap::{Arg, Command};

use crate::error::{escape_control_chars, quote_truncated};
use crate::{Error, Result};

/// Returns the arguments after the program name, with control characters escaped.
pub fn read_arguments() -> Vec<String> {
    std::env::args_os()
        .skip(1)
        .map(escape_control_chars)
        .collect()
}

/// Rejects a flag that is directly followed by another flag. Values may start with a hyphen, so
/// clap would take the second flag as the value of the first.
pub fn check_missing_values(command: &Command, arguments: &[String]) -> Result<()> {
    for [flag, next] in arguments.array_windows() {
        if next.starts_with("--") && expects_value(command, flag) {
            return Err(Error::Input(format!(
                "{flag} needs a value, but is followed by {}",
                quote_truncated(next)
            )));
        }
    }
    Ok(())
}

/// Returns the error for `arguments` that clap rejected. They are parsed again in their escaped
/// form, because clap quotes them verbatim.
pub fn describe_usage_error(mut command: Command, arguments: &[String]) -> Error {
    let Err(clap_error) = parse_arguments(&mut command, arguments) else {
        return Error::Input("an option's value is not valid UTF-8".into());
    };
    let reordered = move_subcommands_first(&command, arguments);
    let message = if parse_arguments(&mut command, &reordered).is_ok() {
        let line = reordered.join(" ");
        format!("the command must come before the options; use: foodweb {line}")
    } else if let Some(message) = describe_stray_value(&command, arguments) {
        message
    } else {
        clap_error
            .to_string()
            .trim_prefix("error: ")
            .trim_end()
            .into()
    };
    Error::Input(message)
}

/// Formats `argument` for a shell, in single quotes if it has a space or a special character.
pub fn quote_argument(argument: impl AsRef<OsStr>) -> String {
    let text = escape_control_chars(argument);
    let is_literal = |c: char| {
        c.is_alphanumeric()
            || matches!(c, '/' | '.' | '_' | '-' | ':')
            || c == std::path::MAIN_SEPARATOR
    };
    if text.chars().all(is_literal) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

fn parse_arguments(command: &mut Command, arguments: &[String]) -> clap::error::Result<()> {
    let words = std::iter::once("foodweb").chain(arguments.iter().map(String::as_str));
    command.try_get_matches_from_mut(words).map(drop)
}

fn move_subcommands_first(command: &Command, arguments: &[String]) -> Vec<String> {
    let (mut subcommands, options): (Vec<_>, Vec<_>) = arguments
        .iter()
        .cloned()
        .partition(|word| command.find_subcommand(word).is_some());
    if let Some(sweep) = subcommands.iter().position(|word| word == "sweep") {
        subcommands.swap(0, sweep);
    }
    [subcommands, options].concat()
}

/// Describes the first value that follows a complete option, as the 10 in `--size 20 10`. Returns
/// `None` at an unknown flag, for which clap has a better message.
fn describe_stray_value(command: &Command, arguments: &[String]) -> Option<String> {
    let mut previous_option = None;
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        if expects_value(command, word) {
            previous_option = Some(format!("{word} {}", words.next()?));
        } else if word.starts_with("--") {
            find_flag(command, word.split('=').next()?)?;
            previous_option = Some(word.clone());
        } else if command.find_subcommand(word).is_none() {
            return Some(format!(
                "unexpected value {} after {}; write each value as one word, \
                 such as 20x10, 70% or, in a sweep, 1,2,4",
                quote_truncated(word),
                previous_option?
            ));
        }
    }
    None
}

/// Whether `word` is a flag that takes the next argument as its value.
fn expects_value(command: &Command, word: &str) -> bool {
    find_flag(command, word).is_some_and(|flag| flag.get_action().takes_values())
}

/// Finds the flag `word`, such as `--seed`, in `command` or any of its subcommands.
fn find_flag<'a>(command: &'a Command, word: &str) -> Option<&'a Arg> {
    let name = word.strip_prefix("--")?;
    let mut flags = command.get_arguments();
    flags
        .find(|flag| flag.get_long() == Some(name))
        .or_else(|| {
            let mut subcommands = command.get_subcommands();
            subcommands.find_map(|subcommand| find_flag(subcommand, word))
        })
}
