//! Reads a function's block. Nothing can be printed before its end: instructions refer forward,
//! and names and attachments come last.

use std::ops::Range;

use super::codes::{block, function, instruction as code, name};
use super::constants::{self, Constant};
use super::fields::{Fields, Flaw, Outcome, index, parse};
use super::nodes::Nodes;
use super::spelling::{Name, Names};
use super::tables::{Definition, Tables};
use super::types::{Type, TypeId};
use crate::bitstream::{Cursor, Entry};
use crate::syntax::SyntaxError;

/// The bit of a call's flags which says that fast-math flags follow.
pub const CALL_HAS_MATH_FLAGS: u64 = 1 << 17;

#[derive(Debug)]
pub struct Record {
    pub code: u64,
    pub offset: usize,
    operands: Range<usize>,
}

#[derive(Debug)]
pub struct Instruction {
    pub record: Record,
    pub has_result: bool,
    pub ends_block: bool,
    /// An index of [`Locals::locations`].
    pub location: Option<usize>,
    /// Indices of [`Locals::bundles`] and of [`Locals::debug_records`].
    pub bundles: Range<usize>,
    pub debug_records: Range<usize>,
    attachments: Range<usize>,
}

/// A function's values are numbered: its parameters, its constants, its instructions' results.
#[derive(Debug, Default)]
pub struct Locals {
    pub parameters: Vec<TypeId>,
    pub is_variadic: bool,
    pub constants: Vec<Constant>,
    pub nodes: Nodes,
    pub instructions: Vec<Instruction>,
    pub bundles: Vec<Record>,
    pub debug_records: Vec<Record>,
    /// A line, a column, a scope and the call that it is inlined at. As nodes, they follow `nodes`.
    pub locations: Vec<[u64; 4]>,
    operands: Vec<u64>,
    names: Names,
    value_names: Vec<Name>,
    labels: Vec<Name>,
}

impl Locals {
    pub fn read(tables: &Tables, definition: &Definition) -> Result<Self, SyntaxError> {
        let start = definition.start.offset();
        let signature = (tables.types).signature(tables.globals[definition.global].content);
        let signature = signature.map_err(|flaw| flaw.at(start))?;
        let mut locals = Self {
            parameters: signature.parameters.clone(),
            is_variadic: signature.is_variadic,
            nodes: definition.nodes(tables)?,
            instructions: Vec::with_capacity(definition.size),
            ..Self::default()
        };
        let mut cursor = Cursor::resume(&tables.bytes, &definition.start);
        let (mut names, mut block_count) = (Vec::new(), 0);
        loop {
            match cursor.next_entry()? {
                Entry::Record(function::BLOCK_COUNT) => {
                    block_count = Fields(cursor.operands()).get(0);
                }
                Entry::Record(code) => {
                    let offset = cursor.entry_offset();
                    parse(&cursor, |fields| locals.add(tables, code, offset, fields))?;
                }
                Entry::Block(block::CONSTANTS) if locals.instructions.is_empty() => {
                    constants::read(&mut cursor, &tables.types, &mut locals.constants)?;
                }
                Entry::Block(block::NAMES) => {
                    while let Some(code) = cursor.next_record()? {
                        if let [number, name @ ..] = cursor.operands() {
                            names.push((code, *number, locals.names.add(Fields(name).bytes())));
                        }
                    }
                }
                Entry::Block(block::ATTACHMENTS) => {
                    while cursor.next_record()?.is_some() {
                        parse(&cursor, |fields| locals.attach(fields))?;
                    }
                }
                Entry::Block(_) => cursor.skip_block(),
                Entry::End => break,
            }
        }
        (locals.give_names(tables, block_count, names)).map_err(|flaw| flaw.at(start))?;
        Ok(locals)
    }

    pub fn fields(&self, record: &Record) -> Fields<'_> {
        Fields(&self.operands[record.operands.clone()])
    }

    /// The kind and the node of each.
    pub fn attachments(&self, instruction: &Instruction) -> &[[u64; 2]] {
        self.operands[instruction.attachments.clone()].as_chunks().0
    }

    /// The first of the function's own values is 0.
    #[inline]
    pub fn value_name(&self, position: usize) -> Outcome<&str> {
        let name = self.value_names.get(position);
        let name = name.ok_or(Flaw::Expected("a value that the function defines"))?;
        Ok(self.names.get(name))
    }

    pub fn label(&self, block: u64) -> Outcome<&str> {
        let name = self.labels.get(index(block));
        let name = name.ok_or(Flaw::Expected("a block that the function has"))?;
        Ok(self.names.get(name))
    }

    fn store(&mut self, fields: Fields) -> Range<usize> {
        let start = self.operands.len();
        self.operands.extend(fields.0);
        start..self.operands.len()
    }

    fn last_instruction(&mut self) -> Outcome<&mut Instruction> {
        (self.instructions.last_mut()).ok_or(Flaw::Expected("an instruction before this record"))
    }

    fn add(&mut self, tables: &Tables, code: u64, offset: usize, mut fields: Fields) -> Outcome {
        let mut record = || Record {
            code,
            offset,
            operands: self.store(fields),
        };
        match code {
            function::ADDRESS_USERS => {}
            function::LOCATION | function::SAME_LOCATION => {
                if code == function::LOCATION {
                    self.locations.push(fields.array()?);
                }
                self.last_instruction()?.location = self.locations.len().checked_sub(1);
            }
            function::BUNDLE => {
                let record = record();
                self.bundles.push(record);
            }
            // They follow the instruction that they are printed before.
            function::DEBUG_VALUE..=function::DEBUG_DECLARE_VALUE => {
                let record = record();
                self.debug_records.push(record);
                self.last_instruction()?.debug_records.end += 1;
            }
            _ => {
                let (record, (has_result, ends_block)) = (record(), role(tables, code, fields)?);
                let first_bundle = self.instructions.last().map_or(0, |last| last.bundles.end);
                self.instructions.push(Instruction {
                    record,
                    has_result,
                    ends_block,
                    location: None,
                    bundles: first_bundle..self.bundles.len(),
                    debug_records: self.debug_records.len()..self.debug_records.len(),
                    attachments: 0..0,
                });
            }
        }
        Ok(())
    }

    /// An even number of operands are the function's own attachments.
    fn attach(&mut self, mut fields: Fields) -> Outcome {
        if fields.0.len() % 2 == 1 {
            let position = index(fields.take()?);
            let attachments = self.store(fields);
            let instruction = self.instructions.get_mut(position);
            let instruction = instruction.ok_or(Flaw::Expected("an instruction to attach to"))?;
            instruction.attachments = attachments;
        }
        Ok(())
    }

    /// Parameters, blocks and results that have no name are numbered in one sequence.
    fn give_names(
        &mut self,
        tables: &Tables,
        blocks: u64,
        names: Vec<(u64, u64, Name)>,
    ) -> Outcome {
        let count = |test: fn(&&Instruction) -> bool| self.instructions.iter().filter(test).count();
        let is_ended = self.instructions.last().is_some_and(|last| last.ends_block);
        if !is_ended || count(|it| it.ends_block) != index(blocks) {
            return Err(Flaw::Expected("a terminator for each block"));
        }
        let first_result = self.parameters.len() + self.constants.len();
        self.value_names = vec![0..0; first_result + count(|it| it.has_result)];
        self.labels = vec![0..0; index(blocks)];
        for (code, number, name) in names {
            let named = match code {
                name::VALUE => (number.checked_sub(tables.value_count()))
                    .and_then(|position| self.value_names.get_mut(index(position))),
                name::BLOCK => self.labels.get_mut(index(number)),
                _ => continue,
            };
            *named.ok_or(Flaw::Expected("a value or a block for each name"))? = name;
        }
        let (earlier, results) = self.value_names.split_at_mut(first_result);
        let (mut results, mut next) = (results.iter_mut(), 0);
        for name in &mut earlier[..self.parameters.len()] {
            self.names.number(name, &mut next);
        }
        let blocks = self.instructions.split_inclusive(|it| it.ends_block);
        for (label, block) in self.labels.iter_mut().zip(blocks) {
            self.names.number(label, &mut next);
            let count = block.iter().filter(|it| it.has_result).count();
            for name in results.by_ref().take(count) {
                self.names.number(name, &mut next);
            }
        }
        Ok(())
    }
}

/// Whether an instruction has a result, and whether it is a terminator.
fn role(tables: &Tables, code: u64, fields: Fields) -> Outcome<(bool, bool)> {
    use code::*;
    let returns = |position: usize| {
        let signature = tables.types.signature(TypeId(fields.get(position)))?;
        Ok(!matches!(tables.types.get(signature.result)?, Type::Void))
    };
    Ok(match code {
        CALL if fields.get(1) & CALL_HAS_MATH_FLAGS != 0 => (returns(3)?, false),
        CALL => (returns(2)?, false),
        INVOKE => (returns(4)?, true),
        CALL_BRANCH => (returns(index(fields.get(3)).saturating_add(4))?, true),
        CATCH_SWITCH => (true, true),
        RETURN | BRANCH | SWITCH | INDIRECT_BRANCH | UNREACHABLE | RESUME | CLEANUP_RETURN
        | CATCH_RETURN => (false, true),
        STORE | ATOMIC_STORE | FENCE => (false, false),
        BINARY | UNARY | CAST | COMPARE | SELECT | FREEZE | PHI | VA_ARG | EXTRACT_ELEMENT
        | INSERT_ELEMENT | SHUFFLE | EXTRACT_VALUE | INSERT_VALUE | ALLOCA | GEP | LOAD
        | ATOMIC_LOAD | COMPARE_EXCHANGE | ATOMIC_UPDATE | LANDING_PAD | CATCH_PAD
        | CLEANUP_PAD => (true, false),
        _ => return Err(Flaw::Unknown("an instruction", code)),
    })
}
