//! What the new counters hold.

use crate::promote::{LOOP_PROFILE, OUTPUTS, Project, guid};

const FILES: &str = "old.ll old.yaml";
const ONE: &str = "--function run --target one";

/// The counters of `run`, summed, as LLVM reads them.
fn flat(project: &Project) -> String {
    let printed = project.run(
        "opt -S -passes=assign-guid new.ll | opt -disable-output -use-ctx-profile=new.ctxprofdata \
         -passes='print<ctx-prof-analysis>' -ctx-profile-printer-level=everything 2>&1",
    );
    let (_, sums) = printed.split_once("Flat Profile:").unwrap();
    let (_, rest) = sums.split_once(&format!("{} : ", guid("run"))).unwrap();
    rest.lines().next().unwrap().trim().to_owned()
}

#[test]
fn each_context_splits_its_own_calls() {
    let project = Project::of_loop();
    assert!(!project.promote(FILES, ONE).contains("warning"));
    assert_eq!(flat(&project), "2 16 9 7");
    for (site, direct, indirect) in [(0, 8, 2), (1, 1, 5)] {
        let files = "new.ll new.ctxprofdata";
        let counts = project.counts(&format!("{files} --context serve/{site}:run"));
        let count = |label: &str| counts[&("run".to_owned(), label.to_owned())];
        assert_eq!(count("if.true.direct_targ"), Some(direct));
        assert_eq!(count("if.false.orig_indirect"), Some(indirect));
        let moved = project.counts(&format!("{files} --context serve/{site}:run/1:one"));
        assert_eq!(moved[&("one".to_owned(), "0".to_owned())], Some(direct));
    }
}

/// LLVM promotes only in order to inline, which then absorbs the target's contexts.
#[test]
fn llvm_makes_the_same_of_its_own_promotion() {
    let project = Project::of_loop();
    project.promote(FILES, ONE);
    project.run("llvm-ctxprof-util fromYAML --input old.yaml --output old.ctxprofdata");
    let inline = |stem: &str, flag: &str| {
        let specialized = format!("{}.ll", guid("serve"));
        project.run(&format!(
            "opt -S -passes=assign-guid {stem}.ll -o {specialized}
             opt -S {specialized} -use-ctx-profile={stem}.ctxprofdata {flag} \
               -passes='module-inline,print<ctx-prof-analysis>,ctx-prof-flatten' \
               -inline-threshold=-1000 -o inlined.ll 2>&1
             sed -n '/^define i32 @run/,/^}}/p' inlined.ll | grep -o '^[a-z._]*:'
             grep branch_weights inlined.ll"
        ))
    };
    let theirs = inline("old", "-ctx-prof-promote-alwaysinline");
    assert!(theirs.contains("[ 1, 10, 8, 2 ]"), "{theirs}");
    assert!(theirs.contains("if.false.orig_indirect:"), "{theirs}");
    assert_eq!(inline("new", ""), theirs);
}

#[test]
fn calls_that_were_not_attributed_stay_indirect() {
    let project = Project::of_loop();
    project.write("old.yaml", LOOP_PROFILE.replace("[1, 10]", "[1, 30]"));
    assert!(!project.promote(FILES, ONE).contains("warning"));
    assert_eq!(flat(&project), "2 36 9 27");
}

#[test]
fn records_stay_indirect_with_a_warning_if_the_target_may_be_among_them() {
    let project = Project::of_loop();
    let record = |name, counters| format!("{{Guid: {}, Counters: [{counters}]}}", guid(name));
    let unhandled = format!("Count: 1\n    Unhandled: [{}]", record("run", "1, 4"));
    let with_flat = |callee| {
        let flat = [record("run", "2, 100"), record(callee, "100")].join(", ");
        let contexts = LOOP_PROFILE.replace("Count: 1", &unhandled);
        project.write("old.yaml", format!("{contexts}FlatProfiles: [{flat}]\n"));
        project.promote(FILES, ONE)
    };
    assert!(!with_flat("two").contains("warning"));
    assert_eq!(flat(&project), "5 120 9 111");
    assert!(with_flat("one").contains("assumed not to reach one (104 in all)"));
    assert_eq!(flat(&project), "5 120 9 111");
}

#[test]
fn a_target_that_outran_its_block_changes_no_other_count() {
    let project = Project::of_loop();
    project.write("old.yaml", LOOP_PROFILE.replace("[1, 10]", "[1, 5]"));
    assert!(
        project
            .promote(FILES, ONE)
            .contains("loses the excess (3 in all)")
    );
    assert_eq!(flat(&project), "2 11 6 5");
}

#[test]
fn promotions_stack() {
    let project = Project::of_loop();
    project.promote(FILES, ONE);
    project.run("mv new.ll first.ll; mv new.ctxprofdata first.ctxprofdata");
    let again = format!("irheat promote first.* {ONE}");
    project.expect(&again, 1, "no indirect call in `run` has reached `one`");
    project.promote("first.*", "--function run --target two");
    assert_eq!(flat(&project), "2 16 9 7 7 0");
    let totals = project.run("grep -o 'instrprof.*(ptr @run, i64 2, i32 .' new.ll | sort -u");
    let expected = "instrprof.callsite(ptr @run, i64 2, i32 3\n\
                    instrprof.increment(ptr @run, i64 2, i32 6\n";
    assert_eq!(totals, expected);
}

/// `run` reaches itself through its pointer, so contexts move within contexts that move.
#[test]
fn a_deep_tree_needs_no_stack() {
    const DEPTH: usize = 50_000;
    let project = Project::of_loop();
    let ir = project.read("old.ll");
    project.write("old.ll", ir.replace("%f(i32 %i)", "%f(ptr %f, i32 %i)"));
    let context = format!("{{\"Guid\": {}, \"Counters\": [1, 1]", guid("run"));
    let down = format!(", \"Callsites\": [[{context}").repeat(DEPTH - 1);
    let up = "}]]".repeat(DEPTH - 1);
    let profile = format!("{{\"Contexts\": [{context}{down}{up}, \"TotalRootEntryCount\": 1}}]}}");
    project.write("old.json", profile);
    let sums = project.run(&format!(
        "irheat promote old.ll old.json --function run --target run {OUTPUTS}
         irheat flatten new.ctxprofdata"
    ));
    let expected = format!("{} : {DEPTH} {DEPTH} {} 1 \n", guid("run"), DEPTH - 1);
    assert_eq!(sums, expected);
}
