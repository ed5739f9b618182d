// Cuts a block of a column-major matrix into pieces of limited size.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/matrix.hpp"
#include "core/steps.hpp"

namespace tandem {

struct Tile {
    Range rows;
    Range cols;
    Part part = Part::all;  // otherwise a square on the diagonal, of which one triangle counts
};

// Tiles are as tall as they can be: long runs suit both memcpy and the copy engines.
inline void append_tiles(std::vector<Tile>& tiles, Range rows, Range cols, Index capacity) {
    if (rows.empty()) return;
    const Index height = ceil_div(rows.size(), ceil_div(rows.size(), capacity));
    for (const Range j : blocks(cols, capacity / height)) {
        for (const Range i : blocks(rows, height)) tiles.push_back({i, j});
    }
}

// For a triangle, the block is a square on the diagonal.
inline std::vector<Tile> cut_into_tiles(Range rows, Range cols, Part part, Index capacity) {
    std::vector<Tile> tiles;
    if (part == Part::all || rows.empty()) {
        append_tiles(tiles, rows, cols, capacity);
        return tiles;
    }
    for (const Range strip : blocks(cols, static_cast<Index>(std::sqrt(capacity)))) {
        tiles.push_back({strip, strip, part});
        const Range beside = part == Part::lower ? Range{strip.end, rows.end} : Range{rows.begin, strip.begin};
        append_tiles(tiles, beside, strip, capacity);
    }
    return tiles;
}

}  // namespace tandem
