//! What every reader reports when its input is cut off or malformed.

/// A fault in the input. The workspace adds the file's name and, for text, the line.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// In bytes, from the start of what the reader was given.
    pub offset: usize,
    /// Says what was expected there, in lower case and without a full stop.
    pub message: String,
}

impl SyntaxError {
    /// For a fault in a part that starts so far into its file.
    pub fn moved_up(self, distance: usize) -> Self {
        Self::new(self.offset + distance, self.message)
    }

    pub fn new(offset: usize, message: impl Into<String>) -> Self {
        Self {
            offset,
            message: message.into(),
        }
    }
}
