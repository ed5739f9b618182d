// CUDA's runtime hides its contexts, so these few calls go to the driver.
//
// The first launch of each kernel, ours or cuBLAS's, waits for all the work in its context, and so does every cudaFree.
// cuBLAS has too many kernels to load ahead. So beside a program that uses CUDA, calls on host matrices get a context
// of their own. That costs memory, and alone they take the primary context, which the program may want later.
#include <atomic>
#include <map>
#include <mutex>

#include "core/error.hpp"
#include "core/lifetime.hpp"
#include "core/signals.hpp"
#include "device/runtime.hpp"
#include "runtime/check.hpp"
#include "runtime/driver.hpp"
#include "runtime/gpu.hpp"
#include "tuning.hpp"

namespace tandem::device {
namespace {

using kernels::check;
using kernels::driver;

// A device's primary context keeps its handle through a reset, and comes back with a new id. In between it has none.
DriverContext identified(void* handle) {
    unsigned long long id = 0;
    const bool alive = handle != nullptr && driver().cuCtxGetId(static_cast<CUcontext>(handle), &id) == CUDA_SUCCESS;
    return {handle, alive ? id : DriverContext::no_id};
}

struct PrimaryState {
    explicit PrimaryState(int ordinal) {
        check(driver().cuDeviceGet(&device, ordinal), "finding a GPU");
        check(driver().cuDevicePrimaryCtxGetState(device, &flags, &active), "querying a GPU's context");
    }

    CUdevice device = 0;
    unsigned flags = 0;
    int active = 0;
};

std::atomic<bool> program_uses_cuda = false;
thread_local DriverContext selected_by_us;

// The contexts of one device that calls on host matrices may take.
class Candidates {
public:
    DriverContext choose(int device) {
        if (is_alive(own_)) return own_;
        if (!is_alive(primary_)) start_primary(device);
        if (program_uses_cuda && !own_refused_) try_to_start_own(device);
        return is_alive(own_) ? own_ : primary_;
    }

private:
    void start_primary(int device) {
        const SignalsBlocked blocked;
        CUcontext handle = nullptr;
        check(driver().cuDevicePrimaryCtxRetain(&handle, PrimaryState(device).device), "starting CUDA's context");
        primary_ = identified(handle);
    }

    // A GPU in exclusive mode may refuse a second context. The flags say how the program likes its threads to wait.
    void try_to_start_own(int device) {
        const KeptContext kept;
        bind_context(primary_);
        const OutsideCapture outside_capture;
        if (free_bytes() < kernels::tuning::room_for_own_context) return;
        const SignalsBlocked blocked;
        const PrimaryState primary(device);
        CUcontext handle = nullptr;
        bind_context({});  // or the new one would be pushed on top of it
        own_refused_ =
            driver().cuCtxCreate_v2(&handle, primary.flags & CU_CTX_SCHED_MASK, primary.device) != CUDA_SUCCESS;
        if (!own_refused_) own_ = identified(handle);
    }

    DriverContext primary_;
    DriverContext own_;
    bool own_refused_ = false;
};

struct CandidatesByDevice {
    std::mutex mutex;
    std::map<int, Candidates> of;
};

}  // namespace

void select_device(int device) {
    const SignalsBlocked blocked;  // a new context starts threads
    kernels::check(cudaSetDevice(device), "selecting a GPU");
    selected_by_us = bound_context();
}

DriverContext bound_context() noexcept {
    CUcontext handle = nullptr;
    driver().cuCtxGetCurrent(&handle);
    return identified(handle);
}

void bind_context(const DriverContext& context) noexcept {
    driver().cuCtxSetCurrent(static_cast<CUcontext>(context.handle));
}

bool is_alive(const DriverContext& context) noexcept {
    return context.id != DriverContext::no_id && identified(context.handle) == context;
}

DriverContext current_context() {
    if (const DriverContext bound = bound_context(); bound.id != DriverContext::no_id) return bound;
    select_device(current_device());
    return bound_context();
}

// Those calls leave no context bound to their thread, so one that is there shows that the program has used CUDA.
DriverContext context_for_host_matrices(int device) {
    if (const DriverContext bound = bound_context(); bound.handle != nullptr && bound != selected_by_us)
        program_uses_cuda = true;
    auto& candidates = per_process<CandidatesByDevice>();
    const std::lock_guard lock(candidates.mutex);
    return candidates.of[device].choose(device);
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

void tandem::kernels::note_earlier_contexts() {
    for (int gpu = 0; gpu < device::device_count(); ++gpu) {
        if (device::PrimaryState(gpu).active != 0) device::program_uses_cuda = true;
    }
}
