#!/usr/bin/env bash
# Holds `irheat instrument` and `irheat annotate` to LLVM 22 on LLVM's own tests of classic PGO.
# Needs LLVM 22's tools on PATH.
set -euo pipefail
shopt -s nullglob

if (($# != 2)); then
  echo "Usage: $0 IRHEAT FOLDER  (FOLDER holds tests from LLVM's test/Transforms/PGOProfile," >&2
  echo "each NAME.ll beside its NAME.proftext and any NAME_entry.proftext)" >&2
  exit 2
fi
irheat=$1
tests=$2

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0
failed=0

# LLVM's printer evens out spacing and metadata numbers. Its lists of predecessors follow the text.
normalize() {
  opt -S -passes=verify < "$1" | sed -e '/^source_filename = /d' -e 's/ *; preds = .*//'
}

# compare NAME MODULE PASSES IRHEAT_ARGUMENT...
compare() {
  local name=$1 module=$2 passes=$3 profile=()
  shift 3
  if [[ $passes == pgo-instr-use ]]; then
    profile=(-pgo-test-profile-file="$scratch/profdata")
  fi
  if opt -S -passes="$passes" "${profile[@]}" "$module" > "$scratch/llvm.ll" &&
    "$irheat" "$@" > "$scratch/irheat.ll" &&
    normalize "$scratch/llvm.ll" > "$scratch/llvm.normal" &&
    normalize "$scratch/irheat.ll" > "$scratch/irheat.normal" &&
    diff -u -L llvm -L irheat "$scratch/llvm.normal" "$scratch/irheat.normal"; then
    echo "ok      $name"
    passed=$((passed + 1))
  else
    echo "FAILED  $name"
    failed=$((failed + 1))
  fi
}

for test in "$tests"/*.ll; do
  name=$(basename "$test" .ll)
  compare "$name, instrumented" "$test" pgo-instr-gen instrument "$test"
  compare "$name, instrumented for contexts" "$test" ctx-instr-gen,assign-guid \
    instrument "$test" --contextual
  for text in "$tests/$name"{,_entry}.proftext; do
    if [[ -f $text ]]; then
      llvm-profdata merge "$text" -o "$scratch/profdata"
      compare "$name, annotated from ${text##*/}" "$test" pgo-instr-use annotate "$test" "$text"
    fi
  done
done

echo "$passed passed, $failed failed"
((passed > 0 && failed == 0))
