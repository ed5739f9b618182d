// LAPACK's behaviour around Tandem's routines: workspace, xerbla, and integers of either width. Each function returns
// LAPACK's info.
//
// Whatever Tandem does not offload is handed to the displaced library as it came: small calls, workspace queries and
// bad arguments. Row-major matrices and calls without workspace come from LAPACKE, and take Tandem's own host path.
#pragma once

#include <optional>

#include "compat/lapack/site.hpp"

namespace tandem::compat {

// A size of -1 asks for the best size.
template <typename T>
struct Work {
    T* data = nullptr;
    Index size = 0;
};

template <Scalar T>
struct EigenWork {
    Work<T> work;
    Work<Real<T>> reals;  // for complex matrices alone
    Work<void> integers;
};

template <Scalar T>
struct Lapack {
    static Index getrf(const Site& site, int layout, Index m, Index n, T* a, Index lda, void* ipiv);
    static Index gesv(const Site& site, int layout, Index n, Index nrhs, T* a, Index lda, void* ipiv, T* b, Index ldb);
    static Index geqrf(const Site& site, int layout, Index m, Index n, T* a, Index lda, T* tau,
                       std::optional<Work<T>> work);
    static Index geqrs(const Site& site, Index m, Index n, Index nrhs, const T* a, Index lda, const T* tau, T* b,
                       Index ldb, Work<T> work);
    static Index heevd(const Site& site, int layout, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w,
                       std::optional<EigenWork<T>> work);
};

}  // namespace tandem::compat
