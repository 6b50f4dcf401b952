//! Decompression, with a cap: a few bytes from a stranger can stand for gigabytes.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use ruzstd::decoding::{FrameDecoder, StreamingDecoder};

use super::Flaw;
use crate::lean::require_whole;

/// For one compressed file, and for all the files of one bundle or archive.
pub const MOST_BYTES: u64 = 1 << 30;
/// Enough of a file to tell its kind, also past the comments that a text profile may start with.
pub const HEAD_SIZE: u64 = 1 << 16;
/// A compressed file that holds more is measured first, so that refusing it takes no memory.
const MOST_UNMEASURED: u64 = 1 << 27;
/// Four times what `xz -9` needs.
const MOST_XZ_KIBIBYTES: u32 = 1 << 18;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Compression {
    Gzip,
    Xz,
    Zstd,
}

impl Compression {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Self::Xz),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Some(Self::Zstd),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Xz => "xz",
            Self::Zstd => "zstd",
        }
    }
}

pub fn read_at_most(reader: impl Read, limit: u64) -> Result<Vec<u8>, Flaw> {
    read_into(Vec::new(), reader, limit)
}

/// For a reader whose size is known. Growing by doubling would take up to twice the memory.
pub fn read_sized(reader: impl Read, size: u64) -> Result<Vec<u8>, Flaw> {
    read_into(Vec::with_capacity(size as usize), reader, size)
}

fn read_into(mut bytes: Vec<u8>, reader: impl Read, limit: u64) -> Result<Vec<u8>, Flaw> {
    let mut reader = reader.take(limit);
    let read = reader.read_to_end(&mut bytes);
    match read.and_then(|_| reader.into_inner().read(&mut [0])) {
        Ok(0) => Ok(bytes),
        Ok(_) => Err(Flaw::TooLarge(limit)),
        Err(error) => Err(error.into()),
    }
}

impl From<io::Error> for Flaw {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::UnexpectedEof => Self::CutShort,
            _ => Self::damaged(error),
        }
    }
}

/// A gzip member or a zstd frame, which gives its source back at its end.
trait Frame<R>: Read + Sized {
    fn open(source: R) -> io::Result<Self>;
    fn close(self) -> io::Result<R>;
}

impl<R: BufRead> Frame<R> for GzDecoder<R> {
    fn open(source: R) -> io::Result<Self> {
        Ok(Self::new(source))
    }

    fn close(self) -> io::Result<R> {
        Ok(self.into_inner())
    }
}

impl<R: BufRead> Frame<R> for StreamingDecoder<R, FrameDecoder> {
    fn open(source: R) -> io::Result<Self> {
        Self::new(source).map_err(io::Error::other)
    }

    fn close(self) -> io::Result<R> {
        let (source, frame) = self.into_parts();
        match frame.get_checksum_from_data() {
            sum @ Some(_) if sum != frame.get_calculated_checksum() => {
                Err(io::Error::other("its checksum is wrong"))
            }
            _ => Ok(source),
        }
    }
}

/// Reads a file's frames in turn. As `gzip` does, it passes over the zeros with which `tar` and
/// `dd` fill a last block.
struct Frames<R, F> {
    /// While no frame is open.
    source: Option<R>,
    frame: Option<F>,
}

impl<R: BufRead, F: Frame<R>> Read for Frames<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(mut source) = self.source.take() {
                while let zeros @ 1.. = source.fill_buf()?.iter().take_while(|&&it| it == 0).count()
                {
                    source.consume(zeros);
                }
                if !source.fill_buf()?.is_empty() {
                    self.frame = Some(F::open(source)?);
                }
            }
            let length = self.frame.as_mut().map_or(Ok(0), |it| it.read(buffer))?;
            match self.frame.take_if(|_| length == 0 && !buffer.is_empty()) {
                Some(frame) => self.source = Some(frame.close()?),
                None => return Ok(length),
            }
        }
    }
}

/// A file's content, whether or not it is compressed.
pub fn unpacked<'a, R: BufRead + 'a>(mut file: R) -> Box<dyn Read + 'a> {
    match file
        .fill_buf()
        .ok()
        .and_then(Compression::of)
        .inspect(|_| require_whole())
    {
        None => Box::new(file),
        Some(Compression::Xz) => Box::new(XzReader::new_mem_limit(file, true, MOST_XZ_KIBIBYTES)),
        Some(Compression::Gzip) => Box::new(Frames::<R, GzDecoder<R>> {
            source: Some(file),
            frame: None,
        }),
        Some(Compression::Zstd) => Box::new(Frames::<R, StreamingDecoder<R, FrameDecoder>> {
            source: Some(file),
            frame: None,
        }),
    }
}

/// A file that is not compressed is left as it is.
pub fn decompress<'a>(file: impl Into<Cow<'a, [u8]>>) -> Result<Cow<'a, [u8]>, Flaw> {
    let file = file.into();
    let bytes = &*file;
    if Compression::of(bytes).is_none() {
        return Ok(file);
    }
    let content = match read_at_most(unpacked(bytes), MOST_UNMEASURED) {
        Err(Flaw::TooLarge(_)) => {
            let mut room = MOST_BYTES;
            charge(&mut room, bytes)?;
            read_sized(unpacked(bytes), MOST_BYTES - room)
        }
        outcome => outcome,
    };
    content.map(Cow::Owned)
}

/// The start of a file's content. Damage is for [`decompress`] to report.
pub fn head(file: impl Read) -> Vec<u8> {
    let mut head = Vec::new();
    let _ = unpacked(BufReader::new(file))
        .take(HEAD_SIZE)
        .read_to_end(&mut head);
    head
}

/// Takes from `room` what [`decompress`] would give, without holding any of it.
pub fn charge(room: &mut u64, bytes: &[u8]) -> Result<(), Flaw> {
    let mut reader = unpacked(bytes).take(*room + 1);
    let _ = io::copy(&mut reader, &mut io::sink());
    let size = (*room + 1 - reader.limit()).max(bytes.len() as u64);
    *room = room.checked_sub(size).ok_or(Flaw::TooLarge(MOST_BYTES))?;
    Ok(())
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
        let with = |tail: &[u8]| decompress([&member, &member, tail].concat());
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
