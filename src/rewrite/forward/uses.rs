//! A function's values, and where each is used. A value is the index of its instruction.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::index::Index;
use super::role::Role;
use crate::ir::syntax::{Name, Type};
use crate::ir::{Body, Instruction, Span, Token, TokenKind};

#[derive(Debug, Clone, Copy)]
pub(super) struct Use {
    pub user: usize,
    pub name: Span,
    /// The last pointer type before the name. That is its own, if it is a pointer.
    pub pointer_type: Span,
}

pub(super) struct Uses<'i, 'a> {
    pub index: &'i Index<'a>,
    pub body: &'a Body,
    values: HashMap<Name<'a>, usize>,
    roles: Vec<OnceCell<Role<'a>>>,
    uses: OnceCell<Vec<Vec<Use>>>,
}

impl<'i, 'a> Uses<'i, 'a> {
    pub fn new(index: &'i Index<'a>, body: &'a Body) -> Self {
        let named = |(value, it)| Some((Name::from(index.module.result(it)?), value));
        Self {
            index,
            body,
            values: body
                .instructions
                .iter()
                .enumerate()
                .filter_map(named)
                .collect(),
            roles: body.instructions.iter().map(|_| OnceCell::new()).collect(),
            uses: OnceCell::new(),
        }
    }

    pub fn value(&self, name: Token<'a>) -> Option<usize> {
        let is_local = name.kind == TokenKind::Local;
        self.values.get(&name.into()).copied().filter(|_| is_local)
    }

    pub fn name(&self, value: usize) -> Option<Token<'a>> {
        self.index.module.result(&self.body.instructions[value])
    }

    pub fn role(&self, instruction: usize) -> &Role<'a> {
        let read = || Role::read(self.index, &self.body.instructions[instruction]);
        self.roles[instruction].get_or_init(read)
    }

    /// In the order of the text.
    pub fn of(&self, value: usize) -> &[Use] {
        let gather = || {
            let mut uses = vec![Vec::new(); self.body.instructions.len()];
            for (user, instruction) in self.body.instructions.iter().enumerate() {
                for (name, pointer_type) in self.mentions(instruction) {
                    if let Some(value) = self.value(name) {
                        uses[value].push(Use {
                            user,
                            name: name.span(),
                            pointer_type,
                        });
                    }
                }
            }
            uses
        };
        &self.uses.get_or_init(gather)[value]
    }

    /// The function's values and blocks among the operands, each with the last pointer type before
    /// it. A type can have the same name as a value, and then only its place tells them apart.
    pub fn mentions(&self, instruction: &Instruction) -> Vec<(Token<'a>, Span)> {
        let (module, types) = (self.index.module, self.index.types.borrow());
        let (opcode, mut tokens) = module.opcode_and_operands(instruction);
        let (mut found, mut pointer_type) = (Vec::new(), Span::default());
        let (mut previous, mut depth, mut has_type) = (opcode, 0usize, false);
        while let Some(token) = tokens.next() {
            match (token.kind, token.text) {
                (_, "ptr") => {
                    if tokens.eat("addrspace") {
                        tokens.nth(2);
                    }
                    pointer_type = Span::new(token.start, tokens.position());
                }
                (_, "blockaddress") => drop(tokens.nth(4)),
                (TokenKind::Open, _) => depth += 1,
                (TokenKind::Close, _) => depth = depth.saturating_sub(1),
                (TokenKind::Local, _) => {
                    let next = tokens.peek().map_or("", |it| it.text);
                    let is_value = match previous {
                        "[" => opcode == "phi" && next == ",",
                        "," if depth > 0 => opcode == "phi" && next == "]",
                        "," => next.is_empty() && opcode != "va_arg",
                        "(" | "{" | "<" | "x" | "to" | "metadata" => false,
                        "label" | "within" | "from" => true,
                        _ => has_type || depth > 0,
                    };
                    if is_value || !types.is_defined(&token.into()) {
                        found.push((token, pointer_type));
                    }
                }
                _ => {}
            }
            has_type |= depth == 0 && Type::ends_with(token);
            previous = token.text;
        }
        found
    }
}
