#!/usr/bin/env bash
# Usage: tool.sh TANDEM_PROGRAM LAPACK_USER
# The `tandem` program.
# shellcheck disable=SC2016 # the quoted variables are for the programs that run
# shellcheck source=testing/integration/interfaces/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
tandem=$1 user=$2
mkdir tmp
export TMPDIR=$scratch/tmp

expect 0 '^GPU: +none: .+' env CUDA_VISIBLE_DEVICES= TANDEM_BACKEND=cuda "$tandem" info
expect 0 '^Host LAPACK: .*\.so' "$tandem" info
expect 0 '^ +TANDEM_OFFLOAD +never$' env TANDEM_OFFLOAD=never "$tandem" info
limited=(env -u MKL_NUM_THREADS -u BLIS_NUM_THREADS -u OPENBLAS_NUM_THREADS)
expect 0 '^Cores: .* 1 for its BLAS' "${limited[@]}" OMP_NUM_THREADS=1,4 "$tandem" info
unlimited='^Cores: .* ([0-9]+) for this process, \1 for its'
expect 0 "$unlimited" "${limited[@]}" OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=9999 "$tandem" info
expect 0 "$unlimited" "${limited[@]}" -u OMP_NUM_THREADS TANDEM_HOST_LAPACK=libopenblas.so.0 MKL_NUM_THREADS=1 "$tandem" info
expect 0 '^tandem [0-9]+\.[0-9]+' "$tandem" --version
expect 0 '^Usage' "$tandem" --help
expect 2 "no command 'walk'" "$tandem" walk
expect 2 "no option '--fast'" "$tandem" run --fast -- true
expect 2 "no option '--report=xml'" "$tandem" run --report=xml -- true
expect 2 'needs a program' "$tandem" run --report --

expect 0 '^tandem: dgetrf m=2 n=2 path=host' env TANDEM_LOG=1 "$tandem" run -- "$user"
preloads=(env LD_PRELOAD=libm.so.6 "$tandem" run)
lapack='^[^:]*libtandem_lapack[^:]*' blas='[^:]*libtandem_blas[^:]*'
expect 0 "$lapack:$blas:libm.so.6$" "${preloads[@]}" -- printenv LD_PRELOAD
expect 0 "$lapack:libm.so.6$" "${preloads[@]}" --no-blas -- printenv LD_PRELOAD
expect 0 "$lapack:[^:]*libtandem_scalapack[^:]*:$blas:libm.so.6$" "${preloads[@]}" --blas -- printenv LD_PRELOAD
expect 0 "$lapack:[^:]*libtandem_lapack[^:]*:libm.so.6$" "${preloads[@]}" --blas -- "$tandem" run --no-blas -- printenv LD_PRELOAD

touch plain
for report in '' --report; do
    run=("$tandem" run ${report:+"$report"} --)
    expect 0 '^<a b><\$HOME><--report>' "${run[@]}" printf '<%s>' 'a b' '$HOME' --report
    expect 3 '^out$' "${run[@]}" sh -c 'echo out; exit 3'
    expect 127 "cannot run 'no-such-program'" "${run[@]}" no-such-program
    expect 126 "cannot run './plain'" "${run[@]}" ./plain
    expect 143 '^dying$' "${run[@]}" sh -c 'echo dying; kill -TERM $$'

    # A signal sent to `tandem` reaches the program.
    mkfifo ready
    "${run[@]}" sh -c 'trap "exit 9" TERM; echo >ready; for _ in $(seq 300); do sleep 0.1; done' &
    read -r <ready
    kill -TERM $!
    status=0
    wait $! || status=$?
    ((status == 9)) || fail "the program did not get the signal: status $status"
    rm ready
done
rmdir tmp || fail "a log was left behind"
