// LQ is QR of the transpose, so each routine has the plan and the cost of its twin.
#pragma once

#include "routines/qr.hpp"

namespace tandem::routines {

template <Scalar T>
struct Gelqf {
    static constexpr const Symbol& symbol = symbols::gelqf;

    Operand<T> a;
    T* tau;

    static Gelqf parse(Arguments& check, Index m, Index n, T* a, Index lda, T* tau) {
        const auto [matrix, factors] = Geqrf<T>::parse(check, m, n, a, lda, tau);
        return {matrix, factors};
    }

    Geqrf<T> twin() const { return {a.transposed(), tau}; }

    WorkspaceSizes least_workspace() const { return twin().least_workspace(); }
    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.cols); }
    qr::Plan plan(const Machine& machine) const { return twin().plan(machine); }
    qr::Plan plan(const Machine& machine, const SlabPlan& slabs) const { return twin().plan(machine, slabs); }
    Cost cost(const qr::Plan& plan) const { return twin().cost(plan); }
    Streaming streaming() const { return twin().streaming(); }
    int on_host(const host::Lapack& lapack) const { return host::path::gelqf(lapack, a, tau); }
};

template <Scalar T>
struct Orglq {
    static constexpr const Symbol& symbol = symbols::orglq;

    Index reflectors;
    Operand<T> a;
    const T* tau;

    static Orglq parse(Arguments& check, Index m, Index n, Index k, T* a, Index lda, const T* tau) {
        check.size("m", m);
        check.require(check.size("n", n) >= m, "n", "is less than m");
        check.require(check.size("k", k) <= m, "k", "is greater than m");
        return {k, check.matrix("a", a, m, n, lda), check.vector("tau", tau, k)};
    }

    Orgqr<T> twin() const { return {reflectors, a.transposed(), tau}; }

    WorkspaceSizes least_workspace() const { return twin().least_workspace(); }
    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.cols); }
    BlockPlan plan(const Machine& machine) const { return twin().plan(machine); }
    Cost cost(BlockPlan plan) const { return twin().cost(plan); }
    int on_host(const host::Lapack& lapack) const { return host::path::orglq(lapack, a, reflectors, tau); }
};

template <Scalar T>
struct Ormlq {
    static constexpr const Symbol& symbol = symbols::ormlq;

    Side side;
    Op op;
    Operand<const T> a;
    const T* tau;
    Operand<T> c;

    static Ormlq parse(Arguments& check, char side, char trans, Index m, Index n, Index k, const T* a, Index lda,
                       const T* tau, T* c, Index ldc) {
        const Side from = check.side(side);
        const Op op = check.adjoint_or_none<T>(trans);
        const Index order = from == Side::left ? m : n;
        check.size("m", m);
        check.size("n", n);
        check.require(check.size("k", k) <= order, "k", "is greater than the order of Q");
        return {from, op, check.matrix("a", a, k, order, lda), check.vector("tau", tau, k),
                check.matrix("c", c, m, n, ldc)};
    }

    Ormqr<T> twin() const { return {side, op, a.transposed(), tau, c}; }

    WorkspaceSizes least_workspace() const { return twin().least_workspace(); }
    Sizes sizes() const { return Sizes::of_solve(a.rows, a.cols, twin().vectors()); }
    BlockPlan plan(const Machine& machine) const { return twin().plan(machine); }
    Cost cost(BlockPlan plan) const { return twin().cost(plan); }
    int on_host(const host::Lapack& lapack) const { return host::path::ormlq(lapack, side, op, a, tau, c); }
};

}  // namespace tandem::routines
