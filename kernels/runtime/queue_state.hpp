#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "device/queue.hpp"
#include "device/runtime.hpp"
#include "runtime/check.hpp"
#include "runtime/cublas_handle.hpp"

namespace tandem::device {

struct Queue::State {
    struct Destroy {
        void operator()(cudaStream_t handle) const { kernels::succeeded(cudaStreamDestroy(handle)); }
        void operator()(std::byte* memory) const { release(memory); }
    };

    cudaStream_t stream = nullptr;
    std::unique_ptr<CUstream_st, Destroy> owned_stream;
    DriverContext context;  // of an owned stream
    bool yields = false;    // to all other queues, as a bulk one does

    // Urgent and bulk queues alone have these. Our kernels and cuBLAS's take turns in the scratch, in stream order.
    std::unique_ptr<std::byte, Destroy> scratch;  // laid out as scratch.hpp says
    int scratch_users = 0;                        // while there are any, a product gets only what lies behind theirs
    std::shared_ptr<kernels::SharedHandle> cublas;
    std::unique_ptr<std::byte, Destroy> emulation_workspace;  // from the first request on
};

}  // namespace tandem::device
