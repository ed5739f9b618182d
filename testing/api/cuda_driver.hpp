// What a program's own GPU code would do beside Tandem. It comes from the driver's library, so that the suites need no
// CUDA to build.
#pragma once

#include <dlfcn.h>

#include <cstddef>
#include <stdexcept>
#include <string>

namespace tandem::suites {

// Returns its CUresult. The arguments must have exactly the parameters' sizes.
template <typename... Arguments>
int try_driver(const char* name, Arguments... arguments) {
    static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
    void* const function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr) throw std::runtime_error(std::string("the CUDA driver has no ") + name);
    return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
}

template <typename... Arguments>
void call_driver(const char* name, Arguments... arguments) {
    const int result = try_driver(name, arguments...);
    if (result != 0) throw std::runtime_error(name + (" returned " + std::to_string(result)));
}

// Makes the first GPU's primary context current, as the CUDA runtime does.
inline void start_driver() {
    void* context = nullptr;
    call_driver("cuInit", 0U);
    call_driver("cuDevicePrimaryCtxRetain", &context, 0);
    call_driver("cuCtxSetCurrent", context);
}

struct GpuMemory {
    std::size_t unused = 0;
    std::size_t total = 0;
};

// Other processes count too.
inline GpuMemory gpu_memory() {
    GpuMemory memory;
    call_driver("cuMemGetInfo_v2", &memory.unused, &memory.total);
    return memory;
}

}  // namespace tandem::suites
