#!/usr/bin/env bash
# Builds, serves and tests irheat, first installing whatever the job lacks.
set -euo pipefail
caller_dir=$PWD
cd "$(dirname "$0")"
source scripts/tools.sh

usage() {
  cat <<'END'
Usage: ./x COMMAND [ARGUMENT...]

  install Build the command with its page, and put it in DIR/bin: ./x install [--root DIR]
  serve   Serve the page and rebuild it on every change. Arguments go to `trunk serve`.
  build   Build the static site in dist/. Arguments go to `trunk build`.
  lint    Run the format check and the linters.
  test    Run the linters and every test. With names, run only the tests that have one in theirs.
  bench   Measure irheat beside LLVM and Graphviz. Arguments choose rows: see `./x bench --help`.

Rust tools that are missing go into .tools/. For tests and benchmarks, system packages come from apt.
END
}

step() {
  announce "$*"
  "$@"
}

# Trunk refuses the usual NO_COLOR=1: it takes only true or false.
run_trunk() {
  if [[ -n ${NO_COLOR:-} ]]; then
    NO_COLOR=true step trunk "$@"
  else
    step env -u NO_COLOR trunk "$@"
  fi
}

install_command() {
  local root=${CARGO_INSTALL_ROOT:-${CARGO_HOME:-$HOME/.cargo}}
  case $#:${1:-} in
    0:) ;;
    2:--root) root=$2 ;;
    1:--root=?*) root=${1#--root=} ;;
    *) usage >&2 && exit 2 ;;
  esac
  [[ $root == /* ]] || root=$caller_dir/$root
  ensure_site_tools
  run_trunk build --release
  step scripts/build-command.sh release "$root/bin"
  announce "Installed $root/bin/irheat"
}

# The browser tests open dist/, and run the command that carries it.
build_for_browser_tests() {
  run_trunk build --release
  step scripts/build-command.sh dev target/installed/bin
}

lint() {
  step cargo fmt --check
  step cargo fmt --check --manifest-path fuzz/Cargo.toml
  step shellcheck --shell=bash --external-sources \
    x .ci/run scripts/*.sh www/collector/*.sh www/examples/*.sh tests/data/*/*.sh
  step eslint --max-warnings 0 www eslint.config.cjs
  step cargo clippy --all-targets -- -D warnings
  lock_fuzz_crate
  step cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target --no-default-features -- -D warnings
  step cargo clippy --target "$wasm_target" --profile site --features web \
    --lib --bin irheat-page --bin irheat-worker --bin irheat-worker-lean -- -D warnings
}

test_everything() {
  ensure_site_tools
  ensure_linters
  ensure_browsers
  ensure_native_test_tools
  ensure_newest_clang
  lint
  build_for_browser_tests
  step cargo test
  # conda-forge's clang has no plugin for `-flto`, which one kind of link needs.
  step env IRHEAT_CLANG_BIN="$newest_clang_bin" cargo test --test command -- \
    recipe::{releases,by_hand,build_systems,exact}:: --skip cargo --skip every_kind_of_link
}

# The site is built only if a browser test is among those named.
test_some() {
  ensure_native_test_tools
  step cargo test --lib --test engine --test command -- "$@"
  if cargo test --quiet --test page -- --list "$@" | grep -q ': test$'; then
    ensure_site_tools
    ensure_browsers
    build_for_browser_tests
    step cargo test --test page -- "$@"
  fi
}

case ${1:-} in
  install) install_command "${@:2}" ;;
  serve | build)
    ensure_site_tools
    run_trunk "$1" --release "${@:2}"
    ;;
  lint)
    ensure_linker
    ensure_rust
    ensure_linters
    lint
    ;;
  test)
    if (($# == 1)); then test_everything; else test_some "${@:2}"; fi
    ;;
  bench)
    ensure_site_tools
    ensure_bench_tools
    run_trunk build --release
    step cargo bench --bench bench -- "${@:2}"
    ;;
  help | -h | --help) usage ;;
  *)
    usage >&2
    exit 2
    ;;
esac
