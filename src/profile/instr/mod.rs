//! Classic IR-level profiles: one list of counters for each function, with no contexts.
//!
//! The three formats of one run read as equal [`InstrProfile`]s.

mod bytes;
mod indexed;
mod model;
mod raw;
mod sum;
#[cfg(test)]
mod tests;
mod text;
mod values;
mod version;

pub use model::{InstrProfRecord, InstrProfile, Placement, Repeats};
pub use raw::{RunSum, has_magic as is_raw};
pub use text::{is_text, read_text};

use super::format::INDEXED_MAGIC;
use super::other_kinds::OtherKind;
use crate::syntax::SyntaxError;

/// Why a file that starts like a classic profile gives none.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error(transparent)]
    OtherKind(#[from] OtherKind),
}

/// Whether the file starts like a `.profdata` or a `.profraw`.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(INDEXED_MAGIC) || raw::has_magic(bytes)
}

/// Reads a `.profdata` or a `.profraw`.
pub fn read_binary(bytes: &[u8]) -> Result<InstrProfile, ReadError> {
    match bytes.starts_with(INDEXED_MAGIC) {
        true => indexed::read(bytes),
        false => raw::read(bytes),
    }
}
