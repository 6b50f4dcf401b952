//! Decompression, with a cap: a few bytes from a stranger can stand for gigabytes.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use flate2::read::MultiGzDecoder;

use super::Flaw;

/// For one gzip file, and for all the files of one bundle.
pub const MOST_BYTES: u64 = 1 << 30;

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

/// Anything but gzip is left as it is.
pub fn gunzip(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Flaw> {
    match bytes {
        [0x1f, 0x8b, ..] => read_at_most(MultiGzDecoder::new(bytes), MOST_BYTES).map(Cow::Owned),
        _ => Ok(Cow::Borrowed(bytes)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reading_stops_at_the_limit() {
        assert_eq!(read_at_most(&b"abc"[..], 3), Ok(b"abc".to_vec()));
        assert_eq!(read_at_most(std::io::repeat(0), 3), Err(Flaw::TooLarge(3)));
    }
}
