// The Hermitian eigenproblem in four stages: scale, reduce to tridiagonal form, solve that, transform back.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "core/eigenproblem.hpp"
#include "drivers/common/scaling.hpp"
#include "drivers/eigen/orientation.hpp"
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

// What may be destroyed of a matrix.
enum class Expendable { triangle, square };

template <Scalar T>
class Eigensolver {
    using R = Real<T>;

public:
    // Takes all its memory. Z is empty for values alone. Otherwise Z is n x n, all of it is overwritten, and it may be
    // A itself. Any other A is then only read, unless its whole square is expendable.
    Eigensolver(Context& context, const eigen::Plan& plan, Part triangle, DeviceMatrix<T> a, Expendable expendable,
                DeviceMatrix<T> z)
        : context_(context),
          triangle_(triangle),
          reversed_(triangle == Part::upper),
          a_(a),
          z_(z),
          confined_(z.empty() && reversed_ && expendable == Expendable::triangle),
          two_stages_(plan.two_stages || (plan.two_stages_spare_a_copy && confined_)),
          reduced_(works_in_place(expendable) ? a : square<T>()),
          magnitude_(context, a.rows),
          tridiagonal_magnitude_(context, 1),
          d_(context.workspace.device_vector<R>(a.rows)),
          e_(context.workspace.device_vector<R>(a.rows - 1)),
          on_host_(context.workspace.pinned_vector<R>(a.rows)),
          bisection_(context, a.rows) {
        Overlay scratch;
        context.workspace.overlay(scratch, [&] {
            if (z.empty()) return;
            if constexpr (is_complex<T>) {
                real_z_ = square<R>();
            } else {
                real_z_ = z;
            }
            divide_and_conquer_.emplace(context, plan.stedc, real_z_, square<R>());
        });
        reduction_.emplace(context, plan, reduced_triangle(), reduced_, two_stages_, !z.empty(), scratch);
    }

    // On the urgent queue. The chosen eigenvalues go to `values`, in host or device memory, and their vectors into the
    // first columns of Z. If an entry is not finite, info is 1, the values are NaN, and Z is not touched.
    // `packed` says that the host would reduce the matrix without blocks.
    EigenOutcome solve(const Selection<R>& selection, EigenMethod method, R* values, bool packed = false) {
        const R size = magnitude_.of_hermitian(triangle_, a_);
        if (!std::isfinite(size)) {
            context_.prefer_host("not-finite");
            std::fill_n(on_host_.data, on_host_.size, std::numeric_limits<R>::quiet_NaN());
            return {1, deliver(selection.interval ? Range{} : selection.within(on_host_), values)};
        }

        const eigen::Grading<R> grading(triangle_, magnitude_.of_columns());
        if (packed && !grading.allows_blocks()) context_.prefer_host("graded");
        const R factor = safe_factor(size, safe_for_products<R>);
        eigen::orient(context_.urgent, triangle_, a_, reduced_, reduced_triangle());
        if (factor != 1 || is_complex<T>)
            device::scale_hermitian(context_.urgent, factor, reduced_, reduced_triangle());
        reduction_->reduce(d_, e_, grading);
        if (is_better_left_to_host(method, size)) context_.prefer_host("graded");
        z_.empty() ? bisect() : divide_and_conquer(method);
        context_.call.statistics.fallbacks += reduction_->count_fallbacks();
        context_.urgent.synchronize();
        for (Index i = 0; i < on_host_.size; ++i) on_host_[i] /= factor;

        const Range chosen = selection.within(on_host_);
        if (!z_.empty() && !chosen.empty()) find_vectors(chosen);
        return {0, deliver(chosen, values)};
    }

private:
    template <typename Element>
    DeviceMatrix<Element> square() const {
        return context_.workspace.device_matrix<Element>(a_.rows, a_.rows);
    }

    bool works_in_place(Expendable expendable) const {
        return z_.empty() ? !confined_ || two_stages_ : expendable == Expendable::square && z_.data != a_.data;
    }

    Part reduced_triangle() const { return confined_ && two_stages_ ? Part::upper : Part::lower; }

    // The zeros on the diagonal of a graded tridiagonal matrix determine its vectors more closely than its rows' scales
    // do. A tear fills those zeros, which QR and inverse iteration need not.
    bool is_better_left_to_host(EigenMethod method, R size) const {
        if (z_.empty() || (method != EigenMethod::qr_iteration && method != EigenMethod::bisection)) return false;
        const auto is_small = [=](R largest) { return largest > 0 && largest < size * tuning::bisected_below; };
        return std::ranges::any_of(magnitude_.of_columns(), is_small) && tridiagonal_magnitude_.of(as_column(d_)) == 0;
    }

    // This and the next start the values on their way to the host.
    void bisect() {
        const Phase phase(context_, context_.urgent, "tridiagonal");
        device::download(context_.urgent, bisection_.solve(d_, e_), on_host_);
    }

    // Divide and conquer finds each value to the scale of the rows that its vector lives in. Some matrices determine
    // their small values more closely still, and LAPACK's other methods can find those, so there bisection follows.
    void divide_and_conquer(EigenMethod method) {
        device::Queue& queue = context_.urgent;
        {
            const Phase phase(context_, queue, "tridiagonal");
            const auto ties = reversed_ ? tridiagonal::Ties::lower_first : tridiagonal::Ties::upper_first;
            device::download(queue, divide_and_conquer_->solve(d_, e_, ties), on_host_);
        }
        if (method == EigenMethod::divide_and_conquer) return;
        queue.synchronize();
        const R bound = std::max(-on_host_[0], on_host_[on_host_.size - 1]) * tuning::bisected_below;
        if (std::any_of(on_host_.data, on_host_.data + on_host_.size, [=](R w) { return std::abs(w) < bound; }))
            bisect();
    }

    // Which of a diagonal matrix's equal entries a selection takes is the host's own choice, which no rule can undo.
    bool parts_equal_diagonal_entries(Range chosen) const {
        const auto is_tie = [&](Index i) { return i > 0 && i < on_host_.size && on_host_[i - 1] == on_host_[i]; };
        return (is_tie(chosen.begin) || is_tie(chosen.end)) && tridiagonal_magnitude_.of(as_column(e_)) == 0;
    }

    void find_vectors(Range chosen) {
        if (parts_equal_diagonal_entries(chosen)) context_.prefer_host("ties");
        const Range cols{0, chosen.size()};
        if constexpr (!is_complex<T>) reduction_->begin_transform_back(divide_and_conquer_->lower_piece(), cols.size());
        {
            const Phase phase(context_, context_.urgent, "tridiagonal");
            divide_and_conquer_->vectors(chosen);
            if constexpr (is_complex<T>) device::copy_real(context_.urgent, real_z_.columns(cols), z_.columns(cols));
        }
        context_.call.progress.add(context_.urgent, z_.rows, cols.size(), 2 * z_.rows / 3);
        reduction_->transform_back(z_.columns(cols));
        if (reversed_) device::reverse_rows(context_.urgent, z_.columns(cols));
    }

    Index deliver(Range chosen, R* values) const {
        if (chosen.empty()) return 0;
        copy_array(context_.urgent, on_host_(chosen).data, values, chosen.size());
        return chosen.size();
    }

    Context& context_;
    Part triangle_;
    bool reversed_;
    DeviceMatrix<T> a_;
    DeviceMatrix<T> z_;
    bool confined_;  // to the upper triangle, in which only two stages can work
    bool two_stages_;
    DeviceMatrix<T> reduced_;
    Magnitude<T> magnitude_;
    Magnitude<R> tridiagonal_magnitude_;
    DeviceVector<R> d_;
    DeviceVector<R> e_;
    HostVector<R> on_host_;
    Stebz<R> bisection_;
    DeviceMatrix<R> real_z_;
    std::optional<Stedc<R>> divide_and_conquer_;
    std::optional<TridiagonalReduction<T>> reduction_;
};

}  // namespace tandem
