#pragma once

#include <algorithm>
#include <optional>
#include <vector>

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

// Carries a factored panel across `cols`, with the swaps and the solve on one queue, and the product on that or
// another.
template <Scalar T>
void update_columns(Context& context, device::Queue& solving, device::Queue& multiplying, DeviceMatrix<T> a,
                    DeviceVector<Pivot> pivots, Range panel, Range cols) {
    if (cols.empty()) return;
    {
        const Phase phase(context, solving, "swap and solve");
        swap_rows(solving, a, pivots, panel, cols);
        solve_rows(solving, a, panel, cols);
    }
    if (&multiplying != &solving) multiplying.wait_for(solving);
    const Phase phase(context, multiplying, "update");
    update_below(multiplying, a, panel, cols);
    context.call.progress.add(multiplying, a.rows - panel.end + panel.size() / 2, cols.size(), panel.size());
}

// Carries each panel that the urgent queue has just factored across the other columns, the next panel first. Swaps and
// solves leave most of a GPU idle, so there are two ways to run them beside a product.
//
// The last columns may lag. They then have the bulk queue, which fills every pause in the others' work on the side
// queue. No panel may be swapped again meanwhile.
//
// Otherwise a wide update is cut in two, always at the same column, with the swaps and solves on the side queue. A step
// can then start on the left part while the step before still multiplies the right one.
template <Scalar T>
class Updates {
public:
    Updates(Context& context, const Plan& plan, DeviceMatrix<T> a, DeviceVector<Pivot> pivots, Index lagging = 0)
        : context_(context),
          a_(a),
          pivots_(pivots),
          lagging_{a.cols - lagging, a.cols},
          split_from_(plan.split_updates_from),
          split_(round_up(a.cols - a.cols / tuning::lu_right_part_divisor, plan.block)) {}

    void apply(const Step& step) {
        if (!lagging_.empty() && step.rest.begin > lagging_.begin) {
            context_.bulk.wait_for(context_.side());
            lagging_ = {};
        }
        lagging_.empty() ? apply_to_all(step) : apply_with_lag(step);
    }

private:
    void apply_with_lag(const Step& step) const {
        device::Queue& side = context_.side();
        device::Queue& bulk = context_.bulk;
        const device::Event factored = context_.urgent.record();
        context_.urgent.wait_for(side);
        side.wait_for(factored);
        bulk.wait_for(factored);

        look_ahead(step);
        update_columns(context_, side, side, a_, pivots_, step.panel, {step.rest.begin, lagging_.begin});
        update_columns(context_, bulk, bulk, a_, pivots_, step.panel, lagging_);
    }

    // Afterwards the side queue is behind everything that writes to the panel's rows, or reads earlier panels.
    void apply_to_all(const Step& step) {
        device::Queue& side = context_.side();
        device::Queue& bulk = context_.bulk;
        const bool splits = step.rest.size() >= split_from_ && step.rest.begin < split_;
        const Index middle = splits ? std::min(split_, step.rest.end) : step.rest.begin;
        const device::Event all_updated = bulk.record();
        context_.urgent.wait_for(splits && left_updated_ ? *left_updated_ : all_updated);
        side.wait_for(context_.urgent);

        const device::Event next_rows_solved = look_ahead(step);
        update_columns(context_, side, bulk, a_, pivots_, step.panel, {step.rest.begin, middle});
        if (splits) {
            left_updated_ = bulk.record();
            side.wait_for(all_updated);
        }
        update_columns(context_, side, bulk, a_, pivots_, step.panel, {middle, step.rest.end});
        side.wait_for(next_rows_solved);
    }

    // Returns the event after which the next panel's rows of U are ready.
    device::Event look_ahead(const Step& step) const {
        device::Queue& queue = context_.urgent;
        const Phase phase(context_, queue, "look-ahead");
        swap_rows(queue, a_, pivots_, step.panel, step.next_panel);
        solve_rows(queue, a_, step.panel, step.next_panel);
        device::Event solved = queue.record();
        update_below(queue, a_, step.panel, step.next_panel);
        return solved;
    }

    Context& context_;
    DeviceMatrix<T> a_;
    DeviceVector<Pivot> pivots_;
    Range lagging_;
    Index split_from_;
    Index split_;
    std::optional<device::Event> left_updated_;  // by the step before, if that was cut
};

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
    device::Queue& side = workspace.side;
    lu::Panels<T> panels(context, workspace, a, pivots);

    const Arrival arrival = matrix.send_in_slices(plan.block);
    const Range head{0, arrival.head};
    const std::vector<Step> after_head = steps(a.rows, a.cols, panels.cut({head.end, std::min(a.rows, a.cols)}));

    // A host matrix cannot defer its swaps, since its rows go home as soon as they are finished.
    std::optional<lu::DeferredSwaps<T>> deferred;
    if (plan.defers_swaps && !matrix.is_copied()) deferred.emplace(context, a, after_head);

    // The head of a host matrix is factored while the other columns arrive. It then acts on them as one wide panel.
    lu::Updates<T> head_updates(context, plan, a.columns(head), pivots);
    for (const Step& step : steps(a.rows, head.end, panels.cut(head))) {
        matrix.need_columns_before(head.end);
        panels.factor(step.panel);
        head_updates.apply(step);
        lu::swap_left(context, a, pivots, step.panel);
    }
    for (const Range slice : arrival.later) {
        matrix.need_columns_before(slice.end);
        lu::update_columns(context, side, context.bulk, a, pivots, head, slice);
        if (slice.begin < after_head.front().panel.end) context.urgent.wait_for(context.bulk);
    }
    matrix.finished(side, head, a.all_cols());

    lu::Updates<T> updates(context, plan, a, pivots, deferred ? plan.lagging_columns : 0);
    for (const Step& step : after_head) {
        matrix.need_columns_before(step.panel.end);
        panels.factor(step.panel);
        matrix.need_all();
        updates.apply(step);
        if (deferred) continue;
        lu::swap_left(context, a, pivots, step.panel);

        // No later swap reaches the panel's rows.
        matrix.finished(side, step.next_panel.empty() ? step.rows : step.panel, a.all_cols());
    }
    if (deferred) {
        side.wait_for(context.urgent);
        side.wait_for(context.bulk);
        deferred->apply(side, pivots);
    }
    return workspace.diagonal.first_zero(side, a);
}

}  // namespace tandem
