; What LLVM 15 writes and LLVM 22 no longer has, spelled as LLVM 15 prints it.
source_filename = "retired.c"

@a = extern_weak global i8
@b = extern_weak global i8
@table = external global { [4 x ptr] }

declare void @llvm.dbg.value(metadata, metadata, metadata)

define void @constants(ptr %p, x86_mmx %m) !dbg !3 {
  store i1 icmp ult (ptr @a, ptr @b), ptr %p, align 1
  store i32 select (i1 icmp ult (ptr @a, ptr @b), i32 1, i32 2), ptr %p, align 4
  store i64 lshr exact (i64 ptrtoint (ptr @a to i64), i64 3), ptr %p, align 8
  store double fneg (double sitofp (i64 ptrtoint (ptr @a to i64) to double)), ptr %p, align 8
  store i32 extractelement (<2 x i32> bitcast (i64 ptrtoint (ptr @a to i64) to <2 x i32>), i32 ptrtoint (ptr @b to i32)), ptr %p, align 4
  store <2 x i8> insertelement (<2 x i8> zeroinitializer, i8 1, i32 ptrtoint (ptr @b to i32)), ptr %p, align 2
  store ptr getelementptr inbounds ({ [4 x ptr] }, ptr @table, i32 0, inrange i32 0, i32 2), ptr %p, align 8
  store x86_mmx %m, ptr %p, align 8
  call void @llvm.dbg.value(metadata ptr %p, metadata !4, metadata !DIExpression(DW_OP_deref)), !dbg !5
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "retired.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "constants", scope: !1, file: !1, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "p", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
