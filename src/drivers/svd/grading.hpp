// How a matrix's rows and columns fall in size, and what that allows if it is to keep the digits that LAPACK keeps in
// its small singular values.
//
// A band loses about as much as LAPACK's one stage does, with three exceptions:
// - At a high step in the rows, or any in both the rows and the columns, it meets pivots of its own. One that is small
//   by chance lets the large entries spill into the small ones.
// - Its errors grow on a steep slope. So do those of an update that waits for many panels, on a much gentler one.
// - In a sparse matrix, one stage moves from the first column to its neighbours, which are about as large. A panel
//   takes the columns as they come, and its reflectors then pivot on zeros in large rows.
// Where large rows or columns come late, both lose digits and a band loses more, unless they are sorted first.
//
// A step in the columns alone harms a band no more than it harms one stage, but which of them loses more is chance.
// Wherever the columns fall as steeply as the rows, a QR is safe, and R^H has the band's pivots on its diagonal (Drmac
// and Veselic, 2008). Where the rows fall as steeply as the columns, the same holds for an LQ and its L. Where
// neither does, a QR with pivots leaves an R whose rows do.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "core/matrix.hpp"
#include "core/tuning.hpp"
#include "drivers/svd/plan.hpp"

namespace tandem::svd {

// The sizes of the rows, or of the columns.
template <std::floating_point R>
class Profile {
public:
    Profile() = default;

    // Only the `order` largest bear on the singular values, and zeros have no digits to lose.
    Profile(std::span<const R> maxima, Index order) {
        const R bound = std::ranges::max(maxima) / tuning::steepest_fall_in_block;
        const Index count = std::min(order, std::ssize(maxima) - std::ranges::count(maxima, 0));
        if (std::ranges::count_if(maxima, [=](R size) { return size >= bound; }) >= count) return;

        sorted_.resize(count);
        std::ranges::partial_sort_copy(maxima, sorted_, std::greater());
        // In the matrix's own order, since LAPACK loses small rows that lie among large ones. A single large one meets
        // no other pivot.
        R trailing = 0;
        for (Index j = std::ssize(maxima) - 1; j > 0; --j) {
            trailing = std::max(trailing, maxima[j]);
            if (j >= count || trailing == 0) continue;
            if (j > 1) step_ = std::max(step_, sorted_[std::max<Index>(j - tuning::band_width, 1)] / trailing);
            is_in_order_ &= trailing / tuning::steepest_fall_in_svd <= sorted_[j];
        }
    }

    bool is_flat() const { return sorted_.empty(); }
    bool is_in_order() const { return is_in_order_; }

    // The greatest fall within a band.
    R step() const { return step_; }

    // A high step among the sorted sizes.
    bool has_gap() const {
        for (Index j = 0; j < std::ssize(sorted_); ++j) {
            if (fall({j, j + tuning::band_width}) > tuning::steepest_step_in_svd_rows) return true;
        }
        return false;
    }

    // In both halves of some band beyond the first.
    bool has_steep_slope() const {
        constexpr Index half = tuning::band_width / 2;
        for (Index middle = tuning::band_width; middle < std::ssize(sorted_); ++middle) {
            if (std::min(fall({middle - half, middle}), fall({middle, middle + half})) > tuning::steepest_fall_in_svd)
                return true;
        }
        return false;
    }

    // Whether it falls about as far as the other, or further, over every distance up to a band's width.
    bool keeps_up_with(const Profile& other) const {
        for (Index j = 0; j < std::ssize(other.sorted_); ++j) {
            for (Range run{j, j + 1}; run.size() <= tuning::band_width; run.end += run.size()) {
                if (other.fall(run) / tuning::steepest_fall_in_svd > fall(run)) return false;
            }
        }
        return true;
    }

    // Among the sorted sizes, since reflectors bring large rows and columns to the front.
    R fall(Range range) const {
        const auto size = [&](Index j) { return sorted_[std::min(j, std::ssize(sorted_) - 1)]; };
        return is_flat() ? 1 : size(range.begin) / size(range.end);
    }

private:
    std::vector<R> sorted_;  // descending; empty if they hardly differ
    bool is_in_order_ = true;
    R step_ = 1;
};

// Whether more of a column is filled than a band would fill.
template <std::floating_point R>
bool is_dense(std::span<const R> column) {
    return std::ssize(column) - std::ranges::count(column, 0) > std::min(std::ssize(column) / 2, tuning::band_width);
}

// The steps before the reduction to band form, in their order.
struct Preparation {
    bool lq = false;
    bool qr = false;      // even if the shape does not call for one
    bool pivots = false;  // in that QR, whose R then takes an LQ
    bool adjoint = false;
};

// What the host's fit would resolve, beyond vectors that are accurate in norm.
struct VectorNeeds {
    float small_first_column = 0;  // as a share of the least of the others
    bool of_tiny_values = false;   // which are below the rounding of the largest
};

template <std::floating_point R>
class Grading {
public:
    // Of a matrix whose rows, and whose columns, are all about as large.
    Grading() = default;

    // From the largest entry in each row and each column of a matrix that is not wide. Only if those differ does it ask
    // for the sizes of the entries in a column, which need last only until it asks again.
    Grading(Reduced reduced, std::span<const R> rows, std::span<const R> cols,
            const std::function<std::span<const R>(Index)>& find_column)
        : rows_(rows, std::ssize(cols)), cols_(cols, std::ssize(cols)) {
        if (is_flat()) return;
        first_column_share_ = share_of_first(cols);
        const std::span<const R> first_column = find_column(0);
        const bool is_steep = rows_.has_steep_slope() || cols_.has_steep_slope();
        const bool is_scattered = !rows_.is_flat() && !cols_.is_flat() &&
                                  !(rows_.is_in_order() && cols_.is_in_order()) &&
                                  whole_fall() > tuning::steepest_fall_in_sparse_svd;
        const bool is_unordered_sparse = is_scattered && is_sparse(rows, cols, first_column);

        // After an LQ, LAPACK reduces L, which keeps the values behind a gap. Its adjoint loses them even in one stage.
        const bool needs_l = reduced == Reduced::adjoint_of_l && cols_.has_gap();

        // A banded matrix may determine its values more closely than its scales do. Sorting would break the band.
        const bool dense = is_dense(first_column);

        if (is_steep || is_unordered_sparse || needs_l || has_step(rows_, cols_)) {
            const Preparation way = way_to_band(reduced, is_steep || needs_l);
            // One full column, such as an intercept's, says nothing of the others. Only at a plain step may they be
            // sparse.
            const bool others_matter = is_steep || way.pivots;
            allows_band_ =
                dense && !is_unordered_sparse && (!others_matter || is_dense(find_column(std::ssize(cols) / 2)));
            preparation_ = allows_band_ ? way : Preparation{.adjoint = reduced == Reduced::adjoint_of_l};
        } else if (dense && cols_.step() > tuning::steepest_step_in_svd_rows && cols_.keeps_up_with(rows_)) {
            preparation_ = {.qr = true, .adjoint = true};
        }
        allows_sorting_ = allows_band_ && dense;
        is_quicker_on_host_ = !allows_band_ && std::ssize(cols) < tuning::unbanded_svd_from;
    }

    bool is_flat() const { return rows_.is_flat() && cols_.is_flat(); }

    // Whether the large rows, on the left, or the large columns should be brought to the front first.
    bool needs_sorting(Side side) const {
        return allows_sorting_ && !(side == Side::left ? rows_ : cols_).is_in_order();
    }

    // No reflector from the right touches the first column, so that keeps its digits however small it is, as a
    // regression's intercept does in LAPACK. In the adjoint it would be a row, and an LQ mixes it.
    Index unmixed_columns() const { return preparation_.adjoint || preparation_.lq || preparation_.pivots ? 0 : 1; }

    // Divide and conquer deflates tiny values' vectors, and rounds the small entries in that of a small first column.
    bool is_better_left_to_host(VectorNeeds needs) const {
        const bool spans_half_the_digits = whole_fall() * std::sqrt(std::numeric_limits<R>::epsilon()) > 1;
        return is_quicker_on_host_ || (needs.of_tiny_values && spans_half_the_digits) ||
               first_column_share_ < needs.small_first_column;
    }

    Preparation preparation() const { return preparation_; }

    // A band of one diagonal makes LAPACK's own reflectors.
    Index band_width(Index usual) const { return allows_band_ ? usual : 1; }

    // Whether the update from these columns, and the same rows, may wait for more.
    bool allows_delay(Range reduced) const {
        if (!allows_band_) return reduced.size() < tuning::narrowest_tridiagonal_block;
        return fall({reduced.begin, reduced.end + tuning::band_width}) <= tuning::steepest_fall_in_block;
    }

private:
    R fall(Range range) const { return rows_.fall(range) * cols_.fall(range); }
    R whole_fall() const { return fall({0, std::numeric_limits<Index>::max()}); }

    // For a dense matrix that a band would harm as it is.
    Preparation way_to_band(Reduced reduced, bool needs_qr) const {
        const bool takes_qr = reduced == Reduced::r_of_qr || reduced == Reduced::adjoint_of_l;
        // What a QR makes of a step in the rows depends on the columns' order, so it must be the host's.
        if (!needs_qr && takes_qr && cols_.is_in_order() && !has_step(cols_, rows_)) return {.adjoint = true};
        if (cols_.keeps_up_with(rows_)) return {.qr = true, .adjoint = true};
        if (rows_.keeps_up_with(cols_)) return {.lq = true, .adjoint = takes_qr};
        return {.qr = true, .pivots = true};
    }

    // Of the least of the others. Zeros have no digits to lose.
    static R share_of_first(std::span<const R> sizes) {
        R share = 0;
        for (const R size : sizes.subspan(1)) share = size > 0 ? std::max(share, sizes[0] / size) : share;
        return share > 0 ? share : 1;
    }

    static bool has_step(const Profile<R>& rows, const Profile<R>& cols) {
        return rows.step() > tuning::steepest_step_in_svd_rows ||
               std::min(rows.step(), cols.step()) > tuning::steepest_fall_in_svd;
    }

    // Whether most of the first column is far below what the scales of a dense matrix would make it.
    static bool is_sparse(std::span<const R> rows, std::span<const R> cols, std::span<const R> first_column) {
        const R least_share = cols[0] / std::ranges::max(cols) / tuning::steepest_fall_in_svd;
        std::size_t small = 0;
        for (std::size_t i = 0; i < rows.size(); ++i) small += first_column[i] < least_share * rows[i] ? 1 : 0;
        return 2 * small > rows.size() - std::ranges::count(rows, 0);
    }

    Profile<R> rows_;
    Profile<R> cols_;
    bool allows_band_ = true;
    bool allows_sorting_ = false;
    Preparation preparation_;
    bool is_quicker_on_host_ = false;
    R first_column_share_ = 1;
};

}  // namespace tandem::svd
