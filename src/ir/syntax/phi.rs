//! Takes a phi apart.

use std::ops::Range;

use super::lexer::{Span, Token};
use crate::ir::body::BlockId;
use crate::ir::{Body, Instruction, Module};

const FAST_MATH_FLAGS: [&str; 8] = [
    "fast", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc",
];

#[derive(Debug)]
pub struct Phi<'a> {
    /// The type, and any flags before it.
    pub head: Span,
    pub of_type: Span,
    /// Each value, and the label of the block that it comes from.
    pub entries: Vec<(Span, Token<'a>)>,
}

impl Module {
    /// `None` for any other kind of instruction.
    pub fn phi(&self, instruction: &Instruction) -> Option<Phi<'_>> {
        let mut tokens = self.after_result(instruction);
        let start = tokens.eat("phi").then(|| tokens.peek())??.start;
        while FAST_MATH_FLAGS.iter().any(|flag| tokens.eat(flag)) {}
        let type_start = tokens.peek()?.start;
        let (mut end, mut entries) = (type_start, Vec::new());
        for mut piece in tokens.outermost() {
            let items = piece.is("[").then(|| piece.rest.items());
            match items.flatten().as_deref() {
                Some([value, label]) => entries.push((value.span(), label.last)),
                _ if entries.is_empty() => end = piece.span.end(),
                _ => {}
            }
        }
        Some(Phi {
            head: Span::new(start, end),
            of_type: Span::new(type_start, end),
            entries,
        })
    }

    /// Indices of [`Body::instructions`]. A terminator always follows them.
    pub fn phis_of(&self, body: &Body, block: BlockId) -> Range<usize> {
        let all = body.blocks[block].instructions.clone();
        let is_phi = |&index: &usize| self.opcode(&body.instructions[index]) == "phi";
        all.start..all.start + all.take_while(is_phi).count()
    }
}
