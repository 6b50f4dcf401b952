//! The flags by hand, and each of the collector's traps.

use std::fs;

use serde_json::{Value, json};

use crate::recipe::{MANUAL, Project};

const RECIPE: &str = include_str!("../../../www/collector/recipe.sh");
const CLASSIC_RECIPE: &str = include_str!("../../../www/collector/classic.sh");
const COLLECTOR: &str = include_str!("../../../www/collector/irheat_collector.cpp");
const PROFILE: &str = "irheat-profile.json";

const PRELUDE: &str = r"
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#define NOINLINE __attribute__((noinline))
volatile int sink;
NOINLINE void classify(int n) { if (n % 3 == 0) sink++; }
";

/// Calls `classify` 60 times under the root, 20 of them with a multiple of 3, and once outside it.
const PROGRAM: &str = r"
NOINLINE void run(void) { for (int n = 0; n < 30; n++) classify(n); }
int main(void) { run(); run(); classify(sink * 3); }
";

fn project(program: &str) -> Project {
    let source = [PRELUDE, program].concat();
    Project::with(&[("app.c", &source), ("irheat_collector.cpp", COLLECTOR)])
}

fn profile(project: &Project) -> Value {
    serde_json::from_str(&project.read(PROFILE)).unwrap()
}

#[test]
fn the_contextual_recipe_leads_from_c_source_to_a_heat_map() {
    let project = project(PROGRAM);
    project.expect(RECIPE, 0, "irheat: wrote ");

    let files = format!("app.ll {PROFILE}");
    assert_eq!(
        project.labelled_counts(&format!("{files} --function classify")),
        json!([["entry", 61], ["if.then", 21], ["if.end", 61]])
    );
    assert_eq!(
        project.labelled_counts(&format!("{files} --context run/0:classify")),
        json!([["entry", 60], ["if.then", 20], ["if.end", 60]])
    );
    assert_eq!(project.drawn(&files, "classify"), [21, 61, 61]);
}

#[test]
fn the_classic_recipe_leads_from_c_source_to_a_heat_map() {
    let project = project(PROGRAM);
    project.run(CLASSIC_RECIPE);
    project.run(CLASSIC_RECIPE);
    let drawn = project.drawn("app.ll app.profraw", "classify");
    assert_eq!(drawn, [21, 61, 61]);
}

#[test]
fn the_manual_prints_the_recipes_that_are_tested() {
    assert!(MANUAL.contains(RECIPE));
    assert!(MANUAL.contains(CLASSIC_RECIPE));
}

#[test]
fn llvm_reads_the_profile() {
    let project = project(PROGRAM);
    project.expect(RECIPE, 0, "irheat: wrote ");
    let round_trip = format!(
        "llvm-ctxprof-util fromYAML --input {PROFILE} --output app.ctxprofdata
         llvm-ctxprof-util toYAML --input app.ctxprofdata >&2"
    );
    project.expect(&round_trip, 0, "[ 60, 20 ]");
}

#[test]
fn the_profile_goes_where_the_environment_says_or_the_error_names_the_path() {
    let project = project(PROGRAM);
    let elsewhere = format!("export IRHEAT_PROFILE=other.json\n{RECIPE}");
    project.expect(&elsewhere, 0, "/other.json\n");
    assert!(project.path("other.json").exists());

    let no_folder = "IRHEAT_PROFILE=missing/app.json ./app";
    project.expect(no_folder, 0, "/missing/app.json: No such file or directory");
    // With the signal ignored, a size limit fails writes as a full disk does.
    let no_room = "trap '' XFSZ; ulimit -f 0; ./app";
    project.expect(no_room, 0, "irheat: error: cannot write ");
    assert!(!project.path(PROFILE).exists());
}

#[test]
fn a_change_of_directory_does_not_move_the_profile() {
    let project = project(
        r#"NOINLINE void run(void) { classify(sink); }
           int main(void) { run(); return chdir("inner"); }"#,
    );
    fs::create_dir(project.path("inner")).unwrap();
    project.expect(RECIPE, 0, "irheat: wrote ");
    assert!(project.path(PROFILE).exists());
}

#[test]
fn a_forked_child_writes_no_profile() {
    let project = project(
        "NOINLINE void run(void) { classify(sink); }
         int main(void) { run(); if (fork()) wait(NULL); }",
    );
    let output = project.expect(RECIPE, 0, "irheat: wrote ");
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(stderr.matches("irheat: wrote ").count(), 1);
}

#[test]
fn an_unoptimized_build_is_explained() {
    let project = project(PROGRAM);
    let unoptimized = RECIPE.replace("-O2", "-O0");
    project.expect(&unoptimized, 0, "no instrumented code ran");
    assert!(!project.path(PROFILE).exists());
}

#[test]
fn a_misspelt_root_is_explained_and_flat_counts_are_kept() {
    let project = project(PROGRAM);
    let misspelt = RECIPE.replace("root=run", "root=rum");
    project.expect(&misspelt, 0, "warning: no root was entered");
    let profile = profile(&project);
    assert_eq!(profile["Contexts"], json!([]));
    let flat = profile["FlatProfiles"].as_array().unwrap();
    assert!(flat.iter().any(|it| it["Counters"] == json!([61, 21])));
}

#[test]
fn an_exit_inside_the_root_still_gives_a_profile() {
    let project = project(
        "NOINLINE void run(void) { classify(sink); if (sink) exit(3); }
         int main(void) { run(); }",
    );
    project.expect(RECIPE, 3, "warning: a root never returned");
    let classify = &profile(&project)["Contexts"][0]["Callsites"][0][0];
    assert_eq!(classify["Counters"], json!([1, 1]));
}

#[test]
fn a_recursive_root_is_explained_and_the_program_ends_as_it_would_have() {
    let project = project(
        r#"NOINLINE void run(int depth) { if (depth) run(depth - 1); sink++; }
           int main(void) { run(3); printf("buffered"); return 7; }"#,
    );
    let impatient = format!("export IRHEAT_TIMEOUT=0.2\n{RECIPE}");
    let output = project.expect(&impatient, 7, "a root is still locked after 0.2 s");
    assert_eq!(output.stdout, b"buffered");
    assert!(!project.path(PROFILE).exists());
}
