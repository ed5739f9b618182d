// LU, QR and the standard eigenproblem.
#include <optional>

#include "workspace.hpp"

using namespace tandem::magma;

namespace {

template <class T, class Function>
int geqrf(Function function, int m, int n, T* a, int lda, T* tau, T* work, int lwork) {
    const Workspace space(work, lwork, n, 1.0 * n * block_size);
    return Checks().size(m).size(n).matrix(lda, m).skip(1).with_workspace(
        {space}, [&] { return without_layout(call(function, TANDEM_COL_MAJOR, m, n, a, lda, tau)); });
}

template <class T, class Function>
int geqrs(Function function, int m, int n, int nrhs, const T* a, int lda, const T* tau, T* b, int ldb, T* work,
          int lwork) {
    const double nb = block_size;
    const Workspace space(work, lwork, (nb + m - n) * (nb + nrhs) + nb * nrhs);
    return Checks().size(m).size(n, m).size(nrhs).matrix(lda, m).skip(2).matrix(ldb, m).with_workspace({space}, [&] {
        const int result = call(function, m, n, nrhs, a, lda, tau, b, ldb, default_queue);
        return is_bad_argument(result) && result <= -7 ? result - 1 : result;  // dT is argument 7
    });
}

// The arguments that all the eigensolvers share.
struct Eigenproblem {
    magma_vec_t jobz;
    magma_uplo_t uplo;
    int n;
    int lda;
    std::optional<int> ldwa;  // of the _gpu ones

    static Eigenproblem of_order(int n, bool vectors) {
        return {vectors ? MagmaVec : MagmaNoVec, MagmaLower, n, n, {}};
    }

    // A workspace size, from its formulas for values alone and with vectors.
    double size(double for_values, double for_vectors) const {
        if (n <= 1) return 1;
        return jobz == MagmaVec ? std::max(for_values, for_vectors) : for_values;
    }

    double syevd_lwork() const { return size((2.0 + block_size) * n, 1 + 6.0 * n + 2.0 * n * n); }
    double heevd_lwork() const { return size((1.0 + block_size) * n, 2.0 * n + 1.0 * n * n); }
    double heevd_lrwork() const { return size(n, 1 + 5.0 * n + 2.0 * n * n); }
    double least_liwork() const { return size(1, 3 + 5.0 * n); }

    Checks checks() const {
        Checks shared = Checks().job(jobz).triangle(uplo).size(n).matrix(lda, n).skip(1);
        return ldwa ? shared.matrix(*ldwa, n) : shared;
    }

    template <class T, class Run>
    int syevd(T* work, int lwork, int* iwork, int liwork, Run run) const {
        return checks().with_workspace({{work, lwork, syevd_lwork()}, {iwork, liwork, least_liwork()}}, run);
    }

    template <class T, class R, class Run>
    int heevd(T* work, int lwork, R* rwork, int lrwork, int* iwork, int liwork, Run run) const {
        return checks().with_workspace(
            {{work, lwork, heevd_lwork()}, {rwork, lrwork, heevd_lrwork()}, {iwork, liwork, least_liwork()}}, run);
    }
};

}  // namespace

#define QR_PAIR(p, T, variant)                                                                                        \
    int magma_##p##geqrf##variant##_gpu(int m, int n, T* a, int lda, T* tau, T*, int* info) {                         \
        return report(__func__, ON_DEVICE(p##geqrf, m, n, a, lda, tau), info);                                        \
    }                                                                                                                 \
    int magma_##p##geqrs##variant##_gpu(int m, int n, int nrhs, const T* a, int lda, const T* tau, T*, T* b, int ldb, \
                                        T* work, int lwork, int* info) {                                              \
        return report(__func__, geqrs(tandem_##p##geqrs_gpu, m, n, nrhs, a, lda, tau, b, ldb, work, lwork), info);    \
    }

#define DRIVERS(p, T)                                                                            \
    int magma_get_##p##getrf_nb(int, int) { return block_size; }                                 \
    int magma_get_##p##geqrf_nb(int, int) { return block_size; }                                 \
    int magma_##p##geqrf(int m, int n, T* a, int lda, T* tau, T* work, int lwork, int* info) {   \
        return report(__func__, geqrf(tandem_##p##geqrf, m, n, a, lda, tau, work, lwork), info); \
    }                                                                                            \
    int magma_##p##geqrf2_gpu(int m, int n, T* a, int lda, T* tau, int* info) {                  \
        return report(__func__, ON_DEVICE(p##geqrf, m, n, a, lda, tau), info);                   \
    }                                                                                            \
    QR_PAIR(p, T, )                                                                              \
    QR_PAIR(p, T, 3)
TANDEM_MAGMA_PRECISIONS(DRIVERS)

// MAGMA's _m routines leave ngpu out when they count their arguments. getworksize gives syevd's sizes, though the
// routines that it is meant for need less, because programs hand the same arrays to syevd and to LAPACK.
#define SYEVD(p, T)                                                                                                  \
    int magma_get_##p##sytrd_nb(int) { return block_size; }                                                          \
    int magma_##p##syevd(magma_vec_t jobz, magma_uplo_t uplo, int n, T* a, int lda, T* w, T* work, int lwork,        \
                         int* iwork, int liwork, int* info) {                                                        \
        const Eigenproblem problem{jobz, uplo, n, lda, {}};                                                          \
        const auto run = [&] { return ON_HOST(p##syevd, jobz, uplo, n, a, lda, w); };                                \
        return report(__func__, problem.syevd(work, lwork, iwork, liwork, run), info);                               \
    }                                                                                                                \
    int magma_##p##syevd_m(int, magma_vec_t jobz, magma_uplo_t uplo, int n, T* a, int lda, T* w, T* work, int lwork, \
                           int* iwork, int liwork, int* info) {                                                      \
        return magma_##p##syevd(jobz, uplo, n, a, lda, w, work, lwork, iwork, liwork, info);                         \
    }                                                                                                                \
    void magma_##p##syevdx_getworksize(int n, int, int wantz, int* lwork, int* liwork) {                             \
        const Eigenproblem problem = Eigenproblem::of_order(n, wantz != 0);                                          \
        *lwork = Workspace::usable(problem.syevd_lwork());                                                           \
        *liwork = Workspace::usable(problem.least_liwork());                                                         \
    }                                                                                                                \
    int magma_##p##syevd_gpu(magma_vec_t jobz, magma_uplo_t uplo, int n, T* a, int lda, T* w, T*, int ldwa, T* work, \
                             int lwork, int* iwork, int liwork, int* info) {                                         \
        const Eigenproblem problem{jobz, uplo, n, lda, ldwa};                                                        \
        const auto run = [&] { return ON_DEVICE(p##syevd, jobz, uplo, n, a, lda, w); };                              \
        return report(__func__, problem.syevd(work, lwork, iwork, liwork, run), info);                               \
    }
SYEVD(s, float)
SYEVD(d, double)

#define HEEVD(p, T, R)                                                                                               \
    int magma_get_##p##hetrd_nb(int) { return block_size; }                                                          \
    int magma_##p##heevd(magma_vec_t jobz, magma_uplo_t uplo, int n, T* a, int lda, R* w, T* work, int lwork,        \
                         R* rwork, int lrwork, int* iwork, int liwork, int* info) {                                  \
        const Eigenproblem problem{jobz, uplo, n, lda, {}};                                                          \
        const auto run = [&] { return ON_HOST(p##heevd, jobz, uplo, n, a, lda, w); };                                \
        return report(__func__, problem.heevd(work, lwork, rwork, lrwork, iwork, liwork, run), info);                \
    }                                                                                                                \
    int magma_##p##heevd_m(int, magma_vec_t jobz, magma_uplo_t uplo, int n, T* a, int lda, R* w, T* work, int lwork, \
                           R* rwork, int lrwork, int* iwork, int liwork, int* info) {                                \
        return magma_##p##heevd(jobz, uplo, n, a, lda, w, work, lwork, rwork, lrwork, iwork, liwork, info);          \
    }                                                                                                                \
    void magma_##p##heevdx_getworksize(int n, int, int wantz, int* lwork, int* lrwork, int* liwork) {                \
        const Eigenproblem problem = Eigenproblem::of_order(n, wantz != 0);                                          \
        *lwork = Workspace::usable(problem.heevd_lwork());                                                           \
        *lrwork = Workspace::usable(problem.heevd_lrwork());                                                         \
        *liwork = Workspace::usable(problem.least_liwork());                                                         \
    }                                                                                                                \
    int magma_##p##heevd_gpu(magma_vec_t jobz, magma_uplo_t uplo, int n, T* a, int lda, R* w, T*, int ldwa, T* work, \
                             int lwork, R* rwork, int lrwork, int* iwork, int liwork, int* info) {                   \
        const Eigenproblem problem{jobz, uplo, n, lda, ldwa};                                                        \
        const auto run = [&] { return ON_DEVICE(p##heevd, jobz, uplo, n, a, lda, w); };                              \
        return report(__func__, problem.heevd(work, lwork, rwork, lrwork, iwork, liwork, run), info);                \
    }
HEEVD(c, magmaFloatComplex, float)
HEEVD(z, magmaDoubleComplex, double)
