// A cuBLAS handle allocates a workspace of its own, 64 MiB on an H100, whether or not it is given another. So all the
// queues of a GPU take turns with one handle. Each brings its scratch as the workspace, since cuBLAS repeats its bits
// only if no two streams share one.
#pragma once

#include <cublas_v2.h>

#include <memory>
#include <mutex>

#include "device/queue.hpp"

namespace tandem::kernels {

struct SharedHandle;

// The current context's. It outlasts its queues, since its end waits for the whole context and spoils any capture.
std::shared_ptr<SharedHandle> share_cublas_handle();
void release_idle_cublas_handles();

// The handle, set to a queue for as long as this object lives.
class HandleTurn {
public:
    explicit HandleTurn(device::Queue& queue);

    operator cublasHandle_t() const { return handle_; }

private:
    std::unique_lock<std::mutex> lock_;
    cublasHandle_t handle_ = nullptr;
};

}  // namespace tandem::kernels
