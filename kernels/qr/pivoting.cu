// device/pivoting.hpp. The arithmetic is in device/pivoting/search.hpp.
//
// The steps run in a cooperative grid with a thread for each column. A step costs one all-gather of the blocks' best
// bids and a few trips to the L2 cache, whose latency bounds it. One block nominates the candidates. The norms take a
// block for each column, and the copies and the swaps a thread for each row.
#include "common/block_collectives.cuh"
#include "common/grid_collectives.cuh"
#include "common/scaled_sum.cuh"
#include "common/warp.cuh"
#include "device/pivoting.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

using pivoting::Bid;
using pivoting::Search;

constexpr int pass_threads = tuning::pass_threads;
constexpr int group_threads = round_up(pivoting::groups, warp_size);

template <Scalar T>
Search<Element<T>> view_of(const device::PivotSearch<T>& search) {
    return {search.columns.data, search.candidates.data, to_kernel(search.products),
            to_kernel(search.r), search.swaps.data,      search.status.data,
            search.first};
}

template <typename E>
__global__ void __launch_bounds__(pass_threads)
    measure_columns(const MatrixRef<const E> a, const VectorRef<const RealOf<E>> largest, const Search<E> search) {
    using R = RealOf<E>;
    __shared__ R shared[pass_threads];
    const Index j = blockIdx.x;
    await_earlier_kernels();
    const int exponent = exponent_of(largest[j]);
    const R scale = two_to_the<R>(-exponent);
    R sum = 0;
#pragma unroll 4
    for (Index i = threadIdx.x; i < a.rows; i += pass_threads) sum += pivoting::square_of(a(i, j) * scale);
    sum = sum_across_block(sum, 1, shared);
    if (threadIdx.x == 0) search.begin(j, sqrt(sum) * two_to_the<R>(exponent));
}

template <typename E>
__global__ void __launch_bounds__(group_threads) nominate(const Search<E> search) {
    __shared__ Bid winners[pivoting::groups];
    await_earlier_kernels();
    search.nominate(BlockCollectives<group_threads>(), winners);
}

template <typename E>
__global__ void __launch_bounds__(pass_threads)
    copy_candidates(const MatrixRef<const E> a, const Search<E> search, const MatrixRef<E> c) {
    const Index i = Index{blockIdx.x} * pass_threads + threadIdx.x;
    await_earlier_kernels();
    if (i < c.rows) c(i, blockIdx.y) = search.candidate_entry(a, i, blockIdx.y);
}

// The best of all the threads' bids, which every thread gets.
__device__ Bid best_in_grid(const GridCollectives<Bid>& grid, int round, Bid own) {
    __shared__ Bid shared[tuning::pivot_threads];
    __shared__ Bid of_block;
    own = sum_across_block(own, 1, shared);
    if (threadIdx.x == 0) of_block = own;
    __syncwarp();  // the first warp sends it
    const Bid* const bids = grid.all_gather(round, of_block, warp() == 0);
    Bid best = Bid::none();
#pragma unroll 4
    for (int block = lane(); block < gridDim.x; block += warp_size) best = best + bids[block];
    return sum_of_run(best, warp_size);
}

// The all-gather's barrier shows the pivot's column to the other threads. It also keeps the status from changing before
// every block has read it.
template <typename E>
__global__ void __launch_bounds__(tuning::pivot_threads, 1) take_steps(const Search<E> search, Bid* const buffers) {
    GridCollectives<Bid>::Shared nothing;
    const GridCollectives<Bid> grid(nothing, buffers);
    const Index first = Index{blockIdx.x} * tuning::pivot_threads + threadIdx.x;
    const Index stride = Index{gridDim.x} * tuning::pivot_threads;
    for (int k = search.status->pivots;; ++k) {
        Bid own = Bid::none();
        for (Index j = first; j < search.r.rows; j += stride) own = own + search.bid(j, k);
        const Bid best = best_in_grid(grid, k, own);
        if (const pivoting::Next next = search.judge(best, k); next != pivoting::Next::step) {
            if (first == 0) *search.status = {k, next == pivoting::Next::end};
            return;
        }
        for (Index j = first; j < search.r.rows; j += stride)
            search.template step<tuning::pivot_loads_in_flight>(j, best, k);
    }
}

template <typename E>
__global__ void __launch_bounds__(tuning::column_swap_threads)
    swap_in_rows(const MatrixRef<E> a, const Index first, const VectorRef<const Pivot> swaps) {
    const Index i = Index{blockIdx.x} * tuning::column_swap_threads + threadIdx.x;
    await_earlier_kernels();
    if (i >= a.rows) return;
    for (Index j = 0; j < swaps.size; ++j) {
        const Index other = swaps[j] - 1;
        if (other == first + j) continue;
        const E displaced = a(i, first + j);
        a(i, first + j) = a(i, other);
        a(i, other) = displaced;
    }
}

}  // namespace
}  // namespace kernels

namespace device {

using namespace kernels;

template <Scalar T>
void begin_pivot_search(Queue& queue, DeviceMatrixIn<T> a, DeviceVectorIn<Real<T>> largest,
                        const PivotSearch<T>& search) {
    launch(queue, {a.cols, pass_threads}, measure_columns<Element<T>>, to_kernel(a), to_kernel(largest),
           view_of(search));
}

template <Scalar T>
void nominate_pivots(Queue& queue, DeviceMatrixIn<T> a, const PivotSearch<T>& search, DeviceMatrix<T> c) {
    launch(queue, {1, group_threads}, nominate<Element<T>>, view_of(search));
    launch(queue, {ceil_div(c.rows, pass_threads), pass_threads, c.cols}, copy_candidates<Element<T>>, to_kernel(a),
           view_of(search), to_kernel(c));
}

template <Scalar T>
void choose_pivots(Queue& queue, const PivotSearch<T>& search) {
    const Index blocks = std::min<Index>(ceil_div(search.r.rows, tuning::pivot_threads), current_gpu().multiprocessors);
    const Scratch scratch(queue, 2 * blocks * sizeof(Bid));
    launch(queue, Grid::resident(Residence::cooperative, blocks, tuning::pivot_threads), take_steps<Element<T>>,
           view_of(search), scratch.data<Bid>());
}

template <Scalar T>
void swap_columns(Queue& queue, DeviceMatrix<T> a, Index first, DeviceVectorIn<Pivot> swaps) {
    if (a.empty() || swaps.size == 0) return;
    launch(queue, {ceil_div(a.rows, tuning::column_swap_threads), tuning::column_swap_threads},
           swap_in_rows<Element<T>>, to_kernel(a), first, {swaps.data, swaps.size, swaps.stride});
}

#define TANDEM_INSTANTIATE(T)                                                                                       \
    template void begin_pivot_search<T>(Queue&, DeviceMatrixIn<T>, DeviceVectorIn<Real<T>>, const PivotSearch<T>&); \
    template void nominate_pivots<T>(Queue&, DeviceMatrixIn<T>, const PivotSearch<T>&, DeviceMatrix<T>);            \
    template void choose_pivots<T>(Queue&, const PivotSearch<T>&);                                                  \
    template void swap_columns<T>(Queue&, DeviceMatrix<T>, Index, DeviceVectorIn<Pivot>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace device
}  // namespace tandem
