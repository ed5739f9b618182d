// What LAPACKE adds to each routine: a layout, a scan for NaN, and its own checks.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <initializer_list>

#include "compat/lapack/nan_scan.hpp"
#include "compat/lapack/routines.hpp"

// The program's own, or its LAPACKE's, if it has one.
extern "C" [[gnu::weak, gnu::visibility("default")]] int LAPACKE_get_nancheck();
extern "C" [[gnu::weak, gnu::visibility("default")]] void LAPACKE_xerbla(const char* name, tandem::Index info);

namespace tandem::compat::lapacke {

inline bool scans_for_nan() {
    if (LAPACKE_get_nancheck != nullptr) return LAPACKE_get_nancheck() != 0;
    static const char* const setting = std::getenv("LAPACKE_NANCHECK");
    static const bool wanted = setting == nullptr || std::strtol(setting, nullptr, 10) != 0;
    return wanted;
}

// A matrix in LAPACKE's argument list. Its leading dimension comes next.
template <Scalar T>
struct Argument {
    Index position;
    const T* data;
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

inline Index refuse(const Form& form, bool in_work_form, Index position) {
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

// The letter for a Hermitian argument. One that names no triangle is not scanned, as an output is not.
inline constexpr char not_scanned = '?';
inline char hermitian(char uplo) { return uplo == 'A' || uplo == 'a' ? not_scanned : uplo; }

template <Scalar T>
Argument<T> vector(const Form& form, Index position, const T* data, Index size) {
    return {position, data, size, 1, form.layout == TANDEM_COL_MAJOR ? size : 1};
}

// The arguments from vl to ldz, of which the first is at `position`.
template <Scalar T>
struct Selecting {
    Argument<T> low() const { return {position, &vl, by_value(), 1, 1}; }
    Argument<T> high() const { return {position + 1, &vu, by_value(), 1, 1}; }
    Argument<T> tolerance() const { return {position + 4, &abstol, 1, 1, 1}; }

    Argument<T> vectors(char jobz, Index n, Index il, Index iu, const T* z, Index ldz) const {
        const Index cols = is_letter(range, 'I') ? iu - il + 1 : n;
        return {position + 7, z, n, is_letter(jobz, 'V') ? cols : 1, ldz, not_scanned};
    }

    Index by_value() const { return is_letter(range, 'V') ? 1 : 0; }

    Index position;
    char range;
    T vl;
    T vu;
    T abstol;
};

template <Scalar T>
Index getrf(const Site& s, const Form& form, Index m, Index n, T* a, Index lda, void* ipiv) {
    return checked<T>(form, {{4, a, m, n, lda}}, [&] { return Lapack<T>::getrf(s, form.layout, m, n, a, lda, ipiv); });
}

template <Scalar T>
Index getrs(const Site& s, const Form& form, char trans, Index n, Index nrhs, const T* a, Index lda, const void* ipiv,
            T* b, Index ldb) {
    return checked<T>(form, {{5, a, n, n, lda}, {8, b, n, nrhs, ldb}},
                      [&] { return Lapack<T>::getrs(s, form.layout, trans, n, nrhs, a, lda, ipiv, b, ldb); });
}

template <Scalar T>
Index gesv(const Site& s, const Form& form, Index n, Index nrhs, T* a, Index lda, void* ipiv, T* b, Index ldb) {
    return checked<T>(form, {{4, a, n, n, lda}, {7, b, n, nrhs, ldb}},
                      [&] { return Lapack<T>::gesv(s, form.layout, n, nrhs, a, lda, ipiv, b, ldb); });
}

template <Scalar T>
Index getri(const Site& s, const Form& form, Index n, T* a, Index lda, const void* ipiv, const Given<T>& work = {}) {
    return checked<T>(form, {{3, a, n, n, lda}},
                      [&] { return Lapack<T>::getri(s, form.layout, n, a, lda, ipiv, work); });
}

template <Scalar T>
Index potrf(const Site& s, const Form& form, char uplo, Index n, T* a, Index lda) {
    return checked<T>(form, {{4, a, n, n, lda, hermitian(uplo)}},
                      [&] { return Lapack<T>::potrf(s, form.layout, uplo, n, a, lda); });
}

template <Scalar T>
Index potrs(const Site& s, const Form& form, char uplo, Index n, Index nrhs, const T* a, Index lda, T* b, Index ldb) {
    return checked<T>(form, {{5, a, n, n, lda, hermitian(uplo)}, {7, b, n, nrhs, ldb}},
                      [&] { return Lapack<T>::potrs(s, form.layout, uplo, n, nrhs, a, lda, b, ldb); });
}

template <Scalar T>
Index posv(const Site& s, const Form& form, char uplo, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb) {
    return checked<T>(form, {{5, a, n, n, lda, hermitian(uplo)}, {7, b, n, nrhs, ldb}},
                      [&] { return Lapack<T>::posv(s, form.layout, uplo, n, nrhs, a, lda, b, ldb); });
}

template <Scalar T>
Index potri(const Site& s, const Form& form, char uplo, Index n, T* a, Index lda) {
    return checked<T>(form, {{4, a, n, n, lda, hermitian(uplo)}},
                      [&] { return Lapack<T>::potri(s, form.layout, uplo, n, a, lda); });
}

template <Scalar T>
Index geqrf(const Site& s, const Form& form, Index m, Index n, T* a, Index lda, T* tau, const Given<T>& work = {}) {
    return checked<T>(form, {{4, a, m, n, lda}},
                      [&] { return Lapack<T>::geqrf(s, form.layout, m, n, a, lda, tau, work); });
}

template <Scalar T>
Index orgqr(const Site& s, const Form& form, Index m, Index n, Index k, T* a, Index lda, const T* tau,
            const Given<T>& work = {}) {
    return checked<T>(form, {{5, a, m, n, lda}, vector(form, 7, tau, k)},
                      [&] { return Lapack<T>::orgqr(s, form.layout, m, n, k, a, lda, tau, work); });
}

template <Scalar T>
Index ormqr(const Site& s, const Form& form, char side, char trans, Index m, Index n, Index k, const T* a, Index lda,
            const T* tau, T* c, Index ldc, const Given<T>& work = {}) {
    return checked<T>(
        form, {{7, a, is_letter(side, 'L') ? m : n, k, lda}, {10, c, m, n, ldc}, vector(form, 9, tau, k)},
        [&] { return Lapack<T>::ormqr(s, form.layout, side, trans, m, n, k, a, lda, tau, c, ldc, work); });
}

template <Scalar T>
Index gels(const Site& s, const Form& form, char trans, Index m, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb,
           const Given<T>& work = {}) {
    return checked<T>(form, {{6, a, m, n, lda}, {8, b, std::max(m, n), nrhs, ldb}},
                      [&] { return Lapack<T>::gels(s, form.layout, trans, m, n, nrhs, a, lda, b, ldb, work); });
}

template <Scalar T>
Index heevd(const Site& s, const Form& form, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w,
            const Given<T>& work = {}) {
    return checked<T>(form, {{5, a, n, n, lda, hermitian(uplo)}},
                      [&] { return Eigen<T>::heevd(s, form.layout, jobz, uplo, n, a, lda, w, work); });
}

template <Scalar T>
Index heev(const Site& s, const Form& form, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w,
           const Given<T>& work = {}) {
    return checked<T>(form, {{5, a, n, n, lda, hermitian(uplo)}},
                      [&] { return Eigen<T>::heev(s, form.layout, jobz, uplo, n, a, lda, w, work); });
}

template <Scalar T>
Index heevr(const Site& s, const Form& form, char jobz, char range, char uplo, Index n, T* a, Index lda, Real<T> vl,
            Real<T> vu, Index il, Index iu, Real<T> abstol, void* found, Real<T>* w, T* z, Index ldz, void* isuppz,
            const Given<T>& work = {}) {
    const Selecting<T> selecting{8, range, vl, vu, abstol};
    return checked<T>(form,
                      {{6, a, n, n, lda, hermitian(uplo)},
                       selecting.tolerance(),
                       selecting.low(),
                       selecting.high(),
                       selecting.vectors(jobz, n, il, iu, z, ldz)},
                      [&] {
                          return Eigen<T>::heevr(s, form.layout, jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol,
                                                 found, w, z, ldz, isuppz, work);
                      });
}

template <Scalar T>
Index heevx(const Site& s, const Form& form, char jobz, char range, char uplo, Index n, T* a, Index lda, Real<T> vl,
            Real<T> vu, Index il, Index iu, Real<T> abstol, void* found, Real<T>* w, T* z, Index ldz, void* ifail,
            const Given<T>& work = {}) {
    const Selecting<T> selecting{8, range, vl, vu, abstol};
    return checked<T>(form,
                      {{6, a, n, n, lda, hermitian(uplo)},
                       selecting.tolerance(),
                       selecting.low(),
                       selecting.high(),
                       selecting.vectors(jobz, n, il, iu, z, ldz)},
                      [&] {
                          return Eigen<T>::heevx(s, form.layout, jobz, range, uplo, n, a, lda, vl, vu, il, iu, abstol,
                                                 found, w, z, ldz, ifail, work);
                      });
}

template <Scalar T>
Index hegvd(const Site& s, const Form& form, Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b,
            Index ldb, Real<T>* w, const Given<T>& work = {}) {
    return checked<T>(form, {{6, a, n, n, lda, hermitian(uplo)}, {8, b, n, n, ldb, hermitian(uplo)}},
                      [&] { return Eigen<T>::hegvd(s, form.layout, itype, jobz, uplo, n, a, lda, b, ldb, w, work); });
}

template <Scalar T>
Index hegv(const Site& s, const Form& form, Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b,
           Index ldb, Real<T>* w, const Given<T>& work = {}) {
    return checked<T>(form, {{6, a, n, n, lda, hermitian(uplo)}, {8, b, n, n, ldb, hermitian(uplo)}},
                      [&] { return Eigen<T>::hegv(s, form.layout, itype, jobz, uplo, n, a, lda, b, ldb, w, work); });
}

template <Scalar T>
Index hegvx(const Site& s, const Form& form, Index itype, char jobz, char range, char uplo, Index n, T* a, Index lda,
            T* b, Index ldb, Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol, void* found, Real<T>* w, T* z,
            Index ldz, void* ifail, const Given<T>& work = {}) {
    const Selecting<T> selecting{11, range, vl, vu, abstol};
    return checked<T>(form,
                      {{7, a, n, n, lda, hermitian(uplo)},
                       {9, b, n, n, ldb, hermitian(uplo)},
                       selecting.tolerance(),
                       selecting.low(),
                       selecting.high(),
                       selecting.vectors(jobz, n, il, iu, z, ldz)},
                      [&] {
                          return Eigen<T>::hegvx(s, form.layout, itype, jobz, range, uplo, n, a, lda, b, ldb, vl, vu,
                                                 il, iu, abstol, found, w, z, ldz, ifail, work);
                      });
}

}  // namespace tandem::compat::lapacke
