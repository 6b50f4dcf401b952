//! A value in a few words that read like source code, for a block that has none.

use super::lexer::{Token, TokenKind};
use super::operation::{Operation, Value};
use super::origins::Origins;
use crate::ir::{Body, Callee, Instruction, Kind, Module};

/// How many instructions deep an unnamed value is spelled out.
const DEPTH: usize = 3;
const OPERATORS: [(&str, &str); 16] = [
    ("eq oeq ueq", "=="),
    ("ne one une", "!="),
    ("slt ult olt", "<"),
    ("sle ule ole", "<="),
    ("sgt ugt ogt", ">"),
    ("sge uge oge", ">="),
    ("add fadd", "+"),
    ("sub fsub", "-"),
    ("mul fmul", "*"),
    ("udiv sdiv fdiv", "/"),
    ("urem srem frem", "%"),
    ("shl", "<<"),
    ("lshr ashr", ">>"),
    ("and", "&"),
    ("or", "|"),
    ("xor", "^"),
];
const CASTS: [&str; 7] = [
    "zext", "sext", "trunc", "bitcast", "ptrtoint", "inttoptr", "freeze",
];

pub struct Words<'a> {
    module: &'a Module,
    body: &'a Body,
    origins: Origins<'a>,
    callee: &'a dyn Fn(Callee) -> Option<String>,
}

impl<'a> Words<'a> {
    pub fn new(
        module: &'a Module,
        body: &'a Body,
        callee: &'a dyn Fn(Callee) -> Option<String>,
    ) -> Self {
        Self {
            module,
            body,
            origins: Origins::new(module, body),
            callee,
        }
    }

    /// The instruction that gives a branch or a switch its operand.
    pub fn tested_by(&self, terminator: &Instruction) -> Option<&'a Instruction> {
        self.origin(self.module.first_operand(terminator)?)
    }

    /// What a branch or a switch tests.
    pub fn condition(&self, terminator: &Instruction) -> Option<String> {
        Some(self.value(self.module.first_operand(terminator)?, DEPTH))
    }

    fn origin(&self, local: Token<'a>) -> Option<&'a Instruction> {
        let origin = self
            .origins
            .get(Value::Local(local))
            .filter(|_| local.kind == TokenKind::Local)?;
        Some(&self.body.instructions[origin.instruction])
    }

    fn value(&self, token: Token<'a>, depth: usize) -> String {
        let name = token.name();
        // Passes add to a name after a dot, as in `len.addr.0`.
        let name = name
            .split('.')
            .find(|it| !it.is_empty())
            .unwrap_or_default();
        let is_unnamed = name
            .trim_start_matches('_')
            .starts_with(|it: char| it.is_ascii_digit());
        let spelled = self
            .origin(token)
            .filter(|_| depth > 0)
            .and_then(|it| self.spell(it, depth - 1));
        match token.kind {
            TokenKind::Local => {
                spelled.unwrap_or_else(|| if is_unnamed { "…" } else { name }.to_owned())
            }
            TokenKind::Global => name.to_owned(),
            _ => token.text.to_owned(),
        }
    }

    fn spell(&self, instruction: &Instruction, depth: usize) -> Option<String> {
        if let Kind::Call(callee) = instruction.kind {
            return Some((self.callee)(callee)? + "()");
        }
        let (opcode, tokens) = self.module.opcode_and_operands(instruction);
        let items = Vec::from_iter(tokens.outermost().map(|it| it.token));
        let operand = |token: Token<'a>| match self.value(token, depth) {
            text if text.contains(' ') && opcode != "icmp" && opcode != "fcmp" => {
                format!("({text})")
            }
            text => text,
        };
        let first_name = || {
            items
                .iter()
                .copied()
                .find(|it| matches!(it.kind, TokenKind::Local | TokenKind::Global))
        };
        match self.module.operation(instruction) {
            Some(Operation::Compare(pair) | Operation::Binary(pair)) => {
                let (_, sign) = OPERATORS
                    .iter()
                    .find(|it| it.0.split(' ').any(|it| it == pair.operator))?;
                let [.., left, _, right] = items[..] else {
                    return None;
                };
                Some(format!("{} {sign} {}", operand(left), operand(right)))
            }
            _ if CASTS.contains(&opcode) => Some(self.value(first_name()?, depth)),
            _ if opcode == "load" => Some(format!("*{}", operand(first_name()?))),
            _ => None,
        }
    }
}
