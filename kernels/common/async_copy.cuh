#pragma once

namespace tandem::kernels {

#if __CUDA_ARCH__ >= 800
// Starts a copy from global to shared memory, which reads nothing and writes zero if the entry is not wanted.
// __pipeline_memcpy_async can fill with zeros too, but branches where that is decided at run time.
template <typename E>
__device__ void request_entry(E& target, const E& source, bool wanted) {
    static_assert(sizeof(E) == 8);
    const auto address = static_cast<unsigned>(__cvta_generic_to_shared(&target));
    asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;" ::"r"(address), "l"(&source), "r"(wanted ? 8 : 0)
                 : "memory");
}
#endif

}  // namespace tandem::kernels
