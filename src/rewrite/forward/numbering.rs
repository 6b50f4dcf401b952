//! Closes the gaps that deleted values leave among a function's numbers, as older readers demand.

use super::uses::Uses;
use crate::ir::{Function, Module, Span, Token, TokenKind};

const PREDECESSORS: &str = "; preds = ";

#[derive(Debug)]
pub(super) struct Numbering {
    /// In order.
    deleted: Vec<u32>,
}

impl Numbering {
    pub fn without<'a>(names: impl Iterator<Item = Token<'a>>) -> Self {
        let mut deleted: Vec<u32> = names.filter_map(Token::number).collect();
        deleted.sort_unstable();
        deleted.dedup();
        Self { deleted }
    }

    pub fn changes_nothing(&self) -> bool {
        self.deleted.is_empty()
    }

    /// The new text of a name or a label, if it has one.
    pub fn rename(&self, token: Token) -> Option<String> {
        let digits = token.text.trim_start_matches('%');
        let sigil = &token.text[..token.text.len() - digits.len()];
        let number: u32 = digits.parse().ok()?;
        let gaps = self.deleted.partition_point(|&it| it < number) as u32;
        (gaps > 0).then(|| format!("{sigil}{}", number - gaps))
    }
}

/// Every token in a function's body that names one of its values or blocks, but for those in a
/// `blockaddress`.
pub(super) fn names<'a>(uses: &Uses<'_, 'a>, function: &Function) -> Vec<Token<'a>> {
    let module = uses.index.module;
    let (mut names, mut position) = (Vec::new(), function.suffix.end() + 1);
    for instruction in &uses.body.instructions {
        let gap = Span::new(position, instruction.span.start());
        names.extend(module.tokens(gap).filter(|it| it.kind == TokenKind::Word));
        names.extend(predecessors(module, gap).into_iter().flatten());
        names.extend(module.result(instruction));
        names.extend(uses.mentions(instruction).into_iter().map(|(it, _)| it));
        position = instruction.span.end();
    }
    names
}

/// The blocks in the comment after a label.
fn predecessors(module: &Module, gap: Span) -> Option<impl Iterator<Item = Token<'_>>> {
    let (before, rest) = module.slice(gap).split_once(PREDECESSORS)?;
    let start = gap.start() + before.len() + PREDECESSORS.len();
    let tokens = module.tokens(Span::new(start, start + rest.find('\n')?));
    Some(tokens.filter(|it| it.kind == TokenKind::Local))
}

/// The function and the block of each `blockaddress` in a module.
pub(super) fn block_addresses(module: &Module) -> Vec<(Token<'_>, Token<'_>)> {
    let mut found = Vec::new();
    if module.slice(module.span).contains("blockaddress") {
        let mut tokens = module.tokens(module.span);
        while tokens.any(|it| it.text == "blockaddress") {
            found.extend(tokens.nth(1).zip(tokens.nth(1)));
        }
    }
    found
}
