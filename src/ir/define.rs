//! Reads a function's definition, up to its body and around it.

use std::sync::OnceLock;

use super::function::{Function, Linkage};
use super::statement::{closing_brace, cut_off};
use super::syntax::{Item, Lexer, Span, Token, TokenKind};
use crate::guid::Guid;
use crate::syntax::SyntaxError;

/// Reads from `define` through the function's name.
pub(super) fn name_and_linkage<'a>(tokens: &mut Lexer<'a>) -> Option<(Token<'a>, Linkage)> {
    let mut linkage = Linkage::Strong;
    loop {
        let token = tokens.next()?;
        match token.text {
            "internal" | "private" => linkage = Linkage::Local,
            "linkonce" | "linkonce_odr" | "weak" | "weak_odr" | "available_externally" => {
                linkage = Linkage::Shared;
            }
            _ if token.kind == TokenKind::Global => return Some((token, linkage)),
            _ => {}
        }
    }
}

/// The function has no GUID yet: that takes the name's bytes, and metadata that comes later.
pub(super) fn define(text: &str, start: usize) -> Result<(Token<'_>, Function), SyntaxError> {
    let mut tokens = Lexer::new(text, Span::new(start, text.len()));
    let missing = |what: &str| cut_off(start, what);
    let (name, linkage) =
        name_and_linkage(&mut tokens).ok_or_else(|| missing("a function's name"))?;
    let parameters = tokens.eat("(").then(|| tokens.items()).flatten();
    let parameters = parameters.ok_or_else(|| missing("a list of parameters"))?;
    let suffix_start = tokens.position();
    let open = opening_brace(tokens).ok_or_else(|| missing("`{` and a function's body"))?;
    let close = closing_brace(text.as_bytes(), open).ok_or_else(|| unclosed(start))?;
    let function = Function {
        name: name.name().into_owned(),
        guid: Guid(0),
        linkage,
        span: Span::new(start, close + 1),
        suffix: Span::new(suffix_start, open),
        label: None,
        profile_name: None,
        first_number: first_number(&parameters),
        body: OnceLock::new(),
    };
    Ok((name, function))
}

pub(super) fn unclosed(start: usize) -> SyntaxError {
    cut_off(start, "`}` to close the function that starts here")
}

/// An unnamed parameter takes a number, which LLVM 9 and older do not print.
fn first_number(parameters: &[Item]) -> u32 {
    let counted = parameters.iter().filter(|it| it.last.text != "...");
    counted.fold(0, |next, parameter| match parameter.name() {
        Some(name) => name.number().map_or(next, |it| it.saturating_add(1)),
        None => next.saturating_add(1),
    })
}

/// Skips the braces of prefix data and of inline metadata.
fn opening_brace(mut tokens: Lexer) -> Option<usize> {
    let mut constants_ahead = 0;
    loop {
        let token = tokens.next()?;
        match token.text {
            "define" | "declare" => return None,
            "!" => constants_ahead = 1,
            "prefix" | "prologue" if tokens.peek()?.kind == TokenKind::Open => constants_ahead = 2,
            "{" if constants_ahead == 0 => return Some(token.start),
            _ if token.kind == TokenKind::Open => {
                tokens.skip_bracket()?;
                constants_ahead = (constants_ahead - 1).max(0);
            }
            _ if token.kind != TokenKind::Word || token.text == "zeroinitializer" => {
                constants_ahead = 0;
            }
            _ => {}
        }
    }
}
