// Selected and generalized eigenproblems. One element of each workspace is enough.
#include <cstdlib>
#include <memory>
#include <new>

#include "workspace.hpp"

using namespace tandem::magma;

namespace {

// The arguments of a selection, up to iu.
struct Selection {
    magma_vec_t jobz;
    magma_range_t range;
    magma_uplo_t uplo;
    int n;
    int lda;
    double vl;
    double vu;
    int il;
    int iu;

    Checks standard() const { return bounds(matrix(Checks())); }
    Checks generalized(int itype, int ldb) const { return bounds(matrix(pencil(itype)).matrix(ldb, n)); }
    int rows_of_z() const { return jobz == MagmaVec ? n : 0; }

    static Checks pencil(int itype) { return Checks().next(itype >= 1 && itype <= 3); }

private:
    Checks matrix(Checks checks) const {
        checks.job(jobz).next(range == MagmaRangeAll || range == MagmaRangeV || range == MagmaRangeI);
        return checks.triangle(uplo).size(n).matrix(lda, n);
    }

    Checks bounds(Checks checks) const {
        const bool by_index = range == MagmaRangeI;
        checks.skip(1).next(!(range == MagmaRangeV && n > 0 && vu <= vl));
        checks.next(!by_index || (il >= 1 && il <= std::max(n, 1)));
        return checks.next(!by_index || (iu >= std::min(n, il) && iu <= n));
    }
};

// MAGMA's "dx" routines leave the vectors in A's first columns. solve(z, ldz, indices) puts them elsewhere. Unlike them
// it has an abstol, at the position `abstol`.
template <class T, class Solve>
int in_place(bool on_device, const Selection& wanted, T* a, const int* found, int abstol, Solve solve) {
    const auto& [jobz, range, uplo, n, lda, vl, vu, il, iu] = wanted;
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
    const std::unique_ptr<int[]> indices(new (std::nothrow) int[std::size_t{2} * rows]);  // isuppz or ifail
    if (!z || !indices) return TANDEM_ERROR_HOST_MEMORY;

    const int result = solve(z.get(), rows, indices.get());
    if (is_bad_argument(result) && -result > abstol) return result + 1;
    if (result != 0 || jobz != MagmaVec) return result;
    if (on_device) return tandem_copy_bytes(column_bytes, *found, z.get(), column_bytes, a, sizeof(T) * lda, nullptr);
    for (std::ptrdiff_t j = 0; j < *found; ++j) std::copy_n(z.get() + j * rows, n, a + j * lda);
    return 0;
}

// In MAGMA's lists the workspace comes before ifail.
int moved(int result, int ours, int theirs) { return result == -ours ? -theirs : result; }

}  // namespace

#define EIGEN(p, T, R, sy)                                                                                             \
    int magma_##p##sy##gvd(int itype, magma_vec_t jobz, magma_uplo_t uplo, int n, T* a, int lda, T* b, int ldb, R* w,  \
                           T* work, int lwork, RWORK(R) int* iwork, int liwork, int* info) {                           \
        Checks checks =                                                                                                \
            Selection::pencil(itype).job(jobz).triangle(uplo).size(n).matrix(lda, n).matrix(ldb, n).skip(1);           \
        const auto run = [&] { return ON_HOST(p##sy##gvd, itype, jobz, uplo, n, a, lda, b, ldb, w); };                 \
        return report(__func__, checks.with_workspace(SPACES, run), info);                                             \
    }                                                                                                                  \
    int magma_##p##sy##evdx(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, R vl,      \
                            R vu, int il, int iu, int* m, R* w, T* work, int lwork, RWORK(R) int* iwork, int liwork,   \
                            int* info) {                                                                               \
        const Selection wanted{jobz, range, uplo, n, lda, vl, vu, il, iu};                                             \
        const auto solve = [&](T* z, int ldz, int* isuppz) {                                                           \
            return ON_HOST(p##sy##evr, jobz, range, uplo, n, a, lda, vl, vu, il, iu, R(0), m, w, z, ldz, isuppz);      \
        };                                                                                                             \
        const auto run = [&] { return in_place(false, wanted, a, m, 11, solve); };                                     \
        return report(__func__, wanted.standard().skip(2).with_workspace(SPACES, run), info);                          \
    }                                                                                                                  \
    int magma_##p##sy##evdx_2stage(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda,     \
                                   R vl, R vu, int il, int iu, int* m, R* w, T* work, int lwork, RWORK(R) int* iwork,  \
                                   int liwork, int* info) {                                                            \
        return magma_##p##sy##evdx(jobz, range, uplo, n, a, lda, vl, vu, il, iu, m, w, work, lwork, PASS_RWORK iwork,  \
                                   liwork, info);                                                                      \
    }                                                                                                                  \
    int magma_##p##sy##evdx_gpu(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, R vl,  \
                                R vu, int il, int iu, int* m, R* w, T*, int ldwa, T* work, int lwork,                  \
                                RWORK(R) int* iwork, int liwork, int* info) {                                          \
        const Selection wanted{jobz, range, uplo, n, lda, vl, vu, il, iu};                                             \
        const auto solve = [&](T* z, int ldz, int* isuppz) {                                                           \
            return ON_DEVICE(p##sy##evr, jobz, range, uplo, n, a, lda, vl, vu, il, iu, R(0), m, w, z, ldz, isuppz);    \
        };                                                                                                             \
        const auto run = [&] { return in_place(true, wanted, a, m, 11, solve); };                                      \
        return report(__func__, wanted.standard().skip(2).matrix(ldwa, n).with_workspace(SPACES, run), info);          \
    }                                                                                                                  \
    int magma_##p##sy##gvdx(int itype, magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, \
                            T* b, int ldb, R vl, R vu, int il, int iu, int* m, R* w, T* work, int lwork,               \
                            RWORK(R) int* iwork, int liwork, int* info) {                                              \
        const Selection wanted{jobz, range, uplo, n, lda, vl, vu, il, iu};                                             \
        const auto solve = [&](T* z, int ldz, int* ifail) {                                                            \
            return ON_HOST(p##sy##gvx, itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu, il, iu, R(0), m, w, z,     \
                           ldz, ifail);                                                                                \
        };                                                                                                             \
        const auto run = [&] { return in_place(false, wanted, a, m, 14, solve); };                                     \
        return report(__func__, wanted.generalized(itype, ldb).skip(2).with_workspace(SPACES, run), info);             \
    }                                                                                                                  \
    int magma_##p##sy##gvdx_2stage(int itype, magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a,   \
                                   int lda, T* b, int ldb, R vl, R vu, int il, int iu, int* m, R* w, T* work,          \
                                   int lwork, RWORK(R) int* iwork, int liwork, int* info) {                            \
        return magma_##p##sy##gvdx(itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu, il, iu, m, w, work, lwork,     \
                                   PASS_RWORK iwork, liwork, info);                                                    \
    }

#define RWORK(R)
#define PASS_RWORK
// clang-format off
#define SPACES {{work, lwork, 1}, {iwork, liwork, 1}}
// clang-format on
EIGEN(s, float, float, sy)
EIGEN(d, double, double, sy)
#undef RWORK
#undef PASS_RWORK
#undef SPACES

#define RWORK(R) R *rwork, int lrwork,
#define PASS_RWORK rwork, lrwork,
// clang-format off
#define SPACES {{work, lwork, 1}, {rwork, lrwork, 1}, {iwork, liwork, 1}}
// clang-format on
EIGEN(c, magmaFloatComplex, float, he)
EIGEN(z, magmaDoubleComplex, double, he)

#define COMPLEX_ONLY(p, T, R)                                                                                          \
    int magma_##p##heevr(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, R vl, R vu,   \
                         int il, int iu, R abstol, int* m, R* w, T* z, int ldz, int* isuppz, T* work, int lwork,       \
                         R* rwork, int lrwork, int* iwork, int liwork, int* info) {                                    \
        const Selection wanted{jobz, range, uplo, n, lda, vl, vu, il, iu};                                             \
        Checks checks = wanted.standard().skip(3).matrix(ldz, wanted.rows_of_z()).skip(1);                             \
        const auto run = [&] {                                                                                         \
            return ON_HOST(p##heevr, jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, m, w, z, ldz, isuppz);      \
        };                                                                                                             \
        return report(__func__, checks.with_workspace(SPACES, run), info);                                             \
    }                                                                                                                  \
    int magma_##p##heevr_gpu(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, R vl,     \
                             R vu, int il, int iu, R abstol, int* m, R* w, T* z, int ldz, int* isuppz, T*, int ldwa,   \
                             T*, int ldwz, T* work, int lwork, R* rwork, int lrwork, int* iwork, int liwork,           \
                             int* info) {                                                                              \
        const Selection wanted{jobz, range, uplo, n, lda, vl, vu, il, iu};                                             \
        Checks checks = wanted.standard().skip(3).matrix(ldz, wanted.rows_of_z()).skip(1);                             \
        checks.matrix(ldwa, n).matrix(ldwz, wanted.rows_of_z());                                                       \
        const auto run = [&] {                                                                                         \
            return ON_DEVICE(p##heevr, jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, m, w, z, ldz, isuppz);    \
        };                                                                                                             \
        return report(__func__, checks.with_workspace(SPACES, run), info);                                             \
    }                                                                                                                  \
    int magma_##p##heevx(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, R vl, R vu,   \
                         int il, int iu, R abstol, int* m, R* w, T* z, int ldz, T* work, int lwork, R*, int*,          \
                         int* ifail, int* info) {                                                                      \
        const Selection wanted{jobz, range, uplo, n, lda, vl, vu, il, iu};                                             \
        Checks checks = wanted.standard().skip(3).matrix(ldz, wanted.rows_of_z());                                     \
        const auto run = [&] {                                                                                         \
            return moved(ON_HOST(p##heevx, jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, m, w, z, ldz, ifail), \
                         16, 20);                                                                                      \
        };                                                                                                             \
        return report(__func__, checks.with_workspace({{work, lwork, 1}}, run), info);                                 \
    }                                                                                                                  \
    int magma_##p##heevx_gpu(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda, R vl,     \
                             R vu, int il, int iu, R abstol, int* m, R* w, T* z, int ldz, T*, int ldwa, T*, int ldwz,  \
                             T* work, int lwork, R*, int*, int* ifail, int* info) {                                    \
        const Selection wanted{jobz, range, uplo, n, lda, vl, vu, il, iu};                                             \
        Checks checks = wanted.standard().skip(3).matrix(ldz, wanted.rows_of_z());                                     \
        checks.matrix(ldwa, n).matrix(ldwz, wanted.rows_of_z());                                                       \
        const auto run = [&] {                                                                                         \
            return moved(                                                                                              \
                ON_DEVICE(p##heevx, jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol, m, w, z, ldz, ifail), 16,    \
                24);                                                                                                   \
        };                                                                                                             \
        return report(__func__, checks.with_workspace({{work, lwork, 1}}, run), info);                                 \
    }                                                                                                                  \
    int magma_##p##hegvx(int itype, magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, int n, T* a, int lda,    \
                         T* b, int ldb, R vl, R vu, int il, int iu, R abstol, int* m, R* w, T* z, int ldz, T* work,    \
                         int lwork, R*, int*, int* ifail, int* info) {                                                 \
        const Selection wanted{jobz, range, uplo, n, lda, vl, vu, il, iu};                                             \
        Checks checks = wanted.generalized(itype, ldb).skip(3).matrix(ldz, wanted.rows_of_z());                        \
        const auto run = [&] {                                                                                         \
            return moved(ON_HOST(p##hegvx, itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu, il, iu, abstol, m, w,  \
                                 z, ldz, ifail),                                                                       \
                         19, 23);                                                                                      \
        };                                                                                                             \
        return report(__func__, checks.with_workspace({{work, lwork, 1}}, run), info);                                 \
    }
COMPLEX_ONLY(c, magmaFloatComplex, float)
COMPLEX_ONLY(z, magmaDoubleComplex, double)
