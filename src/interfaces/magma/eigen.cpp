// Selected and generalized eigenproblems. One element of each workspace is enough.
#include <cstdlib>
#include <memory>
#include <new>

#include "workspace.hpp"

using namespace tandem::magma;

namespace {

// MAGMA's "dx" routines leave the vectors in A's first columns. solve(z, ldz, ifail) puts them elsewhere.
template <class T, class Solve>
int in_place(bool on_device, magma_vec_t jobz, magma_range_t range, int n, int il, int iu, T* a, int lda,
             const int* found, Solve solve) {
    const int rows = std::max(n, 1);
    const double most = range == MagmaRangeI ? 1.0 * iu - il + 1 : n;
    const auto cols = static_cast<std::size_t>(std::clamp<double>(jobz == MagmaVec ? most : 0, 1, rows));
    const std::size_t column_bytes = sizeof(T) * rows;
    if (cols > std::numeric_limits<std::size_t>::max() / column_bytes) return TANDEM_ERROR_TOO_LARGE;

    void* memory = nullptr;
    if (on_device) {
        if (const int result = tandem_malloc_device(&memory, column_bytes * cols)) return result;
    } else {
        memory = std::malloc(column_bytes * cols);
    }
    const auto release = [on_device](T* pointer) {
        on_device ? void(tandem_free_device(pointer)) : std::free(pointer);
    };
    const std::unique_ptr<T, decltype(release)> z(static_cast<T*>(memory), release);
    const std::unique_ptr<int[]> ifail(new (std::nothrow) int[rows]);
    if (!z || !ifail) return TANDEM_ERROR_HOST_MEMORY;

    const int result = solve(z.get(), rows, ifail.get());
    if (result != 0 || jobz != MagmaVec) return result;
    if (on_device) return tandem_copy_bytes(column_bytes, *found, z.get(), column_bytes, a, sizeof(T) * lda, nullptr);
    for (std::ptrdiff_t j = 0; j < *found; ++j) std::copy_n(z.get() + j * rows, n, a + j * lda);
    return 0;
}

}  // namespace

#define EIGEN(p, T, R, sy)                                                                                             \
    int magma_##p##sy##gvd(int itype, magma_vec_t jobz, magma_uplo_t uplo, int n, T* a, int lda, T* b, int ldb, R* w,  \
                           T* work, int lwork, RWORK(R) int* iwork, int liwork, int* info) {                           \
        return report(__func__,                                                                                        \
                      with_workspace({}, 11, {{work, lwork, 1}, REALS{iwork, liwork, 1}},                              \
                                     [&] { return ON_HOST(p##sy##gvd, itype, jobz, uplo, n, a, lda, b, ldb, w); }),    \
                      info);                                                                                           \
    }                                                                                                                  \
    int magma_##p##sy##evdx(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, R vl,      \
                            R vu, int il, int iu, int* m, R* w, T* work, int lwork, RWORK(R) int* iwork, int liwork,   \
                            int* info) {                                                                               \
        return report(__func__,                                                                                        \
                      with_workspace({}, 14, {{work, lwork, 1}, REALS{iwork, liwork, 1}},                              \
                                     [&] {                                                                             \
                                         return in_place<T>(false, jobz, range, n, il, iu, a, lda, m,                  \
                                                            [&](T* z, int ldz, int* ifail) {                           \
                                                                return ON_HOST(p##sy##evx, jobz, range, uplo, n, a,    \
                                                                               lda, vl, vu, il, iu, R(0), m, w, z,     \
                                                                               ldz, ifail);                            \
                                                            });                                                        \
                                     }),                                                                               \
                      info);                                                                                           \
    }                                                                                                                  \
    int magma_##p##sy##evdx_2stage(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda,     \
                                   R vl, R vu, int il, int iu, int* m, R* w, T* work, int lwork, RWORK(R) int* iwork,  \
                                   int liwork, int* info) {                                                            \
        return magma_##p##sy##evdx(jobz, range, uplo, n, a, lda, vl, vu, il, iu, m, w, work, lwork, PASS_RWORK iwork,  \
                                   liwork, info);                                                                      \
    }                                                                                                                  \
    int magma_##p##sy##evdx_gpu(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, R vl,  \
                                R vu, int il, int iu, int* m, R* w, T*, int, T* work, int lwork, RWORK(R) int* iwork,  \
                                int liwork, int* info) {                                                               \
        return report(__func__,                                                                                        \
                      with_workspace({}, 16, {{work, lwork, 1}, REALS{iwork, liwork, 1}},                              \
                                     [&] {                                                                             \
                                         return in_place<T>(                                                           \
                                             true, jobz, range, n, il, iu, a, lda, m, [&](T* z, int ldz, int* ifail) { \
                                                 return ON_DEVICE(p##sy##evx, jobz, range, uplo, n, a, lda, vl, vu,    \
                                                                  il, iu, R(0), m, w, z, ldz, ifail);                  \
                                             });                                                                       \
                                     }),                                                                               \
                      info);                                                                                           \
    }                                                                                                                  \
    int magma_##p##sy##gvdx(int itype, magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, \
                            T* b, int ldb, R vl, R vu, int il, int iu, int* m, R* w, T* work, int lwork,               \
                            RWORK(R) int* iwork, int liwork, int* info) {                                              \
        return report(__func__,                                                                                        \
                      with_workspace({}, 17, {{work, lwork, 1}, REALS{iwork, liwork, 1}},                              \
                                     [&] {                                                                             \
                                         return in_place<T>(false, jobz, range, n, il, iu, a, lda, m,                  \
                                                            [&](T* z, int ldz, int* ifail) {                           \
                                                                return ON_HOST(p##sy##gvx, itype, jobz, range, uplo,   \
                                                                               n, a, lda, b, ldb, vl, vu, il, iu,      \
                                                                               R(0), m, w, z, ldz, ifail);             \
                                                            });                                                        \
                                     }),                                                                               \
                      info);                                                                                           \
    }                                                                                                                  \
    int magma_##p##sy##gvdx_2stage(int itype, magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a,   \
                                   int lda, T* b, int ldb, R vl, R vu, int il, int iu, int* m, R* w, T* work,          \
                                   int lwork, RWORK(R) int* iwork, int liwork, int* info) {                            \
        return magma_##p##sy##gvdx(itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu, il, iu, m, w, work, lwork,     \
                                   PASS_RWORK iwork, liwork, info);                                                    \
    }

#define RWORK(R)
#define PASS_RWORK
#define REALS
EIGEN(s, float, float, sy)
EIGEN(d, double, double, sy)
#undef RWORK
#undef PASS_RWORK
#undef REALS

#define RWORK(R) R *rwork, int lrwork,
#define PASS_RWORK rwork, lrwork,
#define REALS {rwork, lrwork, 1},
EIGEN(c, magmaFloatComplex, float, he)
EIGEN(z, magmaDoubleComplex, double, he)

#define COMPLEX_ONLY(p, T, R)                                                                                          \
    int magma_##p##heevr(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, R vl, R vu,   \
                         int il, int iu, R abstol, int* m, R* w, T* z, int ldz, int* isuppz, T* work, int lwork,       \
                         R* rwork, int lrwork, int* iwork, int liwork, int* info) {                                    \
        return report(__func__,                                                                                        \
                      with_workspace({}, 18, {{work, lwork, 1}, {rwork, lrwork, 1}, {iwork, liwork, 1}},               \
                                     [&] {                                                                             \
                                         return ON_HOST(p##heevr, jobz, range, uplo, n, a, lda, vl, vu, il, iu,        \
                                                        abstol, m, w, z, ldz, isuppz);                                 \
                                     }),                                                                               \
                      info);                                                                                           \
    }                                                                                                                  \
    int magma_##p##heevr_gpu(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, R vl,     \
                             R vu, int il, int iu, R abstol, int* m, R* w, T* z, int ldz, int* isuppz, T*, int, T*,    \
                             int, T* work, int lwork, R* rwork, int lrwork, int* iwork, int liwork, int* info) {       \
        return report(__func__,                                                                                        \
                      with_workspace({}, 22, {{work, lwork, 1}, {rwork, lrwork, 1}, {iwork, liwork, 1}},               \
                                     [&] {                                                                             \
                                         return ON_DEVICE(p##heevr, jobz, range, uplo, n, a, lda, vl, vu, il, iu,      \
                                                          abstol, m, w, z, ldz, isuppz);                               \
                                     }),                                                                               \
                      info);                                                                                           \
    }                                                                                                                  \
    int magma_##p##heevx(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, R vl, R vu,   \
                         int il, int iu, R abstol, int* m, R* w, T* z, int ldz, T* work, int lwork, R*, int*,          \
                         int* ifail, int* info) {                                                                      \
        return report(__func__,                                                                                        \
                      with_workspace({}, 17, {{work, lwork, 1}},                                                       \
                                     [&] {                                                                             \
                                         return ON_HOST(p##heevx, jobz, range, uplo, n, a, lda, vl, vu, il, iu,        \
                                                        abstol, m, w, z, ldz, ifail);                                  \
                                     }),                                                                               \
                      info);                                                                                           \
    }                                                                                                                  \
    int magma_##p##heevx_gpu(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, R vl,     \
                             R vu, int il, int iu, R abstol, int* m, R* w, T* z, int ldz, T*, int, T*, int, T* work,   \
                             int lwork, R*, int*, int* ifail, int* info) {                                             \
        return report(__func__,                                                                                        \
                      with_workspace({}, 21, {{work, lwork, 1}},                                                       \
                                     [&] {                                                                             \
                                         return ON_DEVICE(p##heevx, jobz, range, uplo, n, a, lda, vl, vu, il, iu,      \
                                                          abstol, m, w, z, ldz, ifail);                                \
                                     }),                                                                               \
                      info);                                                                                           \
    }                                                                                                                  \
    int magma_##p##hegvx(int itype, magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda,    \
                         T* b, int ldb, R vl, R vu, int il, int iu, R abstol, int* m, R* w, T* z, int ldz, T* work,    \
                         int lwork, R*, int*, int* ifail, int* info) {                                                 \
        return report(__func__,                                                                                        \
                      with_workspace({}, 20, {{work, lwork, 1}},                                                       \
                                     [&] {                                                                             \
                                         return ON_HOST(p##hegvx, itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu, \
                                                        il, iu, abstol, m, w, z, ldz, ifail);                          \
                                     }),                                                                               \
                      info);                                                                                           \
    }
COMPLEX_ONLY(c, magmaFloatComplex, float)
COMPLEX_ONLY(z, magmaDoubleComplex, double)
