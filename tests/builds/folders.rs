//! A folder in the place of files.

use serde_json::json;

use crate::APP;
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
    project.expect("irheat hot app.ll *.prof*", 0, "and is added to them");
}

#[test]
fn a_profile_that_cannot_be_used_is_not_passed_over_in_silence() {
    let project = Project::classic(APP);
    project.run("clang -fprofile-instr-generate app.c -o app; LLVM_PROFILE_FILE=app.profraw ./app");
    project.expect("irheat hot .", 1, "-fprofile-generate");
}

#[test]
fn a_merge_that_is_not_the_exact_sum_gets_a_warning() {
    let project = Project::classic(APP);
    project.run("llvm-profdata merge -sparse app.profraw -o app.profdata");
    project.expect("irheat hot .", 0, "that counts twice");

    project.run(
        "LLVM_PROFILE_FILE=again.profraw ./app
         llvm-profdata merge *.profraw -o app.profdata
         llvm-profdata merge *.profraw --text -o app.proftext",
    );
    assert_eq!(project.blocks(". --function pick", "count")[0], 120);
}
