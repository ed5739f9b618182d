// The inverse from LU's factors.
#pragma once

#include "drivers/triangular/inverse.hpp"

namespace tandem {

// Solves X A = I, transposed. As in LAPACK, the residual that is sure to be small is then X A - I.
// Returns info, and leaves the factors alone if that is not 0.
template <Scalar T>
int getri(Context& context, const BlockPlan& plan, Residency<T>& matrix, DeviceVectorIn<Pivot> pivots) {
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> transposed = context.workspace.device_matrix<T>(a.rows, a.rows);
    DiagonalCheck<T> diagonal(context, a.rows);

    matrix.need_all();
    if (const int zero = diagonal.first_zero(queue, a)) return zero;
    invert_triangle(context, plan, Part::upper, Op::transpose, a, transposed);

    const Phase phase(context, queue, "solve");
    device::trsm(queue, Part::lower, Op::transpose, Diagonal::unit, a, transposed);
    device::swap_rows(queue, transposed, 0, pivots, device::Direction::backward);
    device::copy(queue, Op::transpose, transposed, a);
    matrix.finished(queue);
    return 0;
}

}  // namespace tandem
