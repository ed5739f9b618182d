#pragma once

#include "common/launch.cuh"

namespace tandem::kernels {

// Before a launch that may take more than 48 KiB. All threads share the limit, so it must not depend on the call.
template <typename Kernel>
void allow_shared_bytes(Kernel kernel, std::size_t bytes) {
    check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, static_cast<int>(bytes)),
          "asking for shared memory");
}

}  // namespace tandem::kernels
