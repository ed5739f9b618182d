/* Generated from src/routines/signatures.toml. Do not edit. */
/* LU factorization. docs/reference/lu.md describes every argument. */
#ifndef TANDEM_C_LU_H
#define TANDEM_C_LU_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Factors P A = L U, with partial pivoting.
 * A result i > 0: U(i,i) is the first pivot that is zero. The factors are complete. */
int tandem_sgetrf(int layout, int64_t m, int64_t n, float* a, int64_t lda, int32_t* ipiv);
int tandem_dgetrf(int layout, int64_t m, int64_t n, double* a, int64_t lda, int32_t* ipiv);
int tandem_cgetrf(int layout, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda, int32_t* ipiv);
int tandem_zgetrf(int layout, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda, int32_t* ipiv);
int tandem_sgetrf_gpu(int64_t m, int64_t n, float* da, int64_t ldda, int32_t* ipiv, struct CUstream_st* stream);
int tandem_dgetrf_gpu(int64_t m, int64_t n, double* da, int64_t ldda, int32_t* ipiv, struct CUstream_st* stream);
int tandem_cgetrf_gpu(int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream);
int tandem_zgetrf_gpu(int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream);

/* Solves op(A) X = B with the factors from getrf. */
int tandem_sgetrs(int layout, char trans, int64_t n, int64_t nrhs, const float* a, int64_t lda, const int32_t* ipiv,
                  float* b, int64_t ldb);
int tandem_dgetrs(int layout, char trans, int64_t n, int64_t nrhs, const double* a, int64_t lda, const int32_t* ipiv,
                  double* b, int64_t ldb);
int tandem_cgetrs(int layout, char trans, int64_t n, int64_t nrhs, const tandem_complex_float* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_float* b, int64_t ldb);
int tandem_zgetrs(int layout, char trans, int64_t n, int64_t nrhs, const tandem_complex_double* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_double* b, int64_t ldb);
int tandem_sgetrs_gpu(char trans, int64_t n, int64_t nrhs, const float* da, int64_t ldda, const int32_t* ipiv,
                      float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_dgetrs_gpu(char trans, int64_t n, int64_t nrhs, const double* da, int64_t ldda, const int32_t* ipiv,
                      double* db, int64_t lddb, struct CUstream_st* stream);
int tandem_cgetrs_gpu(char trans, int64_t n, int64_t nrhs, const tandem_complex_float* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_zgetrs_gpu(char trans, int64_t n, int64_t nrhs, const tandem_complex_double* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

/* Solves A X = B, by getrf and then getrs.
 * A result i > 0: U(i,i) is zero. B is unchanged. */
int tandem_sgesv(int layout, int64_t n, int64_t nrhs, float* a, int64_t lda, int32_t* ipiv, float* b, int64_t ldb);
int tandem_dgesv(int layout, int64_t n, int64_t nrhs, double* a, int64_t lda, int32_t* ipiv, double* b, int64_t ldb);
int tandem_cgesv(int layout, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_float* b, int64_t ldb);
int tandem_zgesv(int layout, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_double* b, int64_t ldb);
int tandem_sgesv_gpu(int64_t n, int64_t nrhs, float* da, int64_t ldda, int32_t* ipiv, float* db, int64_t lddb,
                     struct CUstream_st* stream);
int tandem_dgesv_gpu(int64_t n, int64_t nrhs, double* da, int64_t ldda, int32_t* ipiv, double* db, int64_t lddb,
                     struct CUstream_st* stream);
int tandem_cgesv_gpu(int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_zgesv_gpu(int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

/* Inverts A with the factors from getrf.
 * A result i > 0: U(i,i) is zero. The factors are unchanged. */
int tandem_sgetri(int layout, int64_t n, float* a, int64_t lda, const int32_t* ipiv);
int tandem_dgetri(int layout, int64_t n, double* a, int64_t lda, const int32_t* ipiv);
int tandem_cgetri(int layout, int64_t n, tandem_complex_float* a, int64_t lda, const int32_t* ipiv);
int tandem_zgetri(int layout, int64_t n, tandem_complex_double* a, int64_t lda, const int32_t* ipiv);
int tandem_sgetri_gpu(int64_t n, float* da, int64_t ldda, const int32_t* ipiv, struct CUstream_st* stream);
int tandem_dgetri_gpu(int64_t n, double* da, int64_t ldda, const int32_t* ipiv, struct CUstream_st* stream);
int tandem_cgetri_gpu(int64_t n, tandem_complex_float* da, int64_t ldda, const int32_t* ipiv,
                      struct CUstream_st* stream);
int tandem_zgetri_gpu(int64_t n, tandem_complex_double* da, int64_t ldda, const int32_t* ipiv,
                      struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
