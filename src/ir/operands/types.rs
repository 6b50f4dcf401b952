//! Types, as far as comparisons tell them apart.

use std::iter::once;

use super::{Format, span_of};
use crate::ir::attributes::outermost;
use crate::ir::{Instruction, Lexer, Module, Span, Token, TokenKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    /// With its width in bits.
    Integer(u32),
    Float(Format),
    /// Opaque or typed.
    Pointer,
    Other,
}

impl Type {
    pub(super) fn of_word(word: &str) -> Option<Self> {
        Some(match word {
            "ptr" => Self::Pointer,
            "void" | "target" | "x86_mmx" | "x86_amx" => Self::Other,
            _ if word
                .strip_prefix('b')
                .is_some_and(|it| it.parse::<u32>().is_ok()) =>
            {
                Self::Other
            }
            _ => match word.strip_prefix('i') {
                Some(width) => Self::Integer(width.parse().ok()?),
                None => Self::Float(Format::named(word)?),
            },
        })
    }

    pub(super) fn starts_with(token: Token) -> bool {
        matches!(token.kind, TokenKind::Local | TokenKind::Open)
            || Self::of_word(token.text).is_some()
    }

    pub(super) fn read(tokens: &mut Lexer) -> Option<Self> {
        let first = tokens.next()?;
        if first.kind == TokenKind::Open {
            tokens.items()?;
        }
        let mut found = Self::of_word(first.text).unwrap_or(Self::Other);
        loop {
            if tokens.eat("*") {
                found = Self::Pointer;
            } else if tokens.eat("(") {
                tokens.items()?;
            } else if !tokens.eat("addrspace") {
                return Some(found);
            }
        }
    }
}

impl Module {
    /// Whether a call that returns an integer has the type of the function with this header. Old C
    /// declares a function one way and calls it another.
    pub fn is_called_as_declared(&self, call: &Instruction, header: Span) -> bool {
        let called = self.signature(call.code());
        called.is_some() && called == self.signature(header)
    }

    /// The types of the result and of the parameters. `...` counts as one more.
    fn signature(&self, span: Span) -> Option<Vec<Type>> {
        let mut tokens = outermost(self.tokens(span));
        let result = tokens.find(|token| token.is_integer_type())?;
        if tokens.next()?.text == "bitcast" {
            tokens.next();
        }
        // A call spells out its type before the callee if the arguments do not imply it.
        let after_result = self.tokens(Span::new(result.end(), span.end())).next();
        let is_list = |token: &Token| token.text == "(";
        let list = after_result
            .filter(is_list)
            .or_else(|| tokens.find(is_list))?;
        let parameters = self.tokens(Span::new(list.end(), span.end())).items()?;
        let spans = parameters.iter().map(span_of);
        let types = spans.map(|span| Type::read(&mut self.tokens(span)));
        once(Type::of_word(result.text)).chain(types).collect()
    }
}
