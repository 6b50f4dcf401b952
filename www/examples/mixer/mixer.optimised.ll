; ModuleID = 'mixer.c'
; irheat: optimised with a profile
source_filename = "mixer.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@peaks = internal unnamed_addr global [4 x i32] zeroinitializer, align 16
@frame = internal unnamed_addr global [256 x i32] zeroinitializer, align 16
@.str = private unnamed_addr constant [4 x i8] c"%d\0A\00", align 1
@seed = internal unnamed_addr global i32 1, align 4

; Function Attrs: inlinehint mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local range(i32 -2147483648, 715841216) i32 @limit(i32 noundef %sample, i32 noundef %channel) local_unnamed_addr #0 !dbg !53 !prof !56 {
entry:
  %cmp = icmp sgt i32 %sample, 20000, !dbg !57
  br i1 %cmp, label %if.then, label %if.end, !dbg !58, !prof !59

if.then:                                          ; preds = %entry
  %sub = add nsw i32 %sample, -20000, !dbg !60
  %div = udiv i32 %sub, 7, !dbg !61
  %idxprom = sext i32 %channel to i64, !dbg !62
  %arrayidx = getelementptr inbounds i32, ptr @peaks, i64 %idxprom, !dbg !62
  %0 = load i32, ptr %arrayidx, align 4, !dbg !63, !tbaa !49
  %add = add nsw i32 %0, %div, !dbg !64
  store i32 %add, ptr %arrayidx, align 4, !dbg !65, !tbaa !49
  %rem = urem i32 %sub, 13, !dbg !66
  %arrayidx3 = getelementptr i8, ptr %arrayidx, i64 8, !dbg !67
  %1 = load i32, ptr %arrayidx3, align 4, !dbg !68, !tbaa !49
  %xor = xor i32 %1, %rem, !dbg !69
  store i32 %xor, ptr %arrayidx3, align 4, !dbg !70, !tbaa !49
  %div4 = udiv i32 %sub, 3, !dbg !71
  %add5 = add nuw nsw i32 %div4, 20000, !dbg !72
  %mul = mul nsw i32 %sub, %sub, !dbg !73
  %div6 = udiv i32 %mul, 90001, !dbg !74
  %sub7 = sub nsw i32 %add5, %div6, !dbg !75
  br label %return

if.end:                                           ; preds = %entry
  %mul8 = mul nsw i32 %sample, %sample, !dbg !76
  %div9 = udiv i32 %mul8, 32749, !dbg !77
  %div10 = udiv i32 %mul8, 163745, !dbg !78
  %add11 = add nsw i32 %div10, %sample, !dbg !79
  %mul12 = mul nsw i32 %div9, %sample, !dbg !80
  %div13.neg = sdiv i32 %mul12, -65521, !dbg !81
  %sub14 = add i32 %add11, %div13.neg, !dbg !82
  br label %return

return:                                           ; preds = %if.end, %if.then
  %retval.0 = phi i32 [ %sub7, %if.then ], [ %sub14, %if.end ], !dbg !83
  ret i32 %retval.0, !dbg !84
}

; Function Attrs: cold nofree norecurse nosync nounwind memory(read, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable
define dso_local float @power() local_unnamed_addr #1 !dbg !85 !prof !56 {
entry:
  br label %for.body, !dbg !86

for.cond.cleanup:                                 ; preds = %for.body
  ret float %1, !dbg !87

for.body:                                         ; preds = %entry, %for.body
  %indvars.iv = phi i64 [ 0, %entry ], [ %indvars.iv.next, %for.body ]
  %sum.08 = phi float [ 0.000000e+00, %entry ], [ %1, %for.body ]
  %arrayidx = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv, !dbg !88
  %0 = load i32, ptr %arrayidx, align 4, !dbg !88, !tbaa !49
  %conv = sitofp i32 %0 to float, !dbg !89
  %1 = tail call float @llvm.fmuladd.f32(float %conv, float %conv, float %sum.08), !dbg !90
  %indvars.iv.next = add nuw nsw i64 %indvars.iv, 1, !dbg !91
  %exitcond.not = icmp eq i64 %indvars.iv.next, 256, !dbg !92
  br i1 %exitcond.not, label %for.cond.cleanup, label %for.body, !dbg !93, !llvm.loop !94
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.fmuladd.f32(float, float, float) #2

; Function Attrs: noinline nounwind uwtable
define dso_local void @show_level(i32 noundef %steps) local_unnamed_addr #3 !dbg !98 !prof !99 {
entry:
  %cmp5 = icmp sgt i32 %steps, 0, !dbg !100
  br i1 %cmp5, label %if.end.peel, label %for.cond.cleanup, !dbg !101, !prof !102

if.end.peel:                                      ; preds = %entry
  tail call void @beep() #7, !dbg !103
  tail call void @light_lamp(i32 noundef 0) #7, !dbg !104
  %exitcond.peel.not = icmp eq i32 %steps, 1, !dbg !105
  br i1 %exitcond.peel.not, label %for.cond.cleanup, label %if.end, !dbg !106, !prof !107

for.cond.cleanup:                                 ; preds = %if.end, %if.end.peel, %entry
  ret void, !dbg !108

if.end:                                           ; preds = %if.end.peel, %if.end
  %step.06 = phi i32 [ %inc, %if.end ], [ 1, %if.end.peel ]
  tail call void @light_lamp(i32 noundef %step.06) #7, !dbg !104
  %inc = add nuw nsw i32 %step.06, 1, !dbg !109
  %exitcond.not = icmp eq i32 %inc, %steps, !dbg !110
  br i1 %exitcond.not, label %for.cond.cleanup, label %if.end, !dbg !111, !prof !107, !llvm.loop !112
}

declare !dbg !117 void @beep() local_unnamed_addr #4

declare !dbg !118 void @light_lamp(i32 noundef) local_unnamed_addr #4

; Function Attrs: noinline nounwind uwtable
define dso_local void @play_speech(i32 noundef %number) local_unnamed_addr #3 !dbg !119 !prof !120 {
entry:
  %seed.promoted = load i32, ptr @seed, align 4, !tbaa !49
  br label %for.body.i, !dbg !121

for.cond.preheader:                               ; preds = %for.body.i
  store i32 %add.i.1, ptr @seed, align 4, !dbg !124, !tbaa !49
  br label %for.body, !dbg !125

for.body.i:                                       ; preds = %for.body.i, %entry
  %indvars.iv = phi i64 [ 0, %entry ], [ %indvars.iv.next.1, %for.body.i ]
  %add.i1920 = phi i32 [ %seed.promoted, %entry ], [ %add.i.1, %for.body.i ]
  %mul.i = mul i32 %add.i1920, 1103515245, !dbg !126
  %add.i = add i32 %mul.i, 12345, !dbg !127
  %shr.i = lshr i32 %add.i, 16, !dbg !128
  %rem.i.lhs.trunc = trunc nuw i32 %shr.i to i16, !dbg !129
  %rem.i18 = urem i16 %rem.i.lhs.trunc, 4000, !dbg !129
  %narrow = add nuw nsw i16 %rem.i18, 3000, !dbg !130
  %add1.i = zext nneg i16 %narrow to i32, !dbg !130
  %arrayidx.i = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv, !dbg !131
  store i32 %add1.i, ptr %arrayidx.i, align 8, !dbg !132, !tbaa !49
  %mul.i.1 = mul i32 %add.i, 1103515245, !dbg !126
  %add.i.1 = add i32 %mul.i.1, 12345, !dbg !133
  %shr.i.1 = lshr i32 %add.i.1, 16, !dbg !128
  %rem.i.lhs.trunc.1 = trunc nuw i32 %shr.i.1 to i16, !dbg !129
  %rem.i18.1 = urem i16 %rem.i.lhs.trunc.1, 4000, !dbg !129
  %narrow.1 = add nuw nsw i16 %rem.i18.1, 3000, !dbg !134
  %add1.i.1 = zext nneg i16 %narrow.1 to i32, !dbg !134
  %0 = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv, !dbg !131
  %arrayidx.i.1 = getelementptr inbounds nuw i8, ptr %0, i64 4, !dbg !131
  store i32 %add1.i.1, ptr %arrayidx.i.1, align 4, !dbg !135, !tbaa !49
  %indvars.iv.next.1 = add nuw nsw i64 %indvars.iv, 2, !dbg !136
  %exitcond.not.1 = icmp eq i64 %indvars.iv.next.1, 256, !dbg !137
  br i1 %exitcond.not.1, label %for.cond.preheader, label %for.body.i, !dbg !138, !prof !139, !llvm.loop !140

for.body.i10:                                     ; preds = %limit.exit, %for.body.i10
  %indvars.iv30 = phi i64 [ %indvars.iv.next31.3, %for.body.i10 ], [ 0, %limit.exit ]
  %sum.0.i23 = phi float [ %11, %for.body.i10 ], [ 0.000000e+00, %limit.exit ]
  %arrayidx.i12 = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv30, !dbg !144
  %1 = load i32, ptr %arrayidx.i12, align 16, !dbg !144, !tbaa !49
  %conv.i = sitofp i32 %1 to float, !dbg !146
  %2 = tail call float @llvm.fmuladd.f32(float %conv.i, float %conv.i, float %sum.0.i23), !dbg !147
  %3 = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv30, !dbg !144
  %arrayidx.i12.1 = getelementptr inbounds nuw i8, ptr %3, i64 4, !dbg !144
  %4 = load i32, ptr %arrayidx.i12.1, align 4, !dbg !144, !tbaa !49
  %conv.i.1 = sitofp i32 %4 to float, !dbg !146
  %5 = tail call float @llvm.fmuladd.f32(float %conv.i.1, float %conv.i.1, float %2), !dbg !148
  %6 = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv30, !dbg !144
  %arrayidx.i12.2 = getelementptr inbounds nuw i8, ptr %6, i64 8, !dbg !144
  %7 = load i32, ptr %arrayidx.i12.2, align 8, !dbg !144, !tbaa !49
  %conv.i.2 = sitofp i32 %7 to float, !dbg !146
  %8 = tail call float @llvm.fmuladd.f32(float %conv.i.2, float %conv.i.2, float %5), !dbg !149
  %9 = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv30, !dbg !144
  %arrayidx.i12.3 = getelementptr inbounds nuw i8, ptr %9, i64 12, !dbg !144
  %10 = load i32, ptr %arrayidx.i12.3, align 4, !dbg !144, !tbaa !49
  %conv.i.3 = sitofp i32 %10 to float, !dbg !146
  %11 = tail call float @llvm.fmuladd.f32(float %conv.i.3, float %conv.i.3, float %8), !dbg !150
  %indvars.iv.next31.3 = add nuw nsw i64 %indvars.iv30, 4, !dbg !151
  %exitcond33.not.3 = icmp eq i64 %indvars.iv.next31.3, 256, !dbg !152
  br i1 %exitcond33.not.3, label %power.exit, label %for.body.i10, !dbg !153, !prof !139, !llvm.loop !154

power.exit:                                       ; preds = %for.body.i10
  %conv = fpext float %11 to double, !dbg !158
  %div = fdiv double %conv, 1.000000e+09, !dbg !159
  %conv2 = fptosi double %div to i32, !dbg !160
  %rem = srem i32 %number, 10, !dbg !161
  %cmp3 = icmp eq i32 %rem, 0, !dbg !162
  %cond = select i1 %cmp3, i32 %conv2, i32 0, !dbg !163, !prof !164
  tail call void @show_level(i32 noundef %cond), !dbg !165
  ret void, !dbg !166

for.body:                                         ; preds = %for.cond.preheader, %limit.exit
  %indvars.iv26 = phi i64 [ 0, %for.cond.preheader ], [ %indvars.iv.next27, %limit.exit ]
  %arrayidx = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv26, !dbg !167
  %12 = load i32, ptr %arrayidx, align 4, !dbg !167, !tbaa !49
  %cmp.i14 = icmp sgt i32 %12, 20000, !dbg !168
  br i1 %cmp.i14, label %if.then.i, label %if.end.i, !dbg !170, !prof !59

if.then.i:                                        ; preds = %for.body
  %sub.i = add nsw i32 %12, -20000, !dbg !171
  %div.i = udiv i32 %sub.i, 7, !dbg !172
  %13 = load i32, ptr @peaks, align 16, !dbg !173, !tbaa !49
  %add.i15 = add nsw i32 %13, %div.i, !dbg !174
  store i32 %add.i15, ptr @peaks, align 16, !dbg !175, !tbaa !49
  %rem.i16 = urem i32 %sub.i, 13, !dbg !176
  %14 = load i32, ptr getelementptr inbounds nuw (i8, ptr @peaks, i64 8), align 8, !dbg !177, !tbaa !49
  %xor.i = xor i32 %14, %rem.i16, !dbg !178
  store i32 %xor.i, ptr getelementptr inbounds nuw (i8, ptr @peaks, i64 8), align 8, !dbg !179, !tbaa !49
  %div4.i = udiv i32 %sub.i, 3, !dbg !180
  %add5.i = add nuw nsw i32 %div4.i, 20000, !dbg !181
  %mul.i17 = mul nsw i32 %sub.i, %sub.i, !dbg !182
  %div6.i = udiv i32 %mul.i17, 90001, !dbg !183
  %sub7.i = sub nsw i32 %add5.i, %div6.i, !dbg !184
  br label %limit.exit

if.end.i:                                         ; preds = %for.body
  %mul8.i = mul nsw i32 %12, %12, !dbg !185
  %div9.i = udiv i32 %mul8.i, 32749, !dbg !186
  %div10.i = udiv i32 %mul8.i, 163745, !dbg !187
  %add11.i = add nsw i32 %div10.i, %12, !dbg !188
  %mul12.i = mul nsw i32 %div9.i, %12, !dbg !189
  %div13.neg.i = sdiv i32 %mul12.i, -65521, !dbg !190
  %sub14.i = add i32 %add11.i, %div13.neg.i, !dbg !191
  br label %limit.exit

limit.exit:                                       ; preds = %if.then.i, %if.end.i
  %retval.0.i = phi i32 [ %sub7.i, %if.then.i ], [ %sub14.i, %if.end.i ], !dbg !192
  tail call void @write_sample(i32 noundef %retval.0.i) #7, !dbg !193
  %indvars.iv.next27 = add nuw nsw i64 %indvars.iv26, 1, !dbg !194
  %exitcond29.not = icmp eq i64 %indvars.iv.next27, 256, !dbg !195
  br i1 %exitcond29.not, label %for.body.i10, label %for.body, !dbg !196, !prof !139, !llvm.loop !197
}

declare !dbg !200 void @write_sample(i32 noundef) local_unnamed_addr #4

; Function Attrs: noinline nounwind uwtable
define dso_local void @play_drums(i32 noundef %number) local_unnamed_addr #3 !dbg !201 !prof !202 {
entry:
  %seed.promoted = load i32, ptr @seed, align 4, !tbaa !49
  br label %for.body.i, !dbg !203

for.cond.preheader:                               ; preds = %for.body.i
  store i32 %add.i.1, ptr @seed, align 4, !dbg !205, !tbaa !49
  br label %for.body, !dbg !206

for.body.i:                                       ; preds = %for.body.i, %entry
  %indvars.iv = phi i64 [ 0, %entry ], [ %indvars.iv.next.1, %for.body.i ]
  %add.i1920 = phi i32 [ %seed.promoted, %entry ], [ %add.i.1, %for.body.i ]
  %mul.i = mul i32 %add.i1920, 1103515245, !dbg !207
  %add.i = add i32 %mul.i, 12345, !dbg !208
  %shr.i = lshr i32 %add.i, 16, !dbg !209
  %rem.i.lhs.trunc = trunc nuw i32 %shr.i to i16, !dbg !210
  %rem.i18 = urem i16 %rem.i.lhs.trunc, 4000, !dbg !210
  %narrow = add nuw nsw i16 %rem.i18, 24000, !dbg !211
  %add1.i = zext nneg i16 %narrow to i32, !dbg !211
  %arrayidx.i = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv, !dbg !212
  store i32 %add1.i, ptr %arrayidx.i, align 8, !dbg !213, !tbaa !49
  %mul.i.1 = mul i32 %add.i, 1103515245, !dbg !207
  %add.i.1 = add i32 %mul.i.1, 12345, !dbg !214
  %shr.i.1 = lshr i32 %add.i.1, 16, !dbg !209
  %rem.i.lhs.trunc.1 = trunc nuw i32 %shr.i.1 to i16, !dbg !210
  %rem.i18.1 = urem i16 %rem.i.lhs.trunc.1, 4000, !dbg !210
  %narrow.1 = add nuw nsw i16 %rem.i18.1, 24000, !dbg !215
  %add1.i.1 = zext nneg i16 %narrow.1 to i32, !dbg !215
  %0 = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv, !dbg !212
  %arrayidx.i.1 = getelementptr inbounds nuw i8, ptr %0, i64 4, !dbg !212
  store i32 %add1.i.1, ptr %arrayidx.i.1, align 4, !dbg !216, !tbaa !49
  %indvars.iv.next.1 = add nuw nsw i64 %indvars.iv, 2, !dbg !217
  %exitcond.not.1 = icmp eq i64 %indvars.iv.next.1, 256, !dbg !218
  br i1 %exitcond.not.1, label %for.cond.preheader, label %for.body.i, !dbg !219, !prof !220, !llvm.loop !221

for.body.i10:                                     ; preds = %limit.exit, %for.body.i10
  %indvars.iv30 = phi i64 [ %indvars.iv.next31.3, %for.body.i10 ], [ 0, %limit.exit ]
  %sum.0.i23 = phi float [ %11, %for.body.i10 ], [ 0.000000e+00, %limit.exit ]
  %arrayidx.i12 = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv30, !dbg !224
  %1 = load i32, ptr %arrayidx.i12, align 16, !dbg !224, !tbaa !49
  %conv.i = sitofp i32 %1 to float, !dbg !226
  %2 = tail call float @llvm.fmuladd.f32(float %conv.i, float %conv.i, float %sum.0.i23), !dbg !227
  %3 = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv30, !dbg !224
  %arrayidx.i12.1 = getelementptr inbounds nuw i8, ptr %3, i64 4, !dbg !224
  %4 = load i32, ptr %arrayidx.i12.1, align 4, !dbg !224, !tbaa !49
  %conv.i.1 = sitofp i32 %4 to float, !dbg !226
  %5 = tail call float @llvm.fmuladd.f32(float %conv.i.1, float %conv.i.1, float %2), !dbg !228
  %6 = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv30, !dbg !224
  %arrayidx.i12.2 = getelementptr inbounds nuw i8, ptr %6, i64 8, !dbg !224
  %7 = load i32, ptr %arrayidx.i12.2, align 8, !dbg !224, !tbaa !49
  %conv.i.2 = sitofp i32 %7 to float, !dbg !226
  %8 = tail call float @llvm.fmuladd.f32(float %conv.i.2, float %conv.i.2, float %5), !dbg !229
  %9 = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv30, !dbg !224
  %arrayidx.i12.3 = getelementptr inbounds nuw i8, ptr %9, i64 12, !dbg !224
  %10 = load i32, ptr %arrayidx.i12.3, align 4, !dbg !224, !tbaa !49
  %conv.i.3 = sitofp i32 %10 to float, !dbg !226
  %11 = tail call float @llvm.fmuladd.f32(float %conv.i.3, float %conv.i.3, float %8), !dbg !230
  %indvars.iv.next31.3 = add nuw nsw i64 %indvars.iv30, 4, !dbg !231
  %exitcond33.not.3 = icmp eq i64 %indvars.iv.next31.3, 256, !dbg !232
  br i1 %exitcond33.not.3, label %power.exit, label %for.body.i10, !dbg !233, !prof !220, !llvm.loop !234

power.exit:                                       ; preds = %for.body.i10
  %conv = fpext float %11 to double, !dbg !237
  %div = fdiv double %conv, 1.000000e+10, !dbg !238
  %conv2 = fptosi double %div to i32, !dbg !239
  %rem = srem i32 %number, 10, !dbg !240
  %cmp3 = icmp eq i32 %rem, 0, !dbg !241
  %cond = select i1 %cmp3, i32 %conv2, i32 0, !dbg !242, !prof !243
  tail call void @show_level(i32 noundef %cond), !dbg !244
  ret void, !dbg !245

for.body:                                         ; preds = %for.cond.preheader, %limit.exit
  %indvars.iv26 = phi i64 [ 0, %for.cond.preheader ], [ %indvars.iv.next27, %limit.exit ]
  %arrayidx = getelementptr inbounds nuw i32, ptr @frame, i64 %indvars.iv26, !dbg !246
  %12 = load i32, ptr %arrayidx, align 4, !dbg !246, !tbaa !49
  %cmp.i14 = icmp sgt i32 %12, 20000, !dbg !247
  br i1 %cmp.i14, label %if.then.i, label %if.end.i, !dbg !249, !prof !59

if.then.i:                                        ; preds = %for.body
  %sub.i = add nsw i32 %12, -20000, !dbg !250
  %div.i = udiv i32 %sub.i, 7, !dbg !251
  %13 = load i32, ptr getelementptr inbounds nuw (i8, ptr @peaks, i64 4), align 4, !dbg !252, !tbaa !49
  %add.i15 = add nsw i32 %13, %div.i, !dbg !253
  store i32 %add.i15, ptr getelementptr inbounds nuw (i8, ptr @peaks, i64 4), align 4, !dbg !254, !tbaa !49
  %rem.i16 = urem i32 %sub.i, 13, !dbg !255
  %14 = load i32, ptr getelementptr inbounds nuw (i8, ptr @peaks, i64 12), align 4, !dbg !256, !tbaa !49
  %xor.i = xor i32 %14, %rem.i16, !dbg !257
  store i32 %xor.i, ptr getelementptr inbounds nuw (i8, ptr @peaks, i64 12), align 4, !dbg !258, !tbaa !49
  %div4.i = udiv i32 %sub.i, 3, !dbg !259
  %add5.i = add nuw nsw i32 %div4.i, 20000, !dbg !260
  %mul.i17 = mul nsw i32 %sub.i, %sub.i, !dbg !261
  %div6.i = udiv i32 %mul.i17, 90001, !dbg !262
  %sub7.i = sub nsw i32 %add5.i, %div6.i, !dbg !263
  br label %limit.exit

if.end.i:                                         ; preds = %for.body
  %mul8.i = mul nsw i32 %12, %12, !dbg !264
  %div9.i = udiv i32 %mul8.i, 32749, !dbg !265
  %div10.i = udiv i32 %mul8.i, 163745, !dbg !266
  %add11.i = add nsw i32 %div10.i, %12, !dbg !267
  %mul12.i = mul nsw i32 %div9.i, %12, !dbg !268
  %div13.neg.i = sdiv i32 %mul12.i, -65521, !dbg !269
  %sub14.i = add i32 %add11.i, %div13.neg.i, !dbg !270
  br label %limit.exit

limit.exit:                                       ; preds = %if.then.i, %if.end.i
  %retval.0.i = phi i32 [ %sub7.i, %if.then.i ], [ %sub14.i, %if.end.i ], !dbg !271
  tail call void @write_sample(i32 noundef %retval.0.i) #7, !dbg !272
  %indvars.iv.next27 = add nuw nsw i64 %indvars.iv26, 1, !dbg !273
  %exitcond29.not = icmp eq i64 %indvars.iv.next27, 256, !dbg !274
  br i1 %exitcond29.not, label %for.body.i10, label %for.body, !dbg !275, !prof !220, !llvm.loop !276
}

; Function Attrs: nounwind uwtable
define dso_local noundef i32 @main() local_unnamed_addr #5 !dbg !279 !prof !280 {
entry:
  br label %for.body, !dbg !281

for.body:                                         ; preds = %entry, %for.body
  %number.013 = phi i32 [ 0, %entry ], [ %inc, %for.body ]
  tail call void @play_speech(i32 noundef %number.013), !dbg !282
  %inc = add nuw nsw i32 %number.013, 1, !dbg !283
  %exitcond.not = icmp eq i32 %inc, 1100, !dbg !284
  br i1 %exitcond.not, label %for.body5, label %for.body, !dbg !285, !prof !286, !llvm.loop !287

for.cond.cleanup4:                                ; preds = %for.body5
  %0 = load i32, ptr getelementptr inbounds nuw (i8, ptr @peaks, i64 4), align 4, !dbg !290, !tbaa !49
  %call = tail call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str, i32 noundef %0), !dbg !291
  ret i32 0, !dbg !292

for.body5:                                        ; preds = %for.body, %for.body5
  %number1.014 = phi i32 [ %inc7, %for.body5 ], [ 0, %for.body ]
  tail call void @play_drums(i32 noundef %number1.014), !dbg !293
  %inc7 = add nuw nsw i32 %number1.014, 1, !dbg !294
  %exitcond15.not = icmp eq i32 %inc7, 900, !dbg !295
  br i1 %exitcond15.not, label %for.cond.cleanup4, label %for.body5, !dbg !296, !prof !297, !llvm.loop !298
}

; Function Attrs: nofree nounwind
declare !dbg !301 noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #6

attributes #0 = { inlinehint mustprogress nofree norecurse nosync nounwind willreturn memory(readwrite, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { cold nofree norecurse nosync nounwind memory(read, argmem: none, inaccessiblemem: none, target_mem0: none, target_mem1: none) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8, !37}
!llvm.ident = !{!48}
!llvm.errno.tbaa = !{!49}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "mixer.c", directory: ".", checksumkind: CSK_MD5, checksum: "62323554f2be495811b5685ea5ba6963")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 1, !"ProfileSummary", !9}
!9 = !{!10, !11, !12, !13, !14, !15, !16, !17, !18, !19}
!10 = !{!"ProfileFormat", !"InstrProf"}
!11 = !{!"TotalCount", i64 2056595}
!12 = !{!"MaxCount", i64 281600}
!13 = !{!"MaxInternalCount", i64 281600}
!14 = !{!"MaxFunctionCount", i64 281600}
!15 = !{!"NumCounts", i64 20}
!16 = !{!"NumFunctions", i64 6}
!17 = !{!"IsPartialProfile", i64 0}
!18 = !{!"PartialProfileRatio", double 0.000000e+00}
!19 = !{!"DetailedSummary", !20}
!20 = !{!21, !22, !23, !24, !25, !26, !27, !28, !29, !30, !31, !32, !33, !34, !35, !36}
!21 = !{i32 10000, i64 281600, i32 4}
!22 = !{i32 100000, i64 281600, i32 4}
!23 = !{i32 200000, i64 281600, i32 4}
!24 = !{i32 300000, i64 281600, i32 4}
!25 = !{i32 400000, i64 281600, i32 4}
!26 = !{i32 500000, i64 281600, i32 4}
!27 = !{i32 600000, i64 230400, i32 8}
!28 = !{i32 700000, i64 230400, i32 8}
!29 = !{i32 800000, i64 230400, i32 8}
!30 = !{i32 900000, i64 230400, i32 8}
!31 = !{i32 950000, i64 230400, i32 8}
!32 = !{i32 990000, i64 230400, i32 8}
!33 = !{i32 999000, i64 900, i32 14}
!34 = !{i32 999900, i64 200, i32 15}
!35 = !{i32 999990, i64 90, i32 17}
!36 = !{i32 999999, i64 90, i32 17}
!37 = !{i32 5, !"CG Profile", !38}
!38 = distinct !{!39, !40, !41, !42, !43, !44, !45, !46, !47}
!39 = !{ptr @show_level, ptr @beep, i64 1999}
!40 = !{ptr @show_level, ptr @light_lamp, i64 2194}
!41 = !{ptr @play_speech, ptr @show_level, i64 1100}
!42 = !{ptr @play_speech, ptr @write_sample, i64 281600}
!43 = !{ptr @play_drums, ptr @show_level, i64 900}
!44 = !{ptr @play_drums, ptr @write_sample, i64 230400}
!45 = !{ptr @main, ptr @play_speech, i64 1100}
!46 = !{ptr @main, ptr @printf, i64 1}
!47 = !{ptr @main, ptr @play_drums, i64 900}
!48 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!49 = !{!50, !50, i64 0}
!50 = !{!"int", !51, i64 0}
!51 = !{!"omnipotent char", !52, i64 0}
!52 = !{!"Simple C/C++ TBAA"}
!53 = distinct !DISubprogram(name: "limit", scope: !1, file: !1, line: 24, type: !54, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!54 = !DISubroutineType(types: !55)
!55 = !{}
!56 = !{!"function_entry_count", i64 0}
!57 = !DILocation(line: 25, column: 14, scope: !53, atomGroup: 1, atomRank: 2)
!58 = !DILocation(line: 25, column: 14, scope: !53, atomGroup: 1, atomRank: 1)
!59 = !{!"branch_weights", i32 230400, i32 281600}
!60 = !DILocation(line: 26, column: 25, scope: !53, atomGroup: 2, atomRank: 2)
!61 = !DILocation(line: 27, column: 30, scope: !53)
!62 = !DILocation(line: 27, column: 5, scope: !53)
!63 = !DILocation(line: 27, column: 20, scope: !53)
!64 = !DILocation(line: 27, column: 20, scope: !53, atomGroup: 3, atomRank: 2)
!65 = !DILocation(line: 27, column: 20, scope: !53, atomGroup: 3, atomRank: 1)
!66 = !DILocation(line: 28, column: 34, scope: !53)
!67 = !DILocation(line: 28, column: 5, scope: !53)
!68 = !DILocation(line: 28, column: 24, scope: !53)
!69 = !DILocation(line: 28, column: 24, scope: !53, atomGroup: 4, atomRank: 2)
!70 = !DILocation(line: 28, column: 24, scope: !53, atomGroup: 4, atomRank: 1)
!71 = !DILocation(line: 29, column: 27, scope: !53)
!72 = !DILocation(line: 29, column: 18, scope: !53)
!73 = !DILocation(line: 29, column: 40, scope: !53)
!74 = !DILocation(line: 29, column: 49, scope: !53)
!75 = !DILocation(line: 29, column: 31, scope: !53, atomGroup: 5, atomRank: 2)
!76 = !DILocation(line: 31, column: 23, scope: !53)
!77 = !DILocation(line: 31, column: 32, scope: !53, atomGroup: 6, atomRank: 2)
!78 = !DILocation(line: 32, column: 26, scope: !53)
!79 = !DILocation(line: 32, column: 17, scope: !53)
!80 = !DILocation(line: 32, column: 39, scope: !53)
!81 = !DILocation(line: 32, column: 48, scope: !53)
!82 = !DILocation(line: 32, column: 30, scope: !53, atomGroup: 7, atomRank: 2)
!83 = !DILocation(line: 0, scope: !53)
!84 = !DILocation(line: 33, column: 1, scope: !53, atomGroup: 8, atomRank: 1)
!85 = distinct !DISubprogram(name: "power", scope: !1, file: !1, line: 36, type: !54, scopeLine: 36, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!86 = !DILocation(line: 38, column: 3, scope: !85, atomGroup: 13, atomRank: 1)
!87 = !DILocation(line: 40, column: 3, scope: !85, atomGroup: 9, atomRank: 1)
!88 = !DILocation(line: 39, column: 19, scope: !85)
!89 = !DILocation(line: 39, column: 12, scope: !85)
!90 = !DILocation(line: 39, column: 9, scope: !85, atomGroup: 5, atomRank: 2)
!91 = !DILocation(line: 38, column: 31, scope: !85, atomGroup: 6, atomRank: 2)
!92 = !DILocation(line: 38, column: 21, scope: !85, atomGroup: 3, atomRank: 1)
!93 = !DILocation(line: 38, column: 3, scope: !85, atomGroup: 4, atomRank: 1)
!94 = distinct !{!94, !95, !96, !97}
!95 = !DILocation(line: 38, column: 3, scope: !85)
!96 = !DILocation(line: 39, column: 37, scope: !85)
!97 = !{!"llvm.loop.mustprogress"}
!98 = distinct !DISubprogram(name: "show_level", scope: !1, file: !1, line: 44, type: !54, scopeLine: 44, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!99 = !{!"function_entry_count", i64 2000}
!100 = !DILocation(line: 45, column: 27, scope: !98, atomGroup: 14, atomRank: 1)
!101 = !DILocation(line: 45, column: 3, scope: !98, atomGroup: 15, atomRank: 1)
!102 = !{!"branch_weights", i32 1999, i32 1}
!103 = !DILocation(line: 47, column: 7, scope: !98)
!104 = !DILocation(line: 48, column: 5, scope: !98)
!105 = !DILocation(line: 45, column: 27, scope: !98, atomGroup: 18, atomRank: 1)
!106 = !DILocation(line: 45, column: 3, scope: !98, atomGroup: 19, atomRank: 1)
!107 = !{!"branch_weights", i32 1999, i32 195}
!108 = !DILocation(line: 50, column: 1, scope: !98, atomGroup: 7, atomRank: 1)
!109 = !DILocation(line: 45, column: 40, scope: !98, atomGroup: 5, atomRank: 2)
!110 = !DILocation(line: 45, column: 27, scope: !98, atomGroup: 2, atomRank: 1)
!111 = !DILocation(line: 45, column: 3, scope: !98, atomGroup: 3, atomRank: 1)
!112 = distinct !{!112, !113, !114, !97, !115, !116}
!113 = !DILocation(line: 45, column: 3, scope: !98)
!114 = !DILocation(line: 49, column: 3, scope: !98)
!115 = !{!"llvm.loop.peeled.count", i32 1}
!116 = !{!"llvm.loop.estimated_trip_count", i32 0}
!117 = !DISubprogram(name: "beep", scope: !1, file: !1, line: 10, type: !54, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!118 = !DISubprogram(name: "light_lamp", scope: !1, file: !1, line: 9, type: !54, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!119 = distinct !DISubprogram(name: "play_speech", scope: !1, file: !1, line: 52, type: !54, scopeLine: 52, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!120 = !{!"function_entry_count", i64 1100}
!121 = !DILocation(line: 17, column: 3, scope: !122, inlinedAt: !123, atomGroup: 21, atomRank: 1)
!122 = distinct !DISubprogram(name: "record", scope: !1, file: !1, line: 16, type: !54, scopeLine: 16, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!123 = distinct !DILocation(line: 53, column: 3, scope: !119)
!124 = !DILocation(line: 18, scope: !122, inlinedAt: !123, atomGroup: 4, atomRank: 1)
!125 = !DILocation(line: 54, column: 3, scope: !119, atomGroup: 23, atomRank: 1)
!126 = !DILocation(line: 18, column: 17, scope: !122, inlinedAt: !123)
!127 = !DILocation(line: 18, column: 30, scope: !122, inlinedAt: !123, atomGroup: 4, atomRank: 2)
!128 = !DILocation(line: 19, column: 33, scope: !122, inlinedAt: !123)
!129 = !DILocation(line: 19, column: 40, scope: !122, inlinedAt: !123)
!130 = !DILocation(line: 19, column: 25, scope: !122, inlinedAt: !123, atomGroup: 5, atomRank: 2)
!131 = !DILocation(line: 19, column: 5, scope: !122, inlinedAt: !123)
!132 = !DILocation(line: 19, column: 14, scope: !122, inlinedAt: !123, atomGroup: 5, atomRank: 1)
!133 = !DILocation(line: 18, column: 30, scope: !122, inlinedAt: !123, atomGroup: 36, atomRank: 2)
!134 = !DILocation(line: 19, column: 25, scope: !122, inlinedAt: !123, atomGroup: 37, atomRank: 2)
!135 = !DILocation(line: 19, column: 14, scope: !122, inlinedAt: !123, atomGroup: 37, atomRank: 1)
!136 = !DILocation(line: 17, column: 31, scope: !122, inlinedAt: !123, atomGroup: 38, atomRank: 2)
!137 = !DILocation(line: 17, column: 21, scope: !122, inlinedAt: !123, atomGroup: 39, atomRank: 1)
!138 = !DILocation(line: 17, column: 3, scope: !122, inlinedAt: !123, atomGroup: 40, atomRank: 1)
!139 = !{!"branch_weights", i32 1100, i32 280500}
!140 = distinct !{!140, !141, !142, !97, !143}
!141 = !DILocation(line: 17, column: 3, scope: !122, inlinedAt: !123)
!142 = !DILocation(line: 20, column: 3, scope: !122, inlinedAt: !123)
!143 = !{!"llvm.loop.estimated_trip_count", i32 128}
!144 = !DILocation(line: 39, column: 19, scope: !85, inlinedAt: !145)
!145 = distinct !DILocation(line: 56, column: 15, scope: !119)
!146 = !DILocation(line: 39, column: 12, scope: !85, inlinedAt: !145)
!147 = !DILocation(line: 39, column: 9, scope: !85, inlinedAt: !145, atomGroup: 5, atomRank: 2)
!148 = !DILocation(line: 39, column: 9, scope: !85, inlinedAt: !145, atomGroup: 41, atomRank: 2)
!149 = !DILocation(line: 39, column: 9, scope: !85, inlinedAt: !145, atomGroup: 45, atomRank: 2)
!150 = !DILocation(line: 39, column: 9, scope: !85, inlinedAt: !145, atomGroup: 49, atomRank: 2)
!151 = !DILocation(line: 38, column: 31, scope: !85, inlinedAt: !145, atomGroup: 50, atomRank: 2)
!152 = !DILocation(line: 38, column: 21, scope: !85, inlinedAt: !145, atomGroup: 51, atomRank: 1)
!153 = !DILocation(line: 38, column: 3, scope: !85, inlinedAt: !145, atomGroup: 52, atomRank: 1)
!154 = distinct !{!154, !155, !156, !97, !157}
!155 = !DILocation(line: 38, column: 3, scope: !85, inlinedAt: !145)
!156 = !DILocation(line: 39, column: 37, scope: !85, inlinedAt: !145)
!157 = !{!"llvm.loop.estimated_trip_count", i32 64}
!158 = !DILocation(line: 56, column: 15, scope: !119)
!159 = !DILocation(line: 56, column: 23, scope: !119, atomGroup: 6, atomRank: 3)
!160 = !DILocation(line: 56, column: 15, scope: !119, atomGroup: 6, atomRank: 2)
!161 = !DILocation(line: 57, column: 21, scope: !119)
!162 = !DILocation(line: 57, column: 26, scope: !119, atomGroup: 7, atomRank: 2)
!163 = !DILocation(line: 57, column: 14, scope: !119, atomGroup: 7, atomRank: 1)
!164 = !{!"branch_weights", i32 110, i32 990}
!165 = !DILocation(line: 57, column: 3, scope: !119)
!166 = !DILocation(line: 58, column: 1, scope: !119, atomGroup: 8, atomRank: 1)
!167 = !DILocation(line: 55, column: 24, scope: !119)
!168 = !DILocation(line: 25, column: 14, scope: !53, inlinedAt: !169, atomGroup: 1, atomRank: 2)
!169 = distinct !DILocation(line: 55, column: 18, scope: !119)
!170 = !DILocation(line: 25, column: 14, scope: !53, inlinedAt: !169, atomGroup: 1, atomRank: 1)
!171 = !DILocation(line: 26, column: 25, scope: !53, inlinedAt: !169, atomGroup: 2, atomRank: 2)
!172 = !DILocation(line: 27, column: 30, scope: !53, inlinedAt: !169)
!173 = !DILocation(line: 27, column: 20, scope: !53, inlinedAt: !169)
!174 = !DILocation(line: 27, column: 20, scope: !53, inlinedAt: !169, atomGroup: 3, atomRank: 2)
!175 = !DILocation(line: 27, column: 20, scope: !53, inlinedAt: !169, atomGroup: 3, atomRank: 1)
!176 = !DILocation(line: 28, column: 34, scope: !53, inlinedAt: !169)
!177 = !DILocation(line: 28, column: 24, scope: !53, inlinedAt: !169)
!178 = !DILocation(line: 28, column: 24, scope: !53, inlinedAt: !169, atomGroup: 4, atomRank: 2)
!179 = !DILocation(line: 28, column: 24, scope: !53, inlinedAt: !169, atomGroup: 4, atomRank: 1)
!180 = !DILocation(line: 29, column: 27, scope: !53, inlinedAt: !169)
!181 = !DILocation(line: 29, column: 18, scope: !53, inlinedAt: !169)
!182 = !DILocation(line: 29, column: 40, scope: !53, inlinedAt: !169)
!183 = !DILocation(line: 29, column: 49, scope: !53, inlinedAt: !169)
!184 = !DILocation(line: 29, column: 31, scope: !53, inlinedAt: !169, atomGroup: 5, atomRank: 2)
!185 = !DILocation(line: 31, column: 23, scope: !53, inlinedAt: !169)
!186 = !DILocation(line: 31, column: 32, scope: !53, inlinedAt: !169, atomGroup: 6, atomRank: 2)
!187 = !DILocation(line: 32, column: 26, scope: !53, inlinedAt: !169)
!188 = !DILocation(line: 32, column: 17, scope: !53, inlinedAt: !169)
!189 = !DILocation(line: 32, column: 39, scope: !53, inlinedAt: !169)
!190 = !DILocation(line: 32, column: 48, scope: !53, inlinedAt: !169)
!191 = !DILocation(line: 32, column: 30, scope: !53, inlinedAt: !169, atomGroup: 7, atomRank: 2)
!192 = !DILocation(line: 0, scope: !53, inlinedAt: !169)
!193 = !DILocation(line: 55, column: 5, scope: !119)
!194 = !DILocation(line: 54, column: 31, scope: !119, atomGroup: 4, atomRank: 2)
!195 = !DILocation(line: 54, column: 21, scope: !119, atomGroup: 2, atomRank: 1)
!196 = !DILocation(line: 54, column: 3, scope: !119, atomGroup: 3, atomRank: 1)
!197 = distinct !{!197, !198, !199, !97}
!198 = !DILocation(line: 54, column: 3, scope: !119)
!199 = !DILocation(line: 55, column: 36, scope: !119)
!200 = !DISubprogram(name: "write_sample", scope: !1, file: !1, line: 8, type: !54, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!201 = distinct !DISubprogram(name: "play_drums", scope: !1, file: !1, line: 60, type: !54, scopeLine: 60, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!202 = !{!"function_entry_count", i64 900}
!203 = !DILocation(line: 17, column: 3, scope: !122, inlinedAt: !204, atomGroup: 27, atomRank: 1)
!204 = distinct !DILocation(line: 61, column: 3, scope: !201)
!205 = !DILocation(line: 18, scope: !122, inlinedAt: !204, atomGroup: 4, atomRank: 1)
!206 = !DILocation(line: 62, column: 3, scope: !201, atomGroup: 29, atomRank: 1)
!207 = !DILocation(line: 18, column: 17, scope: !122, inlinedAt: !204)
!208 = !DILocation(line: 18, column: 30, scope: !122, inlinedAt: !204, atomGroup: 4, atomRank: 2)
!209 = !DILocation(line: 19, column: 33, scope: !122, inlinedAt: !204)
!210 = !DILocation(line: 19, column: 40, scope: !122, inlinedAt: !204)
!211 = !DILocation(line: 19, column: 25, scope: !122, inlinedAt: !204, atomGroup: 5, atomRank: 2)
!212 = !DILocation(line: 19, column: 5, scope: !122, inlinedAt: !204)
!213 = !DILocation(line: 19, column: 14, scope: !122, inlinedAt: !204, atomGroup: 5, atomRank: 1)
!214 = !DILocation(line: 18, column: 30, scope: !122, inlinedAt: !204, atomGroup: 53, atomRank: 2)
!215 = !DILocation(line: 19, column: 25, scope: !122, inlinedAt: !204, atomGroup: 54, atomRank: 2)
!216 = !DILocation(line: 19, column: 14, scope: !122, inlinedAt: !204, atomGroup: 54, atomRank: 1)
!217 = !DILocation(line: 17, column: 31, scope: !122, inlinedAt: !204, atomGroup: 55, atomRank: 2)
!218 = !DILocation(line: 17, column: 21, scope: !122, inlinedAt: !204, atomGroup: 56, atomRank: 1)
!219 = !DILocation(line: 17, column: 3, scope: !122, inlinedAt: !204, atomGroup: 57, atomRank: 1)
!220 = !{!"branch_weights", i32 900, i32 229500}
!221 = distinct !{!221, !222, !223, !97, !143}
!222 = !DILocation(line: 17, column: 3, scope: !122, inlinedAt: !204)
!223 = !DILocation(line: 20, column: 3, scope: !122, inlinedAt: !204)
!224 = !DILocation(line: 39, column: 19, scope: !85, inlinedAt: !225)
!225 = distinct !DILocation(line: 64, column: 15, scope: !201)
!226 = !DILocation(line: 39, column: 12, scope: !85, inlinedAt: !225)
!227 = !DILocation(line: 39, column: 9, scope: !85, inlinedAt: !225, atomGroup: 5, atomRank: 2)
!228 = !DILocation(line: 39, column: 9, scope: !85, inlinedAt: !225, atomGroup: 58, atomRank: 2)
!229 = !DILocation(line: 39, column: 9, scope: !85, inlinedAt: !225, atomGroup: 62, atomRank: 2)
!230 = !DILocation(line: 39, column: 9, scope: !85, inlinedAt: !225, atomGroup: 66, atomRank: 2)
!231 = !DILocation(line: 38, column: 31, scope: !85, inlinedAt: !225, atomGroup: 67, atomRank: 2)
!232 = !DILocation(line: 38, column: 21, scope: !85, inlinedAt: !225, atomGroup: 68, atomRank: 1)
!233 = !DILocation(line: 38, column: 3, scope: !85, inlinedAt: !225, atomGroup: 69, atomRank: 1)
!234 = distinct !{!234, !235, !236, !97, !157}
!235 = !DILocation(line: 38, column: 3, scope: !85, inlinedAt: !225)
!236 = !DILocation(line: 39, column: 37, scope: !85, inlinedAt: !225)
!237 = !DILocation(line: 64, column: 15, scope: !201)
!238 = !DILocation(line: 64, column: 23, scope: !201, atomGroup: 6, atomRank: 3)
!239 = !DILocation(line: 64, column: 15, scope: !201, atomGroup: 6, atomRank: 2)
!240 = !DILocation(line: 65, column: 21, scope: !201)
!241 = !DILocation(line: 65, column: 26, scope: !201, atomGroup: 7, atomRank: 2)
!242 = !DILocation(line: 65, column: 14, scope: !201, atomGroup: 7, atomRank: 1)
!243 = !{!"branch_weights", i32 90, i32 810}
!244 = !DILocation(line: 65, column: 3, scope: !201)
!245 = !DILocation(line: 66, column: 1, scope: !201, atomGroup: 8, atomRank: 1)
!246 = !DILocation(line: 63, column: 24, scope: !201)
!247 = !DILocation(line: 25, column: 14, scope: !53, inlinedAt: !248, atomGroup: 1, atomRank: 2)
!248 = distinct !DILocation(line: 63, column: 18, scope: !201)
!249 = !DILocation(line: 25, column: 14, scope: !53, inlinedAt: !248, atomGroup: 1, atomRank: 1)
!250 = !DILocation(line: 26, column: 25, scope: !53, inlinedAt: !248, atomGroup: 2, atomRank: 2)
!251 = !DILocation(line: 27, column: 30, scope: !53, inlinedAt: !248)
!252 = !DILocation(line: 27, column: 20, scope: !53, inlinedAt: !248)
!253 = !DILocation(line: 27, column: 20, scope: !53, inlinedAt: !248, atomGroup: 3, atomRank: 2)
!254 = !DILocation(line: 27, column: 20, scope: !53, inlinedAt: !248, atomGroup: 3, atomRank: 1)
!255 = !DILocation(line: 28, column: 34, scope: !53, inlinedAt: !248)
!256 = !DILocation(line: 28, column: 24, scope: !53, inlinedAt: !248)
!257 = !DILocation(line: 28, column: 24, scope: !53, inlinedAt: !248, atomGroup: 4, atomRank: 2)
!258 = !DILocation(line: 28, column: 24, scope: !53, inlinedAt: !248, atomGroup: 4, atomRank: 1)
!259 = !DILocation(line: 29, column: 27, scope: !53, inlinedAt: !248)
!260 = !DILocation(line: 29, column: 18, scope: !53, inlinedAt: !248)
!261 = !DILocation(line: 29, column: 40, scope: !53, inlinedAt: !248)
!262 = !DILocation(line: 29, column: 49, scope: !53, inlinedAt: !248)
!263 = !DILocation(line: 29, column: 31, scope: !53, inlinedAt: !248, atomGroup: 5, atomRank: 2)
!264 = !DILocation(line: 31, column: 23, scope: !53, inlinedAt: !248)
!265 = !DILocation(line: 31, column: 32, scope: !53, inlinedAt: !248, atomGroup: 6, atomRank: 2)
!266 = !DILocation(line: 32, column: 26, scope: !53, inlinedAt: !248)
!267 = !DILocation(line: 32, column: 17, scope: !53, inlinedAt: !248)
!268 = !DILocation(line: 32, column: 39, scope: !53, inlinedAt: !248)
!269 = !DILocation(line: 32, column: 48, scope: !53, inlinedAt: !248)
!270 = !DILocation(line: 32, column: 30, scope: !53, inlinedAt: !248, atomGroup: 7, atomRank: 2)
!271 = !DILocation(line: 0, scope: !53, inlinedAt: !248)
!272 = !DILocation(line: 63, column: 5, scope: !201)
!273 = !DILocation(line: 62, column: 31, scope: !201, atomGroup: 4, atomRank: 2)
!274 = !DILocation(line: 62, column: 21, scope: !201, atomGroup: 2, atomRank: 1)
!275 = !DILocation(line: 62, column: 3, scope: !201, atomGroup: 3, atomRank: 1)
!276 = distinct !{!276, !277, !278, !97}
!277 = !DILocation(line: 62, column: 3, scope: !201)
!278 = !DILocation(line: 63, column: 36, scope: !201)
!279 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 68, type: !54, scopeLine: 68, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!280 = !{!"function_entry_count", i64 1}
!281 = !DILocation(line: 69, column: 3, scope: !279, atomGroup: 33, atomRank: 1)
!282 = !DILocation(line: 70, column: 5, scope: !279)
!283 = !DILocation(line: 69, column: 45, scope: !279, atomGroup: 4, atomRank: 2)
!284 = !DILocation(line: 69, column: 31, scope: !279, atomGroup: 2, atomRank: 1)
!285 = !DILocation(line: 69, column: 3, scope: !279, atomGroup: 3, atomRank: 1)
!286 = !{!"branch_weights", i32 1, i32 1099}
!287 = distinct !{!287, !288, !289, !97}
!288 = !DILocation(line: 69, column: 3, scope: !279)
!289 = !DILocation(line: 70, column: 23, scope: !279)
!290 = !DILocation(line: 73, column: 18, scope: !279)
!291 = !DILocation(line: 73, column: 3, scope: !279)
!292 = !DILocation(line: 74, column: 1, scope: !279, atomGroup: 11, atomRank: 1)
!293 = !DILocation(line: 72, column: 5, scope: !279)
!294 = !DILocation(line: 71, column: 44, scope: !279, atomGroup: 9, atomRank: 2)
!295 = !DILocation(line: 71, column: 31, scope: !279, atomGroup: 7, atomRank: 1)
!296 = !DILocation(line: 71, column: 3, scope: !279, atomGroup: 8, atomRank: 1)
!297 = !{!"branch_weights", i32 1, i32 899}
!298 = distinct !{!298, !299, !300, !97}
!299 = !DILocation(line: 71, column: 3, scope: !279)
!300 = !DILocation(line: 72, column: 22, scope: !279)
!301 = !DISubprogram(name: "printf", scope: !302, file: !302, line: 356, type: !54, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!302 = !DIFile(filename: "include/stdio.h", directory: "", checksumkind: CSK_MD5, checksum: "b5a90985555f47bfb88eff5a8f0f5b72")
