//! Constants that a comparison can be decided on.

use super::{Type, operand, span_of};
use crate::ir::{Lexer, Module, Span, Token, TokenKind};

#[derive(Debug, Clone, Copy)]
pub enum Constant<'a> {
    /// Also a pointer that is `null` or made from a number.
    Integer(Integer),
    Float(f64),
    /// In or just past a global. The offset is in bytes, if that takes no data layout to tell.
    Address {
        global: Token<'a>,
        offset: Option<i64>,
    },
    Undefined,
    /// Poison, an aggregate, or any other expression.
    Other,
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
            _ => (text
                .parse()
                .or_else(|_| text.parse().map(i128::cast_unsigned)))
            .ok()?,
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
            Type::Float(_) => float(text).map(Constant::Float),
            Type::Pointer => self.pointer(span),
            Type::Other => None,
        };
        constant.unwrap_or(Constant::Other)
    }

    fn pointer(&self, mut span: Span) -> Option<Constant<'_>> {
        /// Each level reads all that is inside it again.
        const DEEPEST: usize = 8;
        let mut offset = Some(0i64);
        for _ in 0..DEEPEST {
            let mut tokens = self.tokens(span);
            let first = tokens.next()?;
            if first.kind == TokenKind::Global {
                let global = first;
                return Some(Constant::Address { global, offset });
            }
            let is_in_bounds = tokens.eat("inbounds");
            let items = arguments(tokens).unwrap_or_default();
            let value = |index: usize| {
                let mut tokens = self.tokens(span_of(items.get(index)?));
                Type::read(&mut tokens)?;
                operand(&mut tokens)
            };
            span = match first.text {
                "bitcast" => value(0)?,
                "getelementptr" => {
                    let indices = items.get(2..)?.iter().map(|index| index.last.text);
                    let step = match indices.collect::<Vec<_>>()[..] {
                        ref all if all.iter().all(|&index| index == "0") => Some(0),
                        _ if !is_in_bounds => return None,
                        [bytes] if self.slice(span_of(&items[0])) == "i8" => bytes.parse().ok(),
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

fn arguments(mut tokens: Lexer<'_>) -> Option<Vec<crate::ir::lexer::Item<'_>>> {
    loop {
        match tokens.next()?.text {
            "inrange" if tokens.eat("(") => drop(tokens.items()),
            "(" => return tokens.items(),
            _ => {}
        }
    }
}

/// A type that is wider than `double` is rounded to it.
fn float(text: &str) -> Option<f64> {
    let Some(digits) = text.strip_prefix("0x") else {
        return (text.parse().ok()).or((text == "zeroinitializer").then_some(0.0));
    };
    let bits = |digits| u128::from_str_radix(digits, 16).ok();
    Some(match digits.split_at_checked(1)? {
        ("H", rest) => decode(bits(rest)?, 5, 10),
        ("R", rest) => decode(bits(rest)?, 8, 7),
        // The low half is written first.
        ("L", rest) => decode(bits(rest)?.rotate_left(64), 15, 112),
        // The leading digit is written out, between the exponent and the fraction.
        ("K", rest) => decode(
            bits(rest)? >> 64 << 63 | bits(rest)? & ((1 << 63) - 1),
            15,
            63,
        ),
        // A sum of two, the greater first.
        ("M", rest) => f64::from_bits((bits(rest)? >> 64) as u64),
        _ => f64::from_bits(bits(digits)? as u64),
    })
}

/// From IEEE 754's sign, exponent and fraction.
fn decode(bits: u128, exponent_width: u32, fraction_width: u32) -> f64 {
    let highest = (1 << exponent_width) - 1;
    let exponent = (bits >> fraction_width) as i32 & highest;
    let unit = 1u128 << fraction_width;
    let fraction = (bits % unit) as f64 / unit as f64;
    let magnitude = match exponent {
        0 => fraction * 2f64.powi(1 - highest / 2),
        _ if exponent < highest => (1.0 + fraction) * 2f64.powi(exponent - highest / 2),
        _ if fraction == 0.0 => f64::INFINITY,
        _ => f64::NAN,
    };
    match (bits >> (exponent_width + fraction_width)) & 1 {
        0 => magnitude,
        _ => -magnitude,
    }
}
