// A block's strip of the rows of a QR leaf, in registers or in memory. The first block's strip has the top square.
//
// Pass j applies reflector j - 1 and sends the sums for reflector j, so it touches each entry once. A warp has every
// sixteenth column, and a lane has every 32nd row.
#pragma once

#include "qr/exchange.cuh"

namespace tandem::kernels::qr {

inline constexpr int patch_depth = tuning::qr_patch_rows / warp_size;

static_assert(tuning::qr_patch_rows >= widest);

// The row of this block's strip in which column j meets the diagonal, negative if that is above the strip.
__device__ inline int diagonal(int j) { return blockIdx.x == 0 ? j : -1; }

// V(i, l), from what geqrf leaves there.
template <typename E>
__device__ E expanded(E entry, int i, int l) {
    return i > diagonal(l) ? entry : from_real<E>(i == diagonal(l) ? 1 : 0);
}

// A thread's share of tuning::qr_patch_rows rows, from `top` down. Entries outside the strip are zero.
template <typename E>
struct Patch {
    // visit(i, l, entry) for the entries inside the strip.
    template <typename Visit>
    __device__ void for_each(MatrixRef<E> strip, Visit visit) {
#pragma unroll
        for (int c = 0; c < columns_per_warp; ++c) {
#pragma unroll
            for (int r = 0; r < patch_depth; ++r) {
                if (row(r) < static_cast<int>(strip.rows) && column(c) < static_cast<int>(strip.cols)) {
                    visit(row(r), column(c), entries[c][r]);
                }
            }
        }
    }

    __device__ void load(MatrixRef<E> strip) {
        for_each(strip, [&](int i, int l, E& entry) { entry = strip(i, l); });
    }

    __device__ int row(int r) const { return top + lane() + r * warp_size; }
    __device__ static int column(int c) { return warp() + c * warps; }

    // Applies reflector j - 1, whose vector is v, to the columns after j. Adds x^H A to `dots`, or x^H x for column j.
    __device__ void update_and_dot(int j, int cols, const Reflector<E>& h, Array<E, patch_depth> v,
                                   Array<E, patch_depth> x, Array<E, columns_per_warp>& dots, Exchange<E>& exchange) {
#pragma unroll
        for (int c = 0; c < columns_per_warp; ++c) {
            if (column(c) >= cols) break;
            if (column(c) > j && j > 0) {
                const E weight = h.weights[column(c)];
#pragma unroll
                for (int r = 0; r < patch_depth; ++r) add_product(entries[c][r], v[r], weight);
            }
#pragma unroll
            for (int r = 0; r < patch_depth; ++r) {
                add_product(dots[c], conj(x[r]), column(c) == j ? x[r] : entries[c][r]);
            }
        }
#pragma unroll
        for (int r = 0; r < rows_per_lane; ++r) {
            if (row(r) != diagonal(j)) continue;
#pragma unroll
            for (int c = 0; c < columns_per_warp; ++c) exchange.send_row(j, column(c), entries[c][r]);
        }
    }

    int top = 0;
    Array<E, patch_depth> entries[columns_per_warp] = {};
};

// A strip of one patch. Every warp updates its own copy of the current column, so a pass needs no barrier.
template <typename E>
class StripInRegisters {
public:
    __device__ explicit StripInRegisters(MatrixRef<E> a) : a_(a) {
        patch_.load(a);
        share(0);
    }

    __device__ void pass(int j, const Reflector<E>& h, RealOf<E> headroom, Exchange<E>& exchange) {
        Array<E, patch_depth> v;
        int exponent = exponent_of(E{});
#pragma unroll
        for (int r = 0; r < patch_depth; ++r) {
            const int i = patch_.row(r);
            v[r] = j > 0 ? expanded(h.tail(current_[r]), i, j - 1) : E{};
            current_[r] = shared_column(j)[i];
            if (j > 0 && j < a_.cols) add_product(current_[r], v[r], h.weights[j]);
            if (i > diagonal(j)) exponent = max(exponent, exponent_of(current_[r]));
        }
        with_column(j - 1, [&](int r, E& entry) {
            const int i = patch_.row(r);
            if (i >= diagonal(j - 1)) entry = i == diagonal(j - 1) ? from_real<E>(h.beta) : v[r];
        });
        if (j == a_.cols) return;
        with_column(j, [&](int r, E& entry) { entry = current_[r]; });

        exponent = warp_maximum(exponent);
        const RealOf<E> shrink = two_to_the<RealOf<E>>(-exponent);
        Array<E, patch_depth> x;
#pragma unroll
        for (int r = 0; r < patch_depth; ++r) {
            x[r] = patch_.row(r) > diagonal(j) ? current_[r] * shrink * headroom : E{};
        }
        Array<E, columns_per_warp> dots{};
        patch_.update_and_dot(j, static_cast<int>(a_.cols), h, v, x, dots, exchange);
        exchange.send_dots(j, dots, exponent);
        share(j + 1);
    }

    __device__ void store(MatrixRef<E> v) {
        patch_.for_each(a_, [&](int i, int l, E entry) {
            a_(i, l) = entry;
            v(i, l) = expanded(entry, i, l);
        });
    }

private:
    // visit(r, entry) in the warp that has column l, if there is one. The column is picked by value, since a
    // branch for each would be merged into an indexed access, which moves the patch out of registers.
    template <typename Visit>
    __device__ void with_column(int l, Visit visit) {
        if (l % warps != warp()) return;
#pragma unroll
        for (int r = 0; r < patch_depth; ++r) {
            E entry{};
#pragma unroll
            for (int c = 0; c < columns_per_warp; ++c) {
                const E held = patch_.entries[c][r];
                entry = c == l / warps ? E{held} : E{entry};
            }
            visit(r, entry);
#pragma unroll
            for (int c = 0; c < columns_per_warp; ++c) {
                const E held = patch_.entries[c][r];
                patch_.entries[c][r] = c == l / warps ? E{entry} : E{held};
            }
        }
    }

    // Pass j writes column j + 1 while slower warps still read column j, so there are two buffers.
    __device__ static E* shared_column(int j) {
        __shared__ E buffers[2][tuning::qr_patch_rows];
        return buffers[j % 2];
    }

    // Offers column j to all the warps. They read it in the next pass, after the barriers of the exchange.
    __device__ void share(int j) {
        with_column(j, [&](int r, E entry) { shared_column(j)[patch_.row(r)] = entry; });
    }

    MatrixRef<E> a_;
    Patch<E> patch_;
    Array<E, patch_depth> current_{};
};

// A strip of any height, which each pass streams patch by patch.
template <typename E>
class StripInMemory {
public:
    __device__ explicit StripInMemory(MatrixRef<E> a) : a_(a) {}

    __device__ void pass(int j, const Reflector<E>& h, RealOf<E> headroom, Exchange<E>& exchange) {
        const int exponent = finish_columns(j, h);
        if (j == a_.cols) return;
        const RealOf<E> shrink = two_to_the<RealOf<E>>(-exponent);
        Array<E, columns_per_warp> dots{};
#pragma unroll 1
        for (int top = 0; top < a_.rows; top += tuning::qr_patch_rows) {
            Patch<E> patch{top};
            patch.load(a_);
            Array<E, patch_depth> v;
            Array<E, patch_depth> x;
#pragma unroll
            for (int r = 0; r < patch_depth; ++r) {
                const int i = patch.row(r);
                v[r] = i < a_.rows && j > 0 ? a_(i, j - 1) : E{};
                x[r] = i < a_.rows && i > diagonal(j) ? a_(i, j) : E{};
            }
#pragma unroll
            for (int r = 0; r < patch_depth; ++r) {
                v[r] = expanded(v[r], patch.row(r), j - 1);
                x[r] = x[r] * shrink * headroom;
            }
            patch.update_and_dot(j, static_cast<int>(a_.cols), h, v, x, dots, exchange);
            patch.for_each(a_, [&](int i, int l, E entry) {
                if (l > j) a_(i, l) = entry;
            });
        }
        exchange.send_dots(j, dots, exponent);
    }

    __device__ void store(MatrixRef<E> v) {
#pragma unroll 1
        for (int top = 0; top < a_.rows; top += tuning::qr_patch_rows) {
            Patch<E> patch{top};
            patch.load(a_);
            patch.for_each(a_, [&](int i, int l, E entry) { v(i, l) = expanded(entry, i, l); });
        }
    }

private:
    // Finishes columns j - 1 and j, which all the warps then read. Returns the exponent of x.
    __device__ int finish_columns(int j, const Reflector<E>& h) {
        __shared__ int exponents[warps];
        int exponent = exponent_of(E{});
        for (int i = max(diagonal(j - 1), 0) + threadIdx.x; i < a_.rows; i += threads) {
            E entry = j < a_.cols ? a_(i, j) : E{};
            if (j > 0) {
                const E v = expanded(h.tail(a_(i, j - 1)), i, j - 1);
                a_(i, j - 1) = i == diagonal(j - 1) ? from_real<E>(h.beta) : v;
                if (j == a_.cols) continue;
                add_product(entry, v, h.weights[j]);
                a_(i, j) = entry;
            }
            if (i > diagonal(j)) exponent = max(exponent, exponent_of(entry));
        }
        exponent = warp_maximum(exponent);
        if (lane() == 0) exponents[warp()] = exponent;
        __syncthreads();  // for the exponents, and for the two columns in memory
        return warp_maximum(exponents[lane() % warps]);
    }

    MatrixRef<E> a_;
};

}  // namespace tandem::kernels::qr
