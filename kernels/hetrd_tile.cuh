// A block's tile of the triangle, and its part of A x.
//
// Each warp takes a few columns at a time, with a lane for each row. The columns' sums stay in registers, and the rows'
// go to an array for each warp. A tile on the diagonal is treated like any other, with zeros above that and half of it.
#pragma once

#include "hetrd_layout.cuh"

namespace tandem::kernels::hetrd {

// Sums `count` values over a warp, halving their number with each shuffle. Lane l gets sum l * count / 32.
template <int count, int bit = warp_size / 2, typename E>
__device__ E fold(Array<E, count> values) {
    if constexpr (count == 1) {
        return sum_of_run(values[0], 2 * bit);
    } else {
        Array<E, count / 2> kept;
#pragma unroll
        for (int k = 0; k < count / 2; ++k) {
            const E low = values[k];
            const E high = values[k + count / 2];
            kept[k] = (lane() & bit ? high : low) + from_partner(lane() & bit ? low : high, bit);
        }
        return fold<count / 2, bit / 2>(kept);
    }
}

// Only the tile warps use it.
template <typename E>
class Tile {
    using R = RealOf<E>;
    static constexpr int batch = std::min<int>(tuning::hetrd_batch, tuning::hetrd_batch_bytes / sizeof(E));
    static constexpr int streaming_depth = tuning::hetrd_bytes_in_flight / (batch * sizeof(E));

public:
    __device__ Tile(const Panel<E>& panel, std::byte* memory, LargestExponent& exponent)
        : panel_(panel),
          exponent_(exponent),
          x_(reinterpret_cast<E*>(memory + panel.places.x)),
          row_sums_(reinterpret_cast<E*>(memory + panel.places.row_sums)),
          column_sums_(reinterpret_cast<E*>(memory + panel.places.column_sums)),
          cache_(reinterpret_cast<E*>(memory + panel.places.cache)) {
        for (across_ = blockIdx.x; across_ > down_; across_ -= ++down_) continue;
        rows_ = max(min(side(), panel.order - first_row()), 0);
        cols_ = max(min(side(), panel.order - first_col()), 0);
    }

    __device__ void load() const {
        for (int i = lane(); i < rows_; i += warp_size) row_sums_[warp() * side() + i] = E{};
        in_batches(0, cached(), false, [&](int first, int count) {
#pragma unroll 1
            for (int top = 0; top < rows_; top += streaming_depth * warp_size) {
                from_memory(top, first, count).for_each([&](int i, int c, E entry) {
                    cache_[(first + c) * side() + i] = entry;
                });
            }
        });
    }

    // Waits for x, and posts the tile's parts of A x and of x^H A x.
    __device__ void multiply(int j) const {
        receive_x(j);
        wait_at<Gate::among_tile_warps>();
        const int exponent = exponent_.value();
        form_sums(j, two_to_the<R>(-exponent));
        wait_at<Gate::among_tile_warps>();
        post_sums(j, exponent);
    }

private:
    // `depth` rows for each lane, of `count` columns. Whatever lies outside the tile is zero.
    template <int depth>
    struct Patch {
        int top;
        int rows;
        int count;
        Array<E, batch> entries[depth] = {};

        __device__ int row(int r) const { return top + r * warp_size + lane(); }

        template <typename Visit>
        __device__ void for_each(Visit visit) {
#pragma unroll
            for (int r = 0; r < depth; ++r) {
#pragma unroll
                for (int c = 0; c < batch; ++c) {
                    if (row(r) < rows && c < count) visit(row(r), c, entries[r][c]);
                }
            }
        }
    };

    __device__ int side() const { return panel_.tile_side; }
    __device__ int first_row() const { return down_ * side(); }
    __device__ int first_col() const { return across_ * side(); }
    __device__ int cached() const { return min(cols_, panel_.cached_columns); }

    __device__ Patch<streaming_depth> from_memory(int top, int first, int count) const {
        const E* corner = &panel_.a(first_row(), first_col() + first);
        const int diagonal = first_col() + first - first_row();  // the row where it meets the first column
        Patch<streaming_depth> patch{top, rows_, count};
        patch.for_each([&](int i, int c, E& entry) {
            if (i >= diagonal + c) entry = corner[i + c * panel_.a.ld];
        });
        if (down_ == across_) {
            patch.for_each([&](int i, int c, E& entry) {
                if (i == diagonal + c) entry = from_real<E>(real_part(entry) * R{0.5});
            });
        }
        return patch;
    }

    __device__ auto from_cache(int top, int first, int count) const {
        Patch<tuning::hetrd_cache_depth> patch{top, rows_, count};
        patch.for_each([&](int i, int c, E& entry) { entry = cache_[(first + c) * side() + i]; });
        return patch;
    }

    // Walks this warp's share of a range of columns.
    template <typename Visit>
    __device__ static void in_batches(int begin, int end, bool backwards, Visit visit) {
        const int first = begin + (end - begin) * warp() / tile_warps;
        const int count = begin + (end - begin) * (warp() + 1) / tile_warps - first;
#pragma unroll 1
        for (int done = 0; done < count; done += batch) {
            const int size = min(batch, count - done);
            visit(first + (backwards ? count - done - size : done), size);
        }
    }

    __device__ void receive_x(int j) const {
        const Mailbox<E>* entries = panel_.mail(j, panel_.addresses.entries);
        int exponent = -exponent_limit<R>;
#pragma unroll 1
        for (int i = threadIdx.x; i < cols_; i += tile_threads) {
            ScaledSum<E> pair[2];
            receive_all(pair, j, [&](int k) {
                return k == 0 ? entries + first_col() + i : i < rows_ ? entries + first_row() + i : nullptr;
            });
            x_[i] = pair[0].value;
            x_[side() + i] = pair[1].value;
            exponent = max(exponent, max(exponent_of(pair[0].value), exponent_of(pair[1].value)));
        }
        exponent_.contribute(exponent);
    }

    // The streamed columns are walked back and forth, so that each walk starts with what the L2 cache still holds.
    __device__ void form_sums(int j, R shrink) const {
        bool first_batch = true;
        const auto walk = [&](int begin, int end, bool backwards, int depth, auto load) {
            in_batches(begin, end, backwards, [&](int first, int count) {
                Array<E, batch> x;
                Array<E, batch> sums{};
#pragma unroll
                for (int c = 0; c < batch; ++c) x[c] = c < count ? x_[first + c] * shrink : E{};
                const int height = depth * warp_size;
                const int last = (rows_ - 1) / height * height;
#pragma unroll 1
                for (int done = 0; done < rows_; done += height) {
                    add_products(load(backwards ? last - done : done, first, count), x, shrink, first_batch, sums);
                }
                first_batch = false;
                const E sum = fold(sums);
                constexpr int lanes = warp_size / batch;
                if (lane() % lanes == 0 && lane() / lanes < count) column_sums_[first + lane() / lanes] = sum;
            });
        };
        walk(0, cached(), false, tuning::hetrd_cache_depth, [&](auto... where) { return from_cache(where...); });
        walk(cached(), cols_, j % 2 != 0, streaming_depth, [&](auto... where) { return from_memory(where...); });
    }

    template <int depth>
    __device__ void add_products(const Patch<depth>& patch, const Array<E, batch>& x, R shrink, bool first_batch,
                                 Array<E, batch>& sums) const {
        E* row_sums = row_sums_ + warp() * side();
        Array<E, depth> x_row;
        Array<E, depth> row_sum;
#pragma unroll
        for (int r = 0; r < depth; ++r) {
            const int i = patch.row(r);
            x_row[r] = i < rows_ ? x_[side() + i] * shrink : E{};
            row_sum[r] = i < rows_ && !first_batch ? row_sums[i] : E{};
        }
#pragma unroll
        for (int r = 0; r < depth; ++r) {
#pragma unroll
            for (int c = 0; c < batch; ++c) {
                add_product(row_sum[r], patch.entries[r][c], x[c]);
                add_product(sums[c], conj(patch.entries[r][c]), x_row[r]);
            }
            if (patch.row(r) < rows_) row_sums[patch.row(r)] = row_sum[r];
        }
    }

    // A row's parts are numbered along the row of tiles, and then down the column.
    __device__ void post_sums(int j, int exponent) const {
        if (warp() == tile_warps - 1) return post_form(j, exponent);
        Mailbox<E>* products = panel_.mail(j, panel_.addresses.products);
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
#pragma unroll 4
        for (int c = lane(); c < cols_; c += warp_size) add_product(sum, conj(x_[c] * shrink), column_sums_[c]);
        const R form = 2 * sum_of_run(real_part(sum), warp_size);
        if (lane() == 0) panel_.mail(j, panel_.addresses.forms)[blockIdx.x].post({from_real<E>(form), 2 * exponent}, j);
    }

    const Panel<E>& panel_;
    LargestExponent& exponent_;
    E* x_;  // at the tile's columns, and then at its rows
    E* row_sums_;
    E* column_sums_;
    E* cache_;
    int down_ = 0;  // the tile's place among the tiles
    int across_;
    int rows_;  // never more than cols_
    int cols_;
};

}  // namespace tandem::kernels::hetrd
