// Divide and conquer for the bidiagonal SVD. The kernels map onto the GPU as those of eigen/tridiagonal_merge.cu do,
// and are bound by the same things. That file's kernels also gather the bases and assemble the vectors.
#include "common/block_collectives.cuh"
#include "common/element.cuh"
#include "common/merge_grids.cuh"
#include "device/bidiagonal.hpp"
#include "device/bidiagonal/leaf.hpp"
#include "device/bidiagonal/roots.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

using bidiagonal::TwoSided;
using tridiagonal::Merges;

constexpr int threads = tuning::merge_threads;

template <typename R>
__global__ void __launch_bounds__(warp_size)
    bidiagonal_leaf_rows(const VectorRef<const R> d, const VectorRef<const R> e, const Index piece, R* values,
                         const MatrixRef<R> u, const MatrixRef<R> v) {
    const Index begin = blockIdx.x * piece;
    const int size = static_cast<int>(min(piece, d.size - begin));
    await_earlier_kernels();
    if (threadIdx.x < size) bidiagonal::solve_leaf_row(d, e, begin, size, threadIdx.x, values, u, v);
}

template <typename R>
__global__ void __launch_bounds__(tuning::deflation_threads)
    deflate_bidiagonal_merges(const Merges<R> merges, const TwoSided<R> sides, const VectorRef<const R> d,
                              const VectorRef<const R> e, const MatrixRef<const R> v) {
    await_earlier_kernels();
    bidiagonal::deflate_merge(BlockCollectives<tuning::deflation_threads>{}, merges[blockIdx.x], sides, d, e, v);
}

template <typename R>
__global__ void __launch_bounds__(threads) find_singular_values(const Merges<R> merges, const int lane_count) {
    const Lanes lanes(lane_count);
    await_earlier_kernels();
    if (lanes.task() >= merges.order) return;
    const auto merge = merges.with_row(lanes.task());
    bidiagonal::find_root(lanes, merge, static_cast<int>(lanes.task() - merge.begin));
}

template <typename R>
__global__ void __launch_bounds__(threads)
    refit_and_place_singular_values(const Merges<R> merges, const TwoSided<R> sides, const int lane_count) {
    const Lanes lanes(lane_count);
    await_earlier_kernels();
    if (lanes.task() >= merges.order) return;
    const auto merge = merges.with_row(lanes.task());
    const int i = static_cast<int>(lanes.task() - merge.begin);
    tridiagonal::refit_component(lanes, merge, i);
    bidiagonal::place_value(lanes, merge, sides, i);
}

template <typename R>
__global__ void __launch_bounds__(threads)
    form_singular_columns(const Merges<R> merges, const TwoSided<R> sides, const Side side, const Index first,
                          const MatrixRef<R> coordinates) {
    const Lanes lanes(warp_size);
    const auto width = static_cast<unsigned>(coordinates.cols);
    const auto task = static_cast<unsigned>(lanes.task());
    await_earlier_kernels();
    if (task / width * 2 * merges.piece >= merges.order) return;
    bidiagonal::form_column(lanes, merges[task / width], sides, side, first, first + task % width, coordinates);
}

template <typename R>
TwoSided<R> pointers_of(const device::TwoSided<R>& sides) {
    return {sides.left_moves.data, sides.diagonal.data, sides.sources.data};
}

}  // namespace
}  // namespace kernels

template <std::floating_point R>
void device::solve_bidiagonal_leaves(Queue& queue, const Level<R>& level, DeviceVectorIn<R> d, DeviceVectorIn<R> e,
                                     DeviceMatrix<R> u, DeviceMatrix<R> v) {
    using namespace kernels;
    launch(queue, {ceil_div(d.size, level.piece), warp_size}, bidiagonal_leaf_rows<R>, to_kernel(d), to_kernel(e),
           level.piece, level.values.data, to_kernel(u), to_kernel(v));
}

template <std::floating_point R>
void device::deflate_bidiagonal(Queue& queue, const Level<R>& level, const TwoSided<R>& sides, DeviceVectorIn<R> d,
                                DeviceVectorIn<R> e, DeviceMatrixIn<R> v) {
    using namespace kernels;
    launch(queue, {level.merges(), tuning::deflation_threads}, deflate_bidiagonal_merges<R>, merges_of(level),
           pointers_of(sides), to_kernel(d), to_kernel(e), to_kernel(v));
}

template <std::floating_point R>
void device::solve_secular_in_squares(Queue& queue, const Level<R>& level, const TwoSided<R>& sides) {
    using namespace kernels;
    const int lanes = lanes_for_each_root(level);
    const Grid grid{ceil_div(level.order() * lanes, threads), threads};
    launch(queue, grid, find_singular_values<R>, merges_of(level), lanes);
    launch(queue, grid, refit_and_place_singular_values<R>, merges_of(level), pointers_of(sides), lanes);
}

template <std::floating_point R>
void device::form_singular_coordinates(Queue& queue, const Level<R>& level, const TwoSided<R>& sides, Side side,
                                       Range wanted, DeviceMatrix<R> coordinates) {
    using namespace kernels;
    launch(queue, {ceil_div(level.merges() * wanted.size() * warp_size, threads), threads}, form_singular_columns<R>,
           merges_of(level), pointers_of(sides), side, wanted.begin, to_kernel(coordinates));
}

namespace device {

#define TANDEM_INSTANTIATE(R)                                                                               \
    template void solve_bidiagonal_leaves<R>(Queue&, const Level<R>&, DeviceVectorIn<R>, DeviceVectorIn<R>, \
                                             DeviceMatrix<R>, DeviceMatrix<R>);                             \
    template void deflate_bidiagonal<R>(Queue&, const Level<R>&, const TwoSided<R>&, DeviceVectorIn<R>,     \
                                        DeviceVectorIn<R>, DeviceMatrixIn<R>);                              \
    template void solve_secular_in_squares<R>(Queue&, const Level<R>&, const TwoSided<R>&);                 \
    template void form_singular_coordinates<R>(Queue&, const Level<R>&, const TwoSided<R>&, Side, Range,    \
                                               DeviceMatrix<R>);
TANDEM_INSTANTIATE(float)
TANDEM_INSTANTIATE(double)

}  // namespace device
}  // namespace tandem
