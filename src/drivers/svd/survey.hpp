#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "drivers/common/scaling.hpp"
#include "drivers/svd/grading.hpp"

namespace tandem::svd {

// Measures a matrix on the urgent queue, and waits for the results. A wide one stands for its adjoint.
template <Scalar T>
class Survey {
    using R = Real<T>;

public:
    Survey(Context& context, DeviceMatrix<const T> a)
        : a_(a),
          of_columns_(context, a.cols),
          of_rows_(context, a.rows),
          of_one_column_(context, std::max(a.rows, a.cols)) {}

    // This comes first.
    R largest() const { return of_columns_.of(a_); }

    // And this second, for a finite matrix.
    Grading<R> grading(Reduced reduced) const {
        of_rows_.of_rows(a_);
        return {reduced, rows(), columns(), [this](Index j) { return column(j); }};
    }

    // The largest entry in each.
    std::span<const R> rows() const { return (is_wide() ? of_columns_ : of_rows_).of_columns(); }
    std::span<const R> columns() const { return (is_wide() ? of_rows_ : of_columns_).of_columns(); }

    // For a matrix that is not graded, as it is now.
    //
    // Past the rank of a matrix with many equal entries, each update leaves only its own rounding errors, which are
    // alike in every row. Their panels are slow, and their reflectors' errors add up. So they count as zero once they
    // are the rounding errors of rounding errors, even beside the least entry. In a sparse matrix they may be exact.
    R negligible_size() const {
        constexpr R epsilon = std::numeric_limits<R>::epsilon();
        return is_dense(column(0)) ? epsilon * epsilon * of_one_column_.of_least(a_) : 0;
    }

private:
    bool is_wide() const { return a_.rows < a_.cols; }

    std::span<const R> column(Index j) const {
        if (!is_wide()) return of_one_column_.of_rows(a_.columns({j, j + 1}));
        of_one_column_.of(a_({j, j + 1}, a_.all_cols()));
        return of_one_column_.of_columns();
    }

    DeviceMatrix<const T> a_;
    Magnitude<T> of_columns_;
    Magnitude<T> of_rows_;
    Magnitude<T> of_one_column_;
};

}  // namespace tandem::svd
