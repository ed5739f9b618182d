// LAPACK's stedc, by the eigensolver's tridiagonal solvers.
//
// T's vectors are real. So a complex Z is treated as a real matrix of twice the height, which halves the product's
// flops, and each vector gets a sign but never a phase.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "core/eigenproblem.hpp"
#include "device/eigenvector_sign.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/common/utilities.hpp"
#include "drivers/eigen/stebz.hpp"
#include "drivers/eigen/stedc.hpp"
#include "drivers/eigen_steps/scaling.hpp"

namespace tandem::eigen_steps {

// With each real part above its imaginary part.
template <Scalar T>
DeviceMatrix<Real<T>> parts_of(DeviceMatrix<T> a) {
    constexpr Index parts = is_complex<T> ? 2 : 1;
    return {reinterpret_cast<Real<T>*>(a.data), parts * a.rows, a.cols, parts * a.ld};
}

// Takes its memory, and then queues the work. Returns the eigenvalues.
template <Scalar T>
DeviceVector<const Real<T>> find_eigenpairs(Context& context, const eigen::StedcPlan& plan, bool multiplies,
                                            DeviceVectorIn<Real<T>> d, DeviceVectorIn<Real<T>> e,
                                            Residency<T>& matrix) {
    using R = Real<T>;
    device::Queue& queue = context.urgent;
    const Index n = d.size;
    const DeviceMatrix<R> z = parts_of(matrix.view());
    const DeviceMatrix<R> own = multiplies || is_complex<T> ? context.workspace.device_matrix<R>(n, n) : z;
    const DeviceMatrix<R> work = context.workspace.device_matrix<R>(multiplies ? z.rows : n, n);
    Stedc<R> solver(context, plan, own, work.corner(n, n));

    const DeviceVector<const R> values = solver.solve(d, e);
    solver.vectors({0, n});
    if (multiplies) {
        matrix.need_all();
        device::gemm(queue, Op::none, Op::none, 1, z, own, 0, work);
        device::copy(queue, Op::none, work, z);
    } else if constexpr (is_complex<T>) {
        device::copy_real(queue, own, matrix.view());
    }
    device::choose_signs(queue, z, 0);
    matrix.finished(queue);
    return values;
}

// `entries` holds T's diagonal and then its off-diagonal, and the eigenvalues replace the diagonal. If an entry is not
// finite, info is 1, they are NaN, and Z is not touched.
template <Scalar T>
int stedc(Context& context, const eigen::StedcPlan& plan, TridiagonalVectors vectors, HostVector<Real<T>> entries,
          Residency<T>& matrix) {
    using R = Real<T>;
    device::Queue& queue = context.urgent;
    const Index n = ceil_div(entries.size, 2);
    const DeviceVector<R> d = context.workspace.device_vector<R>(n);
    const DeviceVector<R> e = context.workspace.device_vector<R>(n - 1);
    const HostVector<R> sizes = context.workspace.host_vector<R>(entries.size);

    std::transform(entries.data, entries.data + entries.size, sizes.data, largest_part<R>);
    const std::optional<R> factor = factor_for<R>(context, {sizes.data, sizes.data + sizes.size});
    if (!factor) return std::fill_n(entries.data, n, std::numeric_limits<R>::quiet_NaN()), 1;
    for (Index i = 0; i < entries.size; ++i) entries[i] *= *factor;
    device::upload(queue, entries.first(n), d);
    device::upload(queue, entries({n, entries.size}), e);
    {
        const Phase phase(context, queue, "tridiagonal");
        const DeviceVector<const R> values =
            vectors == TridiagonalVectors::none
                ? Stebz<R>(context, n).solve(d, e)
                : find_eigenpairs(context, plan, vectors == TridiagonalVectors::times_z, d, e, matrix);
        device::download(queue, values, entries.first(n));
    }
    queue.synchronize();
    for (Index i = 0; i < n; ++i) entries[i] /= *factor;
    return 0;
}

}  // namespace tandem::eigen_steps
