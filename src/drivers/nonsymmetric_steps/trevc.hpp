// The eigenvectors of a Schur form, as a routine of its own.
#pragma once

#include "drivers/common/residency.hpp"
#include "drivers/nonsymmetric/gehrd.hpp"
#include "drivers/nonsymmetric/trevc.hpp"

namespace tandem::nonsymmetric {

enum class TrevcOutcome { done, not_finite, not_schur_form };

// A side whose matrix is empty is not wanted. With `times_z`, each of the others holds Z. The work is done on a copy of
// T, which is scaled, and zero below its blocks.
template <Scalar T>
TrevcOutcome trevc(Context& context, BlockPlan plan, bool times_z, Residency<const T>& matrix, Residency<T>& left,
                   Residency<T>& right) {
    device::Queue& queue = context.urgent;
    const Index n = matrix.view().rows;
    const DeviceMatrix<T> t = context.workspace.device_matrix<T>(n, n);
    const DeviceMatrix<T> triangle = context.workspace.device_matrix<T>(times_z ? n : 0, n);
    const Magnitude<T> magnitude(context, n);
    const Diagonals<T> diagonals(context, n);
    const Eigenvectors<T> eigenvectors(context, plan, n);

    matrix.need_all();
    device::copy(queue, Op::none, matrix.view(), t);
    clear_below_hessenberg(queue, {0, is_complex<T> ? 1 : n}, t);
    const Real<T> largest = magnitude.of(t);
    if (!std::isfinite(largest)) return context.prefer_host("not-finite"), TrevcOutcome::not_finite;
    rescale(queue, safe_factor(largest, safe_for_products<Real<T>>), t);
    diagonals.fetch(t);
    for (Index i = 2; i < n; ++i) {
        if (diagonals.ends_pair(i - 1) && diagonals.ends_pair(i)) return TrevcOutcome::not_schur_form;
    }

    const auto find = [&](Side side, Residency<T>& vectors) {
        const DeviceMatrix<T> v = vectors.view();
        if (v.empty()) return;
        eigenvectors.substitute(side, t, diagonals, times_z ? triangle : v);
        if (times_z) {
            vectors.need_all();
            eigenvectors.transform_back(side, triangle, v);
        }
        device::normalize_eigenvectors(queue, side, device::Normalization::largest_entry, t, {}, v, v);
    };
    find(Side::left, left);
    find(Side::right, right);
    left.finished(queue);
    right.finished(queue);
    return TrevcOutcome::done;
}

}  // namespace tandem::nonsymmetric
