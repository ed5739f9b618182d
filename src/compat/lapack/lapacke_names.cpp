// LAPACKE_dgetrf, LAPACKE_dgetrf_work and their like. A row-major matrix is used where it lies.
#include "api/boundary.hpp"
#include "compat/lapack/lapacke.hpp"
#include "compat/lapack/workspace_lists.hpp"

using namespace tandem;
using namespace tandem::compat;

// The caller's integers are 32 or 64 bits wide: s(m) reads one.
#define SPELLING(symbol, family, name, high_level, PARAMETERS, routine, ARGUMENTS)                        \
    extern "C" [[gnu::visibility("default")]] Index symbol(int layout, TANDEM_UNWRAP PARAMETERS) {        \
        return serve(#symbol, host::Family::family, __builtin_return_address(0),                          \
                     [&](const Site& s) {                                                                 \
                         return lapacke::routine(s, {name, high_level, layout}, TANDEM_UNWRAP ARGUMENTS); \
                     })                                                                                   \
            .info;                                                                                        \
    }

// LAPACK's own ILP64 build appends _64, and OpenBLAS's 64_.
#define SPELLINGS(symbol, ...)           \
    SPELLING(symbol, plain, __VA_ARGS__) \
    SPELLING(symbol##_64, ilp64, __VA_ARGS__) SPELLING(symbol##64_, ilp64, __VA_ARGS__)
#define EXPORT(name, ...) SPELLINGS(LAPACKE_##name, "LAPACKE_" #name, true, __VA_ARGS__)
#define EXPORT_WORK(name, ...) SPELLINGS(LAPACKE_##name##_work, "LAPACKE_" #name, false, __VA_ARGS__)
#define EXPORT_BOTH(name, ...) EXPORT(name, __VA_ARGS__) EXPORT_WORK(name, __VA_ARGS__)

// The _work form ends in one of the lists of workspace.
#define INTEGER Index
#define READ(length) s(length)
#define EXPORT_PAIR(name, PARAMETERS, routine, ARGUMENTS, KIND, T, sy)         \
    EXPORT(name, PARAMETERS, routine, ARGUMENTS)                               \
    EXPORT_WORK(name, (TANDEM_UNWRAP PARAMETERS, KIND##_LIST(T, sy)), routine, \
                (TANDEM_UNWRAP ARGUMENTS, KIND##_GIVEN(T, sy)))

// clang-format off
#define EXPORT_ALL(x, T, sy, ortho)                                                                                    \
    EXPORT_BOTH(x##getrf, (Index m, Index n, T* a, Index lda, void* ipiv), getrf<T>, (s(m), s(n), a, s(lda), ipiv))    \
    EXPORT_BOTH(x##getrs, (char trans, Index n, Index nrhs, const T* a, Index lda, const void* ipiv, T* b,             \
           Index ldb), getrs<T>, (trans, s(n), s(nrhs), a, s(lda), ipiv, b, s(ldb)))                                   \
    EXPORT_BOTH(x##gesv, (Index n, Index nrhs, T* a, Index lda, void* ipiv, T* b, Index ldb), gesv<T>, (s(n),          \
           s(nrhs), a, s(lda), ipiv, b, s(ldb)))                                                                       \
    EXPORT_PAIR(x##getri, (Index n, T* a, Index lda, const void* ipiv), getri<T>, (s(n), a, s(lda), ipiv), WORK, T,    \
           sy)                                                                                                         \
    EXPORT_BOTH(x##potrf, (char uplo, Index n, T* a, Index lda), potrf<T>, (uplo, s(n), a, s(lda)))                    \
    EXPORT_BOTH(x##potrs, (char uplo, Index n, Index nrhs, const T* a, Index lda, T* b, Index ldb), potrs<T>, (uplo,   \
           s(n), s(nrhs), a, s(lda), b, s(ldb)))                                                                       \
    EXPORT_BOTH(x##posv, (char uplo, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb), posv<T>, (uplo, s(n),     \
           s(nrhs), a, s(lda), b, s(ldb)))                                                                             \
    EXPORT_BOTH(x##potri, (char uplo, Index n, T* a, Index lda), potri<T>, (uplo, s(n), a, s(lda)))                    \
    EXPORT_PAIR(x##geqrf, (Index m, Index n, T* a, Index lda, T* tau), geqrf<T>, (s(m), s(n), a, s(lda), tau), WORK,   \
           T, sy)                                                                                                      \
    EXPORT_PAIR(x##ortho##gqr, (Index m, Index n, Index k, T* a, Index lda, const T* tau), orgqr<T>, (s(m), s(n),      \
           s(k), a, s(lda), tau), WORK, T, sy)                                                                         \
    EXPORT_PAIR(x##ortho##mqr, (char side, char trans, Index m, Index n, Index k, const T* a, Index lda,               \
           const T* tau, T* c, Index ldc), ormqr<T>, (side, trans, s(m), s(n), s(k), a, s(lda), tau, c, s(ldc)),       \
           WORK, T, sy)                                                                                                \
    EXPORT_PAIR(x##gels, (char trans, Index m, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb), gels<T>,        \
           (trans, s(m), s(n), s(nrhs), a, s(lda), b, s(ldb)), WORK, T, sy)                                            \
    EXPORT_PAIR(x##sy##evd, (char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w), heevd<T>, (jobz, uplo,       \
           s(n), a, s(lda), w), EVD, T, sy)                                                                            \
    EXPORT_PAIR(x##sy##ev, (char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w), heev<T>, (jobz, uplo, s(n),   \
           a, s(lda), w), EV, T, sy)                                                                                   \
    EXPORT_PAIR(x##sy##evr, (char jobz, char range, char uplo, Index n, T* a, Index lda, Real<T> vl, Real<T> vu,       \
           Index il, Index iu, Real<T> abstol, void* found, Real<T>* w, T* z, Index ldz, void* isuppz), heevr<T>,      \
           (jobz, range, uplo, s(n), a, s(lda), vl, vu, s(il), s(iu), abstol, found, w, z, s(ldz), isuppz), EVD, T,    \
           sy)                                                                                                         \
    EXPORT(x##sy##evx, (char jobz, char range, char uplo, Index n, T* a, Index lda, Real<T> vl, Real<T> vu, Index il,  \
           Index iu, Real<T> abstol, void* found, Real<T>* w, T* z, Index ldz, void* ifail), heevx<T>, (jobz, range,   \
           uplo, s(n), a, s(lda), vl, vu, s(il), s(iu), abstol, found, w, z, s(ldz), ifail))                           \
    EXPORT_WORK(x##sy##evx, (char jobz, char range, char uplo, Index n, T* a, Index lda, Real<T> vl, Real<T> vu,       \
           Index il, Index iu, Real<T> abstol, void* found, Real<T>* w, T* z, Index ldz, EVX_LIST(T, sy),              \
           void* ifail), heevx<T>, (jobz, range, uplo, s(n), a, s(lda), vl, vu, s(il), s(iu), abstol, found, w, z,     \
           s(ldz), ifail, EVX_GIVEN(T, sy)))                                                                           \
    EXPORT_PAIR(x##sy##gvd, (Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b, Index ldb,             \
           Real<T>* w), hegvd<T>, (s(itype), jobz, uplo, s(n), a, s(lda), b, s(ldb), w), EVD, T, sy)                   \
    EXPORT_PAIR(x##sy##gv, (Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b, Index ldb,              \
           Real<T>* w), hegv<T>, (s(itype), jobz, uplo, s(n), a, s(lda), b, s(ldb), w), EV, T, sy)                     \
    EXPORT(x##sy##gvx, (Index itype, char jobz, char range, char uplo, Index n, T* a, Index lda, T* b, Index ldb,      \
           Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol, void* found, Real<T>* w, T* z, Index ldz,       \
           void* ifail), hegvx<T>, (s(itype), jobz, range, uplo, s(n), a, s(lda), b, s(ldb), vl, vu, s(il), s(iu),     \
           abstol, found, w, z, s(ldz), ifail))                                                                        \
    EXPORT_WORK(x##sy##gvx, (Index itype, char jobz, char range, char uplo, Index n, T* a, Index lda, T* b,            \
           Index ldb, Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol, void* found, Real<T>* w, T* z,       \
           Index ldz, EVX_LIST(T, sy), void* ifail), hegvx<T>, (s(itype), jobz, range, uplo, s(n), a, s(lda), b,       \
           s(ldb), vl, vu, s(il), s(iu), abstol, found, w, z, s(ldz), ifail, EVX_GIVEN(T, sy)))
// clang-format on
TANDEM_FOR_EACH_PRECISION(EXPORT_ALL)
