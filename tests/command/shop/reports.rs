//! The commands that answer questions.

use serde_json::json;

use crate::shop::{Folder, IR, PROFILE, column};

#[test]
fn a_function_answers_to_each_of_its_names() {
    let folder = Folder::new();
    for name in [
        "3",
        "_ZN4shop8classifyEb",
        "classify",
        "shop::classify",
        "shop::classify(bool)",
    ] {
        let counts = folder.counts(&format!("shop.yaml shop.ll --function {name}"));
        assert_eq!(counts, json!([27, 18, 9, 27]), "{name}");
    }
    let error = folder.error("counts shop.ll shop.yaml --function class");
    assert!(
        error.contains("no function is called `class`") && error.contains("classify"),
        "{error}"
    );
}

#[test]
fn each_weighting_scales_the_roots() {
    let folder = Folder::sampled();
    let counts = |name| {
        folder.counts(&format!(
            "shop.ll shop.yaml --function 3 --weighting {name}"
        ))
    };
    assert_eq!(counts("estimated"), json!([47, 35, 12, 47]));
    assert_eq!(counts("llvm"), json!([427, 341, 86, 427]));
    assert_eq!(counts("observed"), json!([27, 18, 9, 27]));
}

#[test]
fn a_sample_is_estimated_by_default_and_marked_but_not_flattened_so() {
    let folder = Folder::sampled();
    let files = "shop.ll shop.yaml";
    assert_eq!(
        folder.counts(&format!("{files} --function 3")),
        json!([47, 35, 12, 47])
    );
    let hot = &folder.json(&format!("hot {files}"))["functions"];
    assert_eq!(column(hot, "name")[2], "batch");
    assert_eq!(column(hot, "is_estimated"), json!([true, true, false]));
    assert!(
        folder
            .text(&format!("hot {files}"))
            .contains("serve [estimated]")
    );
    assert!(
        folder
            .warnings(&format!("hot {files}"))
            .contains("10 of its 20 entries")
    );
    assert_eq!(
        folder.text("flatten shop.yaml"),
        Folder::new().text("flatten shop.yaml")
    );
}

#[test]
fn each_form_of_context_selects_its_samples() {
    let folder = Folder::new();
    for (context, entries, cheap) in [
        ("1/1:3", 10, 8),
        ("serve/0:shop::classify", 10, 9),
        ("serve --function classify", 20, 17),
        ("serve/.../classify", 20, 17),
        (".../batch/0:classify", 5, 0),
        ("outside --function classify", 2, 1),
    ] {
        let counts = folder.counts(&format!("shop.ll shop.yaml --context {context}"));
        assert_eq!(
            counts,
            json!([entries, cheap, entries - cheap, entries]),
            "{context}"
        );
    }
    let error = folder.error("counts shop.ll shop.yaml --context serve/7:classify");
    assert!(error.contains("no counts"), "{error}");
}

#[test]
fn contexts_are_listed_by_cost_as_paths_that_work() {
    let folder = Folder::new();
    let report = folder.json("contexts shop.ll shop.yaml --function classify");
    assert_eq!(column(&report["contexts"], "self"), json!([32, 31, 20, 7]));
    for context in report["contexts"].as_array().unwrap() {
        let path = context["path"].as_str().unwrap();
        let counts = folder.counts(&format!("shop.ll shop.yaml --function 3 --context {path}"));
        assert_eq!(counts[0], context["entries"]);
    }
}

#[test]
fn cost_leaves_out_the_instrumentation() {
    let report = Folder::new().json("hot shop.ll shop.yaml");
    assert_eq!(column(&report["functions"], "guid"), json!(["3", "1", "2"]));
    assert_eq!(
        column(&report["functions"], "self"),
        json!([27 + 18 + 2 * 9 + 27, 30, 10])
    );
}

#[test]
fn loss_leaves_out_the_counts_outside_any_context() {
    let report = Folder::new().json("diverge shop.ll shop.yaml");
    assert_eq!(
        column(&report["functions"], "loss"),
        json!([9 + 8 + 5 - 17])
    );
}

#[test]
fn a_count_says_what_it_rests_on() {
    let folder = Folder::new();
    let functions = &folder.json("counts shop.ll shop.yaml")["functions"];
    let bases = json!(["measured", "measured", "derived", "derived"]);
    assert_eq!(column(&functions[2]["blocks"], "basis"), bases);
    assert_eq!(column(&functions[3]["blocks"], "count"), json!([null]));
    assert_eq!(functions[3]["note"], "not in the profile");
}

#[test]
fn contradictory_counters_are_flagged() {
    let folder = Folder::new();
    folder.write("shop.yaml", PROFILE.replace("[ 10, 9 ]", "[ 10, 11 ]"));
    let report = folder.json("counts shop.ll shop.yaml --context serve/0:classify");
    assert!(
        report["functions"][0]["note"]
            .as_str()
            .unwrap()
            .contains("below zero")
    );
    // Summed with the other contexts, no count is below zero, but the sum is no sounder.
    let hot = folder.json("hot shop.ll shop.yaml");
    assert_eq!(hot["functions"][0]["is_in_doubt"], true);
}

#[test]
fn a_profile_that_does_not_fit_is_named_and_not_used() {
    let folder = Folder::new();
    folder.write(
        "shop.ll",
        IR.replace(
            "classifyEb, i64 0, i32 2, i32 1",
            "classifyEb, i64 0, i32 3, i32 2",
        )
        .replace(
            "classifyEb, i64 0, i32 2, i32 0",
            "classifyEb, i64 0, i32 3, i32 0",
        ),
    );
    let counts = folder.counts("shop.ll shop.yaml --function classify");
    assert_eq!(counts, json!([null, null, null, null]));
    let warning = folder.warnings("hot shop.ll shop.yaml");
    assert!(
        warning.contains("classify: the profile does not fit"),
        "{warning}"
    );
}

#[test]
fn counts_keep_all_64_bits() {
    let folder = Folder::new();
    folder.write(
        "shop.yaml",
        PROFILE.replace("[ 2, 1 ]", "[ 18446744073709551615, 1 ]"),
    );
    let counts = folder.counts("shop.ll shop.yaml --function 3 --context outside");
    assert_eq!(counts, json!([u64::MAX, 1, u64::MAX - 1, u64::MAX]));
}

#[test]
fn diff_names_the_branch_that_moved() {
    let folder = Folder::new();
    folder.write("after.yaml", PROFILE.replace("[ 10, 9 ]", "[ 10, 0 ]"));
    let functions = &folder.json("diff shop.yaml after.yaml shop.ll")["functions"];
    assert_eq!(column(functions, "guid"), json!(["3"]));
    let branch = &functions[0]["branches"][0];
    assert_eq!(
        branch["before"],
        json!({"taken": 18, "total": 27, "is_ranged": false})
    );
    assert_eq!(
        branch["after"],
        json!({"taken": 9, "total": 27, "is_ranged": false})
    );
    assert_eq!(branch["moved"], 9);
    assert!(
        folder
            .text("diff shop.yaml shop.yaml shop.ll")
            .contains("the same counts")
    );
}

#[test]
fn every_command_has_an_example() {
    let folder = Folder::new();
    let commands = "hot calls remarks passes check diverge contexts counts cfg diff stacks link bundle annotate \
                    forward-constants instrument promote flatten convert cc cargo open completions";
    for command in commands.split(' ') {
        let help = folder.text(&format!("{command} --help"));
        assert!(help.contains(&format!("\n  irheat {command} ")), "{help}");
    }
}
