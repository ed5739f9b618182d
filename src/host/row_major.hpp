// What the host path needs to work on a matrix of either layout in place.
#pragma once

#include <vector>

#include "core/operand.hpp"
#include "core/steps.hpp"
#include "host/routines.hpp"

namespace tandem::host {

// Square tiles of this side keep both directions of a transposition in the cache.
inline constexpr Index transposition_tile = 32;

template <Scalar T>
void transpose(HostMatrixIn<T> source, HostMatrix<T> target) {
    for (Index top = 0; top < target.rows; top += transposition_tile) {
        const Index bottom = std::min(top + transposition_tile, target.rows);
        for (Index j = 0; j < target.cols; ++j) {
            for (Index i = top; i < bottom; ++i) target(i, j) = source(j, i);
        }
    }
}

// Runs `work` on a column-major copy of a row-major panel, and copies the result back.
template <Scalar T, typename Work>
void through_buffer(std::vector<T>& buffer, Operand<T> panel, Work work) {
    const HostMatrix<T> copy{buffer.data(), panel.rows, panel.cols, panel.rows};
    transpose(panel.storage(), copy);
    work(copy);
    transpose(copy, panel.storage());
}

// B = op(A)^-1 B. Transposed, that is B^T op(A^T)^-1.
template <Scalar T>
void solve_triangular(const Lapack& lapack, Part triangle, Op op, Diagonal diagonal, OperandIn<T> a, Operand<T> b) {
    if (a.row_major()) return trsm(lapack, Side::right, mirrored(triangle), op, diagonal, a.storage(), b.storage());
    trsm(lapack, Side::left, triangle, op, diagonal, a.storage(), b.storage());
}

}  // namespace tandem::host
