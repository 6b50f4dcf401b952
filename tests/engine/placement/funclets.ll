; Windows exceptions. Pads that several invokes unwind to have critical edges that cannot be split.
source_filename = "C:\\work\\funclets.cpp"
target triple = "x86_64-pc-windows-msvc"

declare i32 @__CxxFrameHandler3(...)
declare void @work(i32)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

; Two invokes share a cleanup, and both lead on to the return, so one edge into it is left over.
define void @shared_cleanup(i1 %which) personality ptr @__CxxFrameHandler3 {
start:
  br i1 %which, label %left, label %right
left:
  invoke void @work(i32 1) to label %done unwind label %tidy
right:
  invoke void @work(i32 2) to label %done unwind label %tidy
tidy:
  %stage = phi i32 [ 1, %left ], [ 2, %right ]
  %pad = cleanuppad within none []
  call void @work(i32 %stage) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}

define internal i32 @"?nested@@YAHXZ"(ptr %call, ptr %bytes, i64 %size) personality ptr @__CxxFrameHandler3 {
start:
  invoke void %call() to label %second unwind label %outer
second:
  invoke void @work(i32 0) to label %done unwind label %outer
outer:
  %choice = catchswitch within none [label %first_handler, label %last_handler] unwind label %tidy
first_handler:
  %caught = catchpad within %choice [ptr null, i32 64, ptr null]
  call void %call() [ "funclet"(token %caught) ]
  invoke void @work(i32 1) [ "funclet"(token %caught) ] to label %handled unwind label %inner
inner:
  %inner_choice = catchswitch within %caught [label %inner_handler] unwind label %tidy
inner_handler:
  %inner_caught = catchpad within %inner_choice [ptr null, i32 64, ptr null]
  call void @llvm.memcpy.p0.p0.i64(ptr %bytes, ptr %call, i64 %size, i1 false)
  catchret from %inner_caught to label %resumed
resumed:
  call void @llvm.memcpy.p0.p0.i64(ptr %bytes, ptr %call, i64 %size, i1 false)
  br label %handled
handled:
  catchret from %caught to label %after
last_handler:
  %other = catchpad within %choice [ptr null, i32 64, ptr null]
  catchret from %other to label %done
after:
  call void @llvm.memcpy.p0.p0.i64(ptr %bytes, ptr %call, i64 %size, i1 false)
  br label %done
tidy:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret i32 0
}
