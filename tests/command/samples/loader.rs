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

fn weights_that_equal_llvms(project: &Project) -> usize {
    project.run(
            "llvm-profdata merge --sample --text --convert-sample-profile-layout=flat app.prof -o flat.prof
             opt -passes=sample-profile -sample-profile-file=flat.prof -disable-sample-loader-inlining app.ll -S -o llvm.ll
             irheat annotate app.ll app.prof -o irheat.ll",
        );
    let [ours, theirs] = ["irheat", "llvm"]
        .map(|it| project.run(&format!("opt -S < {it}.ll | sed 's/ *; preds = .*//'")));
    for (ours, theirs) in ours.lines().zip(theirs.lines()) {
        assert_eq!(ours, theirs);
    }
    assert_eq!(ours.len(), theirs.len());
    theirs.matches("branch_weights").count()
}

#[test]
fn every_weight_equals_llvms_by_line_and_by_probe() {
    let mut dice = fastrand::Rng::with_seed(1);
    for flag in [BY_LINE, BY_PROBE] {
        let project = Project::sampled(&program(&mut dice), flag);
        let checksums = project.run("grep '!{i64 .*\"f[0-9]*\"}' app.ll | cut -d, -f2 | cut -c6-");
        let checksums = Vec::from_iter(checksums.lines().map(|it| it.parse().unwrap()));
        project.write("app.prof", profile(&mut dice, &checksums));
        assert!(weights_that_equal_llvms(&project) > 500, "{flag}");
    }
}

/// Each function has six blocks and five calls. The profile's `main` calls other names than the IR's does.
#[test]
fn a_renamed_function_gets_the_samples_that_llvm_gives_it() {
    let define = |name: &str, last: &str| {
        let own = name.replace('.', "_");
        let name = format!("void {own}(void) __asm__(\"{name}\");\nvoid {own}(void)");
        format!("{name} {{\n a();\n if (v) b();\n c();\n if (v) d(); else {last}();\n}}\n")
    };
    let callees = ["same", "edited", "unlike", "_Z4workl", "_ZL4helpl.__uniq.1"];
    let source = "volatile int v; void a(void), b(void), c(void), d(void), e(void);\n".to_owned()
        + &define("inner", "e")
        + &define("same", "inner")
        + &String::from_iter(callees[1..].iter().map(|it| define(it, "e")))
        + &format!(
            "int main(void) {{ {}(); }}\n",
            callees.join("(); ").replace('.', "_")
        );
    let project = Project::sampled(&source, BY_PROBE);
    let checksum = |name: &str| {
        project.run(&format!(
            "grep '!{{i64 .*\"{name}\"}}' app.ll | cut -d, -f2 | cut -c6-"
        ))
    };
    // `shift` stands for an edit at the function's start.
    let record = |name: &str, [first, last]: [&str; 2], shift: usize, checksum: &str| {
        let lines = [
            " 1: 900",
            &format!(" 2: 900 {first}:900"),
            " 3: 300",
            " 4: 300 b:300",
            " 5: 900",
            " 6: 900 c:900",
            " 7: 700",
            " 8: 700 d:700",
            " 9: 200",
            &format!(" 10: 200 {last}:200"),
            " 11: 900",
        ]
        .map(|it| {
            it.split_once(':')
                .map(|(at, rest)| {
                    format!(" {}:{rest}\n", at.trim().parse::<usize>().unwrap() + shift)
                })
                .unwrap()
        });
        format!(
            "{name}:6900:900\n{} !CFGChecksum: {checksum}\n",
            lines.concat()
        )
    };
    let profile = [
        record("was_inner", ["a", "e"], 0, &checksum("inner")),
        record("was_same", ["a", "was_inner"], 0, &checksum("same")),
        record("was_edited", ["a", "e"], 2, "1"),
        record("was_unlike", ["x", "y"], 0, "2"),
        record("_Z4worki", ["x", "y"], 0, "3"),
record("_ZL4helpi.__uniq.1", ["x", "y"], 0, "4"),
        "main:5:1\n 1: 1\n 2: 1 was_same:1\n 3: 1 was_edited:1\n 4: 1 was_unlike:1\n 5: 1 _Z4worki:1\n 6: 1 _ZL4helpi.__uniq.1:1\n".to_owned(),
        format!(" !CFGChecksum: {}", checksum("main")),
    ];
    project.write("app.prof", profile.concat());
    assert!(weights_that_equal_llvms(&project) > 0);
    let warnings =
        project.run("irheat annotate app.ll app.prof 2>&1 > /dev/null | grep -o 'samples of .*'");
    assert_eq!(
        warnings.replace("samples of ", ""),
        "was_inner\nwas_same\nwas_edited\nwork(int)\n"
    );
}
