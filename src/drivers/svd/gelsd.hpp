// gelsd and gelss: the least-squares solution of least norm, X = V S^+ U^H B.
//
// U and V are never formed. The left panels' reflectors act on B, and all the right reflectors on X.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/svd_method.hpp"
#include "device/singular_vector_sign.hpp"
#include "drivers/common/rank_review.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/svd/solver.hpp"

namespace tandem {

struct FitOutcome {
    int info = 0;
    Index rank = 0;
};

namespace svd {

// The two routines read an rcond out of range differently, and gelsd's eps is half of gelss's. NaN drops nothing.
template <std::floating_point R>
Index effective_rank(SvdMethod method, R rcond, HostVector<const R> descending) {
    using Limits = std::numeric_limits<R>;
    const R for_gelsd = rcond <= R{0} || rcond >= R{1} ? Limits::epsilon() / 2 : rcond;
    const R for_gelss = rcond < 0 ? Limits::epsilon() : rcond;
    const R bound = method == SvdMethod::divide_and_conquer ? for_gelsd * descending[0]
                                                            : std::fmax(for_gelss * descending[0], Limits::min());
    return std::find_if(descending.data, descending.data + descending.size, [=](R value) { return value <= bound; }) -
           descending.data;
}

// The bidiagonal matrix's vectors that belong to one side of A.
template <Scalar T>
struct SideOfA {
    // Makes A's own vector from the i-th, in a column of zeros.
    void find_vector(device::Queue& queue, const Solver<T>& solver, Index i, DeviceMatrix<T> z) const {
        const DeviceMatrix<T> top = z.corner(vectors.rows, 1);
        device::copy(queue, Op::none, vectors.columns({i, i + 1}), top);
        solver.undo_chase(queue, side, top);
        solver.undo_panels(side, z, top.rows);
    }

    Side side;  // of the solver's matrix
    DeviceMatrix<T> vectors;
};

// Lowers the rank to the first value that only rounding has lifted above rcond. The values from there on become zero.
template <Scalar T>
Index reviewed_rank(Context& context, const Residency<T>& matrix, Solver<T>& solver, const SideOfA<T>& left,
                    const SideOfA<T>& right, Real<T> rcond, Index rank) {
    RankReview<T> review(context, matrix, rcond);
    const HostVector<const Real<T>> values = solver.scaled_values();
    for (Index i = 1; i < rank; ++i) {
        if (!review.doubts(values[i - 1] / values[0], values[i] / values[0])) continue;
        const long double measured = review.measure([&](DeviceMatrix<T> u, DeviceMatrix<T> v) {
            left.find_vector(context.urgent, solver, i, u);
            right.find_vector(context.urgent, solver, i, v);
        });
        if (measured * solver.factor() > rcond * values[0]) continue;
        solver.clear_values_from(i);
        return i;
    }
    return rank;
}

}  // namespace svd

// B has max(m, n) rows, and `values` are in host or device memory. gelss leaves V^H in A's first rows, and gelsd
// destroys A.
template <Scalar T>
FitOutcome gelsd(Context& context, const svd::Plan& plan, SvdMethod method, Residency<T>& matrix, Residency<T>& rhs,
                 Real<T> rcond, Real<T>* values) {
    using R = Real<T>;
    device::Queue& queue = context.urgent;
    Workspace& workspace = context.workspace;
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> b = rhs.view();
    const Index order = std::min(a.rows, a.cols);
    const bool wide = a.rows < a.cols;
    const bool returns_v = method == SvdMethod::qr_iteration;
    const auto [side_of_u, side_of_v] = wide ? std::pair(Side::right, Side::left) : std::pair(Side::left, Side::right);

    const DeviceMatrix<T> tall = wide ? workspace.device_matrix<T>(a.cols, a.rows) : a;
    const DeviceMatrix<T> u = workspace.device_matrix<T>(order, order);
    const DeviceMatrix<T> v = workspace.device_matrix<T>(returns_v ? a.cols : order, order);
    const DeviceMatrix<T> square_of_v = v.corner(order, order);
    const DeviceMatrix<T> coordinates = workspace.device_matrix<T>(order, b.cols);
    const Magnitude<T> magnitude(context, b.cols);
    svd::Solver<T> solver(
        context, plan, tall,
        {wide ? square_of_v : u, wide ? u : square_of_v, {}, {}, std::max(b.cols, returns_v ? order : 1), true});

    const DeviceMatrix<T> given = b.corner(a.rows, b.cols);
    const DeviceMatrix<T> x = b.corner(a.cols, b.cols);
    matrix.need_all();
    rhs.need_all();
    const R size_of_b = magnitude.of(given);
    if (!std::isfinite(size_of_b)) context.prefer_host("not-finite");
    if (wide) device::copy(queue, Op::adjoint, a, tall);
    const bool keeps_tiny_values = rcond >= 0 && rcond < std::numeric_limits<R>::epsilon();
    const float small_first_column =
        returns_v ? tuning::small_first_column_in_gelss : tuning::small_first_column_in_gelsd;
    const bool is_finite = solver.find_values({small_first_column, returns_v && keeps_tiny_values});
    if (is_finite) solver.find_bidiagonal_vectors();
    const bool is_zero = solver.scaled_values()[0] == 0;
    const Index rank_by_rcond = svd::effective_rank(method, rcond, solver.scaled_values());
    const Index rank =
        svd::reviewed_rank<T>(context, matrix, solver, {side_of_u, u}, {side_of_v, square_of_v}, rcond, rank_by_rcond);
    solver.deliver_values(values);
    if (!is_finite) return {1, 0};
    if (is_zero) {
        device::clear(queue, b);
        rhs.finished(queue);
        return {0, 0};
    }

    const Range kept{0, rank};
    context.bulk.wait_for(queue);
    solver.undo_chase(context.bulk, side_of_u, u.columns(kept));

    const R b_factor = safe_factor(size_of_b, safe_for_products<R>);
    const DeviceMatrix<T> top = b.corner(order, b.cols);
    const DeviceMatrix<T> y = coordinates.corner(rank, b.cols);
    rescale(queue, b_factor, given);
    solver.apply_panels(side_of_u, given);
    queue.wait_for(context.bulk);
    device::gemm(queue, Op::adjoint, Op::none, 1, u.columns(kept), top, 0, y);
    device::divide_rows(queue, solver.scaled_values_on_device()(kept), y);
    device::clear(queue, x);
    if (rank > 0) device::gemm(queue, Op::none, Op::none, 1, square_of_v.columns(kept), y, 0, top);
    solver.undo_chase(queue, side_of_v, top);
    solver.undo_panels(side_of_v, x, order);
    rescale(queue, solver.factor(), x);
    rescale(queue, 1 / b_factor, b);  // with the residuals below X
    rhs.finished(queue);

    if (returns_v) {
        solver.undo_chase(queue, side_of_v, square_of_v);
        device::clear(queue, v({order, v.rows}, v.all_cols()));
        solver.undo_panels(side_of_v, v, order);
        device::choose_signs(queue, v, deciding_real_row);
        device::copy(queue, Op::adjoint, v, a.corner(order, a.cols));
        matrix.finished(queue, {0, order}, a.all_cols());
    }
    return {0, rank};
}

}  // namespace tandem
