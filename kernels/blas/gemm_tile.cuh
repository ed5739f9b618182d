// One tile of C = alpha op(A) op(B) + beta C on Hopper's tensor cores, at any alignment.
//
// Slices of A and B, 16 deep, pass through a ring in shared memory by asynchronous copies of single elements, and are
// multiplied in steps of 4. The tensor cores bound a deep product, and the traffic of C a shallow one.
//
// The entries have 8 bytes. dgemm.cu and cgemm3m.cu say what is done with them.
#pragma once

#include "blas/tiling.cuh"
#include "common/async_copy.cuh"
#include "common/attributes.cuh"
#include "tuning.hpp"

namespace tandem::kernels::gemm_tile {

inline constexpr int mma_depth = 4;
inline constexpr int slice_depth = tuning::dgemm_slice_depth;
inline constexpr int stages = tuning::dgemm_stages;

// The padding spreads a warp's fragment over all banks.
template <typename Tile, int rows, int cols>
using Slice = typename Tile::Entry[cols][rows + mma_depth];

template <typename Tile, Op op_a, Op op_b>
struct Stage {
    std::conditional_t<op_a == Op::none, Slice<Tile, Tile::rows, slice_depth>, Slice<Tile, slice_depth, Tile::rows>> a;
    std::conditional_t<op_b == Op::none, Slice<Tile, slice_depth, Tile::cols>, Slice<Tile, Tile::cols, slice_depth>> b;
};

#if __CUDA_ARCH__ >= 900

inline constexpr int steps = slice_depth / mma_depth;

// Where the entry of op(A) lies in A.
__device__ inline Place stored(Op op, Place place) { return op == Op::none ? place : Place{place.left, place.top}; }

// Starts one of `parts` shares of the copy of a slice. What lies outside the matrix is not read, and becomes zero.
template <typename E, int cols, int pitch>
__device__ void fetch(E (&slice)[cols][pitch], MatrixRef<const E> from, Place place, int part, int parts) {
    constexpr int rows = pitch - mma_depth;
    constexpr int copies = rows * cols / threads;
    const int i = threadIdx.x % rows;
    const int j = threadIdx.x / rows;
    const E* source = &from(place.top + i, place.left + j);
    const int inside = place.top + i < from.rows ? static_cast<int>(min(from.cols - place.left - j, Index{cols})) : 0;
#pragma unroll
    for (int copy = 0; copy < copies; ++copy) {
        if (copy * parts / copies != part) continue;
        const int further = copy * (threads / rows);
        request_entry(slice[j + further][i], source[further * from.ld], further < inside);
    }
}

__device__ inline void commit_slice() { asm volatile("cp.async.commit_group;" ::: "memory"); }

__device__ inline void await_oldest_slice() {
    asm volatile("cp.async.wait_group %0;" ::"n"(stages - 2) : "memory");
    __syncthreads();  // each thread has waited only for its own copies
}

// A lane's share of the operands of one step through a slice.
template <typename Tile>
struct Fragments {
    template <Op op_a, Op op_b>
    __device__ void load(const Stage<Tile, op_a, op_b>& stage, int step) {
        const int k = step * mma_depth + lane_depth();
#pragma unroll
        for (int x = 0; x < Tile::down; ++x) {
#pragma unroll
            for (int half = 0; half < 2; ++half) {
                const int i = warp_top<Tile>() + x * mma_rows + half * mma_rows / 2 + lane_line();
                a[x][half] = op_a == Op::none ? stage.a[k][i] : conj(stage.a[i][k]);
            }
        }
#pragma unroll
        for (int y = 0; y < Tile::across; ++y) {
            const int j = warp_left<Tile>() + y * mma_cols + lane_line();
            b[y] = op_b == Op::none ? stage.b[j][k] : conj(stage.b[k][j]);
        }
    }

    typename Tile::Entry a[Tile::down][2];
    typename Tile::Entry b[Tile::across];
};

// A lane's share of its warp's part of a real product. The entries of A and B give its factors through these functions.
template <typename Tile>
struct Sums {
    __device__ void add(const Fragments<Tile>& f, auto of_a, auto of_b) {
#pragma unroll
        for (int x = 0; x < Tile::down; ++x) {
#pragma unroll
            for (int y = 0; y < Tile::across; ++y) {
                double(&d)[4] = at[x][y];
                const double upper = of_a(f.a[x][0]);
                const double lower = of_a(f.a[x][1]);
                const double right = of_b(f.b[y]);
                asm volatile(
                    "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, "
                    "%3};"
                    : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
                    : "d"(upper), "d"(lower), "d"(right));
            }
        }
    }

    double at[Tile::down][Tile::across][4] = {};
};

// Calls add(fragments) for each step through the depth. Each step loads the next one's fragments, and starts a share of
// the copies into the stage that was read last. Before another walk, a barrier must free the ring.
template <typename Tile, Op op_a, Op op_b>
__device__ void walk(const Product<typename Tile::Entry>& p, Place tile, auto add) {
    extern __shared__ double shared[];
    auto* const ring = reinterpret_cast<Stage<Tile, op_a, op_b>*>(shared);
    const Index start = blockIdx.y * p.depth;
    const auto fetch_slices = [&](Index depth, int stage, int part, int parts) {
        fetch(ring[stage].a, p.a, stored(op_a, {tile.top, start + depth}), part, parts);
        fetch(ring[stage].b, p.b, stored(op_b, {start + depth, tile.left}), part, parts);
    };
#pragma unroll
    for (int stage = 0; stage < stages - 1; ++stage) {
        fetch_slices(stage * slice_depth, stage, 0, 1);
        commit_slice();
    }
    if (p.beta != 0) prefetch_tile<Tile>(p.c, tile);
    await_oldest_slice();

    Fragments<Tile> fragments[2];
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
            add(fragments[step % 2]);
        }
    }
    asm volatile("cp.async.wait_all;" ::
                     : "memory");  // the copies run ahead, and must not land in a ring that is reused
}

// Sets the lane's entries of C to result(x, y, e, the old value, whether it lies on a triangle's diagonal). That goes
// in rounds, since the registers hold only eight results' old values beside the sums.
template <typename Tile>
__device__ void store(const Product<typename Tile::Entry>& p, Place tile, auto result) {
    using E = typename Tile::Entry;
    constexpr int round = std::min(int{Tile::across}, 8 / Tile::down);
    const Place own{tile.top + warp_top<Tile>() + lane_line(), tile.left + warp_left<Tile>() + 2 * lane_depth()};
    E* const corner = &p.c(own.top, own.left + blockIdx.y * p.c.cols);
    const int rows = static_cast<int>(min(p.c.rows - own.top, Index{Tile::rows}));
    const int cols = static_cast<int>(min(p.c.cols - own.left, Index{Tile::cols}));
    const Diagonals<Tile> wanted(p.part, own);
#pragma unroll
    for (int first = 0; first < Tile::across; first += round) {
        E old[Tile::down][round][4] = {};
        const auto for_each_element = [&](auto visit) {
#pragma unroll
            for (int y = 0; y < round; ++y) {
#pragma unroll
                for (int e = 0; e < 4; ++e) {
#pragma unroll
                    for (int x = 0; x < Tile::down; ++x) {
                        const int i = x * mma_rows + e / 2 * mma_rows / 2;
                        const int j = (first + y) * mma_cols + e % 2;
                        if (i < rows && j < cols && wanted.has(i, j))
                            visit(corner[i + j * p.c.ld], x, y, e, wanted.is_main(i, j));
                    }
                }
            }
        };
        if (p.beta != 0) for_each_element([&](E& entry, int x, int y, int e, bool) { old[x][y][e] = entry; });
        for_each_element([&](E& entry, int x, int y, int e, bool is_main) {
            entry = result(x, first + y, e, old[x][y][e], is_main);
        });
    }
}

#endif

// Tile::multiply<op_a, op_b>(product, place) walks and stores.
template <typename Tile, Op op_a, Op op_b>
__global__ void __launch_bounds__(threads, Tile::resident) multiply_tile(const Product<typename Tile::Entry> p) {
#if __CUDA_ARCH__ >= 900
    const Place tile = place_of_tile<Tile>(p.c, blockIdx.x);
    await_earlier_kernels();
    if (!Diagonals<Tile>(p.part, tile).miss_tile()) Tile::template multiply<op_a, op_b>(p, tile);
#endif
}

template <typename Tile, Op op_a, Op op_b>
void launch_tiles(device::Queue& queue, const Product<typename Tile::Entry>& p, Index layers) {
    constexpr int bytes = stages * sizeof(Stage<Tile, op_a, op_b>);
    allow_shared_bytes(multiply_tile<Tile, op_a, op_b>, bytes);
    launch(queue, {Tile::count(p.c.rows, p.c.cols), threads, layers, bytes}, multiply_tile<Tile, op_a, op_b>, p);
}

// At most one op is not none, and that one counts as the adjoint.
template <typename Tile>
void launch_tiles(device::Queue& queue, Op op_a, Op op_b, const Product<typename Tile::Entry>& p, Index layers = 1) {
    if (op_a != Op::none) return launch_tiles<Tile, Op::adjoint, Op::none>(queue, p, layers);
    if (op_b != Op::none) return launch_tiles<Tile, Op::none, Op::adjoint>(queue, p, layers);
    launch_tiles<Tile, Op::none, Op::none>(queue, p, layers);
}

}  // namespace tandem::kernels::gemm_tile
