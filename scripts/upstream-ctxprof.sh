#!/usr/bin/env bash
# Holds `irheat annotate` to LLVM 22's flattening on LLVM's own tests, which are written by people
# and so are spaced and numbered as no printer would. Needs LLVM 22's tools on PATH.
set -euo pipefail
shopt -s nullglob

if (($# != 2)); then
  echo "Usage: $0 IRHEAT FOLDER  (FOLDER holds LLVM's test/Analysis/CtxProfAnalysis)" >&2
  exit 2
fi
irheat=$1
tests=$2

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0
failed=0

# LLVM's printer evens out spacing and metadata numbers. Unused intrinsic declarations may stay or go.
normalize() {
  opt -S -passes=strip-dead-prototypes < "$1" | sed '/^source_filename = /d'
}

# flatten_with_llvm MODULE [PROFILE]
flatten_with_llvm() {
  if (($# == 1)); then
    opt -S -passes=ctx-prof-flatten "$1"
  else
    llvm-ctxprof-util fromYAML --input "$2" --output "$scratch/profile.ctxprofdata" &&
      opt -S -passes=ctx-prof-flatten-prethinlink,ctx-prof-flatten -ctx-profile-force-is-specialized \
        -use-ctx-profile="$scratch/profile.ctxprofdata" "$1"
  fi
}

# compare NAME MODULE [PROFILE]
compare() {
  local name=$1
  shift
  if flatten_with_llvm "$@" > "$scratch/llvm.ll" &&
    "$irheat" annotate "$@" > "$scratch/irheat.ll" &&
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

# The pipeline of the tests' RUN lines leaves weights behind, which would hide an annotation that
# does nothing. So the module is also tried with counters alone.
instrument_and_compare() {
  local name=$1 module=$2 profile=$3
  llvm-ctxprof-util fromYAML --input "$profile" --output "$scratch/prelink.ctxprofdata"
  opt -S -passes='thinlto-pre-link<O2>' -use-ctx-profile="$scratch/prelink.ctxprofdata" \
    "$module" -o "$scratch/prelink.ll"
  compare "$name, after the pre-link pipeline" "$scratch/prelink.ll" "$profile"
  opt -S -passes=ctx-instr-gen,assign-guid "$module" -o "$scratch/counted.ll"
  compare "$name, with counters alone" "$scratch/counted.ll" "$profile"
}

# A test with several modules has a profile for each, named after the module's last word.
profile_of() {
  local folder stem profiles
  folder=$(dirname "$1")
  stem=$(basename "$1" .ll)
  profiles=("$folder"/profile_"${stem##*_}".[yj]* "$folder"/profile.[yj]*)
  if ((${#profiles[@]} == 0)); then
    echo "error: no profile for $1" >&2
    return 1
  fi
  echo "${profiles[0]}"
}

run_test() {
  local test=$1 name module profile
  name=$(basename "$test" .ll)
  if ! grep -q '^;--- ' "$test"; then
    compare "$name" "$test"
    return
  fi
  split-file "$test" "$scratch/$name"
  for module in "$scratch/$name"/*.ll; do
    profile=$(profile_of "$module")
    if grep -q '@llvm\.instrprof\.increment' "$module"; then
      compare "$name/${module##*/}" "$module" "$profile"
    else
      instrument_and_compare "$name/${module##*/}" "$module" "$profile"
    fi
  done
}

# The folder's other tests are about loading, and their profiles do not fit their functions.
for test in "$tests"/flatten-*.ll "$tests"/inline*.ll; do
  run_test "$test"
done

echo "$passed passed, $failed failed"
((passed > 0 && failed == 0))
