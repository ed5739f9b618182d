// The Hermitian eigenproblem in four stages: scale, reduce to tridiagonal form, solve that, transform back.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "core/eigenproblem.hpp"
#include "drivers/common/scaling.hpp"
#include "drivers/eigen/stebz.hpp"
#include "drivers/eigen/stedc.hpp"
#include "drivers/eigen/tridiagonal_reduction.hpp"

namespace tandem {

// Part of a spectrum. With neither member, all of it.
template <typename R>
struct Selection {
    std::optional<Range> indices = {};
    std::optional<std::pair<R, R>> interval = {};  // (low, high]

    Range within(HostVector<const R> ascending) const {
        if (!interval) return indices.value_or(Range{0, ascending.size});
        const auto count_up_to = [&](R bound) {
            return std::upper_bound(ascending.data, ascending.data + ascending.size, bound) - ascending.data;
        };
        return {count_up_to(interval->first), count_up_to(interval->second)};
    }
};

template <Scalar T>
class Eigensolver {
    using R = Real<T>;

public:
    // Takes all its memory. Z is empty for values alone, and then A's named triangle may be destroyed. Otherwise Z is
    // n x n, all of it is overwritten, and A is only read, so Z may be A itself.
    Eigensolver(Context& context, const eigen::Plan& plan, Part triangle, DeviceMatrix<T> a, DeviceMatrix<T> z)
        : context_(context),
          triangle_(triangle),
          a_(a),
          z_(z),
          two_stages_(plan.two_stages || (plan.two_stages_spare_a_copy && z.empty() && triangle == Part::upper)),
          in_place_(z.empty() && (triangle == Part::lower || two_stages_)),
          reduced_(in_place_ ? a : square<T>()),
          magnitude_(context, a.rows),
          reduction_(context, plan, reduced_triangle(), reduced_, two_stages_, !z.empty()),
          d_(context.workspace.device_vector<R>(a.rows)),
          e_(context.workspace.device_vector<R>(a.rows - 1)),
          spectrum_(z.empty() ? context.workspace.device_vector<R>(a.rows) : d_),
          on_host_(context.workspace.pinned_vector<R>(a.rows)) {
        if (z.empty()) {
            bisection_.emplace(context, a.rows);
            return;
        }
        if constexpr (is_complex<T>) {
            real_z_ = square<R>();
        } else {
            real_z_ = z;
        }
        divide_and_conquer_.emplace(context, plan.stedc, real_z_, square<R>());
    }

    // On the urgent queue. The chosen eigenvalues go to `values`, in host or device memory, and their vectors into the
    // first columns of Z. If an entry is not finite, info is 1, the values are NaN, and Z is not touched.
    EigenOutcome solve(const Selection<R>& selection, R* values) {
        device::Queue& queue = context_.urgent;
        if (!in_place_)
            device::copy(queue, triangle_ == Part::lower ? Op::none : Op::adjoint, a_, reduced_, Part::lower);
        const R size = magnitude_.of_hermitian(reduced_triangle(), reduced_);
        if (!std::isfinite(size)) {
            std::fill_n(on_host_.data, on_host_.size, std::numeric_limits<R>::quiet_NaN());
            return {1, deliver(selection.interval ? Range{} : selection.within(on_host_), values)};
        }

        const R factor = safe_factor(size, safe_for_products<R>);
        device::scale_hermitian(queue, factor, reduced_, reduced_triangle());
        reduction_.reduce(d_, e_);
        find_spectrum(factor);
        const Range chosen = selection.within(on_host_);
        if (!z_.empty() && !chosen.empty()) find_vectors(chosen);
        return {0, deliver(chosen, values)};
    }

private:
    template <typename Element>
    DeviceMatrix<Element> square() const {
        return context_.workspace.device_matrix<Element>(a_.rows, a_.rows);
    }

    Part reduced_triangle() const { return in_place_ ? triangle_ : Part::lower; }

    void find_spectrum(R factor) {
        {
            const Phase phase(context_, context_.urgent, "tridiagonal");
            z_.empty() ? bisection_->solve(d_, e_, spectrum_) : divide_and_conquer_->solve(d_, e_);
        }
        device::download(context_.urgent, spectrum_, on_host_);
        context_.call.statistics.fallbacks += reduction_.count_fallbacks();
        context_.urgent.synchronize();
        for (Index i = 0; i < on_host_.size; ++i) on_host_[i] /= factor;
    }

    void find_vectors(Range chosen) {
        const Range cols{0, chosen.size()};
        {
            const Phase phase(context_, context_.urgent, "tridiagonal");
            divide_and_conquer_->vectors(chosen);
            if constexpr (is_complex<T>) device::copy_real(context_.urgent, real_z_.columns(cols), z_.columns(cols));
        }
        reduction_.transform_back(z_.columns(cols));
    }

    Index deliver(Range chosen, R* values) const {
        if (chosen.empty()) return 0;
        copy_array(context_.urgent, on_host_(chosen).data, values, chosen.size());
        return chosen.size();
    }

    Context& context_;
    Part triangle_;
    DeviceMatrix<T> a_;
    DeviceMatrix<T> z_;
    bool two_stages_;
    bool in_place_;
    DeviceMatrix<T> reduced_;
    Magnitude<T> magnitude_;
    TridiagonalReduction<T> reduction_;
    DeviceVector<R> d_;
    DeviceVector<R> e_;
    DeviceVector<R> spectrum_;
    HostVector<R> on_host_;
    DeviceMatrix<R> real_z_;
    std::optional<Stebz<R>> bisection_;
    std::optional<Stedc<R>> divide_and_conquer_;
};

}  // namespace tandem
