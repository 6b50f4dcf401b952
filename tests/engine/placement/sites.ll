; Selects, calls, linkages and names.
source_filename = "dir/si-tes.c"
target triple = "x86_64-unknown-linux-gnu"

%pair = type { i32, i32 }
$inline = comdat any

declare i32 @memcmp(ptr, ptr, i64)
declare i32 @bcmp(ptr, ptr, i64)
declare i32 @print(ptr, ...)
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memmove.p0.p0.i128(ptr, ptr, i128, i1)
declare void @llvm.memset.inline.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.element.unordered.atomic.p0.p0.i64(ptr, ptr, i64, i32)

define i32 @selects(i1 %flag, <2 x i1> %flags, <2 x i32> %both, i32 %length) {
  %fixed = alloca i32, i32 4
  %varying = alloca i32, i32 %length
  %1 = select i1 %flag, i32 1, i32 2
  %2 = select <2 x i1> %flags, <2 x i32> %both, <2 x i32> zeroinitializer
  %3 = select i1 %flag, <2 x i32> %both, <2 x i32> %2
  %4 = select i1 true, i32 %1, i32 3, !prof !{!"branch_weights", i32 1, i32 9}
  %5 = select fast i1 undef, float 1.0, float 2.0
  ret i32 %4
}

define void @sizes(ptr %to, ptr %from, i32 %narrow, i64 %size, i128 %wide) local_unnamed_addr {
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %from, i32 8, i1 false)
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %from, i32 range(i32 0, 9) %narrow, i1 false)
  call void @llvm.memmove.p0.p0.i128(ptr %to, ptr %from, i128 %wide, i1 false)
  call void @llvm.memset.inline.p0.i64(ptr %to, i8 0, i64 %size, i1 false)
  call void @llvm.memcpy.element.unordered.atomic.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 %size, i32 4)
  call i32 @memcmp(ptr %to, ptr %from, i64 noundef %size)
  call i32 @memcmp(ptr %to, ptr %from, i64 4)
  call i32 @memcmp(ptr %to, ptr %from, i64 %size) #0
  call i32 @memcmp(ptr %to, ptr %from, i32 %narrow)
  %5 = tail call i32 @bcmp(ptr %to, ptr %from, i64 ptrtoint (ptr @print to i64))
  %6 = call i32 %to(i32 %5)
  ret void
}

define weak %pair @calls(ptr %0) section "calls" {
  %2 = call %pair (i32, ...) %0(i32 1, i32 2)
  %3 = call noundef align 8 dereferenceable(8) ptr %0(ptr %0)
  %4 = call i32 (ptr, ...) @print(ptr %3)
  call void inttoptr (i64 4096 to ptr)()
  call void null()
  ret %pair %2
}

define void @switches(i32 %value) hot {
"the start":
  switch i32 %value, label %"the end" [ i32 1, label %"the end"
                                        i32 2, label %middle
                                        i32 3, label %"the end"
                                        i32 4, label %middle ]
middle:
  %"the start.the end_crit_edge" = add i32 %value, 1
  br label %"the end"
"the end":
  %row = phi [2 x i32] [ [i32 1, i32 2], %"the start" ], [ zeroinitializer, %middle ], [ [i32 1, i32 2], %"the start" ], [ [i32 1, i32 2], %"the start" ]
  ret void
}

define linkonce_odr void @inline() unnamed_addr comdat !annotation !{!"kept"} { ret void }
define available_externally void @"from<elsewhere>"() { ret void }
define internal void @"a-b"() { ret void }
define private void @a_b() { ret void }
define void @"\01verbatim"() { ret void }
define void @bare() naked { unreachable }
define void @unprofiled() noprofile { ret void }
define void @skipped() #1 { ret void }

attributes #0 = { nobuiltin }
attributes #1 = { nounwind skipprofile }
