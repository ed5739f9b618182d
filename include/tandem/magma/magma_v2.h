/* MAGMA's names for the routines that Tandem has. docs/magma.md says what is covered and what differs.
 * A driver returns its info, and also stores it. */
#ifndef TANDEM_MAGMA_V2_H
#define TANDEM_MAGMA_V2_H

#include "magma_auxiliary.h"
#include "magmablas.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The block sizes serve only to size workspace. R is stored plainly, and dT is neither read nor written. */
#define TANDEM_MAGMA_DRIVERS(p, T)                                                                                \
    magma_int_t magma_get_##p##getrf_nb(magma_int_t m, magma_int_t n);                                            \
    magma_int_t magma_get_##p##geqrf_nb(magma_int_t m, magma_int_t n);                                            \
    magma_int_t magma_##p##getrf(magma_int_t m, magma_int_t n, T* A, magma_int_t lda, magma_int_t* ipiv,          \
                                 magma_int_t* info);                                                              \
    magma_int_t magma_##p##getrf_gpu(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, magma_int_t* ipiv,    \
                                     magma_int_t* info);                                                          \
    magma_int_t magma_##p##getrf_native(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, magma_int_t* ipiv, \
                                        magma_int_t* info);                                                       \
    magma_int_t magma_##p##getrs_gpu(magma_trans_t trans, magma_int_t n, magma_int_t nrhs, const T* dA,           \
                                     magma_int_t ldda, const magma_int_t* ipiv, T* dB, magma_int_t lddb,          \
                                     magma_int_t* info);                                                          \
    magma_int_t magma_##p##gesv(magma_int_t n, magma_int_t nrhs, T* A, magma_int_t lda, magma_int_t* ipiv, T* B,  \
                                magma_int_t ldb, magma_int_t* info);                                              \
    magma_int_t magma_##p##gesv_gpu(magma_int_t n, magma_int_t nrhs, T* dA, magma_int_t ldda, magma_int_t* ipiv,  \
                                    T* dB, magma_int_t lddb, magma_int_t* info);                                  \
    magma_int_t magma_##p##geqrf(magma_int_t m, magma_int_t n, T* A, magma_int_t lda, T* tau, T* work,            \
                                 magma_int_t lwork, magma_int_t* info);                                           \
    magma_int_t magma_##p##geqrf2_gpu(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, T* tau,              \
                                      magma_int_t* info);                                                         \
    TANDEM_MAGMA_QR_PAIR(p, T, )                                                                                  \
    TANDEM_MAGMA_QR_PAIR(p, T, 3)

#define TANDEM_MAGMA_QR_PAIR(p, T, variant)                                                                           \
    magma_int_t magma_##p##geqrf##variant##_gpu(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, T* tau, T* dT, \
                                                magma_int_t* info);                                                   \
    magma_int_t magma_##p##geqrs##variant##_gpu(magma_int_t m, magma_int_t n, magma_int_t nrhs, const T* dA,          \
                                                magma_int_t ldda, const T* tau, T* dT, T* dB, magma_int_t lddb,       \
                                                T* hwork, magma_int_t lwork, magma_int_t* info);
TANDEM_MAGMA_PRECISIONS(TANDEM_MAGMA_DRIVERS)

#define TANDEM_MAGMA_SYEVD(p, T)                                                                                    \
    magma_int_t magma_get_##p##sytrd_nb(magma_int_t n);                                                             \
    magma_int_t magma_##p##syevd(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, T* A, magma_int_t lda, T* w,   \
                                 T* work, magma_int_t lwork, magma_int_t* iwork, magma_int_t liwork,                \
                                 magma_int_t* info);                                                                \
    magma_int_t magma_##p##syevd_gpu(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, T* dA, magma_int_t ldda,   \
                                     T* w, T* wA, magma_int_t ldwa, T* work, magma_int_t lwork, magma_int_t* iwork, \
                                     magma_int_t liwork, magma_int_t* info);
TANDEM_MAGMA_SYEVD(s, float)
TANDEM_MAGMA_SYEVD(d, double)

#define TANDEM_MAGMA_HEEVD(p, T, R)                                                                               \
    magma_int_t magma_get_##p##hetrd_nb(magma_int_t n);                                                           \
    magma_int_t magma_##p##heevd(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, T* A, magma_int_t lda, R* w, \
                                 T* work, magma_int_t lwork, R* rwork, magma_int_t lrwork, magma_int_t* iwork,    \
                                 magma_int_t liwork, magma_int_t* info);                                          \
    magma_int_t magma_##p##heevd_gpu(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, T* dA, magma_int_t ldda, \
                                     R* w, T* wA, magma_int_t ldwa, T* work, magma_int_t lwork, R* rwork,         \
                                     magma_int_t lrwork, magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);
TANDEM_MAGMA_HEEVD(c, magmaFloatComplex, float)
TANDEM_MAGMA_HEEVD(z, magmaDoubleComplex, double)

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
