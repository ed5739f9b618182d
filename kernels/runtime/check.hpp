// Failed CUDA and cuBLAS calls become exceptions. `action` continues "... failed".
#pragma once

#include <cublas_v2.h>
#include <cuda_runtime_api.h>

namespace tandem::kernels {

void check(cudaError_t status, const char* action);
void check(cublasStatus_t status, const char* action);  // always as under way

// For work that may follow a write to the caller's data. A shortage is then no call for a retry, but a failure.
void check_underway(cudaError_t status, const char* action);

// For a failure that is an answer, or that nobody can be told of: keeps a later call from finding it.
bool succeeded(cudaError_t status) noexcept;

}  // namespace tandem::kernels
