// CUDA's runtime hides its contexts, so these few calls go to the driver. The runtime has loaded it.
#include <cuda.h>
#include <dlfcn.h>

#include <optional>

#include "core/error.hpp"
#include "core/lifetime.hpp"
#include "device/runtime.hpp"
#include "runtime/check.hpp"

namespace tandem::device {
namespace {

struct Driver {
    void* library = dlopen("libcuda.so.1", RTLD_LAZY);

#define TANDEM_FROM_DRIVER(name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(dlsym(library, #name))
    TANDEM_FROM_DRIVER(cuCtxGetCurrent);
    TANDEM_FROM_DRIVER(cuCtxSetCurrent);
    TANDEM_FROM_DRIVER(cuCtxGetId);
#undef TANDEM_FROM_DRIVER
};

const Driver& driver() { return per_process<Driver>(); }

// A device's primary context keeps its handle through a reset, and comes back with a new id.
std::optional<DriverContext> living(CUcontext handle) {
    unsigned long long id = 0;
    if (handle == nullptr || driver().cuCtxGetId(handle, &id) != CUDA_SUCCESS) return std::nullopt;
    return DriverContext{handle, id};
}

std::optional<DriverContext> living_current() {
    CUcontext handle = nullptr;
    return driver().cuCtxGetCurrent(&handle) == CUDA_SUCCESS ? living(handle) : std::nullopt;
}

}  // namespace

DriverContext current_context() {
    if (const auto context = living_current()) return *context;
    select_device(current_device());
    if (const auto context = living_current()) return *context;
    throw Error(TANDEM_ERROR_DEVICE_FAILED, "CUDA gives this thread no context");
}

void select_context(const DriverContext& context) {
    if (driver().cuCtxSetCurrent(static_cast<CUcontext>(context.handle)) != CUDA_SUCCESS)
        throw Error(TANDEM_ERROR_DEVICE_FAILED, "selecting a CUDA context failed");
}

bool is_alive(const DriverContext& context) noexcept {
    return living(static_cast<CUcontext>(context.handle)) == context;
}

OutsideCapture::OutsideCapture() {
    cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
    if (kernels::succeeded(cudaThreadExchangeStreamCaptureMode(&mode))) previous_mode_ = mode;
}

OutsideCapture::~OutsideCapture() {
    auto mode = static_cast<cudaStreamCaptureMode>(previous_mode_);
    kernels::succeeded(cudaThreadExchangeStreamCaptureMode(&mode));
}

}  // namespace tandem::device
