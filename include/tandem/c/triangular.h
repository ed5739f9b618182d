/* Generated from src/routines/signatures.toml. Do not edit. */
/* Triangular matrices. docs/reference/triangular.md describes every argument. */
#ifndef TANDEM_C_TRIANGULAR_H
#define TANDEM_C_TRIANGULAR_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Inverts a triangular matrix.
 * A result i > 0: A(i,i) is zero. A is unchanged. */
int tandem_strtri(int layout, char uplo, char diag, int64_t n, float* a, int64_t lda);
int tandem_dtrtri(int layout, char uplo, char diag, int64_t n, double* a, int64_t lda);
int tandem_ctrtri(int layout, char uplo, char diag, int64_t n, tandem_complex_float* a, int64_t lda);
int tandem_ztrtri(int layout, char uplo, char diag, int64_t n, tandem_complex_double* a, int64_t lda);
int tandem_strtri_gpu(char uplo, char diag, int64_t n, float* da, int64_t ldda, struct CUstream_st* stream);
int tandem_dtrtri_gpu(char uplo, char diag, int64_t n, double* da, int64_t ldda, struct CUstream_st* stream);
int tandem_ctrtri_gpu(char uplo, char diag, int64_t n, tandem_complex_float* da, int64_t ldda,
                      struct CUstream_st* stream);
int tandem_ztrtri_gpu(char uplo, char diag, int64_t n, tandem_complex_double* da, int64_t ldda,
                      struct CUstream_st* stream);

/* Solves op(A) X = B for a triangular matrix.
 * A result i > 0: A(i,i) is zero. B is unchanged. */
int tandem_strtrs(int layout, char uplo, char trans, char diag, int64_t n, int64_t nrhs, const float* a, int64_t lda,
                  float* b, int64_t ldb);
int tandem_dtrtrs(int layout, char uplo, char trans, char diag, int64_t n, int64_t nrhs, const double* a, int64_t lda,
                  double* b, int64_t ldb);
int tandem_ctrtrs(int layout, char uplo, char trans, char diag, int64_t n, int64_t nrhs, const tandem_complex_float* a,
                  int64_t lda, tandem_complex_float* b, int64_t ldb);
int tandem_ztrtrs(int layout, char uplo, char trans, char diag, int64_t n, int64_t nrhs, const tandem_complex_double* a,
                  int64_t lda, tandem_complex_double* b, int64_t ldb);
int tandem_strtrs_gpu(char uplo, char trans, char diag, int64_t n, int64_t nrhs, const float* da, int64_t ldda,
                      float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_dtrtrs_gpu(char uplo, char trans, char diag, int64_t n, int64_t nrhs, const double* da, int64_t ldda,
                      double* db, int64_t lddb, struct CUstream_st* stream);
int tandem_ctrtrs_gpu(char uplo, char trans, char diag, int64_t n, int64_t nrhs, const tandem_complex_float* da,
                      int64_t ldda, tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_ztrtrs_gpu(char uplo, char trans, char diag, int64_t n, int64_t nrhs, const tandem_complex_double* da,
                      int64_t ldda, tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
