// Start-up, messages, options, devices and queues.
#include <algorithm>
#include <atomic>
#include <cctype>
#include <chrono>
#include <cstdio>
#include <new>
#include <numeric>

#include "bridge.hpp"

using tandem::magma::report;

namespace {

std::atomic<int> open_inits = 0;
thread_local magma_queue_t kernel_queue = nullptr;

int device_count() {
    int count = 0;
    return tandem_device_count(&count) == 0 ? count : 0;
}

// MAGMA numbers the values of an option consecutively. These are their letters, each a string of its own.
template <class Option>
struct Letters {
    static constexpr int most = 6;

    Option first;
    char of[most][2];

    const char* name(Option option) const {
        const int index = option - first;
        return index >= 0 && index < most && of[index][0] != 0 ? of[index] : "?";
    }

    Option option(char letter) const {
        for (int index = 0; index < most && letter != 0; ++index) {
            if (of[index][0] == std::toupper(static_cast<unsigned char>(letter))) return Option(first + index);
        }
        return Option(0);
    }
};

constexpr Letters<magma_trans_t> trans_letters{MagmaNoTrans, {"N", "T", "C"}};
constexpr Letters<magma_uplo_t> uplo_letters{MagmaUpper, {"U", "L", "G"}};
constexpr Letters<magma_vec_t> job_letters{MagmaNoVec, {"N", "V", "I", "A", "S", "O"}};
constexpr Letters<magma_side_t> side_letters{MagmaLeft, {"L", "R", "B"}};
constexpr Letters<magma_range_t> range_letters{MagmaRangeAll, {"A", "V", "I"}};

}  // namespace

magma_int_t tandem::magma::report(const char* routine, int result) {
    if (result >= 0) return result;
    if (is_bad_argument(result)) {
        magma_xerbla(routine, -result);
        return result;
    }
    std::fprintf(stderr, "tandem: %s: %s\n", routine, tandem_last_error());
    switch (result) {
        case TANDEM_ERROR_DEVICE_MEMORY: return MAGMA_ERR_DEVICE_ALLOC;
        case TANDEM_ERROR_HOST_MEMORY: return MAGMA_ERR_HOST_ALLOC;
        case TANDEM_ERROR_NO_HOST_LAPACK: return MAGMA_ERR_NOT_FOUND;
        case TANDEM_ERROR_NO_DEVICE:
        case TANDEM_ERROR_TOO_LARGE: return MAGMA_ERR_NOT_SUPPORTED;
        default: return MAGMA_ERR_UNKNOWN;
    }
}

magma_int_t magma_init() {
    ++open_inits;
    return MAGMA_SUCCESS;
}

magma_int_t magma_finalize() {
    int open = open_inits;
    do {
        if (open == 0) return MAGMA_ERR_NOT_INITIALIZED;
    } while (!open_inits.compare_exchange_weak(open, open - 1));
    return open == 1 ? report(__func__, tandem_release_memory()) : MAGMA_SUCCESS;
}

void magma_version(magma_int_t* major, magma_int_t* minor, magma_int_t* micro) {
    if (major != nullptr) *major = MAGMA_VERSION_MAJOR;
    if (minor != nullptr) *minor = MAGMA_VERSION_MINOR;
    if (micro != nullptr) *micro = MAGMA_VERSION_MICRO;
}

void magma_print_environment() {
    std::printf("%% Tandem %s under MAGMA's names\n", tandem_query("version"));
    std::printf("%% device: %s\n", tandem_query("device"));
    std::printf("%% host LAPACK: %s\n", tandem_query("host_lapack"));
}

const char* magma_strerror(magma_int_t code) {
    if (code > 0) return "a numerical failure, such as a zero pivot";
    if (code < 0 && code > MAGMA_ERR) return "an argument has an illegal value";
    switch (code) {
        case MAGMA_SUCCESS: return "success";
        case MAGMA_ERR_NOT_INITIALIZED: return "magma_finalize was called without magma_init";
        case MAGMA_ERR_NOT_SUPPORTED: return "there is no usable GPU, or a size is too large";
        case MAGMA_ERR_ILLEGAL_VALUE: return "a value is illegal";
        case MAGMA_ERR_NOT_FOUND: return "no host LAPACK was found";
        case MAGMA_ERR_HOST_ALLOC: return "host memory could not be allocated";
        case MAGMA_ERR_DEVICE_ALLOC: return "device memory could not be allocated";
        case MAGMA_ERR_INVALID_PTR: return "the pointer cannot be freed";
        case MAGMA_ERR_NOT_IMPLEMENTED: return "not implemented";
        case MAGMA_ERR_NAN: return "a NaN was found";
        default: return "an unknown error";
    }
}

void magma_xerbla(const char* routine, magma_int_t position) {
    if (position > 0 && -position > MAGMA_ERR) {
        std::fprintf(stderr, "tandem: %s: argument %d has an illegal value\n", routine, position);
    } else {
        std::fprintf(stderr, "tandem: %s: %s (info = %d)\n", routine, magma_strerror(-position), -position);
    }
}

real_Double_t magma_wtime() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

real_Double_t magma_sync_wtime(magma_queue_t queue) {
    magma_queue_sync(queue);
    return magma_wtime();
}

const char* lapack_trans_const(magma_trans_t trans) { return trans_letters.name(trans); }
const char* lapack_uplo_const(magma_uplo_t uplo) { return uplo_letters.name(uplo); }
const char* lapack_vec_const(magma_vec_t job) { return job_letters.name(job); }
const char* lapack_side_const(magma_side_t side) { return side_letters.name(side); }
const char* lapack_range_const(magma_range_t range) { return range_letters.name(range); }
magma_side_t magma_side_const(char letter) { return side_letters.option(letter); }
magma_range_t magma_range_const(char letter) { return range_letters.option(letter); }
magma_trans_t magma_trans_const(char letter) { return trans_letters.option(letter); }
magma_uplo_t magma_uplo_const(char letter) { return uplo_letters.option(letter); }
magma_vec_t magma_vec_const(char letter) { return job_letters.option(letter); }

// Without a GPU the device is 0 and its queues are idle, so that a program which calls only host drivers still runs.

void magma_getdevices(magma_device_t* devices, magma_int_t capacity, magma_int_t* count) {
    *count = std::clamp(capacity, 0, device_count());
    std::iota(devices, devices + *count, 0);
}

void magma_getdevice(magma_device_t* device) {
    *device = 0;
    if (const int result = tandem_get_device(device); result != TANDEM_ERROR_NO_DEVICE) report(__func__, result);
}

void magma_setdevice(magma_device_t device) {
    if (device != 0 || device_count() > 0) report(__func__, tandem_set_device(device));
}

// MAGMA's queues are ordered with the default stream, and programs lean on that: a cudaMemcpy sees the result of a
// kernel on a queue. Being the default stream keeps that order.
void magma_queue_create(magma_device_t device, magma_queue_t* queue) {
    magma_queue_create_from_cuda(device, nullptr, nullptr, nullptr, queue);
}

void magma_queue_create_from_cuda(magma_device_t device, CUstream_st* stream, void*, void*, magma_queue_t* queue) {
    magma_setdevice(device);
    *queue = new (std::nothrow) magma_queue{device, stream};
    if (*queue == nullptr) magma_xerbla(__func__, -MAGMA_ERR_HOST_ALLOC);
}

void magma_queue_create_v1(magma_queue_t* queue) { magma_queue_create(magma_queue_get_device(nullptr), queue); }

void magma_queue_destroy(magma_queue_t queue) {
    if (kernel_queue == queue) kernel_queue = nullptr;
    delete queue;
}

void magma_queue_sync(magma_queue_t queue) {
    if (device_count() == 0) return;
    const magma_device_t current = magma_queue_get_device(nullptr);
    const bool elsewhere = queue != nullptr && queue->device != current;
    if (elsewhere) magma_setdevice(queue->device);
    report(__func__, tandem_stream_synchronize(magma_queue_get_cuda_stream(queue)));
    if (elsewhere) magma_setdevice(current);
}

void magma_device_sync() {
    magma_queue_sync(kernel_queue);
    magma_queue_sync(nullptr);
}

magma_int_t magma_queue_get_device(magma_queue_t queue) {
    if (queue != nullptr) return queue->device;
    magma_device_t current = 0;
    magma_getdevice(&current);
    return current;
}

CUstream_st* magma_queue_get_cuda_stream(magma_queue_t queue) { return queue != nullptr ? queue->stream : nullptr; }

magma_int_t magmablasSetKernelStream(magma_queue_t queue) {
    kernel_queue = queue;
    return MAGMA_SUCCESS;
}

magma_int_t magmablasGetKernelStream(magma_queue_t* queue) {
    *queue = kernel_queue;
    return MAGMA_SUCCESS;
}

magma_queue_t magmablasGetQueue() { return kernel_queue; }
