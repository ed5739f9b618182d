#include "runtime/cublas_handle.hpp"

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <map>
#include <string_view>

#include "core/error.hpp"
#include "core/lifetime.hpp"
#include "runtime/queue_state.hpp"
#include "runtime/scratch.hpp"

namespace tandem::kernels {

struct SharedHandle {
    struct Destroy {
        device::DriverContext context = device::current_context();
        void operator()(cublasHandle_t ended) const {
            if (device::is_alive(context)) cublasDestroy(ended);
        }
    };

    std::mutex mutex;
    std::unique_ptr<cublasContext, Destroy> handle{nullptr, Destroy{}};
};

namespace {

struct Handles {
    std::mutex mutex;
    std::map<std::uint64_t, std::shared_ptr<SharedHandle>> by_context;
};

// These variables make cuBLAS's default mode round to TF32 or emulate. The pedantic mode ignores them, but is slower.
bool environment_alters_arithmetic() {
    const auto names = {"NVIDIA_TF32_OVERRIDE", "CUBLAS_EMULATE_SINGLE_PRECISION", "CUBLAS_EMULATE_DOUBLE_PRECISION"};
    return std::any_of(names.begin(), names.end(), [](const char* name) {
        const char* value = std::getenv(name);
        return value != nullptr && std::string_view(value) != "0";
    });
}

std::shared_ptr<SharedHandle> create_handle() {
    constexpr const char* action = "starting cuBLAS";
    auto shared = std::make_shared<SharedHandle>();
    cublasHandle_t handle = nullptr;
    const cublasStatus_t status = cublasCreate(&handle);
    if (status == CUBLAS_STATUS_ALLOC_FAILED) throw Error(TANDEM_ERROR_DEVICE_MEMORY, "the GPU has no room for cuBLAS");
    check(status, action);
    shared->handle.reset(handle);
    check(cublasSetAtomicsMode(handle, CUBLAS_ATOMICS_NOT_ALLOWED), action);
    check(cublasSetMathMode(handle, environment_alters_arithmetic() ? CUBLAS_PEDANTIC_MATH : CUBLAS_DEFAULT_MATH),
          action);
    return shared;
}

}  // namespace

std::shared_ptr<SharedHandle> share_cublas_handle() {
    auto& handles = per_process<Handles>();
    const std::lock_guard lock(handles.mutex);
    std::shared_ptr<SharedHandle>& shared = handles.by_context[device::current_context().id];
    if (!shared) shared = create_handle();
    return shared;
}

void release_idle_cublas_handles() {
    auto& handles = per_process<Handles>();
    const std::lock_guard lock(handles.mutex);
    std::erase_if(handles.by_context, [](const auto& entry) { return entry.second.use_count() <= 1; });
}

HandleTurn::HandleTurn(device::Queue& queue) {
    constexpr const char* action = "giving cuBLAS a stream";
    const device::Queue::State& state = queue.state();
    const std::span<std::byte> workspace = product_workspace(queue);
    lock_ = std::unique_lock(state.cublas->mutex);
    handle_ = state.cublas->handle.get();
    check(cublasSetStream(handle_, state.stream), action);  // also resets the workspace
    check(cublasSetWorkspace(handle_, workspace.data(), workspace.size()), action);
}

}  // namespace tandem::kernels
