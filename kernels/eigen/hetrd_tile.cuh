// A block's square tile of the lower triangle, and its part of A x. The tile also stands for its mirror image, so each
// entry is used twice: in a row sum with x at its column, and conjugated in a column sum with x at its row.
//
// The tile's columns are cut into batches of four, which are dealt out cyclically to the tile warps. A warp holds a
// patch of one batch in registers, in which a lane has up to six rows, 32 apart. It takes the same rows of all its
// batches before it moves down, so the row sums stay in registers meanwhile. The column sums are added across the lanes
// by shuffles, and kept in shared memory.
//
// The first batches are cached in shared memory for the whole panel. The others are read from global memory for each
// column, and that bandwidth then bounds the speed. A tile on the diagonal is treated like any other, with zeros above
// the diagonal. The diagonal itself is halved, because both sums count it. The rows and columns that the panel has
// already reduced need no special care, since x is zero there.
#pragma once

#include "eigen/hetrd_layout.cuh"

namespace tandem::kernels::hetrd {

// Only the tile warps use it.
template <typename E>
class Tile {
    using R = RealOf<E>;

    // RowPack in a row, which one instruction loads from shared memory.
    struct alignas(pack_bytes) RowPack : Pack<E> {};

    static constexpr int depth =
        std::min<int>(tuning::hetrd_most_patch_depth, tuning::hetrd_patch_bytes / (batch_columns * sizeof(E)));
    static constexpr int patch_rows = depth * warp_size;
    static constexpr int packs = batch_columns / pack_size<E>;
    using Patch = Array<Array<E, batch_columns>, depth>;

public:
    __device__ Tile(const Panel<E>& panel, std::byte* memory, LargestExponent& exponent)
        : panel_(panel),
          exponent_(exponent),
          x_at_rows_(reinterpret_cast<E*>(memory + panel.arrays.x_at_rows)),
          x_at_columns_(reinterpret_cast<E*>(memory + panel.arrays.x_at_columns)),
          row_sums_(reinterpret_cast<E*>(memory + panel.arrays.row_sums)),
          column_sums_(reinterpret_cast<E*>(memory + panel.arrays.column_sums)),
          cache_(reinterpret_cast<RowPack*>(memory + panel.arrays.cache)) {
        // Blocks are numbered along the rows of the triangle of tiles, and row d has d + 1 tiles.
        for (across_ = blockIdx.x; across_ > down_; across_ -= ++down_) continue;
        rows_ = max(min(side(), panel.order - first_row()), 0);
        cols_ = max(min(side(), panel.order - first_col()), 0);
    }

    // Fills the cache. The last batch may reach beyond the matrix, so x starts as zero there.
    __device__ void load() const {
        for (int i = threadIdx.x; i < side(); i += tile_threads) x_at_columns_[i] = column_sums_[i] = E{};
#pragma unroll 1
        for (int batch = warp(); batch < panel_.cached_batches; batch += tile_warps) {
#pragma unroll 1
            for (int top = lane(); top < rows_; top += patch_rows) {
                Patch patch{};
                read_masked(top, batch, patch);
                each_pack(top, batch, [&](RowPack& cached, int r, int first) {
#pragma unroll
                    for (int c = 0; c < pack_size<E>; ++c) cached[c] = patch[r][first + c];
                });
            }
        }
    }

    // Waits for x, and sends the tile's parts of A x and of x^H A x.
    __device__ void multiply(int j) const {
        receive_x(j);
        synchronize<Role::tile>();  // every warp needs all of x, and its exponent
        const int exponent = exponent_.value();
        sum_products(j, two_to_the<R>(-exponent));
        synchronize<Role::tile>();  // a row's sum has a term from every warp
        send_sums(j, exponent);
    }

private:
    __device__ int side() const { return panel_.tile_side; }
    __device__ int first_row() const { return down_ * side(); }
    __device__ int first_col() const { return across_ * side(); }

    // For a tile off the diagonal. A lane's part of a patch is every 32nd row from `top` on. The patch's rows below the
    // tile are not written, and keep their zeros.
    __device__ void read(int top, int batch, Patch& patch) const {
        const E* column = &panel_.a(first_row() + top, first_col() + batch * batch_columns);
#pragma unroll
        for (int c = 0; c < batch_columns; ++c, column += panel_.a.ld) {
#pragma unroll
            for (int r = 0; r < depth; ++r) {
                if (r * warp_size < rows_ - top) patch[r][c] = column[r * warp_size];
            }
        }
    }

    // For any tile. Entry (r, c) of the patch lies below + 32 r - c rows under the diagonal. Only a tile on the
    // diagonal can have a batch that reaches beyond the matrix, and that part lies above the diagonal, so the same test
    // masks it.
    __device__ void read_masked(int top, int batch, Patch& patch) const {
        const int first = first_col() + batch * batch_columns;
        const E* column = &panel_.a(first_row() + top, first);
        const int below = first_row() + top - first;
#pragma unroll
        for (int c = 0; c < batch_columns; ++c, column += panel_.a.ld) {
#pragma unroll
            for (int r = 0; r < depth; ++r) {
                patch[r][c] = r * warp_size < rows_ - top && below >= c - r * warp_size ? column[r * warp_size] : E{};
            }
        }
#pragma unroll
        for (int c = 0; c < batch_columns; ++c) {
#pragma unroll
            for (int r = 0; r < depth; ++r) {
                if (below == c - r * warp_size) patch[r][c] = from_real<E>(real_part(patch[r][c]) * R{0.5});
            }
        }
    }

    // Calls visit(pack, r, first column) for a lane's part of a cached patch. The packs of consecutive rows are
    // adjacent, so a warp's loads meet no bank conflict.
    template <typename Visit>
    __device__ void each_pack(int top, int batch, Visit visit) const {
#pragma unroll
        for (int k = 0; k < packs; ++k) {
            RowPack* column = cache_ + (batch * packs + k) * side() + top;
#pragma unroll
            for (int r = 0; r < depth; ++r) {
                if (r * warp_size < rows_ - top) visit(column[r * warp_size], r, k * pack_size<E>);
            }
        }
    }

    __device__ void read_cached(int top, int batch, Patch& patch) const {
        each_pack(top, batch, [&](RowPack cached, int r, int first) {
#pragma unroll
            for (int c = 0; c < pack_size<E>; ++c) patch[r][first + c] = cached[c];
        });
    }

    // Thread i fetches x at the tile's row i and at its column i. The loop tests the warp's first i, since a warp must
    // wait as a whole.
    __device__ void receive_x(int j) const {
        const int entries = panel_.offsets.entries;
        int exponent = -exponent_limit<R>;
#pragma unroll 1
        for (int i = threadIdx.x; i - lane() < cols_; i += tile_threads) {
            const int at_row = i < rows_ ? entries + first_row() + i : no_slot;
            const int at_column = i < cols_ ? entries + first_col() + i : no_slot;
            ScaledSum<E> pair[2];
            receive(panel_.slots_for(j), {at_row, at_column}, j, pair);
            if (i >= cols_) continue;
            x_at_rows_[i] = pair[0].value;
            x_at_columns_[i] = pair[1].value;
            exponent = max(exponent, max(exponent_of(pair[0].value), exponent_of(pair[1].value)));
        }
        exponent_.contribute(exponent);
    }

    // Odd columns of the panel go through the tile backwards, so that each starts with what the L2 cache still holds.
    __device__ void sum_products(int j, R shrink) const {
        const bool backwards = j % 2 != 0;
        const int last = (rows_ - 1) / patch_rows * patch_rows;
#pragma unroll 1
        for (int done = 0; done < rows_; done += patch_rows) {
            multiply_rows((backwards ? last - done : done) + lane(), backwards, done == 0, shrink);
        }
    }

    // Takes the patches from row `top` in all of this warp's batches.
    __device__ void multiply_rows(int top, bool backwards, bool starts_sums, R shrink) const {
        Array<E, depth> x{};
        Array<E, depth> row_sums{};
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            if (r * warp_size < rows_ - top) x[r] = x_at_rows_[top + r * warp_size] * shrink;
        }
        // Takes the batches begin, begin + tile_warps, and so on, in that order or in the reverse.
        const auto walk = [&](int begin, int end, bool reversed, auto fetch) {
            const int last = begin + (end - 1 - begin) / tile_warps * tile_warps;
            Patch patch{};
#pragma unroll 1
            for (int k = begin; k < end; k += tile_warps) {
                const int batch = reversed ? last - (k - begin) : k;
                fetch(batch, patch);
                Array<E, batch_columns> sums{};
#pragma unroll
                for (int c = 0; c < batch_columns; ++c) {
                    const E x_at_column = x_at_columns_[batch * batch_columns + c] * shrink;
#pragma unroll
                    for (int r = 0; r < depth; ++r) {
                        add_product(row_sums[r], patch[r][c], x_at_column);
                        add_product(sums[c], conj(patch[r][c]), x[r]);
                    }
                }
                // Each run of lanes gets one column's sum. A batch always belongs to the same warp, so no other touches
                // it.
                constexpr int lanes = warp_size / batch_columns;
                E& column_sum = column_sums_[batch * batch_columns + lane() / lanes];
                const E earlier = lane() % lanes == 0 && !starts_sums ? column_sum : E{};
                const E sum = earlier + reduce_scatter(sums);
                if (lane() % lanes == 0) column_sum = sum;
            }
        };

        // The cached batches are dealt out from the first warp and the streamed ones from the last, which evens out
        // their shares. Even warps begin with the cache and odd warps with the stream, so that memory is always busy.
        const int batches = (cols_ + batch_columns - 1) / batch_columns;
        const int cached = min(batches, panel_.cached_batches);
        const int streamed = cached + tile_warps - 1 - warp();
#pragma unroll 1
        for (int phase = warp(); phase < warp() + 2; ++phase) {
            if (phase % 2 == 0) {
                walk(warp(), cached, false, [&](int batch, Patch& patch) { read_cached(top, batch, patch); });
            } else if (streamed < batches && down_ == across_) {
                walk(streamed, batches, backwards, [&](int batch, Patch& patch) { read_masked(top, batch, patch); });
            } else if (streamed < batches) {
                walk(streamed, batches, backwards, [&](int batch, Patch& patch) { read(top, batch, patch); });
            }
        }
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            if (r * warp_size < rows_ - top) row_sums_[warp() * side() + top + r * warp_size] = row_sums[r];
        }
    }

    // An entry of A x in row d of the tiles has tiles_down + 1 parts. The tiles (d, 0) to (d, d) send their row sums as
    // parts 0 to d. Each tile (k, d), from the diagonal down, sends its column sums as part k + 1.
    __device__ void send_sums(int j, int exponent) const {
        if (warp() == tile_warps - 1) return send_form(j, exponent);
        Slot<E>* products = panel_.slots_for(j) + panel_.offsets.products;
#pragma unroll 1
        for (int i = threadIdx.x; i < cols_; i += tile_threads - warp_size) {
            products[(down_ + 1) * panel_.order + first_col() + i].send({column_sums_[i], exponent}, j);
            if (i >= rows_) continue;
            E sums[2] = {};
#pragma unroll
            for (int k = 0; k < tile_warps; ++k) sums[k % 2] = sums[k % 2] + row_sums_[k * side() + i];
            products[across_ * panel_.order + first_row() + i].send({sums[0] + sums[1], exponent}, j);
        }
    }

    // The tile and its mirror image add conjugate terms to x^H A x, so together they add twice the real part.
    __device__ void send_form(int j, int exponent) const {
        const R shrink = two_to_the<R>(-exponent);
        E sum{};
#pragma unroll 1
        for (int c = lane(); c < cols_; c += warp_size)
            add_product(sum, conj(x_at_columns_[c] * shrink), column_sums_[c]);
        const R form = 2 * sum_of_run(real_part(sum), warp_size);
        if (lane() == 0) panel_.send_part(j, panel_.offsets.forms, {from_real<E>(form), 2 * exponent});
    }

    const Panel<E>& panel_;
    LargestExponent& exponent_;
    E* x_at_rows_;
    E* x_at_columns_;
    E* row_sums_;
    E* column_sums_;
    RowPack* cache_;
    int down_ = 0;  // the tile's place among the tiles
    int across_;
    int rows_;  // never more than cols_
    int cols_;
};

}  // namespace tandem::kernels::hetrd
