//! A target for each reader. `fuzz/` compiles this folder too.
//!
//! `run` takes any bytes, says whether they were accepted, and panics only on a bug. `seeds` takes
//! the repository's root, and gives inputs that are accepted.

pub mod bitcode;
pub mod bundle;
pub mod classic;
pub mod contextual;
pub mod edits;
pub mod ir;
pub mod link;
pub mod optimiser;
mod questions;
pub mod samples;

use std::fs;

use irheat::internals::view::{Admission, Opened, Viewer};

const SHOP_IR: &[u8] = include_bytes!("../../../data/shop.ll");
const SHOP_PROFILE: &[u8] = include_bytes!("../../../data/shop.yaml");

/// Those in the folder whose names have this ending, in order of name.
fn files(root: &str, folder: &str, ending: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(format!("{root}/{folder}")).unwrap();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.to_string_lossy().ends_with(ending));
    paths.sort();
    assert!(!paths.is_empty(), "no {ending} in {folder}");
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// An input holds several files, with a zero byte between each two.
fn parts(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    input.split(|&byte| byte == 0)
}

/// `None` if a file is refused.
fn viewer_of(files: &[&[u8]]) -> Option<Viewer> {
    let mut viewer = Viewer::default();
    let mut numbered = files.iter().enumerate();
    numbered
        .all(|(at, file)| viewer.open(&at.to_string(), *file, Admission::Sum) == Opened::Added)
        .then_some(viewer)
}
