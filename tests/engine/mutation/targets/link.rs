//! A link's parameters, and then any excerpt as JSON: compressed, no edit would pass its checksum.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use irheat::internals::share::{Link, Source};
use irheat::internals::view::Sharing;

use super::questions::{share, show};
use super::{SHOP_IR, SHOP_PROFILE, files, parts, viewer_of};

pub fn run(input: &[u8]) -> bool {
    let mut parts = parts(input);
    let Ok(mut link) = Link::parse(&String::from_utf8_lossy(parts.next().unwrap())) else {
        return false;
    };
    Link::parse(&link.to_fragment()).unwrap();
    let mut viewer = match parts.next() {
        Some(json) => {
            link.source = Source::Excerpt(packed(json));
            Default::default()
        }
        None => viewer_of(&[SHOP_IR, SHOP_PROFILE]).unwrap(),
    };
    if !show(&mut viewer, &link) {
        return false;
    }
    share(&viewer, &link, input.len().is_multiple_of(2));
    for step in 0..link.steps.len() {
        link.turn_to_step(step);
        assert!(show(&mut viewer, &link));
    }
    true
}

fn packed(json: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(json).unwrap();
    URL_SAFE_NO_PAD.encode(encoder.finish().unwrap())
}

fn unpacked(url: &str) -> Vec<u8> {
    let mut link = Link::parse(&url.trim()[1..]).unwrap();
    let Source::Excerpt(data) = std::mem::take(&mut link.source) else {
        return url.trim()[1..].into();
    };
    let mut seed = format!("{}\0", link.to_fragment()).into_bytes();
    let packed = URL_SAFE_NO_PAD.decode(data).unwrap();
    ZlibDecoder::new(&packed[..])
        .read_to_end(&mut seed)
        .unwrap();
    seed
}

pub fn seeds(root: &str) -> Vec<Vec<u8>> {
    let frozen = files(root, "tests/data/frozen/1", ".link").into_iter();
    let mut seeds = Vec::from_iter(frozen.map(|url| unpacked(str::from_utf8(&url).unwrap())));
    let shop = viewer_of(&[SHOP_IR, SHOP_PROFILE]).unwrap();
    for fragment in [
        "function=3&context=serve/0:3&against=.../batch/0:3&block=0&edge=0.1&counters=1&pane=ir",
        "function=batch&rewrite=promote:batch:0:3&list=calls&open=2&step=after%3D0&step=group%3D1",
    ] {
        let shared = shop.share(&Link::parse(fragment).unwrap(), &Sharing::default());
        seeds.extend([fragment.into(), unpacked(&shared.unwrap().url)]);
    }
    seeds
}
