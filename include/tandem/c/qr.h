/* Generated from src/routines/signatures.toml. Do not edit. */
/* QR factorization and least squares. docs/reference/qr.md describes every argument. */
#ifndef TANDEM_C_QR_H
#define TANDEM_C_QR_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Factors A = Q R, where Q is a product of min(m, n) Householder reflectors. */
int tandem_sgeqrf(int layout, int64_t m, int64_t n, float* a, int64_t lda, float* tau);
int tandem_dgeqrf(int layout, int64_t m, int64_t n, double* a, int64_t lda, double* tau);
int tandem_cgeqrf(int layout, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda, tandem_complex_float* tau);
int tandem_zgeqrf(int layout, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda, tandem_complex_double* tau);
int tandem_sgeqrf_gpu(int64_t m, int64_t n, float* da, int64_t ldda, float* tau, struct CUstream_st* stream);
int tandem_dgeqrf_gpu(int64_t m, int64_t n, double* da, int64_t ldda, double* tau, struct CUstream_st* stream);
int tandem_cgeqrf_gpu(int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, tandem_complex_float* tau,
                      struct CUstream_st* stream);
int tandem_zgeqrf_gpu(int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, tandem_complex_double* tau,
                      struct CUstream_st* stream);

/* Minimises the norm of A X - B with the factors from geqrf.
 * A result i > 0: R(i,i) is zero. B is unchanged. */
int tandem_sgeqrs(int layout, int64_t m, int64_t n, int64_t nrhs, const float* a, int64_t lda, const float* tau,
                  float* b, int64_t ldb);
int tandem_dgeqrs(int layout, int64_t m, int64_t n, int64_t nrhs, const double* a, int64_t lda, const double* tau,
                  double* b, int64_t ldb);
int tandem_cgeqrs(int layout, int64_t m, int64_t n, int64_t nrhs, const tandem_complex_float* a, int64_t lda,
                  const tandem_complex_float* tau, tandem_complex_float* b, int64_t ldb);
int tandem_zgeqrs(int layout, int64_t m, int64_t n, int64_t nrhs, const tandem_complex_double* a, int64_t lda,
                  const tandem_complex_double* tau, tandem_complex_double* b, int64_t ldb);
int tandem_sgeqrs_gpu(int64_t m, int64_t n, int64_t nrhs, const float* da, int64_t ldda, const float* tau, float* db,
                      int64_t lddb, struct CUstream_st* stream);
int tandem_dgeqrs_gpu(int64_t m, int64_t n, int64_t nrhs, const double* da, int64_t ldda, const double* tau, double* db,
                      int64_t lddb, struct CUstream_st* stream);
int tandem_cgeqrs_gpu(int64_t m, int64_t n, int64_t nrhs, const tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* tau, tandem_complex_float* db, int64_t lddb,
                      struct CUstream_st* stream);
int tandem_zgeqrs_gpu(int64_t m, int64_t n, int64_t nrhs, const tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* tau, tandem_complex_double* db, int64_t lddb,
                      struct CUstream_st* stream);

/* Forms the first n columns of the Q from geqrf. */
int tandem_sorgqr(int layout, int64_t m, int64_t n, int64_t k, float* a, int64_t lda, const float* tau);
int tandem_dorgqr(int layout, int64_t m, int64_t n, int64_t k, double* a, int64_t lda, const double* tau);
int tandem_cungqr(int layout, int64_t m, int64_t n, int64_t k, tandem_complex_float* a, int64_t lda,
                  const tandem_complex_float* tau);
int tandem_zungqr(int layout, int64_t m, int64_t n, int64_t k, tandem_complex_double* a, int64_t lda,
                  const tandem_complex_double* tau);
int tandem_sorgqr_gpu(int64_t m, int64_t n, int64_t k, float* da, int64_t ldda, const float* tau,
                      struct CUstream_st* stream);
int tandem_dorgqr_gpu(int64_t m, int64_t n, int64_t k, double* da, int64_t ldda, const double* tau,
                      struct CUstream_st* stream);
int tandem_cungqr_gpu(int64_t m, int64_t n, int64_t k, tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* tau, struct CUstream_st* stream);
int tandem_zungqr_gpu(int64_t m, int64_t n, int64_t k, tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* tau, struct CUstream_st* stream);

/* Multiplies C by the Q from geqrf, or by its adjoint. */
int tandem_sormqr(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const float* a, int64_t lda,
                  const float* tau, float* c, int64_t ldc);
int tandem_dormqr(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const double* a, int64_t lda,
                  const double* tau, double* c, int64_t ldc);
int tandem_cunmqr(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_float* a,
                  int64_t lda, const tandem_complex_float* tau, tandem_complex_float* c, int64_t ldc);
int tandem_zunmqr(int layout, char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_double* a,
                  int64_t lda, const tandem_complex_double* tau, tandem_complex_double* c, int64_t ldc);
int tandem_sormqr_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const float* da, int64_t ldda,
                      const float* tau, float* dc, int64_t lddc, struct CUstream_st* stream);
int tandem_dormqr_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const double* da, int64_t ldda,
                      const double* tau, double* dc, int64_t lddc, struct CUstream_st* stream);
int tandem_cunmqr_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_float* da,
                      int64_t ldda, const tandem_complex_float* tau, tandem_complex_float* dc, int64_t lddc,
                      struct CUstream_st* stream);
int tandem_zunmqr_gpu(char side, char trans, int64_t m, int64_t n, int64_t k, const tandem_complex_double* da,
                      int64_t ldda, const tandem_complex_double* tau, tandem_complex_double* dc, int64_t lddc,
                      struct CUstream_st* stream);

/* Solves op(A) X = B for a matrix of full rank: by least squares if op(A) is tall, and with the least norm if it is
 * wide. A result i > 0: The triangular factor's entry (i,i) is zero. But A = 0 gives X = 0, and no error. */
int tandem_sgels(int layout, char trans, int64_t m, int64_t n, int64_t nrhs, float* a, int64_t lda, float* b,
                 int64_t ldb);
int tandem_dgels(int layout, char trans, int64_t m, int64_t n, int64_t nrhs, double* a, int64_t lda, double* b,
                 int64_t ldb);
int tandem_cgels(int layout, char trans, int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda,
                 tandem_complex_float* b, int64_t ldb);
int tandem_zgels(int layout, char trans, int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda,
                 tandem_complex_double* b, int64_t ldb);
int tandem_sgels_gpu(char trans, int64_t m, int64_t n, int64_t nrhs, float* da, int64_t ldda, float* db, int64_t lddb,
                     struct CUstream_st* stream);
int tandem_dgels_gpu(char trans, int64_t m, int64_t n, int64_t nrhs, double* da, int64_t ldda, double* db, int64_t lddb,
                     struct CUstream_st* stream);
int tandem_cgels_gpu(char trans, int64_t m, int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda,
                     tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_zgels_gpu(char trans, int64_t m, int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda,
                     tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
