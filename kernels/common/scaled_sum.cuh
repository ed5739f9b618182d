// Sums that carry a power of two apart from their value, so that norms and dot products of any scale stay in range.
#pragma once

#include <limits>

#include "common/element.cuh"

namespace tandem::kernels {

// Both 2^e and 2^-e are normal numbers for |e| up to this.
template <typename R>
inline constexpr int exponent_limit = std::numeric_limits<R>::max_exponent - 2;

// 2^e, or zero if that is subnormal.
template <typename R>
__device__ R two_to_the(int e) {
    const int biased = max(e + exponent_limit<R> + 1, 0);
    if constexpr (std::is_same_v<R, float>) {
        return __int_as_float(biased << 23);
    } else {
        return __hiloint2double(biased << 20, 0);
    }
}

// The exponent of x's larger part, kept within the limit.
template <typename E>
__device__ int exponent_of(E x) {
    constexpr int limit = exponent_limit<RealOf<E>>;
    if constexpr (std::is_same_v<E, float>) {
        return min(max((__float_as_int(x) >> 23 & 0xff) - limit - 1, -limit), limit);
    } else if constexpr (std::is_same_v<E, double>) {
        return min(max((__double2hiint(x) >> 20 & 0x7ff) - limit - 1, -limit), limit);
    } else {
        return max(exponent_of(x.re), exponent_of(x.im));
    }
}

// value 2^exponent. A sum of squares has twice the exponent of its terms.
template <typename E>
struct ScaledSum {
    E value;
    int exponent;

    __device__ static ScaledSum zero() { return {E{}, -2 * exponent_limit<RealOf<E>>}; }
};

template <typename E, int count>
__device__ ScaledSum<E> total(const ScaledSum<E> (&parts)[count]) {
    auto sum = ScaledSum<E>::zero();
#pragma unroll
    for (const ScaledSum<E>& part : parts) sum.exponent = max(sum.exponent, part.exponent);
#pragma unroll
    for (const ScaledSum<E>& part : parts) {
        sum.value = sum.value + part.value * two_to_the<RealOf<E>>(part.exponent - sum.exponent);
    }
    return sum;
}

}  // namespace tandem::kernels
