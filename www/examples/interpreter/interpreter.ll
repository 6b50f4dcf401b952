; *** IR Dump After AssignGUIDPass on [module] ***
; ModuleID = 'interpreter.c'
source_filename = "interpreter.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Instruction = type { i8, i8 }
%struct.Machine = type { [16 x i32], [4 x i32] }

@stderr = external local_unnamed_addr global ptr, align 8
@.str = private unnamed_addr constant [16 x i8] c"trap at %d: %s\0A\00", align 1
@.str.1 = private unnamed_addr constant [15 x i8] c"stack overflow\00", align 1
@.str.2 = private unnamed_addr constant [17 x i8] c"division by zero\00", align 1
@.str.3 = private unnamed_addr constant [15 x i8] c"unknown opcode\00", align 1
@.str.4 = private unnamed_addr constant [24 x i8] c"jump out of the program\00", align 1
@.str.5 = private unnamed_addr constant [17 x i8] c"no such variable\00", align 1
@count_primes.code = internal constant [23 x %struct.Instruction] [%struct.Instruction { i8 6, i8 0 }, %struct.Instruction { i8 11, i8 2 }, %struct.Instruction { i8 6, i8 0 }, %struct.Instruction { i8 11, i8 3 }, %struct.Instruction { i8 10, i8 3 }, %struct.Instruction { i8 7, i8 0 }, %struct.Instruction { i8 15, i8 0 }, %struct.Instruction { i8 10, i8 2 }, %struct.Instruction { i8 27, i8 0 }, %struct.Instruction { i8 30, i8 16 }, %struct.Instruction { i8 10, i8 2 }, %struct.Instruction { i8 10, i8 3 }, %struct.Instruction { i8 17, i8 0 }, %struct.Instruction { i8 30, i8 17 }, %struct.Instruction { i8 12, i8 3 }, %struct.Instruction { i8 28, i8 4 }, %struct.Instruction { i8 12, i8 1 }, %struct.Instruction { i8 12, i8 2 }, %struct.Instruction { i8 10, i8 2 }, %struct.Instruction { i8 10, i8 0 }, %struct.Instruction { i8 26, i8 0 }, %struct.Instruction { i8 29, i8 2 }, %struct.Instruction zeroinitializer], align 16
@sum_random_bytes.code = internal constant [24 x %struct.Instruction] [%struct.Instruction { i8 5, i8 0 }, %struct.Instruction { i8 7, i8 0 }, %struct.Instruction { i8 21, i8 13 }, %struct.Instruction { i8 20, i8 0 }, %struct.Instruction { i8 7, i8 0 }, %struct.Instruction { i8 22, i8 17 }, %struct.Instruction { i8 20, i8 0 }, %struct.Instruction { i8 7, i8 0 }, %struct.Instruction { i8 21, i8 5 }, %struct.Instruction { i8 20, i8 0 }, %struct.Instruction { i8 7, i8 0 }, %struct.Instruction { i8 3, i8 -1 }, %struct.Instruction { i8 18, i8 0 }, %struct.Instruction { i8 10, i8 1 }, %struct.Instruction { i8 13, i8 0 }, %struct.Instruction { i8 11, i8 1 }, %struct.Instruction { i8 10, i8 0 }, %struct.Instruction { i8 5, i8 0 }, %struct.Instruction { i8 14, i8 0 }, %struct.Instruction { i8 7, i8 0 }, %struct.Instruction { i8 11, i8 0 }, %struct.Instruction { i8 29, i8 1 }, %struct.Instruction { i8 8, i8 0 }, %struct.Instruction zeroinitializer], align 16
@.str.6 = private unnamed_addr constant [55 x i8] c"primes below 10000: %d, sum of 60000 random bytes: %d\0A\00", align 1

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @trap(ptr noundef %reason, i32 noundef %pc) local_unnamed_addr #0 !dbg !13 !guid !16 {
entry:
  call void @llvm.instrprof.increment(ptr @trap, i64 742261418966908927, i32 1, i32 0), !dbg !17
  %0 = load ptr, ptr @stderr, align 8, !dbg !17, !tbaa !18
  call void @llvm.instrprof.callsite(ptr @trap, i64 742261418966908927, i32 1, i32 0, ptr @fprintf), !dbg !21
  %call = call i32 (ptr, ptr, ...) @fprintf(ptr noundef %0, ptr noundef nonnull @.str, i32 noundef %pc, ptr noundef %reason) #6, !dbg !21
  ret i32 -1, !dbg !22
}

; Function Attrs: nofree nounwind
declare !dbg !23 noundef i32 @fprintf(ptr noundef captures(none), ptr noundef readonly captures(none), ...) local_unnamed_addr #1

; Function Attrs: noinline nounwind uwtable
define dso_local range(i32 0, 2) i32 @compare(i32 noundef %opcode, i32 noundef %a, i32 noundef %b) local_unnamed_addr #0 !dbg !25 !guid !26 {
entry:
  call void @llvm.instrprof.increment(ptr @compare, i64 942389667449461396, i32 3, i32 0), !dbg !27
  %0 = and i32 %opcode, -2, !dbg !27
  %or.cond = icmp eq i32 %0, 24, !dbg !27
  br i1 %or.cond, label %if.then, label %if.end, !dbg !27

if.then:                                          ; preds = %entry
  %cmp2 = icmp eq i32 %a, %b, !dbg !28
  %1 = icmp ne i32 %opcode, 24, !dbg !29
  %cmp5 = xor i1 %cmp2, %1, !dbg !29
  br label %return, !dbg !30

if.end:                                           ; preds = %entry
  call void @llvm.instrprof.increment(ptr @compare, i64 942389667449461396, i32 3, i32 1), !dbg !31
  %cmp7 = icmp eq i32 %opcode, 26, !dbg !31
  %cmp9 = icmp ult i32 %a, %b, !dbg !32
  %cmp11 = icmp ule i32 %a, %b, !dbg !32
  %2 = zext i1 %cmp7 to i64, !dbg !32
  call void @llvm.instrprof.increment.step(ptr @compare, i64 942389667449461396, i32 3, i32 2, i64 %2), !dbg !32
  %cond.in = select i1 %cmp7, i1 %cmp9, i1 %cmp11, !dbg !32
  br label %return, !dbg !33

return:                                           ; preds = %if.end, %if.then
  %retval.0.in = phi i1 [ %cmp5, %if.then ], [ %cond.in, %if.end ]
  %retval.0 = zext i1 %retval.0.in to i32, !dbg !34
  ret i32 %retval.0, !dbg !35
}

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @divide(i32 noundef %opcode, i32 noundef %a, i32 noundef %b) local_unnamed_addr #0 !dbg !36 !guid !37 {
entry:
  call void @llvm.instrprof.increment(ptr @divide, i64 146835647075900052, i32 2, i32 0), !dbg !38
  %cmp = icmp eq i32 %opcode, 16, !dbg !38
  br i1 %cmp, label %cond.true, label %cond.false, !dbg !39

cond.true:                                        ; preds = %entry
  %div = udiv i32 %a, %b, !dbg !40
  br label %cond.end, !dbg !41

cond.false:                                       ; preds = %entry
  call void @llvm.instrprof.increment(ptr @divide, i64 146835647075900052, i32 2, i32 1), !dbg !42
  %rem = urem i32 %a, %b, !dbg !42
  br label %cond.end, !dbg !41

cond.end:                                         ; preds = %cond.false, %cond.true
  %cond = phi i32 [ %div, %cond.true ], [ %rem, %cond.false ], !dbg !43
  ret i32 %cond, !dbg !44
}

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @execute(ptr noundef %machine, ptr noundef %code) local_unnamed_addr #0 !dbg !45 !guid !46 {
entry:
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 0), !dbg !47
  %variables1 = getelementptr inbounds nuw i8, ptr %machine, i64 64, !dbg !47
  br label %for.cond, !dbg !48

for.cond:                                         ; preds = %cleanup, %entry
  %pc.0 = phi i32 [ 0, %entry ], [ %pc.2, %cleanup ], !dbg !49
  %top.0.idx = phi i64 [ 0, %entry ], [ %top.2.idx, %cleanup ]
  %retval.0 = phi i32 [ undef, %entry ], [ %retval.1, %cleanup ]
  %top.0.ptr = getelementptr inbounds i8, ptr %machine, i64 %top.0.idx, !dbg !50
  %cmp = icmp eq i64 %top.0.idx, 60, !dbg !51
  br i1 %cmp, label %if.then, label %if.end, !dbg !52

if.then:                                          ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 13), !dbg !53
  call void @llvm.instrprof.callsite(ptr @execute, i64 545540444800386429, i32 5, i32 0, ptr @trap), !dbg !53
  %call = call i32 @trap(ptr noundef nonnull @.str.1, i32 noundef %pc.0), !dbg !53
  br label %cleanup98, !dbg !54

if.end:                                           ; preds = %for.cond
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 8), !dbg !55
  %idxprom = sext i32 %pc.0 to i64, !dbg !55
  %arrayidx4 = getelementptr inbounds %struct.Instruction, ptr %code, i64 %idxprom, !dbg !55
  %0 = load i8, ptr %arrayidx4, align 1, !dbg !56, !tbaa !57
  %conv = zext i8 %0 to i32, !dbg !59
  %operand8 = getelementptr inbounds nuw i8, ptr %arrayidx4, i64 1, !dbg !60
  %1 = load i8, ptr %operand8, align 1, !dbg !61, !tbaa !62
  %conv9 = zext i8 %1 to i32, !dbg !63
  %inc = add nsw i32 %pc.0, 1, !dbg !64
  switch i8 %0, label %sw.default [
    i8 0, label %cleanup
    i8 1, label %if.end.sw.epilog_crit_edge
    i8 2, label %sw.epilog
    i8 3, label %sw.bb11
    i8 4, label %if.end.sw.bb12_crit_edge
    i8 5, label %if.end.sw.bb12_crit_edge184
    i8 6, label %sw.bb12
    i8 7, label %sw.bb14
    i8 8, label %sw.bb18
    i8 9, label %sw.bb20
    i8 10, label %sw.bb25
    i8 11, label %sw.bb29
    i8 12, label %sw.bb33
    i8 13, label %sw.bb37
    i8 14, label %sw.bb41
    i8 15, label %sw.bb46
    i8 16, label %if.end.sw.bb50_crit_edge
    i8 17, label %sw.bb50
    i8 18, label %sw.bb61
    i8 19, label %sw.bb65
    i8 20, label %sw.bb69
    i8 21, label %sw.bb73
    i8 22, label %sw.bb75
    i8 23, label %sw.bb77
    i8 24, label %if.end.sw.bb80_crit_edge
    i8 25, label %if.end.sw.bb80_crit_edge182
    i8 26, label %if.end.sw.bb80_crit_edge183
    i8 27, label %sw.bb80
    i8 28, label %sw.bb86
    i8 29, label %sw.bb87
    i8 30, label %sw.bb91
  ], !dbg !65

if.end.sw.bb50_crit_edge:                         ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 7), !dbg !65
  br label %sw.bb50, !dbg !65

if.end.sw.epilog_crit_edge:                       ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 6), !dbg !65
  br label %sw.epilog, !dbg !65

if.end.sw.bb12_crit_edge184:                      ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 5), !dbg !65
  br label %sw.bb12, !dbg !65

if.end.sw.bb12_crit_edge:                         ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 4), !dbg !65
  br label %sw.bb12, !dbg !65

if.end.sw.bb80_crit_edge183:                      ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 3), !dbg !65
  br label %sw.bb80, !dbg !65

if.end.sw.bb80_crit_edge182:                      ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 2), !dbg !65
  br label %sw.bb80, !dbg !65

if.end.sw.bb80_crit_edge:                         ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 1), !dbg !65
  br label %sw.bb80, !dbg !65

sw.bb11:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 15), !dbg !66
  %top.0.add180 = add nsw i64 %top.0.idx, 4, !dbg !66
  %incdec.ptr.ptr = getelementptr inbounds i8, ptr %machine, i64 %top.0.add180, !dbg !67
  store i32 %conv9, ptr %incdec.ptr.ptr, align 4, !dbg !67, !tbaa !9
  br label %cleanup, !dbg !68

sw.bb12:                                          ; preds = %if.end.sw.bb12_crit_edge184, %if.end.sw.bb12_crit_edge, %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 10), !dbg !69
  %sub = add nsw i32 %conv, -4, !dbg !69
  %top.0.add179 = add nsw i64 %top.0.idx, 4, !dbg !70
  %incdec.ptr13.ptr = getelementptr inbounds i8, ptr %machine, i64 %top.0.add179, !dbg !71
  store i32 %sub, ptr %incdec.ptr13.ptr, align 4, !dbg !71, !tbaa !9
  br label %cleanup, !dbg !72

sw.bb14:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 28), !dbg !73
  %2 = load i32, ptr %top.0.ptr, align 4, !dbg !73, !tbaa !9
  %top.0.add178 = add nsw i64 %top.0.idx, 4, !dbg !74
  %arrayidx16.ptr = getelementptr inbounds i8, ptr %machine, i64 %top.0.add178, !dbg !75
  store i32 %2, ptr %arrayidx16.ptr, align 4, !dbg !75, !tbaa !9
  br label %cleanup, !dbg !76

sw.bb18:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 16), !dbg !77
  %top.0.add177 = add nsw i64 %top.0.idx, -4, !dbg !77
  br label %cleanup, !dbg !78

sw.bb20:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 27), !dbg !79
  %arrayidx21 = getelementptr inbounds i8, ptr %top.0.ptr, i64 -4, !dbg !79
  %3 = load i32, ptr %arrayidx21, align 4, !dbg !80, !tbaa !9
  %4 = load i32, ptr %top.0.ptr, align 4, !dbg !81, !tbaa !9
  store i32 %4, ptr %arrayidx21, align 4, !dbg !82, !tbaa !9
  store i32 %3, ptr %top.0.ptr, align 4, !dbg !83, !tbaa !9
  br label %cleanup

sw.bb25:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 17), !dbg !84
  %idxprom26 = zext i8 %1 to i64, !dbg !84
  %arrayidx27 = getelementptr inbounds nuw i32, ptr %variables1, i64 %idxprom26, !dbg !84
  %5 = load i32, ptr %arrayidx27, align 4, !dbg !85, !tbaa !9
  %top.0.add176 = add nsw i64 %top.0.idx, 4, !dbg !86
  %incdec.ptr28.ptr = getelementptr inbounds i8, ptr %machine, i64 %top.0.add176, !dbg !87
  store i32 %5, ptr %incdec.ptr28.ptr, align 4, !dbg !87, !tbaa !9
  br label %cleanup, !dbg !88

sw.bb29:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 18), !dbg !89
  %top.0.add175 = add nsw i64 %top.0.idx, -4, !dbg !89
  %6 = load i32, ptr %top.0.ptr, align 4, !dbg !90, !tbaa !9
  %idxprom31 = zext i8 %1 to i64, !dbg !91
  %arrayidx32 = getelementptr inbounds nuw i32, ptr %variables1, i64 %idxprom31, !dbg !91
  store i32 %6, ptr %arrayidx32, align 4, !dbg !92, !tbaa !9
  br label %cleanup, !dbg !93

sw.bb33:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 26), !dbg !94
  %idxprom34 = zext i8 %1 to i64, !dbg !94
  %arrayidx35 = getelementptr inbounds nuw i32, ptr %variables1, i64 %idxprom34, !dbg !94
  %7 = load i32, ptr %arrayidx35, align 4, !dbg !95, !tbaa !9
  %inc36 = add i32 %7, 1, !dbg !96
  store i32 %inc36, ptr %arrayidx35, align 4, !dbg !97, !tbaa !9
  br label %cleanup, !dbg !98

sw.bb37:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 19), !dbg !99
  %top.0.add174 = add nsw i64 %top.0.idx, -4, !dbg !99
  %incdec.ptr38.ptr = getelementptr inbounds i8, ptr %machine, i64 %top.0.add174, !dbg !100
  %8 = load i32, ptr %top.0.ptr, align 4, !dbg !100, !tbaa !9
  %9 = load i32, ptr %incdec.ptr38.ptr, align 4, !dbg !101, !tbaa !9
  %add = add i32 %9, %8, !dbg !102
  store i32 %add, ptr %incdec.ptr38.ptr, align 4, !dbg !103, !tbaa !9
  br label %cleanup, !dbg !104

sw.bb41:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 20), !dbg !105
  %top.0.add173 = add nsw i64 %top.0.idx, -4, !dbg !105
  %incdec.ptr42.ptr = getelementptr inbounds i8, ptr %machine, i64 %top.0.add173, !dbg !106
  %10 = load i32, ptr %top.0.ptr, align 4, !dbg !106, !tbaa !9
  %11 = load i32, ptr %incdec.ptr42.ptr, align 4, !dbg !107, !tbaa !9
  %sub45 = sub i32 %11, %10, !dbg !108
  store i32 %sub45, ptr %incdec.ptr42.ptr, align 4, !dbg !109, !tbaa !9
  br label %cleanup, !dbg !110

sw.bb46:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 21), !dbg !111
  %top.0.add172 = add nsw i64 %top.0.idx, -4, !dbg !111
  %incdec.ptr47.ptr = getelementptr inbounds i8, ptr %machine, i64 %top.0.add172, !dbg !112
  %12 = load i32, ptr %top.0.ptr, align 4, !dbg !112, !tbaa !9
  %13 = load i32, ptr %incdec.ptr47.ptr, align 4, !dbg !113, !tbaa !9
  %mul = mul i32 %13, %12, !dbg !114
  store i32 %mul, ptr %incdec.ptr47.ptr, align 4, !dbg !115, !tbaa !9
  br label %cleanup, !dbg !116

sw.bb50:                                          ; preds = %if.end.sw.bb50_crit_edge, %if.end
  %top.0.add = add nsw i64 %top.0.idx, -4, !dbg !117
  %14 = load i32, ptr %top.0.ptr, align 4, !dbg !118, !tbaa !9
  %cmp52 = icmp eq i32 %14, 0, !dbg !119
  br i1 %cmp52, label %if.then54, label %if.end56, !dbg !120

if.then54:                                        ; preds = %sw.bb50
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 34), !dbg !121
  call void @llvm.instrprof.callsite(ptr @execute, i64 545540444800386429, i32 5, i32 1, ptr @trap), !dbg !121
  %call55 = call i32 @trap(ptr noundef nonnull @.str.2, i32 noundef %inc), !dbg !121
  br label %cleanup, !dbg !122

if.end56:                                         ; preds = %sw.bb50
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 12), !dbg !118
  %incdec.ptr51.ptr = getelementptr inbounds i8, ptr %machine, i64 %top.0.add, !dbg !118
  %15 = load i32, ptr %incdec.ptr51.ptr, align 4, !dbg !123, !tbaa !9
  call void @llvm.instrprof.callsite(ptr @execute, i64 545540444800386429, i32 5, i32 2, ptr @divide), !dbg !124
  %call59 = call i32 @divide(i32 noundef %conv, i32 noundef %15, i32 noundef %14), !dbg !124
  store i32 %call59, ptr %incdec.ptr51.ptr, align 4, !dbg !125, !tbaa !9
  br label %cleanup, !dbg !126

sw.bb61:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 31), !dbg !127
  %top.0.add171 = add nsw i64 %top.0.idx, -4, !dbg !127
  %incdec.ptr62.ptr = getelementptr inbounds i8, ptr %machine, i64 %top.0.add171, !dbg !128
  %16 = load i32, ptr %top.0.ptr, align 4, !dbg !128, !tbaa !9
  %17 = load i32, ptr %incdec.ptr62.ptr, align 4, !dbg !129, !tbaa !9
  %and = and i32 %17, %16, !dbg !130
  store i32 %and, ptr %incdec.ptr62.ptr, align 4, !dbg !131, !tbaa !9
  br label %cleanup, !dbg !132

sw.bb65:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 24), !dbg !133
  %top.0.add170 = add nsw i64 %top.0.idx, -4, !dbg !133
  %incdec.ptr66.ptr = getelementptr inbounds i8, ptr %machine, i64 %top.0.add170, !dbg !134
  %18 = load i32, ptr %top.0.ptr, align 4, !dbg !134, !tbaa !9
  %19 = load i32, ptr %incdec.ptr66.ptr, align 4, !dbg !135, !tbaa !9
  %or = or i32 %19, %18, !dbg !136
  store i32 %or, ptr %incdec.ptr66.ptr, align 4, !dbg !137, !tbaa !9
  br label %cleanup, !dbg !138

sw.bb69:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 25), !dbg !139
  %top.0.add169 = add nsw i64 %top.0.idx, -4, !dbg !139
  %incdec.ptr70.ptr = getelementptr inbounds i8, ptr %machine, i64 %top.0.add169, !dbg !140
  %20 = load i32, ptr %top.0.ptr, align 4, !dbg !140, !tbaa !9
  %21 = load i32, ptr %incdec.ptr70.ptr, align 4, !dbg !141, !tbaa !9
  %xor = xor i32 %21, %20, !dbg !142
  store i32 %xor, ptr %incdec.ptr70.ptr, align 4, !dbg !143, !tbaa !9
  br label %cleanup, !dbg !144

sw.bb73:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 30), !dbg !145
  %22 = load i32, ptr %top.0.ptr, align 4, !dbg !145, !tbaa !9
  %shl = shl i32 %22, %conv9, !dbg !146
  store i32 %shl, ptr %top.0.ptr, align 4, !dbg !147, !tbaa !9
  br label %cleanup, !dbg !148

sw.bb75:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 32), !dbg !149
  %23 = load i32, ptr %top.0.ptr, align 4, !dbg !149, !tbaa !9
  %shr = lshr i32 %23, %conv9, !dbg !150
  store i32 %shr, ptr %top.0.ptr, align 4, !dbg !151, !tbaa !9
  br label %cleanup, !dbg !152

sw.bb77:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 22), !dbg !153
  %24 = load i32, ptr %top.0.ptr, align 4, !dbg !153, !tbaa !9
  %not = xor i32 %24, -1, !dbg !154
  store i32 %not, ptr %top.0.ptr, align 4, !dbg !155, !tbaa !9
  br label %cleanup, !dbg !156

sw.bb80:                                          ; preds = %if.end.sw.bb80_crit_edge183, %if.end.sw.bb80_crit_edge182, %if.end.sw.bb80_crit_edge, %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 9), !dbg !157
  %top.0.add168 = add nsw i64 %top.0.idx, -4, !dbg !157
  %incdec.ptr81.ptr = getelementptr inbounds i8, ptr %machine, i64 %top.0.add168, !dbg !158
  %25 = load i32, ptr %incdec.ptr81.ptr, align 4, !dbg !158, !tbaa !9
  %26 = load i32, ptr %top.0.ptr, align 4, !dbg !159, !tbaa !9
  call void @llvm.instrprof.callsite(ptr @execute, i64 545540444800386429, i32 5, i32 3, ptr @compare), !dbg !160
  %call84 = call i32 @compare(i32 noundef %conv, i32 noundef %25, i32 noundef %26), !dbg !160
  store i32 %call84, ptr %incdec.ptr81.ptr, align 4, !dbg !161, !tbaa !9
  br label %cleanup, !dbg !162

sw.bb86:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 33), !dbg !163
  br label %cleanup, !dbg !163

sw.bb87:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 29), !dbg !164
  %top.0.add167 = add nsw i64 %top.0.idx, -4, !dbg !164
  %27 = load i32, ptr %top.0.ptr, align 4, !dbg !165, !tbaa !9
  %tobool.not = icmp eq i32 %27, 0, !dbg !166
  %28 = zext i1 %tobool.not to i64, !dbg !167
  call void @llvm.instrprof.increment.step(ptr @execute, i64 545540444800386429, i32 37, i32 35, i64 %28), !dbg !167
  %spec.select = select i1 %tobool.not, i32 %inc, i32 %conv9, !dbg !167
  br label %cleanup, !dbg !167

sw.bb91:                                          ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 23), !dbg !168
  %top.0.add166 = add nsw i64 %top.0.idx, -4, !dbg !168
  %29 = load i32, ptr %top.0.ptr, align 4, !dbg !169, !tbaa !9
  %tobool93.not = icmp eq i32 %29, 0, !dbg !170
  %30 = zext i1 %tobool93.not to i64, !dbg !171
  call void @llvm.instrprof.increment.step(ptr @execute, i64 545540444800386429, i32 37, i32 36, i64 %30), !dbg !171
  %spec.select181 = select i1 %tobool93.not, i32 %conv9, i32 %inc, !dbg !171
  br label %cleanup, !dbg !171

sw.default:                                       ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 14), !dbg !172
  call void @llvm.instrprof.callsite(ptr @execute, i64 545540444800386429, i32 5, i32 4, ptr @trap), !dbg !172
  %call96 = call i32 @trap(ptr noundef nonnull @.str.3, i32 noundef %inc), !dbg !172
  br label %cleanup, !dbg !173

sw.epilog:                                        ; preds = %if.end.sw.epilog_crit_edge, %if.end
  call void @llvm.instrprof.increment(ptr @execute, i64 545540444800386429, i32 37, i32 11), !dbg !174
  br label %cleanup, !dbg !174

cleanup:                                          ; preds = %sw.bb91, %sw.bb87, %sw.bb11, %sw.bb12, %sw.bb14, %sw.bb18, %sw.bb20, %sw.bb25, %sw.bb29, %sw.bb33, %sw.bb37, %sw.bb41, %sw.bb46, %if.end56, %sw.bb61, %sw.bb65, %sw.bb69, %sw.bb73, %sw.bb75, %sw.bb77, %sw.bb80, %sw.bb86, %if.end, %sw.epilog, %sw.default, %if.then54
  %cond = phi i1 [ false, %sw.default ], [ false, %if.then54 ], [ false, %if.end ], [ true, %sw.bb11 ], [ true, %sw.epilog ], [ true, %sw.bb91 ], [ true, %sw.bb87 ], [ true, %sw.bb86 ], [ true, %sw.bb80 ], [ true, %sw.bb77 ], [ true, %sw.bb75 ], [ true, %sw.bb73 ], [ true, %sw.bb69 ], [ true, %sw.bb65 ], [ true, %sw.bb61 ], [ true, %if.end56 ], [ true, %sw.bb46 ], [ true, %sw.bb41 ], [ true, %sw.bb37 ], [ true, %sw.bb33 ], [ true, %sw.bb29 ], [ true, %sw.bb25 ], [ true, %sw.bb20 ], [ true, %sw.bb18 ], [ true, %sw.bb14 ], [ true, %sw.bb12 ]
  %pc.2 = phi i32 [ %inc, %sw.default ], [ %inc, %if.then54 ], [ %inc, %if.end ], [ %inc, %sw.bb11 ], [ %inc, %sw.epilog ], [ %spec.select181, %sw.bb91 ], [ %spec.select, %sw.bb87 ], [ %conv9, %sw.bb86 ], [ %inc, %sw.bb80 ], [ %inc, %sw.bb77 ], [ %inc, %sw.bb75 ], [ %inc, %sw.bb73 ], [ %inc, %sw.bb69 ], [ %inc, %sw.bb65 ], [ %inc, %sw.bb61 ], [ %inc, %if.end56 ], [ %inc, %sw.bb46 ], [ %inc, %sw.bb41 ], [ %inc, %sw.bb37 ], [ %inc, %sw.bb33 ], [ %inc, %sw.bb29 ], [ %inc, %sw.bb25 ], [ %inc, %sw.bb20 ], [ %inc, %sw.bb18 ], [ %inc, %sw.bb14 ], [ %inc, %sw.bb12 ], !dbg !175
  %top.2.idx = phi i64 [ %top.0.idx, %sw.default ], [ %top.0.add, %if.then54 ], [ %top.0.idx, %if.end ], [ %top.0.add180, %sw.bb11 ], [ %top.0.idx, %sw.epilog ], [ %top.0.add166, %sw.bb91 ], [ %top.0.add167, %sw.bb87 ], [ %top.0.idx, %sw.bb86 ], [ %top.0.add168, %sw.bb80 ], [ %top.0.idx, %sw.bb77 ], [ %top.0.idx, %sw.bb75 ], [ %top.0.idx, %sw.bb73 ], [ %top.0.add169, %sw.bb69 ], [ %top.0.add170, %sw.bb65 ], [ %top.0.add171, %sw.bb61 ], [ %top.0.add, %if.end56 ], [ %top.0.add172, %sw.bb46 ], [ %top.0.add173, %sw.bb41 ], [ %top.0.add174, %sw.bb37 ], [ %top.0.idx, %sw.bb33 ], [ %top.0.add175, %sw.bb29 ], [ %top.0.add176, %sw.bb25 ], [ %top.0.idx, %sw.bb20 ], [ %top.0.add177, %sw.bb18 ], [ %top.0.add178, %sw.bb14 ], [ %top.0.add179, %sw.bb12 ]
  %retval.1 = phi i32 [ -1, %sw.default ], [ -1, %if.then54 ], [ 0, %if.end ], [ %retval.0, %sw.bb11 ], [ %retval.0, %sw.epilog ], [ %retval.0, %sw.bb91 ], [ %retval.0, %sw.bb87 ], [ %retval.0, %sw.bb86 ], [ %retval.0, %sw.bb80 ], [ %retval.0, %sw.bb77 ], [ %retval.0, %sw.bb75 ], [ %retval.0, %sw.bb73 ], [ %retval.0, %sw.bb69 ], [ %retval.0, %sw.bb65 ], [ %retval.0, %sw.bb61 ], [ %retval.0, %if.end56 ], [ %retval.0, %sw.bb46 ], [ %retval.0, %sw.bb41 ], [ %retval.0, %sw.bb37 ], [ %retval.0, %sw.bb33 ], [ %retval.0, %sw.bb29 ], [ %retval.0, %sw.bb25 ], [ %retval.0, %sw.bb20 ], [ %retval.0, %sw.bb18 ], [ %retval.0, %sw.bb14 ], [ %retval.0, %sw.bb12 ]
  br i1 %cond, label %for.cond, label %cleanup98

cleanup98:                                        ; preds = %cleanup, %if.then
  %retval.2 = phi i32 [ -1, %if.then ], [ %retval.1, %cleanup ], !dbg !49
  ret i32 %retval.2, !dbg !176
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

; Function Attrs: noinline nounwind uwtable
define dso_local i32 @check_program(ptr noundef %code, i32 noundef %length) local_unnamed_addr #0 !dbg !177 !guid !178 {
entry:
  call void @llvm.instrprof.increment(ptr @check_program, i64 694937219644060702, i32 6, i32 0), !dbg !179
  br label %for.cond, !dbg !179

for.cond:                                         ; preds = %for.inc, %entry
  %pc.0 = phi i32 [ 0, %entry ], [ %inc, %for.inc ], !dbg !180
  %cmp.not = icmp slt i32 %pc.0, %length, !dbg !181
  br i1 %cmp.not, label %for.body, label %cleanup, !dbg !182

for.body:                                         ; preds = %for.cond
  %idxprom = zext nneg i32 %pc.0 to i64, !dbg !183
  %arrayidx = getelementptr inbounds nuw %struct.Instruction, ptr %code, i64 %idxprom, !dbg !183
  %0 = load i8, ptr %arrayidx, align 1, !dbg !184, !tbaa !57
  %cmp1 = icmp ugt i8 %0, 27, !dbg !185
  br i1 %cmp1, label %land.lhs.true, label %if.end, !dbg !186

land.lhs.true:                                    ; preds = %for.body
  call void @llvm.instrprof.increment(ptr @check_program, i64 694937219644060702, i32 6, i32 2), !dbg !187
  %operand = getelementptr inbounds nuw i8, ptr %arrayidx, i64 1, !dbg !187
  %1 = load i8, ptr %operand, align 1, !dbg !187, !tbaa !62
  %conv5 = zext i8 %1 to i32, !dbg !188
  %cmp6.not = icmp sgt i32 %length, %conv5, !dbg !189
  br i1 %cmp6.not, label %if.end, label %if.then, !dbg !190

if.then:                                          ; preds = %land.lhs.true
  call void @llvm.instrprof.increment(ptr @check_program, i64 694937219644060702, i32 6, i32 4), !dbg !191
  call void @llvm.instrprof.callsite(ptr @check_program, i64 694937219644060702, i32 2, i32 0, ptr @trap), !dbg !191
  %call = call i32 @trap(ptr noundef nonnull @.str.4, i32 noundef %pc.0), !dbg !191
  br label %cleanup, !dbg !192

if.end:                                           ; preds = %land.lhs.true, %for.body
  %2 = load i8, ptr %arrayidx, align 1, !dbg !193, !tbaa !57
  %3 = add i8 %2, -10, !dbg !194
  %or.cond = icmp ult i8 %3, 3, !dbg !194
  br i1 %or.cond, label %land.lhs.true21, label %for.inc, !dbg !194

land.lhs.true21:                                  ; preds = %if.end
  call void @llvm.instrprof.increment(ptr @check_program, i64 694937219644060702, i32 6, i32 3), !dbg !195
  %operand24 = getelementptr inbounds nuw i8, ptr %arrayidx, i64 1, !dbg !195
  %4 = load i8, ptr %operand24, align 1, !dbg !195, !tbaa !62
  %cmp26 = icmp ugt i8 %4, 3, !dbg !196
  br i1 %cmp26, label %if.then28, label %for.inc, !dbg !197

if.then28:                                        ; preds = %land.lhs.true21
  call void @llvm.instrprof.increment(ptr @check_program, i64 694937219644060702, i32 6, i32 5), !dbg !198
  call void @llvm.instrprof.callsite(ptr @check_program, i64 694937219644060702, i32 2, i32 1, ptr @trap), !dbg !198
  %call29 = call i32 @trap(ptr noundef nonnull @.str.5, i32 noundef %pc.0), !dbg !198
  br label %cleanup, !dbg !199

for.inc:                                          ; preds = %if.end, %land.lhs.true21
  call void @llvm.instrprof.increment(ptr @check_program, i64 694937219644060702, i32 6, i32 1), !dbg !200
  %inc = add nuw nsw i32 %pc.0, 1, !dbg !200
  br label %for.cond, !dbg !201, !llvm.loop !202

cleanup:                                          ; preds = %for.cond, %if.then28, %if.then
  %spec.select = sext i1 %cmp.not to i32
  ret i32 %spec.select, !dbg !205
}

; Function Attrs: noinline nounwind uwtable
define dso_local range(i64 -1, 4294967296) i64 @run_program(ptr noundef %code, i32 noundef %length, i32 noundef %limit) local_unnamed_addr #0 !dbg !206 !guid !207 {
entry:
  %machine = alloca %struct.Machine, align 4
  call void @llvm.instrprof.increment(ptr @run_program, i64 1063705161908944610, i32 3, i32 0), !dbg !208
  call void @llvm.lifetime.start.p0(ptr nonnull %machine) #5, !dbg !208
  call void @llvm.memset.p0.i64(ptr noundef nonnull align 4 dereferenceable(80) %machine, i8 0, i64 80, i1 false), !dbg !209
  %variables = getelementptr inbounds nuw i8, ptr %machine, i64 64, !dbg !210
  store i32 %limit, ptr %variables, align 4, !dbg !211, !tbaa !9
  call void @llvm.instrprof.callsite(ptr @run_program, i64 1063705161908944610, i32 2, i32 0, ptr @check_program), !dbg !212
  %call = call i32 @check_program(ptr noundef %code, i32 noundef %length), !dbg !212
  %cmp = icmp slt i32 %call, 0, !dbg !213
  br i1 %cmp, label %cleanup, label %lor.lhs.false, !dbg !214

lor.lhs.false:                                    ; preds = %entry
  call void @llvm.instrprof.increment(ptr @run_program, i64 1063705161908944610, i32 3, i32 1), !dbg !215
  call void @llvm.instrprof.callsite(ptr @run_program, i64 1063705161908944610, i32 2, i32 1, ptr @execute), !dbg !215
  %call1 = call i32 @execute(ptr noundef nonnull %machine, ptr noundef %code), !dbg !215
  %cmp2 = icmp slt i32 %call1, 0, !dbg !216
  br i1 %cmp2, label %cleanup, label %if.end, !dbg !217

if.end:                                           ; preds = %lor.lhs.false
  call void @llvm.instrprof.increment(ptr @run_program, i64 1063705161908944610, i32 3, i32 2), !dbg !218
  %arrayidx = getelementptr inbounds nuw i8, ptr %machine, i64 68, !dbg !218
  %0 = load i32, ptr %arrayidx, align 4, !dbg !219, !tbaa !9
  %conv = zext i32 %0 to i64, !dbg !220
  br label %cleanup, !dbg !221

cleanup:                                          ; preds = %entry, %lor.lhs.false, %if.end
  %retval.0 = phi i64 [ %conv, %if.end ], [ -1, %lor.lhs.false ], [ -1, %entry ], !dbg !222
  call void @llvm.lifetime.end.p0(ptr nonnull %machine) #5, !dbg !223
  ret i64 %retval.0, !dbg !224
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #3

; Function Attrs: noinline nounwind uwtable
define dso_local range(i64 -1, 4294967296) i64 @count_primes(i32 noundef %limit) local_unnamed_addr #0 !dbg !225 !guid !226 {
entry:
  call void @llvm.instrprof.increment(ptr @count_primes, i64 742261418966908927, i32 1, i32 0), !dbg !227
  call void @llvm.instrprof.callsite(ptr @count_primes, i64 742261418966908927, i32 1, i32 0, ptr @run_program), !dbg !227
  %call = call i64 @run_program(ptr noundef nonnull @count_primes.code, i32 noundef 23, i32 noundef %limit), !dbg !227
  ret i64 %call, !dbg !228
}

; Function Attrs: noinline nounwind uwtable
define dso_local range(i64 -1, 4294967296) i64 @sum_random_bytes(i32 noundef %count) local_unnamed_addr #0 !dbg !229 !guid !230 {
entry:
  call void @llvm.instrprof.increment(ptr @sum_random_bytes, i64 742261418966908927, i32 1, i32 0), !dbg !231
  call void @llvm.instrprof.callsite(ptr @sum_random_bytes, i64 742261418966908927, i32 1, i32 0, ptr @run_program), !dbg !231
  %call = call i64 @run_program(ptr noundef nonnull @sum_random_bytes.code, i32 noundef 24, i32 noundef %count), !dbg !231
  ret i64 %call, !dbg !232
}

; Function Attrs: nounwind uwtable
define dso_local range(i32 0, 2) i32 @main() local_unnamed_addr #4 !dbg !233 !guid !234 {
entry:
  call void @llvm.instrprof.increment(ptr @main, i64 431494654108067943, i32 3, i32 0), !dbg !235
  call void @llvm.instrprof.callsite(ptr @main, i64 431494654108067943, i32 3, i32 0, ptr @count_primes), !dbg !235
  %call = call i64 @count_primes(i32 noundef 10000), !dbg !235
  call void @llvm.instrprof.callsite(ptr @main, i64 431494654108067943, i32 3, i32 1, ptr @sum_random_bytes), !dbg !236
  %call1 = call i64 @sum_random_bytes(i32 noundef 60000), !dbg !236
  %cmp = icmp slt i64 %call, 0, !dbg !237
  %cmp2 = icmp slt i64 %call1, 0
  %0 = zext i1 %cmp to i64, !dbg !238
  call void @llvm.instrprof.increment.step(ptr @main, i64 431494654108067943, i32 3, i32 2, i64 %0), !dbg !238
  %or.cond = select i1 %cmp, i1 true, i1 %cmp2, !dbg !238
  br i1 %or.cond, label %cleanup, label %if.end, !dbg !238

if.end:                                           ; preds = %entry
  call void @llvm.instrprof.increment(ptr @main, i64 431494654108067943, i32 3, i32 1), !dbg !239
  %conv = trunc i64 %call to i32, !dbg !239
  %conv3 = trunc i64 %call1 to i32, !dbg !240
  call void @llvm.instrprof.callsite(ptr @main, i64 431494654108067943, i32 3, i32 2, ptr @printf), !dbg !241
  %call4 = call i32 (ptr, ...) @printf(ptr noundef nonnull dereferenceable(1) @.str.6, i32 noundef %conv, i32 noundef %conv3), !dbg !241
  br label %cleanup, !dbg !242

cleanup:                                          ; preds = %entry, %if.end
  %retval.0 = phi i32 [ 0, %if.end ], [ 1, %entry ], !dbg !243
  ret i32 %retval.0, !dbg !244
}

; Function Attrs: nofree nounwind
declare !dbg !245 noundef i32 @printf(ptr noundef readonly captures(none), ...) local_unnamed_addr #1

; Function Attrs: nounwind
declare void @llvm.instrprof.callsite(ptr, i64, i32, i32, ptr) #5

; Function Attrs: nounwind
declare void @llvm.instrprof.increment(ptr, i64, i32, i32) #5

; Function Attrs: nounwind
declare void @llvm.instrprof.increment.step(ptr, i64, i32, i32, i64) #5

attributes #0 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #4 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }
attributes #6 = { cold nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7}
!llvm.ident = !{!8}
!llvm.errno.tbaa = !{!9}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "interpreter.c", directory: ".", checksumkind: CSK_MD5, checksum: "cda5ff98a3cdd92c10ed078e96497883")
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
!13 = distinct !DISubprogram(name: "trap", scope: !1, file: !1, line: 19, type: !14, scopeLine: 19, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!14 = !DISubroutineType(types: !15)
!15 = !{}
!16 = !{i64 4255214421102991306}
!17 = !DILocation(line: 20, column: 11, scope: !13)
!18 = !{!19, !19, i64 0}
!19 = !{!"p1 _ZTS8_IO_FILE", !20, i64 0}
!20 = !{!"any pointer", !11, i64 0}
!21 = !DILocation(line: 20, column: 3, scope: !13)
!22 = !DILocation(line: 21, column: 3, scope: !13, atomGroup: 1, atomRank: 1)
!23 = !DISubprogram(name: "fprintf", scope: !24, file: !24, line: 350, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
!24 = !DIFile(filename: "include/stdio.h", directory: "", checksumkind: CSK_MD5, checksum: "b5a90985555f47bfb88eff5a8f0f5b72")
!25 = distinct !DISubprogram(name: "compare", scope: !1, file: !1, line: 24, type: !14, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!26 = !{i64 -8201330618367245537}
!27 = !DILocation(line: 25, column: 20, scope: !25, atomGroup: 1, atomRank: 1)
!28 = !DILocation(line: 26, column: 15, scope: !25)
!29 = !DILocation(line: 26, column: 21, scope: !25, atomGroup: 3, atomRank: 3)
!30 = !DILocation(line: 26, column: 5, scope: !25, atomGroup: 3, atomRank: 1)
!31 = !DILocation(line: 27, column: 17, scope: !25, atomGroup: 5, atomRank: 2)
!32 = !DILocation(line: 27, column: 10, scope: !25, atomGroup: 5, atomRank: 1)
!33 = !DILocation(line: 27, column: 3, scope: !25, atomGroup: 4, atomRank: 1)
!34 = !DILocation(line: 0, scope: !25)
!35 = !DILocation(line: 28, column: 1, scope: !25, atomGroup: 6, atomRank: 1)
!36 = distinct !DISubprogram(name: "divide", scope: !1, file: !1, line: 30, type: !14, scopeLine: 30, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!37 = !{i64 -8275535420795798123}
!38 = !DILocation(line: 30, column: 78, scope: !36, atomGroup: 2, atomRank: 2)
!39 = !DILocation(line: 30, column: 71, scope: !36, atomGroup: 2, atomRank: 1)
!40 = !DILocation(line: 30, column: 89, scope: !36)
!41 = !DILocation(line: 30, column: 71, scope: !36)
!42 = !DILocation(line: 30, column: 97, scope: !36)
!43 = !DILocation(line: 30, column: 71, scope: !36, atomGroup: 1, atomRank: 2)
!44 = !DILocation(line: 30, column: 64, scope: !36, atomGroup: 1, atomRank: 1)
!45 = distinct !DISubprogram(name: "execute", scope: !1, file: !1, line: 32, type: !14, scopeLine: 32, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!46 = !{i64 -5079217527577178900}
!47 = !DILocation(line: 33, column: 57, scope: !45)
!48 = !DILocation(line: 34, column: 8, scope: !45)
!49 = !DILocation(line: 0, scope: !45)
!50 = !DILocation(line: 35, column: 17, scope: !45)
!51 = !DILocation(line: 35, column: 13, scope: !45, atomGroup: 4, atomRank: 2)
!52 = !DILocation(line: 35, column: 13, scope: !45, atomGroup: 4, atomRank: 1)
!53 = !DILocation(line: 36, column: 14, scope: !45, atomGroup: 5, atomRank: 2)
!54 = !DILocation(line: 36, column: 7, scope: !45, atomGroup: 5, atomRank: 1)
!55 = !DILocation(line: 37, column: 18, scope: !45)
!56 = !DILocation(line: 37, column: 27, scope: !45, atomGroup: 6, atomRank: 3)
!57 = !{!58, !11, i64 0}
!58 = !{!"", !11, i64 0, !11, i64 1}
!59 = !DILocation(line: 37, column: 18, scope: !45, atomGroup: 6, atomRank: 2)
!60 = !DILocation(line: 37, column: 54, scope: !45)
!61 = !DILocation(line: 37, column: 54, scope: !45, atomGroup: 7, atomRank: 3)
!62 = !{!58, !11, i64 1}
!63 = !DILocation(line: 37, column: 45, scope: !45, atomGroup: 7, atomRank: 2)
!64 = !DILocation(line: 38, column: 7, scope: !45, atomGroup: 8, atomRank: 2)
!65 = !DILocation(line: 39, column: 5, scope: !45, atomGroup: 9, atomRank: 1)
!66 = !DILocation(line: 42, column: 17, scope: !45, atomGroup: 13, atomRank: 2)
!67 = !DILocation(line: 42, column: 23, scope: !45, atomGroup: 12, atomRank: 1)
!68 = !DILocation(line: 42, column: 34, scope: !45, atomGroup: 14, atomRank: 1)
!69 = !DILocation(line: 43, column: 52, scope: !45, atomGroup: 15, atomRank: 2)
!70 = !DILocation(line: 43, column: 37, scope: !45, atomGroup: 16, atomRank: 2)
!71 = !DILocation(line: 43, column: 43, scope: !45, atomGroup: 15, atomRank: 1)
!72 = !DILocation(line: 43, column: 60, scope: !45, atomGroup: 17, atomRank: 1)
!73 = !DILocation(line: 44, column: 24, scope: !45, atomGroup: 18, atomRank: 2)
!74 = !DILocation(line: 44, column: 15, scope: !45)
!75 = !DILocation(line: 44, column: 22, scope: !45, atomGroup: 18, atomRank: 1)
!76 = !DILocation(line: 44, column: 39, scope: !45, atomGroup: 20, atomRank: 1)
!77 = !DILocation(line: 45, column: 19, scope: !45, atomGroup: 21, atomRank: 2)
!78 = !DILocation(line: 45, column: 23, scope: !45, atomGroup: 22, atomRank: 1)
!79 = !DILocation(line: 46, column: 35, scope: !45)
!80 = !DILocation(line: 46, column: 35, scope: !45, atomGroup: 23, atomRank: 2)
!81 = !DILocation(line: 46, column: 54, scope: !45, atomGroup: 24, atomRank: 2)
!82 = !DILocation(line: 46, column: 52, scope: !45, atomGroup: 24, atomRank: 1)
!83 = !DILocation(line: 46, column: 69, scope: !45, atomGroup: 25, atomRank: 1)
!84 = !DILocation(line: 47, column: 25, scope: !45)
!85 = !DILocation(line: 47, column: 25, scope: !45, atomGroup: 27, atomRank: 2)
!86 = !DILocation(line: 47, column: 17, scope: !45, atomGroup: 28, atomRank: 2)
!87 = !DILocation(line: 47, column: 23, scope: !45, atomGroup: 27, atomRank: 1)
!88 = !DILocation(line: 47, column: 45, scope: !45, atomGroup: 29, atomRank: 1)
!89 = !DILocation(line: 48, column: 42, scope: !45, atomGroup: 31, atomRank: 2)
!90 = !DILocation(line: 48, column: 38, scope: !45, atomGroup: 30, atomRank: 2)
!91 = !DILocation(line: 48, column: 17, scope: !45)
!92 = !DILocation(line: 48, column: 36, scope: !45, atomGroup: 30, atomRank: 1)
!93 = !DILocation(line: 48, column: 46, scope: !45, atomGroup: 32, atomRank: 1)
!94 = !DILocation(line: 49, column: 21, scope: !45)
!95 = !DILocation(line: 49, column: 39, scope: !45)
!96 = !DILocation(line: 49, column: 39, scope: !45, atomGroup: 33, atomRank: 2)
!97 = !DILocation(line: 49, column: 39, scope: !45, atomGroup: 33, atomRank: 1)
!98 = !DILocation(line: 49, column: 43, scope: !45, atomGroup: 34, atomRank: 1)
!99 = !DILocation(line: 50, column: 18, scope: !45, atomGroup: 35, atomRank: 2)
!100 = !DILocation(line: 50, column: 32, scope: !45)
!101 = !DILocation(line: 50, column: 29, scope: !45)
!102 = !DILocation(line: 50, column: 29, scope: !45, atomGroup: 36, atomRank: 2)
!103 = !DILocation(line: 50, column: 29, scope: !45, atomGroup: 36, atomRank: 1)
!104 = !DILocation(line: 50, column: 40, scope: !45, atomGroup: 37, atomRank: 1)
!105 = !DILocation(line: 51, column: 18, scope: !45, atomGroup: 38, atomRank: 2)
!106 = !DILocation(line: 51, column: 32, scope: !45)
!107 = !DILocation(line: 51, column: 29, scope: !45)
!108 = !DILocation(line: 51, column: 29, scope: !45, atomGroup: 39, atomRank: 2)
!109 = !DILocation(line: 51, column: 29, scope: !45, atomGroup: 39, atomRank: 1)
!110 = !DILocation(line: 51, column: 40, scope: !45, atomGroup: 40, atomRank: 1)
!111 = !DILocation(line: 52, column: 18, scope: !45, atomGroup: 41, atomRank: 2)
!112 = !DILocation(line: 52, column: 32, scope: !45)
!113 = !DILocation(line: 52, column: 29, scope: !45)
!114 = !DILocation(line: 52, column: 29, scope: !45, atomGroup: 42, atomRank: 2)
!115 = !DILocation(line: 52, column: 29, scope: !45, atomGroup: 42, atomRank: 1)
!116 = !DILocation(line: 52, column: 40, scope: !45, atomGroup: 43, atomRank: 1)
!117 = !DILocation(line: 54, column: 15, scope: !45, atomGroup: 44, atomRank: 2)
!118 = !DILocation(line: 54, column: 11, scope: !45)
!119 = !DILocation(line: 54, column: 18, scope: !45, atomGroup: 45, atomRank: 2)
!120 = !DILocation(line: 54, column: 18, scope: !45, atomGroup: 45, atomRank: 1)
!121 = !DILocation(line: 55, column: 16, scope: !45, atomGroup: 46, atomRank: 2)
!122 = !DILocation(line: 55, column: 9, scope: !45, atomGroup: 46, atomRank: 1)
!123 = !DILocation(line: 56, column: 31, scope: !45)
!124 = !DILocation(line: 56, column: 16, scope: !45, atomGroup: 47, atomRank: 2)
!125 = !DILocation(line: 56, column: 14, scope: !45, atomGroup: 47, atomRank: 1)
!126 = !DILocation(line: 57, column: 7, scope: !45, atomGroup: 48, atomRank: 1)
!127 = !DILocation(line: 58, column: 18, scope: !45, atomGroup: 49, atomRank: 2)
!128 = !DILocation(line: 58, column: 32, scope: !45)
!129 = !DILocation(line: 58, column: 29, scope: !45)
!130 = !DILocation(line: 58, column: 29, scope: !45, atomGroup: 50, atomRank: 2)
!131 = !DILocation(line: 58, column: 29, scope: !45, atomGroup: 50, atomRank: 1)
!132 = !DILocation(line: 58, column: 40, scope: !45, atomGroup: 51, atomRank: 1)
!133 = !DILocation(line: 59, column: 17, scope: !45, atomGroup: 52, atomRank: 2)
!134 = !DILocation(line: 59, column: 31, scope: !45)
!135 = !DILocation(line: 59, column: 28, scope: !45)
!136 = !DILocation(line: 59, column: 28, scope: !45, atomGroup: 53, atomRank: 2)
!137 = !DILocation(line: 59, column: 28, scope: !45, atomGroup: 53, atomRank: 1)
!138 = !DILocation(line: 59, column: 39, scope: !45, atomGroup: 54, atomRank: 1)
!139 = !DILocation(line: 60, column: 18, scope: !45, atomGroup: 55, atomRank: 2)
!140 = !DILocation(line: 60, column: 32, scope: !45)
!141 = !DILocation(line: 60, column: 29, scope: !45)
!142 = !DILocation(line: 60, column: 29, scope: !45, atomGroup: 56, atomRank: 2)
!143 = !DILocation(line: 60, column: 29, scope: !45, atomGroup: 56, atomRank: 1)
!144 = !DILocation(line: 60, column: 40, scope: !45, atomGroup: 57, atomRank: 1)
!145 = !DILocation(line: 61, column: 22, scope: !45)
!146 = !DILocation(line: 61, column: 22, scope: !45, atomGroup: 58, atomRank: 2)
!147 = !DILocation(line: 61, column: 22, scope: !45, atomGroup: 58, atomRank: 1)
!148 = !DILocation(line: 61, column: 35, scope: !45, atomGroup: 59, atomRank: 1)
!149 = !DILocation(line: 62, column: 22, scope: !45)
!150 = !DILocation(line: 62, column: 22, scope: !45, atomGroup: 60, atomRank: 2)
!151 = !DILocation(line: 62, column: 22, scope: !45, atomGroup: 60, atomRank: 1)
!152 = !DILocation(line: 62, column: 35, scope: !45, atomGroup: 61, atomRank: 1)
!153 = !DILocation(line: 63, column: 25, scope: !45)
!154 = !DILocation(line: 63, column: 24, scope: !45, atomGroup: 62, atomRank: 2)
!155 = !DILocation(line: 63, column: 22, scope: !45, atomGroup: 62, atomRank: 1)
!156 = !DILocation(line: 63, column: 33, scope: !45, atomGroup: 63, atomRank: 1)
!157 = !DILocation(line: 64, column: 44, scope: !45, atomGroup: 64, atomRank: 2)
!158 = !DILocation(line: 64, column: 73, scope: !45)
!159 = !DILocation(line: 64, column: 81, scope: !45)
!160 = !DILocation(line: 64, column: 57, scope: !45, atomGroup: 65, atomRank: 2)
!161 = !DILocation(line: 64, column: 55, scope: !45, atomGroup: 65, atomRank: 1)
!162 = !DILocation(line: 64, column: 90, scope: !45, atomGroup: 66, atomRank: 1)
!163 = !DILocation(line: 65, column: 30, scope: !45, atomGroup: 68, atomRank: 1)
!164 = !DILocation(line: 66, column: 27, scope: !45, atomGroup: 69, atomRank: 2)
!165 = !DILocation(line: 66, column: 23, scope: !45)
!166 = !DILocation(line: 66, column: 23, scope: !45, atomGroup: 70, atomRank: 2)
!167 = !DILocation(line: 66, column: 23, scope: !45, atomGroup: 70, atomRank: 1)
!168 = !DILocation(line: 67, column: 32, scope: !45, atomGroup: 73, atomRank: 2)
!169 = !DILocation(line: 67, column: 28, scope: !45)
!170 = !DILocation(line: 67, column: 28, scope: !45, atomGroup: 74, atomRank: 2)
!171 = !DILocation(line: 67, column: 27, scope: !45, atomGroup: 74, atomRank: 1)
!172 = !DILocation(line: 68, column: 21, scope: !45, atomGroup: 77, atomRank: 2)
!173 = !DILocation(line: 68, column: 14, scope: !45, atomGroup: 77, atomRank: 1)
!174 = !DILocation(line: 70, column: 3, scope: !45)
!175 = !DILocation(line: 38, column: 7, scope: !45, atomGroup: 8, atomRank: 1)
!176 = !DILocation(line: 71, column: 1, scope: !45, atomGroup: 79, atomRank: 1)
!177 = distinct !DISubprogram(name: "check_program", scope: !1, file: !1, line: 73, type: !14, scopeLine: 73, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!178 = !{i64 8173927640922550626}
!179 = !DILocation(line: 74, column: 8, scope: !177)
!180 = !DILocation(line: 74, scope: !177, atomGroup: 1, atomRank: 1)
!181 = !DILocation(line: 74, column: 23, scope: !177, atomGroup: 2, atomRank: 1)
!182 = !DILocation(line: 74, column: 3, scope: !177, atomGroup: 3, atomRank: 1)
!183 = !DILocation(line: 75, column: 9, scope: !177)
!184 = !DILocation(line: 75, column: 18, scope: !177)
!185 = !DILocation(line: 75, column: 25, scope: !177, atomGroup: 4, atomRank: 2)
!186 = !DILocation(line: 75, column: 33, scope: !177, atomGroup: 4, atomRank: 1)
!187 = !DILocation(line: 75, column: 45, scope: !177)
!188 = !DILocation(line: 75, column: 36, scope: !177)
!189 = !DILocation(line: 75, column: 53, scope: !177, atomGroup: 5, atomRank: 2)
!190 = !DILocation(line: 75, column: 33, scope: !177, atomGroup: 5, atomRank: 1)
!191 = !DILocation(line: 76, column: 14, scope: !177, atomGroup: 6, atomRank: 2)
!192 = !DILocation(line: 76, column: 7, scope: !177, atomGroup: 6, atomRank: 1)
!193 = !DILocation(line: 77, column: 18, scope: !177)
!194 = !DILocation(line: 77, column: 33, scope: !177, atomGroup: 7, atomRank: 1)
!195 = !DILocation(line: 77, column: 77, scope: !177)
!196 = !DILocation(line: 77, column: 85, scope: !177, atomGroup: 9, atomRank: 2)
!197 = !DILocation(line: 77, column: 65, scope: !177, atomGroup: 9, atomRank: 1)
!198 = !DILocation(line: 78, column: 14, scope: !177, atomGroup: 10, atomRank: 2)
!199 = !DILocation(line: 78, column: 7, scope: !177, atomGroup: 10, atomRank: 1)
!200 = !DILocation(line: 74, column: 35, scope: !177, atomGroup: 11, atomRank: 2)
!201 = !DILocation(line: 74, column: 3, scope: !177)
!202 = distinct !{!202, !201, !203, !204}
!203 = !DILocation(line: 79, column: 3, scope: !177)
!204 = !{!"llvm.loop.mustprogress"}
!205 = !DILocation(line: 81, column: 1, scope: !177, atomGroup: 14, atomRank: 1)
!206 = distinct !DISubprogram(name: "run_program", scope: !1, file: !1, line: 83, type: !14, scopeLine: 83, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!207 = !{i64 6865546930027403228}
!208 = !DILocation(line: 84, column: 3, scope: !206)
!209 = !DILocation(line: 84, column: 11, scope: !206)
!210 = !DILocation(line: 84, column: 21, scope: !206)
!211 = !DILocation(line: 84, column: 32, scope: !206, atomGroup: 1, atomRank: 1)
!212 = !DILocation(line: 85, column: 7, scope: !206)
!213 = !DILocation(line: 85, column: 35, scope: !206, atomGroup: 2, atomRank: 2)
!214 = !DILocation(line: 85, column: 39, scope: !206, atomGroup: 2, atomRank: 1)
!215 = !DILocation(line: 85, column: 42, scope: !206)
!216 = !DILocation(line: 85, column: 66, scope: !206, atomGroup: 3, atomRank: 2)
!217 = !DILocation(line: 85, column: 39, scope: !206, atomGroup: 3, atomRank: 1)
!218 = !DILocation(line: 87, column: 10, scope: !206)
!219 = !DILocation(line: 87, column: 10, scope: !206, atomGroup: 5, atomRank: 3)
!220 = !DILocation(line: 87, column: 10, scope: !206, atomGroup: 5, atomRank: 2)
!221 = !DILocation(line: 87, column: 3, scope: !206, atomGroup: 5, atomRank: 1)
!222 = !DILocation(line: 0, scope: !206)
!223 = !DILocation(line: 88, column: 1, scope: !206)
!224 = !DILocation(line: 88, column: 1, scope: !206, atomGroup: 6, atomRank: 1)
!225 = distinct !DISubprogram(name: "count_primes", scope: !1, file: !1, line: 92, type: !14, scopeLine: 92, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!226 = !{i64 -2601276009745190922}
!227 = !DILocation(line: 103, column: 10, scope: !225, atomGroup: 1, atomRank: 2)
!228 = !DILocation(line: 103, column: 3, scope: !225, atomGroup: 1, atomRank: 1)
!229 = distinct !DISubprogram(name: "sum_random_bytes", scope: !1, file: !1, line: 107, type: !14, scopeLine: 107, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!230 = !{i64 -1984224127400939903}
!231 = !DILocation(line: 115, column: 10, scope: !229, atomGroup: 1, atomRank: 2)
!232 = !DILocation(line: 115, column: 3, scope: !229, atomGroup: 1, atomRank: 1)
!233 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 118, type: !14, scopeLine: 118, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, keyInstructions: true)
!234 = !{i64 -2624081020897602054}
!235 = !DILocation(line: 119, column: 20, scope: !233, atomGroup: 1, atomRank: 2)
!236 = !DILocation(line: 119, column: 47, scope: !233, atomGroup: 2, atomRank: 2)
!237 = !DILocation(line: 120, column: 14, scope: !233, atomGroup: 3, atomRank: 2)
!238 = !DILocation(line: 120, column: 18, scope: !233, atomGroup: 3, atomRank: 1)
!239 = !DILocation(line: 122, column: 69, scope: !233)
!240 = !DILocation(line: 122, column: 82, scope: !233)
!241 = !DILocation(line: 122, column: 3, scope: !233)
!242 = !DILocation(line: 123, column: 3, scope: !233, atomGroup: 6, atomRank: 1)
!243 = !DILocation(line: 0, scope: !233)
!244 = !DILocation(line: 124, column: 1, scope: !233, atomGroup: 7, atomRank: 1)
!245 = !DISubprogram(name: "printf", scope: !24, file: !24, line: 356, type: !14, flags: DIFlagPrototyped, spFlags: DISPFlagOptimized)
