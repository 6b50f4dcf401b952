//! Numbered values, debug info, and IR that is old, odd, huge or damaged.

use irheat::internals::workspace;
use irheat::{Weighting, Workspace};

use crate::forward::{COPY, assert_declines, assert_holds, copies, forward, open};

const GLOBAL: &str = "@g = private constant [32 x i8] zeroinitializer\n";

const NUMBERED: &str = "%2 = type { i8, i8 }
%3 = type { %2, [30 x i8] }
@g = private constant %3 zeroinitializer
@jump = constant ptr blockaddress(@f, %7)
declare %2 @pair(%2)
define %2 @f(i1 %0) {
  %2 = alloca %3
  %3 = alloca %2
  call void @llvm.memcpy.p0.p0.i64(ptr %2, ptr @g, i64 32, i1 false)
  %4 = getelementptr inbounds %3, ptr %2, i32 0, i32 0
  %5 = load %2, ptr %4
  %6 = icmp eq ptr null, %3
  indirectbr ptr blockaddress(@f, %7), [label %7]

7:                                                ; preds = %1
  %8 = phi %2 [ %5, %1 ]
  %9 = call %2 @pair(%2 %8)
  %\"3\" = insertvalue { %2, %3 } poison, %2 %9, 0
  ret %2 %9
}
";

#[test]
fn values_and_blocks_are_renumbered_and_types_are_not() {
    let expected = "@jump = constant ptr blockaddress(@f, %6)
declare %2 @pair(%2)
define %2 @f(i1 %0) {
  %2 = alloca %2
  %3 = getelementptr inbounds %3, ptr @g, i32 0, i32 0
  %4 = load %2, ptr %3
  %5 = icmp eq ptr null, %2
  indirectbr ptr blockaddress(@f, %6), [label %6]

6:                                                ; preds = %1
  %7 = phi %2 [ %4, %1 ]
  %8 = call %2 @pair(%2 %7)
  %\"3\" = insertvalue { %2, %3 } poison, %2 %8, 0
  ret %2 %8
}
";
    assert_holds(&forward(NUMBERED).text, &[expected]);
}

#[test]
fn debug_info_follows_the_source() {
    for records in [
        "#dbg_declare(ptr %a, !4, !DIExpression(), !5)
  #dbg_value(!DIArgList(ptr %a, ptr %at), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_minus), !5)
  #dbg_assign(i1 poison, !4, !DIExpression(), !6, ptr %a, !DIExpression(), !5)",
        "call void @llvm.dbg.declare(metadata ptr %a, metadata !4, metadata !DIExpression()), !dbg !5",
    ] {
        let text = format!(
            "@g = addrspace(1) constant [32 x i8] zeroinitializer
define i8 @f() !dbg !3 {{
  %a = alloca [32 x i8], !DIAssignID !6
  %at = getelementptr i8, ptr %a, i64 1
  {records}
  call void @llvm.memcpy.p0.p1.i64(ptr %a, ptr addrspace(1) @g, i64 32, i1 false), !dbg !5, !DIAssignID !6
  %v = load i8, ptr %at
  ret i8 %v
}}
!llvm.dbg.cu = !{{!0}}
!llvm.module.flags = !{{!2}}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: \"table.c\", directory: \"\")
!2 = !{{i32 2, !\"Debug Info Version\", i32 3}}
!3 = distinct !DISubprogram(name: \"f\", file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: \"a\", scope: !3)
!5 = !DILocation(line: 7, scope: !3)
!6 = distinct !DIAssignID()"
        );
        let outcome = forward(&text);
        assert_holds(&outcome.text, &["ptr addrspace(1) @g, "]);
        assert_eq!(outcome.forwarded[0].copy.place.as_deref(), Some("table.c:7"));
    }
}

#[test]
fn orders_of_uses_are_dropped() {
    let text = format!(
        "{GLOBAL}define i8 @f() {{
  %a = alloca [32 x i8]
  {COPY}
  %v = load i8, ptr %\"a\"
  ret i8 %v
  uselistorder ptr %a, {{ 1, 0 }}
}}"
    );
    assert_holds(
        &forward(&text).text,
        &["{\n  %v = load i8, ptr @g\n  ret i8 %v\n}"],
    );
}

#[test]
fn typed_pointers_are_declined() {
    let text = format!(
        "{GLOBAL}define void @f() {{
  %a = alloca [32 x i8]
  %b = bitcast [32 x i8]* %a to i8*
  call void @llvm.memcpy.p0i8.p0i8.i64(i8* %b, i8* getelementptr inbounds ([32 x i8], [32 x i8]* @g, i32 0, i32 0), i64 32, i1 false)
  ret void
}}
declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)"
    );
    assert_declines(&text, "typed pointers", "memcpy");
}

#[test]
fn a_dump_of_one_function_is_declined() {
    let text = format!(
        "; *** IR Dump After SROAPass on f ***
define void @f(ptr noalias readonly dereferenceable(32) %p) {{
  %a = alloca [32 x i8]
  {}
  ret void
}}",
        COPY.replace("@g", "%p")
    );
    let found = copies(&open(&text)).remove(0);
    assert!(found.obstacle.unwrap().reason.contains("single functions"));
}

#[test]
fn a_chain_of_100_000_steps_is_forwarded() {
    let step = |at: u32| format!("  %{} = getelementptr i8, ptr %{at}, i64 %i\n", at + 1);
    let text = format!(
        "@g = addrspace(1) constant [32 x i8] zeroinitializer
define i8 @f(i64 %i) {{
  %1 = alloca [32 x i8]
  call void @llvm.memcpy.p0.p1.i64(ptr %1, ptr addrspace(1) @g, i64 32, i1 false)
{}  %v = load i8, ptr %100001
  ret i8 %v
}}",
        (1..=100_000).map(step).collect::<String>()
    );
    assert_holds(
        &forward(&text).text,
        &["%v = load i8, ptr addrspace(1) %100000\n"],
    );
}

#[test]
fn types_may_nest_to_any_depth_or_hold_themselves() {
    let obstacle = |outside: &str, slot: &str| {
        let text = format!(
            "{outside}\n{GLOBAL}define void @f() {{\n%a = alloca {slot}, align 1\n{COPY}\nret void\n}}"
        );
        copies(&open(&text)).remove(0).obstacle
    };
    let deep = format!("{}i8{}", "[1 x {".repeat(20_000), "}]".repeat(20_000));
    assert_eq!(obstacle("", &deep), None);
    for slot in ["%t", "[18446744073709551615 x i64]", "<vscale x 4 x i32>"] {
        assert!(
            obstacle("%t = type { %t }", slot)
                .unwrap()
                .reason
                .contains("its size")
        );
    }
}

#[test]
fn damage_never_causes_a_panic() {
    let words: Vec<&str> = NUMBERED.split_inclusive([' ', '\n', '(']).collect();
    for position in 0..words.len() {
        for word in [
            "",
            "%2 ",
            "%4 ",
            ", ",
            "ptr ",
            "addrspace(",
            "%0 = ",
            "getelementptr ",
            "-1 ",
        ] {
            let mut damaged = words.clone();
            damaged[position] = word;
            let mut workspace = Workspace::new();
            if workspace.open("in.ll", damaged.concat().as_bytes()).is_ok()
                && let Ok(all) = workspace::forward_all(&mut workspace, Weighting::Observed)
            {
                assert!(all.copies.len() <= 1);
            }
        }
    }
}
