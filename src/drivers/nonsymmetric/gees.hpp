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
        if (diagonals.ends_pair(i)) flags[i] = flags[i - 1] = std::max(flags[i], flags[i - 1]);
    }
}

// An empty matrix of vectors is not wanted. LAPACK's info is n if an entry is not finite: the eigenvalues are then NaN.
template <Scalar T>
SchurOutcome gees(Context& context, const Plan& plan, const Selector<T>& select, Residency<T>& matrix,
                  Residency<T>& vectors, HostVector<std::complex<Real<T>>> values, SchurCopy<T>* copy = nullptr) {
    const DeviceMatrix<T> a = matrix.view();
    const Index n = a.rows;
    const bool has_vectors = !vectors.view().empty();
    const SchurForm<T> form{a, has_vectors ? vectors.view() : a.corner(0, n), true};
    Solver<T> solver(context, plan, Balance::permute, n, has_vectors);
    std::vector<char> flags(n);

    matrix.need_all();
    if (!solver.prepare(a)) return {fill_with_nan(values)};
    const int unconverged = solver.find_schur_form(form);
    SchurOutcome outcome{unconverged};
    const bool sorts = select && outcome.info == 0;
    if (sorts) {
        mark_selected(solver.diagonals(), solver.factor(), select, flags);
        if (!reorder(context, solver.windows(), plan.iteration.window, form, solver.diagonals(), flags)) {
            context.prefer_host("no-convergence");
            outcome.info = static_cast<int>(n + 1);
        }
    }
    if (sorts && copy != nullptr) {
        solver.copy_to_host(a, *copy);
        copy->selected = std::ranges::count(flags, true);
    }
    restore_scale(context, solver.windows(), solver.diagonals(), form, solver.factor(), unconverged);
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
