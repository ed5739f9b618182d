#pragma once

#include "drivers/pivoted_qr/plan.hpp"
#include "routines/qr.hpp"

namespace tandem::routines {

// Half of the host's flops are in level 2. The device has its search for the pivots to pay for.
inline Cost cost_of_pivoted_qr(Index rows, Index cols, const pivoted_qr::Plan& plan) {
    const auto [m, n, k] = as_reals(rows, cols, std::min(rows, cols));
    const double flops = 2 * elimination_flops(m, n);
    return Cost::of_flops(flops, tuning::host_pivoted_qr_efficiency, plan.cpu_leaf_load(rows, cols)) +
           Cost{.device_flops = tuning::pivot_search_flops * flops} + Cost::of_copies(2 * m * n) +
           Cost::of_leaves(k, plan) + Cost::of_latency(tuning::pivot_search_column_seconds * k);
}

template <Scalar T>
struct Geqp3 {
    static constexpr const Symbol& symbol = symbols::geqp3;

    Operand<T> a;
    ColumnOrder order;
    T* tau;

    static Geqp3 parse(Arguments& check, Index m, Index n, T* a, Index lda, Pivot* jpvt, T* tau) {
        check.size("m", m);
        check.size("n", n);
        return {check.matrix("a", a, m, n, lda), check.column_order(jpvt, n), check.vector("tau", tau, std::min(m, n))};
    }

    WorkspaceSizes least_workspace() const {
        if (a.storage().empty()) return {1};
        return is_complex<T> ? WorkspaceSizes{a.cols + 1, 2 * a.cols} : WorkspaceSizes{3 * a.cols + 1};
    }

    // Without rows there is still an order to write.
    Sizes sizes() const { return {a.rows, a.cols, 0, std::min(a.rows, a.cols), a.cols == 0}; }
    pivoted_qr::Plan plan(const Machine& machine) const { return pivoted_qr::plan(machine, a.rows, a.cols); }
    Cost cost(const pivoted_qr::Plan& plan) const { return cost_of_pivoted_qr(a.rows, a.cols, plan); }

    int on_host(const host::Lapack& lapack) const {
        return host::path::geqp3(lapack, least_workspace(), a, order.is_fixed, order.result, tau);
    }
};

template <Scalar T>
struct Gelsy {
    static constexpr const Symbol& symbol = symbols::gelsy;

    Operand<T> a;
    Operand<T> b;
    ColumnOrder order;
    Real<T> rcond;
    std::int32_t* rank;  // in host memory

    // An empty problem leaves jpvt alone.
    static Gelsy parse(Arguments& check, Index m, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb, Pivot* jpvt,
                       Real<T> rcond, std::int32_t* rank) {
        check.size("m", m);
        check.size("n", n);
        check.size("nrhs", nrhs);
        return {check.matrix("a", a, m, n, lda), check.matrix("b", b, std::max(m, n), nrhs, ldb),
                check.column_order(jpvt, m > 0 && nrhs > 0 ? n : 0), check.scalar(rcond, true),
                check.output_integers("rank", rank, 1)};
    }

    WorkspaceSizes least_workspace() const {
        if (sizes().empty) return {1};
        const Index k = sizes().least;
        return {k + std::max({2 * k, a.cols + 1, k + b.cols}), is_complex<T> ? 2 * a.cols : 0};
    }

    Sizes sizes() const { return Sizes::of_solve(a.rows, a.cols, b.cols); }
    pivoted_qr::Plan plan(const Machine& machine) const { return pivoted_qr::plan(machine, a.rows, a.cols); }

    // The rank is not known yet, and is taken to be full.
    Cost cost(const pivoted_qr::Plan& plan) const {
        const auto [m, n, k, nrhs] = as_reals(a.rows, a.cols, sizes().least, b.cols);
        const Cost trapezoid =
            Cost::of_flops(2 * k * (n - k) * (k + 2 * nrhs), tuning::host_qr_efficiency) + Cost::of_leaves(k, plan);
        return cost_of_pivoted_qr(a.rows, a.cols, plan) + cost_of_reflections(m, k, nrhs) +
               Cost::of_flops(k * k * nrhs) + Cost::of_substitution(k) + (n > k ? trapezoid : Cost{});
    }

    int on_host(const host::Lapack& lapack) const {
        return host::path::gelsy(lapack, least_workspace(), a, b, order.is_fixed, order.result, rcond, rank);
    }

    void on_empty() const { *rank = 0; }
};

}  // namespace tandem::routines
