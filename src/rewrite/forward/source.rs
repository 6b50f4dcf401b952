//! The memory that a copy reads, and whether it can stand in for an alloca.

use std::collections::HashMap;

use super::index::Index;
use super::memory::Memory;
use super::obstacle::Obstacle;
use super::role::Role;
use super::uses::Uses;
use crate::ir::syntax::{Name, Pointer, Step, StepKind, pointer_type};
use crate::ir::{Function, Span, Token, TokenKind};

/// Far more than a compiler writes. The bound keeps nested constant expressions cheap.
const DEEPEST_EXPRESSION: usize = 32;

/// A pointer, without the casts and the steps of zero bytes that it ends in.
#[derive(Debug, Clone, Copy)]
pub(super) struct Source<'a> {
    base: Token<'a>,
    memory: Memory,
    offset: Option<i64>,
    pub space: u32,
    spelling: Spelling,
}

/// How to write a source so that it is valid anywhere in the function.
#[derive(Debug, Clone, Copy)]
enum Spelling {
    AsWritten(Span),
    /// Instructions add a constant to a global.
    Folded,
    Impossible,
}

/// A source that is fit to take an alloca's place.
#[derive(Debug)]
pub(super) struct Substitute {
    pub text: String,
    /// Where a global's alignment has to be set, and to what.
    pub raise: Option<(Span, u64)>,
}

pub(super) struct Sources<'u, 'i, 'a> {
    uses: &'u Uses<'i, 'a>,
    arguments: HashMap<Name<'a>, Memory>,
    /// `None` while a value is being traced, so that a cycle in dead code ends.
    traced: HashMap<usize, Option<Source<'a>>>,
}

impl<'u, 'i, 'a> Sources<'u, 'i, 'a> {
    pub fn new(uses: &'u Uses<'i, 'a>, function: &Function) -> Self {
        let module = uses.index.module;
        let (mut arguments, mut next) = (HashMap::new(), 0u32);
        for parameter in module.parameters(function) {
            let name = parameter.name().map_or(Name::Number(next), Name::from);
            if let Name::Number(number) = name {
                next = number.saturating_add(1);
            }
            arguments.extend(
                Memory::of_argument(uses.index, parameter.span()).map(|memory| (name, memory)),
            );
        }
        Self {
            uses,
            arguments,
            traced: HashMap::new(),
        }
    }

    /// `None` unless it points to constant memory.
    pub fn constant(&mut self, pointer: Pointer<'a>) -> Option<Source<'a>> {
        let target = self.uses.index.target;
        let is_in_constant_space =
            |it: &Source| [it.space, it.memory.space].map(|it| target.is_constant(it));
        (self.trace(pointer))
            .filter(|it| it.memory.is_constant || is_in_constant_space(it).contains(&true))
    }

    fn trace(&mut self, mut pointer: Pointer<'a>) -> Option<Source<'a>> {
        let Index { module, types, .. } = self.uses.index;
        let (mut steps, mut depth) = (Vec::new(), 0);
        let mut source = loop {
            let value = self.uses.value(pointer.head);
            if let Some(&known) = value.and_then(|it| self.traced.get(&it)) {
                break known?;
            }
            let step = match value.map(|it| self.uses.role(it)) {
                Some(Role::Step(step)) => Some(step.clone()),
                None if depth < DEEPEST_EXPRESSION => {
                    depth += 1;
                    let rest = Span::new(pointer.head.end(), pointer.value.end());
                    Step::read(module, types, pointer.head.text, module.tokens(rest))
                }
                _ => None,
            };
            let Some(step) = step else {
                break self.base(pointer);
            };
            self.traced.extend(value.map(|it| (it, None)));
            let from = step.from;
            steps.push((step, value, pointer.value));
            pointer = from;
        };
        for (step, value, text) in steps.into_iter().rev() {
            source = source.after(&step, value.is_none().then_some(text));
            self.traced.extend(value.map(|it| (it, Some(source))));
        }
        Some(source)
    }

    fn base(&self, pointer: Pointer<'a>) -> Source<'a> {
        let known = match pointer.head.kind {
            TokenKind::Local => self.arguments.get(&pointer.head.into()).copied(),
            TokenKind::Global => self.uses.index.variable(pointer.head),
            _ => None,
        };
        Source {
            base: pointer.head,
            memory: known.unwrap_or(Memory {
                is_constant: false,
                space: pointer.space,
                readable: 0,
                align: 1,
                align_place: None,
            }),
            offset: Some(0),
            space: pointer.space,
            spelling: known.map_or(Spelling::Impossible, |_| {
                Spelling::AsWritten(pointer.head.span())
            }),
        }
    }
}

impl Source<'_> {
    /// `constant` is the step's text, unless it is an instruction.
    fn after(self, step: &Step, constant: Option<Span>) -> Self {
        let (StepKind::Offset(bytes), true) = (step.kind, step.moves()) else {
            return self;
        };
        let offset = (self.offset.zip(bytes)).and_then(|(sum, bytes)| sum.checked_add(bytes));
        let can_fold = self.base.kind == TokenKind::Global && step.from.space == self.memory.space;
        let spelling = match (self.spelling, offset, constant) {
            (Spelling::Impossible, ..) | (_, None, _) => Spelling::Impossible,
            (.., Some(text)) => Spelling::AsWritten(text),
            _ if can_fold => Spelling::Folded,
            _ => Spelling::Impossible,
        };
        Self {
            offset,
            space: step.from.space,
            spelling,
            ..self
        }
    }

    pub fn describe(&self) -> String {
        match self.offset {
            Some(0) => self.base.text.to_owned(),
            Some(offset) => format!("{}{offset:+}", self.base.text),
            None => format!("{}+?", self.base.text),
        }
    }

    /// All of the alloca has to be readable, though the copy may be shorter: reading the rest was
    /// harmless, and must stay so.
    pub fn substitute(&self, uses: &Uses, size: u64, align: u64) -> Result<Substitute, Obstacle> {
        let (text, offset) = match (self.spelling, self.offset) {
            (Spelling::AsWritten(span), Some(offset)) => {
                (uses.index.module.slice(span).to_owned(), offset)
            }
            (Spelling::Folded, Some(offset)) => {
                let (pointer, base) = (pointer_type(self.space), self.base.text);
                (
                    format!("getelementptr (i8, {pointer} {base}, i64 {offset})"),
                    offset,
                )
            }
            _ => return Err(Obstacle::ComputedSource),
        };
        let readable =
            u64::try_from(offset).map_or(0, |it| self.memory.readable.saturating_sub(it));
        if readable < size {
            return Err(Obstacle::TooSmall {
                needed: size,
                readable,
            });
        }
        let known = self.memory.align.min(1 << offset.trailing_zeros().min(63));
        let raise = match self.memory.align_place {
            _ if known >= align => None,
            Some(place) if offset == 0 => Some((place, align)),
            _ => {
                return Err(Obstacle::Misaligned {
                    needed: align,
                    known,
                });
            }
        };
        Ok(Substitute { text, raise })
    }
}
