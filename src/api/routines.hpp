// The routines behind every interface, with LAPACK's argument lists. Each checks its arguments and names its two paths,
// once for all interfaces and precisions.
#pragma once

#include "api/boundary.hpp"
#include "api/caller.hpp"

namespace tandem::api {

template <Scalar T>
int getrf(const Caller& caller, Index m, Index n, T* a, Index lda, Pivot* ipiv);
template <Scalar T>
int getrs(const Caller& caller, char trans, Index n, Index nrhs, const T* a, Index lda, const Pivot* ipiv, T* b,
          Index ldb);
template <Scalar T>
int gesv(const Caller& caller, Index n, Index nrhs, T* a, Index lda, Pivot* ipiv, T* b, Index ldb);
template <Scalar T>
int getri(const Caller& caller, Index n, T* a, Index lda, const Pivot* ipiv);

template <Scalar T>
int potrf(const Caller& caller, char uplo, Index n, T* a, Index lda);
template <Scalar T>
int potrs(const Caller& caller, char uplo, Index n, Index nrhs, const T* a, Index lda, T* b, Index ldb);
template <Scalar T>
int posv(const Caller& caller, char uplo, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb);
template <Scalar T>
int potri(const Caller& caller, char uplo, Index n, T* a, Index lda);

template <Scalar T>
int geqrf(const Caller& caller, Index m, Index n, T* a, Index lda, T* tau);
template <Scalar T>
int geqrs(const Caller& caller, Index m, Index n, Index nrhs, const T* a, Index lda, const T* tau, T* b, Index ldb);
template <Scalar T>
int orgqr(const Caller& caller, Index m, Index n, Index k, T* a, Index lda, const T* tau);
template <Scalar T>
int ormqr(const Caller& caller, char side, char trans, Index m, Index n, Index k, const T* a, Index lda, const T* tau,
          T* c, Index ldc);
template <Scalar T>
int gels(const Caller& caller, char trans, Index m, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb);

template <Scalar T>
int heevd(const Caller& caller, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w);
template <Scalar T>
int heev(const Caller& caller, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w);
template <Scalar T>
int heevr(const Caller& caller, char jobz, char range, char uplo, Index n, T* a, Index lda, Real<T> vl, Real<T> vu,
          Index il, Index iu, Real<T> abstol, std::int32_t* m, Real<T>* w, T* z, Index ldz, std::int32_t* isuppz);
template <Scalar T>
int heevx(const Caller& caller, char jobz, char range, char uplo, Index n, T* a, Index lda, Real<T> vl, Real<T> vu,
          Index il, Index iu, Real<T> abstol, std::int32_t* m, Real<T>* w, T* z, Index ldz, std::int32_t* ifail);
template <Scalar T>
int hegvd(const Caller& caller, Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b, Index ldb,
          Real<T>* w);
template <Scalar T>
int hegv(const Caller& caller, Index itype, char jobz, char uplo, Index n, T* a, Index lda, T* b, Index ldb,
         Real<T>* w);
template <Scalar T>
int hegvx(const Caller& caller, Index itype, char jobz, char range, char uplo, Index n, T* a, Index lda, T* b,
          Index ldb, Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol, std::int32_t* m, Real<T>* w, T* z,
          Index ldz, std::int32_t* ifail);

}  // namespace tandem::api

// Instantiates a routine, and defines its two C entries. PARAMETERS and ARGUMENTS come in parentheses.
#define TANDEM_DEFINE(name, routine, T, PARAMETERS, ARGUMENTS)                           \
    template int api::routine<T>(const api::Caller&, TANDEM_UNWRAP PARAMETERS);          \
    int tandem_##name(int layout, TANDEM_UNWRAP PARAMETERS) {                            \
        return api::routine(api::with_host_matrices(layout), TANDEM_UNWRAP ARGUMENTS);   \
    }                                                                                    \
    int tandem_##name##_gpu(TANDEM_UNWRAP PARAMETERS, CUstream_st* stream) {             \
        return api::routine(api::with_device_matrices(stream), TANDEM_UNWRAP ARGUMENTS); \
    }
