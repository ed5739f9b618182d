// The reduction to tridiagonal form in LAPACK's format. That has a reflector for each column, so it takes one stage.
#pragma once

#include <algorithm>
#include <limits>

#include "drivers/common/phase.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/eigen/hetrd.hpp"
#include "drivers/eigen/orientation.hpp"
#include "drivers/eigen_steps/scaling.hpp"

namespace tandem::eigen_steps {

// The caller's arrays, each in host or device memory.
template <Scalar T>
struct ReductionOutputs {
    Real<T>* d;
    Real<T>* e;
    T* tau;
};

template <Scalar T>
void put_on_diagonal(device::Queue& queue, DeviceVector<Real<T>> entries, DeviceMatrix<T> a) {
    if (a.empty()) return;
    if constexpr (is_complex<T>) {
        device::copy_real(queue, as_row(entries), as_row(a.diagonal()));
    } else {
        device::copy(queue, Op::none, as_row(entries), as_row(a.diagonal()));
    }
}

template <Scalar T>
void fill_with_nan(Context& context, const ReductionOutputs<T>& out, Index n) {
    using R = Real<T>;
    const HostVector<R> nan = context.workspace.host_vector<R>(2 * n);
    std::fill_n(nan.data, nan.size, std::numeric_limits<R>::quiet_NaN());
    copy_array(context.urgent, nan.data, out.d, n);
    copy_array(context.urgent, nan.data, out.e, n - 1);
    copy_array(context.urgent, reinterpret_cast<const T*>(nan.data), out.tau, n - 1);
}

// If an entry is not finite, d is NaN, and so are e and tau. A is then left as it is.
template <Scalar T>
void hetrd(Context& context, const eigen::HetrdPlan& plan, Part triangle, Residency<T>& matrix,
           const ReductionOutputs<T>& out) {
    using R = Real<T>;
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> a = matrix.view();
    const Index n = a.rows;
    const DeviceMatrix<T> lower = triangle == Part::lower ? a : context.workspace.device_matrix<T>(n, n);
    const DeviceVector<R> d = context.workspace.device_vector<R>(n);
    const DeviceVector<R> e = context.workspace.device_vector<R>(n - 1);
    const DeviceVector<T> tau = context.workspace.device_vector<T>(n - 1);
    const Magnitude<T> magnitude(context, n);
    Hetrd<T> reduction(context, plan, n);

    matrix.need_all();
    magnitude.of_hermitian(triangle, a);
    const std::optional<R> factor = factor_for(context, magnitude.of_columns());
    if (!factor) return fill_with_nan(context, out, n);
    const eigen::Grading<R> grading(triangle, magnitude.of_columns());

    const Phase phase(context, queue, "to tridiagonal");
    eigen::orient(queue, triangle, a, lower);
    device::scale_hermitian(queue, *factor, lower);
    reduction.reduce(lower, d, e, grading);
    device::copy(queue, Op::none, as_column(reduction.tau()), as_column(tau));
    for (const DeviceVector<R> entries : {d, e}) rescale(queue, 1 / *factor, as_column(entries));
    put_on_diagonal(queue, d, lower);
    put_on_diagonal(queue, e, lower({1, n}, {0, n - 1}));
    if (triangle == Part::upper) eigen::restore_upper(queue, lower, a);
    matrix.finished(queue, a.all_rows(), a.all_cols(), triangle);

    const auto deliver = [&](auto vector, auto* array) {
        eigen::orient_rows(queue, triangle, as_column(vector));
        copy_array(queue, vector.data, array, vector.size);
    };
    deliver(d, out.d);
    deliver(e, out.e);
    deliver(tau, out.tau);
}

}  // namespace tandem::eigen_steps
