//! Reads numbers of fixed and of variable width.

use super::{RECORD_CHUNK, WORD};

/// What one load of eight bytes gives, wherever in its first byte the position is.
const WINDOW: u32 = 57;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Overrun,
    /// The number that starts in this byte has more than 64 bits.
    TooLarge(usize),
    /// A record says that it has this many operands, which cannot fit.
    TooMany(u64),
    /// What was expected of an abbreviation.
    Abbreviation(&'static str),
}

/// Positions are in bits, which can outgrow a 32-bit `usize`.
pub struct Bits<'a> {
    bytes: &'a [u8],
    /// Never past `end`.
    pub(super) position: u64,
    /// Never past the bytes.
    pub(super) end: u64,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            position: 0,
            end: bytes.len() as u64 * 8,
        }
    }

    pub(super) fn offset(&self) -> usize {
        (self.position / 8) as usize
    }

    pub(super) fn remaining(&self) -> u64 {
        self.end - self.position
    }

    pub(super) fn align(&mut self) -> Result<(), Fault> {
        let padding = self.position.next_multiple_of(WORD.into()) - self.position;
        self.fixed(padding as u32).map(drop)
    }

    /// Reads how many operands follow, each of at least `width` bits.
    pub(super) fn count(&mut self, width: u32) -> Result<u64, Fault> {
        let count = self.variable(RECORD_CHUNK)?;
        match count > self.remaining().checked_div(width.into()).unwrap_or(0) {
            true => Err(Fault::TooMany(count)),
            false => Ok(count),
        }
    }

    /// The next bits, lowest first: at least `WINDOW` of them, with zeros past the last byte.
    #[inline(always)]
    fn window(&self) -> u64 {
        let rest = &self.bytes[self.offset()..];
        let bytes = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
        u64::from_le_bytes(bytes) >> (self.position % 8)
    }

    #[inline(always)]
    fn advance(&mut self, width: u32) -> Result<(), Fault> {
        if u64::from(width) > self.remaining() {
            return Err(Fault::Overrun);
        }
        self.position += u64::from(width);
        Ok(())
    }

    /// Reads a number of at most 32 bits.
    #[inline(always)]
    pub(super) fn fixed(&mut self, width: u32) -> Result<u64, Fault> {
        let bits = self.window();
        self.advance(width)?;
        Ok(bits & ((1 << width) - 1))
    }

    /// Reads a number in chunks of 2 to 32 bits.
    #[inline(always)]
    pub fn variable(&mut self, chunk_width: u32) -> Result<u64, Fault> {
        let more = 1 << (chunk_width - 1);
        let (mut bits, mut value, mut shift, mut width) = (self.window(), 0, 0, chunk_width);
        while width <= WINDOW {
            value |= (bits & (more - 1)) << shift;
            if bits & more == 0 {
                return self.advance(width).map(|()| value);
            }
            bits >>= chunk_width;
            shift += chunk_width - 1;
            width += chunk_width;
        }
        self.long_variable(chunk_width, value, shift)
    }

    /// Goes on after the chunks that one window held, which gave `shift` bits of the `value`.
    #[cold]
    fn long_variable(
        &mut self,
        chunk_width: u32,
        mut value: u64,
        mut shift: u32,
    ) -> Result<u64, Fault> {
        let (offset, more) = (self.offset(), 1 << (chunk_width - 1));
        self.advance(WINDOW / chunk_width * chunk_width)?;
        loop {
            let chunk = self.fixed(chunk_width)?;
            let digits = chunk & !more;
            if shift >= u64::BITS || digits.leading_zeros() < shift {
                return Err(Fault::TooLarge(offset));
            }
            value |= digits << shift;
            if chunk & more == 0 {
                return Ok(value);
            }
            shift += chunk_width - 1;
        }
    }
}

#[cold]
fn padded(rest: &[u8]) -> [u8; 8] {
    let mut bytes = [0; 8];
    bytes[..rest.len()].copy_from_slice(rest);
    bytes
}
