; One function for each rule. In those named even_*, and in no others, every branch stays even.

declare i32 @personality(...)
declare void @work()
declare void @rare() #0
declare void @stop(i32) noreturn
declare void @"needs quotes"() cold
declare coldcc void @convention() "cold" section "cold"
declare void @llvm.trap()
declare void @llvm.experimental.deoptimize.isVoid(...)
declare i32 @strcmp(ptr, ptr)
declare range(i32 -1, 2) i32 @"\01memcmp"(ptr captures(none), ptr, i64 noundef)
declare i32 @strncmp(...)
@alias = alias void (), ptr @defined_rare

attributes #0 = { nounwind memory(argmem: read) cold "key"="value" }
attributes #1 = { noreturn }

define void @defined_rare(i1 %c) cold !prof !{!"function_entry_count", i64 -2} {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %out
out:
  ret void
}

; Weights

define void @expected(i1 %c) !prof !{!"function_entry_count", i64 7, i64 123} {
  br i1 %c, label %a, label %b, !prof !{!"branch_weights", !"expected", i32 2000, i32 1}
a:
  ret void
b:
  ret void
}

define void @weights_past_32_bits(i32 %x) !prof !{!"function_entry_count", i64 -1} {
  switch i32 %x, label %a [ i32 0, label %b
                            i32 1, label %a ], !prof !{!"branch_weights", i32 -1, i32 -5, i32 1}
a:
  ret void
b:
  ret void
}

define void @even_with_zero_weights(i32 %x) !prof !{!"synthetic_function_entry_count", i64 9} {
  %c = icmp eq i32 %x, 0
  br i1 %c, label %a, label %b, !prof !{!"branch_weights", i32 0, i32 0}
a:
  ret void
b:
  ret void
}

define void @unknown_weights(i32 %x) !prof !{!"unknown", !"pass"} {
  %c = icmp eq i32 %x, 0
  br i1 %c, label %a, label %b, !prof !{!"unknown", !"pass"}
a:
  ret void
b:
  ret void
}

define void @capped(i32 %x) !prof !{!"function_entry_count", i64 0} {
  switch i32 %x, label %never [ i32 0, label %a
                                i32 1, label %b ], !prof !{!"branch_weights", i32 50, i32 3, i32 8}
a:
  switch i32 %x, label %never [ i32 0, label %b
                                i32 1, label %c ], !prof !{!"branch_weights", i32 50, i32 0, i32 0}
b:
  ret void
c:
  ret void
never:
  unreachable
}

define void @even_when_nothing_can_run(i1 %c) {
  br i1 %c, label %a, label %b, !prof !{!"branch_weights", i32 50, i32 3}
a:
  unreachable
b:
  unreachable
}

define void @other_terminators(ptr %p) {
  indirectbr ptr %p, [label %a, label %b], !prof !{!"branch_weights", i32 1, i32 3}
a:
  callbr void asm "", "!i"() to label %b [label %c], !prof !{!"branch_weights", i32 9, i32 2}
b:
  ret void
c:
  ret void
}

; Rare blocks

define void @cold_calls(i32 %x, ptr %p) {
  switch i32 %x, label %out [ i32 0, label %group
                              i32 1, label %site
                              i32 2, label %quoted
                              i32 3, label %defined
                              i32 4, label %aliased
                              i32 5, label %lookalike
                              i32 6, label %trap ]
group:
  tail call void @rare()
  br label %out
site:
  call void %p() #0
  br label %out
quoted:
  call void @"needs\20quotes"()
  br label %out
defined:
  call void @defined_rare(i1 true)
  br label %out
aliased:
  call void @alias()
  br label %out
lookalike:
  call coldcc void @convention() [ "cold"(ptr @rare) ]
  br label %out
trap:
  call void @llvm.trap()
  br label %out
out:
  ret void
}

define void @dead_ends(i32 %x) {
  switch i32 %x, label %out [ i32 0, label %bare
                              i32 1, label %declared
                              i32 2, label %site
                              i32 3, label %deoptimized
                              i32 4, label %trap ]
bare:
  call void @rare()
  unreachable
declared:
  call void @stop(i32 1)
  call void @work()
  unreachable
site:
  call void asm sideeffect "ud2", ""() #1
  unreachable
deoptimized:
  call void (...) @llvm.experimental.deoptimize.isVoid() [ "deopt"() ]
  ret void
trap:
  call void @llvm.trap()
  unreachable
out:
  ret void
}

define void @rarity_spreads_over_a_loop(i1 %c) {
  br i1 %c, label %before, label %out
before:
  br label %loop
loop:
  br i1 %c, label %loop, label %after
after:
  call void @rare()
  br label %out
out:
  ret void
}

define void @invokes(i1 %c) personality ptr @personality {
  br i1 %c, label %a, label %b
a:
  invoke void @rare() to label %out unwind label %pad, !prof !{!"branch_weights", i32 40}
b:
  invoke void @work() to label %out unwind label %pad, !prof !{!"branch_weights", i32 40, i32 2}
pad:
  %from = phi i32 [ 0, %a ], [ 1, %b ]
  %thrown = landingpad { ptr, i32 }
          cleanup
  resume { ptr, i32 } %thrown
out:
  ret void
}

define void @funclets() personality ptr @personality {
  invoke void @work() to label %out unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %first, label %second] unwind label %cleanup
first:
  %one = catchpad within %switch []
  catchret from %one to label %out
second:
  %two = catchpad within %switch []
  unreachable
cleanup:
  %three = cleanuppad within none []
  cleanupret from %three unwind to caller
out:
  ret void
}

; Comparisons

define void @even_on_one_bit(i32 %x) {
  %hoisted = bitcast i32 -2147483648 to i32
  %bit = and i32 %x, %hoisted
  %c = icmp eq i32 %bit, 0
  br i1 %c, label %a, label %b
a:
  ret void
b:
  ret void
}

define void @two_bits(i32 %x) {
  %hoisted = bitcast i32 0 to i32
  %bits = and i32 %x, 6
  %"the test" = icmp samesign eq i32 %bits, %hoisted
  br i1 %"the test", label %a, label %b
a:
  ret void
b:
  ret void
}

define void @orderings(ptr %p) {
  %1 = call i32 @strcmp(ptr nonnull dereferenceable(1) %p, ptr %p)
  %2 = icmp eq i32 %1, 5
  br i1 %2, label %3, label %out
3:
  %4 = tail call noundef i32 @"\01memcmp"(ptr %p, ptr @work, i64 3)
  %5 = icmp ne i32 %4, 5
  br i1 %5, label %6, label %out
6:
  %7 = call i32 (...) @strncmp(ptr %p, ptr %p, i64 3)
  %8 = icmp ne i32 %7, 5
  br i1 %8, label %9, label %out
9:
  ret void
out:
  ret void
}

define void @even_on_the_sign_of_an_ordering(ptr %p) {
  %order = call i32 @strcmp(ptr %p, ptr %p)
  %c = icmp slt i32 %order, 0
  br i1 %c, label %a, label %b
a:
  ret void
b:
  ret void
}

define void @even_when_called_as_another_type(ptr %p) {
  %order = call i32 (ptr, ptr, i64, ...) @strncmp(ptr %p, ptr %p, i64 3)
  %c = icmp eq i32 %order, 5
  br i1 %c, label %a, label %b
a:
  ret void
b:
  ret void
}

define void @invoked_ordering(ptr %p) personality ptr @personality {
  %order = invoke i32 @strcmp(ptr %p, ptr %p) to label %test unwind label %pad
test:
  %c = icmp slt i32 %order, 0
  br i1 %c, label %a, label %b
pad:
  landingpad i32 cleanup
  ret void
a:
  ret void
b:
  ret void
}

define void @even_where_nothing_leads(i32 %x) {
  ret void
island:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %island, label %shore, !prof !{!"branch_weights", i32 1, i32 9}
shore:
  unreachable
}

; Loops

define void @reset_to_the_limit() {
  br label %loop
loop:
  %p = phi ptr [ null, %0 ], [ getelementptr inbounds (i64, ptr @work, i32 1), %loop ]
  %c = icmp eq ptr %p, getelementptr inbounds (i64, ptr @work, i32 1)
  br i1 %c, label %out, label %loop
out:
  ret void
}

define void @endless(i1 %c) {
  br i1 %c, label %spin, label %a, !prof !{!"branch_weights", i32 1, i32 9}
spin:
  br label %spin
a:
  br i1 %c, label %a, label %b, !prof !{!"branch_weights", i32 1, i32 0}
b:
  ret void
}

define void @two_entries(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br i1 %c, label %b, label %out
b:
  br label %a
out:
  ret void
}

define void @recorded_headers(i32 %x, i1 %c) !prof !{!"function_entry_count", i64 10} {
  switch i32 %x, label %a [ i32 0, label %b
                            i32 1, label %unrecorded ]
a:
  br i1 %c, label %b, label %out, !irr_loop !{!"loop_header_weight", i64 700}
b:
  br label %unrecorded, !irr_loop !{!"loop_header_weight", i64 30}
unrecorded:
  br label %a
out:
  ret void
}

define void @an_entry_that_heads_a_loop_within_a_loop(i1 %c) {
  br label %outer
outer:
  br i1 %c, label %a, label %b
a:
  br i1 %c, label %a, label %b
b:
  br i1 %c, label %a, label %latch
latch:
  br i1 %c, label %outer, label %out
out:
  ret void
}

define void @irreducible_within_irreducible(i1 %c) {
  br i1 %c, label %a, label %b
a:
  br i1 %c, label %inner1, label %inner2
inner1:
  br i1 %c, label %inner2, label %b
inner2:
  br i1 %c, label %inner1, label %out
b:
  br label %a
out:
  ret void
}
