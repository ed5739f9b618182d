// Every Hermitian eigenvalue routine: the standard problem, or a pencil that Cholesky's factor of B reduces to one.
#pragma once

#include <optional>
#include <utility>

#include "core/eigenproblem.hpp"
#include "device/eigenvector_sign.hpp"
#include "drivers/cholesky/potrf.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/eigen/eigensolver.hpp"
#include "drivers/eigen/pencil.hpp"

namespace tandem {
namespace eigen {

template <Scalar T>
Selection<Real<T>> selection_of(const Eigenproblem<T>& problem) {
    if (problem.wanted == Wanted::by_value) return {.interval = std::pair(problem.low, problem.high)};
    return {.indices = problem.indices};
}

// The solver overwrites a whole square, and the caller's Z only has room for the vectors that are found. `spare` is a
// square that may be overwritten, if there is one.
template <Scalar T>
DeviceMatrix<T> room_for_vectors(Context& context, const Eigenproblem<T>& problem, const Residency<T>& output,
                                 DeviceMatrix<T> spare) {
    const Index n = problem.a.rows;
    if (!problem.vectors) return {};
    if (output.view().cols == n && (problem.wanted != Wanted::by_value || output.is_copied())) return output.view();
    return spare.empty() ? context.workspace.device_matrix<T>(n, n) : spare;
}

}  // namespace eigen

// `metric` stands for B, and `output` for the matrix that gets the vectors, which may be `matrix`.
template <Scalar T>
EigenOutcome heevd(Context& context, const eigen::Plan& plan, const Eigenproblem<T>& problem, Residency<T>& matrix,
                   Residency<T>& metric, Residency<T>& output) {
    const Index n = problem.a.rows;
    const bool generalized = problem.pencil != Pencil::standard;
    const DeviceMatrix<T> standard = generalized ? context.workspace.device_matrix<T>(n, n) : matrix.view();
    const bool is_ours = generalized || problem.packed || matrix.is_copied();
    const DeviceMatrix<T> z = eigen::room_for_vectors(context, problem, output, is_ours ? standard : DeviceMatrix<T>{});
    std::optional<Eigensolver<T>> solver;
    std::optional<Cholesky<T>> cholesky;
    context.workspace.overlay(
        [&] {
            solver.emplace(context, plan, problem.triangle, standard,
                           is_ours ? Expendable::square : Expendable::triangle, z);
        },
        [&] {
            if (generalized) cholesky.emplace(context, plan.cholesky, n);
        });

    if (generalized) {
        // The solver would meet NaN or Inf only after B's factor has gone home, too late to hand the call over.
        eigen::leave_nonfinite_pencil_to_host(context, problem.triangle, matrix, metric);
        if (const int failure = cholesky->factor(problem.triangle, metric, true))
            return {static_cast<int>(n + failure)};
    }
    matrix.need_all();
    if (generalized) {
        eigen::reduce_pencil(context, plan.pencil, problem.pencil, problem.triangle, matrix.view(), metric.view(),
                             standard);
    }

    const auto [info, found] =
        solver->solve(eigen::selection_of(problem), problem.method, problem.values, problem.packed);
    if (info != 0) return {info};
    if (!problem.vectors) return {0, found};

    const Range cols{0, found};
    if (generalized) eigen::restore_vectors(context, problem.pencil, problem.triangle, metric.view(), z.columns(cols));
    device::choose_signs(context.urgent, z.columns(cols), real_row(problem.triangle, n));
    if (z.data != output.view().data)
        device::copy(context.urgent, Op::none, z.columns(cols), output.view().columns(cols));
    output.finished(context.urgent, {0, n}, cols);
    return {0, found};
}

}  // namespace tandem
