//! A lookup table that reproduces the plain scan several times as fast. It contains no rules.
//!
//! A table can represent only some rules, and checking every pair of cells at start-up would take
//! years. The check is therefore a test that `.ci/run` runs, and the table is used only if the
//! source code has the hash that passed it. After any edit, the plain scan runs.

mod grid;
mod offsets;
mod packed;
mod table;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use grid::{LookupTables, PackedGrid};
pub use packed::{pack, supports_periods};

macro_rules! sources {
    ($($file:literal,)+) => { &[$(include_str!(concat!("../../", $file, ".rs"))),+] };
}

/// All source files that can affect a step in either scan. Parameter declarations cannot.
const HASHED_SOURCES: &[&str] = sources![
    "wator/rules",
    "wator/scan",
    "wator/torus",
    "wator/turn",
    "wator/ocean",
    "wator/population",
    "wator/model",
    "wator/mod",
    "wator/lookup_table/offsets",
    "wator/lookup_table/packed",
    "wator/lookup_table/table",
    "wator/lookup_table/grid",
    "rng",
    "simulation/event",
    "size",
];

/// The hash of the sources that the table was verified against.
const VERIFIED_HASH: u64 = 0x1d838e0f75157eee;

/// Whether the compiled sources are the verified ones.
pub static IS_SOURCE_VERIFIED: LazyLock<bool> =
    LazyLock::new(|| hash_sources(HASHED_SOURCES) == VERIFIED_HASH);

/// Returns the FNV-1a hash of `sources`, ignoring indentation, empty lines and comments.
fn hash_sources(sources: &[&str]) -> u64 {
    let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
    let mut mix = |byte: u8| hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    for line in sources.iter().flat_map(|file| file.lines()) {
        let code = line.split("//").next().unwrap_or(line).trim();
        if code.is_empty() {
            continue;
        }
        mix(b'\n');
        for byte in code.bytes() {
            mix(byte);
        }
    }
    hash
}
