// The reduction to Hessenberg form and the forming of its Q, as routines of their own.
#pragma once

#include "drivers/common/residency.hpp"
#include "drivers/nonsymmetric/gehrd.hpp"

namespace tandem::nonsymmetric {

template <Scalar T>
void gehrd(Context& context, const HessenbergPlan& plan, Range active, Residency<T>& matrix, HostVector<T> tau) {
    const DeviceVector<T> on_device = context.workspace.device_vector<T>(tau.size);
    const HessenbergReduction<T> reduction(context, plan, matrix.view().rows);

    matrix.need_all();
    reduction.reduce(matrix.view(), active, on_device);
    device::download(context.urgent, on_device, tau);
    matrix.finished(context.urgent);
}

template <Scalar T>
void orghr(Context& context, BlockPlan plan, Range active, Residency<T>& matrix, const T* given_tau) {
    const DeviceMatrix<T> a = matrix.view();
    const DeviceMatrix<T> reflectors = context.workspace.device_matrix<T>(a.rows, a.rows);
    const DeviceVector<T> tau = load_array(context, given_tau, a.rows - 1);
    const HessenbergQ<T> q(context, plan, a.rows);

    matrix.need_all();
    device::copy(context.urgent, Op::none, a, reflectors, Part::lower);
    q.form(reflectors, active, tau, a);
    matrix.finished(context.urgent);
}

}  // namespace tandem::nonsymmetric
