// Rows of a QR leaf in a block's registers, laid out as leaf.cuh says.
#pragma once

#include "qr/leaf.cuh"

namespace tandem::kernels::qr {

inline constexpr int patch_depth = tuning::qr_patch_rows / warp_size;

static_assert(tuning::qr_patch_rows >= widest);

// The row of this block's strip in which column j meets the diagonal, negative if that is above the strip.
__device__ inline int diagonal(int j) { return blockIdx.x == 0 ? j : -1; }

// V(i, l), from what geqrf leaves there.
template <typename E>
__device__ E expanded(E entry, int i, int l) {
    return i > diagonal(l) ? entry : from_real<E>(i == diagonal(l) ? 1 : 0);
}

// A thread's share of 32 `depth` rows, from `top` down. Entries outside the strip are zero.
template <typename E, int depth = patch_depth>
struct Patch {
    // visit(i, l, entry) for the entries inside the strip.
    template <typename Visit>
    __device__ void for_each(MatrixRef<E> strip, Visit visit) {
#pragma unroll
        for (int c = 0; c < columns_per_warp; ++c) {
#pragma unroll
            for (int r = 0; r < depth; ++r) {
                if (row(r) < static_cast<int>(strip.rows) && column(c) < static_cast<int>(strip.cols)) {
                    visit(row(r), column(c), entries[c][r]);
                }
            }
        }
    }

    __device__ void load(MatrixRef<E> strip) {
        for_each(strip, [&](int i, int l, E& entry) { entry = strip(i, l); });
    }

    __device__ int row(int r) const { return top + lane() + r * warp_size; }
    __device__ static int column(int c) { return warp() + c * warps; }

    // Whether any of the block's threads holds something for a reflector to remove.
    __device__ bool has_tail(MatrixRef<E> strip, RealOf<E> negligible) {
        const auto counts = [=](RealOf<E> part) { return !(fabs(part) <= negligible); };
        bool found = false;
        for_each(strip, [&](int i, int l, E entry) {
            found |=
                (i >= diagonal(l) && counts(imaginary_part(entry))) || (i > diagonal(l) && counts(real_part(entry)));
        });
        return __syncthreads_or(found);
    }

    int top = 0;
    Array<E, depth> entries[columns_per_warp] = {};
};

}  // namespace tandem::kernels::qr
