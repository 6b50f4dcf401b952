//! `irheat annotate` beside the LLVM pass that does the same.

use std::process::Command;

use std::path::Path;

use crate::corpus::{self, Case, describe};
use crate::measure::{IRHEAT, command, floor, peak_memory, race, run};
use crate::table::{Line, memory};

pub fn lines() -> Vec<Line> {
    let (folder, largest) = (tempfile::tempdir().unwrap(), corpus::largest());
    let mut lines = Vec::new();
    for case in corpus::cases() {
        let module = case.largest("ctx");
        let factor = if module == largest.largest("ctx") {
            20.0
        } else {
            10.0
        };
        lines.extend(compare(&case, &module, factor));
        let stripped = folder
            .path()
            .join(module.with_extension("stripped.ll").file_name().unwrap());
        run(&mut command(
            "opt",
            &[&"-strip-debug", &"-S", &module, &"-o", &stripped],
        ));
        lines.extend(compare(&case, &stripped, 10.0).into_iter().take(1));
    }
    lines
}

pub fn opt(case: &Case, module: &Path) -> Command {
    let profile = format!("-use-ctx-profile={}", case.profile().display());
    let pass = "-passes=ctx-prof-flatten-prethinlink";
    command(
        "opt",
        &[&pass, &profile, &module, &"-S", &"-o", &"/dev/null"],
    )
}

fn compare(case: &Case, module: &Path, factor: f64) -> [Line; 2] {
    let profile = case.profile();
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("annotated.ll");
    let mut ours = command(IRHEAT, &[&"annotate", &module, &profile, &"-o", &output]);
    let mut theirs = opt(case, module);
    let work = format!("`annotate` {}", describe(module));
    let times = race([&mut ours, &mut theirs]);
    let [ours, theirs] = [&ours, &theirs].map(peak_memory);
    let percent = 100.0 * ours as f64 / theirs as f64;
    [
        Line::race(work.clone(), "opt", factor, times)
            .with_floor(floor(&[module.into(), profile], true)),
        Line {
            work,
            target: "a third of `opt`'s peak memory".to_owned(),
            measured: format!("{percent:.0}%: {} against {}", memory(ours), memory(theirs)),
            holds: ours * 3 <= theirs,
        },
    ]
}
