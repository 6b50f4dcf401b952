; *** IR Dump After AssignGUIDPass on [module] ***
; ModuleID = 'copy.c'
source_filename = "copy.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@__const.crc_byte.table = private unnamed_addr constant [16 x i32] [i32 0, i32 498536548, i32 997073096, i32 651767980, i32 1994146192, i32 1802195444, i32 1303535960, i32 1342533948, i32 -306674912, i32 -267414716, i32 -690576408, i32 -882789492, i32 -1687895376, i32 -2032938284, i32 -1609899400, i32 -1111625188], align 16
@.str = private unnamed_addr constant [6 x i8] c"%08x\0A\00", align 1

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @crc_byte(i32 noundef %crc, i8 noundef zeroext %byte) local_unnamed_addr #0 !dbg !13 !guid !16 {
entry:
  %table = alloca [16 x i32], align 16
  call void @llvm.instrprof.increment(ptr @crc_byte, i64 742261418966908927, i32 1, i32 0), !dbg !17
  call void @llvm.lifetime.start.p0(ptr nonnull %table) #5, !dbg !17
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 16 dereferenceable(64) %table, ptr noundef nonnull align 16 dereferenceable(64) @__const.crc_byte.table, i64 64, i1 false), !dbg !18
  %conv = zext i8 %byte to i32, !dbg !19
  %xor = xor i32 %crc, %conv, !dbg !20
  %and = and i32 %xor, 15, !dbg !21
  %idxprom = zext nneg i32 %and to i64, !dbg !22
  %arrayidx = getelementptr inbounds nuw i32, ptr %table, i64 %idxprom, !dbg !22
  %0 = load i32, ptr %arrayidx, align 4, !dbg !22, !tbaa !9
  %1 = lshr i32 %xor, 4, !dbg !23
  %xor4 = xor i32 %1, %0, !dbg !23
  %and5 = and i32 %xor4, 15, !dbg !24
  %idxprom6 = zext nneg i32 %and5 to i64, !dbg !25
  %arrayidx7 = getelementptr inbounds nuw i32, ptr %table, i64 %idxprom6, !dbg !25
  %2 = load i32, ptr %arrayidx7, align 4, !dbg !25, !tbaa !9
  %3 = lshr i32 %crc, 8, !dbg !26
  %4 = lshr i32 %0, 4, !dbg !26
  %shr8 = xor i32 %3, %4, !dbg !26
  %xor9 = xor i32 %2, %shr8, !dbg !27
  call void @llvm.lifetime.end.p0(ptr nonnull %table) #5, !dbg !28
  ret i32 %xor9, !dbg !29
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @check_packets(i32 noundef %packets) local_unnamed_addr #0 !dbg !30 !guid !31 {
entry:
  call void @llvm.instrprof.increment(ptr @check_packets, i64 1124680652598534200, i32 3, i32 0), !dbg !32
  br label %for.cond, !dbg !32

for.cond:                                         ; preds = %for.cond.cleanup3, %entry
  %crc.0 = phi i32 [ -1, %entry ], [ %crc.1, %for.cond.cleanup3 ], !dbg !33
  %packet.0 = phi i32 [ 0, %entry ], [ %inc6, %for.cond.cleanup3 ], !dbg !34
  %cmp = icmp slt i32 %packet.0, %packets, !dbg !35
  br i1 %cmp, label %for.cond1, label %for.cond.cleanup, !dbg !36

for.cond.cleanup:                                 ; preds = %for.cond
  %not = xor i32 %crc.0, -1, !dbg !37
  ret i32 %not, !dbg !38

for.cond1:                                        ; preds = %for.cond, %for.body4
  %crc.1 = phi i32 [ %call, %for.body4 ], [ %crc.0, %for.cond ], !dbg !39
  %at.0 = phi i32 [ %inc, %for.body4 ], [ 0, %for.cond ], !dbg !40
  %cmp2 = icmp samesign ult i32 %at.0, 1500, !dbg !41
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3, !dbg !42

for.cond.cleanup3:                                ; preds = %for.cond1
  call void @llvm.instrprof.increment(ptr @check_packets, i64 1124680652598534200, i32 3, i32 2), !dbg !43
  %inc6 = add nuw nsw i32 %packet.0, 1, !dbg !43
  br label %for.cond, !dbg !44, !llvm.loop !45

for.body4:                                        ; preds = %for.cond1
  call void @llvm.instrprof.increment(ptr @check_packets, i64 1124680652598534200, i32 3, i32 1), !dbg !48
  %add = add nuw nsw i32 %packet.0, %at.0, !dbg !48
  %conv = trunc i32 %add to i8, !dbg !49
  call void @llvm.instrprof.callsite(ptr @check_packets, i64 1124680652598534200, i32 1, i32 0, ptr @crc_byte), !dbg !50
  %call = call i32 @crc_byte(i32 noundef %crc.1, i8 noundef zeroext %conv), !dbg !50
  %inc = add nuw nsw i32 %at.0, 1, !dbg !51
  br label %for.cond1, !dbg !52, !llvm.loop !53
}

; Function Attrs: nounwind uwtable
define dso_local i32 @main(i32 noundef %count, ptr noundef %words) local_unnamed_addr #3 !dbg !54 !guid !55 {
entry:
  call void @llvm.instrprof.increment(ptr @main, i64 742261418966908927, i32 1, i32 0), !dbg !56
  %mul = mul nsw i32 %count, 100, !dbg !56
  call void @llvm.instrprof.callsite(ptr @main, i64 742261418966908927, i32 2, i32 0, ptr @check_packets), !dbg !57
  %call = call i32 @check_packets(i32 noundef %mul), !dbg !57
  call void @llvm.instrprof.callsite(ptr @main, i64 742261418966908927, i32 2, i32 1, ptr @printf), !dbg !58
  %call1 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str, i32 noundef %call), !dbg !58
  ret i32 0, !dbg !59
}

; Function Attrs: nofree nounwind
declare !dbg !60 noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #4

; Function Attrs: nounwind
declare void @llvm.instrprof.callsite(ptr, i64, i32, i32, ptr) #5

; Function Attrs: nounwind
declare void @llvm.instrprof.increment(ptr, i64, i32, i32) #5

attributes #0 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.ident = !{!8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "copy.c", directory: ".", checksumkind: CSK_MD5, checksum: "507537824ae8eb0ce6631c7b363a46a9")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!9 = !{!10, !10, i64 0}
!10 = !{!"int", !11, i64 0}
!11 = !{!"omnipotent char", !12, i64 0}
!12 = !{!"Simple C/C++ TBAA"}
!13 = distinct !DISubprogram(name: "crc_byte", scope: !1, file: !1, line: 6, type: !14, scopeLine: 6, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!14 = !DISubroutineType(types: !15)
!15 = !{}
!16 = !{i64 -71097687558893163}
!17 = !DILocation(line: 7, column: 3, scope: !13)
!18 = !DILocation(line: 7, column: 12, scope: !13, atomGroup: 1, atomRank: 1)
!19 = !DILocation(line: 11, column: 22, scope: !13)
!20 = !DILocation(line: 11, column: 20, scope: !13)
!21 = !DILocation(line: 11, column: 28, scope: !13)
!22 = !DILocation(line: 11, column: 9, scope: !13)
!23 = !DILocation(line: 12, column: 21, scope: !13)
!24 = !DILocation(line: 12, column: 36, scope: !13)
!25 = !DILocation(line: 12, column: 10, scope: !13)
!26 = !DILocation(line: 12, column: 49, scope: !13)
!27 = !DILocation(line: 12, column: 42, scope: !13, atomGroup: 4, atomRank: 2)
!28 = !DILocation(line: 13, column: 1, scope: !13)
!29 = !DILocation(line: 12, column: 3, scope: !13, atomGroup: 4, atomRank: 1)
!30 = distinct !DISubprogram(name: "check_packets", scope: !1, file: !1, line: 15, type: !14, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!31 = !{i64 -8497136120763508081}
!32 = !DILocation(line: 17, column: 8, scope: !30)
!33 = !DILocation(line: 16, column: 12, scope: !30, atomGroup: 1, atomRank: 1)
!34 = !DILocation(line: 17, scope: !30, atomGroup: 2, atomRank: 1)
!35 = !DILocation(line: 17, column: 31, scope: !30, atomGroup: 3, atomRank: 1)
!36 = !DILocation(line: 17, column: 3, scope: !30, atomGroup: 4, atomRank: 1)
!37 = !DILocation(line: 19, column: 10, scope: !30, atomGroup: 14, atomRank: 2)
!38 = !DILocation(line: 19, column: 3, scope: !30, atomGroup: 14, atomRank: 1)
!39 = !DILocation(line: 0, scope: !30)
!40 = !DILocation(line: 18, scope: !30, atomGroup: 5, atomRank: 1)
!41 = !DILocation(line: 18, column: 25, scope: !30, atomGroup: 6, atomRank: 1)
!42 = !DILocation(line: 18, column: 5, scope: !30, atomGroup: 7, atomRank: 1)
!43 = !DILocation(line: 17, column: 48, scope: !30, atomGroup: 11, atomRank: 2)
!44 = !DILocation(line: 17, column: 3, scope: !30)
!45 = distinct !{!45, !44, !46, !47}
!46 = !DILocation(line: 18, column: 70, scope: !30)
!47 = !{!"llvm.loop.mustprogress"}
!48 = !DILocation(line: 18, column: 66, scope: !30)
!49 = !DILocation(line: 18, column: 59, scope: !30)
!50 = !DILocation(line: 18, column: 45, scope: !30, atomGroup: 8, atomRank: 2)
!51 = !DILocation(line: 18, column: 35, scope: !30, atomGroup: 9, atomRank: 2)
!52 = !DILocation(line: 18, column: 5, scope: !30)
!53 = distinct !{!53, !52, !46, !47}
!54 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 22, type: !14, scopeLine: 22, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!55 = !{i64 -2624081020897602054}
!56 = !DILocation(line: 22, column: 72, scope: !54)
!57 = !DILocation(line: 22, column: 54, scope: !54)
!58 = !DILocation(line: 22, column: 37, scope: !54)
!59 = !DILocation(line: 22, column: 83, scope: !54, atomGroup: 1, atomRank: 1)
!60 = !DISubprogram(name: "printf", scope: !61, file: !61, line: 356, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!61 = !DIFile(filename: "include/stdio.h", directory: "", checksumkind: CSK_MD5, checksum: "b5a90985555f47bfb88eff5a8f0f5b72")
