/* The program's own BLAS and LAPACK, as MAGMA names them: blasf77_dgemm is dgemm_, and lapackf77_dgetrf is dgetrf_.
 * These are only declarations, so link a LAPACK. As in MAGMA, Fortran's hidden string lengths are left out. */
#ifndef TANDEM_MAGMA_LAPACK_H
#define TANDEM_MAGMA_LAPACK_H

#include "magma_types.h"

/* Each list expands X(result, prefix, name, parameters...). T is the scalar, and R is its real part. */
/* clang-format off */
#define TANDEM_MAGMA_HOST_BLAS(X, p, T, R, sy) \
    X(int, blasf77, i##p##amax, const int* n, const T* x, const int* incx) \
    X(void, blasf77, p##axpy, const int* n, const T* alpha, const T* x, const int* incx, T* y, const int* incy) \
    X(void, blasf77, p##copy, const int* n, const T* x, const int* incx, T* y, const int* incy) \
    X(void, blasf77, p##scal, const int* n, const T* alpha, T* x, const int* incx) \
    X(void, blasf77, p##swap, const int* n, T* x, const int* incx, T* y, const int* incy) \
    X(void, blasf77, p##gemv, const char* trans, const int* m, const int* n, const T* alpha, const T* a, \
      const int* lda, const T* x, const int* incx, const T* beta, T* y, const int* incy) \
    X(void, blasf77, p##sy##mv, const char* uplo, const int* n, const T* alpha, const T* a, const int* lda, \
      const T* x, const int* incx, const T* beta, T* y, const int* incy) \
    X(void, blasf77, p##trmv, const char* uplo, const char* trans, const char* diag, const int* n, const T* a, \
      const int* lda, T* x, const int* incx) \
    X(void, blasf77, p##trsv, const char* uplo, const char* trans, const char* diag, const int* n, const T* a, \
      const int* lda, T* x, const int* incx) \
    X(void, blasf77, p##gemm, const char* transa, const char* transb, const int* m, const int* n, const int* k, \
      const T* alpha, const T* a, const int* lda, const T* b, const int* ldb, const T* beta, T* c, const int* ldc) \
    X(void, blasf77, p##sy##mm, const char* side, const char* uplo, const int* m, const int* n, const T* alpha, \
      const T* a, const int* lda, const T* b, const int* ldb, const T* beta, T* c, const int* ldc) \
    X(void, blasf77, p##sy##rk, const char* uplo, const char* trans, const int* n, const int* k, const R* alpha, \
      const T* a, const int* lda, const R* beta, T* c, const int* ldc) \
    X(void, blasf77, p##sy##r2k, const char* uplo, const char* trans, const int* n, const int* k, const T* alpha, \
      const T* a, const int* lda, const T* b, const int* ldb, const R* beta, T* c, const int* ldc) \
    X(void, blasf77, p##trmm, const char* side, const char* uplo, const char* transa, const char* diag, const int* m, \
      const int* n, const T* alpha, const T* a, const int* lda, T* b, const int* ldb) \
    X(void, blasf77, p##trsm, const char* side, const char* uplo, const char* transa, const char* diag, const int* m, \
      const int* n, const T* alpha, const T* a, const int* lda, T* b, const int* ldb)

#define TANDEM_MAGMA_HOST_LAPACK(X, p, T, R, sy, ortho) \
    X(void, lapackf77, p##lacpy, const char* uplo, const int* m, const int* n, const T* a, const int* lda, T* b, \
      const int* ldb) \
    X(R, lapackf77, p##lange, const char* norm, const int* m, const int* n, const T* a, const int* lda, R* work) \
    X(R, lapackf77, p##lan##sy, const char* norm, const char* uplo, const int* n, const T* a, const int* lda, R* work) \
    X(void, lapackf77, p##larnv, const int* idist, int* iseed, const int* n, T* x) \
    X(void, lapackf77, p##lascl, const char* type, const int* kl, const int* ku, const R* cfrom, const R* cto, \
      const int* m, const int* n, T* a, const int* lda, int* info) \
    X(void, lapackf77, p##laset, const char* uplo, const int* m, const int* n, const T* alpha, const T* beta, T* a, \
      const int* lda) \
    X(void, lapackf77, p##laswp, const int* n, T* a, const int* lda, const int* k1, const int* k2, const int* ipiv, \
      const int* incx) \
    X(void, lapackf77, p##gesv, const int* n, const int* nrhs, T* a, const int* lda, int* ipiv, T* b, const int* ldb, \
      int* info) \
    X(void, lapackf77, p##getrf, const int* m, const int* n, T* a, const int* lda, int* ipiv, int* info) \
    X(void, lapackf77, p##getri, const int* n, T* a, const int* lda, const int* ipiv, T* work, const int* lwork, \
      int* info) \
    X(void, lapackf77, p##getrs, const char* trans, const int* n, const int* nrhs, const T* a, const int* lda, \
      const int* ipiv, T* b, const int* ldb, int* info) \
    X(void, lapackf77, p##posv, const char* uplo, const int* n, const int* nrhs, T* a, const int* lda, T* b, \
      const int* ldb, int* info) \
    X(void, lapackf77, p##potrf, const char* uplo, const int* n, T* a, const int* lda, int* info) \
    X(void, lapackf77, p##potri, const char* uplo, const int* n, T* a, const int* lda, int* info) \
    X(void, lapackf77, p##potrs, const char* uplo, const int* n, const int* nrhs, const T* a, const int* lda, T* b, \
      const int* ldb, int* info) \
    X(void, lapackf77, p##sy##sv, const char* uplo, const int* n, const int* nrhs, T* a, const int* lda, int* ipiv, \
      T* b, const int* ldb, T* work, const int* lwork, int* info) \
    X(void, lapackf77, p##sy##trf, const char* uplo, const int* n, T* a, const int* lda, int* ipiv, T* work, \
      const int* lwork, int* info) \
    X(void, lapackf77, p##sy##trs, const char* uplo, const int* n, const int* nrhs, const T* a, const int* lda, \
      const int* ipiv, T* b, const int* ldb, int* info) \
    X(void, lapackf77, p##trtri, const char* uplo, const char* diag, const int* n, T* a, const int* lda, int* info) \
    X(void, lapackf77, p##gels, const char* trans, const int* m, const int* n, const int* nrhs, T* a, const int* lda, \
      T* b, const int* ldb, T* work, const int* lwork, int* info) \
    X(void, lapackf77, p##gelqf, const int* m, const int* n, T* a, const int* lda, T* tau, T* work, const int* lwork, \
      int* info) \
    X(void, lapackf77, p##geqrf, const int* m, const int* n, T* a, const int* lda, T* tau, T* work, const int* lwork, \
      int* info) \
    X(void, lapackf77, p##ortho##glq, const int* m, const int* n, const int* k, T* a, const int* lda, const T* tau, \
      T* work, const int* lwork, int* info) \
    X(void, lapackf77, p##ortho##gqr, const int* m, const int* n, const int* k, T* a, const int* lda, const T* tau, \
      T* work, const int* lwork, int* info) \
    X(void, lapackf77, p##ortho##mlq, const char* side, const char* trans, const int* m, const int* n, const int* k, \
      const T* a, const int* lda, const T* tau, T* c, const int* ldc, T* work, const int* lwork, int* info) \
    X(void, lapackf77, p##ortho##mqr, const char* side, const char* trans, const int* m, const int* n, const int* k, \
      const T* a, const int* lda, const T* tau, T* c, const int* ldc, T* work, const int* lwork, int* info)

#define TANDEM_MAGMA_HOST_REAL(X, p, T, R) \
    TANDEM_MAGMA_HOST_BLAS(X, p, T, R, sy) \
    TANDEM_MAGMA_HOST_LAPACK(X, p, T, R, sy, or) \
    X(void, blasf77, p##ger, const int* m, const int* n, const T* alpha, const T* x, const int* incx, const T* y, \
      const int* incy, T* a, const int* lda) \
    X(R, lapackf77, p##lamch, const char* cmach) \
    X(void, lapackf77, p##geev, const char* jobvl, const char* jobvr, const int* n, T* a, const int* lda, R* wr, \
      R* wi, T* vl, const int* ldvl, T* vr, const int* ldvr, T* work, const int* lwork, int* info) \
    X(void, lapackf77, p##geqp3, const int* m, const int* n, T* a, const int* lda, int* jpvt, T* tau, T* work, \
      const int* lwork, int* info) \
    X(void, lapackf77, p##gesdd, const char* jobz, const int* m, const int* n, T* a, const int* lda, R* s, T* u, \
      const int* ldu, T* vt, const int* ldvt, T* work, const int* lwork, int* iwork, int* info) \
    X(void, lapackf77, p##gesvd, const char* jobu, const char* jobvt, const int* m, const int* n, T* a, \
      const int* lda, R* s, T* u, const int* ldu, T* vt, const int* ldvt, T* work, const int* lwork, int* info) \
    X(void, lapackf77, p##syev, const char* jobz, const char* uplo, const int* n, T* a, const int* lda, R* w, T* work, \
      const int* lwork, int* info) \
    X(void, lapackf77, p##syevd, const char* jobz, const char* uplo, const int* n, T* a, const int* lda, R* w, \
      T* work, const int* lwork, int* iwork, const int* liwork, int* info) \
    X(void, lapackf77, p##syevr, const char* jobz, const char* range, const char* uplo, const int* n, T* a, \
      const int* lda, const R* vl, const R* vu, const int* il, const int* iu, const R* abstol, int* m, R* w, T* z, \
      const int* ldz, int* isuppz, T* work, const int* lwork, int* iwork, const int* liwork, int* info) \
    X(void, lapackf77, p##syevx, const char* jobz, const char* range, const char* uplo, const int* n, T* a, \
      const int* lda, const R* vl, const R* vu, const int* il, const int* iu, const R* abstol, int* m, R* w, T* z, \
      const int* ldz, T* work, const int* lwork, int* iwork, int* ifail, int* info) \
    X(void, lapackf77, p##sygvd, const int* itype, const char* jobz, const char* uplo, const int* n, T* a, \
      const int* lda, T* b, const int* ldb, R* w, T* work, const int* lwork, int* iwork, const int* liwork, int* info)

#define TANDEM_MAGMA_HOST_COMPLEX(X, p, T, R) \
    TANDEM_MAGMA_HOST_BLAS(X, p, T, R, he) \
    TANDEM_MAGMA_HOST_LAPACK(X, p, T, R, he, un) \
    X(void, blasf77, p##gerc, const int* m, const int* n, const T* alpha, const T* x, const int* incx, const T* y, \
      const int* incy, T* a, const int* lda) \
    X(void, blasf77, p##geru, const int* m, const int* n, const T* alpha, const T* x, const int* incx, const T* y, \
      const int* incy, T* a, const int* lda) \
    X(void, lapackf77, p##geev, const char* jobvl, const char* jobvr, const int* n, T* a, const int* lda, T* w, T* vl, \
      const int* ldvl, T* vr, const int* ldvr, T* work, const int* lwork, R* rwork, int* info) \
    X(void, lapackf77, p##geqp3, const int* m, const int* n, T* a, const int* lda, int* jpvt, T* tau, T* work, \
      const int* lwork, R* rwork, int* info) \
    X(void, lapackf77, p##gesdd, const char* jobz, const int* m, const int* n, T* a, const int* lda, R* s, T* u, \
      const int* ldu, T* vt, const int* ldvt, T* work, const int* lwork, R* rwork, int* iwork, int* info) \
    X(void, lapackf77, p##gesvd, const char* jobu, const char* jobvt, const int* m, const int* n, T* a, \
      const int* lda, R* s, T* u, const int* ldu, T* vt, const int* ldvt, T* work, const int* lwork, R* rwork, \
      int* info) \
    X(void, lapackf77, p##heev, const char* jobz, const char* uplo, const int* n, T* a, const int* lda, R* w, T* work, \
      const int* lwork, R* rwork, int* info) \
    X(void, lapackf77, p##heevd, const char* jobz, const char* uplo, const int* n, T* a, const int* lda, R* w, \
      T* work, const int* lwork, R* rwork, const int* lrwork, int* iwork, const int* liwork, int* info) \
    X(void, lapackf77, p##heevr, const char* jobz, const char* range, const char* uplo, const int* n, T* a, \
      const int* lda, const R* vl, const R* vu, const int* il, const int* iu, const R* abstol, int* m, R* w, T* z, \
      const int* ldz, int* isuppz, T* work, const int* lwork, R* rwork, const int* lrwork, int* iwork, \
      const int* liwork, int* info) \
    X(void, lapackf77, p##heevx, const char* jobz, const char* range, const char* uplo, const int* n, T* a, \
      const int* lda, const R* vl, const R* vu, const int* il, const int* iu, const R* abstol, int* m, R* w, T* z, \
      const int* ldz, T* work, const int* lwork, R* rwork, int* iwork, int* ifail, int* info) \
    X(void, lapackf77, p##hegvd, const int* itype, const char* jobz, const char* uplo, const int* n, T* a, \
      const int* lda, T* b, const int* ldb, R* w, T* work, const int* lwork, R* rwork, const int* lrwork, int* iwork, \
      const int* liwork, int* info)

#define TANDEM_MAGMA_HOST_ROUTINES(X) \
    TANDEM_MAGMA_HOST_REAL(X, s, float, float) \
    TANDEM_MAGMA_HOST_REAL(X, d, double, double) \
    TANDEM_MAGMA_HOST_COMPLEX(X, c, magmaFloatComplex, float) \
    TANDEM_MAGMA_HOST_COMPLEX(X, z, magmaDoubleComplex, double)
/* clang-format on */

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Only the linker sees the Fortran name, so the program may declare that name in its own way too. */
#define TANDEM_MAGMA_DECLARE(result, prefix, name, ...) result prefix##_##name(__VA_ARGS__) __asm__(#name "_");
TANDEM_MAGMA_HOST_ROUTINES(TANDEM_MAGMA_DECLARE)

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
