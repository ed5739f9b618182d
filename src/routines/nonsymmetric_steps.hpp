// The steps of a nonsymmetric eigenproblem, for programs that call them one by one.
#pragma once

#include "routines/nonsymmetric.hpp"

namespace tandem::routines {

// Of a host matrix: whether rows i - 1 and i are joined by an entry below the diagonal.
template <typename T>
bool joins_rows(Operand<T> h, Index i) {
    return i > 0 && i < h.rows && *h({i, i + 1}, {i - 1, i}).data != std::remove_const_t<T>{0};
}

template <Scalar T>
struct Gebal {
    static constexpr const Symbol& symbol = symbols::gebal;
    static constexpr bool lapack_refuses_nan = true;

    char job;
    Operand<T> a;
    BalanceOutputs<Real<T>> balancing;

    static Gebal parse(Arguments& check, char job, Index n, T* a, Index lda, std::int32_t* ilo, std::int32_t* ihi,
                       Real<T>* scale) {
        job = check.option("job", job, "NPSB");
        check.size("n", n);
        return {job, job == 'N' ? check.output_matrix("a", a, n, n, lda) : check.matrix("a", a, n, n, lda),
                check_balancing(check, n, ilo, ihi, scale)};
    }

    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.rows); }
    BlockPlan plan(const Machine& machine) const { return nonsymmetric::balance_plan(machine, a.rows); }

    // The host may be done after one pass, so a host matrix is never worth its copies.
    Cost cost(BlockPlan /*plan*/) const {
        const auto [n] = as_reals(a.rows);
        return Cost{.flops = 4 * n * n, .device_flops = 4 * n * n} + Cost::of_copies(2 * n * n);
    }

    int on_host(const host::Lapack& lapack) const { return host::path::gebal(lapack, job, a, balancing); }
    void on_empty() const { balancing.set_active({}); }
};

// What gehrd and orghr share. Tau is const for the second.
template <Scalar T, typename Tau>
struct HessenbergStep {
    Range active;
    Operand<T> a;
    Tau* tau;

    static HessenbergStep parse_step(Arguments& check, Index n, Index ilo, Index ihi, T* a, Index lda, Tau* tau) {
        check.size("n", n);
        return {check.active_range(ilo, ihi, n), check.matrix("a", a, n, n, lda), check.vector("tau", tau, n - 1)};
    }

    Sizes sizes() const { return Sizes::of_factorization(a.rows, a.rows); }
};

template <Scalar T>
struct Gehrd : HessenbergStep<T, T> {
    static constexpr const Symbol& symbol = symbols::gehrd;

    static Gehrd parse(Arguments& check, Index n, Index ilo, Index ihi, T* a, Index lda, T* tau) {
        return {HessenbergStep<T, T>::parse_step(check, n, ilo, ihi, a, lda, tau)};
    }

    WorkspaceSizes least_workspace() const { return {this->a.rows}; }

    nonsymmetric::HessenbergPlan plan(const Machine& machine) const {
        return nonsymmetric::hessenberg_plan(machine, this->a.rows);
    }

    Cost cost(const nonsymmetric::HessenbergPlan& plan) const {
        const auto [n, k] = as_reals(this->a.rows, this->active.size());
        return cost_of_hessenberg_reduction(n, k, plan.gpu_panels) + Cost::of_copies(2 * n * n);
    }

    int on_host(const host::Lapack& lapack) const {
        return host::path::gehrd(lapack, this->active, this->a, this->tau);
    }
};

template <Scalar T>
struct Orghr : HessenbergStep<T, const T> {
    static constexpr const Symbol& symbol = symbols::orghr;

    static Orghr parse(Arguments& check, Index n, Index ilo, Index ihi, T* a, Index lda, const T* tau) {
        return {HessenbergStep<T, const T>::parse_step(check, n, ilo, ihi, a, lda, tau)};
    }

    WorkspaceSizes least_workspace() const { return {this->active.size() - 1}; }

    BlockPlan plan(const Machine& machine) const {
        return qr::reflector_plan(machine, this->a.rows, this->a.rows, this->a.rows);
    }

    Cost cost(BlockPlan /*plan*/) const {
        const auto [n, k] = as_reals(this->a.rows, this->active.size());
        return cost_of_hessenberg_q(k) + Cost::of_copies(2 * n * n);
    }

    int on_host(const host::Lapack& lapack) const {
        return host::path::orghr(lapack, this->active, this->a, this->tau);
    }
};

template <Scalar T, typename... W>
struct HseqrRoutine : HseqrProblem<T> {
    static constexpr const Symbol& symbol = symbols::hseqr;

    static HseqrRoutine parse(Arguments& check, char job, char compz, Index n, Index ilo, Index ihi, T* h, Index ldh,
                              W*... w, T* z, Index ldz) {
        const bool wants_t = check.option("job", job, "ES") == 'S';
        const auto vectors = static_cast<SchurVectors>(check.option("compz", compz, "NIV"));
        check.size("n", n);
        return {{wants_t, vectors, check.active_range(ilo, ihi, n), check.matrix("h", h, n, n, ldh),
                 check_eigenvalues(check, n, w...),
                 vectors == SchurVectors::times_z
                     ? check.matrix("z", z, n, n, ldz)
                     : check_vectors(check, "z", vectors == SchurVectors::own, z, n, ldz)}};
    }

    WorkspaceSizes least_workspace() const { return {this->h.rows}; }
    Sizes sizes() const { return Sizes::of_factorization(this->h.rows, this->h.rows); }

    nonsymmetric::IterationPlan plan(const Machine& machine) const {
        return nonsymmetric::iteration_plan(machine, this->h.rows);
    }

    Cost cost(const nonsymmetric::IterationPlan& /*plan*/) const {
        const auto [n, k, z_cols] = as_reals(this->h.rows, this->active.size(), this->z.cols);
        return cost_of_qr_iteration<T>(k, this->wants_t, z_cols > 0) +
               Cost::of_copies((this->wants_t ? 2 : 1) * n * n + 2 * n * z_cols);
    }

    // H is a Schur form already, but for its 2 x 2 blocks.
    bool ends_early() const {
        for (Index i = this->active.begin + 2; i < this->active.end; ++i) {
            if (joins_rows(this->h, i - 1) && joins_rows(this->h, i)) return false;
        }
        return true;
    }

    int on_host(const host::Lapack& lapack) const { return host::path::hseqr<T>(lapack, *this); }
};

template <Scalar T>
using Hseqr = WithEigenvalues<HseqrRoutine, T>;

template <Scalar T>
struct Trevc : TrevcProblem<T> {
    static constexpr const Symbol& symbol = symbols::trevc;

    int position_of_t;

    static Trevc parse(Arguments& check, char side, char howmny, std::int32_t* select, Index n, const T* t, Index ldt,
                       T* vl, Index ldvl, T* vr, Index ldvr, Index mm, std::int32_t* m) {
        side = check.option("side", side, "RLB");
        const auto which = static_cast<WhichVectors>(check.option("howmny", howmny, "ABS", "AB"));
        const auto flags = check.logicals("select", select, which == WhichVectors::selected ? n : 0);
        check.size("n", n);
        const int position_of_t = check.position() + 1;
        const Operand<const T> form = check.matrix("t", t, n, n, ldt);
        const Index columns = which == WhichVectors::selected ? columns_for(flags, form) : n;
        const auto vectors = [&](const char* name, bool is_wanted, T* data, Index ld) {
            if (is_wanted && which == WhichVectors::times_z) return check.matrix(name, data, n, n, ld);
            return check.output_matrix(name, data, is_wanted ? n : 0, is_wanted ? columns : 0, ld);
        };
        const Operand<T> left = vectors("vl", side != 'R', vl, ldvl);
        const Operand<T> right = vectors("vr", side != 'L', vr, ldvr);
        check.require(check.integer(mm) >= columns, "mm", "is less than the columns that the vectors take");
        return {{side, which, flags, form, left, right, check.output_integers("m", m, 1)}, position_of_t};
    }

    Sizes sizes() const { return Sizes::of_factorization(this->t.rows, this->t.rows); }
    BlockPlan plan(const Machine& machine) const { return nonsymmetric::substitution_plan(machine, this->t.rows); }

    Cost cost(BlockPlan plan) const {
        const auto [n] = as_reals(this->t.rows);
        const bool times_z = this->which == WhichVectors::times_z;
        const Cost one_side = cost_of_schur_eigenvectors(n, plan, times_z) + Cost::of_copies(times_z ? n * n : 0);
        return Cost::of_copies(n * n) + one_side + (this->side == 'B' ? one_side : Cost{});
    }

    bool needs_host() const { return this->which == WhichVectors::selected; }
    int on_host(const host::Lapack& lapack) const { return host::path::trevc<T>(lapack, *this); }
    void on_empty() const { *this->found = 0; }

private:
    // A conjugate pair takes two, if either of them is selected.
    static Index columns_for(HostVector<std::int32_t> select, Operand<const T> t) {
        Index columns = 0;
        for (Index i = 0, size = 0; i < t.rows; i += size) {
            size = !is_complex<T> && joins_rows(t, i + 1) ? 2 : 1;
            if (select[i] != 0 || select[i + size - 1] != 0) columns += size;
        }
        return columns;
    }
};

}  // namespace tandem::routines
