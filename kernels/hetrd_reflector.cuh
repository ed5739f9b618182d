// larfg for a column whose tail is known by its scaled norm alone.
#pragma once

#include "qr_leaf.cuh"
#include "scaled_sum.cuh"

namespace tandem::kernels::hetrd {

using qr::lane;
using qr::squared;
using qr::warp;

// The reflector's vector is v = (1, sigma x), where x is the tail in units of 2^exponent.
template <typename E>
struct Reflector {
    using R = RealOf<E>;

    E tau;
    E sigma;
    R beta;
    int exponent;

    // `square` is the tail's squared norm, in the units of its largest entry.
    __device__ static Reflector of(E alpha, ScaledSum<R> square) {
        const int exponent = square.exponent / 2;
        if (square.value == 0 && imaginary_part(alpha) == 0) return {E{}, E{}, real_part(alpha), exponent};

        const int common = max(exponent, exponent_of(alpha));
        const R to_common = two_to_the<R>(exponent - common);
        const E head = alpha * two_to_the<R>(-common);
        const R beta = -copysign(sqrt(squared(head) + square.value * to_common * to_common), real_part(head));
        const E pivot = head + from_real<E>(-beta);
        return {-pivot * (1 / beta), qr::reciprocal(pivot) * to_common, beta * two_to_the<R>(common), exponent};
    }

    __device__ E tail(E entry) const { return sigma * (entry * two_to_the<R>(-exponent)); }
};

}  // namespace tandem::kernels::hetrd
