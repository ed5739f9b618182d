#pragma once

#include "core/svd_problem.hpp"
#include "device/singular_vector_sign.hpp"
#include "drivers/svd/plan.hpp"
#include "host/svd.hpp"
#include "routines/qr.hpp"

namespace tandem::routines {

// Sending A, reducing it to bidiagonal form, and finding its values. A QR comes first where that spares the host time.
inline Cost cost_of_singular_values(double m, double n, const svd::Plan& plan) {
    const double k = std::min(m, n);
    const auto reduction = [=](double rows) {
        return Cost::of_flops(4 * elimination_flops(rows, k), tuning::host_bidiagonal_efficiency);
    };
    const Cost direct = reduction(std::max(m, n));
    const Cost after_qr = Cost::of_flops(2 * elimination_flops(m, n), tuning::host_qr_efficiency) + reduction(k);
    const double column_seconds =
        plan.gpu_panels ? tuning::gpu_bidiagonal_column_seconds : tuning::cpu_bidiagonal_column_seconds;
    return (after_qr.host_flops < direct.host_flops ? after_qr : direct) + Cost::of_copies(m * n) +
           Cost::of_latency(column_seconds * k) + Cost{.host_seconds = tuning::host_bidiagonal_element_seconds * k * k};
}

// So many singular vectors of one side, where the bidiagonal matrix has order k. Only the device has a chase to undo.
inline Cost cost_of_singular_vectors(double length, double count, double k, SvdMethod method) {
    if (count == 0) return {};
    const double rotations = method == SvdMethod::qr_iteration ? tuning::host_rotation_seconds * k * k * k : 0;
    return Cost::of_flops(4 * k * k * k / 3) + Cost{.device_flops = 2 * k * k * k, .host_seconds = rotations} +
           Cost::of_flops((4 * length - 2 * k) * k * count, tuning::host_qr_efficiency) +
           Cost::of_copies(length * count);
}

// What gesdd and gesvd share.
template <Scalar T>
struct SvdRoutine : SvdProblem<T> {
    WorkspaceSizes least_workspace() const { return host::least_workspace<T>(*this); }
    Sizes sizes() const { return Sizes::of_factorization(this->a.rows, this->a.cols); }

    svd::Plan plan(const Machine& machine) const {
        const bool is_gesdd = this->method == SvdMethod::divide_and_conquer;
        return svd::plan(machine, this->a.rows, this->a.cols,
                         is_gesdd ? svd::gesdd_qr_first_aspect<T> : tuning::svd_qr_first_aspect);
    }

    Cost cost(const svd::Plan& plan) const {
        const auto [m, n, k, left, right] =
            as_reals(this->a.rows, this->a.cols, this->order(), this->left().cols, this->right().rows);
        return cost_of_singular_values(m, n, plan) + cost_of_singular_vectors(m, left, k, this->method) +
               cost_of_singular_vectors(n, right, k, this->method);
    }

    int on_host(const host::Lapack& lapack) const { return host::decompose(lapack, *this); }
    void imitate_device() const { choose_singular_signs(this->left(), this->right()); }

protected:
    // The arguments after the jobs.
    void parse_arrays(Arguments& check, Index m, Index n, T* matrix, Index lda, Real<T>* s, T* left, Index ldu,
                      T* right, Index ldvt) {
        check.size("m", m);
        check.size("n", n);
        this->a = check.matrix("a", matrix, m, n, lda);
        this->values = check.vector("s", s, this->order());

        const auto length = [](SvdJob job, Index side) { return job == SvdJob::thin || job == SvdJob::all ? side : 0; };
        const auto count = [&](SvdJob job, Index side) {
            return length(job, job == SvdJob::all ? side : this->order());
        };
        this->u = check.output_matrix("u", left, length(this->left_job, m), count(this->left_job, m), ldu);
        this->vt = check.output_matrix("vt", right, count(this->right_job, n), length(this->right_job, n), ldvt);
    }
};

template <Scalar T>
struct Gesdd : SvdRoutine<T> {
    static constexpr const Symbol& symbol = symbols::gesdd;
    static constexpr bool lapack_refuses_nan = true;

    static Gesdd parse(Arguments& check, char jobz, Index m, Index n, T* a, Index lda, Real<T>* s, T* u, Index ldu,
                       T* vt, Index ldvt) {
        Gesdd routine;
        routine.left_job = routine.right_job = static_cast<SvdJob>(check.option("jobz", jobz, "NSAO"));
        if (routine.overwrites()) (m >= n ? routine.right_job : routine.left_job) = SvdJob::thin;
        routine.parse_arrays(check, m, n, a, lda, s, u, ldu, vt, ldvt);
        return routine;
    }
};

template <Scalar T>
struct Gesvd : SvdRoutine<T> {
    static constexpr const Symbol& symbol = symbols::gesvd;

    static Gesvd parse(Arguments& check, char jobu, char jobvt, Index m, Index n, T* a, Index lda, Real<T>* s, T* u,
                       Index ldu, T* vt, Index ldvt, Real<T>* superb) {
        Gesvd routine;
        routine.method = SvdMethod::qr_iteration;
        routine.left_job = static_cast<SvdJob>(check.option("jobu", jobu, "NSAO"));
        routine.right_job = static_cast<SvdJob>(check.option("jobvt", jobvt, routine.overwrites() ? "NSA" : "NSAO"));
        routine.parse_arrays(check, m, n, a, lda, s, u, ldu, vt, ldvt);
        routine.superb = check.vector("superb", superb, superb != nullptr ? routine.order() - 1 : 0);
        return routine;
    }
};

// Without right-hand sides there are still the values and the rank to find.
template <Scalar T, const Symbol& name, SvdMethod how>
struct LeastNormFit : FitProblem<T> {
    static constexpr const Symbol& symbol = name;

    static LeastNormFit parse(Arguments& check, Index m, Index n, Index nrhs, T* a, Index lda, T* b, Index ldb,
                              Real<T>* s, Real<T> rcond, std::int32_t* rank) {
        check.size("m", m);
        check.size("n", n);
        check.size("nrhs", nrhs);
        return {{how, check.matrix("a", a, m, n, lda), check.matrix("b", b, std::max(m, n), nrhs, ldb),
                 check.vector("s", s, std::min(m, n)), check.scalar(rcond, true),
                 check.output_integers("rank", rank, 1)}};
    }

    WorkspaceSizes least_workspace() const { return host::least_workspace<T>(*this); }
    Sizes sizes() const { return Sizes::of_factorization(this->a.rows, this->a.cols, this->b.cols); }
    svd::Plan plan(const Machine& machine) const { return svd::plan(machine, this->a.rows, this->a.cols); }

    // The host's gelsd never forms the bidiagonal matrix's vectors, so that work is the device's alone.
    Cost cost(const svd::Plan& plan) const {
        const auto [m, n, k, nrhs] = as_reals(this->a.rows, this->a.cols, this->order(), this->b.cols);
        const double solver = (how == SvdMethod::qr_iteration ? 4 : 8) * k * k * k / 3 + 4 * k * k * nrhs;
        return cost_of_singular_values(m, n, plan) + Cost{.flops = solver, .device_flops = solver} +
               cost_of_singular_vectors(n, how == SvdMethod::qr_iteration ? k : 0, k, how) +
               cost_of_reflections(std::max(m, n), k, nrhs) +
               Cost::of_flops(2 * k * k * nrhs, tuning::host_qr_efficiency);
    }

    int on_host(const host::Lapack& lapack) const { return host::fit(lapack, *this); }
    void on_empty() const { *this->rank = 0; }

    void imitate_device() const requires(how == SvdMethod::qr_iteration) {
        choose_singular_signs<T>({}, this->a({0, this->order()}, {0, this->a.cols}));
    }
};

template <Scalar T>
using Gelsd = LeastNormFit<T, symbols::gelsd, SvdMethod::divide_and_conquer>;
template <Scalar T>
using Gelss = LeastNormFit<T, symbols::gelss, SvdMethod::qr_iteration>;

}  // namespace tandem::routines
