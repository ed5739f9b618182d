#pragma once

#include "drivers/lu/plan.hpp"
#include "host/path.hpp"
#include "routines/description.hpp"

namespace tandem::routines {

// What getrf and gesv share. getrf has no right-hand sides.
template <Scalar T>
struct LuSystem {
    Operand<T> a;
    Pivot* pivots;
    Operand<T> b = {};

    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.cols, b.cols); }
    lu::Plan plan(const Machine& machine) const { return lu::plan(machine, a.rows, a.cols); }
    lu::Plan plan(const Machine& machine, const SlabPlan& slabs) const {
        return lu::plan(machine, a.rows, a.cols, slabs);
    }

    Cost cost(const lu::Plan& plan) const {
        const auto [m, n, nrhs] = as_reals(a.rows, a.cols, b.cols);
        return Cost::of_flops(elimination_flops(m, n), 1, plan.cpu_leaf_load(a.rows, a.cols))
                   .in_products(std::min(m, n)) +
               Cost::of_flops(2 * n * n * nrhs) + Cost::of_copies(2 * m * (n + nrhs)) +
               Cost::of_leaves(std::min(m, n), plan);
    }

    Streaming streaming() const {
        const auto [m, n] = as_reals(a.rows, a.cols);
        return {a.rows, a.cols, elimination_flops(m, n), 2};
    }
};

template <Scalar T>
struct Getrf : LuSystem<T> {
    static constexpr const Symbol& symbol = symbols::getrf;

    static Getrf parse(Arguments& check, Index m, Index n, T* a, Index lda, Pivot* ipiv) {
        check.size("m", m);
        check.size("n", n);
        return {{check.matrix("a", a, m, n, lda), check.output_pivots(ipiv, std::min(m, n), m)}};
    }

    int on_host(const host::Lapack& lapack) const { return host::path::getrf(lapack, this->a, this->pivots); }
};

template <Scalar T>
struct Gesv : LuSystem<T> {
    static constexpr const Symbol& symbol = symbols::gesv;

    static Gesv parse(Arguments& check, Index n, Index nrhs, T* a, Index lda, Pivot* ipiv, T* b, Index ldb) {
        check.size("n", n);
        check.size("nrhs", nrhs);
        return {{check.matrix("a", a, n, n, lda), check.output_pivots(ipiv, n, n), check.matrix("b", b, n, nrhs, ldb)}};
    }

    int on_host(const host::Lapack& lapack) const { return host::path::gesv(lapack, this->a, this->pivots, this->b); }
};

template <Scalar T>
struct Getrs {
    static constexpr const Symbol& symbol = symbols::getrs;

    Op op;
    Operand<const T> a;
    const Pivot* pivots;
    Operand<T> b;

    static Getrs parse(Arguments& check, char trans, Index n, Index nrhs, const T* a, Index lda, const Pivot* ipiv,
                       T* b, Index ldb) {
        const Op op = check.op(trans);
        check.size("n", n);
        check.size("nrhs", nrhs);
        return {op, check.matrix("a", a, n, n, lda), check.pivots(ipiv, n, nrhs > 0),
                check.matrix("b", b, n, nrhs, ldb)};
    }

    Sizes sizes() const { return Sizes::of_solve(a.rows, a.rows, b.cols); }
    NoPlan plan(const Machine& /*machine*/) const { return {}; }

    Cost cost(NoPlan /*plan*/) const {
        const auto [n, nrhs] = as_reals(a.rows, b.cols);
        return Cost::of_flops(2 * n * n * nrhs) + Cost::of_copies(n * (n + 2 * nrhs)) + Cost::of_substitution(n);
    }

    int on_host(const host::Lapack& lapack) const { return host::path::getrs(lapack, op, a, pivots, b); }
};

template <Scalar T>
struct Getri {
    static constexpr const Symbol& symbol = symbols::getri;

    Operand<T> a;
    const Pivot* pivots;

    static Getri parse(Arguments& check, Index n, T* a, Index lda, const Pivot* ipiv) {
        check.size("n", n);
        return {check.matrix("a", a, n, n, lda), check.pivots(ipiv, n)};
    }

    WorkspaceSizes least_workspace() const { return {a.rows}; }
    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.rows); }
    BlockPlan plan(const Machine& machine) const { return plan_blocks(machine, a.rows, tuning::inverse_block); }

    Cost cost(BlockPlan /*plan*/) const {
        const auto [n] = as_reals(a.rows);
        return Cost::of_flops(4 * n * n * n / 3) + Cost::of_copies(2 * n * n) + Cost::of_substitution(n);
    }

    int on_host(const host::Lapack& lapack) const { return host::path::getri(lapack, a, pivots); }
};

}  // namespace tandem::routines
