//! Which memory can stand in for an alloca.

use crate::forward::{assert_forwards, assert_holds, assert_keeps, forward, llvm_keeps, opt};

const LINUX: &str = "target triple = \"x86_64-unknown-linux-gnu\"\n";

fn module(outside: &str, parameter: &str, slot: &str, source: &str) -> String {
    let (before, source) = source.rsplit_once('\n').unwrap_or(("", source));
    format!(
        "{outside}
declare void @looks(ptr readonly captures(none))
define void @f(i64 %i, ptr {parameter}) {{
  %a = alloca {slot}
  {before}
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr {source}, i64 %i, i1 false)
  call void @looks(ptr %a)
  ret void
}}"
    )
}

fn from_global(outside: &str, slot: &str, source: &str) -> String {
    module(outside, "%p", slot, source)
}

#[test]
fn memory_that_may_change_is_not_listed() {
    for text in [
        from_global("@g = global [32 x i8] zeroinitializer", "[32 x i8]", "@g"),
        module("", "readonly dereferenceable(32) %p", "[32 x i8]", "%p"),
        module("", "noalias dereferenceable(32) %p", "[32 x i8]", "%p"),
    ] {
        let outcome = forward(&text);
        assert_eq!((outcome.forwarded, outcome.kept), (vec![], vec![]));
        assert!(llvm_keeps(&text));
    }
}

#[test]
fn an_argument_must_be_readable_and_aligned() {
    let text = |attributes| {
        module(
            "",
            &format!("noalias readonly {attributes} %p"),
            "[32 x i8], align 8",
            "%p",
        )
    };
    for attributes in [
        "align 8 dereferenceable(32)",
        "align(16) byval([4 x i64])",
        "align 8 nonnull noundef dereferenceable_or_null(40)",
    ] {
        assert_holds(&assert_forwards(&text(attributes)), &["@looks(ptr %p)"]);
    }
    assert_keeps(&text("align 8 dereferenceable(31)"), "only 31 of", "memcpy");
    assert_keeps(
        &text("align 8 dereferenceable_or_null(32)"),
        "only 0 of",
        "memcpy",
    );
    assert_keeps(&text("align 4 dereferenceable(32)"), "only to 4", "memcpy");
    let parameter = "noalias readonly dereferenceable(64)";
    assert_forwards(&module("", parameter, "[32 x i8]", "%0"));
    let moved = "%q = getelementptr i8, ptr %0, i64 8\n%q";
    assert_keeps(
        &module("", parameter, "[32 x i8]", moved),
        "computed",
        "memcpy",
    );
}

#[test]
fn a_globals_alignment_is_raised_where_the_module_decides_it() {
    let text = |triple: &str, global: &str| {
        let global = global.replace("DATA", "constant [12 x i8] zeroinitializer");
        from_global(
            &format!("{triple}@g = {global}"),
            "[12 x i8], align 8",
            "@g",
        )
    };
    for (triple, global) in [
        (LINUX, "private DATA"),
        (LINUX, "internal unnamed_addr DATA, align 2"),
        (LINUX, "dso_local DATA, section \"s\""),
        (LINUX, "hidden DATA, align 1"),
        ("target triple = \"arm64-apple-macosx\"\n", "DATA, align 1"),
    ] {
        let output = assert_forwards(&text(triple, global));
        let printed = opt("verify", &output);
        let line = printed.lines().find(|it| it.starts_with("@g")).unwrap();
        assert!(line.ends_with(", align 8"), "{line}");
    }
    for global in [
        "DATA, align 1",
        "linkonce_odr dso_local DATA, align 1",
        "private DATA, section \"s\", align 1",
        "external dso_local constant [12 x i8]",
    ] {
        assert_keeps(&text(LINUX, global), "only to 1", "memcpy");
    }
}

#[test]
fn an_offset_counts_against_size_and_alignment() {
    let outside =
        "%row = type { i8, [7 x i32] }\n@g = private constant [3 x %row] zeroinitializer, align 16";
    let text = |source| from_global(outside, "%row, align 16", source);
    let second = "getelementptr inbounds ([3 x %row], ptr @g, i64 0, i64 1)";
    assert_holds(
        &assert_forwards(&text(second)),
        &[&format!("@looks(ptr {second})")],
    );
    let computed =
        "%q = getelementptr %row, ptr @g, i64 3\n  %r = getelementptr i32, ptr %q, i64 -8\n%r";
    assert_holds(&assert_forwards(&text(computed)), &["(i8, ptr @g, i64 64)"]);
    assert_keeps(
        &text("getelementptr (%row, ptr @g, i64 0, i32 1)"),
        "only to 4",
        "memcpy",
    );
    assert_keeps(
        &text("getelementptr (i8, ptr @g, i64 80)"),
        "only 16 of",
        "memcpy",
    );
    assert_keeps(
        &text("getelementptr (i8, ptr @g, i64 -16)"),
        "only 0 of",
        "memcpy",
    );
    assert_keeps(
        &text("%q = getelementptr %row, ptr @g, i64 %i\n%q"),
        "computed",
        "memcpy",
    );
}

#[test]
fn the_whole_alloca_must_be_readable() {
    let global = "@g = external constant [32 x i8], align 4";
    assert_forwards(&from_global(global, "i32, i32 8", "@g"));
    assert_keeps(
        &from_global(global, "[33 x i8]", "@g"),
        "it has 33 bytes",
        "memcpy",
    );
    assert_keeps(
        &from_global(global, "i8, i64 %i", "@g"),
        "its size",
        "alloca",
    );
    let weak = global.replace("external", "extern_weak");
    assert_keeps(
        &from_global(&weak, "[32 x i8]", "@g"),
        "only 0 of",
        "memcpy",
    );
}

/// LLVM gives each type's size and alignment, and the source is made to just fit, or just not.
#[test]
fn types_are_laid_out_as_llvm_lays_them_out() {
    for layout in [
        "",
        "e-p:32:32-p1:16:16-i64:64-i128:128-f80:32-v96:128-a:0:32",
    ] {
        let outside = format!("target datalayout = \"{layout}\"\n%pair = type {{ i8, i64 }}");
        for slot in [
            "[3 x i1]",
            "[3 x i24]",
            "{ i8, i128, i256 }",
            "{ i8, %pair, {}, [0 x double], half }",
            "<{ i8, %pair, <{}>, i16 }>",
            "{ i8, ptr, i8, ptr addrspace(1), ptr addrspace(2) }",
            "{ i8, <3 x float>, <9 x i1> }",
            "[2 x { x86_fp80, i8 }]",
        ] {
            let size = format!("ptrtoint (ptr getelementptr ({slot}, ptr null, i32 1) to i64)");
            let probe = format!(
                "{outside}\ndefine i64 @f(ptr %p) {{\n%a = alloca {slot}\nstore ptr %a, ptr %p\nret i64 {size}\n}}"
            );
            let printed = opt("instcombine", &probe);
            let number = |before: &str| -> u64 {
                let rest = printed.split_once(before).unwrap().1;
                rest.lines().next().unwrap().parse().unwrap()
            };
            let (size, align) = (number("ret i64 "), number(", align "));
            let forwards = |size: u64, align: u64| {
                let global =
                    format!("{outside}\n@g = external constant [{size} x i8], align {align}");
                crate::forward::copies(&crate::forward::open(&from_global(&global, slot, "@g")))[0]
                    .obstacle
                    .is_none()
            };
            assert!(
                forwards(size, align) && !forwards(size - 1, align),
                "{slot} in {layout}"
            );
            assert!(
                align == 1 || !forwards(size, align / 2),
                "{slot} in {layout}"
            );
        }
    }
}
