// How fast a matrix's entries fall as it is reduced, and what that allows if it is to keep the digits that LAPACK
// keeps.
//
// Within a block, a reduction multiplies by the matrix as it stood at the block's start, and its rounding errors are in
// proportion to that. So a block loses digits if the entries fall within it, and ours are wider than LAPACK's.
//
// At a steep fall, a pivot that is small by chance lets the large rows spill into the small ones. One stage meets
// LAPACK's pivots, but a band of more than one diagonal adds its own.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "core/matrix.hpp"
#include "core/tuning.hpp"

namespace tandem::eigen {

template <std::floating_point R>
class Grading {
public:
    // Of a matrix whose columns are all about as large.
    Grading() = default;

    // From the largest entry in each column of a triangle, which is reduced from its longest column on.
    Grading(Part triangle, std::span<const R> maxima) : sizes_(maxima.begin(), maxima.end()), trailing_(sizes_) {
        if (triangle == Part::upper) std::ranges::reverse(sizes_);
        R largest = 0;
        for (Index j = std::ssize(sizes_) - 1; j >= 0; --j) {
            largest = std::max(largest, sizes_[j]);
            trailing_[j] = largest;
            // If entry (i, j) is about s(i) s(j), a column's largest is its own s times the largest s from there on.
            if (sizes_[j] > 0) sizes_[j] *= sizes_[j] / largest;
        }

        // The few least may be small by chance. The others are sorted, as reflectors bring large rows to the front.
        const auto is_small = [=](R size) { return size < largest / tuning::steepest_fall_in_block; };
        const bool is_flat = std::ranges::count_if(sizes_, is_small) <= tuning::chance_small_columns;
        if (!is_flat) std::ranges::sort(sizes_, std::greater());
        sizes_.resize(is_flat ? 0 : sizes_.size() - tuning::chance_small_columns);
    }

    // The first `count` columns in blocks of up to `widest`, which are narrowed to multiples of `narrowest`.
    std::vector<Range> blocks(Index count, Index widest, Index narrowest) const {
        // Large rows spill into the small ones behind a step, so the entries may fall much later than they did in A.
        if (has_step(tuning::band_width))
            widest = std::min(widest, round_up(tuning::widest_block_with_step, narrowest));
        std::vector<Range> result;
        for (Index begin = 0; begin < count; begin = result.back().end) {
            Index width = widest;
            while (width > narrowest && falls({begin, begin + width}, tuning::steepest_fall_in_block))
                width = std::max(width / 2 / narrowest, Index{1}) * narrowest;
            result.push_back({begin, std::min(begin + width, count)});
        }
        return result;
    }

    // The widest block, up to a limit, that may end a matrix of this order.
    Range last_block(Index n, Index widest) const {
        while (widest > 1 && falls({n - widest, n}, tuning::steepest_fall_in_block)) widest /= 2;
        return {n - widest, n};
    }

    bool allows_band(Index width) const { return !has_step(width) && !keeps_falling(width); }
    bool allows_blocks() const {
        return !has_step(tuning::narrowest_tridiagonal_block, tuning::steepest_step_in_packed);
    }

private:
    bool falls(Range cols, R factor) const {
        const auto size = [&](Index j) { return sizes_[std::min(j, std::ssize(sizes_) - 1)]; };
        return !sizes_.empty() && size(cols.begin) / factor > size(cols.end);
    }

    // In the matrix's own order, since LAPACK loses small rows that lie among large ones. The first stage leaves the
    // first rows alone. The last two columns hold so few entries that they must fall twice as far to count.
    bool has_step(Index width, R height = tuning::steepest_step_in_band) const {
        const Index n = std::ssize(trailing_);
        for (Index j = width + 1; j < n && trailing_[j] > 0; ++j) {
            const R bound = trailing_[std::max(j - width, width)] / height;
            if (trailing_[j] < (j + 2 < n ? bound : bound / height)) return true;
        }
        return false;
    }

    // In two runs of half a band, in whichever order the rows come. The runs lie apart, since rows that are small by
    // chance are sorted to the edge of a step, which they would turn into a slope.
    bool keeps_falling(Index width) const {
        const Index half = ceil_div(width, 2);
        const auto falls_from = [&](Index j) { return falls({j, j + half}, tuning::steepest_fall_in_half_band); };
        for (Index middle = width; middle < std::ssize(sizes_); ++middle) {
            if (falls_from(middle - half) && falls_from(middle + tuning::chance_small_rows_at_step)) return true;
        }
        return false;
    }

    std::vector<R> sizes_;     // of the rows, descending; empty if they hardly differ
    std::vector<R> trailing_;  // the largest entry from each row and column on
};

}  // namespace tandem::eigen
