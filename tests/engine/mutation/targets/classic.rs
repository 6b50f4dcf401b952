//! A classic profile: raw, indexed or text.

use irheat::internals::profile::instr::{self, ReadError};

use super::files;
use super::questions::{ask_as_command, workspace_of};

pub fn run(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let (read, size) = match instr::is_binary(input) {
        true => (instr::read_binary(input), input.len()),
        false => (instr::read_text(&text), text.len()),
    };
    match &read {
        Ok(profile) => {
            let records = profile.records();
            assert!(records.is_sorted_by(|a, b| (a.guid, a.hash) < (b.guid, b.hash)));
            assert!(records.iter().all(|record| !record.counters.is_empty()));
        }
        Err(ReadError::Syntax(fault)) => assert!(fault.offset <= size),
        Err(ReadError::OtherKind(_)) => {}
    }
    workspace_of(&[input, input]).inspect(ask_as_command);
    read.is_ok()
}

pub fn seeds(root: &str) -> Vec<Vec<u8>> {
    let mut seeds = files(root, "tests/data/profiles/indexed", "");
    // Raw version 7 is too old to be read.
    for ending in [
        ".proftext",
        "32bit.profraw",
        "8.profraw",
        "9.profraw",
        "10.profraw",
    ] {
        seeds.extend(files(root, "tests/data/profiles/raw", ending));
    }
    seeds
}
