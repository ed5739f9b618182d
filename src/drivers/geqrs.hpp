#pragma once

#include "drivers/phase.hpp"
#include "drivers/reflectors.hpp"
#include "drivers/residency.hpp"

namespace tandem {

// Least squares from A = Q R: X = R^-1 (Q^H B)(1:n). Returns info, and leaves B alone if that is not 0.
template <Scalar T>
int geqrs(Context& context, Residency<const T>& factors, DeviceVectorIn<T> tau, Residency<T>& sides) {
    const DeviceMatrix<const T> a = factors.view();
    const DeviceMatrix<T> b = sides.view();
    DiagonalCheck<T> diagonal(context, a.cols);
    const ProductWithQ<T> q(context, b.rows, b.cols, context.plan.block);

    factors.need_all();
    if (const int zero = diagonal.first_zero(context.urgent, a)) return zero;

    sides.need_all();
    {
        const Phase phase(context, context.urgent, "apply Q");
        q.apply(Op::adjoint, a, tau, b);
    }
    const Phase phase(context, context.urgent, "solve");
    device::trsm(context.urgent, Part::upper, Op::none, Diagonal::stored, a.corner(a.cols, a.cols),
                 b.corner(a.cols, b.cols));
    sides.finished(context.urgent);
    return 0;
}

}  // namespace tandem
