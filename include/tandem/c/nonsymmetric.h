/* Generated from src/routines/signatures.toml. Do not edit. */
/* Nonsymmetric eigenproblems. docs/reference/nonsymmetric.md describes every argument. */
#ifndef TANDEM_C_NONSYMMETRIC_H
#define TANDEM_C_NONSYMMETRIC_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Finds the eigenvalues of a general matrix, and its left and right eigenvectors on request.
 * A result i > 0: The iteration did not converge, and no eigenvectors were found. The eigenvalues after the i-th are
 * right. For NaN or Inf in A, the result is n and the eigenvalues are NaN. */
int tandem_sgeev(int layout, char jobvl, char jobvr, int64_t n, float* a, int64_t lda, float* wr, float* wi, float* vl,
                 int64_t ldvl, float* vr, int64_t ldvr);
int tandem_dgeev(int layout, char jobvl, char jobvr, int64_t n, double* a, int64_t lda, double* wr, double* wi,
                 double* vl, int64_t ldvl, double* vr, int64_t ldvr);
int tandem_cgeev(int layout, char jobvl, char jobvr, int64_t n, tandem_complex_float* a, int64_t lda,
                 tandem_complex_float* w, tandem_complex_float* vl, int64_t ldvl, tandem_complex_float* vr,
                 int64_t ldvr);
int tandem_zgeev(int layout, char jobvl, char jobvr, int64_t n, tandem_complex_double* a, int64_t lda,
                 tandem_complex_double* w, tandem_complex_double* vl, int64_t ldvl, tandem_complex_double* vr,
                 int64_t ldvr);
int tandem_sgeev_gpu(char jobvl, char jobvr, int64_t n, float* da, int64_t ldda, float* wr, float* wi, float* dvl,
                     int64_t lddvl, float* dvr, int64_t lddvr, struct CUstream_st* stream);
int tandem_dgeev_gpu(char jobvl, char jobvr, int64_t n, double* da, int64_t ldda, double* wr, double* wi, double* dvl,
                     int64_t lddvl, double* dvr, int64_t lddvr, struct CUstream_st* stream);
int tandem_cgeev_gpu(char jobvl, char jobvr, int64_t n, tandem_complex_float* da, int64_t ldda, tandem_complex_float* w,
                     tandem_complex_float* dvl, int64_t lddvl, tandem_complex_float* dvr, int64_t lddvr,
                     struct CUstream_st* stream);
int tandem_zgeev_gpu(char jobvl, char jobvr, int64_t n, tandem_complex_double* da, int64_t ldda,
                     tandem_complex_double* w, tandem_complex_double* dvl, int64_t lddvl, tandem_complex_double* dvr,
                     int64_t lddvr, struct CUstream_st* stream);

/* Solves geev's problem with a choice of balancing, and finds condition numbers on request.
 * A result i > 0: The iteration did not converge, and no eigenvectors were found. The eigenvalues after the i-th are
 * right. For NaN or Inf in A, the result is n and the eigenvalues are NaN. */
int tandem_sgeevx(int layout, char balanc, char jobvl, char jobvr, char sense, int64_t n, float* a, int64_t lda,
                  float* wr, float* wi, float* vl, int64_t ldvl, float* vr, int64_t ldvr, int32_t* ilo, int32_t* ihi,
                  float* scale, float* abnrm, float* rconde, float* rcondv);
int tandem_dgeevx(int layout, char balanc, char jobvl, char jobvr, char sense, int64_t n, double* a, int64_t lda,
                  double* wr, double* wi, double* vl, int64_t ldvl, double* vr, int64_t ldvr, int32_t* ilo,
                  int32_t* ihi, double* scale, double* abnrm, double* rconde, double* rcondv);
int tandem_cgeevx(int layout, char balanc, char jobvl, char jobvr, char sense, int64_t n, tandem_complex_float* a,
                  int64_t lda, tandem_complex_float* w, tandem_complex_float* vl, int64_t ldvl,
                  tandem_complex_float* vr, int64_t ldvr, int32_t* ilo, int32_t* ihi, float* scale, float* abnrm,
                  float* rconde, float* rcondv);
int tandem_zgeevx(int layout, char balanc, char jobvl, char jobvr, char sense, int64_t n, tandem_complex_double* a,
                  int64_t lda, tandem_complex_double* w, tandem_complex_double* vl, int64_t ldvl,
                  tandem_complex_double* vr, int64_t ldvr, int32_t* ilo, int32_t* ihi, double* scale, double* abnrm,
                  double* rconde, double* rcondv);
int tandem_sgeevx_gpu(char balanc, char jobvl, char jobvr, char sense, int64_t n, float* da, int64_t ldda, float* wr,
                      float* wi, float* dvl, int64_t lddvl, float* dvr, int64_t lddvr, int32_t* ilo, int32_t* ihi,
                      float* scale, float* abnrm, float* rconde, float* rcondv, struct CUstream_st* stream);
int tandem_dgeevx_gpu(char balanc, char jobvl, char jobvr, char sense, int64_t n, double* da, int64_t ldda, double* wr,
                      double* wi, double* dvl, int64_t lddvl, double* dvr, int64_t lddvr, int32_t* ilo, int32_t* ihi,
                      double* scale, double* abnrm, double* rconde, double* rcondv, struct CUstream_st* stream);
int tandem_cgeevx_gpu(char balanc, char jobvl, char jobvr, char sense, int64_t n, tandem_complex_float* da,
                      int64_t ldda, tandem_complex_float* w, tandem_complex_float* dvl, int64_t lddvl,
                      tandem_complex_float* dvr, int64_t lddvr, int32_t* ilo, int32_t* ihi, float* scale, float* abnrm,
                      float* rconde, float* rcondv, struct CUstream_st* stream);
int tandem_zgeevx_gpu(char balanc, char jobvl, char jobvr, char sense, int64_t n, tandem_complex_double* da,
                      int64_t ldda, tandem_complex_double* w, tandem_complex_double* dvl, int64_t lddvl,
                      tandem_complex_double* dvr, int64_t lddvr, int32_t* ilo, int32_t* ihi, double* scale,
                      double* abnrm, double* rconde, double* rcondv, struct CUstream_st* stream);

/* Finds the Schur form A = Z T Z^H of a general matrix, with chosen eigenvalues at its top on request.
 * A result i > 0: If i <= n, the iteration did not converge. If i = n + 1, some eigenvalues were too close to be
 * swapped. If i = n + 2, rounding has changed what select says of an eigenvalue. For NaN or Inf in A, the result is n
 * and the eigenvalues are NaN. */
int tandem_sgees(int layout, char jobvs, char sort, tandem_sselect select, int64_t n, float* a, int64_t lda,
                 int32_t* sdim, float* wr, float* wi, float* vs, int64_t ldvs);
int tandem_dgees(int layout, char jobvs, char sort, tandem_dselect select, int64_t n, double* a, int64_t lda,
                 int32_t* sdim, double* wr, double* wi, double* vs, int64_t ldvs);
int tandem_cgees(int layout, char jobvs, char sort, tandem_cselect select, int64_t n, tandem_complex_float* a,
                 int64_t lda, int32_t* sdim, tandem_complex_float* w, tandem_complex_float* vs, int64_t ldvs);
int tandem_zgees(int layout, char jobvs, char sort, tandem_zselect select, int64_t n, tandem_complex_double* a,
                 int64_t lda, int32_t* sdim, tandem_complex_double* w, tandem_complex_double* vs, int64_t ldvs);
int tandem_sgees_gpu(char jobvs, char sort, tandem_sselect select, int64_t n, float* da, int64_t ldda, int32_t* sdim,
                     float* wr, float* wi, float* dvs, int64_t lddvs, struct CUstream_st* stream);
int tandem_dgees_gpu(char jobvs, char sort, tandem_dselect select, int64_t n, double* da, int64_t ldda, int32_t* sdim,
                     double* wr, double* wi, double* dvs, int64_t lddvs, struct CUstream_st* stream);
int tandem_cgees_gpu(char jobvs, char sort, tandem_cselect select, int64_t n, tandem_complex_float* da, int64_t ldda,
                     int32_t* sdim, tandem_complex_float* w, tandem_complex_float* dvs, int64_t lddvs,
                     struct CUstream_st* stream);
int tandem_zgees_gpu(char jobvs, char sort, tandem_zselect select, int64_t n, tandem_complex_double* da, int64_t ldda,
                     int32_t* sdim, tandem_complex_double* w, tandem_complex_double* dvs, int64_t lddvs,
                     struct CUstream_st* stream);

/* Solves gees's problem, and finds condition numbers for the chosen eigenvalues on request.
 * A result i > 0: If i <= n, the iteration did not converge. If i = n + 1, some eigenvalues were too close to be
 * swapped. If i = n + 2, rounding has changed what select says of an eigenvalue. For NaN or Inf in A, the result is n
 * and the eigenvalues are NaN. */
int tandem_sgeesx(int layout, char jobvs, char sort, tandem_sselect select, char sense, int64_t n, float* a,
                  int64_t lda, int32_t* sdim, float* wr, float* wi, float* vs, int64_t ldvs, float* rconde,
                  float* rcondv);
int tandem_dgeesx(int layout, char jobvs, char sort, tandem_dselect select, char sense, int64_t n, double* a,
                  int64_t lda, int32_t* sdim, double* wr, double* wi, double* vs, int64_t ldvs, double* rconde,
                  double* rcondv);
int tandem_cgeesx(int layout, char jobvs, char sort, tandem_cselect select, char sense, int64_t n,
                  tandem_complex_float* a, int64_t lda, int32_t* sdim, tandem_complex_float* w,
                  tandem_complex_float* vs, int64_t ldvs, float* rconde, float* rcondv);
int tandem_zgeesx(int layout, char jobvs, char sort, tandem_zselect select, char sense, int64_t n,
                  tandem_complex_double* a, int64_t lda, int32_t* sdim, tandem_complex_double* w,
                  tandem_complex_double* vs, int64_t ldvs, double* rconde, double* rcondv);
int tandem_sgeesx_gpu(char jobvs, char sort, tandem_sselect select, char sense, int64_t n, float* da, int64_t ldda,
                      int32_t* sdim, float* wr, float* wi, float* dvs, int64_t lddvs, float* rconde, float* rcondv,
                      struct CUstream_st* stream);
int tandem_dgeesx_gpu(char jobvs, char sort, tandem_dselect select, char sense, int64_t n, double* da, int64_t ldda,
                      int32_t* sdim, double* wr, double* wi, double* dvs, int64_t lddvs, double* rconde, double* rcondv,
                      struct CUstream_st* stream);
int tandem_cgeesx_gpu(char jobvs, char sort, tandem_cselect select, char sense, int64_t n, tandem_complex_float* da,
                      int64_t ldda, int32_t* sdim, tandem_complex_float* w, tandem_complex_float* dvs, int64_t lddvs,
                      float* rconde, float* rcondv, struct CUstream_st* stream);
int tandem_zgeesx_gpu(char jobvs, char sort, tandem_zselect select, char sense, int64_t n, tandem_complex_double* da,
                      int64_t ldda, int32_t* sdim, tandem_complex_double* w, tandem_complex_double* dvs, int64_t lddvs,
                      double* rconde, double* rcondv, struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
