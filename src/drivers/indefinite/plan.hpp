#pragma once

#include "drivers/common/plan.hpp"

namespace tandem::indefinite {

inline BlockPlan plan_solve(const Machine& machine, Index n) {
    return plan_blocks(machine, n, tuning::indefinite_solve_block);
}

// A panel is a single leaf.
struct Plan : PanelPlan {
    BlockPlan solve;
};

// The CPU must fetch every candidate column, which takes longer than any GPU needs to update it. So only the setting
// moves these panels there.
inline Plan plan(const Machine& machine, Index n) {
    const bool on_gpu = machine.settings.panel != Panel::cpu;
    const Index usual = on_gpu ? tuning::indefinite_gpu_block : tuning::indefinite_cpu_block;
    const Index block = std::max<Index>(plan_blocks(machine, n, usual).block, 2);  // for a 2 x 2 pivot
    return {{block, block, on_gpu}, plan_solve(machine.untuned(), n)};
}

}  // namespace tandem::indefinite
