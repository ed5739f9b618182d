// What the plans of all families are made of. A plan holds the sizes that one stage works with. It follows from the
// problem's sizes and the machine alone, so the same call has the same plan, and the same bits, on every run.
#pragma once

#include <algorithm>
#include <optional>

#include "core/machine.hpp"

namespace tandem {

// For a stage that has no choices.
struct NoPlan {};

// For a stage that works in blocks of rows, columns or reflectors.
struct BlockPlan {
    Index block = 1;
};

// The usual width, as the settings and a matrix of this order allow.
inline BlockPlan plan_blocks(const Machine& machine, Index order, Index usual) {
    return {std::min(machine.tuned("block").value_or(usual), machine.widest_block(order))};
}

// How a matrix passes through a device that cannot hold it.
struct SlabPlan {
    Index width;  // the most columns in a slab of full height
    Index panel;  // columns of the factors that stream past it at once
    Index transpose_bytes;
    std::size_t bytes;  // for the whole call
};

// For a factorization, whose panels are cut into leaves.
struct PanelPlan {
    Index block = 1;  // columns in a panel
    Index leaf = 1;   // columns that are factored at once
    bool gpu_panels = false;

    // Out of core, a panel is no wider than those that stream.
    void narrow_to(const SlabPlan& slabs) {
        block = std::min(block, slabs.panel);
        leaf = std::min(leaf, block);
    }

    // The host's time for the CPU leaves of an m x n LU or QR, over its time for the whole factorization in level 3.
    double cpu_leaf_load(Index m, Index n) const {
        if (gpu_panels || std::min(m, n) == 0) return 0;
        const auto k = static_cast<double>(std::min(m, n));
        const auto longer = static_cast<double>(std::max(m, n));
        return tuning::leaf_cost * static_cast<double>(leaf) * (static_cast<double>(m) - k / 2) /
               (k * (longer - k / 3));
    }
};

inline PanelPlan plan_panels(const Machine& machine, Index order, const PanelPlan& usual) {
    const Index block = plan_blocks(machine, order, usual.block).block;
    const Index widest_leaf = std::min(block, ceil_div(machine.settings.block_size.value_or(2 * block), 2));
    return {block, std::min(machine.tuned("leaf").value_or(usual.leaf), widest_leaf), usual.gpu_panels};
}

// `least`, doubled for each of the orders that `order` has reached.
inline Index doubled_block(Index least, const auto& doubles_from, Index order) {
    return least << std::ranges::count_if(doubles_from, [=](Index from) { return order >= from; });
}

// Slabs of a rows x cols matrix and of its right-hand sides, sized for `share` of the call's `bytes`. Nothing if not
// even a column fits.
inline std::optional<SlabPlan> plan_slabs(const Machine& machine, Index rows, Index cols, Index nrhs, std::size_t bytes,
                                          std::size_t share) {
    const Settings& settings = machine.settings;
    const Index elements = static_cast<Index>(share) / machine.precision.element_bytes();
    const Index columns = elements / rows;
    if (columns == 0) return std::nullopt;

    const Index widest = std::min(std::max(cols, nrhs), settings.slab_size.value_or(columns));
    Index panel =
        std::min({tuning::streamed_panel, ceil_div(columns, tuning::streamed_panels_in_memory),
                  ceil_div(rows, tuning::streamed_panels_in_rows), cols, widest, settings.block_size.value_or(widest)});
    if (panel > tuning::slab_alignment) panel -= panel % tuning::slab_alignment;
    const Index width = std::clamp(elements / (rows + tuning::strips_across_slab * panel), panel, widest);
    return SlabPlan{width, panel, ceil_div(static_cast<Index>(share), tuning::transpose_divisor), bytes};
}

}  // namespace tandem
