source_filename = "loop.c"

define i32 @one(i32 %n) alwaysinline {
  call void @llvm.instrprof.increment(ptr @one, i64 1, i32 1, i32 0)
  ret i32 1
}

define i32 @two(i32 %n) {
  call void @llvm.instrprof.increment(ptr @two, i64 1, i32 1, i32 0)
  ret i32 2
}

define i32 @run(ptr %pointers, i32 %limit) noinline {
entry:
  call void @llvm.instrprof.increment(ptr @run, i64 2, i32 2, i32 0)
  br label %head

head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %limit
  br i1 %more, label %body, label %done

body:
  call void @llvm.instrprof.increment(ptr @run, i64 2, i32 2, i32 1)
  %slot = getelementptr ptr, ptr %pointers, i32 %i
  %f = load ptr, ptr %slot
  call void @llvm.instrprof.callsite(ptr @run, i64 2, i32 1, i32 0, ptr %f)
  %step = call i32 %f(i32 %i)
  %next = add i32 %i, %step
  br label %head

done:
  ret i32 %i
}

define i32 @serve(ptr %these, ptr %those) {
  call void @llvm.instrprof.increment(ptr @serve, i64 3, i32 1, i32 0)
  call void @llvm.instrprof.callsite(ptr @serve, i64 3, i32 2, i32 0, ptr @run)
  %a = call i32 @run(ptr %these, i32 12)
  call void @llvm.instrprof.callsite(ptr @serve, i64 3, i32 2, i32 1, ptr @run)
  %b = call i32 @run(ptr %those, i32 11)
  ret i32 %b
}

declare void @llvm.instrprof.increment(ptr, i64, i32, i32)
declare void @llvm.instrprof.callsite(ptr, i64, i32, i32, ptr)
