// How our matrix products share out C. A block makes a tile, and each of its four warps holds a quarter of that in
// registers. Several blocks share a multiprocessor, so that one computes while another starts or writes its tile. For
// one triangle of C, the blocks whose tiles lie outside it end at once.
#pragma once

#include "common/element.cuh"
#include "common/launch.cuh"
#include "tuning.hpp"

namespace tandem::kernels::gemm_tile {

// The tensor cores make results of 16 x 8. Of each operand a lane has row (or column) lane / 4, and that 8 further on,
// at every fourth depth from lane % 4. Of the result it has the same rows, in the columns 2 (lane % 4) and the next.
inline constexpr int mma_rows = 16;
inline constexpr int mma_cols = 8;

inline constexpr int warps_down = 2;
inline constexpr int warps_across = 2;
inline constexpr int threads = warps_down * warps_across * warp_size;

// A warp holds so many of those results, and a multiprocessor so many blocks.
template <typename E, int results_down, int results_across, int resident_blocks>
struct Tiling {
    using Entry = E;
    static constexpr int down = results_down;
    static constexpr int across = results_across;
    static constexpr int resident = resident_blocks;
    static constexpr int rows = warps_down * down * mma_rows;
    static constexpr int cols = warps_across * across * mma_cols;

    static constexpr Index count(Index m, Index n) { return ceil_div(m, rows) * ceil_div(n, cols); }
};

// Layer l of the grid takes the l-th `depth` of the operands, and has its own C behind that of the layer before.
template <typename E>
struct Product {
    MatrixRef<const E> a;
    MatrixRef<const E> b;
    MatrixRef<E> c;
    double alpha;
    double beta;
    Index depth;
    Part part;  // of C. A triangle is a Hermitian one.
};

// The copy engine starts only on 16 bytes. This is by how many entries a column misses that.
template <typename E>
__host__ __device__ int misalignment(MatrixRef<E> a, int column) {
    static_assert(sizeof(E) == 8);
    return static_cast<int>((reinterpret_cast<std::uintptr_t>(a.data) / sizeof(E) + column * a.ld) % 2);
}

struct Place {
    Index top;
    Index left;
};

// The values of i - j for which a part of C has the entry (i, j) of a tile that starts at this place.
template <typename Tile>
struct Diagonals {
    __device__ Diagonals(Part part, Place corner) {
        const auto main = static_cast<int>(max(Index{-Tile::rows}, min(corner.left - corner.top, Index{Tile::rows})));
        if (part == Part::lower) first = main;
        if (part == Part::upper) last = main;
    }

    __device__ bool has(int i, int j) const { return i - j >= first && i - j <= last; }
    __device__ bool is_main(int i, int j) const { return i - j == first || i - j == last; }
    __device__ bool miss_tile() const { return first >= Tile::rows || last <= -Tile::cols; }

    int first = -Tile::cols;
    int last = Tile::rows;
};

// Blocks go along bands of a few tiles' height, so that those that run together share their operands in the cache.
template <typename Tile>
__device__ Place place_of_tile(MatrixRef<typename Tile::Entry> c, unsigned number) {
    constexpr int band = tuning::dgemm_band;
    const auto down = static_cast<unsigned>(ceil_div(c.rows, Tile::rows));
    const auto in_band = static_cast<unsigned>(band * ceil_div(c.cols, Tile::cols));
    const unsigned first = number / in_band * band;
    const unsigned height = min(band, down - first);
    const unsigned within = number % in_band;
    return {Index{first + within % height} * Tile::rows, Index{within / height} * Tile::cols};
}

template <typename Tile>
__device__ void prefetch_tile(MatrixRef<typename Tile::Entry> c, Place tile) {
    constexpr int line = 128 / sizeof(*c.data);
#pragma unroll
    for (int round = 0; round < Tile::rows * Tile::cols; round += threads * line) {
        const unsigned first = round + threadIdx.x * line;
        const Index i = tile.top + first % Tile::rows;
        const Index j = tile.left + first / Tile::rows;
        if (i < c.rows && j < c.cols) asm volatile("prefetch.global.L2 [%0];" ::"l"(&c(i, j)));
    }
}

__device__ inline int lane_line() { return threadIdx.x % warp_size / 4; }
__device__ inline int lane_depth() { return threadIdx.x % 4; }
template <typename Tile>
__device__ int warp_top() {
    return threadIdx.x / warp_size % warps_down * Tile::down * mma_rows;
}
template <typename Tile>
__device__ int warp_left() {
    return threadIdx.x / warp_size / warps_down * Tile::across * mma_cols;
}

}  // namespace tandem::kernels::gemm_tile
