#pragma once

#include <limits>

#include "common/arithmetic.cuh"

namespace tandem::kernels {

// Division by d, as (x scale) (1 / (d scale)). The scale is a power of two that brings d near 1, so
// nothing overflows or underflows unless the quotient does, even if d is subnormal.
template <typename E>
struct Divisor {
    using R = RealOf<E>;
    R scale;
    E inverse;

    __device__ static Divisor of(E d) {
        constexpr int limit = std::numeric_limits<R>::max_exponent - 2;
        int exponent = 0;
        frexp(fmax(fabs(real_part(d)), fabs(imaginary_part(d))), &exponent);
        const R scale = ldexp(R{1}, max(-limit, min(-exponent, limit)));
        return {scale, reciprocal(d * scale)};
    }

    // Quicker, and as safe for an x that is not much larger than d. Zero divides like one.
    __device__ static Divisor of_pivot(E d) {
        constexpr R moderate = 0x1p60;  // its square is a normal number in either precision
        const R size = fabs(real_part(d)) + fabs(imaginary_part(d));
        if (size > 1 / moderate && size < moderate) return {1, reciprocal(d)};
        return of(size == 0 ? from_real<E>(1) : d);
    }

    __device__ E divide(E x) const { return x * scale * inverse; }
};

}  // namespace tandem::kernels
