/* Part of magma_v2.h: the reduction to tridiagonal form, that form's eigenproblem, and Q. dwork is not used. */
#ifndef TANDEM_MAGMA_EIGEN_STEPS_H
#define TANDEM_MAGMA_EIGEN_STEPS_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define TANDEM_MAGMA_EIGEN_STEPS(p, T, R, sy, ortho)                                                                   \
    magma_int_t magma_##p##sy##trd(magma_uplo_t uplo, magma_int_t n, T* a, magma_int_t lda, R* d, R* e, T* tau,        \
                                   T* work, magma_int_t lwork, magma_int_t* info);                                     \
    magma_int_t magma_##p##sy##trd_gpu(magma_uplo_t uplo, magma_int_t n, T* da, magma_int_t ldda, R* d, R* e, T* tau,  \
                                       T* wa, magma_int_t ldwa, T* work, magma_int_t lwork, magma_int_t* info);        \
    magma_int_t magma_##p##sy##trd2_gpu(magma_uplo_t uplo, magma_int_t n, T* da, magma_int_t ldda, R* d, R* e, T* tau, \
                                        T* wa, magma_int_t ldwa, T* work, magma_int_t lwork, T* dwork,                 \
                                        magma_int_t ldwork, magma_int_t* info);                                        \
    magma_int_t magma_##p##stedx(magma_range_t range, magma_int_t n, R vl, R vu, magma_int_t il, magma_int_t iu, R* d, \
                                 R* e, T* z, magma_int_t ldz, R* work, magma_int_t lwork, magma_int_t* iwork,          \
                                 magma_int_t liwork, R* dwork, magma_int_t* info);                                     \
    magma_int_t magma_##p##ortho##mtr(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_int_t m,        \
                                      magma_int_t n, const T* a, magma_int_t lda, const T* tau, T* c, magma_int_t ldc, \
                                      T* work, magma_int_t lwork, magma_int_t* info);                                  \
    magma_int_t magma_##p##ortho##mtr_gpu(magma_side_t side, magma_uplo_t uplo, magma_trans_t trans, magma_int_t m,    \
                                          magma_int_t n, const T* da, magma_int_t ldda, const T* tau, T* dc,           \
                                          magma_int_t lddc, const T* wa, magma_int_t ldwa, magma_int_t* info);
/* clang-format off */
TANDEM_MAGMA_EIGEN_STEPS(s, float, float, sy, or)
TANDEM_MAGMA_EIGEN_STEPS(d, double, double, sy, or)
TANDEM_MAGMA_EIGEN_STEPS(c, magmaFloatComplex, float, he, un)
TANDEM_MAGMA_EIGEN_STEPS(z, magmaDoubleComplex, double, he, un)
/* clang-format on */

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
