#pragma once

#include "core/fingerprint.hpp"
#include "drivers/nonsymmetric/plan.hpp"
#include "host/nonsymmetric.hpp"
#include "routines/description.hpp"

namespace tandem::routines {

// Of a matrix of order n, of which k rows and columns are active. So are the next two.
inline Cost cost_of_hessenberg_reduction(double n, double k, bool gpu_panels) {
    const double column_seconds =
        gpu_panels ? tuning::gpu_hessenberg_column_seconds : tuning::cpu_hessenberg_column_seconds;
    return Cost::of_flops(2 * n * k * k + 4 * k * k * k / 3, tuning::host_hessenberg_efficiency) +
           Cost::of_latency(column_seconds * k);
}

inline Cost cost_of_hessenberg_q(double k) {
    return Cost::of_flops(4 * k * k * k / 3, tuning::host_qr_efficiency) + Cost::of_substitution(k);
}

// Progress is counted as if T always came with Z.
template <Scalar T>
Cost cost_of_qr_iteration(double k, bool wants_t, bool wants_z) {
    constexpr double order_for_full_windows = 590;  // below it, LAPACK's windows shrink with the matrix
    const double rows = is_complex<T> ? 2 * k : k;
    const double updates = (wants_t ? 8 : 0) + (wants_z ? 8 : 0);
    Cost cost = Cost::of_flops((14 + updates) * k * k * k / 3, tuning::host_schur_efficiency);
    cost.flops = (wants_t ? 30 : 14) * k * k * k / 3;
    cost.host_seconds = tuning::host_schur_row_seconds * rows * std::min(k / order_for_full_windows, 1.0);
    cost.latency_seconds = tuning::schur_row_seconds * rows;
    return cost;
}

// The vectors of one side. The host substitutes in level 2, as it does half of its reduction.
inline Cost cost_of_schur_eigenvectors(double n, BlockPlan plan, bool times_z) {
    return Cost::of_flops(n * n * n / 3, tuning::host_hessenberg_efficiency) + Cost::of_flops(times_z ? n * n * n : 0) +
           Cost::of_latency(tuning::leaf_seconds * n / static_cast<double>(plan.block)) + Cost::of_copies(n * n);
}

// From sending A to its Schur form, or to its eigenvalues.
template <Scalar T>
Cost cost_of_schur_form(double n, const nonsymmetric::Plan& plan, bool wants_t, bool wants_z) {
    return Cost::of_copies(n * n) + cost_of_hessenberg_reduction(n, n, plan.gpu_panels) +
           cost_of_hessenberg_q(wants_z ? n : 0) + cost_of_qr_iteration<T>(n, wants_t, wants_z);
}

// The two paths give the eigenvalues in different orders, so every job on a matrix goes where the cheapest one does.
template <Scalar T>
Cost cost_of_eigenvalues(Operand<T> a, const nonsymmetric::Plan& plan) {
    return cost_of_schur_form<T>(static_cast<double>(a.rows), plan, false, false);
}

// Balancing then leaves the host nothing to reduce. The first nonzero on the other side ends the search.
template <Scalar T>
bool is_triangular(Operand<T> a, Part triangle) {
    const HostMatrix<T> stored = a.storage();
    const bool zeros_are_below = (triangle == Part::upper) != a.row_major();
    for (Index j = 0; j < stored.cols; ++j) {
        const Range rows = zeros_are_below ? Range{j + 1, stored.rows} : Range{0, j};
        const T* const column = stored.column(j).data;
        if (std::any_of(column + rows.begin, column + rows.end, [](T x) { return x != T{0}; })) return false;
    }
    return true;
}

template <Scalar T>
bool is_triangular(Operand<T> a) {
    return is_triangular(a, Part::upper) || is_triangular(a, Part::lower);
}

// A description whose `parse` takes the eigenvalues as the pack W: one complex array, or two real ones.
template <template <Scalar, typename...> class Routine, Scalar T>
using WithEigenvalues = std::conditional_t<is_complex<T>, Routine<T, T>, Routine<T, T, T>>;

template <Scalar T>
EigenvalueArrays<T> check_eigenvalues(Arguments& check, Index n, T* w) {
    return {check.vector("w", w, n)};
}

template <Scalar T>
EigenvalueArrays<T> check_eigenvalues(Arguments& check, Index n, T* wr, T* wi) {
    return {check.vector("wr", wr, n), check.vector("wi", wi, n)};
}

template <std::floating_point R>
BalanceOutputs<R> check_balancing(Arguments& check, Index n, std::int32_t* ilo, std::int32_t* ihi, R* scale) {
    return {check.output_integers("ilo", ilo, 1), check.output_integers("ihi", ihi, 1),
            check.vector("scale", scale, n)};
}

inline bool check_job(Arguments& check, const char* name, char job) { return check.option(name, job, "NV") == 'V'; }

template <Scalar T>
Operand<T> check_vectors(Arguments& check, const char* name, bool is_wanted, T* data, Index n, Index ld) {
    return check.output_matrix(name, data, is_wanted ? n : 0, is_wanted ? n : 0, ld);
}

// What geev and geevx share.
template <Scalar T>
struct GeevRoutine : GeevProblem<T> {
    WorkspaceSizes least_workspace() const { return host::least_workspace<T>(*this); }
    Sizes sizes() const { return Sizes::of_factorization(this->a.rows, this->a.rows); }
    nonsymmetric::Plan plan(const Machine& machine) const { return nonsymmetric::plan(machine, this->a.rows); }

    Cost cost(const nonsymmetric::Plan& plan) const {
        const auto [n] = as_reals(this->a.rows);
        const bool any_vectors = this->sides() > 0;
        Cost sum = cost_of_schur_form<T>(n, plan, any_vectors, any_vectors);
        for (Index side = 0; side < this->sides(); ++side)
            sum = sum + cost_of_schur_eigenvectors(n, plan.substitution, true);
        return sum + Cost::of_copies(this->is_expert && any_vectors ? n * n : 0);
    }

    Cost deciding_cost(const nonsymmetric::Plan& plan) const { return cost_of_eigenvalues(this->a, plan); }

    // LAPACKs order a lower triangle's eigenvalues in different ways, so its vectors must come from the host too.
    bool ends_early() const {
        return is_triangular(this->a, Part::upper) ? this->sides() == 0 : is_triangular(this->a, Part::lower);
    }

    std::uint64_t fingerprint() const { return fingerprint_of(this->a); }
    int on_host(const host::Lapack& lapack) const { return host::path::geev<T>(lapack, *this); }

protected:
    // The arguments from n to ldvr.
    static GeevProblem<T> parse_arrays(Arguments& check, bool wants_left, bool wants_right, Index n, T* a, Index lda,
                                       T* vl, Index ldvl, T* vr, Index ldvr, auto*... w) {
        check.size("n", n);
        return {check.matrix("a", a, n, n, lda), check_eigenvalues(check, n, w...),
                check_vectors(check, "vl", wants_left, vl, n, ldvl),
                check_vectors(check, "vr", wants_right, vr, n, ldvr)};
    }
};

template <Scalar T, typename... W>
struct PlainGeev : GeevRoutine<T> {
    static constexpr const Symbol& symbol = symbols::geev;

    static PlainGeev parse(Arguments& check, char jobvl, char jobvr, Index n, T* a, Index lda, W*... w, T* vl,
                           Index ldvl, T* vr, Index ldvr) {
        const bool left = check_job(check, "jobvl", jobvl);
        const bool right = check_job(check, "jobvr", jobvr);
        return {{GeevRoutine<T>::parse_arrays(check, left, right, n, a, lda, vl, ldvl, vr, ldvr, w...)}};
    }
};

template <Scalar T, typename... W>
struct ExpertGeev : GeevRoutine<T> {
    using R = Real<T>;
    static constexpr const Symbol& symbol = symbols::geevx;

    static ExpertGeev parse(Arguments& check, char balanc, char jobvl, char jobvr, char sense, Index n, T* a, Index lda,
                            W*... w, T* vl, Index ldvl, T* vr, Index ldvr, std::int32_t* ilo, std::int32_t* ihi,
                            R* scale, R* abnrm, R* rconde, R* rcondv) {
        balanc = check.option("balanc", balanc, "NPSB");
        const bool left = check_job(check, "jobvl", jobvl);
        const bool right = check_job(check, "jobvr", jobvr);
        sense = check.option("sense", sense, "NEVB");
        check.require(!ConditionNumbers<R>{sense}.wants_values() || (left && right), "sense",
                      "needs the vectors of both sides");
        GeevProblem<T> problem = GeevRoutine<T>::parse_arrays(check, left, right, n, a, lda, vl, ldvl, vr, ldvr, w...);
        problem.is_expert = true;
        problem.balance = balanc;
        problem.balancing = check_balancing(check, n, ilo, ihi, scale);
        problem.norm = check.result("abnrm", abnrm);
        problem.conditions = {sense, rconde, rcondv};
        check.vector("rconde", rconde, problem.conditions.wants_values() ? n : 0);
        check.vector("rcondv", rcondv, problem.conditions.wants_vectors() ? n : 0);
        return {{problem}};
    }

    void on_empty() const {
        this->balancing.set_active({});
        *this->norm = 0;
    }
};

// What gees and geesx share.
template <Scalar T>
struct GeesRoutine : GeesProblem<T> {
    WorkspaceSizes least_workspace() const { return host::least_workspace<T>(*this); }
    Sizes sizes() const { return Sizes::of_factorization(this->a.rows, this->a.rows); }
    nonsymmetric::Plan plan(const Machine& machine) const { return nonsymmetric::plan(machine, this->a.rows); }

    Cost cost(const nonsymmetric::Plan& plan) const {
        const auto [n, k] = as_reals(this->a.rows, this->vectors.cols);
        return cost_of_schur_form<T>(n, plan, true, k > 0) + Cost::of_copies(n * n + n * k);
    }

    Cost deciding_cost(const nonsymmetric::Plan& plan) const { return cost_of_eigenvalues(this->a, plan); }
    bool ends_early() const { return is_triangular(this->a); }
    std::uint64_t fingerprint() const { return fingerprint_of(this->a); }
    int on_host(const host::Lapack& lapack) const { return host::path::gees<T>(lapack, *this); }
    void on_empty() const { *this->selected = 0; }

protected:
    // The arguments sort and select. The result is null if nothing is to be sorted.
    static SelectFunction<T> parse_sorting(Arguments& check, char sort, SelectFunction<T> select, Index n) {
        const bool sorts = check.option("sort", sort, "NS") == 'S';
        check.pointer("select", reinterpret_cast<const void*>(select), sorts ? n : 0);
        return sorts ? select : nullptr;
    }

    // The arguments from n to ldvs.
    static GeesProblem<T> parse_arrays(Arguments& check, bool wants_vectors, SelectFunction<T> select, Index n, T* a,
                                       Index lda, std::int32_t* sdim, T* vs, Index ldvs, auto*... w) {
        check.size("n", n);
        return {select, check.matrix("a", a, n, n, lda), check.output_integers("sdim", sdim, 1),
                check_eigenvalues(check, n, w...), check_vectors(check, "vs", wants_vectors, vs, n, ldvs)};
    }
};

template <Scalar T, typename... W>
struct PlainGees : GeesRoutine<T> {
    static constexpr const Symbol& symbol = symbols::gees;

    static PlainGees parse(Arguments& check, char jobvs, char sort, SelectFunction<T> select, Index n, T* a, Index lda,
                           std::int32_t* sdim, W*... w, T* vs, Index ldvs) {
        const bool vectors = check_job(check, "jobvs", jobvs);
        select = GeesRoutine<T>::parse_sorting(check, sort, select, n);
        return {{GeesRoutine<T>::parse_arrays(check, vectors, select, n, a, lda, sdim, vs, ldvs, w...)}};
    }
};

template <Scalar T, typename... W>
struct ExpertGees : GeesRoutine<T> {
    static constexpr const Symbol& symbol = symbols::geesx;

    static ExpertGees parse(Arguments& check, char jobvs, char sort, SelectFunction<T> select, char sense, Index n,
                            T* a, Index lda, std::int32_t* sdim, W*... w, T* vs, Index ldvs, Real<T>* rconde,
                            Real<T>* rcondv) {
        const bool vectors = check_job(check, "jobvs", jobvs);
        select = GeesRoutine<T>::parse_sorting(check, sort, select, n);
        sense = check.option("sense", sense, "NEVB");
        check.require(sense == 'N' || sort == 'S' || sort == 's', "sense", "must be 'N' if nothing is sorted");
        GeesProblem<T> problem = GeesRoutine<T>::parse_arrays(check, vectors, select, n, a, lda, sdim, vs, ldvs, w...);
        problem.is_expert = true;
        problem.conditions = {sense, rconde, rcondv};
        const auto check_result = [&](const char* name, Real<T>* result, bool is_wanted) {
            return is_wanted ? check.result(name, result) : check.vector(name, result, 0);
        };
        check_result("rconde", rconde, problem.conditions.wants_values());
        check_result("rcondv", rcondv, problem.conditions.wants_vectors());
        return {{problem}};
    }
};

template <Scalar T>
using Geev = WithEigenvalues<PlainGeev, T>;
template <Scalar T>
using Geevx = WithEigenvalues<ExpertGeev, T>;
template <Scalar T>
using Gees = WithEigenvalues<PlainGees, T>;
template <Scalar T>
using Geesx = WithEigenvalues<ExpertGees, T>;

}  // namespace tandem::routines
