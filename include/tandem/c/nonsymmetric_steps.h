/* Generated from src/routines/signatures.toml. Do not edit. */
/* The steps of a nonsymmetric eigenproblem. docs/reference/nonsymmetric_steps.md describes every argument. */
#ifndef TANDEM_C_NONSYMMETRIC_STEPS_H
#define TANDEM_C_NONSYMMETRIC_STEPS_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Balances a matrix, B = D^-1 P^T A P D, which isolates some eigenvalues and may make the others more accurate.
 * A result i > 0: A holds NaN or Inf, and job is not 'N'. The result is 1, A is unchanged, and scale is NaN. */
int tandem_sgebal(int layout, char job, int64_t n, float* a, int64_t lda, int32_t* ilo, int32_t* ihi, float* scale);
int tandem_dgebal(int layout, char job, int64_t n, double* a, int64_t lda, int32_t* ilo, int32_t* ihi, double* scale);
int tandem_cgebal(int layout, char job, int64_t n, tandem_complex_float* a, int64_t lda, int32_t* ilo, int32_t* ihi,
                  float* scale);
int tandem_zgebal(int layout, char job, int64_t n, tandem_complex_double* a, int64_t lda, int32_t* ilo, int32_t* ihi,
                  double* scale);
int tandem_sgebal_gpu(char job, int64_t n, float* da, int64_t ldda, int32_t* ilo, int32_t* ihi, float* scale,
                      struct CUstream_st* stream);
int tandem_dgebal_gpu(char job, int64_t n, double* da, int64_t ldda, int32_t* ilo, int32_t* ihi, double* scale,
                      struct CUstream_st* stream);
int tandem_cgebal_gpu(char job, int64_t n, tandem_complex_float* da, int64_t ldda, int32_t* ilo, int32_t* ihi,
                      float* scale, struct CUstream_st* stream);
int tandem_zgebal_gpu(char job, int64_t n, tandem_complex_double* da, int64_t ldda, int32_t* ilo, int32_t* ihi,
                      double* scale, struct CUstream_st* stream);

/* Reduces a general matrix to an upper Hessenberg one, H = Q^H A Q. */
int tandem_sgehrd(int layout, int64_t n, int64_t ilo, int64_t ihi, float* a, int64_t lda, float* tau);
int tandem_dgehrd(int layout, int64_t n, int64_t ilo, int64_t ihi, double* a, int64_t lda, double* tau);
int tandem_cgehrd(int layout, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_float* a, int64_t lda,
                  tandem_complex_float* tau);
int tandem_zgehrd(int layout, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_double* a, int64_t lda,
                  tandem_complex_double* tau);
int tandem_sgehrd_gpu(int64_t n, int64_t ilo, int64_t ihi, float* da, int64_t ldda, float* tau,
                      struct CUstream_st* stream);
int tandem_dgehrd_gpu(int64_t n, int64_t ilo, int64_t ihi, double* da, int64_t ldda, double* tau,
                      struct CUstream_st* stream);
int tandem_cgehrd_gpu(int64_t n, int64_t ilo, int64_t ihi, tandem_complex_float* da, int64_t ldda,
                      tandem_complex_float* tau, struct CUstream_st* stream);
int tandem_zgehrd_gpu(int64_t n, int64_t ilo, int64_t ihi, tandem_complex_double* da, int64_t ldda,
                      tandem_complex_double* tau, struct CUstream_st* stream);

/* Forms the Q from gehrd. */
int tandem_sorghr(int layout, int64_t n, int64_t ilo, int64_t ihi, float* a, int64_t lda, const float* tau);
int tandem_dorghr(int layout, int64_t n, int64_t ilo, int64_t ihi, double* a, int64_t lda, const double* tau);
int tandem_cunghr(int layout, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_float* a, int64_t lda,
                  const tandem_complex_float* tau);
int tandem_zunghr(int layout, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_double* a, int64_t lda,
                  const tandem_complex_double* tau);
int tandem_sorghr_gpu(int64_t n, int64_t ilo, int64_t ihi, float* da, int64_t ldda, const float* tau,
                      struct CUstream_st* stream);
int tandem_dorghr_gpu(int64_t n, int64_t ilo, int64_t ihi, double* da, int64_t ldda, const double* tau,
                      struct CUstream_st* stream);
int tandem_cunghr_gpu(int64_t n, int64_t ilo, int64_t ihi, tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* tau, struct CUstream_st* stream);
int tandem_zunghr_gpu(int64_t n, int64_t ilo, int64_t ihi, tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* tau, struct CUstream_st* stream);

/* Finds the eigenvalues of an upper Hessenberg matrix, and its Schur form H = Z T Z^H on request.
 * A result i > 0: The iteration did not converge. The eigenvalues after the i-th are right. For NaN or Inf in H, the
 * result is n and the eigenvalues are NaN. */
int tandem_shseqr(int layout, char job, char compz, int64_t n, int64_t ilo, int64_t ihi, float* h, int64_t ldh,
                  float* wr, float* wi, float* z, int64_t ldz);
int tandem_dhseqr(int layout, char job, char compz, int64_t n, int64_t ilo, int64_t ihi, double* h, int64_t ldh,
                  double* wr, double* wi, double* z, int64_t ldz);
int tandem_chseqr(int layout, char job, char compz, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_float* h,
                  int64_t ldh, tandem_complex_float* w, tandem_complex_float* z, int64_t ldz);
int tandem_zhseqr(int layout, char job, char compz, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_double* h,
                  int64_t ldh, tandem_complex_double* w, tandem_complex_double* z, int64_t ldz);
int tandem_shseqr_gpu(char job, char compz, int64_t n, int64_t ilo, int64_t ihi, float* dh, int64_t lddh, float* wr,
                      float* wi, float* dz, int64_t lddz, struct CUstream_st* stream);
int tandem_dhseqr_gpu(char job, char compz, int64_t n, int64_t ilo, int64_t ihi, double* dh, int64_t lddh, double* wr,
                      double* wi, double* dz, int64_t lddz, struct CUstream_st* stream);
int tandem_chseqr_gpu(char job, char compz, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_float* dh, int64_t lddh,
                      tandem_complex_float* w, tandem_complex_float* dz, int64_t lddz, struct CUstream_st* stream);
int tandem_zhseqr_gpu(char job, char compz, int64_t n, int64_t ilo, int64_t ihi, tandem_complex_double* dh,
                      int64_t lddh, tandem_complex_double* w, tandem_complex_double* dz, int64_t lddz,
                      struct CUstream_st* stream);

/* Finds the left and right eigenvectors of a Schur form T.
 * A result i > 0: T holds NaN or Inf. The result is 1, and no vectors are written. */
int tandem_strevc(int layout, char side, char howmny, int32_t* select, int64_t n, const float* t, int64_t ldt,
                  float* vl, int64_t ldvl, float* vr, int64_t ldvr, int64_t mm, int32_t* m);
int tandem_dtrevc(int layout, char side, char howmny, int32_t* select, int64_t n, const double* t, int64_t ldt,
                  double* vl, int64_t ldvl, double* vr, int64_t ldvr, int64_t mm, int32_t* m);
int tandem_ctrevc(int layout, char side, char howmny, int32_t* select, int64_t n, const tandem_complex_float* t,
                  int64_t ldt, tandem_complex_float* vl, int64_t ldvl, tandem_complex_float* vr, int64_t ldvr,
                  int64_t mm, int32_t* m);
int tandem_ztrevc(int layout, char side, char howmny, int32_t* select, int64_t n, const tandem_complex_double* t,
                  int64_t ldt, tandem_complex_double* vl, int64_t ldvl, tandem_complex_double* vr, int64_t ldvr,
                  int64_t mm, int32_t* m);
int tandem_strevc_gpu(char side, char howmny, int32_t* select, int64_t n, const float* dt, int64_t lddt, float* dvl,
                      int64_t lddvl, float* dvr, int64_t lddvr, int64_t mm, int32_t* m, struct CUstream_st* stream);
int tandem_dtrevc_gpu(char side, char howmny, int32_t* select, int64_t n, const double* dt, int64_t lddt, double* dvl,
                      int64_t lddvl, double* dvr, int64_t lddvr, int64_t mm, int32_t* m, struct CUstream_st* stream);
int tandem_ctrevc_gpu(char side, char howmny, int32_t* select, int64_t n, const tandem_complex_float* dt, int64_t lddt,
                      tandem_complex_float* dvl, int64_t lddvl, tandem_complex_float* dvr, int64_t lddvr, int64_t mm,
                      int32_t* m, struct CUstream_st* stream);
int tandem_ztrevc_gpu(char side, char howmny, int32_t* select, int64_t n, const tandem_complex_double* dt, int64_t lddt,
                      tandem_complex_double* dvl, int64_t lddvl, tandem_complex_double* dvr, int64_t lddvr, int64_t mm,
                      int32_t* m, struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
