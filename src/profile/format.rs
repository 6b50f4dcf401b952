//! How a profile was written, which says whether a program or a tool wrote it.

use memchr::memmem;

use super::ctx::is_bitstream;

pub(super) const INDEXED_MAGIC: &[u8; 8] = b"\xfflprofi\x81";

/// Each is closer to the run than the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Encoding {
    Raw,
    /// The collector's.
    Json,
    /// Several raw profiles in one file, from shared libraries or from `cat`.
    Concatenated,
    #[default]
    Bitstream,
    /// Or a binary sample profile.
    Indexed,
    Yaml,
    Text,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Format {
    pub encoding: Encoding,
    pub is_compressed: bool,
}

impl Encoding {
    /// Of a file that has been read as a profile.
    pub fn of_binary(bytes: &[u8]) -> Self {
        match bytes.first_chunk::<8>() {
            _ if is_bitstream(bytes) => Self::Bitstream,
            Some(magic) if magic != INDEXED_MAGIC => match memmem::rfind(bytes, magic) {
                Some(0) => Self::Raw,
                _ => Self::Concatenated,
            },
            _ => Self::Indexed,
        }
    }

    pub fn of_contextual_text(text: &str) -> Self {
        let rest = text.trim_start_matches(|c: char| c.is_whitespace() || "[{".contains(c));
        match rest.starts_with('"') {
            true => Self::Json,
            false => Self::Yaml,
        }
    }

    /// No tool writes a sum of other files in this encoding.
    pub fn is_from_a_program(self) -> bool {
        matches!(self, Self::Raw | Self::Json)
    }
}
