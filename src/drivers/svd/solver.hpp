// The SVD of a matrix that is not wide, in four stages: scale, reduce to bidiagonal form, solve that, transform back.
//
// The values always come from bisection, which keeps every digit that the bidiagonal matrix has. So they are the same
// with vectors and without.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include "drivers/common/scaling.hpp"
#include "drivers/svd/bdsdc.hpp"
#include "drivers/svd/bidiagonal_reduction.hpp"
#include "drivers/svd/bisection.hpp"

namespace tandem::svd {

// Where the vectors begin. The squares are n x n, and are empty for values alone.
template <Scalar T>
struct VectorRoom {
    DeviceMatrix<T> left;
    DeviceMatrix<T> right;
    DeviceMatrix<T> spare;   // may be overwritten, if there is one
    Index most_columns = 0;  // that apply_panels will get
};

template <Scalar T>
class Solver {
    using R = Real<T>;

public:
    // Takes all its memory. A is destroyed.
    Solver(Context& context, const Plan& plan, DeviceMatrix<T> a, const VectorRoom<T>& room)
        : context_(context),
          a_(a),
          room_(room),
          lq_first_(plan.qr_first && plan.is_adjoint),
          of_columns_(context, a.cols),
          of_rows_(context, a.rows),
          of_first_column_(context, a.rows),
          reduction_(context, plan, a, wants_vectors()),
          d_(context.workspace.device_vector<R>(a.cols)),
          e_(context.workspace.device_vector<R>(a.cols - 1)),
          on_host_(context.workspace.pinned_vector<R>(a.cols)),
          bisection_(context, a.cols) {
        if (!wants_vectors()) return;
        // Long vectors are allowed errors in proportion to their length, and a few are no orthogonal matrix.
        const bool accurate = room.most_columns >= a.cols && a.rows < tuning::tall_aspect * a.cols;
        const Gram gram = accurate ? Gram::accurate : Gram::plain;
        context.workspace.overlay(
            [&] {
                const auto [u, v, u_work, v_work] = real_squares();
                u_ = u;
                v_ = v;
                divide_and_conquer_.emplace(context, plan.bdsdc, u, v, u_work, v_work);
            },
            [&] { product_.emplace(context, a.rows, room.most_columns, plan.reflector_block, gram); });
    }

    // Finds the values, in descending order. If an entry is not finite, they are NaN and it returns false.
    // `needs_tiny_vectors` says that vectors will be used whose values are below the rounding of the largest.
    bool find_values(bool needs_tiny_vectors = false) {
        device::Queue& queue = context_.urgent;
        const R size = of_columns_.of(a_);
        if (!std::isfinite(size)) {
            context_.prefer_host("not-finite");
            std::fill_n(on_host_.data, on_host_.size, std::numeric_limits<R>::quiet_NaN());
            return false;
        }
        const Grading<R> grading(of_rows_.of_rows(a_), of_columns_.of_columns(),
                                 of_first_column_.of_rows(a_.columns({0, 1})));
        if (grading.is_better_left_to_host(lq_first_, needs_tiny_vectors)) context_.prefer_host("graded");

        factor_ = safe_factor(size, safe_for_products<R>);
        rescale(queue, factor_, a_);
        reduction_.reduce(d_, e_, grading);
        {
            const Phase phase(context_, queue, "values");
            scaled_values_ = bisection_.solve(d_, e_);
            device::download(queue, scaled_values_, on_host_);
        }
        context_.call.statistics.fallbacks += reduction_.count_fallbacks();
        queue.synchronize();
        return true;
    }

    // A was multiplied by this, and these are the values of the product.
    R factor() const { return factor_; }
    HostVector<const R> scaled_values() const { return on_host_; }
    DeviceVector<const R> scaled_values_on_device() const { return scaled_values_; }

    // Sends A's own values to host or device memory. After that, scaled_values() is spent.
    void deliver_values(R* values) {
        for (Index i = 0; i < on_host_.size; ++i) on_host_[i] /= factor_;
        copy_array(context_.urgent, on_host_.data, values, on_host_.size);
    }

    // Puts the bidiagonal matrix's vectors into their squares. The next two turn them into A's.
    void find_bidiagonal_vectors() {
        const Phase phase(context_, context_.urgent, "bidiagonal");
        divide_and_conquer_->solve(d_, e_);
        if constexpr (is_complex<T>) {
            device::copy_real(context_.urgent, u_, room_.left);
            device::copy_real(context_.urgent, v_, room_.right);
        }
        context_.call.progress.add(context_.urgent, a_.cols, a_.cols, a_.cols);
    }

    void undo_chase(Side side, DeviceMatrix<T> z) const { reduction_.undo_chase(side, z); }

    // Z has as many rows as A has on the left, and as A has columns on the right.
    void apply_panels(Side side, Op op, DeviceMatrix<T> z) const { reduction_.apply_panels(*product_, side, op, z); }

private:
    bool wants_vectors() const { return !room_.left.empty(); }

    // U, V and the work of each. Complex squares have to wait for their vectors, and hold the work meanwhile.
    std::array<DeviceMatrix<R>, 4> real_squares() const {
        const Index n = a_.cols;
        const auto fresh = [&] { return context_.workspace.device_matrix<R>(n, n); };
        if constexpr (is_complex<T>) {
            const auto within = [=](DeviceMatrix<T> z) {
                return DeviceMatrix<R>{reinterpret_cast<R*>(z.data), n, n, 2 * z.ld};
            };
            return {fresh(), fresh(), within(room_.left), within(room_.right)};
        } else {
            return {room_.left, room_.right, room_.spare.empty() ? fresh() : room_.spare, fresh()};
        }
    }

    Context& context_;
    DeviceMatrix<T> a_;
    VectorRoom<T> room_;
    bool lq_first_;
    Magnitude<T> of_columns_;
    Magnitude<T> of_rows_;
    Magnitude<T> of_first_column_;
    BidiagonalReduction<T> reduction_;
    DeviceVector<R> d_;
    DeviceVector<R> e_;
    HostVector<R> on_host_;
    BidiagonalBisection<R> bisection_;
    R factor_ = 1;
    DeviceVector<const R> scaled_values_;
    DeviceMatrix<R> u_;
    DeviceMatrix<R> v_;
    std::optional<ProductWithQ<T>> product_;
    std::optional<Bdsdc<R>> divide_and_conquer_;
};

}  // namespace tandem::svd
