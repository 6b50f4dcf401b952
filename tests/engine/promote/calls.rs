//! Each way to write a call and its target, and each reason to refuse one.

use crate::promote::{LOOP, OUTPUTS, Project, guid};

const FILES: &str = "old.ll old.yaml";
const ONE: &str = "--function run --target one";
const CALL: &str = "call i32 %f(i32 %i)";
const HEADER: &str = "define i32 @one(i32 %n) alwaysinline";
const MARKER: &str = "call void @llvm.instrprof.callsite(ptr @run, i64 2, i32 1, i32 0, ptr %f)";

fn edited(edits: &[(&str, &str)]) -> Project {
    let project = Project::of_loop();
    let edit = |ir: String, (old, new): &(&str, &str)| {
        assert!(ir.contains(old), "{old}");
        ir.replacen(old, new, 1)
    };
    project.write("old.ll", edits.iter().fold(LOOP.to_owned(), edit));
    project
}

/// The new module.
#[track_caller]
fn promoted(edits: &[(&str, &str)]) -> String {
    let project = edited(edits);
    project.promote(FILES, ONE);
    project.read("new.ll")
}

#[track_caller]
fn assert_refused(project: &Project, files: &str, reason: &str) {
    project.expect(
        &format!("irheat promote {files} {ONE} {OUTPUTS}"),
        1,
        reason,
    );
    assert!(!project.path("new.ll").exists() && !project.path("new.ctxprofdata").exists());
    assert!(
        project
            .run(&format!("irheat promote {files}"))
            .contains(reason)
    );
}

#[test]
fn the_direct_call_is_a_copy_of_the_indirect_one() {
    for (header, call) in [
        (
            "i32 @one(i32 %n)",
            "tail call noundef range(i32 0, 3) i32 %f(i32 signext %i) nounwind",
        ),
        (
            "fastcc i32 @one(i32 %n)",
            "notail call fastcc i32 %f(i32 %i)",
        ),
        ("cc 10 i32 @one(i32 %n)", "call cc10 i32 %f(i32 %i)"),
        (
            "i32 @one(i32 %n, ...)",
            "call i32 (i32, ...) %f(i32 %i, ptr %f, double 1.0)",
        ),
        (
            "i32 @one(i32 %n)",
            "call i32 (i32) %f(i32 %i) [ \"deopt\"(ptr %f) ]",
        ),
        (
            "i32 @one(ptr byval([2 x i8]) %n)",
            "call i32 %f(ptr byval([2 x i8]) align 4 %slot)",
        ),
        (
            "i32 @one({i32,<2 x i8>} %n)",
            "call i32 %f({ i32, <2 x i8> } zeroinitializer)",
        ),
        (
            "i32 @one(ptr %n, i8* %m)",
            "call i32 %f(i32 (i32)* %f, ptr %slot)",
        ),
    ] {
        let ir = promoted(&[(HEADER, &format!("define {header}")), (CALL, call)]);
        assert!(ir.contains(&call.replace("%f(", "@one(")), "{ir}");
        assert!(ir.contains(call), "{ir}");
    }
}

#[test]
fn a_named_result_type_is_not_the_pointer() {
    let ir = promoted(&[
        (
            HEADER,
            "%pair = type { i32, i32 }\ndefine %pair @one(i32 %n, ...)",
        ),
        ("ret i32 1", "ret %pair zeroinitializer"),
        (CALL, "extractvalue %pair %both, 0"),
        (
            "%step =",
            "%both = call %pair (i32, ...) %f(i32 %i)\n  %step =",
        ),
    ]);
    assert!(ir.contains("%both = phi %pair [ %icp.indirect,"), "{ir}");
}

#[test]
fn a_result_that_nothing_uses_gets_no_phi() {
    let ir = promoted(&[("%i, %step", "%i, 1")]);
    assert_eq!(ir.matches(" phi ").count(), 1);
}

#[test]
fn numbers_keep_their_meaning_even_if_they_are_not_written() {
    let ir = promoted(&[
        ("%step = ", ""),
        (
            "%next = add i32 %i, %step",
            "%1 = add i32 %0, 0\n  %next = add i32 %i, %1",
        ),
    ]);
    assert!(ir.contains("if.end.icp:\n  phi i32 ["), "{ir}");
}

#[test]
fn names_that_are_taken_or_quoted_do_no_harm() {
    let project = Project::of_loop();
    let ir = LOOP
        .replace("%slot", "%icp.direct")
        .replace("%f", "%\"a; b\"");
    let ir = ir
        .replace("%body", "%\"the body\"")
        .replace("body:", "\"the body\":");
    project.write(
        "old.ll",
        ir.replace("done", "if.end.icp1").replace('\n', "\r\n"),
    );
    project.run(&format!(
        "irheat promote {FILES} {ONE} {OUTPUTS}; sed -i 's/\r//' new.ll"
    ));
    project.assert_llvm_agrees();
    assert!(project.read("new.ll").contains("[ %next, %if.end.icp2 ]"));
}

#[test]
fn what_describes_the_targets_is_dropped_where_it_is_no_longer_true() {
    let nodes =
        "!0 = !{!\"VP\", i32 0, i64 9, i64 7, i64 9}\n!1 = !{ptr @one, ptr @two}\n!2 = !{}\n";
    let ir = promoted(&[
        (CALL, &format!("{CALL}, !prof !0, !callees !1, !other !2")),
        ("declare", &format!("{nodes}declare")),
        (
            "ret i32 %i\n",
            "ret i32 %i\n  uselistorder ptr %f, { 1, 0 }\n",
        ),
    ]);
    assert!(ir.contains("@one(i32 %i), !other !2\n"), "{ir}");
    assert!(ir.contains("%f(i32 %i), !callees !1, !other !2\n"), "{ir}");
}

#[test]
fn a_call_with_no_location_gets_one_under_debug_info() {
    let nodes = "!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: \"loop.c\", directory: \"\")
!2 = !{i32 2, !\"Debug Info Version\", i32 3}
!3 = distinct !DISubprogram(name: \"one\", spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: \"run\", spFlags: DISPFlagDefinition, unit: !0)
declare";
    let ir = promoted(&[
        ("alwaysinline", "!dbg !3"),
        ("noinline", "!dbg !4"),
        ("declare", nodes),
    ]);
    assert!(ir.contains("@one(i32 %i), !dbg !DILocation(line: 0, scope: !4)"));
}

#[test]
fn a_call_that_differs_from_its_target_says_how() {
    for (header, call, reason) in [
        (
            "i32 @one(i64 %n)",
            CALL,
            "the type `i32 (i32)`, but the target `i32 (i64)`",
        ),
        ("i8 @one(i32 %n)", CALL, "but the target `i8 (i32)`"),
        (
            "i32 @one(i32 %n, ...)",
            CALL,
            "but the target `i32 (i32, ...)`",
        ),
        (
            "fastcc i32 @one(i32 %n)",
            CALL,
            "convention `ccc`, but the target `fastcc`",
        ),
        (
            "i32 @one(ptr byval(i8) %n)",
            "call i32 %f(ptr %f)",
            "`byval` on argument 1",
        ),
        (
            "i32 @one(ptr %n)",
            "call i32 %f(ptr sret(i8) %f)",
            "`sret` on argument 1",
        ),
        ("i32 @one(i32 %n) addrspace(1)", CALL, "an address space"),
        (
            "i32 @one(i32 %n)",
            "musttail call i32 %f(i32 %i)",
            "is `musttail`",
        ),
        (
            "i32 @one(i32 %n)",
            "call i32 %f(i32 %i) [ \"ptrauth\"(i32 0, i64 0) ]",
            "\"ptrauth\" bundle",
        ),
    ] {
        let project = edited(&[(HEADER, &format!("define {header}")), (CALL, call)]);
        assert_refused(&project, FILES, reason);
    }
}

#[test]
fn a_call_that_the_optimiser_has_copied_or_merged_is_refused() {
    let copy = format!("done:\n  {MARKER}\n  {CALL}\n");
    assert_refused(&edited(&[("done:\n", &copy)]), FILES, "has copied the call");
    let merged = copy.replace("i32 0, ptr", "i32 %i, ptr");
    assert_refused(&edited(&[("done:\n", &merged)]), FILES, "has merged");
    let counter = "call void @llvm.instrprof.increment(ptr @run, i64 2, i32 2, i32 1)";
    assert_refused(
        &edited(&[(counter, "")]),
        FILES,
        "do not determine how often",
    );
}

#[test]
fn a_function_with_no_markers_is_refused() {
    let project = Project::of_loop();
    project.run("irheat annotate old.ll -o bare.ll");
    let command = format!("irheat promote bare.ll old.yaml {ONE}");
    project.expect(&command, 1, "has no contextual counters of its own");
}

/// `one` is moved to `other.ll`, and `in_its_place` is left.
fn split(linkage: &str, in_its_place: &str) -> Project {
    let start = LOOP.find(HEADER).unwrap();
    let one = &LOOP[start..LOOP.find("define i32 @two").unwrap()];
    let project = edited(&[(one, in_its_place)]);
    let guid = guid("one").cast_signed();
    let one = one.replace("define", &format!("define {linkage}"));
    let one = one.replace("alwaysinline", "!guid !0");
    project.write("other.ll", format!("{one}!0 = !{{i64 {guid}}}\n"));
    project
}

#[test]
fn a_target_of_another_module_is_declared_if_it_can_be() {
    for (linkage, in_its_place, declaration) in [
        ("", "", "declare i32 @one(i32)"),
        ("linkonce_odr", "", "declare extern_weak i32 @one(i32)"),
        (
            "",
            "declare i32 @one(i32 noundef)\n",
            "declare i32 @one(i32 noundef)",
        ),
    ] {
        let project = split(linkage, in_its_place);
        project.run(&format!("irheat promote other.ll {FILES} {ONE} {OUTPUTS}"));
        project.assert_llvm_agrees();
        assert!(project.read("new.ll").contains(declaration));
        project.run("irheat check other.ll new.ll new.ctxprofdata");
    }
    split("", "declare i32 @one(i32)\n").promote(FILES, ONE);

    let all = "other.ll old.ll old.yaml";
    assert_refused(&split("internal", ""), all, "is local to other.ll");
    assert_refused(
        &split("", "@one = internal global i8 0\n"),
        all,
        "has the target's name",
    );
    assert_refused(
        &split("", ""),
        FILES,
        "none of the modules defines or declares",
    );
}
