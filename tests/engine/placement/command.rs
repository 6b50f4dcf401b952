//! `irheat instrument`, and `irheat annotate` on IR without counters, as a user runs them.

use crate::placement::USUAL;
use crate::placement::cases::JUMPS;
use crate::placement::opt::{assert_same_module, numbered};
use crate::placement::profiles::walked;
use crate::support::Project;

const PROGRAM: &str = "
#include <string.h>
static int twice(int x) { return 2 * x; }
static int half(int x) { return x / 2; }
int (*volatile steps[])(int) = {twice, half, half};
char buffer[64];

__attribute__((noinline)) static int run(const char *code) {
  static void *const table[] = {&&add, &&stop};
  int total = 0;
  if (*code == 2) goto stop;
  goto *table[*code];
add:
  total += 3;
  goto *table[*++code];
stop:
  return total;
}

int main(int argc, char **argv) {
  int sum = 0;
  for (int i = 0; i < 100 * argc; i++) {
    sum += steps[i % 3](i);
    if (i % 7 == 0 && sum > 50) memset(buffer, i, i % 5);
    sum += run(i % 4 ? \"\\0\\0\\1\" : \"\\2\");
  }
  return sum == 0;
}
";

/// `plain.ll` is the IR just before clang would put counters in.
fn project() -> Project {
    let project = Project::with(&[("app.c", PROGRAM)]);
    project.run(
        "clang -O2 -g -gno-key-instructions -fprofile-generate \
           -mllvm -print-before=ctx-instr-gen app.c -o theirs 2> log
         tail -n +2 log > plain.ll
         LLVM_PROFILE_FILE=theirs.profraw ./theirs",
    );
    project
}

#[test]
fn the_output_builds_and_writes_the_profile_that_clangs_build_does() {
    let project = project();
    project.run(
        "irheat instrument log -o counted.ll
         opt -passes=instrprof counted.ll | llc -O0 -relocation-model=pic -filetype=obj -o counted.o
         clang -fprofile-generate counted.o -o ours
         LLVM_PROFILE_FILE=ours.profraw ./ours
         irheat check counted.ll ours.profraw",
    );
    let [ours, theirs] = ["ours", "theirs"]
        .map(|it| project.run(&format!("llvm-profdata merge --text {it}.profraw")));
    assert!(ours.contains("app.c;half:"));
    assert_eq!(ours, theirs);
}

#[test]
fn a_run_gives_the_same_metadata_with_counters_in_the_ir_as_without() {
    let project = project();
    project.run("llvm-profdata merge theirs.profraw -o app.profdata");
    let llvm = "opt -S -passes=pgo-instr-use -pgo-test-profile-file=app.profdata plain.ll";
    let (text, _) = assert_same_module(&project, "irheat annotate plain.ll app.profdata", llvm);
    assert!(text.contains("!\"VP\", i32 1") && text.contains("loop_header_weight"));

    // What is left of the counters is unused, and so is cleared away.
    let clear = "opt -S -passes='function(dce),globaldce,strip' | grep -v raw_version";
    assert_same_module(
        &project,
        &format!(
            "irheat instrument plain.ll -o counted.ll; irheat annotate counted.ll app.profdata | {clear}"
        ),
        &format!("{llvm} | {clear}"),
    );
}

const DIAMOND: &str = "
define void @pick(i1 %flag, ptr %call) {
start:
  br i1 %flag, label %then, label %end
then:
  call void %call()
  br i1 %flag, label %then, label %end
end:
  ret void
}
";

#[test]
fn a_contextual_profile_is_used_as_if_the_counters_were_there() {
    let project = Project::with(&[("in.ll", DIAMOND)]);
    let counted = project.run("opt -S -passes=ctx-instr-gen,assign-guid in.ll");
    let guid = counted.rsplit("!{i64 ").next().unwrap();
    let guid = guid
        .trim_end()
        .trim_end_matches('}')
        .parse::<i64>()
        .unwrap() as u64;
    let root =
        "TotalRootEntryCount: 2, Counters: [9, 30, 4], Callsites: [[{Guid: 7, Counters: [34]}]]";
    project.write("in.yaml", format!("Contexts: [{{Guid: {guid}, {root}}}]"));
    project.run("llvm-ctxprof-util fromYAML --input in.yaml --output in.ctxprofdata");
    let (text, _) = assert_same_module(
        &project,
        "irheat annotate in.ll in.yaml",
        "opt -passes=ctx-instr-gen,assign-guid in.ll | opt -S -use-ctx-profile=in.ctxprofdata \
         -passes=ctx-prof-flatten-prethinlink,ctx-prof-flatten",
    );
    assert!(text.contains("!\"function_entry_count\", i64 18"));
}

#[test]
fn counters_that_contradict_each_other_draw_a_warning() {
    let project = Project::with(&[("in.ll", DIAMOND)]);
    let counted = project.run("opt -S -passes=pgo-instr-gen -pgo-instrument-entry in.ll");
    let hash = counted.split("pick, i64 ").nth(1).unwrap();
    let hash = hash.split(',').next().unwrap();
    let profile = |counters| format!(":ir\n:entry_first\npick\n{hash}\n3\n{counters}\n");
    project.write("fits", profile("9\n5\n5"));
    project.write("clashes", profile("1\n5\n5"));
    let said = project.expect("irheat annotate in.ll fits", 0, "note: counts are inferred");
    assert_eq!(String::from_utf8_lossy(&said.stderr).lines().count(), 1);
    let warning = "pick has a count that came out below zero";
    project.expect("irheat annotate in.ll clashes", 0, warning);
}

#[test]
fn a_local_function_from_another_folder_is_annotated_only_if_paths_are_ignored() {
    let local = DIAMOND.replace("define", "define internal");
    let [built, moved] = ["a", "b"].map(|it| format!("source_filename = \"{it}/x.c\"{local}"));
    let profile = walked(&built, USUAL, 0);
    let project = Project::with(&[("in.ll", &moved), ("profile", &profile)]);
    let strict = project.expect("irheat annotate in.ll profile", 0, "pick is not matched");
    assert!(!String::from_utf8_lossy(&strict.stdout).contains("branch_weights"));
    let lenient = project.run("irheat annotate in.ll profile --ignore-paths");
    assert!(lenient.contains("branch_weights"));
}

#[test]
fn numbered_types_are_not_taken_for_values() {
    let jumps = numbered(JUMPS);
    let typed = "%0 = type { i32 }\n%1 = type { i64 }\n%2 = type { i8 }\n\
        define %1 @typed(i1 %flag, %2 %small) {\n\
        %1 = select i1 %flag, %1 zeroinitializer, %1 undef\nret %1 %1\n}\n";
    let project = Project::with(&[("in.ll", &(jumps + typed))]);
    assert_same_module(
        &project,
        "irheat instrument in.ll | opt -S -passes=strip",
        "opt -S -passes=pgo-instr-gen,strip in.ll",
    );
}

#[test]
fn ir_that_has_counters_or_is_not_a_whole_module_is_refused() {
    let project = Project::with(&[("in.ll", DIAMOND)]);
    for passes in ["pgo-instr-gen", "ctx-instr-gen", "pgo-instr-gen,instrprof"] {
        project.run(&format!("opt -S -passes={passes} in.ll -o counted.ll"));
        let message = "counted.ll: is instrumented already";
        project.expect("irheat instrument counted.ll -o out.ll", 1, message);
    }
    project.run("opt -passes=dce -print-after=dce -disable-output in.ll 2> log");
    project.expect("irheat instrument log -o out.ll", 1, "-print-module-scope");
    assert!(!project.path("out.ll").exists());
}
