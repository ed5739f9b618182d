// The inverse from Cholesky's factor.
#pragma once

#include "drivers/triangular/inverse.hpp"

namespace tandem {

// A^-1 = X X^H, where L^H X = I. The factor from L X = I would be as accurate, but its errors would not cancel in the
// product with A, which costs an ill-conditioned kernel matrix several digits. Returns info, and leaves the factor
// alone if that is not 0.
template <Scalar T>
int potri(Context& context, const BlockPlan& plan, Part triangle, Residency<T>& matrix) {
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> x = context.workspace.device_matrix<T>(a.rows, a.rows);
    DiagonalCheck<T> diagonal(context, a.rows);

    matrix.need_all();
    if (const int zero = diagonal.first_zero(queue, a)) return zero;
    invert_triangle(context, plan, triangle, to_upper(triangle), a, x);

    const Phase phase(context, queue, "multiply");
    device::set_diagonal_matrix(queue, 0, a, triangle);
    for (const Range cols : blocks(x.all_cols(), plan.block)) {
        device::herk(queue, triangle, Op::none, 1, x({0, cols.end}, cols), a.corner(cols.end, cols.end));
    }
    matrix.finished(queue, a.all_rows(), a.all_cols(), triangle);
    return 0;
}

}  // namespace tandem
