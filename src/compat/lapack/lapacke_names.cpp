// LAPACKE_dgetrf, LAPACKE_dgetrf_work and their like. A row-major matrix is used where it lies.
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

#include "api/boundary.hpp"
#include "compat/lapack/nan_scan.hpp"
#include "compat/lapack/routines.hpp"

// The program's own, or its LAPACKE's, if it has one.
extern "C" [[gnu::weak, gnu::visibility("default")]] int LAPACKE_get_nancheck();
extern "C" [[gnu::weak, gnu::visibility("default")]] void LAPACKE_xerbla(const char* name, tandem::Index info);

namespace tandem::compat {
namespace {

bool scans_for_nan() {
    if (LAPACKE_get_nancheck != nullptr) return LAPACKE_get_nancheck() != 0;
    static const char* const setting = std::getenv("LAPACKE_NANCHECK");
    static const bool wanted = setting == nullptr || std::strtol(setting, nullptr, 10) != 0;
    return wanted;
}

// A matrix in LAPACKE's argument list. Its leading dimension comes next.
template <Scalar T>
struct Argument {
    Index position;
    T* data;
    Index rows;
    Index cols;
    Index ld;
    char uplo = 'A';

    // As LAPACKE, scans what it can of a matrix with bad arguments.
    bool holds_nan(int layout) const {
        const auto part = static_cast<Part>(uplo & ~('a' - 'A'));
        if (part != Part::all && part != Part::lower && part != Part::upper) return false;
        if (layout == TANDEM_COL_MAJOR) return has_nan<T>({data, std::min(rows, ld), cols, ld}, part);
        return has_nan<T>({data, std::min(cols, ld), rows, ld}, mirrored(part));
    }
};

// The name is the high-level one.
struct Form {
    const char* name;
    bool high_level;
    int layout;
};

Index refuse(const Form& form, bool in_work_form, Index position) {
    const std::string name = form.name + std::string(in_work_form ? "_work" : "");
    if (LAPACKE_xerbla != nullptr) {
        LAPACKE_xerbla(name.c_str(), -position);
    } else {
        std::fprintf(stderr, "tandem: argument %d of %s is bad\n", static_cast<int>(position), name.c_str());
    }
    return -position;
}

// LAPACKE's own checks in LAPACKE's order, then the routine, whose argument numbers move up for the layout.
template <Scalar T, typename Routine>
Index checked(const Form& form, std::initializer_list<Argument<T>> matrices, Routine routine) {
    if (form.layout != TANDEM_COL_MAJOR && form.layout != TANDEM_ROW_MAJOR) return refuse(form, !form.high_level, 1);
    for (const Argument<T>& a : matrices) {
        if (form.high_level && scans_for_nan() && a.holds_nan(form.layout)) return -a.position;
    }
    for (const Argument<T>& a : matrices) {
        if (form.layout == TANDEM_ROW_MAJOR && a.ld < a.cols) return refuse(form, true, a.position + 1);
    }
    const Index info = routine();
    return info < 0 && info > TANDEM_ERROR_NO_DEVICE ? info - 1 : info;
}

template <Scalar T>
Index getrf(const Site& s, const Form& form, Index m, Index n, T* a, Index lda, void* ipiv) {
    return checked<T>(form, {{4, a, m, n, lda}}, [&] { return Lapack<T>::getrf(s, form.layout, m, n, a, lda, ipiv); });
}

template <Scalar T>
Index gesv(const Site& s, const Form& form, Index n, Index nrhs, T* a, Index lda, void* ipiv, T* b, Index ldb) {
    return checked<T>(form, {{4, a, n, n, lda}, {7, b, n, nrhs, ldb}},
                      [&] { return Lapack<T>::gesv(s, form.layout, n, nrhs, a, lda, ipiv, b, ldb); });
}

template <Scalar T>
Index geqrf(const Site& s, const Form& form, Index m, Index n, T* a, Index lda, T* tau,
            std::optional<Work<T>> work = {}) {
    return checked<T>(form, {{4, a, m, n, lda}},
                      [&] { return Lapack<T>::geqrf(s, form.layout, m, n, a, lda, tau, work); });
}

template <Scalar T>
Index heevd(const Site& s, const Form& form, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w,
            std::optional<EigenWork<T>> work = {}) {
    const char scanned = uplo == 'A' || uplo == 'a' ? '?' : uplo;
    return checked<T>(form, {{5, a, n, n, lda, scanned}},
                      [&] { return Lapack<T>::heevd(s, form.layout, jobz, uplo, n, a, lda, w, work); });
}

}  // namespace
}  // namespace tandem::compat

using namespace tandem;
using namespace tandem::compat;

// The caller's integers are 32 or 64 bits wide: s(m) reads one.
#define SPELLING(symbol, family, name, high_level, PARAMETERS, routine, ARGUMENTS)                 \
    extern "C" [[gnu::visibility("default")]] Index symbol(int layout, TANDEM_UNWRAP PARAMETERS) { \
        return serve(#symbol, host::Family::family, __builtin_return_address(0),                   \
                     [&](const Site& s) {                                                          \
                         return routine(s, {name, high_level, layout}, TANDEM_UNWRAP ARGUMENTS);   \
                     })                                                                            \
            .info;                                                                                 \
    }

// LAPACK's own ILP64 build appends _64, and OpenBLAS's 64_.
#define SPELLINGS(symbol, ...)           \
    SPELLING(symbol, plain, __VA_ARGS__) \
    SPELLING(symbol##_64, ilp64, __VA_ARGS__) SPELLING(symbol##64_, ilp64, __VA_ARGS__)
#define EXPORT(name, ...) SPELLINGS(LAPACKE_##name, "LAPACKE_" #name, true, __VA_ARGS__)
#define EXPORT_WORK(name, ...) SPELLINGS(LAPACKE_##name##_work, "LAPACKE_" #name, false, __VA_ARGS__)
#define EXPORT_BOTH(name, ...) EXPORT(name, __VA_ARGS__) EXPORT_WORK(name, __VA_ARGS__)

// clang-format off
#define EXPORT_ALL(x, T, sy)                                                                                           \
    EXPORT_BOTH(x##getrf, (Index m, Index n, T* a, Index lda, void* ipiv), getrf<T>, (s(m), s(n), a, s(lda), ipiv))    \
    EXPORT_BOTH(x##gesv, (Index n, Index nrhs, T* a, Index lda, void* ipiv, T* b, Index ldb),                          \
                gesv<T>, (s(n), s(nrhs), a, s(lda), ipiv, b, s(ldb)))                                                  \
    EXPORT(x##geqrf, (Index m, Index n, T* a, Index lda, T* tau), geqrf<T>, (s(m), s(n), a, s(lda), tau))              \
    EXPORT_WORK(x##geqrf, (Index m, Index n, T* a, Index lda, T* tau, T* work, Index lwork),                           \
                geqrf<T>, (s(m), s(n), a, s(lda), tau, Work<T>{work, s(lwork)}))                                       \
    EXPORT(x##sy##evd, (char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w),                                   \
           heevd<T>, (jobz, uplo, s(n), a, s(lda), w))                                                                 \
    EXPORT_WORK_##sy(x, T)

#define EXPORT_WORK_sy(x, T)                                                                                           \
    EXPORT_WORK(x##syevd, (char jobz, char uplo, Index n, T* a, Index lda, T* w, T* work, Index lwork, void* iwork,    \
                           Index liwork),                                                                              \
                heevd<T>, (jobz, uplo, s(n), a, s(lda), w, EigenWork<T>{{work, s(lwork)}, {}, {iwork, s(liwork)}}))

#define EXPORT_WORK_he(x, T)                                                                                           \
    EXPORT_WORK(x##heevd, (char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w, T* work, Index lwork,           \
                           Real<T>* rwork, Index lrwork, void* iwork, Index liwork),                                   \
                heevd<T>, (jobz, uplo, s(n), a, s(lda), w,                                                             \
                           EigenWork<T>{{work, s(lwork)}, {rwork, s(lrwork)}, {iwork, s(liwork)}}))
// clang-format on
TANDEM_FOR_EACH_PRECISION(EXPORT_ALL)
