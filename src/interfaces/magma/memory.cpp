// Allocation and copies.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "bridge.hpp"

using tandem::magma::report;

namespace {

constexpr std::size_t cache_line_bytes = 64;

// MAGMA gives a request for nothing an address too.
std::size_t at_least_one_element(std::size_t bytes) { return std::max(bytes, sizeof(magmaDoubleComplex)); }

enum class Direction { set, get, copy };

void copy_matrix(const char* routine, Direction direction, int64_t m, int64_t n, int64_t element_bytes,
                 const void* source, int64_t source_ld, void* target, int64_t target_ld, magma_queue_t queue) {
    if (m == 0 || n == 0) return;
    if (m < 0 || n < 0 || element_bytes <= 0 || source_ld < m || target_ld < m) {
        std::fprintf(stderr, "tandem: %s: a size is negative, or a leading dimension or increment is too small\n",
                     routine);
        return;
    }
    CUstream_st* const stream = magma_queue_get_cuda_stream(queue);
    const int64_t words = element_bytes / int64_t{sizeof(float)};
    const bool whole_words =
        (element_bytes | reinterpret_cast<intptr_t>(source) | reinterpret_cast<intptr_t>(target)) % sizeof(float) == 0;
    int result = 0;
    if (direction != Direction::copy && whole_words) {  // the matrix copies have the fast path for pageable memory
        const auto transfer = direction == Direction::set ? tandem_ssetmatrix : tandem_sgetmatrix;
        result = transfer(TANDEM_COL_MAJOR, m * words, n, static_cast<const float*>(source), source_ld * words,
                          static_cast<float*>(target), target_ld * words, stream);
    } else {
        result = tandem_copy_bytes(m * element_bytes, n, source, source_ld * element_bytes, target,
                                   target_ld * element_bytes, stream);
    }
    if (result != 0) std::fprintf(stderr, "tandem: %s: %s\n", routine, tandem_last_error());
}

void copy_vector(const char* routine, Direction direction, int64_t n, int64_t element_bytes, const void* source,
                 int64_t source_inc, void* target, int64_t target_inc, magma_queue_t queue) {
    if (source_inc == 1 && target_inc == 1) {
        copy_matrix(routine, direction, n, 1, element_bytes, source, n, target, n, queue);
    } else {
        copy_matrix(routine, direction, 1, n, element_bytes, source, source_inc, target, target_inc, queue);
    }
}

}  // namespace

magma_int_t magma_malloc(magma_ptr* pointer, size_t bytes) {
    const int result = tandem_malloc_device(pointer, at_least_one_element(bytes));
    if (result != TANDEM_ERROR_DEVICE_MEMORY) report(__func__, result);  // programs probe for free memory
    return result == 0 ? MAGMA_SUCCESS : MAGMA_ERR_DEVICE_ALLOC;
}

magma_int_t magma_malloc_pinned(void** pointer, size_t bytes) {
    return tandem_malloc_pinned(pointer, at_least_one_element(bytes)) == 0 ? MAGMA_SUCCESS : MAGMA_ERR_HOST_ALLOC;
}

magma_int_t magma_malloc_cpu(void** pointer, size_t bytes) {
    *pointer = nullptr;
    return posix_memalign(pointer, cache_line_bytes, at_least_one_element(bytes)) == 0 ? MAGMA_SUCCESS
                                                                                       : MAGMA_ERR_HOST_ALLOC;
}

magma_int_t magma_free(magma_ptr pointer) {
    return pointer == nullptr || report(__func__, tandem_free_device(pointer)) == 0 ? MAGMA_SUCCESS
                                                                                    : MAGMA_ERR_INVALID_PTR;
}

magma_int_t magma_free_pinned(void* pointer) {
    return pointer == nullptr || report(__func__, tandem_free_pinned(pointer)) == 0 ? MAGMA_SUCCESS
                                                                                    : MAGMA_ERR_INVALID_PTR;
}

magma_int_t magma_free_cpu(void* pointer) {
    std::free(pointer);
    return MAGMA_SUCCESS;
}

#define COPIES(p, T, verb, mode)                                                                                  \
    void magma_##verb##matrix##mode(int m, int n, int element_bytes, const T* source, int source_ld, T* target,   \
                                    int target_ld, magma_queue_t queue) {                                         \
        copy_matrix(__func__, Direction::verb, m, n, element_bytes, source, source_ld, target, target_ld, queue); \
    }                                                                                                             \
    void magma_##verb##vector##mode(int n, int element_bytes, const T* source, int source_inc, T* target,         \
                                    int target_inc, magma_queue_t queue) {                                        \
        copy_vector(__func__, Direction::verb, n, element_bytes, source, source_inc, target, target_inc, queue);  \
    }
TANDEM_MAGMA_DIRECTIONS(COPIES, , void)
