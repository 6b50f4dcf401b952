//! One file, checked from end to end, with an index of where each function is.

use std::collections::HashMap;
use std::mem::replace;
use std::sync::Arc;

use super::binary::{self, Binary, Position};
use super::gcc::{self, Gcc};
use super::location::Location;
use super::names::{Name, Names};
use super::record::Record;
use super::section::Section;
use super::text;
use crate::guid::Guid;
use crate::syntax::SyntaxError;

const CHECKED: &str = "every record was checked when the file was opened";

/// What holds for all of a profile's records.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Traits {
    pub is_probe_based: bool,
    /// Each record has a whole calling context, and nothing inlined.
    pub has_contexts: bool,
    pub is_flow_sensitive: bool,
    /// It covers only part of the program, so that what it lacks need not be cold.
    pub is_partial: bool,
    pub has_unique_suffix: bool,
    /// Its summary was made when it was written, and so before any discriminator was masked.
    pub has_stored_summary: bool,
}

enum Source {
    Text(Arc<Vec<u8>>),
    Binary(Box<Binary>),
    Gcc(Gcc),
}

/// Whether the file starts like a sample profile in any format but text.
pub fn is_binary(bytes: &[u8]) -> bool {
    binary::has_magic(bytes) || bytes.starts_with(gcc::MAGIC)
}

/// What a file has of one function, over all its contexts and inlined copies.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Totals {
    /// The sum over its own lines.
    pub samples: u64,
    /// The number of its copies, lines and call targets.
    pub size: u64,
    /// The last record that has it, counted from 1.
    last_record: u32,
}

#[derive(Default)]
struct Index {
    traits: Traits,
    records: Vec<Position>,
    /// Each function that has a body in a record, with that record. In the file's order.
    bodies: Vec<(Name, u32)>,
    totals: Vec<Totals>,
    has_callees: bool,
}

pub(super) struct SampleFile {
    source: Source,
    pub names: Names,
    index: Index,
}

impl Index {
    /// False if the record is of another sort than the first.
    fn add(&mut self, position: Position, record: &mut Record, names: usize) -> bool {
        self.records.push(position);
        self.has_callees |= record.frames.len() > 1;
        self.totals.resize(names, Totals::default());
        let (number, duplicates) = (self.records.len() as u32, record.duplicates());
        for frame in record.frames.iter().filter(|it| it.has_body) {
            let totals = &mut self.totals[frame.name as usize];
            totals.size += 1;
            if replace(&mut totals.last_record, number) != number {
                self.bodies.push((frame.name, number - 1));
            }
            self.traits.is_probe_based |= frame.checksum != 0;
        }
        for &(frame, _, samples) in &record.lines {
            let totals = &mut self.totals[record.frames[frame].name as usize];
            totals.size += 1;
            if !duplicates[frame] {
                totals.samples = totals.samples.saturating_add(samples);
            }
        }
        for &(frame, ..) in &record.targets {
            self.totals[record.frames[frame].name as usize].size += 1;
        }
        // Only the extensible format has a flag for it.
        let is_wide = |it: &mut Location| it.discriminator > Location::MOST_BASE;
        self.traits.is_flow_sensitive |= record.locations_mut().any(is_wide);
        replace(&mut self.traits.has_contexts, record.has_context) == record.has_context
            || number == 1
    }
}

impl SampleFile {
    pub fn read(bytes: Arc<Vec<u8>>) -> Result<Self, SyntaxError> {
        if u32::try_from(bytes.len()).is_err() {
            return Err(SyntaxError::new(0, "expected a file of less than 4 GiB"));
        }
        let (mut names, mut index) = (Names::default(), Index::default());
        // LLVM assumes it, unless the file has a flag for it.
        index.traits.has_unique_suffix = true;
        let source = if binary::has_magic(&bytes) {
            Source::Binary(Box::new(read_binary(bytes, &mut names, &mut index)?))
        } else if bytes.starts_with(gcc::MAGIC) {
            Source::Gcc(read_gcc(bytes, &mut names, &mut index)?)
        } else {
            read_text(&bytes, &mut names, &mut index)?;
            Source::Text(bytes)
        };
        index.totals.resize(names.count(), Totals::default());
        Ok(Self {
            source,
            names,
            index,
        })
    }

    pub fn traits(&self) -> Traits {
        self.index.traits
    }

    pub fn is_empty(&self) -> bool {
        self.index.records.is_empty()
    }

    /// No record has an inlined call, or a caller.
    pub fn is_flat(&self) -> bool {
        !self.index.has_callees
    }

    /// Of each function that has a body somewhere.
    pub fn totals(&self) -> impl Iterator<Item = (Guid, Totals)> {
        let named = (0..).zip(&self.index.totals).filter(|it| it.1.size > 0);
        named.map(|(name, &totals)| (self.names.guid(name), totals))
    }

    pub fn has_body(&self, guid: Guid) -> bool {
        (self.names.of_guid(guid)).is_some_and(|it| self.index.totals[it as usize].size > 0)
    }

    pub fn symbols(&self) -> &[Guid] {
        match &self.source {
            Source::Binary(binary) => &binary.symbols,
            Source::Text(_) | Source::Gcc(_) => &[],
        }
    }

    /// Decodes each record that has a body of a wanted function. `visit` is told, by name, which those are.
    pub fn visit(
        &self,
        is_wanted: &dyn Fn(Guid) -> bool,
        mut visit: impl FnMut(&mut Record, &[bool]),
    ) {
        let names = 0..self.names.count() as Name;
        let wanted = Vec::from_iter(names.map(|it| is_wanted(self.names.guid(it))));
        let (mut record, mut last, mut known) = (Record::default(), None, HashMap::new());
        let mut name = |spelling| {
            let find = || self.names.of_spelling(spelling).expect(CHECKED);
            *known.entry(spelling).or_insert_with(find)
        };
        for &(body, number) in &self.index.bodies {
            if wanted[body as usize] && last.replace(number) != Some(number) {
                let position = self.index.records[number as usize];
                let outcome = match &self.source {
                    Source::Text(text) => {
                        text::Reader::new(text, position.1 as usize).read(&mut record, &mut name)
                    }
                    Source::Gcc(it) => it.read(&mut it.file.cursor_at(position.1), &mut record),
                    Source::Binary(it) => it.read(&mut it.cursor(position), &mut record).map(drop),
                };
                outcome.expect(CHECKED);
                visit(&mut record, &wanted);
            }
        }
    }
}

fn read_text(text: &[u8], names: &mut Names, index: &mut Index) -> Result<(), SyntaxError> {
    let (mut reader, mut record) = (text::Reader::new(text, 0), Record::default());
    // Looking a name up is several times quicker than MD5.
    let mut known = HashMap::new();
    while let Some(offset) = reader.offset() {
        let mut name = |spelling| *known.entry(spelling).or_insert_with(|| names.add(spelling));
        reader.read(&mut record, &mut name)?;
        if !index.add((0, offset as u32), &mut record, names.count()) {
            let message = "expected a context in brackets in every heading, or in none";
            return Err(SyntaxError::new(offset, message));
        }
    }
    Ok(())
}

fn read_binary(
    bytes: Arc<Vec<u8>>,
    names: &mut Names,
    index: &mut Index,
) -> Result<Binary, SyntaxError> {
    let binary = Binary::new(Section::whole(bytes), names)?;
    // Records that shared a long context would stand for far more than the file's size.
    let (mut record, mut is_seen) = (Record::default(), vec![false; binary.key_count()]);
    for &start in &binary.starts {
        let mut cursor = binary.cursor(start);
        while !cursor.is_empty() {
            let at_record = cursor;
            if replace(&mut is_seen[binary.read(&mut cursor, &mut record)?], true) {
                return Err(at_record.expected("only one record for each function or context"));
            }
            index.add((start.0, at_record.offset()), &mut record, names.count());
        }
    }
    let traits = &mut index.traits;
    traits.is_probe_based |= binary.has_checksums;
    traits.is_flow_sensitive |= binary.is_flow_sensitive;
    traits.has_stored_summary = true;
    traits.is_partial = binary.is_partial;
    traits.has_unique_suffix = binary.has_unique_suffix.unwrap_or(true);
    Ok(binary)
}

fn read_gcc(bytes: Arc<Vec<u8>>, names: &mut Names, index: &mut Index) -> Result<Gcc, SyntaxError> {
    let gcc = Gcc::new(Section::whole(bytes), names)?;
    let (mut cursor, mut record) = (gcc.file.cursor_at(gcc.start), Record::default());
    let mut is_seen = vec![false; names.count()];
    for _ in 0..gcc.record_count {
        let offset = cursor.offset();
        gcc.read(&mut cursor, &mut record)?;
        // A function is written again for each of its aliases.
        if !replace(&mut is_seen[record.frames[0].name as usize], true) {
            index.add((0, offset), &mut record, names.count());
        }
    }
    Ok(gcc)
}
