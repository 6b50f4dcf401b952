//! Reads a module's block: all that its functions share, and where each of them lies.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::attributes::Attributes;
use super::codes::{block, function, module};
use super::constants::{self, Constant};
use super::fields::{Fields, Flaw, parse};
use super::globals::{Global, number_unnamed};
use super::nodes::Nodes;
use super::spelling::{self, Names};
use super::types::Types;
use crate::bitstream::{Bookmark, Cursor, Entry, block_info};
use crate::syntax::SyntaxError;

/// Since LLVM 5: operands are relative, and the names of globals are in a string table.
const VERSION: u64 = 2;

/// Values are numbered: the globals, the constants, and then a function's own.
#[derive(Debug, Default)]
pub struct Tables {
    pub bytes: Arc<[u8]>,
    pub source_filename: Vec<u8>,
    pub types: Types,
    pub attributes: Attributes,
    pub globals: Vec<Global>,
    pub names: Names,
    pub constants: Vec<Constant>,
    pub nodes: Nodes,
    /// As they are printed.
    pub attachment_kinds: HashMap<u64, String>,
    pub bundle_tags: Vec<String>,
    pub sync_scopes: Vec<String>,
    /// The address spaces that records leave out.
    pub stack_space: u64,
    pub code_space: u64,
    /// In the order of the globals.
    pub definitions: Vec<Definition>,
}

/// What is known of a function's block before it is printed.
#[derive(Debug)]
pub struct Definition {
    /// An index of [`Tables::globals`].
    pub global: usize,
    pub start: Bookmark,
    pub metadata: Option<Bookmark>,
    /// The kind and the node of each.
    pub attachments: Vec<[u64; 2]>,
    /// How many records it has beside its locations, which is about one for each instruction.
    pub size: usize,
    /// Its blocks' labels, if the address of one is printed elsewhere.
    pub labels: OnceLock<Vec<String>>,
}

impl Tables {
    /// `None` for a module that is only a ThinLTO summary. `room` bounds the text of the names.
    pub fn read(
        bytes: &Arc<[u8]>,
        start: &Bookmark,
        strings: Option<&[u8]>,
        room: usize,
    ) -> Result<Option<Self>, SyntaxError> {
        let mut tables = Self {
            bytes: Arc::clone(bytes),
            ..Self::default()
        };
        let (mut cursor, mut has_types) = (Cursor::resume(bytes, start), false);
        loop {
            match cursor.next_entry()? {
                Entry::Block(id) => {
                    has_types |= id == block::TYPES;
                    tables.read_block(id, &mut cursor)?;
                }
                Entry::Record(code) => tables.read_record(code, &cursor, strings)?,
                Entry::End => break,
            }
            if tables.names.size() > room {
                return Err(cursor.error("expected names that do not overlap"));
            }
        }
        if !has_types {
            return Ok(None);
        }
        if tables.next_defined().is_some() {
            return Err(cursor.error("expected a body for each function that is defined"));
        }
        number_unnamed(&mut tables.globals, &mut tables.names);
        Ok(Some(tables))
    }

    pub fn value_count(&self) -> u64 {
        (self.globals.len() + self.constants.len()) as u64
    }

    fn read_record(
        &mut self,
        code: u64,
        cursor: &Cursor,
        strings: Option<&[u8]>,
    ) -> Result<(), SyntaxError> {
        let fields = Fields(cursor.operands());
        match code {
            module::VERSION if fields.get(0) != VERSION => {
                return Err(Flaw::Unknown("a module", fields.get(0)).at(cursor.entry_offset()));
            }
            module::SOURCE_FILENAME => self.source_filename = fields.bytes().collect(),
            module::DATA_LAYOUT => {
                let layout: String = fields.bytes().map(char::from).collect();
                [self.stack_space, self.code_space] = ['A', 'P'].map(|letter| {
                    let mut parts = layout.split('-');
                    (parts.find_map(|part| part.strip_prefix(letter)?.parse().ok())).unwrap_or(0)
                });
            }
            module::VARIABLE | module::FUNCTION | module::ALIAS | module::IFUNC => {
                if !self.constants.is_empty() {
                    return Err(cursor.error("expected all globals before the constants"));
                }
                let strings = strings.ok_or_else(|| {
                    let expected = "expected a string table, but the file is cut off";
                    SyntaxError::new(self.bytes.len(), expected)
                })?;
                let read = |it| Global::read(code, it, strings, &mut self.names, &self.types);
                self.globals.push(parse(cursor, read)?);
            }
            _ => {}
        }
        Ok(())
    }

    fn read_block(&mut self, id: u64, cursor: &mut Cursor) -> Result<(), SyntaxError> {
        match id {
            block_info::BLOCK => while cursor.next_record()?.is_some() {},
            block::TYPES => self.types = Types::read(cursor)?,
            block::ATTRIBUTE_GROUPS => self.attributes.read_groups(cursor)?,
            block::ATTRIBUTE_LISTS => self.attributes.read_lists(cursor)?,
            block::CONSTANTS => constants::read(cursor, &self.types, &mut self.constants)?,
            block::METADATA => self.nodes.read(cursor)?,
            block::BUNDLE_TAGS => self.bundle_tags = quoted_strings(cursor)?,
            block::SYNC_SCOPES => self.sync_scopes = quoted_strings(cursor)?,
            block::ATTACHMENT_KINDS => {
                while cursor.next_record()?.is_some() {
                    if let [kind, name @ ..] = cursor.operands() {
                        let name = spelling::attachment_kind(Fields(name).bytes());
                        self.attachment_kinds.insert(*kind, name);
                    }
                }
            }
            block::FUNCTION => {
                let global = self.next_defined();
                let global = global.ok_or_else(|| cursor.error("expected no more bodies"))?;
                self.definitions.push(Definition::skim(global, cursor)?);
            }
            _ => cursor.skip_block(),
        }
        Ok(())
    }

    /// The first function that still lacks its body.
    fn next_defined(&self) -> Option<usize> {
        let start = self.definitions.last().map_or(0, |last| last.global + 1);
        (start..self.globals.len())
            .find(|&at| self.globals[at].function().is_some_and(|it| it.is_defined))
    }
}

impl Definition {
    /// A function's GUID can be among its attachments, which come after its instructions.
    fn skim(global: usize, cursor: &mut Cursor) -> Result<Self, SyntaxError> {
        let mut definition = Self {
            global,
            start: cursor.bookmark(),
            metadata: None,
            attachments: Vec::new(),
            size: 0,
            labels: OnceLock::new(),
        };
        loop {
            match cursor.next_entry()? {
                Entry::Record(function::LOCATION | function::SAME_LOCATION) => {}
                Entry::Record(_) => definition.size += 1,
                Entry::Block(id) => {
                    if id == block::METADATA {
                        definition.metadata = Some(cursor.bookmark());
                    } else if id == block::ATTACHMENTS {
                        if cursor.next_record()?.is_none() {
                            continue;
                        }
                        // Those of an instruction have its number first.
                        if let (pairs, []) = cursor.operands().as_chunks() {
                            definition.attachments = pairs.to_vec();
                        }
                    }
                    cursor.skip_block();
                }
                Entry::End => return Ok(definition),
            }
        }
    }

    /// The metadata that this function alone uses.
    pub fn nodes(&self, tables: &Tables) -> Result<Nodes, SyntaxError> {
        let mut nodes = Nodes::starting_at(tables.nodes.numbers().end);
        if let Some(start) = &self.metadata {
            nodes.read(&mut Cursor::resume(&tables.bytes, start))?;
        }
        Ok(nodes)
    }
}

fn quoted_strings(cursor: &mut Cursor) -> Result<Vec<String>, SyntaxError> {
    let mut strings = Vec::new();
    while cursor.next_record()?.is_some() {
        strings.push(spelling::quoted(Fields(cursor.operands()).bytes()));
    }
    Ok(strings)
}
