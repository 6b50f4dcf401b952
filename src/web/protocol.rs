//! Turns the messages between the page and its worker into JavaScript values, and back.

use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_wasm_bindgen::{Serializer, preserve};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, File};

use crate::state::Bytes;

impl From<Blob> for Bytes {
    fn from(blob: Blob) -> Self {
        Self {
            size: blob.size(),
            is_on_disk: blob.is_instance_of::<File>(),
            is_html: blob.type_().starts_with("text/html"),
            handle: Rc::new(blob),
        }
    }
}

impl Bytes {
    pub(super) fn blob(&self) -> &Blob {
        (self.handle.downcast_ref()).expect("the page makes bytes from blobs alone")
    }
}

impl Serialize for Bytes {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        preserve::serialize(self.blob(), serializer)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        preserve::deserialize::<_, Blob>(deserializer).map(Self::from)
    }
}

/// Counts cross as `BigInt`, since a JavaScript number would round them.
pub fn encode(message: &impl Serialize) -> Result<JsValue, JsValue> {
    let serializer = Serializer::new().serialize_large_number_types_as_bigints(true);
    Ok(message.serialize(&serializer)?)
}

pub fn decode<T: DeserializeOwned>(message: JsValue) -> Result<T, JsValue> {
    Ok(serde_wasm_bindgen::from_value(message)?)
}
