//! An update as it crosses from the worker.
//!
//! Its thousands of nodes, edges and frames go as one run of bytes. As JavaScript objects they
//! would take a third of a frame to make, copy and read.

use js_sys::Uint8Array;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::draw::{Figure, Paint};
use crate::workspace::page::{Flame, Update};

#[derive(Debug, Serialize, Deserialize)]
pub struct Parcel {
    rest: Update,
    #[serde(serialize_with = "pack", deserialize_with = "unpack")]
    bulk: Bulk,
}

type Bulk = (Option<Figure>, Option<Paint>, Option<Flame>);

impl From<Update> for Parcel {
    fn from(mut rest: Update) -> Self {
        let paint = rest.subject.as_mut().and_then(|it| it.paint.take());
        let bulk = (rest.figure.take(), paint, rest.flame.take());
        Self { rest, bulk }
    }
}

impl Parcel {
    pub fn open(self) -> Update {
        let (figure, paint, flame) = self.bulk;
        let mut update = Update {
            figure,
            flame,
            ..self.rest
        };
        if let Some(subject) = &mut update.subject {
            subject.paint = paint;
        }
        update
    }
}

fn pack<S: Serializer>(bulk: &Bulk, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(&postcard::to_allocvec(bulk).map_err(ser::Error::custom)?)
}

fn unpack<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Bulk, D::Error> {
    let bytes: Uint8Array = serde_wasm_bindgen::preserve::deserialize(deserializer)?;
    postcard::from_bytes(&bytes.to_vec()).map_err(de::Error::custom)
}
