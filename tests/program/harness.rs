//! Locates the binaries, and runs them in temporary directories.

use std::env::consts::{ARCH, EXE_EXTENSION};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::process::ProcessOutput;

/// Returns the path in the environment variable `name`, which cargo sets when it runs a test. A
/// path compiled in with `env!` would be wrong after the project is moved.
fn read_path_variable(name: &str) -> PathBuf {
    std::path::absolute(std::env::var_os(name).expect(name)).unwrap()
}

/// Returns the path of the `foodweb` binary, built with the current rules and species.
pub fn locate_foodweb() -> PathBuf {
    read_path_variable("CARGO_BIN_EXE_foodweb")
}

/// Resolves `path` relative to the project's root.
pub fn resolve_project_path(path: &str) -> PathBuf {
    read_path_variable("CARGO_MANIFEST_DIR").join(path)
}

/// Builds the example `name` in the profile of the `foodweb` binary, and returns its path.
pub fn build_example(name: &str) -> PathBuf {
    let foodweb = locate_foodweb();
    let profile_directory = foodweb.parent().unwrap();
    // `cargo test` builds the examples, but not when it has a test filter.
    if is_native_build() {
        let mut cargo = build_piped_command(&read_path_variable("CARGO"));
        cargo
            .args(["build", "--quiet", "--example", name])
            .args(
                profile_directory
                    .ends_with("release")
                    .then_some("--release"),
            )
            .arg("--target-dir")
            .arg(profile_directory.parent().unwrap());
        ProcessOutput::from_command(&mut cargo).expect_success();
    }
    let file = Path::new(name).with_extension(EXE_EXTENSION);
    profile_directory.join("examples").join(file)
}

/// Whether the tests were compiled for cargo's host. If not, they run in an emulator such as Wine,
/// and cannot use cargo to build for their own target.
fn is_native_build() -> bool {
    let cargo = read_path_variable("CARGO");
    if cargo.extension().unwrap_or_default() != EXE_EXTENSION {
        return false;
    }
    let version = ProcessOutput::from_command(build_piped_command(&cargo).arg("-vV"));
    version.expect_success().contains(&format!("host: {ARCH}"))
}

fn build_piped_command(program: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// Runs `foodweb` with `arguments` in an empty directory.
pub fn run_program(arguments: &str) -> ProcessOutput {
    TestDirectory::new().run(arguments)
}

/// Replaces each run of whitespace in `text` by one space.
pub fn normalize_whitespace(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// A temporary working directory for a program.
pub struct TestDirectory {
    directory: TempDir,
    program: PathBuf,
}

impl TestDirectory {
    pub fn new() -> Self {
        Self::for_program(&locate_foodweb())
    }

    pub fn for_program(program: &Path) -> Self {
        Self {
            directory: TempDir::new().unwrap(),
            program: program.into(),
        }
    }

    /// Writes `content` to the file `name` in the directory.
    pub fn with_file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path().join(name), content).unwrap();
        self
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }

    pub fn run(&self, arguments: &str) -> ProcessOutput {
        ProcessOutput::from_command(&mut self.build_command(arguments))
    }

    /// Builds a command with piped output from `arguments`, which may end in `< file`. A path that
    /// starts with `tests/` is relative to the project's root.
    pub fn build_command(&self, arguments: &str) -> Command {
        let resolve = |word: &str| {
            if word.starts_with("tests/") {
                resolve_project_path(word)
            } else {
                word.into()
            }
        };
        let mut command = build_piped_command(&self.program);
        command.current_dir(self.path());
        let mut words = arguments.split_whitespace();
        command.args(words.by_ref().take_while(|&word| word != "<").map(resolve));
        if let Some(file) = words.next() {
            command.stdin(File::open(self.path().join(resolve(file))).unwrap());
        }
        command
    }
}
