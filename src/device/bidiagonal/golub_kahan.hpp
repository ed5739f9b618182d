// The tridiagonal matrix with a zero diagonal and d(0), e(0), d(1), ... beside it. Its eigenvalues are the bidiagonal
// matrix's singular values and their negatives. A Sturm count's rounding errors amount to relative changes in the
// entries, which make only relative changes in the values (Demmel and Kahan, 1990).
#pragma once

#include "core/scalar.hpp"
#include "device/tridiagonal/arithmetic.hpp"

namespace tandem::bidiagonal {

// Takes the place of tridiagonal::Symmetric.
template <typename Vector>
struct GolubKahan {
    Vector d;
    Vector e;

    TANDEM_HOST_DEVICE Index order() const { return 2 * d.size; }
    TANDEM_HOST_DEVICE double diagonal(Index) const { return 0; }
    TANDEM_HOST_DEVICE double beside(Index i) const { return i % 2 == 0 ? d[i / 2] : e[i / 2]; }
    TANDEM_HOST_DEVICE auto uncoupled(Index i) const { return std::fabs(d[i]); }

    static constexpr double negligible = tridiagonal::tiny<double>;

    // The count keeps its pivots from underflow, which can move a zero by twice that threshold.
    static TANDEM_HOST_DEVICE double result(double x, double scale) {
        return x < 4 * tridiagonal::tiny<double> ? 0 : x / scale;
    }
};

}  // namespace tandem::bidiagonal
