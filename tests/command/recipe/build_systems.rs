//! The manual's recipes for whole projects, run as it prints them.

use serde_json::json;

use crate::recipe::{APP, CLASSIFY, Project, recipe};

const MAKEFILE: &str = "
CFLAGS = -O2 -Wall -Werror -MD
export CFLAGS
app: main.o lib/lib.a
\t$(CC) $(CFLAGS) $^ -o $@
lib/lib.a:
\t$(MAKE) -C lib
clean:
\trm -f app *.o lib/*.o lib/*.a
";
const INNER_MAKEFILE: &str = "lib.a: main.o\n\t$(AR) rcs $@ $^\n";

const CMAKE_LISTS: &str = r#"
cmake_minimum_required(VERSION 3.13)
project(app C CXX)
include(CheckCSourceRuns)
check_c_source_runs("int main(void) { return 0; }" RUNS)
if(NOT RUNS)
  message(FATAL_ERROR "a probe failed")
endif()
add_subdirectory(lib)
add_executable(app app.c)
target_link_libraries(app classify)
"#;

const BINARY: &str = "fn main() { for n in 0..macros::sixty!() { app::classify(n) } }";
const LIBRARY: &str = "#[inline(never)]
    pub fn classify(n: u32) { if n % 3 == 0 { sink::record(n) } }";
const DEPENDENCY: &str = "#[inline(never)] pub fn record(n: u32) { std::hint::black_box(n); }";
const BUILD_SCRIPT: &str = "#[inline(never)]
    fn on_the_host() { println!() } fn main() { on_the_host() }";
const PROC_MACRO: &str = r#"use proc_macro::TokenStream;
    #[proc_macro] pub fn sixty(_: TokenStream) -> TokenStream { "60".parse().unwrap() }"#;

/// A recursive make, with a `main.c` in each of its folders.
fn make_project() -> Project {
    Project::with(&[
        ("Makefile", MAKEFILE),
        ("main.c", APP),
        ("lib/Makefile", INNER_MAKEFILE),
        ("lib/main.c", CLASSIFY),
    ])
}

#[test]
fn one_command_builds_a_program() {
    let noinline = CLASSIFY.replace("void", "__attribute__((noinline)) void");
    let project = Project::with(&[("app.c", &[&noinline, APP].concat())]);
    assert!(project.run(recipe("The wrapper")).contains("classify"));
    project.assert_one_run();
}

#[test]
fn make_gives_a_classic_profile() {
    let project = make_project();
    project.run("make CC=clang"); // Up-to-date objects must not stay.
    project.run(recipe("Make"));
    assert_eq!(project.kept(), ["default", "main", "main"]);
    project.assert_one_run();
    assert_eq!(project.drawn("irheat-out", "classify"), [21, 61, 61]);
}

#[test]
fn make_gives_a_contextual_profile() {
    let project = make_project();
    project.run(recipe("Calling contexts"));
    assert_eq!(project.kept(), ["irheat-profile", "main", "main"]);
    project.assert_one_run();
    assert_eq!(
        project.labelled_counts("irheat-out --context run/0:classify"),
        json!([["entry", 60], ["if.then", 20], ["if.end", 60]])
    );
    assert_eq!(project.drawn("irheat-out", "classify"), [21, 61, 61]);
}

#[test]
fn a_recursive_make_does_not_scatter_the_folder() {
    let project = make_project();
    project.expect("make CC='irheat cc -- clang'", 2, "export IRHEAT_DIR=");
    assert!(!project.path("lib/irheat-out").exists());
}

#[test]
fn cmake_builds_c_and_cpp_and_its_probes_leave_nothing() {
    let cpp = format!("extern \"C\" {{ {CLASSIFY} }}");
    let project = Project::with(&[
        ("CMakeLists.txt", CMAKE_LISTS),
        ("app.c", APP),
        ("lib/CMakeLists.txt", "add_library(classify classify.cpp)"),
        ("lib/classify.cpp", &cpp),
    ]);
    project.run(recipe("CMake"));
    assert_eq!(project.kept(), ["app", "classify", "default"]);
    project.assert_one_run();
    assert_eq!(project.drawn("irheat-out", "classify"), [21, 61, 61]);
}

#[test]
fn cargo_leads_from_rust_source_to_a_heat_map() {
    let manifest = |name: &str, rest: &str| {
        format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{rest}")
    };
    let dependencies = "[dependencies]\nsink.path = 'sink'\nmacros.path = 'macros'";
    let project = Project::with(&[
        ("Cargo.toml", &manifest("app", dependencies)),
        ("build.rs", BUILD_SCRIPT),
        ("src/main.rs", BINARY),
        ("src/lib.rs", LIBRARY),
        ("sink/Cargo.toml", &manifest("sink", "")),
        ("sink/src/lib.rs", DEPENDENCY),
        (
            "macros/Cargo.toml",
            &manifest("macros", "[lib]\nproc-macro = true"),
        ),
        ("macros/src/lib.rs", PROC_MACRO),
    ]);
    // The second time, cargo would find everything up to date.
    for _ in 0..2 {
        assert!(project.run(recipe("Cargo by hand")).contains("classify"));
        assert_eq!(project.drawn("irheat-out", "app::classify"), [20, 60, 60]);
    }
    project.run("rm -r irheat-out target");
    assert!(project.run(recipe("Cargo")).contains("classify"));
    assert_eq!(project.drawn("irheat-out", "app::classify"), [20, 60, 60]);
    assert_eq!(project.drawn("irheat-out", "sink::record"), [20]);
    project.run("irheat check irheat-out");
    project.expect("grep -rq -e on_the_host -e sixty irheat-out/*.*", 1, "");
}
