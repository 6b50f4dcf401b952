#!/usr/bin/env bash
# Samples this example again, on x86-64 Linux with LLVM 22 on PATH. Each run gives other samples,
# so check the tour's captions afterwards.
set -euo pipefail
cd "$(dirname "$0")"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
clang -O2 ../../../scripts/step-branches.c -o "$scratch/step-branches"

flags=(-O2 -Wall -Werror -gline-tables-only -fpseudo-probe-for-profiling -fno-discard-value-names
  -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer -fdebug-compilation-dir=.
  -fdebug-prefix-map=/usr/include=include)
clang "${flags[@]}" -no-pie sampled.c -o "$scratch/sampled"
"$scratch/step-branches" --stacks 300 "$scratch/perf.txt" "$scratch/sampled"
llvm-profgen --binary="$scratch/sampled" --perfscript="$scratch/perf.txt" --format=text \
  --csspgo-preinliner=false --gen-cs-nested-profile=false --csprof-merge-cold-context=false \
  --output=sampled.prof
clang "${flags[@]}" -fprofile-sample-use=sampled.prof -mllvm -print-before=sample-profile \
  -c sampled.c -o /dev/null 2> sampled.ll
