// How blocked algorithms walk through a matrix.
#pragma once

#include <algorithm>
#include <vector>

#include "core/matrix.hpp"

namespace tandem {

// `range` cut into pieces of `width`; the last may be shorter.
inline std::vector<Range> blocks(Range range, Index width) {
    std::vector<Range> pieces;
    for (Index i = range.begin; i < range.end; i += width) pieces.push_back({i, std::min(i + width, range.end)});
    return pieces;
}

// Two halves of a range that is wider than `width`, the first of them a multiple of it.
inline std::pair<Range, Range> halves(Range range, Index width) {
    const Index middle = range.begin + round_up(range.size() / 2, width);
    return {{range.begin, middle}, {middle, range.end}};
}

// One step of a right-looking factorization with look-ahead.
struct Step {
    Index number;
    Range rows;        // from the panel's diagonal down
    Range panel;       // the columns to factor
    Range next_panel;  // empty in the last step
    Range rest;        // the columns beyond both

    Range trailing() const { return {panel.end, rest.end}; }
};

inline std::vector<Step> steps(Index rows, Index cols, Index width) {
    const Index diagonal = std::min(rows, cols);
    std::vector<Step> all;
    for (const Range panel : blocks({0, diagonal}, width)) {
        const Range next{panel.end, std::min(panel.end + width, diagonal)};
        all.push_back({panel.begin / width, {panel.begin, rows}, panel, next, {next.end, cols}});
    }
    return all;
}

}  // namespace tandem
