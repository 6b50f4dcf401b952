//! A bundle. An input that is no zip is what to put in one, so that edits pass the checksums.

use std::io::{Cursor, Read, Write};

use irheat::internals::share::bundle::{Bundle, is_zip};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::questions::{ask_as_command, workspace_of};
use super::{files, parts};

const PATHS: [&str; 4] = [
    "irheat.json",
    "files/shop.ll",
    "files/later.yaml",
    "files/shop.yaml",
];

pub fn run(input: &[u8]) -> bool {
    let zip = match is_zip(input) {
        true => input.to_vec(),
        false => zipped(input),
    };
    if let Ok(Some(bundle)) = Bundle::read(&zip) {
        let again = Bundle::read(&bundle.write().unwrap()).unwrap().unwrap();
        assert_eq!(again.files, bundle.files);
    }
    workspace_of(&[&zip]).inspect(ask_as_command).is_some()
}

fn zipped(input: &[u8]) -> Vec<u8> {
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in PATHS.into_iter().zip(parts(input)) {
        zip.start_file(path, options).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn seeds(root: &str) -> Vec<Vec<u8>> {
    let frozen = files(root, "tests/data/frozen/1", "comparison.irheat").remove(0);
    let mut zip = ZipArchive::new(Cursor::new(&frozen)).unwrap();
    let contents = PATHS.map(|path| {
        let mut text = String::new();
        zip.by_name(path)
            .unwrap()
            .read_to_string(&mut text)
            .unwrap();
        text
    });
    let loose = contents.join("\0");
    let rewritten = loose.replace("#v=1&", "#v=1&rewrite=promote:batch:0:3&");
    assert_ne!(rewritten, loose);
    vec![frozen, loose.into(), rewritten.into()]
}
