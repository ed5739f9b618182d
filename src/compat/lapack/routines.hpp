// LAPACK's behaviour around Tandem's routines: workspace, xerbla, and integers of either width. Each function returns
// LAPACK's info.
//
// Whatever Tandem does not offload is handed to the displaced library as it came: small calls, workspace queries and
// bad arguments. Row-major matrices and calls without workspace come from LAPACKE, and take Tandem's own host path.
#pragma once

#include <optional>

#include "compat/lapack/site.hpp"

namespace tandem::compat {

inline bool is_letter(char given, char upper) { return (given & ~('a' - 'A')) == upper; }

// A size of -1 asks for the best size.
template <typename T>
struct Work {
    T* data = nullptr;
    Index size = 0;
};

// work, rwork and iwork, as far as a routine has them.
template <Scalar T>
struct Workspaces {
    Work<T> work;
    Work<Real<T>> reals = {};
    Work<void> integers = {};

    bool asks() const { return work.size == -1 || reals.size == -1 || integers.size == -1; }
};

// Nothing from LAPACKE's high-level names.
template <Scalar T>
using Given = std::optional<Workspaces<T>>;

template <Scalar T>
struct Lapack {
    static Index getrf(const Site& site, int layout, Index m, Index n, T* a, Index lda, void* ipiv);
    static Index getrs(const Site& site, int layout, char trans, Index n, Index nrhs, const T* a, Index lda,
                       const void* ipiv, T* b, Index ldb);
    static Index gesv(const Site& site, int layout, Index n, Index nrhs, T* a, Index lda, void* ipiv, T* b, Index ldb);
    static Index getri(const Site& site, int layout, Index n, T* a, Index lda, const void* ipiv, const Given<T>& work);
    static Index potrf(const Site& site, int layout, char uplo, Index n, T* a, Index lda);
    static Index potrs(const Site& site, int layout, char uplo, Index n, Index nrhs, const T* a, Index lda, T* b,
                       Index ldb);
    static Index posv(const Site& site, int layout, char uplo, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb);
    static Index potri(const Site& site, int layout, char uplo, Index n, T* a, Index lda);
    static Index geqrf(const Site& site, int layout, Index m, Index n, T* a, Index lda, T* tau, const Given<T>& work);
    static Index orgqr(const Site& site, int layout, Index m, Index n, Index k, T* a, Index lda, const T* tau,
                       const Given<T>& work);
    static Index ormqr(const Site& site, int layout, char side, char trans, Index m, Index n, Index k, const T* a,
                       Index lda, const T* tau, T* c, Index ldc, const Given<T>& work);
    static Index gels(const Site& site, int layout, char trans, Index m, Index n, Index nrhs, T* a, Index lda, T* b,
                      Index ldb, const Given<T>& work);
    static Index geqrs(const Site& site, Index m, Index n, Index nrhs, const T* a, Index lda, const T* tau, T* b,
                       Index ldb, Work<T> work);
};

template <Scalar T>
struct Eigen {
    static Index heevd(const Site& site, int layout, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w,
                       const Given<T>& work);
    static Index heev(const Site& site, int layout, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w,
                      const Given<T>& work);
    static Index heevr(const Site& site, int layout, char jobz, char range, char uplo, Index n, T* a, Index lda,
                       Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol, void* found, Real<T>* w, T* z,
                       Index ldz, void* isuppz, const Given<T>& work);
    static Index heevx(const Site& site, int layout, char jobz, char range, char uplo, Index n, T* a, Index lda,
                       Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol, void* found, Real<T>* w, T* z,
                       Index ldz, void* ifail, const Given<T>& work);
    static Index hegvd(const Site& site, int layout, Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b,
                       Index ldb, Real<T>* w, const Given<T>& work);
    static Index hegv(const Site& site, int layout, Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b,
                      Index ldb, Real<T>* w, const Given<T>& work);
    static Index hegvx(const Site& site, int layout, Index itype, char jobz, char range, char uplo, Index n, T* a,
                       Index lda, T* b, Index ldb, Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol,
                       void* found, Real<T>* w, T* z, Index ldz, void* ifail, const Given<T>& work);
};

}  // namespace tandem::compat
