//! Why a file could not be opened, or a question not answered.

use crate::ir::Module;
use crate::syntax::SyntaxError;

/// A message for the user. For a bad file it names the file, the place, and what was expected.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    /// The file is not faulty, only of a kind that is not read.
    pub(super) is_other_kind: bool,
}

impl Error {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            is_other_kind: false,
        }
    }

    pub(super) fn other_kind(file: &str, explanation: &str) -> Self {
        Self {
            message: format!("{file}: {explanation}"),
            is_other_kind: true,
        }
    }

    pub(super) fn at_byte(file: &str, cause: &SyntaxError) -> Self {
        Self::new(format!("{file}: byte {}: {cause}", cause.offset))
    }

    pub(super) fn at_line(file: &str, text: &str, cause: &SyntaxError) -> Self {
        // A fault at the very end is on the last line, not after it.
        let before = &text.as_bytes()[..cause.offset.min(text.len().saturating_sub(1))];
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        Self::new(format!("{file}: line {line}: {cause}"))
    }

    pub(super) fn in_module(module: &Module, cause: &SyntaxError) -> Self {
        Self::at_line(&module.file, &module.text, cause)
    }
}
