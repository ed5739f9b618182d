// The host path of the routines on singular values, and the workspace that LAPACK 3.11 demands for them.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/svd_problem.hpp"
#include "host/lapack.hpp"

namespace tandem::host {

// A matrix's sides, capped so that no formula overflows. No workspace is that large.
struct Sides {
    Sides(Index m, Index n)
        : shorter(std::min({m, n, Index{1} << 29})), longer(std::min(std::max(m, n), Index{1} << 32)) {}

    // LAPACK starts with a QR or an LQ from such an aspect on, and then needs another workspace.
    bool reach(Index numerator, Index denominator) const { return longer >= shorter * numerator / denominator; }

    Index shorter;
    Index longer;
};

// The largest workspace in gesdd's chain of calls is that of bdsdc.
constexpr Index bdsdc_workspace(Index k, bool vectors) { return vectors ? 3 * k * k + 4 * k : 7 * k; }

template <Scalar T>
WorkspaceSizes least_gesdd_workspace(const SvdProblem<T>& p) {
    const Sides sides(p.a.rows, p.a.cols);
    const auto [k, longer] = sides;
    const bool vectors = p.left_job != SvdJob::none;
    const Index square = p.overwrites() ? k * k : 0;
    const Index for_q = p.left_job == SvdJob::all ? longer : k;
    if constexpr (is_complex<T>) {
        if (!vectors) return {2 * k + (sides.reach(17, 9) ? k : longer), 7 * k, 8 * k};
        const Index reals = 5 * k * k + 7 * k;
        if (sides.reach(17, 9)) return {k * k + square + k + std::max(2 * k, for_q), reals, 8 * k};
        return {square + 2 * k + longer, std::max(reals, 2 * k * (longer + k) + k), 8 * k};
    } else {
        const Index solver = square + bdsdc_workspace(k, vectors);
        if (!sides.reach(11, 6)) return {3 * k + std::max(longer, solver), 0, 8 * k};
        return {vectors ? k * k + std::max(3 * k + solver, k + for_q) : k + solver, 0, 8 * k};
    }
}

template <Scalar T>
WorkspaceSizes least_workspace(const SvdProblem<T>& p) {
    if (p.order() == 0) return {1};
    if (p.method == SvdMethod::divide_and_conquer) return least_gesdd_workspace(p);
    const Sides sides(p.a.rows, p.a.cols);
    const Index k = sides.shorter;
    const bool drops_q = sides.reach(8, 5) && (p.a.rows >= p.a.cols ? p.left_job : p.right_job) == SvdJob::none;
    const Index rows = drops_q ? k : sides.longer;
    return is_complex<T> ? WorkspaceSizes{2 * k + rows, 5 * k} : WorkspaceSizes{std::max(3 * k + rows, 5 * k)};
}

template <Scalar T>
WorkspaceSizes least_workspace(const FitProblem<T>& p) {
    if (p.order() == 0) return {1};
    const Sides sides(p.a.rows, p.a.cols);
    const auto [k, longer] = sides;
    const Index nrhs = std::min(p.b.cols, Index{1} << 30);
    const Index rows = p.a.rows >= p.a.cols && sides.reach(8, 5) ? k : longer;
    if (p.method == SvdMethod::qr_iteration) {
        if constexpr (is_complex<T>) return {2 * k + std::max(longer, nrhs), 5 * k};
        return {3 * k + std::max({rows, nrhs, 2 * k})};
    }

    constexpr Index leaf = 25;  // ilaenv's smlsiz
    constexpr Index of_leaf = (leaf + 1) * (leaf + 1);
    const Index levels = std::max<Index>(static_cast<Index>(std::log2(static_cast<double>(k) / (leaf + 1))) + 1, 0);
    const Index tree = (10 + 2 * leaf + 8 * levels) * k;
    const Index integers = (11 + 3 * levels) * k;
    if constexpr (!is_complex<T>) return {2 * k + tree + k * nrhs + of_leaf, 0, integers};
    const Index cols = p.a.rows >= p.a.cols ? k : longer;
    return {2 * k + std::max(rows, k * nrhs), tree + 3 * leaf * nrhs + std::max(of_leaf, cols * (1 + nrhs) + 2 * nrhs),
            integers};
}

// By the host's routine of the same method. NaN or Inf in A gets the answer that the device gives. Both return info.
template <Scalar T>
int decompose(const Lapack& lapack, const SvdProblem<T>& problem);

template <Scalar T>
int fit(const Lapack& lapack, const FitProblem<T>& problem);

}  // namespace tandem::host
