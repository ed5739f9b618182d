// What launches and copies need to know about a device.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace tandem::kernels {

struct Gpu {
    int multiprocessors = 0;
    int cache_bytes = 0;             // L2
    std::size_t max_pitch = 0;       // of a two-dimensional copy
    bool overlaps_launches = false;  // the code that it runs has programmatic dependent launch: see launch.cuh
    int shared_bytes = 0;            // the most that a block can ask for
    bool has_wide_fp64_mma = false;  // that code has sm_90's large shapes, and the GPU is quick at them
    bool sums_in_double = false;     // the GPU itself has FP64 tensor cores that outrun its FP32 units
};

// The calling thread's current device. Cheap after a thread's first call on that device.
const Gpu& current_gpu();

// Before we start any context: one that is there already is the program's.
void note_earlier_contexts();

// Loads a kernel on the current device, and so finds out which of our images it runs, if any.
cudaError_t probe_kernel_image(cudaFuncAttributes& image);

}  // namespace tandem::kernels
