/* Generated from src/routines/signatures.toml. Do not edit. */
/* Kernels. docs/reference/kernels.md describes every argument. */
#ifndef TANDEM_C_KERNELS_H
#define TANDEM_C_KERNELS_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Computes y = alpha op(A) x + beta y, as BLAS does. */
int tandem_sgemv_gpu(char trans, int64_t m, int64_t n, float alpha, const float* da, int64_t ldda, const float* dx,
                     int64_t incx, float beta, float* dy, int64_t incy, struct CUstream_st* stream);
int tandem_dgemv_gpu(char trans, int64_t m, int64_t n, double alpha, const double* da, int64_t ldda, const double* dx,
                     int64_t incx, double beta, double* dy, int64_t incy, struct CUstream_st* stream);
int tandem_cgemv_gpu(char trans, int64_t m, int64_t n, tandem_complex_float alpha, const tandem_complex_float* da,
                     int64_t ldda, const tandem_complex_float* dx, int64_t incx, tandem_complex_float beta,
                     tandem_complex_float* dy, int64_t incy, struct CUstream_st* stream);
int tandem_zgemv_gpu(char trans, int64_t m, int64_t n, tandem_complex_double alpha, const tandem_complex_double* da,
                     int64_t ldda, const tandem_complex_double* dx, int64_t incx, tandem_complex_double beta,
                     tandem_complex_double* dy, int64_t incy, struct CUstream_st* stream);

/* Computes y = alpha A^T x, without conjugation. */
int tandem_sgemvt_gpu(int64_t m, int64_t n, float alpha, const float* da, int64_t ldda, const float* dx, float* dy,
                      struct CUstream_st* stream);
int tandem_dgemvt_gpu(int64_t m, int64_t n, double alpha, const double* da, int64_t ldda, const double* dx, double* dy,
                      struct CUstream_st* stream);
int tandem_cgemvt_gpu(int64_t m, int64_t n, tandem_complex_float alpha, const tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* dx, tandem_complex_float* dy, struct CUstream_st* stream);
int tandem_zgemvt_gpu(int64_t m, int64_t n, tandem_complex_double alpha, const tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* dx, tandem_complex_double* dy, struct CUstream_st* stream);

/* Computes y = alpha A x + beta y for a symmetric or Hermitian matrix, as BLAS does. */
int tandem_ssymv_gpu(char uplo, int64_t n, float alpha, const float* da, int64_t ldda, const float* dx, int64_t incx,
                     float beta, float* dy, int64_t incy, struct CUstream_st* stream);
int tandem_dsymv_gpu(char uplo, int64_t n, double alpha, const double* da, int64_t ldda, const double* dx, int64_t incx,
                     double beta, double* dy, int64_t incy, struct CUstream_st* stream);
int tandem_chemv_gpu(char uplo, int64_t n, tandem_complex_float alpha, const tandem_complex_float* da, int64_t ldda,
                     const tandem_complex_float* dx, int64_t incx, tandem_complex_float beta, tandem_complex_float* dy,
                     int64_t incy, struct CUstream_st* stream);
int tandem_zhemv_gpu(char uplo, int64_t n, tandem_complex_double alpha, const tandem_complex_double* da, int64_t ldda,
                     const tandem_complex_double* dx, int64_t incx, tandem_complex_double beta,
                     tandem_complex_double* dy, int64_t incy, struct CUstream_st* stream);

/* Swaps rows k and dipiv(k) for k from k1 to k2, as LAPACK does. */
int tandem_slaswp_gpu(int64_t n, float* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv, int64_t incx,
                      struct CUstream_st* stream);
int tandem_dlaswp_gpu(int64_t n, double* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv, int64_t incx,
                      struct CUstream_st* stream);
int tandem_claswp_gpu(int64_t n, tandem_complex_float* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv,
                      int64_t incx, struct CUstream_st* stream);
int tandem_zlaswp_gpu(int64_t n, tandem_complex_double* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv,
                      int64_t incx, struct CUstream_st* stream);

/* Computes B = A^T, without conjugation. */
int tandem_stranspose_gpu(int64_t m, int64_t n, const float* da, int64_t ldda, float* db, int64_t lddb,
                          struct CUstream_st* stream);
int tandem_dtranspose_gpu(int64_t m, int64_t n, const double* da, int64_t ldda, double* db, int64_t lddb,
                          struct CUstream_st* stream);
int tandem_ctranspose_gpu(int64_t m, int64_t n, const tandem_complex_float* da, int64_t ldda, tandem_complex_float* db,
                          int64_t lddb, struct CUstream_st* stream);
int tandem_ztranspose_gpu(int64_t m, int64_t n, const tandem_complex_double* da, int64_t ldda,
                          tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
