#pragma once

#include <optional>

#include "core/steps.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/common/utilities.hpp"
#include "drivers/lu/deferred_swaps.hpp"
#include "drivers/lu/panels.hpp"

namespace tandem {
namespace lu {

template <Scalar T>
void swap_rows(device::Queue& queue, DeviceMatrix<T> a, DeviceVector<Pivot> pivots, Range panel, Range cols) {
    device::swap_rows(queue, a.columns(cols), panel.begin, pivots(panel));
}

// Carries a factored panel across `cols`. Swaps and solves leave most of a GPU idle, so they have the side queue, where
// they run beside an earlier call's product.
template <Scalar T>
void update_columns(Context& context, DeviceMatrix<T> a, DeviceVector<Pivot> pivots, Range panel, Range cols) {
    if (cols.empty()) return;
    device::Queue& side = context.side();
    {
        const Phase phase(context, side, "swap and solve");
        swap_rows(side, a, pivots, panel, cols);
        solve_rows(side, a, panel, cols);
    }
    context.bulk.wait_for(side);
    const Phase phase(context, context.bulk, "update");
    update_below(context.bulk, a, panel, cols);
    context.call.progress.add(context.bulk, a.rows - panel.end + panel.size() / 2, cols.size(), panel.size());
}

// Carries the panel that the urgent queue has just factored across the other columns, the next panel first.
// Afterwards the side queue is behind everything that writes to the panel's rows.
template <Scalar T>
void update(Context& context, const Plan& plan, DeviceMatrix<T> a, DeviceVector<Pivot> pivots, const Step& step) {
    device::Queue& side = context.side();
    context.urgent.wait_for(context.bulk);
    side.wait_for(context.urgent);

    device::Event next_rows_solved;
    {
        const Phase phase(context, context.urgent, "look-ahead");
        swap_rows(context.urgent, a, pivots, step.panel, step.next_panel);
        solve_rows(context.urgent, a, step.panel, step.next_panel);
        next_rows_solved = context.urgent.record();
        update_below(context.urgent, a, step.panel, step.next_panel);
    }

    // The product starts sooner if it has to wait for only a part of the swaps and solves.
    const Index width = step.panel.size();
    const bool wide = step.rest.size() >= plan.split_updates_from;
    const Index lead = wide ? step.rest.size() / tuning::lu_lead_divisor / width * width : 0;
    update_columns(context, a, pivots, step.panel, {step.rest.begin, step.rest.begin + lead});
    update_columns(context, a, pivots, step.panel, {step.rest.begin + lead, step.rest.end});
    side.wait_for(next_rows_solved);
}

template <Scalar T>
void swap_left(Context& context, DeviceMatrix<T> a, DeviceVector<Pivot> pivots, Range panel) {
    const Phase phase(context, context.side(), "swap left");
    swap_rows(context.side(), a, pivots, panel, {0, panel.begin});
}

}  // namespace lu

// Blocked LU with partial pivoting. The next panel is updated first, so that it is factored while the rest catches up.
// Returns info, with all queues idle.
template <Scalar T>
int getrf(Context& context, lu::Workspace<T>& workspace, Residency<T>& matrix, DeviceVector<Pivot> pivots) {
    const DeviceMatrix<T> a = matrix.view();
    const lu::Plan& plan = workspace.plan;
    const Index block = plan.block;
    device::Queue& side = workspace.side;
    lu::Panels<T> panels(context, workspace, a, pivots);

    // A host matrix cannot defer its swaps, since its rows go home as soon as they are finished.
    std::optional<lu::DeferredSwaps<T>> deferred;
    if (plan.defers_swaps && !matrix.is_copied()) deferred.emplace(context, a, block);

    // The head of a host matrix is factored while the other columns arrive. It then acts on them as one wide panel.
    const Arrival arrival = matrix.send_in_slices(block);
    const Range head{0, arrival.head};
    for (const Step& step : steps(a.rows, head.end, block)) {
        matrix.need_columns_before(head.end);
        panels.factor(step.panel);
        lu::update(context, plan, a, pivots, step);
        lu::swap_left(context, a, pivots, step.panel);
    }
    for (const Range slice : arrival.later) {
        matrix.need_columns_before(slice.end);
        lu::update_columns(context, a, pivots, head, slice);
        if (slice.begin == head.end) context.urgent.wait_for(context.bulk);
    }
    matrix.finished(side, head, a.all_cols());

    for (const Step& step : steps(a.rows, a.cols, block)) {
        if (step.panel.begin < head.end) continue;
        matrix.need_columns_before(step.panel.end);
        panels.factor(step.panel);
        matrix.need_all();
        lu::update(context, plan, a, pivots, step);
        if (deferred) continue;
        lu::swap_left(context, a, pivots, step.panel);

        // No later swap reaches the panel's rows.
        matrix.finished(side, step.next_panel.empty() ? step.rows : step.panel, a.all_cols());
    }
    if (deferred) {
        side.wait_for(context.bulk);
        deferred->apply(side, pivots);
    }
    return workspace.diagonal.first_zero(side, a);
}

}  // namespace tandem
