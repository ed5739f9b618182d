// Panel placement on the CPU. A leaf, the narrowest piece of a panel, comes down to pinned memory, host LAPACK factors
// it, and it goes back. All this happens on the urgent queue, while the bulk queue keeps the GPU busy.
#pragma once

#include <algorithm>

#include "core/stopwatch.hpp"
#include "device/copy.hpp"
#include "device/qr_leaf.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/scaling.hpp"
#include "host/calls.hpp"

namespace tandem {

template <Scalar T>
class CpuLeaf {
public:
    // `routine` is the host's getrf2 or geqrf. OpenBLAS's own getrf overflows small stacks and mishandles subnormal
    // pivots.
    CpuLeaf(Context& context, const Symbol& routine, Index rows, Index width)
        : context_(context),
          routine_(context.lapack().routine<T>(routine)),
          buffer_(context.workspace.pinned_matrix<T>(rows, width)),
          work_(context.workspace.host_vector<T>(width * width)),
          tau_(context.workspace.pinned_vector<T>(width)),
          factors_(context.workspace.host_vector<Real<T>>(width)),
          pivots_(context.workspace.pinned_vector<Pivot>(width)),
          pivot_room_(routine_, width) {}

    // LU with partial pivoting. `first_row` is the leaf's place in the whole matrix, to which pivots refer.
    void getrf(DeviceMatrix<T> leaf, Index first_row, DeviceVector<Pivot> pivots) {
        const HostMatrix<T> a =
            factor(leaf, [&](HostMatrix<T> copy) { host::getrf(routine_, copy, pivots_.data, pivot_room_); });
        for (Index i = 0; i < a.cols; ++i) {  // among NaNs, some iamax routines name a row that does not exist
            pivots_[i] = static_cast<Pivot>(first_row + std::clamp<Index>(pivots_[i], i + 1, a.rows));
        }
        device::upload(context_.urgent, a, leaf);
        device::upload(context_.urgent, pivots_.first(leaf.cols), pivots);
    }

    // LAPACK overflows on a column whose norm is above half the threshold. Such a leaf is factored again, scaled.
    void geqrf(DeviceMatrix<T> leaf, DeviceVector<T> tau, Real<T> negligible) {
        const HostMatrix<T> a = factor(leaf, [&](HostMatrix<T> copy) {
            device::drop_tails(copy, negligible);
            host::geqrf(routine_, copy, tau_.data, work_);
        });
        if (has_overflowed(a)) factor(leaf, [&](HostMatrix<T> copy) { geqrf_scaled(copy); });
        device::upload(context_.urgent, a, leaf);
        device::upload(context_.urgent, tau_.first(leaf.cols), tau);
    }

private:
    // Returns the factored copy. The wait also frees the buffers from the previous leaf's uploads.
    HostMatrix<T> factor(DeviceMatrix<T> leaf, auto routine) {
        const HostMatrix<T> copy = buffer_.packed(leaf.rows, leaf.cols);
        device::download(context_.urgent, leaf, copy);
        context_.urgent.synchronize();
        const Phase phase(context_, "cpu leaf");
        const Stopwatch watch(context_.call.statistics.cpu_panel_seconds);
        routine(copy);
        return copy;
    }

    bool has_overflowed(HostMatrix<T> factors) const {
        const auto is_finite = [](T x) { return std::isfinite(largest_part(x)); };
        for (Index j = 0; j < factors.cols; ++j) {
            if (!is_finite(tau_[j]) || !std::all_of(&factors(0, j), &factors(0, j) + j + 1, is_finite)) return true;
        }
        return false;
    }

    // Scaling a column of A scales that column of R, and leaves the reflectors as they are.
    void geqrf_scaled(HostMatrix<T> a) {
        for (Index j = 0; j < a.cols; ++j) {
            Real<T> size = 0;
            for (Index i = 0; i < a.rows; ++i) size = std::max(size, largest_part(a(i, j)));
            factors_[j] = safe_factor(size, safe_for_sums<Real<T>>);
            for (Index i = 0; i < a.rows; ++i) a(i, j) *= factors_[j];
        }
        host::geqrf(routine_, a, tau_.data, work_);
        for (Index j = 0; j < a.cols; ++j) {
            for (Index i = 0; i <= j; ++i) a(i, j) /= factors_[j];
        }
    }

    Context& context_;
    host::Routine routine_;
    HostMatrix<T> buffer_;
    HostVector<T> work_;
    HostVector<T> tau_;
    HostVector<Real<T>> factors_;
    HostVector<Pivot> pivots_;
    host::IntegerRoom pivot_room_;
};

}  // namespace tandem
