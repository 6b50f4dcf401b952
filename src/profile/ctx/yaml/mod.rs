//! The text form of a contextual profile: YAML, and JSON as a special case of it.
//!
//! A general YAML parser will not do: LLVM takes a block list that starts on its key's line, which
//! the standard forbids and profiles written by hand often have.

mod lexer;
mod parser;
mod printout;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use read::{is_text, read_text};
pub use write::write_yaml;
