// The LQ routines, as in routines.hpp.
#pragma once

#include "calls.hpp"
#include "solvers.hpp"
#include "support/lapack.hpp"

namespace tandem::suites {

template <Scalar T>
struct Lq {
    // LAPACK's LQ is the adjoint of the adjoint's QR, with the same tau.
    Qr<T> adjoint() const { return {info, adjoint_of(factors), tau}; }

    int info;
    Dense<T> factors;
    std::vector<T> tau;
};

template <Scalar T>
Lq<T> lapack_gelqf(Dense<T> a) {
    std::vector<T> tau(std::min(a.rows(), a.cols()));
    const int info = tau.empty() ? 0 : lapack::gelqf<T>(a.layout(), a.rows(), a.cols(), a.data(), a.ld(), tau.data());
    return {info, std::move(a), std::move(tau)};
}

template <Scalar T>
Lq<T> gelqf(const Dense<T>& a, const Place& place) {
    Operand<T> matrix(a, place);
    Array<T> tau(std::min(a.rows(), a.cols()), place);
    const int info = call(place, a.stored().empty(), api::gelqf<T>, api::gelqf_gpu<T>, a.rows(), a.cols(),
                          matrix.data(), matrix.ld(), tau.data());
    return {info, matrix.take(), tau.take()};
}

template <Scalar T>
Solution<T> orglq(const Lq<T>& lq, const Place& place) {
    Operand<T> matrix(lq.factors, place);
    Array<T> tau(lq.tau, place);
    const int info = call(place, lq.factors.rows() == 0, api::orglq<T>, api::orglq_gpu<T>, lq.factors.rows(),
                          lq.factors.cols(), std::ssize(lq.tau), matrix.data(), matrix.ld(), tau.data());
    tau.expect_still(lq.tau);
    return {info, matrix.take()};
}

template <Scalar T>
Solution<T> ormlq(Side side, Op op, const Lq<T>& lq, const Dense<T>& c, const Place& place) {
    Operand<T> matrix(lq.factors, place);
    Array<T> tau(lq.tau, place);
    Operand<T> product(c, place);
    const int info = call(place, lq.tau.empty() || c.stored().empty(), api::ormlq<T>, api::ormlq_gpu<T>,
                          static_cast<char>(side), op == Op::none ? 'n' : "tc"[is_complex<T>], c.rows(), c.cols(),
                          std::ssize(lq.tau), matrix.data(), matrix.ld(), tau.data(), product.data(), product.ld());
    matrix.expect_still(lq.factors);
    tau.expect_still(lq.tau);
    return {info, product.take()};
}

template <Scalar T>
Verdict factors(const Lq<T>& lq, const Dense<T>& a) {
    return factors(lq.adjoint(), adjoint_of(a));
}

// That the result is op(Q) C or C op(Q).
template <Scalar T>
Verdict multiplies(const Solution<T>& result, Side side, Op op, const Lq<T>& lq, const Dense<T>& c) {
    return succeeds(
        result.info, "product",
        reflection_ratio(side, op == Op::none ? Op::adjoint : Op::none, lq.adjoint().factors, lq.tau, c, result.x));
}

// That the result is the first rows of Q.
template <Scalar T>
Verdict is_q(const Solution<T>& result, const Lq<T>& lq) {
    return multiplies(result, Side::right, Op::none, lq,
                      generate<T>(lq.factors.rows(), lq.factors.cols(), {"identity"}));
}

}  // namespace tandem::suites
