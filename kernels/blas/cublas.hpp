// Our arguments as cuBLAS takes them.
#pragma once

#include <tuple>

#include "core/error.hpp"
#include "core/matrix.hpp"
#include "device/emulation.hpp"
#include "runtime/queue_state.hpp"
#include "tuning.hpp"

namespace tandem::device {

// For one call, as its first argument.
inline kernels::HandleTurn cublas(Queue& queue) { return kernels::HandleTurn(queue); }

// Only gemm is emulated, so it should then get nearly all of a rank-k update.
template <Scalar T>
bool is_halved_for_emulation(const Queue& queue, DeviceMatrix<T> c, Index depth) {
    return c.rows > kernels::tuning::herk_tile && is_emulated(queue.emulation(), c, depth);
}

inline cublasOperation_t to_cublas(Op op) {
    if (op == Op::none) return CUBLAS_OP_N;
    return op == Op::transpose ? CUBLAS_OP_T : CUBLAS_OP_C;
}

template <Scalar T>
using CublasScalar = std::tuple_element_t<precision_index<T>, std::tuple<float, double, cuComplex, cuDoubleComplex>>;

template <Scalar T>
auto to_cublas(T* data) {
    return reinterpret_cast<CublasScalar<T>*>(data);
}

template <Scalar T>
auto to_cublas(const T* data) {
    return reinterpret_cast<const CublasScalar<T>*>(data);
}

// A copy, because cuBLAS's complex types are more strictly aligned than the standard ones.
template <Scalar T>
CublasScalar<T> cublas_value(T x) {
    if constexpr (is_complex<T>) {
        return {x.real(), x.imag()};
    } else {
        return x;
    }
}

// Of four routines in the order s, d, c, z, the one for T.
template <Scalar T>
auto routine_for(auto... routines) {
    return std::get<precision_index<T>>(std::tuple(routines...));
}

}  // namespace tandem::device
