#!/usr/bin/env bash
# Writes the binary seeds of the fuzz target. Needs LLVM 22's llvm-profdata on PATH.
set -euo pipefail
cd "$(dirname "$0")"

contexts=../../../../www/examples/sampled/sampled.prof
merge() { llvm-profdata merge --sample "${@:2}" -o "$1.afdo"; }
merge binary --binary lines.prof
merge compressed --extbinary --compress-all-sections --use-md5 lines.prof
merge contexts --extbinary $contexts
merge nested --extbinary --convert-sample-profile-layout=nest --generate-merged-base-profiles $contexts
