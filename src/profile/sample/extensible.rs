//! The sections of the extensible binary format.

use super::binary::{Binary, skip_summary};
use super::names::Names;
use super::record::Record;
use super::section::{Cursor, Section};
use crate::guid::Guid;
use crate::syntax::SyntaxError;

const SUMMARY: u64 = 1;
const NAME_TABLE: u64 = 2;
const SYMBOL_LIST: u64 = 3;
const METADATA: u64 = 5;
const CONTEXT_TABLE: u64 = 6;
const RECORDS: u64 = 32;

/// Each needs those before it. The table of offsets is not among them: it lists no inlined function.
const ORDER: [u64; 6] = [
    SUMMARY,
    NAME_TABLE,
    CONTEXT_TABLE,
    METADATA,
    SYMBOL_LIST,
    RECORDS,
];

/// LLVM writes up to nine.
const MOST_SECTIONS: u64 = 64;
const MOST_UNPACKED: u64 = 1 << 31;

impl Binary {
    pub(super) fn read_sections(
        &mut self,
        file: &Section,
        mut cursor: Cursor,
        names: &mut Names,
    ) -> Result<(), SyntaxError> {
        let (start, count) = (cursor, cursor.word("the number of sections")?);
        if count > MOST_SECTIONS {
            return Err(start.expected(&format!("at most {MOST_SECTIONS} sections, found {count}")));
        }
        let mut headers = Vec::new();
        for _ in 0..count {
            let start = cursor;
            let mut field = || cursor.word("a section's header");
            let [kind, flags, offset, size] = [field()?, field()?, field()?, field()?];
            let cut_off = || start.expected("a section inside the file, but the file is cut off");
            let section = file.part(offset, size).ok_or_else(cut_off)?;
            let rank = ORDER.iter().position(|&it| it == kind).filter(|_| size > 0);
            headers.extend(rank.map(|rank| (rank, flags, section)));
        }
        headers.sort_by_key(|it| it.0);
        let mut allowance = MOST_UNPACKED;
        for (rank, flags, mut section) in headers {
            if flags & 1 == 1 {
                section = section.unpacked(&mut allowance)?;
            }
            self.read_section(ORDER[rank], flags >> 32, &section, names)?;
        }
        Ok(())
    }

    fn read_section(
        &mut self,
        kind: u64,
        flags: u64,
        section: &Section,
        names: &mut Names,
    ) -> Result<(), SyntaxError> {
        let (has, mut cursor) = (|bit: u32| flags >> bit & 1 == 1, section.cursor());
        let (number, mut scratch) = (self.sections.len() as u32, Record::default());
        // The others are not looked at again.
        if [CONTEXT_TABLE, METADATA, RECORDS].contains(&kind) {
            self.sections.push(section.clone());
        }
        match kind {
            SUMMARY => {
                (self.is_partial, self.is_flow_sensitive) = (has(0), has(2));
                (self.context_table, self.has_vtables) = (has(1).then(Vec::new), has(5));
                skip_summary(&mut cursor)?;
            }
            NAME_TABLE => {
                self.has_unique_suffix = Some(has(2));
                self.read_names(&mut cursor, |it| {
                    Ok(match (has(0), has(1)) {
                        (_, true) => names.add_guid(Guid(it.word("a name's hash")?), b""),
                        (true, _) => names.add_guid(Guid(it.number("a name's hash")?), b""),
                        _ => names.add(it.string("a name")?),
                    })
                })?;
            }
            CONTEXT_TABLE => {
                for _ in 0..cursor.number("the number of contexts")? {
                    let position = (number, cursor.offset());
                    scratch.clear();
                    self.read_context(&mut cursor, &mut scratch)?;
                    self.context_table
                        .iter_mut()
                        .for_each(|it| it.push(position));
                }
            }
            METADATA => {
                (self.has_checksums, self.has_attributes) = (has(0), has(1));
                self.metadata.resize(self.key_count(), None);
                while !cursor.is_empty() {
                    let key = self.key(&mut cursor)?;
                    self.metadata[key] = Some((number, cursor.offset()));
                    self.read_metadata(&mut cursor, &mut scratch, None)?;
                }
            }
            SYMBOL_LIST => {
                while !cursor.is_empty() {
                    self.symbols.push(Guid::of(cursor.string("a symbol")?));
                }
                self.symbols.sort_unstable();
            }
            _ => self.starts.push((number, cursor.offset())),
        }
        match kind == RECORDS || cursor.is_empty() {
            true => Ok(()),
            false => Err(cursor.expected("the end of the section")),
        }
    }
}
