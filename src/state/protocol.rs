//! The messages between the page and its worker. Each request gets one reply, in order.

use std::any::Any;
use std::rc::Rc;

use crate::share::excerpt::Shared;
use crate::view::{Admission, Answer, Download, Opened, Search, Sharing, Update, Verdict};

/// A file's content, which only the browser can read.
#[derive(Debug, Clone)]
pub struct Bytes {
    pub handle: Rc<dyn Any>,
    pub size: f64,
    /// It cannot be read again once the file has changed.
    pub is_on_disk: bool,
    pub is_html: bool,
}

/// Files with the view of them, as a bundle or the browser's storage holds them.
#[derive(Debug, Clone, Default)]
#[cfg_attr(
    all(feature = "web", target_arch = "wasm32"),
    derive(serde::Serialize, serde::Deserialize)
)]
pub struct Collection {
    pub files: Vec<Kept>,
    pub fragment: String,
}

/// The browser's storage holds these fields by name.
#[derive(Debug, Clone)]
#[cfg_attr(
    all(feature = "web", target_arch = "wasm32"),
    derive(serde::Serialize, serde::Deserialize)
)]
pub struct Kept {
    pub name: String,
    pub is_baseline: bool,
    pub bytes: Bytes,
}

/// Each `fragment` is that of a whole link.
#[derive(Debug, Clone)]
#[cfg_attr(
    all(feature = "web", target_arch = "wasm32"),
    derive(serde::Serialize, serde::Deserialize)
)]
pub enum Request {
    Open {
        name: String,
        bytes: Bytes,
        admission: Admission,
        /// It came in a folder or an archive, so its first bytes may show it to be no input.
        is_found: bool,
    },
    Close(String),
    /// With no answer, it asks what is to become of the profiles that wait.
    Decide(Option<Answer>),
    Show {
        fragment: String,
        search: Search,
    },
    Share {
        fragment: String,
        sharing: Sharing,
    },
    Download {
        fragment: String,
        what: Download,
    },
    Bundle(Collection),
}

impl Request {
    /// Another worker that is sent all such requests ends up with the same files.
    pub fn changes_files(&self) -> bool {
        matches!(self, Self::Open { .. } | Self::Close(_) | Self::Decide(_))
    }

    pub fn file(&mut self) -> Option<&mut Bytes> {
        match self {
            Self::Open { bytes, .. } => Some(bytes),
            _ => None,
        }
    }
}

#[derive(Debug)]
#[cfg_attr(
    all(feature = "web", target_arch = "wasm32"),
    derive(serde::Serialize, serde::Deserialize)
)]
pub enum Reply {
    /// The first message, which answers nothing.
    Ready,
    Opened(Opened),
    /// The file was a bundle. Nothing in it is open yet.
    Unpacked(Collection),
    /// The file was an archive of these, which are not open yet either.
    Extracted(Vec<Kept>),
    Decided(Box<Verdict>),
    Closed(Result<(), String>),
    Shown(Result<Box<Update>, String>),
    Shared(Result<Shared, String>),
    /// A file's name and its content.
    Downloaded(Result<(String, Bytes), String>),
    Bundled(Result<Bytes, String>),
}
