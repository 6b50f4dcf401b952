; Every instruction and most constants, in a syntax that LLVM 15 to 22 all assemble.
source_filename = "dir/portable.c"

%pair = type { i32, ptr }
%"odd name" = type <{ i8, [2 x i16] }>

@counter = global i32 0
@table = internal constant [2 x ptr] [ptr @taken, ptr null]
@0 = private constant [3 x i8] c"a\22\00"
@maybe = extern_weak global i8
@far = addrspace(3) global i32 undef
@"__profn_dir_portable.c_counted" = private constant [22 x i8] c"dir/portable.c;counted"
@__llvm_profile_raw_version = hidden constant i64 72057594037927946

@second_name = alias i32 (i32, i32), ptr @integers
@third_name = alias i32 (i32, i32), ptr @second_name
@chosen = ifunc void (), ptr @choose

declare i32 @printf(ptr, ...)
declare void @fail() cold noreturn
declare void @plain()
declare fastcc float @quick(float)
declare i32 @personality(...)
declare void @llvm.instrprof.increment(ptr, i64, i32, i32)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.label(metadata)
declare i64 @llvm.read_register.i64(metadata)

define internal void @taken() {
  ret void
}

define internal ptr @choose() {
  ret ptr @taken
}

define private void @1() {
  call void @1()
  ret void
}

define internal void @counted() {
  call void @llvm.instrprof.increment(ptr @"__profn_dir_portable.c_counted", i64 -7, i32 1, i32 0)
  ret void
}

define i32 @integers(i32 %0, i32 %"a b") !guid !20 {
  %2 = add nuw nsw i32 %0, -2147483648
  %3 = sub nsw i32 %2, %"a b"
  %"4" = mul nuw i32 %3, 3
  %4 = udiv exact i32 %"4", 5
  %5 = sdiv i32 %4, %0
  %6 = urem i32 %5, %0
  %7 = srem i32 %6, %0
  %8 = shl nsw i32 %7, 1
  %9 = lshr exact i32 %8, 1
  %10 = ashr i32 %9, 1
  %11 = and i32 %10, 255
  %12 = or i32 %11, undef
  %"caf\C3\A9$" = xor i32 %12, poison
  %long = sext i32 %12 to i64
  %least = add i64 %long, -9223372036854775808
  %wide = zext i64 %least to i128
  %high = add i128 %wide, 170141183460469231731687303715884105727
  %low = add i128 %high, -18446744073709551617
  %odd = trunc i128 %low to i65
  %small = add i65 %odd, -1
  %half = add i128 %low, 18446744073709551615
  %less = icmp slt i32 %0, 0
  %flag = xor i1 %less, true
  %frozen = freeze i32 %12
  %either = select i1 %flag, i32 %frozen, i32 0, !prof !21
  ret i32 %either
}

define double @floats(float %x, double %y) {
  %a = fadd fast float %x, 1.5
  %b = fsub nnan ninf float %a, 0x3FB99999A0000000
  %c = fmul reassoc nsz arcp contract afn float %b, -0.0
  %d = fdiv float %c, 0x7FF8000020000000
  %e = frem double %y, 1.0e+100
  %f = fneg nsz double %e
  %g = fpext float %d to x86_fp80
  %h = fadd x86_fp80 %g, 0xK3FFF8000000000000001
  %i = fpext x86_fp80 %h to fp128
  %j = fadd fp128 %i, 0xL00000000000000013FFF000000000000
  %k = fptrunc fp128 %j to half
  %l = fadd half %k, 0xH3C00
  %m = fadd bfloat 0xR3F80, 0xR0000
  %n = fptosi half %l to i32
  %o = sitofp i32 %n to double
  %p = fptoui double %o to i8
  %q = uitofp i8 %p to ppc_fp128
  %r = fadd ppc_fp128 %q, 0xM3FF00000000000000000000000000000
  %s = fcmp nnan ult double %o, 0x7FF0000000000000
  %t = select nsz i1 %s, double %f, double 2.5e-01
  %u = tail call nnan fastcc float @quick(float 0.0)
  %v = bitcast double %t to i64
  ret double %t
}

define <2 x i1> @aggregates(<4 x i32> %v, ptr %p, <vscale x 2 x i64> %s) {
  %a = add <4 x i32> %v, <i32 1, i32 -2, i32 3, i32 4>
  %b = add <4 x i32> %a, <i32 7, i32 7, i32 7, i32 7>
  %c = extractelement <4 x i32> %b, i64 1
  %d = insertelement <4 x i32> zeroinitializer, i32 %c, i8 0
  %e = shufflevector <4 x i32> %d, <4 x i32> poison, <2 x i32> <i32 1, i32 1>
  %f = shufflevector <4 x i32> %d, <4 x i32> %a, <4 x i32> zeroinitializer
  %g = getelementptr i8, ptr %p, <2 x i32> %e
  %h = icmp eq <2 x ptr> %g, <ptr @counter, ptr null>
  %i = xor <2 x i1> %h, <i1 true, i1 true>
  %j = add <vscale x 2 x i64> %s, zeroinitializer
  %k = insertvalue %pair { i32 1, ptr @0 }, i32 %c, 0
  %l = insertvalue { {}, [2 x %pair] } undef, %pair %k, 1, 1
  %m = extractvalue { {}, [2 x %pair] } %l, 1, 0, 1
  store %"odd name" <{ i8 1, [2 x i16] [i16 -1, i16 2] }>, ptr %m, align 1
  store [4 x i8] c"\\\00\FFz", ptr %m, align 1
  store <2 x float> <float 1.0, float 2.0>, ptr %m, align 8
  ret <2 x i1> %i
}

define void @memory(ptr %p, i64 %n, ...) {
  %a = alloca i32, align 4
  %b = alloca %pair, i64 %n, align 4294967296
  %c = alloca i8, i32 2, align 1, addrspace(5)
  %d = getelementptr inbounds %pair, ptr %b, i64 %n, i32 1
  %e = load volatile ptr, ptr %d, align 8, !nonnull !22
  %f = load atomic i32, ptr %e syncscope("singlethread") acquire, align 4
  store volatile i32 %f, ptr addrspace(3) @far, align 4
  store atomic i32 %f, ptr %a seq_cst, align 4
  %g = cmpxchg weak volatile ptr %p, i32 %f, i32 1 syncscope("agent") acq_rel monotonic, align 4
  %h = extractvalue { i32, i1 } %g, 1
  %i = atomicrmw volatile umax ptr %p, i64 %n release, align 8
  %j = atomicrmw fadd ptr %p, float 1.0 monotonic, align 4
  fence acquire
  %k = va_arg ptr %p, double
  %l = ptrtoint ptr %p to i64
  %m = inttoptr i64 %l to ptr
  %o = addrspacecast ptr addrspace(5) %c to ptr
  store ptr getelementptr inbounds ([2 x ptr], ptr @table, i64 0, i64 1), ptr %p, align 8
  store ptr inttoptr (i64 16 to ptr), ptr %p, align 8
  store i64 sub (i64 ptrtoint (ptr @counter to i64), i64 ptrtoint (ptr @maybe to i64)), ptr %p, align 8
  store ptr blockaddress(@branches, %again), ptr %p, align 8
  store ptr dso_local_equivalent @plain, ptr %p, align 8
  store ptr no_cfi @plain, ptr %p, align 8
  musttail call void (ptr, i64, ...) @memory(ptr %p, i64 %n, ...)
  ret void
}

define i32 @branches(i32 %n, ptr %f) !prof !23 {
entry:
  br label %later

again:
  %i = phi i32 [ %next, %0 ], [ %early, %later ], [ 0, %jump ], [ 1, %1 ]
  %next = add i32 %i, %early
  switch i32 %next, label %0 [
    i32 -1, label %cold
    i32 2, label %jump
  ], !prof !24, !irr_loop !25

0:
  %stop = icmp ugt i32 %next, %n
  br i1 %stop, label %1, label %again

later:
  %early = call i32 (ptr, ...) @printf(ptr @0, i32 %n, double 1.0)
  notail call void %f() [ "deopt"(i32 %n, ptr %f), "other"() ], !prof !26
  call void @plain() cold
  %register = call i64 @llvm.read_register.i64(metadata !27)
  br label %again

jump:
  indirectbr ptr blockaddress(@branches, %again), [label %again, label %cold]

cold:
  call void @fail()
  unreachable

1:
  %2 = callbr i32 asm sideeffect inteldialect "jmp $1\0A", "=r,!i"()
          to label %done [label %again]

done:
  ret i32 %2
}

define void @landing() personality ptr @personality {
  %1 = invoke i32 @third_name(i32 1, i32 2)
          to label %2 unwind label %3

2:
  ret void

3:
  %4 = landingpad { ptr, i32 }
          cleanup
          catch ptr @counter
          filter [1 x ptr] [ptr @counter]
  resume { ptr, i32 } %4
}

define void @funclets() personality ptr @personality {
entry:
  invoke coldcc void @chosen()
          to label %done unwind label %dispatch

dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup

handler:
  %pad = catchpad within %switch [ptr null, i32 64]
  call void @plain() [ "funclet"(token %pad) ]
  catchret from %pad to label %done

cleanup:
  %tidy = cleanuppad within none []
  cleanupret from %tidy unwind to caller

done:
  ret void
}

define i32 @lines(i32 %x) !dbg !4 {
  %slot = alloca i32, align 4
  call void @llvm.dbg.declare(metadata ptr %slot, metadata !9, metadata !DIExpression()), !dbg !11
  %y = add i32 %x, 1, !dbg !11
  %z = add i32 %y, 1, !dbg !11
  call void @llvm.dbg.value(metadata !DIArgList(i32 %y, i32 2), metadata !9, metadata !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value)), !dbg !11
  call void @llvm.dbg.label(metadata !15), !dbg !11
  %w = mul i32 %z, %z, !dbg !12
  ret i32 %w, !dbg !14
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "portable.c", directory: "dir")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !22)
!4 = distinct !DISubprogram(name: "lines", scope: !1, file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DIFile(filename: "/include/a \22b\22.h", directory: "dir")
!6 = distinct !DISubprogram(name: "square", scope: !5, file: !5, line: 7, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = distinct !DILexicalBlock(scope: !6, file: !5, line: 8, column: 3)
!8 = !DILexicalBlockFile(scope: !4, file: !5, discriminator: 2)
!9 = !DILocalVariable(name: "slot", scope: !4, file: !1, line: 2, type: !10)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DILocation(line: 2, column: 5, scope: !4)
!12 = !DILocation(line: 9, column: 1, scope: !7, inlinedAt: !13)
!13 = distinct !DILocation(line: 3, column: 9, scope: !8)
!14 = !DILocation(line: 0, scope: !4)
!15 = !DILabel(scope: !4, name: "here", file: !1, line: 2)
!20 = !{i64 -2}
!21 = !{!"branch_weights", i32 1, i32 -1}
!22 = !{}
!23 = !{!"function_entry_count", i64 100}
!24 = !{!"branch_weights", i32 90, i32 0, i32 10}
!25 = !{!"loop_header_weight", i64 500}
!26 = !{!"VP", i32 0, i64 100, i64 -3, i64 60}
!27 = !{!"sp"}
