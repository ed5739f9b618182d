// Forms or applies the Q of a reduction to tridiagonal form. In a lower triangle, its reflectors are those of a QR
// factorization that starts one row down. For an upper one, Q is J Q' J, where Q' has the oriented reflectors.
#pragma once

#include "drivers/eigen/orientation.hpp"
#include "drivers/qr/orgqr.hpp"

namespace tandem::eigen_steps {

// Behind one more reflector, which is the identity, they are those of a QR of order n.
template <Scalar T>
void orgtr(Context& context, const BlockPlan& plan, Part triangle, Residency<T>& matrix, const T* given_tau) {
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const Index n = a.rows;
    const DeviceMatrix<T> shifted = context.workspace.device_matrix<T>(n, n + 1);
    const DeviceMatrix<T> q = shifted.columns({0, n});
    const DeviceVector<T> tau = context.workspace.device_vector<T>(n);

    device::clear(queue, q.columns({0, 1}));
    device::clear(queue, as_column(tau.first(1)));
    copy_array(queue, given_tau, tau({1, n}).data, n - 1);
    eigen::orient_rows(queue, triangle, as_column(tau({1, n})));
    matrix.need_all();
    eigen::orient(queue, triangle, a, shifted.columns({1, n + 1}));
    Residency<T> in_scratch(context, q);
    orgqr(context, plan, in_scratch, tau);

    if (triangle == Part::lower) {
        device::copy(queue, Op::none, q, a);
    } else {  // the columns are reversed as the transpose's rows
        device::reverse_rows(queue, q);
        device::copy(queue, Op::transpose, q, a);
        device::reverse_rows(queue, a);
        device::transpose_in_place(queue, a);
    }
    matrix.finished(queue);
}

// C = op(Q) C or C op(Q), for a Q of order 2 or more. From the right, the work is done on the adjoint of C.
template <Scalar T>
void ormtr(Context& context, const BlockPlan& plan, Side side, Part triangle, Op op, Residency<const T>& reflectors,
           const T* given_tau, Residency<T>& matrix) {
    device::Queue& queue = context.urgent;
    const DeviceMatrix<const T> a = reflectors.view();
    const DeviceMatrix<T> c = matrix.view();
    const Index n = a.rows;
    const bool left = side == Side::left;
    const bool upper = triangle == Part::upper;
    const DeviceMatrix<T> columns = left ? c : context.workspace.device_matrix<T>(n, c.rows);
    const DeviceMatrix<T> reversed = upper ? context.workspace.device_matrix<T>(n, n) : DeviceMatrix<T>{};
    const DeviceMatrix<const T> lower = upper ? DeviceMatrix<const T>(reversed) : a;
    const DeviceVector<T> tau = load_array(context, given_tau, n - 1);
    const ProductWithQ<T> q(context, n - 1, columns.cols, plan.block, Gram::accurate);

    reflectors.need_all();
    if (upper) eigen::orient(queue, triangle, a, reversed);
    eigen::orient_rows(queue, triangle, as_column(tau));
    matrix.need_all();

    const Phase phase(context, queue, "apply Q");
    if (!left) device::copy(queue, Op::adjoint, c, columns);
    eigen::orient_rows(queue, triangle, columns);
    q.apply((op == Op::none) == left ? Op::none : Op::adjoint, lower({1, n}, {0, n - 1}), tau,
            columns({1, n}, columns.all_cols()));
    eigen::orient_rows(queue, triangle, columns);
    if (!left) device::copy(queue, Op::adjoint, columns, c);
    matrix.finished(queue);
}

}  // namespace tandem::eigen_steps
