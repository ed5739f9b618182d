/* Generated from src/routines/signatures.toml. Do not edit. */
/* The steps of a symmetric or Hermitian eigenproblem. docs/reference/eigen_steps.md describes every argument. */
#ifndef TANDEM_C_EIGEN_STEPS_H
#define TANDEM_C_EIGEN_STEPS_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Reduces a generalized eigenproblem to a standard one, with B's factor from potrf. */
int tandem_ssygst(int layout, int64_t itype, char uplo, int64_t n, float* a, int64_t lda, const float* b, int64_t ldb);
int tandem_dsygst(int layout, int64_t itype, char uplo, int64_t n, double* a, int64_t lda, const double* b,
                  int64_t ldb);
int tandem_chegst(int layout, int64_t itype, char uplo, int64_t n, tandem_complex_float* a, int64_t lda,
                  const tandem_complex_float* b, int64_t ldb);
int tandem_zhegst(int layout, int64_t itype, char uplo, int64_t n, tandem_complex_double* a, int64_t lda,
                  const tandem_complex_double* b, int64_t ldb);
int tandem_ssygst_gpu(int64_t itype, char uplo, int64_t n, float* da, int64_t ldda, const float* db, int64_t lddb,
                      struct CUstream_st* stream);
int tandem_dsygst_gpu(int64_t itype, char uplo, int64_t n, double* da, int64_t ldda, const double* db, int64_t lddb,
                      struct CUstream_st* stream);
int tandem_chegst_gpu(int64_t itype, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_zhegst_gpu(int64_t itype, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

/* Reduces a symmetric or Hermitian matrix to a real tridiagonal one, T = Q^H A Q. */
int tandem_ssytrd(int layout, char uplo, int64_t n, float* a, int64_t lda, float* d, float* e, float* tau);
int tandem_dsytrd(int layout, char uplo, int64_t n, double* a, int64_t lda, double* d, double* e, double* tau);
int tandem_chetrd(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, float* d, float* e,
                  tandem_complex_float* tau);
int tandem_zhetrd(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, double* d, double* e,
                  tandem_complex_double* tau);
int tandem_ssytrd_gpu(char uplo, int64_t n, float* da, int64_t ldda, float* d, float* e, float* tau,
                      struct CUstream_st* stream);
int tandem_dsytrd_gpu(char uplo, int64_t n, double* da, int64_t ldda, double* d, double* e, double* tau,
                      struct CUstream_st* stream);
int tandem_chetrd_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, float* d, float* e,
                      tandem_complex_float* tau, struct CUstream_st* stream);
int tandem_zhetrd_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, double* d, double* e,
                      tandem_complex_double* tau, struct CUstream_st* stream);

/* Finds all eigenvalues of a real symmetric tridiagonal matrix T, and its eigenvectors on request.
 * A result i > 0: The iteration did not converge. For NaN or Inf in T, the result is 1 and the eigenvalues are NaN. */
int tandem_sstedc(int layout, char compz, int64_t n, float* d, float* e, float* z, int64_t ldz);
int tandem_dstedc(int layout, char compz, int64_t n, double* d, double* e, double* z, int64_t ldz);
int tandem_cstedc(int layout, char compz, int64_t n, float* d, float* e, tandem_complex_float* z, int64_t ldz);
int tandem_zstedc(int layout, char compz, int64_t n, double* d, double* e, tandem_complex_double* z, int64_t ldz);
int tandem_sstedc_gpu(char compz, int64_t n, float* d, float* e, float* dz, int64_t lddz, struct CUstream_st* stream);
int tandem_dstedc_gpu(char compz, int64_t n, double* d, double* e, double* dz, int64_t lddz,
                      struct CUstream_st* stream);
int tandem_cstedc_gpu(char compz, int64_t n, float* d, float* e, tandem_complex_float* dz, int64_t lddz,
                      struct CUstream_st* stream);
int tandem_zstedc_gpu(char compz, int64_t n, double* d, double* e, tandem_complex_double* dz, int64_t lddz,
                      struct CUstream_st* stream);

/* Forms the Q from sytrd. */
int tandem_sorgtr(int layout, char uplo, int64_t n, float* a, int64_t lda, const float* tau);
int tandem_dorgtr(int layout, char uplo, int64_t n, double* a, int64_t lda, const double* tau);
int tandem_cungtr(int layout, char uplo, int64_t n, tandem_complex_float* a, int64_t lda,
                  const tandem_complex_float* tau);
int tandem_zungtr(int layout, char uplo, int64_t n, tandem_complex_double* a, int64_t lda,
                  const tandem_complex_double* tau);
int tandem_sorgtr_gpu(char uplo, int64_t n, float* da, int64_t ldda, const float* tau, struct CUstream_st* stream);
int tandem_dorgtr_gpu(char uplo, int64_t n, double* da, int64_t ldda, const double* tau, struct CUstream_st* stream);
int tandem_cungtr_gpu(char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, const tandem_complex_float* tau,
                      struct CUstream_st* stream);
int tandem_zungtr_gpu(char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, const tandem_complex_double* tau,
                      struct CUstream_st* stream);

/* Multiplies C by the Q from sytrd, or by its adjoint. */
int tandem_sormtr(int layout, char side, char uplo, char trans, int64_t m, int64_t n, const float* a, int64_t lda,
                  const float* tau, float* c, int64_t ldc);
int tandem_dormtr(int layout, char side, char uplo, char trans, int64_t m, int64_t n, const double* a, int64_t lda,
                  const double* tau, double* c, int64_t ldc);
int tandem_cunmtr(int layout, char side, char uplo, char trans, int64_t m, int64_t n, const tandem_complex_float* a,
                  int64_t lda, const tandem_complex_float* tau, tandem_complex_float* c, int64_t ldc);
int tandem_zunmtr(int layout, char side, char uplo, char trans, int64_t m, int64_t n, const tandem_complex_double* a,
                  int64_t lda, const tandem_complex_double* tau, tandem_complex_double* c, int64_t ldc);
int tandem_sormtr_gpu(char side, char uplo, char trans, int64_t m, int64_t n, const float* da, int64_t ldda,
                      const float* tau, float* dc, int64_t lddc, struct CUstream_st* stream);
int tandem_dormtr_gpu(char side, char uplo, char trans, int64_t m, int64_t n, const double* da, int64_t ldda,
                      const double* tau, double* dc, int64_t lddc, struct CUstream_st* stream);
int tandem_cunmtr_gpu(char side, char uplo, char trans, int64_t m, int64_t n, const tandem_complex_float* da,
                      int64_t ldda, const tandem_complex_float* tau, tandem_complex_float* dc, int64_t lddc,
                      struct CUstream_st* stream);
int tandem_zunmtr_gpu(char side, char uplo, char trans, int64_t m, int64_t n, const tandem_complex_double* da,
                      int64_t ldda, const tandem_complex_double* tau, tandem_complex_double* dc, int64_t lddc,
                      struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
