//! Takes a record's operands in turn, and says what is wrong with one.

use crate::bitstream::Cursor;
use crate::syntax::SyntaxError;

/// What is wrong with a record. Whoever knows where the record lies makes an error of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flaw {
    Expected(&'static str),
    /// What it is, and its code.
    Unknown(&'static str, u64),
}

pub type Outcome<T = ()> = Result<T, Flaw>;

impl Flaw {
    pub fn at(self, offset: usize) -> SyntaxError {
        let message = match self {
            Self::Expected(what) => format!("expected {what}"),
            Self::Unknown(what, code) => format!(
                "expected {what} of LLVM 15 to 22, found one with code {code}; if another LLVM \
                 wrote this, open the text that its `llvm-dis` prints"
            ),
        };
        SyntaxError::new(offset, message)
    }
}

/// Reads the cursor's latest record, and places any flaw there.
pub fn parse<'a, T>(
    cursor: &'a Cursor,
    parse: impl FnOnce(Fields<'a>) -> Outcome<T>,
) -> Result<T, SyntaxError> {
    parse(Fields(cursor.operands())).map_err(|flaw| flaw.at(cursor.entry_offset()))
}

/// The operands that have not been taken yet.
#[derive(Debug, Clone, Copy)]
pub struct Fields<'a>(pub &'a [u64]);

const SHORT: Flaw = Flaw::Expected("a record with more operands");

impl<'a> Fields<'a> {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn take(&mut self) -> Outcome<u64> {
        self.0.split_off_first().copied().ok_or(SHORT)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Outcome<[u64; N]> {
        let (first, rest) = self.0.split_first_chunk().ok_or(SHORT)?;
        self.0 = rest;
        Ok(*first)
    }

    /// All after the first.
    pub fn skip(mut self) -> Outcome<Self> {
        self.take().map(|_| self)
    }

    /// A last operand that is left out when it is 0.
    pub fn optional(&mut self) -> u64 {
        self.take().unwrap_or(0)
    }

    /// A count, then that many operands.
    pub fn list(&mut self) -> Outcome<&'a [u64]> {
        let count = index(self.take()?);
        self.0.split_off(..count).ok_or(SHORT)
    }

    /// One further on, or 0 if the record is too old or too plain to have it.
    pub fn get(self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    pub fn bytes(self) -> impl Iterator<Item = u8> + Clone + 'a {
        self.0.iter().map(|&byte| byte as u8)
    }
}

/// One that is too large for `usize` is in no table.
pub fn index(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// Bitcode keeps a sign in the lowest bit. Minus zero is the least number.
pub fn signed(number: u64) -> i64 {
    match (number & 1, (number >> 1).cast_signed()) {
        (0, magnitude) => magnitude,
        (_, 0) => i64::MIN,
        (_, magnitude) => -magnitude,
    }
}
