#!/usr/bin/env bash
# Rebuilds the profiles that the tests cannot make with LLVM 22 alone. Needs each tool below on PATH
# under its versioned name, the compilers' profile runtimes, LLVM 19's headers, and a 32-bit C
# library. Debian and conda-forge have them between them. Raw profiles hold addresses, so their
# bytes change from run to run.
set -euo pipefail
cd "$(dirname "$0")"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
rm -rf raw indexed contextual
mkdir raw indexed contextual

# run NAME RELEASE FLAG...: a raw profile, and what that release's llvm-profdata reads in it.
run() {
  # A bare file name keeps this machine's paths out of the local functions' names.
  "clang-$2" -O1 -fprofile-generate "${@:3}" dice.c -o "$scratch/dice"
  LLVM_PROFILE_FILE="raw/$1.profraw" "$scratch/dice"
  "llvm-profdata-$2" merge --text "raw/$1.profraw" -o "raw/$1.proftext"
}

run v7 13
run v8 14
run v8-32bit 14 -m32
run v9 18
run v10 19
run v10-32bit 22 -m32
clang-23 -O1 -fprofile-generate dice.c -o "$scratch/dice"
LLVM_PROFILE_FILE=raw/v11.profraw "$scratch/dice"

for pair in 5:9 6:11 7:14 8:15 9:16 10:17 11:18 12:19 13:22; do
  "llvm-profdata-${pair#*:}" merge raw/v10.proftext -o "indexed/v${pair%:*}.profdata"
done

llvm-ctxprof-util-20 fromYAML --input calls.json --output contextual/llvm20.ctxprofdata
llvm-ctxprof-util-20 toYAML --input contextual/llvm20.ctxprofdata --output contextual/llvm20.yaml
clang++-19 -I"$(llvm-config-19 --includedir)" calls.cpp -L"$(llvm-config-19 --libdir)" -lLLVM \
  -o "$scratch/calls"
"$scratch/calls" > contextual/llvm19.ctxprofdata
