#pragma once

#include <algorithm>
#include <bit>
#include <limits>

#include "device/qr_leaf.hpp"
#include "drivers/common/plan.hpp"

namespace tandem::qr {

struct Plan : PanelPlan {
    Index cached_leaf_bytes = tuning::qr_cached_leaf_bytes;
    double cpu_share = 0;                                    // of the trailing columns
    bool looks_ahead = true;                                 // if not, each panel is one leaf
    Index awaited_rows = std::numeric_limits<Index>::max();  // the host waits for the verdict on a leaf so tall
};

// For panels of the usual widths, as far as the settings allow.
inline Plan plan_leaves(const Machine& machine, Index order, const PanelPlan& usual) {
    Plan plan{plan_panels(machine, order, usual)};
    if (machine.settings.block_size &&
        plan.leaf < usual.leaf) {  // so that small matrices have leaves of both kinds too
        plan.cached_leaf_bytes = machine.widest_block(order) * machine.widest_block(order) * Index{sizeof(double)};
    }
    return plan;
}

// Where memory is spare, a matrix with a short side gets panels that are wide enough for gemm all the same.
enum class Memory { scarce, spare };

inline Index gpu_block(Precision precision, Index m, Index n, Memory memory) {
    const auto power_of_two = [](Index most, Index narrowest, Index widest) {
        return static_cast<Index>(std::bit_floor(static_cast<std::size_t>(std::clamp(most, narrowest, widest))));
    };
    if (m >= tuning::tall_aspect * n)
        return power_of_two(n / tuning::tall_qr_least_panels, tuning::qr_gpu_leaf, tuning::widest_tall_qr_block);
    const Index order = std::min(m, n);
    if (order >= tuning::widest_qr_block_from && !precision.is_complex()) return tuning::widest_qr_block;
    return power_of_two(order / tuning::qr_gpu_least_panels,
                        memory == Memory::spare ? tuning::qr_block : tuning::qr_gpu_leaf,
                        precision.is_complex() ? tuning::complex_qr_block : tuning::real_qr_block);
}

// A factorization whose updates are all the GPU's. Emulation takes no products as shallow as a leaf.
inline Plan plan(const Machine& machine, Index m, Index n, bool gpu_panels, Memory memory = Memory::scarce) {
    if (!gpu_panels) return plan_leaves(machine, std::min(m, n), {tuning::qr_block, tuning::qr_leaf, false});
    const bool emulates = machine.emulation != Emulation::off;
    const bool is_small = m * n < tuning::qr_looks_ahead_from && !emulates;
    const Index block =
        is_small ? tuning::qr_gpu_leaf : gpu_block(machine.precision, m, n, emulates ? Memory::spare : memory);
    Plan plan = plan_leaves(machine, std::min(m, n), {block, tuning::qr_gpu_leaf, true});
    plan.looks_ahead = !is_small || plan.block > std::min(plan.leaf, device::widest_qr_leaf);
    if (std::min(m, n) >= tuning::qr_awaits_verdicts_from) plan.awaited_rows = tuning::qr_awaits_verdicts_from;
    return plan;
}

inline Plan plan(const Machine& machine, Index m, Index n, bool gpu_panels, const SlabPlan& slabs) {
    Plan of_slab = plan(machine, m, std::min(n, slabs.width), gpu_panels);
    of_slab.narrow_to(slabs);
    return of_slab;
}

// A CPU share needs CPU panels, so asking for one chooses them.
inline bool shared_plan_has_gpu_panels(const Machine& machine) {
    const bool asks_for_share = machine.settings.panel == Panel::automatic && machine.settings.cpu_share > 0;
    return !asks_for_share && machine.prefers_gpu_panels();
}

// A factorization in which the CPU may share the updates. By default, so that it ends each step together with the GPU.
inline Plan shared_plan(const Machine& machine, Index m, Index n) {
    Plan shared = plan(machine, m, n, shared_plan_has_gpu_panels(machine));
    if (shared.gpu_panels) return shared;
    const double host = tuning::host_qr_efficiency * machine.host_flops;
    const double balanced =
        (host - shared.cpu_leaf_load(m, n) * machine.product_flops) / (host + machine.product_flops);
    shared.cpu_share = machine.settings.cpu_share.value_or(balanced >= tuning::least_cpu_share ? balanced : 0);
    return shared;
}

// For a Q of m x k reflectors that acts on so many columns.
inline BlockPlan reflector_plan(const Machine& machine, Index m, Index k, Index cols) {
    Index usual = m >= tuning::tall_aspect * k ? tuning::tall_reflector_block : tuning::reflector_block;
    if (std::min(k, cols) >= tuning::wide_reflector_block_from) usual = tuning::wide_reflector_block;
    return plan_blocks(machine, k, usual);
}

struct GelsPlan : Plan {
    Index reflector_block = std::min(block, tuning::reflector_block);
};

}  // namespace tandem::qr
