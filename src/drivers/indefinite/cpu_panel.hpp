// Panel placement on the CPU. LAPACK's lasyf would need the whole trailing matrix there, so the host fetches only the
// columns that the search for pivots asks for, and updates them with its BLAS.
#pragma once

#include "core/stopwatch.hpp"
#include "device/indefinite/host_rows.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/utilities.hpp"

namespace tandem::indefinite {

template <Scalar T>
class CpuPanel {
    using Rows = kernels::indefinite::HostRows<T>;

public:
    CpuPanel(Context& context, SymmetricForm form, Index n, Index width)
        : context_(context),
          form_(form),
          panel_{context.workspace.pinned_matrix<T>(n, width), context.workspace.pinned_matrix<T>(n, width),
                 context.workspace.pinned_matrix<T>(n, width), context.workspace.pinned_vector<Pivot>(n),
                 context.workspace.pinned_vector<Pivot>(width)},
          work_(context.workspace.pinned_vector<T>(Rows::work_size(n, width))),
          column_(context.workspace.device_matrix<T>(n, 1)) {
        context.lapack().routine<T>(symbols::gemm);  // its absence must show before anything is written
    }

    // As device::factor_indefinite_panel. The urgent queue must have finished with the previous panel's uploads.
    void factor(DeviceMatrixIn<T> a, const device::IndefinitePanel<T>& result) const {
        const auto panel = panel_.with_rows(form_, a.rows);
        {
            const Phase phase(context_, "cpu leaf");
            const Stopwatch watch(context_.call.statistics.cpu_panel_seconds);
            Rows::factor(context_.lapack(), form_, panel, work_,
                         [&](Index j, HostMatrix<T> column) { fetch(a, j, column); });
        }
        device::Queue& queue = context_.urgent;
        device::upload(queue, panel.l, result.l);
        device::upload(queue, panel.w, result.w);
        device::upload(queue, panel.factors, result.factors);
        device::upload(queue, panel.positions, result.positions);
        device::upload(queue, panel.swaps, result.swaps);
    }

private:
    // A part of the column is stored as row j.
    void fetch(DeviceMatrixIn<T> a, Index j, HostMatrix<T> column) const {
        device::Queue& queue = context_.urgent;
        const bool lower = form_.triangle == Part::lower;
        const Range in_column = lower ? Range{j, a.rows} : Range{0, j + 1};
        const Range in_row = lower ? Range{0, j} : Range{j + 1, a.rows};
        device::copy(queue, Op::none, a(in_column, {j, j + 1}), column_(in_column, {0, 1}));
        device::copy(queue, form_.mirror(), a({j, j + 1}, in_row), column_(in_row, {0, 1}));
        device::download(queue, column_.corner(a.rows, 1), column);
        queue.synchronize();
    }

    Context& context_;
    SymmetricForm form_;
    device::IndefinitePanel<T, Space::host> panel_;
    HostVector<T> work_;
    DeviceMatrix<T> column_;
};

}  // namespace tandem::indefinite
