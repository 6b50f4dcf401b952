; Pointers that have types, which LLVM 15 and 16 write if they are asked to.
source_filename = "typed.c"

%node = type { %node*, i32 }

@__profn_next = private constant [4 x i8] c"next"

declare void @llvm.instrprof.increment(i8*, i64, i32, i32)
declare void @old(...)

define i32 @next(%node* %n) {
  call void @llvm.instrprof.increment(i8* getelementptr inbounds ([4 x i8], [4 x i8]* @__profn_next, i32 0, i32 0), i64 5, i32 1, i32 0)
  %slot = alloca i32, align 4
  %field = getelementptr inbounds %node, %node* %n, i64 0, i32 1
  %bytes = bitcast i32* %field to i8*
  call void bitcast (void (...)* @old to void (i8*)*)(i8* %bytes)
  %value = load i32, i32* %field, align 4
  ret i32 %value
}
