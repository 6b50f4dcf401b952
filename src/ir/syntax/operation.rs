//! The operands of the instructions that branch heuristics look at, decoded on demand.

use super::constant::Constant;
use super::lexer::{Lexer, Span, Token, TokenKind};
use super::types::Type;
use crate::ir::{Instruction, Module};

const BINARY_OPCODES: [&str; 18] = [
    "add", "sub", "mul", "udiv", "sdiv", "urem", "srem", "shl", "lshr", "ashr", "and", "or", "xor",
    "fadd", "fsub", "fmul", "fdiv", "frem",
];

#[derive(Debug, Clone, Copy)]
pub enum Value<'a> {
    /// A parameter, or an instruction's result.
    Local(Token<'a>),
    Constant(Constant<'a>),
}

/// A comparison, or arithmetic on two values.
#[derive(Debug, Clone, Copy)]
pub struct Pair<'a> {
    /// The predicate or the opcode, as it is written.
    pub operator: &'a str,
    pub operand_type: Type,
    pub left: Value<'a>,
    pub right: Value<'a>,
}

#[derive(Debug, Clone, Copy)]
pub enum Operation<'a> {
    /// `icmp` or `fcmp`.
    Compare(Pair<'a>),
    Binary(Pair<'a>),
    BitCast(Value<'a>),
}

impl Module {
    /// `None` for any other kind of instruction.
    pub fn operation(&self, instruction: &Instruction) -> Option<Operation<'_>> {
        let (opcode, mut tokens) = self.opcode_and_operands(instruction);
        if !matches!(opcode, "icmp" | "fcmp" | "bitcast") && !BINARY_OPCODES.contains(&opcode) {
            return None;
        }
        let predicate = last_modifier(&mut tokens);
        let operand_type = Type::read(&mut tokens)?;
        let left = self.value(tokens.operand()?, operand_type)?;
        let mut pair = |operator| {
            Some(Pair {
                operator,
                operand_type,
                left,
                right: self.value(tokens.operand()?, operand_type)?,
            })
        };
        Some(match opcode {
            "icmp" | "fcmp" => Operation::Compare(pair(predicate?)?),
            "bitcast" => Operation::BitCast(left),
            _ => Operation::Binary(pair(opcode)?),
        })
    }

    /// Each value of a `phi`, and the label of the block that it comes from.
    pub fn incoming(&self, instruction: &Instruction) -> Option<Vec<(Value<'_>, Token<'_>)>> {
        let phi = self.phi(instruction)?;
        let of_type = Type::read(&mut self.tokens(phi.of_type))?;
        let entry = |(value, label)| Some((self.value(value, of_type)?, label));
        phi.entries.into_iter().map(entry).collect()
    }

    fn value(&self, span: Span, of_type: Type) -> Option<Value<'_>> {
        let first = self.tokens(span).next()?;
        Some(match first.kind {
            TokenKind::Local => Value::Local(first),
            _ => Value::Constant(self.constant(span, of_type)),
        })
    }
}

/// Reads up to a type. Of the words before it, a predicate comes after any flags.
fn last_modifier<'a>(tokens: &mut Lexer<'a>) -> Option<&'a str> {
    let mut last = None;
    while !Type::starts_with(tokens.peek()?) {
        last = tokens.next().map(|token| token.text);
    }
    last
}
