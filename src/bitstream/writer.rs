//! Writes a bitstream into memory.

use super::{
    BLOCK_ID_CHUNK, END_BLOCK, ENTER_BLOCK, PLAIN_RECORD, RECORD_CHUNK, TAG_WIDTH_CHUNK,
    TOP_LEVEL_TAG_WIDTH, WORD,
};

/// Without abbreviations, no block needs wider tags than the top level has.
const TAG_WIDTH: u32 = TOP_LEVEL_TAG_WIDTH;
const WORD_BYTES: usize = WORD as usize / 8;

pub struct Writer {
    bytes: Vec<u8>,
    /// Bits that do not yet fill a word.
    pending: u64,
    pending_width: u32,
    /// Where the contents of each open block start. Its length goes in the word before.
    block_starts: Vec<usize>,
}

impl Writer {
    pub fn new(magic: [u8; WORD_BYTES]) -> Self {
        Self {
            bytes: magic.to_vec(),
            pending: 0,
            pending_width: 0,
            block_starts: Vec::new(),
        }
    }

    pub fn enter_block(&mut self, id: u64) {
        self.fixed(ENTER_BLOCK, TAG_WIDTH);
        self.variable(id, BLOCK_ID_CHUNK);
        self.variable(TAG_WIDTH.into(), TAG_WIDTH_CHUNK);
        self.align();
        self.fixed(0, WORD);
        self.block_starts.push(self.bytes.len());
    }

    pub fn end_block(&mut self) {
        self.fixed(END_BLOCK, TAG_WIDTH);
        self.align();
        let start = self.block_starts.pop().expect("a block is open");
        let words = ((self.bytes.len() - start) / WORD_BYTES) as u32;
        self.bytes[start - WORD_BYTES..start].copy_from_slice(&words.to_le_bytes());
    }

    pub fn record(&mut self, code: u64, operands: &[u64]) {
        self.fixed(PLAIN_RECORD, TAG_WIDTH);
        self.variable(code, RECORD_CHUNK);
        self.variable(operands.len() as u64, RECORD_CHUNK);
        for &operand in operands {
            self.variable(operand, RECORD_CHUNK);
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        debug_assert!(self.block_starts.is_empty(), "a block is still open");
        self.align();
        self.bytes
    }

    fn align(&mut self) {
        self.fixed(0, (WORD - self.pending_width) % WORD);
    }

    fn fixed(&mut self, value: u64, width: u32) {
        self.pending |= value << self.pending_width;
        self.pending_width += width;
        if self.pending_width >= WORD {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            self.pending >>= WORD;
            self.pending_width -= WORD;
        }
    }

    fn variable(&mut self, mut value: u64, chunk_width: u32) {
        let more = 1 << (chunk_width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, chunk_width);
            value >>= chunk_width - 1;
        }
        self.fixed(value, chunk_width);
    }
}
