// The reduction to tridiagonal form and that form's eigenproblem, for which one element of workspace is enough, and Q.
#include "workspace.hpp"

using namespace tandem::magma;

namespace {

// Up to tau.
Checks reduction(magma_uplo_t uplo, int n, int lda) { return Checks().triangle(uplo).size(n).matrix(lda, n).skip(3); }

// Up to iu.
Checks selection(magma_range_t range, int n, bool has_interval, int il, int iu) {
    const bool by_index = range == MagmaRangeI;
    Checks checks = Checks().next(range == MagmaRangeAll || range == MagmaRangeV || by_index).size(n).skip(1);
    checks.next(range != MagmaRangeV || n == 0 || has_interval).next(!by_index || (il >= 1 && il <= std::max(n, 1)));
    return checks.next(!by_index || (iu >= std::min(n, il) && iu <= n));
}

// Up to ldc.
Checks product(magma_side_t side, magma_uplo_t uplo, bool knows_trans, int m, int n, int lda, int ldc) {
    Checks checks = Checks().next(side == MagmaLeft || side == MagmaRight).triangle(uplo).next(knows_trans);
    return checks.size(m).size(n).matrix(lda, side == MagmaLeft ? m : n).skip(1).matrix(ldc, m);
}

}  // namespace

#define EIGEN_STEPS(p, T, R, sy, ortho, adjoint)                                                                       \
    int magma_##p##sy##trd(magma_uplo_t uplo, int n, T* a, int lda, R* d, R* e, T* tau, T* work, int lwork,            \
                           int* info) {                                                                                \
        const auto run = [&] { return ON_HOST(p##sy##trd, uplo, n, a, lda, d, e, tau); };                              \
        return report(__func__, reduction(uplo, n, lda).with_workspace({{work, lwork, 1}}, run), info);                \
    }                                                                                                                  \
    int magma_##p##sy##trd_gpu(magma_uplo_t uplo, int n, T* a, int lda, R* d, R* e, T* tau, T* wa, int ldwa, T* work,  \
                               int lwork, int* info) {                                                                 \
        const auto run = [&] {                                                                                         \
            const int result = ON_DEVICE(p##sy##trd, uplo, n, a, lda, d, e, tau);                                      \
            if (result == 0 && wa != nullptr) magma_##p##getmatrix(n, n, a, lda, wa, ldwa, default_queue);             \
            return result;                                                                                             \
        };                                                                                                             \
        return report(__func__, reduction(uplo, n, lda).matrix(ldwa, n).with_workspace({{work, lwork, 1}}, run),       \
                      info);                                                                                           \
    }                                                                                                                  \
    int magma_##p##sy##trd2_gpu(magma_uplo_t uplo, int n, T* a, int lda, R* d, R* e, T* tau, T* wa, int ldwa, T* work, \
                                int lwork, T*, int, int* info) {                                                       \
        return magma_##p##sy##trd_gpu(uplo, n, a, lda, d, e, tau, wa, ldwa, work, lwork, info);                        \
    }                                                                                                                  \
    int magma_##p##stedx(magma_range_t range, int n, R vl, R vu, int il, int iu, R* d, R* e, T* z, int ldz, R* work,   \
                         int lwork, int* iwork, int liwork, R*, int* info) {                                           \
        const auto run = [&] { return ON_HOST(p##stedc, 'I', n, d, e, z, ldz); };                                      \
        Checks checks = selection(range, n, vl < vu, il, iu).skip(2).matrix(ldz, n);                                   \
        return report(__func__, checks.with_workspace({{work, lwork, 1}, {iwork, liwork, 1}}, run), info);             \
    }                                                                                                                  \
    int magma_##p##ortho##mtr(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, int m, int n, const T* a,     \
                              int lda, const T* tau, T* c, int ldc, T* work, int lwork, int* info) {                   \
        const auto run = [&] { return ON_HOST(p##ortho##mtr, side, uplo, trans, m, n, a, lda, tau, c, ldc); };         \
        const double vectors = side == MagmaLeft ? n : m;                                                              \
        Checks checks = product(side, uplo, trans == MagmaNoTrans || trans == adjoint, m, n, lda, ldc);                \
        return report(__func__, checks.with_workspace({{work, lwork, vectors}}, run), info);                           \
    }                                                                                                                  \
    int magma_##p##ortho##mtr_gpu(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, int m, int n, const T* a, \
                                  int lda, const T* tau, T* c, int ldc, const T*, int, int* info) {                    \
        return report(__func__, ON_DEVICE(p##ortho##mtr, side, uplo, trans, m, n, a, lda, tau, c, ldc), info);         \
    }

// clang-format off
EIGEN_STEPS(s, float, float, sy, or, MagmaTrans)
EIGEN_STEPS(d, double, double, sy, or, MagmaTrans)
EIGEN_STEPS(c, magmaFloatComplex, float, he, un, MagmaConjTrans)
EIGEN_STEPS(z, magmaDoubleComplex, double, he, un, MagmaConjTrans)
// clang-format on
