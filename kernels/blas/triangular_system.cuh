// A small triangular system, as the substitution kernels take it.
#pragma once

#include "blas/substitution.hpp"
#include "common/element.cuh"

namespace tandem::kernels::substitution {

// The matrix of a system, as it is stored.
template <typename E>
struct Coefficients {
    MatrixRef<const E> a;
    bool transposed;
    bool conjugated;
    bool downwards;
    bool unit;

    // A solve from the right is one from the left on the transposes.
    static Coefficients of(Side side, Part triangle, Op op, Diagonal diagonal, MatrixRef<const E> a) {
        const bool left = side == Side::left;
        return {a, (op != Op::none) == left, op == Op::adjoint, solves_downwards(triangle, op) == left,
                diagonal == Diagonal::unit};
    }

    __device__ int size() const { return static_cast<int>(a.rows); }

    // The row that is solved at the given step, and the other way round.
    __device__ int reorder(int i) const { return downwards ? i : size() - 1 - i; }
};

// The columns of B, or its rows.
template <typename E>
struct RightHandSides {
    E* data;
    Index count;
    Index row_step;
    Index rhs_step;

    __device__ E& operator()(int i, Index rhs) const { return data[i * row_step + rhs * rhs_step]; }
};

// Up to tiled_substitution_order rows, on a GPU with has_wide_fp64_mma.
template <typename E>
void solve_in_tiles(device::Queue& queue, const Coefficients<E>& system, const RightHandSides<E>& b);

}  // namespace tandem::kernels::substitution
