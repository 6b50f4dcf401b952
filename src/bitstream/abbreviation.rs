//! Layouts for records, which a stream defines for itself.

use std::ops::Range;

use super::WORD;
use super::bits::{Bits, Fault};

/// LLVM's have under 20. A literal takes no bits, so without a bound a few could be a long record.
const MOST_FIELDS: u64 = 64;
const ALPHABET: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

// The widths in a definition.
const COUNT_CHUNK: u32 = 5;
const LITERAL_CHUNK: u32 = 8;
const ENCODING_WIDTH: u32 = 3;
const WIDTH_CHUNK: u32 = 5;

#[derive(Debug, Clone, Copy)]
enum Scalar {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    Letter,
}

#[derive(Debug, Clone, Copy)]
enum Field {
    Scalar(Scalar),
    /// The next field says what it is an array of.
    Array,
    Blob,
}

#[derive(Debug, Clone, Copy)]
enum Tail {
    None,
    Array(Scalar),
    Blob,
}

#[derive(Debug, Clone)]
pub(super) struct Abbreviation {
    code: Scalar,
    operands: Vec<Scalar>,
    tail: Tail,
}

impl Scalar {
    #[inline(always)]
    fn read(self, bits: &mut Bits) -> Result<u64, Fault> {
        match self {
            Self::Literal(value) => Ok(value),
            Self::Fixed(width) => bits.fixed(width),
            Self::Variable(width) => bits.variable(width),
            Self::Letter => Ok(ALPHABET[bits.fixed(6)? as usize].into()),
        }
    }

    fn least_width(self) -> u32 {
        match self {
            Self::Literal(_) => 0,
            Self::Fixed(width) | Self::Variable(width) => width,
            Self::Letter => 6,
        }
    }
}

impl Field {
    fn define(bits: &mut Bits) -> Result<Self, Fault> {
        if bits.fixed(1)? == 1 {
            return Ok(Self::Scalar(Scalar::Literal(bits.variable(LITERAL_CHUNK)?)));
        }
        let widest = u64::from(WORD);
        Ok(match bits.fixed(ENCODING_WIDTH)? {
            encoding @ (1 | 2) => Self::Scalar(match (encoding, bits.variable(WIDTH_CHUNK)?) {
                (_, 0) => Scalar::Literal(0),
                (1, width) if width <= widest => Scalar::Fixed(width as u32),
                (2, width @ 2..) if width <= widest => Scalar::Variable(width as u32),
                _ => return Err(Fault::Abbreviation("fields of at most 32 bits")),
            }),
            3 => Self::Array,
            4 => Self::Scalar(Scalar::Letter),
            5 => Self::Blob,
            _ => return Err(Fault::Abbreviation("fields of known encodings")),
        })
    }
}

impl Abbreviation {
    pub fn define(bits: &mut Bits) -> Result<Self, Fault> {
        let count = bits.variable(COUNT_CHUNK)?;
        if count > MOST_FIELDS {
            return Err(Fault::Abbreviation("at most 64 fields"));
        }
        let fields = (0..count).map(|_| Field::define(bits));
        let fields = fields.collect::<Result<Vec<_>, _>>()?;
        let (head, tail) = match &fields[..] {
            [head @ .., Field::Array, Field::Scalar(element)] => (head, Tail::Array(*element)),
            [head @ .., Field::Blob] => (head, Tail::Blob),
            head => (head, Tail::None),
        };
        let mut scalars = head.iter().map(|field| match field {
            Field::Scalar(scalar) => Ok(*scalar),
            _ => Err(Fault::Abbreviation("its array or blob at its end")),
        });
        Ok(Self {
            code: (scalars.next()).unwrap_or(Err(Fault::Abbreviation("a code")))?,
            operands: scalars.collect::<Result<_, _>>()?,
            tail,
        })
    }

    /// Reads a record, and returns its code.
    #[inline]
    pub fn read(
        &self,
        bits: &mut Bits,
        operands: &mut Vec<u64>,
        blob: &mut Range<usize>,
    ) -> Result<u64, Fault> {
        let code = self.code.read(bits)?;
        for scalar in &self.operands {
            operands.push(scalar.read(bits)?);
        }
        match self.tail {
            Tail::None => {}
            Tail::Array(element) => {
                for _ in 0..bits.count(element.least_width())? {
                    operands.push(element.read(bits)?);
                }
            }
            Tail::Blob => {
                let length = bits.count(8)?;
                bits.align()?;
                if length * 8 > bits.remaining() {
                    return Err(Fault::TooMany(length));
                }
                *blob = bits.offset()..bits.offset() + length as usize;
                bits.position += length * 8;
                bits.align()?;
            }
        }
        Ok(code)
    }
}
