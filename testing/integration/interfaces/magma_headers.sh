#!/usr/bin/env bash
# Usage: magma_headers.sh [CUDA_INCLUDE_DIR]
# The MAGMA-named headers compile as C and C++: alone, and before or after each of CUDA's headers.
# shellcheck source=testing/integration/interfaces/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
flags=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -I"$source_dir/include/tandem/magma")

# compile BODY HEADER...
compile() {
    local body=$1
    shift
    printf '#include <%s>\n' "$@" >program
    echo "void f(magma_queue_t queue, magmaDoubleComplex* z) {" \
        "magma_zsetvector(1, z, 1, z, 1, queue); $body }" >>program
    "${CC:-cc}" -x c -std=c99 "${flags[@]}" program || fail "as C: $*"
    "${CXX:-c++}" -x c++ -std=c++11 "${flags[@]}" program || fail "as C++: $*"
}

compile 'magma_queue_create(0, &queue); *z = MAGMA_Z_NEG_ONE;' magma_v2.h
compile 'magma_queue_create(&queue); magma_zsetvector(1, z, 1, z, 1);' magma.h
compile 'magma_queue_create(0, &queue);' magma_v2.h magma.h
compile 'magma_zscal(1, *z, z, 1); magma_get_parallel_numthreads(); lapackf77_dlamch("E");' \
    magma_lapack.h magma_threadsetting.h magma.h magma_{s,d,c,z}.h
for header in magma_{s,d,c,z}.h; do compile '' "$header"; done
expect 1 '32-bit' "${CC:-cc}" -DMAGMA_ILP64 -x c "${flags[@]}" program

if (($# == 0)); then
    echo "CUDA's headers are skipped, because the toolkit was not found."
    exit
fi
flags+=(-isystem "$1")
body='*z = cuCadd(MAGMA_Z_ONE, *z); cudaStreamSynchronize(magma_queue_get_cuda_stream(queue));'
for header in cuComplex.h cublas.h cublas_v2.h cuda_runtime.h; do
    compile "$body" "$header" magma.h
    compile "$body" magma.h magma_lapack.h "$header"
done
