/* Tandem: LAPACK with a GPU behind it. C99; needs no CUDA header and no initialisation call.
 *
 * A routine returns 0, LAPACK's positive info, -i if its argument i is bad (nothing is touched then), or one of the
 * TANDEM_ERROR codes. Every function is thread-safe. docs/api.md is the manual. */
#ifndef TANDEM_TANDEM_H
#define TANDEM_TANDEM_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#include <complex>
using tandem_complex_float = std::complex<float>;
using tandem_complex_double = std::complex<double>;
extern "C" {
#else
typedef float _Complex tandem_complex_float;
typedef double _Complex tandem_complex_double;
#endif

#pragma GCC visibility push(default)

/* cudaStream_t points to one of these. Null is the default stream. */
struct CUstream_st;

/* The same values as LAPACK_ROW_MAJOR and LAPACK_COL_MAJOR. */
enum { TANDEM_ROW_MAJOR = 101, TANDEM_COL_MAJOR = 102 };

enum {
    TANDEM_ERROR_NO_DEVICE = -2000,      /* no GPU, driver, cuBLAS or device library */
    TANDEM_ERROR_DEVICE_MEMORY = -2001,  /* the GPU is full, or TANDEM_GPU_MEMORY is reached */
    TANDEM_ERROR_HOST_MEMORY = -2002,    /* host memory or threads ran out */
    TANDEM_ERROR_DEVICE_FAILED = -2003,  /* a copy, a kernel or cuBLAS failed */
    TANDEM_ERROR_NO_HOST_LAPACK = -2004, /* no host LAPACK could be loaded */
    TANDEM_ERROR_TOO_LARGE = -2005,      /* a size overflows the host LAPACK's integers, or a byte count */
    TANDEM_ERROR_INTERNAL = -2006        /* a fault in Tandem */
};

/* ---- Host matrices: LAPACKE's argument lists, either layout, any host memory ---- */

/* P A = L U with partial pivoting. Returns i > 0 if U(i,i) is the first zero pivot; the factors are complete. */
int tandem_sgetrf(int layout, int64_t m, int64_t n, float* a, int64_t lda, int32_t* ipiv);
int tandem_dgetrf(int layout, int64_t m, int64_t n, double* a, int64_t lda, int32_t* ipiv);
int tandem_cgetrf(int layout, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda, int32_t* ipiv);
int tandem_zgetrf(int layout, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda, int32_t* ipiv);

/* Solves op(A) X = B from getrf's output. trans is 'N', 'T' or 'C'. */
int tandem_sgetrs(int layout, char trans, int64_t n, int64_t nrhs, const float* a, int64_t lda, const int32_t* ipiv,
                  float* b, int64_t ldb);
int tandem_dgetrs(int layout, char trans, int64_t n, int64_t nrhs, const double* a, int64_t lda, const int32_t* ipiv,
                  double* b, int64_t ldb);
int tandem_cgetrs(int layout, char trans, int64_t n, int64_t nrhs, const tandem_complex_float* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_float* b, int64_t ldb);
int tandem_zgetrs(int layout, char trans, int64_t n, int64_t nrhs, const tandem_complex_double* a, int64_t lda,
                  const int32_t* ipiv, tandem_complex_double* b, int64_t ldb);

/* getrf, then getrs. Returns i > 0 if U(i,i) is zero, and B is then unchanged. */
int tandem_sgesv(int layout, int64_t n, int64_t nrhs, float* a, int64_t lda, int32_t* ipiv, float* b, int64_t ldb);
int tandem_dgesv(int layout, int64_t n, int64_t nrhs, double* a, int64_t lda, int32_t* ipiv, double* b, int64_t ldb);
int tandem_cgesv(int layout, int64_t n, int64_t nrhs, tandem_complex_float* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_float* b, int64_t ldb);
int tandem_zgesv(int layout, int64_t n, int64_t nrhs, tandem_complex_double* a, int64_t lda, int32_t* ipiv,
                 tandem_complex_double* b, int64_t ldb);

/* A = Q R, with Q as min(m, n) Householder reflectors below the diagonal and in tau. */
int tandem_sgeqrf(int layout, int64_t m, int64_t n, float* a, int64_t lda, float* tau);
int tandem_dgeqrf(int layout, int64_t m, int64_t n, double* a, int64_t lda, double* tau);
int tandem_cgeqrf(int layout, int64_t m, int64_t n, tandem_complex_float* a, int64_t lda, tandem_complex_float* tau);
int tandem_zgeqrf(int layout, int64_t m, int64_t n, tandem_complex_double* a, int64_t lda, tandem_complex_double* tau);

/* Minimises |A X - B| from geqrf's output, m >= n. X replaces the first n of B's m rows, and the others keep the rest
 * of Q^H B. Returns i > 0 if R(i,i) is zero, and B is then unchanged. */
int tandem_sgeqrs(int layout, int64_t m, int64_t n, int64_t nrhs, const float* a, int64_t lda, const float* tau,
                  float* b, int64_t ldb);
int tandem_dgeqrs(int layout, int64_t m, int64_t n, int64_t nrhs, const double* a, int64_t lda, const double* tau,
                  double* b, int64_t ldb);
int tandem_cgeqrs(int layout, int64_t m, int64_t n, int64_t nrhs, const tandem_complex_float* a, int64_t lda,
                  const tandem_complex_float* tau, tandem_complex_float* b, int64_t ldb);
int tandem_zgeqrs(int layout, int64_t m, int64_t n, int64_t nrhs, const tandem_complex_double* a, int64_t lda,
                  const tandem_complex_double* tau, tandem_complex_double* b, int64_t ldb);

/* The eigenvalues of a symmetric or Hermitian matrix, ascending, in w. With jobz = 'V' the eigenvectors replace A;
 * with 'N' the triangle named by uplo may be destroyed. A NaN or Inf in that triangle gives NaN values and 1. */
int tandem_ssyevd(int layout, char jobz, char uplo, int64_t n, float* a, int64_t lda, float* w);
int tandem_dsyevd(int layout, char jobz, char uplo, int64_t n, double* a, int64_t lda, double* w);
int tandem_cheevd(int layout, char jobz, char uplo, int64_t n, tandem_complex_float* a, int64_t lda, float* w);
int tandem_zheevd(int layout, char jobz, char uplo, int64_t n, tandem_complex_double* a, int64_t lda, double* w);

/* ---- Device matrices, column-major ----
 * A call runs on the device that owns da, after the work already on the stream, and returns when it is done. ipiv, tau
 * and w may be in host or device memory. These calls never take the host path. */

int tandem_sgetrf_gpu(int64_t m, int64_t n, float* da, int64_t ldda, int32_t* ipiv, struct CUstream_st* stream);
int tandem_dgetrf_gpu(int64_t m, int64_t n, double* da, int64_t ldda, int32_t* ipiv, struct CUstream_st* stream);
int tandem_cgetrf_gpu(int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream);
int tandem_zgetrf_gpu(int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                      struct CUstream_st* stream);

int tandem_sgetrs_gpu(char trans, int64_t n, int64_t nrhs, const float* da, int64_t ldda, const int32_t* ipiv,
                      float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_dgetrs_gpu(char trans, int64_t n, int64_t nrhs, const double* da, int64_t ldda, const int32_t* ipiv,
                      double* db, int64_t lddb, struct CUstream_st* stream);
int tandem_cgetrs_gpu(char trans, int64_t n, int64_t nrhs, const tandem_complex_float* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_zgetrs_gpu(char trans, int64_t n, int64_t nrhs, const tandem_complex_double* da, int64_t ldda,
                      const int32_t* ipiv, tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

int tandem_sgesv_gpu(int64_t n, int64_t nrhs, float* da, int64_t ldda, int32_t* ipiv, float* db, int64_t lddb,
                     struct CUstream_st* stream);
int tandem_dgesv_gpu(int64_t n, int64_t nrhs, double* da, int64_t ldda, int32_t* ipiv, double* db, int64_t lddb,
                     struct CUstream_st* stream);
int tandem_cgesv_gpu(int64_t n, int64_t nrhs, tandem_complex_float* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_float* db, int64_t lddb, struct CUstream_st* stream);
int tandem_zgesv_gpu(int64_t n, int64_t nrhs, tandem_complex_double* da, int64_t ldda, int32_t* ipiv,
                     tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

int tandem_sgeqrf_gpu(int64_t m, int64_t n, float* da, int64_t ldda, float* tau, struct CUstream_st* stream);
int tandem_dgeqrf_gpu(int64_t m, int64_t n, double* da, int64_t ldda, double* tau, struct CUstream_st* stream);
int tandem_cgeqrf_gpu(int64_t m, int64_t n, tandem_complex_float* da, int64_t ldda, tandem_complex_float* tau,
                      struct CUstream_st* stream);
int tandem_zgeqrf_gpu(int64_t m, int64_t n, tandem_complex_double* da, int64_t ldda, tandem_complex_double* tau,
                      struct CUstream_st* stream);

int tandem_sgeqrs_gpu(int64_t m, int64_t n, int64_t nrhs, const float* da, int64_t ldda, const float* tau, float* db,
                      int64_t lddb, struct CUstream_st* stream);
int tandem_dgeqrs_gpu(int64_t m, int64_t n, int64_t nrhs, const double* da, int64_t ldda, const double* tau, double* db,
                      int64_t lddb, struct CUstream_st* stream);
int tandem_cgeqrs_gpu(int64_t m, int64_t n, int64_t nrhs, const tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* tau, tandem_complex_float* db, int64_t lddb,
                      struct CUstream_st* stream);
int tandem_zgeqrs_gpu(int64_t m, int64_t n, int64_t nrhs, const tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* tau, tandem_complex_double* db, int64_t lddb,
                      struct CUstream_st* stream);

int tandem_ssyevd_gpu(char jobz, char uplo, int64_t n, float* da, int64_t ldda, float* w, struct CUstream_st* stream);
int tandem_dsyevd_gpu(char jobz, char uplo, int64_t n, double* da, int64_t ldda, double* w, struct CUstream_st* stream);
int tandem_cheevd_gpu(char jobz, char uplo, int64_t n, tandem_complex_float* da, int64_t ldda, float* w,
                      struct CUstream_st* stream);
int tandem_zheevd_gpu(char jobz, char uplo, int64_t n, tandem_complex_double* da, int64_t ldda, double* w,
                      struct CUstream_st* stream);

/* ---- Kernels: asynchronous on the stream, with every array in device memory ---- */

/* y = alpha op(A) x + beta y, as in BLAS. */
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

/* y = alpha A^T x for an m x n matrix A, without conjugation. */
int tandem_sgemvt_gpu(int64_t m, int64_t n, float alpha, const float* da, int64_t ldda, const float* dx, float* dy,
                      struct CUstream_st* stream);
int tandem_dgemvt_gpu(int64_t m, int64_t n, double alpha, const double* da, int64_t ldda, const double* dx, double* dy,
                      struct CUstream_st* stream);
int tandem_cgemvt_gpu(int64_t m, int64_t n, tandem_complex_float alpha, const tandem_complex_float* da, int64_t ldda,
                      const tandem_complex_float* dx, tandem_complex_float* dy, struct CUstream_st* stream);
int tandem_zgemvt_gpu(int64_t m, int64_t n, tandem_complex_double alpha, const tandem_complex_double* da, int64_t ldda,
                      const tandem_complex_double* dx, tandem_complex_double* dy, struct CUstream_st* stream);

/* y = alpha A x + beta y for the symmetric or Hermitian matrix in the triangle named by uplo, as in BLAS. */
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

/* LAPACK's laswp: swaps rows k and dipiv(k) of n columns for k = k1..k2, counted from 1; backwards if incx < 0. */
int tandem_slaswp_gpu(int64_t n, float* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv, int64_t incx,
                      struct CUstream_st* stream);
int tandem_dlaswp_gpu(int64_t n, double* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv, int64_t incx,
                      struct CUstream_st* stream);
int tandem_claswp_gpu(int64_t n, tandem_complex_float* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv,
                      int64_t incx, struct CUstream_st* stream);
int tandem_zlaswp_gpu(int64_t n, tandem_complex_double* da, int64_t ldda, int64_t k1, int64_t k2, const int32_t* dipiv,
                      int64_t incx, struct CUstream_st* stream);

/* B = A^T for an m x n matrix A, without conjugation. In place if db = da, which needs m = n and lddb = ldda. */
int tandem_stranspose_gpu(int64_t m, int64_t n, const float* da, int64_t ldda, float* db, int64_t lddb,
                          struct CUstream_st* stream);
int tandem_dtranspose_gpu(int64_t m, int64_t n, const double* da, int64_t ldda, double* db, int64_t lddb,
                          struct CUstream_st* stream);
int tandem_ctranspose_gpu(int64_t m, int64_t n, const tandem_complex_float* da, int64_t ldda, tandem_complex_float* db,
                          int64_t lddb, struct CUstream_st* stream);
int tandem_ztranspose_gpu(int64_t m, int64_t n, const tandem_complex_double* da, int64_t ldda,
                          tandem_complex_double* db, int64_t lddb, struct CUstream_st* stream);

/* ---- Memory ---- */

/* Host memory that the GPU reads and writes directly. Where nothing can be pinned it is ordinary memory. */
int tandem_malloc_pinned(void** pointer, size_t bytes);
int tandem_free_pinned(void* pointer);

/* Memory on the current device. */
int tandem_malloc_device(void** pointer, size_t bytes);
int tandem_free_device(void* pointer);

/* Gives back the workspace, streams and threads that Tandem keeps between calls. */
int tandem_release_memory(void);

/* Copies a host matrix of either layout to the device, after the work on the stream, and returns when it is done. */
int tandem_ssetmatrix(int layout, int64_t m, int64_t n, const float* a, int64_t lda, float* da, int64_t ldda,
                      struct CUstream_st* stream);
int tandem_dsetmatrix(int layout, int64_t m, int64_t n, const double* a, int64_t lda, double* da, int64_t ldda,
                      struct CUstream_st* stream);
int tandem_csetmatrix(int layout, int64_t m, int64_t n, const tandem_complex_float* a, int64_t lda,
                      tandem_complex_float* da, int64_t ldda, struct CUstream_st* stream);
int tandem_zsetmatrix(int layout, int64_t m, int64_t n, const tandem_complex_double* a, int64_t lda,
                      tandem_complex_double* da, int64_t ldda, struct CUstream_st* stream);

/* The same in the other direction. */
int tandem_sgetmatrix(int layout, int64_t m, int64_t n, const float* da, int64_t ldda, float* a, int64_t lda,
                      struct CUstream_st* stream);
int tandem_dgetmatrix(int layout, int64_t m, int64_t n, const double* da, int64_t ldda, double* a, int64_t lda,
                      struct CUstream_st* stream);
int tandem_cgetmatrix(int layout, int64_t m, int64_t n, const tandem_complex_float* da, int64_t ldda,
                      tandem_complex_float* a, int64_t lda, struct CUstream_st* stream);
int tandem_zgetmatrix(int layout, int64_t m, int64_t n, const tandem_complex_double* da, int64_t ldda,
                      tandem_complex_double* a, int64_t lda, struct CUstream_st* stream);

/* Copies count runs of width bytes between any kinds of memory, after the work on the stream, and returns when done. */
int tandem_copy_bytes(size_t width, size_t count, const void* source, size_t source_pitch, void* target,
                      size_t target_pitch, struct CUstream_st* stream);

/* ---- Devices and streams, for programs that do not link CUDA themselves ---- */

int tandem_device_count(int* count);
int tandem_get_device(int* device);
int tandem_set_device(int device);
int tandem_stream_synchronize(struct CUstream_st* stream);

/* ---- Settings and reports ---- */

/* Sets a setting, named as its environment variable ("TANDEM_OFFLOAD"), for the process or for this thread. The
 * thread's value comes first, then the process's, then the environment's. A null value removes the entry. */
int tandem_set(const char* name, const char* value);
int tandem_set_local(const char* name, const char* value);

/* Describes "version", "device" (which starts CUDA; "none: " and the reason if there is none), "host_lapack", or the
 * value of a setting in this thread; "settings" lists their names. Under TANDEM_PHASES=1, "phases" has a line
 * "BEGIN END NAME", in milliseconds, for each stretch of work in this thread's latest factorization or solve. Null for
 * other keys. The text lasts until this thread's next query. */
const char* tandem_query(const char* key);

/* What a return value means. */
const char* tandem_strerror(int code);

/* The cause of this thread's latest negative return value, in a sentence. */
const char* tandem_last_error(void);

/* Where this thread's latest factorization or solve ran: "host", "hybrid" (CPU panels) or "gpu"; "" before the first.
 */
const char* tandem_last_path(void);

/* A figure from that call: "cpu_panel_ms", "device_bytes", "pinned_bytes", or "fallbacks" (the
 * leaves of QR's GPU panels that were factored column by column); else NaN. */
double tandem_last_statistic(const char* name);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
