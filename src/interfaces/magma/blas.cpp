// BLAS and LAPACK's auxiliary routines on device arrays, which the C API lacks.
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "bridge.hpp"
#include "entries.hpp"

using namespace tandem::magma;

namespace {

// These routines have no info, so to return would pass a wrong answer for a right one.
const AllEntries& all_entries() {
    static const AllEntries* const table = tandem_magma_entries(TANDEM_VERSION);
    if (table != nullptr) return *table;
    std::fputs("tandem: libtandem_magma needs a libtandem of version " TANDEM_VERSION "\n", stderr);
    std::abort();
}

// For the same reason. After a bad argument they return, as MAGMA's do.
int insist(const char* routine, int result) {
    report(routine, result);
    if (result != 0 && !is_bad_argument(result)) std::abort();
    return result;
}

template <class T>
const auto& entries() {
    return std::get<Entries<decltype(native(T()))>>(all_entries());
}

template <class T>
T dot(const char* routine, bool conjugate_x, int n, const T* x, int incx, const T* y, int incy, magma_queue_t queue) {
    T sum{};
    if (insist(routine, call(entries<T>().dot, n, x, incx, y, incy, queue, conjugate_x, &sum)) != 0)
        *native(&sum) = std::numeric_limits<float>::quiet_NaN();
    return sum;
}

}  // namespace

#define GEMM(name, T)                                                                                         \
    void name(magma_trans_t transa, magma_trans_t transb, int m, int n, int k, T alpha, const T* a, int lda,  \
              const T* b, int ldb, T beta, T* c, int ldc, magma_queue_t queue) {                              \
        insist(__func__,                                                                                      \
               call(entries<T>().gemm, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, queue)); \
    }

#define BLAS(p, T)                                                                                              \
    GEMM(magma_##p##gemm, T)                                                                                    \
    GEMM(magmablas_##p##gemm, T)                                                                                \
    void magmablas_##p##geadd(int m, int n, T alpha, const T* a, int lda, T* b, int ldb, magma_queue_t queue) { \
        insist(__func__, call(entries<T>().geadd, m, n, alpha, a, lda, b, ldb, queue));                         \
    }                                                                                                           \
    void magmablas_##p##geadd2(int m, int n, T alpha, const T* a, int lda, T beta, T* b, int ldb,               \
                               magma_queue_t queue) {                                                           \
        insist(__func__, call(entries<T>().geadd2, m, n, alpha, a, lda, beta, b, ldb, queue));                  \
    }                                                                                                           \
    void magmablas_##p##lacpy(magma_uplo_t uplo, int m, int n, const T* a, int lda, T* b, int ldb,              \
                              magma_queue_t queue) {                                                            \
        insist(__func__, call(entries<T>().lacpy, uplo, m, n, a, lda, b, ldb, queue));                          \
    }                                                                                                           \
    void magmablas_##p##laset(magma_uplo_t uplo, int m, int n, T off_diagonal, T diagonal, T* a, int lda,       \
                              magma_queue_t queue) {                                                            \
        insist(__func__, call(entries<T>().laset, uplo, m, n, off_diagonal, diagonal, a, lda, queue));          \
    }                                                                                                           \
    void magma_##p##scal(int n, T alpha, T* x, int incx, magma_queue_t queue) {                                 \
        insist(__func__, call(entries<T>().scal, n, alpha, x, incx, queue));                                    \
    }                                                                                                           \
    void magma_##p##axpy(int n, T alpha, const T* x, int incx, T* y, int incy, magma_queue_t queue) {           \
        insist(__func__, call(entries<T>().axpy, n, alpha, x, incx, y, incy, queue));                           \
    }
TANDEM_MAGMA_PRECISIONS(BLAS)

#define DOT(name, T, conjugate_x)                                                            \
    T magma_##name(int n, const T* x, int incx, const T* y, int incy, magma_queue_t queue) { \
        return dot(__func__, conjugate_x, n, x, incx, y, incy, queue);                       \
    }
DOT(sdot, float, false)
DOT(ddot, double, false)

#define COMPLEX_BLAS(p, T)                                                                                      \
    DOT(p##dotu, T, false)                                                                                      \
    DOT(p##dotc, T, true)                                                                                       \
    void magmablas_##p##transpose_conj(int m, int n, const T* a, int lda, T* b, int ldb, magma_queue_t queue) { \
        insist(__func__, call(entries<T>().transpose_conj, m, n, a, lda, b, ldb, queue));                       \
    }                                                                                                           \
    void magmablas_##p##transpose_conj_inplace(int n, T* a, int lda, magma_queue_t queue) {                     \
        insist(__func__, call(entries<T>().transpose_conj_inplace, n, a, lda, queue));                          \
    }
COMPLEX_BLAS(c, magmaFloatComplex)
COMPLEX_BLAS(z, magmaDoubleComplex)
