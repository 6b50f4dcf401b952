//! A contextual profile as bitstream, YAML or JSON.

use irheat::internals::profile::ctx::{self, CtxProfile};

use super::questions::{ask_as_command, ask_as_page, workspace_of};
use super::{SHOP_IR, SHOP_PROFILE, files, viewer_of};

pub fn run(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    let read = match ctx::is_bitstream(input) {
        true => ctx::read_bitstream(input).map_err(|it| assert!(it.offset <= input.len())),
        false => ctx::read_text(&text).map_err(|it| assert!(text.is_char_boundary(it.offset))),
    };
    let Ok(profile) = read else {
        return false;
    };
    assert_survives_writing(&profile);
    workspace_of(&[SHOP_IR, input, input]).inspect(ask_as_command);
    viewer_of(&[SHOP_IR, input])
        .iter_mut()
        .for_each(ask_as_page);
    true
}

fn assert_survives_writing(profile: &CtxProfile) {
    let bitstream = ctx::write_bitstream(profile);
    let again = ctx::read_bitstream(&bitstream).unwrap();
    assert_eq!(ctx::write_bitstream(&again), bitstream);
    // As in LLVM, what was never entered is not read back from YAML.
    let mut totals = profile.roots().iter().map(|root| root.total_entries);
    if totals.any(|it| it == 0) || profile.preorder().any(|it| profile.entries(it) == 0) {
        return;
    }
    // One large call site is a million lines of YAML.
    let (mut yaml, room) = (vec![0; 1 << 16], 1 << 16);
    let mut rest = &mut yaml[..];
    if ctx::write_yaml(profile, &mut rest).is_ok() {
        let length = room - rest.len();
        let read = ctx::read_text(str::from_utf8(&yaml[..length]).unwrap());
        assert_eq!(read.unwrap(), again);
    }
}

pub fn seeds(root: &str) -> Vec<Vec<u8>> {
    let shop = ctx::read_text(str::from_utf8(SHOP_PROFILE).unwrap()).unwrap();
    let seeds = [
        vec![SHOP_PROFILE.to_vec(), ctx::write_bitstream(&shop)],
        files(root, "tests/data/profiles/contextual", ""),
        files(root, "tests/data/profiles", ".json"),
        files(root, "src/profile/ctx/tests", "sample.ctxprofdata"),
        files(root, "src/profile/ctx/tests", ".yaml"),
        files(root, "src/profile/ctx/tests", ".json"),
    ];
    seeds.concat()
}
