//! The binary form of a contextual profile, the only one that `opt` reads.

use std::cmp::Reverse;
use std::fmt::Display;

use super::builder::{Builder, RecordList, missing};
use super::model::{CtxProfile, Record, Root};
use super::tree::ContextId;
use crate::bitstream::{Cursor, Entry, Writer, block_info};
use crate::guid::Guid;
use crate::syntax::SyntaxError;

const MAGIC: [u8; 4] = *b"CTXP";
/// LLVM 19 writes no magic. These words open a profile block, under either of its ids.
const BARE_STARTS: [[u8; 4]; 2] = [[0x21, 0x08, 0, 0], [0x91, 0x09, 0, 0]];
const CURRENT_VERSION: u64 = 4;

mod block {
    pub const PROFILE: u64 = 8;
    pub const ROOTS: u64 = 9;
    pub const ROOT: u64 = 10;
    pub const CONTEXT: u64 = 11;
    pub const FLAT_RECORDS: u64 = 12;
    pub const RECORD: u64 = 13;
    pub const UNHANDLED: u64 = 14;
    /// The id that the profile block had at first.
    pub const FIRST_PROFILE: u64 = 100;
}

mod code {
    pub const VERSION: u64 = 1;
    pub const GUID: u64 = 2;
    pub const SITE: u64 = 3;
    pub const COUNTERS: u64 = 4;
    pub const TOTAL_ENTRIES: u64 = 5;
}

/// Whether the file starts like a binary contextual profile.
pub fn is_bitstream(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC) || BARE_STARTS.iter().any(|it| bytes.starts_with(it))
}

/// Reads versions 1 (LLVM 19 and 20) to 4 (LLVM 21 and 22).
pub fn read_bitstream(bytes: &[u8]) -> Result<CtxProfile, SyntaxError> {
    if !is_bitstream(bytes) {
        return Err(SyntaxError::new(0, "expected the magic number `CTXP`"));
    }
    let start = if bytes.starts_with(&MAGIC) { 4 } else { 0 };
    let mut reader = Reader {
        cursor: Cursor::new(bytes, start),
        builder: Builder::for_file_of(bytes.len()),

        offset: start,
        version: CURRENT_VERSION,
        context_block: block::CONTEXT,
    };
    reader.header()?;
    let flat_records = reader.sections()?;
    let end = reader.cursor.offset();
    if end < bytes.len() {
        return Err(SyntaxError::new(end, "expected the end of the file"));
    }
    reader.builder.finish(flat_records)
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    builder: Builder,
    /// Where the latest entry starts.
    offset: usize,
    version: u64,
    context_block: u64,
}

/// The fields of a context whose block has not ended.
#[derive(Default)]
struct OpenContext {
    offset: usize,
    guid: Option<Guid>,
    site: Option<u32>,
}

impl Reader<'_> {
    fn header(&mut self) -> Result<(), SyntaxError> {
        let mut entry = self.next()?;
        if entry == Entry::Block(block_info::BLOCK) {
            self.cursor.skip_block();
            entry = self.next()?;
        }
        let Entry::Block(profile_block @ (block::PROFILE | block::FIRST_PROFILE)) = entry else {
            return Err(self.unexpected("the profile's block", entry));
        };
        self.version = match self.next()? {
            Entry::Record(code::VERSION) => self.operand()?,
            entry => return Err(self.unexpected("the version", entry)),
        };
        match self.version {
            // One kind of block serves for roots and callees alike.
            1 => self.context_block = profile_block + 1,
            2..=CURRENT_VERSION => {}
            other => return Err(self.expected(&format!("version 1 to {CURRENT_VERSION}"), other)),
        }
        Ok(())
    }

    /// Reads the rest of the profile's block, and returns the flat records.
    fn sections(&mut self) -> Result<RecordList, SyntaxError> {
        let mut flat_records = RecordList::default();
        loop {
            match (self.version, self.next()?) {
                (_, Entry::End) => return Ok(flat_records),
                (1, Entry::Block(id)) if id == self.context_block => self.tree()?,
                (2.., Entry::Block(block::ROOTS)) => {
                    while self.next_item(block::ROOT, "a root")? {
                        self.tree()?;
                    }
                }
                (2.., Entry::Block(block::FLAT_RECORDS)) => self.records(&mut flat_records)?,
                (_, entry) => return Err(self.unexpected("contexts or flat profiles", entry)),
            }
        }
    }

    /// Reads a root, whose block has just been entered, and all below it.
    #[inline(never)]
    fn tree(&mut self) -> Result<(), SyntaxError> {
        let mut callers = Vec::new();
        let mut context = self.open_context()?;
        let (mut total_entries, mut unhandled) = (None, None);
        loop {
            let in_root = callers.is_empty();
            match self.next()? {
                Entry::Record(code::GUID) => {
                    self.set_once(&mut context.guid, Guid(self.operand()?))?;
                }
                Entry::Record(code::COUNTERS) if self.builder.entries().is_none() => {
                    let counters = self.cursor.operands();
                    self.builder.set_counters(counters, self.offset)?;
                }
                Entry::Record(code::COUNTERS) => return Err(self.repeated()),
                Entry::Record(code::SITE) if !in_root => {
                    self.set_once(&mut context.site, self.site()?)?;
                }
                Entry::Record(code::TOTAL_ENTRIES) if in_root => {
                    self.set_once(&mut total_entries, self.operand()?)?;
                }
                // LLVM too passes over the codes that it does not know.
                Entry::Record(0 | 6..) => {}
                Entry::Block(block::UNHANDLED) if in_root => {
                    self.records(unhandled.get_or_insert_default())?;
                }
                Entry::Block(id) if id == self.context_block => {
                    callers.push(context);
                    context = self.open_context()?;
                }
                Entry::End => {
                    let lacks = |field| missing(field, context.offset);
                    let guid = context.guid.ok_or_else(|| lacks("Guid"))?;
                    if let Some(caller) = callers.pop() {
                        let site = context.site.ok_or_else(|| lacks("CallsiteIndex"))?;
                        self.builder.close(site, guid)?;
                        context = caller;
                        continue;
                    }
                    // Both came in somewhere between versions 1 and 4.
                    if self.version == CURRENT_VERSION {
                        total_entries.ok_or_else(|| lacks("TotalRootEntryCount"))?;
                        unhandled.as_ref().ok_or_else(|| lacks("Unhandled"))?;
                    }
                    let unhandled = unhandled.unwrap_or_default();
                    return self.builder.close_root(guid, total_entries, unhandled);
                }
                entry if in_root => return Err(self.unexpected("a part of a root", entry)),
                entry => return Err(self.unexpected("a part of a context", entry)),
            }
        }
    }

    fn open_context(&mut self) -> Result<OpenContext, SyntaxError> {
        self.builder.open(self.offset)?;
        Ok(OpenContext {
            offset: self.offset,
            ..OpenContext::default()
        })
    }

    fn records(&mut self, list: &mut RecordList) -> Result<(), SyntaxError> {
        while self.next_item(block::RECORD, "a flat profile")? {
            let (offset, mut guid, mut counters) = (self.offset, None, None);
            loop {
                match self.next()? {
                    Entry::Record(code::GUID) => self.set_once(&mut guid, Guid(self.operand()?))?,
                    Entry::Record(code::COUNTERS) => {
                        self.set_once(&mut counters, self.cursor.operands().to_vec())?;
                    }
                    Entry::Record(0 | 6..) => {}
                    Entry::End => break,
                    entry => return Err(self.unexpected("a part of a flat profile", entry)),
                }
            }
            list.insert(guid, counters, offset)?;
        }
        Ok(())
    }

    fn next(&mut self) -> Result<Entry, SyntaxError> {
        self.offset = self.cursor.offset();
        self.cursor.next_entry()
    }

    /// Enters the next block of a list, or returns false at the list's end.
    fn next_item(&mut self, id: u64, what: &str) -> Result<bool, SyntaxError> {
        match self.next()? {
            Entry::End => Ok(false),
            entry if entry == Entry::Block(id) => Ok(true),
            entry => Err(self.unexpected(what, entry)),
        }
    }

    fn operand(&self) -> Result<u64, SyntaxError> {
        match self.cursor.operands() {
            [value] => Ok(*value),
            operands => Err(self.expected("one operand", operands.len())),
        }
    }

    fn site(&self) -> Result<u32, SyntaxError> {
        let index = self.operand()?;
        u32::try_from(index).map_err(|_| self.expected("a call site index below 2^32", index))
    }

    fn set_once<T>(&self, field: &mut Option<T>, value: T) -> Result<(), SyntaxError> {
        match field.replace(value) {
            Some(_) => Err(self.repeated()),
            None => Ok(()),
        }
    }

    fn repeated(&self) -> SyntaxError {
        SyntaxError::new(self.offset, "expected only one record of this kind here")
    }

    #[cold]
    fn expected(&self, what: &str, found: impl Display) -> SyntaxError {
        SyntaxError::new(self.offset, format!("expected {what}, found {found}"))
    }

    fn unexpected(&self, what: &str, found: Entry) -> SyntaxError {
        match found {
            Entry::Block(id) => self.expected(what, format!("block {id}")),
            Entry::Record(code) => self.expected(what, format!("record {code}")),
            Entry::End => self.expected(what, "the end of the block"),
        }
    }
}

/// Writes version 4, with the bytes that `llvm-ctxprof-util fromYAML` makes of the profile's YAML.
pub fn write_bitstream(profile: &CtxProfile) -> Vec<u8> {
    let mut writer = Writer::new(MAGIC);
    write_names(&mut writer);
    writer.enter_block(block::PROFILE);
    writer.record(code::VERSION, &[CURRENT_VERSION]);
    if !profile.roots().is_empty() {
        writer.enter_block(block::ROOTS);
        for root in profile.roots() {
            write_tree(&mut writer, profile, root);
        }
        writer.end_block();
    }
    let flat = profile.flat_records();
    if !flat.is_empty() {
        write_records(&mut writer, block::FLAT_RECORDS, flat.iter());
    }
    writer.end_block();
    writer.finish()
}

/// The names that `llvm-bcanalyzer` shows for blocks and records.
fn write_names(writer: &mut Writer) {
    type RecordName = (u64, &'static str);
    const GUID: RecordName = (code::GUID, "GUID");
    const SITE: RecordName = (code::SITE, "CalleeIndex");
    const COUNTERS: RecordName = (code::COUNTERS, "Counters");
    const TOTAL: RecordName = (code::TOTAL_ENTRIES, "TotalRootEntryCount");
    const BLOCKS: [(u64, &str, &[RecordName]); 7] = [
        (block::PROFILE, "Metadata", &[(code::VERSION, "Version")]),
        (block::ROOTS, "Contexts", &[]),
        (block::ROOT, "Root", &[GUID, TOTAL, COUNTERS]),
        (block::UNHANDLED, "Unhandled", &[]),
        (block::CONTEXT, "Context", &[GUID, SITE, COUNTERS]),
        (block::FLAT_RECORDS, "FlatProfiles", &[]),
        (block::RECORD, "Flat", &[GUID, COUNTERS]),
    ];
    let spell = |name: &str| name.bytes().map(u64::from).collect::<Vec<_>>();
    writer.enter_block(block_info::BLOCK);
    for (id, name, records) in BLOCKS {
        writer.record(block_info::SELECT_BLOCK, &[id]);
        writer.record(block_info::BLOCK_NAME, &spell(name));
        for &(code, name) in records {
            writer.record(block_info::RECORD_NAME, &[vec![code], spell(name)].concat());
        }
    }
    writer.end_block();
}

fn write_tree(writer: &mut Writer, profile: &CtxProfile, root: &Root) {
    // `None` stands for the end of a block.
    let mut pending: Vec<Option<ContextId>> = vec![Some(root.context)];
    while let Some(step) = pending.pop() {
        let Some(context) = step else {
            writer.end_block();
            continue;
        };
        if context == root.context {
            writer.enter_block(block::ROOT);
            writer.record(code::GUID, &[profile.guid(context).0]);
            writer.record(code::TOTAL_ENTRIES, &[root.total_entries]);
            writer.record(code::COUNTERS, profile.counters(context));
            write_records(writer, block::UNHANDLED, root.unhandled.iter().rev());
        } else {
            writer.enter_block(block::CONTEXT);
            writer.record(code::GUID, &[profile.guid(context).0]);
            writer.record(code::SITE, &[profile.site(context).into()]);
            writer.record(code::COUNTERS, profile.counters(context));
        }
        pending.push(None);
        let first = pending.len();
        pending.extend(profile.children(context).map(Some));
        // LLVM writes the sites in order, but each one's targets backwards, like unhandled records.
        pending[first..].sort_by_key(|child| Reverse(child.map(|child| profile.site(child))));
    }
}

fn write_records<'a>(writer: &mut Writer, id: u64, records: impl Iterator<Item = &'a Record>) {
    writer.enter_block(id);
    for record in records {
        writer.enter_block(block::RECORD);
        writer.record(code::GUID, &[record.guid.0]);
        writer.record(code::COUNTERS, &record.counters);
        writer.end_block();
    }
    writer.end_block();
}
