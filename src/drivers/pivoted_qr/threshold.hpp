// QR with threshold pivoting: a column keeps its place unless another is many times as long. With sorted rows, that
// keeps the errors small in each row, as greedy pivots do (Cox and Higham, 1998), and it seldom needs their search.
//
// A panel is factored on trial, in a copy. Its columns are accepted up to the first whose pivot is too short.
#pragma once

#include <algorithm>

#include "drivers/common/reflectors.hpp"
#include "drivers/pivoted_qr/pivots.hpp"
#include "drivers/qr/panels.hpp"

namespace tandem::pivoted_qr {

template <Scalar T>
class ThresholdFactorization {
    using R = Real<T>;
    using Column = typename Pivots<T>::Column;

public:
    // For a matrix that is not wide. After a rejection, up to `greedy` pivots are searched for.
    ThresholdFactorization(Context& context, const qr::Plan& plan, Index greedy, Index rows, Index cols)
        : context_(context),
          queue_(context.urgent),
          greedy_(std::min(greedy, plan.block)),
          trial_(context.workspace.device_matrix<T>(rows, plan.block)),
          panels_(context, plan, rows, plan.block),
          t_(context.workspace.device_matrix<T>(plan.block, plan.block)),
          reflecting_(context, queue_, plan.block, cols),
          pivots_(context, {{{greedy_}}}, rows, cols),
          diagonal_(context.workspace.device_vector<T>(plan.block)),
          diagonal_on_host_(context.workspace.pinned_vector<T>(plan.block)),
          columns_(context.workspace.pinned_vector<Column>(cols)) {}

    // Of a finite matrix. Returns a swap for each column.
    DeviceVector<const Pivot> factor(DeviceMatrix<T> a, DeviceVector<T> tau, R threshold) {
        device::clear(queue_, t_);
        for (Index done = 0; done < a.cols;) {
            const bool on_trial = pivots_.placed() == done;
            const Range panel{done, on_trial ? std::min(done + trial_.cols, a.cols) : pivots_.placed()};
            const Range rows{done, a.rows};
            const DeviceMatrix<T> factors = trial_.corner(rows.size(), panel.size());
            if (on_trial) pivots_.measure(a, columns_);
            device::copy(queue_, Op::none, a(rows, panel), factors);
            panels_.factor(factors, tau(panel), t_.corner(panel.size(), panel.size()));
            const Index accepted = on_trial ? count_long_pivots(factors, a.cols - done, threshold) : panel.size();
            context_.call.statistics.fallbacks += panels_.count_fallbacks();

            const DeviceMatrix<T> v = factors.columns({0, accepted});
            device::copy(queue_, Op::none, v, a(rows, {done, done + accepted}));
            device::set_diagonal_matrix(queue_, 1, v.corner(accepted, accepted), Part::upper);
            done += accepted;
            if (accepted > 0)
                reflecting_.apply(Op::adjoint, {v, t_.corner(accepted, accepted)}, a(rows, {done, a.cols}));
            pivots_.leave_in_place(done);
            if (done < panel.end) pivots_.place_longest(a, std::min(greedy_, a.cols - done));
        }
        return pivots_.swaps();
    }

private:
    // No column is longer at a pivot's step than it was measured before the panel.
    Index count_long_pivots(DeviceMatrix<T> factors, Index rivals, R threshold) const {
        device::copy(queue_, Op::none, as_row(factors.diagonal()), as_row(diagonal_.first(factors.cols)));
        device::download(queue_, diagonal_.first(factors.cols), diagonal_on_host_.first(factors.cols));
        queue_.synchronize();
        Index count = factors.cols;
        R longest = 0;
        for (Index j = rivals - 1; j >= 0; --j) {
            if (j < count && std::abs(diagonal_on_host_[j]) < longest / threshold) count = j;
            longest = std::max(longest, columns_[j].norm);
        }
        return count;
    }

    Context& context_;
    device::Queue& queue_;
    Index greedy_;
    DeviceMatrix<T> trial_;
    qr::Panels<T> panels_;
    DeviceMatrix<T> t_;
    Reflecting<T> reflecting_;
    Pivots<T> pivots_;
    DeviceVector<T> diagonal_;
    HostVector<T> diagonal_on_host_;
    HostVector<Column> columns_;
};

}  // namespace tandem::pivoted_qr
