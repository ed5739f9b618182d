// From a generalized eigenproblem to a standard one and back, by Cholesky's factor of B.
#pragma once

#include <cmath>

#include "core/eigenproblem.hpp"
#include "core/steps.hpp"
#include "core/tuning.hpp"
#include "device/level3.hpp"
#include "device/triangular.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/common/scaling.hpp"

namespace tandem {
namespace eigen {

// The lower triangle of C = L^-1 C L^-H. In the second solve an entry needs only those to its left, so each strip of
// columns starts at the diagonal, which saves more than half of that solve.
template <Scalar T>
void solve_on_both_sides_with_lower(device::Queue& queue, DeviceMatrixIn<T> l, DeviceMatrix<T> c, Index width) {
    device::trsm(queue, Part::lower, Op::none, Diagonal::stored, l, c);
    for (const Range strip : blocks(c.all_cols(), width)) {
        const Range done{0, strip.begin};
        const Range rest{strip.begin, c.rows};
        if (!done.empty())
            device::gemm(queue, Op::none, Op::adjoint, -1, c(rest, done), l(strip, done), 1, c(rest, strip));
        device::trsm_from_right(queue, Part::lower, Op::adjoint, l(strip, strip), c(rest, strip));
    }
}

// Its mirror image: the upper triangle of C = U^-H C U^-1.
template <Scalar T>
void solve_on_both_sides_with_upper(device::Queue& queue, DeviceMatrixIn<T> u, DeviceMatrix<T> c, Index width) {
    device::trsm_from_right(queue, Part::upper, Op::none, u, c);
    for (const Range strip : blocks(c.all_rows(), width)) {
        const Range done{0, strip.begin};
        const Range rest{strip.begin, c.cols};
        if (!done.empty())
            device::gemm(queue, Op::adjoint, Op::none, -1, u(done, strip), c(done, rest), 1, c(strip, rest));
        device::trsm(queue, Part::upper, Op::adjoint, Diagonal::stored, u(strip, strip), c(strip, rest));
    }
}

// With B = L L^H, the named triangle of C gets L^-1 A L^-H for A - w B, and L^H A L for the products. The other one is
// workspace, which lets nearly all the work be gemm.
template <Scalar T>
void reduce_pencil(Context& context, Pencil pencil, Part triangle, DeviceMatrixIn<T> a, DeviceMatrixIn<T> factor,
                   DeviceMatrix<T> c) {
    device::Queue& queue = context.urgent;
    const Phase phase(context, queue, "reduce pencil");
    device::copy(queue, Op::none, a, c, triangle);
    device::copy(queue, Op::adjoint, a, c, mirrored(triangle));
    device::scale_hermitian(queue, 1, c);  // for a real diagonal
    if (pencil == Pencil::a_minus_b) {
        const Index width = round_up(ceil_div(c.rows, tuning::pencil_strips), tuning::pencil_strip_step);
        triangle == Part::lower ? solve_on_both_sides_with_lower(queue, factor, c, width)
                                : solve_on_both_sides_with_upper(queue, factor, c, width);
    } else {
        device::trmm(queue, Side::left, triangle, to_upper(triangle), factor, c);
        device::trmm(queue, Side::right, triangle, to_lower(triangle), factor, c);
    }
    context.call.progress.add(queue, c.rows, c.cols, c.rows / 2);
}

// Turns C's eigenvectors into the pencil's.
template <Scalar T>
void restore_vectors(Context& context, Pencil pencil, Part triangle, DeviceMatrixIn<T> factor, DeviceMatrix<T> z) {
    device::Queue& queue = context.urgent;
    const Phase phase(context, queue, "restore vectors");
    if (pencil == Pencil::b_times_a) return device::trmm(queue, Side::left, triangle, to_lower(triangle), factor, z);
    device::trsm(queue, triangle, to_upper(triangle), Diagonal::stored, factor, z);
}

// `metric` stands for B, or for its factor.
template <Scalar T>
void leave_nonfinite_pencil_to_host(Context& context, Part triangle, Residency<T>& matrix, auto& metric) {
    if (!context.call.host_may_take_over) return;
    const Magnitude<T> magnitude(context, matrix.view().cols);
    const auto is_finite = [&](auto& operand) {
        operand.need_all();
        return std::isfinite(magnitude.of_hermitian(triangle, operand.view()));
    };
    if (!is_finite(metric) || !is_finite(matrix)) context.prefer_host("not-finite");
}

}  // namespace eigen

template <Scalar T>
void hegst(Context& context, Pencil pencil, Part triangle, Residency<T>& matrix, Residency<const T>& factor) {
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> whole = context.workspace.device_matrix<T>(a.rows, a.rows);

    eigen::leave_nonfinite_pencil_to_host(context, triangle, matrix, factor);
    factor.need_all();
    matrix.need_all();
    eigen::reduce_pencil(context, pencil, triangle, a, factor.view(), whole);
    device::scale_hermitian(queue, 1, whole, triangle);  // for a real diagonal
    device::copy(queue, Op::none, whole, a, triangle);
    matrix.finished(queue, a.all_rows(), a.all_cols(), triangle);
}

}  // namespace tandem
