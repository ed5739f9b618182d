#pragma once

#include "drivers/common/plan.hpp"

namespace tandem::lu {

struct Plan : PanelPlan {
    Index short_block = 0;  // the most columns in a panel that one kernel factors whole,
    Index short_rows = 0;   // and the most rows
    bool defers_swaps = false;
    Index lagging_columns = 0;  // where swaps are deferred
    Index split_updates_from = tuning::lu_splits_updates_from;
};

inline Plan plan(const Machine& machine, Index m, Index n) {
    const Index order = std::min(m, n);
    const Index gpu_block = doubled_block(tuning::lu_gpu_least_block, tuning::lu_gpu_block_doubles_from, order);
    Plan plan{plan_panels(machine, order,
                          machine.prefers_gpu_panels() ? PanelPlan{gpu_block, tuning::lu_gpu_leaf, true}
                                                       : PanelPlan{tuning::lu_block, tuning::lu_leaf, false})};

    if (plan.gpu_panels) {
        plan.short_block = plan_blocks(machine, order, order).block;
        plan.short_rows = m;
    }

    // Under TANDEM_BLOCK_SIZE, a matrix of a few blocks takes the ways of a large one.
    const std::optional<Index> cap = machine.settings.block_size;
    const Index large = cap ? 2 * plan.block : tuning::lu_defers_swaps_from;
    plan.defers_swaps = order > large && m <= 2 * n;
    if (plan.gpu_panels && machine.emulation == Emulation::off && (cap || order >= tuning::lu_lags_from))
        plan.lagging_columns = cap ? large : tuning::lu_lagging_columns;
    if (cap) {
        plan.split_updates_from = large;
        plan.short_rows = std::min(plan.short_rows, 2 * *cap);
    }
    return plan;
}

inline Plan plan(const Machine& machine, Index m, Index n, const SlabPlan& slabs) {
    Plan of_slab = plan(machine, m, std::min(n, slabs.width));
    of_slab.narrow_to(slabs);
    of_slab.short_block = std::min(of_slab.short_block, slabs.panel);
    return of_slab;
}

}  // namespace tandem::lu
