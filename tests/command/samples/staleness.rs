//! What `check` says once the source has changed.

use super::*;

/// The first problem that is more than a note.
fn mismatch(project: &Project, files: &str) -> (Value, String) {
    let output = project.expect(&format!("irheat check {files} --json"), 1, "");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let mut problems = report["problems"].as_array().unwrap().iter();
    let problem = problems.find(|it| it["severity"] == "mismatch").unwrap();
    (
        problem["cause"].clone(),
        problem["functions"][0]["evidence"]
            .as_str()
            .unwrap()
            .to_owned(),
    )
}

#[test]
fn lines_that_have_moved_are_reported_with_their_shift() {
    let project = Project::sampled(&APP.replace("    odd();", "\n\n\n    odd();"), BY_LINE);
    let (cause, evidence) = mismatch(&project, "app.ll app.prof");
    assert_eq!(cause, "shifted");
    for part in [
        "offset 2",
        "down by 3 lines",
        "odd from 2 to 5",
        "even from 4 to 7",
        "14,000 of its 28,000 samples",
    ] {
        assert!(evidence.contains(part), "no {part} in: {evidence}");
    }
    // `up` still fits, and has 10,000 of the 38,000 samples.
    project.run("irheat check app.ll app.prof --fail-under 26");
    project.expect(
        "irheat check app.ll app.prof --fail-under 27",
        1,
        "less than 27%",
    );
}

#[test]
fn a_few_samples_on_no_instruction_are_a_note_and_lower_the_share() {
    let project = Project::sampled(APP, BY_LINE);
    project.write("app.prof", format!("{LINES} 65530: 2000\n"));
    let report = project.json("irheat check app.ll app.prof --json");
    assert_eq!(
        (&report["matched_share"], &report["problems"][0]["cause"]),
        (&json!(0.95), &json!("unplaced"))
    );
}

#[test]
fn a_checksum_outlasts_moved_lines_but_not_a_new_branch() {
    let project = Project::sampled(APP, BY_PROBE);
    project.write_contexts("app.prof", [[900, 100], [40, 360]]);
    let against = |edit: &str| {
        let edited = Project::sampled(&APP.replace("    even();", edit), BY_PROBE);
        edited.write("old.prof", project.read("app.prof"));
        edited.run("llvm-as app.ll");
        edited
    };
    against("\n\n    even();").run("irheat check app.ll old.prof --fail-under 100");
    let changed = against("    if (sink) even();");
    for module in ["app.ll", "app.bc"] {
        assert_eq!(
            mismatch(&changed, &format!("{module} old.prof")).0,
            "checksum"
        );
    }
}

#[test]
fn ir_without_what_the_profile_goes_by_is_a_mismatch() {
    let project = Project::sampled(APP, BY_PROBE);
    project.write_contexts("probes.prof", [[9, 1], [1, 9]]);
    project.run("clang -S -emit-llvm app.c -o bare.ll");
    for (profile, lacking) in [
        ("app.prof", "no debug locations"),
        ("probes.prof", "no probes"),
    ] {
        let (cause, evidence) = mismatch(&project, &format!("bare.ll {profile}"));
        assert!(
            cause == "no_locations" && evidence.contains(lacking),
            "{evidence}"
        );
    }
}

#[test]
fn a_prologue_and_a_call_that_the_optimiser_moved_are_no_sign_of_an_edit() {
    let project = Project::sampled(APP, BY_LINE);
    project.write(
        "app.prof",
        "pick:1:1\n 0: 90000\n 1: 10000 odd:9000\n 5: 0\n",
    );
    let report = project.json("irheat check app.ll app.prof --json");
    assert_eq!(
        column(&report["problems"], "cause"),
        json!(["unplaced", "no_samples"])
    );
}

#[test]
fn a_call_that_the_ir_has_inlined_is_no_sign_of_staleness() {
    let source = APP
        .replace("void odd", "static void odd")
        .replace("{ sink--; }", ";");
    let project = Project::sampled(&source, BY_LINE);
    project.run(&format!(
        "clang -O2 -gline-tables-only {BY_LINE} -S -emit-llvm app.c"
    ));
    project.write(
        "app.prof",
        "pick:9000:9000\n 2: 9000 odd:9000\nodd:9000:9000\n 0: 9000\n",
    );
    let report = project.json("irheat check app.ll app.prof --json");
    let causes = column(&report["problems"], "cause");
    assert_eq!(causes, json!(["only_inlined", "no_samples"]));
}
