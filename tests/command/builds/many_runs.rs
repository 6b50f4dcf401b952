//! More raw profiles than are kept apart.

use crate::support::Project;

/// Run N calls `odd` or `even` N times through a pointer, and copies N bytes.
const APP: &str = "#include <stdlib.h>
#include <string.h>
char from[100], to[100];
__attribute__((noinline)) void odd(void) { to[0]++; }
__attribute__((noinline)) void even(void) { to[1]++; }
int main(int c, char **v) {
  int n = atoi(v[1]);
  void (*volatile call)(void) = n % 2 ? odd : even;
  for (int i = 0; i < n; i++) call();
  memcpy(to, from, n);
}";

#[test]
fn many_runs_add_up_as_llvm_merges_them() {
    let project = Project::with(&[("a.c", APP)]);
    project.run(
        "irheat cc -- clang -O2 a.c && mkdir runs && for n in $(seq 70); do LLVM_PROFILE_FILE=runs/$n.profraw ./a.out $n; done
         llvm-profdata merge runs/* -o all.profdata && llvm-profdata merge runs/1?.profraw -o some.profdata",
    );
    // The sum of the odd numbers below 70.
    let odd = |profiles| {
        project.json(&format!(
            "irheat counts irheat-out {profiles} --function odd --json 2> /dev/null"
        ))["functions"][0]["blocks"][0]["count"]
            .take()
    };
    assert_eq!(
        [
            "runs",
            "runs all.profdata",
            "runs some.profdata",
            "runs runs/1.profraw"
        ]
        .map(odd),
        [35 * 35; 4]
    );
    let annotated = |profiles| project.run(&format!("irheat annotate irheat-out {profiles}"));
    assert_eq!(annotated("runs"), annotated("all.profdata"));

    // A run that crashed does not keep the others apart.
    project.expect(
        "touch runs/empty.profraw; irheat hot irheat-out runs all.profdata",
        0,
        "runs/1.profraw and 69 more",
    );
    project.expect(
        "cp runs/1.profraw runs/again.profraw; irheat hot irheat-out runs",
        0,
        "again.profraw holds the same counts as runs/1.profraw",
    );
    assert_eq!(odd("runs"), 35 * 35 + 1);
    project.expect(
        "head -c 200 runs/1.profraw > runs/cut.profraw; irheat hot irheat-out runs",
        1,
        "cut.profraw",
    );
}
