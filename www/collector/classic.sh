# 1. With clang 17 or later, add exact counters, and keep the IR.
clang -O2 -gline-tables-only -fno-discard-value-names app.c -o app \
  -fprofile-generate -grecord-command-line \
  -fprofile-update=atomic -mllvm -do-counter-promotion=false \
  -mllvm -print-after=pgo-instr-gen,ctx-instr-gen 2> app.ll

# 2. Run it. It writes app.profraw as it exits.
LLVM_PROFILE_FILE=app.profraw ./app
