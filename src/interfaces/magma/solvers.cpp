// Inverses, Cholesky's factorization, Q and gels. Their workspace need only have LAPACK's least size.
#include "workspace.hpp"

using namespace tandem::magma;

namespace {

double product_work(magma_side_t side, int m, int n) { return side == MagmaLeft ? n : m; }

double fit_work(int m, int n, int nrhs) {
    const int k = std::min(m, n);
    return 1.0 * k + std::max(k, nrhs);
}

}  // namespace

#define SOLVERS(p, T, ortho)                                                                                           \
    int magma_get_##p##getri_nb(int) { return block_size; }                                                            \
    int magma_get_##p##potrf_nb(int) { return block_size; }                                                            \
    int magma_##p##getri_gpu(int n, T* a, int lda, const int* ipiv, T*, int, int* info) {                              \
        return report(__func__, ON_DEVICE(p##getri, n, a, lda, ipiv), info);                                           \
    }                                                                                                                  \
    int magma_##p##ortho##gqr(int m, int n, int k, T* a, int lda, const T* tau, T*, int, int* info) {                  \
        return report(__func__, ON_HOST(p##ortho##gqr, m, n, k, a, lda, tau), info);                                   \
    }                                                                                                                  \
    int magma_##p##ortho##gqr2(int m, int n, int k, T* a, int lda, const T* tau, int* info) {                          \
        return report(__func__, ON_HOST(p##ortho##gqr, m, n, k, a, lda, tau), info);                                   \
    }                                                                                                                  \
    int magma_##p##ortho##gqr_gpu(int m, int n, int k, T* a, int lda, const T* tau, T*, int, int* info) {              \
        return report(__func__, ON_DEVICE(p##ortho##gqr, m, n, k, a, lda, tau), info);                                 \
    }                                                                                                                  \
    int magma_##p##ortho##mqr(magma_side_t side, magma_trans_t trans, int m, int n, int k, const T* a, int lda,        \
                              const T* tau, T* c, int ldc, T* work, int lwork, int* info) {                            \
        return report(                                                                                                 \
            __func__,                                                                                                  \
            with_workspace({}, 12, {{work, lwork, product_work(side, m, n)}},                                          \
                           [&] { return ON_HOST(p##ortho##mqr, side, trans, m, n, k, a, lda, tau, c, ldc); }),         \
            info);                                                                                                     \
    }                                                                                                                  \
    int magma_##p##ortho##mqr_gpu(magma_side_t side, magma_trans_t trans, int m, int n, int k, const T* a, int lda,    \
                                  const T* tau, T* c, int ldc, T* work, int lwork, T*, int, int* info) {               \
        return report(                                                                                                 \
            __func__,                                                                                                  \
            with_workspace({}, 12, {{work, lwork, product_work(side, m, n)}},                                          \
                           [&] { return ON_DEVICE(p##ortho##mqr, side, trans, m, n, k, a, lda, tau, c, ldc); }),       \
            info);                                                                                                     \
    }                                                                                                                  \
    int magma_##p##ortho##mqr2_gpu(magma_side_t side, magma_trans_t trans, int m, int n, int k, const T* a, int lda,   \
                                   const T* tau, T* c, int ldc, const T*, int, int* info) {                            \
        return report(__func__, ON_DEVICE(p##ortho##mqr, side, trans, m, n, k, a, lda, tau, c, ldc), info);            \
    }                                                                                                                  \
    int magma_##p##gels(magma_trans_t trans, int m, int n, int nrhs, T* a, int lda, T* b, int ldb, T* work, int lwork, \
                        int* info) {                                                                                   \
        return report(__func__,                                                                                        \
                      with_workspace({}, 10, {{work, lwork, fit_work(m, n, nrhs)}},                                    \
                                     [&] { return ON_HOST(p##gels, trans, m, n, nrhs, a, lda, b, ldb); }),             \
                      info);                                                                                           \
    }                                                                                                                  \
    int magma_##p##gels_gpu(magma_trans_t trans, int m, int n, int nrhs, T* a, int lda, T* b, int ldb, T* work,        \
                            int lwork, int* info) {                                                                    \
        return report(__func__,                                                                                        \
                      with_workspace({}, 10, {{work, lwork, fit_work(m, n, nrhs)}},                                    \
                                     [&] { return ON_DEVICE(p##gels, trans, m, n, nrhs, a, lda, b, ldb); }),           \
                      info);                                                                                           \
    }                                                                                                                  \
    int magma_##p##gels3_gpu(magma_trans_t trans, int m, int n, int nrhs, T* a, int lda, T* b, int ldb, T* work,       \
                             int lwork, int* info) {                                                                   \
        return report(__func__,                                                                                        \
                      with_workspace({}, 10, {{work, lwork, fit_work(m, n, nrhs)}},                                    \
                                     [&] { return ON_DEVICE(p##gels, trans, m, n, nrhs, a, lda, b, ldb); }),           \
                      info);                                                                                           \
    }
// clang-format off
SOLVERS(s, float, or)
SOLVERS(d, double, or)
SOLVERS(c, magmaFloatComplex, un)
SOLVERS(z, magmaDoubleComplex, un)
// clang-format on
