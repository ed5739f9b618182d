#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "drivers/geqrf.hpp"

namespace tandem {
namespace least_squares {

// Measures a matrix by its largest real or imaginary part.
template <Scalar T>
class Size {
    using R = Real<T>;
    using Limits = std::numeric_limits<R>;

public:
    Size(Context& context, Index cols)
        : queue_(context.urgent),
          maxima_(context.workspace.device_vector<R>(cols)),
          on_host_(context.workspace.pinned_vector<R>(cols)) {}

    R of(DeviceMatrixIn<T> a) const {
        if (a.empty()) return 0;
        device::column_maxima<T>(queue_, a, maxima_.first(a.cols));
        device::download(queue_, maxima_.first(a.cols), on_host_.first(a.cols));
        queue_.synchronize();
        return *std::max_element(on_host_.data, on_host_.data + a.cols);
    }

    // The power of two that brings a size within LAPACK's limits: the least normal number over eps, and its reciprocal.
    static R safe_factor(R size) {
        if (size == 0 || !std::isfinite(size)) return 1;
        constexpr int safe = 2 - Limits::min_exponent - Limits::digits;
        const int exponent = std::ilogb(size);
        return std::ldexp(R{1}, std::clamp(exponent, -safe, safe - 1) - exponent);
    }

private:
    device::Queue& queue_;
    DeviceVector<R> maxima_;
    HostVector<R> on_host_;
};

template <Scalar T>
void rescale(device::Queue& queue, Real<T> factor, DeviceMatrix<T> a) {
    if (factor != 1) device::scale_matrix(queue, factor, a);
}

// Factors `factor` times A, or A^H if A is wide, and returns that QR. The adjoint of the latter is LQ as LAPACK stores
// it. A matrix that must be turned or scaled is factored in a copy, so that it changes only when all memory is taken.
template <Scalar T>
DeviceMatrix<T> factor_tall(Context& context, Residency<T>& matrix, Real<T> factor, DeviceVector<T> tau) {
    const DeviceMatrix<T> a = matrix.view();
    const Op op = a.rows >= a.cols ? Op::none : Op::adjoint;
    if (op == Op::none && factor == 1) {
        geqrf(context, matrix, tau);
        return a;
    }
    const DeviceMatrix<T> tall = context.workspace.device_matrix<T>(std::max(a.rows, a.cols), tau.size);
    Residency<T> copy(context, as_operand(tall));
    device::copy(context.urgent, op, a, tall);
    rescale(context.urgent, factor, tall);
    geqrf(context, copy, tau);
    device::copy(context.urgent, op, tall, a);
    matrix.finished(context.urgent);
    return tall;
}

}  // namespace least_squares

// op(A) is Q R or (Q R)^H. The first has a least-squares solution, and the second a solution of least norm. Returns
// info, and leaves B alone if that is not 0.
template <Scalar T>
int gels(Context& context, Op op, Residency<T>& matrix, Residency<T>& sides) {
    using namespace least_squares;
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> b = sides.view();
    const Index rank = std::min(a.rows, a.cols);
    const bool overdetermined = (a.rows >= a.cols) == (op == Op::none);
    const DeviceMatrix<T> top = b({0, rank}, b.all_cols());
    const DeviceMatrix<T> bottom = b({rank, b.rows}, b.all_cols());
    const DeviceMatrix<T> given = overdetermined ? b : top;
    const DeviceVector<T> tau = context.workspace.device_vector<T>(rank);
    const Size<T> size(context, std::max(a.cols, b.cols));
    const ProductWithQ<T> q(context, b.rows, b.cols, std::min(context.plan.block, context.plan.reflector_block));
    DiagonalCheck<T> diagonal(context, rank);

    matrix.need_all();
    const Real<T> size_of_a = size.of(a);
    if (size_of_a == 0) {
        device::clear(queue, b);
        sides.finished(queue);
        return 0;
    }
    sides.need_all();
    const Real<T> a_factor = Size<T>::safe_factor(size_of_a);
    const Real<T> b_factor = Size<T>::safe_factor(size.of(given));
    const DeviceMatrix<T> qr = factor_tall(context, matrix, a_factor, tau);
    if (const int zero = diagonal.first_zero(queue, qr)) return zero;

    const Phase phase(context, queue, "solve");
    rescale(queue, b_factor, given);
    if (overdetermined) {
        q.apply(Op::adjoint, qr, tau, b);
        device::trsm(queue, Part::upper, Op::none, Diagonal::stored, qr.corner(rank, rank), top);
        rescale(queue, 1 / b_factor, bottom);
    } else {
        device::trsm(queue, Part::upper, Op::adjoint, Diagonal::stored, qr.corner(rank, rank), top);
        device::clear(queue, bottom);
        q.apply(Op::none, qr, tau, b);
    }
    rescale(queue, a_factor / b_factor, overdetermined ? top : b);
    sides.finished(queue);
    return 0;
}

}  // namespace tandem
