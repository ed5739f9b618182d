/* Generated from src/routines/signatures.toml. Do not edit. */
/* Symmetric and Hermitian eigenproblems. docs/reference/eigen.md describes every argument. */
#ifndef TANDEM_C_EIGEN_H
#define TANDEM_C_EIGEN_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Finds all eigenvalues of a symmetric or Hermitian matrix, and its eigenvectors on request.
 * A result i > 0: The iteration did not converge. For NaN or Inf in A, the result is 1 and the eigenvalues are NaN. */
int tandem_ssyevd(int layout, char jobz, char uplo, int64_t n, float* a, int64_t lda, float* w);
int tandem_dsyevd(int layout, char jobz, char uplo, int64_t n, double* a, int64_t lda, double* w);
int tandem_cheevd(int layout, char jobz, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, float* w);
int tandem_zheevd(int layout, char jobz, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, double* w);
int tandem_ssyevd_gpu(char jobz, char uplo, int64_t n, float* da, int64_t ldda, float* w, struct CUstream_st* stream);
int tandem_dsyevd_gpu(char jobz, char uplo, int64_t n, double* da, int64_t ldda, double* w, struct CUstream_st* stream);
int tandem_cheevd_gpu(char jobz, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, float* w,
                      struct CUstream_st* stream);
int tandem_zheevd_gpu(char jobz, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, double* w,
                      struct CUstream_st* stream);

/* Solves syevd's problem with the accuracy of LAPACK's QR iteration, which suits graded matrices.
 * A result i > 0: The iteration did not converge. For NaN or Inf in A, the result is 1 and the eigenvalues are NaN. */
int tandem_ssyev(int layout, char jobz, char uplo, int64_t n, float* a, int64_t lda, float* w);
int tandem_dsyev(int layout, char jobz, char uplo, int64_t n, double* a, int64_t lda, double* w);
int tandem_cheev(int layout, char jobz, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, float* w);
int tandem_zheev(int layout, char jobz, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, double* w);
int tandem_ssyev_gpu(char jobz, char uplo, int64_t n, float* da, int64_t ldda, float* w, struct CUstream_st* stream);
int tandem_dsyev_gpu(char jobz, char uplo, int64_t n, double* da, int64_t ldda, double* w, struct CUstream_st* stream);
int tandem_cheev_gpu(char jobz, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, float* w,
                     struct CUstream_st* stream);
int tandem_zheev_gpu(char jobz, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, double* w,
                     struct CUstream_st* stream);

/* Finds selected eigenvalues of a symmetric or Hermitian matrix, and their eigenvectors on request.
 * A result i > 0: The iteration did not converge. For NaN or Inf in A, the result is 1 and m is 0. */
int tandem_ssyevr(int layout, char jobz, char range, char uplo, int64_t n, float* a, int64_t lda, float vl, float vu,
                  int64_t il, int64_t iu, float abstol, int32_t* m, float* w, float* z, int64_t ldz, int32_t* isuppz);
int tandem_dsyevr(int layout, char jobz, char range, char uplo, int64_t n, double* a, int64_t lda, double vl, double vu,
                  int64_t il, int64_t iu, double abstol, int32_t* m, double* w, double* z, int64_t ldz,
                  int32_t* isuppz);
int tandem_cheevr(int layout, char jobz, char range, char uplo, int64_t n, tandem_complex_float* a, int64_t lda,
                  float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w,
                  tandem_complex_float* z, int64_t ldz, int32_t* isuppz);
int tandem_zheevr(int layout, char jobz, char range, char uplo, int64_t n, tandem_complex_double* a, int64_t lda,
                  double vl, double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w,
                  tandem_complex_double* z, int64_t ldz, int32_t* isuppz);
int tandem_ssyevr_gpu(char jobz, char range, char uplo, int64_t n, float* da, int64_t ldda, float vl, float vu,
                      int64_t il, int64_t iu, float abstol, int32_t* m, float* w, float* dz, int64_t lddz,
                      int32_t* isuppz, struct CUstream_st* stream);
int tandem_dsyevr_gpu(char jobz, char range, char uplo, int64_t n, double* da, int64_t ldda, double vl, double vu,
                      int64_t il, int64_t iu, double abstol, int32_t* m, double* w, double* dz, int64_t lddz,
                      int32_t* isuppz, struct CUstream_st* stream);
int tandem_cheevr_gpu(char jobz, char range, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, float vl,
                      float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w, tandem_complex_float* dz,
                      int64_t lddz, int32_t* isuppz, struct CUstream_st* stream);
int tandem_zheevr_gpu(char jobz, char range, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, double vl,
                      double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w,
                      tandem_complex_double* dz, int64_t lddz, int32_t* isuppz, struct CUstream_st* stream);

/* Solves syevr's problem with the accuracy of LAPACK's bisection and inverse iteration.
 * A result i > 0: i eigenvectors did not converge. For NaN or Inf in A, the result is 1 and m is 0. */
int tandem_ssyevx(int layout, char jobz, char range, char uplo, int64_t n, float* a, int64_t lda, float vl, float vu,
                  int64_t il, int64_t iu, float abstol, int32_t* m, float* w, float* z, int64_t ldz, int32_t* ifail);
int tandem_dsyevx(int layout, char jobz, char range, char uplo, int64_t n, double* a, int64_t lda, double vl, double vu,
                  int64_t il, int64_t iu, double abstol, int32_t* m, double* w, double* z, int64_t ldz, int32_t* ifail);
int tandem_cheevx(int layout, char jobz, char range, char uplo, int64_t n, tandem_complex_float* a, int64_t lda,
                  float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w,
                  tandem_complex_float* z, int64_t ldz, int32_t* ifail);
int tandem_zheevx(int layout, char jobz, char range, char uplo, int64_t n, tandem_complex_double* a, int64_t lda,
                  double vl, double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w,
                  tandem_complex_double* z, int64_t ldz, int32_t* ifail);
int tandem_ssyevx_gpu(char jobz, char range, char uplo, int64_t n, float* da, int64_t ldda, float vl, float vu,
                      int64_t il, int64_t iu, float abstol, int32_t* m, float* w, float* dz, int64_t lddz,
                      int32_t* ifail, struct CUstream_st* stream);
int tandem_dsyevx_gpu(char jobz, char range, char uplo, int64_t n, double* da, int64_t ldda, double vl, double vu,
                      int64_t il, int64_t iu, double abstol, int32_t* m, double* w, double* dz, int64_t lddz,
                      int32_t* ifail, struct CUstream_st* stream);
int tandem_cheevx_gpu(char jobz, char range, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, float vl,
                      float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w, tandem_complex_float* dz,
                      int64_t lddz, int32_t* ifail, struct CUstream_st* stream);
int tandem_zheevx_gpu(char jobz, char range, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, double vl,
                      double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w,
                      tandem_complex_double* dz, int64_t lddz, int32_t* ifail, struct CUstream_st* stream);

/* Finds all eigenvalues of a generalized problem with a positive definite B, and its eigenvectors on request.
 * A result i > 0: If i > n, the leading block of B of order i - n is not positive definite. Otherwise the iteration did
 * not converge, or the problem holds NaN or Inf. */
int tandem_ssygvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, float* a, int64_t lda, float* b,
                  int64_t ldb, float* w);
int tandem_dsygvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, double* a, int64_t lda, double* b,
                  int64_t ldb, double* w);
int tandem_chegvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* a, int64_t lda,
                  tandem_complex_float* b, int64_t ldb, float* w);
int tandem_zhegvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* a, int64_t lda,
                  tandem_complex_double* b, int64_t ldb, double* w);
int tandem_ssygvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, float* da, int64_t ldda, float* db, int64_t lddb,
                      float* w, struct CUstream_st* stream);
int tandem_dsygvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, double* da, int64_t ldda, double* db,
                      int64_t lddb, double* w, struct CUstream_st* stream);
int tandem_chegvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda,
                      tandem_complex_float* db, int64_t lddb, float* w, struct CUstream_st* stream);
int tandem_zhegvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda,
                      tandem_complex_double* db, int64_t lddb, double* w, struct CUstream_st* stream);

/* Solves sygvd's problem with the accuracy of syev.
 * A result i > 0: If i > n, the leading block of B of order i - n is not positive definite. Otherwise the iteration did
 * not converge, or the problem holds NaN or Inf. */
int tandem_ssygv(int layout, int64_t itype, char jobz, char uplo, int64_t n, float* a, int64_t lda, float* b,
                 int64_t ldb, float* w);
int tandem_dsygv(int layout, int64_t itype, char jobz, char uplo, int64_t n, double* a, int64_t lda, double* b,
                 int64_t ldb, double* w);
int tandem_chegv(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* a, int64_t lda,
                 tandem_complex_float* b, int64_t ldb, float* w);
int tandem_zhegv(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* a, int64_t lda,
                 tandem_complex_double* b, int64_t ldb, double* w);
int tandem_ssygv_gpu(int64_t itype, char jobz, char uplo, int64_t n, float* da, int64_t ldda, float* db, int64_t lddb,
                     float* w, struct CUstream_st* stream);
int tandem_dsygv_gpu(int64_t itype, char jobz, char uplo, int64_t n, double* da, int64_t ldda, double* db, int64_t lddb,
                     double* w, struct CUstream_st* stream);
int tandem_chegv_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda,
                     tandem_complex_float* db, int64_t lddb, float* w, struct CUstream_st* stream);
int tandem_zhegv_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda,
                     tandem_complex_double* db, int64_t lddb, double* w, struct CUstream_st* stream);

/* Finds selected eigenvalues of a generalized problem, and their eigenvectors on request, with the accuracy of syevx.
 * A result i > 0: If i > n, the leading block of B of order i - n is not positive definite. Otherwise i eigenvectors
 * did not converge, or the problem holds NaN or Inf. */
int tandem_ssygvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, float* a, int64_t lda,
                  float* b, int64_t ldb, float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w,
                  float* z, int64_t ldz, int32_t* ifail);
int tandem_dsygvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, double* a, int64_t lda,
                  double* b, int64_t ldb, double vl, double vu, int64_t il, int64_t iu, double abstol, int32_t* m,
                  double* w, double* z, int64_t ldz, int32_t* ifail);
int tandem_chegvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_float* a,
                  int64_t lda, tandem_complex_float* b, int64_t ldb, float vl, float vu, int64_t il, int64_t iu,
                  float abstol, int32_t* m, float* w, tandem_complex_float* z, int64_t ldz, int32_t* ifail);
int tandem_zhegvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_double* a,
                  int64_t lda, tandem_complex_double* b, int64_t ldb, double vl, double vu, int64_t il, int64_t iu,
                  double abstol, int32_t* m, double* w, tandem_complex_double* z, int64_t ldz, int32_t* ifail);
int tandem_ssygvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, float* da, int64_t ldda, float* db,
                      int64_t lddb, float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w,
                      float* dz, int64_t lddz, int32_t* ifail, struct CUstream_st* stream);
int tandem_dsygvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, double* da, int64_t ldda, double* db,
                      int64_t lddb, double vl, double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w,
                      double* dz, int64_t lddz, int32_t* ifail, struct CUstream_st* stream);
int tandem_chegvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_float* da,
                      int64_t ldda, tandem_complex_float* db, int64_t lddb, float vl, float vu, int64_t il, int64_t iu,
                      float abstol, int32_t* m, float* w, tandem_complex_float* dz, int64_t lddz, int32_t* ifail,
                      struct CUstream_st* stream);
int tandem_zhegvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_double* da,
                      int64_t ldda, tandem_complex_double* db, int64_t lddb, double vl, double vu, int64_t il,
                      int64_t iu, double abstol, int32_t* m, double* w, tandem_complex_double* dz, int64_t lddz,
                      int32_t* ifail, struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
