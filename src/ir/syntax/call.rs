//! Takes a call apart. A function's header has the same form.

use super::lexer::{Lexer, Span, Token, TokenKind};
use super::lists::Item;
use crate::ir::{Function, Instruction, Module};

const EXPRESSIONS: [&str; 6] = [
    "asm",
    "bitcast",
    "addrspacecast",
    "inttoptr",
    "getelementptr",
    "ptrauth",
];

/// The value that is called, found without reading the arguments.
pub(in crate::ir) struct CalledValue<'a> {
    /// A name, or the word that starts an expression.
    pub first: Token<'a>,
    /// It stands before the arguments' bracket.
    pub rest: Lexer<'a>,
}

impl<'a> CalledValue<'a> {
    pub fn find(mut tokens: Lexer<'a>) -> Option<Self> {
        let (mut expression, mut found) = (None, None);
        while let Some(token) = tokens.next() {
            let ends_value = match (token.kind, token.text) {
                (TokenKind::Local | TokenKind::Global, _) => true,
                (TokenKind::Open, _) => tokens.skip_bracket().and(expression).is_some(),
                (TokenKind::String, _) => expression.is_some(),
                (_, "null" | "undef" | "poison") => true,
                (_, "to") => break,
                (_, word) => {
                    expression = expression.or(EXPRESSIONS.contains(&word).then_some(token));
                    false
                }
            };
            if token.kind == TokenKind::Global || (ends_value && tokens.clone().eat("(")) {
                let (first, rest) = (expression.unwrap_or(token), tokens.clone());
                found = Some(Self { first, rest });
                // A named result type may stand before a list too, so the last such list counts.
                if token.kind != TokenKind::Local {
                    break;
                }
            }
        }
        found
    }

    pub fn span(&self) -> Span {
        Span::new(self.first.start, self.rest.position())
    }
}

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

    /// The last token of each argument, which is all of a name or a plain constant.
    pub fn argument_values(&self, call: &Instruction) -> Vec<&str> {
        let arguments = self.call(call).into_iter().flat_map(|it| it.arguments);
        arguments.map(|it| it.last.text).collect()
    }

    /// Without any `...`.
    pub fn parameters(&self, function: &Function) -> Vec<Item<'_>> {
        let header = Call::read(self.tokens(function.header()));
        let parameters = header.into_iter().flat_map(|it| it.arguments);
        parameters.filter(|it| it.last.text != "...").collect()
    }
}
