//! LLVM's bit container: nested blocks of records. Knows no record's meaning.
//!
//! The cursor expands abbreviations. The writer defines none, as contextual profiles have none.

mod abbreviation;
mod bits;
mod cursor;
#[cfg(test)]
mod tests;
mod writer;

pub use bits::Bits;
pub use cursor::{Bookmark, Cursor, Entry};
pub use writer::Writer;

/// The block that describes other blocks, and the codes of its records.
pub mod block_info {
    pub const BLOCK: u64 = 0;
    pub const SELECT_BLOCK: u64 = 1;
    pub const BLOCK_NAME: u64 = 2;
    pub const RECORD_NAME: u64 = 3;
}

// The tag that starts each entry, which LLVM calls an abbreviation id.
const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const PLAIN_RECORD: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;

// Widths in bits. A chunk is one piece of a variable-width number; its top bit asks for another.
const TOP_LEVEL_TAG_WIDTH: u32 = 2;
const BLOCK_ID_CHUNK: u32 = 8;
const TAG_WIDTH_CHUNK: u32 = 4;
const RECORD_CHUNK: u32 = 6;
const WORD: u32 = 32;
