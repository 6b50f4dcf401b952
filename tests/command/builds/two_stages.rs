//! Context-sensitive PGO, which places counters a second time on IR that has the first's weights.

use crate::builds::{APP, CLANG, Project};

#[test]
fn each_stages_ir_matches_its_own_records() {
    let project = Project::classic(APP);
    project.run(&format!(
        "llvm-profdata merge app.profraw -o first.profdata
         {CLANG} -fprofile-use=first.profdata -fcs-profile-generate app.c -o second
         LLVM_PROFILE_FILE=second.profraw ./second
         llvm-profdata merge first.profdata second.profraw -o both.profdata
         {CLANG} -Werror -fprofile-use=both.profdata -c app.c -mllvm -print-before=pgo-instr-use 2> use.log
         awk '/IR Dump/ {{ dumps++ }} dumps == 2' use.log > second.ll"
    ));
    for ir in ["use.log", "second.ll"] {
        let check = project.json(&format!("irheat check {ir} both.profdata --json"));
        assert_eq!(check["matched_share"], 1.0, "{ir}");
        let counts = project.blocks(&format!("{ir} both.profdata --function pick"), "count");
        // The second stage has inlined more blocks after these.
        assert_eq!(counts.as_array().unwrap()[..3], [60, 20, 60], "{ir}");
    }
    project.expect("irheat hot use.log both.profdata", 0, "at line 1, is used");
}
