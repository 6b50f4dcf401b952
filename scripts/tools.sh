# The tools that irheat's build and tests need: finds each, installs it, or says how to.
# Source it from the repository's root.
source scripts/install.sh

wasm_target=wasm32-unknown-unknown
conda_rust_version=1.96.0
trunk_version=0.21.14
cargo_fuzz_version=0.13.2
binaryen_version=121
llvm_version=22
newest_clang_version=23
eslint_version=9

export PATH=$tools_dir/bin:$conda_dir/bin:$PATH
export NODE_PATH=$tools_dir/lib/node_modules

have_wasm_target() {
  have rustc && [[ -d $(rustc --print target-libdir --target "$wasm_target") ]]
}

# Rust links through the C compiler: build scripts and macros need it even for a wasm build.
ensure_linker() {
  have cc || apt_install gcc libc6-dev ||
    give_up "A C compiler is missing." "Debian: apt-get install gcc libc6-dev" "macOS: xcode-select --install"
}

ensure_rust() {
  have_wasm_target && return
  have rustup && rustup target add "$wasm_target" && have_wasm_target && return
  conda_install "rust=$conda_rust_version" "rust-std-$wasm_target=$conda_rust_version" && return
  give_up "Rust with the $wasm_target target is missing." \
    "Install rustup, then run: rustup target add $wasm_target" \
    "Or install micromamba, and this script takes Rust from conda-forge."
}

ensure_trunk() {
  have trunk || conda_install "trunk=$trunk_version" ||
    cargo_install trunk --version "$trunk_version" --locked ||
    give_up "Trunk is missing." "Run: cargo install trunk --version $trunk_version --locked"
}

# The command and the library share a private format, so their versions must be equal.
ensure_wasm_bindgen() {
  local version
  version=$(awk -F '"' '$0 == "name = \"wasm-bindgen\"" { getline; print $2 }' Cargo.lock)
  [[ -n $version ]] || give_up "Cargo.lock names no wasm-bindgen." "Run: git restore Cargo.lock"
  have wasm-bindgen && [[ $(wasm-bindgen --version | cut -d ' ' -f 2) == "$version" ]] && return
  # A debug build of the one binary is several times quicker to make, and fast enough to run.
  cargo_install wasm-bindgen-cli --version "$version" --debug --no-default-features --bin wasm-bindgen ||
    give_up "wasm-bindgen $version is missing." "Run: cargo install wasm-bindgen-cli --version $version"
}

ensure_wasm_opt() {
  have wasm-opt || conda_install "binaryen=$binaryen_version" ||
    announce "No wasm-opt, so Trunk downloads it. If that fails, install Binaryen $binaryen_version or later."
}

ensure_site_tools() {
  ensure_linker
  ensure_rust
  ensure_trunk
  ensure_wasm_bindgen
  ensure_wasm_opt
}

ensure_linters() {
  { cargo fmt --version && cargo clippy --version; } &> /dev/null ||
    { have rustup && rustup component add rustfmt clippy; } ||
    give_up "rustfmt or clippy is missing." "Run: rustup component add rustfmt clippy"
  have shellcheck || apt_install shellcheck || conda_install shellcheck ||
    give_up "shellcheck is missing." "Debian: apt-get install shellcheck" "macOS: brew install shellcheck"
  ensure_eslint
}

ensure_eslint() {
  [[ -d $NODE_PATH/@eslint/js ]] && have eslint && have node && return
  have npm || conda_install nodejs || apt_install npm ||
    give_up "ESLint needs Node.js and npm." "Debian: apt-get install npm" "macOS: brew install node"
  announce "Installing ESLint into .tools with npm"
  npm install --global --prefix "$tools_dir" --no-fund --no-audit {eslint,@eslint/js}"@$eslint_version"
}

# chromedriver finds an installed Chrome by itself, also where that is not on PATH, as on macOS.
have_chromium() {
  have chromedriver &&
    { have chromium || have chromium-browser || have google-chrome || [[ $OSTYPE == darwin* ]]; }
}

ensure_chromium() {
  have_chromium || apt_install chromium chromium-driver fonts-dejavu-core ||
    give_up "The browser tests need Chromium or Chrome, and chromedriver on PATH." \
      "Debian: apt-get install chromium chromium-driver fonts-dejavu-core" \
      "macOS: brew install --cask google-chrome chromedriver"
}

ensure_firefox() {
  have firefox || have firefox-esr || [[ $OSTYPE == darwin* ]] || apt_install firefox-esr ||
    give_up "Some browser tests need Firefox." "Debian: apt-get install firefox-esr"
  have geckodriver || conda_install geckodriver || cargo_install geckodriver --locked ||
    give_up "geckodriver is missing." "Run: cargo install geckodriver --locked"
}

# Elsewhere than on Linux, the tests that need these are left out.
ensure_webkit() {
  [[ $OSTYPE != linux* ]] || { have WebKitWebDriver && have Xvfb; } || apt_install webkit2gtk-driver xvfb ||
    give_up "Two browser tests need WebKit's driver and Xvfb." "Debian: apt-get install webkit2gtk-driver xvfb"
}

# LLVM builds its contextual profiling runtime for x86-64 Linux only.
have_profile_runtime_if_supported() {
  [[ $(uname -sm) != "Linux x86_64" ]] ||
    compgen -G "$("$1/clang" -print-runtime-dir)/libclang_rt.ctx_profile*.a" > /dev/null
}

# Distributions suffix LLVM's tools with the version, and keep the plain names in a folder apart.
put_llvm_on_path() {
  local config bin configs=("llvm-config-$llvm_version" llvm-config)
  if have brew; then
    configs+=("$(brew --prefix)"/opt/{"llvm@$llvm_version",llvm}/bin/llvm-config)
  fi
  for config in "${configs[@]}"; do
    if have "$config" && [[ $("$config" --version) == "$llvm_version".* ]]; then
      bin=$("$config" --bindir)
      if [[ -x $bin/clang-scan-deps && -x $bin/llvm-ctxprof-util ]] && have_profile_runtime_if_supported "$bin"; then
        PATH=$tools_dir/bin:$conda_dir/bin:$bin:$PATH
        return
      fi
    fi
  done
  return 1
}

ensure_llvm() {
  local packages=("llvm-$llvm_version"{,-tools} "clang-$llvm_version" "clang-tools-$llvm_version" "libclang-rt-$llvm_version-dev")
  put_llvm_on_path || { apt_install "${packages[@]}" && put_llvm_on_path; } ||
    give_up "The tests need LLVM $llvm_version with clang and compiler-rt, and its llvm-config on PATH." \
      "Debian: apt-get install ${packages[*]}" "macOS: brew install llvm@$llvm_version"
}

# Sets newest_clang_bin to the folder in which that release's clang has its plain name. It stays off
# PATH, as LLVM's own tools of that release are not to be had everywhere.
ensure_newest_clang() {
  local own=$tools_dir/clang-$newest_clang_version
  for newest_clang_bin in "/usr/lib/llvm-$newest_clang_version/bin" "$own/bin"; do
    [[ -x $newest_clang_bin/clang++ ]] && have_profile_runtime_if_supported "$newest_clang_bin" && return
  done
  conda_install_in "$own" {clang,clangxx,compiler-rt}"=$newest_clang_version" ||
    give_up "The recipes' tests need clang $newest_clang_version with compiler-rt." \
      "Install micromamba, and this script takes them from conda-forge."
}

# From 3.28 on, CMake scans C++20 sources for modules.
have_recent_cmake() {
  have cmake && printf 'cmake version 3.28\n%s\n' "$(cmake --version | head -n 1)" | sort --check=quiet --version-sort
}

ensure_build_systems() {
  { have make && have xz && have zstd && have zip; } || apt_install make xz-utils zstd zip ||
    give_up "The tests need Make, xz, zstd and zip." "Debian: apt-get install make xz-utils zstd zip" \
      "macOS: brew install xz zstd"
  { have_recent_cmake && have ninja; } || conda_install cmake ninja ||
    give_up "The recipes' tests need Ninja, and CMake 3.28 or later." "macOS: brew install cmake ninja" \
      "Or install micromamba, and this script takes them from conda-forge."
}

ensure_browsers() {
  ensure_chromium
  ensure_firefox
  ensure_webkit
}

ensure_native_test_tools() {
  ensure_linker
  have cargo || ensure_rust
  ensure_llvm
  ensure_build_systems
}

ensure_bench_tools() {
  ensure_chromium
  ensure_llvm
  have dot || apt_install graphviz || conda_install graphviz ||
    give_up "Graphviz is missing." "Debian: apt-get install graphviz" "macOS: brew install graphviz"
  env time --version &> /dev/null || apt_install time || conda_install time ||
    give_up "GNU time is missing." "Debian: apt-get install time" "macOS: brew install gnu-time, and put its gnubin on PATH"
}

ensure_fuzz_tools() {
  have c++ || apt_install g++ ||
    give_up "libFuzzer needs a C++ compiler." "Debian: apt-get install g++" "macOS: xcode-select --install"
  have cargo || ensure_rust
  have cargo-fuzz || cargo_install cargo-fuzz --version "$cargo_fuzz_version" --locked --debug ||
    give_up "cargo-fuzz is missing." "Run: cargo install cargo-fuzz --version $cargo_fuzz_version"
}

# The fuzz crate is a workspace of its own, and takes the versions that irheat is built with.
lock_fuzz_crate() {
  cp Cargo.lock fuzz/
}
