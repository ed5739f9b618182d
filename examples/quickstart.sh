#!/usr/bin/env bash
# Builds Tandem into build/, then solves a linear system, a least-squares fit and an eigenproblem beside host LAPACK.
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

build_tandem quickstart
echo
exec "$build_dir/bin/quickstart" "$@"
