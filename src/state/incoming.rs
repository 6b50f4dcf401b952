//! A file on its way to the worker, and where it came from.

use super::{Bytes, Kept};
use crate::view::Admission;

#[derive(Debug, Clone)]
pub struct Incoming {
    pub name: String,
    pub bytes: Bytes,
    pub admission: Admission,
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Chosen,
    /// It came with a folder, so it need not be of a kind that is read.
    Folder,
    Example,
    /// It was fetched for the address, whose files open all together or not at all.
    Hosted,
    /// The same, but it came in an archive, as if with a folder.
    HostedArchive,
    /// It came back from the storage or out of a bundle.
    Address,
}

impl Origin {
    /// The user has just added it.
    pub fn is_users(self) -> bool {
        matches!(self, Self::Chosen | Self::Folder)
    }

    pub fn is_hosted(self) -> bool {
        matches!(self, Self::Hosted | Self::HostedArchive)
    }

    /// Nobody has said that it is IR or a profile.
    pub fn is_found(self) -> bool {
        matches!(self, Self::Folder | Self::HostedArchive)
    }
}

impl Incoming {
    pub fn new(name: String, bytes: impl Into<Bytes>, origin: Origin) -> Self {
        Self {
            name,
            bytes: bytes.into(),
            admission: Admission::Ask,
            origin,
        }
    }
}

/// A file that an address names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remote {
    pub url: String,
    /// `None` if it is the page's own.
    pub origin: Option<String>,
    pub name: String,
}

/// For a file that has been open before.
pub fn readmission(is_before: bool) -> Admission {
    match is_before {
        true => Admission::Before,
        false => Admission::Sum,
    }
}

pub fn unpacked(files: Vec<Kept>) -> Vec<Incoming> {
    let incoming = |file: Kept| Incoming {
        admission: readmission(file.is_baseline),
        ..Incoming::new(file.name, file.bytes, Origin::Address)
    };
    files.into_iter().map(incoming).collect()
}
