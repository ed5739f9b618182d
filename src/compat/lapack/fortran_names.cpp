// dgetrf_ and its like, in each family's spelling.
//
// No export declares Fortran's hidden string lengths: NumPy omits them, and a tail call would then write to its stack.
#include "api/boundary.hpp"
#include "compat/lapack/routines.hpp"
#include "compat/lapack/workspace_lists.hpp"

using namespace tandem;
using namespace tandem::compat;

// The caller's integers are 32 or 64 bits wide: s[m] reads one.
using Integer = const void;
constexpr int columns = TANDEM_COL_MAJOR;

#define INTEGER Integer*
#define READ(length) s[length]

#define SPELLING(symbol, family, PARAMETERS, call)                                                \
    extern "C" [[gnu::visibility("default")]] void symbol(TANDEM_UNWRAP PARAMETERS, void* info) { \
        const Outcome outcome = serve(#symbol, host::Family::family, __builtin_return_address(0), \
                                      [&](const Site& s) { return TANDEM_UNWRAP call; });         \
        store_integer(info, outcome.wide, outcome.info);                                          \
    }

#define EXPORT(name, PARAMETERS, ...)                           \
    SPELLING(name##_, plain, PARAMETERS, (__VA_ARGS__))         \
    SPELLING(name##_64_, ilp64, PARAMETERS, (__VA_ARGS__))      \
    SPELLING(scipy_##name##_, scipy, PARAMETERS, (__VA_ARGS__)) \
    SPELLING(scipy_##name##_64_, scipy_ilp64, PARAMETERS, (__VA_ARGS__))

// clang-format off
#define EXPORT_ALL(x, T, sy, ortho)                                                                                    \
    EXPORT(x##getrf, (Integer* m, Integer* n, T* a, Integer* lda, void* ipiv), Lapack<T>::getrf(s, columns, s[m],      \
           s[n], a, s[lda], ipiv))                                                                                     \
    EXPORT(x##getrs, (const char* trans, Integer* n, Integer* nrhs, const T* a, Integer* lda, const void* ipiv, T* b,  \
           Integer* ldb), Lapack<T>::getrs(s, columns, *trans, s[n], s[nrhs], a, s[lda], ipiv, b, s[ldb]))             \
    EXPORT(x##gesv, (Integer* n, Integer* nrhs, T* a, Integer* lda, void* ipiv, T* b, Integer* ldb),                   \
           Lapack<T>::gesv(s, columns, s[n], s[nrhs], a, s[lda], ipiv, b, s[ldb]))                                     \
    EXPORT(x##getri, (Integer* n, T* a, Integer* lda, const void* ipiv, WORK_LIST(T, sy)),                             \
           Lapack<T>::getri(s, columns, s[n], a, s[lda], ipiv, WORK_GIVEN(T, sy)))                                     \
    EXPORT(x##potrf, (const char* uplo, Integer* n, T* a, Integer* lda), Lapack<T>::potrf(s, columns, *uplo, s[n], a,  \
           s[lda]))                                                                                                    \
    EXPORT(x##potrs, (const char* uplo, Integer* n, Integer* nrhs, const T* a, Integer* lda, T* b, Integer* ldb),      \
           Lapack<T>::potrs(s, columns, *uplo, s[n], s[nrhs], a, s[lda], b, s[ldb]))                                   \
    EXPORT(x##posv, (const char* uplo, Integer* n, Integer* nrhs, T* a, Integer* lda, T* b, Integer* ldb),             \
           Lapack<T>::posv(s, columns, *uplo, s[n], s[nrhs], a, s[lda], b, s[ldb]))                                    \
    EXPORT(x##potri, (const char* uplo, Integer* n, T* a, Integer* lda), Lapack<T>::potri(s, columns, *uplo, s[n], a,  \
           s[lda]))                                                                                                    \
    EXPORT(x##geqrf, (Integer* m, Integer* n, T* a, Integer* lda, T* tau, WORK_LIST(T, sy)),                           \
           Lapack<T>::geqrf(s, columns, s[m], s[n], a, s[lda], tau, WORK_GIVEN(T, sy)))                                \
    EXPORT(x##geqrs, (Integer* m, Integer* n, Integer* nrhs, const T* a, Integer* lda, const T* tau, T* b,             \
           Integer* ldb, WORK_LIST(T, sy)), Lapack<T>::geqrs(s, s[m], s[n], s[nrhs], a, s[lda], tau, b, s[ldb],        \
           {work, s[lwork]}))                                                                                          \
    EXPORT(x##ortho##gqr, (Integer* m, Integer* n, Integer* k, T* a, Integer* lda, const T* tau, WORK_LIST(T, sy)),    \
           Lapack<T>::orgqr(s, columns, s[m], s[n], s[k], a, s[lda], tau, WORK_GIVEN(T, sy)))                          \
    EXPORT(x##ortho##mqr, (const char* side, const char* trans, Integer* m, Integer* n, Integer* k, const T* a,        \
           Integer* lda, const T* tau, T* c, Integer* ldc, WORK_LIST(T, sy)), Lapack<T>::ormqr(s, columns, *side,      \
           *trans, s[m], s[n], s[k], a, s[lda], tau, c, s[ldc], WORK_GIVEN(T, sy)))                                    \
    EXPORT(x##gels, (const char* trans, Integer* m, Integer* n, Integer* nrhs, T* a, Integer* lda, T* b,               \
           Integer* ldb, WORK_LIST(T, sy)), Lapack<T>::gels(s, columns, *trans, s[m], s[n], s[nrhs], a, s[lda], b,     \
           s[ldb], WORK_GIVEN(T, sy)))                                                                                 \
    EXPORT(x##sy##evd, (const char* jobz, const char* uplo, Integer* n, T* a, Integer* lda, Real<T>* w,                \
           EVD_LIST(T, sy)), Eigen<T>::heevd(s, columns, *jobz, *uplo, s[n], a, s[lda], w, EVD_GIVEN(T, sy)))          \
    EXPORT(x##sy##ev, (const char* jobz, const char* uplo, Integer* n, T* a, Integer* lda, Real<T>* w,                 \
           EV_LIST(T, sy)), Eigen<T>::heev(s, columns, *jobz, *uplo, s[n], a, s[lda], w, EV_GIVEN(T, sy)))             \
    EXPORT(x##sy##evr, (const char* jobz, const char* range, const char* uplo, Integer* n, T* a, Integer* lda,         \
           const Real<T>* vl, const Real<T>* vu, Integer* il, Integer* iu, const Real<T>* abstol, void* found,         \
           Real<T>* w, T* z, Integer* ldz, void* isuppz, EVD_LIST(T, sy)), Eigen<T>::heevr(s, columns, *jobz, *range,  \
           *uplo, s[n], a, s[lda], *vl, *vu, s[il], s[iu], *abstol, found, w, z, s[ldz], isuppz, EVD_GIVEN(T, sy)))    \
    EXPORT(x##sy##evx, (const char* jobz, const char* range, const char* uplo, Integer* n, T* a, Integer* lda,         \
           const Real<T>* vl, const Real<T>* vu, Integer* il, Integer* iu, const Real<T>* abstol, void* found,         \
           Real<T>* w, T* z, Integer* ldz, EVX_LIST(T, sy), void* ifail), Eigen<T>::heevx(s, columns, *jobz, *range,   \
           *uplo, s[n], a, s[lda], *vl, *vu, s[il], s[iu], *abstol, found, w, z, s[ldz], ifail, EVX_GIVEN(T, sy)))     \
    EXPORT(x##sy##gvd, (Integer* itype, const char* jobz, const char* uplo, Integer* n, T* a, Integer* lda, T* b,      \
           Integer* ldb, Real<T>* w, EVD_LIST(T, sy)), Eigen<T>::hegvd(s, columns, s[itype], *jobz, *uplo, s[n], a,    \
           s[lda], b, s[ldb], w, EVD_GIVEN(T, sy)))                                                                    \
    EXPORT(x##sy##gv, (Integer* itype, const char* jobz, const char* uplo, Integer* n, T* a, Integer* lda, T* b,       \
           Integer* ldb, Real<T>* w, EV_LIST(T, sy)), Eigen<T>::hegv(s, columns, s[itype], *jobz, *uplo, s[n], a,      \
           s[lda], b, s[ldb], w, EV_GIVEN(T, sy)))                                                                     \
    EXPORT(x##sy##gvx, (Integer* itype, const char* jobz, const char* range, const char* uplo, Integer* n, T* a,       \
           Integer* lda, T* b, Integer* ldb, const Real<T>* vl, const Real<T>* vu, Integer* il, Integer* iu,           \
           const Real<T>* abstol, void* found, Real<T>* w, T* z, Integer* ldz, EVX_LIST(T, sy), void* ifail),          \
           Eigen<T>::hegvx(s, columns, s[itype], *jobz, *range, *uplo, s[n], a, s[lda], b, s[ldb], *vl, *vu, s[il],    \
           s[iu], *abstol, found, w, z, s[ldz], ifail, EVX_GIVEN(T, sy)))
// clang-format on
TANDEM_FOR_EACH_PRECISION(EXPORT_ALL)
