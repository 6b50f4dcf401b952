//! Provokes each cause of a mismatch.

use serde_json::{Value, json};

use crate::builds::{APP, CLANG, CLASSIC};
use crate::support::{Project, column};

impl Project {
    #[track_caller]
    fn check(&self, files: &str, status: i32) -> Value {
        let output = self.expect(&format!("irheat check {files} --json"), status, "");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// The problem of this cause.
    #[track_caller]
    fn problem(&self, files: &str, status: i32, cause: &str) -> Value {
        let report = self.check(files, status);
        let mut problems = report["problems"].as_array().unwrap().iter();
        let problem = problems.find(|problem| problem["cause"] == cause);
        problem
            .unwrap_or_else(|| panic!("no {cause} in {report:#}"))
            .clone()
    }
}

/// The names of the functions that have the problem, and a part of the first one's evidence.
#[track_caller]
fn assert_lists(problem: &Value, names: &[&str], evidence: &str) {
    assert_eq!(
        column(&problem["functions"], "name"),
        json!(names),
        "{problem:#}"
    );
    let found = problem["functions"][0]["evidence"].as_str().unwrap();
    assert!(found.contains(evidence), "{found}");
}

#[test]
fn a_sound_build_has_only_its_function_that_never_ran() {
    let project = Project::classic(APP);
    project.build_contextual("ctx", "app.c");
    for files in ["app.ll app.profraw", "ctx.ll ctx.json"] {
        let report = project.check(files, 0);
        assert_eq!(report["matched_share"], 1.0);
        assert_eq!(column(&report["problems"], "cause"), json!(["never_ran"]));
        assert_lists(&report["problems"][0], &["unused"], "");
    }
}

#[test]
fn changed_source_shows_in_the_hash_or_the_number_of_counters() {
    let project = Project::classic(APP);
    project.build("new", "app.c -DEXTRA");
    let report = project.check("new.ll app.profraw", 1);
    assert_lists(&report["problems"][0], &["pick"], "the hash is");
    // Of main's 1, run's 60 and 1, pick's 60 and 20, and the actions' 20 and 40.
    assert_eq!([&report["matched_counts"], &report["counts"]], [122, 202]);
    assert_eq!(
        project.blocks("new.ll app.profraw --function pick", "count")[0],
        Value::Null
    );
    let text = project
        .expect("irheat check new.ll app.profraw", 1, "")
        .stdout;
    let text = String::from_utf8(text).unwrap();
    assert!(
        text.starts_with("60% of the profile's counts matched, in 5 of its 6 functions."),
        "{text}"
    );

    project.build_contextual("ctx", "app.c");
    project.build_contextual("new", "app.c -DEXTRA");
    let problem = project.problem("new.ll ctx.json", 1, "changed");
    assert_lists(&problem, &["pick"], "3 in the IR, but 2 in the profile");
}

#[test]
fn a_flag_that_moves_counters_under_the_same_hash_is_noticed() {
    let project = Project::classic(APP);
    project.build("entry", "app.c -mllvm -pgo-instrument-entry");
    let problem = project.problem("entry.ll app.profraw", 1, "changed");
    let evidence = problem["functions"][0]["evidence"].as_str().unwrap();
    assert!(evidence.contains("-pgo-instrument-entry"), "{evidence}");
}

#[test]
fn a_local_function_under_another_path_can_be_matched_anyway() {
    let project = Project::classic(APP);
    project.write("src/app.c", APP);
    project.build("moved", "src/app.c");
    let problem = project.problem("moved.ll app.profraw", 1, "path");
    assert_lists(
        &problem,
        &["pick", "third"],
        "`src/app.c` in the IR, but `app.c` in the profile",
    );

    let files = "moved.ll app.profraw --ignore-paths";
    assert_eq!(project.check(files, 0)["matched_share"], 1.0);
    project.run(&format!("irheat bundle {files} -o moved.irheat"));
    for files in [files, "moved.irheat"] {
        let counts = project.blocks(&format!("{files} --function pick"), "count");
        assert_eq!(counts, json!([60, 20, 60]));
    }
}

#[test]
fn a_contextual_profile_gives_a_moved_function_away_by_its_guid_or_its_caller() {
    let project = Project::with(&[("app.c", APP), ("src/app.c", APP)]);
    project.build_contextual("short", "app.c");
    project.build_contextual("long", "src/app.c");
    let by_guid = project.problem("long.ll short.json", 1, "path");
    assert_lists(
        &by_guid,
        &["pick", "run", "third"],
        "but `app.c` in the profile",
    );
    let by_caller = project.problem("short.ll long.json", 1, "path");
    assert_lists(&by_caller, &["pick", "run"], "where run calls it");
    for files in ["long.ll short.json", "short.ll long.json"] {
        let arguments = format!("{files} --ignore-paths --context run/0:pick");
        assert_eq!(project.blocks(&arguments, "count"), json!([60, 20, 60]));
    }
}

#[test]
fn of_two_local_functions_with_one_name_each_is_matched_to_its_own_file() {
    let source = |name: &str, times: u32| {
        format!(
            "__attribute__((noinline)) static void step(void) {{ static volatile int n; n++; }}
             int {name}(void) {{ for (int n = 0; n < {times}; n++) step(); return 0; }}"
        )
    };
    let main = format!(
        "int b(void); {} int main(void) {{ return a() + b(); }}",
        source("a", 70)
    );
    let project = Project::with(&[("a.c", &main), ("b.c", &source("b", 90))]);
    project.build("app", "a.c b.c");
    project.build("moved", "\"$PWD\"/a.c \"$PWD\"/b.c");
    let report =
        project.json("irheat counts moved.ll app.profraw --ignore-paths --function step --json");
    let entries = [0, 1].map(|at| &report["functions"][at]["blocks"][0]["count"]);
    assert_eq!(entries, [70, 90]);
}

#[test]
fn a_module_that_is_left_out_is_a_mismatch_only_if_nothing_else_matches() {
    let library = "volatile int n; void work(void) { n++; }";
    let project = Project::with(&[
        ("lib.c", library),
        ("main.c", "void work(void); int main(void) { work(); }"),
    ]);
    project.build("app", "lib.c main.c");
    project.write("other.c", "int other(void) { return 1; }");
    project.run(&format!(
        "for f in main other; do {CLANG} {CLASSIC} -c $f.c 2> $f.ll; done"
    ));
    assert_lists(
        &project.problem("main.ll app.profraw", 0, "no_ir"),
        &["work"],
        "`work`",
    );
    assert_eq!(
        project.problem("other.ll app.profraw", 1, "no_ir")["severity"],
        "mismatch"
    );
}

#[test]
fn ir_from_the_wrong_moment_is_named() {
    let project = Project::classic(APP);
    project.build_contextual("ctx", "app.c");
    project.run(&format!(
        "{CLANG} -fprofile-generate -S -emit-llvm app.c -o lowered.ll
         {CLANG} -mllvm -profile-context-root=run -S -emit-llvm app.c -o ctx-lowered.ll
         llvm-profdata merge app.profraw -o app.profdata
         {CLANG} -fprofile-use=app.profdata -S -emit-llvm app.c -o used.ll"
    ));
    for (files, cause) in [
        ("lowered.ll app.profraw", "lowered"),
        ("ctx-lowered.ll ctx.json", "lowered"),
        ("used.ll app.profraw", "no_counters"),
        ("used.ll ctx.json", "no_counters"),
        ("ctx.ll app.profraw", "other_kind"),
        ("app.ll ctx.json", "other_kind"),
    ] {
        let report = project.check(files, 1);
        assert_eq!(report["problems"][0]["cause"], cause, "{files}");
        assert_eq!(report["matched"], 0, "{files}");
    }
    project.expect("irheat hot app.ll app.profraw ctx.json", 1, "contextual");
}

#[test]
fn a_late_dump_leaves_blocks_unknown() {
    let source = "volatile int sink, limit = 7;
        __attribute__((noinline)) void run(int n, int odd) {
          for (int i = 0; i < n; i++) { if (odd) sink++; else sink -= 2; sink ^= i; }
        }
        int main(void) { run(limit, sink); run(limit, 0); }";
    let project = Project::with(&[("app.c", source)]);
    project.build_contextual("ctx", "-O3 app.c");
    project.check("ctx.ll ctx.json", 0);
    project.run(&format!(
        "{CLANG} -O3 -mllvm -profile-context-root=run -mllvm -print-before=ctx-instr-lower \
           -c app.c 2> late.ll"
    ));
    assert_lists(
        &project.problem("late.ll ctx.json", 1, "late"),
        &["run"],
        "are unknown",
    );
}

#[test]
fn exit_and_longjmp_are_no_problem() {
    for leave in ["exit(0)", "longjmp(back, 1)"] {
        let project = Project::classic(&format!(
            "#include <setjmp.h>
             #include <stdlib.h>
             jmp_buf back; volatile int sink, limit = 100;
             __attribute__((noinline)) static void step(int n) {{ if (n == 50) {leave}; }}
             __attribute__((noinline)) void run(void) {{
               for (int n = 0; n < limit; n++) {{ step(n); if (n & 1) sink++; }}
             }}
             int main(void) {{ if (!setjmp(back)) run(); }}"
        ));
        let report = project.check("app.ll app.profraw", 0);
        assert_eq!(report["problems"], json!([]), "{leave}");
    }
}

#[test]
fn threads_lose_counts_unless_the_counters_are_atomic() {
    // A race that is certain: the thread waits between its load of the counter and its store.
    let source = "#include <pthread.h>
        pthread_barrier_t both; volatile int sink;
        void meet(void) { pthread_barrier_wait(&both); }
        __attribute__((noinline)) void step(void) { sink++; }
        __attribute__((noinline)) void *second(void *none) { step(); return none; }
        int main(void) {
          pthread_t thread; pthread_barrier_init(&both, 0, 2);
          pthread_create(&thread, 0, second, 0); step(); pthread_join(thread, 0);
        }";
    let project = Project::with(&[("app.c", source)]);
    project.run(&format!(
        "{CLANG} {CLASSIC} -S -emit-llvm app.c -o lowered.ll 2> app.ll
         sed -i '/store.*@__profc_step/i call void @meet()' lowered.ll
         clang -c lowered.ll -Xclang -disable-llvm-passes
         clang -fprofile-generate -pthread lowered.o -o racing
         LLVM_PROFILE_FILE=racing.profraw ./racing"
    ));
    let problem = project.problem("app.ll racing.profraw", 0, "threads");
    let names = column(&problem["functions"], "name");
    assert!(
        names.as_array().unwrap().contains(&json!("step")),
        "{names}"
    );
    assert!(
        problem["cure"]
            .as_str()
            .unwrap()
            .contains("-fprofile-update=atomic")
    );
}

#[test]
fn overflow_is_named() {
    let project = Project::classic(APP);
    // Their sums saturate alike, which leaves the first two in the order of the IR.
    project.run(
        "llvm-profdata merge --weighted-input=400000000000000000,app.profraw -o heavy.profdata",
    );
    let names = column(
        &project.problem("app.ll heavy.profdata", 1, "overflow")["functions"],
        "name",
    );
    assert_eq!(names, json!(["run", "pick", "other"]));

    project.build_contextual("ctx", "app.c");
    project.run("sed -i 's/RootEntryCount\":1/&000000000000000000/' ctx.json");
    let problem = project.problem("ctx.ll ctx.json", 1, "overflow");
    assert_lists(
        &problem,
        &["pick", "run", "other", "third"],
        "when LLVM multiplies it",
    );
}
