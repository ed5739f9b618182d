// What the two kernels for a QR leaf share: in both, the warps of a block take the columns in turn.
#pragma once

#include "common/pack.cuh"
#include "common/reduce.cuh"
#include "device/qr_leaf.hpp"
#include "tuning.hpp"

namespace tandem::kernels::qr {

inline constexpr int widest = device::widest_qr_leaf;
inline constexpr int warps = tuning::qr_warps;
inline constexpr int threads = warps * warp_size;
inline constexpr int columns_per_warp = widest / warps;
inline constexpr int rows_per_lane = widest / warp_size;  // of a square

__device__ inline int lane() { return threadIdx.x % warp_size; }
__device__ inline int warp() { return threadIdx.x / warp_size; }

template <typename E>
__device__ RealOf<E> squared(E x) {
    if constexpr (std::is_floating_point_v<E>) {
        return x * x;
    } else {
        return x.re * x.re + x.im * x.im;
    }
}

// |x|^2 must neither overflow nor underflow.
template <typename E>
__device__ E reciprocal(E x) {
    if constexpr (std::is_floating_point_v<E>) {
        return 1 / x;
    } else {
        return conj(x) * (1 / squared(x));
    }
}

}  // namespace tandem::kernels::qr
