/* Generated from src/routines/signatures.toml. Do not edit. */
/* Symmetric and Hermitian indefinite matrices. docs/reference/indefinite.md describes every argument. */
#ifndef TANDEM_C_INDEFINITE_H
#define TANDEM_C_INDEFINITE_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Factors a symmetric matrix as A = L D L^T or A = U D U^T, with Bunch and Kaufman's pivoting. D has blocks of order 1
 * and 2. A result i > 0: D(i,i) is the first block of order 1 that is zero or NaN, in the order of elimination, which
 * for 'U' starts at n. The factors are complete. */
int tandem_ssytrf(int layout, char uplo, int64_t n, float* a, int64_t lda, int32_t* ipiv);
int tandem_dsytrf(int layout, char uplo, int64_t n, double* a, int64_t lda, int32_t* ipiv);
int tandem_csytrf(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, int32_t* ipiv);
int tandem_zsytrf(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, int32_t* ipiv);
int tandem_ssytrf_gpu(char uplo, int64_t n, float* da, int64_t ldda, int32_t* ipiv, struct CUstream_st* stream);
int tandem_dsytrf_gpu(char uplo, int64_t n, double* da, int64_t ldda, int32_t* ipiv, struct CUstream_st* stream);
int tandem_csytrf_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream);
int tandem_zsytrf_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream);

/* Factors a Hermitian matrix as A = L D L^H or A = U D U^H, in the same way as sytrf.
 * A result i > 0: D(i,i) is the first block of order 1 that is zero or NaN, in the order of elimination, which for 'U'
 * starts at n. The factors are complete. */
int tandem_chetrf(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, int32_t* ipiv);
int tandem_zhetrf(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, int32_t* ipiv);
int tandem_chetrf_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream);
int tandem_zhetrf_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream);

/* Solves A X = B with the factors from sytrf. */
int tandem_ssytrs(int layout, char uplo, int64_t n, int64_t nrhs, const float* a, int64_t lda, const int32_t* ipiv,
                  float* b, int64_t ldb);
int tandem_dsytrs(int layout, char uplo, int64_t n, int64_t nrhs, const double* a, int64_t lda, const int32_t* ipiv,
                  double* b, int64_t ldb);
int tandem_csytrs(int layout, char uplo, int64_t n, int64_t nrhs, const tandem_complex_float* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_float* b, int64_t ldb);
int tandem_zsytrs(int layout, char uplo, int64_t n, int64_t nrhs, const tandem_complex_double* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_double* b, int64_t ldb);
int tandem_ssytrs_gpu(char uplo, int64_t n, int64_t nrhs, const float* da, int64_t ldda, const int32_t* ipiv, float* db,
                      int64_t lddb, struct CUstream_st* stream);
int tandem_dsytrs_gpu(char uplo, int64_t n, int64_t nrhs, const double* da, int64_t ldda, const int32_t* ipiv,
                      double* db, int64_t lddb, struct CUstream_st* stream);
int tandem_csytrs_gpu(char uplo, int64_t n, int64_t nrhs, const tandem_complex_float* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_zsytrs_gpu(char uplo, int64_t n, int64_t nrhs, const tandem_complex_double* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

/* Solves A X = B with the factors from hetrf. */
int tandem_chetrs(int layout, char uplo, int64_t n, int64_t nrhs, const tandem_complex_float* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_float* b, int64_t ldb);
int tandem_zhetrs(int layout, char uplo, int64_t n, int64_t nrhs, const tandem_complex_double* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_double* b, int64_t ldb);
int tandem_chetrs_gpu(char uplo, int64_t n, int64_t nrhs, const tandem_complex_float* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_zhetrs_gpu(char uplo, int64_t n, int64_t nrhs, const tandem_complex_double* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

/* Solves A X = B for a symmetric matrix, by sytrf and then sytrs.
 * A result i > 0: D(i,i) is zero or NaN. B is unchanged. */
int tandem_ssysv(int layout, char uplo, int64_t n, int64_t nrhs, float* a, int64_t lda, int32_t* ipiv, float* b,
                 int64_t ldb);
int tandem_dsysv(int layout, char uplo, int64_t n, int64_t nrhs, double* a, int64_t lda, int32_t* ipiv, double* b,
                 int64_t ldb);
int tandem_csysv(int layout, char uplo, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_float* b, int64_t ldb);
int tandem_zsysv(int layout, char uplo, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_double* b, int64_t ldb);
int tandem_ssysv_gpu(char uplo, int64_t n, int64_t nrhs, float* da, int64_t ldda, int32_t* ipiv, float* db,
                     int64_t lddb, struct CUstream_st* stream);
int tandem_dsysv_gpu(char uplo, int64_t n, int64_t nrhs, double* da, int64_t ldda, int32_t* ipiv, double* db,
                     int64_t lddb, struct CUstream_st* stream);
int tandem_csysv_gpu(char uplo, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_zsysv_gpu(char uplo, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

/* Solves A X = B for a Hermitian matrix, by hetrf and then hetrs.
 * A result i > 0: D(i,i) is zero or NaN. B is unchanged. */
int tandem_chesv(int layout, char uplo, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_float* b, int64_t ldb);
int tandem_zhesv(int layout, char uplo, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_double* b, int64_t ldb);
int tandem_chesv_gpu(char uplo, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_zhesv_gpu(char uplo, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

/* Inverts A with the factors from sytrf.
 * A result i > 0: D(i,i) is zero. The factors are unchanged. */
int tandem_ssytri(int layout, char uplo, int64_t n, float* a, int64_t lda, const int32_t* ipiv);
int tandem_dsytri(int layout, char uplo, int64_t n, double* a, int64_t lda, const int32_t* ipiv);
int tandem_csytri(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, const int32_t* ipiv);
int tandem_zsytri(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, const int32_t* ipiv);
int tandem_ssytri_gpu(char uplo, int64_t n, float* da, int64_t ldda, const int32_t* ipiv, struct CUstream_st* stream);
int tandem_dsytri_gpu(char uplo, int64_t n, double* da, int64_t ldda, const int32_t* ipiv, struct CUstream_st* stream);
int tandem_csytri_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, const int32_t* ipiv,
                      struct CUstream_st* stream);
int tandem_zsytri_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, const int32_t* ipiv,
                      struct CUstream_st* stream);

/* Inverts A with the factors from hetrf.
 * A result i > 0: D(i,i) is zero. The factors are unchanged. */
int tandem_chetri(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, const int32_t* ipiv);
int tandem_zhetri(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, const int32_t* ipiv);
int tandem_chetri_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, const int32_t* ipiv,
                      struct CUstream_st* stream);
int tandem_zhetri_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, const int32_t* ipiv,
                      struct CUstream_st* stream);

/* Estimates the reciprocal of A's condition number in the 1-norm with the factors from sytrf. */
int tandem_ssycon(int layout, char uplo, int64_t n, const float* a, int64_t lda, const int32_t* ipiv, float anorm,
                  float* rcond);
int tandem_dsycon(int layout, char uplo, int64_t n, const double* a, int64_t lda, const int32_t* ipiv, double anorm,
                  double* rcond);
int tandem_csycon(int layout, char uplo, int64_t n, const tandem_complex_float* a, int64_t lda, const int32_t* ipiv,
                  float anorm, float* rcond);
int tandem_zsycon(int layout, char uplo, int64_t n, const tandem_complex_double* a, int64_t lda, const int32_t* ipiv,
                  double anorm, double* rcond);
int tandem_ssycon_gpu(char uplo, int64_t n, const float* da, int64_t ldda, const int32_t* ipiv, float anorm,
                      float* rcond, struct CUstream_st* stream);
int tandem_dsycon_gpu(char uplo, int64_t n, const double* da, int64_t ldda, const int32_t* ipiv, double anorm,
                      double* rcond, struct CUstream_st* stream);
int tandem_csycon_gpu(char uplo, int64_t n, const tandem_complex_float* da, int64_t ldda, const int32_t* ipiv,
                      float anorm, float* rcond, struct CUstream_st* stream);
int tandem_zsycon_gpu(char uplo, int64_t n, const tandem_complex_double* da, int64_t ldda, const int32_t* ipiv,
                      double anorm, double* rcond, struct CUstream_st* stream);

/* Estimates the reciprocal of A's condition number in the 1-norm with the factors from hetrf. */
int tandem_checon(int layout, char uplo, int64_t n, const tandem_complex_float* a, int64_t lda, const int32_t* ipiv,
                  float anorm, float* rcond);
int tandem_zhecon(int layout, char uplo, int64_t n, const tandem_complex_double* a, int64_t lda, const int32_t* ipiv,
                  double anorm, double* rcond);
int tandem_checon_gpu(char uplo, int64_t n, const tandem_complex_float* da, int64_t ldda, const int32_t* ipiv,
                      float anorm, float* rcond, struct CUstream_st* stream);
int tandem_zhecon_gpu(char uplo, int64_t n, const tandem_complex_double* da, int64_t ldda, const int32_t* ipiv,
                      double anorm, double* rcond, struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
