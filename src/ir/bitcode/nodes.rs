//! Finds the nodes of a block of metadata, and reads one when it is asked for.

use std::ops::Range;
use std::sync::OnceLock;

use super::codes::metadata;
use super::fields::{Fields, Flaw, Outcome, index, parse};
use crate::bitstream::{Bits, Bookmark, Cursor, Entry};
use crate::syntax::SyntaxError;

const LENGTH_CHUNK: u32 = 6;
const DAMAGED: Flaw = Flaw::Expected("metadata that the module defines");

/// Strings are numbered first, then records. A function's own go on from its module's.
#[derive(Debug, Default)]
pub struct Nodes {
    first: u64,
    strings: Strings,
    /// The bit at which each record starts. Then, if there are any, where the last one ends.
    bounds: Vec<u64>,
    /// Inside the block, where all its abbreviations are known.
    bookmark: Option<Bookmark>,
    /// The list `!llvm.module.flags`.
    pub flags: Vec<u64>,
    /// The list `!llvm.pseudo_probe_desc`.
    pub probe_descriptors: Vec<u64>,
}

#[derive(Debug, Default)]
struct Strings {
    count: u64,
    lengths: Range<usize>,
    characters: Range<usize>,
    /// Where each starts, and the last one ends. It stops short at any damage.
    bounds: OnceLock<Vec<usize>>,
}

pub enum Node<'a> {
    String(&'a [u8]),
    /// With its code and its operands.
    Record(u64, Vec<u64>),
}

impl Nodes {
    /// None, where the first would have this number.
    pub fn starting_at(first: u64) -> Self {
        Self {
            first,
            ..Self::default()
        }
    }

    pub fn read(&mut self, cursor: &mut Cursor) -> Result<(), SyntaxError> {
        if self.bookmark.is_some() {
            return Err(cursor.error("expected only one block of metadata"));
        }
        let (mut end, mut name) = (None, Vec::new());
        while let Some(code) = cursor.next_record()? {
            let fields = Fields(cursor.operands());
            match code {
                metadata::STRINGS if self.strings.count == 0 && end.is_none() => {
                    self.strings = parse(cursor, |fields| Strings::new(fields, cursor.blob()))?;
                }
                metadata::STRINGS => return Err(cursor.error("expected strings before nodes")),
                metadata::INDEX_OFFSET if end.is_none() => {
                    end = Some(self.read_index(cursor)?);
                }
                metadata::NAME => name = fields.bytes().collect(),
                metadata::NAMED_LIST if name == b"llvm.module.flags" => {
                    self.flags = fields.0.to_vec()
                }
                metadata::NAMED_LIST if name == b"llvm.pseudo_probe_desc" => {
                    self.probe_descriptors = fields.0.to_vec()
                }
                metadata::NAMED_LIST | metadata::KIND | metadata::GLOBAL_ATTACHMENT => {}
                metadata::INDEX_OFFSET | metadata::INDEX => {}
                _ => {
                    self.bounds.push(cursor.extent().start);
                    end = Some(cursor.extent().end);
                }
            }
        }
        self.bounds.extend(end);
        self.bookmark = Some(cursor.bookmark_in_last_block());
        Ok(())
    }

    /// A long block says where its records start, which saves reading them. Returns their end.
    fn read_index(&mut self, cursor: &mut Cursor) -> Result<u64, SyntaxError> {
        let [low, high] = parse(cursor, |mut fields| fields.array())?;
        let mut position = cursor.extent().end;
        let end = position.saturating_add(low | high << 32);
        cursor.seek(end..u64::MAX);
        if cursor.next_entry()? != Entry::Record(metadata::INDEX) {
            return Err(cursor.error("expected the index of the metadata"));
        }
        for &step in cursor.operands() {
            position = position.saturating_add(step);
            self.bounds.push(position);
        }
        Ok(end)
    }

    pub fn numbers(&self) -> Range<u64> {
        self.first..self.records().end
    }

    pub fn records(&self) -> Range<u64> {
        let start = self.first + self.strings.count;
        start..start + self.bounds.len().saturating_sub(1) as u64
    }

    /// The bits of a node that is a record.
    pub fn extent(&self, number: u64) -> Option<Range<u64>> {
        let position = index(number.checked_sub(self.records().start)?);
        let &[start, end] = self.bounds.get(position..)?.first_chunk()?;
        Some(start..end)
    }

    pub fn get<'a>(&self, bytes: &'a [u8], number: u64) -> Outcome<Node<'a>> {
        let Some((extent, bookmark)) = self.extent(number).zip(self.bookmark.as_ref()) else {
            let string =
                (number.checked_sub(self.first)).and_then(|it| self.strings.get(bytes, it));
            return string.map(Node::String).ok_or(DAMAGED);
        };
        let mut cursor = Cursor::resume(bytes, bookmark);
        cursor.seek(extent);
        match cursor.next_entry() {
            Ok(Entry::Record(code)) => Ok(Node::Record(code, cursor.operands().to_vec())),
            _ => Err(DAMAGED),
        }
    }
}

impl Strings {
    fn new(mut fields: Fields, blob: Range<usize>) -> Outcome<Self> {
        let [count, split] = fields.array()?;
        if split > blob.len() as u64 || count > split * 8 / u64::from(LENGTH_CHUNK) {
            return Err(Flaw::Expected("strings that fit their record"));
        }
        let split = blob.start + index(split);
        Ok(Self {
            count,
            lengths: blob.start..split,
            characters: split..blob.end,
            bounds: OnceLock::new(),
        })
    }

    fn get<'a>(&self, bytes: &'a [u8], position: u64) -> Option<&'a [u8]> {
        let bounds = self.bounds.get_or_init(|| {
            let mut lengths = Bits::new(&bytes[self.lengths.clone()]);
            let next = |end: &usize| end.checked_add(index(lengths.variable(LENGTH_CHUNK).ok()?));
            let bounds = std::iter::successors(Some(0), next);
            bounds.take(index(self.count) + 1).collect()
        });
        let &[start, end] = bounds.get(index(position)..)?.first_chunk()?;
        bytes[self.characters.clone()].get(start..end)
    }
}
