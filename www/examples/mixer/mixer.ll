; *** IR Dump After AssignGUIDPass on [module] ***
; ModuleID = 'mixer.c'
source_filename = "mixer.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@peaks = internal unnamed_addr global [4 x i32] zeroinitializer, align 16
@frame = internal unnamed_addr global [256 x i32] zeroinitializer, align 16
@.str = private unnamed_addr constant [4 x i8] c"%d\0A\00", align 1
@seed = internal unnamed_addr global i32 1, align 4

; Function Attrs: nounwind uwtable
define dso_local range(i32 -2147483648, 715841216) i32 @limit(i32 noundef %sample, i32 noundef %channel) local_unnamed_addr #0 !dbg !13 !guid !16 {
entry:
  call void @llvm.instrprof.increment(ptr @limit, i64 146835647075900052, i32 2, i32 0), !dbg !17
  %cmp = icmp sgt i32 %sample, 20000, !dbg !17
  br i1 %cmp, label %if.then, label %if.end, !dbg !18

if.then:                                          ; preds = %entry
  %sub = add nsw i32 %sample, -20000, !dbg !19
  %div = udiv i32 %sub, 7, !dbg !20
  %idxprom = sext i32 %channel to i64, !dbg !21
  %arrayidx = getelementptr inbounds i32, ptr @peaks, i64 %idxprom, !dbg !21
  %0 = load i32, ptr %arrayidx, align 4, !dbg !22, !tbaa !9
  %add = add nsw i32 %0, %div, !dbg !23
  store i32 %add, ptr %arrayidx, align 4, !dbg !24, !tbaa !9
  %rem = urem i32 %sub, 13, !dbg !25
  %arrayidx3 = getelementptr i8, ptr %arrayidx, i64 8, !dbg !26
  %1 = load i32, ptr %arrayidx3, align 4, !dbg !27, !tbaa !9
  %xor = xor i32 %1, %rem, !dbg !28
  store i32 %xor, ptr %arrayidx3, align 4, !dbg !29, !tbaa !9
  %div4 = udiv i32 %sub, 3, !dbg !30
  %add5 = add nuw nsw i32 %div4, 20000, !dbg !31
  %mul = mul nsw i32 %sub, %sub, !dbg !32
  %div6 = udiv i32 %mul, 90001, !dbg !33
  %sub7 = sub nsw i32 %add5, %div6, !dbg !34
  br label %return

if.end:                                           ; preds = %entry
  call void @llvm.instrprof.increment(ptr @limit, i64 146835647075900052, i32 2, i32 1), !dbg !35
  %mul8 = mul nsw i32 %sample, %sample, !dbg !35
  %div9 = udiv i32 %mul8, 32749, !dbg !36
  %div10 = udiv i32 %mul8, 163745, !dbg !37
  %add11 = add nsw i32 %sample, %div10, !dbg !38
  %mul12 = mul nsw i32 %div9, %sample, !dbg !39
  %div13.neg = sdiv i32 %mul12, -65521, !dbg !40
  %sub14 = add i32 %div13.neg, %add11, !dbg !41
  br label %return

return:                                           ; preds = %if.end, %if.then
  %retval.0 = phi i32 [ %sub7, %if.then ], [ %sub14, %if.end ], !dbg !42
  ret i32 %retval.0, !dbg !43
}

; Function Attrs: nounwind uwtable
define dso_local float @power() local_unnamed_addr #0 !dbg !44 !guid !45 {
entry:
  call void @llvm.instrprof.increment(ptr @power, i64 146835646621254984, i32 2, i32 0), !dbg !46
  br label %for.cond, !dbg !46

for.cond:                                         ; preds = %for.body, %entry
  %sum.0 = phi float [ 0.000000e+00, %entry ], [ %1, %for.body ], !dbg !47
  %i.0 = phi i32 [ 0, %entry ], [ %inc, %for.body ], !dbg !48
  %cmp = icmp samesign ult i32 %i.0, 256, !dbg !49
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !50

for.cond.cleanup:                                 ; preds = %for.cond
  ret float %sum.0, !dbg !51

for.body:                                         ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @power, i64 146835646621254984, i32 2, i32 1), !dbg !52
  %idxprom = zext nneg i32 %i.0 to i64, !dbg !52
  %arrayidx = getelementptr inbounds nuw i32, ptr @frame, i64 %idxprom, !dbg !52
  %0 = load i32, ptr %arrayidx, align 4, !dbg !52, !tbaa !9
  %conv = sitofp i32 %0 to float, !dbg !53
  %1 = call float @llvm.fmuladd.f32(float %conv, float %conv, float %sum.0), !dbg !54
  %inc = add nuw nsw i32 %i.0, 1, !dbg !55
  br label %for.cond, !dbg !56, !llvm.loop !57
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #1

; Function Attrs: noinline nounwind uwtable
define dso_local void @show_level(i32 noundef %steps) local_unnamed_addr #2 !dbg !60 !guid !61 {
entry:
  call void @llvm.instrprof.increment(ptr @show_level, i64 1124680652115249575, i32 3, i32 0), !dbg !62
  br label %for.cond, !dbg !62

for.cond:                                         ; preds = %if.end, %entry
  %step.0 = phi i32 [ 0, %entry ], [ %inc, %if.end ], !dbg !63
  %cmp = icmp slt i32 %step.0, %steps, !dbg !64
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !65

for.cond.cleanup:                                 ; preds = %for.cond
  ret void, !dbg !66

for.body:                                         ; preds = %for.cond
  %cmp1 = icmp eq i32 %step.0, 0, !dbg !67
  br i1 %cmp1, label %if.then, label %if.end, !dbg !68

if.then:                                          ; preds = %for.body
  call void @llvm.instrprof.increment(ptr @show_level, i64 1124680652115249575, i32 3, i32 2), !dbg !69
  call void @llvm.instrprof.callsite(ptr @show_level, i64 1124680652115249575, i32 2, i32 0, ptr @beep), !dbg !69
  call void @beep() #5, !dbg !69
  br label %if.end, !dbg !69

if.end:                                           ; preds = %if.then, %for.body
  call void @llvm.instrprof.increment(ptr @show_level, i64 1124680652115249575, i32 3, i32 1), !dbg !70
  call void @llvm.instrprof.callsite(ptr @show_level, i64 1124680652115249575, i32 2, i32 1, ptr @light_lamp), !dbg !70
  call void @light_lamp(i32 noundef %step.0) #5, !dbg !70
  %inc = add nuw nsw i32 %step.0, 1, !dbg !71
  br label %for.cond, !dbg !72, !llvm.loop !73
}

declare !dbg !75 void @beep() local_unnamed_addr #3

declare !dbg !76 void @light_lamp(i32 noundef) local_unnamed_addr #3

; Function Attrs: noinline nounwind uwtable
define dso_local void @play_speech(i32 noundef %number) local_unnamed_addr #2 !dbg !77 !guid !78 {
entry:
  call void @llvm.instrprof.increment(ptr @play_speech, i64 290495008439668121, i32 5, i32 0), !dbg !79
  br label %for.cond.i, !dbg !79

for.cond.i:                                       ; preds = %for.body.i, %entry
  %i.0.i = phi i32 [ 0, %entry ], [ %inc.i, %for.body.i ], !dbg !82
  %cmp.i = icmp samesign ult i32 %i.0.i, 256, !dbg !83
  br i1 %cmp.i, label %for.body.i, label %for.cond, !dbg !84

for.body.i:                                       ; preds = %for.cond.i
  call void @llvm.instrprof.increment(ptr @play_speech, i64 290495008439668121, i32 5, i32 1), !dbg !85
  %0 = load i32, ptr @seed, align 4, !dbg !85, !tbaa !9
  %mul.i = mul i32 %0, 1103515245, !dbg !86
  %add.i = add i32 %mul.i, 12345, !dbg !87
  store i32 %add.i, ptr @seed, align 4, !dbg !88, !tbaa !9
  %shr.i = lshr i32 %add.i, 16, !dbg !89
  %rem.i = urem i32 %shr.i, 4000, !dbg !90
  %add1.i = add nuw nsw i32 %rem.i, 3000, !dbg !91
  %idxprom.i = zext nneg i32 %i.0.i to i64, !dbg !92
  %arrayidx.i = getelementptr inbounds nuw i32, ptr @frame, i64 %idxprom.i, !dbg !92
  store i32 %add1.i, ptr %arrayidx.i, align 4, !dbg !93, !tbaa !9
  %inc.i = add nuw nsw i32 %i.0.i, 1, !dbg !94
  br label %for.cond.i, !dbg !95, !llvm.loop !96

for.cond:                                         ; preds = %for.cond.i, %for.body
  %i.0 = phi i32 [ %inc, %for.body ], [ 0, %for.cond.i ], !dbg !98
  %cmp = icmp samesign ult i32 %i.0, 256, !dbg !99
  br i1 %cmp, label %for.body, label %for.cond.i7, !dbg !100

for.cond.i7:                                      ; preds = %for.cond, %for.body.i10
  %sum.0.i = phi float [ %2, %for.body.i10 ], [ 0.000000e+00, %for.cond ], !dbg !101
  %i.0.i8 = phi i32 [ %inc.i13, %for.body.i10 ], [ 0, %for.cond ], !dbg !103
  %cmp.i9 = icmp samesign ult i32 %i.0.i8, 256, !dbg !104
  br i1 %cmp.i9, label %for.body.i10, label %power.exit, !dbg !105

for.body.i10:                                     ; preds = %for.cond.i7
  call void @llvm.instrprof.increment(ptr @play_speech, i64 290495008439668121, i32 5, i32 2), !dbg !106
  %idxprom.i11 = zext nneg i32 %i.0.i8 to i64, !dbg !106
  %arrayidx.i12 = getelementptr inbounds nuw i32, ptr @frame, i64 %idxprom.i11, !dbg !106
  %1 = load i32, ptr %arrayidx.i12, align 4, !dbg !106, !tbaa !9
  %conv.i = sitofp i32 %1 to float, !dbg !107
  %2 = call float @llvm.fmuladd.f32(float %conv.i, float %conv.i, float %sum.0.i), !dbg !108
  %inc.i13 = add nuw nsw i32 %i.0.i8, 1, !dbg !109
  br label %for.cond.i7, !dbg !110, !llvm.loop !111

power.exit:                                       ; preds = %for.cond.i7
  %conv = fpext float %sum.0.i to double, !dbg !113
  %div = fdiv double %conv, 1.000000e+09, !dbg !114
  %conv2 = fptosi double %div to i32, !dbg !115
  %rem = srem i32 %number, 10, !dbg !116
  %cmp3 = icmp eq i32 %rem, 0, !dbg !117
  %3 = zext i1 %cmp3 to i64, !dbg !118
  call void @llvm.instrprof.increment.step(ptr @play_speech, i64 290495008439668121, i32 5, i32 4, i64 %3), !dbg !118
  %cond = select i1 %cmp3, i32 %conv2, i32 0, !dbg !118
  call void @llvm.instrprof.callsite(ptr @play_speech, i64 290495008439668121, i32 3, i32 0, ptr @show_level), !dbg !119
  call void @show_level(i32 noundef %cond), !dbg !119
  ret void, !dbg !120

for.body:                                         ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @play_speech, i64 290495008439668121, i32 5, i32 3), !dbg !121
  %idxprom = zext nneg i32 %i.0 to i64, !dbg !121
  %arrayidx = getelementptr inbounds nuw i32, ptr @frame, i64 %idxprom, !dbg !121
  %4 = load i32, ptr %arrayidx, align 4, !dbg !121, !tbaa !9
  call void @llvm.instrprof.callsite(ptr @play_speech, i64 290495008439668121, i32 3, i32 1, ptr @limit), !dbg !122
  %call = call i32 @limit(i32 noundef %4, i32 noundef 0), !dbg !122
  call void @llvm.instrprof.callsite(ptr @play_speech, i64 290495008439668121, i32 3, i32 2, ptr @write_sample), !dbg !123
  call void @write_sample(i32 noundef %call) #5, !dbg !123
  %inc = add nuw nsw i32 %i.0, 1, !dbg !124
  br label %for.cond, !dbg !125, !llvm.loop !126
}

declare !dbg !128 void @write_sample(i32 noundef) local_unnamed_addr #3

; Function Attrs: noinline nounwind uwtable
define dso_local void @play_drums(i32 noundef %number) local_unnamed_addr #2 !dbg !129 !guid !130 {
entry:
  call void @llvm.instrprof.increment(ptr @play_drums, i64 290495008439668121, i32 5, i32 0), !dbg !131
  br label %for.cond.i, !dbg !131

for.cond.i:                                       ; preds = %for.body.i, %entry
  %i.0.i = phi i32 [ 0, %entry ], [ %inc.i, %for.body.i ], !dbg !133
  %cmp.i = icmp samesign ult i32 %i.0.i, 256, !dbg !134
  br i1 %cmp.i, label %for.body.i, label %for.cond, !dbg !135

for.body.i:                                       ; preds = %for.cond.i
  call void @llvm.instrprof.increment(ptr @play_drums, i64 290495008439668121, i32 5, i32 1), !dbg !136
  %0 = load i32, ptr @seed, align 4, !dbg !136, !tbaa !9
  %mul.i = mul i32 %0, 1103515245, !dbg !137
  %add.i = add i32 %mul.i, 12345, !dbg !138
  store i32 %add.i, ptr @seed, align 4, !dbg !139, !tbaa !9
  %shr.i = lshr i32 %add.i, 16, !dbg !140
  %rem.i = urem i32 %shr.i, 4000, !dbg !141
  %add1.i = add nuw nsw i32 %rem.i, 24000, !dbg !142
  %idxprom.i = zext nneg i32 %i.0.i to i64, !dbg !143
  %arrayidx.i = getelementptr inbounds nuw i32, ptr @frame, i64 %idxprom.i, !dbg !143
  store i32 %add1.i, ptr %arrayidx.i, align 4, !dbg !144, !tbaa !9
  %inc.i = add nuw nsw i32 %i.0.i, 1, !dbg !145
  br label %for.cond.i, !dbg !146, !llvm.loop !147

for.cond:                                         ; preds = %for.cond.i, %for.body
  %i.0 = phi i32 [ %inc, %for.body ], [ 0, %for.cond.i ], !dbg !149
  %cmp = icmp samesign ult i32 %i.0, 256, !dbg !150
  br i1 %cmp, label %for.body, label %for.cond.i7, !dbg !151

for.cond.i7:                                      ; preds = %for.cond, %for.body.i10
  %sum.0.i = phi float [ %2, %for.body.i10 ], [ 0.000000e+00, %for.cond ], !dbg !152
  %i.0.i8 = phi i32 [ %inc.i13, %for.body.i10 ], [ 0, %for.cond ], !dbg !154
  %cmp.i9 = icmp samesign ult i32 %i.0.i8, 256, !dbg !155
  br i1 %cmp.i9, label %for.body.i10, label %power.exit, !dbg !156

for.body.i10:                                     ; preds = %for.cond.i7
  call void @llvm.instrprof.increment(ptr @play_drums, i64 290495008439668121, i32 5, i32 2), !dbg !157
  %idxprom.i11 = zext nneg i32 %i.0.i8 to i64, !dbg !157
  %arrayidx.i12 = getelementptr inbounds nuw i32, ptr @frame, i64 %idxprom.i11, !dbg !157
  %1 = load i32, ptr %arrayidx.i12, align 4, !dbg !157, !tbaa !9
  %conv.i = sitofp i32 %1 to float, !dbg !158
  %2 = call float @llvm.fmuladd.f32(float %conv.i, float %conv.i, float %sum.0.i), !dbg !159
  %inc.i13 = add nuw nsw i32 %i.0.i8, 1, !dbg !160
  br label %for.cond.i7, !dbg !161, !llvm.loop !162

power.exit:                                       ; preds = %for.cond.i7
  %conv = fpext float %sum.0.i to double, !dbg !164
  %div = fdiv double %conv, 1.000000e+10, !dbg !165
  %conv2 = fptosi double %div to i32, !dbg !166
  %rem = srem i32 %number, 10, !dbg !167
  %cmp3 = icmp eq i32 %rem, 0, !dbg !168
  %3 = zext i1 %cmp3 to i64, !dbg !169
  call void @llvm.instrprof.increment.step(ptr @play_drums, i64 290495008439668121, i32 5, i32 4, i64 %3), !dbg !169
  %cond = select i1 %cmp3, i32 %conv2, i32 0, !dbg !169
  call void @llvm.instrprof.callsite(ptr @play_drums, i64 290495008439668121, i32 3, i32 0, ptr @show_level), !dbg !170
  call void @show_level(i32 noundef %cond), !dbg !170
  ret void, !dbg !171

for.body:                                         ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @play_drums, i64 290495008439668121, i32 5, i32 3), !dbg !172
  %idxprom = zext nneg i32 %i.0 to i64, !dbg !172
  %arrayidx = getelementptr inbounds nuw i32, ptr @frame, i64 %idxprom, !dbg !172
  %4 = load i32, ptr %arrayidx, align 4, !dbg !172, !tbaa !9
  call void @llvm.instrprof.callsite(ptr @play_drums, i64 290495008439668121, i32 3, i32 1, ptr @limit), !dbg !173
  %call = call i32 @limit(i32 noundef %4, i32 noundef 1), !dbg !173
  call void @llvm.instrprof.callsite(ptr @play_drums, i64 290495008439668121, i32 3, i32 2, ptr @write_sample), !dbg !174
  call void @write_sample(i32 noundef %call) #5, !dbg !174
  %inc = add nuw nsw i32 %i.0, 1, !dbg !175
  br label %for.cond, !dbg !176, !llvm.loop !177
}

; Function Attrs: nounwind uwtable
define dso_local i32 @main() local_unnamed_addr #0 !dbg !179 !guid !180 {
entry:
  call void @llvm.instrprof.increment(ptr @main, i64 1124680650655923454, i32 3, i32 0), !dbg !181
  br label %for.cond, !dbg !181

for.cond:                                         ; preds = %for.body, %entry
  %number.0 = phi i32 [ 0, %entry ], [ %inc, %for.body ], !dbg !182
  %cmp = icmp samesign ult i32 %number.0, 1100, !dbg !183
  br i1 %cmp, label %for.body, label %for.cond2, !dbg !184

for.body:                                         ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @main, i64 1124680650655923454, i32 3, i32 1), !dbg !185
  call void @llvm.instrprof.callsite(ptr @main, i64 1124680650655923454, i32 3, i32 0, ptr @play_speech), !dbg !185
  call void @play_speech(i32 noundef %number.0), !dbg !185
  %inc = add nuw nsw i32 %number.0, 1, !dbg !186
  br label %for.cond, !dbg !187, !llvm.loop !188

for.cond2:                                        ; preds = %for.cond, %for.body5
  %number1.0 = phi i32 [ %inc7, %for.body5 ], [ 0, %for.cond ], !dbg !190
  %cmp3 = icmp samesign ult i32 %number1.0, 900, !dbg !191
  br i1 %cmp3, label %for.body5, label %for.cond.cleanup4, !dbg !192

for.cond.cleanup4:                                ; preds = %for.cond2
  %0 = load i32, ptr getelementptr inbounds nuw (i8, ptr @peaks, i64 4), align 4, !dbg !193, !tbaa !9
  call void @llvm.instrprof.callsite(ptr @main, i64 1124680650655923454, i32 3, i32 1, ptr @printf), !dbg !194
  %call = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str, i32 noundef %0), !dbg !194
  ret i32 0, !dbg !195

for.body5:                                        ; preds = %for.cond2
  call void @llvm.instrprof.increment(ptr @main, i64 1124680650655923454, i32 3, i32 2), !dbg !196
  call void @llvm.instrprof.callsite(ptr @main, i64 1124680650655923454, i32 3, i32 2, ptr @play_drums), !dbg !196
  call void @play_drums(i32 noundef %number1.0), !dbg !196
  %inc7 = add nuw nsw i32 %number1.0, 1, !dbg !197
  br label %for.cond2, !dbg !198, !llvm.loop !199
}

; Function Attrs: nofree nounwind
declare !dbg !201 noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #4

; Function Attrs: nounwind
declare void @llvm.instrprof.callsite(ptr, i64, i32, i32, ptr) #5

; Function Attrs: nounwind
declare void @llvm.instrprof.increment(ptr, i64, i32, i32) #5

; Function Attrs: nounwind
declare void @llvm.instrprof.increment.step(ptr, i64, i32, i32, i64) #5

attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.ident = !{!8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "mixer.c", directory: ".", checksumkind: CSK_MD5, checksum: "62323554f2be495811b5685ea5ba6963")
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
!13 = distinct !DISubprogram(name: "limit", scope: !1, file: !1, line: 24, type: !14, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!14 = !DISubroutineType(types: !15)
!15 = !{}
!16 = !{i64 7494001492025909162}
!17 = !DILocation(line: 25, column: 14, scope: !13, atomGroup: 1, atomRank: 2)
!18 = !DILocation(line: 25, column: 14, scope: !13, atomGroup: 1, atomRank: 1)
!19 = !DILocation(line: 26, column: 25, scope: !13, atomGroup: 2, atomRank: 2)
!20 = !DILocation(line: 27, column: 30, scope: !13)
!21 = !DILocation(line: 27, column: 5, scope: !13)
!22 = !DILocation(line: 27, column: 20, scope: !13)
!23 = !DILocation(line: 27, column: 20, scope: !13, atomGroup: 3, atomRank: 2)
!24 = !DILocation(line: 27, column: 20, scope: !13, atomGroup: 3, atomRank: 1)
!25 = !DILocation(line: 28, column: 34, scope: !13)
!26 = !DILocation(line: 28, column: 5, scope: !13)
!27 = !DILocation(line: 28, column: 24, scope: !13)
!28 = !DILocation(line: 28, column: 24, scope: !13, atomGroup: 4, atomRank: 2)
!29 = !DILocation(line: 28, column: 24, scope: !13, atomGroup: 4, atomRank: 1)
!30 = !DILocation(line: 29, column: 27, scope: !13)
!31 = !DILocation(line: 29, column: 18, scope: !13)
!32 = !DILocation(line: 29, column: 40, scope: !13)
!33 = !DILocation(line: 29, column: 49, scope: !13)
!34 = !DILocation(line: 29, column: 31, scope: !13, atomGroup: 5, atomRank: 2)
!35 = !DILocation(line: 31, column: 23, scope: !13)
!36 = !DILocation(line: 31, column: 32, scope: !13, atomGroup: 6, atomRank: 2)
!37 = !DILocation(line: 32, column: 26, scope: !13)
!38 = !DILocation(line: 32, column: 17, scope: !13)
!39 = !DILocation(line: 32, column: 39, scope: !13)
!40 = !DILocation(line: 32, column: 48, scope: !13)
!41 = !DILocation(line: 32, column: 30, scope: !13, atomGroup: 7, atomRank: 2)
!42 = !DILocation(line: 0, scope: !13)
!43 = !DILocation(line: 33, column: 1, scope: !13, atomGroup: 8, atomRank: 1)
!44 = distinct !DISubprogram(name: "power", scope: !1, file: !1, line: 36, type: !14, scopeLine: 36, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!45 = !{i64 -1905331015238824606}
!46 = !DILocation(line: 38, column: 8, scope: !44)
!47 = !DILocation(line: 0, scope: !44)
!48 = !DILocation(line: 38, scope: !44, atomGroup: 2, atomRank: 1)
!49 = !DILocation(line: 38, column: 21, scope: !44, atomGroup: 3, atomRank: 1)
!50 = !DILocation(line: 38, column: 3, scope: !44, atomGroup: 4, atomRank: 1)
!51 = !DILocation(line: 40, column: 3, scope: !44, atomGroup: 9, atomRank: 1)
!52 = !DILocation(line: 39, column: 19, scope: !44)
!53 = !DILocation(line: 39, column: 12, scope: !44)
!54 = !DILocation(line: 39, column: 9, scope: !44, atomGroup: 5, atomRank: 2)
!55 = !DILocation(line: 38, column: 31, scope: !44, atomGroup: 6, atomRank: 2)
!56 = !DILocation(line: 38, column: 3, scope: !44)
!57 = distinct !{!57, !56, !58, !59}
!58 = !DILocation(line: 39, column: 37, scope: !44)
!59 = !{!"llvm.loop.mustprogress"}
!60 = distinct !DISubprogram(name: "show_level", scope: !1, file: !1, line: 44, type: !14, scopeLine: 44, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!61 = !{i64 1378536475012012058}
!62 = !DILocation(line: 45, column: 8, scope: !60)
!63 = !DILocation(line: 45, scope: !60, atomGroup: 1, atomRank: 1)
!64 = !DILocation(line: 45, column: 27, scope: !60, atomGroup: 2, atomRank: 1)
!65 = !DILocation(line: 45, column: 3, scope: !60, atomGroup: 3, atomRank: 1)
!66 = !DILocation(line: 50, column: 1, scope: !60, atomGroup: 7, atomRank: 1)
!67 = !DILocation(line: 46, column: 14, scope: !60, atomGroup: 4, atomRank: 2)
!68 = !DILocation(line: 46, column: 14, scope: !60, atomGroup: 4, atomRank: 1)
!69 = !DILocation(line: 47, column: 7, scope: !60)
!70 = !DILocation(line: 48, column: 5, scope: !60)
!71 = !DILocation(line: 45, column: 40, scope: !60, atomGroup: 5, atomRank: 2)
!72 = !DILocation(line: 45, column: 3, scope: !60)
!73 = distinct !{!73, !72, !74, !59}
!74 = !DILocation(line: 49, column: 3, scope: !60)
!75 = !DISubprogram(name: "beep", scope: !1, file: !1, line: 10, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!76 = !DISubprogram(name: "light_lamp", scope: !1, file: !1, line: 9, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!77 = distinct !DISubprogram(name: "play_speech", scope: !1, file: !1, line: 52, type: !14, scopeLine: 52, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!78 = !{i64 -8765056348560817896}
!79 = !DILocation(line: 17, column: 8, scope: !80, inlinedAt: !81)
!80 = distinct !DISubprogram(name: "record", scope: !1, file: !1, line: 16, type: !14, scopeLine: 16, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!81 = distinct !DILocation(line: 53, column: 3, scope: !77)
!82 = !DILocation(line: 17, scope: !80, inlinedAt: !81, atomGroup: 1, atomRank: 1)
!83 = !DILocation(line: 17, column: 21, scope: !80, inlinedAt: !81, atomGroup: 2, atomRank: 1)
!84 = !DILocation(line: 17, column: 3, scope: !80, inlinedAt: !81, atomGroup: 3, atomRank: 1)
!85 = !DILocation(line: 18, column: 12, scope: !80, inlinedAt: !81)
!86 = !DILocation(line: 18, column: 17, scope: !80, inlinedAt: !81)
!87 = !DILocation(line: 18, column: 30, scope: !80, inlinedAt: !81, atomGroup: 4, atomRank: 2)
!88 = !DILocation(line: 18, column: 10, scope: !80, inlinedAt: !81, atomGroup: 4, atomRank: 1)
!89 = !DILocation(line: 19, column: 33, scope: !80, inlinedAt: !81)
!90 = !DILocation(line: 19, column: 40, scope: !80, inlinedAt: !81)
!91 = !DILocation(line: 19, column: 25, scope: !80, inlinedAt: !81, atomGroup: 5, atomRank: 2)
!92 = !DILocation(line: 19, column: 5, scope: !80, inlinedAt: !81)
!93 = !DILocation(line: 19, column: 14, scope: !80, inlinedAt: !81, atomGroup: 5, atomRank: 1)
!94 = !DILocation(line: 17, column: 31, scope: !80, inlinedAt: !81, atomGroup: 6, atomRank: 2)
!95 = !DILocation(line: 17, column: 3, scope: !80, inlinedAt: !81)
!96 = distinct !{!96, !95, !97, !59}
!97 = !DILocation(line: 20, column: 3, scope: !80, inlinedAt: !81)
!98 = !DILocation(line: 54, scope: !77, atomGroup: 1, atomRank: 1)
!99 = !DILocation(line: 54, column: 21, scope: !77, atomGroup: 2, atomRank: 1)
!100 = !DILocation(line: 54, column: 3, scope: !77, atomGroup: 3, atomRank: 1)
!101 = !DILocation(line: 0, scope: !44, inlinedAt: !102)
!102 = distinct !DILocation(line: 56, column: 15, scope: !77)
!103 = !DILocation(line: 38, scope: !44, inlinedAt: !102, atomGroup: 2, atomRank: 1)
!104 = !DILocation(line: 38, column: 21, scope: !44, inlinedAt: !102, atomGroup: 3, atomRank: 1)
!105 = !DILocation(line: 38, column: 3, scope: !44, inlinedAt: !102, atomGroup: 4, atomRank: 1)
!106 = !DILocation(line: 39, column: 19, scope: !44, inlinedAt: !102)
!107 = !DILocation(line: 39, column: 12, scope: !44, inlinedAt: !102)
!108 = !DILocation(line: 39, column: 9, scope: !44, inlinedAt: !102, atomGroup: 5, atomRank: 2)
!109 = !DILocation(line: 38, column: 31, scope: !44, inlinedAt: !102, atomGroup: 6, atomRank: 2)
!110 = !DILocation(line: 38, column: 3, scope: !44, inlinedAt: !102)
!111 = distinct !{!111, !110, !112, !59}
!112 = !DILocation(line: 39, column: 37, scope: !44, inlinedAt: !102)
!113 = !DILocation(line: 56, column: 15, scope: !77)
!114 = !DILocation(line: 56, column: 23, scope: !77, atomGroup: 6, atomRank: 3)
!115 = !DILocation(line: 56, column: 15, scope: !77, atomGroup: 6, atomRank: 2)
!116 = !DILocation(line: 57, column: 21, scope: !77)
!117 = !DILocation(line: 57, column: 26, scope: !77, atomGroup: 7, atomRank: 2)
!118 = !DILocation(line: 57, column: 14, scope: !77, atomGroup: 7, atomRank: 1)
!119 = !DILocation(line: 57, column: 3, scope: !77)
!120 = !DILocation(line: 58, column: 1, scope: !77, atomGroup: 8, atomRank: 1)
!121 = !DILocation(line: 55, column: 24, scope: !77)
!122 = !DILocation(line: 55, column: 18, scope: !77)
!123 = !DILocation(line: 55, column: 5, scope: !77)
!124 = !DILocation(line: 54, column: 31, scope: !77, atomGroup: 4, atomRank: 2)
!125 = !DILocation(line: 54, column: 3, scope: !77)
!126 = distinct !{!126, !125, !127, !59}
!127 = !DILocation(line: 55, column: 36, scope: !77)
!128 = !DISubprogram(name: "write_sample", scope: !1, file: !1, line: 8, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!129 = distinct !DISubprogram(name: "play_drums", scope: !1, file: !1, line: 60, type: !14, scopeLine: 60, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!130 = !{i64 -6594769208886848079}
!131 = !DILocation(line: 17, column: 8, scope: !80, inlinedAt: !132)
!132 = distinct !DILocation(line: 61, column: 3, scope: !129)
!133 = !DILocation(line: 17, scope: !80, inlinedAt: !132, atomGroup: 1, atomRank: 1)
!134 = !DILocation(line: 17, column: 21, scope: !80, inlinedAt: !132, atomGroup: 2, atomRank: 1)
!135 = !DILocation(line: 17, column: 3, scope: !80, inlinedAt: !132, atomGroup: 3, atomRank: 1)
!136 = !DILocation(line: 18, column: 12, scope: !80, inlinedAt: !132)
!137 = !DILocation(line: 18, column: 17, scope: !80, inlinedAt: !132)
!138 = !DILocation(line: 18, column: 30, scope: !80, inlinedAt: !132, atomGroup: 4, atomRank: 2)
!139 = !DILocation(line: 18, column: 10, scope: !80, inlinedAt: !132, atomGroup: 4, atomRank: 1)
!140 = !DILocation(line: 19, column: 33, scope: !80, inlinedAt: !132)
!141 = !DILocation(line: 19, column: 40, scope: !80, inlinedAt: !132)
!142 = !DILocation(line: 19, column: 25, scope: !80, inlinedAt: !132, atomGroup: 5, atomRank: 2)
!143 = !DILocation(line: 19, column: 5, scope: !80, inlinedAt: !132)
!144 = !DILocation(line: 19, column: 14, scope: !80, inlinedAt: !132, atomGroup: 5, atomRank: 1)
!145 = !DILocation(line: 17, column: 31, scope: !80, inlinedAt: !132, atomGroup: 6, atomRank: 2)
!146 = !DILocation(line: 17, column: 3, scope: !80, inlinedAt: !132)
!147 = distinct !{!147, !146, !148, !59}
!148 = !DILocation(line: 20, column: 3, scope: !80, inlinedAt: !132)
!149 = !DILocation(line: 62, scope: !129, atomGroup: 1, atomRank: 1)
!150 = !DILocation(line: 62, column: 21, scope: !129, atomGroup: 2, atomRank: 1)
!151 = !DILocation(line: 62, column: 3, scope: !129, atomGroup: 3, atomRank: 1)
!152 = !DILocation(line: 0, scope: !44, inlinedAt: !153)
!153 = distinct !DILocation(line: 64, column: 15, scope: !129)
!154 = !DILocation(line: 38, scope: !44, inlinedAt: !153, atomGroup: 2, atomRank: 1)
!155 = !DILocation(line: 38, column: 21, scope: !44, inlinedAt: !153, atomGroup: 3, atomRank: 1)
!156 = !DILocation(line: 38, column: 3, scope: !44, inlinedAt: !153, atomGroup: 4, atomRank: 1)
!157 = !DILocation(line: 39, column: 19, scope: !44, inlinedAt: !153)
!158 = !DILocation(line: 39, column: 12, scope: !44, inlinedAt: !153)
!159 = !DILocation(line: 39, column: 9, scope: !44, inlinedAt: !153, atomGroup: 5, atomRank: 2)
!160 = !DILocation(line: 38, column: 31, scope: !44, inlinedAt: !153, atomGroup: 6, atomRank: 2)
!161 = !DILocation(line: 38, column: 3, scope: !44, inlinedAt: !153)
!162 = distinct !{!162, !161, !163, !59}
!163 = !DILocation(line: 39, column: 37, scope: !44, inlinedAt: !153)
!164 = !DILocation(line: 64, column: 15, scope: !129)
!165 = !DILocation(line: 64, column: 23, scope: !129, atomGroup: 6, atomRank: 3)
!166 = !DILocation(line: 64, column: 15, scope: !129, atomGroup: 6, atomRank: 2)
!167 = !DILocation(line: 65, column: 21, scope: !129)
!168 = !DILocation(line: 65, column: 26, scope: !129, atomGroup: 7, atomRank: 2)
!169 = !DILocation(line: 65, column: 14, scope: !129, atomGroup: 7, atomRank: 1)
!170 = !DILocation(line: 65, column: 3, scope: !129)
!171 = !DILocation(line: 66, column: 1, scope: !129, atomGroup: 8, atomRank: 1)
!172 = !DILocation(line: 63, column: 24, scope: !129)
!173 = !DILocation(line: 63, column: 18, scope: !129)
!174 = !DILocation(line: 63, column: 5, scope: !129)
!175 = !DILocation(line: 62, column: 31, scope: !129, atomGroup: 4, atomRank: 2)
!176 = !DILocation(line: 62, column: 3, scope: !129)
!177 = distinct !{!177, !176, !178, !59}
!178 = !DILocation(line: 63, column: 36, scope: !129)
!179 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 68, type: !14, scopeLine: 68, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!180 = !{i64 -2624081020897602054}
!181 = !DILocation(line: 69, column: 8, scope: !179)
!182 = !DILocation(line: 69, scope: !179, atomGroup: 1, atomRank: 1)
!183 = !DILocation(line: 69, column: 31, scope: !179, atomGroup: 2, atomRank: 1)
!184 = !DILocation(line: 69, column: 3, scope: !179, atomGroup: 3, atomRank: 1)
!185 = !DILocation(line: 70, column: 5, scope: !179)
!186 = !DILocation(line: 69, column: 45, scope: !179, atomGroup: 4, atomRank: 2)
!187 = !DILocation(line: 69, column: 3, scope: !179)
!188 = distinct !{!188, !187, !189, !59}
!189 = !DILocation(line: 70, column: 23, scope: !179)
!190 = !DILocation(line: 71, scope: !179, atomGroup: 6, atomRank: 1)
!191 = !DILocation(line: 71, column: 31, scope: !179, atomGroup: 7, atomRank: 1)
!192 = !DILocation(line: 71, column: 3, scope: !179, atomGroup: 8, atomRank: 1)
!193 = !DILocation(line: 73, column: 18, scope: !179)
!194 = !DILocation(line: 73, column: 3, scope: !179)
!195 = !DILocation(line: 74, column: 1, scope: !179, atomGroup: 11, atomRank: 1)
!196 = !DILocation(line: 72, column: 5, scope: !179)
!197 = !DILocation(line: 71, column: 44, scope: !179, atomGroup: 9, atomRank: 2)
!198 = !DILocation(line: 71, column: 3, scope: !179)
!199 = distinct !{!199, !198, !200, !59}
!200 = !DILocation(line: 72, column: 22, scope: !179)
!201 = !DISubprogram(name: "printf", scope: !202, file: !202, line: 356, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!202 = !DIFile(filename: "include/stdio.h", directory: "", checksumkind: CSK_MD5, checksum: "b5a90985555f47bfb88eff5a8f0f5b72")
