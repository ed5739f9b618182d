#pragma once

#include <algorithm>
#include <cmath>

#include "host/row_major.hpp"
#include "routines/description.hpp"

namespace tandem::routines {

// Sending so many triangles of order n, and an estimate's solves, each of which makes `substitutions` with them.
template <Scalar T>
Cost cost_of_estimate(double n, double triangles, double substitutions) {
    const double passes = tuning::usual_estimate_solves * substitutions;
    const double on_host = tuning::host_estimate_byte_seconds * sizeof(T) * substitutions * n * n / 2;
    return Cost{.flops = passes * n * n, .device_flops = passes * n * n, .host_seconds = on_host} +
           Cost::of_copies(triangles * n * n / 2) + Cost::of_latency(tuning::estimate_row_seconds * substitutions * n);
}

// What the estimates share.
template <Scalar T>
struct ConditionRoutine {
    Operand<const T> a;
    Real<T>* rcond;  // in host memory

    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.rows); }
    NoPlan plan(const Machine& /*machine*/) const { return {}; }
    void on_empty() const { *rcond = 1; }

protected:
    static void check_norm(Arguments& check, Real<T> anorm) {
        check.require(!(check.scalar(anorm, true) < 0), "anorm", "is negative");
    }

    // The host then answers without a solve, or after the first.
    bool is_degenerate(Real<T> anorm) const {
        return anorm == 0 || !std::isfinite(anorm) || first_zero_on_diagonal(a) > 0;
    }

    // The arguments are those before rcond. The last array is iwork or rwork.
    int call(const host::Lapack& lapack, const Symbol& symbol, const auto&... arguments) const {
        const host::Scratch<T> work(4 * a.rows);
        const host::Scratch<Index> more(2 * a.rows);
        return lapack.call_for_info<T>(symbol, arguments..., rcond, work.data, more.data);
    }
};

constexpr char norm_letter(Op norm) { return norm == Op::none ? 'O' : 'I'; }

template <Scalar T>
struct Gecon : ConditionRoutine<T> {
    static constexpr const Symbol& symbol = symbols::gecon;

    Op norm;
    Real<T> anorm;

    static Gecon parse(Arguments& check, char norm, Index n, const T* a, Index lda, Real<T> anorm, Real<T>* rcond) {
        const Op op = check.norm(norm);
        check.size("n", n);
        const Operand<const T> factors = check.matrix("a", a, n, n, lda);
        Gecon::check_norm(check, anorm);
        return {{factors, check.result("rcond", rcond)}, op, anorm};
    }

    Cost cost(NoPlan /*plan*/) const { return cost_of_estimate<T>(static_cast<double>(this->a.rows), 2, 2); }
    bool ends_early() const { return this->is_degenerate(anorm); }

    // From 3.12 on, LAPACK refuses a norm that is not finite, and gives info = 1 beside an rcond that is not.
    int on_host(const host::Lapack& lapack) const {
        if (!std::isfinite(anorm)) {
            *this->rcond = 1 / anorm;
            return 0;
        }
        const host::ColumnMajor factors(this->a);
        return std::min(
            this->call(lapack, symbol, norm_letter(norm), this->a.rows, factors.data(), factors.ld(), anorm), 0);
    }
};

template <Scalar T>
struct Pocon : ConditionRoutine<T> {
    static constexpr const Symbol& symbol = symbols::pocon;

    Part triangle;
    Real<T> anorm;

    static Pocon parse(Arguments& check, char uplo, Index n, const T* a, Index lda, Real<T> anorm, Real<T>* rcond) {
        const Part triangle = check.triangle(uplo);
        check.size("n", n);
        const Operand<const T> factor = check.matrix("a", a, n, n, lda, triangle);
        Pocon::check_norm(check, anorm);
        return {{factor, check.result("rcond", rcond)}, triangle, anorm};
    }

    Cost cost(NoPlan /*plan*/) const { return cost_of_estimate<T>(static_cast<double>(this->a.rows), 1, 2); }
    bool ends_early() const { return this->is_degenerate(anorm); }

    int on_host(const host::Lapack& lapack) const {
        const Operand<const T> factor = this->a;
        return this->call(lapack, symbol, host::stored_triangle(triangle, factor), factor.rows, factor.data, factor.ld,
                          anorm);
    }
};

template <Scalar T>
struct Trcon : ConditionRoutine<T> {
    static constexpr const Symbol& symbol = symbols::trcon;

    Op norm;
    Part triangle;
    Diagonal diagonal;

    static Trcon parse(Arguments& check, char norm, char uplo, char diag, Index n, const T* a, Index lda,
                       Real<T>* rcond) {
        const Op op = check.norm(norm);
        const Part triangle = check.triangle(uplo);
        const Diagonal diagonal = check.diagonal(diag);
        check.size("n", n);
        const Operand<const T> matrix = check.matrix("a", a, n, n, lda, triangle, diagonal);
        return {{matrix, check.result("rcond", rcond)}, op, triangle, diagonal};
    }

    Cost cost(NoPlan /*plan*/) const { return cost_of_estimate<T>(static_cast<double>(this->a.rows), 1, 1); }
    bool ends_early() const { return diagonal == Diagonal::stored && first_zero_on_diagonal(this->a) > 0; }

    // A row-major matrix is read as its transpose, which has the other norm.
    int on_host(const host::Lapack& lapack) const {
        const Operand<const T> matrix = this->a;
        const Op stored = (norm == Op::none) == matrix.row_major() ? Op::adjoint : Op::none;
        return this->call(lapack, symbol, norm_letter(stored), host::stored_triangle(triangle, matrix), diagonal,
                          matrix.rows, matrix.data, matrix.ld);
    }
};

}  // namespace tandem::routines
