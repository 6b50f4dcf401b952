//! Why a file could not be opened, or a question not answered.

use crate::ir::Module;
use crate::syntax::SyntaxError;

/// A message for the user. For a bad file it names the file, the place, and what was expected.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Fault,
    /// The file has nothing to do with profiles or IR, as far as can be told.
    Foreign,
    /// The file is a module or a profile that cannot be used, which its owner will want to know.
    Unusable,
    /// The file is an archive that is not unpacked, and may hold anything.
    Packed,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            kind: Kind::Fault,
        }
    }

    pub(crate) fn foreign(file: &str, explanation: &str) -> Self {
        Self {
            message: format!("{file}: {explanation}"),
            kind: Kind::Foreign,
        }
    }

    pub(crate) fn unusable(file: &str, explanation: &str) -> Self {
        Self {
            kind: Kind::Unusable,
            ..Self::foreign(file, explanation)
        }
    }

    /// For a file that no reader takes, and that `is_meant` to be an input or is not.
    pub(crate) fn unread(file: &str, explanation: &str, is_meant: bool) -> Self {
        match is_meant {
            true => Self::unusable(file, explanation),
            false => Self::foreign(file, explanation),
        }
    }

    pub(crate) fn packed(file: &str, explanation: &str) -> Self {
        Self {
            kind: Kind::Packed,
            ..Self::foreign(file, explanation)
        }
    }

    /// For a module that cannot be read. The other modules are whole without it.
    pub(crate) fn into_unusable(self) -> Self {
        match self.kind {
            Kind::Foreign => self,
            _ => Self {
                kind: Kind::Unusable,
                ..self
            },
        }
    }

    pub(crate) fn is_foreign(&self) -> bool {
        matches!(self.kind, Kind::Foreign | Kind::Packed)
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn is_packed(&self) -> bool {
        self.kind == Kind::Packed
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn is_unusable(&self) -> bool {
        self.kind == Kind::Unusable
    }

    pub(crate) fn at_byte(file: &str, cause: &SyntaxError) -> Self {
        Self::new(format!("{file}: byte {}: {cause}", cause.offset))
    }

    pub(crate) fn at_line(file: &str, text: &str, cause: &SyntaxError) -> Self {
        Self::at_line_of_bytes(file, text.as_bytes(), cause)
    }

    pub(crate) fn at_line_of_bytes(file: &str, text: &[u8], cause: &SyntaxError) -> Self {
        // A fault at the very end is on the last line, not after it.
        let before = &text[..cause.offset.min(text.len().saturating_sub(1))];
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        Self::new(format!("{file}: line {line}: {cause}"))
    }

    pub(crate) fn in_module(module: &Module, cause: &SyntaxError) -> Self {
        match module.is_bitcode() {
            true => Self::at_byte(module.name(), cause),
            false => Self::at_line(&module.file, &module.text, cause),
        }
    }
}

/// An [`Error`] with a message as `format!` makes it.
macro_rules! fault {
    ($($message:tt)+) => {
        $crate::workspace::Error::new(format!($($message)+))
    };
}

/// Returns such an error.
macro_rules! bail {
    ($($message:tt)+) => {
        return Err($crate::workspace::Error::new(format!($($message)+)))
    };
}

pub(crate) use {bail, fault};
