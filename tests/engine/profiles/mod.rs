//! Profiles as LLVM's compilers and tools write them, and as they reach irheat.
//!
//! `tests/data/profiles/` holds those of older releases. The rest are made here, with LLVM 22.

mod fixtures;
// The runtimes and linker flags that these use are not all to be had elsewhere.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod live;
mod saved;

use std::fs;
use std::path::Path;

use irheat::Workspace;
use irheat::internals::guid::Guid;
use irheat::internals::profile::instr::{self, InstrProfRecord, InstrProfile};

fn fixture(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/profiles");
    fs::read(folder.join(name)).unwrap()
}

/// Reads a classic profile, which a workspace must take too.
#[track_caller]
fn read(bytes: &[u8]) -> InstrProfile {
    Workspace::new().open("profile", bytes).unwrap();
    match instr::is_binary(bytes) {
        true => instr::read_binary(bytes).unwrap(),
        false => instr::read_text(str::from_utf8(bytes).unwrap()).unwrap(),
    }
}

#[track_caller]
fn assert_refused(name: &str, bytes: &[u8], phrases: &[&str]) {
    let message = Workspace::new().open(name, bytes).unwrap_err().to_string();
    for phrase in phrases {
        assert!(message.contains(phrase), "no {phrase:?} in: {message}");
    }
}

#[track_caller]
fn record<'a>(profile: &'a InstrProfile, name: &str) -> &'a InstrProfRecord {
    let found = profile.records().iter().find(|it| it.name == name);
    found.unwrap_or_else(|| panic!("no {name} in {profile:?}"))
}

/// Holds a profile to the counts that `dice.c` states, for this many runs.
#[track_caller]
fn assert_dice(profile: &InstrProfile, runs: u64) {
    // Older releases put a colon after the file's name.
    let has_colon = profile.records().iter().any(|it| it.name == "dice.c:even");
    let even = if has_colon {
        "dice.c:even"
    } else {
        "dice.c;even"
    };
    for (name, calls) in [("roll", 60), ("odd", 30), (even, 20), ("unused", 0)] {
        assert_eq!(record(profile, name).counters, [calls * runs], "{name}");
    }
    assert_eq!(record(profile, "main").guid, Guid(15822663052811949562));
    let callees = [
        (record(profile, "odd").guid, 30 * runs),
        (record(profile, even).guid, 20 * runs),
        (Guid(0), 10 * runs),
    ];
    assert_eq!(record(profile, "roll").targets, [callees]);
}
