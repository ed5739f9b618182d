#pragma once

#include "host/row_major.hpp"
#include "routines/description.hpp"

namespace tandem::routines {

template <Scalar T>
struct Trtri {
    static constexpr const Symbol& symbol = symbols::trtri;

    Part triangle;
    Diagonal diagonal;
    Operand<T> a;

    static Trtri parse(Arguments& check, char uplo, char diag, Index n, T* a, Index lda) {
        const Part triangle = check.triangle(uplo);
        const Diagonal diagonal = check.diagonal(diag);
        check.size("n", n);
        return {triangle, diagonal, check.matrix("a", a, n, n, lda, triangle, diagonal)};
    }

    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.rows); }
    BlockPlan plan(const Machine& machine) const { return plan_blocks(machine, a.rows, tuning::inverse_block); }

    Cost cost(BlockPlan /*plan*/) const {
        const auto [n] = as_reals(a.rows);
        return Cost::of_flops(n * n * n / 3) + Cost::of_copies(n * n) + Cost::of_substitution(n);
    }

    int on_host(const host::Lapack& lapack) const {
        if (const int zero = diagonal == Diagonal::stored ? first_zero_on_diagonal(a) : 0) return zero;
        const host::ColumnMajor matrix(a, triangle);
        const int info = lapack.call_for_info<T>(symbol, triangle, diagonal, a.rows, matrix.data(), matrix.ld());
        matrix.write_back(triangle);
        return info;
    }
};

template <Scalar T>
struct Trtrs {
    static constexpr const Symbol& symbol = symbols::trtrs;

    Part triangle;
    Op op;
    Diagonal diagonal;
    Operand<const T> a;
    Operand<T> b;

    static Trtrs parse(Arguments& check, char uplo, char trans, char diag, Index n, Index nrhs, const T* a, Index lda,
                       T* b, Index ldb) {
        const Part triangle = check.triangle(uplo);
        const Op op = check.op(trans);
        const Diagonal diagonal = check.diagonal(diag);
        check.size("n", n);
        check.size("nrhs", nrhs);
        return {triangle, op, diagonal, check.matrix("a", a, n, n, lda, triangle, diagonal),
                check.matrix("b", b, n, nrhs, ldb)};
    }

    // Without right-hand sides it still looks for a zero on the diagonal.
    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.rows, b.cols); }
    NoPlan plan(const Machine& /*machine*/) const { return {}; }

    Cost cost(NoPlan /*plan*/) const {
        const auto [n, nrhs] = as_reals(a.rows, b.cols);
        return Cost::of_flops(n * n * nrhs) + Cost::of_copies(n * (n / 2 + 2 * nrhs)) + Cost::of_substitution(n);
    }

    int on_host(const host::Lapack& lapack) const {
        if (const int zero = diagonal == Diagonal::stored ? first_zero_on_diagonal(a) : 0) return zero;
        host::solve_triangular(lapack, triangle, op, diagonal, a, b);
        return 0;
    }
};

}  // namespace tandem::routines
