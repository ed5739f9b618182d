#pragma once

#include "core/steps.hpp"
#include "drivers/common.hpp"
#include "drivers/cpu_leaf.hpp"
#include "drivers/residency.hpp"

namespace tandem {
namespace lu {

// Carries the swaps and the elimination of the factored columns `panel` across the columns `cols`.
template <Scalar T>
void eliminate(device::Queue& queue, DeviceMatrix<T> a, DeviceVector<Pivot> pivots, Range panel, Range cols) {
    const Range below{panel.end, a.rows};
    device::swap_rows(queue, a.columns(cols), panel.begin, pivots(panel));
    device::trsm(queue, Part::lower, Op::none, Diagonal::unit, a(panel, panel), a(panel, cols));
    multiply(queue, Op::none, -1, a(below, panel), a(panel, cols), 1, a(below, cols));
}

// Halves the panel until a leaf is left (Toledo, 1997), so that nearly all its flops are matrix products.
template <Scalar T>
void factor_panel(Context& context, CpuLeaf<T>& leaf, DeviceMatrix<T> a, DeviceVector<Pivot> pivots, Range panel) {
    if (panel.size() <= context.plan.leaf)
        return leaf.getrf(a({panel.begin, a.rows}, panel), panel.begin, pivots(panel));
    const auto [left, right] = halves(panel, context.plan.leaf);
    factor_panel(context, leaf, a, pivots, left);
    eliminate(context.urgent, a, pivots, left, right);
    factor_panel(context, leaf, a, pivots, right);
    device::swap_rows(context.urgent, a.columns(left), right.begin, pivots(right));
}

}  // namespace lu

// Blocked LU with partial pivoting. The next panel is updated first, so that it is factored while the rest catches up.
// Returns info, with both queues idle.
template <Scalar T>
int getrf(Context& context, Residency<T>& matrix, DeviceVector<Pivot> pivots) {
    const DeviceMatrix<T> a = matrix.view();
    CpuLeaf<T> leaf(context, a.rows);
    DiagonalCheck<T> diagonal(context, pivots.size);

    for (const Step& step : steps(a.rows, a.cols, context.plan.block)) {
        matrix.need_columns_before(step.panel.end);
        lu::factor_panel(context, leaf, a, pivots, step.panel);
        const device::Event factored = context.urgent.record();

        matrix.need_all();
        context.urgent.wait_for(context.bulk);
        lu::eliminate(context.urgent, a, pivots, step.panel, step.next_panel);
        context.bulk.wait_for(factored);
        lu::eliminate(context.bulk, a, pivots, step.panel, step.rest);
        device::swap_rows(context.bulk, a.columns({0, step.panel.begin}), step.panel.begin, pivots(step.panel));

        // No later swap reaches the panel's rows.
        context.bulk.wait_for(context.urgent);
        matrix.finished(context.bulk, step.next_panel.empty() ? step.rows : step.panel, a.all_cols());
    }
    return diagonal.first_zero(context.bulk, a);
}

}  // namespace tandem
