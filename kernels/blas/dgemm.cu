// Our own dgemm. cuBLAS keeps its quick kernels for columns that start and end on 16 bytes, and loses a third of its
// rate on any others.
//
// A product's shape chooses the size of its tiles (gemm_tile.cuh). Where those are too few for the GPU, the depth is
// cut into layers, whose results a second kernel adds up in a fixed order. That has a thread for each entry, and the
// latency of its loads bounds it.
#include "blas/dgemm.hpp"
#include "blas/gemm_tile.cuh"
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
using TallTiles = RealTiles<4, 4, 2>;    // 128 x 64, which load the least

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

bool has_aligned_columns(DeviceMatrix<const double> a) {
    return reinterpret_cast<std::uintptr_t>(a.data) % (2 * sizeof(double)) == 0 && a.ld % 2 == 0 && a.rows % 2 == 0;
}

}  // namespace

bool prefers_own_dgemm(Op op_a, Op op_b, DeviceMatrix<const double> a, DeviceMatrix<const double> b,
                       DeviceMatrix<const double> c, Part part) {
    const Gpu& gpu = current_gpu();
    if (!gpu.has_wide_fp64_mma || (op_a != Op::none && op_b != Op::none)) return false;
    if (b.empty() || std::min(c.rows, c.cols) < SquareTiles::cols) return false;
    const Index tiles = SquareTiles::count(c.rows, c.cols);
    const Index layers = count_layers(c.rows, c.cols, op_a == Op::none ? a.cols : a.rows, part);
    if (has_aligned_columns(a) && has_aligned_columns(b) && has_aligned_columns(c)) return false;
    return tiles * layers >= tuning::dgemm_least_blocks_per_multiprocessor * gpu.multiprocessors;
}

void dgemm(device::Queue& queue, Op op_a, Op op_b, double alpha, DeviceMatrix<const double> a,
           DeviceMatrix<const double> b, double beta, DeviceMatrix<double> c, Part part) {
    const Product<double> p{to_kernel(a), to_kernel(b), to_kernel(c), alpha, beta, op_a == Op::none ? a.cols : a.rows,
                            part};
    const Index layers = count_layers(c.rows, c.cols, p.depth, part);
    if (layers > 1) return launch_layers(queue, op_a, op_b, p, layers);
    if (p.depth <= tuning::dgemm_narrow_tiles_up_to) return launch_tiles<NarrowTiles>(queue, op_a, op_b, p);
    const bool fills_gpu = SquareTiles::count(c.rows, c.cols) > SquareTiles::resident * current_gpu().multiprocessors;
    if (fills_gpu && p.depth >= tuning::dgemm_tall_tiles_from) return launch_tiles<TallTiles>(queue, op_a, op_b, p);
    launch_tiles<SquareTiles>(queue, op_a, op_b, p);
}

}  // namespace tandem::kernels
