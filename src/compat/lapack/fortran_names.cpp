// dgetrf_ and its like, in each family's spelling.
//
// No export declares Fortran's hidden string lengths: NumPy omits them, and a tail call would then write to its stack.
#include "api/boundary.hpp"
#include "compat/lapack/routines.hpp"

using namespace tandem;
using namespace tandem::compat;

// The caller's integers are 32 or 64 bits wide: s[m] reads one.
using Integer = const void;
constexpr int columns = TANDEM_COL_MAJOR;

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
#define EXPORT_ALL(x, T, sy)                                                                                           \
    EXPORT(x##getrf, (Integer* m, Integer* n, T* a, Integer* lda, void* ipiv),                                         \
           Lapack<T>::getrf(s, columns, s[m], s[n], a, s[lda], ipiv))                                                  \
    EXPORT(x##gesv, (Integer* n, Integer* nrhs, T* a, Integer* lda, void* ipiv, T* b, Integer* ldb),                   \
           Lapack<T>::gesv(s, columns, s[n], s[nrhs], a, s[lda], ipiv, b, s[ldb]))                                     \
    EXPORT(x##geqrf, (Integer* m, Integer* n, T* a, Integer* lda, T* tau, T* work, Integer* lwork),                    \
           Lapack<T>::geqrf(s, columns, s[m], s[n], a, s[lda], tau, Work<T>{work, s[lwork]}))                          \
    EXPORT(x##geqrs, (Integer* m, Integer* n, Integer* nrhs, const T* a, Integer* lda, const T* tau, T* b,             \
                      Integer* ldb, T* work, Integer* lwork),                                                          \
           Lapack<T>::geqrs(s, s[m], s[n], s[nrhs], a, s[lda], tau, b, s[ldb], {work, s[lwork]}))                      \
    EXPORT_##sy(x, T)

#define EXPORT_sy(x, T)                                                                                                \
    EXPORT(x##syevd, (const char* jobz, const char* uplo, Integer* n, T* a, Integer* lda, T* w, T* work,               \
                      Integer* lwork, void* iwork, Integer* liwork),                                                   \
           Lapack<T>::heevd(s, columns, *jobz, *uplo, s[n], a, s[lda], w,                                              \
                            EigenWork<T>{{work, s[lwork]}, {}, {iwork, s[liwork]}}))

#define EXPORT_he(x, T)                                                                                                \
    EXPORT(x##heevd, (const char* jobz, const char* uplo, Integer* n, T* a, Integer* lda, Real<T>* w, T* work,         \
                      Integer* lwork, Real<T>* rwork, Integer* lrwork, void* iwork, Integer* liwork),                  \
           Lapack<T>::heevd(s, columns, *jobz, *uplo, s[n], a, s[lda], w,                                              \
                            EigenWork<T>{{work, s[lwork]}, {rwork, s[lrwork]}, {iwork, s[liwork]}}))
// clang-format on
TANDEM_FOR_EACH_PRECISION(EXPORT_ALL)
