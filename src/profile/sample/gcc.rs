//! The format that `create_gcov` writes for GCC, in the one version that LLVM reads.

use super::location::Location;
use super::names::{Name, Names};
use super::record::Record;
use super::section::{Cursor, Section};
use crate::syntax::SyntaxError;

pub(super) const MAGIC: &[u8] = b"adcg*704";
const NAMES_TAG: u32 = 0xaa00_0000;
const FUNCTIONS_TAG: u32 = 0xac00_0000;

pub(super) struct Gcc {
    pub file: Section,
    name_table: Vec<Name>,
    /// Where the first record is, and how many there are.
    pub start: u32,
    pub record_count: u32,
}

impl Gcc {
    pub fn new(file: Section, names: &mut Names) -> Result<Self, SyntaxError> {
        let (mut cursor, mut name_table) = (file.cursor(), Vec::new());
        cursor.take(MAGIC.len() as u64 + 4, "a header")?;
        for _ in 0..section(&mut cursor, NAMES_TAG, "the section of names")? {
            let words = cursor.half_word("the length of a name")?;
            let padded = cursor.take(4 * u64::from(words), "a name")?;
            name_table.push(names.add(padded.split(|&it| it == 0).next().unwrap_or(padded)));
        }
        Ok(Self {
            record_count: section(&mut cursor, FUNCTIONS_TAG, "the section of functions")?,
            start: cursor.offset(),
            name_table,
            file,
        })
    }

    fn name(&self, cursor: &Cursor, index: u64) -> Result<Name, SyntaxError> {
        let name = usize::try_from(index)
            .ok()
            .and_then(|it| self.name_table.get(it));
        name.copied()
            .ok_or_else(|| cursor.expected("a number from the table of names before this"))
    }

    pub fn read(&self, cursor: &mut Cursor, record: &mut Record) -> Result<(), SyntaxError> {
        record.clear();
        let head = cursor.word("head samples")?;
        // Each frame, with the number of its inlined calls that are still to come.
        let mut open = vec![self.read_frame(cursor, record, None, Location::default())?];
        while let Some((parent, left)) = open.pop() {
            if left > 0 {
                let site = location(cursor)?;
                open.extend([
                    (parent, left - 1),
                    self.read_frame(cursor, record, Some(parent), site)?,
                ]);
            } else if let Some(&(outer, _)) = open.last() {
                let inner = record.frames[parent].total;
                record.frames[outer].total = record.frames[outer].total.saturating_add(inner);
            }
        }
        record.frames[0].head = head;
        Ok(())
    }

    fn read_frame(
        &self,
        cursor: &mut Cursor,
        record: &mut Record,
        parent: Option<usize>,
        site: Location,
    ) -> Result<(usize, u32), SyntaxError> {
        let name = cursor.half_word("a name's number")?;
        let (frame, mut total) = (
            record.push(parent, site, self.name(cursor, name.into())?),
            0u64,
        );
        let lines = cursor.half_word("the number of lines")?;
        let calls = cursor.half_word("the number of inlined calls")?;
        for _ in 0..lines {
            let location = location(cursor)?;
            let targets = cursor.half_word("the number of call targets")?;
            let samples = cursor.word("a line's samples")?;
            record.lines.push((frame, location, samples));
            total = total.saturating_add(samples);
            for _ in 0..targets {
                cursor.half_word("a kind of histogram")?;
                let (name, calls) = (
                    cursor.word("a name's number")?,
                    cursor.word("a target's calls")?,
                );
                record
                    .targets
                    .push((frame, location, self.name(cursor, name)?, calls));
            }
        }
        record.set_body(frame, total, 0);
        Ok((frame, calls))
    }
}

/// Gives the number of its entries.
fn section(cursor: &mut Cursor, tag: u32, what: &str) -> Result<u32, SyntaxError> {
    let start = *cursor;
    if cursor.half_word(what)? != tag {
        return Err(start.expected(what));
    }
    cursor.half_word("a section's length")?;
    cursor.half_word("the number of entries")
}

fn location(cursor: &mut Cursor) -> Result<Location, SyntaxError> {
    let packed = cursor.half_word("a location")?;
    Ok(Location::new((packed >> 16) as u16, packed & 0xffff))
}
