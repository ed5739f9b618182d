// The steps of a Hermitian eigenproblem, for programs that call them one by one.
#pragma once

#include <cmath>
#include <limits>

#include "host/eigen_steps.hpp"
#include "routines/eigen.hpp"
#include "routines/qr.hpp"

namespace tandem::routines {

// The entries beside a diagonal of order n. A reduction to tridiagonal form has as many reflectors.
constexpr Index off_diagonal_size(Index n) { return std::max<Index>(n - 1, 0); }

// What the device adds when it forms those reflectors' blocks: three products for each V^H V.
inline Cost cost_of_accurate_blocks(double n, BlockPlan plan) {
    return {.device_flops = 3 * n * n * static_cast<double>(plan.block)};
}

template <Scalar T>
struct Hegst {
    static constexpr const Symbol& symbol = symbols::hegst;

    Pencil pencil;
    Part triangle;
    Operand<T> a;
    Operand<const T> b;

    static Hegst parse(Arguments& check, Index itype, char uplo, Index n, T* a, Index lda, const T* b, Index ldb) {
        const Pencil pencil = check.pencil(itype);
        const Part triangle = check.triangle(uplo);
        check.size("n", n);
        return {pencil, triangle, check.matrix("a", a, n, n, lda, triangle), check.matrix("b", b, n, n, ldb, triangle)};
    }

    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.rows); }
    BlockPlan plan(const Machine& machine) const { return eigen::pencil_plan(machine, a.rows); }

    // For the products, the device forms both triangles, and so does twice the host's flops.
    Cost cost(const BlockPlan& /*plan*/) const {
        const auto [n] = as_reals(a.rows);
        return Cost::of_flops(n * n * n) + Cost{.device_flops = pencil == Pencil::a_minus_b ? 0 : n * n * n} +
               Cost::of_copies(3 * n * n / 2) + Cost::of_substitution(2 * n);
    }

    int on_host(const host::Lapack& lapack) const { return host::path::hegst(lapack, pencil, triangle, a, b); }
};

template <Scalar T>
struct Hetrd {
    static constexpr const Symbol& symbol = symbols::hetrd;

    Part triangle;
    Operand<T> a;
    Real<T>* d;
    Real<T>* e;
    T* tau;

    static Hetrd parse(Arguments& check, char uplo, Index n, T* a, Index lda, Real<T>* d, Real<T>* e, T* tau) {
        const Part triangle = check.triangle(uplo);
        const Index reflectors = off_diagonal_size(check.size("n", n));
        return {triangle, check.matrix("a", a, n, n, lda, triangle), check.vector("d", d, n),
                check.vector("e", e, reflectors), check.vector("tau", tau, reflectors)};
    }

    WorkspaceSizes least_workspace() const { return {1}; }
    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.rows); }
    eigen::HetrdPlan plan(const Machine& machine) const { return eigen::plan(machine, a.rows).hetrd; }

    Cost cost(const eigen::HetrdPlan& plan) const {
        const auto [n] = as_reals(a.rows);
        return cost_of_tridiagonal_reduction(n, plan.gpu_panels) + Cost::of_copies(n * n / 2);
    }

    int on_host(const host::Lapack& lapack) const { return host::path::hetrd(lapack, triangle, a, d, e, tau); }
};

template <Scalar T>
struct Stedc {
    using R = Real<T>;
    static constexpr const Symbol& symbol = symbols::stedc;

    TridiagonalVectors vectors;
    Index n;
    R* d;
    R* e;
    Operand<T> z;  // empty without vectors

    static Stedc parse(Arguments& check, char compz, Index n, R* d, R* e, T* z, Index ldz) {
        const auto vectors = static_cast<TridiagonalVectors>(check.option("compz", compz, "NIV"));
        Arguments::require_addressable("d", check.size("n", n), 1, sizeof(R));
        check.vector("d", d, n, true);
        check.vector("e", e, off_diagonal_size(n), true);
        const Index order = vectors == TridiagonalVectors::none ? 0 : n;
        return {vectors, n, d, e,
                vectors == TridiagonalVectors::times_z ? check.matrix("z", z, n, n, ldz)
                                                       : check.output_matrix("z", z, order, order, ldz)};
    }

    WorkspaceSizes least_workspace() const { return host::least_stedc_workspace<T>(vectors, n); }
    Sizes sizes() const { return Sizes::of_factorization(n, n); }
    eigen::StedcPlan plan(const Machine& machine) const { return eigen::stedc_plan(machine, n); }

    // How much will deflate is not known, so the host is granted much and the device nothing. All flops are real.
    Cost cost(const eigen::StedcPlan& /*plan*/) const {
        const auto [order, k] = as_reals(n, z.cols);
        const bool multiplies = vectors == TridiagonalVectors::times_z;
        const double real = is_complex<T> ? 0.25 : 1;
        const double merges = real * 4 * k * k * k / 3;
        const double product = multiplies ? (is_complex<T> ? 1 : 2) * k * k * k : 0;
        return {.flops = merges + product,
                .device_flops = merges + product + real * tuning::tridiagonal_element_flops * order * order,
                .host_flops = tuning::host_stedc_product_share * merges,
                .host_seconds = tuning::host_stedc_element_seconds * order * order,
                .elements_moved = (multiplies ? 2 : 1) * k * k};
    }

    // The host splits T where an entry is negligible by this test, and solves each block alone.
    bool ends_early() const {
        const auto root = [&](Index i) { return std::sqrt(std::abs(d[i])); };
        Index block = 1;
        for (Index i = 1; i < n && block * tuning::split_tridiagonal_divisor <= n; ++i)
            block = std::abs(e[i - 1]) <= std::numeric_limits<R>::epsilon() / 2 * root(i - 1) * root(i) ? 1 : block + 1;
        return block * tuning::split_tridiagonal_divisor <= n;
    }

    int on_host(const host::Lapack& lapack) const { return host::path::stedc(lapack, vectors, n, d, e, z); }

    void imitate_device() const {
        order_ties(d, z.cols, z, [](Index /*i*/, Index /*j*/) {});
        for (Index j = 0; j < z.cols; ++j) choose_sign_of_parts(column_of(z, j));
    }

private:
    // The rule for a real vector, with a complex one's real and imaginary parts as its entries.
    static void choose_sign_of_parts(HostVector<T> x) {
        using Evidence = kernels::SignEvidence<R>;
        Evidence evidence{};
        for (Index i = 0, row = 0; i < x.size; ++i) {
            evidence = evidence + Evidence::of(row++, std::real(x[i]));
            if (is_complex<T>) evidence = evidence + Evidence::of(row++, std::imag(x[i]));
        }
        if (evidence.factor(0) > 0) return;
        for (Index i = 0; i < x.size; ++i) x[i] = -x[i];
    }
};

template <Scalar T>
struct Orgtr {
    static constexpr const Symbol& symbol = symbols::orgtr;

    Part triangle;
    Operand<T> a;
    const T* tau;

    static Orgtr parse(Arguments& check, char uplo, Index n, T* a, Index lda, const T* tau) {
        const Part triangle = check.triangle(uplo);
        check.size("n", n);
        return {triangle, check.matrix("a", a, n, n, lda, triangle), check.vector("tau", tau, off_diagonal_size(n))};
    }

    // The QR whose Q takes as long to form.
    Orgqr<T> twin() const { return {a.rows, a, tau}; }

    WorkspaceSizes least_workspace() const { return {a.rows - 1}; }
    Sizes sizes() const { return twin().sizes(); }
    BlockPlan plan(const Machine& machine) const { return twin().plan(machine); }
    Cost cost(BlockPlan plan) const { return twin().cost(plan) + cost_of_accurate_blocks(as_reals(a.rows)[0], plan); }
    int on_host(const host::Lapack& lapack) const { return host::path::orgtr(lapack, triangle, a, tau); }
};

template <Scalar T>
struct Ormtr {
    static constexpr const Symbol& symbol = symbols::ormtr;

    Side side;
    Part triangle;
    Op op;
    Operand<const T> a;
    const T* tau;
    Operand<T> c;

    static Ormtr parse(Arguments& check, char side, char uplo, char trans, Index m, Index n, const T* a, Index lda,
                       const T* tau, T* c, Index ldc) {
        const Side from = check.side(side);
        const Part triangle = check.triangle(uplo);
        const Op op = check.adjoint_or_none<T>(trans);
        const Index order = from == Side::left ? m : n;
        check.size("m", m);
        check.size("n", n);
        return {from,
                triangle,
                op,
                check.matrix("a", a, order, order, lda, triangle),
                check.vector("tau", tau, off_diagonal_size(order)),
                check.matrix("c", c, m, n, ldc)};
    }

    // The QR whose Q takes as long to apply.
    Ormqr<T> twin() const { return {side, op, a({0, a.rows}, {0, off_diagonal_size(a.rows)}), tau, c}; }

    WorkspaceSizes least_workspace() const { return twin().least_workspace(); }
    Sizes sizes() const { return twin().sizes(); }
    BlockPlan plan(const Machine& machine) const { return twin().plan(machine); }
    Cost cost(BlockPlan plan) const { return twin().cost(plan) + cost_of_accurate_blocks(as_reals(a.rows)[0], plan); }
    int on_host(const host::Lapack& lapack) const { return host::path::ormtr(lapack, side, triangle, op, a, tau, c); }
};

}  // namespace tandem::routines
