// What a kernel must be allowed before its launch.
#pragma once

#include "common/launch.cuh"
#include "runtime/driver.hpp"

namespace tandem::kernels {

// For the current context alone. cudaFuncSetAttribute loads the kernel into the program's context too, and so waits for
// the program's own work.
template <typename... Parameters>
void set_attribute(void (*kernel)(Parameters...), CUfunction_attribute attribute, int value, const char* action) {
    cudaFunction_t function = nullptr;
    check(cudaGetFuncBySymbol(&function, reinterpret_cast<const void*>(kernel)), action);
    check(driver().cuFuncSetAttribute(function, attribute, value), action);
}

// Before a launch that may take more than 48 KiB. All threads share the limit, so it must not depend on the call.
template <typename... Parameters>
void allow_shared_bytes(void (*kernel)(Parameters...), std::size_t bytes) {
    set_attribute(kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, static_cast<int>(bytes),
                  "asking for shared memory");
}

// Of more than eight blocks.
template <typename... Parameters>
void allow_large_clusters(void (*kernel)(Parameters...)) {
    set_attribute(kernel, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1, "asking for large clusters");
}

}  // namespace tandem::kernels
