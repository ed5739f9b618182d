#pragma once

#include "drivers/cholesky/plan.hpp"
#include "host/path.hpp"
#include "routines/description.hpp"

namespace tandem::routines {

// What potrf and posv share. potrf has no right-hand sides.
template <Scalar T>
struct CholeskySystem {
    Part triangle;
    Operand<T> a;
    Operand<T> b = {};

    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.rows, b.cols); }
    cholesky::Plan plan(const Machine& machine) const { return cholesky::plan(machine, a.rows); }
    cholesky::Plan plan(const Machine& machine, const SlabPlan& slabs) const {
        return cholesky::plan(machine, a.rows, slabs);
    }
    Streaming streaming() const { return {a.rows, a.rows, std::pow(a.rows, 3) / 3, 2}; }

    Cost cost(const cholesky::Plan& plan) const {
        const auto [n, nrhs] = as_reals(a.rows, b.cols);
        return Cost::of_flops(n * n * n / 3).in_products(n) + Cost::of_flops(2 * n * n * nrhs) +
               Cost::of_copies(n * (n + 2 * nrhs)) + Cost::of_leaves(n, plan);
    }

    // potrf is often only a test of definiteness.
    bool ends_early() const { return !host::path::leading_block_is_definite<T>(triangle, a); }

    int on_host(const host::Lapack& lapack) const { return host::path::posv(lapack, triangle, a, b); }
};

template <Scalar T>
struct Potrf : CholeskySystem<T> {
    static constexpr const Symbol& symbol = symbols::potrf;

    static Potrf parse(Arguments& check, char uplo, Index n, T* a, Index lda) {
        const Part triangle = check.triangle(uplo);
        check.size("n", n);
        return {{triangle, check.matrix("a", a, n, n, lda, triangle)}};
    }
};

template <Scalar T>
struct Posv : CholeskySystem<T> {
    static constexpr const Symbol& symbol = symbols::posv;

    static Posv parse(Arguments& check, char uplo, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb) {
        const Part triangle = check.triangle(uplo);
        check.size("n", n);
        check.size("nrhs", nrhs);
        return {{triangle, check.matrix("a", a, n, n, lda, triangle), check.matrix("b", b, n, nrhs, ldb)}};
    }
};

template <Scalar T>
struct Potrs {
    static constexpr const Symbol& symbol = symbols::potrs;

    Part triangle;
    Operand<const T> a;
    Operand<T> b;

    static Potrs parse(Arguments& check, char uplo, Index n, Index nrhs, const T* a, Index lda, T* b, Index ldb) {
        const Part triangle = check.triangle(uplo);
        check.size("n", n);
        check.size("nrhs", nrhs);
        return {triangle, check.matrix("a", a, n, n, lda, triangle), check.matrix("b", b, n, nrhs, ldb)};
    }

    Sizes sizes() const { return Sizes::of_solve(a.rows, a.rows, b.cols); }
    NoPlan plan(const Machine& /*machine*/) const { return {}; }

    Cost cost(NoPlan /*plan*/) const {
        const auto [n, nrhs] = as_reals(a.rows, b.cols);
        return Cost::of_flops(2 * n * n * nrhs) + Cost::of_copies(n * (n / 2 + 2 * nrhs)) + Cost::of_substitution(n);
    }

    int on_host(const host::Lapack& lapack) const { return host::path::potrs(lapack, triangle, a, b); }
};

template <Scalar T>
struct Potri {
    static constexpr const Symbol& symbol = symbols::potri;

    Part triangle;
    Operand<T> a;

    static Potri parse(Arguments& check, char uplo, Index n, T* a, Index lda) {
        const Part triangle = check.triangle(uplo);
        check.size("n", n);
        return {triangle, check.matrix("a", a, n, n, lda, triangle)};
    }

    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.rows); }
    BlockPlan plan(const Machine& machine) const { return plan_blocks(machine, a.rows, tuning::inverse_block); }

    Cost cost(BlockPlan /*plan*/) const {
        const auto [n] = as_reals(a.rows);
        return Cost::of_flops(2 * n * n * n / 3) + Cost::of_copies(n * n) + Cost::of_substitution(n);
    }

    int on_host(const host::Lapack& lapack) const { return host::path::potri(lapack, triangle, a); }
};

}  // namespace tandem::routines
