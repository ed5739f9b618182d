// The inverse from Cholesky's factor.
#pragma once

#include "drivers/triangular/inverse.hpp"

namespace tandem {

// A^-1 = X^H X with X = L^-1. Returns info, and leaves the factor alone if that is not 0.
template <Scalar T>
int potri(Context& context, const BlockPlan& plan, Part triangle, Residency<T>& matrix) {
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> x = context.workspace.device_matrix<T>(a.rows, a.rows);
    DiagonalCheck<T> diagonal(context, a.rows);

    matrix.need_all();
    if (const int zero = diagonal.first_zero(queue, a)) return zero;
    invert_triangle(context, plan, triangle, to_lower(triangle), a, x);

    const Phase phase(context, queue, "multiply");
    device::set_diagonal_matrix(queue, 0, a, triangle);
    for (const Range rows : blocks(x.all_rows(), plan.block)) {
        device::herk(queue, triangle, Op::adjoint, 1, x(rows, {0, rows.end}), a.corner(rows.end, rows.end));
    }
    matrix.finished(queue, a.all_rows(), a.all_cols(), triangle);
    return 0;
}

}  // namespace tandem
