//! Finds the input files in their directory, and reports missing or misnamed ones.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::config::{
    Diagnostics, Lines, NumberSyntax, SizeLimit, SourceText, split_words, strip_bullet,
};
use crate::error::{escape_control_chars, quote_truncated};
use crate::parameter::{Parameter, Source};
use crate::{Error, Result};

/// The source of the values of a missing file.
pub const ASSIGNMENT_DEFAULTS_SOURCE: Source = Source::File("Figure 2");
/// The species that the assignment defines, in the order of `manager.txt`.
pub const REQUIRED_SPECIES: [&str; 2] = ["aphids", "ladybugs"];
/// The parameters that the assignment defines, which the species' files must contain.
pub const REQUIRED_PARAMETERS: [&str; 8] = [
    "aphid-move",
    "aphid-kill",
    "aphid-help",
    "aphid-birth",
    "ladybug-move",
    "ladybug-turn",
    "ladybug-kill",
    "ladybug-birth",
];

pub struct InputDirectory<'a> {
    path: &'a Path,
    /// All flags of the run. A label in a file may name any of them.
    pub flags: &'a [Parameter],
    /// The population parameter of each species.
    pub species: &'a [Parameter],
    pub diagnostics: Diagnostics,
}

impl<'a> InputDirectory<'a> {
    /// An empty `path` is the current directory.
    pub fn new(path: &'a Path, flags: &'a [Parameter], species: &'a [Parameter]) -> Self {
        Self {
            path,
            flags,
            species,
            diagnostics: Diagnostics::default(),
        }
    }

    /// Reads the file `name`, ignoring letter case. If it is missing, warns that `fallback` is
    /// used.
    pub fn open(
        &mut self,
        name: &str,
        limit: SizeLimit,
        fallback: Source,
    ) -> Result<Option<SourceText>> {
        if let Some(path) = self.find_file(name)? {
            return SourceText::open(&path, limit).map(Some);
        }
        let missing = escape_control_chars(self.path.join(name));
        let values = if fallback == ASSIGNMENT_DEFAULTS_SOURCE {
            "the values of Figure 2"
        } else {
            "the default values"
        };
        let warning = format!("{missing} was not found; using {values}");
        self.diagnostics.warnings.push(warning);
        Ok(None)
    }

    /// Rejects the file of `species` if its first or last line is only the name of another species.
    pub fn check_species_title(&self, text: &SourceText, species: &str) -> Result<()> {
        let lines = Lines::new(&text.content, NumberSyntax::default());
        for line in [lines.clone().next(), lines.last()].into_iter().flatten() {
            let title = strip_bullet(line.text).trim_suffix(".txt");
            if let [word] = &split_words(title)[..]
                && !title.contains(char::is_numeric)
                && let Some(named) = self
                    .species
                    .iter()
                    .find(|count| is_same_name(word, count.name))
                && named.name != species
            {
                let message = format!(
                    "{} names the {}, but this file holds the values of the {species}; \
                     check that it is the right file, and correct or delete the line",
                    quote_truncated(line.text),
                    named.name
                );
                return Err(text.line_error(line.number, message));
            }
        }
        Ok(())
    }

    fn find_file(&self, name: &str) -> Result<Option<PathBuf>> {
        let exact = self.path.join(name);
        if exact.symlink_metadata().is_ok() {
            return Ok(Some(exact));
        }
        let reject = |reason| {
            Err(Error::Input(format!(
                "{}: {reason}",
                escape_control_chars(&exact)
            )))
        };

        let names = self.list_file_names()?;
        let matches: Vec<_> = names
            .iter()
            .filter(|file_name| file_name.eq_ignore_ascii_case(name))
            .collect();
        match matches[..] {
            [] => {}
            [only] => return Ok(Some(self.path.join(only))),
            [first, second, ..] => {
                return reject(format!(
                    "both {} and {} match this name; delete or rename one",
                    quote_truncated(first),
                    quote_truncated(second)
                ));
            }
        }
        let is_misnamed = |file_name: &&OsString| {
            is_misnamed_variant(name, &file_name.to_string_lossy())
                && self.path.join(file_name).is_file()
        };
        match names.iter().find(is_misnamed) {
            Some(misnamed) => reject(format!(
                "the file is missing, but {} exists; save that as plain text named {name}, \
                 or move it elsewhere to use the defaults",
                quote_truncated(misnamed)
            )),
            None => Ok(None),
        }
    }

    /// Returns the names sorted, so that an error names the same file on every machine.
    fn list_file_names(&self) -> Result<Vec<OsString>> {
        let entries = fs::read_dir(Path::new(".").join(self.path)).map_err(|cause| {
            let directory = quote_truncated(self.path);
            Error::Input(format!(
                "--dir: cannot open the directory {directory}: {cause}"
            ))
        })?;
        let mut names: Vec<_> = entries.flatten().map(|entry| entry.file_name()).collect();
        names.sort();
        Ok(names)
    }
}

/// Whether `file_name` is a misspelling of the input file `name`. Backups, CSV results, source
/// files and names without an extension do not match.
fn is_misnamed_variant(name: &str, file_name: &str) -> bool {
    const EXTENSIONS: [&str; 7] = ["txt", "text", "rtf", "conf", "config", "cfg", "ini"];
    let file_name = file_name.to_lowercase();
    let Some((stem, extensions)) = file_name.trim().split_once(['.', ' ', '_', '-']) else {
        return false;
    };
    let mut extensions = extensions.trim_start_matches(['.', ' ']).split('.');
    is_same_name(stem.trim_suffix("config"), name.trim_suffix(".txt"))
        && extensions.all(|extension| EXTENSIONS.contains(&extension))
}

/// Whether the lowercase `word` is `name` in the singular or plural. A ladybird is a ladybug.
fn is_same_name(word: &str, name: &str) -> bool {
    let normalize = |name: &str| name.trim_end_matches('s').replace("ladybird", "ladybug");
    normalize(word) == normalize(name)
}
