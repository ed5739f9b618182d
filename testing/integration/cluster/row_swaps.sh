#!/usr/bin/env bash
# Usage: row_swaps.sh sim TANDEM_PROGRAM ROW_SWAPS_PROGRAM LONE_LASWP_LIBRARY WIDE_SCALAPACK_LIBRARY
# Compares the preloaded p?laswp with ScaLAPACK's own, on four ranks.
# shellcheck source=testing/integration/cluster/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
scalapack=$(find "$libraries" -maxdepth 1 -name 'libscalapack-openmpi.so*' -print -quit)
[[ -n $scalapack ]] || skip "ScaLAPACK is not installed"

for scope in global local; do
    TANDEM_THREADS=3 on_ranks 4 "$tandem" run --blas -- "$1" "$scalapack" "$scope" | tee output
    (($(grep -c 'cases agree$' output) == 4)) || fail "not every rank agrees, with ScaLAPACK in the $scope scope"
done

TANDEM_OFFLOAD=never on_ranks 4 "$tandem" run --blas -- "$1" "$scalapack" local >output 2>&1 || true
grep -q 'the call was handed on' output || fail "TANDEM_OFFLOAD=never did not leave the swaps to ScaLAPACK"

on_ranks 1 "$tandem" run --blas -- "$1" "$scalapack" bad_pivot >output 2>&1 || true
grep -q "PBLAS ERROR 'Array subscript out of bounds" output || fail "ScaLAPACK did not report the bad pivot"

hands_on() {
    "$tandem" run --blas -- env "$@" >output
    grep -qx 'its own pdlaswp' output || fail "with $*, the library's own pdlaswp was not called"
    grep -qx 'its own pdsyevd' output || fail "with $*, the library's own pdsyevd was not called"
}
hands_on "$1" "$2" once
hands_on "$1" "$3" once
hands_on "$1" "$2" once "$scalapack"
hands_on "$1" "$3" once "$scalapack"
