//! What forwarding needs to know of a module, outside the function at hand.

use std::cell::RefCell;
use std::collections::HashMap;

use super::memory::Memory;
use super::target::Target;
use crate::ir::syntax::{Attributes, Call, DataLayout, Symbols, TypeLayout};
use crate::ir::{Lexer, Module, Token};

pub(super) struct Index<'a> {
    pub module: &'a Module,
    pub target: Target<'a>,
    pub types: RefCell<DataLayout<'a>>,
    pub symbols: Symbols<'a>,
    /// These two are by the start of a symbol's header, which can be long.
    variables: RefCell<HashMap<usize, Option<Memory>>>,
    parameters: RefCell<HashMap<usize, Vec<Attributes>>>,
}

impl<'a> Index<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            target: Target(module),
            types: RefCell::new(DataLayout::new(module)),
            symbols: Symbols::new(module),
            variables: RefCell::default(),
            parameters: RefCell::default(),
        }
    }

    pub fn layout(&self, tokens: Lexer<'a>) -> Option<TypeLayout> {
        self.types.borrow_mut().read(tokens)
    }

    pub fn variable(&self, name: Token) -> Option<Memory> {
        let header = self.symbols.get(name).filter(|it| !it.is_function)?.header;
        let mut known = self.variables.borrow_mut();
        *(known.entry(header.start())).or_insert_with(|| Memory::of_variable(self, header))
    }

    /// What a function's header says of the argument at this position.
    pub fn declared(&self, name: Token, position: usize) -> Option<Attributes> {
        let symbol = self.symbols.get(name).filter(|it| it.is_function)?;
        let mut known = self.parameters.borrow_mut();
        let parameters = known.entry(symbol.header.start()).or_insert_with(|| {
            let header = Call::read(self.module.tokens(symbol.header));
            header.map_or(Vec::new(), |it| self.symbols.argument_attributes(&it))
        });
        Some(*parameters.get(position).unwrap_or(&symbol.attributes))
    }
}
