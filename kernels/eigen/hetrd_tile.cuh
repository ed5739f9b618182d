// A block's tile of the triangle, and its part of A x.
//
// The warps take batches of a few columns in turn, in patches of a few rows for each lane. The rows' sums stay in
// registers while a warp crosses the tile. The first batches are cached in shared memory, and the others are streamed.
// A tile on the diagonal is treated like any other, with zeros above the diagonal and half of it.
#pragma once

#include "eigen/hetrd_layout.cuh"

namespace tandem::kernels::hetrd {

// Only the tile warps use it.
template <typename E>
class Tile {
    using R = RealOf<E>;

    // Neighbours in a row, which one instruction loads from shared memory.
    struct alignas(pack_bytes) Neighbours : Pack<E> {};

    static constexpr int depth =
        std::min<int>(tuning::hetrd_most_patch_depth, tuning::hetrd_patch_bytes / (batch_columns * sizeof(E)));
    static constexpr int patch_rows = depth * warp_size;
    static constexpr int packs = batch_columns / pack_size<E>;
    using Patch = Array<Array<E, batch_columns>, depth>;

public:
    __device__ Tile(const Panel<E>& panel, std::byte* memory, LargestExponent& exponent)
        : panel_(panel),
          exponent_(exponent),
          x_at_rows_(reinterpret_cast<E*>(memory + panel.places.x_at_rows)),
          x_at_columns_(reinterpret_cast<E*>(memory + panel.places.x_at_columns)),
          row_sums_(reinterpret_cast<E*>(memory + panel.places.row_sums)),
          column_sums_(reinterpret_cast<E*>(memory + panel.places.column_sums)),
          cache_(reinterpret_cast<Neighbours*>(memory + panel.places.cache)) {
        for (across_ = blockIdx.x; across_ > down_; across_ -= ++down_) continue;
        rows_ = max(min(side(), panel.order - first_row()), 0);
        cols_ = max(min(side(), panel.order - first_col()), 0);
    }

    // The last batch is filled up with zeros.
    __device__ void load() const {
        for (int i = threadIdx.x; i < side(); i += tile_threads) x_at_columns_[i] = column_sums_[i] = E{};
#pragma unroll 1
        for (int batch = warp(); batch < panel_.cached_batches; batch += tile_warps) {
#pragma unroll 1
            for (int top = lane(); top < rows_; top += patch_rows) {
                Patch patch{};
                read_carefully(top, batch, patch);
                each_pack(top, batch, [&](Neighbours& cached, int r, int first) {
#pragma unroll
                    for (int c = 0; c < pack_size<E>; ++c) cached[c] = patch[r][first + c];
                });
            }
        }
    }

    // Waits for x, and posts the tile's parts of A x and of x^H A x.
    __device__ void multiply(int j) const {
        receive_x(j);
        synchronize<Group::tile>();
        const int exponent = exponent_.value();
        form_sums(j, two_to_the<R>(-exponent));
        synchronize<Group::tile>();
        post_sums(j, exponent);
    }

private:
    __device__ int side() const { return panel_.tile_side; }
    __device__ int first_row() const { return down_ * side(); }
    __device__ int first_col() const { return across_ * side(); }

    // A lane's part of a patch is every 32nd row from `top` on. Rows below the tile are left as they are.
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

    // For any tile. Only one on the diagonal can have a batch that is not full, and the rest of that lies above it.
    __device__ void read_carefully(int top, int batch, Patch& patch) const {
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

    template <typename Visit>
    __device__ void each_pack(int top, int batch, Visit visit) const {
#pragma unroll
        for (int k = 0; k < packs; ++k) {
            Neighbours* column = cache_ + (batch * packs + k) * side() + top;
#pragma unroll
            for (int r = 0; r < depth; ++r) {
                if (r * warp_size < rows_ - top) visit(column[r * warp_size], r, k * pack_size<E>);
            }
        }
    }

    __device__ void read_cached(int top, int batch, Patch& patch) const {
        each_pack(top, batch, [&](Neighbours cached, int r, int first) {
#pragma unroll
            for (int c = 0; c < pack_size<E>; ++c) patch[r][first + c] = cached[c];
        });
    }

    __device__ void receive_x(int j) const {
        const int entries = panel_.addresses.entries;
        int exponent = -exponent_limit<R>;
#pragma unroll 1
        for (int i = threadIdx.x; i - lane() < cols_; i += tile_threads) {
            const int at_row = i < rows_ ? entries + first_row() + i : no_letter;
            const int at_column = i < cols_ ? entries + first_col() + i : no_letter;
            ScaledSum<E> pair[2];
            receive(panel_.mail(j), {at_row, at_column}, j, pair);
            if (i >= cols_) continue;
            x_at_rows_[i] = pair[0].value;
            x_at_columns_[i] = pair[1].value;
            exponent = max(exponent, max(exponent_of(pair[0].value), exponent_of(pair[1].value)));
        }
        exponent_.contribute(exponent);
    }

    // Walks go back and forth, so that each starts with what the L2 cache still holds.
    __device__ void form_sums(int j, R shrink) const {
        const bool backwards = j % 2 != 0;
        const int last = (rows_ - 1) / patch_rows * patch_rows;
#pragma unroll 1
        for (int done = 0; done < rows_; done += patch_rows) {
            cross((backwards ? last - done : done) + lane(), backwards, done == 0, shrink);
        }
    }

    __device__ void cross(int top, bool backwards, bool starts_sums, R shrink) const {
        Array<E, depth> x{};
        Array<E, depth> row_sums{};
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            if (r * warp_size < rows_ - top) x[r] = x_at_rows_[top + r * warp_size] * shrink;
        }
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
                constexpr int lanes = warp_size / batch_columns;
                E& column_sum = column_sums_[batch * batch_columns + lane() / lanes];
                const E earlier = lane() % lanes == 0 && !starts_sums ? column_sum : E{};
                const E sum = earlier + fold(sums);
                if (lane() % lanes == 0) column_sum = sum;
            }
        };

        // The last warps, which have the fewest cached batches, get the most streamed ones. Half of the warps stream
        // first, so that memory is busy while the others work on the cache.
        const int batches = (cols_ + batch_columns - 1) / batch_columns;
        const int cached = min(batches, panel_.cached_batches);
        const int streamed = cached + tile_warps - 1 - warp();
#pragma unroll 1
        for (int turn = warp(); turn < warp() + 2; ++turn) {
            if (turn % 2 == 0) {
                walk(warp(), cached, false, [&](int batch, Patch& patch) { read_cached(top, batch, patch); });
            } else if (streamed < batches && down_ == across_) {
                walk(streamed, batches, backwards, [&](int batch, Patch& patch) { read_carefully(top, batch, patch); });
            } else if (streamed < batches) {
                walk(streamed, batches, backwards, [&](int batch, Patch& patch) { read(top, batch, patch); });
            }
        }
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            if (r * warp_size < rows_ - top) row_sums_[warp() * side() + top + r * warp_size] = row_sums[r];
        }
    }

    // A row's parts are numbered along the row of tiles, and then down the column.
    __device__ void post_sums(int j, int exponent) const {
        if (warp() == tile_warps - 1) return post_form(j, exponent);
        Mailbox<E>* products = panel_.mail(j) + panel_.addresses.products;
#pragma unroll 1
        for (int i = threadIdx.x; i < cols_; i += tile_threads - warp_size) {
            products[(down_ + 1) * panel_.order + first_col() + i].post({column_sums_[i], exponent}, j);
            if (i >= rows_) continue;
            E sums[2] = {};
#pragma unroll
            for (int k = 0; k < tile_warps; ++k) sums[k % 2] = sums[k % 2] + row_sums_[k * side() + i];
            products[across_ * panel_.order + first_row() + i].post({sums[0] + sums[1], exponent}, j);
        }
    }

    __device__ void post_form(int j, int exponent) const {
        const R shrink = two_to_the<R>(-exponent);
        E sum{};
#pragma unroll 1
        for (int c = lane(); c < cols_; c += warp_size)
            add_product(sum, conj(x_at_columns_[c] * shrink), column_sums_[c]);
        const R form = 2 * sum_of_run(real_part(sum), warp_size);
        if (lane() == 0) panel_.post_part(j, panel_.addresses.forms, {from_real<E>(form), 2 * exponent});
    }

    const Panel<E>& panel_;
    LargestExponent& exponent_;
    E* x_at_rows_;
    E* x_at_columns_;
    E* row_sums_;
    E* column_sums_;
    Neighbours* cache_;
    int down_ = 0;  // the tile's place among the tiles
    int across_;
    int rows_;  // never more than cols_
    int cols_;
};

}  // namespace tandem::kernels::hetrd
