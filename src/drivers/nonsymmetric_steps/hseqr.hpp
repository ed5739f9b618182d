// The QR iteration as a routine of its own.
#pragma once

#include "core/nonsymmetric_problem.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/nonsymmetric/solver.hpp"

namespace tandem::nonsymmetric {

// Returns LAPACK's info, which is n if an entry is not finite: the eigenvalues are then NaN. Only Z's active rows
// change. A host matrix H stays as it is unless T is wanted, or holds what has not converged.
template <Scalar T>
int hseqr(Context& context, const IterationPlan& plan, bool wants_t, SchurVectors job, Range active,
          Residency<T>& matrix, Residency<T>& vectors, HostVector<std::complex<Real<T>>> values) {
    device::Queue& queue = context.urgent;
    const DeviceMatrix<T> h = matrix.view();
    const Index n = h.rows;
    const bool has_vectors = job != SchurVectors::none;
    const SchurForm<T> form{h, has_vectors ? vectors.view()(active, {0, n}) : h.corner(0, n), wants_t};
    const Magnitude<T> magnitude(context, n);
    const Diagonals<T> diagonals(context, n);
    QrIteration<T> iteration(context, plan, n);

    matrix.need_all();
    clear_below_hessenberg(queue, active, h);
    const Real<T> largest = magnitude.of(h);
    if (!std::isfinite(largest)) return context.prefer_host("not-finite"), fill_with_nan(values);
    const Real<T> factor = safe_factor(largest, safe_for_iteration<Real<T>>);
    rescale(queue, factor, h);
    if (job == SchurVectors::own) device::set_diagonal_matrix(queue, 1, vectors.view());
    if (job == SchurVectors::times_z) vectors.need_all();

    const Index unconverged = iteration.run(form);
    if (unconverged > 0) context.prefer_host("no-convergence");
    restore_scale(context, iteration.windows(), diagonals, form, factor, unconverged);
    for (Index i = 0; i < n; ++i) values[i] = diagonals.eigenvalue(i);

    if (wants_t || unconverged > 0) matrix.finished(queue);
    if (has_vectors) vectors.finished(queue);
    return static_cast<int>(unconverged);
}

}  // namespace tandem::nonsymmetric
