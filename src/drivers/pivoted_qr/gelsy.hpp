// The least-squares solution of least norm from A P = Q (T11 0; 0 0) Z: X = P Z^H (T11^-1 Q1^H B; 0).
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "drivers/pivoted_qr/rank.hpp"
#include "drivers/pivoted_qr/trapezoid.hpp"

namespace tandem {
namespace pivoted_qr {

// Finds u and v with A v = -R(k, k) u, in columns of zeros: u is Q's column k, and v takes column k of A P from its
// projection on the earlier ones.
template <Scalar T>
void find_pivot_vectors(device::Queue& queue, const Factorization<T>& qr, const ProductWithQ<T>& q, Index k,
                        DeviceMatrix<T> u, DeviceMatrix<T> v) {
    const Range pivot{k, k + 1};
    device::set_diagonal_matrix(queue, 1, u(pivot, {0, 1}));
    q.apply(Op::none, qr.a.columns({0, pivot.end}), qr.tau.first(pivot.end), u);

    device::copy(queue, Op::none, qr.a({0, k}, pivot), v.corner(k, 1));
    device::trsm(queue, Part::upper, Op::none, Diagonal::stored, qr.a.corner(k, k), v.corner(k, 1));
    device::set_diagonal_matrix(queue, -1, v(pivot, {0, 1}));
    device::swap_rows(queue, v, 0, qr.pivots.swaps(), device::Direction::backward);
}

}  // namespace pivoted_qr

// B has max(m, n) rows. Returns the rank. NaN or Inf in A gives rank 0, and NaN in X.
template <Scalar T>
Index gelsy(Context& context, const pivoted_qr::Plan& plan, pivoted_qr::Factorization<T>& qr, Residency<T>& matrix,
            Residency<T>& rhs, const Pivot* is_fixed, Real<T> rcond) {
    using Limits = std::numeric_limits<Real<T>>;
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> b = rhs.view();
    const DeviceMatrix<T> given = b.corner(a.rows, b.cols);
    const DeviceMatrix<T> x = b.corner(a.cols, b.cols);
    const Index order = qr.tau.size;
    const Magnitude<T> magnitude(context, b.cols);
    RankReview<T> review(context, matrix, rcond);
    const pivoted_qr::Rank<T> estimator(context, review, order, plan.block);
    const ProductWithQ<T> q(context, a.rows, b.cols, plan.block);
    pivoted_qr::Trapezoid<T> z(context, plan, order, a.cols, b.cols);

    matrix.need_all();
    rhs.need_all();
    const Real<T> size_of_b = magnitude.of(given);
    if (!std::isfinite(size_of_b)) context.prefer_host("not-finite");
    qr.prepare(is_fixed);
    qr.factor([](Range /*cols*/) {});

    const auto found = estimator.of(qr.is_finite ? a.corner(order, order) : a.corner(0, 0), rcond);
    const auto dependent = std::ranges::find_if(found.doubts, [&](const auto& doubt) {
        const long double diagonal = qr.scale * review.measure([&](DeviceMatrix<T> u, DeviceMatrix<T> v) {
            pivoted_qr::find_pivot_vectors(queue, qr, q, doubt.column, u, v);
        });
        return doubt.rcond * (diagonal / doubt.diagonal) < rcond;
    });
    const Index rank = dependent == found.doubts.end() ? found.rank : dependent->column;
    if (rank == 0) {
        device::clear(queue, b);
        if (!qr.is_finite) device::scale_matrix(queue, Limits::quiet_NaN(), x);
    } else {
        const DeviceMatrix<T> r = a.corner(rank, a.cols);
        const Real<T> b_factor = safe_factor(size_of_b, safe_for_sums<Real<T>>);
        if (rank < a.cols) z.reduce(r);

        const Phase phase(context, queue, "solve");
        rescale(queue, b_factor, given);
        q.apply(Op::adjoint, a.corner(a.rows, order), qr.tau, given);
        device::trsm(queue, Part::upper, Op::none, Diagonal::stored, r.corner(rank, rank), x.corner(rank, x.cols));
        device::clear(queue, x({rank, x.rows}, x.all_cols()));
        if (rank < a.cols) z.apply_adjoint(r, x);
        device::swap_rows(queue, x, 0, qr.pivots.swaps(), device::Direction::backward);
        rescale(queue, qr.scale / b_factor, x);
        rescale(queue, 1 / b_factor, b({x.rows, b.rows}, b.all_cols()));
        pivoted_qr::rescale_r(queue, 1 / qr.scale, a, {0, rank});
    }
    rhs.finished(queue);
    matrix.finished(queue);
    return rank;
}

}  // namespace tandem
