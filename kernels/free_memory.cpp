#include "check.hpp"
#include "device/runtime.hpp"

std::size_t tandem::device::free_bytes() {
    std::size_t free = 0;
    std::size_t total = 0;
    const cudaError_t status = cudaMemGetInfo(&free, &total);
    if (!kernels::succeeded(status) && status == cudaErrorMemoryAllocation) return 0;  // not even room for a context
    kernels::check(status, "asking for the GPU's free memory");
    return free;
}
