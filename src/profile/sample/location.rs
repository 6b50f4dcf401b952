//! A place in a function, as LLVM's `LineLocation`, and its number as a call site.

use std::fmt;

/// Marks the number of a site that has a discriminator. No contextual profile has so many sites.
const HAS_DISCRIMINATOR: u32 = 1 << 31;
const MOST_IN_SITE: u32 = 0x7fff;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// From the function's first line, modulo 2^16; or a probe's index.
    pub line_offset: u16,
    pub discriminator: u32,
}

impl Location {
    /// A base discriminator has 12 bits.
    pub const MOST_BASE: u32 = 0xfff;

    pub fn new(line_offset: u16, discriminator: u32) -> Self {
        Self {
            line_offset,
            discriminator,
        }
    }

    /// `LINE_OFFSET[.DISCRIMINATOR]`
    pub(super) fn parse(text: &[u8]) -> Option<Self> {
        let (line_offset, discriminator) = match text.iter().position(|&it| it == b'.') {
            Some(dot) => (&text[..dot], decimal(&text[dot + 1..])?),
            None => (text, 0),
        };
        let line_offset = decimal(line_offset)?.try_into().ok()?;
        Some(Self::new(line_offset, discriminator.try_into().ok()?))
    }

    /// Without the bits that the machine passes add to a flow-sensitive discriminator.
    pub(super) fn base(self) -> Self {
        Self::new(self.line_offset, self.discriminator & 0xff)
    }

    /// As code with no line is: offsets wrap around.
    pub fn is_before_function(self) -> bool {
        self.line_offset >= 0x8000
    }

    pub fn shifted(self, lines: i32) -> Option<Self> {
        let line_offset = (i32::from(self.line_offset) + lines).try_into().ok()?;
        Some(Self::new(line_offset, self.discriminator))
    }

    /// Its number in a tree of contexts.
    pub fn site(self) -> u32 {
        let line_offset = u32::from(self.line_offset);
        match self.discriminator.min(MOST_IN_SITE) {
            0 => line_offset,
            discriminator => HAS_DISCRIMINATOR | discriminator << 16 | line_offset,
        }
    }

    /// A site of any kind of profile, as a path spells it.
    pub fn spell_site(site: u32) -> String {
        match site >> 16 & MOST_IN_SITE {
            discriminator @ 1.. if site >= HAS_DISCRIMINATOR => {
                Self::new(site as u16, discriminator).to_string()
            }
            _ => site.to_string(),
        }
    }

    pub fn parse_site(text: &str) -> Option<u32> {
        let location =
            || Self::parse(text.as_bytes()).filter(|it| it.discriminator <= MOST_IN_SITE);
        text.parse().ok().or_else(|| Some(location()?.site()))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.discriminator {
            0 => write!(out, "{}", self.line_offset),
            discriminator => write!(out, "{}.{discriminator}", self.line_offset),
        }
    }
}

pub(super) fn decimal(digits: &[u8]) -> Option<u64> {
    let append = |number: u64, digit: &u8| {
        let digit = digit.checked_sub(b'0').filter(|&it| it < 10)?;
        number.checked_mul(10)?.checked_add(digit.into())
    };
    let number = digits.iter().try_fold(0, append);
    number.filter(|_| !digits.is_empty())
}
