#pragma once

#include <vector>

#include "core/matrix.hpp"
#include "drivers/common/plan.hpp"

namespace tandem::cholesky {

struct Plan : PanelPlan {
    Index last_leaf = 0;  // the order of a trailing matrix that the GPU factors whole, where it lies
    bool lags = false;    // whether its update may fall behind the others

    // The columns before that leaf. The first panel is the tallest, so a narrow one saves memory.
    std::vector<Range> panels(Index n) const {
        const Index cut = gpu_panels ? block / tuning::cholesky_first_cut_divisor : 0;
        std::vector<Range> all;
        for (Range panel{0, block - cut}; panel.begin < n - last_leaf; panel = {panel.end, panel.end + block})
            all.push_back({panel.begin, std::min(panel.end, n)});
        return all;
    }
};

inline Plan plan(const Machine& machine, Index n) {
    if (!machine.prefers_gpu_panels()) {
        const Index block = doubled_block(tuning::cholesky_least_block, tuning::cholesky_block_doubles_from, n);
        return {plan_panels(machine, n, {block, tuning::cholesky_cpu_leaf, false})};
    }
    const PanelPlan panels = plan_panels(machine, n, {tuning::cholesky_gpu_block, tuning::cholesky_gpu_leaf, true});
    return {panels, machine.settings.block_size ? panels.leaf : tuning::cholesky_last_leaf,
            machine.emulation == Emulation::off};
}

inline Plan plan(const Machine& machine, Index n, const SlabPlan& slabs) {
    Plan of_slab = plan(machine, std::min(n, slabs.width));
    of_slab.narrow_to(slabs);
    return of_slab;
}

}  // namespace tandem::cholesky
