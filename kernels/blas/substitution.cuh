// Substitution with a triangle of up to 64 rows, which is backward stable.
//
// A block copies op(A) to shared memory as a lower triangle, reversing the order of an upper one. A warp holds a few
// right-hand sides in registers, each lane two of their rows. At each step one row is finished and shuffled to the
// others.
#pragma once

#include "blas/triangular_system.cuh"
#include "common/divisor.cuh"
#include "common/warp.cuh"
#include "tuning.hpp"

namespace tandem::kernels::substitution {

inline constexpr int order = plain_substitution_order;
inline constexpr int threads = tuning::substitution_warps * warp_size;
inline constexpr int rows_per_lane = order / warp_size;

// It lives in shared memory.
template <typename E>
class Triangle {
public:
    // The whole block calls this, and a barrier must follow.
    __device__ void load(const Coefficients<E>& system) {
        constexpr int rounds = order * order / threads;
        const int stored_row = threadIdx.x % order;
        const auto for_each_element = [&](auto visit) {
#pragma unroll
            for (int round = 0; round < rounds; ++round) {
                const int stored_column = (round * threads + threadIdx.x) / order;
                const int i = system.reorder(system.transposed ? stored_column : stored_row);
                const int j = system.reorder(system.transposed ? stored_row : stored_column);
                if (max(stored_row, stored_column) < system.size() && i > j) visit(round, stored_column, i, j);
            }
        };
        const bool conjugated = system.conjugated;
        E values[rounds]{};
        for_each_element([&](int round, int column, int, int) { values[round] = system.a(stored_row, column); });
        if (!system.unit && threadIdx.x < system.size()) {
            const E entry = conjugate_if(conjugated, system.a(stored_row, stored_row));
            diagonal_[system.reorder(stored_row)] = Divisor<E>::of(entry);
        }
        for_each_element([&](int round, int, int i, int j) { below(i, j) = -conjugate_if(conjugated, values[round]); });
    }

    // A warp calls this. x[h] is row h * warp_size + lane, in the order of solving.
    template <int width>
    __device__ void solve(const Coefficients<E>& system, Array<E, width> (&x)[rows_per_lane]) {
        system.unit ? eliminate<true>(system.size(), x) : eliminate<false>(system.size(), x);
    }

private:
    __device__ E& below(int i, int j) { return negated_[j * (2 * order - j - 3) / 2 + i - 1]; }

    // A batch of steps loads all its coefficients first, which leaves only shuffles and arithmetic in the recurrence.
    // The steps of the last batch that lie beyond the triangle touch no row within it.
    template <bool unit, int width>
    __device__ void eliminate(int size, Array<E, width> (&x)[rows_per_lane]) {
        constexpr int batch = tuning::substitution_batch;
#pragma unroll
        for (int h = 0; h < rows_per_lane; ++h) {
#pragma unroll 1
            for (int first = h * warp_size; first < min((h + 1) * warp_size, size); first += batch) {
                E factors[batch][rows_per_lane];
                Divisor<E> divisors[batch];
#pragma unroll
                for (int k = 0; k < batch; ++k) {
                    if (!unit) divisors[k] = diagonal_[min(first + k, size - 1)];
#pragma unroll
                    for (int g = h; g < rows_per_lane; ++g) {
                        const int i = g * warp_size + lane();
                        factors[k][g] = i > first + k && i < size ? below(i, first + k) : E{};
                    }
                }
#pragma unroll
                for (int k = 0; k < batch; ++k) step<unit>(h, first % warp_size + k, divisors[k], factors[k], x);
            }
        }
    }

    // Finishes the row that lane `owner` has in x[h].
    template <bool unit, int width>
    __device__ static void step(int h, int owner, const Divisor<E>& divisor, const E (&factors)[rows_per_lane],
                                Array<E, width> (&x)[rows_per_lane]) {
#pragma unroll
        for (int c = 0; c < width; ++c) {
            E solved = from_lane(x[h][c], owner);
            if (!unit) solved = divisor.divide(solved);
            if (!unit && lane() == owner) x[h][c] = solved;
#pragma unroll
            for (int g = h; g < rows_per_lane; ++g) {
                if (g > h || lane() > owner) add_product(x[g][c], factors[g], solved);
            }
        }
    }

    E negated_[order * (order - 1) / 2];  // the strict triangle, packed by columns
    Divisor<E> diagonal_[order];
};

}  // namespace tandem::kernels::substitution
