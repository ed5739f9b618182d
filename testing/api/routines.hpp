// Each routine as a function of values, callable in any place, and the judgement of what it gives.
// Every call checks the guards around its arrays, that its inputs are unchanged, and the path that it took.
#pragma once

#include <cstddef>
#include <vector>

#include "harness.hpp"

namespace tandem::suites {

using Verdict = ::testing::AssertionResult;

template <Scalar T>
struct Lu {
    int info;
    Dense<T> factors;
    std::vector<Pivot> pivots;
};

template <Scalar T>
struct Qr {
    int info;
    Dense<T> factors;
    std::vector<T> tau;
};

template <Scalar T>
struct Solution {
    int info;
    Dense<T> x;
};

template <Scalar T>
struct Eigen {
    int info;
    Dense<T> a;
    std::vector<Real<T>> values;
};

template <Scalar T>
Lu<T> getrf(const Dense<T>& a, const Place& place);
template <Scalar T>
Solution<T> getrs(char trans, const Lu<T>& lu, const Dense<T>& b, const Place& place);
template <Scalar T>
std::pair<Lu<T>, Solution<T>> gesv(const Dense<T>& a, const Dense<T>& b, const Place& place);
template <Scalar T>
Qr<T> geqrf(const Dense<T>& a, const Place& place);
template <Scalar T>
Solution<T> geqrs(const Qr<T>& qr, const Dense<T>& b, const Place& place);
template <Scalar T>
Eigen<T> syevd(char jobz, char uplo, const Dense<T>& a, const Place& place);

// The same from the reference LAPACK, column-major.
template <Scalar T>
Lu<T> lapack_getrf(const Dense<T>& a);
template <Scalar T>
Qr<T> lapack_geqrf(const Dense<T>& a);

Verdict below_limit(const char* name, double ratio);

// Without `info`, zero pivots are allowed, and info must name the first.
template <Scalar T>
Verdict factors(const Lu<T>& lu, const Dense<T>& a, std::optional<int> info = 0);
template <Scalar T>
Verdict factors(const Qr<T>& qr, const Dense<T>& a);
template <Scalar T>
Verdict solves(const Solution<T>& solution, const Dense<T>& a, const Dense<T>& b, Op op = Op::none);
template <Scalar T>
Verdict fits(const Solution<T>& solution, const Dense<T>& a, const Dense<T>& b);
template <Scalar T>
Verdict diagonalizes(const Eigen<T>& eigen, const Dense<T>& a, Part triangle = Part::lower);
template <Scalar T>
Verdict has_spectrum(const Eigen<T>& eigen, const Dense<T>& a, Part triangle = Part::lower);

// Equal to rounding, for results that are well conditioned.
template <Scalar T>
Verdict agrees(const Dense<T>& a, const Dense<T>& reference);

template <Scalar T>
Dense<T> column_of(const std::vector<T>& values) {
    Dense<T> column(std::ssize(values), 1);
    std::copy(values.begin(), values.end(), column.data());
    return column;
}

// Calls visit(a(i, j), i, j) on every element of a column-major matrix.
template <typename Matrix, typename Visit>
void for_each_element(Matrix& a, Visit visit) {
    for (Index j = 0; j < a.cols(); ++j) {
        for (Index i = 0; i < a.rows(); ++i) visit(a(i, j), i, j);
    }
}

// i in the complex types, -1 in the real ones.
template <Scalar T>
constexpr T turn() {
    if constexpr (is_complex<T>) return {0, 1};
    return -1;
}

}  // namespace tandem::suites
