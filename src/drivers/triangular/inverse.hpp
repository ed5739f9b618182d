// The inverse of a triangle.
#pragma once

#include "drivers/cholesky/potrf.hpp"
#include "drivers/common/plan.hpp"

namespace tandem {

// X = op(A)^-1. This is a solve with the identity that skips its zeros, so op(A) X - I is sure to be small.
template <Scalar T>
void invert_triangle(Context& context, const BlockPlan& plan, Part triangle, Op op, DeviceMatrixIn<T> a,
                     DeviceMatrix<T> x, Diagonal diagonal = Diagonal::stored) {
    device::Queue& queue = context.urgent;
    const Phase phase(context, queue, "invert triangle");
    const bool forward = (triangle == Part::lower) == (op == Op::none);
    std::vector<Range> order = blocks(x.all_rows(), plan.block);
    if (!forward) std::ranges::reverse(order);

    device::set_diagonal_matrix(queue, 1, x);
    for (const Range rows : order) {
        const Range cols = forward ? Range{0, rows.end} : Range{rows.begin, x.cols};
        const Range later = forward ? Range{rows.end, x.rows} : Range{0, rows.begin};
        device::trsm(queue, triangle, op, diagonal, a(rows, rows), x(rows, cols));
        device::gemm(queue, op, Op::none, -1, op == Op::none ? a(later, rows) : a(rows, later), x(rows, cols), 1,
                     x(later, cols));
    }
}

// Solves X A = I, transposed. As in LAPACK, the residual that is sure to be small is then X A - I. Returns info, and
// leaves A alone if that is not 0.
template <Scalar T>
int trtri(Context& context, const BlockPlan& plan, Part triangle, Diagonal diagonal, Residency<T>& matrix) {
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> transposed = context.workspace.device_matrix<T>(a.rows, a.rows);
    DiagonalCheck<T> check(context, a.rows);

    matrix.need_all();
    if (const int zero = diagonal == Diagonal::stored ? check.first_zero(queue, a) : 0) return zero;
    invert_triangle(context, plan, triangle, Op::transpose, a, transposed, diagonal);

    // Without a unit diagonal, the triangle is that of a smaller square.
    const Index skipped = diagonal == Diagonal::unit ? 1 : 0;
    Range rows{skipped, a.rows};
    Range cols{0, a.rows - skipped};
    if (triangle == Part::upper) std::swap(rows, cols);
    device::copy(queue, Op::transpose, transposed(cols, rows), a(rows, cols), triangle);
    matrix.finished(queue, rows, cols, triangle);
    return 0;
}

}  // namespace tandem
