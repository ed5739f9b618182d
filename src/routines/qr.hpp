#pragma once

#include "drivers/qr/plan.hpp"
#include "host/path.hpp"
#include "routines/description.hpp"

namespace tandem::routines {

inline Cost cost_of_qr(Index rows, Index cols, const qr::Plan& plan) {
    const auto [m, n] = as_reals(rows, cols);
    return Cost::of_flops(2 * elimination_flops(m, n), tuning::host_qr_efficiency, plan.cpu_leaf_load(rows, cols))
               .in_products(std::min(m, n)) +
           Cost::of_copies(2 * m * n) + Cost::of_leaves(std::min(m, n), plan);
}

inline Streaming streaming_of_qr(Index rows, Index cols) {
    const auto [m, n] = as_reals(rows, cols);
    return {rows, cols, 2 * elimination_flops(m, n), 4};
}

// Applying m x k reflectors to so many columns, which go both ways.
inline Cost cost_of_reflections(double m, double k, double cols) {
    return Cost::of_flops((4 * m - 2 * k) * k * cols, tuning::host_qr_efficiency) + Cost::of_copies(2 * m * cols);
}

// Sending such reflectors, and forming their blocks' T factors, which the host has to do too.
inline Cost cost_of_given_reflectors(double m, double k) {
    return Cost::of_flops((m - k / 2) * k * std::min<double>(k, tuning::host_block), tuning::host_qr_efficiency) +
           Cost::of_copies(m * k);
}

template <Scalar T>
struct Geqrf {
    static constexpr const Symbol& symbol = symbols::geqrf;

    Operand<T> a;
    T* tau;

    static Geqrf parse(Arguments& check, Index m, Index n, T* a, Index lda, T* tau) {
        check.size("m", m);
        check.size("n", n);
        return {check.matrix("a", a, m, n, lda), check.vector("tau", tau, std::min(m, n))};
    }

    WorkspaceSizes least_workspace() const { return {a.rows > 0 ? a.cols : 1}; }
    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.cols); }
    qr::Plan plan(const Machine& machine) const { return qr::shared_plan(machine, a.rows, a.cols); }
    qr::Plan plan(const Machine& machine, const SlabPlan& slabs) const {
        return qr::plan(machine, a.rows, a.cols, qr::shared_plan_has_gpu_panels(machine), slabs);
    }
    Cost cost(const qr::Plan& plan) const { return cost_of_qr(a.rows, a.cols, plan); }
    Streaming streaming() const { return streaming_of_qr(a.rows, a.cols); }
    int on_host(const host::Lapack& lapack) const { return host::path::geqrf(lapack, a, tau); }
};

template <Scalar T>
struct Geqrs {
    static constexpr const Symbol& symbol = symbols::geqrs;

    Operand<const T> a;
    const T* tau;
    Operand<T> b;

    static Geqrs parse(Arguments& check, Index m, Index n, Index nrhs, const T* a, Index lda, const T* tau, T* b,
                       Index ldb) {
        check.size("m", m);
        check.require(check.size("n", n) <= m, "n", "is greater than m");
        check.size("nrhs", nrhs);
        return {check.matrix("a", a, m, n, lda), check.vector("tau", tau, n), check.matrix("b", b, m, nrhs, ldb)};
    }

    WorkspaceSizes least_workspace() const { return {a.cols > 0 ? b.cols : 1}; }
    Sizes sizes() const { return Sizes::of_solve(a.rows, a.cols, b.cols); }
    BlockPlan plan(const Machine& machine) const { return qr::reflector_plan(machine, a.rows, a.cols, b.cols); }
    BlockPlan plan(const Machine& /*machine*/, const SlabPlan& slabs) const { return {slabs.panel}; }
    Streaming streaming() const { return {a.rows, a.cols, 0, 4}; }

    Cost cost(BlockPlan /*plan*/) const {
        const auto [m, n, nrhs] = as_reals(a.rows, a.cols, b.cols);
        return cost_of_given_reflectors(m, n) + cost_of_reflections(m, n, nrhs) + Cost::of_flops(n * n * nrhs);
    }

    int on_host(const host::Lapack& lapack) const { return host::path::geqrs(lapack, a, tau, b); }
};

template <Scalar T>
struct Orgqr {
    static constexpr const Symbol& symbol = symbols::orgqr;

    Index reflectors;
    Operand<T> a;
    const T* tau;

    static Orgqr parse(Arguments& check, Index m, Index n, Index k, T* a, Index lda, const T* tau) {
        check.size("m", m);
        check.require(check.size("n", n) <= m, "n", "is greater than m");
        check.require(check.size("k", k) <= n, "k", "is greater than n");
        return {k, check.matrix("a", a, m, n, lda), check.vector("tau", tau, k)};
    }

    WorkspaceSizes least_workspace() const { return {a.cols}; }
    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.cols); }
    BlockPlan plan(const Machine& machine) const { return qr::reflector_plan(machine, a.rows, a.cols, a.cols); }

    Cost cost(BlockPlan /*plan*/) const {
        const auto [m, n, k] = as_reals(a.rows, a.cols, reflectors);
        return Cost::of_flops(k * (4 * m * n - 2 * (m + n) * k + 4 * k * k / 3), tuning::host_qr_efficiency) +
               Cost::of_copies(2 * m * n) + Cost::of_substitution(n);
    }

    int on_host(const host::Lapack& lapack) const { return host::path::orgqr(lapack, a, reflectors, tau); }
};

template <Scalar T>
struct Ormqr {
    static constexpr const Symbol& symbol = symbols::ormqr;

    Side side;
    Op op;
    Operand<const T> a;
    const T* tau;
    Operand<T> c;

    static Ormqr parse(Arguments& check, char side, char trans, Index m, Index n, Index k, const T* a, Index lda,
                       const T* tau, T* c, Index ldc) {
        const Side from = check.side(side);
        const Op op = check.adjoint_or_none<T>(trans);
        const Index order = from == Side::left ? m : n;
        check.size("m", m);
        check.size("n", n);
        check.require(check.size("k", k) <= order, "k", "is greater than the order of Q");
        return {from, op, check.matrix("a", a, order, k, lda), check.vector("tau", tau, k),
                check.matrix("c", c, m, n, ldc)};
    }

    // The columns, or from the right the rows, that Q acts on.
    Index vectors() const { return side == Side::left ? c.cols : c.rows; }

    WorkspaceSizes least_workspace() const { return {vectors()}; }
    Sizes sizes() const { return Sizes::of_solve(a.rows, a.cols, vectors()); }
    BlockPlan plan(const Machine& machine) const { return qr::reflector_plan(machine, a.rows, a.cols, vectors()); }

    Cost cost(BlockPlan /*plan*/) const {
        const auto [m, k, count] = as_reals(a.rows, a.cols, vectors());
        return cost_of_given_reflectors(m, k) + cost_of_reflections(m, k, count);
    }

    int on_host(const host::Lapack& lapack) const { return host::path::ormqr(lapack, side, op, a, tau, c); }
};

// It factors A or its adjoint, whichever is tall.
template <Scalar T>
struct Gels {
    static constexpr const Symbol& symbol = symbols::gels;

    Op op;
    Operand<T> a;
    Operand<T> b;

    static Gels parse(Arguments& check, char trans, Index m, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb) {
        const Op op = check.adjoint_or_none<T>(trans);
        check.size("m", m);
        check.size("n", n);
        check.size("nrhs", nrhs);
        return {op, check.matrix("a", a, m, n, lda), check.matrix("b", b, std::max(m, n), nrhs, ldb)};
    }

    Index rank() const { return std::min(a.rows, a.cols); }

    WorkspaceSizes least_workspace() const { return {rank() + std::max(rank(), b.cols)}; }
    Sizes sizes() const { return {a.rows, a.cols, b.cols, rank(), b.storage().empty()}; }  // an empty A gives X = 0
    qr::GelsPlan plan(const Machine& machine) const {
        return {qr::plan(machine, b.rows, rank(), machine.prefers_gpu_panels())};
    }
    qr::Plan plan(const Machine& machine, const SlabPlan& slabs) const {
        return qr::plan(machine, b.rows, rank(), machine.prefers_gpu_panels(), slabs);
    }
    Streaming streaming() const { return streaming_of_qr(b.rows, rank()); }

    Cost cost(const qr::Plan& plan) const {
        const auto [m, k, nrhs] = as_reals(b.rows, rank(), b.cols);
        return cost_of_qr(b.rows, rank(), plan) + cost_of_reflections(m, k, nrhs) + Cost::of_flops(k * k * nrhs);
    }

    int on_host(const host::Lapack& lapack) const { return host::path::gels(lapack, op, a, b); }
};

}  // namespace tandem::routines
