// How a level-3 call is cut up to fit a given number of elements on the device.
#pragma once

#include <algorithm>
#include <limits>

#include "core/matrix.hpp"
#include "core/tuning.hpp"
#include "drivers/level3/plan.hpp"

namespace tandem {

inline constexpr Index any_capacity = std::numeric_limits<Index>::max();

// Buffers of one size that are used in turn. Both sides are padded, so that a block may lie either way.
struct Slots {
    Index count = 0;
    Index rows = 0;
    Index cols = 0;

    static Index padded(Index side) {
        const bool aligned = side >= tuning::shortest_aligned_column;
        return round_up(side, (aligned ? tuning::column_alignment_bytes : Index{tuning::gemm_alignment_bytes}) /
                                  Index{sizeof(float)});
    }

    Index each() const { return padded(rows) * padded(cols); }
    Index elements() const { return count * each(); }
};

// The length of the fewest equal pieces that are no longer than `most`.
inline Index even_piece(Index size, Index most) { return ceil_div(size, ceil_div(size, most)); }

// Enough tiles for copies and arithmetic to overlap, but none so small that the copy threads idle.
inline Index tile_width(const TileLimits& limits, Index size, Index height) {
    const Index share = round_up(ceil_div(size, tuning::least_level3_tiles), tuning::level3_width_step);
    return std::min(size, std::max(std::min(share, limits.width), limits.least_elements / height));
}

// C is cut into bands of rows, each band into tiles, and the sum for each tile into chunks. A band of op(A) stays on
// the device for all its tiles if there is room, and otherwise comes again for each.
class ProductTiling {
public:
    // If even the smallest tiles do not fit, elements() exceeds the capacity.
    ProductTiling(const TileLimits& limits, Index m, Index n, Index k, Index terms, Index capacity)
        : m_(m), n_(n), k_(k), terms_(terms) {
        const Index tallest = even_piece(m, limits.height);
        depth = even_piece(k, limits.depth);
        width = tile_width(limits, n, std::max(tallest, depth));
        height = tallest;
        while (elements() > capacity && height > width) height = ceil_div(height, 2);
        if (elements() <= capacity) return;

        keeps_band = false;
        height = tallest;
        while (elements() > capacity && std::max({height, width, depth}) > 1) {
            Index& longer = height > width ? height : width;
            Index& side = depth > 1 && depth * tuning::level3_depth_divisor > longer ? depth : longer;
            side = ceil_div(side, 2);
        }
    }

    Slots a_slots() const {
        const Index in_use = (keeps_band ? chunks() : 1) + tuning::level3_steps_ahead;
        return {std::min(in_use, chunks() * (keeps_band ? ceil_div(m_, height) : tiles())), height, depth};
    }
    Slots b_slots() const { return {std::min(1 + tuning::level3_steps_ahead, chunks() * tiles()), depth, width}; }
    Slots c_slots() const { return {std::min(tuning::level3_result_slots, tiles()), height, width}; }
    Index elements() const { return a_slots().elements() + b_slots().elements() + c_slots().elements(); }

    Index height;
    Index width;
    Index depth;
    bool keeps_band = true;

private:
    Index chunks() const { return terms_ * ceil_div(k_, depth); }
    Index tiles() const { return ceil_div(m_, height) * ceil_div(n_, width); }

    Index m_;
    Index n_;
    Index k_;
    Index terms_;
};

// A triangle stays on the device while B passes by in panels. `breadth` is the side of B that the triangle does
// not multiply.
class PanelTiling {
public:
    PanelTiling(const TileLimits& limits, Index order, Index breadth, Index capacity)
        : width(tile_width(limits, breadth, order)), order_(order), breadth_(breadth) {
        while (elements() > capacity && width > ceil_div(order, tuning::least_level3_tiles)) width = ceil_div(width, 2);
    }

    Slots a_slots() const { return {1, order_, order_}; }
    Slots b_slots() const { return {std::min(tuning::level3_result_slots, ceil_div(breadth_, width)), order_, width}; }
    Index elements() const { return a_slots().elements() + b_slots().elements(); }

    Index width;

private:
    Index order_;
    Index breadth_;
};

}  // namespace tandem
