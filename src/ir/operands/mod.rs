//! The operands of the instructions that branch heuristics look at, decoded on demand.

mod constant;
mod profile;
mod types;

use std::borrow::Cow;
use std::collections::HashMap;

pub use super::attributes::{Attributes, Symbol, Symbols};
use super::body::{Body, Instruction};
use super::lexer::{Item, Lexer, Span, Token, TokenKind};
use super::module::Module;
pub use constant::{Constant, Integer};
pub use types::Type;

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

#[derive(Debug, Clone)]
pub enum Operation<'a> {
    /// `icmp` or `fcmp`.
    Compare(Pair<'a>),
    Binary(Pair<'a>),
    BitCast(Value<'a>),
    /// Each value, and the label of the block that it comes from.
    Phi(Vec<(Value<'a>, Token<'a>)>),
}

impl Module {
    pub fn opcode(&self, instruction: &Instruction) -> &str {
        self.after_result(instruction)
            .next()
            .map_or("", |it| it.text)
    }

    /// `None` for any other kind of instruction.
    pub fn operation(&self, instruction: &Instruction) -> Option<Operation<'_>> {
        let mut tokens = self.after_result(instruction);
        let opcode = tokens.next()?.text;
        let is_comparison = matches!(opcode, "icmp" | "fcmp");
        if !(is_comparison
            || matches!(opcode, "phi" | "bitcast")
            || BINARY_OPCODES.contains(&opcode))
        {
            return None;
        }
        // Flags come first, and a predicate last.
        let mut last_word = opcode;
        while !Type::starts_with(tokens.peek()?) {
            last_word = tokens.next()?.text;
        }
        let operand_type = Type::read(&mut tokens)?;
        let value = |tokens: &mut Lexer| self.value(operand(tokens)?, operand_type);
        if opcode == "phi" {
            let mut incoming = Vec::new();
            while tokens.eat("[") {
                incoming.push((value(&mut tokens)?, tokens.next()?));
                tokens.eat("]");
                tokens.eat(",");
            }
            return Some(Operation::Phi(incoming));
        }
        let left = value(&mut tokens)?;
        if opcode == "bitcast" {
            return Some(Operation::BitCast(left));
        }
        let right = value(&mut tokens)?;
        let pair = |operator| Pair {
            operator,
            operand_type,
            left,
            right,
        };
        Some(match is_comparison {
            true => Operation::Compare(pair(last_word)),
            false => Operation::Binary(pair(opcode)),
        })
    }

    fn after_result(&self, instruction: &Instruction) -> Lexer<'_> {
        let mut tokens = self.tokens(instruction.code());
        if self.result(instruction).is_some() {
            tokens.nth(1);
        }
        tokens
    }

    fn value(&self, span: Span, of_type: Type) -> Option<Value<'_>> {
        let first = self.tokens(span).next()?;
        Some(match first.kind {
            TokenKind::Local => Value::Local(first),
            _ => Value::Constant(self.constant(span, of_type)),
        })
    }
}

/// Reads through the next comma or `to`, and gives what stood before it.
fn operand(tokens: &mut Lexer) -> Option<Span> {
    let start = tokens.peek()?.start;
    let mut end = start;
    while let Some(token) = tokens.next() {
        match token.kind {
            TokenKind::Comma => break,
            TokenKind::Word if token.text == "to" => break,
            TokenKind::Open => drop(tokens.items()?),
            _ => {}
        }
        end = Lexer::position(tokens);
    }
    Some(Span::new(start, end))
}

fn span_of(item: &Item) -> Span {
    Span::new(item.first.start, item.last.end())
}

/// Where a value is made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Origin {
    pub block: usize,
    /// An index of [`Body::instructions`].
    pub instruction: usize,
}

/// The results of a function's instructions, by name.
#[derive(Debug)]
pub struct Origins<'a>(HashMap<Cow<'a, [u8]>, Origin>);

impl<'a> Origins<'a> {
    pub fn new(module: &'a Module, body: &Body) -> Self {
        let mut origins = HashMap::with_capacity(body.instructions.len());
        for (block, contents) in body.blocks.iter().enumerate() {
            for instruction in contents.instructions.clone() {
                if let Some(name) = module.result(&body.instructions[instruction]) {
                    origins.insert(name.bytes(), Origin { block, instruction });
                }
            }
        }
        Self(origins)
    }

    /// `None` for a parameter or a constant.
    pub fn get(&self, value: Value) -> Option<Origin> {
        match value {
            Value::Local(name) => self.0.get(&*name.bytes()).copied(),
            Value::Constant(_) => None,
        }
    }
}
