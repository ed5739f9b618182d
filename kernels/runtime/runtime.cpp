#include "device/runtime.hpp"

#include <algorithm>
#include <string>

#include "core/error.hpp"
#include "runtime/check.hpp"
#include "runtime/emulation.hpp"
#include "runtime/gpu.hpp"
#include "tuning.hpp"

namespace tandem {
namespace {

using kernels::check;
using kernels::succeeded;

int attribute(cudaDeviceAttr which, int device) {
    int value = 0;
    check(cudaDeviceGetAttribute(&value, which, device), "querying the GPU");
    return value;
}

// As 75 for 7.5.
int compute_capability(int device) {
    return 10 * attribute(cudaDevAttrComputeCapabilityMajor, device) +
           attribute(cudaDevAttrComputeCapabilityMinor, device);
}

// Single-precision multiply-adds that one multiprocessor does in a cycle.
int fp32_lanes(int capability) { return capability <= 80 ? 64 : 128; }

// Only these have double-precision tensor cores that outrun their plain units, by a factor of two.
bool has_fp64_tensor_cores(int capability) { return capability == 80 || capability == 90; }

void* unless_exhausted(cudaError_t status, void* memory, const char* action) {
    if (succeeded(status)) return memory;
    if (status != cudaErrorMemoryAllocation) check(status, action);
    return nullptr;
}

}  // namespace

const kernels::Gpu& kernels::current_gpu() {
    thread_local int known_device = -1;
    thread_local Gpu gpu;
    if (const int current = device::current_device(); current != known_device) {
        cudaFuncAttributes image{};
        check(probe_kernel_image(image), "loading the kernels");
        gpu = {attribute(cudaDevAttrMultiProcessorCount, current),
               attribute(cudaDevAttrL2CacheSize, current),
               static_cast<std::size_t>(attribute(cudaDevAttrMaxPitch, current)),
               image.ptxVersion >= 90,
               attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, current),
               image.ptxVersion >= 90 && has_fp64_tensor_cores(compute_capability(current)),
               has_fp64_tensor_cores(compute_capability(current))};
        known_device = current;
    }
    return gpu;
}

namespace device {

void start(const host::Lapack& (* /*host_lapack*/)()) {
    int count = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&count); !succeeded(status)) {
        throw Error(TANDEM_ERROR_NO_DEVICE, status == cudaErrorInsufficientDriver
                                                ? "the NVIDIA driver is missing, or older than this build's CUDA"
                                                : cudaGetErrorString(status));
    }
    if (count == 0) throw Error(TANDEM_ERROR_NO_DEVICE, "CUDA finds no GPU");

    kernels::note_earlier_contexts();
    const KeptContext kept;
    const OutsideCapture outside_capture;

    // A GPU that is full now may have room later.
    cudaFuncAttributes image{};
    const cudaError_t status = kernels::probe_kernel_image(image);
    if (succeeded(status) || status == cudaErrorMemoryAllocation) return;
    const int capability = compute_capability(current_device());
    throw Error(TANDEM_ERROR_NO_DEVICE, "this build's kernels cannot run on the GPU (sm_" + std::to_string(capability) +
                                            "): " + cudaGetErrorString(status));
}

int device_count() {
    int count = 0;
    check(cudaGetDeviceCount(&count), "counting the GPUs");
    return count;
}

int current_device() {
    int device = 0;
    check(cudaGetDevice(&device), "finding the current GPU");
    return device;
}

Attributes attributes(int device) {
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, device), "querying the GPU");
    const int capability = compute_capability(device);
    const double hertz = 1e3 * attribute(cudaDevAttrClockRate, device);
    const double fp32 = 2 * hertz * fp32_lanes(capability) * properties.multiProcessorCount;
    const double fp64 = fp32 / attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio, device);
    const double emulated = hertz * kernels::emulated_flops_per_cycle(capability) * properties.multiProcessorCount;
    const KeptContext kept;  // the probe binds one
    const OutsideCapture outside_capture;
    // Machine code runs only on GPUs of its own major version.
    cudaFuncAttributes image{};
    const bool runs_ptx = succeeded(kernels::probe_kernel_image(image)) &&
                          image.ptxVersion / 10 != compute_capability(current_device()) / 10;
    return {
        properties.name, properties.totalGlobalMem, fp32, has_fp64_tensor_cores(capability) ? 2 * fp64 : fp64, emulated,
        runs_ptx};
}

Location locate(const void* address) {
    const KeptContext kept;
    cudaPointerAttributes pointer{};
    const cudaError_t status = cudaPointerGetAttributes(&pointer, address);
    if (!succeeded(status) && status == cudaErrorInvalidValue) return {};
    check(status, "locating a pointer");
    switch (pointer.type) {
        case cudaMemoryTypeHost: return {MemoryKind::pinned};
        case cudaMemoryTypeDevice: return {MemoryKind::device, pointer.device};
        case cudaMemoryTypeManaged: return {MemoryKind::managed, pointer.device};
        default: return {};
    }
}

void* allocate(std::size_t bytes) {
    void* memory = nullptr;
    const cudaError_t status = cudaMalloc(&memory, bytes);
    return unless_exhausted(status, memory, "allocating device memory");
}

std::size_t free_bytes() {
    std::size_t free = 0;
    std::size_t total = 0;
    const cudaError_t status = cudaMemGetInfo(&free, &total);
    if (!succeeded(status) && status == cudaErrorMemoryAllocation) return 0;  // not even room for a context
    check(status, "asking for the GPU's free memory");
    return free - std::min(free, kernels::tuning::room_for_code);
}

void* allocate_workspace(std::size_t bytes) { return bytes < free_bytes() ? allocate(bytes) : nullptr; }

// The system refuses to lock pages under several error codes, and the caller can do without in every case.
void* allocate_pinned(std::size_t bytes) {
    const KeptContext kept;
    void* memory = nullptr;
    return succeeded(cudaHostAlloc(&memory, bytes, cudaHostAllocPortable)) ? memory : nullptr;
}

void release(void* memory) noexcept { succeeded(cudaFree(memory)); }

void release_pinned(void* memory) noexcept {
    const KeptContext kept;
    succeeded(cudaFreeHost(memory));
}

}  // namespace device
}  // namespace tandem
