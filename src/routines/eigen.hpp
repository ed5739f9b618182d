#pragma once

#include "core/eigenproblem.hpp"
#include "device/eigenvector_sign.hpp"
#include "drivers/eigen/plan.hpp"
#include "host/eigen.hpp"
#include "routines/description.hpp"
#include "routines/eigenvector_order.hpp"

namespace tandem::routines {

// Of the reduction to tridiagonal form, with the triangle's way to the device.
inline Cost cost_of_tridiagonal_reduction(double n, bool gpu_panels) {
    const double column_seconds =
        gpu_panels ? tuning::gpu_tridiagonal_column_seconds : tuning::cpu_tridiagonal_column_seconds;
    return Cost::of_flops(4 * n * n * n / 3, tuning::host_tridiagonal_efficiency) + Cost::of_copies(n * n / 2) +
           Cost::of_latency(column_seconds * n);
}

// What the Hermitian eigenvalue routines share. Their argument lists are made of the same runs.
template <Scalar T>
struct HermitianRoutine : Eigenproblem<T> {
    using R = Real<T>;

    std::int32_t* found = nullptr;
    host::EigenIndices index_array;
    bool wide_integers = false;  // in that array, once it has been written

    Index n() const { return this->a.rows; }
    bool is_generalized() const { return this->pencil != Pencil::standard; }

    WorkspaceSizes least_workspace() const { return host::least_workspace<T>(this->method, this->vectors, n()); }
    Sizes sizes() const { return Sizes::of_factorization(n(), n()); }
    eigen::Plan plan(const Machine& machine) const { return eigen::plan(machine, n(), this->vectors); }

    // A selection by value is taken to find every eigenvalue.
    Cost cost(const eigen::Plan& plan) const {
        const auto [n, k] = as_reals(this->a.rows, this->vectors ? this->indices.size() : 0);
        const Cost reduction = cost_of_tridiagonal_reduction(n, plan.gpu_panels);
        const Cost tridiagonal =
            Cost{.host_seconds = tuning::host_tridiagonal_element_seconds * n * n} + Cost::of_flops(4 * n * n * k / 3);
        const Cost transforming_back =
            Cost::of_flops(2 * n * n * k, tuning::host_qr_efficiency) + Cost::of_copies(2 * n * k);
        const Cost undoing_chase{.device_flops = plan.two_stages ? 2 * n * n * k : 0};
        const Cost of_pencil = Cost::of_flops(n * n * (4 * n / 3 + k)) + Cost::of_copies(n * n);
        return reduction + tridiagonal + undoing_chase + transforming_back + (is_generalized() ? of_pencil : Cost{});
    }

    int on_host(const host::Lapack& lapack) const {
        return report(host::solve_eigenproblem(lapack, *this, index_array));
    }
    void on_empty() const { report({}); }

    void imitate_device() const {
        if (!this->vectors) return;
        const Operand<T> result = this->vectors_replace_a() ? this->a : this->z;
        const Index count = this->selects() ? *found : n();
        order_ties(this->values, count, result, [&](Index i, Index j) {
            if (this->method != EigenMethod::relatively_robust || index_array.size == 0) return;
            const Index words = wide_integers ? 4 : 2;  // of a vector's two ends in isuppz
            std::int32_t* const ends = index_array.data;
            std::swap_ranges(ends + i * words, ends + (i + 1) * words, ends + j * words);
        });
        choose_signs(result({0, n()}, {0, count}), real_row(this->triangle, n()));
    }

    // Tells the caller how many eigenvalues a selection has found, and returns info.
    int report(const EigenOutcome& outcome) const {
        if (this->selects()) *found = static_cast<std::int32_t>(outcome.found);
        return outcome.info;
    }

    // The same after the device has solved it. Every vector is said to span all rows, and none to have failed.
    int report_from_device(const EigenOutcome& outcome) const {
        const auto [array, size] = outcome.info == 0 ? index_array : host::EigenIndices{};
        if (this->method == EigenMethod::bisection) {
            std::fill_n(array, std::min(size, outcome.found), 0);
        } else {
            for (Index i = 0; i < size; ++i) array[i] = i % 2 == 0 ? 1 : static_cast<std::int32_t>(n());
        }
        return report(outcome);
    }

protected:
    // `range` counts only for a routine that selects.
    void parse_options(Arguments& check, char jobz, char range, char uplo, Index n) {
        this->vectors = check.option("jobz", jobz, "NV") == 'V';
        if (this->selects()) this->wanted = static_cast<Wanted>(check.option("range", range, "AVI"));
        this->triangle = check.triangle(uplo);
        this->indices = {0, check.size("n", n)};
    }

    void parse_matrix(Arguments& check, char jobz, char range, char uplo, Index n, T* matrix, Index lda) {
        parse_options(check, jobz, range, uplo, n);
        this->a = check.matrix("a", matrix, n, n, lda, this->triangle);
    }

    void parse_b(Arguments& check, T* matrix, Index ldb) {
        this->b = check.matrix("b", matrix, n(), n(), ldb, this->triangle);
    }

    void parse_selection(Arguments& check, R vl, R vu, Index il, Index iu, R tolerance) {
        const bool by_value = this->wanted == Wanted::by_value;
        const bool by_index = this->wanted == Wanted::by_index;
        check.scalar(vl, by_value);
        const bool needs_interval = by_value && n() > 0 && !check.convention().is_query;
        check.require(!(check.scalar(vu, by_value) <= vl && needs_interval), "vu", "is not greater than vl");
        check.integer(il);
        check.require(!by_index || (il >= 1 && il <= std::max<Index>(n(), 1)), "il", "lies outside 1 to n");
        check.integer(iu);
        check.require(!by_index || (iu >= std::min(n(), il) && iu <= n()), "iu", "lies outside il to n");
        this->abstol = check.scalar(tolerance, true);
        if (by_value) std::tie(this->low, this->high) = std::pair(vl, vu);
        if (by_index) this->indices = {il - 1, iu};
    }

    void parse_values_and_z(Arguments& check, R* w, T* matrix, Index ldz) {
        this->values = check.vector("w", w, n());
        this->z =
            check.output_matrix("z", matrix, this->vectors ? n() : 0, this->vectors ? this->indices.size() : 0, ldz);
    }

    // `array` is isuppz or ifail. LAPACK writes isuppz only for a whole spectrum, and callers size it accordingly.
    void parse_outputs(Arguments& check, std::int32_t* m, R* w, T* matrix, Index ldz, std::int32_t* array) {
        const bool whole = this->wanted != Wanted::by_value && this->indices.size() == n();
        const bool support = this->method == EigenMethod::relatively_robust;
        found = check.output_integers("m", m, 1);
        parse_values_and_z(check, w, matrix, ldz);
        wide_integers = check.convention().wide_integers;
        index_array.size = support ? (whole ? 2 * this->z.rows : 0) : this->z.rows;
        index_array.data = check.output_integers(support ? "isuppz" : "ifail", array, index_array.size);
    }
};

template <Scalar T, const Symbol& name, EigenMethod how>
struct AllEigenpairs : HermitianRoutine<T> {
    static constexpr const Symbol& symbol = name;

    static AllEigenpairs parse(Arguments& check, char jobz, char uplo, Index n, T* a, Index lda, Real<T>* w) {
        AllEigenpairs routine;
        routine.method = how;
        routine.parse_matrix(check, jobz, 'A', uplo, n, a, lda);
        routine.values = check.vector("w", w, n);
        return routine;
    }
};

template <Scalar T, const Symbol& name, EigenMethod how>
struct AllGeneralizedEigenpairs : HermitianRoutine<T> {
    static constexpr const Symbol& symbol = name;

    static AllGeneralizedEigenpairs parse(Arguments& check, Index itype, char jobz, char uplo, Index n, T* a, Index lda,
                                          T* b, Index ldb, Real<T>* w) {
        AllGeneralizedEigenpairs routine;
        routine.method = how;
        routine.pencil = check.pencil(itype);
        routine.parse_matrix(check, jobz, 'A', uplo, n, a, lda);
        routine.parse_b(check, b, ldb);
        routine.values = check.vector("w", w, n);
        return routine;
    }
};

template <Scalar T, const Symbol& name, EigenMethod how>
struct SelectedEigenpairs : HermitianRoutine<T> {
    static constexpr const Symbol& symbol = name;

    static SelectedEigenpairs parse(Arguments& check, char jobz, char range, char uplo, Index n, T* a, Index lda,
                                    Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol, std::int32_t* m,
                                    Real<T>* w, T* z, Index ldz, std::int32_t* isuppz_or_ifail) {
        SelectedEigenpairs routine;
        routine.method = how;
        routine.parse_matrix(check, jobz, range, uplo, n, a, lda);
        routine.parse_selection(check, vl, vu, il, iu, abstol);
        routine.parse_outputs(check, m, w, z, ldz, isuppz_or_ifail);
        return routine;
    }
};

template <Scalar T>
struct Hegvx : HermitianRoutine<T> {
    static constexpr const Symbol& symbol = symbols::hegvx;

    static Hegvx parse(Arguments& check, Index itype, char jobz, char range, char uplo, Index n, T* a, Index lda, T* b,
                       Index ldb, Real<T> vl, Real<T> vu, Index il, Index iu, Real<T> abstol, std::int32_t* m,
                       Real<T>* w, T* z, Index ldz, std::int32_t* ifail) {
        Hegvx routine;
        routine.method = EigenMethod::bisection;
        routine.pencil = check.pencil(itype);
        routine.parse_matrix(check, jobz, range, uplo, n, a, lda);
        routine.parse_b(check, b, ldb);
        routine.parse_selection(check, vl, vu, il, iu, abstol);
        routine.parse_outputs(check, m, w, z, ldz, ifail);
        return routine;
    }

    // Unlike syevx, it makes no exception for n = 1.
    WorkspaceSizes least_workspace() const { return {(is_complex<T> ? 2 : 8) * this->n()}; }
};

template <Scalar T>
using Heevd = AllEigenpairs<T, symbols::heevd, EigenMethod::divide_and_conquer>;
template <Scalar T>
using Heev = AllEigenpairs<T, symbols::heev, EigenMethod::qr_iteration>;
template <Scalar T>
using Heevr = SelectedEigenpairs<T, symbols::heevr, EigenMethod::relatively_robust>;
template <Scalar T>
using Heevx = SelectedEigenpairs<T, symbols::heevx, EigenMethod::bisection>;
template <Scalar T>
using Hegvd = AllGeneralizedEigenpairs<T, symbols::hegvd, EigenMethod::divide_and_conquer>;
template <Scalar T>
using Hegv = AllGeneralizedEigenpairs<T, symbols::hegv, EigenMethod::qr_iteration>;

}  // namespace tandem::routines
