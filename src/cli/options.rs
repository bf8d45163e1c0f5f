//! Converts parameters to clap arguments, and declares the options that commands share.

use clap::{Arg, ArgMatches};

use crate::Result;
use crate::parameter::{Kind, Parameter, Settings, Source, Value};
use crate::rng::generate_seed;
use crate::simulation::run::{SEED, STEPS};

pub const STEPS_WITH_DEFAULT: Parameter = STEPS.with_default(Value::Whole(1000));
pub const OUTPUT_INTERVAL: Parameter = Parameter::whole(
    "every",
    (1, u64::MAX),
    1,
    "Show every Nth step, and always the first and the last",
)
.alias("interval* frame* print* freq*");
pub const DELAY: Parameter = Parameter::whole(
    "delay",
    (0, 3_600_000),
    200,
    "Delay between frames, in milliseconds",
);

/// 80 columns, minus clap's indentation of 10.
const HELP_WIDTH: usize = 70;

pub fn build_arg(parameter: Parameter) -> Arg {
    let placeholder = match parameter.kind {
        Kind::Probability => "P",
        Kind::Whole(..) => "N",
        Kind::Count => "N|N%",
        Kind::Size => "WxH",
        Kind::Word(_) => "WORD",
    };
    // With hyphens allowed, `-.5` gets a range error instead of an unknown-flag error.
    Arg::new(parameter.name)
        .long(parameter.name)
        .value_name(placeholder)
        .allow_hyphen_values(true)
        .help(format_help(&parameter))
}

/// Formats the help text of `parameter`, followed by its choices and its default.
fn format_help(parameter: &Parameter) -> String {
    let mut notes = Vec::new();
    if let Kind::Word(words) = parameter.kind {
        notes.push(format!("[one of: {}]", words.join(", ")));
    }
    if let Some(default) = parameter.default {
        notes.push(format!("[default: {default}]"));
    }
    let fits_together = notes.iter().map(String::len).sum::<usize>() < HELP_WIDTH;
    let notes = notes.join(if fits_together { " " } else { "\n" });
    let fits_one_line = parameter.help.len() + notes.len() < HELP_WIDTH;
    let separator = if fits_one_line { " " } else { "\n" };
    [parameter.help, separator, &notes]
        .concat()
        .trim_end()
        .into()
}

/// Parses the flags of `parameters`, and generates a seed if none was passed.
pub fn read_flags(matches: &ArgMatches, parameters: &[Parameter]) -> Result<Settings> {
    // A seed such as `1.234568e+08` has been rounded, and would replay a different run.
    if let Some(text) = matches.get_one::<String>(SEED.name)
        && text.trim().parse::<u64>().is_err()
    {
        return Err(SEED.invalid_value_error(format_args!("{}, in digits only", SEED.kind), text));
    }
    let mut settings = Settings::default();
    for parameter in parameters {
        if let Some(text) = matches.get_one::<String>(parameter.name) {
            settings.set(parameter, parameter.parse_flag(text.trim())?, Source::Flag);
        }
    }
    if settings.get(&SEED).is_none() {
        settings.set(&SEED, Value::Whole(generate_seed()?), Source::Random);
    }
    Ok(settings)
}
