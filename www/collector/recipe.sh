# 1. With clang 22 or 23, count every call under run(), and keep the IR.
clang -O2 -gline-tables-only -fno-discard-value-names -c app.c \
  -mllvm -profile-context-root=run \
  -mllvm -print-after=ctx-instr-gen 2> app.ll

# 2. Link with irheat's collector and LLVM's runtime.
clang++ -O2 -pthread app.o irheat_collector.cpp -o app \
  "$(clang -print-runtime-dir)"/libclang_rt.ctx_profile*.a

# 3. Run it. It writes irheat-profile.json as it exits.
./app
