//! A function's values, and where each is used. A value is the index of its instruction.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::index::Index;
use super::role::Role;
use crate::ir::syntax::Name;
use crate::ir::{Body, Span, Token, TokenKind};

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
            values: (0..).zip(&body.instructions).filter_map(named).collect(),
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
                for (name, pointer_type) in
                    (self.index.module).locals(&self.index.types.borrow(), instruction)
                {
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
}
