//! Real programs. A rewritten one is built with its new counters and run: it must print what it
//! did, and record the profile that the promotion foretold.

use crate::promote::Project;

const COLLECTOR: &str = include_str!("../../../www/collector/irheat_collector.cpp");
const FILES: &str = "old.ll old.json";

fn build(source: &str, text: &str, flags: &str) -> Project {
    let project = Project::with(&[(source, text), ("collector.cpp", COLLECTOR)]);
    project.run(&format!(
        "clang++ -c collector.cpp
         clang -O2 {flags} -c {source} -mllvm -profile-context-root=run \
           -mllvm -print-after=assign-guid 2> dump.ll
         sed 1d dump.ll > old.ll"
    ));
    project
}

/// Gives what it prints, and leaves its profile in `STEM.json`.
fn execute(project: &Project, stem: &str, arguments: &str) -> String {
    project.run(&format!(
        "opt -passes=ctx-instr-lower -profile-context-root=run {stem}.ll -o lowered.bc
         clang++ -pthread lowered.bc collector.o -o app \
           \"$(clang -print-runtime-dir)\"/libclang_rt.ctx_profile*.a
         ./app {arguments}
         mv irheat-profile.json {stem}.json"
    ))
}

fn assert_foretold(project: &Project, printed: &str) {
    assert_eq!(execute(project, "new", ""), printed);
    let yaml = |file| project.run(&format!("irheat convert {file} --to yaml"));
    assert_eq!(yaml("new.ctxprofdata"), yaml("new.json"));
    project.run("mv new.ll old.ll; mv new.json old.json");
}

#[test]
fn c_with_numbered_values_and_debug_records() {
    let project = build("app.c", include_str!("app.c"), "-g -fdiscard-value-names");
    let printed = execute(&project, "old", "");
    for (target, sites) in [("twice", 2), ("halve", 2), ("rotate", 1), ("second", 1)] {
        let messages = project.promote(FILES, &format!("--function work --target {target}"));
        assert!(!messages.contains("warning"), "{messages}");
        assert_eq!(messages.matches("promoted site").count(), sites);
        assert_foretold(&project, &printed);
    }
}

#[test]
fn cpp_with_invokes_that_throw() {
    for flags in ["-g -fdiscard-value-names", "-fno-discard-value-names"] {
        let project = build("app.cpp", include_str!("app.cpp"), flags);
        let printed = execute(&project, "old", "");
        for target in ["Strict::test", "Lax::test"] {
            let messages = project.promote(FILES, &format!("--function work --target {target}"));
            assert!(!messages.contains("warning"), "{messages}");
            let ir = project.read("new.ll");
            assert!(ir.contains("invoke noundef i32 @_ZN6Strict4testEi("));
            assert_foretold(&project, &printed);
        }
    }
}

#[test]
fn exceptions_in_a_context_with_two_targets_are_shared_out_with_a_warning() {
    let project = build("app.cpp", include_str!("app.cpp"), "");
    let printed = execute(&project, "old", "1");
    let messages = project.promote(FILES, "--function work --target Strict::test");
    assert!(
        messages.contains("does not say which target threw"),
        "{messages}"
    );
    assert_eq!(execute(&project, "new", "1"), printed);
}
