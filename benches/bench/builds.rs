//! The wrapper beside the bare compiler, and many runs beside `llvm-profdata`.

use std::fs;

use crate::measure::{IRHEAT, command, floor, median, peak_memory, race, timed};
use crate::programs::Program;
use crate::table::{Line, memory};

/// Those that `irheat cc` adds, less the ones that print the IR.
const FLAGS: &str = "-fprofile-generate -fprofile-update=atomic -mllvm -do-counter-promotion=false -gline-tables-only -fno-discard-value-names";

/// One compile for each file, as make would run them, and a link.
pub fn wrapper() -> Vec<Line> {
    let program = Program::of_many_files();
    let build = |compiler: &str| {
        let script =
            format!("for file in *.c; do {compiler} -O2 -c $file; done; {compiler} *.o -o app");
        timed(|| program.run(&script)).1
    };
    let rounds = [(); 3].map(|()| {
        [
            build(&format!("clang {FLAGS}")),
            build("$IRHEAT cc -- clang"),
        ]
    });
    let times = [0, 1].map(|side| median(rounds.map(|it| it[side])));
    let mut line = Line::growth(
        "A build of 30 C files through `irheat cc`".to_owned(),
        1.15,
        times,
    );
    line.target = "at most 1.15× the build with its flags but no dumps".to_owned();
    vec![line]
}

pub fn runs() -> Vec<Line> {
    let program = Program::of_many_files();
    program.run(
        "$IRHEAT cc -- clang -O2 *.c -o app
         for n in $(seq 1000); do LLVM_PROFILE_FILE=runs/$n.profraw ./app $n; done
         mkdir some; cp runs/1??.profraw some",
    );
    let hot = |runs| {
        command(
            IRHEAT,
            &[&"hot", &program.path("irheat-out"), &program.path(runs)],
        )
    };
    let mut merge = command(
        "llvm-profdata",
        &[
            &"merge",
            &program.path("runs"),
            &"-o",
            &program.path("merged"),
        ],
    );
    let files = program.files("runs");
    let work = format!(
        "`hot` on 1,000 raw profiles of {} kB",
        fs::metadata(&files[0]).unwrap().len() / 1000
    );
    let speed = Line::race(
        work.clone(),
        "llvm-profdata merge",
        2.0,
        race([&mut hot("runs"), &mut merge]),
    );
    let [some, all] = ["some", "runs"].map(|it| peak_memory(&hot(it)));
    let growth = Line {
        work,
        target: "under 1.1× the peak memory for 100".to_owned(),
        measured: format!("{} against {}", memory(all), memory(some)),
        holds: all * 10 < some * 11,
    };
    vec![
        speed.with_floor(floor(&[files, program.files("irheat-out")].concat(), false)),
        growth,
    ]
}
