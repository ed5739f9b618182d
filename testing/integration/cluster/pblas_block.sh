#!/usr/bin/env bash
# Usage: pblas_block.sh sim TANDEM_PROGRAM PBLAS_BLOCK_PROGRAM LIBTANDEM_BLAS OTHER_SCALAPACK...
# Tests the depth of PBLAS's products on four ranks. They stay on the host, whose calls are logged too.
# shellcheck source=testing/integration/cluster/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
scalapack=$(find "$libraries" -maxdepth 1 -name 'libscalapack-openmpi.so*' -print -quit)
[[ -n $scalapack ]] || skip "ScaLAPACK is not installed"
grep -q pilaenv_ < <(readelf --relocs --wide "$scalapack") || skip "this ScaLAPACK binds its own pilaenv_"
program=("$1" "$scalapack")
export TANDEM_OFFLOAD=never

all_pass() { (($(grep -c 'all depths are right$' output) == 4)) || fail "$1"; }

on_ranks 4 "$tandem" run --blas -- "${program[@]}" local by_size "${@:3}" | tee output
all_pass "the depth does not follow the size"

on_ranks 2 env TANDEM_GATHER=off "$tandem" run --blas -- "${program[@]}" global always_deep : \
    -np 2 env LD_PRELOAD="$2" "${program[@]}" global always_deep | tee output
all_pass "ranks with and without libtandem_scalapack do not work together"
