// Checked calls, owners and type mappings for the peers.
#pragma once

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusolverDn.h>

#include <memory>
#include <string>
#include <utility>

#include "programs/peers/peers.hpp"
#include "support/api.hpp"

namespace tandem::programs {

using support::pick;

inline void check(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
}

inline void check(cublasStatus_t status) {
    if (status != CUBLAS_STATUS_SUCCESS)
        throw std::runtime_error(std::string("cuBLAS: ") + cublasGetStatusString(status));
}

inline void check(cusolverStatus_t status) {
    if (status != CUSOLVER_STATUS_SUCCESS) throw std::runtime_error("cuSOLVER: status " + std::to_string(status));
}

// A handle from create(&handle), which `destroy` releases.
template <typename Object, typename Status>
std::shared_ptr<Object> make_handle(Status (*create)(Object**), Status (*destroy)(Object*)) {
    Object* handle = nullptr;
    check(create(&handle));
    return {handle, destroy};
}

// For the calls that have no 64-bit form.
inline int narrow(Index value) {
    if (!std::in_range<int>(value)) throw std::runtime_error("a size is too large for cuBLAS or cuSOLVER");
    return static_cast<int>(value);
}

template <Scalar T>
using Native = decltype(pick<T>(float(), double(), cuComplex(), cuDoubleComplex()));

template <Scalar T>
Native<T>* native(T* pointer) {
    return reinterpret_cast<Native<T>*>(pointer);
}

template <Scalar T>
const Native<T>* native(const T* pointer) {
    return reinterpret_cast<const Native<T>*>(pointer);
}

inline cublasFillMode_t fill_mode(char uplo) { return uplo == 'U' ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER; }

template <Scalar T>
std::unique_ptr<Cusolver<T>> make_cusolver();
template <Scalar T>
std::unique_ptr<Cublas<T>> make_cublas();

}  // namespace tandem::programs
