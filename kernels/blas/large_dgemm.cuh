#pragma once

#include "blas/tiling.cuh"

namespace tandem::kernels::gemm_tile {

using PairsOfTiles = Tiling<double, 4, 8, 1>;  // 128 x 128, for two blocks

// Whether the kernel can form this product. It needs the depth to fill its ring, a beta of 0 or 1, and sides below
// 2^30.
bool fits_large_tiles(const Product<double>& p);

void launch_large_tiles(device::Queue& queue, Op op_a, Op op_b, const Product<double>& p);

}  // namespace tandem::kernels::gemm_tile
