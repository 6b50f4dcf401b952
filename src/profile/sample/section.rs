//! A stretch of a binary profile, and a cursor that trusts no size in it.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use flate2::bufread::ZlibDecoder;

use super::location::Location;
use crate::syntax::SyntaxError;

#[derive(Clone)]
pub(super) struct Section {
    bytes: Arc<Vec<u8>>,
    range: Range<usize>,
    /// Where it starts in the file, if these are not the file's own bytes.
    compressed_at: Option<usize>,
}

impl Section {
    pub fn whole(file: Arc<Vec<u8>>) -> Self {
        Self {
            range: 0..file.len(),
            bytes: file,
            compressed_at: None,
        }
    }

    pub fn part(&self, start: u64, size: u64) -> Option<Self> {
        let end = usize::try_from(start.checked_add(size)?).ok()?;
        (end <= self.range.end).then(|| Self {
            range: start as usize..end,
            ..self.clone()
        })
    }

    /// `allowance` is how many more bytes the file may unpack to.
    pub fn unpacked(&self, allowance: &mut u64) -> Result<Self, SyntaxError> {
        let mut cursor = self.cursor();
        let size = cursor.number("the size of a section")?;
        let over = || cursor.expected("sections that unpack to at most 2 GiB in all");
        *allowance = allowance.checked_sub(size).ok_or_else(over)?;
        let packed_size = cursor.number("the size of a compressed section")?;
        let packed = cursor.take(packed_size, "a compressed section")?;
        // Deflate gains at most 1032 to 1, so a false size reserves little.
        let mut bytes = Vec::new();
        _ = bytes.try_reserve_exact(size.min(packed_size.saturating_mul(1032)) as usize + 1);
        match ZlibDecoder::new(packed)
            .take(size + 1)
            .read_to_end(&mut bytes)
        {
            Ok(length) if length as u64 == size => Ok(Self {
                compressed_at: Some(self.range.start),
                ..Self::whole(Arc::new(bytes))
            }),
            _ => Err(self
                .cursor()
                .expected("a section that zlib unpacks to its stated size")),
        }
    }

    pub fn cursor(&self) -> Cursor<'_> {
        self.cursor_at(self.range.start as u32)
    }

    pub fn cursor_at(&self, offset: u32) -> Cursor<'_> {
        Cursor {
            section: self,
            rest: &self.bytes[offset as usize..self.range.end],
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    section: &'a Section,
    rest: &'a [u8],
}

impl<'a> Cursor<'a> {
    pub fn offset(&self) -> u32 {
        (self.section.range.end - self.rest.len()) as u32
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    #[cold]
    pub fn expected(&self, what: &str) -> SyntaxError {
        let offset = self.offset() as usize;
        match self.section.compressed_at {
            Some(start) => SyntaxError::new(
                start,
                format!("expected {what}, at byte {offset} of what this section unpacks to"),
            ),
            None => SyntaxError::new(offset, format!("expected {what}")),
        }
    }

    #[cold]
    fn cut_off(&self, what: &str) -> SyntaxError {
        let section = self.section;
        match section.compressed_at.is_none() && section.range.end == section.bytes.len() {
            true => self.expected(&format!("{what}, but the file is cut off")),
            false => self.expected(&format!("{what}, found the end of its section")),
        }
    }

    pub fn take(&mut self, size: u64, what: &str) -> Result<&'a [u8], SyntaxError> {
        let split = usize::try_from(size)
            .ok()
            .and_then(|it| self.rest.split_at_checked(it));
        let (taken, rest) = split.ok_or_else(|| self.cut_off(what))?;
        self.rest = rest;
        Ok(taken)
    }

    pub fn word(&mut self, what: &str) -> Result<u64, SyntaxError> {
        self.little_endian(8, what)
    }

    pub fn half_word(&mut self, what: &str) -> Result<u32, SyntaxError> {
        Ok(self.little_endian(4, what)? as u32)
    }

    fn little_endian(&mut self, size: u64, what: &str) -> Result<u64, SyntaxError> {
        let bytes = self.take(size, what)?.iter();
        Ok(bytes.rfold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    /// In LEB128.
    #[inline]
    pub fn number(&mut self, what: &str) -> Result<u64, SyntaxError> {
        let (mut number, mut shift, mut rest) = (0, 0, self.rest);
        while let [byte, more @ ..] = rest {
            if shift == 63 && *byte > 1 {
                return Err(self.expected(&format!("{what} of at most 64 bits")));
            }
            number |= u64::from(byte & 0x7f) << shift;
            (shift, rest) = (shift + 7, more);
            if *byte < 0x80 {
                self.rest = rest;
                return Ok(number);
            }
        }
        Err(self.cut_off(what))
    }

    /// A position in a table of this length.
    pub fn index(&mut self, length: usize, what: &str) -> Result<usize, SyntaxError> {
        let start = *self;
        match self.number(what)? {
            index if index < length as u64 => Ok(index as usize),
            index => Err(start.expected(&format!("{what} below {length}, found {index}"))),
        }
    }

    pub fn location(&mut self) -> Result<Location, SyntaxError> {
        let line_offset = self.index(1 << 16, "a line offset")? as u16;
        Ok(Location::new(
            line_offset,
            self.number("a discriminator")? as u32,
        ))
    }

    /// Up to a zero byte.
    pub fn string(&mut self, what: &str) -> Result<&'a [u8], SyntaxError> {
        let length = memchr::memchr(0, self.rest).ok_or_else(|| self.cut_off(what))?;
        Ok(&self.take(length as u64 + 1, what)?[..length])
    }
}
