// The calls for which Tandem goes to CUDA's driver. The runtime has loaded it.
#pragma once

#include <cuda.h>
#include <dlfcn.h>

#include "core/lifetime.hpp"
#include "runtime/check.hpp"

namespace tandem::kernels {

struct Driver {
    void* library = dlopen("libcuda.so.1", RTLD_LAZY);

#define TANDEM_FROM_DRIVER(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(dlsym(library, #name))
    TANDEM_FROM_DRIVER(cuCtxGetCurrent);
    TANDEM_FROM_DRIVER(cuCtxSetCurrent);
    TANDEM_FROM_DRIVER(cuCtxGetId);
    TANDEM_FROM_DRIVER(cuDeviceGet);
    TANDEM_FROM_DRIVER(cuDevicePrimaryCtxGetState);
    TANDEM_FROM_DRIVER(cuDevicePrimaryCtxRetain);
    TANDEM_FROM_DRIVER(cuFuncSetAttribute);
    TANDEM_FROM_DRIVER(cuTensorMapEncodeTiled);
#undef TANDEM_FROM_DRIVER

    // Every driver has this version, which CUDA 13's header no longer declares.
    using Create = CUresult (*)(CUcontext*, unsigned flags, CUdevice);
    Create cuCtxCreate_v2 = reinterpret_cast<Create>(dlsym(library, "cuCtxCreate_v2"));
};

inline const Driver& driver() { return per_process<Driver>(); }

// The runtime's codes have the driver's numbers.
inline void check(CUresult result, const char* action) { check(static_cast<cudaError_t>(result), action); }

}  // namespace tandem::kernels
