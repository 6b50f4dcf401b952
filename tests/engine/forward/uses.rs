//! Each use of an alloca whose source is in its own address space.

use crate::forward::{COPY, assert_declines, assert_forwards, assert_holds, assert_keeps};

/// The last read has an unknown index, so that LLVM has no other way to be rid of the alloca.
fn module(code: &str) -> String {
    format!(
        "@g = external constant [32 x i8], align 4
declare void @any(ptr)
declare void @looks(ptr readonly captures(none))
declare void @looks_in_old_words(ptr nocapture readonly)
declare void @keeps(ptr readonly)
declare void @takes(ptr captures(none))
declare void @pure(ptr captures(none)) #0
declare void @impure(ptr captures(none)) #1
declare void @many(...)
define i8 @f(i64 %i, i1 %c, ptr %p) {{
entry:
  %a = alloca [32 x i8], align 4
  {}
  %at = getelementptr i8, ptr %a, i64 %i
  %v = load i8, ptr %at
  ret i8 %v
}}
attributes #0 = {{ memory(argmem: read) }}
attributes #1 = {{ memory(read, argmem: readwrite) }}",
        code.replace("COPY", COPY)
    )
}

#[test]
fn the_copy_and_the_lifetime_markers_go() {
    let text = assert_forwards(&module(
        "call void @llvm.lifetime.start.p0(ptr %a)
  COPY
  br i1 %c, label %stop, label %go
stop:
  call void @llvm.lifetime.end.p0(ptr %a)
  ret i8 0
go:",
    ));
    assert_holds(
        &text,
        &["entry:\n  br i1", "stop:\n  ret", "i8, ptr @g, i64 %i"],
    );
}

#[test]
fn reads_are_forwarded() {
    for code in [
        "call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 32, i1 false)",
        "call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %a, i64 %i, i1 false)",
        "call void @looks(ptr %a)",
        "call void @looks_in_old_words(ptr %a)",
        "call void @pure(ptr %a)",
        "call void @takes(ptr readonly %a)",
        "call void @takes(ptr %a) #0",
        "call void @any(ptr byval([32 x i8]) %a)",
        "call void (...) @many(i32 1, ptr readonly captures(none) %a)",
        "call void %p(ptr readonly captures(none) %a)",
        "%s = select i1 %c, ptr %a, ptr %p\n  call void @looks(ptr %s)",
        "%b = bitcast ptr %a to ptr\n  call void @looks(ptr %b)",
        "%b = addrspacecast ptr %a to ptr addrspace(1)\n  %w = load i8, ptr addrspace(1) %b\n  store i8 %w, ptr %p",
        "br label %loop
loop:
  %now = phi ptr [ %a, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr %now, i64 1
  call void @looks(ptr %now)
  br i1 %c, label %loop, label %done
done:",
    ] {
        assert_forwards(&module(&format!("COPY\n  {code}")));
    }
}

#[test]
fn any_transfer_to_the_start_can_be_the_copy() {
    for code in [
        "call void @llvm.memmove.p0.p0.i32(ptr %a, ptr @g, i32 32, i1 false)",
        "call void @llvm.memcpy.inline.p0.p0.i64(ptr %a, ptr @g, i64 32, i1 false)",
        "call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @g, i64 20, i1 false)",
        "call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @g, i64 %i, i1 false)",
        "%z = getelementptr [32 x i8], ptr %a, i64 0, i64 0
  call void @llvm.memcpy.p0.p0.i64(ptr %z, ptr @g, i64 32, i1 false)",
    ] {
        assert_forwards(&module(code));
    }
}

#[test]
fn any_other_use_is_pointed_at() {
    for (code, reason) in [
        ("store i8 1, ptr %a", "written to again"),
        (
            "%old = atomicrmw add ptr %a, i32 1 seq_cst",
            "written to again",
        ),
        (
            "call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 %i, i1 false)",
            "written to again",
        ),
        (
            "call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %p, i64 %i, i1 false)",
            "written to again",
        ),
        (
            "call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @g, i64 %i, i1 false)",
            "written to again",
        ),
        ("store ptr %a, ptr %p", "escapes"),
        ("%w = load volatile i8, ptr %a", "volatile"),
        ("%w = load atomic i8, ptr %a seq_cst, align 1", "atomic"),
        ("call void @any(ptr %a)", "may write"),
        ("call void @takes(ptr %a)", "may write"),
        ("call void @impure(ptr %a)", "may write"),
        ("call void @keeps(ptr %a)", "may keep"),
        (
            "call void @takes(ptr %p) [ \"x\"(ptr %a) ]",
            "not a plain read",
        ),
    ] {
        assert_keeps(&module(&format!("COPY\n  {code}")), reason, code);
    }
    for (code, then, reason) in [
        ("%n = ptrtoint ptr %a to i64", "i64 %n", "escapes"),
        ("%n = icmp ult ptr %p, %a", "i1 %n", "compared"),
        (
            "%n = getelementptr i8, ptr %a, <2 x i64> <i64 1, i64 2>",
            "<2 x ptr> %n",
            "not a plain read",
        ),
    ] {
        assert_keeps(
            &module(&format!("COPY\n  {code}\n  store {then}, ptr %p")),
            reason,
            code,
        );
    }
}

#[test]
fn a_write_through_a_derived_pointer_is_found() {
    let code = "COPY
  %b = getelementptr i8, ptr %a, i64 4
  %s = select i1 %c, ptr %p, ptr %b
  store i8 1, ptr %s";
    assert_keeps(&module(code), "written to again", "store i8 1");
}

#[test]
fn a_copy_that_may_miss_the_start_stays() {
    for to in [
        "getelementptr i8, ptr %a, i64 4",
        "select i1 %c, ptr %a, ptr %p",
    ] {
        let copy = "call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr @g, i64 20, i1 false)";
        assert_keeps(&module(&format!("%to = {to}\n  {copy}")), "its start", copy);
    }
}

#[test]
fn volatile_transfers_stay() {
    assert_keeps(
        &module(&COPY.replace("false", "true")),
        "volatile",
        "i1 true",
    );
    let read = "COPY\n  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %a, i64 32, i1 true)";
    assert_declines(&module(read), "volatile", "i1 true");
}
