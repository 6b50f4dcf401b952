; *** IR Dump Before SampleProfileLoaderPass on [module] ***
; ModuleID = 'sampled.c'
source_filename = "sampled.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Totals = type { i64, i64, i64, i64 }

@stderr = external global ptr, align 8
@.str = private unnamed_addr constant [27 x i8] c"a control character at %d\0A\00", align 1
@totals = internal global %struct.Totals zeroinitializer, align 8
@metrics = internal global [4096 x i8] zeroinitializer, align 16
@messages = internal global [4096 x i8] zeroinitializer, align 16
@banner = internal global [64 x i8] zeroinitializer, align 16
@.str.1 = private unnamed_addr constant [2 x i8] c"\09\00", align 1
@.str.2 = private unnamed_addr constant [5 x i8] c"%ld\0A\00", align 1

; Function Attrs: noinline nounwind uwtable
define dso_local void @add_digit(ptr noundef %totals, i32 noundef %digit) #0 !dbg !23 {
entry:
  call void @llvm.pseudoprobe(i64 -888974766500760071, i64 1, i32 0, i64 -1), !dbg !26
  %digits = getelementptr inbounds nuw %struct.Totals, ptr %totals, i32 0, i32 1, !dbg !27
  %0 = load i64, ptr %digits, align 8, !dbg !28, !tbaa !29
  %inc = add nsw i64 %0, 1, !dbg !32
  store i64 %inc, ptr %digits, align 8, !dbg !33, !tbaa !29
  %sum = getelementptr inbounds nuw %struct.Totals, ptr %totals, i32 0, i32 3, !dbg !34
  %1 = load i64, ptr %sum, align 8, !dbg !34, !tbaa !35
  %mul = mul nsw i64 %1, 10, !dbg !36
  %rem = srem i64 %mul, 1000003, !dbg !37
  %conv = sext i32 %digit to i64, !dbg !38
  %add = add nsw i64 %rem, %conv, !dbg !39
  store i64 %add, ptr %sum, align 8, !dbg !40, !tbaa !35
  ret void, !dbg !41
}

; Function Attrs: noinline nounwind uwtable
define dso_local void @add_letter(ptr noundef %totals, i32 noundef %starts_word) #0 !dbg !42 {
entry:
  call void @llvm.pseudoprobe(i64 -3039432431005810369, i64 1, i32 0, i64 -1), !dbg !43
  %0 = load i64, ptr %totals, align 8, !dbg !44, !tbaa !45
  %inc = add nsw i64 %0, 1, !dbg !46
  store i64 %inc, ptr %totals, align 8, !dbg !47, !tbaa !45
  %conv = sext i32 %starts_word to i64, !dbg !48
  %words = getelementptr inbounds nuw %struct.Totals, ptr %totals, i32 0, i32 2, !dbg !49
  %1 = load i64, ptr %words, align 8, !dbg !50, !tbaa !51
  %add = add nsw i64 %1, %conv, !dbg !52
  store i64 %add, ptr %words, align 8, !dbg !53, !tbaa !51
  ret void, !dbg !54
}

; Function Attrs: noinline nounwind uwtable
define dso_local void @report(i32 noundef %at) #0 !dbg !55 {
entry:
  call void @llvm.pseudoprobe(i64 -8401565035860619799, i64 1, i32 0, i64 -1), !dbg !56
  %0 = load ptr, ptr @stderr, align 8, !dbg !56, !tbaa !57
  %call = call i32 (ptr, ptr, ...) @fprintf(ptr noundef %0, ptr noundef @.str, i32 noundef %at) #5, !dbg !60
  ret void, !dbg !62
}

; Function Attrs: nofree nounwind
declare !dbg !63 noundef i32 @fprintf(ptr noundef captures(none), ptr noundef readonly captures(none), ...) #1

; Function Attrs: noinline nounwind uwtable
define dso_local void @scan(ptr noundef %totals, ptr noundef %text, i32 noundef %size) #0 !dbg !65 {
entry:
  call void @llvm.pseudoprobe(i64 -1462983226350981549, i64 1, i32 0, i64 -1), !dbg !66
  br label %for.cond, !dbg !67

for.cond:                                         ; preds = %if.end25, %entry
  %after_space.0 = phi i32 [ 1, %entry ], [ %conv30, %if.end25 ], !dbg !68
  %at.0 = phi i32 [ 0, %entry ], [ %inc, %if.end25 ], !dbg !69
  call void @llvm.pseudoprobe(i64 -1462983226350981549, i64 2, i32 0, i64 -1), !dbg !70
  %cmp = icmp slt i32 %at.0, %size, !dbg !71
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !72

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.pseudoprobe(i64 -1462983226350981549, i64 3, i32 0, i64 -1), !dbg !68
  call void @llvm.pseudoprobe(i64 -1462983226350981549, i64 18, i32 0, i64 -1), !dbg !73
  ret void, !dbg !73

for.body:                                         ; preds = %for.cond
  call void @llvm.pseudoprobe(i64 -1462983226350981549, i64 4, i32 0, i64 -1), !dbg !74
  %idxprom = sext i32 %at.0 to i64, !dbg !74
  %arrayidx = getelementptr inbounds i8, ptr %text, i64 %idxprom, !dbg !74
  %0 = load i8, ptr %arrayidx, align 1, !dbg !74, !tbaa !75
  %conv = sext i8 %0 to i32, !dbg !74
  %cmp1 = icmp sge i32 %conv, 48, !dbg !76
  br i1 %cmp1, label %land.lhs.true, label %if.else, !dbg !77

land.lhs.true:                                    ; preds = %for.body
  call void @llvm.pseudoprobe(i64 -1462983226350981549, i64 5, i32 0, i64 -1), !dbg !78
  %cmp6 = icmp sle i32 %conv, 57, !dbg !79
  br i1 %cmp6, label %if.then, label %if.else, !dbg !80

if.then:                                          ; preds = %land.lhs.true
  call void @llvm.pseudoprobe(i64 -1462983226350981549, i64 6, i32 0, i64 -1), !dbg !81
  %sub = sub nsw i32 %conv, 48, !dbg !82
  call void @add_digit(ptr noundef %totals, i32 noundef %sub), !dbg !83
  br label %if.end25, !dbg !85

if.else:                                          ; preds = %land.lhs.true, %for.body
  call void @llvm.pseudoprobe(i64 -1462983226350981549, i64 8, i32 0, i64 -1), !dbg !86
  %1 = load i8, ptr %arrayidx, align 1, !dbg !86, !tbaa !75
  %conv13 = sext i8 %1 to i32, !dbg !86
  %cmp14 = icmp sgt i32 %conv13, 32, !dbg !87
  br i1 %cmp14, label %if.then16, label %if.else17, !dbg !88

if.then16:                                        ; preds = %if.else
  call void @llvm.pseudoprobe(i64 -1462983226350981549, i64 9, i32 0, i64 -1), !dbg !89
  call void @add_letter(ptr noundef %totals, i32 noundef %after_space.0), !dbg !90
  br label %if.end25, !dbg !92

if.else17:                                        ; preds = %if.else
  call void @llvm.pseudoprobe(i64 -1462983226350981549, i64 11, i32 0, i64 -1), !dbg !93
  %cmp21 = icmp slt i32 %conv13, 32, !dbg !94
  br i1 %cmp21, label %if.then23, label %if.end25, !dbg !95

if.then23:                                        ; preds = %if.else17
  call void @llvm.pseudoprobe(i64 -1462983226350981549, i64 12, i32 0, i64 -1), !dbg !96
  call void @report(i32 noundef %at.0), !dbg !97
  br label %if.end25, !dbg !99

if.end25:                                         ; preds = %if.then16, %if.then23, %if.else17, %if.then
  call void @llvm.pseudoprobe(i64 -1462983226350981549, i64 16, i32 0, i64 -1), !dbg !100
  %2 = load i8, ptr %arrayidx, align 1, !dbg !100, !tbaa !75
  %conv28 = sext i8 %2 to i32, !dbg !100
  %cmp29 = icmp eq i32 %conv28, 32, !dbg !101
  %conv30 = zext i1 %cmp29 to i32, !dbg !102
  call void @llvm.pseudoprobe(i64 -1462983226350981549, i64 17, i32 0, i64 -1), !dbg !103
  %inc = add nsw i32 %at.0, 1, !dbg !104
  br label %for.cond, !dbg !105, !llvm.loop !106
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

; Function Attrs: noinline nounwind uwtable
define dso_local i64 @read_metrics() #0 !dbg !109 {
entry:
  call void @llvm.pseudoprobe(i64 -4737307046874574916, i64 1, i32 0, i64 -1), !dbg !110
  call void @scan(ptr noundef @totals, ptr noundef @metrics, i32 noundef 4096), !dbg !111
  %0 = load i64, ptr getelementptr inbounds nuw (%struct.Totals, ptr @totals, i32 0, i32 3), align 8, !dbg !113, !tbaa !35
  ret i64 %0, !dbg !114
}

; Function Attrs: noinline nounwind uwtable
define dso_local i64 @read_messages() #0 !dbg !115 {
entry:
  call void @llvm.pseudoprobe(i64 -2856743742291676572, i64 1, i32 0, i64 -1), !dbg !116
  call void @scan(ptr noundef @totals, ptr noundef @messages, i32 noundef 4096), !dbg !117
  %0 = load i64, ptr getelementptr inbounds nuw (%struct.Totals, ptr @totals, i32 0, i32 2), align 8, !dbg !119, !tbaa !51
  ret i64 %0, !dbg !120
}

; Function Attrs: noinline nounwind uwtable
define dso_local i64 @read_banner() #0 !dbg !121 {
entry:
  call void @llvm.pseudoprobe(i64 5204988502146375348, i64 1, i32 0, i64 -1), !dbg !122
  call void @scan(ptr noundef @totals, ptr noundef @banner, i32 noundef 64), !dbg !123
  %0 = load i64, ptr @totals, align 8, !dbg !125, !tbaa !45
  ret i64 %0, !dbg !126
}

; Function Attrs: noinline nounwind uwtable
define dso_local void @fill(ptr noundef %text, i32 noundef %size, i32 noundef %digits_in_100) #0 !dbg !127 {
entry:
  call void @llvm.pseudoprobe(i64 2425385780060312229, i64 1, i32 0, i64 -1), !dbg !128
  br label %for.cond, !dbg !129

for.cond:                                         ; preds = %cond.end9, %entry
  %at.0 = phi i32 [ 0, %entry ], [ %inc, %cond.end9 ], !dbg !130
  %noise.0 = phi i32 [ 1, %entry ], [ %add, %cond.end9 ], !dbg !131
  call void @llvm.pseudoprobe(i64 2425385780060312229, i64 2, i32 0, i64 -1), !dbg !132
  %cmp = icmp slt i32 %at.0, %size, !dbg !133
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !134

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.pseudoprobe(i64 2425385780060312229, i64 3, i32 0, i64 -1), !dbg !131
  call void @llvm.pseudoprobe(i64 2425385780060312229, i64 12, i32 0, i64 -1), !dbg !135
  ret void, !dbg !135

for.body:                                         ; preds = %for.cond
  call void @llvm.pseudoprobe(i64 2425385780060312229, i64 4, i32 0, i64 -1), !dbg !136
  %mul = mul i32 %noise.0, 1664525, !dbg !137
  %add = add i32 %mul, 1013904223, !dbg !138
  %shr = lshr i32 %add, 16, !dbg !139
  %rem = urem i32 %shr, 100, !dbg !140
  %cmp1 = icmp ult i32 %rem, %digits_in_100, !dbg !141
  br i1 %cmp1, label %cond.true, label %cond.false, !dbg !142

cond.true:                                        ; preds = %for.body
  call void @llvm.pseudoprobe(i64 2425385780060312229, i64 5, i32 0, i64 -1), !dbg !143
  %rem2 = urem i32 %rem, 10, !dbg !144
  %add3 = add i32 48, %rem2, !dbg !145
  br label %cond.end9, !dbg !146

cond.false:                                       ; preds = %for.body
  call void @llvm.pseudoprobe(i64 2425385780060312229, i64 6, i32 0, i64 -1), !dbg !147
  %cmp4 = icmp ult i32 %rem, 95, !dbg !148
  br i1 %cmp4, label %cond.true5, label %cond.end9, !dbg !149

cond.true5:                                       ; preds = %cond.false
  call void @llvm.pseudoprobe(i64 2425385780060312229, i64 7, i32 0, i64 -1), !dbg !150
  %rem6 = urem i32 %rem, 26, !dbg !151
  %add7 = add i32 97, %rem6, !dbg !152
  br label %cond.end9, !dbg !147

cond.end9:                                        ; preds = %cond.true5, %cond.false, %cond.true
  %cond10 = phi i32 [ %add3, %cond.true ], [ %add7, %cond.true5 ], [ 32, %cond.false ], !dbg !153
  call void @llvm.pseudoprobe(i64 2425385780060312229, i64 10, i32 0, i64 -1), !dbg !154
  %conv = trunc i32 %cond10 to i8, !dbg !154
  %idxprom = sext i32 %at.0 to i64, !dbg !155
  %arrayidx = getelementptr inbounds i8, ptr %text, i64 %idxprom, !dbg !155
  store i8 %conv, ptr %arrayidx, align 1, !dbg !156, !tbaa !75
  call void @llvm.pseudoprobe(i64 2425385780060312229, i64 11, i32 0, i64 -1), !dbg !157
  %inc = add nsw i32 %at.0, 1, !dbg !158
  br label %for.cond, !dbg !159, !llvm.loop !160
}

; Function Attrs: nounwind uwtable
define dso_local i32 @main() #3 !dbg !162 {
entry:
  call void @llvm.pseudoprobe(i64 -2624081020897602054, i64 1, i32 0, i64 -1), !dbg !163
  call void @fill(ptr noundef @metrics, i32 noundef 4096, i32 noundef 90), !dbg !164
  call void @fill(ptr noundef @messages, i32 noundef 4096, i32 noundef 10), !dbg !166
  call void @fill(ptr noundef @banner, i32 noundef 64, i32 noundef 50), !dbg !168
  call void @scan(ptr noundef @totals, ptr noundef @.str.1, i32 noundef 1), !dbg !170
  br label %for.cond, !dbg !172

for.cond:                                         ; preds = %cond.end, %entry
  %check.0 = phi i64 [ 0, %entry ], [ %add4, %cond.end ], !dbg !173
  %round.0 = phi i32 [ 0, %entry ], [ %inc, %cond.end ], !dbg !174
  call void @llvm.pseudoprobe(i64 -2624081020897602054, i64 6, i32 0, i64 -1), !dbg !175
  %cmp = icmp slt i32 %round.0, 40000, !dbg !176
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !177

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.pseudoprobe(i64 -2624081020897602054, i64 7, i32 0, i64 -1), !dbg !173
  call void @llvm.pseudoprobe(i64 -2624081020897602054, i64 16, i32 0, i64 -1), !dbg !178
  %call5 = call i32 (ptr, ...) @printf(ptr noundef @.str.2, i64 noundef %check.0), !dbg !179
  ret i32 0, !dbg !181

for.body:                                         ; preds = %for.cond
  call void @llvm.pseudoprobe(i64 -2624081020897602054, i64 8, i32 0, i64 -1), !dbg !182
  %call = call i64 @read_metrics(), !dbg !183
  %call1 = call i64 @read_messages(), !dbg !185
  %add = add nsw i64 %call, %call1, !dbg !187
  %rem = srem i32 %round.0, 2, !dbg !188
  %tobool = icmp ne i32 %rem, 0, !dbg !189
  br i1 %tobool, label %cond.true, label %cond.end, !dbg !190

cond.true:                                        ; preds = %for.body
  call void @llvm.pseudoprobe(i64 -2624081020897602054, i64 11, i32 0, i64 -1), !dbg !191
  %call2 = call i64 @read_banner(), !dbg !192
  br label %cond.end, !dbg !194

cond.end:                                         ; preds = %for.body, %cond.true
  %cond = phi i64 [ %call2, %cond.true ], [ 0, %for.body ], !dbg !194
  call void @llvm.pseudoprobe(i64 -2624081020897602054, i64 14, i32 0, i64 -1), !dbg !195
  %add3 = add nsw i64 %add, %cond, !dbg !195
  %add4 = add nsw i64 %check.0, %add3, !dbg !196
  call void @llvm.pseudoprobe(i64 -2624081020897602054, i64 15, i32 0, i64 -1), !dbg !197
  %inc = add nsw i32 %round.0, 1, !dbg !198
  br label %for.cond, !dbg !199, !llvm.loop !200
}

; Function Attrs: nofree nounwind
declare !dbg !202 noundef i32 @printf(ptr noundef readonly captures(none), ...) #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.pseudoprobe(i64, i64, i32, i64) #4

attributes #0 = { noinline nounwind uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" "use-sample-profile" }
attributes #1 = { nofree nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nounwind uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" "use-sample-profile" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}
!llvm.ident = !{!9}
!llvm.errno.tbaa = !{!10}
!llvm.pseudo_probe_desc = !{!14, !15, !16, !17, !18, !19, !20, !21, !22}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "sampled.c", directory: ".", checksumkind: CSK_MD5, checksum: "60c7c9bdfe146b2893f4e7b2eb4eb27b")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!10 = !{!11, !11, i64 0}
!11 = !{!"int", !12, i64 0}
!12 = !{!"omnipotent char", !13, i64 0}
!13 = !{!"Simple C/C++ TBAA"}
!14 = !{i64 -888974766500760071, i64 4294967295, !"add_digit"}
!15 = !{i64 -3039432431005810369, i64 4294967295, !"add_letter"}
!16 = !{i64 -8401565035860619799, i64 281479271677951, !"report"}
!17 = !{i64 -1462983226350981549, i64 844753074720312, !"scan"}
!18 = !{i64 -4737307046874574916, i64 281479271677951, !"read_metrics"}
!19 = !{i64 -2856743742291676572, i64 281479271677951, !"read_messages"}
!20 = !{i64 5204988502146375348, i64 281479271677951, !"read_banner"}
!21 = !{i64 2425385780060312229, i64 242873177486, !"fill"}
!22 = !{i64 -2624081020897602054, i64 2251974191491787, !"main"}
!23 = distinct !DISubprogram(name: "add_digit", scope: !1, file: !1, line: 12, type: !24, scopeLine: 12, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!24 = !DISubroutineType(types: !25)
!25 = !{}
!26 = !DILocation(line: 13, column: 3, scope: !23)
!27 = !DILocation(line: 13, column: 11, scope: !23)
!28 = !DILocation(line: 13, column: 17, scope: !23)
!29 = !{!30, !31, i64 8}
!30 = !{!"", !31, i64 0, !31, i64 8, !31, i64 16, !31, i64 24}
!31 = !{!"long", !12, i64 0}
!32 = !DILocation(line: 13, column: 17, scope: !23, atomGroup: 1, atomRank: 2)
!33 = !DILocation(line: 13, column: 17, scope: !23, atomGroup: 1, atomRank: 1)
!34 = !DILocation(line: 14, column: 25, scope: !23)
!35 = !{!30, !31, i64 24}
!36 = !DILocation(line: 14, column: 29, scope: !23)
!37 = !DILocation(line: 14, column: 34, scope: !23)
!38 = !DILocation(line: 14, column: 46, scope: !23)
!39 = !DILocation(line: 14, column: 44, scope: !23, atomGroup: 2, atomRank: 2)
!40 = !DILocation(line: 14, column: 15, scope: !23, atomGroup: 2, atomRank: 1)
!41 = !DILocation(line: 15, column: 1, scope: !23, atomGroup: 3, atomRank: 1)
!42 = distinct !DISubprogram(name: "add_letter", scope: !1, file: !1, line: 17, type: !24, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!43 = !DILocation(line: 18, column: 3, scope: !42)
!44 = !DILocation(line: 18, column: 18, scope: !42)
!45 = !{!30, !31, i64 0}
!46 = !DILocation(line: 18, column: 18, scope: !42, atomGroup: 1, atomRank: 2)
!47 = !DILocation(line: 18, column: 18, scope: !42, atomGroup: 1, atomRank: 1)
!48 = !DILocation(line: 19, column: 20, scope: !42)
!49 = !DILocation(line: 19, column: 11, scope: !42)
!50 = !DILocation(line: 19, column: 17, scope: !42)
!51 = !{!30, !31, i64 16}
!52 = !DILocation(line: 19, column: 17, scope: !42, atomGroup: 2, atomRank: 2)
!53 = !DILocation(line: 19, column: 17, scope: !42, atomGroup: 2, atomRank: 1)
!54 = !DILocation(line: 20, column: 1, scope: !42, atomGroup: 3, atomRank: 1)
!55 = distinct !DISubprogram(name: "report", scope: !1, file: !1, line: 22, type: !24, scopeLine: 22, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!56 = !DILocation(line: 22, column: 40, scope: !55)
!57 = !{!58, !58, i64 0}
!58 = !{!"p1 _ZTS8_IO_FILE", !59, i64 0}
!59 = !{!"any pointer", !12, i64 0}
!60 = !DILocation(line: 22, column: 32, scope: !61)
!61 = !DILexicalBlockFile(scope: !55, file: !1, discriminator: 455082007)
!62 = !DILocation(line: 22, column: 84, scope: !55, atomGroup: 1, atomRank: 1)
!63 = !DISubprogram(name: "fprintf", scope: !64, file: !64, line: 350, type: !24, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!64 = !DIFile(filename: "include/stdio.h", directory: "", checksumkind: CSK_MD5, checksum: "b5a90985555f47bfb88eff5a8f0f5b72")
!65 = distinct !DISubprogram(name: "scan", scope: !1, file: !1, line: 24, type: !24, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!66 = !DILocation(line: 25, column: 7, scope: !65, atomGroup: 1, atomRank: 1)
!67 = !DILocation(line: 26, column: 8, scope: !65)
!68 = !DILocation(line: 0, scope: !65)
!69 = !DILocation(line: 26, scope: !65, atomGroup: 2, atomRank: 1)
!70 = !DILocation(line: 26, column: 20, scope: !65)
!71 = !DILocation(line: 26, column: 23, scope: !65, atomGroup: 3, atomRank: 1)
!72 = !DILocation(line: 26, column: 3, scope: !65, atomGroup: 4, atomRank: 1)
!73 = !DILocation(line: 35, column: 1, scope: !65, atomGroup: 12, atomRank: 1)
!74 = !DILocation(line: 27, column: 9, scope: !65)
!75 = !{!12, !12, i64 0}
!76 = !DILocation(line: 27, column: 18, scope: !65, atomGroup: 5, atomRank: 2)
!77 = !DILocation(line: 27, column: 25, scope: !65, atomGroup: 5, atomRank: 1)
!78 = !DILocation(line: 27, column: 28, scope: !65)
!79 = !DILocation(line: 27, column: 37, scope: !65, atomGroup: 6, atomRank: 2)
!80 = !DILocation(line: 27, column: 25, scope: !65, atomGroup: 6, atomRank: 1)
!81 = !DILocation(line: 28, column: 17, scope: !65)
!82 = !DILocation(line: 28, column: 34, scope: !65)
!83 = !DILocation(line: 28, column: 7, scope: !84)
!84 = !DILexicalBlockFile(scope: !65, file: !1, discriminator: 455082047)
!85 = !DILocation(line: 28, column: 7, scope: !65)
!86 = !DILocation(line: 29, column: 14, scope: !65)
!87 = !DILocation(line: 29, column: 23, scope: !65, atomGroup: 7, atomRank: 2)
!88 = !DILocation(line: 29, column: 23, scope: !65, atomGroup: 7, atomRank: 1)
!89 = !DILocation(line: 30, column: 18, scope: !65)
!90 = !DILocation(line: 30, column: 7, scope: !91)
!91 = !DILexicalBlockFile(scope: !65, file: !1, discriminator: 455082071)
!92 = !DILocation(line: 30, column: 7, scope: !65)
!93 = !DILocation(line: 31, column: 14, scope: !65)
!94 = !DILocation(line: 31, column: 23, scope: !65, atomGroup: 8, atomRank: 2)
!95 = !DILocation(line: 31, column: 23, scope: !65, atomGroup: 8, atomRank: 1)
!96 = !DILocation(line: 32, column: 14, scope: !65)
!97 = !DILocation(line: 32, column: 7, scope: !98)
!98 = !DILexicalBlockFile(scope: !65, file: !1, discriminator: 455082095)
!99 = !DILocation(line: 32, column: 7, scope: !65)
!100 = !DILocation(line: 33, column: 19, scope: !65)
!101 = !DILocation(line: 33, column: 28, scope: !65, atomGroup: 9, atomRank: 3)
!102 = !DILocation(line: 33, column: 28, scope: !65, atomGroup: 9, atomRank: 2)
!103 = !DILocation(line: 26, column: 33, scope: !65)
!104 = !DILocation(line: 26, column: 33, scope: !65, atomGroup: 10, atomRank: 2)
!105 = !DILocation(line: 26, column: 3, scope: !65)
!106 = distinct !{!106, !105, !107, !108}
!107 = !DILocation(line: 34, column: 3, scope: !65)
!108 = !{!"llvm.loop.mustprogress"}
!109 = distinct !DISubprogram(name: "read_metrics", scope: !1, file: !1, line: 40, type: !24, scopeLine: 40, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!110 = !DILocation(line: 41, column: 3, scope: !109)
!111 = !DILocation(line: 41, column: 3, scope: !112)
!112 = !DILexicalBlockFile(scope: !109, file: !1, discriminator: 455082007)
!113 = !DILocation(line: 42, column: 17, scope: !109, atomGroup: 1, atomRank: 2)
!114 = !DILocation(line: 42, column: 3, scope: !109, atomGroup: 1, atomRank: 1)
!115 = distinct !DISubprogram(name: "read_messages", scope: !1, file: !1, line: 45, type: !24, scopeLine: 45, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!116 = !DILocation(line: 46, column: 3, scope: !115)
!117 = !DILocation(line: 46, column: 3, scope: !118)
!118 = !DILexicalBlockFile(scope: !115, file: !1, discriminator: 455082007)
!119 = !DILocation(line: 47, column: 17, scope: !115, atomGroup: 1, atomRank: 2)
!120 = !DILocation(line: 47, column: 3, scope: !115, atomGroup: 1, atomRank: 1)
!121 = distinct !DISubprogram(name: "read_banner", scope: !1, file: !1, line: 50, type: !24, scopeLine: 50, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!122 = !DILocation(line: 51, column: 3, scope: !121)
!123 = !DILocation(line: 51, column: 3, scope: !124)
!124 = !DILexicalBlockFile(scope: !121, file: !1, discriminator: 455082007)
!125 = !DILocation(line: 52, column: 17, scope: !121, atomGroup: 1, atomRank: 2)
!126 = !DILocation(line: 52, column: 3, scope: !121, atomGroup: 1, atomRank: 1)
!127 = distinct !DISubprogram(name: "fill", scope: !1, file: !1, line: 55, type: !24, scopeLine: 55, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!128 = !DILocation(line: 56, column: 12, scope: !127, atomGroup: 1, atomRank: 1)
!129 = !DILocation(line: 57, column: 8, scope: !127)
!130 = !DILocation(line: 57, scope: !127, atomGroup: 2, atomRank: 1)
!131 = !DILocation(line: 0, scope: !127)
!132 = !DILocation(line: 57, column: 20, scope: !127)
!133 = !DILocation(line: 57, column: 23, scope: !127, atomGroup: 3, atomRank: 1)
!134 = !DILocation(line: 57, column: 3, scope: !127, atomGroup: 4, atomRank: 1)
!135 = !DILocation(line: 62, column: 1, scope: !127, atomGroup: 12, atomRank: 1)
!136 = !DILocation(line: 58, column: 13, scope: !127)
!137 = !DILocation(line: 58, column: 19, scope: !127)
!138 = !DILocation(line: 58, column: 29, scope: !127, atomGroup: 5, atomRank: 2)
!139 = !DILocation(line: 59, column: 28, scope: !127)
!140 = !DILocation(line: 59, column: 35, scope: !127, atomGroup: 6, atomRank: 2)
!141 = !DILocation(line: 60, column: 21, scope: !127, atomGroup: 8, atomRank: 2)
!142 = !DILocation(line: 60, column: 16, scope: !127, atomGroup: 8, atomRank: 1)
!143 = !DILocation(line: 60, column: 45, scope: !127)
!144 = !DILocation(line: 60, column: 50, scope: !127)
!145 = !DILocation(line: 60, column: 43, scope: !127)
!146 = !DILocation(line: 60, column: 16, scope: !127)
!147 = !DILocation(line: 60, column: 57, scope: !127)
!148 = !DILocation(line: 60, column: 62, scope: !127, atomGroup: 9, atomRank: 2)
!149 = !DILocation(line: 60, column: 57, scope: !127, atomGroup: 9, atomRank: 1)
!150 = !DILocation(line: 60, column: 75, scope: !127)
!151 = !DILocation(line: 60, column: 80, scope: !127)
!152 = !DILocation(line: 60, column: 73, scope: !127)
!153 = !DILocation(line: 60, column: 16, scope: !127, atomGroup: 7, atomRank: 3)
!154 = !DILocation(line: 60, column: 16, scope: !127, atomGroup: 7, atomRank: 2)
!155 = !DILocation(line: 60, column: 5, scope: !127)
!156 = !DILocation(line: 60, column: 14, scope: !127, atomGroup: 7, atomRank: 1)
!157 = !DILocation(line: 57, column: 33, scope: !127)
!158 = !DILocation(line: 57, column: 33, scope: !127, atomGroup: 10, atomRank: 2)
!159 = !DILocation(line: 57, column: 3, scope: !127)
!160 = distinct !{!160, !159, !161, !108}
!161 = !DILocation(line: 61, column: 3, scope: !127)
!162 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 64, type: !24, scopeLine: 64, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!163 = !DILocation(line: 65, column: 3, scope: !162)
!164 = !DILocation(line: 65, column: 3, scope: !165)
!165 = !DILexicalBlockFile(scope: !162, file: !1, discriminator: 455082007)
!166 = !DILocation(line: 66, column: 3, scope: !167)
!167 = !DILexicalBlockFile(scope: !162, file: !1, discriminator: 455082015)
!168 = !DILocation(line: 67, column: 3, scope: !169)
!169 = !DILexicalBlockFile(scope: !162, file: !1, discriminator: 455082023)
!170 = !DILocation(line: 68, column: 3, scope: !171)
!171 = !DILexicalBlockFile(scope: !162, file: !1, discriminator: 455082031)
!172 = !DILocation(line: 70, column: 8, scope: !162)
!173 = !DILocation(line: 0, scope: !162)
!174 = !DILocation(line: 70, scope: !162, atomGroup: 2, atomRank: 1)
!175 = !DILocation(line: 70, column: 23, scope: !162)
!176 = !DILocation(line: 70, column: 29, scope: !162, atomGroup: 3, atomRank: 1)
!177 = !DILocation(line: 70, column: 3, scope: !162, atomGroup: 4, atomRank: 1)
!178 = !DILocation(line: 72, column: 19, scope: !162)
!179 = !DILocation(line: 72, column: 3, scope: !180)
!180 = !DILexicalBlockFile(scope: !162, file: !1, discriminator: 455082127)
!181 = !DILocation(line: 73, column: 3, scope: !162, atomGroup: 10, atomRank: 1)
!182 = !DILocation(line: 71, column: 14, scope: !162)
!183 = !DILocation(line: 71, column: 14, scope: !184)
!184 = !DILexicalBlockFile(scope: !162, file: !1, discriminator: 455082063)
!185 = !DILocation(line: 71, column: 31, scope: !186)
!186 = !DILexicalBlockFile(scope: !162, file: !1, discriminator: 455082071)
!187 = !DILocation(line: 71, column: 29, scope: !162)
!188 = !DILocation(line: 71, column: 56, scope: !162)
!189 = !DILocation(line: 71, column: 56, scope: !162, atomGroup: 6, atomRank: 2)
!190 = !DILocation(line: 71, column: 50, scope: !162, atomGroup: 6, atomRank: 1)
!191 = !DILocation(line: 71, column: 62, scope: !162)
!192 = !DILocation(line: 71, column: 62, scope: !193)
!193 = !DILexicalBlockFile(scope: !162, file: !1, discriminator: 455082087)
!194 = !DILocation(line: 71, column: 50, scope: !162)
!195 = !DILocation(line: 71, column: 47, scope: !162)
!196 = !DILocation(line: 71, column: 11, scope: !162, atomGroup: 5, atomRank: 2)
!197 = !DILocation(line: 70, column: 44, scope: !162)
!198 = !DILocation(line: 70, column: 44, scope: !162, atomGroup: 7, atomRank: 2)
!199 = !DILocation(line: 70, column: 3, scope: !162)
!200 = distinct !{!200, !199, !201, !108}
!201 = !DILocation(line: 71, column: 79, scope: !162)
!202 = !DISubprogram(name: "printf", scope: !64, file: !64, line: 356, type: !24, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
