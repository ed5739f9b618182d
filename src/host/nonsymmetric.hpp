// The host path of the nonsymmetric eigenproblems and their steps. Each takes either layout, and returns info. NaN or
// Inf gets the answer that the device gives.
#pragma once

#include <limits>

#include "core/nonsymmetric_problem.hpp"
#include "host/lapack.hpp"

namespace tandem::host {

// What LAPACK 3.11 demands.
template <Scalar T>
WorkspaceSizes least_workspace(const GeevProblem<T>& problem) {
    const Index n = problem.a.rows;
    const Index separations = problem.conditions.wants_vectors() ? n * n + (is_complex<T> ? 2 : 6) * n : 0;
    if (is_complex<T>) return {std::max(2 * n, separations), 2 * n};
    const Index columns = (problem.is_expert ? 2 : 3) + (problem.sides() > 0 ? 1 : 0);
    return {std::max(columns * n, separations), 0, problem.is_expert ? 2 * n : 0};
}

template <Scalar T>
WorkspaceSizes least_workspace(const GeesProblem<T>& problem) {
    const Index n = problem.a.rows;
    return is_complex<T> ? WorkspaceSizes{2 * n, n, 0, n} : WorkspaceSizes{3 * n, 0, problem.is_expert ? 1 : 0, n};
}

// Returns LAPACK's info for no converged eigenvalue.
template <Scalar T>
int fill_with_nan(const EigenvalueArrays<T>& values, Index n) {
    using R = Real<T>;
    for (T* array : values)
        std::fill_n(reinterpret_cast<R*>(array), is_complex<T> ? 2 * n : n, std::numeric_limits<R>::quiet_NaN());
    return static_cast<int>(n);
}

template <std::floating_point R>
void fill_with_nan(const BalanceOutputs<R>& balancing, Index n) {
    balancing.set_active({0, n});
    std::fill_n(balancing.scale, n, std::numeric_limits<R>::quiet_NaN());
}

// Room for ilo and ihi in either width.
struct WideBounds {
    Index ilo = 0;
    Index ihi = 0;

    Range active() const { return {ilo - 1, ihi}; }
};

namespace path {

template <Scalar T>
int geev(const Lapack& lapack, const GeevProblem<T>& problem);
template <Scalar T>
int gees(const Lapack& lapack, const GeesProblem<T>& problem);

template <Scalar T>
int gebal(const Lapack& lapack, char job, Operand<T> a, const BalanceOutputs<Real<T>>& balancing);
template <Scalar T>
int gehrd(const Lapack& lapack, Range active, Operand<T> a, T* tau);
template <Scalar T>
int orghr(const Lapack& lapack, Range active, Operand<T> a, const T* tau);
template <Scalar T>
int hseqr(const Lapack& lapack, const HseqrProblem<T>& problem);
template <Scalar T>
int trevc(const Lapack& lapack, const TrevcProblem<T>& problem);

}  // namespace path
}  // namespace tandem::host
