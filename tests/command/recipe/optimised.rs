//! Builds that use a profile: their remarks, and the logs of their passes.

use serde_json::{Value, json};

use crate::support::{Project, column};

/// `elsewhere` is called 1,000 times. `rarely` is called 10 times, through a function that is inlined.
const MAIN: &str = "void elsewhere(int), rarely(int);
static void tiny(int i) { rarely(i); }
int main(int c, char **v) {
  for (int i = 0; i < 1000 * c; i++) {
    elsewhere(i);
    if (i % 100 == 0) tiny(i);
  }
}";
const OTHER: &str =
    "volatile int sink; void elsewhere(int i) { sink = i; } void rarely(int i) { sink = -i; }";

fn trained() -> Project {
    let project = Project::with(&[("a.c", MAIN), ("b.c", OTHER)]);
    project.run("irheat cc -- clang -O2 a.c b.c -o a && ./a && llvm-profdata merge irheat-out/*.profraw -o a.profdata");
    project
}

fn not_inlined(project: &Project, files: &str) -> Value {
    let report = project.json(&format!("irheat remarks {files} --json"));
    let rows = report["remarks"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["topic"] == "not_inlined");
    rows.map(|it| json!([it["callee"], it["line"], it["count"], it["is_hotness"]]))
        .collect()
}

#[test]
fn a_miss_has_the_count_of_its_place_through_inlining_and_is_listed_once() {
    let project = trained();
    project.run("irheat cc --use irheat-out -- clang -O2 a.c b.c -o fast && ./fast && ! ls *.yaml");
    let both = "irheat-out irheat-out-use";
    assert_eq!(
        not_inlined(&project, both),
        json!([["elsewhere", 5, 1000, false], ["rarely", 2, 10, false]])
    );
    assert_eq!(not_inlined(&project, "irheat-out-use")[0][3], true);
    assert!(
        project
            .run(&format!("irheat remarks {both}"))
            .contains("build with LTO")
    );
    assert!(
        project
            .run(&format!("irheat check {both}"))
            .starts_with("100%")
    );
    assert_eq!(
        project.run(&format!("irheat hot {both}")),
        project.run("irheat hot irheat-out")
    );
}

#[test]
fn remarks_from_before_are_left_as_they_were() {
    let project = trained();
    let build = "irheat cc --use a.profdata -- clang -O2 -c a.c b.c";
    assert_eq!(
        project.run(&format!(
            "echo mine | tee a.opt.yaml > b.opt.yaml; {build}; cat ?.opt.yaml"
        )),
        "mine\nmine\n"
    );
    assert_eq!(not_inlined(&project, "irheat-out-use")[0][0], "elsewhere");
    project.expect(&format!("echo broken >> b.c; {build}"), 1, "error");
    assert_eq!(
        project.run("cat ?.opt.yaml; ls -A | grep -c yaml"),
        "mine\nmine\n2\n"
    );
}

#[test]
fn the_passes_over_a_chosen_function_are_recorded_and_change_nothing_else() {
    let project = trained();
    let build = |flags| {
        format!(
            "irheat cc --use irheat-out {flags} -- clang -O2 -MD -c a.c b.c && cksum a.o a.d && irheat hot irheat-out irheat-out-use"
        )
    };
    let with_passes = project.run(&build("--passes main"));
    let report = project.json("irheat passes irheat-out-use --function main --json");
    let last = report["passes"].as_array().unwrap().last().unwrap();
    assert_eq!(
        last["self"],
        project.json("irheat hot irheat-out-use --json")["functions"][0]["self"]
    );
    assert_eq!(
        project.run("irheat check irheat-out irheat-out-use 2>&1"),
        project.run("irheat check irheat-out")
    );
    assert_eq!(with_passes, project.run(&build("")));
    project.run("! ls irheat-out-use/*.log");
}

#[test]
fn a_source_that_was_edited_between_the_builds_gets_no_counts_from_the_run() {
    let project = trained();
    project.run("sed -i '1i // A new line.' a.c && irheat cc --use irheat-out -- clang -O2 -c a.c");
    project.expect(
        "irheat remarks irheat-out irheat-out-use",
        0,
        "a.c was edited between the two builds",
    );
    assert_eq!(
        not_inlined(&project, "irheat-out irheat-out-use 2> /dev/null")[0],
        json!(["elsewhere", 6, 1000, true])
    );
}

/// Its loop is unrolled in full.
const UNROLLED: &str = "void elsewhere(int);
__attribute__((noinline)) static void helper(int *p) {
  for (int i = 0; i < 3; i++) { if (p[i]) return; elsewhere(i); }
}
void NAME(int n) { for (int i = 0; i < n; i++) { int p[3] = {i % 2, 0, 0}; helper(p); } }";

#[test]
fn a_pass_that_deletes_its_loop_is_named_and_namesakes_stay_apart() {
    let [a, b] = ["first", "second"].map(|it| UNROLLED.replace("NAME", it));
    let main = "void first(int), second(int); void elsewhere(int i) {} int main(void) { first(3000); second(100); }";
    let project = Project::with(&[("a.c", &a), ("b.c", &b), ("main.c", main)]);
    project.run(
        "irheat cc -- clang -O2 *.c && ./a.out && irheat cc --use irheat-out --passes helper -- clang -O2 *.c
         build='clang -O2 -gline-tables-only -fprofile-use=irheat-out-use/.use/merged.profdata -c a.c -mllvm -print-changed'
         $build -mllvm -print-module-scope 2> changed.log; $build 2> bare.log; head -c -200 changed.log > cut.log",
    );
    project.expect(
        "irheat passes irheat-out-use --function helper",
        1,
        "`helper (a.c)`, `helper (b.c)`",
    );
    let steps = |log| project.json(&format!("irheat passes {log} --json"))["passes"].take();
    let of_b = steps("irheat-out-use --function 'helper (b.c)'");
    assert_eq!(of_b.as_array().unwrap().last().unwrap()["entries"], 100);
    for all in [of_b, steps("changed.log --function helper")] {
        let names = column(&all, "pass").to_string();
        let [profile, unroll] =
            ["PGOInstrumentationUse", "LoopFullUnrollPass"].map(|it| names.find(it).unwrap());
        assert!(profile < unroll, "{names}");
    }
    project.expect("irheat passes bare.log", 1, "cannot be judged");
    project.expect("irheat hot cut.log", 0, "is cut off");
    project.expect(
        "irheat cc --use irheat-out --passes nosuch -- clang -O2 *.c",
        0,
        "no module that was compiled has `nosuch`",
    );
}

#[test]
fn a_rebuild_replaces_its_remarks() {
    let project = trained();
    let build = "irheat cc --use a.profdata -- clang -O2 -c a.c";
    project.run(&format!(
        "{build} && sed -i 's/elsewhere(i);//' a.c && {build} -w"
    ));
    let misses = not_inlined(&project, "irheat-out-use");
    assert_eq!(
        (&misses[0][0], &misses[1]),
        (&json!("rarely"), &Value::Null)
    );
}

#[test]
fn a_miss_that_the_link_made_good_is_dropped() {
    let project = trained();
    for (lto, folder) in [("-flto", "full"), ("-flto=thin", "thin")] {
        project.run(&format!(
            "export PATH=\"$PATH:$(rustc --print target-libdir)/../bin/gcc-ld\"
             for file in a b; do irheat cc --use a.profdata --out {folder} -- clang -O2 {lto} -c $file.c; done
             irheat cc --use a.profdata --out {folder} -- clang -O2 {lto} -fuse-ld=lld a.o b.o -o fast && ! ls *.yaml"
        ));
        let raw = project.run(&format!("irheat remarks {folder} --raw"));
        assert!(
            raw.contains("elsewhere will not be inlined")
                && raw.contains("'elsewhere' inlined into 'main'"),
            "{raw}"
        );
        assert!(
            !not_inlined(&project, folder)
                .to_string()
                .contains("elsewhere")
        );
    }
}

#[test]
fn the_training_folder_is_never_built_into_and_needs_a_run() {
    let project = trained();
    project.expect(
        "irheat cc --use irheat-out --out irheat-out -- clang -O2 -c a.c",
        1,
        "holds a run's profiles",
    );
    project.expect(
        "mkdir new; irheat cc --use new -- clang -O2 -c a.c",
        1,
        "run the program first",
    );
}

#[test]
fn yaml_and_bitstream_read_alike_and_as_llvm_counts_them() {
    let project = trained();
    project.run(
        "clang -O2 -g -fprofile-use=a.profdata -fsave-optimization-record -c a.c
         clang -O2 -g -fprofile-use=a.profdata -fsave-optimization-record=bitstream -foptimization-record-file=a.bitstream -c a.c
         { printf '\\357\\273\\277'; sed 's/$/\\r/' a.opt.yaml; } | gzip > saved.txt
         head -c 500 a.opt.yaml > cut.yaml; head -c 500 a.bitstream > cut.bitstream",
    );
    let raw = |file| project.json(&format!("irheat remarks {file} --raw --json"));
    assert_eq!(
        [raw("a.bitstream"), raw("saved.txt")],
        [raw("a.opt.yaml"), raw("a.opt.yaml")]
    );
    let total = project.run("llvm-remarkutil count --parser=yaml --group-by=total a.opt.yaml");
    assert!(
        total.contains(&format!(
            "Total,{}\n",
            raw("a.opt.yaml")["remarks"].as_array().unwrap().len()
        )),
        "{total}"
    );
    project.expect("irheat remarks cut.yaml", 1, "expected");
    project.expect("irheat remarks cut.bitstream", 1, "cut off");
}

#[test]
fn a_crate_is_optimised_with_its_profile_and_keeps_its_remarks() {
    let main = "#[inline(never)]
fn step(i: u64) -> u64 { std::hint::black_box(i) }
fn main() { for i in 0..std::hint::black_box(700) { step(i); } }";
    let manifest = "[package]\nname = 'app'\nedition = '2021'\n[workspace]";
    let project = Project::with(&[("Cargo.toml", manifest), ("src/main.rs", main)]);
    project.run("irheat cargo run --release --offline && irheat cargo --use irheat-out --passes step build --release --offline");
    let passes = project.json("irheat passes irheat-out-use --function step --json");
    assert_eq!(
        passes["passes"].as_array().unwrap().last().unwrap()["entries"],
        700
    );
    let misses = not_inlined(&project, "irheat-out irheat-out-use");
    assert_eq!(
        (&misses[0][1], &misses[0][2]),
        (&json!(3), &json!(700)),
        "{misses}"
    );
    let hot = project.json("irheat hot irheat-out-use --json");
    assert!(
        column(&hot["functions"], "entries")
            .as_array()
            .unwrap()
            .contains(&json!(700))
    );
    project.expect(
        "irheat cargo --use irheat-out --passes nosuch build --release --offline",
        0,
        "no module that was compiled has `nosuch`",
    );
}

/// SimplifyCFG makes a switch of the two comparisons, and once gave that no weights.
const TWO_VALUES: &str = r#"declare void @rare()
declare void @usual()
define void @f(i32 %x) !prof !0 {
entry:
  %one = icmp eq i32 %x, 1
  %seven = icmp eq i32 %x, 7
  %either = or i1 %one, %seven
  br i1 %either, label %some, label %other, !prof !1
some:
  call void @rare()
  ret void
other:
  call void @usual()
  ret void
}
!0 = !{!"function_entry_count", i64 1000}
!1 = !{!"branch_weights", i32 10, i32 90}
"#;

#[test]
fn a_bug_that_llvm_has_mended_is_named_only_when_it_is_turned_back_on() {
    let project = Project::with(&[("f.ll", TWO_VALUES)]);
    let damaged = |flag| {
        let log = format!(
            "opt -passes=early-cse,simplifycfg,gvn {flag} -print-changed -print-module-scope -disable-output f.ll 2> log"
        );
        project.json(&format!("{log}; irheat passes log --json"))["passes"].take()
    };
    assert_eq!(damaged(""), json!([]));
    let found = damaged("-profcheck-disable-metadata-fixes");
    assert_eq!(column(&found, "pass"), json!(["SimplifyCFGPass"]));
    // Three arms with no weights get a third each.
    assert_eq!(
        (
            &found[0]["evidence"]["before"],
            &found[0]["evidence"]["after"]
        ),
        (&json!(900), &json!(333))
    );
}

#[test]
fn every_form_of_a_log_gives_the_same_passes_and_a_sound_pipeline_does_no_damage() {
    let project = trained();
    project.run(
        "build='clang -O2 -gline-tables-only -fprofile-use=a.profdata -c a.c -mllvm -filter-print-funcs=main'
         $build -mllvm -print-changed -mllvm -print-module-scope 2> whole.log
         comments='-mllvm -print-prof-data -mllvm -print-inst-debug-locs -mllvm -print-loop-func-scope'
         $build -mllvm -print-changed $comments 2> comments.log
         $build -mllvm -print-after-all $comments -mllvm -ir-dump-directory=dumps 2> /dev/null",
    );
    let costs = |log| {
        let output = project.expect(
            &format!("irheat passes {log} --function main --json"),
            0,
            "",
        );
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let mut costs = Vec::from_iter(
            report["passes"]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(|it| it["self"].as_u64()),
        );
        costs.dedup();
        assert_eq!(
            project.json(&format!("irheat passes {log} --json"))["passes"],
            json!([]),
            "{log}"
        );
        costs
    };
    assert!(costs("whole.log").len() > 2);
    assert_eq!(
        [costs("comments.log"), costs("dumps")],
        [costs("whole.log"), costs("whole.log")]
    );
}
