//! The command, on what clang builds.

use crate::forward::assert_holds;
use crate::support::{Project, column};

const PROGRAM: &str = r#"#include <stdio.h>
#include <string.h>
struct point { int x, y, z, w, v; };
static const char digits[40] = "31415926535897932384626433832795028841";

__attribute__((noinline)) int pick(int i) {
  int primes[8] = {2, 3, 5, 7, 11, 13, 17, 19};
  int squares[8] = {0, 1, 4, 9, 16, 25, 36, 49};
  return i % 3 ? primes[i % 8] : squares[i % 7];
}
__attribute__((noinline)) int prefix(int i, unsigned long length) {
  char start[40];
  memcpy(start, digits, length);
  return start[i % length];
}
__attribute__((noinline)) int changed(int i) {
  int counts[6] = {6, 5, 4, 3, 2, 1};
  counts[i % 6] = i;
  return counts[i % 5];
}
__attribute__((noinline)) int twice(int i) {
  struct point first = {1, 2, 3, 4, 5};
  struct point second = first;
  return second.y * i + first.v;
}
int main(void) {
  for (int i = 0; i < 30; i++)
    printf("%d %d %d %d\n", pick(i), prefix(i, 9 + i), changed(i), twice(i));
}
"#;

#[test]
fn a_program_prints_what_it_printed_before() {
    let project = Project::with(&[("app.c", PROGRAM)]);
    for flags in [
        "-O0",
        "-O0 -g",
        "-O2 -g -Xclang -disable-llvm-passes -fno-discard-value-names",
    ] {
        project.run(&format!("clang {flags} -S -emit-llvm app.c"));
        let output = project.expect(
            "irheat forward-constants app.ll -o new.ll",
            0,
            "5 allocas forwarded, 1 kept",
        );
        let listed = [
            "in `pick`",
            "32 bytes from @__const.pick.primes",
            "a varying length from @digits",
            "it is written to again",
        ];
        assert_holds(&String::from_utf8_lossy(&output.stderr), &listed);
        crate::forward::opt("verify", &project.read("new.ll"));
        assert_eq!(
            project.run("clang new.ll -o new && ./new"),
            project.run("clang app.ll -o app && ./app")
        );
    }
}

#[test]
fn the_profile_still_fits() {
    let project = Project::with(&[("app.c", PROGRAM)]);
    project.run(
        "clang -O0 -g -fprofile-generate -mllvm -print-after=pgo-instr-gen,ctx-instr-gen app.c -o app 2> app.ll
         LLVM_PROFILE_FILE=app.profraw ./app",
    );
    let first = "in `pick` at app.c:7: 32 bytes from @__const.pick.primes, 30 times";
    project.expect(
        "irheat forward-constants app.ll app.profraw > new.ll",
        0,
        first,
    );
    project.run("irheat check new.ll app.profraw");
    let markers = |file| project.read(file).matches("@llvm.instrprof.").count();
    assert_eq!(markers("new.ll"), markers("app.ll"));
    for function in ["pick", "prefix", "twice"] {
        let counts = |file| {
            let all = project.json(&format!(
                "irheat counts {file} app.profraw --function {function} --json"
            ));
            column(&all["functions"][0]["blocks"], "count")
        };
        assert_eq!(counts("new.ll")[0], 30);
        assert_eq!(counts("new.ll"), counts("app.ll"));
    }
}
