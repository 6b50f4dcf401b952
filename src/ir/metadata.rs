//! Metadata nodes, and their attachment to functions and instructions.

use std::iter::successors;

use super::bytes::{line_start, next_high_reference};
use super::module::Module;
use super::statement::cut_off;
use super::syntax::{Item, Span, Token, TokenKind};
use crate::guid::Guid;
use crate::syntax::SyntaxError;

/// `!kind !12` or `!kind !{…}`.
#[derive(Debug, Clone, Copy)]
pub struct Attachment {
    /// From the end of what precedes it, so with its comma if it has one.
    pub whole: Span,
    pub value: Span,
}

impl Module {
    /// Finds the attachment of a kind such as `!prof` among those in `span`.
    pub fn attachment(&self, span: Span, kind: &str) -> Option<Attachment> {
        let mut tokens = self.tokens(span);
        let mut start = span.start();
        loop {
            let token = tokens.next()?;
            if token.text == kind {
                break;
            }
            if token.kind != TokenKind::Comma {
                start = token.end();
            }
        }
        let value = tokens.next()?;
        if value.number().is_none() {
            tokens.next().and_then(|_| tokens.skip_bracket())?;
        }
        Some(Attachment {
            whole: Span::new(start, tokens.position()),
            value: Span::new(value.start, tokens.position()),
        })
    }

    /// The lowest number above those of all nodes.
    pub fn next_node_number(&self) -> u64 {
        let last = self.nodes.last();
        last.map_or(0, |&(number, _)| u64::from(number) + 1)
    }

    /// The operands or fields of the node that `span` holds or refers to.
    pub fn operands(&self, span: Span) -> Option<Vec<Item<'_>>> {
        let mut tokens = self.tokens(span);
        if let Some(first) = tokens.peek()
            && let Some(number) = first.number()
        {
            tokens = self.tokens(self.node(number, first.span())?);
        }
        tokens.find(|token| token.kind == TokenKind::Open)?;
        tokens.items()
    }

    /// In bitcode, what a number stands for depends on the function that `mention` is in.
    fn node(&self, number: u32, mention: Span) -> Option<Span> {
        if let Some(bitcode) = &self.bitcode {
            return bitcode.node(number.into(), mention.start());
        }
        let found = self.nodes.binary_search_by_key(&number, |node| node.0);
        found.ok().map(|index| self.nodes[index].1)
    }

    pub(super) fn attached_guid(&self, span: Span) -> Option<Guid> {
        let operands = self.operands(self.attachment(span, "!guid")?.value)?;
        operands.first()?.last.text.parse().ok()
    }

    /// Metadata comes last in a file, so a file that is cut off refers to nodes that it lacks.
    #[inline(never)]
    pub(super) fn check_references(&self) -> Result<(), SyntaxError> {
        let bytes = self.slice(self.span).as_bytes();
        let limit = self.next_node_number();
        let spelled = limit.to_string();
        let next = |from| next_high_reference(bytes, from, spelled.as_bytes());
        for bang in successors(next(0), |bang| next(bang + 1)) {
            let (mut number, mut digits) = (0u64, &bytes[bang + 1..]);
            while let [digit @ b'0'..=b'9', rest @ ..] = digits
                && number < limit
            {
                (number, digits) = (number * 10 + (*digit - b'0') as u64, rest);
            }
            let offset = self.span.start() + bang;
            if number >= limit
                && let Some(token) = self.token_at(offset)
                && token.number().is_some()
            {
                return Err(cut_off(offset, &format!("a definition of {}", token.text)));
            }
        }
        Ok(())
    }

    /// `None` inside a string or a comment.
    fn token_at(&self, offset: usize) -> Option<Token<'_>> {
        let start = line_start(self.text.as_bytes(), offset);
        let mut tokens = self.tokens(Span::new(start, self.span.end()));
        let token = tokens.find(|token| token.end() > offset)?;
        (token.start == offset).then_some(token)
    }
}
