#include "runtime/check.hpp"

#include <string>

#include "core/error.hpp"

namespace tandem::kernels {
namespace {

Error failure(bool out_of_memory, const char* action, const char* cause) {
    return {out_of_memory ? TANDEM_ERROR_DEVICE_MEMORY : TANDEM_ERROR_DEVICE_FAILED,
            std::string(action) + " failed: " + cause};
}

}  // namespace

void check(cudaError_t status, const char* action) {
    if (!succeeded(status)) throw failure(status == cudaErrorMemoryAllocation, action, cudaGetErrorString(status));
}

void check(cublasStatus_t status, const char* action) {
    if (status != CUBLAS_STATUS_SUCCESS) throw failure(false, action, cublasGetStatusString(status));
}

void check_underway(cudaError_t status, const char* action) {
    if (!succeeded(status)) throw failure(false, action, cudaGetErrorString(status));
}

bool succeeded(cudaError_t status) noexcept {
    if (status != cudaSuccess) cudaGetLastError();
    return status == cudaSuccess;
}

}  // namespace tandem::kernels
