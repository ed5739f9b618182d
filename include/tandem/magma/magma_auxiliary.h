/* MAGMA's start-up, devices, queues, memory and copies. */
#ifndef TANDEM_MAGMA_AUXILIARY_H
#define TANDEM_MAGMA_AUXILIARY_H

#include "magma_types.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Optional, and they nest. The last magma_finalize gives back the workspace that Tandem keeps. */
magma_int_t magma_init(void);
magma_int_t magma_finalize(void);

void magma_version(magma_int_t* major, magma_int_t* minor, magma_int_t* micro);
void magma_print_environment(void);
const char* magma_strerror(magma_int_t code);

/* `position` is minus the routine's info. */
void magma_xerbla(const char* routine, magma_int_t position);

real_Double_t magma_wtime(void);
real_Double_t magma_sync_wtime(magma_queue_t queue);

TANDEM_MAGMA_INLINE magma_int_t magma_ceildiv(magma_int_t x, magma_int_t y) { return x / y + (x % y > 0); }
TANDEM_MAGMA_INLINE magma_int_t magma_roundup(magma_int_t x, magma_int_t y) { return y * magma_ceildiv(x, y); }

/* Options as LAPACK's strings and letters. A value that is no option gives "?". */
const char* lapack_trans_const(magma_trans_t trans);
const char* lapack_uplo_const(magma_uplo_t uplo);
const char* lapack_vec_const(magma_vec_t job);
const char* lapack_side_const(magma_side_t side);
const char* lapack_range_const(magma_range_t range);
static inline char lapacke_side_const(magma_side_t side) { return *lapack_side_const(side); }
static inline char lapacke_range_const(magma_range_t range) { return *lapack_range_const(range); }
static inline char lapacke_trans_const(magma_trans_t trans) { return *lapack_trans_const(trans); }
static inline char lapacke_uplo_const(magma_uplo_t uplo) { return *lapack_uplo_const(uplo); }
static inline char lapacke_vec_const(magma_vec_t job) { return *lapack_vec_const(job); }

/* The reverse. A letter that is no option gives a value that every routine refuses. */
magma_trans_t magma_trans_const(char letter);
magma_uplo_t magma_uplo_const(char letter);
magma_vec_t magma_vec_const(char letter);
magma_side_t magma_side_const(char letter);
magma_range_t magma_range_const(char letter);

/* ---- Devices and queues. A null queue is the current device's default stream. ---- */

void magma_getdevices(magma_device_t* devices, magma_int_t capacity, magma_int_t* count);
void magma_getdevice(magma_device_t* device);
void magma_setdevice(magma_device_t device);

struct CUstream_st;
void magma_queue_create(magma_device_t device, magma_queue_t* queue);
void magma_queue_create_from_cuda(magma_device_t device, struct CUstream_st* stream, void* cublas_handle,
                                  void* cusparse_handle, magma_queue_t* queue);
void magma_queue_destroy(magma_queue_t queue);
void magma_queue_sync(magma_queue_t queue);
magma_int_t magma_queue_get_device(magma_queue_t queue);
struct CUstream_st* magma_queue_get_cuda_stream(magma_queue_t queue);

/* For magma.h: this thread's queue for the calls that name none, and a queue on the current device. */
magma_int_t magmablasSetKernelStream(magma_queue_t queue);
magma_int_t magmablasGetKernelStream(magma_queue_t* queue);
magma_queue_t magmablasGetQueue(void);
void magma_queue_create_v1(magma_queue_t* queue);
void magma_device_sync(void);

/* ---- Memory ---- */

magma_int_t magma_malloc(magma_ptr* pointer, size_t bytes);
magma_int_t magma_malloc_cpu(void** pointer, size_t bytes);
magma_int_t magma_malloc_pinned(void** pointer, size_t bytes);
magma_int_t magma_free(magma_ptr pointer);
magma_int_t magma_free_cpu(void* pointer);
magma_int_t magma_free_pinned(void* pointer);

/* ---- Copies: set is to the device, get is from it, and copy is within it. The _async forms wait too. ---- */

#define TANDEM_MAGMA_DIRECTIONS(X, p, T) \
    X(p, T, set, ) X(p, T, get, ) X(p, T, copy, ) X(p, T, set, _async) X(p, T, get, _async) X(p, T, copy, _async)

#define TANDEM_MAGMA_BYTE_COPIES(p, T, verb, mode)                                                                     \
    void magma_##verb##matrix##mode(magma_int_t m, magma_int_t n, magma_int_t element_bytes, const T* source,          \
                                    magma_int_t source_ld, T* target, magma_int_t target_ld, magma_queue_t queue);     \
    void magma_##verb##vector##mode(magma_int_t n, magma_int_t element_bytes, const T* source, magma_int_t source_inc, \
                                    T* target, magma_int_t target_inc, magma_queue_t queue);
TANDEM_MAGMA_DIRECTIONS(TANDEM_MAGMA_BYTE_COPIES, , void)

/* ---- The typed forms, which count elements: magma_dmalloc, magma_zsetmatrix_async and so on ---- */

#define TANDEM_MAGMA_TYPED_MALLOC(p, T, place)                                                                    \
    static inline magma_int_t magma_##p##malloc##place(T** pointer, size_t count) {                               \
        return magma_malloc##place((void**)pointer, count > SIZE_MAX / sizeof(T) ? SIZE_MAX : count * sizeof(T)); \
    }

#define TANDEM_MAGMA_TYPED_COPIES(p, T, verb, mode)                                                            \
    static inline void magma_##p##verb##matrix##mode(magma_int_t m, magma_int_t n, const T* source,            \
                                                     magma_int_t source_ld, T* target, magma_int_t target_ld,  \
                                                     magma_queue_t queue) {                                    \
        magma_##verb##matrix##mode(m, n, sizeof(T), source, source_ld, target, target_ld, queue);              \
    }                                                                                                          \
    static inline void magma_##p##verb##vector##mode(magma_int_t n, const T* source, magma_int_t source_inc,   \
                                                     T* target, magma_int_t target_inc, magma_queue_t queue) { \
        magma_##verb##vector##mode(n, sizeof(T), source, source_inc, target, target_inc, queue);               \
    }

#define TANDEM_MAGMA_TYPED(p, T)             \
    TANDEM_MAGMA_TYPED_MALLOC(p, T, )        \
    TANDEM_MAGMA_TYPED_MALLOC(p, T, _cpu)    \
    TANDEM_MAGMA_TYPED_MALLOC(p, T, _pinned) \
    TANDEM_MAGMA_DIRECTIONS(TANDEM_MAGMA_TYPED_COPIES, p, T)
TANDEM_MAGMA_PRECISIONS(TANDEM_MAGMA_TYPED)
TANDEM_MAGMA_TYPED(i, magma_int_t)
TANDEM_MAGMA_TYPED(index_, magma_index_t)

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
