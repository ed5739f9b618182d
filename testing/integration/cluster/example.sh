#!/usr/bin/env bash
# Usage: example.sh sim|gpu TANDEM_PROGRAM
# Runs the ScaLAPACK examples, which lie beside the tandem program.
TANDEM_BLOCK_SIZE=32
# shellcheck source=testing/integration/cluster/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
example=$(dirname "$tandem")/example_pdgesv
[[ -x $example ]] || skip "the ScaLAPACK example was not built"

on_ranks 4 "$tandem" run --blas -- "$example" 330 72,40 | tee output
grep -q 'on 2 x 2 ranks' output || fail "the ranks did not form a grid"
(($(grep -c ': solved$' output) == 2)) || fail "the system was not solved with each block size"

on_ranks 4 "$tandem" run --blas --report -- "${example%pdgesv}pdsyevd" 150 16 >output 2>report
grep -q ': solved$' output || fail "the eigenproblem was not solved"
(($(grep -cE '^pdsyevd +gathered +1 ' report) == 4)) || fail "not every rank reports one gathered call"
(($(grep -c "CUDA's start.* 0\.000$" report) == 3)) || fail "not just one rank started the device"

scalapack=$(ldd "$example" | awk '/libscalapack/ { print $3 }')
grep -q pilaenv_ < <(readelf --relocs --wide "$scalapack") ||
    skip "this ScaLAPACK binds its own routines, so neither its phases nor its block can be reached"
if grep -E '\(pdgemm\) +0\.000 ' output; then fail "the phases were not timed"; fi
check_paths dgemm dtrsm
LD_DEBUG=bindings LD_DEBUG_OUTPUT=bound on_ranks 1 "$tandem" run --blas -- "$example" 40 8
grep -q "to .*libtandem_scalapack.*pdlaswp_" bound.* || fail "the row swaps did not reach Tandem"

# PBLAS does not cut a product whose depth lies within one block of the matrices.
rm calls
TANDEM_OFFLOAD=auto TANDEM_MIN_SIZE=72 on_ranks 4 "$tandem" run --blas -- "$example" 330 72
grep -q 'dgemm .* path=gpu' calls || fail "no update had the depth of a block"

# The first dtrsm would gain too, but only half of the ranks have a part in it.
rm calls
TANDEM_OFFLOAD=auto TANDEM_BLOCK_SIZE=1024 on_ranks 4 "$tandem" run --blas -- "$example" 3072 1024
[[ $(grep -m 1 path=gpu calls) == *dgemm* ]] || fail "the ranks did not start the device at their first product"

on_ranks 3 "$tandem" info | grep 'Local rank' | sort >ranks
diff ranks <(printf "Local rank:  %d of 3, with $(($(nproc) > 3 ? $(nproc) / 3 : 1)) core(s)\n" 0 1 2) ||
    fail "the ranks do not share the cores"
