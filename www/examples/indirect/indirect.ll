; *** IR Dump After AssignGUIDPass on [module] ***
; ModuleID = 'indirect.c'
source_filename = "indirect.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Table = type { [2000 x ptr], i32 }
%struct.Player = type { [8 x i8], i32, i32 }

@stderr = external local_unnamed_addr global ptr, align 8
@.str = private unnamed_addr constant [17 x i8] c"cannot sort: %s\0A\00", align 1
@merge_pass.before = internal global %struct.Table zeroinitializer, align 8
@.str.1 = private unnamed_addr constant [19 x i8] c"the table is empty\00", align 1
@.str.2 = private unnamed_addr constant [27 x i8] c"there are too many players\00", align 1
@random_below.state = internal unnamed_addr global i32 1, align 4
@main.players = internal global [2000 x %struct.Player] zeroinitializer, align 16
@main.leaderboard = internal global %struct.Table zeroinitializer, align 8
@main.rosters = internal global %struct.Table zeroinitializer, align 8
@.str.3 = private unnamed_addr constant [35 x i8] c"leader: %s, first on a roster: %s\0A\00", align 1

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @fail(ptr noundef %reason) local_unnamed_addr #0 !dbg !13 !guid !16 {
entry:
  call void @llvm.instrprof.increment(ptr @fail, i64 742261418966908927, i32 1, i32 0), !dbg !17
  %0 = load ptr, ptr @stderr, align 8, !dbg !17, !tbaa !18
  call void @llvm.instrprof.callsite(ptr @fail, i64 742261418966908927, i32 1, i32 0, ptr @fprintf), !dbg !21
  %call = call i32 (ptr, ptr, ...) @fprintf(ptr noundef %0, ptr noundef nonnull @.str, ptr noundef %reason) #6, !dbg !21
  ret i32 -1, !dbg !22
}

; Function Attrs: nofree nounwind
declare !dbg !23 noundef i32 @fprintf(ptr noundef captures(none), ptr noundef readonly captures(none), ...) local_unnamed_addr #1

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @by_score(ptr noundef %a, ptr noundef %b) #0 !dbg !25 !guid !26 {
entry:
  call void @llvm.instrprof.increment(ptr @by_score, i64 742261418966908927, i32 1, i32 0), !dbg !27
  %score = getelementptr inbounds nuw i8, ptr %b, i64 12, !dbg !27
  %0 = load i32, ptr %score, align 4, !dbg !27, !tbaa !28
  %score1 = getelementptr inbounds nuw i8, ptr %a, i64 12, !dbg !30
  %1 = load i32, ptr %score1, align 4, !dbg !30, !tbaa !28
  %sub = sub nsw i32 %0, %1, !dbg !31
  ret i32 %sub, !dbg !32
}

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @by_team(ptr noundef %a, ptr noundef %b) #0 !dbg !33 !guid !34 {
entry:
  call void @llvm.instrprof.increment(ptr @by_team, i64 742261418966908927, i32 1, i32 0), !dbg !35
  %team = getelementptr inbounds nuw i8, ptr %a, i64 8, !dbg !35
  %0 = load i32, ptr %team, align 4, !dbg !35, !tbaa !36
  %team1 = getelementptr inbounds nuw i8, ptr %b, i64 8, !dbg !37
  %1 = load i32, ptr %team1, align 4, !dbg !37, !tbaa !36
  %sub = sub nsw i32 %0, %1, !dbg !38
  ret i32 %sub, !dbg !39
}

; Function Attrs: noinline nounwind uwtable
define dso_local range(i32 -255, 256) i32 @by_name(ptr noundef %a, ptr noundef %b) #0 !dbg !40 !guid !41 {
entry:
  call void @llvm.instrprof.increment(ptr @by_name, i64 238984481799490044, i32 3, i32 0), !dbg !42
  br label %while.cond, !dbg !42

while.cond:                                       ; preds = %while.body, %entry
  %i.0 = phi i32 [ 0, %entry ], [ %inc, %while.body ], !dbg !43
  %cmp = icmp samesign ult i32 %i.0, 7, !dbg !44
  br i1 %cmp, label %land.rhs, label %while.end, !dbg !45

land.rhs:                                         ; preds = %while.cond
  call void @llvm.instrprof.increment(ptr @by_name, i64 238984481799490044, i32 3, i32 1), !dbg !46
  %idxprom = zext nneg i32 %i.0 to i64, !dbg !46
  %arrayidx = getelementptr inbounds nuw i8, ptr %a, i64 %idxprom, !dbg !46
  %0 = load i8, ptr %arrayidx, align 1, !dbg !46, !tbaa !47
  %arrayidx3 = getelementptr inbounds nuw i8, ptr %b, i64 %idxprom, !dbg !48
  %1 = load i8, ptr %arrayidx3, align 1, !dbg !48, !tbaa !47
  %cmp5 = icmp eq i8 %0, %1, !dbg !49
  br i1 %cmp5, label %while.body, label %while.end, !dbg !50

while.body:                                       ; preds = %land.rhs
  call void @llvm.instrprof.increment(ptr @by_name, i64 238984481799490044, i32 3, i32 2), !dbg !51
  %inc = add nuw nsw i32 %i.0, 1, !dbg !51
  br label %while.cond, !dbg !42, !llvm.loop !52

while.end:                                        ; preds = %while.cond, %land.rhs
  %idxprom8 = zext nneg i32 %i.0 to i64, !dbg !55
  %arrayidx9 = getelementptr inbounds nuw i8, ptr %a, i64 %idxprom8, !dbg !55
  %2 = load i8, ptr %arrayidx9, align 1, !dbg !55, !tbaa !47
  %conv10 = sext i8 %2 to i32, !dbg !55
  %arrayidx13 = getelementptr inbounds nuw i8, ptr %b, i64 %idxprom8, !dbg !56
  %3 = load i8, ptr %arrayidx13, align 1, !dbg !56, !tbaa !47
  %conv14 = sext i8 %3 to i32, !dbg !56
  %sub = sub nsw i32 %conv10, %conv14, !dbg !57
  ret i32 %sub, !dbg !58
}

; Function Attrs: noinline nounwind uwtable
define dso_local void @merge_runs(ptr noundef %to, ptr noundef %from, i32 noundef %start, i32 noundef %length, ptr noundef %compare) local_unnamed_addr #0 !dbg !59 !guid !60 {
entry:
  call void @llvm.instrprof.increment(ptr @merge_runs, i64 1056973445430353715, i32 6, i32 0), !dbg !61
  %add = add nsw i32 %start, %length, !dbg !61
  %count = getelementptr inbounds nuw i8, ptr %from, i64 16000, !dbg !62
  %0 = load i32, ptr %count, align 8, !dbg !62, !tbaa !63
  %add. = call i32 @llvm.smin.i32(i32 %add, i32 %0), !dbg !65
  %add3 = add nsw i32 %add., %length, !dbg !66
  %cond11 = call i32 @llvm.smin.i32(i32 %add3, i32 %0), !dbg !67
  br label %while.cond, !dbg !68

while.cond:                                       ; preds = %if.end, %entry
  %left.0 = phi i32 [ %start, %entry ], [ %left.1, %if.end ], !dbg !69
  %right.0 = phi i32 [ %add., %entry ], [ %right.1, %if.end ], !dbg !70
  %out.0 = phi i32 [ %start, %entry ], [ %out.1, %if.end ], !dbg !69
  %cmp12 = icmp slt i32 %left.0, %add., !dbg !71
  %cmp13 = icmp slt i32 %right.0, %cond11, !dbg !72
  %1 = zext i1 %cmp12 to i64, !dbg !72
  call void @llvm.instrprof.increment.step(ptr @merge_runs, i64 1056973445430353715, i32 6, i32 5, i64 %1), !dbg !72
  %2 = select i1 %cmp12, i1 %cmp13, i1 false, !dbg !72
  br i1 %2, label %while.body, label %while.cond33, !dbg !73

while.body:                                       ; preds = %while.cond
  %idxprom = sext i32 %left.0 to i64, !dbg !74
  %arrayidx = getelementptr inbounds ptr, ptr %from, i64 %idxprom, !dbg !74
  %3 = load ptr, ptr %arrayidx, align 8, !dbg !74, !tbaa !75
  %idxprom15 = sext i32 %right.0 to i64, !dbg !76
  %arrayidx16 = getelementptr inbounds ptr, ptr %from, i64 %idxprom15, !dbg !76
  %4 = load ptr, ptr %arrayidx16, align 8, !dbg !76, !tbaa !75
  call void @llvm.instrprof.callsite(ptr @merge_runs, i64 1056973445430353715, i32 1, i32 0, ptr %compare), !dbg !77
  %call = call i32 %compare(ptr noundef %3, ptr noundef %4) #5, !dbg !77
  %cmp17 = icmp slt i32 %call, 1, !dbg !78
  br i1 %cmp17, label %if.then, label %if.else, !dbg !79

if.then:                                          ; preds = %while.body
  call void @llvm.instrprof.increment(ptr @merge_runs, i64 1056973445430353715, i32 6, i32 4), !dbg !80
  %inc = add nsw i32 %left.0, 1, !dbg !80
  %5 = load ptr, ptr %arrayidx, align 8, !dbg !81, !tbaa !75
  %idxprom23 = sext i32 %out.0 to i64, !dbg !82
  %arrayidx24 = getelementptr inbounds ptr, ptr %to, i64 %idxprom23, !dbg !82
  store ptr %5, ptr %arrayidx24, align 8, !dbg !83, !tbaa !75
  br label %if.end, !dbg !82

if.else:                                          ; preds = %while.body
  call void @llvm.instrprof.increment(ptr @merge_runs, i64 1056973445430353715, i32 6, i32 3), !dbg !84
  %inc26 = add nsw i32 %right.0, 1, !dbg !84
  %6 = load ptr, ptr %arrayidx16, align 8, !dbg !85, !tbaa !75
  %idxprom31 = sext i32 %out.0 to i64, !dbg !86
  %arrayidx32 = getelementptr inbounds ptr, ptr %to, i64 %idxprom31, !dbg !86
  store ptr %6, ptr %arrayidx32, align 8, !dbg !87, !tbaa !75
  br label %if.end

if.end:                                           ; preds = %if.else, %if.then
  %left.1 = phi i32 [ %inc, %if.then ], [ %left.0, %if.else ], !dbg !69
  %right.1 = phi i32 [ %right.0, %if.then ], [ %inc26, %if.else ], !dbg !69
  %out.1 = add nsw i32 %out.0, 1, !dbg !69
  br label %while.cond, !dbg !68, !llvm.loop !88

while.cond33:                                     ; preds = %while.cond, %while.body35
  %left.2 = phi i32 [ %left.0, %while.cond ], [ %inc37, %while.body35 ], !dbg !69
  %out.2 = phi i32 [ %out.0, %while.cond ], [ %inc41, %while.body35 ], !dbg !69
  %cmp34 = icmp slt i32 %left.2, %add., !dbg !90
  br i1 %cmp34, label %while.body35, label %while.cond45, !dbg !91

while.body35:                                     ; preds = %while.cond33
  call void @llvm.instrprof.increment(ptr @merge_runs, i64 1056973445430353715, i32 6, i32 1), !dbg !92
  %inc37 = add nsw i32 %left.2, 1, !dbg !92
  %idxprom38 = sext i32 %left.2 to i64, !dbg !93
  %arrayidx39 = getelementptr inbounds ptr, ptr %from, i64 %idxprom38, !dbg !93
  %7 = load ptr, ptr %arrayidx39, align 8, !dbg !94, !tbaa !75
  %inc41 = add nsw i32 %out.2, 1, !dbg !95
  %idxprom42 = sext i32 %out.2 to i64, !dbg !96
  %arrayidx43 = getelementptr inbounds ptr, ptr %to, i64 %idxprom42, !dbg !96
  store ptr %7, ptr %arrayidx43, align 8, !dbg !97, !tbaa !75
  br label %while.cond33, !dbg !98, !llvm.loop !99

while.cond45:                                     ; preds = %while.cond33, %while.body47
  %right.2 = phi i32 [ %right.0, %while.cond33 ], [ %inc49, %while.body47 ], !dbg !69
  %out.3 = phi i32 [ %out.2, %while.cond33 ], [ %inc53, %while.body47 ], !dbg !69
  %cmp46 = icmp slt i32 %right.2, %cond11, !dbg !101
  br i1 %cmp46, label %while.body47, label %while.end56, !dbg !102

while.body47:                                     ; preds = %while.cond45
  call void @llvm.instrprof.increment(ptr @merge_runs, i64 1056973445430353715, i32 6, i32 2), !dbg !103
  %inc49 = add nsw i32 %right.2, 1, !dbg !103
  %idxprom50 = sext i32 %right.2 to i64, !dbg !104
  %arrayidx51 = getelementptr inbounds ptr, ptr %from, i64 %idxprom50, !dbg !104
  %8 = load ptr, ptr %arrayidx51, align 8, !dbg !105, !tbaa !75
  %inc53 = add nsw i32 %out.3, 1, !dbg !106
  %idxprom54 = sext i32 %out.3 to i64, !dbg !107
  %arrayidx55 = getelementptr inbounds ptr, ptr %to, i64 %idxprom54, !dbg !107
  store ptr %8, ptr %arrayidx55, align 8, !dbg !108, !tbaa !75
  br label %while.cond45, !dbg !109, !llvm.loop !110

while.end56:                                      ; preds = %while.cond45
  ret void, !dbg !112
}

; Function Attrs: noinline nounwind uwtable
define dso_local void @merge_pass(ptr noundef %table, i32 noundef %length, ptr noundef %compare) local_unnamed_addr #0 !dbg !113 !guid !114 {
entry:
  call void @llvm.instrprof.increment(ptr @merge_pass, i64 146835646621254984, i32 2, i32 0), !dbg !115
  call void @llvm.memcpy.p0.p0.i64(ptr noundef nonnull align 8 dereferenceable(16008) @merge_pass.before, ptr noundef nonnull align 8 dereferenceable(16008) %table, i64 16008, i1 false), !dbg !115, !tbaa.struct !116
  br label %for.cond, !dbg !117

for.cond:                                         ; preds = %for.body, %entry
  %start.0 = phi i32 [ 0, %entry ], [ %add, %for.body ], !dbg !118
  %count = getelementptr inbounds nuw i8, ptr %table, i64 16000, !dbg !119
  %0 = load i32, ptr %count, align 8, !dbg !119, !tbaa !63
  %cmp = icmp slt i32 %start.0, %0, !dbg !120
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !121

for.cond.cleanup:                                 ; preds = %for.cond
  ret void, !dbg !122

for.body:                                         ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @merge_pass, i64 146835646621254984, i32 2, i32 1), !dbg !123
  call void @llvm.instrprof.callsite(ptr @merge_pass, i64 146835646621254984, i32 1, i32 0, ptr @merge_runs), !dbg !123
  call void @merge_runs(ptr noundef nonnull %table, ptr noundef nonnull @merge_pass.before, i32 noundef %start.0, i32 noundef %length, ptr noundef %compare), !dbg !123
  %mul = shl nsw i32 %length, 1, !dbg !124
  %add = add nsw i32 %start.0, %mul, !dbg !125
  br label %for.cond, !dbg !126, !llvm.loop !127
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

; Function Attrs: noinline nounwind uwtable
define dso_local range(i32 -1, 1) i32 @sort_table(ptr noundef %table, ptr noundef %compare) local_unnamed_addr #0 !dbg !129 !guid !130 {
entry:
  call void @llvm.instrprof.increment(ptr @sort_table, i64 238984484622511769, i32 3, i32 0), !dbg !131
  %count = getelementptr inbounds nuw i8, ptr %table, i64 16000, !dbg !131
  %0 = load i32, ptr %count, align 8, !dbg !131, !tbaa !63
  %cmp = icmp eq i32 %0, 0, !dbg !132
  br i1 %cmp, label %if.then, label %for.cond, !dbg !133

if.then:                                          ; preds = %entry
  call void @llvm.instrprof.increment(ptr @sort_table, i64 238984484622511769, i32 3, i32 2), !dbg !134
  call void @llvm.instrprof.callsite(ptr @sort_table, i64 238984484622511769, i32 2, i32 0, ptr @fail), !dbg !134
  %call = call i32 @fail(ptr noundef nonnull @.str.1), !dbg !134
  br label %return, !dbg !135

for.cond:                                         ; preds = %entry, %for.body
  %length.0 = phi i32 [ %mul, %for.body ], [ 1, %entry ], !dbg !136
  %1 = load i32, ptr %count, align 8, !dbg !137, !tbaa !63
  %cmp2 = icmp slt i32 %length.0, %1, !dbg !138
  br i1 %cmp2, label %for.body, label %return, !dbg !139

for.body:                                         ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @sort_table, i64 238984484622511769, i32 3, i32 1), !dbg !140
  call void @llvm.instrprof.callsite(ptr @sort_table, i64 238984484622511769, i32 2, i32 1, ptr @merge_pass), !dbg !140
  call void @merge_pass(ptr noundef %table, i32 noundef %length.0, ptr noundef %compare), !dbg !140
  %mul = shl nsw i32 %length.0, 1, !dbg !141
  br label %for.cond, !dbg !142, !llvm.loop !143

return:                                           ; preds = %for.cond, %if.then
  %retval.0 = phi i32 [ -1, %if.then ], [ 0, %for.cond ], !dbg !145
  ret i32 %retval.0, !dbg !146
}

; Function Attrs: noinline nounwind uwtable
define dso_local range(i32 -1, 1) i32 @list_players(ptr noundef %table, ptr noundef %players, i32 noundef %count) local_unnamed_addr #0 !dbg !147 !guid !148 {
entry:
  call void @llvm.instrprof.increment(ptr @list_players, i64 1124680651418429887, i32 3, i32 0), !dbg !149
  %cmp = icmp sgt i32 %count, 2000, !dbg !149
  br i1 %cmp, label %if.then, label %for.cond, !dbg !150

if.then:                                          ; preds = %entry
  call void @llvm.instrprof.callsite(ptr @list_players, i64 1124680651418429887, i32 1, i32 0, ptr @fail), !dbg !151
  %call = call i32 @fail(ptr noundef nonnull @.str.2), !dbg !151
  br label %return, !dbg !152

for.cond:                                         ; preds = %entry, %for.body
  %i.0 = phi i32 [ %inc, %for.body ], [ 0, %entry ], !dbg !153
  %cmp1 = icmp slt i32 %i.0, %count, !dbg !154
  br i1 %cmp1, label %for.body, label %for.cond.cleanup, !dbg !155

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @list_players, i64 1124680651418429887, i32 3, i32 2), !dbg !156
  %count4 = getelementptr inbounds nuw i8, ptr %table, i64 16000, !dbg !156
  store i32 %count, ptr %count4, align 8, !dbg !157, !tbaa !63
  br label %return, !dbg !158

for.body:                                         ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @list_players, i64 1124680651418429887, i32 3, i32 1), !dbg !159
  %idxprom = zext nneg i32 %i.0 to i64, !dbg !159
  %arrayidx = getelementptr inbounds nuw %struct.Player, ptr %players, i64 %idxprom, !dbg !160
  %arrayidx3 = getelementptr inbounds nuw ptr, ptr %table, i64 %idxprom, !dbg !161
  store ptr %arrayidx, ptr %arrayidx3, align 8, !dbg !162, !tbaa !75
  %inc = add nuw nsw i32 %i.0, 1, !dbg !163
  br label %for.cond, !dbg !164, !llvm.loop !165

return:                                           ; preds = %for.cond.cleanup, %if.then
  %retval.0 = phi i32 [ -1, %if.then ], [ 0, %for.cond.cleanup ], !dbg !167
  ret i32 %retval.0, !dbg !168
}

; Function Attrs: noinline nounwind uwtable
define dso_local range(i32 -1, 1) i32 @alphabetize(ptr noundef %table) local_unnamed_addr #0 !dbg !169 !guid !170 {
entry:
  call void @llvm.instrprof.increment(ptr @alphabetize, i64 742261418966908927, i32 1, i32 0), !dbg !171
  call void @llvm.instrprof.callsite(ptr @alphabetize, i64 742261418966908927, i32 1, i32 0, ptr @sort_table), !dbg !171
  %call = call i32 @sort_table(ptr noundef %table, ptr noundef nonnull @by_name), !dbg !171
  ret i32 %call, !dbg !172
}

; Function Attrs: noinline nounwind uwtable
define dso_local range(i32 -1, 1) i32 @group_into_teams(ptr noundef %table) local_unnamed_addr #0 !dbg !173 !guid !174 {
entry:
  call void @llvm.instrprof.increment(ptr @group_into_teams, i64 742261418966908927, i32 1, i32 0), !dbg !175
  call void @llvm.instrprof.callsite(ptr @group_into_teams, i64 742261418966908927, i32 1, i32 0, ptr @sort_table), !dbg !175
  %call = call i32 @sort_table(ptr noundef %table, ptr noundef nonnull @by_team), !dbg !175
  ret i32 %call, !dbg !176
}

; Function Attrs: noinline nounwind uwtable
define dso_local range(i32 -1, 1) i32 @build_leaderboard(ptr noundef %table, ptr noundef %players, i32 noundef %count) local_unnamed_addr #0 !dbg !177 !guid !178 {
entry:
  call void @llvm.instrprof.increment(ptr @build_leaderboard, i64 784007056844089447, i32 2, i32 0), !dbg !179
  call void @llvm.instrprof.callsite(ptr @build_leaderboard, i64 784007056844089447, i32 2, i32 0, ptr @list_players), !dbg !179
  %call = call i32 @list_players(ptr noundef %table, ptr noundef %players, i32 noundef %count), !dbg !179
  %cmp = icmp slt i32 %call, 0, !dbg !180
  br i1 %cmp, label %return, label %if.end, !dbg !181

if.end:                                           ; preds = %entry
  call void @llvm.instrprof.increment(ptr @build_leaderboard, i64 784007056844089447, i32 2, i32 1), !dbg !182
  call void @llvm.instrprof.callsite(ptr @build_leaderboard, i64 784007056844089447, i32 2, i32 1, ptr @sort_table), !dbg !182
  %call1 = call i32 @sort_table(ptr noundef %table, ptr noundef nonnull @by_score), !dbg !182
  br label %return, !dbg !183

return:                                           ; preds = %entry, %if.end
  %retval.0 = phi i32 [ %call1, %if.end ], [ -1, %entry ], !dbg !184
  ret i32 %retval.0, !dbg !185
}

; Function Attrs: noinline nounwind uwtable
define dso_local range(i32 -1, 1) i32 @build_rosters(ptr noundef %table, ptr noundef %players, i32 noundef %count) local_unnamed_addr #0 !dbg !186 !guid !187 {
entry:
  call void @llvm.instrprof.increment(ptr @build_rosters, i64 1063705161908944610, i32 3, i32 0), !dbg !188
  call void @llvm.instrprof.callsite(ptr @build_rosters, i64 1063705161908944610, i32 3, i32 0, ptr @list_players), !dbg !188
  %call = call i32 @list_players(ptr noundef %table, ptr noundef %players, i32 noundef %count), !dbg !188
  %cmp = icmp slt i32 %call, 0, !dbg !189
  br i1 %cmp, label %return, label %lor.lhs.false, !dbg !190

lor.lhs.false:                                    ; preds = %entry
  call void @llvm.instrprof.increment(ptr @build_rosters, i64 1063705161908944610, i32 3, i32 1), !dbg !191
  call void @llvm.instrprof.callsite(ptr @build_rosters, i64 1063705161908944610, i32 3, i32 1, ptr @alphabetize), !dbg !191
  %call1 = call i32 @alphabetize(ptr noundef %table), !dbg !191
  %cmp2 = icmp slt i32 %call1, 0, !dbg !192
  br i1 %cmp2, label %return, label %if.end, !dbg !193

if.end:                                           ; preds = %lor.lhs.false
  call void @llvm.instrprof.increment(ptr @build_rosters, i64 1063705161908944610, i32 3, i32 2), !dbg !194
  call void @llvm.instrprof.callsite(ptr @build_rosters, i64 1063705161908944610, i32 3, i32 2, ptr @group_into_teams), !dbg !194
  %call3 = call i32 @group_into_teams(ptr noundef %table), !dbg !194
  br label %return, !dbg !195

return:                                           ; preds = %entry, %lor.lhs.false, %if.end
  %retval.0 = phi i32 [ %call3, %if.end ], [ -1, %lor.lhs.false ], [ -1, %entry ], !dbg !196
  ret i32 %retval.0, !dbg !197
}

; Function Attrs: noinline nounwind uwtable
define dso_local range(i32 0, 65536) i32 @random_below(i32 noundef %limit) local_unnamed_addr #0 !dbg !198 !guid !199 {
entry:
  call void @llvm.instrprof.increment(ptr @random_below, i64 742261418966908927, i32 1, i32 0), !dbg !200
  %0 = load i32, ptr @random_below.state, align 4, !dbg !200, !tbaa !9
  %mul = mul i32 %0, 1664525, !dbg !201
  %add = add i32 %mul, 1013904223, !dbg !202
  store i32 %add, ptr @random_below.state, align 4, !dbg !203, !tbaa !9
  %shr = lshr i32 %add, 16, !dbg !204
  %rem = srem i32 %shr, %limit, !dbg !205
  ret i32 %rem, !dbg !206
}

; Function Attrs: noinline nounwind uwtable
define dso_local void @sign_up(ptr noundef %player) local_unnamed_addr #0 !dbg !207 !guid !208 {
entry:
  call void @llvm.instrprof.increment(ptr @sign_up, i64 146835646621254984, i32 2, i32 0), !dbg !209
  br label %for.cond, !dbg !209

for.cond:                                         ; preds = %for.body, %entry
  %i.0 = phi i32 [ 0, %entry ], [ %inc, %for.body ], !dbg !210
  %cmp = icmp samesign ult i32 %i.0, 7, !dbg !211
  br i1 %cmp, label %for.body, label %for.cond.cleanup, !dbg !212

for.cond.cleanup:                                 ; preds = %for.cond
  call void @llvm.instrprof.callsite(ptr @sign_up, i64 146835646621254984, i32 2, i32 0, ptr @random_below), !dbg !213
  %call1 = call i32 @random_below(i32 noundef 40), !dbg !213
  %team = getelementptr inbounds nuw i8, ptr %player, i64 8, !dbg !214
  store i32 %call1, ptr %team, align 4, !dbg !215, !tbaa !36
  ret void, !dbg !216

for.body:                                         ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @sign_up, i64 146835646621254984, i32 2, i32 1), !dbg !217
  call void @llvm.instrprof.callsite(ptr @sign_up, i64 146835646621254984, i32 2, i32 1, ptr @random_below), !dbg !217
  %call = call i32 @random_below(i32 noundef 26), !dbg !217
  %0 = trunc i32 %call to i8, !dbg !218
  %conv = add i8 %0, 97, !dbg !218
  %idxprom = zext nneg i32 %i.0 to i64, !dbg !219
  %arrayidx = getelementptr inbounds nuw i8, ptr %player, i64 %idxprom, !dbg !219
  store i8 %conv, ptr %arrayidx, align 1, !dbg !220, !tbaa !47
  %inc = add nuw nsw i32 %i.0, 1, !dbg !221
  br label %for.cond, !dbg !222, !llvm.loop !223
}

; Function Attrs: nounwind uwtable
define dso_local range(i32 0, 2) i32 @main() local_unnamed_addr #3 !dbg !225 !guid !226 {
entry:
  call void @llvm.instrprof.increment(ptr @main, i64 93478047118008851, i32 7, i32 0), !dbg !227
  br label %for.cond, !dbg !227

for.cond:                                         ; preds = %for.body, %entry
  %i.0 = phi i32 [ 0, %entry ], [ %inc, %for.body ], !dbg !228
  %cmp = icmp samesign ult i32 %i.0, 2000, !dbg !229
  br i1 %cmp, label %for.body, label %for.cond1, !dbg !230

for.body:                                         ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @main, i64 93478047118008851, i32 7, i32 2), !dbg !231
  %idxprom = zext nneg i32 %i.0 to i64, !dbg !231
  %arrayidx = getelementptr inbounds nuw %struct.Player, ptr @main.players, i64 %idxprom, !dbg !231
  call void @llvm.instrprof.callsite(ptr @main, i64 93478047118008851, i32 5, i32 0, ptr @sign_up), !dbg !232
  call void @sign_up(ptr noundef nonnull %arrayidx), !dbg !232
  %inc = add nuw nsw i32 %i.0, 1, !dbg !233
  br label %for.cond, !dbg !234, !llvm.loop !235

for.cond1:                                        ; preds = %for.cond, %for.inc19
  %season.0 = phi i32 [ %inc20, %for.inc19 ], [ 0, %for.cond ], !dbg !237
  %cmp2 = icmp samesign ugt i32 %season.0, 4, !dbg !238
  br i1 %cmp2, label %cleanup, label %for.cond6, !dbg !239

for.cond6:                                        ; preds = %for.cond1, %for.body9
  %i5.0 = phi i32 [ %inc13, %for.body9 ], [ 0, %for.cond1 ], !dbg !240
  %cmp7 = icmp samesign ult i32 %i5.0, 2000, !dbg !241
  br i1 %cmp7, label %for.body9, label %for.cond.cleanup8, !dbg !242

for.cond.cleanup8:                                ; preds = %for.cond6
  call void @llvm.instrprof.increment(ptr @main, i64 93478047118008851, i32 7, i32 3), !dbg !243
  call void @llvm.instrprof.callsite(ptr @main, i64 93478047118008851, i32 5, i32 1, ptr @build_leaderboard), !dbg !243
  %call15 = call i32 @build_leaderboard(ptr noundef nonnull @main.leaderboard, ptr noundef nonnull @main.players, i32 noundef 2000), !dbg !243
  %cmp16 = icmp slt i32 %call15, 0, !dbg !244
  br i1 %cmp16, label %cleanup, label %lor.lhs.false, !dbg !245

for.body9:                                        ; preds = %for.cond6
  call void @llvm.instrprof.increment(ptr @main, i64 93478047118008851, i32 7, i32 1), !dbg !246
  call void @llvm.instrprof.callsite(ptr @main, i64 93478047118008851, i32 5, i32 2, ptr @random_below), !dbg !246
  %call = call i32 @random_below(i32 noundef 1000), !dbg !246
  %idxprom10 = zext nneg i32 %i5.0 to i64, !dbg !247
  %arrayidx11 = getelementptr inbounds nuw %struct.Player, ptr @main.players, i64 %idxprom10, !dbg !247
  %score = getelementptr inbounds nuw i8, ptr %arrayidx11, i64 12, !dbg !248
  %0 = load i32, ptr %score, align 4, !dbg !249, !tbaa !28
  %add = add nsw i32 %0, %call, !dbg !250
  store i32 %add, ptr %score, align 4, !dbg !251, !tbaa !28
  %inc13 = add nuw nsw i32 %i5.0, 1, !dbg !252
  br label %for.cond6, !dbg !253, !llvm.loop !254

lor.lhs.false:                                    ; preds = %for.cond.cleanup8
  call void @llvm.instrprof.increment(ptr @main, i64 93478047118008851, i32 7, i32 4), !dbg !256
  call void @llvm.instrprof.callsite(ptr @main, i64 93478047118008851, i32 5, i32 3, ptr @build_rosters), !dbg !256
  %call17 = call i32 @build_rosters(ptr noundef nonnull @main.rosters, ptr noundef nonnull @main.players, i32 noundef 2000), !dbg !256
  %cmp18 = icmp slt i32 %call17, 0, !dbg !257
  br i1 %cmp18, label %cleanup, label %for.inc19, !dbg !258

for.inc19:                                        ; preds = %lor.lhs.false
  call void @llvm.instrprof.increment(ptr @main, i64 93478047118008851, i32 7, i32 5), !dbg !259
  %inc20 = add nuw nsw i32 %season.0, 1, !dbg !259
  br label %for.cond1, !dbg !260, !llvm.loop !261

cleanup:                                          ; preds = %for.cond.cleanup8, %lor.lhs.false, %for.cond1
  %retval.0 = phi i32 [ 0, %for.cond1 ], [ 1, %lor.lhs.false ], [ 1, %for.cond.cleanup8 ]
  br i1 %cmp2, label %for.end21, label %return

for.end21:                                        ; preds = %cleanup
  call void @llvm.instrprof.increment(ptr @main, i64 93478047118008851, i32 7, i32 6), !dbg !263
  %1 = load ptr, ptr @main.leaderboard, align 8, !dbg !263, !tbaa !75
  %2 = load ptr, ptr @main.rosters, align 8, !dbg !264, !tbaa !75
  call void @llvm.instrprof.callsite(ptr @main, i64 93478047118008851, i32 5, i32 4, ptr @printf), !dbg !265
  %call24 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.3, ptr noundef %1, ptr noundef %2), !dbg !265
  br label %return, !dbg !266

return:                                           ; preds = %cleanup, %for.end21
  %retval.1 = phi i32 [ 0, %for.end21 ], [ %retval.0, %cleanup ], !dbg !267
  ret i32 %retval.1, !dbg !268
}

; Function Attrs: nofree nounwind
declare !dbg !269 noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #1

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #4

; Function Attrs: nounwind
declare void @llvm.instrprof.callsite(ptr, i64, i32, i32, ptr) #5

; Function Attrs: nounwind
declare void @llvm.instrprof.increment(ptr, i64, i32, i32) #5

; Function Attrs: nounwind
declare void @llvm.instrprof.increment.step(ptr, i64, i32, i32, i64) #5

attributes #0 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nounwind }
attributes #6 = { cold nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.ident = !{!8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "indirect.c", directory: ".", checksumkind: CSK_MD5, checksum: "e20941ecf04b56effffa1fff947548c4")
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
!25 = distinct !DISubprogram(name: "by_score", scope: !1, file: !1, line: 20, type: !14, scopeLine: 20, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!26 = !{i64 8063337786644376473}
!27 = !DILocation(line: 20, column: 69, scope: !25)
!28 = !{!29, !10, i64 12}
!29 = !{!"", !11, i64 0, !10, i64 8, !10, i64 12}
!30 = !DILocation(line: 20, column: 80, scope: !25)
!31 = !DILocation(line: 20, column: 75, scope: !25, atomGroup: 1, atomRank: 2)
!32 = !DILocation(line: 20, column: 59, scope: !25, atomGroup: 1, atomRank: 1)
!33 = distinct !DISubprogram(name: "by_team", scope: !1, file: !1, line: 22, type: !14, scopeLine: 22, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!34 = !{i64 -7352247413894762875}
!35 = !DILocation(line: 22, column: 68, scope: !33)
!36 = !{!29, !10, i64 8}
!37 = !DILocation(line: 22, column: 78, scope: !33)
!38 = !DILocation(line: 22, column: 73, scope: !33, atomGroup: 1, atomRank: 2)
!39 = !DILocation(line: 22, column: 58, scope: !33, atomGroup: 1, atomRank: 1)
!40 = distinct !DISubprogram(name: "by_name", scope: !1, file: !1, line: 24, type: !14, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!41 = !{i64 6260585750309658057}
!42 = !DILocation(line: 26, column: 3, scope: !40)
!43 = !DILocation(line: 0, scope: !40)
!44 = !DILocation(line: 26, column: 12, scope: !40, atomGroup: 2, atomRank: 2)
!45 = !DILocation(line: 26, column: 26, scope: !40, atomGroup: 2, atomRank: 1)
!46 = !DILocation(line: 26, column: 29, scope: !40)
!47 = !{!11, !11, i64 0}
!48 = !DILocation(line: 26, column: 43, scope: !40)
!49 = !DILocation(line: 26, column: 40, scope: !40)
!50 = !DILocation(line: 26, column: 3, scope: !40, atomGroup: 3, atomRank: 1)
!51 = !DILocation(line: 27, column: 6, scope: !40, atomGroup: 4, atomRank: 2)
!52 = distinct !{!52, !42, !53, !54}
!53 = !DILocation(line: 27, column: 6, scope: !40)
!54 = !{!"llvm.loop.mustprogress"}
!55 = !DILocation(line: 28, column: 10, scope: !40)
!56 = !DILocation(line: 28, column: 23, scope: !40)
!57 = !DILocation(line: 28, column: 21, scope: !40, atomGroup: 6, atomRank: 2)
!58 = !DILocation(line: 28, column: 3, scope: !40, atomGroup: 6, atomRank: 1)
!59 = distinct !DISubprogram(name: "merge_runs", scope: !1, file: !1, line: 31, type: !14, scopeLine: 31, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!60 = !{i64 -5512032986618813269}
!61 = !DILocation(line: 32, column: 22, scope: !59)
!62 = !DILocation(line: 32, column: 39, scope: !59)
!63 = !{!64, !10, i64 16000}
!64 = !{!"", !11, i64 0, !10, i64 16000}
!65 = !DILocation(line: 32, column: 16, scope: !59)
!66 = !DILocation(line: 33, column: 20, scope: !59)
!67 = !DILocation(line: 33, column: 13, scope: !59, atomGroup: 4, atomRank: 1)
!68 = !DILocation(line: 35, column: 3, scope: !59)
!69 = !DILocation(line: 0, scope: !59)
!70 = !DILocation(line: 34, column: 21, scope: !59, atomGroup: 6, atomRank: 1)
!71 = !DILocation(line: 35, column: 15, scope: !59, atomGroup: 8, atomRank: 2)
!72 = !DILocation(line: 35, column: 24, scope: !59, atomGroup: 8, atomRank: 1)
!73 = !DILocation(line: 35, column: 3, scope: !59, atomGroup: 9, atomRank: 1)
!74 = !DILocation(line: 36, column: 17, scope: !59)
!75 = !{!20, !20, i64 0}
!76 = !DILocation(line: 36, column: 35, scope: !59)
!77 = !DILocation(line: 36, column: 9, scope: !59)
!78 = !DILocation(line: 36, column: 54, scope: !59, atomGroup: 10, atomRank: 2)
!79 = !DILocation(line: 36, column: 54, scope: !59, atomGroup: 10, atomRank: 1)
!80 = !DILocation(line: 37, column: 40, scope: !59, atomGroup: 12, atomRank: 2)
!81 = !DILocation(line: 37, column: 25, scope: !59, atomGroup: 11, atomRank: 2)
!82 = !DILocation(line: 37, column: 7, scope: !59)
!83 = !DILocation(line: 37, column: 23, scope: !59, atomGroup: 11, atomRank: 1)
!84 = !DILocation(line: 39, column: 41, scope: !59, atomGroup: 15, atomRank: 2)
!85 = !DILocation(line: 39, column: 25, scope: !59, atomGroup: 14, atomRank: 2)
!86 = !DILocation(line: 39, column: 7, scope: !59)
!87 = !DILocation(line: 39, column: 23, scope: !59, atomGroup: 14, atomRank: 1)
!88 = distinct !{!88, !68, !89, !54}
!89 = !DILocation(line: 40, column: 3, scope: !59)
!90 = !DILocation(line: 41, column: 15, scope: !59, atomGroup: 17, atomRank: 1)
!91 = !DILocation(line: 41, column: 3, scope: !59, atomGroup: 18, atomRank: 1)
!92 = !DILocation(line: 42, column: 38, scope: !59, atomGroup: 20, atomRank: 2)
!93 = !DILocation(line: 42, column: 23, scope: !59)
!94 = !DILocation(line: 42, column: 23, scope: !59, atomGroup: 19, atomRank: 2)
!95 = !DILocation(line: 42, column: 17, scope: !59, atomGroup: 21, atomRank: 2)
!96 = !DILocation(line: 42, column: 5, scope: !59)
!97 = !DILocation(line: 42, column: 21, scope: !59, atomGroup: 19, atomRank: 1)
!98 = !DILocation(line: 41, column: 3, scope: !59)
!99 = distinct !{!99, !98, !100, !54}
!100 = !DILocation(line: 42, column: 40, scope: !59)
!101 = !DILocation(line: 43, column: 16, scope: !59, atomGroup: 22, atomRank: 1)
!102 = !DILocation(line: 43, column: 3, scope: !59, atomGroup: 23, atomRank: 1)
!103 = !DILocation(line: 44, column: 39, scope: !59, atomGroup: 25, atomRank: 2)
!104 = !DILocation(line: 44, column: 23, scope: !59)
!105 = !DILocation(line: 44, column: 23, scope: !59, atomGroup: 24, atomRank: 2)
!106 = !DILocation(line: 44, column: 17, scope: !59, atomGroup: 26, atomRank: 2)
!107 = !DILocation(line: 44, column: 5, scope: !59)
!108 = !DILocation(line: 44, column: 21, scope: !59, atomGroup: 24, atomRank: 1)
!109 = !DILocation(line: 43, column: 3, scope: !59)
!110 = distinct !{!110, !109, !111, !54}
!111 = !DILocation(line: 44, column: 41, scope: !59)
!112 = !DILocation(line: 45, column: 1, scope: !59, atomGroup: 27, atomRank: 1)
!113 = distinct !DISubprogram(name: "merge_pass", scope: !1, file: !1, line: 47, type: !14, scopeLine: 47, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!114 = !{i64 -5732892185887957954}
!115 = !DILocation(line: 49, column: 12, scope: !113, atomGroup: 1, atomRank: 1)
!116 = !{i64 0, i64 16000, !47, i64 16000, i64 4, !9}
!117 = !DILocation(line: 50, column: 8, scope: !113)
!118 = !DILocation(line: 50, scope: !113, atomGroup: 2, atomRank: 1)
!119 = !DILocation(line: 50, column: 38, scope: !113)
!120 = !DILocation(line: 50, column: 29, scope: !113, atomGroup: 3, atomRank: 1)
!121 = !DILocation(line: 50, column: 3, scope: !113, atomGroup: 4, atomRank: 1)
!122 = !DILocation(line: 52, column: 1, scope: !113, atomGroup: 7, atomRank: 1)
!123 = !DILocation(line: 51, column: 5, scope: !113)
!124 = !DILocation(line: 50, column: 56, scope: !113)
!125 = !DILocation(line: 50, column: 51, scope: !113, atomGroup: 5, atomRank: 2)
!126 = !DILocation(line: 50, column: 3, scope: !113)
!127 = distinct !{!127, !126, !128, !54}
!128 = !DILocation(line: 51, column: 54, scope: !113)
!129 = distinct !DISubprogram(name: "sort_table", scope: !1, file: !1, line: 54, type: !14, scopeLine: 54, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!130 = !{i64 7935465096244049778}
!131 = !DILocation(line: 55, column: 14, scope: !129)
!132 = !DILocation(line: 55, column: 20, scope: !129, atomGroup: 1, atomRank: 2)
!133 = !DILocation(line: 55, column: 20, scope: !129, atomGroup: 1, atomRank: 1)
!134 = !DILocation(line: 56, column: 12, scope: !129, atomGroup: 2, atomRank: 2)
!135 = !DILocation(line: 56, column: 5, scope: !129, atomGroup: 2, atomRank: 1)
!136 = !DILocation(line: 57, scope: !129, atomGroup: 3, atomRank: 1)
!137 = !DILocation(line: 57, column: 40, scope: !129)
!138 = !DILocation(line: 57, column: 31, scope: !129, atomGroup: 4, atomRank: 1)
!139 = !DILocation(line: 57, column: 3, scope: !129, atomGroup: 5, atomRank: 1)
!140 = !DILocation(line: 58, column: 5, scope: !129)
!141 = !DILocation(line: 57, column: 54, scope: !129, atomGroup: 6, atomRank: 2)
!142 = !DILocation(line: 57, column: 3, scope: !129)
!143 = distinct !{!143, !142, !144, !54}
!144 = !DILocation(line: 58, column: 38, scope: !129)
!145 = !DILocation(line: 0, scope: !129)
!146 = !DILocation(line: 60, column: 1, scope: !129, atomGroup: 9, atomRank: 1)
!147 = distinct !DISubprogram(name: "list_players", scope: !1, file: !1, line: 62, type: !14, scopeLine: 62, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!148 = !{i64 8513290409642563612}
!149 = !DILocation(line: 63, column: 13, scope: !147, atomGroup: 1, atomRank: 2)
!150 = !DILocation(line: 63, column: 13, scope: !147, atomGroup: 1, atomRank: 1)
!151 = !DILocation(line: 64, column: 12, scope: !147, atomGroup: 2, atomRank: 2)
!152 = !DILocation(line: 64, column: 5, scope: !147, atomGroup: 2, atomRank: 1)
!153 = !DILocation(line: 65, scope: !147, atomGroup: 3, atomRank: 1)
!154 = !DILocation(line: 65, column: 21, scope: !147, atomGroup: 4, atomRank: 1)
!155 = !DILocation(line: 65, column: 3, scope: !147, atomGroup: 5, atomRank: 1)
!156 = !DILocation(line: 67, column: 10, scope: !147)
!157 = !DILocation(line: 67, column: 16, scope: !147, atomGroup: 9, atomRank: 1)
!158 = !DILocation(line: 68, column: 3, scope: !147, atomGroup: 10, atomRank: 1)
!159 = !DILocation(line: 66, column: 23, scope: !147)
!160 = !DILocation(line: 66, column: 23, scope: !147, atomGroup: 6, atomRank: 2)
!161 = !DILocation(line: 66, column: 5, scope: !147)
!162 = !DILocation(line: 66, column: 20, scope: !147, atomGroup: 6, atomRank: 1)
!163 = !DILocation(line: 65, column: 31, scope: !147, atomGroup: 7, atomRank: 2)
!164 = !DILocation(line: 65, column: 3, scope: !147)
!165 = distinct !{!165, !164, !166, !54}
!166 = !DILocation(line: 66, column: 32, scope: !147)
!167 = !DILocation(line: 0, scope: !147)
!168 = !DILocation(line: 69, column: 1, scope: !147, atomGroup: 11, atomRank: 1)
!169 = distinct !DISubprogram(name: "alphabetize", scope: !1, file: !1, line: 71, type: !14, scopeLine: 71, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!170 = !{i64 5845010647709706514}
!171 = !DILocation(line: 71, column: 49, scope: !169, atomGroup: 1, atomRank: 2)
!172 = !DILocation(line: 71, column: 42, scope: !169, atomGroup: 1, atomRank: 1)
!173 = distinct !DISubprogram(name: "group_into_teams", scope: !1, file: !1, line: 73, type: !14, scopeLine: 73, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!174 = !{i64 -6966226446108339175}
!175 = !DILocation(line: 73, column: 54, scope: !173, atomGroup: 1, atomRank: 2)
!176 = !DILocation(line: 73, column: 47, scope: !173, atomGroup: 1, atomRank: 1)
!177 = distinct !DISubprogram(name: "build_leaderboard", scope: !1, file: !1, line: 77, type: !14, scopeLine: 77, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!178 = !{i64 7630018048179971349}
!179 = !DILocation(line: 78, column: 7, scope: !177)
!180 = !DILocation(line: 78, column: 43, scope: !177, atomGroup: 1, atomRank: 2)
!181 = !DILocation(line: 78, column: 43, scope: !177, atomGroup: 1, atomRank: 1)
!182 = !DILocation(line: 80, column: 10, scope: !177, atomGroup: 3, atomRank: 2)
!183 = !DILocation(line: 80, column: 3, scope: !177, atomGroup: 3, atomRank: 1)
!184 = !DILocation(line: 0, scope: !177)
!185 = !DILocation(line: 81, column: 1, scope: !177, atomGroup: 4, atomRank: 1)
!186 = distinct !DISubprogram(name: "build_rosters", scope: !1, file: !1, line: 84, type: !14, scopeLine: 84, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!187 = !{i64 6012180569062060445}
!188 = !DILocation(line: 85, column: 7, scope: !186)
!189 = !DILocation(line: 85, column: 43, scope: !186, atomGroup: 1, atomRank: 2)
!190 = !DILocation(line: 85, column: 47, scope: !186, atomGroup: 1, atomRank: 1)
!191 = !DILocation(line: 85, column: 50, scope: !186)
!192 = !DILocation(line: 85, column: 69, scope: !186, atomGroup: 2, atomRank: 2)
!193 = !DILocation(line: 85, column: 47, scope: !186, atomGroup: 2, atomRank: 1)
!194 = !DILocation(line: 87, column: 10, scope: !186, atomGroup: 4, atomRank: 2)
!195 = !DILocation(line: 87, column: 3, scope: !186, atomGroup: 4, atomRank: 1)
!196 = !DILocation(line: 0, scope: !186)
!197 = !DILocation(line: 88, column: 1, scope: !186, atomGroup: 5, atomRank: 1)
!198 = distinct !DISubprogram(name: "random_below", scope: !1, file: !1, line: 92, type: !14, scopeLine: 92, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!199 = !{i64 1571826256327645369}
!200 = !DILocation(line: 94, column: 11, scope: !198)
!201 = !DILocation(line: 94, column: 17, scope: !198)
!202 = !DILocation(line: 94, column: 27, scope: !198, atomGroup: 1, atomRank: 2)
!203 = !DILocation(line: 94, column: 9, scope: !198, atomGroup: 1, atomRank: 1)
!204 = !DILocation(line: 95, column: 22, scope: !198)
!205 = !DILocation(line: 95, column: 29, scope: !198, atomGroup: 2, atomRank: 2)
!206 = !DILocation(line: 95, column: 3, scope: !198, atomGroup: 2, atomRank: 1)
!207 = distinct !DISubprogram(name: "sign_up", scope: !1, file: !1, line: 98, type: !14, scopeLine: 98, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!208 = !{i64 9073863537136229413}
!209 = !DILocation(line: 99, column: 8, scope: !207)
!210 = !DILocation(line: 99, scope: !207, atomGroup: 1, atomRank: 1)
!211 = !DILocation(line: 99, column: 21, scope: !207, atomGroup: 2, atomRank: 1)
!212 = !DILocation(line: 99, column: 3, scope: !207, atomGroup: 3, atomRank: 1)
!213 = !DILocation(line: 101, column: 18, scope: !207, atomGroup: 7, atomRank: 2)
!214 = !DILocation(line: 101, column: 11, scope: !207)
!215 = !DILocation(line: 101, column: 16, scope: !207, atomGroup: 7, atomRank: 1)
!216 = !DILocation(line: 102, column: 1, scope: !207, atomGroup: 8, atomRank: 1)
!217 = !DILocation(line: 100, column: 36, scope: !207)
!218 = !DILocation(line: 100, column: 23, scope: !207, atomGroup: 4, atomRank: 2)
!219 = !DILocation(line: 100, column: 5, scope: !207)
!220 = !DILocation(line: 100, column: 21, scope: !207, atomGroup: 4, atomRank: 1)
!221 = !DILocation(line: 99, column: 37, scope: !207, atomGroup: 5, atomRank: 2)
!222 = !DILocation(line: 99, column: 3, scope: !207)
!223 = distinct !{!223, !222, !224, !54}
!224 = !DILocation(line: 100, column: 52, scope: !207)
!225 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 104, type: !14, scopeLine: 104, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!226 = !{i64 -2624081020897602054}
!227 = !DILocation(line: 107, column: 8, scope: !225)
!228 = !DILocation(line: 107, scope: !225, atomGroup: 1, atomRank: 1)
!229 = !DILocation(line: 107, column: 21, scope: !225, atomGroup: 2, atomRank: 1)
!230 = !DILocation(line: 107, column: 3, scope: !225, atomGroup: 3, atomRank: 1)
!231 = !DILocation(line: 108, column: 14, scope: !225)
!232 = !DILocation(line: 108, column: 5, scope: !225)
!233 = !DILocation(line: 107, column: 33, scope: !225, atomGroup: 4, atomRank: 2)
!234 = !DILocation(line: 107, column: 3, scope: !225)
!235 = distinct !{!235, !234, !236, !54}
!236 = !DILocation(line: 108, column: 24, scope: !225)
!237 = !DILocation(line: 109, scope: !225, atomGroup: 6, atomRank: 1)
!238 = !DILocation(line: 109, column: 31, scope: !225, atomGroup: 7, atomRank: 1)
!239 = !DILocation(line: 109, column: 3, scope: !225, atomGroup: 8, atomRank: 1)
!240 = !DILocation(line: 110, scope: !225, atomGroup: 9, atomRank: 1)
!241 = !DILocation(line: 110, column: 23, scope: !225, atomGroup: 10, atomRank: 1)
!242 = !DILocation(line: 110, column: 5, scope: !225, atomGroup: 11, atomRank: 1)
!243 = !DILocation(line: 112, column: 9, scope: !225)
!244 = !DILocation(line: 112, column: 59, scope: !225, atomGroup: 15, atomRank: 2)
!245 = !DILocation(line: 112, column: 63, scope: !225, atomGroup: 15, atomRank: 1)
!246 = !DILocation(line: 111, column: 27, scope: !225)
!247 = !DILocation(line: 111, column: 7, scope: !225)
!248 = !DILocation(line: 111, column: 18, scope: !225)
!249 = !DILocation(line: 111, column: 24, scope: !225)
!250 = !DILocation(line: 111, column: 24, scope: !225, atomGroup: 12, atomRank: 2)
!251 = !DILocation(line: 111, column: 24, scope: !225, atomGroup: 12, atomRank: 1)
!252 = !DILocation(line: 110, column: 35, scope: !225, atomGroup: 13, atomRank: 2)
!253 = !DILocation(line: 110, column: 5, scope: !225)
!254 = distinct !{!254, !253, !255, !54}
!255 = !DILocation(line: 111, column: 44, scope: !225)
!256 = !DILocation(line: 113, column: 9, scope: !225)
!257 = !DILocation(line: 113, column: 51, scope: !225, atomGroup: 16, atomRank: 2)
!258 = !DILocation(line: 112, column: 63, scope: !225, atomGroup: 16, atomRank: 1)
!259 = !DILocation(line: 109, column: 48, scope: !225, atomGroup: 18, atomRank: 2)
!260 = !DILocation(line: 109, column: 3, scope: !225)
!261 = distinct !{!261, !260, !262, !54}
!262 = !DILocation(line: 115, column: 3, scope: !225)
!263 = !DILocation(line: 116, column: 49, scope: !225)
!264 = !DILocation(line: 116, column: 76, scope: !225)
!265 = !DILocation(line: 116, column: 3, scope: !225)
!266 = !DILocation(line: 117, column: 3, scope: !225, atomGroup: 20, atomRank: 1)
!267 = !DILocation(line: 0, scope: !225)
!268 = !DILocation(line: 118, column: 1, scope: !225, atomGroup: 21, atomRank: 1)
!269 = !DISubprogram(name: "printf", scope: !24, file: !24, line: 356, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
