// What the host path needs to work on a matrix of either layout in place.
#pragma once

#include <algorithm>
#include <utility>

#include "core/operand.hpp"
#include "core/steps.hpp"
#include "core/tuning.hpp"
#include "host/routines.hpp"
#include "host/scratch.hpp"

namespace tandem::host {

// Square tiles of this side keep both directions of a transposition in the cache.
inline constexpr Index transposition_tile = 32;

// Within the named part of the target.
template <Scalar T>
void transpose(HostMatrixIn<T> source, HostMatrix<T> target, Part part = Part::all) {
    for (Index top = 0; top < target.rows; top += transposition_tile) {
        const Index bottom = std::min(top + transposition_tile, target.rows);
        for (Index j = 0; j < target.cols; ++j) {
            const Range rows{part == Part::lower ? std::max(top, j) : top,
                             part == Part::upper ? std::min(bottom, j + 1) : bottom};
            for (Index i = rows.begin; i < rows.end; ++i) target(i, j) = source(j, i);
        }
    }
}

// A = op(A) for a square matrix, where op is a transpose or an adjoint.
template <Scalar T>
void turn_in_place(Op op, HostMatrix<T> a) {
    const auto turned = [op](T x) { return op == Op::adjoint ? conjugate(x) : x; };
    for (Index top = 0; top < a.rows; top += transposition_tile) {
        for (Index j = top; j < a.cols; ++j) {
            for (Index i = top; i < std::min(top + transposition_tile, j + 1); ++i) {
                a(j, i) = turned(std::exchange(a(i, j), turned(a(j, i))));
            }
        }
    }
}

// The triangle of a.storage() that holds the named one of A.
template <typename T>
Part stored_triangle(Part triangle, Operand<T> a) {
    return a.row_major() ? mirrored(triangle) : triangle;
}

// Counted from 1, and 0 if there is none.
template <typename T>
int first_zero_on_diagonal(Operand<T> a) {
    for (Index i = 0; i < std::min(a.rows, a.cols); ++i) {
        if (a.storage()(i, i) == T{0}) return static_cast<int>(i + 1);
    }
    return 0;
}

// Such a matrix is quicker to copy whole than to work on in place.
template <typename T>
bool is_small_and_row_major(Operand<T> a) {
    return a.row_major() && a.rows * a.cols * Index{sizeof(T)} <= tuning::small_row_major_bytes;
}

// The width of the panels that are copied from a larger one.
template <typename T>
Index panel_width(Operand<T> a) {
    return std::min({tuning::host_block, a.rows, ceil_div(a.cols, tuning::least_row_major_panels)});
}

// Room for a column-major copy of a row-major block.
template <Scalar T>
class Buffer {
public:
    Buffer(Index rows, Index cols) : memory_(rows * cols) {}
    explicit Buffer(Operand<T> whole) : Buffer(whole.rows, whole.cols) {}

    // Runs `work` on a copy of the block, copies the result back, and returns info.
    template <typename Work>
    int through(Operand<T> block, Work work, Part read = Part::all, Part written = Part::all) const {
        const Operand<T> copy{memory_.data, block.rows, block.cols, std::max<Index>(block.rows, 1)};
        transpose(block.storage(), copy.storage(), read);
        const int info = work(copy);
        transpose(copy.storage(), block.storage(), mirrored(written));
        return info;
    }

private:
    Scratch<T> memory_;
};

// B = op(A)^-1 B. Transposed, that is B^T op(A^T)^-1.
template <Scalar T>
void solve_triangular(const Lapack& lapack, Part triangle, Op op, Diagonal diagonal, OperandIn<T> a, Operand<T> b) {
    if (a.row_major()) return trsm(lapack, Side::right, mirrored(triangle), op, diagonal, a.storage(), b.storage());
    trsm(lapack, Side::left, triangle, op, diagonal, a.storage(), b.storage());
}

// B = op(A) B, in the same way.
template <Scalar T>
void multiply_triangular(const Lapack& lapack, Part triangle, Op op, OperandIn<T> a, Operand<T> b) {
    const HostMatrix<T> stored = b.storage();
    if (stored.empty()) return;
    lapack.call<T>(Symbol::trmm, a.row_major() ? Side::right : Side::left, stored_triangle(triangle, a), op,
                   Diagonal::stored, stored.rows, stored.cols, T{1}, a.data, a.ld, stored.data, stored.ld);
}

}  // namespace tandem::host
