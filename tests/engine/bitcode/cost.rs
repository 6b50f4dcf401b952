//! What counts toward a block's cost, in text and in bitcode.

use irheat::internals::share::{Link, View};
use irheat::internals::view::{Admission, Search, Viewer};

use crate::support::Project;

/// Its three blocks have 2, 1 and 2 instructions that become machine code.
const PADDED: &str = r#"
@__profn_f = private constant [1 x i8] c"f"
define float @f(i1 %c, i32 %n) {
entry:
  call void @llvm.instrprof.increment(ptr @__profn_f, i64 7, i32 2, i32 0)
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i32 %n, ptr %slot
  %phi = freeze i1 %c
  br i1 %phi, label %then, label %done
then:
  call void @llvm.instrprof.increment(ptr @__profn_f, i64 7, i32 2, i32 1)
  %token = call ptr @llvm.invariant.start.p0(i64 4, ptr %slot)
  tail call void @llvm.assume(i1 %c)
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  call void @llvm.pseudoprobe(i64 1, i64 1, i32 0, i64 -1)
  call void @llvm.invariant.end.p0(ptr %token, i64 4, ptr %slot)
  br label %done
done:
  %bits = phi i32 [ 0, %entry ], [ %n, %then ]
  %real = bitcast i32 %bits to float
  %alloca = call float @llvm.sqrt.f32(float %real)
  call void @llvm.lifetime.end.p0(ptr %slot)
  ret float %alloca
}
!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
"#;

#[test]
fn what_becomes_no_machine_code_is_listed_and_costs_nothing() {
    let project = Project::with(&[("f.ll", PADDED), ("f.proftext", ":ir\nf\n7\n2\n10\n4\n")]);
    project.run("llvm-as f.ll");
    for module in ["f.ll", "f.bc"] {
        let report = project.json(&format!("irheat hot {module} f.proftext --json"));
        assert_eq!(report["functions"][0]["self"], 10 * 2 + 4 + 10 * 2);

        let mut viewer = Viewer::default();
        for name in [module, "f.proftext"] {
            viewer.open(name, project.bytes(name), Admission::Sum);
        }
        let link = Link::from(View::from_fragment("function=f&block=2"));
        let subject = viewer.show(&link, &Search::default()).unwrap().subject;
        let lines = subject.unwrap().block.unwrap().lines;
        assert_eq!(lines.len(), 5, "{module}");
        assert!(lines[0].0.text.starts_with("%bits = phi"), "{module}");
    }
}
