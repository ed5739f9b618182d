// gees and geesx: the Schur form of a general matrix, with chosen eigenvalues at its top.
#pragma once

#include <functional>
#include <vector>

#include "drivers/common/residency.hpp"
#include "drivers/nonsymmetric/reorder.hpp"
#include "drivers/nonsymmetric/solver.hpp"

namespace tandem::nonsymmetric {

// Empty if nothing is to be sorted. It is called on the caller's thread, while the device is idle.
template <Scalar T>
using Selector = std::function<bool(std::complex<Real<T>>)>;

struct SchurOutcome {
    int info;
    Index selected = 0;  // LAPACK's sdim
};

// A pair is selected if either of its eigenvalues is.
template <Scalar T>
void mark_selected(const Diagonals<T>& diagonals, Real<T> factor, const Selector<T>& select, std::span<char> flags) {
    for (Index i = 0; i < diagonals.size(); ++i) {
        flags[i] = select(diagonals.eigenvalue(i) / factor);
        if (diagonals.ends_pair(i)) flags[i] = flags[i - 1] = flags[i] || flags[i - 1];
    }
}

// When a tiny matrix returns to its own scale, a 2 x 2 block may lose its upper entry, and must then be turned round.
template <Scalar T>
void restore_scale(Context& context, Solver<T>& solver, const SchurForm<T>& form) {
    rescale(context.urgent, 1 / solver.factor(), form.t);
    solver.diagonals().fetch(form.t);
    if (solver.factor() <= 1) return;
    for (Index i = 1; i < form.t.rows; ++i) {
        if (!solver.diagonals().ends_lower_triangle(i)) continue;
        standardize_pair(solver.windows().fetch(form, {i - 1, i + 1}));
        solver.windows().commit(form, form.t.all_rows());
    }
    context.urgent.wait_for(context.bulk);
    solver.diagonals().fetch(form.t);
}

// An empty matrix of vectors is not wanted. LAPACK's info is n if an entry is not finite: the eigenvalues are then NaN.
template <Scalar T>
SchurOutcome gees(Context& context, const Plan& plan, const Selector<T>& select, Residency<T>& matrix,
                  Residency<T>& vectors, HostVector<std::complex<Real<T>>> values) {
    const DeviceMatrix<T> a = matrix.view();
    const Index n = a.rows;
    const bool has_vectors = !vectors.view().empty();
    const SchurForm<T> form{a, has_vectors ? vectors.view() : a.corner(0, n), true};
    Solver<T> solver(context, plan, Balance::permute, n, has_vectors);
    std::vector<char> flags(n);

    matrix.need_all();
    if (!solver.prepare(a)) return {fill_with_nan(values)};
    SchurOutcome outcome{solver.find_schur_form(form)};
    const bool sorts = select && outcome.info == 0;
    if (sorts) {
        mark_selected(solver.diagonals(), solver.factor(), select, flags);
        if (!reorder(context, solver.windows(), plan.iteration.window, form, solver.diagonals(), flags)) {
            context.prefer_host("no-convergence");
            outcome.info = static_cast<int>(n + 1);
        }
    }
    restore_scale(context, solver, form);
    for (Index i = 0; i < n; ++i) values[i] = solver.diagonals().eigenvalue(i);

    // Rounding may have moved an eigenvalue across the edge of the selection. LAPACK's complex routine does not look.
    if (sorts && !is_complex<T>) mark_selected<T>(solver.diagonals(), 1, select, flags);
    if (sorts) outcome.selected = std::ranges::count(flags, true);
    if (outcome.info == 0 && !std::ranges::is_sorted(flags, std::greater())) outcome.info = static_cast<int>(n + 2);

    matrix.finished(context.urgent);
    if (has_vectors) {
        solver.balancing().undo_permutation(form.z);
        vectors.finished(context.urgent);
    }
    return outcome;
}

}  // namespace tandem::nonsymmetric
