// The inverse from sytrf's factors.
#pragma once

#include "device/triangular.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/indefinite/factors.hpp"

namespace tandem::indefinite {

// order[i] = where the swaps take the stored row i, in the order of elimination.
inline void trace_swaps(SymmetricForm form, HostVector<const Pivot> swaps, HostVector<Pivot> order) {
    const Index n = swaps.size;
    for (Index i = 0; i < n; ++i) order[i] = static_cast<Pivot>(form.stored(i, n));
    for (Index k = n - 1; k >= 0; --k) {
        if (swaps[k] != opens_pair) std::swap(order[form.stored(k, n)], order[form.stored(swaps[k] - 1, n)]);
    }
}

// With all the swaps in P, and X = L^-1, the inverse is P^T X^T D^-1 X P. Both X and that product skip the zeros of the
// triangle. Returns info, and leaves the factors alone if that is not 0.
template <Scalar T>
int sytri(Context& context, const BlockPlan& plan, const Factors<T>& factors, Residency<T>& matrix) {
    device::Queue& queue = context.urgent;
    const SymmetricForm form = factors.form;
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> x = context.workspace.device_matrix<T>(a.rows, a.rows);
    const DeviceMatrix<T> plain = context.workspace.device_matrix<T>(a.rows, plan.block + 1);
    const DeviceMatrix<T> divided = context.workspace.device_matrix<T>(a.rows, plan.block + 1);
    const HostVector<Pivot> order = context.workspace.pinned_vector<Pivot>(a.rows);
    const DeviceVector<Pivot> order_on_device = context.workspace.device_vector<Pivot>(a.rows);
    const std::vector<Range> panels = factors.panels();

    if (const int zero = factors.first_singular()) return zero;
    {
        const Phase phase(context, queue, "invert triangle");
        device::set_diagonal_matrix(queue, 1, x);
        for (const Range cols : panels) {
            factors.swap(cols, x.columns({0, cols.begin}));
            factors.eliminate(cols, x.columns({0, cols.end}));
        }
    }
    const Phase phase(context, queue, "multiply");
    device::set_diagonal_matrix(queue, 0, a, form.triangle);
    for (const Range rows : panels) {
        const DeviceMatrix<T> strip = x(rows, {0, rows.end});
        const DeviceMatrix<T> left = plain.corner(strip.cols, strip.rows);
        const DeviceMatrix<T> right = divided.corner(strip.cols, strip.rows);
        device::copy(queue, form.mirror(), strip, left);
        factors.divide(rows, strip);
        device::copy(queue, form.mirror(), strip, right);
        device::add_symmetric_product(queue, form, 1, left, right, a.corner(rows.end, rows.end));
    }
    trace_swaps(form, factors.swaps, order);
    device::upload(queue, order, order_on_device);
    device::permute_symmetric(queue, form, a, order_on_device, x);
    device::copy(queue, Op::none, x, a, form.triangle);
    matrix.finished(queue, a.all_rows(), a.all_cols(), form.triangle);
    return 0;
}

}  // namespace tandem::indefinite
