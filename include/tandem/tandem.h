/* Tandem: LAPACK with a GPU behind it. C99; needs no CUDA header and no initialisation call.
 *
 * A routine returns 0, LAPACK's positive info, -i if its argument i is bad (nothing is touched then), or one of the
 * TANDEM_ERROR codes. Every function is thread-safe. docs/reference/c.md is the manual. */
#ifndef TANDEM_TANDEM_H
#define TANDEM_TANDEM_H

/* ---- LAPACK's routines, and the kernels ----
 * The plain form has LAPACKE's argument list, and takes either layout in any host memory.
 *
 * The _gpu form takes column-major device matrices. It runs on the device that owns da, after the work already on the
 * stream, and returns when it is done; it never takes the host path. ipiv, tau and w may be in host or device memory,
 * while the outputs m, isuppz and ifail are in host memory.
 *
 * The kernels are asynchronous on the stream, and have every array in device memory. */
#include <tandem/c/families.h>

TANDEM_BEGIN_DECLARATIONS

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

/* Has this thread's long calls report to `callback`, on this thread; null ends that. It gets the routine's name, as in
 * "dgetrf", and the fraction of the arithmetic that is done: 0 first, then rising, and 1 last unless the call fails.
 * It must return normally, and must not start a factorization or a solve. */
void tandem_set_progress(void (*callback)(const char* routine, double fraction, void* data), void* data);

/* What a return value means. */
const char* tandem_strerror(int code);

/* The cause of this thread's latest negative return value, in a sentence. */
const char* tandem_last_error(void);

/* Where this thread's latest factorization or solve ran: "host", "hybrid" (CPU panels), "gpu" or "out-of-core"; ""
 * before the first. */
const char* tandem_last_path(void);

/* A figure from that call: "cpu_panel_ms", "device_bytes", "pinned_bytes", or "fallbacks" (the
 * leaves of QR's GPU panels that were factored column by column); else NaN. */
double tandem_last_statistic(const char* name);

TANDEM_END_DECLARATIONS

#endif
