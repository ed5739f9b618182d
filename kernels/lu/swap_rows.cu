// Row interchanges, as one gather for each batch of swaps. A swapped element costs a whole memory sector, and that
// traffic bounds the speed.
//
// A batch of k swaps names at most 2k rows. The first kernel gives each a thread, which undoes the swaps to find where
// the row's final content starts. In the second a block takes a few columns at a time: each thread reads its row's
// source into registers, and after one barrier writes it to the target.
//
// Scattered accesses clog a multiprocessor for every block on it. So the gather fills a few multiprocessors, which
// nearly saturate memory, and leaves the others to other queues.
#include "common/element.cuh"
#include "common/launch.cuh"
#include "device/operations.hpp"
#include "runtime/scratch.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

// Nothing moves if the two rows are the same.
struct alignas(16) Move {
    Index source;
    Index target;
};

struct Swaps {
    VectorRef<const Pivot> pivots;
    Index first_row;
    Index matrix_rows;
    bool forward;
};

__global__ void __launch_bounds__(tuning::swap_trace_threads) trace_swaps(const Swaps swaps, Move* moves) {
    __shared__ Index partners[tuning::swap_batch];
    const int count = static_cast<int>(swaps.pivots.size);
    await_earlier_kernels();
    for (int i = threadIdx.x; i < count; i += blockDim.x) {
        const Index partner = Index{swaps.pivots[i]} - 1;
        partners[i] = partner >= 0 && partner < swaps.matrix_rows ? partner : swaps.first_row + i;
    }
    __syncthreads();  // every thread traces all the swaps

    // The first `count` moves fill the batch's own rows, and the others its partners.
    const int move = blockIdx.x * blockDim.x + threadIdx.x;
    if (move >= 2 * count) return;
    const int swap = move - count;
    const Index target = swap < 0 ? swaps.first_row + move : partners[swap];
    bool repeated = swap >= 0 && target >= swaps.first_row && target < swaps.first_row + count;

    Index source = target;
#pragma unroll 8
    for (int step = 0; step < count; ++step) {
        const int i = swaps.forward ? count - 1 - step : step;
        const Index row = swaps.first_row + i;
        const Index partner = partners[i];
        repeated |= i < swap && partner == target;
        source = source == row ? partner : (source == partner ? row : source);
    }
    moves[move] = {repeated ? target : source, target};
}

template <typename E>
constexpr int columns_per_block = tuning::swap_bytes_per_thread / sizeof(E);

template <typename E>
__global__ void __launch_bounds__(2 * tuning::swap_batch) gather_rows(const MatrixRef<E> a, const Move* moves) {
    await_earlier_kernels();
    const Move move = moves[threadIdx.x];
    constexpr int width = columns_per_block<E>;
    for (Index left = Index{blockIdx.x} * width; left < a.cols; left += Index{gridDim.x} * width) {
        const Index columns = move.source == move.target ? 0 : a.cols - left;
        E values[width];
#pragma unroll
        for (int c = 0; c < width; ++c) values[c] = c < columns ? a(move.source, left + c) : E{};
        __syncthreads();  // one thread's target is another's source
#pragma unroll
        for (int c = 0; c < width; ++c) {
            if (c < columns) a(move.target, left + c) = values[c];
        }
    }
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::swap_rows(Queue& queue, DeviceMatrix<T> a, Index first_row, DeviceVectorIn<Pivot> pivots,
                       Direction direction) {
    using namespace kernels;
    if (a.empty() || pivots.size <= 0) return;
    const bool forward = direction == Direction::forward;
    const Scratch scratch(queue, 2 * tuning::swap_batch * sizeof(Move));

    for (Index done = 0; done < pivots.size; done += tuning::swap_batch) {
        const Index count = std::min<Index>(tuning::swap_batch, pivots.size - done);
        const Index begin = forward ? done : pivots.size - done - count;
        const Swaps swaps{
            {pivots({begin, begin + count}).data, count, pivots.stride}, first_row + begin, a.rows, forward};
        const int moves = static_cast<int>(2 * count);
        launch(queue, {ceil_div(moves, tuning::swap_trace_threads), tuning::swap_trace_threads}, trace_swaps, swaps,
               scratch.data<Move>());
        const Index most_blocks = ceil_div(current_gpu().multiprocessors, tuning::swap_multiprocessor_divisor) *
                                  (2 * tuning::swap_batch / round_up(moves, warp_size));
        launch(queue, {std::min(ceil_div(a.cols, columns_per_block<Element<T>>), most_blocks), moves},
               gather_rows<Element<T>>, to_kernel(a), scratch.data<Move>());
    }
}

#define TANDEM_INSTANTIATE(T) \
    template void device::swap_rows<T>(Queue&, DeviceMatrix<T>, Index, DeviceVectorIn<Pivot>, Direction);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
