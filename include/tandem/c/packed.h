/* Generated from src/routines/signatures.toml. Do not edit. */
/* Eigenproblems in packed storage. docs/reference/packed.md describes every argument. */
#ifndef TANDEM_C_PACKED_H
#define TANDEM_C_PACKED_H

#include <tandem/c/types.h>

TANDEM_BEGIN_DECLARATIONS

/* Solves syevd's problem for a packed matrix.
 * A result i > 0: The iteration did not converge. For NaN or Inf in A, the result is 1 and the eigenvalues are NaN. */
int tandem_sspevd(int layout, char jobz, char uplo, int64_t n, float* ap, float* w, float* z, int64_t ldz);
int tandem_dspevd(int layout, char jobz, char uplo, int64_t n, double* ap, double* w, double* z, int64_t ldz);
int tandem_chpevd(int layout, char jobz, char uplo, int64_t n, tandem_complex_float* ap, float* w,
                  tandem_complex_float* z, int64_t ldz);
int tandem_zhpevd(int layout, char jobz, char uplo, int64_t n, tandem_complex_double* ap, double* w,
                  tandem_complex_double* z, int64_t ldz);
int tandem_sspevd_gpu(char jobz, char uplo, int64_t n, float* dap, float* w, float* dz, int64_t lddz,
                      struct CUstream_st* stream);
int tandem_dspevd_gpu(char jobz, char uplo, int64_t n, double* dap, double* w, double* dz, int64_t lddz,
                      struct CUstream_st* stream);
int tandem_chpevd_gpu(char jobz, char uplo, int64_t n, tandem_complex_float* dap, float* w, tandem_complex_float* dz,
                      int64_t lddz, struct CUstream_st* stream);
int tandem_zhpevd_gpu(char jobz, char uplo, int64_t n, tandem_complex_double* dap, double* w, tandem_complex_double* dz,
                      int64_t lddz, struct CUstream_st* stream);

/* Solves syev's problem for a packed matrix.
 * A result i > 0: The iteration did not converge. For NaN or Inf in A, the result is 1 and the eigenvalues are NaN. */
int tandem_sspev(int layout, char jobz, char uplo, int64_t n, float* ap, float* w, float* z, int64_t ldz);
int tandem_dspev(int layout, char jobz, char uplo, int64_t n, double* ap, double* w, double* z, int64_t ldz);
int tandem_chpev(int layout, char jobz, char uplo, int64_t n, tandem_complex_float* ap, float* w,
                 tandem_complex_float* z, int64_t ldz);
int tandem_zhpev(int layout, char jobz, char uplo, int64_t n, tandem_complex_double* ap, double* w,
                 tandem_complex_double* z, int64_t ldz);
int tandem_sspev_gpu(char jobz, char uplo, int64_t n, float* dap, float* w, float* dz, int64_t lddz,
                     struct CUstream_st* stream);
int tandem_dspev_gpu(char jobz, char uplo, int64_t n, double* dap, double* w, double* dz, int64_t lddz,
                     struct CUstream_st* stream);
int tandem_chpev_gpu(char jobz, char uplo, int64_t n, tandem_complex_float* dap, float* w, tandem_complex_float* dz,
                     int64_t lddz, struct CUstream_st* stream);
int tandem_zhpev_gpu(char jobz, char uplo, int64_t n, tandem_complex_double* dap, double* w, tandem_complex_double* dz,
                     int64_t lddz, struct CUstream_st* stream);

/* Solves syevx's problem for a packed matrix.
 * A result i > 0: i eigenvectors did not converge. For NaN or Inf in A, the result is 1 and m is 0. */
int tandem_sspevx(int layout, char jobz, char range, char uplo, int64_t n, float* ap, float vl, float vu, int64_t il,
                  int64_t iu, float abstol, int32_t* m, float* w, float* z, int64_t ldz, int32_t* ifail);
int tandem_dspevx(int layout, char jobz, char range, char uplo, int64_t n, double* ap, double vl, double vu, int64_t il,
                  int64_t iu, double abstol, int32_t* m, double* w, double* z, int64_t ldz, int32_t* ifail);
int tandem_chpevx(int layout, char jobz, char range, char uplo, int64_t n, tandem_complex_float* ap, float vl, float vu,
                  int64_t il, int64_t iu, float abstol, int32_t* m, float* w, tandem_complex_float* z, int64_t ldz,
                  int32_t* ifail);
int tandem_zhpevx(int layout, char jobz, char range, char uplo, int64_t n, tandem_complex_double* ap, double vl,
                  double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w, tandem_complex_double* z,
                  int64_t ldz, int32_t* ifail);
int tandem_sspevx_gpu(char jobz, char range, char uplo, int64_t n, float* dap, float vl, float vu, int64_t il,
                      int64_t iu, float abstol, int32_t* m, float* w, float* dz, int64_t lddz, int32_t* ifail,
                      struct CUstream_st* stream);
int tandem_dspevx_gpu(char jobz, char range, char uplo, int64_t n, double* dap, double vl, double vu, int64_t il,
                      int64_t iu, double abstol, int32_t* m, double* w, double* dz, int64_t lddz, int32_t* ifail,
                      struct CUstream_st* stream);
int tandem_chpevx_gpu(char jobz, char range, char uplo, int64_t n, tandem_complex_float* dap, float vl, float vu,
                      int64_t il, int64_t iu, float abstol, int32_t* m, float* w, tandem_complex_float* dz,
                      int64_t lddz, int32_t* ifail, struct CUstream_st* stream);
int tandem_zhpevx_gpu(char jobz, char range, char uplo, int64_t n, tandem_complex_double* dap, double vl, double vu,
                      int64_t il, int64_t iu, double abstol, int32_t* m, double* w, tandem_complex_double* dz,
                      int64_t lddz, int32_t* ifail, struct CUstream_st* stream);

/* Solves sygvd's problem for packed matrices.
 * A result i > 0: If i > n, the leading block of B of order i - n is not positive definite. Otherwise the iteration did
 * not converge, or the problem holds NaN or Inf. */
int tandem_sspgvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, float* ap, float* bp, float* w, float* z,
                  int64_t ldz);
int tandem_dspgvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, double* ap, double* bp, double* w,
                  double* z, int64_t ldz);
int tandem_chpgvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* ap,
                  tandem_complex_float* bp, float* w, tandem_complex_float* z, int64_t ldz);
int tandem_zhpgvd(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* ap,
                  tandem_complex_double* bp, double* w, tandem_complex_double* z, int64_t ldz);
int tandem_sspgvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, float* dap, float* dbp, float* w, float* dz,
                      int64_t lddz, struct CUstream_st* stream);
int tandem_dspgvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, double* dap, double* dbp, double* w, double* dz,
                      int64_t lddz, struct CUstream_st* stream);
int tandem_chpgvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* dap,
                      tandem_complex_float* dbp, float* w, tandem_complex_float* dz, int64_t lddz,
                      struct CUstream_st* stream);
int tandem_zhpgvd_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* dap,
                      tandem_complex_double* dbp, double* w, tandem_complex_double* dz, int64_t lddz,
                      struct CUstream_st* stream);

/* Solves sygv's problem for packed matrices.
 * A result i > 0: If i > n, the leading block of B of order i - n is not positive definite. Otherwise the iteration did
 * not converge, or the problem holds NaN or Inf. */
int tandem_sspgv(int layout, int64_t itype, char jobz, char uplo, int64_t n, float* ap, float* bp, float* w, float* z,
                 int64_t ldz);
int tandem_dspgv(int layout, int64_t itype, char jobz, char uplo, int64_t n, double* ap, double* bp, double* w,
                 double* z, int64_t ldz);
int tandem_chpgv(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* ap,
                 tandem_complex_float* bp, float* w, tandem_complex_float* z, int64_t ldz);
int tandem_zhpgv(int layout, int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* ap,
                 tandem_complex_double* bp, double* w, tandem_complex_double* z, int64_t ldz);
int tandem_sspgv_gpu(int64_t itype, char jobz, char uplo, int64_t n, float* dap, float* dbp, float* w, float* dz,
                     int64_t lddz, struct CUstream_st* stream);
int tandem_dspgv_gpu(int64_t itype, char jobz, char uplo, int64_t n, double* dap, double* dbp, double* w, double* dz,
                     int64_t lddz, struct CUstream_st* stream);
int tandem_chpgv_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_float* dap,
                     tandem_complex_float* dbp, float* w, tandem_complex_float* dz, int64_t lddz,
                     struct CUstream_st* stream);
int tandem_zhpgv_gpu(int64_t itype, char jobz, char uplo, int64_t n, tandem_complex_double* dap,
                     tandem_complex_double* dbp, double* w, tandem_complex_double* dz, int64_t lddz,
                     struct CUstream_st* stream);

/* Solves sygvx's problem for packed matrices.
 * A result i > 0: If i > n, the leading block of B of order i - n is not positive definite. Otherwise i eigenvectors
 * did not converge, or the problem holds NaN or Inf. */
int tandem_sspgvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, float* ap, float* bp,
                  float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w, float* z, int64_t ldz,
                  int32_t* ifail);
int tandem_dspgvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, double* ap, double* bp,
                  double vl, double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w, double* z,
                  int64_t ldz, int32_t* ifail);
int tandem_chpgvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_float* ap,
                  tandem_complex_float* bp, float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m,
                  float* w, tandem_complex_float* z, int64_t ldz, int32_t* ifail);
int tandem_zhpgvx(int layout, int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_double* ap,
                  tandem_complex_double* bp, double vl, double vu, int64_t il, int64_t iu, double abstol, int32_t* m,
                  double* w, tandem_complex_double* z, int64_t ldz, int32_t* ifail);
int tandem_sspgvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, float* dap, float* dbp, float vl,
                      float vu, int64_t il, int64_t iu, float abstol, int32_t* m, float* w, float* dz, int64_t lddz,
                      int32_t* ifail, struct CUstream_st* stream);
int tandem_dspgvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, double* dap, double* dbp, double vl,
                      double vu, int64_t il, int64_t iu, double abstol, int32_t* m, double* w, double* dz, int64_t lddz,
                      int32_t* ifail, struct CUstream_st* stream);
int tandem_chpgvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_float* dap,
                      tandem_complex_float* dbp, float vl, float vu, int64_t il, int64_t iu, float abstol, int32_t* m,
                      float* w, tandem_complex_float* dz, int64_t lddz, int32_t* ifail, struct CUstream_st* stream);
int tandem_zhpgvx_gpu(int64_t itype, char jobz, char range, char uplo, int64_t n, tandem_complex_double* dap,
                      tandem_complex_double* dbp, double vl, double vu, int64_t il, int64_t iu, double abstol,
                      int32_t* m, double* w, tandem_complex_double* dz, int64_t lddz, int32_t* ifail,
                      struct CUstream_st* stream);

TANDEM_END_DECLARATIONS

#endif
