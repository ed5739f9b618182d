#pragma once

#include "drivers/common/phase.hpp"
#include "drivers/common/plan.hpp"
#include "drivers/common/reflectors.hpp"
#include "drivers/common/residency.hpp"

namespace tandem {

// Least squares from A = Q R: X = R^-1 (Q^H B)(1:n). Returns info, and leaves B alone if that is not 0.
template <Scalar T>
int geqrs(Context& context, const BlockPlan& plan, Residency<const T>& factors, DeviceVectorIn<T> tau,
          Residency<T>& rhs) {
    const DeviceMatrix<const T> a = factors.view();
    const DeviceMatrix<T> b = rhs.view();
    DiagonalCheck<T> diagonal(context, a.cols);
    const ProductWithQ<T> q(context, b.rows, b.cols, plan.block);

    factors.need_all();
    if (const int zero = diagonal.first_zero(context.urgent, a)) return zero;

    rhs.need_all();
    {
        const Phase phase(context, context.urgent, "apply Q");
        q.apply(Op::adjoint, a, tau, b);
    }
    const Phase phase(context, context.urgent, "solve");
    device::trsm(context.urgent, Part::upper, Op::none, Diagonal::stored, a.corner(a.cols, a.cols),
                 b.corner(a.cols, b.cols));
    rhs.finished(context.urgent);
    return 0;
}

}  // namespace tandem
