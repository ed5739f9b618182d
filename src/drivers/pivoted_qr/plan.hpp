#pragma once

#include "drivers/qr/plan.hpp"

namespace tandem::pivoted_qr {

struct Plan : qr::Plan {
    Index candidates = std::min(tuning::pivot_candidates, ceil_div(block, 2));
};

inline Plan plan(const Machine& machine, Index m, Index n) {
    const bool gpu_panels = machine.prefers_gpu_panels();
    const Index leaf = gpu_panels ? tuning::qr_gpu_leaf : tuning::qr_leaf;
    return {qr::plan_leaves(machine, std::min(m, n), {tuning::pivoted_qr_block, leaf, gpu_panels})};
}

}  // namespace tandem::pivoted_qr
