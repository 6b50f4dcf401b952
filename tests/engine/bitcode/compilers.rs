//! What clang and rustc write.

use crate::bitcode::compare::{Seen, Text, with_llvm_dis};
use crate::support::Project;

fn compile(source: &str, command: &str) -> Seen {
    let project = Project::of_fixtures(&[source]);
    project.run(&format!("{command} {source} -o out.bc"));
    with_llvm_dis(&project.path("out.bc"), Text::AsWritten)
}

#[test]
fn c_reads_as_llvm_dis_prints_it() {
    compile("sample.c", "clang -c -emit-llvm -O0 -g").assert_has("alloca #dbg_declare indirectbr");
    let named = "clang -c -flto=thin -O2 -g -fno-discard-value-names";
    let seen = compile("sample.c", named);
    seen.assert_has("phi switch atomicrmw #dbg_value #dbg_label");
    assert!(seen.inlined_lines > 0);
    compile("sample.c", "clang -c -emit-llvm -O3 -ffast-math").assert_has("select fcmp");
}

#[test]
fn cpp_with_exceptions_reads_as_llvm_dis_prints_it() {
    for level in ["-O0 -g", "-O2 -gline-tables-only"] {
        let clang = |target| format!("clang++ -c -flto=thin {level} --target={target}");
        for target in ["x86_64-linux-gnu", "arm64e-apple-macos14"] {
            compile("sample.cpp", &clang(target)).assert_has("invoke landingpad resume");
        }
        let seen = compile("sample.cpp", &clang("i686-pc-windows-msvc"));
        seen.assert_has("catchswitch catchpad catchret cleanuppad cleanupret");
    }
}

#[test]
fn rust_reads_as_llvm_dis_prints_it() {
    let project = Project::of_fixtures(&["sample.rs"]);
    for level in [0, 3] {
        project.run(&format!(
            "rustc --edition 2021 --crate-type lib --emit llvm-bc -g -Copt-level={level} sample.rs"
        ));
        let seen = with_llvm_dis(&project.path("sample.bc"), Text::AsWritten);
        seen.assert_has("invoke landingpad extractvalue #dbg_declare");
        assert!(
            seen.instructions > 500 && seen.inlined_lines > 100,
            "{seen:?}"
        );
    }
}
