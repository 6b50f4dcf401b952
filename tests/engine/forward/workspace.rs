//! The ranking, and one forwarding at a time.

use irheat::internals::share::Rewrite;
use irheat::internals::workspace;
use irheat::{Query, Weighting};

use crate::forward::{assert_holds, copies, forward, open, opt};
use crate::support::Project;

fn in_f(alloca: &str) -> Rewrite {
    Rewrite::new(&["forward", "f", alloca])
}

/// `%2` is a copy of `%1`, and `%3` escapes.
fn function(name: &str, size: u32, profile: &str) -> String {
    let copy = |to, from| {
        format!("call void @llvm.memcpy.p0.p0.i64(ptr {to}, ptr {from}, i64 {size}, i1 false)")
    };
    format!(
        "define ptr @{name}() {profile} {{
  %1 = alloca [{size} x i8]
  %2 = alloca [{size} x i8]
  %3 = alloca [{size} x i8]
  {}\n  {}\n  {}
  br label %4
4:
  ret ptr %3
}}\n",
        copy("%1", "@g"),
        copy("%2", "%1"),
        copy("%3", "@g"),
    )
}

fn module(file: &str, functions: &[String]) -> String {
    format!(
        "; ModuleID = '{file}'\nsource_filename = \"{file}\"\n@g = external constant [99 x i8]\n{}
!0 = !{{!\"function_entry_count\", i64 10}}\n!1 = !{{!\"function_entry_count\", i64 0}}\n",
        functions.concat()
    )
}

#[test]
fn copies_rank_by_the_bytes_that_they_moved() {
    let functions = [
        function("never", 99, "!prof !1"),
        function("unknown", 50, ""),
        function("often", 16, "!prof !0"),
    ];
    let found = copies(&open(&module("a.c", &functions)));
    let rows = found.iter().filter(|it| it.obstacle.is_none());
    let rows: Vec<_> = rows
        .map(|it| (&*it.function, it.bytes, it.executions.map(|it| it.count)))
        .collect();
    assert_eq!(
        rows,
        [
            ("often", Some(16), Some(10)),
            ("unknown", Some(50), None),
            ("never", Some(99), Some(0))
        ]
    );
    let obstacle = found[1].obstacle.as_ref().unwrap();
    assert_eq!(
        (
            obstacle.at.block.as_u32(),
            &*obstacle.at.label,
            &*obstacle.instruction
        ),
        (1, "4", "ret ptr %3")
    );
}

#[test]
fn each_forwarding_takes_the_names_that_the_last_one_left() {
    let modules = ["f", "h"].map(|name| module(name, &[function(name, 16, "!prof !0")]));
    let mut workspace = open(&modules.concat());
    let names = |workspace: &_| {
        Vec::from_iter(
            copies(workspace)
                .iter()
                .map(|it| format!("{} {}", it.function, it.alloca)),
        )
    };
    let before = copies(&workspace);
    for (alloca, message) in [
        ("3", "its address escapes"),
        ("2", "copies no constant memory"),
    ] {
        assert_holds(
            &workspace::rewrite(&mut workspace, &in_f(alloca))
                .unwrap_err()
                .to_string(),
            &[message],
        );
    }
    assert_eq!(copies(&workspace), before);

    let edit = workspace::rewrite(&mut workspace, &in_f("1")).unwrap();
    assert_eq!(edit.summary.object, "`@g` to the readers of `%1` in `f`");
    assert_eq!(names(&workspace), ["f %1", "f %2", "h %1", "h %3"]);
    workspace::rewrite(&mut workspace, &in_f("1")).unwrap();
    assert_eq!(names(&workspace), ["f %1", "h %1", "h %3"]);
    let counts = workspace.counts(&Query::new().function("f")).unwrap();
    assert!(counts[0].blocks.iter().all(|it| it.count == Some(10)));

    let error = workspace::forward_all(&mut workspace, Weighting::Observed).unwrap_err();
    assert_holds(&error.to_string(), &["expected one module"]);
    workspace.files_mut().close("in.ll").unwrap();
    assert!(workspace::constant_copies(&workspace, Weighting::Observed).is_err());
}

#[test]
fn a_copy_of_a_copy_is_forwarded_too_and_listed_by_its_first_name() {
    let outcome = forward(&module("a.c", &[function("f", 16, "")]));
    let names: Vec<&str> = outcome.forwarded.iter().map(|it| &*it.alloca).collect();
    assert_eq!(names, ["%1", "%2"]);
    assert_eq!(outcome.text.matches("alloca").count(), 1);
}

#[test]
fn allocas_that_share_a_long_web_are_not_each_followed_through_it() {
    let link = |n: usize| {
        format!(
            "%a{n} = alloca [16 x i8]
call void @llvm.memcpy.p0.p0.i64(ptr %a{n}, ptr @g, i64 16, i1 false)
%s{} = select i1 %c, ptr %a{n}, ptr %s{n}\n",
            n + 1
        )
    };
    let links: String = (0..3000).map(link).collect();
    let function = format!("define void @f(i1 %c, ptr %s0) {{\n{links}ret void\n}}\n");
    let found = copies(&open(&module("a.c", &[function])));
    let reasons: Vec<_> = found.iter().filter_map(|it| it.obstacle.as_ref()).collect();
    assert!(
        !reasons.is_empty()
            && reasons
                .iter()
                .all(|it| it.reason.contains("too many allocas"))
    );
    assert!(reasons.len() < 2000);
}

#[test]
fn a_contextual_profile_still_fits() {
    let plain = "@g = addrspace(1) constant [32 x i8] zeroinitializer
define i8 @f(i1 %c) {
  %a = alloca [32 x i8]
  call void @llvm.memcpy.p0.p1.i64(ptr %a, ptr addrspace(1) @g, i64 32, i1 false)
  %b = getelementptr i8, ptr %a, i64 1
  %either = select i1 %c, ptr %a, ptr %b
  %v = load i8, ptr %either
  ret i8 %v
}";
    let counted = Project::with(&[("in.ll", plain)])
        .run("opt -S -passes=ctx-instr-gen,assign-guid -profile-context-root=f in.ll");
    let mut workspace = open(&counted);
    let guid = irheat::internals::ir::read_modules("in.ll", &counted).unwrap()[0].functions[0].guid;
    let profile =
        format!("Contexts:\n  - Guid: {guid}\n    TotalRootEntryCount: 9\n    Counters: [9, 2]\n");
    workspace.open("f.yaml", profile.as_bytes()).unwrap();
    assert_eq!(copies(&workspace)[0].executions, Some(9.into()));
    workspace::rewrite(&mut workspace, &in_f("a")).unwrap();
    let annotated = opt(
        "verify",
        &String::from_iter(
            workspace::annotate(&workspace, Weighting::Observed)
                .unwrap()
                .text
                .pieces(),
        ),
    );
    assert_holds(
        &annotated,
        &[
            "ptr addrspace(1) %b, !prof",
            "!\"branch_weights\", i32 2, i32 7",
        ],
    );
}
