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

// The hardware's estimates, which have about 20 bits and take no branch. Subnormal numbers count as zero.
template <typename R>
__device__ R rough_inverse_root(R x) {
    if constexpr (std::is_same_v<R, float>) {
        asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
    } else {
        asm("rsqrt.approx.ftz.f64 %0, %0;" : "+d"(x));
    }
    return x;
}

template <typename E>
__device__ E rough_reciprocal(E x) {
    if constexpr (std::is_same_v<E, float>) {
        asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
    } else if constexpr (std::is_same_v<E, double>) {
        asm("rcp.approx.ftz.f64 %0, %0;" : "+d"(x));
    } else {
        x = conj(x) * rough_reciprocal(squared(x));
    }
    return x;
}

}  // namespace tandem::kernels
