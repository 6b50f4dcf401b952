#!/usr/bin/env bash
# Fuzzes one reader. What it learns stays in fuzz/corpus/, and what it finds in fuzz/artifacts/.
# Usage: scripts/fuzz.sh ir|bitcode|contextual|classic|samples|link|bundle|optimiser [MINUTES [LIBFUZZER_FLAG...]]
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

target=${1:?Name a target: ir, bitcode, contextual, classic, samples, link, bundle or optimiser}
minutes=${2:-10}

# The targets write their other seeds themselves.
sow_containers() {
  local corpus=fuzz/corpus/bitcode system code='int pick(int n) { return n ? n * 3 : 1; }'
  mkdir -p "$corpus"
  for system in linux-gnu apple-macos windows-msvc; do
    clang -c -x c --target="x86_64-$system" -fembed-bitcode -o "$corpus/$system.o" - <<< "$code"
    clang -c -x c --target="x86_64-$system" -g -O1 -flto=thin -o "$corpus/$system.bc" - <<< "$code"
  done
  llvm-ar rc "$corpus/archive.a" "$corpus/linux-gnu.o" tests/data/bitcode/typed15.bc
}

ensure_fuzz_tools
if [[ $target == bitcode ]]; then
  ensure_llvm
  sow_containers
fi
lock_fuzz_crate
# Sanitizers need nightly Rust, and have little to find where `unsafe` is forbidden.
cargo fuzz run --sanitizer none --debug-assertions --codegen-units 16 "$target" -- \
  -max_total_time=$((minutes * 60)) -max_len=16384 -len_control=0 -timeout=10 -rss_limit_mb=2048 \
  -entropic_scale_per_exec_time=1 -print_final_stats=1 "${@:3}"
