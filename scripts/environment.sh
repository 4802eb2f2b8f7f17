# shellcheck shell=bash
# Sourced by the project's scripts. Creates build/environment from environment.yml when it is
# missing or out of date, puts its tools first on PATH, and defines `root` and `build`.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
environment=$root/build/environment

create_environment() {
  local installer
  installer=$(type -P micromamba mamba conda | head -n 1) || true
  installer=${installer:-${MAMBA_EXE:-${CONDA_EXE:-}}}
  if [[ -z $installer ]]; then
    echo "Kernelpad installs its dependencies with micromamba, mamba or conda, and found none."
    echo "Get micromamba: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
    exit 2
  fi
  echo "Installing Kernelpad's dependencies into $environment"
  # Objects built against the old environment go with it.
  rm -rf "$environment" "$root/build/release"
  "$installer" env create --quiet --yes --prefix "$environment" --file "$root/environment.yml" </dev/null
  environment_stamp >"$environment/stamp"
}

# An environment holds absolute paths, so one that has moved is out of date too.
environment_stamp() {
  echo "$environment"
  cat "$root/environment.yml"
}

# build TARGET: brings TARGET up to date, silently if it already is.
build() {
  (
    flock 9
    cd "$root" || exit
    if [[ ! -f build/release/build.ninja ]]; then
      CXX=x86_64-conda-linux-gnu-clang++ CXXFLAGS='' LDFLAGS=-fuse-ld=lld \
        cmake --preset release --log-level=WARNING -DCMAKE_PREFIX_PATH="$environment"
    fi
    cd build/release || exit
    ninja "$1" | sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d'
  ) 9>"$root/build/lock" >&2 </dev/null
}

mkdir -p "$root/build"
(
  flock 9
  environment_stamp | cmp -s - "$environment/stamp" || create_environment
) 9>"$root/build/lock" >&2
export PATH=$environment/bin:$PATH
