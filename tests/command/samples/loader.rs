//! `annotate` against `opt`, on random graphs with random samples.

use std::fmt::Write;

use super::*;

const FUNCTIONS: usize = 60;
const LINES_EACH: u32 = 24;

/// A statement to a line, with jumps anywhere: loops, tangles, switches and dead ends.
fn program(dice: &mut fastrand::Rng) -> String {
    let mut source =
        "volatile int v; void f(void), g(void), (*p)(void); _Noreturn void die(void);\n".to_owned();
    for function in 0..FUNCTIONS {
        writeln!(source, "void f{function}(void) {{").unwrap();
        for line in 0..LINES_EACH {
            let [a, b] = [(); 2].map(|()| dice.u32(line.saturating_sub(4)..LINES_EACH));
            let statement = match dice.u8(..12) {
                0..4 => format!("if (v) goto l{a};"),
                4 => format!("switch (v) {{ case 1: case 2: goto l{a}; case 3: goto l{b}; }}"),
                5 => "while (v) f();".to_owned(),
                6 => "if (v) die();".to_owned(),
                7 => "if (v) return;".to_owned(),
                8 => "if (v) f(); else g();".to_owned(),
                9 => "p();".to_owned(),
                _ => "g();".to_owned(),
            };
            writeln!(source, "l{line}: {statement}").unwrap();
        }
        source += "}\n";
    }
    source
}

/// With checksums, it is by probe. Every fifth of those is stale.
fn profile(dice: &mut fastrand::Rng, checksums: &[u64]) -> String {
    let mut text = String::new();
    for function in 0..FUNCTIONS {
        writeln!(text, "f{function}:1000:1").unwrap();
        let (most, gaps) = (10u64.pow(dice.u32(1..11)), dice.u8(1..6));
        for place in 1..3 * LINES_EACH {
            let location = match checksums {
                [] => format!("{}.{}", place / 3, place % 3),
                _ => place.to_string(),
            };
            let samples = if dice.u8(..6) == 0 {
                0
            } else {
                dice.u64(..most)
            };
            let targets = ["", "", "", " f:7", " g:5", " f:3 g:3 h:9 die:1"][dice.usize(..6)];
            if dice.u8(..8) >= gaps {
                writeln!(text, " {location}: {samples}{targets}").unwrap();
            }
        }
        if let Some(checksum) = checksums.get(function) {
            writeln!(
                text,
                " !CFGChecksum: {}",
                checksum + u64::from(function % 5 == 0)
            )
            .unwrap();
        }
    }
    text
}

#[test]
fn every_weight_equals_llvms_by_line_and_by_probe() {
    let mut dice = fastrand::Rng::with_seed(1);
    for flag in [BY_LINE, BY_PROBE] {
        let project = Project::sampled(&program(&mut dice), flag);
        let checksums = project.run("grep '!{i64 .*\"f[0-9]*\"}' app.ll | cut -d, -f2 | cut -c6-");
        let checksums = Vec::from_iter(checksums.lines().map(|it| it.parse().unwrap()));
        project.write("app.prof", profile(&mut dice, &checksums));
        project.run(
            "llvm-profdata merge --sample --text --convert-sample-profile-layout=flat app.prof -o flat.prof
             opt -passes=sample-profile -sample-profile-file=flat.prof -disable-sample-loader-inlining app.ll -S -o llvm.ll
             irheat annotate app.ll app.prof -o irheat.ll",
        );
        let [ours, theirs] = ["irheat", "llvm"]
            .map(|it| project.run(&format!("opt -S < {it}.ll | sed 's/ *; preds = .*//'")));
        assert!(theirs.matches("branch_weights").count() > 500);
        for (ours, theirs) in ours.lines().zip(theirs.lines()) {
            assert_eq!(ours, theirs, "{flag}");
        }
        assert_eq!(ours.len(), theirs.len());
    }
}
