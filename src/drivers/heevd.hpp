// The Hermitian eigenproblem in four stages: scale, reduce to tridiagonal form, solve that, transform back.
// Both drivers return info. `values` may be in host or device memory.
#pragma once

#include <algorithm>
#include <limits>

#include "drivers/hermitian_scaling.hpp"
#include "drivers/hetrd.hpp"
#include "drivers/reflectors.hpp"
#include "drivers/residency.hpp"
#include "drivers/tridiagonal_vectors.hpp"

namespace tandem {
namespace eigen {

// The stages work on a lower triangle.
template <Scalar T>
void copy_to_lower(device::Queue& queue, Part triangle, DeviceMatrixIn<T> a, DeviceMatrix<T> lower) {
    device::copy(queue, triangle == Part::lower ? Op::none : Op::adjoint, a, lower, Part::lower);
}

template <Scalar R>
void deliver_unscaled(Context& context, HostVector<R> scaled, R factor, R* values) {
    for (Index i = 0; i < scaled.size; ++i) scaled[i] /= factor;
    copy_array(context.urgent, scaled.data, values, scaled.size);
}

template <Scalar R>
int deliver_nans(Context& context, Index n, R* values) {
    const HostVector<R> nans = context.workspace.host_vector<R>(n);
    std::fill_n(nans.data, n, std::numeric_limits<R>::quiet_NaN());
    copy_array(context.urgent, nans.data, values, n);
    return 1;
}

// Room for a tridiagonal matrix on the device, and for its copy on the host.
template <Scalar R>
struct Diagonals {
    Diagonals(Workspace& workspace, Index n)
        : d(workspace.device_vector<R>(n)),
          e(workspace.device_vector<R>(n - 1)),
          on_host{workspace.pinned_vector<R>(n), workspace.pinned_vector<R>(n)} {}

    host::Tridiagonal<R> download(device::Queue& queue) const {
        device::download(queue, d, on_host.diagonal);
        device::download(queue, e, on_host.off_diagonal.first(e.size));
        queue.synchronize();
        return on_host;
    }

    DeviceVector<R> d;
    DeviceVector<R> e;
    host::Tridiagonal<R> on_host;
};

}  // namespace eigen

template <Scalar T>
int eigenvalues(Context& context, Part triangle, Residency<T>& matrix, Real<T>* values) {
    const DeviceMatrix<T> a = matrix.view();
    const Index n = a.rows;
    const DeviceMatrix<T> lower = triangle == Part::lower ? a : context.workspace.device_matrix<T>(n, n);
    HermitianScaling<T> scaling(context, n);
    Hetrd<T> reduction(context, n);
    const eigen::Diagonals<Real<T>> diagonals(context.workspace, n);

    matrix.need_all();
    if (triangle == Part::upper) eigen::copy_to_lower(context.urgent, triangle, a, lower);
    const std::optional<Real<T>> factor = scaling.scale(lower);
    if (!factor) return eigen::deliver_nans(context, n, values);

    reduction.reduce(lower, diagonals.d, diagonals.e);
    const host::Tridiagonal<Real<T>> t = diagonals.download(context.urgent);

    const Stopwatch watch(context.call.statistics.cpu_tridiagonal_seconds);
    const int info = host::sterf(context.lapack(), t);
    eigen::deliver_unscaled(context, t.diagonal, *factor, values);
    return info;
}

// The reduction works on a copy, so that the eigenvectors can be built where the caller wants them.
template <Scalar T>
int eigenpairs(Context& context, Part triangle, Residency<T>& matrix, Real<T>* values) {
    const DeviceMatrix<T> a = matrix.view();
    const Index n = a.rows;
    TridiagonalVectors<T> tridiagonal(context, a);
    const DeviceMatrix<T> lower = context.workspace.device_matrix<T>(n, n);
    HermitianScaling<T> scaling(context, n);
    Hetrd<T> reduction(context, n);
    const eigen::Diagonals<Real<T>> diagonals(context.workspace, n);
    const ProductWithQ<T> q(context, n - 1, n, context.plan.reflector_block);

    matrix.need_all();
    eigen::copy_to_lower(context.urgent, triangle, a, lower);
    const std::optional<Real<T>> factor = scaling.scale(lower);
    if (!factor) return eigen::deliver_nans(context, n, values);

    Ticket clearing = tridiagonal.clear_workspace();
    reduction.reduce(lower, diagonals.d, diagonals.e);
    const host::Tridiagonal<Real<T>> t = diagonals.download(context.urgent);
    clearing.wait();

    if (const int info = tridiagonal.solve(t)) return info;

    q.apply(Op::none, lower({1, n}, {0, n - 1}), reduction.tau(), a({1, n}, {0, n}));
    eigen::deliver_unscaled(context, t.diagonal, *factor, values);
    matrix.finished(context.urgent);
    return 0;
}

}  // namespace tandem
