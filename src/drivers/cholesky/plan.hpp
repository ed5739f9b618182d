#pragma once

#include "drivers/common/plan.hpp"

namespace tandem::cholesky {

inline PanelPlan plan(const Machine& machine, Index n) {
    const Index block = doubled_block(tuning::cholesky_least_block, tuning::cholesky_block_doubles_from, n);
    return plan_panels(machine, n, {block, tuning::cholesky_cpu_leaf, machine.prefers_gpu_panels()});
}

inline PanelPlan plan(const Machine& machine, Index n, const SlabPlan& slabs) {
    PanelPlan of_slab = plan(machine, std::min(n, slabs.width));
    of_slab.narrow_to(slabs);
    return of_slab;
}

}  // namespace tandem::cholesky
