// The two placements of geqrf's panels. Each factors a panel leaf by leaf on the urgent queue, and then gives its block
// reflector. The bulk queue still applies one step's reflector while the next is formed, so each has room for two.
#pragma once

#include <algorithm>
#include <array>

#include "core/steps.hpp"
#include "device/qr_leaf.hpp"
#include "drivers/cpu_leaf.hpp"
#include "drivers/reflectors.hpp"

namespace tandem::qr {

template <Scalar T>
class CpuPanels {
public:
    // Only a panel with columns to its right needs a block reflector of full width, and only a second one a second.
    CpuPanels(Context& context, Index rows, Index cols, Index block)
        : context_(context),
          leaf_(context, rows),
          stores_{{{context, rows, cols > block ? block : context.plan.leaf},
                   {context, rows, rows > block && cols > block ? block : 0}}},
          reflecting_(context, context.urgent, context.plan.leaf, block) {}

    void factor(const Step& outer, DeviceMatrix<T> a, DeviceVector<T> tau) {
        for (const Step& step : steps(a.rows, a.cols, context_.plan.leaf)) {
            leaf_.geqrf(a(step.rows, step.panel), tau(step.panel));
            if (step.trailing().empty()) break;
            const BlockReflector<T> h = reflector(outer, a(step.rows, step.panel), tau(step.panel));
            reflecting_.apply(Op::adjoint, h, a(step.rows, step.trailing()));
        }
    }

    BlockReflector<T> reflector(const Step& outer, DeviceMatrix<T> a, DeviceVector<T> tau) const {
        return stores_[outer.number % 2].form(context_.urgent, a, tau);
    }

    Index count_fallbacks() const { return 0; }

private:
    Context& context_;
    CpuLeaf<T> leaf_;
    std::array<ReflectorStore<T>, 2> stores_;
    Reflecting<T> reflecting_;
};

// The device judges each leaf's proposal itself (device/qr_leaf.hpp). The host waits only for a very tall leaf's
// verdict.
template <Scalar T>
class GpuPanels {
public:
    GpuPanels(Context& context, Index rows, Index cols, Index block)
        : queue_(context.urgent),
          leaf_(std::min(context.plan.leaf, device::widest_qr_leaf)),
          narrow_leaf_(ceil_div(leaf_, tuning::qr_leaf_pieces)),
          cached_leaf_bytes_(context.plan.cached_leaf_bytes),
          stores_{{{context, rows, block}, {context, rows, std::min(std::min(rows, cols) - block, block)}}},
          gram_(context.workspace.device_matrix<T>(leaf_, leaf_)),
          top_(context.workspace.device_matrix<T>(leaf_, leaf_)),
          multiplier_(context.workspace.device_matrix<T>(leaf_, leaf_)),
          projection_(context.workspace.device_matrix<T>(leaf_, block)),
          weights_(context.workspace.device_matrix<T>(leaf_, block)),
          verdicts_(context.workspace.device_vector<device::Verdict>(std::min(rows, cols))),
          verdicts_on_host_(context.workspace.pinned_vector<device::Verdict>(verdicts_.size)) {}

    void factor(const Step& outer, DeviceMatrix<T> a, DeviceVector<T> tau) {
        const Store& store = stores_[outer.number % 2];
        factor_leaves({a, tau, store.v.corner(a.rows, a.cols), store.t.corner(a.cols, a.cols)}, leaf_);
    }

    BlockReflector<T> reflector(const Step& outer, DeviceMatrix<T> a, DeviceVector<T> /*tau*/) const {
        const Store& store = stores_[outer.number % 2];
        return {store.v.corner(a.rows, a.cols), store.t.corner(a.cols, a.cols)};
    }

    // The leaves that were factored column by column. Waits for them all.
    Index count_fallbacks() const { return count_rejected(verdicts_.first(leaves_)); }

private:
    // No leaf writes to the blocks of V above the diagonal, or of T below it, so they are cleared once.
    struct Store {
        Store(Context& context, Index rows, Index width)
            : v(context.workspace.device_matrix<T>(rows, width)), t(context.workspace.device_matrix<T>(width, width)) {
            device::clear(context.urgent, v.corner(width, width));
            device::clear(context.urgent, t);
        }

        DeviceMatrix<T> v;
        DeviceMatrix<T> t;
    };

    // Columns from their diagonal down, and where their reflectors go.
    struct Panel {
        Panel part(const Step& step) const {
            return {a(step.rows, step.panel), tau(step.panel), v(step.rows, step.panel), t(step.panel, step.panel)};
        }

        DeviceMatrix<T> a;
        DeviceVector<T> tau;
        DeviceMatrix<T> v;
        DeviceMatrix<T> t;
    };

    void factor_leaves(const Panel& panel, Index width) {
        for (const Step& step : steps(panel.a.rows, panel.a.cols, width)) {
            factor_leaf(panel.part(step));
            if (panel.a.cols > width) spread(panel, step);
        }
    }

    void factor_leaf(const Panel& leaf) {
        const auto& [a, tau, v, t] = leaf;
        const Range square = a.all_cols();
        const Range below{a.cols, a.rows};
        const device::QrProposal<T> proposal{verdicts_({leaves_, leaves_ + 1}), top_(square, square),
                                             multiplier_(square, square), t};
        multiply(queue_, Op::adjoint, 1, a, a, 0, gram_(square, square));
        device::propose_qr(queue_, gram_(square, square), a(square, square), proposal);

        const bool large = a.cols > narrow_leaf_ && a.rows * a.cols * Index{sizeof(T)} > cached_leaf_bytes_;
        if (large && count_rejected(proposal.verdict) > 0) {
            device::clear(queue_, v(square, square));
            device::clear(queue_, t);
            return factor_leaves(leaf, narrow_leaf_);
        }
        multiply(queue_, Op::none, 1, a(below, square), proposal.multiplier, 0, v(below, square));
        device::settle_qr(queue_, proposal, a, tau, v);
        ++leaves_;
    }

    // Applies a leaf's reflectors to the panel's later columns, and joins its T to that of the earlier ones. Both need
    // T^H V^H times those columns, so one product across the panel serves.
    void spread(const Panel& panel, const Step& step) const {
        const Panel leaf = panel.part(step);
        const Range earlier{0, step.panel.begin};
        const Range later = step.trailing();
        const Range across{earlier.empty() ? later.begin : 0, later.empty() ? earlier.end : later.end};
        const DeviceMatrix<T> projection = projection_(leaf.v.all_cols(), across);
        const DeviceMatrix<T> weights = weights_.corner(leaf.v.cols, panel.a.cols);
        multiply(queue_, Op::adjoint, 1, leaf.v, panel.a(step.rows, across), 0, projection);
        multiply(queue_, Op::adjoint, 1, leaf.t, projection, 0, weights.columns(across));
        multiply(queue_, Op::none, -1, leaf.v, weights.columns(later), 1, panel.a(step.rows, later));
        device::gemm(queue_, Op::none, Op::adjoint, -1, panel.t(earlier, earlier), weights.columns(earlier), 0,
                     panel.t(earlier, step.panel));
    }

    Index count_rejected(DeviceVector<device::Verdict> verdicts) const {
        device::download(queue_, verdicts, verdicts_on_host_.first(verdicts.size));
        queue_.synchronize();
        return std::count(verdicts_on_host_.data, verdicts_on_host_.data + verdicts.size, device::rejected);
    }

    device::Queue& queue_;
    Index leaf_;
    Index narrow_leaf_;
    Index cached_leaf_bytes_;
    std::array<Store, 2> stores_;
    DeviceMatrix<T> gram_;
    DeviceMatrix<T> top_;
    DeviceMatrix<T> multiplier_;
    DeviceMatrix<T> projection_;
    DeviceMatrix<T> weights_;
    DeviceVector<device::Verdict> verdicts_;
    HostVector<device::Verdict> verdicts_on_host_;
    Index leaves_ = 0;
};

}  // namespace tandem::qr
