//! A sample profile in any format, by itself and beside IR that it may fit.

use std::sync::Arc;

use irheat::internals::profile::sample::{SampleProfile, write_text};

use super::questions::{ask_as_command, ask_as_page, workspace_of};
use super::{files, viewer_of};

const IR: &[u8] = include_bytes!("../../../../www/examples/sampled/sampled.ll");

pub fn run(input: &[u8]) -> bool {
    let read = SampleProfile::read(Arc::new(input.to_vec()));
    match &read {
        Ok(profile) => {
            let written = write_text(
                profile,
                &profile.whole(),
                profile.traits.has_contexts,
                &mut Vec::new(),
            );
            assert!(written.is_ok());
        }
        Err(fault) => assert!(fault.offset <= input.len()),
    }
    workspace_of(&[input, input]).inspect(ask_as_command);
    workspace_of(&[IR, input]).inspect(ask_as_command);
    if let Some(mut viewer) = viewer_of(&[IR, input]) {
        ask_as_page(&mut viewer);
    }
    read.is_ok()
}

pub fn seeds(root: &str) -> Vec<Vec<u8>> {
    let mut seeds = files(root, "www/examples/sampled", ".prof");
    seeds.extend(files(root, "tests/data/profiles/samples", ".prof"));
    seeds.extend(files(root, "tests/data/profiles/samples", ".afdo"));
    seeds
}
