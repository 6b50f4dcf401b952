//! The operands of the instructions that branch heuristics look at, decoded on demand.

mod constant;
mod float;
mod origins;
mod profile;
mod types;

pub use super::attributes::{Attributes, Symbols};
use super::body::Instruction;
use super::lexer::{Item, Lexer, Span, Token, TokenKind};
use super::module::Module;
pub use constant::{Address, Constant, Integer};
pub use float::Format;
pub use origins::{Origin, Origins};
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

#[derive(Debug, Clone, Copy)]
pub enum Operation<'a> {
    /// `icmp` or `fcmp`.
    Compare(Pair<'a>),
    Binary(Pair<'a>),
    BitCast(Value<'a>),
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
        if !matches!(opcode, "icmp" | "fcmp" | "bitcast") && !BINARY_OPCODES.contains(&opcode) {
            return None;
        }
        let predicate = last_modifier(&mut tokens);
        let operand_type = Type::read(&mut tokens)?;
        let left = self.value(&mut tokens, operand_type)?;
        let mut pair = |operator| {
            Some(Pair {
                operator,
                operand_type,
                left,
                right: self.value(&mut tokens, operand_type)?,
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
        let mut tokens = self.after_result(instruction);
        tokens.next().filter(|opcode| opcode.text == "phi")?;
        last_modifier(&mut tokens);
        let of_type = Type::read(&mut tokens)?;
        let mut incoming = Vec::new();
        while tokens.eat("[") {
            incoming.push((self.value(&mut tokens, of_type)?, tokens.next()?));
            tokens.eat("]");
            tokens.eat(",");
        }
        Some(incoming)
    }

    fn after_result(&self, instruction: &Instruction) -> Lexer<'_> {
        let mut tokens = self.tokens(instruction.code());
        if self.result(instruction).is_some() {
            tokens.nth(1);
        }
        tokens
    }

    fn value(&self, tokens: &mut Lexer, of_type: Type) -> Option<Value<'_>> {
        let span = operand(tokens)?;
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
