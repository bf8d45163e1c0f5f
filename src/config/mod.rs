//! Parses the input files and Wa-Tor's input values.
//!
//! Values are assigned by position. Only a parameter's name can change that, and a file with two
//! possible readings is rejected. There are three passes:
//!
//! 1. `lexer` splits a text into lines and number tokens.
//! 2. `labels` classifies the text around a token as a name or as prose.
//! 3. `parameter_file` parses a species' file or Wa-Tor's input, and `manager_file` parses
//!    `manager.txt`. The remaining modules are checks that both use.

mod candidates;
mod comments;
mod diagnostics;
pub mod directory;
mod labels;
mod lexer;
pub mod manager_file;
mod order;
mod parameter_file;
mod source;
#[cfg(test)]
pub mod testing;
mod units;
mod unused_lines;
mod values;

pub use candidates::{Binding, check_candidates};
pub use comments::NameComments;
pub use diagnostics::Diagnostics;
pub use labels::{AliasSet, LabelMatch, NameMatcher, split_words};
pub use lexer::{
    CLOSING_BRACKETS, Comment, Line, Lines, NumberSyntax, NumberToken, OPENING_BRACKETS,
    strip_bullet,
};
pub use order::find_first_mismatch;
pub use parameter_file::FileSchema;
pub use source::{STDIN_NAME, SizeLimit, SourceText};
pub use unused_lines::UnusedLineChecker;
pub use values::{PrefixPolicy, ValueTokens, format_skipped_line_hint};
