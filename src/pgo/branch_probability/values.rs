//! Follows a function's values to the instructions that make them.

use std::cell::OnceCell;

use crate::ir::syntax::{Operation, Origin, Origins, Pair, Symbols, Value};
use crate::ir::{BlockId, Body, Terminator, TokenKind};

pub(super) struct Values<'a> {
    pub symbols: &'a Symbols<'a>,
    pub body: &'a Body,
    /// A function whose branches all have weights never needs them.
    origins: OnceCell<Origins<'a>>,
}

impl<'a> Values<'a> {
    pub fn new(symbols: &'a Symbols<'a>, body: &'a Body) -> Self {
        Self {
            symbols,
            body,
            origins: OnceCell::new(),
        }
    }

    pub fn origin(&self, value: Value) -> Option<Origin> {
        let origins = || Origins::new(self.symbols.module(), self.body);
        self.origins.get_or_init(origins).get(value)
    }

    pub fn operation(&self, value: Value) -> Option<Operation<'a>> {
        let instruction = &self.body.instructions[self.origin(value)?.instruction];
        self.symbols.module().operation(instruction)
    }

    /// The comparison that a block branches on, if it ends in a conditional `br`.
    pub fn comparison(&self, block: BlockId) -> Option<Pair<'a>> {
        let block = &self.body.blocks[block];
        if (block.terminator, block.successors.len()) != (Terminator::Branch, 2) {
            return None;
        }
        let branch = self.body.terminator_of(block);
        let condition = self.symbols.module().first_operand(branch);
        let condition = condition.filter(|token| token.kind == TokenKind::Local)?;
        match self.operation(Value::Local(condition))? {
            Operation::Compare(comparison) => Some(comparison),
            _ => None,
        }
    }
}
