//! The builds of foodweb that the benchmarks run.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

static PROJECT_DIRECTORY: LazyLock<PathBuf> =
    LazyLock::new(|| read_path_variable("CARGO_MANIFEST_DIR"));
static RELEASE: LazyLock<PathBuf> = LazyLock::new(|| read_path_variable("CARGO_BIN_EXE_foodweb"));
/// The directory for additional builds, next to the release binary.
static TEMP_DIRECTORY: LazyLock<PathBuf> = LazyLock::new(|| RELEASE.with_file_name("bench-builds"));

static SPIDER: LazyLock<PathBuf> =
    LazyLock::new(|| build_release(&PROJECT_DIRECTORY, "--example=spider").join("examples/spider"));
static MIMALLOC: LazyLock<PathBuf> = LazyLock::new(|| {
    // Copied, because the build of `EDITED` writes to the same path.
    let binary = build_release(&PROJECT_DIRECTORY, "--features=mimalloc").join("foodweb");
    let copy = binary.with_file_name("foodweb-mimalloc");
    fs::copy(binary, &copy).expect("a copy of the binary");
    copy
});
static EDITED: LazyLock<PathBuf> = LazyLock::new(|| {
    let copy = TEMP_DIRECTORY.join("edited");
    write_edited_copy(&copy).expect("a copy of the project");
    build_release(&copy, "--bin=foodweb").join("foodweb")
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Program {
    Release,
    /// `cargo run`. The measured time includes cargo's start-up.
    Dev,
    /// A release build with the feature `mimalloc`.
    Mimalloc,
    Spider,
    /// A build with an edit to Wa-Tor's rules, which selects the plain scan.
    Edited,
}

impl Program {
    /// Returns the command that starts this program, without arguments.
    pub fn build_command(self) -> Command {
        match self {
            Self::Release => Command::new(&*RELEASE),
            Self::Dev => build_cargo_command(&PROJECT_DIRECTORY, "run", "--"),
            Self::Mimalloc => Command::new(&*MIMALLOC),
            Self::Spider => Command::new(&*SPIDER),
            Self::Edited => Command::new(&*EDITED),
        }
    }
}

/// Returns the path in the environment variable `name`, which cargo sets when it runs a benchmark.
fn read_path_variable(name: &str) -> PathBuf {
    std::env::var_os(name).expect(name).into()
}

fn build_cargo_command(project: &Path, subcommand: &str, argument: &str) -> Command {
    let mut cargo = Command::new(read_path_variable("CARGO"));
    cargo
        .args([subcommand, "--quiet", "--manifest-path"])
        .arg(project.join("Cargo.toml"))
        .arg(argument);
    cargo
}

/// Builds `project` in the release profile with `cargo_flag`, and returns the output directory.
fn build_release(project: &Path, cargo_flag: &str) -> PathBuf {
    let directory = TEMP_DIRECTORY.join("builds");
    let status = build_cargo_command(project, "build", cargo_flag)
        .args(["--release", "--target-dir"])
        .arg(&directory)
        .status();
    assert!(
        status.is_ok_and(|status| status.success()),
        "cannot build with {cargo_flag}"
    );
    directory.join("release")
}

/// Copies the project to `destination`, with an edit of Wa-Tor's rules that changes no output.
fn write_edited_copy(destination: &Path) -> io::Result<()> {
    for part in [
        "Cargo.toml",
        "Cargo.lock",
        "src",
        "benches",
        "docs/examples",
    ] {
        copy_recursively(&PROJECT_DIRECTORY.join(part), &destination.join(part))?;
    }
    File::options()
        .append(true)
        .open(destination.join("src/wator/rules.rs"))?
        .write_all(b"const _: () = ();\n")
}

fn copy_recursively(source: &Path, destination: &Path) -> io::Result<()> {
    if source.is_dir() {
        for entry in fs::read_dir(source)? {
            let name = entry?.file_name();
            copy_recursively(&source.join(&name), &destination.join(&name))?;
        }
        return Ok(());
    }
    if let Some(directory) = destination.parent() {
        fs::create_dir_all(directory)?;
    }
    fs::copy(source, destination)?;
    Ok(())
}
