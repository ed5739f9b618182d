// The SVD of a matrix that is not wide, in four stages: scale, reduce to bidiagonal form, solve that, transform back.
//
// The values always come from bisection, which keeps every digit that the bidiagonal matrix has. So they are the same
// with vectors and without. It runs on the bulk queue, beside divide and conquer.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <span>

#include "device/pivoting.hpp"
#include "drivers/common/scaling.hpp"
#include "drivers/svd/bdsdc.hpp"
#include "drivers/svd/bidiagonal_reduction.hpp"
#include "drivers/svd/bisection.hpp"
#include "drivers/svd/sorting.hpp"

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
    // Takes its memory, except what a graded matrix needs more. A is destroyed.
    Solver(Context& context, const Plan& plan, DeviceMatrix<T> a, const VectorRoom<T>& room)
        : context_(context),
          a_(a),
          room_(room),
          reduced_(plan.reduced),
          of_columns_(context, a.cols),
          of_rows_(context, a.rows),
          of_one_column_(context, a.rows),
          row_order_(context, a.cols),
          column_order_(context, a.cols),
          reduction_(context, plan, a, wants_vectors() ? square_unless(room.vacated) : DeviceMatrix<T>{},
                     wants_vectors() ? make_room_for_vectors(plan) : Overlay{}),
          d_(context.workspace.device_vector<R>(a.cols)),
          e_(context.workspace.device_vector<R>(a.cols - 1)),
          on_host_(context.workspace.pinned_vector<R>(a.cols)),
          bisection_(context, a.cols) {}

    // Queues the search for the values, in descending order. If an entry is not finite, they are NaN and it returns
    // false.
    bool find_values(VectorNeeds needs = {}) {
        device::Queue& queue = context_.urgent;
        const R size = of_columns_.of(a_);
        if (!std::isfinite(size)) {
            context_.prefer_host("not-finite");
            std::fill_n(on_host_.data, on_host_.size, std::numeric_limits<R>::quiet_NaN());
            return false;
        }
        const Grading<R> grading(reduced_, of_rows_.of_rows(a_), of_columns_.of_columns(),
                                 [&](Index j) { return column(j); });
        if (grading.is_better_left_to_host(needs)) context_.prefer_host("graded");
        reduction_.prepare(grading.preparation());
        if (grading.needs_sorting(Side::left)) row_order_.choose(of_rows_.of_columns());
        if (grading.needs_sorting(Side::right))
            column_order_.choose(of_columns_.of_columns(), grading.unmixed_columns());

        factor_ = safe_factor(size, safe_for_products<R>);
        rescale(queue, factor_, a_);
        device::swap_rows(queue, a_, 0, row_order_.swaps());
        device::swap_columns(queue, a_, 0, column_order_.swaps());
        reduction_.reduce(d_, e_, grading, negligible_size(grading));

        device::Queue& beside = context_.bulk;
        beside.wait_for(queue);
        const Phase phase(context_, beside, "values");
        scaled_values_ = bisection_.solve(beside, d_, e_);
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

    // Puts the bidiagonal matrix's vectors into their squares. The next two turn them into A's.
    void find_bidiagonal_vectors() {
        const Phase phase(context_, context_.urgent, "bidiagonal");
        if (reduction_.is_lower()) divide_and_conquer_->transpose();
        divide_and_conquer_->solve(d_, e_);
        if constexpr (is_complex<T>) {
            device::copy_real(context_.urgent, u_, room_.left);
            device::copy_real(context_.urgent, v_, room_.right);
        }
        context_.call.progress.add(context_.urgent, a_.cols, a_.cols, a_.cols);
    }

    // One side leaves much of the device idle, so the two may be on different queues.
    void undo_chase(device::Queue& queue, Side side, DeviceMatrix<T> z) const {
        if (!z.empty()) reduction_.undo_chase(queue, side, z, chase_work_[side == Side::left ? 0 : 1]);
    }

    // Undoes the panels and the sorting. Z has as many rows as A has on the left, and as A has columns on the right. It
    // is zero from row `filled` down.
    void undo_panels(Side side, DeviceMatrix<T> z, Index filled) const {
        reduction_.apply_panels(*product_, side, Op::none, z, filled);
        device::swap_rows(context_.urgent, z, 0, swaps(side), device::Direction::backward);
    }

    // The inverse of that.
    void apply_panels(Side side, DeviceMatrix<T> z) const {
        device::swap_rows(context_.urgent, z, 0, swaps(side));
        reduction_.apply_panels(*product_, side, Op::adjoint, z, z.rows);
    }

private:
    bool wants_vectors() const { return !room_.left.empty(); }
    std::span<const R> column(Index j) const { return of_one_column_.of_rows(a_.columns({j, j + 1})); }
    DeviceVector<const Pivot> swaps(Side side) const {
        return (side == Side::left ? row_order_ : column_order_).swaps();
    }

    template <typename Element>
    DeviceMatrix<Element> square_unless(DeviceMatrix<Element> given) const {
        return given.empty() ? context_.workspace.device_matrix<Element>(a_.cols, a_.cols) : given;
    }

    // Returns the memory of the stages that follow the reduction, which is free until then.
    Overlay make_room_for_vectors(const Plan& plan) {
        Workspace& workspace = context_.workspace;
        const auto for_chases = [&] {
            for (auto& work : chase_work_) work = workspace.device_vector<T>(device::bulge_product_work_size(a_.cols));
        };
        Overlay overlay;
        workspace.overlay(overlay, [&] {
            const auto [u, v, work] = real_squares();
            u_ = u;
            v_ = v;
            divide_and_conquer_.emplace(context_, plan.bdsdc, u, v, work);
        });
        workspace.overlay(overlay, [&] {
            // Long vectors are allowed errors in proportion to their length, and a few are no orthogonal matrix.
            const bool accurate = room_.most_columns >= a_.cols && a_.rows < tuning::tall_aspect * a_.cols;
            product_.emplace(context_, a_.rows, room_.most_columns, plan.reflector_block,
                             accurate ? Gram::accurate : Gram::plain, accurate ? plan.projection_runs : 1);
            if (room_.overlaps_chase) for_chases();
        });
        if (!room_.overlaps_chase) workspace.overlay(overlay, for_chases);
        return overlay;
    }

    // Past the rank of a matrix with many equal entries, each update leaves only its own rounding errors, which are
    // alike in every row. Their panels are slow, and their reflectors' errors add up. So they count as zero once they
    // are the rounding errors of rounding errors, even beside the least entry. In a sparse matrix they may be exact.
    R negligible_size(const Grading<R>& grading) const {
        constexpr R epsilon = std::numeric_limits<R>::epsilon();
        if (!grading.is_flat() || !is_dense(column(0))) return 0;
        return epsilon * epsilon * of_one_column_.of_least(a_);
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
    DeviceMatrix<T> a_;
    VectorRoom<T> room_;
    Reduced reduced_;
    Magnitude<T> of_columns_;
    Magnitude<T> of_rows_;
    Magnitude<T> of_one_column_;
    Sorting row_order_;
    Sorting column_order_;
    DeviceMatrix<R> u_;
    DeviceMatrix<R> v_;
    std::array<DeviceVector<T>, 2> chase_work_;  // for each side
    std::optional<ProductWithQ<T>> product_;
    std::optional<Bdsdc<R>> divide_and_conquer_;
    BidiagonalReduction<T> reduction_;  // works in the memory of the stages above, so it is made after them
    DeviceVector<R> d_;
    DeviceVector<R> e_;
    HostVector<R> on_host_;
    BidiagonalBisection<R> bisection_;
    R factor_ = 1;
    DeviceVector<const R> scaled_values_;
    device::Event has_values_;
};

}  // namespace tandem::svd
