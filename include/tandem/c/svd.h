/* Generated from src/routines/signatures.toml. Do not edit. */
/* Singular values and least squares of any rank. docs/reference/svd.md describes every argument. */
#ifndef TANDEM_C_SVD_H
#define TANDEM_C_SVD_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Finds the singular values of A = U S V^H, and its singular vectors on request.
 * A result i > 0: The iteration did not converge. For NaN or Inf in A, the result is 1 and the singular values are NaN.
 */
int tandem_sgesdd(int layout, char jobz, int64_t m, int64_t n, float* a, int64_t lda, float* s, float* u, int64_t ldu,
                  float* vt, int64_t ldvt);
int tandem_dgesdd(int layout, char jobz, int64_t m, int64_t n, double* a, int64_t lda, double* s, double* u,
                  int64_t ldu, double* vt, int64_t ldvt);
int tandem_cgesdd(int layout, char jobz, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda, float* s,
                  tandem_complex_float* u, int64_t ldu, tandem_complex_float* vt, int64_t ldvt);
int tandem_zgesdd(int layout, char jobz, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda, double* s,
                  tandem_complex_double* u, int64_t ldu, tandem_complex_double* vt, int64_t ldvt);
int tandem_sgesdd_gpu(char jobz, int64_t m, int64_t n, float* da, int64_t ldda, float* s, float* du, int64_t lddu,
                      float* dvt, int64_t lddvt, struct CUstream_st* stream);
int tandem_dgesdd_gpu(char jobz, int64_t m, int64_t n, double* da, int64_t ldda, double* s, double* du, int64_t lddu,
                      double* dvt, int64_t lddvt, struct CUstream_st* stream);
int tandem_cgesdd_gpu(char jobz, int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, float* s,
                      tandem_complex_float* du, int64_t lddu, tandem_complex_float* dvt, int64_t lddvt,
                      struct CUstream_st* stream);
int tandem_zgesdd_gpu(char jobz, int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, double* s,
                      tandem_complex_double* du, int64_t lddu, tandem_complex_double* dvt, int64_t lddvt,
                      struct CUstream_st* stream);

/* Solves gesdd's problem with the accuracy of LAPACK's QR iteration, and with a job for each side.
 * A result i > 0: i entries of superb did not converge to zero. For NaN or Inf in A, the result is 1 and the singular
 * values are NaN. */
int tandem_sgesvd(int layout, char jobu, char jobvt, int64_t m, int64_t n, float* a, int64_t lda, float* s, float* u,
                  int64_t ldu, float* vt, int64_t ldvt, float* superb);
int tandem_dgesvd(int layout, char jobu, char jobvt, int64_t m, int64_t n, double* a, int64_t lda, double* s, double* u,
                  int64_t ldu, double* vt, int64_t ldvt, double* superb);
int tandem_cgesvd(int layout, char jobu, char jobvt, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda,
                  float* s, tandem_complex_float* u, int64_t ldu, tandem_complex_float* vt, int64_t ldvt,
                  float* superb);
int tandem_zgesvd(int layout, char jobu, char jobvt, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda,
                  double* s, tandem_complex_double* u, int64_t ldu, tandem_complex_double* vt, int64_t ldvt,
                  double* superb);
int tandem_sgesvd_gpu(char jobu, char jobvt, int64_t m, int64_t n, float* da, int64_t ldda, float* s, float* du,
                      int64_t lddu, float* dvt, int64_t lddvt, float* superb, struct CUstream_st* stream);
int tandem_dgesvd_gpu(char jobu, char jobvt, int64_t m, int64_t n, double* da, int64_t ldda, double* s, double* du,
                      int64_t lddu, double* dvt, int64_t lddvt, double* superb, struct CUstream_st* stream);
int tandem_cgesvd_gpu(char jobu, char jobvt, int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, float* s,
                      tandem_complex_float* du, int64_t lddu, tandem_complex_float* dvt, int64_t lddvt, float* superb,
                      struct CUstream_st* stream);
int tandem_zgesvd_gpu(char jobu, char jobvt, int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, double* s,
                      tandem_complex_double* du, int64_t lddu, tandem_complex_double* dvt, int64_t lddvt,
                      double* superb, struct CUstream_st* stream);

/* Finds the X of least norm among those that minimise the norm of A X - B, for a matrix of any shape and rank.
 * A result i > 0: The iteration did not converge. For NaN or Inf in A, the result is 1, the singular values are NaN,
 * and rank is 0. */
int tandem_sgelsd(int layout, int64_t m, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b, int64_t ldb,
                  float* s, float rcond, int32_t* rank);
int tandem_dgelsd(int layout, int64_t m, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b, int64_t ldb,
                  double* s, double rcond, int32_t* rank);
int tandem_cgelsd(int layout, int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda,
                  tandem_complex_float* b, int64_t ldb, float* s, float rcond, int32_t* rank);
int tandem_zgelsd(int layout, int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda,
                  tandem_complex_double* b, int64_t ldb, double* s, double rcond, int32_t* rank);
int tandem_sgelsd_gpu(int64_t m, int64_t n, int64_t nrhs, float* da, int64_t ldda, float* db, int64_t lddb, float* s,
                      float rcond, int32_t* rank, struct CUstream_st* stream);
int tandem_dgelsd_gpu(int64_t m, int64_t n, int64_t nrhs, double* da, int64_t ldda, double* db, int64_t lddb, double* s,
                      double rcond, int32_t* rank, struct CUstream_st* stream);
int tandem_cgelsd_gpu(int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda,
                      tandem_complex_float* db, int64_t lddb, float* s, float rcond, int32_t* rank,
                      struct CUstream_st* stream);
int tandem_zgelsd_gpu(int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda,
                      tandem_complex_double* db, int64_t lddb, double* s, double rcond, int32_t* rank,
                      struct CUstream_st* stream);

/* Solves gelsd's problem with the accuracy of gesvd, and returns the right singular vectors too.
 * A result i > 0: The iteration did not converge. For NaN or Inf in A, the result is 1, the singular values are NaN,
 * and rank is 0. */
int tandem_sgelss(int layout, int64_t m, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b, int64_t ldb,
                  float* s, float rcond, int32_t* rank);
int tandem_dgelss(int layout, int64_t m, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b, int64_t ldb,
                  double* s, double rcond, int32_t* rank);
int tandem_cgelss(int layout, int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda,
                  tandem_complex_float* b, int64_t ldb, float* s, float rcond, int32_t* rank);
int tandem_zgelss(int layout, int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda,
                  tandem_complex_double* b, int64_t ldb, double* s, double rcond, int32_t* rank);
int tandem_sgelss_gpu(int64_t m, int64_t n, int64_t nrhs, float* da, int64_t ldda, float* db, int64_t lddb, float* s,
                      float rcond, int32_t* rank, struct CUstream_st* stream);
int tandem_dgelss_gpu(int64_t m, int64_t n, int64_t nrhs, double* da, int64_t ldda, double* db, int64_t lddb, double* s,
                      double rcond, int32_t* rank, struct CUstream_st* stream);
int tandem_cgelss_gpu(int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda,
                      tandem_complex_float* db, int64_t lddb, float* s, float rcond, int32_t* rank,
                      struct CUstream_st* stream);
int tandem_zgelss_gpu(int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda,
                      tandem_complex_double* db, int64_t lddb, double* s, double rcond, int32_t* rank,
                      struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
