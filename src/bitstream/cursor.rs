//! Reads a bitstream one entry at a time.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::abbreviation::Abbreviation;
use super::bits::{Bits, Fault};
use super::{
    BLOCK_ID_CHUNK, DEFINE_ABBREVIATION, END_BLOCK, ENTER_BLOCK, FIRST_ABBREVIATION, PLAIN_RECORD,
    RECORD_CHUNK, TAG_WIDTH_CHUNK, TOP_LEVEL_TAG_WIDTH, WORD, block_info,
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

type Abbreviations = Arc<Vec<Abbreviation>>;
/// The abbreviations that blocks start with, by their id.
type Described = Arc<BTreeMap<u64, Abbreviations>>;

/// A block, or the whole file around the outermost ones.
#[derive(Debug, Clone, Default)]
struct Scope {
    id: Option<u64>,
    tag_width: u32,
    end: u64,
    /// Those that all blocks with its id have. Its own are numbered after them.
    inherited: Option<Abbreviations>,
    own: Option<Abbreviations>,
    /// In the block that describes others, which one it is describing.
    subject: Option<u64>,
}

/// A place inside a block, with all that it takes to read on from there.
#[derive(Debug, Clone)]
pub struct Bookmark {
    position: u64,
    scope: Scope,
    described: Described,
}

impl Bookmark {
    pub fn offset(&self) -> usize {
        (self.position / 8) as usize
    }
}

/// A position in a bitstream. It holds every block to its declared length, so a file that is cut
/// off or damaged cannot pass for a shorter one.
pub struct Cursor<'a> {
    bits: Bits<'a>,
    scope: Scope,
    outer_scopes: Vec<Scope>,
    /// The block that was left last.
    left: Scope,
    described: Described,
    entry_start: u64,
    operands: Vec<u64>,
    blob: Range<usize>,
}

impl<'a> Cursor<'a> {
    /// Starts at byte `start`, which lets the caller step over a magic number.
    pub fn new(bytes: &'a [u8], start: usize) -> Self {
        let scope = Scope {
            tag_width: TOP_LEVEL_TAG_WIDTH,
            end: bytes.len() as u64 * 8,
            ..Scope::default()
        };
        let position = start.min(bytes.len()) as u64 * 8;
        Self::at(bytes, position, scope, Arc::default())
    }

    /// Reads the rest of a block. `bytes` are those that the bookmark was made in.
    pub fn resume(bytes: &'a [u8], bookmark: &Bookmark) -> Self {
        let (scope, described) = (bookmark.scope.clone(), Arc::clone(&bookmark.described));
        let mut cursor = Self::at(bytes, bookmark.position, scope, described);
        cursor.outer_scopes = vec![Scope {
            end: bookmark.scope.end,
            ..Scope::default()
        }];
        cursor
    }

    fn at(bytes: &'a [u8], position: u64, scope: Scope, described: Described) -> Self {
        let mut bits = Bits::new(bytes);
        (bits.position, bits.end) = (position, scope.end);
        Self {
            bits,
            scope,
            outer_scopes: Vec::new(),
            left: Scope::default(),
            described,
            entry_start: 0,
            operands: Vec::new(),
            blob: 0..0,
        }
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            position: self.bits.position,
            scope: self.scope.clone(),
            described: Arc::clone(&self.described),
        }
    }

    /// At the end of the block that was left last, so that it knows all that block's abbreviations.
    /// [`Self::seek`] then reaches any of its records.
    pub fn bookmark_in_last_block(&self) -> Bookmark {
        Bookmark {
            position: self.left.end,
            scope: self.left.clone(),
            described: Arc::clone(&self.described),
        }
    }

    /// The byte in which the next entry starts.
    pub fn offset(&self) -> usize {
        self.bits.offset()
    }

    /// The byte in which the latest entry starts.
    pub fn entry_offset(&self) -> usize {
        (self.entry_start / 8) as usize
    }

    /// The bits of the latest entry.
    pub fn extent(&self) -> Range<u64> {
        self.entry_start..self.bits.position
    }

    /// The operands of the latest record.
    pub fn operands(&self) -> &[u64] {
        &self.operands
    }

    /// Where the bytes lie that the latest record ends with, if it does.
    pub fn blob(&self) -> Range<usize> {
        self.blob.clone()
    }

    /// Goes to these bits of the innermost block, and keeps records from reaching past them.
    pub fn seek(&mut self, bits: Range<u64>) {
        self.bits.end = bits.end.min(self.scope.end);
        self.bits.position = bits.start.min(self.bits.end);
    }

    pub fn next_entry(&mut self) -> Result<Entry, SyntaxError> {
        loop {
            self.entry_start = self.bits.position;
            let outcome = match self.bits.fixed(self.scope.tag_width) {
                Ok(END_BLOCK) => return self.end_block(),
                Ok(ENTER_BLOCK) => return self.enter_block(),
                Ok(DEFINE_ABBREVIATION) => self.define().map(|()| None),
                Ok(tag) => self.record(tag).map(Some),
                Err(fault) => Err(fault),
            };
            if let Some(code) = outcome.map_err(|fault| self.explain(fault))? {
                return Ok(Entry::Record(code));
            }
        }
    }

    /// The code of the innermost block's next record, or `None` at its end. Skips inner blocks.
    pub fn next_record(&mut self) -> Result<Option<u64>, SyntaxError> {
        loop {
            match self.next_entry()? {
                Entry::Block(_) => self.skip_block(),
                Entry::Record(code) => return Ok(Some(code)),
                Entry::End => return Ok(None),
            }
        }
    }

    /// Leaves the innermost block without reading the rest of it.
    pub fn skip_block(&mut self) {
        self.bits.position = self.scope.end;
        if let Some(outer) = self.outer_scopes.pop() {
            self.left = std::mem::replace(&mut self.scope, outer);
        }
        self.bits.end = self.scope.end;
    }

    /// A fault in the latest entry.
    pub fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.entry_offset(), message)
    }

    fn enter_block(&mut self) -> Result<Entry, SyntaxError> {
        let id = self.read(|bits| bits.variable(BLOCK_ID_CHUNK))?;
        let tag_width = self.read(|bits| bits.variable(TAG_WIDTH_CHUNK))?;
        if !(2..=u64::from(WORD)).contains(&tag_width) {
            let message = format!("expected an abbreviation width of 2 to 32, found {tag_width}");
            return Err(self.error(message));
        }
        self.read(Bits::align)?;
        let length = self.read(|bits| bits.fixed(WORD))? * u64::from(WORD);
        if length > self.bits.remaining() {
            return Err(self.oversized_block(length));
        }
        if id == block_info::BLOCK {
            self.described = Arc::default();
        }
        self.bits.end = self.bits.position + length;
        let inner = Scope {
            id: Some(id),
            tag_width: tag_width as u32,
            end: self.bits.end,
            inherited: self.described.get(&id).cloned(),
            ..Scope::default()
        };
        let outer = std::mem::replace(&mut self.scope, inner);
        self.outer_scopes.push(outer);
        Ok(Entry::Block(id))
    }

    fn end_block(&mut self) -> Result<Entry, SyntaxError> {
        if self.outer_scopes.is_empty() {
            return Err(self.error("expected the start of a block"));
        }
        self.read(Bits::align)?;
        if self.bits.position < self.scope.end {
            let end = self.scope.end / 8;
            return Err(self.error(format!("expected the block to go on to byte {end}")));
        }
        self.skip_block();
        Ok(Entry::End)
    }

    fn define(&mut self) -> Result<(), Fault> {
        let abbreviation = Abbreviation::define(&mut self.bits)?;
        let list = match self.scope.subject {
            Some(id) => Arc::make_mut(&mut self.described).entry(id).or_default(),
            None => self.scope.own.get_or_insert_default(),
        };
        Arc::make_mut(list).push(abbreviation);
        Ok(())
    }

    #[inline]
    fn record(&mut self, tag: u64) -> Result<u64, Fault> {
        self.operands.clear();
        self.blob = 0..0;
        if tag != PLAIN_RECORD {
            let lists = [&self.scope.inherited, &self.scope.own];
            let [inherited, own] = lists.map(|it| it.as_deref().map_or(&[][..], Vec::as_slice));
            let index = (tag - FIRST_ABBREVIATION) as usize;
            let found = (inherited.get(index)).or_else(|| own.get(index - inherited.len()));
            let found = found.ok_or(Fault::Abbreviation("a definition before its use"))?;
            return found.read(&mut self.bits, &mut self.operands, &mut self.blob);
        }
        let code = self.bits.variable(RECORD_CHUNK)?;
        for _ in 0..self.bits.count(RECORD_CHUNK)? {
            self.operands.push(self.bits.variable(RECORD_CHUNK)?);
        }
        if (self.scope.id, code) == (Some(block_info::BLOCK), block_info::SELECT_BLOCK) {
            self.scope.subject = self.operands.first().copied();
        }
        Ok(code)
    }

    fn read<T>(
        &mut self,
        read: impl FnOnce(&mut Bits<'a>) -> Result<T, Fault>,
    ) -> Result<T, SyntaxError> {
        read(&mut self.bits).map_err(|fault| self.explain(fault))
    }

    fn file_length(&self) -> usize {
        (self.scope.end / 8) as usize
    }

    #[cold]
    fn explain(&self, fault: Fault) -> SyntaxError {
        match fault {
            Fault::Overrun if self.outer_scopes.is_empty() => {
                let message = "expected a block, but the file is cut off";
                SyntaxError::new(self.file_length(), message)
            }
            Fault::Overrun => {
                let message = format!("expected the block to end by byte {}", self.bits.end / 8);
                SyntaxError::new(self.offset(), message)
            }
            Fault::TooLarge(offset) => SyntaxError::new(offset, "expected a number below 2^64"),
            Fault::TooMany(count) => self.error(format!(
                "expected a record that fits its block, found {count} operands"
            )),
            Fault::Abbreviation(what) => {
                self.error(format!("expected an abbreviation with {what}"))
            }
        }
    }

    #[cold]
    fn oversized_block(&self, length: u64) -> SyntaxError {
        if self.outer_scopes.is_empty() {
            let size = (self.bits.position + length) / 8;
            let message = format!("expected at least {size} bytes, but the file is cut off");
            SyntaxError::new(self.file_length(), message)
        } else {
            self.error("expected a block that fits the block around it")
        }
    }
}
