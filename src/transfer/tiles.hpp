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
    Part part = Part::all;  // of the whole matrix: the tile's other elements do not count
};

// Those of `rows` that have an element of that part in one of `cols`.
inline Range rows_within(Part part, Range rows, Range cols) {
    if (part == Part::lower) rows.begin = std::max(rows.begin, cols.begin);
    if (part == Part::upper) rows.end = std::min(rows.end, cols.end);
    return rows;
}

// The rows of a trapezoid without those of its triangle.
inline Range beside_triangle(const Tile& tile) {
    return tile.part == Part::lower ? Range{tile.cols.end, tile.rows.end} : Range{tile.rows.begin, tile.cols.begin};
}

// Tiles are as tall as they can be: long runs suit both memcpy and the copy engines.
inline void append_tiles(std::vector<Tile>& tiles, Range rows, Range cols, Index capacity) {
    if (rows.empty()) return;
    const Index height = ceil_div(rows.size(), ceil_div(rows.size(), capacity));
    for (const Range j : blocks(cols, capacity / height)) {
        for (const Range i : blocks(rows, height)) tiles.push_back({i, j});
    }
}

// The tiles that keep their `part` are squares on the diagonal, and the others lie wholly within it.
inline std::vector<Tile> cut_into_tiles(const Tile& block, Index capacity) {
    const auto [rows, cols, part] = block;
    std::vector<Tile> tiles;
    if (part == Part::all) {
        append_tiles(tiles, rows, cols, capacity);
        return tiles;
    }
    const Range diagonal{std::clamp(rows.begin, cols.begin, cols.end), std::clamp(rows.end, cols.begin, cols.end)};
    const Range whole = part == Part::lower ? Range{cols.begin, diagonal.begin} : Range{diagonal.end, cols.end};
    append_tiles(tiles, rows, whole, capacity);
    for (const Range strip : blocks(diagonal, static_cast<Index>(std::sqrt(capacity)))) {
        tiles.push_back({strip, strip, part});
        append_tiles(tiles, beside_triangle({rows, strip, part}), strip, capacity);
    }
    return tiles;
}

}  // namespace tandem
