//! The records of both binary formats, and the header of the older one.

use std::collections::HashMap;

use super::location::Location;
use super::names::{Name, Names};
use super::record::Record;
use super::section::{Cursor, Section};
use crate::guid::Guid;
use crate::syntax::SyntaxError;

/// `SPROF42` as LEB128, after the two bytes that hold the choice of format.
const MAGIC: &[u8] = b"\xD0\xB1\xF4\xC9\x94\xA8\x53";
const VERSION: u64 = 103;
const PLAIN_FORMAT: u8 = 0xff;
const EXTENSIBLE_FORMAT: u8 = 4;

pub(super) fn has_magic(bytes: &[u8]) -> bool {
    bytes.get(2..).is_some_and(|it| it.starts_with(MAGIC))
}

/// A section, and an offset into its bytes.
pub(super) type Position = (u32, u32);

#[derive(Default)]
pub(super) struct Binary {
    pub sections: Vec<Section>,
    /// Where the records of each section that has any start.
    pub starts: Vec<Position>,
    pub name_table: Vec<Name>,
    /// Where each context's frames are. `None` if the records go by name.
    pub context_table: Option<Vec<Position>>,
    /// By position in the table that the records go by.
    pub metadata: Vec<Option<Position>>,
    pub has_checksums: bool,
    pub has_attributes: bool,
    pub has_vtables: bool,
    pub is_flow_sensitive: bool,
    pub is_partial: bool,
    /// `None` if the file does not say.
    pub has_unique_suffix: Option<bool>,
    /// The functions that the program had, sampled or not. Ascending.
    pub symbols: Vec<Guid>,
}

impl Binary {
    pub fn new(file: Section, names: &mut Names) -> Result<Self, SyntaxError> {
        let (mut binary, mut cursor) = (Self::default(), file.cursor());
        let format = cursor.number("a magic number")? as u8;
        let at_version = cursor;
        let version = cursor.number("a version")?;
        if version != VERSION {
            return Err(at_version.expected(&format!("version {VERSION}, found {version}")));
        }
        match format {
            EXTENSIBLE_FORMAT => binary.read_sections(&file, cursor, names)?,
            PLAIN_FORMAT => {
                skip_summary(&mut cursor)?;
                binary.read_names(&mut cursor, |it| Ok(names.add(it.string("a name")?)))?;
                binary.starts.push((0, cursor.offset()));
                binary.sections.push(file.clone());
            }
            _ => {
                return Err(file.cursor().expected(
                    "the binary or the extensible binary format; convert a compact one with its \
                     own compiler's `llvm-profdata merge --sample --extbinary`",
                ));
            }
        }
        Ok(binary)
    }

    pub fn read_names(
        &mut self,
        cursor: &mut Cursor,
        mut read: impl FnMut(&mut Cursor) -> Result<Name, SyntaxError>,
    ) -> Result<(), SyntaxError> {
        for _ in 0..cursor.number("the number of names")? {
            self.name_table.push(read(cursor)?);
        }
        Ok(())
    }

    pub fn cursor(&self, (section, offset): Position) -> Cursor<'_> {
        self.sections[section as usize].cursor_at(offset)
    }

    fn name(&self, cursor: &mut Cursor) -> Result<Name, SyntaxError> {
        Ok(self.name_table[cursor.index(self.name_table.len(), "a name's number")?])
    }

    /// The length of the table that the records go by.
    pub fn key_count(&self) -> usize {
        (self.context_table.as_ref()).map_or(self.name_table.len(), Vec::len)
    }

    pub fn key(&self, cursor: &mut Cursor) -> Result<usize, SyntaxError> {
        cursor.index(self.key_count(), "a function's or a context's number")
    }

    /// Gives the last frame.
    pub fn read_context(
        &self,
        cursor: &mut Cursor,
        record: &mut Record,
    ) -> Result<usize, SyntaxError> {
        let (start, mut last, mut site) = (*cursor, None, Location::default());
        for _ in 0..cursor.number("the length of a context")? {
            last = Some(record.push(last, site, self.name(cursor)?));
            site = cursor.location()?;
        }
        record.has_context = true;
        last.ok_or_else(|| start.expected("a context with at least one function"))
    }

    /// Gives the record's key.
    pub fn read(&self, cursor: &mut Cursor, record: &mut Record) -> Result<usize, SyntaxError> {
        record.clear();
        let (head, key) = (cursor.number("head samples")?, self.key(cursor)?);
        let own = match &self.context_table {
            Some(contexts) => self.read_context(&mut self.cursor(contexts[key]), record)?,
            None => record.push(None, Location::default(), self.name_table[key]),
        };
        // Each frame, with the number of its inlined calls that are still to come.
        let mut open = vec![(own, self.read_body(cursor, record, own, head)?)];
        while let Some((parent, left)) = open.last_mut() {
            if let Some(fewer) = left.checked_sub(1) {
                *left = fewer;
                let frame = record.push(Some(*parent), cursor.location()?, self.name(cursor)?);
                open.push((frame, self.read_body(cursor, record, frame, 0)?));
            } else {
                open.pop();
                self.skip_vtables(cursor)?;
            }
        }
        if let Some(&Some(position)) = self.metadata.get(key) {
            self.read_metadata(&mut self.cursor(position), record, Some(own))?;
        }
        Ok(key)
    }

    /// Gives the number of its inlined calls.
    fn read_body(
        &self,
        cursor: &mut Cursor,
        record: &mut Record,
        frame: usize,
        head: u64,
    ) -> Result<u64, SyntaxError> {
        record.set_body(frame, cursor.number("a total of samples")?, head);
        for _ in 0..cursor.number("the number of lines")? {
            let location = cursor.location()?;
            record
                .lines
                .push((frame, location, cursor.number("a line's samples")?));
            for _ in 0..cursor.number("the number of call targets")? {
                let (callee, calls) = (self.name(cursor)?, cursor.number("a target's calls")?);
                record.targets.push((frame, location, callee, calls));
            }
        }
        cursor.number("the number of inlined calls")
    }

    fn skip_vtables(&self, cursor: &mut Cursor) -> Result<(), SyntaxError> {
        if self.has_vtables {
            for _ in 0..cursor.number("the number of virtual calls")? {
                cursor.location()?;
                for _ in 0..cursor.number("the number of vtables")? {
                    self.name(cursor)?;
                    cursor.number("a vtable's samples")?;
                }
            }
        }
        Ok(())
    }

    /// Gives `own` and the frames below it their checksums and attributes. With no frame, it only checks.
    pub fn read_metadata(
        &self,
        cursor: &mut Cursor,
        record: &mut Record,
        own: Option<usize>,
    ) -> Result<(), SyntaxError> {
        let mut open = vec![(own, self.read_marks(cursor, record, own)?)];
        let (mut expected, mut by_call) = (own.map_or(0, |it| it + 1), None);
        while let Some((parent, left)) = open.last_mut() {
            let Some(fewer) = left.checked_sub(1) else {
                open.pop();
                continue;
            };
            *left = fewer;
            let call = (*parent, cursor.location()?, self.name(cursor)?);
            let calls = record.frames.iter().map(|it| (it.parent, it.site, it.name));
            // LLVM writes the calls in the record's order, which spares the table.
            let frame = match calls.clone().nth(expected) {
                _ if parent.is_none() => None,
                Some(next) if next == call => Some(expected),
                _ => (by_call.get_or_insert_with(|| HashMap::<_, _>::from_iter(calls.zip(0..))))
                    .get(&call)
                    .copied(),
            };
            expected += 1;
            open.push((frame, self.read_marks(cursor, record, frame)?));
        }
        Ok(())
    }

    /// Gives the number of inlined calls that follow.
    fn read_marks(
        &self,
        cursor: &mut Cursor,
        record: &mut Record,
        frame: Option<usize>,
    ) -> Result<u64, SyntaxError> {
        let mut number = |is_there, what| if is_there { cursor.number(what) } else { Ok(0) };
        let checksum = number(self.has_checksums, "a checksum")?;
        let attributes = number(self.has_attributes, "a context's attributes")? as u32;
        if let Some(frame) = frame.map(|it| &mut record.frames[it]) {
            (frame.checksum, frame.attributes) = (checksum, attributes);
        }
        number(self.context_table.is_none(), "the number of inlined calls")
    }
}

pub(super) fn skip_summary(cursor: &mut Cursor) -> Result<(), SyntaxError> {
    const TOTALS: u64 = 5;
    let mut number = || cursor.number("a number of the summary");
    (0..TOTALS).try_for_each(|_| number().map(drop))?;
    let cutoffs = number()?;
    (0..cutoffs.saturating_mul(3)).try_for_each(|_| number().map(drop))
}
