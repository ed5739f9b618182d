// Test ratios for A P = Q R, as in checks.hpp.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "support/checks.hpp"

namespace tandem::support {

// qr_ratios for A P. Both are infinite unless jpvt is a permutation.
template <Scalar T>
FactorRatios pivoted_qr_ratios(const Dense<T>& a, const Dense<T>& factors, Same<std::span<const T>> tau,
                               std::span<const Pivot> jpvt) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    std::vector<Pivot> sorted(jpvt.begin(), jpvt.end());
    std::vector<Pivot> all(a.cols());
    std::ranges::sort(sorted);
    std::iota(all.begin(), all.end(), 1);
    if (sorted != all) return {infinity, infinity};

    Dense<T> permuted(a.rows(), a.cols());
    for (Index j = 0; j < a.cols(); ++j) {
        for (Index i = 0; i < a.rows(); ++i) permuted(i, j) = a(i, jpvt[j] - 1);
    }
    return qr_ratios(permuted, factors, tau);
}

// Whether each pivot after the fixed ones was the longest column left, which at step k has the length of R(k:, j). The
// worst relative excess over the pivot passes up to about 4 sqrt(eps), since LAPACK's own lengths have half of their
// digits. Subnormal lengths do not count.
template <Scalar T>
double greediness_ratio(const Dense<T>& factors, Index fixed = 0) {
    using Limits = std::numeric_limits<Real<T>>;
    std::vector<long double> pivots(std::min(factors.rows(), factors.cols()));
    for (Index k = 0; k < std::ssize(pivots); ++k) pivots[k] = std::max(std::abs(factors(k, k)), Limits::min());

    long double worst = 1;
    for (Index j = fixed; j < factors.cols(); ++j) {
        long double square = 0;
        for (Index k = std::min(j, std::ssize(pivots) - 1); k >= fixed; --k) {
            square += std::norm(std::complex<long double>(factors(k, j)));
            worst = std::max(worst, square / (pivots[k] * pivots[k]));
        }
        if (!std::isfinite(square)) return std::numeric_limits<double>::infinity();
    }
    return 8 * static_cast<double>(std::sqrt(worst) - 1) / std::sqrt(Limits::epsilon());
}

}  // namespace tandem::support
