// Each description serves a symmetric routine and its Hermitian twin, which differ only in their symbols.
#pragma once

#include "core/symmetric_form.hpp"
#include "drivers/indefinite/plan.hpp"
#include "host/indefinite.hpp"
#include "routines/condition.hpp"

namespace tandem::routines {

template <Scalar T>
SymmetricForm parse_form(Arguments& check, const Symbol& symbol, char uplo) {
    return {check.triangle(uplo), symbol.form(precision_of<T>).stem.starts_with("he")};
}

// What sytrf and sysv share. sytrf has no right-hand sides.
template <Scalar T>
struct IndefiniteSystem {
    SymmetricForm form;
    Operand<T> a;
    Pivot* pivots;
    Operand<T> b = {};

    WorkspaceSizes least_workspace() const { return {1}; }
    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.rows, b.cols); }
    indefinite::Plan plan(const Machine& machine) const { return indefinite::plan(machine, a.rows); }

    Cost cost(const indefinite::Plan& plan) const {
        const auto [n, nrhs] = as_reals(a.rows, b.cols);
        const double column =
            plan.gpu_panels ? tuning::gpu_indefinite_column_seconds : tuning::cpu_indefinite_column_seconds;
        return Cost::of_flops(n * n * n / 3, tuning::host_indefinite_efficiency, plan.cpu_leaf_load(a.rows, a.rows)) +
               Cost::of_flops(2 * n * n * nrhs) + Cost::of_copies(n * (n + 2 * nrhs)) + Cost::of_latency(column * n);
    }
};

// The output of sytrf, as an input.
template <typename T>
struct IndefiniteFactors {
    SymmetricForm form;
    Operand<T> a;
    const Pivot* pivots;
    int pivots_position;  // a _gpu routine's are checked only when they have reached the host

    static IndefiniteFactors parse(Arguments& check, SymmetricForm form, Index n, T* a, Index lda, const Pivot* ipiv,
                                   bool used = true) {
        return {form, check.matrix("a", a, n, n, lda, form.triangle), check.block_pivots(ipiv, n, form, used),
                check.position()};
    }

    // For a host matrix.
    bool are_singular() const {
        for (Index i = 0; i < a.rows; ++i) {
            if (pivots[i] > 0 && a.storage()(i, i) == T{0}) return true;
        }
        return false;
    }
};

template <Scalar T, const Symbol& name>
struct FactorIndefinite : IndefiniteSystem<T> {
    static constexpr const Symbol& symbol = name;

    static FactorIndefinite parse(Arguments& check, char uplo, Index n, T* a, Index lda, Pivot* ipiv) {
        const SymmetricForm form = parse_form<T>(check, symbol, uplo);
        check.size("n", n);
        return {{form, check.matrix("a", a, n, n, lda, form.triangle), check.output_pivots(ipiv, n, n)}};
    }

    int on_host(const host::Lapack& lapack) const {
        return host::path::sytrf(lapack, symbol, this->form.triangle, this->a, this->pivots);
    }
};

template <Scalar T, const Symbol& name>
struct SolveIndefinite : IndefiniteSystem<T> {
    static constexpr const Symbol& symbol = name;

    static SolveIndefinite parse(Arguments& check, char uplo, Index n, Index nrhs, T* a, Index lda, Pivot* ipiv, T* b,
                                 Index ldb) {
        const SymmetricForm form = parse_form<T>(check, symbol, uplo);
        check.size("n", n);
        check.size("nrhs", nrhs);
        return {{form, check.matrix("a", a, n, n, lda, form.triangle), check.output_pivots(ipiv, n, n),
                 check.matrix("b", b, n, nrhs, ldb)}};
    }

    int on_host(const host::Lapack& lapack) const {
        return host::path::sysv(lapack, symbol, this->form.triangle, this->a, this->pivots, this->b);
    }
};

template <Scalar T>
struct IndefiniteSubstitution {
    IndefiniteFactors<const T> factors;
    Operand<T> b;

    Sizes sizes() const { return Sizes::of_solve(b.rows, b.rows, b.cols); }
    BlockPlan plan(const Machine& machine) const { return indefinite::plan_solve(machine, b.rows); }

    Cost cost(BlockPlan /*plan*/) const {
        const auto [n, nrhs] = as_reals(b.rows, b.cols);
        return Cost::of_flops(2 * n * n * nrhs, tuning::host_level2_efficiency) +
               Cost::of_copies(n * (n / 2 + 2 * nrhs)) + Cost::of_substitution(n);
    }
};

template <Scalar T, const Symbol& name>
struct SubstituteIndefinite : IndefiniteSubstitution<T> {
    static constexpr const Symbol& symbol = name;

    static SubstituteIndefinite parse(Arguments& check, char uplo, Index n, Index nrhs, const T* a, Index lda,
                                      const Pivot* ipiv, T* b, Index ldb) {
        const SymmetricForm form = parse_form<T>(check, symbol, uplo);
        check.size("n", n);
        check.size("nrhs", nrhs);
        return {{IndefiniteFactors<const T>::parse(check, form, n, a, lda, ipiv, nrhs > 0),
                 check.matrix("b", b, n, nrhs, ldb)}};
    }

    int on_host(const host::Lapack& lapack) const {
        const auto& f = this->factors;
        return host::path::sytrs(lapack, symbol, f.form.triangle, f.a, f.pivots, this->b);
    }
};

template <Scalar T>
struct IndefiniteInverse {
    IndefiniteFactors<T> factors;

    Sizes sizes() const { return Sizes::of_factorization(factors.a.rows, factors.a.rows); }
    BlockPlan plan(const Machine& machine) const { return indefinite::plan_solve(machine, factors.a.rows); }

    Cost cost(BlockPlan /*plan*/) const {
        const auto [n] = as_reals(factors.a.rows);
        return Cost::of_flops(2 * n * n * n / 3, tuning::host_level2_efficiency) + Cost::of_copies(n * n) +
               Cost::of_substitution(n);
    }

    bool ends_early() const { return factors.are_singular(); }
};

template <Scalar T, const Symbol& name>
struct InvertIndefinite : IndefiniteInverse<T> {
    static constexpr const Symbol& symbol = name;

    static InvertIndefinite parse(Arguments& check, char uplo, Index n, T* a, Index lda, const Pivot* ipiv) {
        const SymmetricForm form = parse_form<T>(check, symbol, uplo);
        check.size("n", n);
        return {{IndefiniteFactors<T>::parse(check, form, n, a, lda, ipiv)}};
    }

    int on_host(const host::Lapack& lapack) const {
        const auto& f = this->factors;
        return host::path::sytri(lapack, symbol, f.form.triangle, f.a, f.pivots);
    }
};

template <Scalar T>
struct IndefiniteCondition {
    IndefiniteFactors<const T> factors;
    Real<T> norm;
    Real<T>* rcond;

    Sizes sizes() const { return Sizes::of_factorization(factors.a.rows, factors.a.rows); }
    BlockPlan plan(const Machine& machine) const { return indefinite::plan_solve(machine, factors.a.rows); }
    void on_empty() const { *rcond = 1; }

    // Each solve also rebuilds L.
    Cost cost(BlockPlan /*plan*/) const {
        const auto [n] = as_reals(factors.a.rows);
        return cost_of_estimate<T>(n, 1, 2) + Cost::of_substitution(tuning::usual_estimate_solves * n);
    }

    bool ends_early() const { return norm == 0 || factors.are_singular(); }
};

template <Scalar T, const Symbol& name>
struct EstimateIndefinite : IndefiniteCondition<T> {
    static constexpr const Symbol& symbol = name;

    static EstimateIndefinite parse(Arguments& check, char uplo, Index n, const T* a, Index lda, const Pivot* ipiv,
                                    Real<T> anorm, Real<T>* rcond) {
        const SymmetricForm form = parse_form<T>(check, symbol, uplo);
        check.size("n", n);
        const auto factors = IndefiniteFactors<const T>::parse(check, form, n, a, lda, ipiv, anorm != 0);
        check.require(!(check.scalar(anorm, true) < 0), "anorm", "is negative");
        return {{factors, anorm, check.result("rcond", rcond)}};
    }

    int on_host(const host::Lapack& lapack) const {
        const auto& f = this->factors;
        return host::path::sycon(lapack, symbol, f.form.triangle, f.a, f.pivots, this->norm, this->rcond);
    }
};

// clang-format off
template <Scalar T> using Sytrf = FactorIndefinite<T, symbols::sytrf>;
template <Scalar T> using Hetrf = FactorIndefinite<T, symbols::hetrf>;
template <Scalar T> using Sytrs = SubstituteIndefinite<T, symbols::sytrs>;
template <Scalar T> using Hetrs = SubstituteIndefinite<T, symbols::hetrs>;
template <Scalar T> using Sysv = SolveIndefinite<T, symbols::sysv>;
template <Scalar T> using Hesv = SolveIndefinite<T, symbols::hesv>;
template <Scalar T> using Sytri = InvertIndefinite<T, symbols::sytri>;
template <Scalar T> using Hetri = InvertIndefinite<T, symbols::hetri>;
template <Scalar T> using Sycon = EstimateIndefinite<T, symbols::sycon>;
template <Scalar T> using Hecon = EstimateIndefinite<T, symbols::hecon>;
// clang-format on

}  // namespace tandem::routines
