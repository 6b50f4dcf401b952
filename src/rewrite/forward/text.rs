//! Small pieces of IR's syntax: lists, pointer operands and names.

use std::borrow::Cow;
use std::iter::from_fn;

use crate::ir::{Lexer, Module, Span, Token, TokenKind};

/// What commas separate, up to the end or to a bracket that was opened earlier.
pub(super) fn fields(tokens: &mut Lexer) -> Vec<Span> {
    let (mut fields, mut field) = (Vec::new(), None::<Span>);
    while let Some(token) = tokens.next() {
        match token.kind {
            TokenKind::Close => break,
            TokenKind::Comma => {
                fields.extend(field.take());
                continue;
            }
            TokenKind::Open => drop(tokens.items()),
            _ => {}
        }
        let start = field.map_or(token.start, Span::start);
        field = Some(Span::new(start, Lexer::position(tokens)));
    }
    fields.extend(field);
    fields
}

/// The tokens that no bracket encloses, each with what follows it.
pub(super) fn outer(mut tokens: Lexer<'_>) -> impl Iterator<Item = (Token<'_>, Lexer<'_>)> {
    let mut is_open = false;
    from_fn(move || {
        if is_open {
            tokens.items()?;
        }
        let token = tokens.next()?;
        is_open = token.kind == TokenKind::Open;
        Some((token, tokens.clone()))
    })
}

/// What follows the first of these words, if no bracket encloses it.
pub(super) fn after<'a>(tokens: Lexer<'a>, words: &[&str]) -> Option<Lexer<'a>> {
    let found = outer(tokens).find(|(token, _)| words.contains(&token.text));
    found.map(|(_, rest)| rest)
}

/// The 8 of `align 8` or `dereferenceable(8)`.
pub(super) fn number_after(tokens: Lexer, word: &str) -> Option<u64> {
    let mut rest = after(tokens, &[word])?;
    rest.eat("(");
    rest.next()?.text.parse().ok()
}

/// The number that ends an operand such as `i64 8`.
pub(super) fn integer(module: &Module, operand: Span) -> Option<i64> {
    let (last, _) = outer(module.tokens(operand)).last()?;
    match last.text {
        "false" | "zeroinitializer" => Some(0),
        digits => digits.parse().ok(),
    }
}

/// The address space that the tokens name, or else 0. `None` if it is not a number.
pub(super) fn space(tokens: Lexer) -> Option<u32> {
    match after(tokens, &["addrspace"]) {
        Some(mut rest) => rest.nth(1)?.text.parse().ok(),
        None => Some(0),
    }
}

pub(super) fn pointer_type(space: u32) -> String {
    match space {
        0 => "ptr".to_owned(),
        _ => format!("ptr addrspace({space})"),
    }
}

/// A type, any attributes, and a value.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pointer<'a> {
    pub space: u32,
    /// A name, or the opcode of a constant expression.
    pub head: Token<'a>,
    pub value: Span,
}

impl<'a> Pointer<'a> {
    pub fn read(module: &'a Module, operand: Span) -> Option<Self> {
        let tokens = || outer(module.tokens(operand)).map(|(token, _)| token);
        let is_opcode =
            |it: &Token| matches!(it.text, "getelementptr" | "bitcast" | "addrspacecast");
        let head = tokens().find(is_opcode).or_else(|| tokens().last())?;
        Some(Self {
            space: space(module.tokens(operand))?,
            head,
            value: Span::new(head.start, operand.end()),
        })
    }
}

/// `%x` and `%"x"` are one name, but `%1` and `%"1"` are two.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Name<'a> {
    Number(u32),
    Word(Cow<'a, [u8]>),
}

impl<'a> From<Token<'a>> for Name<'a> {
    fn from(token: Token<'a>) -> Self {
        (token.number()).map_or_else(|| Self::Word(token.bytes()), Self::Number)
    }
}

/// The [`lines`] that are in no function.
pub(super) fn outer_lines(module: &Module) -> impl Iterator<Item = Span> {
    let spans = || module.functions.iter().map(|it| it.span);
    let starts = [module.span.start()]
        .into_iter()
        .chain(spans().map(Span::end));
    let ends = spans().map(Span::start).chain([module.span.end()]);
    (starts.zip(ends)).flat_map(|(start, end)| lines(module, Span::new(start, end)))
}

/// Each line that is not blank, without its indentation.
pub(super) fn lines(module: &Module, span: Span) -> impl Iterator<Item = Span> {
    let mut next = span.start();
    module.slice(span).split('\n').filter_map(move |line| {
        let (end, length) = (next + line.len(), line.trim_start().len());
        next = end + 1;
        (length > 0).then(|| Span::new(end - length, end))
    })
}
