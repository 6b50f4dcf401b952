; *** IR Dump After AssignGUIDPass on [module] ***
; ModuleID = 'branch.c'
source_filename = "branch.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Image = type { [200 x [320 x i8]] }
%struct.Stream = type { [192000 x i8], i64 }

@stderr = external local_unnamed_addr global ptr, align 8
@.str = private unnamed_addr constant [19 x i8] c"cannot encode: %s\0A\00", align 1
@.str.1 = private unnamed_addr constant [20 x i8] c"the row is too wide\00", align 1
@.str.2 = private unnamed_addr constant [19 x i8] c"the stream is full\00", align 1
@main.desktop = internal global %struct.Image zeroinitializer, align 1
@main.landscape = internal global %struct.Image zeroinitializer, align 1
@main.screenshot = internal global %struct.Stream zeroinitializer, align 8
@main.photo = internal global %struct.Stream zeroinitializer, align 8
@.str.3 = private unnamed_addr constant [41 x i8] c"screenshot: %zu bytes, photo: %zu bytes\0A\00", align 1

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @fail(ptr noundef %reason) local_unnamed_addr #0 !dbg !13 !guid !16 {
entry:
  call void @llvm.instrprof.increment(ptr @fail, i64 742261418966908927, i32 1, i32 0), !dbg !17
  %0 = load ptr, ptr @stderr, align 8, !dbg !17, !tbaa !18
  call void @llvm.instrprof.callsite(ptr @fail, i64 742261418966908927, i32 1, i32 0, ptr @fprintf), !dbg !21
  %call = call i32 (ptr, ptr, ...) @fprintf(ptr noundef %0, ptr noundef nonnull @.str, ptr noundef %reason) #4, !dbg !21
  ret i32 -1, !dbg !22
}

; Function Attrs: nofree nounwind
declare !dbg !23 noundef i32 @fprintf(ptr noundef captures(none), ptr noundef readonly captures(none), ...) local_unnamed_addr #1

; Function Attrs: noinline nounwind uwtable
define dso_local void @put_byte(ptr noundef %out, i32 noundef %byte) local_unnamed_addr #0 !dbg !25 !guid !26 {
entry:
  call void @llvm.instrprof.increment(ptr @put_byte, i64 742261418966908927, i32 1, i32 0), !dbg !27
  %conv = trunc i32 %byte to i8, !dbg !27
  %size = getelementptr inbounds nuw i8, ptr %out, i64 192000, !dbg !28
  %0 = load i64, ptr %size, align 8, !dbg !29, !tbaa !30
  %inc = add i64 %0, 1, !dbg !33
  store i64 %inc, ptr %size, align 8, !dbg !34, !tbaa !30
  %arrayidx = getelementptr inbounds nuw i8, ptr %out, i64 %0, !dbg !35
  store i8 %conv, ptr %arrayidx, align 1, !dbg !36, !tbaa !37
  ret void, !dbg !38
}

; Function Attrs: noinline nounwind uwtable
define dso_local void @put_run(ptr noundef %out, i32 noundef %length) local_unnamed_addr #0 !dbg !39 !guid !40 {
entry:
  call void @llvm.instrprof.increment(ptr @put_run, i64 742261418966908927, i32 1, i32 0), !dbg !41
  call void @llvm.instrprof.callsite(ptr @put_run, i64 742261418966908927, i32 1, i32 0, ptr @put_byte), !dbg !41
  call void @put_byte(ptr noundef %out, i32 noundef %length), !dbg !41
  ret void, !dbg !42
}

; Function Attrs: noinline nounwind uwtable
define dso_local void @put_literal(ptr noundef %out, i32 noundef %pixel) local_unnamed_addr #0 !dbg !43 !guid !44 {
entry:
  call void @llvm.instrprof.increment(ptr @put_literal, i64 742261418966908927, i32 1, i32 0), !dbg !45
  call void @llvm.instrprof.callsite(ptr @put_literal, i64 742261418966908927, i32 2, i32 0, ptr @put_byte), !dbg !45
  call void @put_byte(ptr noundef %out, i32 noundef 128), !dbg !45
  call void @llvm.instrprof.callsite(ptr @put_literal, i64 742261418966908927, i32 2, i32 1, ptr @put_byte), !dbg !46
  call void @put_byte(ptr noundef %out, i32 noundef %pixel), !dbg !46
  ret void, !dbg !47
}

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @encode_row(ptr noundef %out, ptr noundef %row, i32 noundef %width) local_unnamed_addr #0 !dbg !48 !guid !49 {
entry:
  call void @llvm.instrprof.increment(ptr @encode_row, i64 896858938568978293, i32 9, i32 0), !dbg !50
  %cmp = icmp sgt i32 %width, 320, !dbg !50
  br i1 %cmp, label %if.then, label %for.cond, !dbg !51

if.then:                                          ; preds = %entry
  call void @llvm.instrprof.callsite(ptr @encode_row, i64 896858938568978293, i32 8, i32 0, ptr @fail), !dbg !52
  %call = call i32 @fail(ptr noundef nonnull @.str.1), !dbg !52
  br label %return, !dbg !53

for.cond:                                         ; preds = %entry, %if.end31
  %previous.0 = phi i32 [ %conv, %if.end31 ], [ 0, %entry ], !dbg !54
  %run.0 = phi i32 [ %run.1, %if.end31 ], [ 0, %entry ], !dbg !54
  %x.0 = phi i32 [ %inc32, %if.end31 ], [ 0, %entry ], !dbg !55
  %cmp1.not = icmp slt i32 %x.0, %width, !dbg !56
  br i1 %cmp1.not, label %for.body, label %for.end, !dbg !57

for.body:                                         ; preds = %for.cond
  %size = getelementptr inbounds nuw i8, ptr %out, i64 192000, !dbg !58
  %0 = load i64, ptr %size, align 8, !dbg !58, !tbaa !30
  %1 = add i64 %0, -191997, !dbg !59
  %cmp2 = icmp ult i64 %1, -192001, !dbg !59
  br i1 %cmp2, label %if.then3, label %if.end5, !dbg !60

if.then3:                                         ; preds = %for.body
  call void @llvm.instrprof.increment(ptr @encode_row, i64 896858938568978293, i32 9, i32 7), !dbg !61
  call void @llvm.instrprof.callsite(ptr @encode_row, i64 896858938568978293, i32 8, i32 1, ptr @fail), !dbg !61
  %call4 = call i32 @fail(ptr noundef nonnull @.str.2), !dbg !61
  br label %return

if.end5:                                          ; preds = %for.body
  %idxprom = zext nneg i32 %x.0 to i64, !dbg !62
  %arrayidx = getelementptr inbounds nuw i8, ptr %row, i64 %idxprom, !dbg !62
  %2 = load i8, ptr %arrayidx, align 1, !dbg !62, !tbaa !37
  %conv = zext i8 %2 to i32, !dbg !62
  %sub = sub nsw i32 %conv, %previous.0, !dbg !63
  %cmp9 = icmp eq i32 %previous.0, %conv, !dbg !64
  br i1 %cmp9, label %if.then11, label %if.else, !dbg !65

if.then11:                                        ; preds = %if.end5
  call void @llvm.instrprof.increment(ptr @encode_row, i64 896858938568978293, i32 9, i32 1), !dbg !66
  %inc = add nsw i32 %run.0, 1, !dbg !66
  %cmp12 = icmp eq i32 %inc, 63, !dbg !67
  br i1 %cmp12, label %if.then14, label %if.end31, !dbg !68

if.then14:                                        ; preds = %if.then11
  call void @llvm.instrprof.increment(ptr @encode_row, i64 896858938568978293, i32 9, i32 5), !dbg !69
  call void @llvm.instrprof.callsite(ptr @encode_row, i64 896858938568978293, i32 8, i32 2, ptr @put_run), !dbg !69
  call void @put_run(ptr noundef %out, i32 noundef 63), !dbg !69
  br label %if.end31, !dbg !70

if.else:                                          ; preds = %if.end5
  %cmp16 = icmp sgt i32 %run.0, 0, !dbg !71
  br i1 %cmp16, label %if.then18, label %if.end19, !dbg !72

if.then18:                                        ; preds = %if.else
  call void @llvm.instrprof.increment(ptr @encode_row, i64 896858938568978293, i32 9, i32 2), !dbg !73
  call void @llvm.instrprof.callsite(ptr @encode_row, i64 896858938568978293, i32 8, i32 3, ptr @put_run), !dbg !73
  call void @put_run(ptr noundef %out, i32 noundef %run.0), !dbg !73
  br label %if.end19, !dbg !73

if.end19:                                         ; preds = %if.then18, %if.else
  %3 = add nsw i32 %sub, 32, !dbg !74
  %or.cond = icmp ult i32 %3, 64, !dbg !74
  br i1 %or.cond, label %if.then24, label %if.else26, !dbg !74

if.then24:                                        ; preds = %if.end19
  call void @llvm.instrprof.increment(ptr @encode_row, i64 896858938568978293, i32 9, i32 3), !dbg !75
  %or = or disjoint i32 %3, 64, !dbg !75
  call void @llvm.instrprof.callsite(ptr @encode_row, i64 896858938568978293, i32 8, i32 4, ptr @put_byte), !dbg !76
  call void @put_byte(ptr noundef %out, i32 noundef %or), !dbg !76
  br label %if.end31, !dbg !76

if.else26:                                        ; preds = %if.end19
  call void @llvm.instrprof.increment(ptr @encode_row, i64 896858938568978293, i32 9, i32 4), !dbg !77
  %4 = load i8, ptr %arrayidx, align 1, !dbg !77, !tbaa !37
  %conv29 = zext i8 %4 to i32, !dbg !77
  call void @llvm.instrprof.callsite(ptr @encode_row, i64 896858938568978293, i32 8, i32 5, ptr @put_literal), !dbg !78
  call void @put_literal(ptr noundef %out, i32 noundef %conv29), !dbg !78
  br label %if.end31

if.end31:                                         ; preds = %if.then24, %if.else26, %if.then11, %if.then14
  %run.1 = phi i32 [ 0, %if.then14 ], [ %inc, %if.then11 ], [ 0, %if.then24 ], [ 0, %if.else26 ], !dbg !54
  %inc32 = add nuw nsw i32 %x.0, 1, !dbg !79
  br label %for.cond, !dbg !80, !llvm.loop !81

for.end:                                          ; preds = %for.cond
  %cmp33 = icmp sgt i32 %run.0, 0, !dbg !84
  br i1 %cmp33, label %if.then35, label %if.end36, !dbg !85

if.then35:                                        ; preds = %for.end
  call void @llvm.instrprof.increment(ptr @encode_row, i64 896858938568978293, i32 9, i32 8), !dbg !86
  call void @llvm.instrprof.callsite(ptr @encode_row, i64 896858938568978293, i32 8, i32 6, ptr @put_run), !dbg !86
  call void @put_run(ptr noundef %out, i32 noundef %run.0), !dbg !86
  br label %if.end36, !dbg !86

if.end36:                                         ; preds = %if.then35, %for.end
  call void @llvm.instrprof.increment(ptr @encode_row, i64 896858938568978293, i32 9, i32 6), !dbg !87
  call void @llvm.instrprof.callsite(ptr @encode_row, i64 896858938568978293, i32 8, i32 7, ptr @put_byte), !dbg !87
  call void @put_byte(ptr noundef %out, i32 noundef 192), !dbg !87
  br label %return, !dbg !88

return:                                           ; preds = %if.then3, %if.end36, %if.then
  %retval.2 = phi i32 [ -1, %if.then ], [ 0, %if.end36 ], [ -1, %if.then3 ], !dbg !54
  ret i32 %retval.2, !dbg !89
}

; Function Attrs: noinline nounwind uwtable
define dso_local void @put_header(ptr noundef %out, i32 noundef %width, i32 noundef %height) local_unnamed_addr #0 !dbg !90 !guid !91 {
entry:
  call void @llvm.instrprof.increment(ptr @put_header, i64 742261418966908927, i32 1, i32 0), !dbg !92
  %shr = ashr i32 %width, 8, !dbg !92
  call void @llvm.instrprof.callsite(ptr @put_header, i64 742261418966908927, i32 4, i32 0, ptr @put_byte), !dbg !93
  call void @put_byte(ptr noundef %out, i32 noundef %shr), !dbg !93
  call void @llvm.instrprof.callsite(ptr @put_header, i64 742261418966908927, i32 4, i32 1, ptr @put_byte), !dbg !94
  call void @put_byte(ptr noundef %out, i32 noundef %width), !dbg !94
  %shr1 = ashr i32 %height, 8, !dbg !95
  call void @llvm.instrprof.callsite(ptr @put_header, i64 742261418966908927, i32 4, i32 2, ptr @put_byte), !dbg !96
  call void @put_byte(ptr noundef %out, i32 noundef %shr1), !dbg !96
  call void @llvm.instrprof.callsite(ptr @put_header, i64 742261418966908927, i32 4, i32 3, ptr @put_byte), !dbg !97
  call void @put_byte(ptr noundef %out, i32 noundef %height), !dbg !97
  ret void, !dbg !98
}

; Function Attrs: noinline nounwind uwtable
define dso_local range(i32 -1, 1) i32 @encode_image(ptr noundef %out, ptr noundef %image, i32 noundef %width, i32 noundef %height) local_unnamed_addr #0 !dbg !99 !guid !100 {
entry:
  call void @llvm.instrprof.increment(ptr @encode_image, i64 238984481110885645, i32 3, i32 0), !dbg !101
  %size = getelementptr inbounds nuw i8, ptr %out, i64 192000, !dbg !101
  store i64 0, ptr %size, align 8, !dbg !102, !tbaa !30
  call void @llvm.instrprof.callsite(ptr @encode_image, i64 238984481110885645, i32 2, i32 0, ptr @put_header), !dbg !103
  call void @put_header(ptr noundef %out, i32 noundef %width, i32 noundef %height), !dbg !103
  br label %for.cond, !dbg !104

for.cond:                                         ; preds = %for.inc, %entry
  %y.0 = phi i32 [ 0, %entry ], [ %inc, %for.inc ], !dbg !105
  %cmp.not = icmp slt i32 %y.0, %height, !dbg !106
  br i1 %cmp.not, label %for.body, label %cleanup, !dbg !107

for.body:                                         ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @encode_image, i64 238984481110885645, i32 3, i32 1), !dbg !108
  %idxprom = zext nneg i32 %y.0 to i64, !dbg !108
  %arrayidx = getelementptr inbounds nuw [320 x i8], ptr %image, i64 %idxprom, !dbg !108
  call void @llvm.instrprof.callsite(ptr @encode_image, i64 238984481110885645, i32 2, i32 1, ptr @encode_row), !dbg !109
  %call = call i32 @encode_row(ptr noundef %out, ptr noundef %arrayidx, i32 noundef %width), !dbg !109
  %cmp1 = icmp slt i32 %call, 0, !dbg !110
  br i1 %cmp1, label %cleanup, label %for.inc, !dbg !111

for.inc:                                          ; preds = %for.body
  call void @llvm.instrprof.increment(ptr @encode_image, i64 238984481110885645, i32 3, i32 2), !dbg !112
  %inc = add nuw nsw i32 %y.0, 1, !dbg !112
  br label %for.cond, !dbg !113, !llvm.loop !114

cleanup:                                          ; preds = %for.body, %for.cond
  %spec.select = sext i1 %cmp.not to i32
  ret i32 %spec.select, !dbg !116
}

; Function Attrs: noinline nounwind uwtable
define dso_local void @put_checksum(ptr noundef %out) local_unnamed_addr #0 !dbg !117 !guid !118 {
entry:
  call void @llvm.instrprof.increment(ptr @put_checksum, i64 146835646621254984, i32 2, i32 0), !dbg !119
  br label %for.cond, !dbg !119

for.cond:                                         ; preds = %for.body, %entry
  %sum.0 = phi i8 [ 0, %entry ], [ %add, %for.body ], !dbg !120
  %i.0 = phi i64 [ 0, %entry ], [ %inc, %for.body ], !dbg !121
  %size = getelementptr inbounds nuw i8, ptr %out, i64 192000, !dbg !122
  %0 = load i64, ptr %size, align 8, !dbg !122, !tbaa !30
  %cmp = icmp ult i64 %i.0, %0, !dbg !123
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !124

for.cond.cleanup:                                 ; preds = %for.cond
  %conv3 = zext i8 %sum.0 to i32, !dbg !125
  call void @llvm.instrprof.callsite(ptr @put_checksum, i64 146835646621254984, i32 1, i32 0, ptr @put_byte), !dbg !126
  call void @put_byte(ptr noundef %out, i32 noundef %conv3), !dbg !126
  ret void, !dbg !127

for.body:                                         ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @put_checksum, i64 146835646621254984, i32 2, i32 1), !dbg !128
  %arrayidx = getelementptr inbounds nuw i8, ptr %out, i64 %i.0, !dbg !128
  %1 = load i8, ptr %arrayidx, align 1, !dbg !128, !tbaa !37
  %add = add i8 %sum.0, %1, !dbg !129
  %inc = add i64 %i.0, 1, !dbg !130
  br label %for.cond, !dbg !131, !llvm.loop !132
}

; Function Attrs: noinline nounwind uwtable
define dso_local range(i32 -1, 1) i32 @save_screenshot(ptr noundef %out, ptr noundef %screen) local_unnamed_addr #0 !dbg !134 !guid !135 {
entry:
  call void @llvm.instrprof.increment(ptr @save_screenshot, i64 742261418966908927, i32 1, i32 0), !dbg !136
  call void @llvm.instrprof.callsite(ptr @save_screenshot, i64 742261418966908927, i32 1, i32 0, ptr @encode_image), !dbg !136
  %call = call i32 @encode_image(ptr noundef %out, ptr noundef %screen, i32 noundef 320, i32 noundef 200), !dbg !136
  ret i32 %call, !dbg !137
}

; Function Attrs: noinline nounwind uwtable
define dso_local range(i32 -1, 1) i32 @save_photo(ptr noundef %out, ptr noundef %photo) local_unnamed_addr #0 !dbg !138 !guid !139 {
entry:
  call void @llvm.instrprof.increment(ptr @save_photo, i64 784007056844089447, i32 2, i32 0), !dbg !140
  call void @llvm.instrprof.callsite(ptr @save_photo, i64 784007056844089447, i32 2, i32 0, ptr @encode_image), !dbg !140
  %call = call i32 @encode_image(ptr noundef %out, ptr noundef %photo, i32 noundef 320, i32 noundef 200), !dbg !140
  %cmp = icmp slt i32 %call, 0, !dbg !141
  br i1 %cmp, label %return, label %if.end, !dbg !142

if.end:                                           ; preds = %entry
  call void @llvm.instrprof.increment(ptr @save_photo, i64 784007056844089447, i32 2, i32 1), !dbg !143
  call void @llvm.instrprof.callsite(ptr @save_photo, i64 784007056844089447, i32 2, i32 1, ptr @put_checksum), !dbg !143
  call void @put_checksum(ptr noundef %out), !dbg !143
  br label %return, !dbg !144

return:                                           ; preds = %entry, %if.end
  %retval.0 = phi i32 [ 0, %if.end ], [ -1, %entry ], !dbg !145
  ret i32 %retval.0, !dbg !146
}

; Function Attrs: noinline nounwind uwtable
define dso_local void @draw_desktop(ptr noundef %image) local_unnamed_addr #0 !dbg !147 !guid !148 {
entry:
  call void @llvm.instrprof.increment(ptr @draw_desktop, i64 868361659879888432, i32 8, i32 0), !dbg !149
  br label %for.cond, !dbg !149

for.cond:                                         ; preds = %for.cond.cleanup3, %entry
  %y.0 = phi i32 [ 0, %entry ], [ %inc23, %for.cond.cleanup3 ], !dbg !150
  %cmp = icmp samesign ult i32 %y.0, 200, !dbg !151
  br i1 %cmp, label %for.cond1, label %for.cond.cleanup, !dbg !152

for.cond.cleanup:                                 ; preds = %for.cond
  ret void, !dbg !153

for.cond1:                                        ; preds = %for.cond, %land.end15
  %x.0 = phi i32 [ %inc, %land.end15 ], [ 0, %for.cond ], !dbg !154
  %cmp2 = icmp samesign ult i32 %x.0, 320, !dbg !155
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3, !dbg !156

for.cond.cleanup3:                                ; preds = %for.cond1
  call void @llvm.instrprof.increment(ptr @draw_desktop, i64 868361659879888432, i32 8, i32 3), !dbg !157
  %inc23 = add nuw nsw i32 %y.0, 1, !dbg !157
  br label %for.cond, !dbg !158, !llvm.loop !159

for.body4:                                        ; preds = %for.cond1
  %0 = add nsw i32 %x.0, -40, !dbg !161
  %or.cond = icmp ult i32 %0, 240, !dbg !161
  %1 = add nsw i32 %y.0, -20, !dbg !161
  %2 = icmp ult i32 %1, 160, !dbg !161
  %3 = zext i1 %or.cond to i64, !dbg !161
  call void @llvm.instrprof.increment.step(ptr @draw_desktop, i64 868361659879888432, i32 8, i32 4, i64 %3), !dbg !161
  %spec.select = select i1 %or.cond, i1 %2, i1 false, !dbg !161
  %rem = urem i32 %y.0, 12
  %cmp11 = icmp samesign ult i32 %rem, 3
  %4 = zext i1 %spec.select to i64, !dbg !162
  call void @llvm.instrprof.increment.step(ptr @draw_desktop, i64 868361659879888432, i32 8, i32 5, i64 %4), !dbg !162
  %or.cond37 = select i1 %spec.select, i1 %cmp11, i1 false, !dbg !162
  br i1 %or.cond37, label %land.rhs12, label %land.end15, !dbg !162

land.rhs12:                                       ; preds = %for.body4
  call void @llvm.instrprof.increment(ptr @draw_desktop, i64 868361659879888432, i32 8, i32 2), !dbg !163
  %rem13 = urem i32 %x.0, 7, !dbg !163
  %cmp14 = icmp samesign ult i32 %rem13, 2, !dbg !164
  br label %land.end15

land.end15:                                       ; preds = %land.rhs12, %for.body4
  %5 = phi i1 [ %cmp14, %land.rhs12 ], [ false, %for.body4 ], !dbg !165
  call void @llvm.instrprof.increment(ptr @draw_desktop, i64 868361659879888432, i32 8, i32 1)
  %6 = zext i1 %spec.select to i64
  call void @llvm.instrprof.increment.step(ptr @draw_desktop, i64 868361659879888432, i32 8, i32 6, i64 %6)
  %7 = select i1 %spec.select, i8 -16, i8 -36
  %8 = zext i1 %5 to i64, !dbg !166
  call void @llvm.instrprof.increment.step(ptr @draw_desktop, i64 868361659879888432, i32 8, i32 7, i64 %8), !dbg !166
  %spec.select38 = select i1 %5, i8 20, i8 %7, !dbg !166
  %idxprom = zext nneg i32 %y.0 to i64, !dbg !167
  %arrayidx = getelementptr inbounds nuw [320 x i8], ptr %image, i64 %idxprom, !dbg !167
  %idxprom20 = zext nneg i32 %x.0 to i64, !dbg !167
  %arrayidx21 = getelementptr inbounds nuw i8, ptr %arrayidx, i64 %idxprom20, !dbg !167
  store i8 %spec.select38, ptr %arrayidx21, align 1, !dbg !168, !tbaa !37
  %inc = add nuw nsw i32 %x.0, 1, !dbg !169
  br label %for.cond1, !dbg !170, !llvm.loop !171
}

; Function Attrs: noinline nounwind uwtable
define dso_local void @draw_landscape(ptr noundef %image) local_unnamed_addr #0 !dbg !172 !guid !173 {
entry:
  call void @llvm.instrprof.increment(ptr @draw_landscape, i64 37730075975868472, i32 4, i32 0), !dbg !174
  br label %for.cond, !dbg !174

for.cond:                                         ; preds = %for.cond.cleanup3, %entry
  %y.0 = phi i32 [ 0, %entry ], [ %inc12, %for.cond.cleanup3 ], !dbg !175
  %noise.0 = phi i32 [ 1, %entry ], [ %noise.1, %for.cond.cleanup3 ], !dbg !176
  %cmp = icmp samesign ult i32 %y.0, 200, !dbg !177
  br i1 %cmp, label %for.cond1, label %for.cond.cleanup, !dbg !178

for.cond.cleanup:                                 ; preds = %for.cond
  ret void, !dbg !179

for.cond1:                                        ; preds = %for.cond, %for.body4
  %x.0 = phi i32 [ %inc, %for.body4 ], [ 0, %for.cond ], !dbg !180
  %noise.1 = phi i32 [ %add, %for.body4 ], [ %noise.0, %for.cond ], !dbg !181
  %cmp2 = icmp samesign ult i32 %x.0, 320, !dbg !182
  br i1 %cmp2, label %for.body4, label %for.cond.cleanup3, !dbg !183

for.cond.cleanup3:                                ; preds = %for.cond1
  call void @llvm.instrprof.increment(ptr @draw_landscape, i64 37730075975868472, i32 4, i32 2), !dbg !184
  %inc12 = add nuw nsw i32 %y.0, 1, !dbg !184
  br label %for.cond, !dbg !185, !llvm.loop !186

for.body4:                                        ; preds = %for.cond1
  call void @llvm.instrprof.increment(ptr @draw_landscape, i64 37730075975868472, i32 4, i32 1), !dbg !188
  %mul = mul i32 %noise.1, 1664525, !dbg !188
  %add = add i32 %mul, 1013904223, !dbg !189
  %rem = and i32 %x.0, 63, !dbg !190
  %add5 = add nuw nsw i32 %rem, 80, !dbg !191
  %cmp6 = icmp samesign ult i32 %y.0, %add5, !dbg !192
  %0 = zext i1 %cmp6 to i64, !dbg !193
  call void @llvm.instrprof.increment.step(ptr @draw_landscape, i64 37730075975868472, i32 4, i32 3, i64 %0), !dbg !193
  %cond = select i1 %cmp6, i32 190, i32 60, !dbg !193
  %shr = lshr i32 %add, 16, !dbg !194
  %rem7 = urem i32 %shr, 20, !dbg !195
  %add8 = add nuw nsw i32 %cond, %rem7, !dbg !196
  %conv = trunc nuw i32 %add8 to i8, !dbg !197
  %idxprom = zext nneg i32 %y.0 to i64, !dbg !198
  %arrayidx = getelementptr inbounds nuw [320 x i8], ptr %image, i64 %idxprom, !dbg !198
  %idxprom9 = zext nneg i32 %x.0 to i64, !dbg !198
  %arrayidx10 = getelementptr inbounds nuw i8, ptr %arrayidx, i64 %idxprom9, !dbg !198
  store i8 %conv, ptr %arrayidx10, align 1, !dbg !199, !tbaa !37
  %inc = add nuw nsw i32 %x.0, 1, !dbg !200
  br label %for.cond1, !dbg !201, !llvm.loop !202
}

; Function Attrs: nounwind uwtable
define dso_local range(i32 0, 2) i32 @main() local_unnamed_addr #2 !dbg !203 !guid !204 {
entry:
  call void @llvm.instrprof.increment(ptr @main, i64 567185242101566373, i32 5, i32 0), !dbg !205
  call void @llvm.instrprof.callsite(ptr @main, i64 567185242101566373, i32 5, i32 0, ptr @draw_desktop), !dbg !205
  call void @draw_desktop(ptr noundef nonnull @main.desktop), !dbg !205
  call void @llvm.instrprof.callsite(ptr @main, i64 567185242101566373, i32 5, i32 1, ptr @draw_landscape), !dbg !206
  call void @draw_landscape(ptr noundef nonnull @main.landscape), !dbg !206
  br label %for.cond, !dbg !207

for.cond:                                         ; preds = %for.inc, %entry
  %frame.0 = phi i32 [ 0, %entry ], [ %inc, %for.inc ], !dbg !208
  %cmp = icmp samesign ugt i32 %frame.0, 11, !dbg !209
  br i1 %cmp, label %cleanup, label %for.body, !dbg !210

for.body:                                         ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @main, i64 567185242101566373, i32 5, i32 1), !dbg !211
  call void @llvm.instrprof.callsite(ptr @main, i64 567185242101566373, i32 5, i32 2, ptr @save_screenshot), !dbg !211
  %call = call i32 @save_screenshot(ptr noundef nonnull @main.screenshot, ptr noundef nonnull @main.desktop), !dbg !211
  %cmp1 = icmp slt i32 %call, 0, !dbg !212
  br i1 %cmp1, label %cleanup, label %lor.lhs.false, !dbg !213

lor.lhs.false:                                    ; preds = %for.body
  call void @llvm.instrprof.increment(ptr @main, i64 567185242101566373, i32 5, i32 2), !dbg !214
  call void @llvm.instrprof.callsite(ptr @main, i64 567185242101566373, i32 5, i32 3, ptr @save_photo), !dbg !214
  %call2 = call i32 @save_photo(ptr noundef nonnull @main.photo, ptr noundef nonnull @main.landscape), !dbg !214
  %cmp3 = icmp slt i32 %call2, 0, !dbg !215
  br i1 %cmp3, label %cleanup, label %for.inc, !dbg !216

for.inc:                                          ; preds = %lor.lhs.false
  call void @llvm.instrprof.increment(ptr @main, i64 567185242101566373, i32 5, i32 3), !dbg !217
  %inc = add nuw nsw i32 %frame.0, 1, !dbg !217
  br label %for.cond, !dbg !218, !llvm.loop !219

cleanup:                                          ; preds = %for.body, %lor.lhs.false, %for.cond
  %retval.0 = phi i32 [ 0, %for.cond ], [ 1, %lor.lhs.false ], [ 1, %for.body ]
  br i1 %cmp, label %for.end, label %return

for.end:                                          ; preds = %cleanup
  call void @llvm.instrprof.increment(ptr @main, i64 567185242101566373, i32 5, i32 4), !dbg !221
  %0 = load i64, ptr getelementptr inbounds nuw (i8, ptr @main.screenshot, i64 192000), align 8, !dbg !221, !tbaa !30
  %1 = load i64, ptr getelementptr inbounds nuw (i8, ptr @main.photo, i64 192000), align 8, !dbg !222, !tbaa !30
  call void @llvm.instrprof.callsite(ptr @main, i64 567185242101566373, i32 5, i32 4, ptr @printf), !dbg !223
  %call4 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.3, i64 noundef %0, i64 noundef %1), !dbg !223
  br label %return, !dbg !224

return:                                           ; preds = %cleanup, %for.end
  %retval.1 = phi i32 [ 0, %for.end ], [ %retval.0, %cleanup ], !dbg !225
  ret i32 %retval.1, !dbg !226
}

; Function Attrs: nofree nounwind
declare !dbg !227 noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #1

; Function Attrs: nounwind
declare void @llvm.instrprof.callsite(ptr, i64, i32, i32, ptr) #3

; Function Attrs: nounwind
declare void @llvm.instrprof.increment(ptr, i64, i32, i32) #3

; Function Attrs: nounwind
declare void @llvm.instrprof.increment.step(ptr, i64, i32, i32, i64) #3

attributes #0 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }
attributes #4 = { cold nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.ident = !{!8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "branch.c", directory: ".", checksumkind: CSK_MD5, checksum: "eed2456e0593b07935c880bd2b493883")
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
!13 = distinct !DISubprogram(name: "fail", scope: !1, file: !1, line: 15, type: !14, scopeLine: 15, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!14 = !DISubroutineType(types: !15)
!15 = !{}
!16 = !{i64 8510498053936189921}
!17 = !DILocation(line: 16, column: 11, scope: !13)
!18 = !{!19, !19, i64 0}
!19 = !{!"p1 _ZTS8_IO_FILE", !20, i64 0}
!20 = !{!"any pointer", !11, i64 0}
!21 = !DILocation(line: 16, column: 3, scope: !13)
!22 = !DILocation(line: 17, column: 3, scope: !13, atomGroup: 1, atomRank: 1)
!23 = !DISubprogram(name: "fprintf", scope: !24, file: !24, line: 350, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!24 = !DIFile(filename: "include/stdio.h", directory: "", checksumkind: CSK_MD5, checksum: "b5a90985555f47bfb88eff5a8f0f5b72")
!25 = distinct !DISubprogram(name: "put_byte", scope: !1, file: !1, line: 20, type: !14, scopeLine: 20, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!26 = !{i64 -2533634698812263424}
!27 = !DILocation(line: 20, column: 75, scope: !25, atomGroup: 1, atomRank: 2)
!28 = !DILocation(line: 20, column: 65, scope: !25)
!29 = !DILocation(line: 20, column: 69, scope: !25)
!30 = !{!31, !32, i64 192000}
!31 = !{!"", !11, i64 0, !32, i64 192000}
!32 = !{!"long", !11, i64 0}
!33 = !DILocation(line: 20, column: 69, scope: !25, atomGroup: 2, atomRank: 2)
!34 = !DILocation(line: 20, column: 69, scope: !25, atomGroup: 2, atomRank: 1)
!35 = !DILocation(line: 20, column: 49, scope: !25)
!36 = !DILocation(line: 20, column: 73, scope: !25, atomGroup: 1, atomRank: 1)
!37 = !{!11, !11, i64 0}
!38 = !DILocation(line: 20, column: 90, scope: !25, atomGroup: 3, atomRank: 1)
!39 = distinct !DISubprogram(name: "put_run", scope: !1, file: !1, line: 22, type: !14, scopeLine: 22, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!40 = !{i64 3878596104516060219}
!41 = !DILocation(line: 22, column: 50, scope: !39)
!42 = !DILocation(line: 22, column: 83, scope: !39, atomGroup: 1, atomRank: 1)
!43 = distinct !DISubprogram(name: "put_literal", scope: !1, file: !1, line: 24, type: !14, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!44 = !{i64 -3870245430767857385}
!45 = !DILocation(line: 25, column: 3, scope: !43)
!46 = !DILocation(line: 26, column: 3, scope: !43)
!47 = !DILocation(line: 27, column: 1, scope: !43, atomGroup: 1, atomRank: 1)
!48 = distinct !DISubprogram(name: "encode_row", scope: !1, file: !1, line: 29, type: !14, scopeLine: 29, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!49 = !{i64 1994628655874602599}
!50 = !DILocation(line: 30, column: 13, scope: !48, atomGroup: 1, atomRank: 2)
!51 = !DILocation(line: 30, column: 13, scope: !48, atomGroup: 1, atomRank: 1)
!52 = !DILocation(line: 31, column: 12, scope: !48, atomGroup: 2, atomRank: 2)
!53 = !DILocation(line: 31, column: 5, scope: !48, atomGroup: 2, atomRank: 1)
!54 = !DILocation(line: 0, scope: !48)
!55 = !DILocation(line: 33, scope: !48, atomGroup: 5, atomRank: 1)
!56 = !DILocation(line: 33, column: 21, scope: !48, atomGroup: 6, atomRank: 1)
!57 = !DILocation(line: 33, column: 3, scope: !48, atomGroup: 7, atomRank: 1)
!58 = !DILocation(line: 34, column: 14, scope: !48)
!59 = !DILocation(line: 34, column: 23, scope: !48, atomGroup: 8, atomRank: 2)
!60 = !DILocation(line: 34, column: 23, scope: !48, atomGroup: 8, atomRank: 1)
!61 = !DILocation(line: 35, column: 14, scope: !48, atomGroup: 9, atomRank: 2)
!62 = !DILocation(line: 36, column: 16, scope: !48)
!63 = !DILocation(line: 36, column: 23, scope: !48, atomGroup: 10, atomRank: 2)
!64 = !DILocation(line: 38, column: 14, scope: !48, atomGroup: 12, atomRank: 2)
!65 = !DILocation(line: 38, column: 14, scope: !48, atomGroup: 12, atomRank: 1)
!66 = !DILocation(line: 39, column: 11, scope: !48, atomGroup: 13, atomRank: 2)
!67 = !DILocation(line: 39, column: 17, scope: !48, atomGroup: 14, atomRank: 2)
!68 = !DILocation(line: 39, column: 17, scope: !48, atomGroup: 14, atomRank: 1)
!69 = !DILocation(line: 40, column: 9, scope: !48)
!70 = !DILocation(line: 42, column: 7, scope: !48)
!71 = !DILocation(line: 44, column: 15, scope: !48, atomGroup: 16, atomRank: 2)
!72 = !DILocation(line: 44, column: 15, scope: !48, atomGroup: 16, atomRank: 1)
!73 = !DILocation(line: 45, column: 9, scope: !48)
!74 = !DILocation(line: 47, column: 23, scope: !48, atomGroup: 18, atomRank: 1)
!75 = !DILocation(line: 48, column: 32, scope: !48)
!76 = !DILocation(line: 48, column: 9, scope: !48)
!77 = !DILocation(line: 50, column: 26, scope: !48)
!78 = !DILocation(line: 50, column: 9, scope: !48)
!79 = !DILocation(line: 33, column: 31, scope: !48, atomGroup: 20, atomRank: 2)
!80 = !DILocation(line: 33, column: 3, scope: !48)
!81 = distinct !{!81, !80, !82, !83}
!82 = !DILocation(line: 52, column: 3, scope: !48)
!83 = !{!"llvm.loop.mustprogress"}
!84 = !DILocation(line: 53, column: 11, scope: !48, atomGroup: 22, atomRank: 2)
!85 = !DILocation(line: 53, column: 11, scope: !48, atomGroup: 22, atomRank: 1)
!86 = !DILocation(line: 54, column: 5, scope: !48)
!87 = !DILocation(line: 55, column: 3, scope: !48)
!88 = !DILocation(line: 56, column: 3, scope: !48, atomGroup: 23, atomRank: 1)
!89 = !DILocation(line: 57, column: 1, scope: !48, atomGroup: 24, atomRank: 1)
!90 = distinct !DISubprogram(name: "put_header", scope: !1, file: !1, line: 59, type: !14, scopeLine: 59, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!91 = !{i64 4270083852788597961}
!92 = !DILocation(line: 60, column: 23, scope: !90)
!93 = !DILocation(line: 60, column: 3, scope: !90)
!94 = !DILocation(line: 61, column: 3, scope: !90)
!95 = !DILocation(line: 62, column: 24, scope: !90)
!96 = !DILocation(line: 62, column: 3, scope: !90)
!97 = !DILocation(line: 63, column: 3, scope: !90)
!98 = !DILocation(line: 64, column: 1, scope: !90, atomGroup: 1, atomRank: 1)
!99 = distinct !DISubprogram(name: "encode_image", scope: !1, file: !1, line: 66, type: !14, scopeLine: 66, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!100 = !{i64 -4382128201327023296}
!101 = !DILocation(line: 67, column: 8, scope: !99)
!102 = !DILocation(line: 67, column: 13, scope: !99, atomGroup: 1, atomRank: 1)
!103 = !DILocation(line: 68, column: 3, scope: !99)
!104 = !DILocation(line: 69, column: 8, scope: !99)
!105 = !DILocation(line: 69, scope: !99, atomGroup: 2, atomRank: 1)
!106 = !DILocation(line: 69, column: 21, scope: !99, atomGroup: 3, atomRank: 1)
!107 = !DILocation(line: 69, column: 3, scope: !99, atomGroup: 4, atomRank: 1)
!108 = !DILocation(line: 70, column: 25, scope: !99)
!109 = !DILocation(line: 70, column: 9, scope: !99)
!110 = !DILocation(line: 70, column: 48, scope: !99, atomGroup: 5, atomRank: 2)
!111 = !DILocation(line: 70, column: 48, scope: !99, atomGroup: 5, atomRank: 1)
!112 = !DILocation(line: 69, column: 32, scope: !99, atomGroup: 7, atomRank: 2)
!113 = !DILocation(line: 69, column: 3, scope: !99)
!114 = distinct !{!114, !113, !115, !83}
!115 = !DILocation(line: 71, column: 15, scope: !99)
!116 = !DILocation(line: 73, column: 1, scope: !99, atomGroup: 10, atomRank: 1)
!117 = distinct !DISubprogram(name: "put_checksum", scope: !1, file: !1, line: 75, type: !14, scopeLine: 75, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!118 = !{i64 -8531455855022379486}
!119 = !DILocation(line: 77, column: 8, scope: !117)
!120 = !DILocation(line: 0, scope: !117)
!121 = !DILocation(line: 77, scope: !117, atomGroup: 2, atomRank: 1)
!122 = !DILocation(line: 77, column: 31, scope: !117)
!123 = !DILocation(line: 77, column: 24, scope: !117, atomGroup: 3, atomRank: 1)
!124 = !DILocation(line: 77, column: 3, scope: !117, atomGroup: 4, atomRank: 1)
!125 = !DILocation(line: 79, column: 17, scope: !117)
!126 = !DILocation(line: 79, column: 3, scope: !117)
!127 = !DILocation(line: 80, column: 1, scope: !117, atomGroup: 8, atomRank: 1)
!128 = !DILocation(line: 78, column: 12, scope: !117)
!129 = !DILocation(line: 78, column: 9, scope: !117, atomGroup: 5, atomRank: 3)
!130 = !DILocation(line: 77, column: 38, scope: !117, atomGroup: 6, atomRank: 2)
!131 = !DILocation(line: 77, column: 3, scope: !117)
!132 = distinct !{!132, !131, !133, !83}
!133 = !DILocation(line: 78, column: 24, scope: !117)
!134 = distinct !DISubprogram(name: "save_screenshot", scope: !1, file: !1, line: 84, type: !14, scopeLine: 84, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!135 = !{i64 -8148302151110234540}
!136 = !DILocation(line: 85, column: 10, scope: !134, atomGroup: 1, atomRank: 2)
!137 = !DILocation(line: 85, column: 3, scope: !134, atomGroup: 1, atomRank: 1)
!138 = distinct !DISubprogram(name: "save_photo", scope: !1, file: !1, line: 88, type: !14, scopeLine: 88, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!139 = !{i64 4538668328178735445}
!140 = !DILocation(line: 89, column: 7, scope: !138)
!141 = !DILocation(line: 89, column: 47, scope: !138, atomGroup: 1, atomRank: 2)
!142 = !DILocation(line: 89, column: 47, scope: !138, atomGroup: 1, atomRank: 1)
!143 = !DILocation(line: 91, column: 3, scope: !138)
!144 = !DILocation(line: 92, column: 3, scope: !138, atomGroup: 3, atomRank: 1)
!145 = !DILocation(line: 0, scope: !138)
!146 = !DILocation(line: 93, column: 1, scope: !138, atomGroup: 4, atomRank: 1)
!147 = distinct !DISubprogram(name: "draw_desktop", scope: !1, file: !1, line: 97, type: !14, scopeLine: 97, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!148 = !{i64 6782013933911073707}
!149 = !DILocation(line: 98, column: 8, scope: !147)
!150 = !DILocation(line: 98, scope: !147, atomGroup: 1, atomRank: 1)
!151 = !DILocation(line: 98, column: 21, scope: !147, atomGroup: 2, atomRank: 1)
!152 = !DILocation(line: 98, column: 3, scope: !147, atomGroup: 3, atomRank: 1)
!153 = !DILocation(line: 104, column: 1, scope: !147, atomGroup: 20, atomRank: 1)
!154 = !DILocation(line: 99, scope: !147, atomGroup: 4, atomRank: 1)
!155 = !DILocation(line: 99, column: 23, scope: !147, atomGroup: 5, atomRank: 1)
!156 = !DILocation(line: 99, column: 5, scope: !147, atomGroup: 6, atomRank: 1)
!157 = !DILocation(line: 98, column: 32, scope: !147, atomGroup: 18, atomRank: 2)
!158 = !DILocation(line: 98, column: 3, scope: !147)
!159 = distinct !{!159, !158, !160, !83}
!160 = !DILocation(line: 103, column: 5, scope: !147)
!161 = !DILocation(line: 100, column: 31, scope: !147, atomGroup: 8, atomRank: 1)
!162 = !DILocation(line: 101, column: 31, scope: !147, atomGroup: 12, atomRank: 1)
!163 = !DILocation(line: 101, column: 50, scope: !147)
!164 = !DILocation(line: 101, column: 54, scope: !147)
!165 = !DILocation(line: 0, scope: !147)
!166 = !DILocation(line: 102, column: 27, scope: !147, atomGroup: 15, atomRank: 1)
!167 = !DILocation(line: 102, column: 7, scope: !147)
!168 = !DILocation(line: 102, column: 25, scope: !147, atomGroup: 14, atomRank: 1)
!169 = !DILocation(line: 99, column: 33, scope: !147, atomGroup: 16, atomRank: 2)
!170 = !DILocation(line: 99, column: 5, scope: !147)
!171 = distinct !{!171, !170, !160, !83}
!172 = distinct !DISubprogram(name: "draw_landscape", scope: !1, file: !1, line: 106, type: !14, scopeLine: 106, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!173 = !{i64 5584737128646765243}
!174 = !DILocation(line: 108, column: 8, scope: !172)
!175 = !DILocation(line: 108, scope: !172, atomGroup: 2, atomRank: 1)
!176 = !DILocation(line: 107, column: 12, scope: !172, atomGroup: 1, atomRank: 1)
!177 = !DILocation(line: 108, column: 21, scope: !172, atomGroup: 3, atomRank: 1)
!178 = !DILocation(line: 108, column: 3, scope: !172, atomGroup: 4, atomRank: 1)
!179 = !DILocation(line: 114, column: 1, scope: !172, atomGroup: 15, atomRank: 1)
!180 = !DILocation(line: 109, scope: !172, atomGroup: 5, atomRank: 1)
!181 = !DILocation(line: 0, scope: !172)
!182 = !DILocation(line: 109, column: 23, scope: !172, atomGroup: 6, atomRank: 1)
!183 = !DILocation(line: 109, column: 5, scope: !172, atomGroup: 7, atomRank: 1)
!184 = !DILocation(line: 108, column: 32, scope: !172, atomGroup: 13, atomRank: 2)
!185 = !DILocation(line: 108, column: 3, scope: !172)
!186 = distinct !{!186, !185, !187, !83}
!187 = !DILocation(line: 113, column: 5, scope: !172)
!188 = !DILocation(line: 110, column: 21, scope: !172)
!189 = !DILocation(line: 110, column: 31, scope: !172, atomGroup: 8, atomRank: 2)
!190 = !DILocation(line: 111, column: 30, scope: !172)
!191 = !DILocation(line: 111, column: 26, scope: !172)
!192 = !DILocation(line: 111, column: 21, scope: !172)
!193 = !DILocation(line: 111, column: 19, scope: !172, atomGroup: 9, atomRank: 2)
!194 = !DILocation(line: 112, column: 52, scope: !172)
!195 = !DILocation(line: 112, column: 59, scope: !172)
!196 = !DILocation(line: 112, column: 43, scope: !172, atomGroup: 10, atomRank: 3)
!197 = !DILocation(line: 112, column: 27, scope: !172, atomGroup: 10, atomRank: 2)
!198 = !DILocation(line: 112, column: 7, scope: !172)
!199 = !DILocation(line: 112, column: 25, scope: !172, atomGroup: 10, atomRank: 1)
!200 = !DILocation(line: 109, column: 33, scope: !172, atomGroup: 11, atomRank: 2)
!201 = !DILocation(line: 109, column: 5, scope: !172)
!202 = distinct !{!202, !201, !187, !83}
!203 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 116, type: !14, scopeLine: 116, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!204 = !{i64 -2624081020897602054}
!205 = !DILocation(line: 119, column: 3, scope: !203)
!206 = !DILocation(line: 120, column: 3, scope: !203)
!207 = !DILocation(line: 121, column: 8, scope: !203)
!208 = !DILocation(line: 121, scope: !203, atomGroup: 1, atomRank: 1)
!209 = !DILocation(line: 121, column: 29, scope: !203, atomGroup: 2, atomRank: 1)
!210 = !DILocation(line: 121, column: 3, scope: !203, atomGroup: 3, atomRank: 1)
!211 = !DILocation(line: 122, column: 9, scope: !203)
!212 = !DILocation(line: 122, column: 48, scope: !203, atomGroup: 4, atomRank: 2)
!213 = !DILocation(line: 122, column: 52, scope: !203, atomGroup: 4, atomRank: 1)
!214 = !DILocation(line: 122, column: 55, scope: !203)
!215 = !DILocation(line: 122, column: 86, scope: !203, atomGroup: 5, atomRank: 2)
!216 = !DILocation(line: 122, column: 52, scope: !203, atomGroup: 5, atomRank: 1)
!217 = !DILocation(line: 121, column: 44, scope: !203, atomGroup: 7, atomRank: 2)
!218 = !DILocation(line: 121, column: 3, scope: !203)
!219 = distinct !{!219, !218, !220, !83}
!220 = !DILocation(line: 123, column: 14, scope: !203)
!221 = !DILocation(line: 124, column: 66, scope: !203)
!222 = !DILocation(line: 124, column: 78, scope: !203)
!223 = !DILocation(line: 124, column: 3, scope: !203)
!224 = !DILocation(line: 125, column: 3, scope: !203, atomGroup: 9, atomRank: 1)
!225 = !DILocation(line: 0, scope: !203)
!226 = !DILocation(line: 126, column: 1, scope: !203, atomGroup: 10, atomRank: 1)
!227 = !DISubprogram(name: "printf", scope: !24, file: !24, line: 356, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
