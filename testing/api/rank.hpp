// Condition estimates and QR with column pivoting, as in routines.hpp.
#pragma once

#include "calls.hpp"
#include "solvers.hpp"
#include "support/condition.hpp"
#include "support/pivoting.hpp"

namespace tandem::suites {

template <Scalar T>
struct Estimate {
    int info;
    Real<T> rcond;
};

// `with(routine, a, lda, rcond)` puts the arguments in order.
template <Scalar T>
Estimate<T> estimate(const Dense<T>& a, const Place& place, auto host_form, auto gpu_form, auto with) {
    Operand<T> matrix(a, place);
    Real<T> rcond = -1;
    const auto routine = [&](auto... arguments) {
        return call(place, a.rows() == 0, host_form, gpu_form, arguments...);
    };
    const int info = with(routine, matrix.data(), matrix.ld(), &rcond);
    matrix.expect_still(a);
    return {info, rcond};
}

template <Scalar T>
Estimate<T> gecon(char norm, const Dense<T>& lu, Real<T> anorm, const Place& place) {
    return estimate(lu, place, api::gecon<T>, api::gecon_gpu<T>, [&](auto routine, T* a, Index lda, Real<T>* rcond) {
        return routine(norm, lu.rows(), a, lda, anorm, rcond);
    });
}

template <Scalar T>
Estimate<T> pocon(Part triangle, const Dense<T>& factor, Real<T> anorm, const Place& place) {
    return estimate(factor, place, api::pocon<T>, api::pocon_gpu<T>,
                    [&](auto routine, T* a, Index lda, Real<T>* rcond) {
                        return routine(static_cast<char>(triangle), factor.rows(), a, lda, anorm, rcond);
                    });
}

template <Scalar T>
Estimate<T> trcon(char norm, Part triangle, Diagonal diagonal, const Dense<T>& matrix, const Place& place) {
    return estimate(matrix, place, api::trcon<T>, api::trcon_gpu<T>,
                    [&](auto routine, T* a, Index lda, Real<T>* rcond) {
                        return routine(norm, static_cast<char>(triangle), static_cast<char>(diagonal), matrix.rows(), a,
                                       lda, rcond);
                    });
}

// That two estimates took the same steps, so that they differ by rounding alone.
template <Scalar T>
Verdict same_estimate(const Estimate<T>& ours, Real<T> expected) {
    if (ours.info != 0) return returned(ours.info, 0);
    if (std::abs(ours.rcond - expected) <= std::sqrt(Limits<T>::epsilon()) * expected)
        return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "rcond is " << ours.rcond << ", not " << expected;
}

template <Scalar T>
struct PivotedQr : Qr<T> {
    std::vector<Pivot> order;
};

template <Scalar T>
struct PivotedFit : Solution<T> {
    Dense<T> b;  // all of its max(m, n) rows, of which x has the first n
    Dense<T> a;
    std::vector<Pivot> order;
    Index rank;
};

// `is_fixed` may be shorter than a row of A, and the columns after it are free.
template <Scalar T>
PivotedQr<T> geqp3(const Dense<T>& a, const Place& place, std::vector<Pivot> is_fixed = {}) {
    is_fixed.resize(a.cols());
    Operand<T> matrix(a, place);
    Array<Pivot> jpvt(is_fixed, place);
    Array<T> tau(std::min(a.rows(), a.cols()), place);
    const int info = call(place, a.cols() == 0, api::geqp3<T>, api::geqp3_gpu<T>, a.rows(), a.cols(), matrix.data(),
                          matrix.ld(), jpvt.data(), tau.data());
    return {{info, matrix.take(), tau.take()}, jpvt.take()};
}

// B has m rows. Any that the routine needs beyond them start as NaN.
template <Scalar T>
PivotedFit<T> gelsy(const Dense<T>& a, const Dense<T>& b, double rcond, const Place& place,
                    std::vector<Pivot> is_fixed = {}) {
    const Index m = a.rows();
    const Index n = a.cols();
    is_fixed.resize(n);
    Dense<T> longer(std::max(m, n), b.cols());
    for_each_element(longer, [&](T& entry, Index i, Index j) { entry = i < m ? b(i, j) : T(Limits<T>::quiet_NaN()); });
    Operand<T> matrix(a, place);
    Operand<T> rhs(longer, place);
    Array<Pivot> jpvt(is_fixed, place);
    std::int32_t rank = -1;
    const int info = call(place, m * n * b.cols() == 0, api::gelsy<T>, api::gelsy_gpu<T>, m, n, b.cols(), matrix.data(),
                          matrix.ld(), rhs.data(), rhs.ld(), jpvt.data(), static_cast<Real<T>>(rcond), &rank);
    longer = rhs.take();
    return {{info, block_of(longer, {0, n}, {0, b.cols()})}, longer, matrix.take(), jpvt.take(), rank};
}

// That A P = Q R, and that each pivot after the fixed ones was the longest column left.
template <Scalar T>
Verdict factors(const PivotedQr<T>& qr, const Dense<T>& a, Index fixed = 0) {
    if (qr.info != 0) return returned(qr.info, 0);
    const Verdict product = below_limit(pivoted_qr_ratios(a, qr.factors, qr.tau, qr.order));
    return product ? below_limit("greediness", greediness_ratio(qr.factors, fixed)) : product;
}

}  // namespace tandem::suites
