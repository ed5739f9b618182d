// Nonsymmetric eigenproblems, for which one element of workspace is enough, and the reduction to Hessenberg form.
#include "workspace.hpp"

using namespace tandem::magma;

namespace {

// Up to ldvr. The eigenvalues take so many arrays.
Checks eigenproblem(magma_vec_t jobvl, magma_vec_t jobvr, int n, int lda, int arrays, int ldvl, int ldvr) {
    Checks checks = Checks().job(jobvl).job(jobvr).size(n).matrix(lda, n).skip(arrays);
    return checks.matrix(ldvl, jobvl == MagmaVec ? n : 0).matrix(ldvr, jobvr == MagmaVec ? n : 0);
}

// Up to tau.
Checks reduction(int n, int ilo, int ihi, int lda) {
    Checks checks = Checks().size(n).next(ilo >= 1 && ilo <= std::max(n, 1));
    return checks.next(ihi >= std::min(ilo, n) && ihi <= n).matrix(lda, n).skip(1);
}

}  // namespace

#define REAL_GEEV(p, T, suffix)                                                                                  \
    int magma_##p##geev##suffix(magma_vec_t jobvl, magma_vec_t jobvr, int n, T* a, int lda, T* wr, T* wi, T* vl, \
                                int ldvl, T* vr, int ldvr, T* work, int lwork, int* info) {                      \
        const auto run = [&] { return ON_HOST(p##geev, jobvl, jobvr, n, a, lda, wr, wi, vl, ldvl, vr, ldvr); };  \
        Checks checks = eigenproblem(jobvl, jobvr, n, lda, 2, ldvl, ldvr);                                       \
        return report(__func__, checks.with_workspace({{work, lwork, 1}}, run), info);                           \
    }
REAL_GEEV(s, float, )
REAL_GEEV(d, double, )
REAL_GEEV(s, float, _m)
REAL_GEEV(d, double, _m)

#define COMPLEX_GEEV(p, T, R, suffix)                                                                              \
    int magma_##p##geev##suffix(magma_vec_t jobvl, magma_vec_t jobvr, int n, T* a, int lda, T* w, T* vl, int ldvl, \
                                T* vr, int ldvr, T* work, int lwork, R*, int* info) {                              \
        const auto run = [&] { return ON_HOST(p##geev, jobvl, jobvr, n, a, lda, w, vl, ldvl, vr, ldvr); };         \
        Checks checks = eigenproblem(jobvl, jobvr, n, lda, 1, ldvl, ldvr);                                         \
        return report(__func__, checks.with_workspace({{work, lwork, 1}}, run), info);                             \
    }
COMPLEX_GEEV(c, magmaFloatComplex, float, )
COMPLEX_GEEV(z, magmaDoubleComplex, double, )
COMPLEX_GEEV(c, magmaFloatComplex, float, _m)
COMPLEX_GEEV(z, magmaDoubleComplex, double, _m)

#define HESSENBERG(p, T, ortho)                                                                                   \
    int magma_get_##p##gehrd_nb(int) { return block_size; }                                                       \
    int magma_##p##gehrd(int n, int ilo, int ihi, T* a, int lda, T* tau, T* work, int lwork, T*, int* info) {     \
        const auto run = [&] { return ON_HOST(p##gehrd, n, ilo, ihi, a, lda, tau); };                             \
        return report(__func__, reduction(n, ilo, ihi, lda).with_workspace({{work, lwork, 1.0 * n}}, run), info); \
    }                                                                                                             \
    int magma_##p##gehrd2(int n, int ilo, int ihi, T* a, int lda, T* tau, T* work, int lwork, int* info) {        \
        return magma_##p##gehrd(n, ilo, ihi, a, lda, tau, work, lwork, nullptr, info);                            \
    }                                                                                                             \
    int magma_##p##ortho##ghr(int n, int ilo, int ihi, T* a, int lda, const T* tau, const T*, int, int* info) {   \
        return report(__func__, ON_HOST(p##ortho##ghr, n, ilo, ihi, a, lda, tau), info);                          \
    }
// clang-format off
HESSENBERG(s, float, or)
HESSENBERG(d, double, or)
HESSENBERG(c, magmaFloatComplex, un)
HESSENBERG(z, magmaDoubleComplex, un)
// clang-format on
