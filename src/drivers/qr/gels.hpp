#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "drivers/common/scaling.hpp"
#include "drivers/qr/geqrf.hpp"

namespace tandem {
namespace least_squares {

// Factors `factor` times A, or A^H if A is wide, and returns that QR. The adjoint of the latter is LQ as LAPACK stores
// it. A matrix that must be transposed or scaled is factored in a copy, so that it changes only when all memory is
// taken.
template <Scalar T>
DeviceMatrix<T> factor_tall(Context& context, qr::Workspace<T>& workspace, Residency<T>& matrix, Real<T> factor,
                            DeviceVector<T> tau) {
    const DeviceMatrix<T> a = matrix.view();
    const Op op = a.rows >= a.cols ? Op::none : Op::adjoint;
    if (op == Op::none && factor == 1) {
        geqrf(context, workspace, matrix, tau);
        return a;
    }
    const DeviceMatrix<T> tall = context.workspace.device_matrix<T>(std::max(a.rows, a.cols), tau.size);
    Residency<T> copy(context, as_operand(tall));
    device::copy(context.urgent, op, a, tall);
    rescale(context.urgent, factor, tall);
    geqrf(context, workspace, copy, tau);
    device::copy(context.urgent, op, tall, a);
    matrix.finished(context.urgent);
    return tall;
}

}  // namespace least_squares

// op(A) is Q R or (Q R)^H. The first has a least-squares solution, and the second a solution of least norm. Returns
// info, and leaves B alone if that is not 0.
template <Scalar T>
int gels(Context& context, const qr::GelsPlan& plan, Op op, Residency<T>& matrix, Residency<T>& rhs) {
    using namespace least_squares;
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> b = rhs.view();
    const Index rank = std::min(a.rows, a.cols);
    const bool overdetermined = (a.rows >= a.cols) == (op == Op::none);
    const DeviceMatrix<T> top = b({0, rank}, b.all_cols());
    const DeviceMatrix<T> bottom = b({rank, b.rows}, b.all_cols());
    const DeviceMatrix<T> given = overdetermined ? b : top;
    const DeviceVector<T> tau = context.workspace.device_vector<T>(rank);
    const Magnitude<T> magnitude(context, std::max(a.cols, b.cols));
    std::optional<qr::Workspace<T>> factoring;
    std::optional<ProductWithQ<T>> q;
    context.workspace.overlay(
        [&] {
            if (rank > 0) factoring.emplace(context, plan, b.rows, rank, 2);
        },
        [&] { q.emplace(context, b.rows, b.cols, plan.reflector_block); });
    DiagonalCheck<T> diagonal(context, rank);

    matrix.need_all();
    const Real<T> size_of_a = magnitude.of(a);
    if (size_of_a == 0) {
        device::clear(queue, b);
        rhs.finished(queue);
        return 0;
    }
    rhs.need_all();
    const Real<T> a_factor = safe_factor(size_of_a, safe_for_sums<Real<T>>);
    const Real<T> b_factor = safe_factor(magnitude.of(given), safe_for_sums<Real<T>>);
    const DeviceMatrix<T> qr = factor_tall(context, *factoring, matrix, a_factor, tau);
    if (const int zero = diagonal.first_zero(queue, qr)) return zero;

    const Phase phase(context, queue, "solve");
    rescale(queue, b_factor, given);
    if (overdetermined) {
        q->apply(Op::adjoint, qr, tau, b);
        device::trsm(queue, Part::upper, Op::none, Diagonal::stored, qr.corner(rank, rank), top);
        rescale(queue, 1 / b_factor, bottom);
    } else {
        device::trsm(queue, Part::upper, Op::adjoint, Diagonal::stored, qr.corner(rank, rank), top);
        device::clear(queue, bottom);
        q->apply(Op::none, qr, tau, b);
    }
    rescale(queue, a_factor / b_factor, overdetermined ? top : b);
    rhs.finished(queue);
    return 0;
}

}  // namespace tandem
