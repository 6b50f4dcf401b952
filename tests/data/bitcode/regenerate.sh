#!/usr/bin/env bash
# Rebuilds the bitcode that the tests cannot make with LLVM 22 alone. Needs llvm-as-15 to llvm-as-21
# and clang-23 on PATH. Debian and conda-forge have them between them.
set -euo pipefail
cd "$(dirname "$0")"

for release in {15..21}; do
  "llvm-as-$release" portable.ll -o "portable$release.bc"
done
clang-23 --target=x86_64-linux-gnu -c -emit-llvm -Xclang -disable-llvm-passes bytes.ll -o bytes23.bc
llvm-as-15 retired.ll -o retired15.bc
llvm-as-15 -opaque-pointers=0 typed.ll -o typed15.bc
