; The spellings of LLVM 8 to 14.

%pair = type { i32, %pair* }
@text = private unnamed_addr constant [2 x i8] c"a\00"

declare void @stop(i32) #0
declare i32 @strcmp(i8* nocapture, i8* nocapture)
declare i32 @memcmp(...)

attributes #0 = { noreturn }

define void @pointers(%pair*, void (i32)**, [2 x i8] addrspace(1)*, <{ i8 }>*) {
  %5 = icmp eq %pair* %0, null
  br i1 %5, label %6, label %out

; <label>:6:
  %7 = icmp ne void (i32)** %1, null
  br i1 %7, label %8, label %out

; <label>:8:
  %9 = icmp eq [2 x i8] addrspace(1)* %2, null
  br i1 %9, label %10, label %out

; <label>:10:
  %11 = icmp ne <{ i8 }>* %3, null
  br i1 %11, label %12, label %out

; <label>:12:
  ret void
out:
  ret void
}

define void @calls(i8* %p) {
  %a = call i32 @strcmp(i8* %p, i8* getelementptr inbounds ([2 x i8], [2 x i8]* @text, i64 0, i64 0))
  %same = icmp eq i32 %a, 7
  br i1 %same, label %cast, label %out
cast:
  %b = call i32 bitcast (i32 (...)* @memcmp to i32 (i8*, i8*, i64)*)(i8* %p, i8* %p, i64 1)
  %less = icmp slt i32 %b, 0
  br i1 %less, label %last, label %out
last:
  br i1 %same, label %fail, label %out
fail:
  call void bitcast (void (i32)* @stop to void ()*)()
  unreachable
out:
  ret void
}

define void @reset(i8* %start) {
entry:
  br label %loop
loop:
  %p = phi i8* [ %start, %entry ], [ %p, %keep ], [ getelementptr inbounds ([2 x i8], [2 x i8]* @text, i64 0, i64 0), %fill ]
  %empty = icmp eq i8* %p, null
  br i1 %empty, label %fill, label %keep
fill:
  br label %loop
keep:
  br label %loop
}
