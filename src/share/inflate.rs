//! Decompression, with a cap: a few bytes from a stranger can stand for gigabytes.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

use flate2::bufread::GzDecoder;

use super::Flaw;

/// For one gzip file, and for all the files of one bundle.
pub const MOST_BYTES: u64 = 1 << 30;
/// A gzip file that holds more is measured first, so that refusing it takes no memory.
const MOST_UNMEASURED: u64 = 1 << 27;

pub(super) fn read_at_most(reader: impl Read, limit: u64) -> Result<Vec<u8>, Flaw> {
    let (mut bytes, mut reader) = (Vec::new(), reader.take(limit));
    let read = reader.read_to_end(&mut bytes);
    match read.and_then(|_| reader.into_inner().read(&mut [0])) {
        Ok(0) => Ok(bytes),
        Ok(_) => Err(Flaw::TooLarge(limit)),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(Flaw::CutShort),
        Err(error) => Err(Flaw::damaged(error)),
    }
}

/// Reads a gzip file's members in turn. As `gzip` does, it passes over the zeros with which `tar`
/// and `dd` fill a last block.
struct Members<'a>(GzDecoder<&'a [u8]>);

impl<'a> Members<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self(GzDecoder::new(bytes))
    }
}

impl Read for Members<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.0.read(buffer)?;
            let rest = *self.0.get_ref();
            if length > 0 || buffer.is_empty() || rest.iter().all(|&byte| byte == 0) {
                return Ok(length);
            }
            *self = Self::new(rest);
        }
    }
}

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b")
}

/// Anything but gzip is left as it is.
pub fn gunzip<'a>(file: impl Into<Cow<'a, [u8]>>) -> Result<Cow<'a, [u8]>, Flaw> {
    let file = file.into();
    let bytes = &*file;
    if !is_gzip(bytes) {
        return Ok(file);
    }
    let read = |limit| read_at_most(Members::new(bytes), limit).map(Cow::Owned);
    match read(MOST_UNMEASURED) {
        Err(Flaw::TooLarge(_)) => {
            charge(&mut { MOST_BYTES }, bytes).and_then(|()| read(MOST_BYTES))
        }
        outcome => outcome,
    }
}

/// As much of what [`gunzip`] would give as tells a file's kind.
pub fn start(bytes: &[u8]) -> Vec<u8> {
    let mut start = Vec::new();
    // Damage is for `gunzip` to report.
    let _ = unpacked(bytes).take(8).read_to_end(&mut start);
    start
}

/// Takes from `room` what [`gunzip`] would give, without holding any of it.
pub(super) fn charge(room: &mut u64, bytes: &[u8]) -> Result<(), Flaw> {
    let mut reader = unpacked(bytes).take(*room + 1);
    let _ = io::copy(&mut reader, &mut io::sink());
    let left = reader
        .limit()
        .checked_sub(1)
        .filter(|_| bytes.len() as u64 <= *room);
    *room = left
        .ok_or(Flaw::TooLarge(MOST_BYTES))?
        .min(*room - bytes.len() as u64);
    Ok(())
}

fn unpacked(bytes: &[u8]) -> Box<dyn Read + '_> {
    match is_gzip(bytes) {
        true => Box::new(Members::new(bytes)),
        false => Box::new(bytes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gzip_file_is_charged_for_what_it_holds() {
        let mut packed = Vec::new();
        let mut encoder = flate2::read::GzEncoder::new(&[0; 1000][..], Default::default());
        encoder.read_to_end(&mut packed).unwrap();
        let mut room = 2005;
        for bytes in [&packed[..], &packed, b"plain"] {
            assert_eq!(charge(&mut room, bytes), Ok(()));
        }
        assert_eq!(charge(&mut room, b"x"), Err(Flaw::TooLarge(MOST_BYTES)));
        assert_eq!(charge(&mut 999, &packed), Err(Flaw::TooLarge(MOST_BYTES)));
    }

    #[test]
    fn members_are_joined_and_only_zeros_may_follow() {
        let mut member = Vec::new();
        let mut encoder = flate2::read::GzEncoder::new(&b"ab"[..], Default::default());
        encoder.read_to_end(&mut member).unwrap();
        let with = |tail: &[u8]| gunzip([&member, &member, tail].concat());
        assert_eq!(with(&[]).as_deref(), Ok(&b"abab"[..]));
        assert_eq!(with(&[0; 512]).as_deref(), Ok(&b"abab"[..]));
        assert!(with(b"\0\0 and then some other file").is_err());
        assert_eq!(with(&member[..12]), Err(Flaw::CutShort));
    }

    #[test]
    fn reading_stops_at_the_limit() {
        assert_eq!(read_at_most(&b"abc"[..], 3), Ok(b"abc".to_vec()));
        assert_eq!(read_at_most(std::io::repeat(0), 3), Err(Flaw::TooLarge(3)));
    }
}
