// The shape of the blocks that complete a QR leaf. Warp w holds the columns w, w + 16, and so on, and lane l holds the
// rows l, l + 32, and so on.
#pragma once

#include "common/arithmetic.cuh"
#include "common/warp.cuh"
#include "device/qr_leaf.hpp"
#include "tuning.hpp"

namespace tandem::kernels::qr {

inline constexpr int widest = device::widest_qr_leaf;
inline constexpr int warps = tuning::qr_warps;
inline constexpr int threads = warps * warp_size;
inline constexpr int columns_per_warp = widest / warps;
inline constexpr int rows_per_lane = widest / warp_size;  // of a square

}  // namespace tandem::kernels::qr
