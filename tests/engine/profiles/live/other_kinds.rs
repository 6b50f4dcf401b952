//! Profiles that cannot be mapped onto IR are named, with the way to one that can.

use super::*;

#[track_caller]
fn assert_named(file: &[u8], phrases: &[&str]) {
    assert_refused("file", file, phrases);
    assert_refused(
        "file",
        file,
        &["`-fprofile-generate`", "`-Cprofile-generate`"],
    );
}

#[test]
fn front_end_and_coverage_profiles_are_named_in_every_format() {
    let project = Project::new();
    for (flags, kind) in [
        (
            "-fprofile-generate -mllvm -pgo-block-coverage",
            "single-byte",
        ),
        (
            "-fprofile-generate -mllvm -pgo-function-entry-coverage",
            "single-byte",
        ),
        ("-fprofile-instr-generate -fcoverage-mapping", "front-end"),
    ] {
        project.shell(&format!("run dice.c {flags}"));
        for file in project.formats() {
            assert_named(&file, &[kind]);
        }
    }
    let lcov = project.shell("llvm-cov export --format=lcov --instr-profile=app.profdata app");
    assert_named(&lcov, &["coverage report"]);
}

#[test]
fn the_command_for_a_profile_that_needs_its_program_works() {
    for mode in ["debug-info", "binary"] {
        let project = Project::new();
        project.shell(&format!(
            "run -g -fprofile-generate -mllvm -profile-correlate={mode} -mllvm -disable-vp dice.c"
        ));
        let refusal = Workspace::new().open("file", &project.file("app.profraw"));
        let message = refusal.unwrap_err().to_string();
        let command = message.split('`').nth(1).unwrap();
        project.shell(&command.replace("PROGRAM", "app").replace("FILE", "app"));
        let profile = read(&project.file("app.profdata"));
        assert_eq!(record(&profile, "roll").counters, [60]);
    }
}

#[test]
fn a_recording_by_perf_is_named_with_the_way_to_a_sample_profile() {
    assert_refused(
        "file",
        b"PERFILE2h\0\0\0\0\0\0\0",
        &["`perf`", "`llvm-profgen --binary"],
    );
}

#[test]
fn gcov_files_are_named() {
    let project = Project::new();
    project.shell("clang --coverage -c dice.c; run --coverage dice.o; llvm-cov gcov dice.c");
    assert_named(&project.file("dice.gcno"), &["gcov"]);
    assert_named(&project.file("dice.gcda"), &["gcov"]);
    assert_named(&project.file("dice.c.gcov"), &["coverage report"]);
}

#[test]
fn memprof_data_is_named_alone_and_passed_over_beside_counters() {
    let heap = "---
HeapProfileRecords:
  - GUID: main
    AllocSites:
      - Callstack: [{Function: main, LineOffset: 0, Column: 2, IsInlineFrame: false}]
        MemInfoBlock: {AllocCount: 1, TotalSize: 8, TotalLifetime: 0, TotalLifetimeAccessDensity: 0}
    CallSites: []
";
    let project = Project::new().with("heap.yaml", heap);
    let shown = project.shell(
        "llvm-profdata merge heap.yaml -o heap.profdata
         llvm-profdata show --memory heap.profdata",
    );
    let raw = b"\x81rforpm\xFF\x04\0\0\0\0\0\0\0";
    for file in [heap.as_bytes(), &project.file("heap.profdata"), &shown, raw] {
        assert_named(file, &["MemProf"]);
    }
    project.profile("run -fprofile-generate dice.c");
    project.shell("llvm-profdata merge heap.profdata app.profdata -o both.profdata");
    assert_dice(&read(&project.file("both.profdata")), 1);
}
