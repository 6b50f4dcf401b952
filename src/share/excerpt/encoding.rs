//! An excerpt as JSON, in a zlib stream, in base64 for addresses.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use serde::Serialize;
use serde_json::Value;

use super::Excerpt;
use crate::share::Flaw;
use crate::share::inflate::read_at_most;
use crate::share::version::{self, Upgrade};

const UPGRADES: [Upgrade; 1] = [upgrade_calls];
const MOST_BYTES: u64 = 8 << 20;

#[derive(Serialize)]
struct Document<'a> {
    version: u64,
    #[serde(flatten)]
    excerpt: &'a Excerpt,
}

impl Excerpt {
    /// Refuses one that could not be opened.
    pub fn encode(&self) -> Result<String, Flaw> {
        self.check_limits()?;
        let document = Document {
            version: version::current(&UPGRADES),
            excerpt: self,
        };
        let json = serde_json::to_vec(&document).map_err(Flaw::damaged)?;
        if json.len() as u64 > MOST_BYTES {
            return Err(Flaw::TooLarge(MOST_BYTES));
        }
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
        let packed = encoder.write_all(&json).and_then(|()| encoder.finish());
        Ok(URL_SAFE_NO_PAD.encode(packed.map_err(Flaw::damaged)?))
    }

    /// In what it returns, every position is in range and every column has its length.
    pub fn decode(data: &str) -> Result<Self, Flaw> {
        // A mail program may have wrapped the line.
        let data: String = data.split_whitespace().collect();
        let packed = URL_SAFE_NO_PAD.decode(data);
        let packed =
            packed.map_err(|_| Flaw::damaged("some of its characters are lost or changed"))?;
        let json = read_at_most(ZlibDecoder::new(&packed[..]), MOST_BYTES)?;
        let mut excerpt: Self = version::read(&json, &UPGRADES)?;
        excerpt.check_limits()?;
        excerpt.clip_names();
        match excerpt.is_sound() {
            true => Ok(excerpt),
            false => Err(Flaw::damaged("its parts do not fit together")),
        }
    }
}

/// From version 2 on, a number of calls may have a range, and so is a list. The target that is not
/// recorded is `null`, where it was a text.
fn upgrade_calls(document: &mut Value) {
    fn items<'a>(value: &'a mut Value, field: &str) -> &'a mut [Value] {
        let list = value.get_mut(field).and_then(Value::as_array_mut);
        list.map_or(&mut [], Vec::as_mut_slice)
    }
    for function in items(document, "functions") {
        let sites = items(function, "sites").iter_mut();
        for target in sites.flat_map(|it| items(it, "targets")) {
            if target == "target not recorded" {
                *target = Value::Null;
            }
        }
        let scopes = items(function, "tallies").iter_mut();
        let sites = scopes.flat_map(|it| items(it, "calls"));
        let calls = sites.filter_map(Value::as_array_mut).flatten();
        for calls in calls.filter(|it| it.is_number()) {
            *calls = Value::Array(vec![calls.take()]);
        }
    }
}
