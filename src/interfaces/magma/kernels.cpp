// The kernels, whose argument lists are the C API's.
#include "bridge.hpp"

using namespace tandem::magma;

#define GEMV(prefix, p, T)                                                                                         \
    void prefix##_##p##gemv(magma_trans_t trans, int m, int n, T alpha, const T* a, int lda, const T* x, int incx, \
                            T beta, T* y, int incy, magma_queue_t queue) {                                         \
        report(__func__, call(tandem_##p##gemv_gpu, trans, m, n, alpha, a, lda, x, incx, beta, y, incy, queue));   \
    }

#define KERNELS(p, T)                                                                                      \
    GEMV(magma, p, T)                                                                                      \
    GEMV(magmablas, p, T)                                                                                  \
    void magmablas_##p##gemvt(int m, int n, T alpha, const T* a, int lda, const T* x, T* z) {              \
        report(__func__, call(tandem_##p##gemvt_gpu, m, n, alpha, a, lda, x, z, default_queue));           \
    }                                                                                                      \
    void magmablas_##p##transpose(int m, int n, const T* a, int lda, T* b, int ldb, magma_queue_t queue) { \
        report(__func__, call(tandem_##p##transpose_gpu, m, n, a, lda, b, ldb, queue));                    \
    }                                                                                                      \
    void magmablas_##p##transpose_inplace(int n, T* a, int lda, magma_queue_t queue) {                     \
        const int result = call(tandem_##p##transpose_gpu, n, n, a, lda, a, lda, queue);                   \
        report(__func__, is_bad_argument(result) && result < -1 ? result + 1 : result);                    \
    }
TANDEM_MAGMA_PRECISIONS(KERNELS)

#define HEMV(name, T)                                                                                                \
    int magmablas_##name(magma_uplo_t uplo, int n, T alpha, const T* a, int lda, const T* x, int incx, T beta, T* y, \
                         int incy, magma_queue_t queue) {                                                            \
        return report(__func__, call(tandem_##name##_gpu, uplo, n, alpha, a, lda, x, incx, beta, y, incy, queue));   \
    }                                                                                                                \
    void magma_##name(magma_uplo_t uplo, int n, T alpha, const T* a, int lda, const T* x, int incx, T beta, T* y,    \
                      int incy, magma_queue_t queue) {                                                               \
        report(__func__, call(tandem_##name##_gpu, uplo, n, alpha, a, lda, x, incx, beta, y, incy, queue));          \
    }
HEMV(ssymv, float)
HEMV(dsymv, double)
HEMV(chemv, magmaFloatComplex)
HEMV(zhemv, magmaDoubleComplex)
