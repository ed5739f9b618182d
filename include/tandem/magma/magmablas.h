/* MAGMA's names for Tandem's kernels. They run in the queue's order, and some also wait for their result. */
#ifndef TANDEM_MAGMABLAS_H
#define TANDEM_MAGMABLAS_H

#include "magma_auxiliary.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* gemvt is z = alpha A^T x for an m x n matrix A, without conjugation, on the default stream. */
#define TANDEM_MAGMA_KERNELS(p, T)                                                                                  \
    void magmablas_##p##gemv(magma_trans_t trans, magma_int_t m, magma_int_t n, T alpha, const T* dA,               \
                             magma_int_t ldda, const T* dx, magma_int_t incx, T beta, T* dy, magma_int_t incy,      \
                             magma_queue_t queue);                                                                  \
    void magma_##p##gemv(magma_trans_t trans, magma_int_t m, magma_int_t n, T alpha, const T* dA, magma_int_t ldda, \
                         const T* dx, magma_int_t incx, T beta, T* dy, magma_int_t incy, magma_queue_t queue);      \
    void magmablas_##p##gemvt(magma_int_t m, magma_int_t n, T alpha, const T* dA, magma_int_t ldda, const T* dx,    \
                              T* dz);                                                                               \
    void magmablas_##p##transpose(magma_int_t m, magma_int_t n, const T* dA, magma_int_t ldda, T* dAT,              \
                                  magma_int_t lddat, magma_queue_t queue);                                          \
    void magmablas_##p##transpose_inplace(magma_int_t n, T* dA, magma_int_t ldda, magma_queue_t queue);
TANDEM_MAGMA_PRECISIONS(TANDEM_MAGMA_KERNELS)

#define TANDEM_MAGMA_HEMV(name, T)                                                                                     \
    magma_int_t magmablas_##name(magma_uplo_t uplo, magma_int_t n, T alpha, const T* dA, magma_int_t ldda,             \
                                 const T* dx, magma_int_t incx, T beta, T* dy, magma_int_t incy, magma_queue_t queue); \
    void magma_##name(magma_uplo_t uplo, magma_int_t n, T alpha, const T* dA, magma_int_t ldda, const T* dx,           \
                      magma_int_t incx, T beta, T* dy, magma_int_t incy, magma_queue_t queue);
TANDEM_MAGMA_HEMV(ssymv, float)
TANDEM_MAGMA_HEMV(dsymv, double)
TANDEM_MAGMA_HEMV(chemv, magmaFloatComplex)
TANDEM_MAGMA_HEMV(zhemv, magmaDoubleComplex)

/* geadd is B = alpha A + B, and geadd2 is B = alpha A + beta B. */
#define TANDEM_MAGMA_BLAS(p, T)                                                                                      \
    TANDEM_MAGMA_GEMM(magma_##p##gemm, T)                                                                            \
    TANDEM_MAGMA_GEMM(magmablas_##p##gemm, T)                                                                        \
    void magmablas_##p##geadd(magma_int_t m, magma_int_t n, T alpha, const T* dA, magma_int_t ldda, T* dB,           \
                              magma_int_t lddb, magma_queue_t queue);                                                \
    void magmablas_##p##geadd2(magma_int_t m, magma_int_t n, T alpha, const T* dA, magma_int_t ldda, T beta, T* dB,  \
                               magma_int_t lddb, magma_queue_t queue);                                               \
    void magmablas_##p##lacpy(magma_uplo_t uplo, magma_int_t m, magma_int_t n, const T* dA, magma_int_t ldda, T* dB, \
                              magma_int_t lddb, magma_queue_t queue);                                                \
    void magmablas_##p##laset(magma_uplo_t uplo, magma_int_t m, magma_int_t n, T off_diagonal, T diagonal, T* dA,    \
                              magma_int_t ldda, magma_queue_t queue);                                                \
    void magma_##p##scal(magma_int_t n, T alpha, T* dx, magma_int_t incx, magma_queue_t queue);                      \
    void magma_##p##axpy(magma_int_t n, T alpha, const T* dx, magma_int_t incx, T* dy, magma_int_t incy,             \
                         magma_queue_t queue);

#define TANDEM_MAGMA_GEMM(name, T)                                                                              \
    void name(magma_trans_t transA, magma_trans_t transB, magma_int_t m, magma_int_t n, magma_int_t k, T alpha, \
              const T* dA, magma_int_t ldda, const T* dB, magma_int_t lddb, T beta, T* dC, magma_int_t lddc,    \
              magma_queue_t queue);
TANDEM_MAGMA_PRECISIONS(TANDEM_MAGMA_BLAS)

/* After a failure the result is NaN. */
#define TANDEM_MAGMA_DOT(name, T) \
    T magma_##name(magma_int_t n, const T* dx, magma_int_t incx, const T* dy, magma_int_t incy, magma_queue_t queue);
TANDEM_MAGMA_DOT(sdot, float)
TANDEM_MAGMA_DOT(ddot, double)

#define TANDEM_MAGMA_COMPLEX_BLAS(p, T)                                                                     \
    TANDEM_MAGMA_DOT(p##dotu, T)                                                                            \
    TANDEM_MAGMA_DOT(p##dotc, T)                                                                            \
    void magmablas_##p##transpose_conj(magma_int_t m, magma_int_t n, const T* dA, magma_int_t ldda, T* dAT, \
                                       magma_int_t lddat, magma_queue_t queue);                             \
    void magmablas_##p##transpose_conj_inplace(magma_int_t n, T* dA, magma_int_t ldda, magma_queue_t queue);
TANDEM_MAGMA_COMPLEX_BLAS(c, magmaFloatComplex)
TANDEM_MAGMA_COMPLEX_BLAS(z, magmaDoubleComplex)

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
