//! The names of what compilers mangle in less common ways.

use serde_json::json;

use crate::builds::{Project, column};

const SHAPES: &str = "
namespace geometry {
struct Box { int side; int area() const; Box(int); };
int Box::area() const { return side * side; }
Box::Box(int side) : side(side) {}
template <class T> T twice(T it) { return it + it; }
template int twice(int);
template float twice(float);
int volume(Box a, Box b) { return a.side * b.side; }
}
int perimeter(int side) { return 4 * side; }
";

#[test]
fn functions_of_a_cpp20_module_and_for_msvc_have_their_names() {
    let module = format!("export module shapes.plane:boxes;\nexport {{ {SHAPES} }}");
    let project = Project::with(&[("a.cpp", SHAPES), ("a.cppm", &module)]);
    for arguments in ["-std=c++20 a.cppm", "--target=x86_64-pc-windows-msvc a.cpp"] {
        project.run(&format!("clang++ -O1 -S -emit-llvm {arguments} -o a.ll"));
        let names = column(
            &project.json("irheat counts a.ll --json")["functions"],
            "short_name",
        );
        for name in [
            "Box::area",
            "Box::Box",
            "twice<int>",
            "twice<float>",
            "volume",
            "perimeter",
        ] {
            assert!(
                names.as_array().unwrap().contains(&json!(name)),
                "{name} in {names}"
            );
        }
        for name in ["area", "geometry::Box::area", "geometry::volume"] {
            project.run(&format!("irheat cfg a.ll --function {name}"));
        }
    }
}

#[test]
fn a_rust_generics_instances_are_told_apart_by_their_types() {
    let source = "#[inline(never)] fn keep<T>(it: T) { std::hint::black_box(it); }
                  fn main() { keep(1_u8); keep(vec![1.5_f32]); }";
    let project = Project::with(&[("app.rs", source)]);
    for flags in [
        "-Cdebuginfo=line-tables-only",
        "-Csymbol-mangling-version=v0",
    ] {
        project.run(&format!("rustc -O --emit=llvm-ir {flags} app.rs"));
        let names = column(
            &project.json("irheat counts app.ll --json")["functions"],
            "short_name",
        );
        for name in ["keep<u8>", "keep<Vec>"] {
            assert!(
                names.as_array().unwrap().contains(&json!(name)),
                "{name} in {names}"
            );
        }
    }
}
