//! What differs between releases of clang. `./x test` runs this module, and the manual's recipes,
//! under the newest one too.

use serde_json::json;

use crate::recipe::Project;

/// `<iostream>` brings module-level assembly, and the numbers take each spelling of a float.
const PROGRAM: &str = r#"
#include <iostream>
float limit = -__builtin_inff();
__attribute__((noinline)) float share(int n) {
  if (n % 4 == 0) { std::cout << n; return __builtin_nanf(""); }
  return n * (1.0f / 3);
}
extern "C" __attribute__((noinline)) float run(int turns) {
  for (int n = 0; n < turns; n++) limit += share(n);
  return 1.0f / 3;
}
int main(int argc, char **) { run(20 * argc); }
"#;

#[test]
fn cpp_with_streams_is_counted_in_either_kind_of_profile() {
    for roots in ["", "--root run"] {
        let project = Project::with(&[("app.cpp", PROGRAM)]);
        project.run(&format!(
            "irheat cc {roots} -- clang++ -O2 app.cpp -o app; ./app; irheat check irheat-out"
        ));
        assert_eq!(project.drawn("irheat-out", "share"), [5, 15, 20, 20]);
        let header = project.labelled_counts("irheat-out --function run")[1].clone();
        assert_eq!(header, json!(["for.cond", 21]));
    }
}

#[test]
fn bitcode_has_the_counts_that_the_compiler_was_given() {
    let project = Project::with(&[("app.cpp", PROGRAM)]);
    project.run(
        "irheat cc --root run -- clang++ -O2 app.cpp -o app; ./app
         irheat convert irheat-out --to ctxprofdata -o app.ctxprofdata
         clang++ -O2 -g -flto=thin -mllvm -use-ctx-profile=app.ctxprofdata -c app.cpp",
    );
    assert_eq!(
        project.drawn("app.o app.ctxprofdata", "share"),
        [5, 15, 20, 20]
    );
}
