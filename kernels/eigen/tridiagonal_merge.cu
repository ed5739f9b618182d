// Divide and conquer for the tridiagonal eigenproblem. Each kernel serves all leaves or all merges of a level, and
// reads the merges' sizes after deflation on the device.
//
//   leaves        a warp for each, a lane for each row        the latency of a chain of rotations
//   deflation     a block for each merge                      the latency of a dozen dependent passes
//   roots, z      a part of a warp for each, over the poles   arithmetic: a reciprocal for each pair
//   coordinates   a warp for each column                      the same, and writing them
//   gathering,    a thread for each row and batch of columns  memory
//   assembly
#include "common/block_collectives.cuh"
#include "common/element.cuh"
#include "common/merge_grids.cuh"
#include "device/tridiagonal.hpp"
#include "device/tridiagonal/leaf.hpp"
#include "device/tridiagonal/rank_one.hpp"
#include "device/tridiagonal/secular.hpp"
#include "device/tridiagonal/vectors.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

using tridiagonal::Merges;

constexpr int threads = tuning::merge_threads;

template <typename R>
__global__ void __launch_bounds__(warp_size)
    leaf_rows(const VectorRef<const R> d, const VectorRef<const R> e, const Index piece, const tridiagonal::Ties ties,
              R* values, tridiagonal::Tear<R>* tears, const MatrixRef<R> vectors) {
    static_assert(tridiagonal::widest_leaf <= warp_size);
    const Index begin = blockIdx.x * piece;
    const int size = static_cast<int>(min(piece, d.size - begin));
    await_earlier_kernels();
    if (threadIdx.x < size) tridiagonal::solve_leaf_row(d, e, begin, size, threadIdx.x, ties, values, tears, vectors);
}

template <typename R>
__global__ void __launch_bounds__(tuning::deflation_threads)
    deflate_merges(const Merges<R> merges, const tridiagonal::Tear<R>* tears, const tridiagonal::Ties ties,
                   const MatrixRef<const R> vectors) {
    await_earlier_kernels();
    tridiagonal::deflate_merge(BlockCollectives<tuning::deflation_threads>{}, merges[blockIdx.x], tears, ties, vectors);
}

template <typename R>
__global__ void __launch_bounds__(threads) find_roots(const Merges<R> merges, const int lane_count) {
    const Lanes lanes(lane_count);
    await_earlier_kernels();
    if (lanes.task() >= merges.order) return;
    const auto merge = merges.with_row(lanes.task());
    tridiagonal::find_root(lanes, merge, static_cast<int>(lanes.task() - merge.begin));
}

template <typename R>
__global__ void __launch_bounds__(threads) refit_and_place(const Merges<R> merges, const int lane_count) {
    const Lanes lanes(lane_count);
    await_earlier_kernels();
    if (lanes.task() >= merges.order) return;
    const auto merge = merges.with_row(lanes.task());
    const int i = static_cast<int>(lanes.task() - merge.begin);
    tridiagonal::refit_component(lanes, merge, i);
    tridiagonal::place_value(lanes, merge, i);
}

template <typename R>
__global__ void __launch_bounds__(threads)
    gather_rows(const Merges<R> merges, const MatrixRef<const R> vectors, const MatrixRef<R> basis) {
    const Index row = Index{blockIdx.x} * threads + threadIdx.x;
    await_earlier_kernels();
    if (row < merges.order) tridiagonal::gather_row(merges.with_row(row), row, blockIdx.y, vectors, basis);
}

template <typename R>
__global__ void __launch_bounds__(threads)
    form_columns(const Merges<R> merges, const Index first, const MatrixRef<R> coordinates) {
    const Lanes lanes(warp_size);
    const auto width = static_cast<unsigned>(coordinates.cols);
    const auto task = static_cast<unsigned>(lanes.task());
    await_earlier_kernels();
    if (task / width * 2 * merges.piece >= merges.order) return;
    tridiagonal::form_column(lanes, merges[task / width], first, first + task % width, coordinates);
}

template <typename R>
__global__ void __launch_bounds__(threads)
    assemble_rows(const Merges<R> merges, const Index first, const MatrixRef<const R> products,
                  const MatrixRef<const R> basis, const MatrixRef<R> vectors) {
    const Index row = Index{blockIdx.x} * threads + threadIdx.x;
    await_earlier_kernels();
    if (row >= merges.order) return;
    tridiagonal::assemble_row(merges.with_row(row), row, blockIdx.y, first, products, basis, vectors);
}

Grid by_rows(Index rows, Index cols) {
    return {ceil_div(rows, threads), threads, ceil_div(cols, tridiagonal::row_batch)};
}

}  // namespace
}  // namespace kernels

template <std::floating_point R>
void device::solve_leaves(Queue& queue, const Level<R>& level, const Couplings<R>& couplings, DeviceVectorIn<R> d,
                          DeviceVectorIn<R> e, DeviceMatrix<R> vectors) {
    using namespace kernels;
    launch(queue, {ceil_div(d.size, level.piece), warp_size}, leaf_rows<R>, to_kernel(d), to_kernel(e), level.piece,
           couplings.ties, level.values.data, couplings.tears.data, to_kernel(vectors));
}

template <std::floating_point R>
void device::deflate(Queue& queue, const Level<R>& level, const Couplings<R>& couplings, DeviceMatrixIn<R> vectors) {
    using namespace kernels;
    launch(queue, {level.merges(), tuning::deflation_threads}, deflate_merges<R>, merges_of(level),
           couplings.tears.data, couplings.ties, to_kernel(vectors));
}

template <std::floating_point R>
void device::solve_secular(Queue& queue, const Level<R>& level) {
    using namespace kernels;
    const int lanes = lanes_for_each_root(level);
    const Grid grid{ceil_div(level.order() * lanes, threads), threads};
    launch(queue, grid, find_roots<R>, merges_of(level), lanes);
    launch(queue, grid, refit_and_place<R>, merges_of(level), lanes);
}

template <std::floating_point R>
void device::gather_basis(Queue& queue, const Level<R>& level, DeviceMatrixIn<R> vectors, DeviceMatrix<R> basis) {
    using namespace kernels;
    launch(queue, by_rows(basis.rows, basis.cols), gather_rows<R>, merges_of(level), to_kernel(vectors),
           to_kernel(basis));
}

template <std::floating_point R>
void device::form_coordinates(Queue& queue, const Level<R>& level, Range wanted, DeviceMatrix<R> coordinates) {
    using namespace kernels;
    launch(queue, {ceil_div(level.merges() * wanted.size() * warp_size, threads), threads}, form_columns<R>,
           merges_of(level), wanted.begin, to_kernel(coordinates));
}

template <std::floating_point R>
void device::assemble_vectors(Queue& queue, const Level<R>& level, Range wanted, DeviceMatrixIn<R> products,
                              DeviceMatrixIn<R> basis, DeviceMatrix<R> vectors) {
    using namespace kernels;
    launch(queue, by_rows(vectors.rows, wanted.size()), assemble_rows<R>, merges_of(level), wanted.begin,
           to_kernel(products), to_kernel(basis), to_kernel(vectors));
}

namespace device {

#define TANDEM_INSTANTIATE(R)                                                                                         \
    template void solve_leaves<R>(Queue&, const Level<R>&, const Couplings<R>&, DeviceVectorIn<R>, DeviceVectorIn<R>, \
                                  DeviceMatrix<R>);                                                                   \
    template void deflate<R>(Queue&, const Level<R>&, const Couplings<R>&, DeviceMatrixIn<R>);                        \
    template void solve_secular<R>(Queue&, const Level<R>&);                                                          \
    template void gather_basis<R>(Queue&, const Level<R>&, DeviceMatrixIn<R>, DeviceMatrix<R>);                       \
    template void form_coordinates<R>(Queue&, const Level<R>&, Range, DeviceMatrix<R>);                               \
    template void assemble_vectors<R>(Queue&, const Level<R>&, Range, DeviceMatrixIn<R>, DeviceMatrixIn<R>,           \
                                      DeviceMatrix<R>);
TANDEM_INSTANTIATE(float)
TANDEM_INSTANTIATE(double)

}  // namespace device
}  // namespace tandem
