//! Counts that are missing or wrong for a reason that looks like another.

use serde_json::{Value, json};

use crate::builds::{CLANG, CLASSIC};
use crate::support::{Project, column};

/// 90 calls to `pick`, and from there 30 to `rare` and 60 to `usual`.
const APP: &str = r#"
#ifndef LINKAGE
#define LINKAGE
#endif
#define KEPT __attribute__((noinline))
volatile int sink;
KEPT void rare(void) { sink++; }
KEPT void usual(void) { sink--; }
KEPT LINKAGE void pick(int n) {
  if (n % 3 == 0) rare(); else usual();
#ifdef EDITED
  if (sink > 1000) rare();
#endif
}
KEPT void run(void) __asm__("run");
KEPT void run(void) { for (int n = 0; n < 90; n++) pick(n); }
int main(void) { run(); }
"#;

impl Project {
    /// Each cause, with the short names of its functions in order.
    #[track_caller]
    fn causes(&self, files: &str) -> Value {
        let output = self.shell(&format!("irheat check {files} --json"));
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let problems = report["problems"].as_array().unwrap().iter();
        let entry = |problem: &Value| {
            let mut names = column(&problem["functions"], "short_name");
            names.as_array_mut().unwrap().sort_by_key(Value::to_string);
            (problem["cause"].as_str().unwrap().to_owned(), names)
        };
        Value::Object(problems.map(entry).collect())
    }

    /// `Null` if it is not ranked.
    #[track_caller]
    fn entries(&self, files: &str, name: &str) -> Value {
        let report = self.json(&format!("irheat hot {files} --json"));
        let mut rows = report["functions"].as_array().unwrap().iter();
        rows.find(|it| it["name"] == name)
            .map_or(Value::Null, |it| it["entries"].clone())
    }

    #[track_caller]
    fn assert_says(&self, command: &str, text: &str) {
        let said = self.run(&format!("irheat {command} 2>&1 || true"));
        assert!(said.contains(text), "{said}");
    }
}

#[test]
fn a_profile_merged_from_before_and_after_an_edit_is_not_blamed_on_threads() {
    let project = Project::classic(APP);
    project.build("new", "app.c -DEDITED");
    project.run("llvm-profdata merge app.profraw new.profraw -o both.profdata");
    for files in ["new.ll both.profdata", "app.ll app.profraw new.profraw"] {
        let causes = project.causes(files);
        assert_eq!(
            Vec::from_iter(causes.as_object().unwrap().keys()),
            ["mixed_builds"]
        );
        let output = project.expect(&format!("irheat hot {files}"), 0, "from another build");
        assert!(!String::from_utf8_lossy(&output.stderr).contains("threads"));
    }
}

#[test]
fn a_crates_new_version_is_not_blamed_on_missing_ir() {
    let source = "#[inline(never)] fn step(n: u32) { std::hint::black_box(n); }
                  fn main() { for n in 0..9 { step(n) } }";
    let project = Project::with(&[("app.rs", source)]);
    for mangling in ["", "-Csymbol-mangling-version=v0"] {
        // Cargo hashes a crate's version into `-Cmetadata`.
        project.run(&format!(
            "for version in 1 2; do
               rustc -O app.rs {mangling} -Cmetadata=$version -Cprofile-generate -Ccodegen-units=1 \
                 -Cllvm-args=-print-after=pgo-instr-gen,ctx-instr-gen 2> $version.ll
               LLVM_PROFILE_FILE=$version.profraw ./app
             done"
        ));
        let causes = project.causes("2.ll 1.profraw");
        assert!(
            causes["crate_changed"].to_string().contains("step"),
            "{causes}"
        );
        let both = project.causes("2.ll 1.profraw 2.profraw");
        assert!(both["mixed_builds"].to_string().contains("step"), "{both}");
        for cause in ["no_ir", "never_ran", "unrecorded"] {
            assert!(!causes[cause].to_string().contains("step"), "{causes}");
        }
        assert_eq!(
            project.causes("2.ll 2.profraw")["crate_changed"],
            Value::Null
        );
    }
}

#[test]
fn a_function_that_became_static_or_ceased_to_be_is_named_so() {
    for language in ["c", "c++"] {
        let project = Project::with(&[("app.c", APP)]);
        for (name, linkage) in [("outer", ""), ("inner", "-DLINKAGE=static")] {
            project.build(name, &format!("-x {language} app.c {linkage}"));
            project.build_contextual(
                &format!("{name}_ctx"),
                &format!("-x {language} app.c {linkage}"),
            );
        }
        for (ir, profile) in [("outer", "inner"), ("inner", "outer")] {
            for (files, names) in [
                (format!("{ir}.ll {profile}.profraw"), 1),
                (format!("{ir}_ctx.ll {profile}_ctx.json"), 2),
            ] {
                let causes = project.causes(&files);
                assert_eq!(causes.as_object().unwrap().len(), 1, "{files}: {causes}");
                assert_eq!(
                    causes["linkage"].as_array().unwrap().len(),
                    names,
                    "{files}"
                );
                assert_eq!(
                    project.causes(&format!("{files} --ignore-paths")),
                    json!({})
                );
            }
        }
    }
}

#[test]
fn a_copy_of_a_librarys_function_is_unknown_and_not_zero() {
    // Too long to be inlined.
    let body = "sink++;".repeat(200);
    let header = format!("extern volatile int sink; inline void bump(void) {{ {body} }}\n");
    let user = format!("{header}int main(void) {{ for (int n = 0; n < 7; n++) bump(); }}");
    let library = format!("{header}volatile int sink; extern void bump(void);");
    let project = Project::with(&[("app.c", &user), ("library.c", &library)]);
    project.run("clang -O2 -c library.c");
    project.build("app", "app.c library.o");
    let files = "app.ll app.profraw";
    assert_eq!(project.causes(files), json!({"external_copy": ["bump"]}));
    assert_eq!(project.entries(files, "bump"), Value::Null);
    project.assert_says(&format!("counts {files} --function bump"), "ran 7 times");

    project.build("both", "app.c library.c");
    assert_eq!(project.causes("both.ll both.profraw"), json!({}));
    assert_eq!(project.entries("both.ll both.profraw", "bump"), 7);
}

#[test]
fn functions_without_counters_are_not_blamed_on_the_workload() {
    let project = Project::classic(APP);
    let mut left_out = 0;
    for group in 0..2 {
        let flags =
            format!("-fprofile-function-groups=2 -fprofile-selected-function-group={group}");
        project.build("part", &format!("app.c {flags}"));
        let causes = project.causes("part.ll part.profraw");
        assert_eq!(causes.as_object().unwrap().len(), 1, "{causes}");
        left_out += causes["not_instrumented"].as_array().unwrap().len();
    }
    assert_eq!(left_out, 5);

    project.write("list", "[llvm]\nfunction:rare=skip\ndefault:allow\n");
    project.build("listed", "app.c -fprofile-list=list");
    assert_eq!(
        project.causes("app.ll listed.profraw"),
        json!({"unrecorded": ["rare"]})
    );
    project.assert_says("check app.ll listed.profraw", "ran 30 times");
}

#[test]
fn a_function_that_cannot_return_is_said_to_have_run() {
    let source = r#"
        [[noreturn]] __attribute__((noinline)) void fail(int n) { throw n; }
        __attribute__((noinline)) void step(int n) { if (n % 3) fail(n); }
        extern "C" __attribute__((noinline)) void run() {
          for (int n = 0; n < 3000; n++) try { step(n); } catch (int) {}
        }
        int main() { run(); }"#;
    let project = Project::with(&[("app.cpp", source)]);
    project.build_contextual("app", "app.cpp");
    assert_eq!(
        project.causes("app.ll app.json")["cannot_return"],
        json!(["fail"])
    );
    project.assert_says(
        "counts app.ll app.json --function fail",
        "it cannot return, so LLVM drops its counters; the calls to it ran 2,000 times",
    );
}

#[test]
fn sampled_instrumentation_does_not_pass_for_measured() {
    let project = Project::with(&[("app.c", APP)]);
    let flags = "-mllvm -sampled-instrumentation -mllvm -sampled-instr-burst-duration=20";
    project.build("app", &format!("app.c -grecord-command-line {flags}"));
    project.run(&format!(
        "irheat cc -- clang -O2 app.c {flags} -o wrapped; ./wrapped"
    ));
    for files in ["app.ll app.profraw", "irheat-out"] {
        let all = json!({"sampled": ["main", "pick", "rare", "run", "usual"]});
        assert_eq!(project.causes(files), all);
        let basis = project.blocks(&format!("{files} --function rare"), "basis");
        assert_eq!(basis, json!(["inferred"]));
        project.expect(&format!("irheat hot {files}"), 0, "only 20 of every 65,536");
    }
}

#[test]
fn a_corrupt_counter_does_not_swamp_the_ranking() {
    let project = Project::classic(APP);
    let mut raw = std::fs::read(project.path("app.profraw")).unwrap();
    let words = raw.as_chunks_mut::<8>().0;
    // The first is that of `rare`.
    let counter = words.iter_mut().find(|it| **it == 30u64.to_le_bytes());
    *counter.unwrap() = (1u64 << 60).to_le_bytes();
    project.write("bad.profraw", raw);
    let text = project.run("llvm-profdata merge --text app.profraw");
    let counter = "# Counter Values:\n30\n\n";
    project.write(
        "bad.proftext",
        text.replace(counter, &counter.replace("30", "9000000000000000000")),
    );
    for files in ["app.ll bad.profraw", "app.ll bad.proftext"] {
        assert_eq!(project.causes(files), json!({"overflow": ["rare"]}));
        assert_eq!(project.entries(files, "rare"), Value::Null);
        assert_eq!(project.entries(files, "usual"), 60);
        project.expect(
            &format!("irheat hot {files}"),
            0,
            "rare: its counts are corrupt",
        );
        assert_eq!(
            project.json(&format!("irheat hot {files} --json"))["left_out"]["counts"],
            0
        );
    }
}

#[test]
fn counts_that_the_compiler_discarded_are_named() {
    let project = Project::classic(APP);
    project.run(&format!(
        "llvm-profdata merge app.profraw -o app.profdata
         {CLANG} -DEDITED -fprofile-use=app.profdata -S -emit-llvm app.c -o used.ll"
    ));
    project.expect(
        "irheat hot used.ll",
        0,
        "pick: the profile does not fit: its hash differed",
    );
}

#[test]
fn a_weak_function_counts_once_and_annotate_still_follows_llvm() {
    let weak = "extern volatile int sink;
        __attribute__((weak, noinline)) void inner(void) { sink++; }
        __attribute__((weak, noinline)) void hook(int n) { if (n % 2) inner(); }\n";
    let main = format!(
        "{weak}volatile int sink; int main(void) {{ for (int n = 0; n < 12; n++) hook(n); }}"
    );
    let project = Project::with(&[("a.c", &main), ("b.c", weak), ("c.c", weak)]);
    for (link, factor) in [("a.o b.o c.o", 3), ("a.o b.o", 2), ("a.o", 1)] {
        project.run(&format!(
            "for name in a b c; do {CLANG} {CLASSIC} -c $name.c 2> $name.ll; done
             clang -fprofile-generate {link} -o app; LLVM_PROFILE_FILE=app.profraw ./app
             llvm-profdata merge app.profraw -o app.profdata"
        ));
        for profile in ["app.profraw", "app.profdata"] {
            let files = format!("a.ll b.ll c.ll {profile}");
            let entries = ["hook", "inner"].map(|name| project.entries(&files, name));
            assert_eq!(entries, [12, 6], "{link} {profile}");
            assert_eq!(project.causes(&files), json!({}));
            let annotated = project.run(&format!("irheat annotate a.ll {profile}"));
            assert!(
                annotated.contains(&format!("\"function_entry_count\", i64 {}}}", 12 * factor))
            );
        }
    }
}

#[test]
fn a_merged_weak_function_whose_callers_are_unknown_is_in_doubt() {
    let weak = "extern volatile int sink; __attribute__((weak)) void hook(void) { sink++; }\n";
    let main = format!(
        "{weak}volatile int sink; int atexit(void (*)(void)); int main(void) {{ atexit(hook); }}"
    );
    let other = weak.replace("sink++;", "if (sink) sink++;");
    let project = Project::with(&[("a.c", &main), ("b.c", weak), ("c.c", &other)]);
    for sources in ["a.c b.c", "a.c c.c b.c"] {
        project.build("app", sources);
        project.run("llvm-profdata merge app.profraw -o app.profdata");
        assert_eq!(project.entries("app.ll app.profraw", "hook"), 1);
        assert!(project.causes("app.ll app.profdata")["weak_copies"].is_array());
        project.expect("irheat hot app.ll app.profdata", 0, "weak");
    }
}
