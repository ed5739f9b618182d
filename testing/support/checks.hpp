// Test ratios in the manner of LAPACK's test programs: an error divided by what rounding alone would cause.
//
// Up to about 256 x 256 the whole residual is formed and measured in the 1-norm. Above that it is multiplied by random
// vectors, which estimates the 2-norm of each of its columns in O(mn). Matrices may have any storage and any scale.
// A NaN, an Inf or a pivot out of range gives a ratio of infinity, never NaN.
#pragma once

#include <span>

#include "support/dense.hpp"

namespace tandem::support {

inline constexpr double ratio_limit = 30;  // LAPACK's own threshold

constexpr bool passes(double ratio) { return ratio < ratio_limit; }

struct FactorRatios {
    double residual;
    double orthogonality;

    double worst() const { return std::max(residual, orthogonality); }
};

// |P A - L U| / (n |A| eps).
template <Scalar T>
double lu_ratio(const Dense<T>& a, const Dense<T>& factors, std::span<const Pivot> pivots);

// Whether no multiplier in L is larger than partial pivoting allows.
template <Scalar T>
bool multipliers_bounded(const Dense<T>& factors);

// The worst column of |A - Q R| / (m |A| eps), each against its own norm, and |I - Q Q^H| / (m eps).
template <Scalar T>
FactorRatios qr_ratios(const Dense<T>& a, const Dense<T>& factors, Same<std::span<const T>> tau);

// The worst column of |B - op(A) X| / (max(m, n) |A| |X| eps). Rows of x beyond op(A)'s columns are ignored.
template <Scalar T>
double solve_ratio(const Dense<T>& a, const Dense<T>& x, const Dense<T>& b, Op op = Op::none);

// The worst column of |A^H (B - A X)| / (max(m, n) |A| (|A| |X| + |B|) eps). Rows of x beyond n are ignored.
template <Scalar T>
double least_squares_ratio(const Dense<T>& a, const Dense<T>& x, const Dense<T>& b);

// |A Z - Z W| / (n |A| ulp) and |I - Z^H Z| / (n ulp), for the Hermitian matrix in a triangle of a. Values that do not
// ascend give a residual of infinity.
template <Scalar T>
FactorRatios eigen_ratios(const Dense<T>& a, Part triangle, const Dense<T>& vectors,
                          Same<std::span<const Real<T>>> values);

// For values without vectors: how far their sum is from the trace and their norm from |A|_F, over n |A|_F ulp.
template <Scalar T>
double spectrum_ratio(const Dense<T>& a, Part triangle, Same<std::span<const Real<T>>> values);

// max |values - reference| / (n max |reference| ulp).
template <Scalar T>
double eigenvalue_ratio(Same<std::span<const Real<T>>> values, Same<std::span<const Real<T>>> reference);

// For y = alpha op(A) x + beta y0 on single columns: the worst entry's error over what its terms allow, which is
// sqrt(terms) eps (|alpha| |A| |x| + |beta| |y0|). With a triangle named, A is the Hermitian matrix in it.
template <Scalar T>
double product_ratio(Op op, Part part, Same<T> alpha, const Dense<T>& a, const Dense<T>& x, Same<T> beta,
                     const Dense<T>& y0, const Dense<T>& y);

// Whether a is Hermitian to within rounding.
template <Scalar T>
bool is_hermitian(const Dense<T>& a);

// max |a - reference| / max |reference|. This is no ratio: it grows with the condition number.
template <Scalar T>
double relative_difference(const Dense<T>& a, const Dense<T>& reference);

}  // namespace tandem::support
