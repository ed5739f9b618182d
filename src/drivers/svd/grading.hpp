// How much a matrix's rows and columns differ in size, and what that allows if it is to keep the digits that LAPACK
// keeps in its small singular values.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "core/matrix.hpp"
#include "core/tuning.hpp"

namespace tandem::svd {

template <std::floating_point R>
class Grading {
public:
    // Of a matrix whose rows, and whose columns, are all about as large.
    Grading() = default;

    // From the largest entry in each row and each column of a matrix that is not wide.
    Grading(std::span<const R> rows, std::span<const R> cols)
        : is_graded_(falls(rows, cols.size()) || falls(cols, cols.size())) {}

    bool is_better_left_to_host() const { return is_graded_; }

    // A band of one diagonal makes LAPACK's own reflectors.
    Index band_width(Index usual) const { return is_graded_ ? 1 : usual; }

    // Whether the update from these columns, and the same rows, may wait for more.
    bool allows_delay(Range reduced) const {
        return !is_graded_ || reduced.size() < tuning::narrowest_tridiagonal_block;
    }

private:
    // Among the `count` largest that are not zero.
    static bool falls(std::span<const R> sizes, std::size_t count) {
        if (sizes.empty()) return false;
        const R bound = std::ranges::max(sizes) / tuning::steepest_fall_in_svd;
        const auto large =
            static_cast<std::size_t>(std::ranges::count_if(sizes, [=](R size) { return size >= bound; }));
        return large < std::min(count, sizes.size() - static_cast<std::size_t>(std::ranges::count(sizes, 0)));
    }

    bool is_graded_ = false;
};

}  // namespace tandem::svd
