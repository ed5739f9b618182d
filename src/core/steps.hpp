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

// For panels that follow each other along the diagonal.
inline std::vector<Step> steps(Index rows, Index cols, const std::vector<Range>& panels) {
    std::vector<Step> all;
    for (Index number = 0; number < std::ssize(panels); ++number) {
        const Range panel = panels[number];
        const Range next = number + 1 < std::ssize(panels) ? panels[number + 1] : Range{panel.end, panel.end};
        all.push_back({number, {panel.begin, rows}, panel, next, {next.end, cols}});
    }
    return all;
}

inline std::vector<Step> steps(Index rows, Index cols, Index width) {
    return steps(rows, cols, blocks({0, std::min(rows, cols)}, width));
}

}  // namespace tandem
