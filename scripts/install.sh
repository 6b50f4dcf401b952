# The package managers that scripts/tools.sh installs with. Each fails where it is not available.

tools_dir=$PWD/.tools
# Conda refuses a folder that it did not make, so it has one apart from cargo's.
conda_dir=$tools_dir/conda

have() { command -v "$1" > /dev/null; }

announce() { printf '==> %s\n' "$1" >&2; }

# give_up LINE...
give_up() {
  printf 'error: %s\n' "$1" >&2
  printf '  %s\n' "${@:2}" >&2
  exit 1
}

conda_install() { conda_install_in "$conda_dir" "$@"; }

# conda_install_in FOLDER PACKAGE...
conda_install_in() {
  local manager action=create
  if [[ -d $1/conda-meta ]]; then action=install; fi
  for manager in micromamba mamba conda; do
    have "$manager" || continue
    announce "Installing ${*:2} into .tools with $manager"
    "$manager" "$action" --yes --quiet --prefix "$1" --override-channels -c conda-forge "${@:2}" || return
    hash -r
    return
  done
  return 1
}

cargo_install() {
  announce "Building $1 into .tools, which takes a few minutes"
  cargo install --root "$tools_dir" --force "$@" && hash -r
}

apt_install() {
  have apt-get || return
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if ((EUID != 0)); then
    have sudo || return
    apt=(sudo "${apt[@]}")
  fi
  announce "Installing $* with apt"
  "${apt[@]}" update || true # One unreachable source need not stop the others.
  "${apt[@]}" install --yes --no-install-recommends "$@"
}
