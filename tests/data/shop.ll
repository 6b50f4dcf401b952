; Two roots call one function, whose branch goes one way from each.
source_filename = "shop.c"

define void @serve(i1 %a, i1 %b) !guid !1 {
entry:
  call void @llvm.instrprof.increment(ptr @serve, i64 0, i32 1, i32 0)
  call void @llvm.instrprof.callsite(ptr @serve, i64 0, i32 2, i32 0, ptr @_ZN4shop8classifyEb)
  call i32 @_ZN4shop8classifyEb(i1 %a)
  call void @llvm.instrprof.callsite(ptr @serve, i64 0, i32 2, i32 1, ptr @_ZN4shop8classifyEb)
  call i32 @_ZN4shop8classifyEb(i1 %b)
  ret void
}

define void @batch(ptr %step) personality ptr @personality !guid !2 {
entry:
  call void @llvm.instrprof.increment(ptr @batch, i64 0, i32 2, i32 0)
  call void @llvm.instrprof.callsite(ptr @batch, i64 0, i32 1, i32 0, ptr %step)
  invoke i32 %step(i1 false) to label %done unwind label %failed
done:
  ret void
failed:
  %exception = landingpad { ptr, i32 } cleanup
  call void @llvm.instrprof.increment(ptr @batch, i64 0, i32 2, i32 1)
  resume { ptr, i32 } %exception
}

define i32 @_ZN4shop8classifyEb(i1 %is_cheap) !guid !3 {
entry:
  call void @llvm.instrprof.increment(ptr @_ZN4shop8classifyEb, i64 0, i32 2, i32 0)
  br i1 %is_cheap, label %cheap, label %"<dear> & \22rare\22"
cheap:
  call void @llvm.instrprof.increment(ptr @_ZN4shop8classifyEb, i64 0, i32 2, i32 1)
  br label %done
"<dear> & \22rare\22":
  %price = add i32 1, 2
  br label %done
done:
  ret i32 0
}

define void @unused() !guid !4 {
  call void @llvm.instrprof.increment(ptr @unused, i64 0, i32 1, i32 0)
  ret void
}

declare i32 @personality(...)

!1 = !{i64 1}
!2 = !{i64 2}
!3 = !{i64 3}
!4 = !{i64 4}
