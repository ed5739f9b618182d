// An LU leaf of any height, with a launch for each column. Memory bandwidth bounds it, so the leaf should be narrow.
//
// The rows are dealt out cyclically to the threads. A thread eliminates the previous column from each of its rows, and
// keeps the largest of their entries in the next column. The block that finishes last picks the pivot and swaps the
// rows, so no block waits for another.
#include "common/divisor.cuh"
#include "common/pivot_search.cuh"
#include "lu/leaf.cuh"
#include "tuning.hpp"

namespace tandem::kernels {
namespace {

constexpr int threads = tuning::lu_tall_threads;
constexpr int widest = tuning::lu_tall_leaf_columns;

template <typename E>
__device__ void eliminate(MatrixRef<E> a, Index i, int j, Divisor<E> pivot) {
    E row[widest];
#pragma unroll
    for (int c = 0; c < widest; ++c) row[c] = j + c < a.cols ? a(i, j + c) : E{};
    const E multiplier = a(i, j) = pivot.divide(row[0]);
#pragma unroll
    for (int c = 1; c < widest; ++c) {
        if (j + c >= a.cols) break;
        add_product(row[c], -multiplier, a(j, j + c));
        a(i, j + c) = row[c];
    }
}

__device__ bool is_best_of_block(const PivotKey& key) {
    __shared__ PivotKey of_warps[threads / warp_size];
    return best_lane_of_block(key, of_warps) == threadIdx.x % warp_size;
}

// Eliminates column j - 1 and brings up the pivot of column j, where these exist.
template <typename E>
__global__ void __launch_bounds__(threads)
    advance_column(const Leaf<E> leaf, int j, Ticket* ticket, PivotKey* of_blocks) {
    await_earlier_kernels();
    const auto previous = Divisor<E>::of_pivot(j > 0 ? leaf.a(j - 1, j - 1) : E{});
    PivotKey best{};
    for (Index i = j + blockIdx.y * threads + threadIdx.x; i < leaf.a.rows; i += gridDim.y * threads) {
        if (j > 0) eliminate(leaf.a, i, j - 1, previous);
        if (j == leaf.a.cols) continue;
        if (const PivotKey key = PivotKey::of(leaf.a(i, j), i, i); key.beats(best)) best = key;
    }
    if (j == leaf.a.cols) return;
    if (is_best_of_block(best)) of_blocks[blockIdx.y] = best;
    if (!arrives_last(ticket)) return;

    __shared__ unsigned partner;
    for (int block = threadIdx.x; block < gridDim.y; block += threads) {
        if (of_blocks[block].beats(best)) best = of_blocks[block];
    }
    if (is_best_of_block(best)) leaf.set_pivot(j, partner = best.position);
    __syncthreads();  // every thread needs the pivot's row
    for (Index c = threadIdx.x; c < leaf.panel.cols; c += threads) {
        const E displaced = leaf.panel(j, c);
        leaf.panel(j, c) = leaf.panel(partner, c);
        leaf.panel(partner, c) = displaced;
    }
}

}  // namespace

template <typename E>
void factor_tall_leaf(device::Queue& queue, const Leaf<E>& leaf) {
    const Index blocks = tuning::lu_tall_blocks_per_multiprocessor * current_gpu().multiprocessors;
    const Scratch scratch(queue, blocks * sizeof(PivotKey));
    for (int j = 0; j <= leaf.a.cols; ++j) {
        launch(queue, {1, threads, blocks}, advance_column<E>, leaf, j, scratch.tickets(), scratch.data<PivotKey>());
    }
}

#define TANDEM_INSTANTIATE(T) template void factor_tall_leaf(device::Queue&, const Leaf<Element<T>>&);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem::kernels
