// What it takes to judge an estimate of a condition number.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/dense.hpp"

namespace tandem::support {

// The 1-norm of op(A).
template <Scalar T>
Real<T> one_norm(const Dense<T>& a, Op op = Op::none) {
    Real<T> largest = 0;
    for (Index j = 0; j < a.cols(); ++j) {
        Real<T> sum = 0;
        for (Index i = 0; i < a.rows(); ++i) sum += std::abs(op == Op::none ? a(i, j) : a(j, i));
        largest = std::max(largest, sum);
    }
    return largest;
}

// The factor between two reciprocal condition numbers, which LAPACK's tests take as their ratio. Those under eps all
// say that the matrix is singular, and count as equal.
template <std::floating_point R>
double condition_ratio(R estimate, R exact) {
    if (!(estimate >= 0 && exact >= 0)) return std::numeric_limits<double>::infinity();
    constexpr R least = std::numeric_limits<R>::epsilon();
    return std::max({estimate, exact, least}) / std::max(std::min(estimate, exact), least);
}

}  // namespace tandem::support
