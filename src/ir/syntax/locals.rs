//! Where a function's text names its own values and blocks.

use super::data_layout::DataLayout;
use super::lexer::{Span, Token, TokenKind};
use super::types::Type;
use crate::ir::{Body, Function, Instruction, Module};

const PREDECESSORS: &str = "; preds = ";

impl Module {
    /// The function's values and blocks among the operands, each with the last pointer type before
    /// it. A type can have the same name as a value, and then only its place tells them apart.
    pub fn locals<'a>(
        &'a self,
        types: &DataLayout<'a>,
        instruction: &Instruction,
    ) -> Vec<(Token<'a>, Span)> {
        let (opcode, mut tokens) = self.opcode_and_operands(instruction);
        let (mut found, mut pointer_type) = (Vec::new(), Span::default());
        let (mut previous, mut depth, mut has_type) = (opcode, 0usize, false);
        while let Some(token) = tokens.next() {
            match (token.kind, token.text) {
                (_, "ptr") => {
                    if tokens.eat("addrspace") {
                        tokens.nth(2);
                    }
                    pointer_type = Span::new(token.start, tokens.position());
                }
                (_, "blockaddress") => drop(tokens.nth(4)),
                (TokenKind::Open, _) => depth += 1,
                (TokenKind::Close, _) => depth = depth.saturating_sub(1),
                (TokenKind::Local, _) => {
                    let next = tokens.peek().map_or("", |it| it.text);
                    let is_value = match previous {
                        "[" => opcode == "phi" && next == ",",
                        "," if depth > 0 => opcode == "phi" && next == "]",
                        "," => next.is_empty() && opcode != "va_arg",
                        "(" | "{" | "<" | "x" | "to" | "metadata" => false,
                        "label" | "within" | "from" => true,
                        _ => has_type || depth > 0,
                    };
                    if is_value || !types.is_defined(&token.into()) {
                        found.push((token, pointer_type));
                    }
                }
                _ => {}
            }
            has_type |= depth == 0 && Type::ends_with(token);
            previous = token.text;
        }
        found
    }

    /// The label before an instruction that starts a block, unless that is left to be counted; and the
    /// list in the comment after it, if that names the predecessors.
    pub fn heading(
        &self,
        function: &Function,
        body: &Body,
        first: usize,
    ) -> Option<(Token<'_>, Option<Span>)> {
        let after = |previous: usize| body.instructions[previous].span.end();
        let start = (first.checked_sub(1)).map_or(function.suffix.end() + 1, after);
        let end = body.instructions[first].span.start();
        let mut tokens = self.tokens(Span::new(start, end));
        let label = tokens.next().filter(|_| tokens.eat(":"))?;
        let comment = self
            .slice(Span::new(tokens.position(), end))
            .split_once('\n');
        let list = comment.and_then(|(line, _)| {
            let length = line.trim_start().strip_prefix(PREDECESSORS)?.len();
            let end = tokens.position() + line.len();
            Some(Span::new(end - length, end))
        });
        Some((label, list))
    }

    /// The names in a piece of text, each with its function if it is in a `blockaddress`.
    pub fn locals_in(&self, span: Span) -> impl Iterator<Item = (Option<Token<'_>>, Token<'_>)> {
        let mut tokens = self.tokens(span);
        std::iter::from_fn(move || {
            let token =
                tokens.find(|it| it.kind == TokenKind::Local || it.text == "blockaddress")?;
            match token.kind {
                TokenKind::Local => Some((None, token)),
                _ => Some((tokens.nth(1), tokens.nth(1)?)),
            }
        })
    }
}
