// How divide and conquer cuts the matrix between two rows: T = diag(T1, T2) + |e| v v^T, with v = (skew, +-1 / skew) in
// those rows.
//
// The usual skew of 1 takes |e| from both diagonal entries. Where the matrix is graded, |e| is far larger than one of
// them, whose digits would be lost. So each row gives up a part in proportion to its own scale.
#pragma once

#include <numbers>

#include "core/scalar.hpp"
#include "device/tridiagonal/arithmetic.hpp"

namespace tandem::tridiagonal {

template <typename R>
struct Tear {
    R coupling;  // e; zero at the matrix's ends, and where it splits
    R skew;
    R strength;  // |e| over the geometric mean of the rows' scales, and at most 1

    TANDEM_HOST_DEVICE R above() const { return fabs(coupling) * (skew * skew); }
    TANDEM_HOST_DEVICE R below() const { return fabs(coupling) / (skew * skew); }
};

// What joins rows i - 1 and i. LAPACK's test says where the matrix splits.
template <typename R, typename Vector>
TANDEM_HOST_DEVICE R coupling_before(Vector d, Vector e, Index i) {
    if (i <= 0 || i >= d.size) return 0;
    const R size = fabs(e[i - 1]);
    return size < tiny<R> || size <= ulp<R> / 2 * sqrt(fabs(d[i - 1])) * sqrt(fabs(d[i])) ? 0 : e[i - 1];
}

// A diagonal entry may be small by chance, so what eliminating the neighbour on this side would add counts too.
template <typename R, typename Vector>
TANDEM_HOST_DEVICE R row_scale(Vector d, Vector e, Index row, int side) {
    const auto beyond = [&](Index i) { return fabs(coupling_before<R>(d, e, side > 0 ? i + 1 : i)); };
    const R beside = beyond(row);
    if (beside == 0) return fmax(fabs(d[row]), tiny<R>);
    const R pivot = fmax(beside, fmax(fabs(d[row + side]), beyond(row + side)));
    return fmax(fabs(d[row]), fmax(beside * (beside / pivot), tiny<R>));
}

// Entries in simple proportions would often leave a piece exactly singular, and its null vector would mix large rows
// with small ones. Any irrational factor near 1 avoids that.
template <typename R>
inline constexpr R tear_bias = std::numbers::pi_v<R> / std::numbers::e_v<R>;

// Between rows i - 1 and i.
template <typename R, typename Vector>
TANDEM_HOST_DEVICE Tear<R> tear_before(Vector d, Vector e, Index i) {
    const R coupling = coupling_before<R>(d, e, i);
    if (coupling == 0) return {0, 1, 0};
    const R size = fabs(coupling);
    const R above = row_scale<R>(d, e, i - 1, -1);
    const R below = row_scale<R>(d, e, i, 1);
    const R larger = sqrt(fmax(above, below));
    const R smaller = sqrt(fmin(above, below));

    // The larger row takes no more than its scale, and the ratio stays within a merge's range.
    const R ratio = fmin(fmin(larger / smaller, larger * larger / size), 1 / sqrt(merge_range<R>));
    const R skew = sqrt(fmax(ratio, R{1}) * tear_bias<R>);
    return {coupling, above > below ? skew : 1 / skew, fmin(R{1}, size / larger / smaller)};
}

}  // namespace tandem::tridiagonal
