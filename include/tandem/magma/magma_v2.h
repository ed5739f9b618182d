/* MAGMA's names for the routines that Tandem has. docs/reference/magma.md says what is covered and what differs.
 * A driver returns its info, and also stores it. */
#ifndef TANDEM_MAGMA_V2_H
#define TANDEM_MAGMA_V2_H

#include "magma_auxiliary.h"
#include "magma_eigen_steps.h"
#include "magma_nonsymmetric.h"
#include "magma_plain.h"
#include "magmablas.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The block sizes serve only to size workspace. R is stored plainly, and dT is neither read nor written. */
#define TANDEM_MAGMA_DRIVERS(p, T)                                                                     \
    magma_int_t magma_get_##p##getrf_nb(magma_int_t m, magma_int_t n);                                 \
    magma_int_t magma_get_##p##geqrf_nb(magma_int_t m, magma_int_t n);                                 \
    magma_int_t magma_##p##geqrf(magma_int_t m, magma_int_t n, T* A, magma_int_t lda, T* tau, T* work, \
                                 magma_int_t lwork, magma_int_t* info);                                \
    magma_int_t magma_##p##geqrf2_gpu(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, T* tau,   \
                                      magma_int_t* info);                                              \
    TANDEM_MAGMA_QR_PAIR(p, T, )                                                                       \
    TANDEM_MAGMA_QR_PAIR(p, T, 3)

#define TANDEM_MAGMA_QR_PAIR(p, T, variant)                                                                           \
    magma_int_t magma_##p##geqrf##variant##_gpu(magma_int_t m, magma_int_t n, T* dA, magma_int_t ldda, T* tau, T* dT, \
                                                magma_int_t* info);                                                   \
    magma_int_t magma_##p##geqrs##variant##_gpu(magma_int_t m, magma_int_t n, magma_int_t nrhs, const T* dA,          \
                                                magma_int_t ldda, const T* tau, T* dT, T* dB, magma_int_t lddb,       \
                                                T* hwork, magma_int_t lwork, magma_int_t* info);
TANDEM_MAGMA_PRECISIONS(TANDEM_MAGMA_DRIVERS)

/* The _m routines use one GPU, whatever ngpu is. */
#define TANDEM_MAGMA_SYEVD(p, T)                                                                                    \
    magma_int_t magma_get_##p##sytrd_nb(magma_int_t n);                                                             \
    magma_int_t magma_##p##syevd(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, T* A, magma_int_t lda, T* w,   \
                                 T* work, magma_int_t lwork, magma_int_t* iwork, magma_int_t liwork,                \
                                 magma_int_t* info);                                                                \
    magma_int_t magma_##p##syevd_m(magma_int_t ngpu, magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, T* A,      \
                                   magma_int_t lda, T* w, T* work, magma_int_t lwork, magma_int_t* iwork,           \
                                   magma_int_t liwork, magma_int_t* info);                                          \
    void magma_##p##syevdx_getworksize(magma_int_t n, magma_int_t threads, magma_int_t wantz, magma_int_t* lwork,   \
                                       magma_int_t* liwork);                                                        \
    magma_int_t magma_##p##syevd_gpu(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, T* dA, magma_int_t ldda,   \
                                     T* w, T* wA, magma_int_t ldwa, T* work, magma_int_t lwork, magma_int_t* iwork, \
                                     magma_int_t liwork, magma_int_t* info);
TANDEM_MAGMA_SYEVD(s, float)
TANDEM_MAGMA_SYEVD(d, double)

#define TANDEM_MAGMA_HEEVD(p, T, R)                                                                                 \
    magma_int_t magma_get_##p##hetrd_nb(magma_int_t n);                                                             \
    magma_int_t magma_##p##heevd(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, T* A, magma_int_t lda, R* w,   \
                                 T* work, magma_int_t lwork, R* rwork, magma_int_t lrwork, magma_int_t* iwork,      \
                                 magma_int_t liwork, magma_int_t* info);                                            \
    magma_int_t magma_##p##heevd_m(magma_int_t ngpu, magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, T* A,      \
                                   magma_int_t lda, R* w, T* work, magma_int_t lwork, R* rwork, magma_int_t lrwork, \
                                   magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);                      \
    void magma_##p##heevdx_getworksize(magma_int_t n, magma_int_t threads, magma_int_t wantz, magma_int_t* lwork,   \
                                       magma_int_t* lrwork, magma_int_t* liwork);                                   \
    magma_int_t magma_##p##heevd_gpu(magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, T* dA, magma_int_t ldda,   \
                                     R* w, T* wA, magma_int_t ldwa, T* work, magma_int_t lwork, R* rwork,           \
                                     magma_int_t lrwork, magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);
TANDEM_MAGMA_HEEVD(c, magmaFloatComplex, float)
TANDEM_MAGMA_HEEVD(z, magmaDoubleComplex, double)

#define TANDEM_MAGMA_SOLVERS(p, T, ortho)                                                                              \
    magma_int_t magma_get_##p##getri_nb(magma_int_t n);                                                                \
    magma_int_t magma_get_##p##potrf_nb(magma_int_t n);                                                                \
    magma_int_t magma_##p##getri_gpu(magma_int_t n, T* a, magma_int_t lda, const magma_int_t* ipiv, T* dwork,          \
                                     magma_int_t lwork, magma_int_t* info);                                            \
    magma_int_t magma_##p##ortho##gqr(magma_int_t m, magma_int_t n, magma_int_t k, T* a, magma_int_t lda,              \
                                      const T* tau, T* dT, magma_int_t nb, magma_int_t* info);                         \
    magma_int_t magma_##p##ortho##gqr2(magma_int_t m, magma_int_t n, magma_int_t k, T* a, magma_int_t lda,             \
                                       const T* tau, magma_int_t* info);                                               \
    magma_int_t magma_##p##ortho##gqr_gpu(magma_int_t m, magma_int_t n, magma_int_t k, T* a, magma_int_t lda,          \
                                          const T* tau, T* dT, magma_int_t nb, magma_int_t* info);                     \
    magma_int_t magma_##p##ortho##mqr(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,            \
                                      magma_int_t k, const T* a, magma_int_t lda, const T* tau, T* c, magma_int_t ldc, \
                                      T* work, magma_int_t lwork, magma_int_t* info);                                  \
    magma_int_t magma_##p##ortho##mqr_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,        \
                                          magma_int_t k, const T* a, magma_int_t lda, const T* tau, T* c,              \
                                          magma_int_t ldc, T* work, magma_int_t lwork, T* dT, magma_int_t nb,          \
                                          magma_int_t* info);                                                          \
    magma_int_t magma_##p##ortho##mqr2_gpu(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,       \
                                           magma_int_t k, const T* a, magma_int_t lda, const T* tau, T* c,             \
                                           magma_int_t ldc, const T* wA, magma_int_t ldwa, magma_int_t* info);         \
    magma_int_t magma_##p##gels(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, T* a,             \
                                magma_int_t lda, T* b, magma_int_t ldb, T* work, magma_int_t lwork,                    \
                                magma_int_t* info);                                                                    \
    magma_int_t magma_##p##gels_gpu(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, T* a,         \
                                    magma_int_t lda, T* b, magma_int_t ldb, T* work, magma_int_t lwork,                \
                                    magma_int_t* info);                                                                \
    magma_int_t magma_##p##gels3_gpu(magma_trans_t trans, magma_int_t m, magma_int_t n, magma_int_t nrhs, T* a,        \
                                     magma_int_t lda, T* b, magma_int_t ldb, T* work, magma_int_t lwork,               \
                                     magma_int_t* info);

#define TANDEM_MAGMA_LQ(p, T, ortho)                                                                                   \
    magma_int_t magma_get_##p##gelqf_nb(magma_int_t m, magma_int_t n);                                                 \
    magma_int_t magma_##p##gelqf(magma_int_t m, magma_int_t n, T* a, magma_int_t lda, T* tau, T* work,                 \
                                 magma_int_t lwork, magma_int_t* info);                                                \
    magma_int_t magma_##p##gelqf_gpu(magma_int_t m, magma_int_t n, T* a, magma_int_t lda, T* tau, T* work,             \
                                     magma_int_t lwork, magma_int_t* info);                                            \
    magma_int_t magma_##p##ortho##glq(magma_int_t m, magma_int_t n, magma_int_t k, T* a, magma_int_t lda,              \
                                      const T* tau, T* work, magma_int_t lwork, magma_int_t* info);                    \
    magma_int_t magma_##p##ortho##mlq(magma_side_t side, magma_trans_t trans, magma_int_t m, magma_int_t n,            \
                                      magma_int_t k, const T* a, magma_int_t lda, const T* tau, T* c, magma_int_t ldc, \
                                      T* work, magma_int_t lwork, magma_int_t* info);

#define TANDEM_MAGMA_INDEFINITE(p, T, sy)                                                                  \
    magma_int_t magma_get_##p##sy##trf_nb(magma_int_t n);                                                  \
    magma_int_t magma_##p##sy##trs_gpu(magma_uplo_t uplo, magma_int_t n, magma_int_t nrhs, const T* dA,    \
                                       magma_int_t ldda, const magma_int_t* ipiv, T* dB, magma_int_t lddb, \
                                       magma_int_t* info, magma_queue_t queue);

/* clang-format off */
TANDEM_MAGMA_SOLVERS(s, float, or)
TANDEM_MAGMA_SOLVERS(d, double, or)
TANDEM_MAGMA_SOLVERS(c, magmaFloatComplex, un)
TANDEM_MAGMA_SOLVERS(z, magmaDoubleComplex, un)
TANDEM_MAGMA_LQ(s, float, or)
TANDEM_MAGMA_LQ(d, double, or)
TANDEM_MAGMA_LQ(c, magmaFloatComplex, un)
TANDEM_MAGMA_LQ(z, magmaDoubleComplex, un)
TANDEM_MAGMA_INDEFINITE(s, float, sy)
TANDEM_MAGMA_INDEFINITE(d, double, sy)
TANDEM_MAGMA_INDEFINITE(c, magmaFloatComplex, he)
TANDEM_MAGMA_INDEFINITE(z, magmaDoubleComplex, he)
/* clang-format on */

/* The "dx" routines leave the m vectors in the first columns of a. */
#define TANDEM_MAGMA_RWORK_sy(R)
#define TANDEM_MAGMA_RWORK_he(R) R *rwork, magma_int_t lrwork,
#define TANDEM_MAGMA_EIGEN(p, T, R, sy)                                                                                \
    magma_int_t magma_##p##sy##gvd(magma_int_t itype, magma_vec_t jobz, magma_uplo_t uplo, magma_int_t n, T* a,        \
                                   magma_int_t lda, T* b, magma_int_t ldb, R* w, T* work, magma_int_t lwork,           \
                                   TANDEM_MAGMA_RWORK_##sy(R) magma_int_t* iwork, magma_int_t liwork,                  \
                                   magma_int_t* info);                                                                 \
    magma_int_t magma_##p##sy##evdx(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n, T* a,     \
                                    magma_int_t lda, R vl, R vu, magma_int_t il, magma_int_t iu, magma_int_t* m, R* w, \
                                    T* work, magma_int_t lwork, TANDEM_MAGMA_RWORK_##sy(R) magma_int_t* iwork,         \
                                    magma_int_t liwork, magma_int_t* info);                                            \
    magma_int_t magma_##p##sy##evdx_2stage(                                                                            \
        magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n, T* a, magma_int_t lda, R vl, R vu,    \
        magma_int_t il, magma_int_t iu, magma_int_t* m, R* w, T* work, magma_int_t lwork,                              \
        TANDEM_MAGMA_RWORK_##sy(R) magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);                         \
    magma_int_t magma_##p##sy##evdx_gpu(                                                                               \
        magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n, T* a, magma_int_t lda, R vl, R vu,    \
        magma_int_t il, magma_int_t iu, magma_int_t* m, R* w, T* wA, magma_int_t ldwa, T* work, magma_int_t lwork,     \
        TANDEM_MAGMA_RWORK_##sy(R) magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);                         \
    magma_int_t magma_##p##sy##gvdx(magma_int_t itype, magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo,       \
                                    magma_int_t n, T* a, magma_int_t lda, T* b, magma_int_t ldb, R vl, R vu,           \
                                    magma_int_t il, magma_int_t iu, magma_int_t* m, R* w, T* work, magma_int_t lwork,  \
                                    TANDEM_MAGMA_RWORK_##sy(R) magma_int_t* iwork, magma_int_t liwork,                 \
                                    magma_int_t* info);                                                                \
    magma_int_t magma_##p##sy##gvdx_2stage(                                                                            \
        magma_int_t itype, magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n, T* a,              \
        magma_int_t lda, T* b, magma_int_t ldb, R vl, R vu, magma_int_t il, magma_int_t iu, magma_int_t* m, R* w,      \
        T* work, magma_int_t lwork, TANDEM_MAGMA_RWORK_##sy(R) magma_int_t* iwork, magma_int_t liwork,                 \
        magma_int_t* info);
TANDEM_MAGMA_EIGEN(s, float, float, sy)
TANDEM_MAGMA_EIGEN(d, double, double, sy)
TANDEM_MAGMA_EIGEN(c, magmaFloatComplex, float, he)
TANDEM_MAGMA_EIGEN(z, magmaDoubleComplex, double, he)

/* MAGMA has no real forms of these. */
#define TANDEM_MAGMA_COMPLEX_ONLY(p, T, R)                                                                            \
    magma_int_t magma_##p##heevr(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n, T* a,       \
                                 magma_int_t lda, R vl, R vu, magma_int_t il, magma_int_t iu, R abstol,               \
                                 magma_int_t* m, R* w, T* z, magma_int_t ldz, magma_int_t* isuppz, T* work,           \
                                 magma_int_t lwork, R* rwork, magma_int_t lrwork, magma_int_t* iwork,                 \
                                 magma_int_t liwork, magma_int_t* info);                                              \
    magma_int_t magma_##p##heevr_gpu(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n, T* a,   \
                                     magma_int_t lda, R vl, R vu, magma_int_t il, magma_int_t iu, R abstol,           \
                                     magma_int_t* m, R* w, T* z, magma_int_t ldz, magma_int_t* isuppz, T* wA,         \
                                     magma_int_t ldwa, T* wZ, magma_int_t ldwz, T* work, magma_int_t lwork, R* rwork, \
                                     magma_int_t lrwork, magma_int_t* iwork, magma_int_t liwork, magma_int_t* info);  \
    magma_int_t magma_##p##heevx(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n, T* a,       \
                                 magma_int_t lda, R vl, R vu, magma_int_t il, magma_int_t iu, R abstol,               \
                                 magma_int_t* m, R* w, T* z, magma_int_t ldz, T* work, magma_int_t lwork, R* rwork,   \
                                 magma_int_t* iwork, magma_int_t* ifail, magma_int_t* info);                          \
    magma_int_t magma_##p##heevx_gpu(magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo, magma_int_t n, T* a,   \
                                     magma_int_t lda, R vl, R vu, magma_int_t il, magma_int_t iu, R abstol,           \
                                     magma_int_t* m, R* w, T* z, magma_int_t ldz, T* wA, magma_int_t ldwa, T* wZ,     \
                                     magma_int_t ldwz, T* work, magma_int_t lwork, R* rwork, magma_int_t* iwork,      \
                                     magma_int_t* ifail, magma_int_t* info);                                          \
    magma_int_t magma_##p##hegvx(magma_int_t itype, magma_vec_t jobz, magma_range_t range, magma_uplo_t uplo,         \
                                 magma_int_t n, T* a, magma_int_t lda, T* b, magma_int_t ldb, R vl, R vu,             \
                                 magma_int_t il, magma_int_t iu, R abstol, magma_int_t* m, R* w, T* z,                \
                                 magma_int_t ldz, T* work, magma_int_t lwork, R* rwork, magma_int_t* iwork,           \
                                 magma_int_t* ifail, magma_int_t* info);
TANDEM_MAGMA_COMPLEX_ONLY(c, magmaFloatComplex, float)
TANDEM_MAGMA_COMPLEX_ONLY(z, magmaDoubleComplex, double)

#define TANDEM_MAGMA_UNSIZED_RWORK_sy(R)
#define TANDEM_MAGMA_UNSIZED_RWORK_he(R) R *rwork,
#define TANDEM_MAGMA_SVD(p, T, R, sy)                                                                               \
    magma_int_t magma_get_##p##gesvd_nb(magma_int_t m, magma_int_t n);                                              \
    magma_int_t magma_##p##gesdd(magma_vec_t jobz, magma_int_t m, magma_int_t n, T* a, magma_int_t lda, R* s, T* u, \
                                 magma_int_t ldu, T* vt, magma_int_t ldvt, T* work, magma_int_t lwork,              \
                                 TANDEM_MAGMA_UNSIZED_RWORK_##sy(R) magma_int_t* iwork, magma_int_t* info);         \
    magma_int_t magma_##p##gesvd(magma_vec_t jobu, magma_vec_t jobvt, magma_int_t m, magma_int_t n, T* a,           \
                                 magma_int_t lda, R* s, T* u, magma_int_t ldu, T* vt, magma_int_t ldvt, T* work,    \
                                 magma_int_t lwork, TANDEM_MAGMA_UNSIZED_RWORK_##sy(R) magma_int_t* info);
TANDEM_MAGMA_SVD(s, float, float, sy)
TANDEM_MAGMA_SVD(d, double, double, sy)
TANDEM_MAGMA_SVD(c, magmaFloatComplex, float, he)
TANDEM_MAGMA_SVD(z, magmaDoubleComplex, double, he)

#define TANDEM_MAGMA_PIVOTED_QR(p, T, R, sy)                                                                           \
    magma_int_t magma_get_##p##geqp3_nb(magma_int_t m, magma_int_t n);                                                 \
    magma_int_t magma_##p##geqp3(magma_int_t m, magma_int_t n, T* a, magma_int_t lda, magma_int_t* jpvt, T* tau,       \
                                 T* work, magma_int_t lwork, TANDEM_MAGMA_UNSIZED_RWORK_##sy(R) magma_int_t* info);    \
    magma_int_t magma_##p##geqp3_gpu(magma_int_t m, magma_int_t n, T* da, magma_int_t ldda, magma_int_t* jpvt, T* tau, \
                                     T* dwork, magma_int_t lwork,                                                      \
                                     TANDEM_MAGMA_UNSIZED_RWORK_##sy(R) magma_int_t* info);
TANDEM_MAGMA_PIVOTED_QR(s, float, float, sy)
TANDEM_MAGMA_PIVOTED_QR(d, double, double, sy)
TANDEM_MAGMA_PIVOTED_QR(c, magmaFloatComplex, float, he)
TANDEM_MAGMA_PIVOTED_QR(z, magmaDoubleComplex, double, he)

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
