// Eigenvalues far below the norm, of which sturm.hpp's bracket gives few digits or none.
//
// They are sought again, by counting the negative pivots of T - x = L D L^T. That is slower, but it takes the entries
// as they are, however small. The search runs over the floating-point numbers in their order, so it finds an eigenvalue
// as accurately as the entries determine it (Kahan, 1966), which keeps those of graded and split matrices.
#pragma once

#include <cstdint>
#include <cstring>
#include <limits>

#include "core/matrix.hpp"
#include "device/tridiagonal/sturm.hpp"

namespace tandem::tridiagonal {

// The size in the scaled matrix below which an eigenvalue is sought again. Entries that the fast count has raised can
// move one by twice the least coupling, which must not cost it more than a few ulps.
template <typename R>
TANDEM_HOST_DEVICE double refinement_bound(const SturmSummary& summary) {
    return fmax(summary.small_eigenvalue(), summary.has_raised_entries ? least_coupling / ulp<R> : 0);
}

// The eigenvalues of `scale` T below x.
template <typename Form>
TANDEM_HOST_DEVICE int count_negative_pivots(Form t, double scale, double x) {
    constexpr double least = std::numeric_limits<double>::min();
    int count = 0;
    double pivot = 1;
    for (Index i = 0; i < t.order(); ++i) {
        const double before = i > 0 ? t.beside(i - 1) * scale : 0;
        pivot = (t.diagonal(i) * scale - x) - before * (before / pivot);
        count += pivot < 0 ? 1 : 0;
        if (fabs(pivot) < least) pivot = pivot < 0 ? -least : least;
    }
    return count;
}

// As Bracket, but around the fast count's estimate. It ends at the last number that does not lie above the eigenvalue.
// Its results ascend too, since both its ends and the count above never fall (Demmel, Dhillon and Ren, 1995).
class FineBracket {
public:
    TANDEM_HOST_DEVICE FineBracket(int points, double estimate, double bound)
        : points_(points),
          low_(place_of_number(fmax(estimate - doubt, -bound))),
          high_(place_of_number(fmin(estimate + doubt, bound))) {}

    TANDEM_HOST_DEVICE bool is_closed() const { return high_ - low_ <= 1; }
    TANDEM_HOST_DEVICE double point(int i) const { return number_at(place_of(i)); }
    TANDEM_HOST_DEVICE double result() const { return number_at(low_); }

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
    static TANDEM_HOST_DEVICE std::int64_t place_of_number(double x) {
        const double size = fabs(x);
        std::int64_t bits = 0;
        memcpy(&bits, &size, sizeof bits);
        return x < 0 ? -bits : bits;
    }

    static TANDEM_HOST_DEVICE double number_at(std::int64_t place) {
        const std::int64_t bits = place < 0 ? -place : place;
        double size = 0;
        memcpy(&size, &bits, sizeof size);
        return place < 0 ? -size : size;
    }

    int points_;
    std::int64_t low_;
    std::int64_t high_;
};

}  // namespace tandem::tridiagonal
