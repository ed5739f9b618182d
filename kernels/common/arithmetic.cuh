// Squares and reciprocals without any scaling. The caller keeps |x|^2 from overflow and underflow.
#pragma once

#include "common/element.cuh"

namespace tandem::kernels {

template <typename E>
__device__ RealOf<E> squared(E x) {
    if constexpr (std::is_floating_point_v<E>) {
        return x * x;
    } else {
        return x.re * x.re + x.im * x.im;
    }
}

template <typename E>
__device__ E reciprocal(E x) {
    if constexpr (std::is_floating_point_v<E>) {
        return 1 / x;
    } else {
        return conj(x) * (1 / squared(x));
    }
}

}  // namespace tandem::kernels
