#!/usr/bin/env bash
# Rebuilds each example's IR and profile from its source. Needs LLVM 22's clang, clang++,
# llvm-profdata and llvm-ctxprof-util on PATH; the same build of LLVM gives the same bytes.
set -euo pipefail
cd "$(dirname "$0")"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
clang++ -O2 -c ../collector/irheat_collector.cpp -o "$scratch/collector.o"
clang -O2 -c mixer/device.c -o "$scratch/device.o"
# With a bare file name, these keep this machine's paths out of the IR.
flags=(-O2 -gline-tables-only -fno-discard-value-names -fdebug-compilation-dir=. -fdebug-prefix-map=/usr/include=include)

# regenerate NAME ROOT... An argument that starts with a dash is an option of LLVM's.
regenerate() (
  name=$1
  shift
  root_flags=()
  for root in "$@"; do
    [[ $root == -* ]] || root=-profile-context-root=$root
    root_flags+=(-mllvm "$root")
  done

  cd "$name"
  # The IR shares standard error with diagnostics, so those get a run of their own.
  clang -Wall -Werror -fsyntax-only "$name.c"
  clang "${flags[@]}" "${root_flags[@]}" -mllvm -print-after=assign-guid \
    -c "$name.c" -o "$scratch/$name.o" 2> "$name.ll"
  clang++ -pthread "$scratch/$name.o" "$scratch"/{collector,device}.o -o "$scratch/$name" \
    "$(clang -print-runtime-dir)"/libclang_rt.ctx_profile*.a
  IRHEAT_PROFILE="$scratch/$name.json" "$scratch/$name"
  llvm-ctxprof-util fromYAML --input "$scratch/$name.json" --output "$name.ctxprofdata"
)

regenerate branch save_screenshot save_photo
regenerate indirect build_leaderboard build_rosters
regenerate interpreter count_primes sum_random_bytes
# InstCombine gives up on a copy that has more users than this, which is 300 by default.
regenerate copy check_packets -instcombine-max-copied-from-constant-users=2
regenerate mixer play_speech play_drums

# The mixer also has a build with a classic profile: its IR, its remarks, and one function's passes.
cd mixer
clang "${flags[@]}" -fprofile-generate mixer.c "$scratch/device.o" -o "$scratch/mixer"
LLVM_PROFILE_FILE="$scratch/mixer.profraw" "$scratch/mixer"
llvm-profdata merge "$scratch/mixer.profraw" -o "$scratch/mixer.profdata"
flags+=(-fprofile-use="$scratch/mixer.profdata" -S -emit-llvm)
clang "${flags[@]}" -foptimization-record-file=mixer.opt.yaml -fdiagnostics-show-hotness mixer.c -o - |
  sed '1a\
; irheat: optimised with a profile' > mixer.optimised.ll
clang "${flags[@]}" -mllvm -print-changed=quiet -mllvm -filter-print-funcs=show_level -mllvm -print-prof-data \
  -mllvm -print-inst-debug-locs -mllvm -print-loop-func-scope mixer.c -o /dev/null 2> mixer.passes.log
