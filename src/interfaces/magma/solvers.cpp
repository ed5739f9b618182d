// Inverses, Cholesky's factorization, LQ, Q and gels. Their workspace need only have LAPACK's least size.
#include "workspace.hpp"

using namespace tandem::magma;

namespace {

template <class T>
bool is_plain_or_adjoint(magma_trans_t trans) {
    return trans == MagmaNoTrans || trans == (std::is_floating_point_v<T> ? MagmaTrans : MagmaConjTrans);
}

enum class Reflectors { in_columns, in_rows };

template <class T, class Run>
int apply_q(Reflectors stored, magma_side_t side, magma_trans_t trans, int m, int n, int k, int lda, int ldc, T* work,
            int lwork, Run run) {
    const bool left = side == MagmaLeft;
    const int order = left ? m : n;
    Checks checks = Checks().next(left || side == MagmaRight).next(is_plain_or_adjoint<T>(trans));
    checks.size(m).size(n).size(k, order).matrix(lda, stored == Reflectors::in_rows ? k : order).skip(1).matrix(ldc, m);
    return checks.with_workspace({{work, lwork, 1.0 * (left ? n : m)}}, run);
}

template <class T, class Run>
int gelqf(int m, int n, int lda, T* work, int lwork, Run run) {
    return Checks().size(m).size(n).matrix(lda, m).skip(1).with_workspace({{work, lwork, 1.0 * m}}, run);
}

// MAGMA declares the last two as dT and nb, and defines them as a workspace. So only a query touches the array.
template <class T, class Run>
int orglq(int m, int n, int k, int lda, T* work, int lwork, Run run) {
    if (lwork != -1) return run();
    return Checks().size(m).next(n >= m).size(k, m).matrix(lda, m).skip(1).with_workspace({{work, lwork, 1.0 * m}},
                                                                                          run);
}

template <class T, class Run>
int gels(magma_trans_t trans, int m, int n, int nrhs, int lda, int ldb, T* work, int lwork, Run run) {
    const int k = std::min(m, n);
    Checks checks = Checks().next(is_plain_or_adjoint<T>(trans));
    checks.size(m).size(n).size(nrhs).matrix(lda, m).matrix(ldb, std::max(m, n));
    return checks.with_workspace({{work, lwork, 1.0 * k + std::max(k, nrhs)}}, run);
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
        const auto run = [&] { return ON_HOST(p##ortho##mqr, side, trans, m, n, k, a, lda, tau, c, ldc); };            \
        return report(__func__, apply_q(Reflectors::in_columns, side, trans, m, n, k, lda, ldc, work, lwork, run),     \
                      info);                                                                                           \
    }                                                                                                                  \
    int magma_##p##ortho##mqr_gpu(magma_side_t side, magma_trans_t trans, int m, int n, int k, const T* a, int lda,    \
                                  const T* tau, T* c, int ldc, T* work, int lwork, T*, int, int* info) {               \
        const auto run = [&] { return ON_DEVICE(p##ortho##mqr, side, trans, m, n, k, a, lda, tau, c, ldc); };          \
        return report(__func__, apply_q(Reflectors::in_columns, side, trans, m, n, k, lda, ldc, work, lwork, run),     \
                      info);                                                                                           \
    }                                                                                                                  \
    int magma_##p##ortho##mqr2_gpu(magma_side_t side, magma_trans_t trans, int m, int n, int k, const T* a, int lda,   \
                                   const T* tau, T* c, int ldc, const T*, int, int* info) {                            \
        return report(__func__, ON_DEVICE(p##ortho##mqr, side, trans, m, n, k, a, lda, tau, c, ldc), info);            \
    }                                                                                                                  \
    int magma_##p##gels(magma_trans_t trans, int m, int n, int nrhs, T* a, int lda, T* b, int ldb, T* work, int lwork, \
                        int* info) {                                                                                   \
        const auto run = [&] { return ON_HOST(p##gels, trans, m, n, nrhs, a, lda, b, ldb); };                          \
        return report(__func__, gels(trans, m, n, nrhs, lda, ldb, work, lwork, run), info);                            \
    }                                                                                                                  \
    int magma_##p##gels_gpu(magma_trans_t trans, int m, int n, int nrhs, T* a, int lda, T* b, int ldb, T* work,        \
                            int lwork, int* info) {                                                                    \
        const auto run = [&] { return ON_DEVICE(p##gels, trans, m, n, nrhs, a, lda, b, ldb); };                        \
        return report(__func__, gels(trans, m, n, nrhs, lda, ldb, work, lwork, run), info);                            \
    }                                                                                                                  \
    int magma_##p##gels3_gpu(magma_trans_t trans, int m, int n, int nrhs, T* a, int lda, T* b, int ldb, T* work,       \
                             int lwork, int* info) {                                                                   \
        const auto run = [&] { return ON_DEVICE(p##gels, trans, m, n, nrhs, a, lda, b, ldb); };                        \
        return report(__func__, gels(trans, m, n, nrhs, lda, ldb, work, lwork, run), info);                            \
    }

#define LQ(p, T, ortho)                                                                                                \
    int magma_get_##p##gelqf_nb(int, int) { return block_size; }                                                       \
    int magma_##p##gelqf(int m, int n, T* a, int lda, T* tau, T* work, int lwork, int* info) {                         \
        const auto run = [&] { return ON_HOST(p##gelqf, m, n, a, lda, tau); };                                         \
        return report(__func__, gelqf(m, n, lda, work, lwork, run), info);                                             \
    }                                                                                                                  \
    int magma_##p##gelqf_gpu(int m, int n, T* a, int lda, T* tau, T* work, int lwork, int* info) {                     \
        const auto run = [&] { return ON_DEVICE(p##gelqf, m, n, a, lda, tau); };                                       \
        return report(__func__, gelqf(m, n, lda, work, lwork, run), info);                                             \
    }                                                                                                                  \
    int magma_##p##ortho##glq(int m, int n, int k, T* a, int lda, const T* tau, T* work, int lwork, int* info) {       \
        const auto run = [&] { return ON_HOST(p##ortho##glq, m, n, k, a, lda, tau); };                                 \
        return report(__func__, orglq(m, n, k, lda, work, lwork, run), info);                                          \
    }                                                                                                                  \
    int magma_##p##ortho##mlq(magma_side_t side, magma_trans_t trans, int m, int n, int k, const T* a, int lda,        \
                              const T* tau, T* c, int ldc, T* work, int lwork, int* info) {                            \
        const auto run = [&] { return ON_HOST(p##ortho##mlq, side, trans, m, n, k, a, lda, tau, c, ldc); };            \
        return report(__func__, apply_q(Reflectors::in_rows, side, trans, m, n, k, lda, ldc, work, lwork, run), info); \
    }

// clang-format off
SOLVERS(s, float, or)
SOLVERS(d, double, or)
SOLVERS(c, magmaFloatComplex, un)
SOLVERS(z, magmaDoubleComplex, un)
LQ(s, float, or)
LQ(d, double, or)
LQ(c, magmaFloatComplex, un)
LQ(z, magmaDoubleComplex, un)
// clang-format on
