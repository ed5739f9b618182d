// Our own dgemm, and where it is quicker than cuBLAS's: in large products (large_dgemm.cu), in triangles, and for
// columns that do not start and end on 16 bytes, on which cuBLAS loses a third of its rate.
//
// A smaller product's shape chooses the size of its tiles (gemm_tile.cuh). Where those are too few for the GPU, the
// depth is cut into layers, whose results a second kernel adds up in a fixed order. That has a thread for each entry,
// and the latency of its loads bounds it.
#include "blas/dgemm.hpp"
#include "blas/gemm_tile.cuh"
#include "blas/large_dgemm.cuh"
#include "common/batched_sum.cuh"
#include "runtime/scratch.hpp"

namespace tandem::kernels {
namespace {

using namespace gemm_tile;

template <int down, int across, int resident>
struct RealTiles : Tiling<double, down, across, resident> {
#if __CUDA_ARCH__ >= 900
    template <Op op_a, Op op_b>
    static __device__ void multiply(const Product<double>& p, Place tile) {
        const auto itself = [](double x) { return x; };
        Sums<RealTiles> sums;
        walk<RealTiles, op_a, op_b>(p, tile, [&](const auto& fragments) { sums.add(fragments, itself, itself); });
        store<RealTiles>(
            p, tile, [&](int x, int y, int e, double old, bool) { return p.alpha * sums.at[x][y][e] + p.beta * old; });
    }
#endif
};

using NarrowTiles = RealTiles<2, 2, 4>;  // 64 x 32, which hide the most latency
using SquareTiles = RealTiles<2, 4, 3>;  // 64 x 64

// What product_workspace() has at least.
constexpr Index room_for_layers = (tuning::queue_bytes - tuning::scratch_bytes) / sizeof(double);

// Enough for a block on each multiprocessor, and for more of them while the layers stay deep.
Index count_layers(Index rows, Index cols, Index depth, Part part) {
    if (part != Part::all) return 1;
    const Index tiles = SquareTiles::count(rows, cols);
    const Index multiprocessors = current_gpu().multiprocessors;
    const Index deep = std::min(SquareTiles::resident * multiprocessors / tiles, depth / tuning::dgemm_deep_layer);
    const Index most =
        std::min({tuning::dgemm_most_layers, depth / tuning::dgemm_shallow_layer, room_for_layers / (rows * cols)});
    return std::max<Index>(std::min(std::max(multiprocessors / tiles, deep), most), 1);
}

// C = alpha (the sum of the layers, which lie end to end and have no gaps) + beta C.
__global__ void __launch_bounds__(threads) add_layers(const double* layers, const int count, const Product<double> p) {
    const auto size = static_cast<int>(p.c.rows * p.c.cols);
    const auto rows = static_cast<int>(p.c.rows);
    const int entry = blockIdx.x * threads + threadIdx.x;
    await_earlier_kernels();
    if (entry >= size) return;
    double sum = 0;
    add_in_batches<tuning::dgemm_layers_in_flight>(sum, 0, count, 1, [&](int l) { return layers[entry + l * size]; });
    double& c = p.c(entry % rows, entry / rows);
    c = p.beta == 0 ? p.alpha * sum : p.alpha * sum + p.beta * c;
}

void launch_layers(device::Queue& queue, Op op_a, Op op_b, const Product<double>& p, Index most_layers) {
    const Index depth = round_up(ceil_div(p.depth, most_layers), slice_depth);
    const Index layers = ceil_div(p.depth, depth);
    auto* const room = reinterpret_cast<double*>(product_workspace(queue).data());
    const MatrixRef<double> first{room, p.c.rows, p.c.cols, p.c.rows};
    launch_tiles<SquareTiles>(queue, op_a, op_b, {p.a, p.b, first, 1, 0, depth, Part::all}, layers);
    launch(queue, {ceil_div(p.c.rows * p.c.cols, threads), threads}, add_layers, room, static_cast<int>(layers), p);
}

template <typename E>
bool has_aligned_columns(MatrixRef<E> a) {
    return misalignment(a, 0) == 0 && a.ld % 2 == 0 && a.rows % 2 == 0;
}

// Large tiles waste what lies beyond C, and the rest of their last wave. Work on other queues fills a bulk queue's
// gaps.
bool suits_large_tiles(device::Queue& queue, const Product<double>& p) {
    if (!fits_large_tiles(p)) return false;
    const Index multiprocessors = current_gpu().multiprocessors;
    const Index blocks = 2 * PairsOfTiles::count(p.c.rows, p.c.cols);
    if (p.part != Part::all) return blocks >= tuning::large_dgemm_least_waves_in_square * multiprocessors;
    const Index room = round_up(blocks, multiprocessors) * PairsOfTiles::rows * PairsOfTiles::cols / 2;
    const double least_fill =
        queue.state().yields ? tuning::large_dgemm_least_bulk_fill : tuning::large_dgemm_least_fill;
    return blocks > multiprocessors &&
           static_cast<double>(p.c.rows * p.c.cols) >= least_fill * static_cast<double>(room);
}

bool suits_small_tiles(const Product<double>& p, Index layers) {
    const Index multiprocessors = current_gpu().multiprocessors;
    const Index blocks = SquareTiles::count(p.c.rows, p.c.cols) * layers;
    if (has_aligned_columns(p.a) && has_aligned_columns(p.b) && has_aligned_columns(p.c))
        return p.part != Part::all && blocks >= multiprocessors;
    return blocks >= tuning::dgemm_least_blocks_per_multiprocessor * multiprocessors;
}

}  // namespace

bool try_own_dgemm(device::Queue& queue, Op op_a, Op op_b, double alpha, DeviceMatrix<const double> a,
                   DeviceMatrix<const double> b, double beta, DeviceMatrix<double> c, Part part) {
    if (!current_gpu().has_wide_fp64_mma || (op_a != Op::none && op_b != Op::none)) return false;
    if (b.empty() || std::min(c.rows, c.cols) < SquareTiles::cols) return false;
    const Product<double> p{to_kernel(a), to_kernel(b), to_kernel(c), alpha, beta, op_a == Op::none ? a.cols : a.rows,
                            part};
    const Index layers = count_layers(c.rows, c.cols, p.depth, part);
    if (suits_large_tiles(queue, p)) {
        launch_large_tiles(queue, op_a, op_b, p);
    } else if (!suits_small_tiles(p, layers)) {
        return false;
    } else if (layers > 1) {
        launch_layers(queue, op_a, op_b, p, layers);
    } else if (p.depth <= tuning::dgemm_narrow_tiles_up_to) {
        launch_tiles<NarrowTiles>(queue, op_a, op_b, p);
    } else {
        launch_tiles<SquareTiles>(queue, op_a, op_b, p);
    }
    return true;
}

}  // namespace tandem::kernels
