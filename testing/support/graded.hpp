// Eigenproblems whose eigenvalues span many orders of magnitude, and their solutions in extended precision.
#pragma once

#include <complex>
#include <functional>
#include <string_view>
#include <vector>

#include "support/dense.hpp"

namespace tandem::support {

template <Scalar T>
using Extended = std::conditional_t<is_complex<T>, std::complex<long double>, long double>;

// With both triangles. The rows that give large eigenvalues come first.
template <Scalar T>
struct GradedProblem {
    int type = 0;  // LAPACK's itype, or 0 without B
    Dense<T> a;
    Dense<T> b;
};

template <Scalar T>
struct ExactPair {
    long double value;
    std::vector<Extended<T>> vector;  // of any length
};

template <Scalar T>
struct SolvedProblem : GradedProblem<T> {
    std::function<ExactPair<T>(Index place)> pair;  // in ascending order; any thread may call it
};

// graded.cpp describes them. These functions throw std::invalid_argument for any other name.
std::vector<std::string_view> graded_families();

template <Scalar T>
GradedProblem<T> generate_graded(std::string_view family, Index n, std::uint64_t seed = 1);

// A large dense problem is the Kronecker product of two small ones, so its order may be a little above n.
template <Scalar T>
SolvedProblem<T> solve_graded(std::string_view family, Index n, std::uint64_t seed = 1);

// With its rows and columns in reverse order.
template <Scalar T>
Dense<T> reversed(const Dense<T>& a);

// Whether all eigenvalues are greater than the bound.
template <Scalar T>
bool lies_above(const Dense<T>& a, long double bound);

}  // namespace tandem::support
