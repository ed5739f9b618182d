// A block's strip of the panel's rows, and all the work on a column except the product with A.
//
// Before step j, the strip's columns hold P = [v(0) w(0) ... v(j-1) w(j-1)]. Its column 2 j holds column j of the
// matrix, fully updated, and each later even column holds a column of the matrix as it came. A itself is not updated
// within a panel. The trailing matrix is B = A - P J P^H, where J swaps each v with its w, so that column l of P pairs
// with column l ^ 1.
//
// The step needs two things from B (hetrd_column.cuh): its first column c, and z = B x. Their corrections to A are P J
// times row j + 1 of P, and P J times x^H P, both conjugated. Those two vectors are stored as extra rows below the
// strip's own. They go through the same products as any row, which gives every block c and z at the head, and the
// correction to x^H A x, with no further message.
#pragma once

#include "eigen/hetrd_layout.cuh"

namespace tandem::kernels::hetrd {

// In shared memory.
template <typename E>
struct Scalars {
    Reflector<E> reflector;
    ScaledSum<E> form;         // x^H A x
    LargestExponent exponent;  // of the strip's part of x
};

template <typename E>
class Strip {
    using R = RealOf<E>;

public:
    __device__ Strip(const Panel<E>& panel, std::byte* memory, Scalars<E>& scalars)
        : panel_(panel),
          scalars_(scalars),
          p_(reinterpret_cast<E*>(memory + panel.arrays.strip)),
          corrections_(reinterpret_cast<E*>(memory + panel.arrays.corrections)),
          products_(reinterpret_cast<ScaledSum<E>*>(memory + panel.arrays.products)),
          first_(blockIdx.x * panel.strip_rows),
          rows_(max(min(panel.strip_rows, panel.order - first_), 0)) {}

    // For the strip warps.
    __device__ void load() const {
        const int height = rows_ + 2;
#pragma unroll 4
        for (int k = strip_thread(); k < height * (panel_.width + 1); k += strip_threads) {
            const int i = k % height;
            const int j = k / height;
            p(i, 2 * j) = i < rows_ && first_ + i >= j ? panel_.a(first_ + i, j) : E{};
            p(i, 2 * j + 1) = E{};
        }
    }

    // For the tile warps: sends the first x.
    __device__ void start() const {
        each_row(0, [&](int i) { return p(i, 0); });
    }

    // For the strip warps: finds the reflector, c, and the corrections to A x and to x^H A x. The last warp finds the
    // reflector. The other warps of all the blocks share out the 2 j sums of x^H P.
    __device__ void prepare(int j) const {
        send_dots(j);
        const int job = tile_warps + strip_warps - 1 - warp();
        if (job == 0) {
            find_reflector(j);
        } else {
            for (int l = blockIdx.x + (job - 1) * panel_.blocks; l < 2 * j; l += (strip_warps - 1) * panel_.blocks) {
                add_dots(j, l);
            }
        }
        receive_extra_rows(j);
        synchronize<Role::strip>();  // every warp needs the whole of both extra rows
        correct(j);
    }

    // For the tile warps: waits for A x and x^H A x. The last warp takes the quadratic form. In the others a few lanes
    // add up the parts of each row. Lanes beyond the strip's rows take the head's row, since a warp must wait as a
    // whole.
    __device__ void receive_products(int j) const {
        if (warp() == tile_warps - 1) {
            const auto form = panel_.sum_of_parts(j, panel_.offsets.forms);
            if (lane() == 0) scalars_.form = form;
            return;
        }
        constexpr int lanes = tuning::hetrd_lanes_for_parts;
        constexpr int rows_per_warp = warp_size / lanes;
#pragma unroll 1
        for (int top = warp() * rows_per_warp; top <= head(); top += (tile_warps - 1) * rows_per_warp) {
            const int i = top + lane() / lanes;
            const int first = panel_.offsets.products + (i < rows_ ? first_ + i : j + 1);
            const ScaledSum<E> sum =
                receive_sum<lanes>(panel_.slots_for(j), first, panel_.tiles_down + 1, panel_.order, j);
            if (lane() % lanes == 0 && i <= head()) products_[i] = sum;
        }
    }

    // For the tile warps: forms v and w, updates column j + 1, and sends its x.
    __device__ void finish(int j) const {
        const Reflector<E> h = scalars_.reflector;
        const auto z = [&](int i) {
            return products_[i].value * two_to_the<R>(products_[i].exponent - h.exponent) + -corrections_[i];
        };
        const R form = real_part(scalars_.form.value) - real_part(corrections_[totals()]);
        const Update<E> update(h, real_part(p(head(), 2 * j + 2)), z(head()), form);

        each_row(j + 1, [&](int i) {
            const bool is_head = first_ + i == j + 1;
            const E entry = p(i, 2 * j + 2);
            const E c = is_head ? from_real<E>(real_part(entry)) : entry;
            const E v = update.v(p(i, 2 * j) * two_to_the<R>(-h.exponent), is_head);
            const E w = update.w(c, z(i), v);
            const E updated = update.first_column(c, v, w);
            p(i, 2 * j) = v;
            p(i, 2 * j + 1) = w;
            p(i, 2 * j + 2) = updated;
            return updated;
        });
    }

    // For all threads. This overwrites columns of A that the tiles read, but every tile has sent its part for the last
    // column, and so has finished reading.
    __device__ void store() const {
        for (int k = threadIdx.x; k < rows_ * (panel_.width + 1); k += threads) {
            const int i = k % rows_;
            const int j = k / rows_;
            if (first_ + i == j) panel_.d[j] = real_part(p(i, 2 * j));
            if (first_ + i > j && j < panel_.width) {
                panel_.a(first_ + i, j) = p(i, 2 * j);
                panel_.w(first_ + i, j) = p(i, 2 * j + 1);
            }
        }
    }

private:
    __device__ static int strip_thread() { return threadIdx.x - tile_threads; }
    __device__ E& p(int i, int l) const { return p_[i * panel_.strip_pitch + l]; }
    __device__ int head() const { return rows_; }
    __device__ int totals() const { return rows_ + 1; }

    // `entry(i)` gives column j from its diagonal down. Sends x, which is that column below the head, with zeros above.
    template <typename Entry>
    __device__ void each_row(int j, Entry entry) const {
        int exponent = -exponent_limit<R>;
#pragma unroll 1
        for (int i = threadIdx.x; i < rows_; i += tile_threads) {
            const E value = first_ + i >= j ? entry(i) : E{};
            const E x = first_ + i > j + 1 ? value : E{};
            panel_.slots_for(j)[panel_.offsets.entries + first_ + i].send({x, 0}, j);
            exponent = max(exponent, exponent_of(x));
        }
        scalars_.exponent.contribute(exponent);
    }

    // A thread takes a column l of the strip. It sends the strip's part of x^H P(:, l), which for l = 2 j is the
    // squared norm of x. The block that owns the head's row also sends that row, up to its entry of c.
    __device__ void send_dots(int j) const {
        const int exponent = scalars_.exponent.value();
        const R shrink = two_to_the<R>(-exponent);
        const int at_head = j + 1 - first_;
#pragma unroll 1
        for (int l = strip_thread(); l <= 2 * j + 2; l += strip_threads) {
            if (at_head >= 0 && at_head < rows_)
                panel_.slots_for(j)[panel_.offsets.head + l].send({p(at_head, l), 0}, j);
            if (l > 2 * j) continue;
            const bool is_norm = l == 2 * j;
            E dot{};
#pragma unroll 4
            for (int i = max(at_head + 1, 0); i < rows_; ++i) {
                add_product(dot, conj(p(i, 2 * j) * shrink), p(i, l) * (is_norm ? shrink : 1));
            }
            panel_.send_part(j, dots(l), {dot, is_norm ? 2 * exponent : exponent});
        }
    }

    __device__ int dots(int l) const { return panel_.offsets.dots + l * panel_.blocks * spacing<E>; }
    __device__ int total_of(int l) const { return panel_.offsets.totals + l * spacing<E>; }

    // Each dot product is added up by one block, since all blocks reading all the parts would take longer.
    __device__ void add_dots(int j, int l) const {
        const ScaledSum<E> sum = panel_.sum_of_parts(j, dots(l));
        if (lane() == 0) panel_.slots_for(j)[total_of(l)].send(sum, j);
    }

    __device__ void find_reflector(int j) const {
        ScaledSum<E> alpha[1];
        receive(panel_.slots_for(j), {panel_.offsets.head + 2 * j}, j, alpha);
        const ScaledSum<E> square = panel_.sum_of_parts(j, dots(2 * j));
        const auto h = Reflector<E>::of(alpha[0].value, {real_part(square.value), square.exponent});
        if (lane() != 0) return;
        scalars_.reflector = h;
        if (blockIdx.x != 0) return;
        panel_.e[j] = h.beta;
        panel_.tau[j] = h.tau;
    }

    // The totals come in the units of the largest entry of x, like the reflector. The loop tests the warp's first l,
    // since a warp must wait as a whole.
    __device__ void receive_extra_rows(int j) const {
#pragma unroll 1
        for (int l = strip_thread(); l - lane() <= 2 * j + 2; l += strip_threads) {
            const int in_head = l <= 2 * j + 2 ? panel_.offsets.head + l : no_slot;
            const int in_totals = l < 2 * j ? total_of(l) : no_slot;
            ScaledSum<E> pair[2];
            receive(panel_.slots_for(j), {in_head, in_totals}, j, pair);
            if (in_head == no_slot) continue;
            p(head(), l) = pair[0].value;
            p(totals(), l) = pair[1].value;
        }
    }

    // A few lanes share each row. They turn its entry of column j + 1 into c, and find its entry of P J P^H x.
    __device__ void correct(int j) const {
        constexpr int lanes = tuning::hetrd_lanes_for_corrections;
#pragma unroll 1
        for (int top = (warp() - tile_warps) * (warp_size / lanes); top <= totals(); top += strip_threads / lanes) {
            const int i = top + lane() / lanes;
            Array<E, 2> sums{};
#pragma unroll 4
            for (int l = lane() % lanes; l < 2 * j && i <= totals(); l += lanes) {
                add_product(sums[0], p(i, l), conj(p(head(), l ^ 1)));
                add_product(sums[1], p(i, l), conj(p(totals(), l ^ 1)));
            }
            sums = sum_of_run(sums, lanes);
            if (lane() % lanes != 0 || i > totals()) continue;
            p(i, 2 * j + 2) = p(i, 2 * j + 2) + -sums[0];
            corrections_[i] = sums[1];
        }
    }

    const Panel<E>& panel_;
    Scalars<E>& scalars_;
    E* p_;
    E* corrections_;          // P J P^H x
    ScaledSum<E>* products_;  // A x
    int first_;
    int rows_;
};

}  // namespace tandem::kernels::hetrd
