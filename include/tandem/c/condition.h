/* Generated from src/routines/signatures.toml. Do not edit. */
/* Condition numbers. docs/reference/condition.md describes every argument. */
#ifndef TANDEM_C_CONDITION_H
#define TANDEM_C_CONDITION_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Estimates the reciprocal of A's condition number with the factors from getrf. */
int tandem_sgecon(int layout, char norm, int64_t n, const float* a, int64_t lda, float anorm, float* rcond);
int tandem_dgecon(int layout, char norm, int64_t n, const double* a, int64_t lda, double anorm, double* rcond);
int tandem_cgecon(int layout, char norm, int64_t n, const tandem_complex_float* a, int64_t lda, float anorm,
                  float* rcond);
int tandem_zgecon(int layout, char norm, int64_t n, const tandem_complex_double* a, int64_t lda, double anorm,
                  double* rcond);
int tandem_sgecon_gpu(char norm, int64_t n, const float* da, int64_t ldda, float anorm, float* rcond,
                      struct CUstream_st* stream);
int tandem_dgecon_gpu(char norm, int64_t n, const double* da, int64_t ldda, double anorm, double* rcond,
                      struct CUstream_st* stream);
int tandem_cgecon_gpu(char norm, int64_t n, const tandem_complex_float* da, int64_t ldda, float anorm, float* rcond,
                      struct CUstream_st* stream);
int tandem_zgecon_gpu(char norm, int64_t n, const tandem_complex_double* da, int64_t ldda, double anorm, double* rcond,
                      struct CUstream_st* stream);

/* Estimates the reciprocal of A's condition number in the 1-norm with the factor from potrf. */
int tandem_spocon(int layout, char uplo, int64_t n, const float* a, int64_t lda, float anorm, float* rcond);
int tandem_dpocon(int layout, char uplo, int64_t n, const double* a, int64_t lda, double anorm, double* rcond);
int tandem_cpocon(int layout, char uplo, int64_t n, const tandem_complex_float* a, int64_t lda, float anorm,
                  float* rcond);
int tandem_zpocon(int layout, char uplo, int64_t n, const tandem_complex_double* a, int64_t lda, double anorm,
                  double* rcond);
int tandem_spocon_gpu(char uplo, int64_t n, const float* da, int64_t ldda, float anorm, float* rcond,
                      struct CUstream_st* stream);
int tandem_dpocon_gpu(char uplo, int64_t n, const double* da, int64_t ldda, double anorm, double* rcond,
                      struct CUstream_st* stream);
int tandem_cpocon_gpu(char uplo, int64_t n, const tandem_complex_float* da, int64_t ldda, float anorm, float* rcond,
                      struct CUstream_st* stream);
int tandem_zpocon_gpu(char uplo, int64_t n, const tandem_complex_double* da, int64_t ldda, double anorm, double* rcond,
                      struct CUstream_st* stream);

/* Estimates the reciprocal of a triangular matrix's condition number. */
int tandem_strcon(int layout, char norm, char uplo, char diag, int64_t n, const float* a, int64_t lda, float* rcond);
int tandem_dtrcon(int layout, char norm, char uplo, char diag, int64_t n, const double* a, int64_t lda, double* rcond);
int tandem_ctrcon(int layout, char norm, char uplo, char diag, int64_t n, const tandem_complex_float* a, int64_t lda,
                  float* rcond);
int tandem_ztrcon(int layout, char norm, char uplo, char diag, int64_t n, const tandem_complex_double* a, int64_t lda,
                  double* rcond);
int tandem_strcon_gpu(char norm, char uplo, char diag, int64_t n, const float* da, int64_t ldda, float* rcond,
                      struct CUstream_st* stream);
int tandem_dtrcon_gpu(char norm, char uplo, char diag, int64_t n, const double* da, int64_t ldda, double* rcond,
                      struct CUstream_st* stream);
int tandem_ctrcon_gpu(char norm, char uplo, char diag, int64_t n, const tandem_complex_float* da, int64_t ldda,
                      float* rcond, struct CUstream_st* stream);
int tandem_ztrcon_gpu(char norm, char uplo, char diag, int64_t n, const tandem_complex_double* da, int64_t ldda,
                      double* rcond, struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
