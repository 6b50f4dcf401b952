//! `irheat annotate` beside the LLVM pass that does the same.

use std::process::Command;

use crate::corpus::{self, Case, describe};
use crate::measure::{IRHEAT, command, peak_memory, race};
use crate::table::{Line, memory};

pub fn lines() -> Vec<Line> {
    corpus::cases().iter().flat_map(compare).collect()
}

/// Annotates the case's largest module.
pub fn opt(case: &Case) -> Command {
    let profile = format!("-use-ctx-profile={}", case.profile().display());
    let (pass, module) = ("-passes=ctx-prof-flatten-prethinlink", case.largest("ctx"));
    command(
        "opt",
        &[&pass, &profile, &module, &"-S", &"-o", &"/dev/null"],
    )
}

fn compare(case: &Case) -> [Line; 2] {
    let (module, profile) = (case.largest("ctx"), case.profile());
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("annotated.ll");
    let mut ours = command(IRHEAT, &[&"annotate", &module, &profile, &"-o", &output]);
    let mut theirs = opt(case);
    let work = format!("`annotate` {}", describe(&module));
    let times = race([&mut ours, &mut theirs]);
    let [ours, theirs] = [&ours, &theirs].map(peak_memory);
    let percent = 100.0 * ours as f64 / theirs as f64;
    [
        Line::race(work.clone(), "opt", 10.0, times),
        Line {
            work,
            target: "a third of `opt`'s peak memory".to_owned(),
            measured: format!("{percent:.0}%: {} against {}", memory(ours), memory(theirs)),
            holds: ours * 3 <= theirs,
        },
    ]
}
