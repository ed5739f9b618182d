#!/usr/bin/env bash
# Usage: row_swaps.sh sim TANDEM_PROGRAM ROW_SWAPS_PROGRAM
# Compares the preloaded p?laswp with ScaLAPACK's own, on four ranks.
# shellcheck source=testing/cluster/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
scalapack=$(find "$libraries" -maxdepth 1 -name 'libscalapack-openmpi.so*' -print -quit)
[[ -n $scalapack ]] || skip "ScaLAPACK is not installed"

for scope in global local; do
    TANDEM_THREADS=3 on_ranks 4 "$tandem" run --blas -- "$1" "$scalapack" "$scope" | tee output
    (($(grep -c 'cases agree$' output) == 4)) || fail "not every rank agrees, with ScaLAPACK in the $scope scope"
done
