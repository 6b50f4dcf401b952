//! The checksum that debug info holds of a source file.

use md5::{Digest, Md5};
use sha1::Sha1;
use sha2::Sha256;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Checksum {
    Md5([u8; 16]),
    Sha1([u8; 20]),
    Sha256([u8; 32]),
}

impl Checksum {
    /// Takes a `DIFile`'s `checksumkind` and `checksum`.
    pub(super) fn parse(kind: &str, digits: &str) -> Option<Self> {
        match kind {
            "CSK_MD5" => bytes(digits).map(Self::Md5),
            "CSK_SHA1" => bytes(digits).map(Self::Sha1),
            "CSK_SHA256" => bytes(digits).map(Self::Sha256),
            _ => None,
        }
    }

    /// Compilers hash a file's bytes, but a checkout may change its line ends and its byte-order mark.
    pub fn fits(self, file: &[u8]) -> bool {
        let text = file.strip_prefix(BYTE_ORDER_MARK).unwrap_or(file);
        let fits_with_any_mark =
            |text: &[u8]| self.is_of(text) || self.is_of(&[BYTE_ORDER_MARK, text].concat());
        let old_end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
        let lines = text.split(|&byte| byte == old_end);
        let lines = Vec::from_iter(lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)));
        let ends: [&[u8]; 3] = [b"\n", b"\r\n", b"\r"];
        fits_with_any_mark(text)
            || (ends.into_iter()).any(|end| fits_with_any_mark(&lines.join(end)))
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Md5(sum) => sum,
            Self::Sha1(sum) => sum,
            Self::Sha256(sum) => sum,
        }
    }

    pub fn is_of(self, file: &[u8]) -> bool {
        match self {
            Self::Md5(sum) => Md5::digest(file)[..] == sum,
            Self::Sha1(sum) => Sha1::digest(file)[..] == sum,
            Self::Sha256(sum) => Sha256::digest(file)[..] == sum,
        }
    }
}

/// `None` for all zeros, which stand in for a sum that the compiler did not have.
fn bytes<const N: usize>(digits: &str) -> Option<[u8; N]> {
    let mut bytes = [0; N];
    for (at, byte) in bytes.iter_mut().enumerate() {
        *byte = u8::from_str_radix(digits.get(2 * at..2 * at + 2)?, 16).ok()?;
    }
    (digits.len() == 2 * N && bytes != [0; N]).then_some(bytes)
}
