#pragma once

#include <numeric>
#include <utility>
#include <vector>

#include "core/steps.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/utilities.hpp"

namespace tandem::lu {

// The row swaps left of the panels, all at once when the factorization is over. Step by step, each swapped element
// costs a memory sector; this way each column is permuted in one pass.
template <Scalar T>
class DeferredSwaps {
public:
    DeferredSwaps(Context& context, DeviceMatrix<T> a, const std::vector<Step>& steps)
        : context_(context),
          a_(a),
          steps_(steps),
          pivots_(context.workspace.pinned_vector<Pivot>(steps_.back().panel.end)),
          targets_(context.workspace.host_vector<Pivot>(a.rows)),
          sources_(context.workspace.pinned_matrix<Pivot>(a.rows, std::ssize(steps_))),
          sources_on_device_(context.workspace.device_vector<Pivot>(a.rows)) {}

    // Going backwards, each step's swaps are put before the permutation that the later ones make.
    void apply(device::Queue& queue, DeviceVector<Pivot> pivots) const {
        device::download(queue, pivots, pivots_);
        queue.synchronize();
        const Phase phase(context_, queue, "swap left");
        std::iota(targets_.data, targets_.data + targets_.size, 0);
        for (Index later = std::ssize(steps_) - 1; later > 0; --later) {
            const Range rows = steps_[later].rows;
            for (Index i = steps_[later].panel.end - 1; i >= rows.begin; --i) {
                std::swap(targets_[i], targets_[pivots_[i] - 1]);
            }
            const HostVector<Pivot> sources = sources_.column(later);
            for (Index i = rows.begin; i < rows.end; ++i) sources[targets_[i]] = static_cast<Pivot>(i - rows.begin);
            device::upload(queue, sources(rows), sources_on_device_(rows));
            device::permute_rows(queue, a_(rows, steps_[later - 1].panel), sources_on_device_(rows));
        }
    }

private:
    Context& context_;
    DeviceMatrix<T> a_;
    std::vector<Step> steps_;
    HostVector<Pivot> pivots_;
    HostVector<Pivot> targets_;  // where each row ends up
    HostMatrix<Pivot> sources_;  // the inverse, with a column for each step, since the uploads lag behind
    DeviceVector<Pivot> sources_on_device_;
};

}  // namespace tandem::lu
