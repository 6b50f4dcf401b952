//! Ranking a bitcode module's functions, beside a tool that only prints them.

use crate::corpus::{self, describe};
use crate::measure::{IRHEAT, command, race};
use crate::table::Line;

pub fn lines() -> Vec<Line> {
    let case = corpus::largest();
    let module = case.largest("thinlto");
    let times = race([
        &mut command(IRHEAT, &[&"hot", &module, &case.profile()]),
        &mut command("llvm-dis", &[&module, &"-o", &"/dev/null"]),
    ]);
    let work = format!("`hot` on the bitcode {}", describe(&module));
    vec![Line::race(work, "llvm-dis", 3.0, times)]
}
