//! The messages between the page and its worker. Each request gets one reply, in order.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;
use web_sys::Blob;

use crate::workspace::page::{Admission, Download, Opened, Search, Update};

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    Open {
        name: String,
        #[serde(with = "serde_wasm_bindgen::preserve")]
        blob: Blob,
        admission: Admission,
    },
    Close(String),
    Show {
        fragment: String,
        search: Search,
    },
    Download {
        fragment: String,
        what: Download,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    /// The first message, which answers nothing.
    Ready,
    Opened(Opened),
    Closed(Result<(), String>),
    Shown(Box<Update>),
    /// A file's name and its text.
    Downloaded(Result<[String; 2], String>),
}

/// Counts cross as `BigInt`, since a JavaScript number would round them.
pub fn encode(message: &impl Serialize) -> Result<JsValue, JsValue> {
    let serializer = Serializer::new().serialize_large_number_types_as_bigints(true);
    Ok(message.serialize(&serializer)?)
}

pub fn decode<T: DeserializeOwned>(message: JsValue) -> Result<T, JsValue> {
    Ok(serde_wasm_bindgen::from_value(message)?)
}
