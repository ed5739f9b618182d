// What geev and gees share: from A to its Schur form.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>

#include "drivers/common/scaling.hpp"
#include "drivers/nonsymmetric/balance.hpp"
#include "drivers/nonsymmetric/gehrd.hpp"
#include "drivers/nonsymmetric/hseqr.hpp"

namespace tandem::nonsymmetric {

// LAPACK's limits in geev: the square root of the least normal number over eps, and its reciprocal.
template <std::floating_point R>
inline constexpr Exponents safe_for_iteration{
    (std::numeric_limits<R>::min_exponent - 1) / 2 + std::numeric_limits<R>::digits - 1,
    (1 - std::numeric_limits<R>::min_exponent) / 2 - std::numeric_limits<R>::digits + 1};

// The answer to a matrix that is not finite. Returns LAPACK's info for no converged eigenvalue.
template <std::floating_point R>
int fill_with_nan(HostVector<std::complex<R>> values) {
    constexpr R nan = std::numeric_limits<R>::quiet_NaN();
    std::fill_n(values.data, values.size, std::complex(nan, nan));
    return static_cast<int>(values.size);
}

// For condition numbers: the Schur form of the balanced matrix times `factor`, in host memory.
template <Scalar T>
struct SchurCopy {
    HostMatrix<T> t;
    HostMatrix<T> left = {};  // geev also gives T's own eigenvectors, if there is room for them
    HostMatrix<T> right = {};
    Real<T> factor = 1;
    Index selected = 0;  // gees has so many at the top
};

template <Scalar T>
class Solver {
    using R = Real<T>;

public:
    // A spare square is for the time after the Schur form is found. Until then it holds the workspace.
    Solver(Context& context, const Plan& plan, Balance job, Index n, bool forms_z, bool has_spare = false)
        : context_(context),
          magnitude_(context, n),
          balancing_(context, plan.balance, job, n),
          tau_(context.workspace.device_vector<T>(n - 1)),
          diagonals_(context, n) {
        Workspace& workspace = context.workspace;
        const auto later_stages = [&] {
            workspace.overlay([&] { spare_ = workspace.device_matrix<T>(n, has_spare ? n : 0); },
                              [&] { iteration_.emplace(context, plan.iteration, n); });
        };
        workspace.overlay(later_stages, [&] {
            reduction_.emplace(context, plan, n);
            if (forms_z) q_.emplace(context, plan.q, n);
        });
    }

    // Scales and balances A. Returns false, and leaves A alone, if an entry is not finite.
    bool prepare(DeviceMatrix<T> a) {
        const R largest = magnitude_.of(a);
        if (!std::isfinite(largest)) {
            context_.prefer_host("not-finite");
            return false;
        }
        factor_ = safe_factor(largest, safe_for_iteration<R>);
        rescale(context_.urgent, factor_, a);
        balancing_.balance(a, largest * factor_);
        return true;
    }

    // For the prepared matrix in T. Returns LAPACK's info.
    int find_schur_form(const SchurForm<T>& form) {
        const Range active = balancing_.active();
        reduction_->reduce(form.t, active, tau_);
        if (q_) q_->form(form.t, active, tau_, form.z);
        clear_below_hessenberg(context_.urgent, active, form.t);
        const Index unconverged = iteration_->run(form);
        if (unconverged > 0) context_.prefer_host("no-convergence");
        diagonals_.fetch(form.t);
        return static_cast<int>(unconverged);
    }

    void copy_to_host(DeviceMatrixIn<T> t, SchurCopy<T>& copy) const {
        device::download(context_.urgent, t, copy.t);
        copy.factor = factor_;
    }

    // What A has been multiplied by.
    R factor() const { return factor_; }

    DeviceMatrix<T> spare() const { return spare_; }
    const Balancing<T>& balancing() const { return balancing_; }
    const Diagonals<T>& diagonals() const { return diagonals_; }
    Windows<T>& windows() { return iteration_->windows(); }

private:
    Context& context_;
    Magnitude<T> magnitude_;
    Balancing<T> balancing_;
    DeviceVector<T> tau_;
    Diagonals<T> diagonals_;
    DeviceMatrix<T> spare_;
    std::optional<HessenbergReduction<T>> reduction_;
    std::optional<HessenbergQ<T>> q_;
    std::optional<QrIteration<T>> iteration_;
    R factor_ = 1;
};

}  // namespace tandem::nonsymmetric
