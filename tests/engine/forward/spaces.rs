//! A source in another address space than the alloca's.

use crate::forward::{
    assert_declines, assert_forwards, assert_holds, assert_keeps, forward, llvm_keeps,
};

const AMDGPU: &str = "amdgcn-amd-amdhsa";

/// `P5` is short for the alloca's type.
fn module(triple: &str, code: &str) -> String {
    format!(
        "target triple = \"{triple}\"
@g = external addrspace(4) constant [32 x i8], align 4
declare void @looks(P5 readonly captures(none))
define i8 @f(i32 %i, i1 %c, ptr %out, P5 %p) {{
entry:
  %a = alloca [32 x i8], align 4, addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(P5 %a, ptr addrspace(4) @g, i64 32, i1 false)
  %at = getelementptr inbounds i8, P5 %a, i32 %i
  {code}
  ret i8 %v
}}"
    )
    .replace("P5", "ptr addrspace(5)")
}

#[test]
fn derived_pointers_take_the_sources_space() {
    let code = "%same = bitcast P5 %at to P5
  br i1 %c, label %side, label %join
join:
  %phi = phi P5 [ %deep, %side ], [ %same, %entry ]
  %either = select i1 %c, P5 %phi, P5 %a
  %v = load i8, P5 %either
  br label %done
side:
  %deep = getelementptr i8, P5 %same, i32 1
  br label %join
done:";
    let expected = [
        "%at = getelementptr inbounds i8, ptr addrspace(4) @g, i32 %i",
        "phi ptr addrspace(4) [ %deep, %side ], [ %at, %entry ]",
        "select i1 %c, ptr addrspace(4) %phi, ptr addrspace(4) @g",
    ];
    assert_holds(&assert_forwards(&module("", code)), &expected);
}

#[test]
fn a_transfer_is_renamed_and_declared_once() {
    let code = "call void @llvm.memcpy.p0.p5.i32(ptr %out, P5 nonnull align 4 %a, i32 %i, i1 false)
  call void @llvm.memcpy.p0.p5.i32(ptr %out, P5 %at, i32 %i, i1 false)
  call void @llvm.memmove.p5.p5.i32(P5 %p, P5 %at, i32 %i, i1 false)
  call void @llvm.memcpy.inline.p0.p5.i64(ptr %out, P5 %at, i64 16, i1 false)
  %v = load i8, P5 %at";
    let expected = [
        "@llvm.memcpy.p0.p4.i32(ptr %out, ptr addrspace(4) align 4 @g,",
        "declare void @llvm.memcpy.p0.p4.i32(",
        "declare void @llvm.memmove.p5.p4.i32(",
        "declare void @llvm.memcpy.inline.p0.p4.i64(",
    ];
    let text = module("", code);
    assert_holds(&assert_forwards(&text), &expected);
    assert_forwards(&format!(
        "{text}\ndeclare void @llvm.memcpy.p0.p4.i32(ptr, ptr addrspace(4), i32, i1)"
    ));
}

#[test]
fn a_cast_stays_only_where_the_target_allows_it() {
    let cast = |to: u32| {
        format!(
            "%to = addrspacecast P5 %at to ptr addrspace({to})\n  %v = load i8, ptr addrspace({to}) %to"
        )
    };
    assert_holds(
        &assert_forwards(&module("", &cast(4))),
        &["load i8, ptr addrspace(4) %at"],
    );
    assert_keeps(&module("", &cast(0)), "from address space 4 to 0", "%to");
    for to in [0, 1, 6, 7, 999] {
        let text = assert_forwards(&module(AMDGPU, &cast(to)));
        assert_holds(&text, &["addrspacecast ptr addrspace(4) %at"]);
    }
    for to in [2, 3] {
        assert_keeps(&module(AMDGPU, &cast(to)), "no cast", "%to");
    }
    let back = "%flat = addrspacecast P5 %at to ptr
  %on = getelementptr i8, ptr %flat, i32 %i
  %back = addrspacecast ptr %on to P5
  %v = load i8, P5 %back";
    assert_keeps(&module(AMDGPU, back), "from address space 4 to 5", "%back");
}

#[test]
fn after_a_cast_any_pointer_can_be_merged_in() {
    let phi = "%flat = addrspacecast P5 %at to ptr
  br i1 %c, label %side, label %join
side:
  %other = load ptr, ptr %out
  br label %join
join:
  %phi = phi ptr [ %other, %side ], [ %flat, %entry ]
  %v = load i8, ptr %phi";
    assert_holds(
        &assert_forwards(&module(AMDGPU, phi)),
        &["%phi = phi ptr [ %other"],
    );
    // LLVM keeps this one, though the select's type does not change either.
    let select = "%flat = addrspacecast P5 %at to ptr
  %either = select i1 %c, ptr %flat, ptr %out
  %v = load i8, ptr %either";
    assert_eq!(forward(&module(AMDGPU, select)).forwarded.len(), 1);
}

#[test]
fn a_merge_that_cannot_move_leaves_the_function_untouched() {
    let phi = |other: &str| {
        let code = format!(
            "%loaded = load P5, ptr %out
  br i1 %c, label %side, label %join
side:
  store i8 0, ptr %out
  br label %join
join:
  %phi = phi P5 [ {other}, %side ], [ %at, %entry ]
  %v = load i8, P5 %phi"
        );
        module(AMDGPU, &code)
    };
    assert_keeps(&phi("%p"), "merged", "%phi");
    assert_keeps(&phi("null"), "merged", "%phi");
    // LLVM 22 forwards this one, and makes a phi that its verifier rejects.
    assert_declines(&phi("%loaded"), "merged", "%phi");
    let select = "%either = select i1 %c, P5 %at, P5 %p\n  %v = load i8, P5 %either";
    assert_keeps(&module("", select), "merged", "%either");
    let carried = "br label %loop
loop:
  %now = phi P5 [ %at, %entry ], [ %next, %loop ]
  %next = getelementptr i8, P5 %now, i32 1
  %v = load i8, P5 %now
  br i1 %c, label %loop, label %done
done:";
    assert_keeps(&module("", carried), "round a loop", "%now = phi");
    let call = "call void @looks(P5 %at)\n  %v = load i8, P5 %at";
    assert_keeps(&module("", call), "own address space", "@looks");
}

#[test]
fn a_gpus_constant_spaces_need_no_attributes() {
    for (triple, space, is_constant) in [
        (AMDGPU, 4, true),
        (AMDGPU, 6, true),
        (AMDGPU, 1, false),
        ("nvptx64-nvidia-cuda", 4, true),
        ("x86_64-unknown-linux-gnu", 4, false),
    ] {
        let text = format!(
            "target triple = \"{triple}\"
define i8 @f(ptr addrspace({space}) dereferenceable(32) %p, i32 %i) {{
  %a = alloca [32 x i8], align 1, addrspace(5)
  call void @llvm.memcpy.p5.p{space}.i64(ptr addrspace(5) %a, ptr addrspace({space}) %p, i64 32, i1 false)
  %at = getelementptr i8, ptr addrspace(5) %a, i32 %i
  %v = load i8, ptr addrspace(5) %at
  ret i8 %v
}}"
        );
        assert_eq!(
            forward(&text).forwarded.len(),
            usize::from(is_constant),
            "{text}"
        );
        assert_eq!(llvm_keeps(&text), !is_constant, "{text}");
    }
}

#[test]
fn a_cast_of_the_source_is_looked_through() {
    let text = module("", "%v = load i8, P5 %at").replace(
        "p4.i64(ptr addrspace(5) %a, ptr addrspace(4) @g",
        "p0.i64(ptr addrspace(5) %a, ptr addrspacecast (ptr addrspace(4) @g to ptr)",
    );
    assert_holds(
        &assert_forwards(&text),
        &["i8, ptr addrspace(4) @g, i32 %i"],
    );
}
