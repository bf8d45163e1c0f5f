//! Reads Wa-Tor's ten input values from terminal prompts, standard input or a file.

use std::io::{self, BufRead, IsTerminal};
use std::path::Path;

use crate::config::{Diagnostics, FileSchema, STDIN_NAME, SizeLimit, SourceText};
use crate::error::quote_truncated;
use crate::output::write_stderr;
use crate::parameter::{Kind, Parameter, Settings, Source, Value};
use crate::simulation::Model;
use crate::{Error, Result, wator};

const NO_INPUT_HINT: &str = "(--no-input ignores standard input and uses the defaults)";

/// The results of reading the input values, other than the values themselves.
#[derive(Default)]
pub struct PromptResult {
    pub diagnostics: Diagnostics,
    /// Whether the introduction was printed to a terminal.
    pub is_title_printed: bool,
}

/// Completes `settings` with the values of `parameters` from standard input. On a terminal, prints
/// `introduction` and prompts for each value.
pub fn read_parameters(
    introduction: &str,
    parameters: &[Parameter],
    flags: &[Parameter],
    settings: &mut Settings,
) -> Result<PromptResult> {
    if parameters
        .iter()
        .all(|parameter| settings.get(parameter).is_some())
    {
        return Ok(PromptResult::default());
    }
    if io::stdin().is_terminal() {
        write_stderr(introduction);
        prompt_for_values(parameters, flags, settings, prompt_line)?;
        return Ok(PromptResult {
            diagnostics: Diagnostics::default(),
            is_title_printed: io::stderr().is_terminal(),
        });
    }
    // A file always holds all values, including those that a flag overrides.
    let schema = build_schema(parameters, flags);
    let text = read_piped_values(&schema).map_err(append_no_input_hint)?;
    if text.is_blank() {
        return Ok(PromptResult::default());
    }
    Ok(PromptResult {
        diagnostics: schema.load(&text, settings).map_err(append_no_input_hint)?,
        is_title_printed: false,
    })
}

/// Completes `settings` with the values of `parameters` in the file at `path`.
pub fn read_file(
    path: &Path,
    parameters: &[Parameter],
    flags: &[Parameter],
    settings: &mut Settings,
) -> Result<PromptResult> {
    let text = SourceText::open(path, SizeLimit::MEGABYTE)?;
    let schema = FileSchema {
        // The run header refers to the name until the program exits.
        source: Source::File(text.name.clone().leak()),
        ..build_schema(parameters, flags)
    };
    Ok(PromptResult {
        diagnostics: schema.load(&text, settings)?,
        is_title_printed: false,
    })
}

/// Lists the values that came from a file or a pipe on standard input, if there are any. A shell
/// loop may have supplied them by accident.
pub fn format_piped_values(parameters: &[Parameter], settings: &Settings) -> Option<String> {
    let values: Vec<String> = parameters
        .iter()
        .filter_map(|parameter| settings.get(parameter))
        .filter(|setting| setting.source == Source::Stdin)
        .map(|setting| format!("{} {}", setting.name, setting.value))
        .collect();
    (!values.is_empty() && !io::stdin().is_terminal()).then(|| {
        format!(
            "values from {STDIN_NAME}: {} {NO_INPUT_HINT}",
            values.join(", ")
        )
    })
}

/// Adds the `--no-input` hint to an input `error` if any of `settings` came from standard input.
pub fn explain_stdin_error(error: Error, settings: &Settings) -> Error {
    if settings
        .iter()
        .any(|setting| setting.source == Source::Stdin)
    {
        append_no_input_hint(error)
    } else {
        error
    }
}

fn append_no_input_hint(error: Error) -> Error {
    match error {
        Error::Input(message) => Error::Input(format!("{message} {NO_INPUT_HINT}")),
        other => other,
    }
}

fn build_schema<'a>(parameters: &'a [Parameter], flags: &'a [Parameter]) -> FileSchema<'a> {
    FileSchema {
        parameters,
        required: parameters,
        flags,
        species: &[],
        source: Source::Stdin,
        allows_trailing_numbers: false,
    }
}

/// Reads standard input to its end, or to a pause after the last value, as IDEs never close it.
fn read_piped_values(schema: &FileSchema) -> Result<SourceText> {
    let mut has_warned = false;
    SourceText::read_stdin(SizeLimit::MEGABYTE, |text| {
        // The last number is incomplete until whitespace follows it.
        let is_complete =
            schema.has_required_values(text) && text.content.ends_with(char::is_whitespace);
        if !is_complete && !has_warned {
            let names: Vec<_> = schema
                .parameters
                .iter()
                .map(|parameter| parameter.name)
                .collect();
            write_stderr(format_args!(
                "foodweb: Wa-Tor is waiting for {} numbers and a newline on {STDIN_NAME}: {} \
                 {NO_INPUT_HINT}\n",
                names.len(),
                names.join(", ")
            ));
            has_warned = true;
        }
        is_complete
    })
}

/// Prompts for each of `parameters` that has no value. `read_line` prints a prompt and returns the
/// entered line, or `None` at the end of input.
fn prompt_for_values(
    parameters: &[Parameter],
    flags: &[Parameter],
    settings: &mut Settings,
    mut read_line: impl FnMut(String) -> Option<Vec<u8>>,
) -> Result<()> {
    validate_partial_settings(parameters, settings)?;
    let mut preamble =
        String::from("Enter each value, or press Enter for the default in brackets.\n");
    for parameter in parameters {
        let default = parameter
            .default
            .map_or_default(|default| default.to_string());
        while settings.get(parameter).is_none() {
            let Some(line) = read_line(format!("{preamble}{} [{default}]: ", parameter.help))
            else {
                let name = parameter.name;
                let message = format!("{STDIN_NAME} ended before {name} was entered");
                return Err(append_no_input_hint(Error::Input(message)));
            };
            let line = SourceText::decode(STDIN_NAME.into(), &line)?;
            let result = parse_response(parameter, flags, &line, settings);
            match result.and_then(|()| validate_partial_settings(parameters, settings)) {
                Ok(()) => preamble.clear(),
                Err(error) => {
                    preamble = format!("  {error}\n");
                    settings.remove(parameter);
                }
            }
        }
    }
    Ok(())
}

/// Validates the values entered so far. Populations not yet entered are 0, so a capacity error
/// refers to the latest value.
fn validate_partial_settings(parameters: &[Parameter], settings: &Settings) -> Result<()> {
    let mut partial = settings.clone();
    for parameter in parameters {
        if let Kind::Count = parameter.kind {
            partial.set_if_absent(parameter, Value::Whole(0), Source::Default);
        }
    }
    wator::WatorModel.build_scenario(&partial)?;
    Ok(())
}

fn prompt_line(prompt: String) -> Option<Vec<u8>> {
    write_stderr(prompt);
    let mut line = Vec::new();
    match io::stdin().lock().read_until(b'\n', &mut line) {
        Ok(1..) => Some(line),
        Ok(0) | Err(_) => {
            write_stderr("\n");
            None
        }
    }
}

fn parse_response(
    parameter: &Parameter,
    flags: &[Parameter],
    line: &SourceText,
    settings: &mut Settings,
) -> Result<()> {
    let response = line.content.trim();
    if response.is_empty() {
        settings.apply_defaults(&[*parameter], Source::Default);
        return Ok(());
    }
    build_schema(&[*parameter], flags)
        .load(line, settings)
        .and_then(|diagnostics| diagnostics.check_assignments(settings))
        .map_err(|_| {
            Error::invalid_input(parameter.name, parameter.kind, quote_truncated(response))
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wator::{OCEAN_SIZE, PROMPTED_PARAMETERS};

    /// Returns the three populations after entering `keystrokes` for a 15x15 ocean.
    fn enter_populations(keystrokes: &str) -> Result<Vec<u64>> {
        let parameters = &PROMPTED_PARAMETERS[..3];
        let mut settings = Settings::default();
        settings.apply_defaults(&[OCEAN_SIZE], Source::Default);
        let mut lines = keystrokes.lines();
        prompt_for_values(parameters, parameters, &mut settings, |_| {
            lines.next().map(Vec::from)
        })?;
        parameters
            .iter()
            .map(|parameter| settings.count(parameter))
            .collect()
    }

    #[test]
    fn empty_line_selects_default_and_invalid_value_is_prompted_again() {
        assert_eq!(
            enter_populations("\nmany\n-3\n1 2\n9 sharks\n9 percent\n7 tunas\n10%\n").unwrap(),
            [11, 7, 22]
        );
    }

    #[test]
    fn only_value_that_exceeds_capacity_is_prompted_again() {
        assert_eq!(
            enter_populations("200\n\n25\n201\n200\n").unwrap(),
            [200, 25, 200]
        );
    }

    #[test]
    fn end_of_input_error_names_missing_parameter() {
        assert!(
            enter_populations("3\n")
                .unwrap_err()
                .to_string()
                .contains("before tunas was entered")
        );
    }
}
