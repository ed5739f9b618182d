// Panel placement on the CPU. A leaf, the narrowest piece of a panel, comes down to pinned memory, host LAPACK factors
// it, and it goes back. All this happens on the urgent queue, while the bulk queue keeps the GPU busy.
#pragma once

#include <algorithm>

#include "core/stopwatch.hpp"
#include "device/copy.hpp"
#include "drivers/phase.hpp"
#include "host/routines.hpp"

namespace tandem {

template <Scalar T>
class CpuLeaf {
public:
    CpuLeaf(Context& context, Index rows)
        : context_(context),
          buffer_(context.workspace.pinned_matrix<T>(rows, context.plan.leaf)),
          work_(context.workspace.host_vector<T>(context.plan.leaf * context.plan.leaf)),
          tau_(context.workspace.pinned_vector<T>(context.plan.leaf)),
          pivots_(context.workspace.pinned_vector<Pivot>(context.plan.leaf)) {}

    // LU with partial pivoting. `first_row` is the leaf's place in the whole matrix, to which pivots refer.
    void getrf(DeviceMatrix<T> leaf, Index first_row, DeviceVector<Pivot> pivots) {
        round_trip(leaf, [&](HostMatrix<T> a) {
            // OpenBLAS's own getrf overflows small stacks and mishandles subnormal pivots.
            host::getrf(context_.lapack(), host::Symbol::getrf2, a, pivots_.data);
            for (Index i = 0; i < a.cols; ++i) {  // among NaNs, some iamax routines name a row that does not exist
                pivots_[i] = static_cast<Pivot>(first_row + std::clamp<Index>(pivots_[i], i + 1, a.rows));
            }
        });
        device::upload(context_.urgent, pivots_.first(leaf.cols), pivots);
    }

    void geqrf(DeviceMatrix<T> leaf, DeviceVector<T> tau) {
        round_trip(leaf, [&](HostMatrix<T> a) { host::geqrf(context_.lapack(), a, tau_.data, work_); });
        device::upload(context_.urgent, tau_.first(leaf.cols), tau);
    }

private:
    // The wait also frees the buffers from the previous leaf's uploads.
    template <typename Factor>
    void round_trip(DeviceMatrix<T> leaf, Factor factor) {
        const HostMatrix<T> on_host = buffer_.packed(leaf.rows, leaf.cols);
        device::download(context_.urgent, leaf, on_host);
        context_.urgent.synchronize();
        {
            const Phase phase(context_, "cpu leaf");
            const Stopwatch watch(context_.call.statistics.cpu_panel_seconds);
            factor(on_host);
        }
        device::upload(context_.urgent, on_host, leaf);
    }

    Context& context_;
    HostMatrix<T> buffer_;
    HostVector<T> work_;
    HostVector<T> tau_;
    HostVector<Pivot> pivots_;
};

}  // namespace tandem
