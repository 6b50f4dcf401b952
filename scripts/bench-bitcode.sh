#!/usr/bin/env bash
# Times `irheat hot` on a bitcode file beside llvm-dis, which only prints it.
# Usage: scripts/bench-bitcode.sh IRHEAT BITCODE PROFILE
set -euo pipefail
printf -v ours '%q hot %q %q' "$(realpath "$1")" "$(realpath "$2")" "$(realpath "$3")"
printf -v theirs 'llvm-dis %q -o /dev/null' "$(realpath "$2")"
cd "$(dirname "$0")/.."
source scripts/tools.sh
ensure_llvm
have hyperfine || apt_install hyperfine ||
  give_up "hyperfine is missing." "Debian: apt-get install hyperfine" "macOS: brew install hyperfine"
hyperfine --warmup 2 --runs 11 --command-name irheat "$ours" --command-name llvm-dis "$theirs"
