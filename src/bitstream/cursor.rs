//! Reads a bitstream one entry at a time.

use super::{
    BLOCK_ID_CHUNK, END_BLOCK, ENTER_BLOCK, PLAIN_RECORD, RECORD_CHUNK, TAG_WIDTH_CHUNK,
    TOP_LEVEL_TAG_WIDTH, WORD,
};
use crate::syntax::SyntaxError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// The start of the block with this id. The cursor is now inside it.
    Block(u64),
    /// A record with this code. [`Cursor::operands`] has the rest.
    Record(u64),
    /// The end of the innermost block.
    End,
}

/// A block, or the whole file around the outermost ones.
#[derive(Clone, Copy)]
struct Scope {
    tag_width: u32,
    end: u64,
}

/// A position in a bitstream. It holds every block to its declared length, so a file that is cut
/// off or damaged cannot pass for a shorter one.
pub struct Cursor<'a> {
    bytes: &'a [u8],
    /// In bits, which can outgrow a 32-bit `usize`. Never past `scope.end`.
    position: u64,
    scope: Scope,
    outer_scopes: Vec<Scope>,
    operands: Vec<u64>,
}

impl<'a> Cursor<'a> {
    /// Starts at byte `start`, which lets the caller step over a magic number.
    pub fn new(bytes: &'a [u8], start: usize) -> Self {
        Self {
            bytes,
            position: start.min(bytes.len()) as u64 * 8,
            scope: Scope {
                tag_width: TOP_LEVEL_TAG_WIDTH,
                end: bytes.len() as u64 * 8,
            },
            outer_scopes: Vec::new(),
            operands: Vec::new(),
        }
    }

    /// The byte in which the next entry starts.
    pub fn offset(&self) -> usize {
        (self.position / 8) as usize
    }

    /// The operands of the latest record.
    pub fn operands(&self) -> &[u64] {
        &self.operands
    }

    pub fn next_entry(&mut self) -> Result<Entry, SyntaxError> {
        let offset = self.offset();
        match self.fixed(self.scope.tag_width)? {
            END_BLOCK => self.end_block(offset),
            ENTER_BLOCK => self.enter_block(offset),
            PLAIN_RECORD => self.record(offset),
            _ => Err(SyntaxError::new(
                offset,
                "expected a block or a plain record, found an abbreviation",
            )),
        }
    }

    /// Leaves the innermost block without reading the rest of it.
    pub fn skip_block(&mut self) {
        self.position = self.scope.end;
        self.scope = self.outer_scopes.pop().unwrap_or(self.scope);
    }

    fn enter_block(&mut self, offset: usize) -> Result<Entry, SyntaxError> {
        let id = self.variable(BLOCK_ID_CHUNK)?;
        let tag_width = self.variable(TAG_WIDTH_CHUNK)?;
        if !(2..=u64::from(WORD)).contains(&tag_width) {
            let message = format!("expected an abbreviation width of 2 to 32, found {tag_width}");
            return Err(SyntaxError::new(offset, message));
        }
        self.align()?;
        let length = self.fixed(WORD)? * u64::from(WORD);
        if length > self.remaining() {
            return Err(self.oversized_block(offset, length));
        }
        self.outer_scopes.push(self.scope);
        self.scope = Scope {
            tag_width: tag_width as u32,
            end: self.position + length,
        };
        Ok(Entry::Block(id))
    }

    fn end_block(&mut self, offset: usize) -> Result<Entry, SyntaxError> {
        let Some(outer) = self.outer_scopes.pop() else {
            return Err(SyntaxError::new(offset, "expected the start of a block"));
        };
        self.align()?;
        if self.remaining() > 0 {
            let message = format!("expected the block to go on to byte {}", self.scope.end / 8);
            return Err(SyntaxError::new(offset, message));
        }
        self.scope = outer;
        Ok(Entry::End)
    }

    fn record(&mut self, offset: usize) -> Result<Entry, SyntaxError> {
        let code = self.variable(RECORD_CHUNK)?;
        let count = self.variable(RECORD_CHUNK)?;
        if count > self.remaining() / u64::from(RECORD_CHUNK) {
            let message = format!("expected a record that fits its block, found {count} operands");
            return Err(SyntaxError::new(offset, message));
        }
        self.operands.clear();
        for _ in 0..count {
            let operand = self.variable(RECORD_CHUNK)?;
            self.operands.push(operand);
        }
        Ok(Entry::Record(code))
    }

    fn remaining(&self) -> u64 {
        self.scope.end - self.position
    }

    fn align(&mut self) -> Result<(), SyntaxError> {
        let padding = self.position.next_multiple_of(WORD.into()) - self.position;
        self.fixed(padding as u32).map(drop)
    }

    /// Reads a number of at most 32 bits.
    #[inline]
    fn fixed(&mut self, width: u32) -> Result<u64, SyntaxError> {
        if u64::from(width) > self.remaining() {
            return Err(self.overrun());
        }
        let rest = &self.bytes[self.offset()..];
        let window = rest.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; 8];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        let bits = u64::from_le_bytes(window) >> (self.position % 8);
        self.position += u64::from(width);
        Ok(bits & ((1 << width) - 1))
    }

    #[inline]
    fn variable(&mut self, chunk_width: u32) -> Result<u64, SyntaxError> {
        let offset = self.offset();
        let more = 1 << (chunk_width - 1);
        let (mut value, mut shift) = (0, 0);
        loop {
            let chunk = self.fixed(chunk_width)?;
            let digits = chunk & !more;
            if shift >= u64::BITS || digits.leading_zeros() < shift {
                return Err(SyntaxError::new(offset, "expected a number below 2^64"));
            }
            value |= digits << shift;
            if chunk & more == 0 {
                return Ok(value);
            }
            shift += chunk_width - 1;
        }
    }

    #[cold]
    fn overrun(&self) -> SyntaxError {
        if self.outer_scopes.is_empty() {
            SyntaxError::new(
                self.bytes.len(),
                "expected a block, but the file is cut off",
            )
        } else {
            let message = format!("expected the block to end by byte {}", self.scope.end / 8);
            SyntaxError::new(self.offset(), message)
        }
    }

    #[cold]
    fn oversized_block(&self, offset: usize, length: u64) -> SyntaxError {
        if self.outer_scopes.is_empty() {
            let size = (self.position + length) / 8;
            let message = format!("expected at least {size} bytes, but the file is cut off");
            SyntaxError::new(self.bytes.len(), message)
        } else {
            SyntaxError::new(offset, "expected a block that fits the block around it")
        }
    }
}
