// larft's T for a QR leaf, by the block that factored it.
#pragma once

#include "qr/leaf.cuh"

namespace tandem::kernels::qr {

// The recurrence of triangular_factor.cu, with a few rows of T for each warp and a lane for each column. The loop over
// j is cut where it passes from one register of the lanes to the next, so that the register's index is a constant.
// Loads run a step ahead of their use. gram_entry(j, l) is V^H V above its diagonal.
template <typename E, typename Gram>
__device__ void form_t(Gram gram_entry, VectorRef<E> taus, MatrixRef<E> t) {
    const int order = static_cast<int>(t.rows);
    const auto gram_row = [&](int j) {
        Array<E, rows_per_lane> row;
#pragma unroll
        for (int r = 0; r < rows_per_lane; ++r) {
            const int l = lane() + r * warp_size;
            row[r] = l > j && l < order ? gram_entry(j, l) : E{};
        }
        return row;
    };
    Array<E, rows_per_lane> sums[columns_per_warp] = {};
    Array<E, rows_per_lane> next = gram_row(0);
#pragma unroll
    for (int half = 0; half < rows_per_lane; ++half) {
        const int own = lane() + half * warp_size;
        const E own_tau = own < order ? taus[own] : E{};
#pragma unroll 1
        for (int j = half * warp_size; j < min((half + 1) * warp_size, order); ++j) {
            const Array<E, rows_per_lane> gram = next;
            next = gram_row(j + 1);
            const E tau = from_lane(own_tau, j % warp_size);
#pragma unroll
            for (int c = 0; c < columns_per_warp; ++c) {
                const int i = warp() + c * warps;
                const E product = -tau * from_lane(sums[c][half], j % warp_size);
                const E entry = i < j ? product : (i == j ? tau : E{});
#pragma unroll
                for (int r = half; r < rows_per_lane; ++r) add_product(sums[c][r], entry, gram[r]);
                if (lane() == 0 && i < order) t(i, j) = entry;
            }
        }
    }
}

}  // namespace tandem::kernels::qr
