/* Generated from src/routines/signatures.toml. Do not edit. */
/* Cholesky factorization. docs/reference/cholesky.md describes every argument. */
#ifndef TANDEM_C_CHOLESKY_H
#define TANDEM_C_CHOLESKY_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Factors a positive definite matrix as A = L L^H or A = U^H U.
 * A result i > 0: The leading block of order i is not positive definite. Only the factor of the block before it is
 * complete. */
int tandem_spotrf(int layout, char uplo, int64_t n, float* a, int64_t lda);
int tandem_dpotrf(int layout, char uplo, int64_t n, double* a, int64_t lda);
int tandem_cpotrf(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda);
int tandem_zpotrf(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda);
int tandem_spotrf_gpu(char uplo, int64_t n, float* da, int64_t ldda, struct CUstream_st* stream);
int tandem_dpotrf_gpu(char uplo, int64_t n, double* da, int64_t ldda, struct CUstream_st* stream);
int tandem_cpotrf_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, struct CUstream_st* stream);
int tandem_zpotrf_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, struct CUstream_st* stream);

/* Solves A X = B with the factor from potrf. */
int tandem_spotrs(int layout, char uplo, int64_t n, int64_t nrhs, const float* a, int64_t lda, float* b, int64_t ldb);
int tandem_dpotrs(int layout, char uplo, int64_t n, int64_t nrhs, const double* a, int64_t lda, double* b, int64_t ldb);
int tandem_cpotrs(int layout, char uplo, int64_t n, int64_t nrhs, const tandem_complex_float* a, int64_t lda,
                  tandem_complex_float* b, int64_t ldb);
int tandem_zpotrs(int layout, char uplo, int64_t n, int64_t nrhs, const tandem_complex_double* a, int64_t lda,
                  tandem_complex_double* b, int64_t ldb);
int tandem_spotrs_gpu(char uplo, int64_t n, int64_t nrhs, const float* da, int64_t ldda, float* db, int64_t lddb,
                      struct CUstream_st* stream);
int tandem_dpotrs_gpu(char uplo, int64_t n, int64_t nrhs, const double* da, int64_t ldda, double* db, int64_t lddb,
                      struct CUstream_st* stream);
int tandem_cpotrs_gpu(char uplo, int64_t n, int64_t nrhs, const tandem_complex_float* da, int64_t ldda,
                      tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_zpotrs_gpu(char uplo, int64_t n, int64_t nrhs, const tandem_complex_double* da, int64_t ldda,
                      tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

/* Solves A X = B for a positive definite matrix, by potrf and then potrs.
 * A result i > 0: The leading block of order i is not positive definite. B is unchanged. */
int tandem_sposv(int layout, char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b, int64_t ldb);
int tandem_dposv(int layout, char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b, int64_t ldb);
int tandem_cposv(int layout, char uplo, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda,
                 tandem_complex_float* b, int64_t ldb);
int tandem_zposv(int layout, char uplo, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda,
                 tandem_complex_double* b, int64_t ldb);
int tandem_sposv_gpu(char uplo, int64_t n, int64_t nrhs, float* da, int64_t ldda, float* db, int64_t lddb,
                     struct CUstream_st* stream);
int tandem_dposv_gpu(char uplo, int64_t n, int64_t nrhs, double* da, int64_t ldda, double* db, int64_t lddb,
                     struct CUstream_st* stream);
int tandem_cposv_gpu(char uplo, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda,
                     tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_zposv_gpu(char uplo, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda,
                     tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

/* Inverts A with the factor from potrf.
 * A result i > 0: The factor's entry (i,i) is zero. The factor is unchanged. */
int tandem_spotri(int layout, char uplo, int64_t n, float* a, int64_t lda);
int tandem_dpotri(int layout, char uplo, int64_t n, double* a, int64_t lda);
int tandem_cpotri(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda);
int tandem_zpotri(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda);
int tandem_spotri_gpu(char uplo, int64_t n, float* da, int64_t ldda, struct CUstream_st* stream);
int tandem_dpotri_gpu(char uplo, int64_t n, double* da, int64_t ldda, struct CUstream_st* stream);
int tandem_cpotri_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, struct CUstream_st* stream);
int tandem_zpotri_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
