#!/usr/bin/env bash
# Holds `irheat annotate` to LLVM 22's sample loader on LLVM's own tests of it. Each module is
# annotated from each profile that its RUN lines name, and `opt` from that profile flattened.
# Needs LLVM 22's tools on PATH.
set -euo pipefail
shopt -s nullglob

if (($# < 2)); then
  echo "Usage: $0 IRHEAT FOLDER [NAME...]  (FOLDER holds tests from LLVM's test/Transforms/SampleProfile," >&2
  echo "with their Inputs/. Each NAME is a test that is known to differ, and must)" >&2
  exit 2
fi
irheat=$1
tests=$2
known=" ${*:3} "

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
declare -A tally=([ok]=0 [known]=0 [FAILED]=0 [skipped]=0)

normalize() {
  opt -S -passes=verify < "$1" | sed -e '/^source_filename = /d' -e 's/ *; preds = .*//'
}

# Whether irheat writes what LLVM has.
agrees() {
  "$irheat" annotate "$scratch/module.ll" "$1" > "$scratch/irheat.ll" 2> "$scratch/report" &&
    diff -u -L llvm -L irheat <(normalize "$scratch/llvm.ll") <(normalize "$scratch/irheat.ll") >> "$scratch/report"
}

for test in "$tests"/*.ll; do
  name=$(basename "$test" .ll)
  runs=$(grep 'RUN:' "$test" || true)
  prepare=verify
  if [[ $runs =~ passes=.?pseudo-probe|-pseudo-probe-for-profiling ]]; then
    prepare=pseudo-probe
  fi
  flags=(-disable-sample-loader-inlining)
  if [[ $runs == *-profile-isfs* ]]; then
    flags+=(-profile-isfs -enable-fs-discriminator)
  fi
  mapfile -t inputs < <(grep -o 'Inputs/[^ ]*' <<< "$runs" | sort -u)
  for input in "${inputs[@]}"; do
    profile=$tests/$input
    # Text cannot say that its names are hashes, or that they lack their suffixes.
    case $(llvm-profdata show --sample --show-sec-info-only "$profile" 2> /dev/null) in
      *md5*) format=(--extbinary --use-md5) ;;
      *NameTable*) format=(--extbinary) ;;
      *) format=(--text) ;;
    esac
    if ! { llvm-profdata merge --sample "${format[@]}" --convert-sample-profile-layout=flat "$profile" -o "$scratch/flat" &&
      opt -S -passes=$prepare "$test" -o "$scratch/module.ll" &&
      opt -S -passes=sample-profile -sample-profile-file="$scratch/flat" "${flags[@]}" \
        "$scratch/module.ll" -o "$scratch/llvm.ll"; } 2> /dev/null; then
      # It is no profile, or LLVM refuses it.
      verdict=skipped
    elif [[ $known == *" $name "* ]]; then
      agrees "$profile" && verdict=FAILED || verdict=known
    else
      agrees "$profile" && verdict=ok || verdict=FAILED
    fi
    printf '%-8s%s, from %s\n' "$verdict" "$name" "${input#Inputs/}"
    [[ $verdict != FAILED ]] || cat "$scratch/report"
    tally[$verdict]=$((tally[$verdict] + 1))
  done
done

echo "${tally[ok]} passed, ${tally[FAILED]} failed, ${tally[known]} known to differ, ${tally[skipped]} skipped"
((tally[ok] > 0 && tally[FAILED] == 0))
