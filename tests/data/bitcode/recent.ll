; What LLVM 22 has and LLVM 15 does not.
target datalayout = "e-A5-P1"

@table = external global { [4 x ptr] }

declare void @take(target("odd", i8, 3), target("bare")) addrspace(1)
declare void @llvm.assume(i1) addrspace(1)

define void @flags(i64 %a, ptr %p, double %d, target("odd", i8, 3) %t) addrspace(1) !dbg !3 {
  %slot = alloca i32, align 4, addrspace(5), !DIAssignID !6
    #dbg_assign(i32 poison, !4, !DIExpression(), !6, ptr addrspace(5) %slot, !DIExpression(DW_OP_deref), !5)
    #dbg_value(i64 %b, !4, !DIExpression(DW_OP_LLVM_convert, 64, DW_ATE_signed, DW_OP_stack_value), !5)
  %b = or disjoint i64 %a, 1
    #dbg_value(i32 %c, !4, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !5)
    #dbg_declare_value(ptr %p, !4, !DIExpression(), !5)
  %plain = alloca i8, align 1
  %c = trunc nuw nsw i64 %b to i32
  %e = zext nneg i32 %c to i64
  %f = uitofp nneg i64 %e to float
  %g = fptrunc contract double %d to float
  %h = icmp samesign ult i64 %e, %a
  %i = getelementptr nusw nuw i8, ptr %p, i64 %e
  %j = getelementptr inbounds nuw i8, ptr %i, i64 1
  %k = ptrtoaddr ptr %j to i64
  %l = atomicrmw usub_sat ptr %p, i32 1 monotonic, align 4
  %m = atomicrmw fminimum ptr %p, float %g monotonic, align 4
  store ptr getelementptr inbounds inrange(-16, 16) (i8, ptr @table, i64 16), ptr %p, align 8
  store ptr ptrauth (ptr @table, i32 2), ptr %p, align 8
  store ptr ptrauth (ptr @table, i32 0, i64 0, ptr @table), ptr %p, align 8
  store <vscale x 4 x i32> splat (i32 9), ptr %p, align 16
  store <2 x double> splat (double 2.0), ptr %p, align 16
  store <2 x i128> splat (i128 -5), ptr %p, align 16
  %n = shufflevector <2 x i8> zeroinitializer, <2 x i8> poison, <3 x i32> <i32 1, i32 poison, i32 0>
  call addrspace(1) void @take(target("odd", i8, 3) %t, target("bare") poison) [ "note"(metadata !"text", i32 %c) ]
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "recent.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "flags", scope: !1, file: !1, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = distinct !DIAssignID()
!7 = !DISubroutineType(types: !{})
