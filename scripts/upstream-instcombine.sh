#!/usr/bin/env bash
# Holds `irheat forward-constants` to LLVM 22's InstCombine on LLVM's own tests: each function must
# be left with as many allocas by both, and our output must verify. Needs LLVM 22's tools on PATH.
set -euo pipefail
shopt -s nullglob

if (($# != 2)); then
  echo "Usage: $0 IRHEAT FOLDER  (FOLDER holds tests from LLVM's test/Transforms/InstCombine)" >&2
  exit 2
fi
irheat=$1
tests=$2

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0
failed=0

# Each function's name and its number of allocas, from IR as LLVM prints it.
count_allocas() {
  awk '/^define / { match($0, /@[^(]*/); name = substr($0, RSTART, RLENGTH); count = 0 }
    / = alloca / { count++ }
    /^}/ { print name, count }' "$1"
}

compare() {
  local test=$1
  opt -S -passes=instcombine "$test" -o "$scratch/llvm.ll" &&
    "$irheat" forward-constants "$test" -o "$scratch/output.ll" 2> "$scratch/messages" &&
    opt -S -passes=verify "$scratch/output.ll" -o "$scratch/irheat.ll" &&
    count_allocas "$scratch/llvm.ll" > "$scratch/llvm.counts" &&
    count_allocas "$scratch/irheat.ll" > "$scratch/irheat.counts" &&
    [[ -s $scratch/llvm.counts ]] &&
    diff -U0 -L llvm -L irheat "$scratch/llvm.counts" "$scratch/irheat.counts"
}

for test in "$tests"/*.ll; do
  : > "$scratch/messages"
  if compare "$test"; then
    echo "ok      ${test##*/}: $(wc -l < "$scratch/llvm.counts") functions"
    passed=$((passed + 1))
  else
    cat "$scratch/messages"
    echo "FAILED  ${test##*/}"
    failed=$((failed + 1))
  fi
done

echo "$passed passed, $failed failed"
((passed > 0 && failed == 0))
