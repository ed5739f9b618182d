#pragma once

#include <algorithm>
#include <numeric>

#include "device/pivoting.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/utilities.hpp"
#include "drivers/pivoted_qr/plan.hpp"

namespace tandem::pivoted_qr {

// The order of a matrix's columns, as a list of swaps: first those that bring the fixed columns to the front, and then
// one for each greedy pivot. Everything runs on the urgent queue.
template <Scalar T>
class Pivots {
public:
    using Column = pivoting::Column<kernels::Element<T>>;

    Pivots(Context& context, const Plan& plan, Index rows, Index cols)
        : context_(context),
          queue_(context.urgent),
          swaps_(context.workspace.device_vector<Pivot>(cols)),
          largest_(context.workspace.device_vector<Real<T>>(cols)),
          columns_(context.workspace.device_vector<Column>(cols)),
          candidates_(context.workspace.device_vector<std::int32_t>(plan.candidates)),
          scaled_(context.workspace.device_matrix<T>(rows, plan.candidates)),
          products_(context.workspace.device_matrix<T>(plan.candidates, cols)),
          r_(context.workspace.device_matrix<T>(cols, plan.block)),
          status_(context.workspace.device_vector<pivoting::Status>(1)),
          status_on_host_(context.workspace.pinned_vector<pivoting::Status>(1)),
          swaps_on_host_(context.workspace.pinned_vector<Pivot>(cols)),
          order_(context.workspace.pinned_vector<Pivot>(cols)) {}

    // The columns that are in their final places.
    Index placed() const { return placed_; }
    DeviceVector<const Pivot> swaps() const { return swaps_.first(placed_); }

    // `is_fixed` is in host or device memory.
    void place_fixed(const Pivot* is_fixed, DeviceMatrix<T> a) {
        copy_array(queue_, is_fixed, order_.data, a.cols);
        queue_.synchronize();
        for (Index j = 0; j < a.cols; ++j) {
            if (order_[j] != 0) swaps_on_host_[placed_++] = static_cast<Pivot>(j + 1);
        }
        device::upload(queue_, swaps_on_host_.first(placed_), swaps_.first(placed_));
        device::swap_columns(queue_, a, 0, swaps());
    }

    // Places at least one more column and at most `most`. All those before must have been factored and applied.
    void place_longest(DeviceMatrix<T> a, Index most) {
        const Phase phase(context_, queue_, "pivots");
        const Index found = search(unplaced(a), most);
        device::swap_columns(queue_, a, placed_, swaps_({placed_, placed_ + found}));
        placed_ += found;
    }

    // Counts the columns before `end` as placed where they are.
    void leave_in_place(Index end) {
        const Range left{placed_, std::max(placed_, end)};
        std::iota(swaps_on_host_.data + left.begin, swaps_on_host_.data + left.end, static_cast<Pivot>(left.begin + 1));
        device::upload(queue_, swaps_on_host_(left), swaps_(left));
        placed_ = left.end;
    }

    // Queues the download of the norms that a search would begin with.
    void measure(DeviceMatrix<const T> a, HostVector<Column> columns) const {
        const device::PivotSearch<T> search = begin_search(unplaced(a), 0);
        device::download(queue_, search.columns, columns.first(search.columns.size));
    }

    // `jpvt` is in host or device memory. Waits until it is written.
    void deliver(Pivot* jpvt) const {
        device::download(queue_, swaps(), swaps_on_host_.first(placed_));
        queue_.synchronize();
        std::iota(order_.data, order_.data + order_.size, 0);
        for (Index j = 0; j < placed_; ++j) std::swap(order_[j], order_[swaps_on_host_[j] - 1]);
        for (Index j = 0; j < order_.size; ++j) ++order_[j];
        copy_array(queue_, order_.data, jpvt, order_.size);
        queue_.synchronize();
    }

private:
    DeviceMatrix<const T> unplaced(DeviceMatrix<const T> a) const { return a({placed_, a.rows}, {placed_, a.cols}); }

    device::PivotSearch<T> begin_search(DeviceMatrix<const T> a, Index most) const {
        const Index count = std::min(candidates_.size, a.cols);
        const device::PivotSearch<T> search{columns_.first(a.cols),
                                            candidates_.first(count),
                                            products_.corner(count, a.cols),
                                            r_.corner(a.cols, most),
                                            swaps_({placed_, placed_ + most}),
                                            status_,
                                            placed_};
        device::column_maxima(queue_, a, largest_.first(a.cols));
        device::begin_pivot_search(queue_, a, largest_.first(a.cols), search);
        return search;
    }

    // Where a pass finds few pivots, several are queued at once: half of those that seem to be needed still.
    Index search(DeviceMatrix<const T> a, Index most) const {
        const device::PivotSearch<T> search = begin_search(a, most);
        const DeviceMatrix<T> scaled = scaled_.corner(a.rows, search.candidates.size);
        for (Index passes = 0, next_look = 1;;) {
            for (; passes < next_look; ++passes) {
                device::nominate_pivots(queue_, a, search, scaled);
                device::gemm(queue_, Op::adjoint, Op::none, 1, scaled, a, 0, search.products);
                device::choose_pivots(queue_, search);
            }
            device::download(queue_, status_, status_on_host_);
            queue_.synchronize();
            const auto [found, has_ended] = status_on_host_[0];
            if (has_ended) return found;
            next_look += std::clamp<Index>((most - found) * passes / found / 2, 1, tuning::most_unwatched_pivot_passes);
        }
    }

    Context& context_;
    device::Queue& queue_;
    DeviceVector<Pivot> swaps_;
    DeviceVector<Real<T>> largest_;
    DeviceVector<Column> columns_;
    DeviceVector<std::int32_t> candidates_;
    DeviceMatrix<T> scaled_;
    DeviceMatrix<T> products_;
    DeviceMatrix<T> r_;
    DeviceVector<pivoting::Status> status_;
    HostVector<pivoting::Status> status_on_host_;
    HostVector<Pivot> swaps_on_host_;
    HostVector<Pivot> order_;
    Index placed_ = 0;
};

}  // namespace tandem::pivoted_qr
