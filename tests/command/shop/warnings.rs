//! No answer looks sounder than it is, and a refusal says what to change.

use crate::shop::{Folder, PROFILE};

const UNRELATED: &str = "Contexts: [{Guid: 99, TotalRootEntryCount: 1, Counters: [1]}]";

#[test]
fn every_answer_from_contradictory_counters_comes_with_a_warning() {
    let folder = Folder::new();
    assert_eq!(folder.warnings("hot shop.ll shop.yaml"), "");
    folder.write("shop.yaml", PROFILE.replace("[ 10, 9 ]", "[ 10, 99 ]"));
    for command in ["hot", "diverge", "annotate", "cfg --function 3"] {
        let warnings = folder.warnings(&format!("{command} shop.ll shop.yaml"));
        assert!(warnings.contains("below zero"), "{command}: {warnings}");
    }
    let picture = folder.text("cfg shop.ll shop.yaml --function 3");
    assert!(picture.contains("Counts in doubt: classify"));
}

#[test]
fn an_unrelated_profile_gives_no_all_clear() {
    let folder = Folder::new();
    folder.write("other", UNRELATED);
    for command in ["diverge shop.ll other", "diff other other shop.ll"] {
        assert!(folder.error(command).contains("no counts to compare"));
    }
    assert!(
        folder
            .warnings("annotate shop.ll other")
            .contains("all are cold")
    );
}

#[test]
fn diff_warns_of_an_earlier_profile_that_does_not_fit() {
    let folder = Folder::new();
    folder.write("old", PROFILE.replace("[ 10 ]", "[ 10, 1, 1 ]"));
    let warnings = folder.warnings("diff old shop.yaml shop.ll");
    assert!(
        warnings.contains("old: serve: the profile does not fit"),
        "{warnings}"
    );
}

#[test]
fn a_wrong_question_gets_its_cause() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("diff", "two profiles"),
        ("counts --context outside", "needs a function"),
        ("counts --context serve/classify", "/SITE:CALLEE"),
        ("counts --context classify", "`classify` is not a root"),
    ] {
        let error = folder.error(&format!("{arguments} shop.yaml shop.ll"));
        assert!(error.contains(cause), "{error}");
    }
    let output = folder.run("cfg shop.ll shop.yaml");
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("--function"));
}

#[test]
fn a_profile_with_no_contexts_gives_no_all_clear() {
    let folder = Folder::new();
    folder.write("flat", "FlatProfiles: [{Guid: 3, Counters: [2, 1]}]");
    assert!(folder.error("diverge shop.ll flat").contains("no contexts"));
}

#[test]
fn no_rewrite_overwrites_its_input() {
    let folder = Folder::new();
    for command in [
        "annotate shop.ll shop.yaml -o shop.yaml",
        "convert shop.yaml --to ctxprofdata -o shop.yaml",
        "forward-constants shop.ll -o shop.ll",
        "instrument shop.ll -o shop.ll",
    ] {
        assert!(
            folder.error(command).contains("not overwritten"),
            "{command}"
        );
    }
}

#[test]
fn a_module_for_a_gpu_is_not_given_a_hosts_counters() {
    let folder = Folder::new();
    let module = "target triple = \"amdgcn-amd-amdhsa\"\ndefine void @f() {\n  ret void\n}\n";
    folder.write("kernel.ll", module);
    assert!(folder.error("instrument kernel.ll").contains("for a GPU"));
}
