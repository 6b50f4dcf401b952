//! Takes a call apart. A function's header has the same form.

use super::called_value::CalledValue;
use super::lexer::{Lexer, Span};
use super::lists::Item;
use crate::ir::{Function, Instruction, Module};

/// A `call`, an `invoke` or a `callbr`.
#[derive(Debug, Clone)]
pub struct Call<'a> {
    /// All before the callee: opcode, calling convention and type.
    pub head: Span,
    pub callee: Span,
    /// Each with its type and attributes.
    pub arguments: Vec<Item<'a>>,
    /// Attributes, operand bundles and successors.
    pub tail: Lexer<'a>,
}

impl<'a> Call<'a> {
    pub fn read(tokens: Lexer<'a>) -> Option<Self> {
        let start = tokens.position();
        let value = CalledValue::find(tokens)?;
        let (callee, mut tail) = (value.span(), value.rest);
        Some(Self {
            head: Span::new(start, callee.start()),
            callee,
            arguments: tail.eat("(").then(|| tail.items())??,
            tail,
        })
    }

    /// Each operand bundle starts with its tag, in quotes.
    pub fn bundles(&self) -> Vec<Item<'a>> {
        let list = self.tail.clone().after(&["["]);
        list.and_then(|mut it| it.items()).unwrap_or_default()
    }
}

impl Module {
    pub fn call(&self, instruction: &Instruction) -> Option<Call<'_>> {
        Call::read(self.after_result(instruction))
    }

    /// Empty for any other kind of instruction.
    pub fn arguments(&self, call: &Instruction) -> Vec<Item<'_>> {
        self.call(call).map(|it| it.arguments).unwrap_or_default()
    }

    /// The last token of each argument, which is all of a name or a plain constant.
    pub fn argument_values(&self, call: &Instruction) -> Vec<&str> {
        self.arguments(call).iter().map(|it| it.last.text).collect()
    }

    /// Without any `...`.
    pub fn parameters(&self, function: &Function) -> Vec<Item<'_>> {
        let header = Call::read(self.tokens(function.header()));
        let parameters = header.into_iter().flat_map(|it| it.arguments);
        parameters.filter(|it| it.last.text != "...").collect()
    }
}
