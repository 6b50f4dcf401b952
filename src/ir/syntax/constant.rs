//! Constants that a comparison can be decided on.

use super::lists::Item;
use super::types::Type;
use crate::ir::{Lexer, Module, Span, Token, TokenKind};

#[derive(Debug, Clone, Copy)]
pub enum Constant<'a> {
    /// Also a pointer that is `null` or made from a number.
    Integer(Integer),
    Float(f64),
    Address(Address<'a>),
    Undefined,
    /// Poison, an aggregate, or any other expression.
    Other,
}

/// In or just past a global.
#[derive(Debug, Clone, Copy)]
pub struct Address<'a> {
    pub global: Token<'a>,
    /// In bytes, if it takes no data layout to tell.
    pub offset: Option<i64>,
    pub spelling: &'a str,
}

/// A wider one than 128 bits is held as 128 bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Integer {
    bits: u128,
    width: u32,
}

impl Integer {
    /// Keeps the low `width` bits.
    pub fn new(bits: u128, width: u32) -> Self {
        let width = width.clamp(1, u128::BITS);
        let bits = bits & (u128::MAX >> (u128::BITS - width));
        Self { bits, width }
    }

    pub(super) fn parse(text: &str, width: u32) -> Option<Self> {
        let bits = match (text, text.strip_prefix("u0x")) {
            ("true", _) => 1,
            ("false" | "null" | "zeroinitializer", _) => 0,
            (_, Some(digits)) => u128::from_str_radix(digits, 16).ok()?,
            _ if text.starts_with('-') => text.parse::<i128>().ok()?.cast_unsigned(),
            _ => text.parse().ok()?,
        };
        Some(Self::new(bits, width))
    }

    pub fn width(self) -> u32 {
        self.width
    }

    pub fn unsigned(self) -> u128 {
        self.bits
    }

    pub fn signed(self) -> i128 {
        let spare = u128::BITS - self.width;
        (self.bits << spare).cast_signed() >> spare
    }
}

impl Module {
    pub(super) fn constant(&self, span: Span, of_type: Type) -> Constant<'_> {
        let text = self.slice(span);
        let constant = match of_type {
            _ if text == "undef" => Some(Constant::Undefined),
            Type::Integer(width) => Integer::parse(text, width).map(Constant::Integer),
            Type::Float(format) => format.parse(text).map(Constant::Float),
            Type::Pointer => self.pointer(span),
            Type::Other => None,
        };
        constant.unwrap_or(Constant::Other)
    }

    fn pointer(&self, mut span: Span) -> Option<Constant<'_>> {
        /// Each level reads all that is inside it again.
        const DEEPEST: usize = 8;
        let (spelling, mut offset) = (self.slice(span), Some(0i64));
        for _ in 0..DEEPEST {
            let mut tokens = self.tokens(span);
            let first = tokens.next()?;
            if first.kind == TokenKind::Global {
                return Some(Constant::Address(Address {
                    global: first,
                    offset,
                    spelling,
                }));
            }
            let is_in_bounds = tokens.eat("inbounds");
            let items = arguments(tokens).unwrap_or_default();
            let value = |index: usize| {
                let mut tokens = self.tokens(items.get(index)?.span());
                Type::read(&mut tokens)?;
                tokens.operand()
            };
            span = match first.text {
                "bitcast" => value(0)?,
                "getelementptr" => {
                    let indices = items.get(2..)?.iter().map(|index| index.last.text);
                    let step = match indices.collect::<Vec<_>>()[..] {
                        ref all if all.iter().all(|&index| index == "0") => Some(0),
                        _ if !is_in_bounds => return None,
                        [bytes] if self.slice(items[0].span()) == "i8" => bytes.parse().ok(),
                        _ => None,
                    };
                    offset = offset.zip(step).and_then(|(sum, it)| sum.checked_add(it));
                    value(1)?
                }
                _ if offset != Some(0) => return None,
                "inttoptr" => {
                    return Integer::parse(self.slice(value(0)?), 64).map(Constant::Integer);
                }
                text => return Integer::parse(text, 64).map(Constant::Integer),
            };
        }
        None
    }
}

/// Those of a constant expression, past its flags.
fn arguments(mut tokens: Lexer<'_>) -> Option<Vec<Item<'_>>> {
    loop {
        match tokens.next()?.text {
            "inrange" if tokens.eat("(") => tokens.skip_bracket()?,
            "(" => return tokens.items(),
            _ => {}
        }
    }
}
