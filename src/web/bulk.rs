//! A reply as it crosses from the worker.
//!
//! An update's thousands of nodes, edges and frames go as one run of bytes. As JavaScript objects they
//! would take a third of a frame to make, copy and read.

use std::mem;

use js_sys::Uint8Array;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::draw::{Figure, Paint};
use crate::state::Reply;
use crate::view::Flame;

#[derive(Debug, Serialize, Deserialize)]
pub struct Parcel {
    rest: Reply,
    #[serde(serialize_with = "pack", deserialize_with = "unpack")]
    bulk: Bulk,
}

type Bulk = (Option<Figure>, Option<Paint>, Option<Flame>);

impl From<Reply> for Parcel {
    fn from(mut rest: Reply) -> Self {
        let mut bulk = Bulk::default();
        swap(&mut rest, &mut bulk);
        Self { rest, bulk }
    }
}

impl Parcel {
    pub fn open(mut self) -> Reply {
        swap(&mut self.rest, &mut self.bulk);
        self.rest
    }
}

fn swap(reply: &mut Reply, (figure, paint, flame): &mut Bulk) {
    if let Reply::Shown(Ok(update)) = reply {
        mem::swap(&mut update.figure, figure);
        mem::swap(&mut update.flame, flame);
        if let Some(subject) = &mut update.subject {
            mem::swap(&mut subject.paint, paint);
        }
    }
}

fn pack<S: Serializer>(bulk: &Bulk, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(&postcard::to_allocvec(bulk).map_err(ser::Error::custom)?)
}

fn unpack<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Bulk, D::Error> {
    let bytes: Uint8Array = serde_wasm_bindgen::preserve::deserialize(deserializer)?;
    postcard::from_bytes(&bytes.to_vec()).map_err(de::Error::custom)
}
