/* Part of magma_v2.h: nonsymmetric eigenproblems, and the reduction to Hessenberg form. dT and nb are not used. */
#ifndef TANDEM_MAGMA_NONSYMMETRIC_H
#define TANDEM_MAGMA_NONSYMMETRIC_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define TANDEM_MAGMA_REAL_GEEV(name, T)                                                                               \
    magma_int_t name(magma_vec_t jobvl, magma_vec_t jobvr, magma_int_t n, T* a, magma_int_t lda, T* wr, T* wi, T* vl, \
                     magma_int_t ldvl, T* vr, magma_int_t ldvr, T* work, magma_int_t lwork, magma_int_t* info);
TANDEM_MAGMA_REAL_GEEV(magma_sgeev, float)
TANDEM_MAGMA_REAL_GEEV(magma_dgeev, double)
TANDEM_MAGMA_REAL_GEEV(magma_sgeev_m, float)
TANDEM_MAGMA_REAL_GEEV(magma_dgeev_m, double)

#define TANDEM_MAGMA_COMPLEX_GEEV(name, T, R)                                                                 \
    magma_int_t name(magma_vec_t jobvl, magma_vec_t jobvr, magma_int_t n, T* a, magma_int_t lda, T* w, T* vl, \
                     magma_int_t ldvl, T* vr, magma_int_t ldvr, T* work, magma_int_t lwork, R* rwork,         \
                     magma_int_t* info);
TANDEM_MAGMA_COMPLEX_GEEV(magma_cgeev, magmaFloatComplex, float)
TANDEM_MAGMA_COMPLEX_GEEV(magma_zgeev, magmaDoubleComplex, double)
TANDEM_MAGMA_COMPLEX_GEEV(magma_cgeev_m, magmaFloatComplex, float)
TANDEM_MAGMA_COMPLEX_GEEV(magma_zgeev_m, magmaDoubleComplex, double)

#define TANDEM_MAGMA_HESSENBERG(p, T, ortho)                                                                      \
    magma_int_t magma_get_##p##gehrd_nb(magma_int_t n);                                                           \
    magma_int_t magma_##p##gehrd(magma_int_t n, magma_int_t ilo, magma_int_t ihi, T* a, magma_int_t lda, T* tau,  \
                                 T* work, magma_int_t lwork, T* dt, magma_int_t* info);                           \
    magma_int_t magma_##p##gehrd2(magma_int_t n, magma_int_t ilo, magma_int_t ihi, T* a, magma_int_t lda, T* tau, \
                                  T* work, magma_int_t lwork, magma_int_t* info);                                 \
    magma_int_t magma_##p##ortho##ghr(magma_int_t n, magma_int_t ilo, magma_int_t ihi, T* a, magma_int_t lda,     \
                                      const T* tau, const T* dt, magma_int_t nb, magma_int_t* info);
/* clang-format off */
TANDEM_MAGMA_HESSENBERG(s, float, or)
TANDEM_MAGMA_HESSENBERG(d, double, or)
TANDEM_MAGMA_HESSENBERG(c, magmaFloatComplex, un)
TANDEM_MAGMA_HESSENBERG(z, magmaDoubleComplex, un)
/* clang-format on */

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
