//! A folder in the place of files.

use serde_json::json;

use crate::builds::APP;
use crate::support::Project;

#[test]
fn a_folder_stands_for_what_can_be_read_in_it() {
    let project = Project::classic(APP);
    project.write(
        "compile_commands.json",
        r#"[{"directory": ".", "file": "app.c"}]"#,
    );
    project.write("config.yaml", "name: app\n");
    project.run(
        "mkdir -p runs/monday .cache
         cp app.profraw .cache
         mv app.profraw runs/monday
         irheat bundle . -o app.irheat",
    );
    for files in [".", ". app.ll runs", "app.irheat"] {
        let counts = project.blocks(&format!("{files} --function pick"), "count");
        assert_eq!(counts, json!([60, 20, 60]), "{files}");
    }
}

#[test]
fn a_merged_profile_beside_its_parts_is_not_counted_again() {
    let project = Project::classic(APP);
    project.run("llvm-profdata merge app.profraw -o app.profdata");
    project.expect(
        "irheat hot .",
        0,
        "is left out: it holds the same counts as",
    );
    assert_eq!(project.blocks(". --function pick", "count")[0], 60);

    project.run(
        "LLVM_PROFILE_FILE=again.profraw ./app; llvm-profdata merge *.profraw -o app.profdata",
    );
    project.expect("irheat hot .", 0, "app.profdata is left out: it is the sum");
    assert_eq!(project.blocks(". --function pick", "count")[0], 120);
    let counts = project.blocks("app.ll *.prof* --function pick", "count");
    assert_eq!(counts[0], 120);
}

#[test]
fn a_profile_that_cannot_be_used_is_not_passed_over_in_silence() {
    let project = Project::classic(APP);
    project.run("clang -fprofile-instr-generate app.c -o app; LLVM_PROFILE_FILE=app.profraw ./app");
    project.expect("irheat hot .", 1, "-fprofile-generate");
}

#[test]
fn sparse_merges_and_merges_of_merges_count_once_beside_a_later_run() {
    let project = Project::classic(APP);
    project.run("llvm-profdata merge -sparse app.profraw -o a.profdata");
    assert_eq!(project.blocks(". --function pick", "count")[0], 60);

    project.run(
        "for run in b c; do LLVM_PROFILE_FILE=$run.profraw ./app; done
         llvm-profdata merge -sparse app.profraw b.profraw -o 0.profdata
         llvm-profdata merge 0.profdata c.profraw -o z.profdata
         llvm-profdata merge z.profdata --text -o z.proftext
         LLVM_PROFILE_FILE=later.profraw ./app",
    );
    assert_eq!(project.blocks(". --function pick", "count")[0], 4 * 60);
    project.expect("irheat hot .", 0, "and the two are summed");
}

#[test]
fn a_merge_whose_other_parts_are_gone_gets_a_warning() {
    let project = Project::classic(APP);
    project.run(
        "LLVM_PROFILE_FILE=again.profraw ./app
         llvm-profdata merge *.profraw -o app.profdata
         rm again.profraw",
    );
    project.expect("irheat hot .", 0, "that counts twice");
}

#[test]
fn diff_keeps_the_runs_behind_one_side_out_of_the_other() {
    let project = Project::classic(APP);
    project.run(
        "LLVM_PROFILE_FILE=again.profraw ./app
         llvm-profdata merge *.profraw -o before.profdata
         for run in 1 2 3; do LLVM_PROFILE_FILE=after-%m.profraw ./app; done
         llvm-profdata merge *.profraw -o all.profdata",
    );
    let diff = project.json("irheat diff before.profdata . --function pick --json");
    let entries = ["before", "after"].map(|side| &diff["functions"][0][side]["entries"]);
    assert_eq!(entries, [2 * 60, 3 * 60]);
}
