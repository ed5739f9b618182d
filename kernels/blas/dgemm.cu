// C = alpha op(A) op(B) + beta C on Hopper's tensor cores, at any alignment. cuBLAS keeps its quick kernels for columns
// that start and end on 16 bytes, and loses a third of its rate on any others.
//
// A block makes a 128 x 64 tile of C, and each of its four warps holds 64 x 32 of that in registers. Slices of A and B,
// 16 deep, pass through a ring in shared memory by asynchronous copies of single elements. Two blocks share a
// multiprocessor, so that one computes while the other reads and writes C. The tensor cores bound a deep product, and
// that traffic a shallow one. For one triangle of C, the blocks whose tiles lie outside it end at once.
#include "blas/dgemm.hpp"
#include "common/async_copy.cuh"
#include "common/element.cuh"
#include "common/launch.cuh"
#include "common/shared_memory.cuh"
#include "tuning.hpp"

namespace tandem::kernels {
namespace {

// The instruction multiplies 16 x 4 by 4 x 8. Of each operand a lane has row (or column) lane / 4, and that 8 further
// on, at depth lane % 4. Of the result it has the same rows, in the columns 2 (lane % 4) and the next.
constexpr int mma_rows = 16;
constexpr int mma_cols = 8;
constexpr int mma_depth = 4;

constexpr int pieces = 4;  // of those results in a warp, both down and across
constexpr int warps_down = 2;
constexpr int warps_across = 2;
constexpr int threads = warps_down * warps_across * warp_size;
constexpr int tile_rows = warps_down * pieces * mma_rows;
constexpr int tile_cols = warps_across * pieces * mma_cols;
constexpr int slice_depth = tuning::dgemm_slice_depth;
constexpr int stages = tuning::dgemm_stages;

struct Product {
    MatrixRef<const double> a;
    MatrixRef<const double> b;
    MatrixRef<double> c;
    double alpha;
    double beta;
    Index depth;
    Part part;  // of C
};

// The padding spreads a warp's fragment over all banks.
template <int rows, int cols>
using Slice = double[cols][rows + mma_depth];

template <Op op_a, Op op_b>
struct Stage {
    std::conditional_t<op_a == Op::none, Slice<tile_rows, slice_depth>, Slice<slice_depth, tile_rows>> a;
    std::conditional_t<op_b == Op::none, Slice<slice_depth, tile_cols>, Slice<tile_cols, slice_depth>> b;
};

#if __CUDA_ARCH__ >= 900

constexpr int steps = slice_depth / mma_depth;

struct Place {
    Index top;
    Index left;
};

// Where the entry of op(A) lies in A.
__device__ Place stored(Op op, Place place) { return op == Op::none ? place : Place{place.left, place.top}; }

// The values of i - j for which a part of C has the entry (i, j) of a tile that starts at this place.
struct Diagonals {
    __device__ Diagonals(Part part, Place corner) {
        const auto main = static_cast<int>(max(Index{-tile_rows}, min(corner.left - corner.top, Index{tile_rows})));
        if (part == Part::lower) first = main;
        if (part == Part::upper) last = main;
    }

    __device__ bool has(int i, int j) const { return i - j >= first && i - j <= last; }
    __device__ bool miss_tile() const { return first >= tile_rows || last <= -tile_cols; }

    int first = -tile_cols;
    int last = tile_rows;
};

// Blocks go along bands of a few tiles' height, so that those that run together share their operands in the cache.
__device__ Place place_of_tile(MatrixRef<double> c) {
    constexpr int band = tuning::dgemm_band;
    const auto down = static_cast<unsigned>(ceil_div(c.rows, tile_rows));
    const auto in_band = static_cast<unsigned>(band * ceil_div(c.cols, tile_cols));
    const unsigned first = blockIdx.x / in_band * band;
    const unsigned height = min(band, down - first);
    const unsigned within = blockIdx.x % in_band;
    return {Index{first + within % height} * tile_rows, Index{within / height} * tile_cols};
}

// Starts one of `parts` shares of the copy of a slice. What lies outside the matrix is not read, and becomes zero.
template <int cols, int pitch>
__device__ void fetch(double (&slice)[cols][pitch], MatrixRef<const double> from, Place place, int part, int parts) {
    constexpr int rows = pitch - mma_depth;
    constexpr int copies = rows * cols / threads;
    const int i = threadIdx.x % rows;
    const int j = threadIdx.x / rows;
    const double* source = &from(place.top + i, place.left + j);
    const int inside = place.top + i < from.rows ? static_cast<int>(min(from.cols - place.left - j, Index{cols})) : 0;
#pragma unroll
    for (int copy = 0; copy < copies; ++copy) {
        if (copy * parts / copies != part) continue;
        const int further = copy * (threads / rows);
        request_entry(slice[j + further][i], source[further * from.ld], further < inside);
    }
}

__device__ void commit_slice() { asm volatile("cp.async.commit_group;" ::: "memory"); }

__device__ void await_oldest_slice() {
    asm volatile("cp.async.wait_group %0;" ::"n"(stages - 2) : "memory");
    __syncthreads();  // each thread has waited only for its own copies
}

__device__ void prefetch_tile(MatrixRef<double> c, Place tile) {
    constexpr int line = 128 / sizeof(double);
    for (int first = threadIdx.x * line; first < tile_rows * tile_cols; first += threads * line) {
        const Index i = tile.top + first % tile_rows;
        const Index j = tile.left + first / tile_rows;
        if (i < c.rows && j < c.cols) asm volatile("prefetch.global.L2 [%0];" ::"l"(&c(i, j)));
    }
}

__device__ int lane_line() { return threadIdx.x % warp_size / mma_depth; }
__device__ int lane_depth() { return threadIdx.x % mma_depth; }
__device__ int warp_top() { return threadIdx.x / warp_size % warps_down * pieces * mma_rows; }
__device__ int warp_left() { return threadIdx.x / warp_size / warps_down * pieces * mma_cols; }

// A lane's share of the operands of one step through a slice.
struct Fragments {
    template <Op op_a, Op op_b>
    __device__ void load(const Stage<op_a, op_b>& stage, int step) {
        const int k = step * mma_depth + lane_depth();
#pragma unroll
        for (int x = 0; x < pieces; ++x) {
#pragma unroll
            for (int half = 0; half < 2; ++half) {
                const int i = warp_top() + x * mma_rows + half * mma_rows / 2 + lane_line();
                a[x][half] = op_a == Op::none ? stage.a[k][i] : stage.a[i][k];
            }
            const int j = warp_left() + x * mma_cols + lane_line();
            b[x] = op_b == Op::none ? stage.b[j][k] : stage.b[k][j];
        }
    }

    double a[pieces][2];
    double b[pieces];
};

// A lane's share of its warp's part of op(A) op(B).
struct Sums {
    __device__ void add(const Fragments& f) {
#pragma unroll
        for (int x = 0; x < pieces; ++x) {
#pragma unroll
            for (int y = 0; y < pieces; ++y) {
                double(&d)[4] = values[x][y];
                asm volatile(
                    "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, "
                    "%3};"
                    : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
                    : "d"(f.a[x][0]), "d"(f.a[x][1]), "d"(f.b[y]));
            }
        }
    }

    // In two rounds, since the registers hold only half of the old values beside the sums.
    __device__ void store(const Product& p, Place tile) const {
        const Place own{tile.top + warp_top() + lane_line(), tile.left + warp_left() + 2 * lane_depth()};
        double* const corner = &p.c(own.top, own.left);
        const int rows = static_cast<int>(min(p.c.rows - own.top, Index{tile_rows}));
        const int cols = static_cast<int>(min(p.c.cols - own.left, Index{tile_cols}));
        const Diagonals wanted(p.part, own);
#pragma unroll
        for (int first = 0; first < pieces; first += pieces / 2) {
            double old[pieces][pieces / 2][4] = {};
            const auto for_each_element = [&](auto visit) {
#pragma unroll
                for (int y = 0; y < pieces / 2; ++y) {
#pragma unroll
                    for (int e = 0; e < 4; ++e) {
#pragma unroll
                        for (int x = 0; x < pieces; ++x) {
                            const int i = x * mma_rows + e / 2 * mma_rows / 2;
                            const int j = (first + y) * mma_cols + e % 2;
                            if (i < rows && j < cols && wanted.has(i, j))
                                visit(corner[i + j * p.c.ld], old[x][y][e], values[x][first + y][e]);
                        }
                    }
                }
            };
            if (p.beta != 0) for_each_element([](double& entry, double& held, double) { held = entry; });
            for_each_element([&](double& entry, double held, double sum) { entry = p.alpha * sum + p.beta * held; });
        }
    }

    double values[pieces][pieces][4] = {};
};

#endif

// Each step loads the next one's fragments, and starts a share of the copies into the stage that was read last.
template <Op op_a, Op op_b>
__global__ void __launch_bounds__(threads, 2) multiply_tile(const Product p) {
#if __CUDA_ARCH__ >= 900
    extern __shared__ double shared[];
    auto* const ring = reinterpret_cast<Stage<op_a, op_b>*>(shared);
    const Place tile = place_of_tile(p.c);
    const auto fetch_slices = [&](Index depth, int stage, int part, int parts) {
        fetch(ring[stage].a, p.a, stored(op_a, {tile.top, depth}), part, parts);
        fetch(ring[stage].b, p.b, stored(op_b, {depth, tile.left}), part, parts);
    };

    await_earlier_kernels();
    if (Diagonals(p.part, tile).miss_tile()) return;
#pragma unroll
    for (int stage = 0; stage < stages - 1; ++stage) {
        fetch_slices(stage * slice_depth, stage, 0, 1);
        commit_slice();
    }
    if (p.beta != 0) prefetch_tile(p.c, tile);
    await_oldest_slice();

    Sums sums;
    Fragments fragments[2];
    fragments[0].load(ring[0], 0);
    int reading = 0;
    int writing = stages - 1;
#pragma unroll 1
    for (Index depth = 0; depth < p.depth; depth += slice_depth) {
#pragma unroll
        for (int step = 0; step < steps; ++step) {
            if (step == steps - 1) {
                commit_slice();
                await_oldest_slice();
                writing = reading;
                reading = reading + 1 < stages ? reading + 1 : 0;
            }
            fragments[(step + 1) % 2].load(ring[reading], (step + 1) % steps);
            if (step < steps - 1) fetch_slices(depth + (stages - 1) * slice_depth, writing, step, steps - 1);
            sums.add(fragments[step % 2]);
        }
    }
    sums.store(p, tile);
    asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

template <Op op_a, Op op_b>
void launch_tiles(device::Queue& queue, const Product& p) {
    constexpr int bytes = stages * sizeof(Stage<op_a, op_b>);
    allow_shared_bytes(multiply_tile<op_a, op_b>, bytes);
    launch(queue, {ceil_div(p.c.rows, tile_rows) * ceil_div(p.c.cols, tile_cols), threads, 1, bytes},
           multiply_tile<op_a, op_b>, p);
}

bool has_aligned_columns(DeviceMatrix<const double> a) {
    return reinterpret_cast<std::uintptr_t>(a.data) % (2 * sizeof(double)) == 0 && a.ld % 2 == 0 && a.rows % 2 == 0;
}

}  // namespace

bool prefers_own_dgemm(Op op_a, Op op_b, DeviceMatrix<const double> a, DeviceMatrix<const double> b,
                       DeviceMatrix<const double> c) {
    const Gpu& gpu = current_gpu();
    if (!gpu.has_wide_fp64_mma || (op_a != Op::none && op_b != Op::none)) return false;
    if (b.empty() || std::min(c.rows, c.cols) < tile_cols) return false;
    if (has_aligned_columns(a) && has_aligned_columns(b) && has_aligned_columns(c)) return false;
    const double tiles = static_cast<double>(c.rows * c.cols) / (tile_rows * tile_cols);
    return tiles >= tuning::dgemm_least_tiles_per_multiprocessor * gpu.multiprocessors;
}

void dgemm(device::Queue& queue, Op op_a, Op op_b, double alpha, DeviceMatrix<const double> a,
           DeviceMatrix<const double> b, double beta, DeviceMatrix<double> c, Part part) {
    const Product product{to_kernel(a), to_kernel(b), to_kernel(c), alpha, beta, op_a == Op::none ? a.cols : a.rows,
                          part};
    if (op_a != Op::none) return launch_tiles<Op::transpose, Op::none>(queue, product);
    if (op_b != Op::none) return launch_tiles<Op::none, Op::transpose>(queue, product);
    launch_tiles<Op::none, Op::none>(queue, product);
}

}  // namespace tandem::kernels
