// From a generalized eigenproblem to a standard one and back, by Cholesky's factor of B.
#pragma once

#include <cmath>

#include "core/eigenproblem.hpp"
#include "device/level3.hpp"
#include "device/triangular.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/common/scaling.hpp"

namespace tandem {
namespace eigen {

// With B = L L^H, C is L^-1 A L^-H for A - w B, and L^H A L for the products. It is formed whole, in operations that
// are nearly all gemm.
//
// If B is ill-conditioned, the solves leave large errors in C that are nearly skew. One triangle alone would make them
// Hermitian, and cost the low eigenvalues several digits that LAPACK keeps. The Hermitian part is free of them.
template <Scalar T>
void reduce_pencil(Context& context, Pencil pencil, Part triangle, DeviceMatrixIn<T> a, DeviceMatrixIn<T> factor,
                   DeviceMatrix<T> c) {
    device::Queue& queue = context.urgent;
    const Phase phase(context, queue, "reduce pencil");
    device::copy(queue, Op::none, a, c, triangle);
    device::copy(queue, Op::adjoint, a, c, mirrored(triangle));
    device::scale_hermitian(queue, 1, c);  // for a real diagonal
    if (pencil == Pencil::a_minus_b) {
        device::trsm(queue, triangle, to_lower(triangle), Diagonal::stored, factor, c);
        device::trsm_from_right(queue, triangle, to_upper(triangle), factor, c);
    } else {
        device::trmm(queue, Side::left, triangle, to_upper(triangle), factor, c);
        device::trmm(queue, Side::right, triangle, to_lower(triangle), factor, c);
    }
    device::take_hermitian_part(queue, c);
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
    device::copy(queue, Op::none, whole, a, triangle);
    matrix.finished(queue, a.all_rows(), a.all_cols(), triangle);
}

}  // namespace tandem
