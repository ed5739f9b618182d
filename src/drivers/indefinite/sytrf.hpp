#pragma once

#include <optional>

#include "device/triangular.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/indefinite/cpu_panel.hpp"
#include "drivers/indefinite/plan.hpp"

namespace tandem::indefinite {

// Blocked Bunch-Kaufman, as in LAPACK. A panel may take its pivots from anywhere in the trailing matrix, so there is no
// look-ahead. Its width depends on them too, and the host waits to learn it.
template <Scalar T>
class Factorization {
public:
    Factorization(Context& context, const PanelPlan& plan, SymmetricForm form, Index n)
        : context_(context),
          form_(form),
          panel_{context.workspace.device_matrix<T>(n, plan.block), context.workspace.device_matrix<T>(n, plan.block),
                 context.workspace.device_matrix<T>(n, plan.block), context.workspace.device_vector<Pivot>(n),
                 context.workspace.device_vector<Pivot>(plan.block)},
          panel_swaps_(context.workspace.pinned_vector<Pivot>(plan.block)) {
        if (!plan.gpu_panels) cpu_.emplace(context, form, n, plan.block);
    }

    void factor(Residency<T>& matrix, HostVector<Pivot> swaps) const {
        device::Queue& queue = context_.urgent;
        const Index n = swaps.size;
        matrix.need_all();
        for (Index done = 0; done < n;) {
            const DeviceMatrix<T> a = form_.block(matrix.view(), {done, n}, {done, n});
            const device::IndefinitePanel<T> panel = panel_.with_rows(form_, a.rows);
            const Range factored{0, factor_panel(a, panel)};
            const Range rest{factored.end, a.rows};
            for (Index k = 0; k < factored.end; ++k)
                swaps[done + k] =
                    panel_swaps_[k] == opens_pair ? opens_pair : static_cast<Pivot>(done + panel_swaps_[k]);

            const Phase phase(context_, queue, "update");
            device::store_indefinite_panel(queue, form_, panel, factored.end, a);
            device::add_symmetric_product(queue, form_, -1, form_.block(panel.l, rest, factored),
                                          form_.block(panel.w, rest, factored), form_.block(a, rest, rest));
            context_.call.progress.add(queue, a.rows, rest.size() / 2, factored.end);

            // Waking the copy threads takes the host a while, so the device gets its update first.
            const Range cols = form_.stored({done, done + factored.end}, n);
            matrix.finished(queue, cols, cols, form_.triangle);
            matrix.finished(queue, form_.stored({done + factored.end, n}, n), cols);
            done += factored.end;
        }
    }

private:
    // Returns the number of columns.
    Index factor_panel(DeviceMatrix<T> a, const device::IndefinitePanel<T>& panel) const {
        device::Queue& queue = context_.urgent;
        {
            const Phase phase(context_, queue, "panel");
            cpu_ ? cpu_->factor(a, panel) : device::factor_indefinite_panel(queue, form_, a, panel);
        }
        device::download(queue, panel.swaps, panel_swaps_);
        queue.synchronize();
        return device::panel_columns(panel_swaps_.data, a.rows, panel_swaps_.size);
    }

    Context& context_;
    SymmetricForm form_;
    device::IndefinitePanel<T> panel_;
    HostVector<Pivot> panel_swaps_;
    std::optional<CpuPanel<T>> cpu_;
};

}  // namespace tandem::indefinite
