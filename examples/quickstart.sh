#!/usr/bin/env bash
# Builds Tandem into build-quickstart/, then solves a linear system, a least-squares fit and an eigenproblem beside host LAPACK.
set -euo pipefail
# shellcheck source=testing/bootstrap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../testing/bootstrap.sh"

usage() {
    echo "Usage: examples/quickstart.sh [A.mtx]"
    echo "Without a Matrix Market file, the matrix is random."
}

if [[ ${1:-} == -h || ${1:-} == --help ]]; then usage && exit; fi
if (($# > 1)); then usage >&2 && exit 2; fi
if (($# == 1)) && [[ ! -r $1 ]]; then echo "examples/quickstart.sh: cannot read '$1'" >&2 && exit 2; fi

# It has a folder of its own, so that it needs none of the tests' packages. Without a GPU no kernel would run.
build_dir=$source_dir/build-quickstart
build_packages=(build-essential cmake ninja-build libopenblas-dev liblapacke-dev)
if nvidia-smi --list-gpus &>/dev/null; then has_gpu=ON; else has_gpu=OFF; fi
cmake_options=(-DTANDEM_QUICKSTART=ON -DTANDEM_BUILD_TESTS=OFF -DTANDEM_FORTRAN=OFF -DTANDEM_CUDA="$has_gpu")
build_tandem quickstart
echo
exec "$build_dir/bin/quickstart" "$@"
