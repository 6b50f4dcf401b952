//! Bitcode, bare or in an object file or an archive.

use irheat::Query;
use irheat::internals::ir::read_bitcode;

use super::ir::decode_all;
use super::questions::{ask_as_page, workspace_of};
use super::{files, viewer_of};

pub fn run(input: &[u8]) -> bool {
    match read_bitcode("in.bc", input, 0) {
        Ok(modules) => modules.iter().for_each(decode_all),
        Err(fault) => assert!(fault.offset <= input.len()),
    }
    let is_whole = workspace_of(&[input]).is_some_and(|it| it.counts(&Query::new()).is_ok());
    if is_whole {
        viewer_of(&[input]).iter_mut().for_each(ask_as_page);
    }
    is_whole
}

/// `scripts/fuzz.sh` adds the containers, which take a compiler to make.
pub fn seeds(root: &str) -> Vec<Vec<u8>> {
    files(root, "tests/data/bitcode", ".bc")
}
