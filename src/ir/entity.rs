//! Tells from one line which top-level entity starts there.

use super::syntax::{Lexer, TokenKind};

pub(super) const MODULE_ID: &str = "; ModuleID = ";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Entity {
    ModuleId,
    SourceFilename,
    Define,
    Declare,
    Global,
    Metadata,
    Attributes,
    Other,
    /// Or a blank line.
    Comment,
    /// Not IR: a warning, say, on the stream that the IR was printed to.
    Chatter,
}

pub(super) fn classify(line: &str) -> Entity {
    if numbered_node(line.as_bytes()).is_some() {
        return Entity::Metadata;
    }
    if line.starts_with(MODULE_ID) {
        return Entity::ModuleId;
    }
    let mut tokens = Lexer::whole(line);
    let Some(first) = tokens.next() else {
        return Entity::Comment;
    };
    let second = tokens.next().map_or("", |token| token.text);
    // Prose may start with either word too.
    let names_function = || {
        let mut rest = tokens.clone().skip_while(|it| it.kind != TokenKind::Global);
        second.starts_with('@') || rest.nth(1).is_some_and(|it| it.text == "(")
    };
    match (first.kind, first.text, second) {
        (_, "source_filename", "=") => Entity::SourceFilename,
        (_, "define", _) if names_function() => Entity::Define,
        (_, "declare", _) if names_function() => Entity::Declare,
        (TokenKind::Global, _, "=") => Entity::Global,
        (TokenKind::Metadata, _, "=") => Entity::Metadata,
        (TokenKind::Local, _, "=") if tokens.eat("type") => Entity::Other,
        (_, "target", "datalayout" | "triple") | (_, "module", "asm") => Entity::Other,
        (_, "attributes", group) if group.starts_with('#') => Entity::Attributes,
        (_, "uselistorder" | "uselistorder_bb", _) => Entity::Other,
        (_, "^", _) if tokens.eat("=") => Entity::Other,
        (_, comdat, _) if comdat.starts_with('$') && line.contains("= comdat") => Entity::Other,
        _ => Entity::Chatter,
    }
}

/// The number of a line that starts `!12 = `, and the length of that. Most lines of a module with
/// debug info do, so they are spared the lexer.
pub(super) fn numbered_node(line: &[u8]) -> Option<(u32, usize)> {
    let [b'!', digits @ ..] = line else {
        return None;
    };
    let (mut rest, mut number) = (digits, 0u64);
    while let [digit @ b'0'..=b'9', after @ ..] = rest
        && number < 100_000_000
    {
        (rest, number) = (after, number * 10 + (*digit - b'0') as u64);
    }
    let is_node = rest.len() < digits.len() && matches!(rest, [b' ', b'=', b' ', ..]);
    is_node.then_some((number as u32, line.len() - rest.len() + 3))
}
