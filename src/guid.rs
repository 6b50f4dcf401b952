//! The 64-bit name by which a profile knows a function.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use md5::{Digest, Md5};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// LLVM's identifier of a function. It serialises as a decimal string, since a JavaScript
/// number cannot hold it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guid(pub u64);

impl Guid {
    /// The GUID of a symbol's name, which for a local symbol is `source_filename;name`.
    pub(crate) fn of(identifier: &[u8]) -> Self {
        let digest = u128::from_le_bytes(Md5::digest(identifier).into());
        Self(digest as u64)
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl FromStr for Guid {
    type Err = ParseIntError;

    /// Takes both spellings: profiles print a GUID unsigned, and IR prints it signed.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse()
            .or_else(|_| text.parse().map(i64::cast_unsigned))
            .map(Self)
    }
}

impl Serialize for Guid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Guid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?
            .parse()
            .map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equals_the_guids_that_llvm_assigns() {
        assert_eq!(Guid::of(b"main"), Guid(15822663052811949562));
        assert_eq!(Guid::of(b"dir/a.c;loc"), Guid(4244603095735804922));
    }

    #[test]
    fn reads_the_signed_spelling_of_ir() {
        assert_eq!("-2624081020897602054".parse(), Ok(Guid::of(b"main")));
    }
}
