//! A bitstream profile to YAML.

use crate::corpus::{self, Case, describe};
use crate::measure::{IRHEAT, command, race};
use crate::table::Line;

pub fn lines() -> Vec<Line> {
    vec![compare(&corpus::largest())]
}

fn compare(case: &Case) -> Line {
    let (profile, peer) = (case.profile(), "llvm-ctxprof-util");
    let times = race([
        &mut command(
            IRHEAT,
            &[&"convert", &profile, &"--to=yaml", &"-o", &"/dev/null"],
        ),
        &mut command(
            peer,
            &[&"toYAML", &"--input", &profile, &"--output=/dev/null"],
        ),
    ]);
    Line::race(format!("{} to YAML", describe(&profile)), peer, 1.0, times)
}
