// The SVD of a matrix that is not wide, in four stages: scale, reduce to bidiagonal form, solve that, transform back.
//
// The values always come from bisection, which keeps every digit that the bidiagonal matrix has. So they are the same
// with vectors and without. It runs on the bulk queue, beside divide and conquer.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <vector>

#include "device/pivoting.hpp"
#include "drivers/common/scaling.hpp"
#include "drivers/svd/bdsdc.hpp"
#include "drivers/svd/bidiagonal_reduction.hpp"
#include "drivers/svd/bisection.hpp"
#include "drivers/svd/sorting.hpp"
#include "drivers/svd/survey.hpp"

namespace tandem::svd {

// Where the vectors begin. The squares are n x n, and are empty for values alone.
template <Scalar T>
struct VectorRoom {
    DeviceMatrix<T> left;
    DeviceMatrix<T> right;
    DeviceMatrix<T> spare;        // if there is one that is free until the panels are undone,
    DeviceMatrix<T> vacated;      // and one that is free throughout
    Index most_columns = 0;       // that the panels will act on
    bool overlaps_chase = false;  // whether they may do so while a chase is undone
};

template <Scalar T>
class Solver {
    using R = Real<T>;

public:
    // A is destroyed. For values alone, a wide matrix may stand for its adjoint.
    Solver(Context& context, const Plan& plan, DeviceMatrix<T> a, const VectorRoom<T>& room)
        : context_(context),
          plan_(plan),
          a_(a),
          n_(std::min(a.rows, a.cols)),
          room_(room),
          survey_(context, a),
          row_order_(context, n_),
          column_order_(context, n_),
          d_(context.workspace.device_vector<R>(n_)),
          e_(context.workspace.device_vector<R>(n_ - 1)),
          on_host_(context.workspace.pinned_vector<R>(n_)) {}

    // Takes the memory that the matrix's grading calls for, and queues the search for the values, in descending order.
    // If an entry is not finite, they are NaN and it returns false.
    bool find_values(VectorNeeds needs = {}) {
        device::Queue& queue = context_.urgent;
        const R size = survey_.largest();
        if (!std::isfinite(size)) {
            context_.prefer_host("not-finite");
            std::fill_n(on_host_.data, on_host_.size, std::numeric_limits<R>::quiet_NaN());
            return false;
        }
        const Grading<R> grading = survey_.grading(plan_.reduced);
        if (grading.is_better_left_to_host(needs)) context_.prefer_host("graded");
        make_room(grading.preparation());
        if (grading.needs_sorting(Side::left)) row_order_.choose(survey_.rows());
        if (grading.needs_sorting(Side::right)) column_order_.choose(survey_.columns(), grading.unmixed_columns());

        const bool is_wide = a_.rows < a_.cols;
        factor_ = safe_factor(size, safe_for_products<R>);
        rescale(queue, factor_, a_);
        device::swap_rows(queue, a_, 0, swaps(is_wide ? Side::right : Side::left));
        device::swap_columns(queue, a_, 0, swaps(is_wide ? Side::left : Side::right));
        reduction_->reduce(d_, e_, grading, grading.is_flat() ? survey_.negligible_size() : 0);

        device::Queue& beside = context_.bulk;
        beside.wait_for(queue);
        const Phase phase(context_, beside, "values");
        scaled_values_ = bisection_->solve(beside, d_, e_);
        device::download(beside, scaled_values_, on_host_);
        has_values_ = beside.record();
        return true;
    }

    // A was multiplied by this.
    R factor() const { return factor_; }

    // Waits for the values of that product, after which they are on the device too.
    HostVector<const R> scaled_values() const {
        has_values_.synchronize();
        return on_host_;
    }
    DeviceVector<const R> scaled_values_on_device() const { return scaled_values_; }

    // They are then delivered as zeros.
    void clear_values_from(Index first) {
        has_values_.synchronize();
        std::fill(on_host_.data + first, on_host_.data + on_host_.size, R{0});
    }

    // Sends A's own values to host or device memory, and waits for the urgent queue. Then scaled_values() is spent.
    void deliver_values(R* values) {
        const HostVector<const R> scaled = scaled_values();
        for (Index i = 0; i < scaled.size; ++i) on_host_[i] = scaled[i] / factor_;
        copy_array(context_.urgent, on_host_.data, values, on_host_.size);
        context_.urgent.synchronize();
    }

    // Puts the bidiagonal matrix's vectors into their squares. The next two turn them into A's. On the `wanted` sides,
    // they will be given all those vectors and no others, so a part of their work may be done here.
    void find_bidiagonal_vectors(const std::vector<Side>& wanted = {}) {
        {
            const Phase phase(context_, context_.urgent, "bidiagonal");
            if (reduction_->is_lower()) divide_and_conquer_->transpose();
            divide_and_conquer_->solve(d_, e_);
        }
        if constexpr (!is_complex<T>) {
            if (plan_.undoes_tails_early) {
                for (const Side side : wanted)
                    reduction_->begin_undoing_chase(side, divide_and_conquer_->lower_piece(side));
            }
        }
        const Phase phase(context_, context_.urgent, "bidiagonal");
        divide_and_conquer_->vectors();
        if constexpr (is_complex<T>) {
            device::copy_real(context_.urgent, u_, room_.left);
            device::copy_real(context_.urgent, v_, room_.right);
        }
        context_.call.progress.add(context_.urgent, n_, n_, n_);
    }

    // One side leaves much of the device idle, so the two may be on different queues.
    void undo_chase(device::Queue& queue, Side side, DeviceMatrix<T> z) const {
        if (!z.empty()) reduction_->undo_chase(queue, side, z, chase_work_[side == Side::left ? 0 : 1]);
    }

    // Undoes the panels and the sorting. Z has as many rows as A has on the left, and as A has columns on the right. It
    // is zero from row `filled` down.
    void undo_panels(Side side, DeviceMatrix<T> z, Index filled) const {
        reduction_->apply_panels(*product_, side, Op::none, z, filled);
        device::swap_rows(context_.urgent, z, 0, swaps(side), device::Direction::backward);
    }

    // The inverse of that.
    void apply_panels(Side side, DeviceMatrix<T> z) const {
        device::swap_rows(context_.urgent, z, 0, swaps(side));
        reduction_->apply_panels(*product_, side, Op::adjoint, z, z.rows);
    }

private:
    DeviceVector<const Pivot> swaps(Side side) const {
        return (side == Side::left ? row_order_ : column_order_).swaps();
    }

    template <typename Element>
    DeviceMatrix<Element> square_unless(DeviceMatrix<Element> given) const {
        return given.empty() ? context_.workspace.device_matrix<Element>(n_, n_) : given;
    }

    void make_room(Preparation steps) {
        if (room_.left.empty()) {
            Overlay overlay;
            context_.workspace.overlay(overlay, [&] { bisection_.emplace(context_, n_); });
            reduction_.emplace(context_, plan_, a_, Kept<T>{}, steps, overlay);
            return;
        }
        bisection_.emplace(context_, n_);
        // A square matrix that is prepared takes one more square, for which narrower blocks make up.
        const bool is_tight = (steps.lq || steps.qr) && !plan_.qr_first();
        const Index block = std::min(plan_.reflector_block, is_tight ? 2 * plan_.narrow_qr().block : n_);
        const Overlay overlay = make_room_for_vectors(block, steps.pivots);
        reduction_.emplace(context_, plan_, a_, Kept<T>{square_unless(room_.vacated), lq_panel_}, steps, overlay);
    }

    // Returns the memory of the stages that follow the reduction, which is free until then.
    Overlay make_room_for_vectors(Index reflector_block, bool pivots) {
        Workspace& workspace = context_.workspace;
        const auto for_chases = [&] {
            for (auto& work : chase_work_) work = workspace.device_vector<T>(device::bulge_product_work_size(n_));
        };
        Overlay overlay;
        workspace.overlay(overlay, [&] {
            const auto [u, v, work] = real_squares();
            u_ = u;
            v_ = v;
            divide_and_conquer_.emplace(context_, plan_.bdsdc, u, v, work);
        });
        if (!room_.overlaps_chase) workspace.overlay(overlay, for_chases);
        workspace.overlay(overlay, [&] {
            // Long vectors are allowed errors in proportion to their length, and a few are no orthogonal matrix.
            const bool accurate = room_.most_columns >= n_ && a_.rows < tuning::tall_aspect * n_;
            product_.emplace(context_, a_.rows, room_.most_columns, reflector_block,
                             accurate ? Gram::accurate : Gram::plain, accurate ? plan_.projection_runs : 1);
            if (pivots) lq_panel_ = workspace.device_matrix<T>(n_, plan_.narrow_qr().block);
            if (room_.overlaps_chase) for_chases();
        });
        return overlay;
    }

    // U, V and their work. A complex square has to wait for its vectors, and holds the work meanwhile.
    std::array<DeviceMatrix<R>, 3> real_squares() const {
        const auto within = [](DeviceMatrix<T> z) {
            return DeviceMatrix<R>{reinterpret_cast<R*>(z.data), z.rows, z.cols, is_complex<T> ? 2 * z.ld : z.ld};
        };
        const DeviceMatrix<R> spare = square_unless(within(room_.spare));
        if constexpr (is_complex<T>) {
            return {spare, square_unless<R>({}), within(room_.left)};
        } else {
            return {room_.left, room_.right, spare};
        }
    }

    Context& context_;
    Plan plan_;
    DeviceMatrix<T> a_;
    Index n_;
    VectorRoom<T> room_;
    Survey<T> survey_;
    Sorting row_order_;
    Sorting column_order_;
    DeviceMatrix<R> u_;
    DeviceMatrix<R> v_;
    std::array<DeviceVector<T>, 2> chase_work_;  // for each side
    DeviceMatrix<T> lq_panel_;
    std::optional<ProductWithQ<T>> product_;
    std::optional<Bdsdc<R>> divide_and_conquer_;
    std::optional<BidiagonalReduction<T>> reduction_;
    DeviceVector<R> d_;
    DeviceVector<R> e_;
    HostVector<R> on_host_;
    std::optional<BidiagonalBisection<R>> bisection_;
    R factor_ = 1;
    DeviceVector<const R> scaled_values_;
    device::Event has_values_;
};

}  // namespace tandem::svd
