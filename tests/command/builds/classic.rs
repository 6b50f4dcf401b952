//! Classic profiles on the IR that they were collected from.

use serde_json::json;

use crate::builds::{APP, BEFORE_COUNTERS, CLANG};
use crate::support::{Project, column};

#[test]
fn each_format_gives_the_counts_and_several_files_are_summed() {
    let project = Project::classic(APP);
    project.run(
        "llvm-profdata merge app.profraw -o app.profdata
         llvm-profdata merge --text app.profraw -o app.proftext",
    );
    for profile in ["app.profraw", "app.profdata", "app.proftext"] {
        let counts = project.blocks(&format!("app.ll {profile} --function pick"), "count");
        assert_eq!(counts, json!([60, 20, 60]), "{profile}");
    }
    project.run("LLVM_PROFILE_FILE=again.profraw ./app");
    let both = "app.ll app.profraw again.profraw --function pick";
    assert_eq!(project.blocks(both, "count"), json!([120, 40, 120]));
}

#[test]
fn the_entries_are_those_of_the_entry_block_wherever_the_first_counter_is() {
    let project = Project::classic(APP);
    let counters = project.json("irheat counts app.profraw --function run --json");
    assert_eq!(counters["functions"][0]["counters"], json!([60, 1]));
    let hot = project.json("irheat hot app.ll app.profraw --json");
    let mut rows = hot["functions"].as_array().unwrap().iter();
    assert_eq!(rows.find(|row| row["name"] == "run").unwrap()["entries"], 1);
}

#[test]
fn flags_that_move_or_rename_counters_leave_the_counts_as_they_are() {
    let project = Project::with(&[("src/app.c", APP)]);
    for flag in [
        "-mllvm -pgo-instrument-entry",
        "-mllvm -pgo-instrument-loop-entries",
        "-mllvm -pgo-temporal-instrumentation",
        "-mllvm -static-func-full-module-prefix=false",
        "-mllvm -filter-print-funcs=pick",
        "-fprofile-update=atomic",
    ] {
        project.build("app", &format!("src/app.c {flag}"));
        let counts = project.blocks("app.ll app.profraw --function pick", "count");
        assert_eq!(counts, json!([60, 20, 60]), "{flag}");
    }
}

#[test]
fn one_name_with_two_hashes_is_two_functions() {
    let project = Project::classic(APP);
    project.build("extra", "app.c -DEXTRA");
    project.run("llvm-profdata merge app.profraw extra.profraw -o both.profdata");
    let report = project.json("irheat counts app.ll extra.ll both.profdata --function pick --json");
    let counts = |at: usize| column(&report["functions"][at]["blocks"], "count");
    assert_eq!(counts(0), json!([60, 20, 60]));
    assert_eq!(counts(1), json!([60, 20, 60, 12, 60]));
    assert_eq!(
        project.blocks("extra.ll both.profdata --function pick", "count"),
        counts(1)
    );
    project.run("irheat check extra.ll both.profdata");
}

#[test]
fn a_profile_from_before_llvm_18_has_a_colon_after_a_local_functions_path() {
    let project = Project::classic(APP);
    project.run("llvm-profdata merge --text app.profraw | sed 's/app.c;/app.c:/' > old.proftext");
    let counts = project.blocks("app.ll old.proftext --function pick", "count");
    assert_eq!(counts, json!([60, 20, 60]));
}

#[test]
fn a_context_sensitive_profile_fits_the_ir_of_either_pass() {
    let project = Project::classic(APP);
    project.run(&format!(
        "llvm-profdata merge app.profraw -o first.profdata
         {CLANG} -fprofile-use=first.profdata -fcs-profile-generate \
           -mllvm -print-after=ctx-instr-gen app.c -o second 2> second.ll
         LLVM_PROFILE_FILE=second.profraw ./second
         llvm-profdata merge first.profdata second.profraw -o both.profdata"
    ));
    for module in ["app.ll", "second.ll"] {
        let report = project.json(&format!("irheat check {module} both.profdata --json"));
        assert_eq!(report["matched_share"], 1.0, "{module}");
        assert_eq!(
            project.blocks(&format!("{module} both.profdata --function pick"), "count")[0],
            60
        );
    }
}

#[test]
fn annotation_equals_llvms_use_of_the_profile() {
    let project = Project::classic(APP);
    project.run(&format!(
        "{CLANG} {BEFORE_COUNTERS} -c app.c 2> plain.ll
         llvm-profdata merge app.profraw -o app.profdata
         opt -passes=pgo-instr-use -pgo-test-profile-file=app.profdata plain.ll -S -o theirs.ll
         irheat annotate app.ll app.profraw | opt -passes=verify -S -o ours.ll"
    ));
    let nodes = |file: &str| {
        let pattern = "branch_weights|function_entry_count|\"VP\"|Count\"|NumFunctions";
        project.run(&format!(
            "grep -E '{pattern}' {file} | cut -d = -f 2 | sort"
        ))
    };
    assert_eq!(nodes("ours.ll"), nodes("theirs.ll"));
    assert!(nodes("ours.ll").contains("!\"VP\", i32 0, i64 60, "));
}

#[test]
fn what_needs_contexts_says_so_and_the_rest_works() {
    let project = Project::classic(APP);
    for command in ["diverge", "contexts --function pick", "convert --to yaml"] {
        let script = format!("irheat {command} app.ll app.profraw");
        project.expect(&script, 1, "needs a contextual profile");
    }
    let svg = project.run("irheat cfg app.ll app.profraw --function pick");
    assert!(svg.contains("data-count=\"20\""));
    // Its one block has a load, an add, a store and a return, and runs 40 times.
    assert!(
        project
            .run("irheat stacks app.ll app.profraw")
            .contains("\nother 160\n")
    );

    project.run("cat app.profraw app.profraw > twice.profraw");
    let diff = project.json("irheat diff app.profraw twice.profraw app.ll --function pick --json");
    let entries = ["before", "after"].map(|side| &diff["functions"][0][side]["entries"]);
    assert_eq!(entries, [60, 120]);
}
