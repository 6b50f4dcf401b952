//! Follows the documented recipe from C source to heat map, and into each of its traps.

// LLVM builds its contextual profiling runtime for this platform only.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::{env, fs};

use serde_json::{Value, json};
use tempfile::TempDir;

const RECIPE: &str = include_str!("../www/collector/recipe.sh");
const COLLECTOR: &str = include_str!("../www/collector/irheat_collector.cpp");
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

fn path_with_llvm_22() -> OsString {
    let ask = |program, flag| {
        let output = Command::new(program).arg(flag).output().ok()?;
        String::from_utf8(output.stdout).ok()
    };
    let llvm = ["llvm-config-22", "llvm-config"]
        .into_iter()
        .find(|config| ask(*config, "--version").is_some_and(|it| it.starts_with("22.")))
        .and_then(|config| ask(config, "--bindir"))
        .expect("LLVM 22 is missing: ./x test installs it");
    let rest = env::var_os("PATH").unwrap_or_default();
    let folders = [PathBuf::from(llvm.trim())].into_iter();
    env::join_paths(folders.chain(env::split_paths(&rest))).unwrap()
}

/// A user's folder, holding `app.c` and the collector.
struct Project(TempDir);

impl Project {
    fn new(program: &str) -> Self {
        let project = Self(TempDir::new().unwrap());
        fs::write(project.path("app.c"), [PRELUDE, program].concat()).unwrap();
        fs::write(project.path("irheat_collector.cpp"), COLLECTOR).unwrap();
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn shell(&self, script: &str) -> Output {
        Command::new("sh")
            .args(["-ec", script])
            .current_dir(&self.0)
            .env("PATH", path_with_llvm_22())
            .env_remove("IRHEAT_PROFILE")
            .env_remove("IRHEAT_TIMEOUT")
            .output()
            .unwrap()
    }

    /// Runs `script`, and checks its exit status and what it says on standard error.
    #[track_caller]
    fn expect(&self, script: &str, status: i32, message: &str) -> Output {
        let output = self.shell(script);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(stderr.contains(message), "no {message:?} in:\n{stderr}");
        assert_eq!(output.status.code(), Some(status), "{stderr}");
        output
    }

    fn profile(&self) -> Value {
        serde_json::from_slice(&fs::read(self.path(PROFILE)).unwrap()).unwrap()
    }

    fn irheat(&self, command: &str, options: &[&str]) -> String {
        let output = Command::new(env!("CARGO_BIN_EXE_irheat"))
            .args([command, "app.ll", PROFILE, "--function", "classify"])
            .args(options)
            .current_dir(&self.0)
            .output()
            .unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{stderr}");
        String::from_utf8(output.stdout).unwrap()
    }
}

fn block_counts(json: &str) -> Value {
    let report: Value = serde_json::from_str(json).unwrap();
    let function = &report["functions"][0];
    assert_eq!(function["name"], "classify");
    let blocks = function["blocks"].as_array().unwrap().iter();
    blocks.map(|it| json!([it["label"], it["count"]])).collect()
}

#[test]
fn the_recipe_leads_from_c_source_to_a_heat_map() {
    let project = Project::new(PROGRAM);
    project.expect(RECIPE, 0, "irheat: wrote ");

    assert_eq!(
        block_counts(&project.irheat("counts", &["--json"])),
        json!([["entry", 61], ["if.then", 21], ["if.end", 61]])
    );
    assert_eq!(
        block_counts(&project.irheat("counts", &["--json", "--context", "run/0:classify"])),
        json!([["entry", 60], ["if.then", 20], ["if.end", 60]])
    );

    let svg = project.irheat("cfg", &["--format", "svg"]);
    let attributes = svg.split("data-count=\"").skip(1);
    let mut drawn: Vec<_> = attributes.filter_map(|it| it.split('"').next()).collect();
    drawn.sort_unstable();
    assert_eq!(drawn, ["21", "61", "61"]);
}

#[test]
fn the_manual_prints_the_recipe_that_is_tested() {
    assert!(include_str!("../docs/collecting.md").contains(RECIPE));
}

#[test]
fn llvm_reads_the_profile() {
    let project = Project::new(PROGRAM);
    project.expect(RECIPE, 0, "irheat: wrote ");
    let round_trip = format!(
        "llvm-ctxprof-util fromYAML --input {PROFILE} --output app.ctxprofdata
         llvm-ctxprof-util toYAML --input app.ctxprofdata >&2"
    );
    project.expect(&round_trip, 0, "[ 60, 20 ]");
}

#[test]
fn the_profile_goes_where_the_environment_says_or_the_error_names_the_path() {
    let project = Project::new(PROGRAM);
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
    let project = Project::new(
        r#"NOINLINE void run(void) { classify(sink); }
           int main(void) { run(); return chdir("inner"); }"#,
    );
    fs::create_dir(project.path("inner")).unwrap();
    project.expect(RECIPE, 0, "irheat: wrote ");
    assert!(project.path(PROFILE).exists());
}

#[test]
fn a_forked_child_writes_no_profile() {
    let project = Project::new(
        "NOINLINE void run(void) { classify(sink); }
         int main(void) { run(); if (fork()) wait(NULL); }",
    );
    let output = project.expect(RECIPE, 0, "irheat: wrote ");
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(stderr.matches("irheat: wrote ").count(), 1);
}

#[test]
fn an_unoptimized_build_is_explained() {
    let project = Project::new(PROGRAM);
    let unoptimized = RECIPE.replace("-O2", "-O0");
    project.expect(&unoptimized, 0, "no instrumented code ran");
    assert!(!project.path(PROFILE).exists());
}

#[test]
fn a_misspelt_root_is_explained_and_flat_counts_are_kept() {
    let project = Project::new(PROGRAM);
    let misspelt = RECIPE.replace("root=run", "root=rum");
    project.expect(&misspelt, 0, "warning: no root was entered");
    let profile = project.profile();
    assert_eq!(profile["Contexts"], json!([]));
    let flat = profile["FlatProfiles"].as_array().unwrap();
    assert!(flat.iter().any(|it| it["Counters"] == json!([61, 21])));
}

#[test]
fn an_exit_inside_the_root_still_gives_a_profile() {
    let project = Project::new(
        "NOINLINE void run(void) { classify(sink); if (sink) exit(3); }
         int main(void) { run(); }",
    );
    project.expect(RECIPE, 3, "warning: a root never returned");
    let classify = &project.profile()["Contexts"][0]["Callsites"][0][0];
    assert_eq!(classify["Counters"], json!([1, 1]));
}

#[test]
fn a_recursive_root_is_explained_and_the_program_ends_as_it_would_have() {
    let project = Project::new(
        r#"NOINLINE void run(int depth) { if (depth) run(depth - 1); sink++; }
           int main(void) { run(3); printf("buffered"); return 7; }"#,
    );
    let impatient = format!("export IRHEAT_TIMEOUT=0.2\n{RECIPE}");
    let output = project.expect(&impatient, 7, "a root is still locked after 0.2 s");
    assert_eq!(output.stdout, b"buffered");
    assert!(!project.path(PROFILE).exists());
}
