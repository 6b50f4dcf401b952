//! The top level of bitcode: its wrapper, its modules and their string tables.

use std::ops::Range;

use super::codes::{block, identification};
use super::fields::Fields;
use crate::bitstream::{Bookmark, Cursor, Entry};
use crate::syntax::SyntaxError;

const MAGIC: &[u8] = b"BC\xC0\xDE";
/// On Apple's targets. A version follows, then the offset and the size of the bitcode.
const WRAPPER_MAGIC: &[u8] = b"\xDE\xC0\x17\x0B";
const WRAPPER_SIZE: usize = 20;

pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || bytes.starts_with(WRAPPER_MAGIC)
}

/// A module. Its places count from the start of its stream.
pub struct Part {
    pub start: Bookmark,
    /// In bytes, with its share of the string table.
    pub size: usize,
    pub strings: Option<Range<usize>>,
}

/// Where it lies, from one magic number up to the next, and its modules.
type Stream = (Range<usize>, Vec<Part>);

/// A linker puts the bitcode of its objects end to end, with padding between.
pub fn streams(bytes: &[u8]) -> Result<Vec<Stream>, SyntaxError> {
    let (mut streams, mut position) = (Vec::new(), 0);
    let is_content = |byte: &u8| !b"\0\n".contains(byte);
    while let Some(padding) = bytes[position..].iter().position(is_content) {
        let Range { start, end } = unwrap(bytes, position + padding)?;
        let (length, parts) = parts(&bytes[start..end]).map_err(|it| it.moved_up(start))?;
        position = start + length;
        streams.push((start..position, parts));
    }
    Ok(streams)
}

/// Where the stream at `start` begins, and how far it can go.
fn unwrap(bytes: &[u8], start: usize) -> Result<Range<usize>, SyntaxError> {
    if !bytes[start..].starts_with(WRAPPER_MAGIC) {
        return Ok(start..bytes.len());
    }
    let words = bytes[start..].as_chunks().0;
    let word = |at: usize| words.get(at).map_or(0, |&it| u32::from_le_bytes(it).into());
    let [offset, size]: [u64; 2] = [word(2), word(3)];
    let end = start as u64 + (offset + size).max(WRAPPER_SIZE as u64);
    if end > bytes.len() as u64 {
        let message = format!("expected at least {end} bytes, but the file is cut off");
        return Err(SyntaxError::new(bytes.len(), message));
    }
    Ok(start + offset as usize..end as usize)
}

/// Returns the stream's length too.
fn parts(bytes: &[u8]) -> Result<(usize, Vec<Part>), SyntaxError> {
    if !bytes.starts_with(MAGIC) {
        let message = "expected a block, or the start of bitcode";
        return Err(SyntaxError::new(0, message));
    }
    let (mut cursor, mut parts) = (Cursor::new(bytes, MAGIC.len()), Vec::new());
    // A string table serves the modules since the last one.
    let (mut unserved, mut awaits_module) = (0, true);
    // Neither padding nor a magic number starts with the tag of a block.
    while awaits_module || bytes.get(cursor.offset()).is_some_and(|byte| byte & 3 == 1) {
        match cursor.next_entry()? {
            Entry::Block(block::IDENTIFICATION) => {
                check_epoch(&mut cursor)?;
                awaits_module = true;
            }
            Entry::Block(block::MODULE) => {
                let start = cursor.bookmark();
                cursor.skip_block();
                parts.push(Part {
                    size: cursor.offset() - start.offset(),
                    start,
                    strings: None,
                });
                awaits_module = false;
            }
            Entry::Block(block::STRING_TABLE) => {
                let mut strings = 0..0;
                while cursor.next_record()?.is_some() {
                    strings = cursor.blob();
                }
                let served = &mut parts[unserved..];
                let share = strings.len() / served.len().max(1);
                for part in served {
                    (part.size, part.strings) = (part.size + share, Some(strings.clone()));
                }
                unserved = parts.len();
            }
            Entry::Block(_) => cursor.skip_block(),
            Entry::Record(_) | Entry::End => return Err(cursor.error("expected a block")),
        }
    }
    Ok((cursor.offset(), parts))
}

/// LLVM would change the epoch if it broke the format.
fn check_epoch(cursor: &mut Cursor) -> Result<(), SyntaxError> {
    while let Some(code) = cursor.next_record()? {
        let epoch = Fields(cursor.operands()).get(0);
        if code == identification::EPOCH && epoch != 0 {
            return Err(cursor.error(format!(
                "expected bitcode of epoch 0, found {epoch}; open the text that `llvm-dis` prints"
            )));
        }
    }
    Ok(())
}
