#!/usr/bin/env bash
# Usage: scalapack.sh sim|gpu TANDEM_PROGRAM s|d|c|z sample|all [FOLDER]
# Runs ScaLAPACK's LU, QR, Cholesky, eigenvalue and SVD testers on four ranks. A sample takes one size on a 2 x 2 grid.
# FOLDER holds the programs and their inputs, as scalapack-mpi-test installs them.
TANDEM_BLOCK_SIZE=${TANDEM_BLOCK_SIZE:-4}
# shellcheck source=testing/integration/cluster/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
x=$1
folder=${3:-$libraries/scalapack/openmpi-tests}
[[ -x $folder/x${x}lu ]] || skip "scalapack-mpi-test is not installed"

# keep_tests PATTERN FILES...: only the sections whose numbers match.
keep_tests() { sed -i "/^'TEST \|^'End/h; x; /^'TEST /{/^'TEST $1 /!{x; d}}; x" "${@:2}"; }

cp "$folder"/{LU,QR,LLT,SEP,SEPR,SVD}.dat .
# Iterative refinement deadlocks on some CPUs, without Tandem too: its ranks disagree on when to stop.
sed -i '/Test Cond/s/^T/F/' LU.dat LLT.dat
if [[ $2 == sample ]]; then
    sed -i -E 's/.*number of.*/1/I; s/.*values of [MN]\s*$/21/; s/.*values of [MN]B\s*$/5/; s/.*values of [PQ]\s*$/2/' \
        LU.dat QR.dat LLT.dat
    keep_tests 6 SEP.dat SEPR.dat
    keep_tests 3 SVD.dat
elif [[ $device == sim ]]; then
    keep_tests '[1-9]' SEPR.dat # the tenth has order 500
fi

# The programs exit with 0 whatever happens, so what they print is the verdict.
run() {
    local program=$1
    shift
    rm -f calls
    on_ranks 4 "$tandem" run --blas -- "$folder/$program" >output 2>&1 || { cat output && fail "$program stopped"; }
    if grep -E 'FAILED|^Failed|has failed|[1-9][0-9]* tests completed and failed' output; then cat output && fail "$program failed"; fi
    grep -E '^Passed|[1-9][0-9]* tests completed and passed' output || { cat output && fail "$program passed nothing"; }
    check_paths "$@"
}

if [[ $x == [sd] ]]; then sy=sy; else sy=he; fi
run "x${x}lu" "$x"{gemm,trsm}
run "x${x}qr" "$x"{gemm,trmm}
run "x${x}llt" "$x"{gemm,trsm,"$sy"rk}
if [[ $x == [sd] ]]; then
    run "x${x}sep" "p${x}syev"{,d,x}
    run "x${x}svd" "p${x}gesvd"
else
    run "x${x}sep" "p${x}heev"{d,x}
fi
run "x$x${sy}evr" "p$x${sy}evr"
run "x${x}gsep" "p$x${sy}gvx"
