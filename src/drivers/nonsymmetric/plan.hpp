#pragma once

#include <algorithm>

#include "drivers/qr/plan.hpp"

namespace tandem::nonsymmetric {

struct HessenbergPlan {
    Index block = 1;
    bool gpu_panels = false;
};

struct IterationPlan {
    Index window = 1;       // the order of early deflation
    Index wide_window = 2;  // and that once it has stalled
    Index bulges = 1;       // the most in a sweep
    Index most_stalls = tuning::most_stalled_sweeps;
};

struct Plan : HessenbergPlan {
    BlockPlan balance;
    BlockPlan q;
    IterationPlan iteration;
    BlockPlan substitution;
};

inline BlockPlan balance_plan(const Machine& machine, Index n) {
    return plan_blocks(machine.untuned(), n, tuning::balance_block);
}

inline HessenbergPlan hessenberg_plan(const Machine& machine, Index n) {
    return {plan_blocks(machine, n, tuning::hessenberg_block).block, machine.prefers_gpu_panels()};
}

// A window fills in all that it covers. Over much of a matrix, that costs digits which the matrix's zeros had kept. But
// the further sweeps of a stalled iteration cost more.
inline IterationPlan iteration_plan(const Machine& machine, Index n) {
    const auto allowed = [&](Index usual) {
        return std::max(std::min(machine.tuned("leaf").value_or(usual), machine.widest_block(n)),
                        tuning::least_deflation_window);
    };
    const Index window = allowed(
        std::clamp(n / tuning::least_deflation_windows, tuning::small_deflation_window, tuning::deflation_window));
    return {window, 2 * allowed(tuning::deflation_window),
            std::min(tuning::shift_repeats * window / 2, tuning::most_bulges)};
}

// Two rows at least, since a block may give one up to a 2 x 2 block.
inline BlockPlan substitution_plan(const Machine& machine, Index n) {
    return {std::max<Index>(plan_blocks(machine.untuned(), n, tuning::shifted_substitution_block).block, 2)};
}

inline Plan plan(const Machine& machine, Index n) {
    return {hessenberg_plan(machine, n), balance_plan(machine, n), qr::reflector_plan(machine.untuned(), n, n, n),
            iteration_plan(machine, n), substitution_plan(machine, n)};
}

}  // namespace tandem::nonsymmetric
