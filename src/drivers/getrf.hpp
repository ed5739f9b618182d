#pragma once

#include <algorithm>

#include "core/steps.hpp"
#include "drivers/common.hpp"
#include "drivers/lu_panel.hpp"
#include "drivers/phase.hpp"
#include "drivers/residency.hpp"

namespace tandem {
namespace lu {

// Carries the panel that the urgent queue has just factored across the other columns, the next panel first. The swaps
// on its left leave most of a GPU idle, so they run beside the large product. Afterwards the side queue is behind
// everything that writes to the panel's rows.
template <Scalar T>
void update(Context& context, DeviceMatrix<T> a, DeviceVector<Pivot> pivots, const Step& step) {
    device::Queue& side = context.side();
    const auto swap_rows = [&](device::Queue& queue, Range cols) {
        device::swap_rows(queue, a.columns(cols), step.panel.begin, pivots(step.panel));
    };
    context.urgent.wait_for(context.bulk);
    side.wait_for(context.urgent);
    device::Event next_rows_solved;
    {
        const Phase phase(context, context.urgent, "look-ahead");
        swap_rows(context.urgent, step.next_panel);
        solve_rows(context.urgent, a, step.panel, step.next_panel);
        next_rows_solved = context.urgent.record();
        update_below(context.urgent, a, step.panel, step.next_panel);
    }
    {
        const Phase phase(context, side, "swap and solve");
        swap_rows(side, step.rest);
        solve_rows(side, a, step.panel, step.rest);
    }
    context.bulk.wait_for(side);
    {
        const Phase phase(context, context.bulk, "update");
        update_below(context.bulk, a, step.panel, step.rest);
    }
    {
        const Phase phase(context, side, "swap left");
        swap_rows(side, {0, step.panel.begin});
    }
    side.wait_for(next_rows_solved);
}

}  // namespace lu

// Blocked LU with partial pivoting. The next panel is updated first, so that it is factored while the rest catches up.
// Returns info, with all queues idle.
template <Scalar T>
int getrf(Context& context, Residency<T>& matrix, DeviceVector<Pivot> pivots) {
    const DeviceMatrix<T> a = matrix.view();
    const Index block = context.plan.block;
    device::Queue& side = context.side();
    lu::Panels<T> panels(context, a, pivots);
    DiagonalCheck<T> diagonal(context, pivots.size);

    // The first columns of a host matrix are factored while the others arrive. They then act as one wide panel.
    const Index head = matrix.travels() ? pivots.size / tuning::lu_head_divisor / block * block : 0;
    matrix.need_columns_before(std::max(head, block));
    for (const Step& step : steps(a.rows, head, block)) {
        panels.factor(step.panel);
        lu::update(context, a, pivots, step);
    }
    context.urgent.wait_for(side);

    for (Step step : steps(a.rows, a.cols, block)) {
        if (step.panel.end < head) continue;
        if (step.panel.end == head) {
            step.panel.begin = 0;
        } else {
            panels.factor(step.panel);
        }
        matrix.need_all();
        lu::update(context, a, pivots, step);

        // No later swap reaches the panel's rows.
        matrix.finished(side, step.next_panel.empty() ? step.rows : step.panel, a.all_cols());
    }
    return diagonal.first_zero(side, a);
}

}  // namespace tandem
