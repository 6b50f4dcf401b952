//! Reads the keys of a contextual profile into the builder.

use itertools::Itertools;

use super::parser::Parser;
use super::printout::{is_printout, yaml_range};
use crate::guid::Guid;
use crate::profile::ctx::builder::{Builder, RecordList, missing};
use crate::profile::ctx::model::CtxProfile;
use crate::syntax::SyntaxError;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Contexts,
    FlatProfiles,
    Guid,
    TotalRootEntryCount,
    Counters,
    Unhandled,
    Callsites,
}

const PROFILE_KEYS: &[Key] = &[Key::Contexts, Key::FlatProfiles];
const RECORD_KEYS: &[Key] = &[Key::Guid, Key::Counters];
const CONTEXT_KEYS: &[Key] = &[Key::Guid, Key::Counters, Key::Callsites];
const ROOT_KEYS: &[Key] = &[
    Key::Guid,
    Key::TotalRootEntryCount,
    Key::Counters,
    Key::Unhandled,
    Key::Callsites,
];

impl Key {
    fn name(self) -> &'static str {
        match self {
            Self::Contexts => "Contexts",
            Self::FlatProfiles => "FlatProfiles",
            Self::Guid => "Guid",
            Self::TotalRootEntryCount => "TotalRootEntryCount",
            Self::Counters => "Counters",
            Self::Unhandled => "Unhandled",
            Self::Callsites => "Callsites",
        }
    }

    fn among(keys: &[Self], name: &str) -> Option<Self> {
        keys.iter().copied().find(|key| key.name() == name)
    }
}

/// Whether the text starts like a contextual profile: with one of its keys, or as an empty one.
pub fn is_text(text: &str) -> bool {
    let starts_like_a_profile = |mut parser: Parser| {
        if parser.at_list() {
            parser.enter_list()?;
            if !parser.next_item()? {
                return parser.finish();
            }
        }
        parser.enter_mapping()?;
        if !parser.next_item()? {
            return parser.finish();
        }
        let known = |name| Key::among(PROFILE_KEYS, name).or(Key::among(ROOT_KEYS, name));
        parser.key(known, String::new).map(drop)
    };
    starts_like_a_profile(Parser::new(text)).is_ok() || is_printout(text)
}

/// Reads YAML or JSON: the mapping of LLVM 21 and 22, or the bare list of roots before them.
///
/// Like `llvm-ctxprof-util fromYAML`, it leaves out the contexts that were never entered.
pub fn read_text(text: &str) -> Result<CtxProfile, SyntaxError> {
    if !is_printout(text) {
        return read_document(text);
    }
    let range = yaml_range(text)?;
    read_document(&text[range.clone()]).map_err(|cause| cause.moved_up(range.start))
}

fn read_document(text: &str) -> Result<CtxProfile, SyntaxError> {
    let parser = Parser::new(text);
    let mut reader = Reader {
        is_bare_list: parser.at_list(),
        parser,
        builder: Builder::default(),
        counters: Vec::new(),
    };
    let mut flat_records = RecordList::default();
    if reader.is_bare_list {
        reader.roots()?;
    } else {
        let mut profile = reader.enter_mapping()?;
        while let Some(key) = reader.next_key(&mut profile, PROFILE_KEYS)? {
            match key {
                Key::Contexts => reader.roots()?,
                _ => reader.records(&mut flat_records)?,
            }
        }
    }
    reader.parser.finish()?;
    if is_cut_off_in_indentation(text) {
        let message = "expected the rest of this line, but the file is cut off";
        return Err(SyntaxError::new(text.len(), message));
    }
    reader.builder.finish(flat_records)
}

/// Block style has no closing bracket, so such a text is still valid YAML. An editor may leave a
/// last line of spaces too, but LLVM never does, and its output is known by its padded keys.
fn is_cut_off_in_indentation(text: &str) -> bool {
    text.ends_with(' ')
        && text.trim_end_matches(' ').ends_with('\n')
        && text.contains("- Guid:            ")
}

struct Reader<'a> {
    parser: Parser<'a>,
    builder: Builder,
    /// The latest list of counters.
    counters: Vec<u64>,
    /// The form before LLVM 21, whose roots need no total.
    is_bare_list: bool,
}

/// A mapping whose end has not been read.
struct Mapping {
    offset: usize,
    /// One bit for each [`Key`].
    seen: u8,
}

struct OpenContext {
    mapping: Mapping,
    guid: Option<Guid>,
    /// The call site whose targets are being read.
    site: Option<u32>,
}

impl Reader<'_> {
    fn roots(&mut self) -> Result<(), SyntaxError> {
        self.parser.enter_list()?;
        while self.parser.next_item()? {
            self.tree()?;
        }
        Ok(())
    }

    /// Reads a root and all below it.
    fn tree(&mut self) -> Result<(), SyntaxError> {
        let mut callers = Vec::new();
        let mut context = self.open_context()?;
        let (mut total_entries, mut unhandled) = (None, RecordList::default());
        loop {
            let keys = match callers.is_empty() {
                true => ROOT_KEYS,
                false => CONTEXT_KEYS,
            };
            let mut in_sites = false;
            match self.next_key(&mut context.mapping, keys)? {
                Some(Key::Guid) => context.guid = Some(Guid(self.parser.number()?)),
                Some(Key::TotalRootEntryCount) => total_entries = Some(self.parser.number()?),
                Some(Key::Unhandled) => self.records(&mut unhandled)?,
                Some(Key::Counters) => {
                    let offset = self.parser.offset();
                    self.read_counters()?;
                    self.builder.set_counters(&self.counters, offset)?;
                }
                Some(_) => {
                    self.parser.enter_list()?;
                    in_sites = true;
                }
                None => {
                    let lacks = |key: Key| missing(key.name(), context.mapping.offset);
                    let guid = context.guid.ok_or_else(|| lacks(Key::Guid))?;
                    let Some(caller) = callers.pop() else {
                        if !self.is_bare_list && total_entries.is_none() {
                            return Err(lacks(Key::TotalRootEntryCount));
                        }
                        let is_idle = |entries| entries == 0 || total_entries == Some(0);
                        if self.builder.entries().is_some_and(is_idle) {
                            self.builder.discard();
                            return Ok(());
                        }
                        return self.builder.close_root(guid, total_entries, unhandled);
                    };
                    context = caller;
                    match self.builder.entries() {
                        Some(0) => self.builder.discard(),
                        _ => self.builder.close(context.site.unwrap_or_default(), guid)?,
                    }
                    in_sites = true;
                }
            }
            if in_sites && self.next_callee(&mut context)? {
                callers.push(context);
                context = self.open_context()?;
            }
        }
    }

    fn open_context(&mut self) -> Result<OpenContext, SyntaxError> {
        self.builder.open(self.parser.offset())?;
        Ok(OpenContext {
            mapping: self.enter_mapping()?,
            guid: None,
            site: None,
        })
    }

    /// Moves to the next target in the caller's `Callsites`, or past their end and returns false.
    fn next_callee(&mut self, caller: &mut OpenContext) -> Result<bool, SyntaxError> {
        while caller.site.is_none() || !self.parser.next_item()? {
            if !self.parser.next_item()? {
                return Ok(false);
            }
            caller.site = caller.site.map_or(Some(0), |site| site.checked_add(1));
            if caller.site.is_none() {
                let message = "expected at most 2^32 call sites";
                return Err(SyntaxError::new(self.parser.offset(), message));
            }
            self.parser.enter_list()?;
        }
        Ok(true)
    }

    fn records(&mut self, list: &mut RecordList) -> Result<(), SyntaxError> {
        self.parser.enter_list()?;
        while self.parser.next_item()? {
            let mut record = self.enter_mapping()?;
            let (mut guid, mut counters) = (None, None);
            while let Some(key) = self.next_key(&mut record, RECORD_KEYS)? {
                if key == Key::Guid {
                    guid = Some(Guid(self.parser.number()?));
                } else {
                    self.read_counters()?;
                    counters = Some(self.counters.clone());
                }
            }
            list.insert(guid, counters, record.offset)?;
        }
        Ok(())
    }

    fn read_counters(&mut self) -> Result<(), SyntaxError> {
        self.counters.clear();
        self.parser.enter_list()?;
        while self.parser.next_item()? {
            self.counters.push(self.parser.number()?);
        }
        Ok(())
    }

    fn enter_mapping(&mut self) -> Result<Mapping, SyntaxError> {
        let offset = self.parser.offset();
        self.parser.enter_mapping()?;
        Ok(Mapping { offset, seen: 0 })
    }

    /// Reads one of `keys`, or returns `None` at the mapping's end.
    fn next_key(
        &mut self,
        mapping: &mut Mapping,
        keys: &[Key],
    ) -> Result<Option<Key>, SyntaxError> {
        if !self.parser.next_item()? {
            return Ok(None);
        }
        let offset = self.parser.offset();
        let known = |name| Key::among(keys, name);
        let key = self.parser.key(known, || choices(keys))?;
        let bit = 1 << key as u8;
        if mapping.seen & bit != 0 {
            let message = format!("expected only one `{}` in this entry", key.name());
            return Err(SyntaxError::new(offset, message));
        }
        mapping.seen |= bit;
        Ok(Some(key))
    }
}

fn choices(keys: &[Key]) -> String {
    let mut names = keys.iter().map(|key| format!("`{}`", key.name()));
    let last = names.next_back().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}
