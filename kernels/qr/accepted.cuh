// Puts an accepted proposal into a block's strip of a QR leaf. The top square comes from the proposal, and the rows
// below it are A M. A warp takes a fragment's height of rows through registers, with M in shared memory.
#pragma once

#include "common/fragment.cuh"
#include "qr/strips.cuh"

namespace tandem::kernels::qr {

// M's triangle of factors. It lives in shared memory.
template <typename E>
class Multiplier {
public:
    static constexpr int side = fragment_columns;
    static constexpr int across = widest / side;

    // The whole block calls this, and a barrier must follow.
    template <int block_threads>
    __device__ void load(MatrixRef<const E> m) {
        static_assert(widest * side % block_threads == 0);
        const int i = threadIdx.x % widest;
#pragma unroll 1
        for (int first = 0; first < side; first += block_threads / widest) {
            const int right = first + threadIdx.x / widest;
            Array<E, across> row;
#pragma unroll
            for (int c = 0; c < across; ++c) row[c] = max(i, c * side + right) < m.rows ? m(i, c * side + right) : E{};
#pragma unroll
            for (int c = 0; c < across; ++c) {
                if (i / side <= c) at(i / side, c).set(i % side, right, row[c]);
            }
        }
    }

    __device__ Factor<E>& at(int k, int c) { return factors_[c * (c + 1) / 2 + k]; }

private:
    Factor<E> factors_[across * (across + 1) / 2];
};

// The block's strip of a leaf.
template <typename E>
__device__ MatrixRef<E> strip_of(MatrixRef<E> whole, Index strip_rows) {
    const Index first = blockIdx.x * strip_rows;
    return {whole.data + first, min(strip_rows, whole.rows - first), whole.cols, whole.ld};
}

// For a strip that the warps take at once. A warp reads all that it needs before it writes, since a load behind a store
// would wait for memory anew. So the proposal's top square takes the place of A's in the fragments, and their products
// go unused.
template <int block_threads, typename E>
__device__ void multiply_into_place(MatrixRef<const E> top, MatrixRef<const E> m, MatrixRef<E> a, MatrixRef<E> v,
                                    Multiplier<E>& multiplier) {
    using R = RealOf<E>;
    constexpr int side = Multiplier<E>::side;
    constexpr int across = Multiplier<E>::across;
    const int first = warp() * fragment_rows<E>;
    const int top_rows = blockIdx.x == 0 ? static_cast<int>(a.cols) : 0;
    StoredFragment<E> entries[across];
#pragma unroll
    for (int k = 0; k < across; ++k) {
        for_each_entry<E>([&](int down, int right, int h, int e) {
            const int i = first + down;
            const int l = k * side + right;
            const E* const source = i < top_rows ? &top(i, l) : &a(i, l);
            entries[k].set(h, e, i < a.rows && l < a.cols ? *source : E{});
        });
    }
    multiplier.template load<block_threads>(m);
    __syncthreads();  // every warp needs all of M
    if (first >= a.rows) return;
#pragma unroll
    for (int c = 0; c < across; ++c) {
        if (c * side >= a.cols) break;
        Fragment<R> sum{};
#pragma unroll
        for (int k = 0; k <= c; ++k) add_product(sum, entries[k].template widened<R>(), multiplier.at(k, c));
        for_each_entry<E>([&](int down, int right, int h, int e) {
            const int i = first + down;
            const int l = c * side + right;
            if (i >= a.rows || l >= a.cols) return;
            const E entry = i < top_rows ? entry_of<E>(entries[c].template widened<R>(), h, e) : entry_of<E>(sum, h, e);
            a(i, l) = entry;
            v(i, l) = expanded(entry, i, l);
        });
    }
}

// For a taller strip, whose product gemm has left in V.
template <typename E>
__device__ void copy_into_place(MatrixRef<const E> top, MatrixRef<E> a, MatrixRef<E> v) {
    const int top_rows = blockIdx.x == 0 ? static_cast<int>(a.cols) : 0;
#pragma unroll 1
    for (int first = 0; first < a.rows; first += tuning::qr_patch_rows) {
        Patch<E> patch{first};
        patch.for_each(a, [&](int i, int l, E& entry) { entry = i < top_rows ? top(i, l) : v(i, l); });
        patch.for_each(a, [&](int i, int l, E entry) {
            a(i, l) = entry;
            if (i < top_rows) v(i, l) = expanded(entry, i, l);
        });
    }
}

}  // namespace tandem::kernels::qr
