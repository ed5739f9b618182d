// The inverse of a triangle.
#pragma once

#include "drivers/cholesky/potrf.hpp"
#include "drivers/common/plan.hpp"

namespace tandem {

// X = op(A)^-1, where op(A) is lower triangular. This is a solve with the identity that skips its zeros.
template <Scalar T>
void invert_triangle(Context& context, const BlockPlan& plan, Part triangle, Op op, DeviceMatrixIn<T> a,
                     DeviceMatrix<T> x) {
    device::Queue& queue = context.urgent;
    const Phase phase(context, queue, "invert triangle");
    device::set_diagonal_matrix(queue, 1, x);
    for (const Range rows : blocks(x.all_rows(), plan.block)) {
        const Range cols{0, rows.end};
        const Range below{rows.end, x.rows};
        device::trsm(queue, triangle, op, Diagonal::stored, a(rows, rows), x(rows, cols));
        device::gemm(queue, op, Op::none, -1, op == Op::none ? a(below, rows) : a(rows, below), x(rows, cols), 1,
                     x(below, cols));
    }
}

}  // namespace tandem
