// What MAGMA has for symmetric indefinite matrices, beside the names with LAPACK's argument list.
#include "workspace.hpp"

using namespace tandem::magma;

#define INDEFINITE(p, T, sy)                                                                                      \
    int magma_get_##p##sy##trf_nb(int) { return block_size; }                                                     \
    int magma_##p##sy##trs_gpu(magma_uplo_t uplo, int n, int nrhs, const T* a, int lda, const int* ipiv, T* b,    \
                               int ldb, int* info, magma_queue_t queue) {                                         \
        return report(__func__, call(tandem_##p##sy##trs_gpu, uplo, n, nrhs, a, lda, ipiv, b, ldb, queue), info); \
    }

// clang-format off
INDEFINITE(s, float, sy)
INDEFINITE(d, double, sy)
INDEFINITE(c, magmaFloatComplex, he)
INDEFINITE(z, magmaDoubleComplex, he)
// clang-format on
