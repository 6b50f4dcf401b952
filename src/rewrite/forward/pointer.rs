//! Pointer operands.

use crate::ir::{Module, Span, Token};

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
        let tokens = || module.tokens(operand).outermost().map(|it| it.token);
        let is_opcode =
            |it: &Token| matches!(it.text, "getelementptr" | "bitcast" | "addrspacecast");
        let head = tokens().find(is_opcode).or_else(|| tokens().last())?;
        Some(Self {
            space: module.tokens(operand).address_space()?,
            head,
            value: Span::new(head.start, operand.end()),
        })
    }
}
