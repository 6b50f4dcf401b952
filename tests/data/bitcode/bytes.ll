; What LLVM 23 has added, spelt as it prints it.
target triple = "x86_64-unknown-linux-gnu"

define b8 @f(b8 %x, ptr %p, i1 %c) {
entry:
  store b32 0, ptr %p, align 4
  store b128 -5, ptr %p, align 4
  store b1 -1, ptr %p, align 1
  store <2 x b8> <b8 1, b8 2>, ptr %p, align 2
  store <2 x b8> splat (b8 -56), ptr %p, align 2
  %a = atomicrmw fmaximumnum ptr %p, float 1.000000e+00 monotonic, align 4
  %b = atomicrmw elementwise add ptr %p, <2 x i32> splat (i32 1) monotonic, align 8
  %u = uitofp nnan nneg i8 3 to float
  %v = sitofp nsz i8 3 to float
  %i = bitcast b8 %x to i8
  %r = select i1 %c, b8 %x, b8 -3
  ret b8 %r
}
