/* MAGMA's names for Tandem's kernels. They are asynchronous on the queue. */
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

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
