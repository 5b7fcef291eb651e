# Shared by the other scripts, which source it. It changes to the project's root.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Clang builds in half the time of GCC. To use another compiler, set CXX before the first build.
export CXX=${CXX:-clang++}
build_packages=(clang g++ make cmake ccache libboost-graph-dev libcli11-dev libcsv-dev libfmt-dev libxlsxwriter-dev
  libxerces-c-dev libyaml-cpp-dev libzip-dev nlohmann-json3-dev libcpp-httplib-dev libkainjow-mustache-dev pkgconf
  libicu-dev libdeflate-dev libfast-float-dev help2man)

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so install the equivalents of these yourself: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  # The tests start their own daemons. A subnet manager that started by itself could take over a real fabric.
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive SYSTEMD_OFFLINE=1 \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2
  for package in "${missing[@]}"; do
    if [[ $package == opensm || $package == slurmctld ]] && command -v systemctl >/dev/null; then
      "${as_root[@]}" systemctl disable --quiet "$package" >&2 || echo "Disable the service $package yourself" >&2
    fi
  done
}

# Puts a program of conda-forge on the PATH, unless it is there already: conda_program PACKAGE PROGRAM
conda_program() {
  command -v "$2" >/dev/null && return
  local folder=$PWD/build-conda/${1%%=*} installer
  if [[ ! -x $folder/bin/$2 ]]; then
    if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
      echo "Install micromamba, or put $2 on the PATH: it comes from conda-forge's $1" >&2
      exit 1
    fi
    "$installer" create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$1" >&2
  fi
  export PATH=$folder/bin:$PATH
}

# Builds the named targets in build/. Progress goes to standard error, to keep standard output for results.
build() {
  install_packages "${build_packages[@]}"
  cmake -S . -B build -DCMAKE_BUILD_TYPE=Release --log-level=WARNING \
    -DCMAKE_COMPILE_WARNING_AS_ERROR="${WARNINGS_AS_ERRORS:-OFF}" >&2
  cmake --build build --parallel "$(nproc)" --target "$@" >&2
}

# Builds with Clang: build_sanitized FOLDER SANITIZERS TARGET...
build_sanitized() {
  install_packages "${build_packages[@]}" libclang-rt-dev
  cmake -S . -B "$1" -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None -DFABRICBOM_SANITIZERS="$2" \
    --log-level=WARNING >&2
  cmake --build "$1" --parallel "$(nproc)" --target "${@:3}" >&2
  # Deep stacks of each allocation take half the time. To see them, run what failed again by itself.
  export ASAN_OPTIONS=malloc_context_size=2:quarantine_size_mb=32
  export LSAN_OPTIONS=suppressions=$PWD/tests/sturdiness/leaks.supp:print_suppressions=0
}
