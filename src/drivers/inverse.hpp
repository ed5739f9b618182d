// Inverses from the factors. Both drivers return info, and leave the factors alone if that is not 0.
#pragma once

#include "drivers/potrf.hpp"

namespace tandem {

// X = op(A)^-1, where op(A) is lower triangular. This is a solve with the identity that skips its zeros.
template <Scalar T>
void invert_triangle(Context& context, Part triangle, Op op, DeviceMatrixIn<T> a, DeviceMatrix<T> x) {
    device::Queue& queue = context.urgent;
    const Phase phase(context, queue, "invert triangle");
    device::set_diagonal_matrix(queue, 1, x);
    for (const Range rows : blocks(x.all_rows(), context.plan.block)) {
        const Range cols{0, rows.end};
        const Range below{rows.end, x.rows};
        device::trsm(queue, triangle, op, Diagonal::stored, a(rows, rows), x(rows, cols));
        device::gemm(queue, op, Op::none, -1, op == Op::none ? a(below, rows) : a(rows, below), x(rows, cols), 1,
                     x(below, cols));
    }
}

// Solves X A = I, transposed. As in LAPACK, the residual that is sure to be small is then X A - I.
template <Scalar T>
int getri(Context& context, Residency<T>& matrix, DeviceVectorIn<Pivot> pivots) {
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> transposed = context.workspace.device_matrix<T>(a.rows, a.rows);
    DiagonalCheck<T> diagonal(context, a.rows);

    matrix.need_all();
    if (const int zero = diagonal.first_zero(queue, a)) return zero;
    invert_triangle(context, Part::upper, Op::transpose, a, transposed);

    const Phase phase(context, queue, "solve");
    device::trsm(queue, Part::lower, Op::transpose, Diagonal::unit, a, transposed);
    device::swap_rows(queue, transposed, 0, pivots, device::Direction::backward);
    device::copy(queue, Op::transpose, transposed, a);
    matrix.finished(queue);
    return 0;
}

// A^-1 = X^H X with X = L^-1.
template <Scalar T>
int potri(Context& context, Part triangle, Residency<T>& matrix) {
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> x = context.workspace.device_matrix<T>(a.rows, a.rows);
    DiagonalCheck<T> diagonal(context, a.rows);

    matrix.need_all();
    if (const int zero = diagonal.first_zero(queue, a)) return zero;
    invert_triangle(context, triangle, to_lower(triangle), a, x);

    const Phase phase(context, queue, "multiply");
    device::set_diagonal_matrix(queue, 0, a, triangle);
    for (const Range rows : blocks(x.all_rows(), context.plan.block)) {
        device::herk(queue, triangle, Op::adjoint, 1, x(rows, {0, rows.end}), a.corner(rows.end, rows.end));
    }
    matrix.finished(queue, a.all_rows(), a.all_cols(), triangle);
    return 0;
}

}  // namespace tandem
