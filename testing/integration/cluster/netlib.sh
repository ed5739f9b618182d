#!/usr/bin/env bash
# Usage: netlib.sh sim|gpu TANDEM_PROGRAM s|d|c|z sample|all [FOLDER]
# Runs Netlib's testers of level-3 BLAS and CBLAS, error exits included. A sample has fewer sizes. FOLDER holds the
# programs and their inputs, as libblas-test installs them, and the reference BLAS, which serves as the host.
TANDEM_BLOCK_SIZE=${TANDEM_BLOCK_SIZE:-4}
# shellcheck source=testing/integration/cluster/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
x=$1
folder=${3:-$libraries/blas}
[[ -x $folder/xblat3$x ]] || skip "libblas-test is not installed"
export LD_LIBRARY_PATH=$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

cp "$folder/${x}blat3.in" input
if [[ $2 == sample ]]; then sed -i 's/.*NUMBER OF VALUES OF N/2/; s/.*VALUES OF N/2 9/' input; fi
"$tandem" run -- "$folder/xblat3$x" <input || fail "xblat3$x stopped"
cat "${x}blat3.out"

routines=("$x"{gemm,symm,trsm,trmm,syrk,syr2k})
if [[ $x == [cz] ]]; then routines+=("$x"{hemm,herk,her2k}); fi
if grep -E 'FAIL|FATAL|SUSPECT|\*\*\*' "${x}blat3.out"; then fail "xblat3$x reports a failure"; fi
for routine in "${routines[@]}"; do
    for tests in 'TESTS OF ERROR-EXITS' 'COMPUTATIONAL TESTS'; do
        grep -qE "${routine^^} +PASSED THE $tests" "${x}blat3.out" || fail "$routine did not pass the $tests"
    done
done
check_paths "${routines[@]}"

rm calls
cp "$folder/${x}in3" input
if [[ $2 == sample ]]; then sed -i 's/.*NUMBER OF VALUES OF N/2/; s/.*VALUES OF N/2 9/' input; fi
"$tandem" run -- "$folder/x${x}cblat3" <input | tee output || fail "x${x}cblat3 stopped"
if grep -E 'FAIL|FATAL|SUSPECT|\*\*\*' output; then fail "x${x}cblat3 reports a failure"; fi
for routine in "${routines[@]}"; do
    for tests in 'TESTS OF ERROR-EXITS' 'COLUMN-MAJOR COMPUTATIONAL' 'ROW-MAJOR +COMPUTATIONAL'; do
        grep -qE "cblas_$routine +PASSED THE $tests" output || fail "cblas_$routine did not pass the $tests"
    done
done
check_paths "${routines[@]}"
