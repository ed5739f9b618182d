#pragma once

#include "drivers/common/plan.hpp"

namespace tandem {

// The largest tiles of level-3 BLAS, and the smallest that are worth having.
struct TileLimits {
    Index height;
    Index width;
    Index depth;
    Index least_elements;
    std::size_t least_bytes;  // of all tiles together
};

inline TileLimits plan_tiles(const Machine& machine) {
    const Index block = machine.tuned("block").value_or(tuning::level3_block);
    if (const std::optional<Index> cap = machine.settings.block_size) {
        const Index side = std::min(*cap, block);
        return {2 * side, side, side, 0, tuning::level3_smallest_tiles_bytes};
    }
    return {tuning::level3_height, block, block, tuning::least_level3_tile_elements, tuning::level3_least_bytes};
}

}  // namespace tandem
