// Eigenvalues far below the norm, of which sturm.hpp's bracket gives few digits or none.
//
// They are sought again, by counting the negative pivots of T - x = L D L^T. That is slower, but it takes the entries
// as they are, however small. The search runs over the floating-point numbers in their order, so it finds an eigenvalue
// as accurately as the entries determine it (Kahan, 1966), which keeps those of graded and split matrices.
#pragma once

#include <cstdint>

#include "core/matrix.hpp"
#include "device/tridiagonal/sturm.hpp"

namespace tandem::tridiagonal {

// The size in the scaled matrix below which an eigenvalue is sought again. Entries that the fast count has raised can
// move one by twice the least coupling, which must not cost it more than a few ulps.
template <typename R>
TANDEM_HOST_DEVICE double refinement_bound(const SturmSummary& summary) {
    return fmax(summary.small_eigenvalue(), summary.has_raised_entries ? least_coupling / ulp<R> : 0);
}

// The scaled matrix's eigenvalues below x. A GPU's division would take several times as long as all else in a row, so
// each pivot stays a quotient, whose numerator is brought into [1, 2). No pivot is let far below the least normal
// number.
TANDEM_HOST_DEVICE inline int count_negative_pivots(Index order, const SturmRow* table, const SturmSummary& summary,
                                                    double x) {
    constexpr std::uint64_t sign_field = std::uint64_t{1} << 63U;
    constexpr std::uint64_t exponent_field = std::uint64_t{0x7ff} << 52U;
    constexpr std::uint64_t least_exponent = std::uint64_t{1} << 52U;
    constexpr std::uint64_t exponent_of_one = std::uint64_t{0x3ff} << 52U;

    const SturmRow* const rows = table + sturm_rows(order);
    int count = x > 0 ? static_cast<int>(order) - summary.filled_rows : 0;
    double numerator = 1;
    double denominator = 0;
    TANDEM_UNROLL(8)
    for (int i = 0; i < summary.filled_rows; ++i) {
        const SturmRow row = rows[i];
        const std::uint64_t next = bits_of(fma(-row.before, row.before * denominator, (row.diagonal - x) * numerator));
        const std::uint64_t sign = next & sign_field;
        const std::uint64_t exponent = (next & exponent_field) == 0 ? least_exponent : next & exponent_field;
        denominator = numerator * number_with(sign | (2 * exponent_of_one - exponent));
        numerator = number_with((next & ~(sign_field | exponent_field)) | exponent_of_one);
        count += sign != 0 ? 1 : 0;
    }
    return count;
}

// As Bracket, and its results ascend for the same reason. It ends at the last number that does not lie above the
// eigenvalue.
class FineBracket {
public:
    TANDEM_HOST_DEVICE FineBracket(int points, double estimate, double bound)
        : points_(points), estimate_(estimate), low_(-static_cast<std::int64_t>(bits_of(bound))), high_(-low_) {}

    TANDEM_HOST_DEVICE bool is_closed() const { return high_ - low_ <= 1; }
    TANDEM_HOST_DEVICE double result() const { return number_at(low_); }

    // Whether a point does not lie above the eigenvalue. The fast count's estimate settles that for all but the
    // nearest.
    TANDEM_HOST_DEVICE bool is_below(int i, auto by_count) const {
        const double x = number_at(place_of(i));
        return x < estimate_ - doubt || (x <= estimate_ + doubt && by_count(x));
    }

    TANDEM_HOST_DEVICE void narrow(int points_below) {
        const std::int64_t low = place_of(points_below);
        high_ = place_of(points_below + 1);
        low_ = low;
    }

private:
    static constexpr double doubt = 4 * least_coupling;  // for raised entries, and for half the fast bracket

    TANDEM_HOST_DEVICE std::int64_t place_of(int point) const {
        const std::int64_t width = high_ - low_;
        const int parts = points_ + 1;
        return low_ + width / parts * point + width % parts * point / parts;
    }

    // Places count the doubles from zero.
    static TANDEM_HOST_DEVICE double number_at(std::int64_t place) {
        const double size = number_with(static_cast<std::uint64_t>(place < 0 ? -place : place));
        return place < 0 ? -size : size;
    }

    int points_;
    double estimate_;
    std::int64_t low_;
    std::int64_t high_;
};

}  // namespace tandem::tridiagonal
