; A copy of constant memory that can be forwarded, in a function that has weights and debug info.
source_filename = "copy.c"
target datalayout = "e-p:64:64-p1:32:32-i64:64"

%pair = type { i32, [2 x i16] }

@table = internal addrspace(1) constant [2 x %pair] zeroinitializer, align 4

define i32 @pick(i1 %c, i64 %i) !dbg !1 !prof !3 {
  %copy = alloca [2 x %pair], align 4
  call void @llvm.lifetime.start.p0(ptr %copy)
  call void @llvm.memcpy.p0.p1.i64(ptr align 4 %copy, ptr addrspace(1) align 4 getelementptr (i8, ptr addrspace(1) @table, i64 0), i64 16, i1 false), !dbg !2
  br i1 %c, label %1, label %done, !prof !4

1:
  %2 = getelementptr inbounds [2 x %pair], ptr %copy, i64 0, i64 %i, i32 1
  %3 = select i1 %c, ptr %2, ptr %copy, !prof !4
  br label %done

done:
  %place = phi ptr [ %copy, %0 ], [ %3, %1 ]
  %value = load i32, ptr %place, align 4, !dbg !2
  ret i32 %value
}

declare void @llvm.lifetime.start.p0(ptr captures(none))
declare void @llvm.memcpy.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)

!0 = !DIFile(filename: "copy.c", directory: "/")
!1 = distinct !DISubprogram(name: "pick", file: !0, line: 1)
!2 = !DILocation(line: 2, column: 3, scope: !1)
!3 = !{!"function_entry_count", i64 10}
!4 = !{!"branch_weights", i32 7, i32 3}
