; An interpreter with computed jumps, a coroutine, assembly that jumps, and landing pads.
source_filename = "jumps.c"
target triple = "arm64-apple-macosx14.0.0"

@table = constant [2 x ptr] [ptr blockaddress(@interpret, %add), ptr blockaddress(@interpret, %halt)]
@decoy = constant [28 x i8] c"blockaddress(@interpret, %9)"

declare i32 @__gxx_personality_v0(...)
declare void @work()
declare i8 @llvm.coro.suspend(token, i1)

define ptr @elsewhere() {
  ret ptr blockaddress(@interpret, %halt)
}

define i32 @interpret(ptr %code, i1 %quick, i32 %kind) {
start:
  %first = select i1 %quick, ptr blockaddress(@interpret, %add), ptr blockaddress(@interpret, %halt)
  switch i32 %kind, label %dispatch [ i32 0, label %add
                                      i32 1, label %add
                                      i32 2, label %halt ]
dispatch:
  %total = phi i32 [ 0, %start ], [ %merge, %add ]
  %next = phi ptr [ %first, %start ], [ %then, %add ]
  indirectbr ptr %next, [label %add, label %halt]
add:
  %ind = phi i32 [ 1, %start ], [ %total, %dispatch ], [ 1, %start ], [ %merge, %add ]
  %then = phi ptr [ %code, %start ], [ blockaddress(@interpret, %halt), %dispatch ], [ %code, %start ], [ %then, %add ]
  %scale = phi nnan float [ 1.0, %start ], [ 2.0, %dispatch ], [ 1.0, %start ], [ %scale, %add ]
  %merge = add i32 %ind, 1
  %again = icmp ult i32 %merge, 9
  br i1 %again, label %add, label %dispatch
halt:
  ret i32 0
}

define void @coroutine(i1 %again) presplitcoroutine {
start:
  br label %wait
wait:
  %why = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %why, label %suspend [ i8 0, label %resume
                                   i8 1, label %destroy ]
resume:
  br i1 %again, label %wait, label %destroy
destroy:
  call void @work()
  br label %suspend
suspend:
  ret void
}

define i32 @assembly(i1 %skip) {
start:
  br i1 %skip, label %taken, label %jump
jump:
  call void asm sideeffect "nop", ""()
  callbr void asm "", "!i"() to label %fell [label %taken]
fell:
  br i1 %skip, label %taken, label %jump
taken:
  %how = phi i32 [ 0, %start ], [ 1, %jump ], [ 2, %fell ]
  ret i32 %how
}

; The second pad unwinds to the first, and the first to itself.
define void @pads(ptr %call) personality ptr @__gxx_personality_v0 {
start:
  invoke void %call() to label %more unwind label %retry
more:
  invoke void @work() to label %done unwind label %late
late:
  %lately = landingpad { ptr, i32 } cleanup
  invoke void @work() to label %done unwind label %retry
retry:
  %caught = landingpad { ptr, i32 }
          catch ptr null
  invoke void @work() to label %done unwind label %retry
done:
  ret void
}
