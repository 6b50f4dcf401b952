//! The messages between the page and its worker. Each request gets one reply, in order.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;
use web_sys::Blob;

use super::bulk::Parcel;
use crate::share::excerpt::Shared;
use crate::workspace::page::{Admission, Answer, Download, Opened, Search, Sharing, Verdict};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Bytes(#[serde(with = "serde_wasm_bindgen::preserve")] pub Blob);

/// Files with the view of them, as a bundle or the browser's storage holds them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Collection {
    pub files: Vec<Kept>,
    pub fragment: String,
}

/// The browser's storage holds these fields by name.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Kept {
    pub name: String,
    pub is_baseline: bool,
    pub bytes: Bytes,
}

/// Each `fragment` is that of a whole link.
#[derive(Debug, Serialize, Deserialize)]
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

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The first message, which answers nothing.
    Ready,
    Opened(Opened),
    /// The file was a bundle. Nothing in it is open yet.
    Unpacked(Collection),
    /// The file was an archive of these, which are not open yet either.
    Extracted(Vec<Kept>),
    Decided(Verdict),
    Closed(Result<(), String>),
    Shown(Result<Box<Parcel>, String>),
    Shared(Result<Shared, String>),
    /// A file's name and its content.
    Downloaded(Result<(String, Bytes), String>),
    Bundled(Result<Bytes, String>),
}

/// Counts cross as `BigInt`, since a JavaScript number would round them.
pub fn encode(message: &impl Serialize) -> Result<JsValue, JsValue> {
    let serializer = Serializer::new().serialize_large_number_types_as_bigints(true);
    Ok(message.serialize(&serializer)?)
}

pub fn decode<T: DeserializeOwned>(message: JsValue) -> Result<T, JsValue> {
    Ok(serde_wasm_bindgen::from_value(message)?)
}
