// A block's strip of the rows of a QR leaf, in registers or in memory. The first block's strip has the top square.
//
// Pass j applies reflector j - 1 and sends the sums for reflector j, so it touches each entry once. A warp has every
// sixteenth column, and a lane has every 32nd row.
#pragma once

#include "qr/exchange.cuh"
#include "qr/patch.cuh"

namespace tandem::kernels::qr {

// Applies reflector j - 1, whose vector is v, to the columns after j. Adds x^H A to `dots`, or x^H x for column j.
template <typename E>
__device__ void update_and_dot(Patch<E>& patch, int j, int cols, const Reflector<E>& h, Array<E, patch_depth> v,
                               Array<E, patch_depth> x, Array<E, columns_per_warp>& dots, Exchange<E>& exchange) {
#pragma unroll
    for (int c = 0; c < columns_per_warp; ++c) {
        if (patch.column(c) >= cols) break;
        if (patch.column(c) > j && j > 0) {
            const E weight = h.weights[patch.column(c)];
#pragma unroll
            for (int r = 0; r < patch_depth; ++r) add_product(patch.entries[c][r], v[r], weight);
        }
#pragma unroll
        for (int r = 0; r < patch_depth; ++r) {
            add_product(dots[c], conj(x[r]), patch.column(c) == j ? x[r] : patch.entries[c][r]);
        }
    }
#pragma unroll
    for (int r = 0; r < rows_per_lane; ++r) {
        if (patch.row(r) != diagonal(j)) continue;
#pragma unroll
        for (int c = 0; c < columns_per_warp; ++c) exchange.send_row(j, patch.column(c), patch.entries[c][r]);
    }
}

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
        update_and_dot(patch_, j, static_cast<int>(a_.cols), h, v, x, dots, exchange);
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
            update_and_dot(patch, j, static_cast<int>(a_.cols), h, v, x, dots, exchange);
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
