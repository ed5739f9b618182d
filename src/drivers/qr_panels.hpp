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

// The device judges each leaf's proposal itself (device/qr_leaf.hpp), so the host never waits for a panel.
template <Scalar T>
class GpuPanels {
public:
    GpuPanels(Context& context, Index rows, Index cols, Index block)
        : queue_(context.urgent),
          leaf_(std::min(context.plan.leaf, device::widest_qr_leaf)),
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
        for (const Step& step : steps(a.rows, a.cols, leaf_)) {
            factor_leaf(a(step.rows, step.panel), tau(step.panel), store.v(step.rows, step.panel),
                        store.t(step.panel, step.panel));
            if (a.cols > leaf_) spread(step, store, a(step.rows, a.all_cols()));
        }
    }

    BlockReflector<T> reflector(const Step& outer, DeviceMatrix<T> a, DeviceVector<T> /*tau*/) const {
        const Store& store = stores_[outer.number % 2];
        return {store.v.corner(a.rows, a.cols), store.t.corner(a.cols, a.cols)};
    }

    // The leaves that were factored column by column. Waits for them all.
    Index count_fallbacks() const {
        device::download(queue_, verdicts_.first(leaves_), verdicts_on_host_.first(leaves_));
        queue_.synchronize();
        return std::count(verdicts_on_host_.data, verdicts_on_host_.data + leaves_, device::rejected);
    }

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

    void factor_leaf(DeviceMatrix<T> a, DeviceVector<T> tau, DeviceMatrix<T> v, DeviceMatrix<T> t) {
        const Range square = a.all_cols();
        const Range below{a.cols, a.rows};
        const device::QrProposal<T> proposal{verdicts_({leaves_, leaves_ + 1}), top_(square, square),
                                             multiplier_(square, square), t};
        ++leaves_;
        multiply(queue_, Op::adjoint, 1, a, a, 0, gram_(square, square));
        device::propose_qr(queue_, gram_(square, square), a(square, square), proposal);
        multiply(queue_, Op::none, 1, a(below, square), proposal.multiplier, 0, v(below, square));
        device::settle_qr(queue_, proposal, a, tau, v);
    }

    // Applies a leaf's reflectors to the panel's later columns, and joins its T to that of the earlier ones. Both need
    // T^H V^H times those columns, so one product across the panel serves. `a` is the panel from the leaf's top down.
    void spread(const Step& step, const Store& store, DeviceMatrix<T> a) const {
        const Range earlier{0, step.panel.begin};
        const Range later = step.trailing();
        const Range across{earlier.empty() ? later.begin : 0, later.empty() ? earlier.end : later.end};
        const DeviceMatrix<T> v = store.v(step.rows, step.panel);
        const DeviceMatrix<T> projection = projection_(v.all_cols(), across);
        const DeviceMatrix<T> weights = weights_.corner(v.cols, a.cols);
        multiply(queue_, Op::adjoint, 1, v, a.columns(across), 0, projection);
        multiply(queue_, Op::adjoint, 1, store.t(step.panel, step.panel), projection, 0, weights.columns(across));
        multiply(queue_, Op::none, -1, v, weights.columns(later), 1, a.columns(later));
        device::gemm(queue_, Op::none, Op::adjoint, -1, store.t(earlier, earlier), weights.columns(earlier), 0,
                     store.t(earlier, step.panel));
    }

    device::Queue& queue_;
    Index leaf_;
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
