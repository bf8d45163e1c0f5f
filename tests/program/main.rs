//! Integration tests. Each runs the real binary in its own temporary directory.
//!
//! Only `golden` and the modules with `rules` in their name depend on the rules. The other tests
//! pass under any rules, and with any added parameter, species or state.

mod creatures;
mod csv;
mod events;
mod example_rules;
mod extending;
mod failures;
mod golden;
mod harness;
mod input_files;
mod process;
mod rules;
mod runs;
mod sweep_statistics;
mod sweeps;
#[cfg(target_os = "linux")]
mod terminal;
mod wator_input;
