// The Hermitian matrix-vector product. It reads the triangle once, so memory bandwidth bounds it.
//
// A block takes a tile of the triangle. Its warps lie one above the other, each thread on one pack of rows, and cross
// the tile a batch of columns at a time, with no barrier. Each element serves twice: the sums along rows stay in
// registers, and the sums down columns are added by shuffles and then in shared memory. Both go to scratch, and a
// second kernel adds up each row's pieces and its diagonal term. If the scratch cannot hold all the pieces, the two
// kernels take the columns in several panels.
#include "common/pack.cuh"
#include "common/reduce.cuh"
#include "device/operations.hpp"
#include "tuning.hpp"

namespace tandem {
namespace kernels {
namespace {

constexpr int batch = tuning::hemv_batch;
constexpr int max_threads = tuning::hemv_max_warps * warp_size;

template <typename E>
constexpr int warp_height = warp_size* pack_size<E>;

struct Tiling {
    int rows;
    int cols;
};

template <typename E>
struct Panel {
    MatrixRef<const E> a;
    VectorRef<const E> x;
    bool lower;
    Packing packing;  // the first tile starts packing.lead rows above the matrix
    Caching caching;
    Tiling tile;
    Range columns;
    E* row_sums;     // for each column of tiles, a.rows sums
    E* column_sums;  // for each row of tiles, columns.size() sums

    constexpr Index tiles_down() const { return ceil_div(packing.lead + a.rows, tile.rows); }
    constexpr Index tiles_across() const { return ceil_div(columns.size(), tile.cols); }

    // Whether the rectangle has an element in the triangle, diagonal included.
    constexpr bool touches(Range rows, Range cols) const {
        return lower ? rows.end > cols.begin : rows.begin < cols.end;
    }

    // Whether all of it lies in the triangle, off the diagonal.
    constexpr bool covers(Range rows, Range cols) const {
        if (rows.begin < 0 || rows.end > a.rows || cols.end > a.rows) return false;
        return lower ? rows.begin >= cols.end : rows.end <= cols.begin;
    }
};

// Sums each of the values across the warp, and leaves total b in run b of warp_size / batch lanes. Partners split
// the values between them at each step, so that the whole batch costs little more than one shuffle for each.
template <typename E>
__device__ E sum_batch_across_warp(Array<E, batch> values) {
    int bit = warp_size / 2;
#pragma unroll
    for (int half = batch / 2; half > 0; half /= 2, bit /= 2) {
        const bool keeps_upper = (threadIdx.x & bit) != 0;
#pragma unroll
        for (int b = 0; b < batch / 2; ++b) {
            if (b >= half) continue;
            const E kept = keeps_upper ? values[b + half] : values[b];
            const E sent = keeps_upper ? values[b] : values[b + half];
            values[b] = kept + from_partner(sent, bit);
        }
    }
    return sum_of_run(values[0], warp_size / batch);
}

// One pack from each column of a batch, with zeros wherever the strict triangle has no element.
template <typename E>
__device__ void load_batch(const Panel<E>& p, Range warp_rows, Index row, Index column, Pack<E> (&packs)[batch]) {
    const E* first = &p.a(row, column);
    if (p.packing.aligned && p.covers(warp_rows, {column, column + batch})) {
        if (p.caching == Caching::keep) {
#pragma unroll
            for (int b = 0; b < batch; ++b) packs[b] = load_aligned<Caching::keep>(first + b * p.a.ld);
        } else {
#pragma unroll
            for (int b = 0; b < batch; ++b) packs[b] = load_aligned<Caching::stream>(first + b * p.a.ld);
        }
        return;
    }
    // Element k of column b lies `depth` + k - b below the diagonal. Small numbers keep the tests cheap.
    const auto narrow = [](Index distance) {
        return static_cast<int>(max(Index{-warp_size}, min(distance, Index{warp_size})));
    };
    const int depth = narrow(row - column);
    const int rows_above = narrow(row);
    const int rows_left = narrow(p.a.rows - row);
    const int columns_left = narrow(p.a.rows - column);
#pragma unroll
    for (int b = 0; b < batch; ++b) {
        packs[b] = load_elements(first + b * p.a.ld, [&](int k) {
            return (p.lower ? depth > b - k : depth < b - k) && k >= -rows_above && k < rows_left && b < columns_left;
        });
    }
}

// One warp's part of a tile. `weights` is x for the tile's columns, and `column_sums` this warp's own.
template <typename E>
__device__ Pack<E> cross_tile(const Panel<E>& p, Range warp_rows, Range cols, const E* weights, E* column_sums) {
    const int lane = threadIdx.x % warp_size;
    const Index row = warp_rows.begin + lane * pack_size<E>;
    Pack<E> row_weights;
#pragma unroll
    for (int k = 0; k < pack_size<E>; ++k) row_weights[k] = row + k >= 0 && row + k < p.a.rows ? p.x[row + k] : E{};

    Pack<E> row_sums{};
    for (int offset = 0; offset < cols.size(); offset += batch) {
        const Index column = cols.begin + offset;
        E total{};
        if (p.touches(warp_rows, {column, column + batch}) && warp_rows.begin < p.a.rows) {
            Pack<E> packs[batch];
            load_batch(p, warp_rows, row, column, packs);
            Array<E, batch> dots{};
#pragma unroll
            for (int b = 0; b < batch; ++b) {
                const E weight = weights[offset + b];
#pragma unroll
                for (int k = 0; k < pack_size<E>; ++k) {
                    add_product(row_sums[k], packs[b][k], weight);
                    add_product(dots[b], conj(packs[b][k]), row_weights[k]);
                }
            }
            total = sum_batch_across_warp(dots);
        }
        constexpr int run = warp_size / batch;
        if (lane % run == 0) column_sums[offset + lane / run] = total;
    }
    return row_sums;
}

template <typename E>
__global__ void __launch_bounds__(max_threads, tuning::hemv_resident_blocks) multiply_tiles(const Panel<E> p) {
    extern __shared__ uint4 dynamic_shared[];
    E* weights = reinterpret_cast<E*>(dynamic_shared);
    E* sums_by_warp = weights + p.tile.cols;

    const Index top = Index{blockIdx.x} * p.tile.rows - p.packing.lead;
    const Index left = p.columns.begin + Index{blockIdx.y} * p.tile.cols;
    const Range cols{left, min(left + p.tile.cols, p.columns.end)};
    await_earlier_kernels();
    if (!p.touches({top, top + p.tile.rows}, cols)) return;

    for (int j = threadIdx.x; j < p.tile.cols; j += blockDim.x) weights[j] = j < cols.size() ? p.x[left + j] : E{};
    __syncthreads();  // every warp needs all the weights

    const int warp = threadIdx.x / warp_size;
    const Range warp_rows{top + warp * warp_height<E>, top + (warp + 1) * warp_height<E>};
    const Pack<E> row_sums = cross_tile(p, warp_rows, cols, weights, sums_by_warp + warp * p.tile.cols);
#pragma unroll
    for (int k = 0; k < pack_size<E>; ++k) {
        const Index i = top + threadIdx.x * pack_size<E> + k;
        if (i >= 0 && i < p.a.rows) p.row_sums[blockIdx.y * p.a.rows + i] = row_sums[k];
    }
    __syncthreads();  // a column's sum has a term from every warp

    for (int j = threadIdx.x; j < cols.size(); j += blockDim.x) {
        E sum{};
        for (int w = 0; w < blockDim.x / warp_size; ++w) sum = sum + sums_by_warp[w * p.tile.cols + j];
        p.column_sums[blockIdx.x * p.columns.size() + (left - p.columns.begin) + j] = sum;
    }
}

// This warp's share of the given pieces, which lie `stride` apart.
template <typename E>
__device__ E sum_pieces(const E* first, Index stride, Range pieces) {
    constexpr int warps = tuning::hemv_finish_threads / warp_size;
    E sum{};
    for (Index piece = pieces.begin + threadIdx.x / warp_size; piece < pieces.end; piece += batch * warps) {
        E values[batch];
#pragma unroll
        for (int b = 0; b < batch; ++b)
            values[b] = piece + b * warps < pieces.end ? first[(piece + b * warps) * stride] : E{};
#pragma unroll
        for (int b = 0; b < batch; ++b) sum = sum + values[b];
    }
    return sum;
}

// A lane owns an element of y, and the block's warps share its pieces. Only tiles that touch the triangle wrote any.
template <typename E>
__global__ void __launch_bounds__(tuning::hemv_finish_threads) add_pieces(const Panel<E> p, const Output<E> output) {
    __shared__ E shared[tuning::hemv_finish_threads];
    const Index i = Index{blockIdx.x} * warp_size + threadIdx.x % warp_size;
    const Index place = i - p.columns.begin;
    const bool in_panel = place >= 0 && i < p.columns.end;
    const Index tile_row = (p.packing.lead + i) / p.tile.rows;
    const Index tile_column = place < 0 ? -1 : (in_panel ? place / p.tile.cols : p.tiles_across());
    const Range across = p.lower ? Range{0, min(tile_column + 1, p.tiles_across())}
                                 : Range{max(tile_column, Index{0}), p.tiles_across()};
    const Range down = p.lower ? Range{tile_row, p.tiles_down()} : Range{0, tile_row + 1};

    await_earlier_kernels();
    E sum{};
    if (in_panel && threadIdx.x < warp_size) sum = p.x[i] * real_part(p.a(i, i));
    if (i < p.a.rows) sum = sum + sum_pieces(p.row_sums + i, p.a.rows, across);
    if (in_panel) sum = sum + sum_pieces(p.column_sums + place, p.columns.size(), down);
    sum = sum_across_block(sum, warp_size, shared);
    if (threadIdx.x < warp_size && i < p.a.rows) output.update(i, sum);
}

// Large tiles leave few pieces to add; small ones occupy the GPU when the matrix is small.
template <typename E>
Tiling choose_tiling(Index n) {
    const Index warps = ceil_div(n, tuning::hemv_tiles_down * warp_height<E>);
    const Index cols = ceil_div(n, tuning::hemv_tiles_across);
    return {power_of_two(warps, tuning::hemv_min_warps, tuning::hemv_max_warps) * warp_height<E>,
            power_of_two(cols, tuning::hemv_min_tile_columns, tuning::hemv_max_tile_columns)};
}

template <typename E>
void finish(device::Queue& queue, const Panel<E>& p, const Output<E>& output) {
    launch(queue, {ceil_div(p.a.rows, warp_size), tuning::hemv_finish_threads}, add_pieces<E>, p, output);
}

template <typename E>
void multiply_panels(device::Queue& queue, Panel<E> p, Output<E> output) {
    const Index n = p.a.rows;
    const Index pieces_per_strip = n + p.tiles_down() * p.tile.cols;  // a strip is one column of tiles
    const Index strips =
        std::min<Index>(ceil_div(n, p.tile.cols), tuning::scratch_bytes / sizeof(E) / pieces_per_strip);
    if (strips == 0) throw Error(TANDEM_ERROR_TOO_LARGE, "the matrix is too large for hemv's scratch");
    const Scratch scratch(queue, strips * pieces_per_strip * sizeof(E));
    p.row_sums = scratch.data<E>();
    p.column_sums = p.row_sums + strips * n;

    const int threads = p.tile.rows / pack_size<E>;
    const std::size_t shared_bytes = (1 + threads / warp_size) * p.tile.cols * sizeof(E);
    for (Index left = 0; left < n; left = p.columns.end) {
        p.columns = {left, std::min(left + strips * p.tile.cols, n)};
        launch(queue, {p.tiles_down(), threads, p.tiles_across(), shared_bytes}, multiply_tiles<E>, p);
        finish(queue, p, output);
        output.beta = from_real<E>(1);
    }
}

}  // namespace
}  // namespace kernels

template <Scalar T>
void device::hemv(Queue& queue, Part triangle, Same<T> alpha, DeviceMatrixIn<T> a, DeviceVectorIn<T> x, Same<T> beta,
                  DeviceVector<T> y) {
    using namespace kernels;
    if (a.empty() || (alpha == T{0} && beta == T{1})) return;

    Panel<Element<T>> p{};
    p.a = to_kernel(a);
    p.x = to_kernel(x);
    p.lower = triangle == Part::lower;
    p.packing = packing_of(p.a, tuning::hemv_boundary_bytes);
    p.caching = caching_for<T>(a.rows * a.rows / 2);
    p.tile = choose_tiling<Element<T>>(a.rows);
    const Output<Element<T>> output{to_kernel(y), to_kernel(alpha), to_kernel(beta)};
    if (alpha == T{0}) return finish(queue, p, output);  // a panel without columns has no pieces
    multiply_panels(queue, p, output);
}

#define TANDEM_INSTANTIATE(T) \
    template void device::hemv<T>(Queue&, Part, T, DeviceMatrixIn<T>, DeviceVectorIn<T>, T, DeviceVector<T>);
TANDEM_FOR_EACH_SCALAR(TANDEM_INSTANTIATE)

}  // namespace tandem
