#!/usr/bin/env bash
# Usage: preload.sh TANDEM_PROGRAM BLAS_LIBRARY LAPACK_USER BLAS_USER LINKED_BLAS_USER [WIDE_BLAS_USER]
# How libtandem_blas finds the host's BLAS, fails, and lives beside the drop-in.
# shellcheck source=testing/integration/interfaces/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../interfaces/common.sh"
tandem=$1 library=$2 lapack_user=$3 user=$4 linked_user=$5
run=("$tandem" run --)
offloaded=(env TANDEM_BACKEND=sim TANDEM_OFFLOAD=always TANDEM_LOG=1)

for program in "$user" "${@:6}"; do
    expect 0 '^39 60$' "${run[@]}" "$program"
    expect 0 '^tandem: dgemm m=2 n=1 k=2 path=host reason=small' env TANDEM_LOG=1 "${run[@]}" "$program"
    expect 0 '^tandem: dgemm m=2 n=1 k=2 path=gpu' "${offloaded[@]}" "${run[@]}" "$program"
done
expect 0 '^39 60$' "$linked_user" # has no BLAS of its own
expect 0 'no call reached Tandem' "$tandem" run --report --no-blas -- "$user"
expect 0 '^dgemm +host +1 ' "$tandem" run --report -- "$user"

no_gpu=(env TANDEM_BACKEND=cuda CUDA_VISIBLE_DEVICES=-1)
ulimit -c 0
expect 0 'path=host reason=no-device' "${no_gpu[@]}" TANDEM_MIN_SIZE=1 TANDEM_LOG=1 "${run[@]}" "$user"
expect 134 '^tandem: dgemm_ failed, and BLAS cannot' "${no_gpu[@]}" TANDEM_OFFLOAD=always "${run[@]}" "$user"

ranks=(env -u OPENBLAS_NUM_THREADS -u OMP_NUM_THREADS MPI_LOCALRANKID=1 MPI_LOCALNRANKS=4096)
expect 0 '^1$' "${ranks[@]}" "${run[@]}" printenv OPENBLAS_NUM_THREADS
expect 0 '^3$' "${ranks[@]}" OPENBLAS_NUM_THREADS=3 "${run[@]}" printenv OPENBLAS_NUM_THREADS

# PBLAS keeps its own depth unless the user asks for another.
expect 0 '^ +TANDEM_PBLAS_BLOCK +own$' "${run[@]}" "$tandem" info
expect 0 '^ +TANDEM_PBLAS_BLOCK +64$' env TANDEM_PBLAS_BLOCK=64 "${run[@]}" "$tandem" info
expect 0 '^ +TANDEM_PBLAS_BLOCK +unset$' "$tandem" run --blas -- "$tandem" info
expect 0 '^ +TANDEM_PBLAS_BLOCK +unset$' "${run[@]}" "$tandem" run --blas -- "$tandem" info
for nonsense in -1 4096 x; do
    if "${ranks[@]}" MPI_LOCALRANKID=$nonsense "$tandem" info | grep 'Local rank'; then fail "$nonsense was taken"; fi
done

# The reference LAPACK's panels call dgemm_ by name. They are offloaded, unless they are Tandem's own.
export TANDEM_PANEL=cpu
reference=/usr/lib/$(uname -m)-linux-gnu/lapack/liblapack.so.3
if [[ ! -e $reference ]]; then echo "Skipped in part: there is no reference LAPACK." && exit 77; fi
expect 0 '^tandem: dgemm .* path=gpu' "${offloaded[@]}" LD_PRELOAD="$library:$reference" "$lapack_user"
"${offloaded[@]}" LD_PRELOAD="$reference" "${run[@]}" "$lapack_user" 2>calls
grep -q '^tandem: dgetrf .* path=hybrid' calls || fail "dgetrf had no CPU panels"
if grep -E '^tandem: d(gemm|trsm|trmm)' calls; then fail "Tandem's own panel came back to it"; fi
