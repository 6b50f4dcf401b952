//! Takes a binary profile apart without trusting any size that it states.

use crate::syntax::SyntaxError;

pub(super) const WORD: u64 = 8;

/// What is left to read of a file, or of one part of it.
#[derive(Clone, Copy)]
pub(super) struct Bytes<'a> {
    rest: &'a [u8],
    offset: usize,
    is_whole_file: bool,
    pub is_big_endian: bool,
}

impl<'a> Bytes<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self {
            rest: file,
            offset: 0,
            is_whole_file: true,
            is_big_endian: false,
        }
    }

    /// From the start of the file.
    pub fn offset(&self) -> usize {
        self.offset
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Splits off the next `size` bytes. `what` names them in an error.
    pub fn take(&mut self, size: u64, what: &str) -> Result<Self, SyntaxError> {
        let split = |size| self.rest.split_at_checked(size);
        let Some((taken, rest)) = usize::try_from(size).ok().and_then(split) else {
            return Err(self.expected(&match self.is_whole_file {
                true => format!("{what}, but the file is cut off"),
                false => format!("{what}, found the end of its section"),
            }));
        };
        let part = Self {
            rest: taken,
            is_whole_file: false,
            ..*self
        };
        self.rest = rest;
        self.offset += taken.len();
        Ok(part)
    }

    /// Splits off `count` items of `size` bytes each.
    pub fn take_array(&mut self, count: u64, size: u64, what: &str) -> Result<Self, SyntaxError> {
        self.take(count.saturating_mul(size), what)
    }

    /// Splits off `size` bytes, and steps over those that fill their last word.
    pub fn take_padded(&mut self, size: u64, what: &str) -> Result<Self, SyntaxError> {
        let part = self.take(size, what)?;
        self.take(size.wrapping_neg() % WORD, "padding")?;
        Ok(part)
    }

    pub fn skip_zeros(&mut self) {
        let count = self.rest.iter().take_while(|&&byte| byte == 0).count();
        self.rest = &self.rest[count..];
        self.offset += count;
    }

    /// An unsigned number of at most 8 bytes.
    pub fn number(&mut self, size: u64, what: &str) -> Result<u64, SyntaxError> {
        let bytes = self.take(size, what)?.rest.iter();
        let append = |number, &byte| number << 8 | u64::from(byte);
        Ok(match self.is_big_endian {
            true => bytes.fold(0, append),
            false => bytes.rfold(0, append),
        })
    }

    pub fn word(&mut self, what: &str) -> Result<u64, SyntaxError> {
        self.number(WORD, what)
    }

    pub fn words(&mut self, count: u64, what: &str) -> Result<Vec<u64>, SyntaxError> {
        let (words, _) = self.take_array(count, WORD, what)?.rest.as_chunks();
        let decode = match self.is_big_endian {
            true => u64::from_be_bytes,
            false => u64::from_le_bytes,
        };
        Ok(words.iter().copied().map(decode).collect())
    }

    pub fn leb128(&mut self, what: &str) -> Result<u64, SyntaxError> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = self.number(1, what)?;
            number |= (byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(self.expected(what))
    }

    pub fn expected(&self, what: &str) -> SyntaxError {
        SyntaxError::new(self.offset, format!("expected {what}"))
    }
}

/// How many more bytes a file may unfold to. Names are compressed, and records share names and
/// counters, so a small file could otherwise stand for gigabytes.
pub(super) struct Allowance(usize);

impl Allowance {
    pub fn new(file: &[u8]) -> Self {
        const MOST_TIMES: usize = 256;
        const MOST_EXTRA: usize = 1 << 30;
        let size = file.len();
        Self((size.saturating_mul(MOST_TIMES)).min(size.saturating_add(MOST_EXTRA)))
    }

    pub fn spend(&mut self, size: u64, offset: usize) -> Result<(), SyntaxError> {
        let left = usize::try_from(size)
            .ok()
            .and_then(|it| self.0.checked_sub(it));
        let message = "expected no more names and counters than a file of this size can hold";
        self.0 = left.ok_or_else(|| SyntaxError::new(offset, message))?;
        Ok(())
    }
}
