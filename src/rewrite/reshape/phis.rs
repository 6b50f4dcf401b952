//! Takes phis apart.

use std::ops::Range;

use crate::ir::{Body, Instruction, Module, Span, Token, TokenKind};

const FAST_MATH_FLAGS: [&str; 8] = [
    "fast", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc",
];

pub(super) struct Phi<'a> {
    /// The type, and any flags before it.
    pub head: Span,
    pub of_type: Span,
    /// Each value, and the label of the block that it comes from.
    pub entries: Vec<(Span, Token<'a>)>,
}

impl<'a> Phi<'a> {
    pub fn new(module: &'a Module, phi: &Instruction) -> Option<Self> {
        let mut tokens = module.tokens(phi.code());
        tokens.find(|token| token.text == "phi")?;
        let start = tokens.peek()?.start;
        while FAST_MATH_FLAGS.iter().any(|flag| tokens.eat(flag)) {}
        let type_start = tokens.peek()?.start;
        let (mut end, mut entries) = (type_start, Vec::new());
        while let Some(token) = tokens.next() {
            let items = (token.kind == TokenKind::Open).then(|| tokens.items());
            match (token.text, items.flatten().as_deref()) {
                ("[", Some([value, label])) => {
                    entries.push((Span::new(value.first.start, value.last.end()), label.last));
                }
                _ if entries.is_empty() => end = tokens.position(),
                _ => {}
            }
        }
        Some(Self {
            head: Span::new(start, end),
            of_type: Span::new(type_start, end),
            entries,
        })
    }
}

/// Indices of [`Body::instructions`]. A terminator always follows them.
pub(super) fn of_block(module: &Module, body: &Body, block: usize) -> Range<usize> {
    let all = body.blocks[block].instructions.clone();
    let is_phi = |&index: &usize| module.opcode(&body.instructions[index]) == "phi";
    all.start..all.start + all.take_while(is_phi).count()
}
