#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "core/steps.hpp"
#include "device/qr_leaf.hpp"
#include "drivers/common/cpu_leaf.hpp"
#include "drivers/common/reflectors.hpp"
#include "drivers/common/utilities.hpp"
#include "drivers/qr/plan.hpp"

namespace tandem::qr {

// Factors panels on the urgent queue, with their leaves on the CPU or the GPU, as the plan says. The GPU judges each
// leaf's proposal itself (device/qr_leaf.hpp); the host waits only for a tall leaf's verdict.
template <Scalar T>
class Panels {
public:
    // For reflectors of up to `rows` rows, and `count` of them before each count_fallbacks().
    Panels(Context& context, const Plan& plan, Index rows, Index count)
        : queue_(context.urgent),
          leaf_(plan.gpu_panels ? std::min(plan.leaf, device::widest_qr_leaf) : plan.leaf),
          narrow_leaf_(ceil_div(leaf_, tuning::qr_leaf_pieces)),
          cached_leaf_bytes_(plan.cached_leaf_bytes),
          awaited_rows_(plan.awaited_rows),
          v_(context.workspace.device_matrix<T>(rows, leaf_)),
          projection_(context.workspace.device_matrix<T>(leaf_, plan.block)),
          weights_(context.workspace.device_matrix<T>(leaf_, plan.block)) {
        if (plan.gpu_panels) {
            top_ = context.workspace.device_matrix<T>(leaf_, leaf_);
            multiplier_ = context.workspace.device_matrix<T>(leaf_, leaf_);
            verdicts_ = context.workspace.device_vector<device::Verdict>(count);
            verdicts_on_host_ = context.workspace.pinned_vector<device::Verdict>(count);
        } else {
            gram_ = context.workspace.device_matrix<T>(leaf_, leaf_);
            cpu_.emplace(context, symbols::geqrf, rows, leaf_);
        }
    }

    // From now on, a leaf with nothing larger than this below its diagonal counts as a triangle.
    void neglect_up_to(Real<T> size) { negligible_ = size; }

    // Leaves A and tau as geqrf does, and larft's T in `t`, whose blocks below the diagonal are not written.
    void factor(DeviceMatrix<T> a, DeviceVector<T> tau, DeviceMatrix<T> t) {
        for (const Step& step : steps(a.rows, a.cols, leaf_)) {
            const Leaf leaf{a(step.rows, step.panel), tau(step.panel), v_.corner(step.rows.size(), step.panel.size()),
                            t(step.panel, step.panel)};
            factor_leaf(leaf.a, leaf.tau, leaf.v, leaf.t);
            if (a.cols > leaf_) spread(leaf, step, a, t);
        }
    }

    // The same for a panel of one leaf, whose reflectors are also written out in V.
    void factor_leaf(DeviceMatrix<T> a, DeviceVector<T> tau, DeviceMatrix<T> v, DeviceMatrix<T> t) {
        cpu_ ? factor_on_cpu({a, tau, v, t}) : factor_on_gpu({a, tau, v, t});
    }

    // The same with a V of its own, which lasts until the next call.
    BlockReflector<T> factor_leaf(DeviceMatrix<T> a, DeviceVector<T> tau, DeviceMatrix<T> t) {
        const DeviceMatrix<T> v = v_.corner(a.rows, a.cols);
        factor_leaf(a, tau, v, t);
        return {v, t};
    }

    // The proposals that were rejected since the last count. Waits for the queue.
    Index count_fallbacks() { return count_rejected(verdicts_.first(std::exchange(leaves_, 0))); }

private:
    // Columns from their diagonal down, and where their reflectors go.
    struct Leaf {
        Leaf piece(const Step& step) const {
            return {a(step.rows, step.panel), tau(step.panel), v(step.rows, step.panel), t(step.panel, step.panel)};
        }

        DeviceMatrix<T> a;
        DeviceVector<T> tau;
        DeviceMatrix<T> v;
        DeviceMatrix<T> t;
    };

    void factor_on_cpu(const Leaf& leaf) {
        const auto& [a, tau, v, t] = leaf;
        const DeviceMatrix<T> gram = gram_.corner(a.cols, a.cols);
        cpu_->geqrf(a, tau, negligible_);
        device::expand_reflectors(queue_, a, v);
        multiply(queue_, Op::adjoint, 1, v, v, 0, gram);
        device::triangular_factor(queue_, gram, tau, t);
    }

    void factor_on_gpu(const Leaf& leaf) {
        const auto& [a, tau, v, t] = leaf;
        if (a.rows <= std::min(tuning::short_qr_leaf_aspect * a.cols, device::tallest_short_qr_leaf<T>))
            return device::factor_short_qr(queue_, a, tau, v, t, negligible_);

        const Range square = a.all_cols();
        const device::QrProposal<T> proposal{verdicts_({leaves_, leaves_ + 1}), top_(square, square),
                                             multiplier_(square, square), t};
        device::propose_qr(queue_, a, proposal);

        const bool large = a.cols > narrow_leaf_ && a.rows * a.cols * Index{sizeof(T)} > cached_leaf_bytes_;
        if (const bool awaited = a.rows >= awaited_rows_; large || awaited) {
            const bool is_accepted = count_rejected(proposal.verdict) == 0;
            if (large && !is_accepted) return factor_in_pieces(leaf);
            if (awaited && is_accepted) return device::accept_qr(queue_, proposal, a, tau, v);
        }
        device::complete_qr(queue_, proposal, a, tau, v, negligible_);
        ++leaves_;
    }

    void factor_in_pieces(const Leaf& leaf) {
        device::clear(queue_, leaf.v.corner(leaf.v.cols, leaf.v.cols));
        device::clear(queue_, leaf.t);
        for (const Step& step : steps(leaf.a.rows, leaf.a.cols, narrow_leaf_)) {
            factor_on_gpu(leaf.piece(step));
            spread(leaf.piece(step), step, leaf.a, leaf.t);
        }
    }

    // Applies a leaf's reflectors to the later columns of its panel A, and joins its T to that of the earlier ones.
    // Both need T^H V^H times those columns, so one product across the panel serves.
    void spread(const Leaf& leaf, const Step& step, DeviceMatrix<T> a, DeviceMatrix<T> t) const {
        const Range earlier{0, step.panel.begin};
        const Range later = step.trailing();
        const Range across{earlier.empty() ? later.begin : 0, later.empty() ? earlier.end : later.end};
        const DeviceMatrix<T> projection = projection_(leaf.v.all_cols(), across);
        const DeviceMatrix<T> weights = weights_.corner(leaf.v.cols, a.cols);
        multiply(queue_, Op::adjoint, 1, leaf.v, a(step.rows, across), 0, projection);
        multiply(queue_, Op::adjoint, 1, leaf.t, projection, 0, weights.columns(across));
        multiply(queue_, Op::none, -1, leaf.v, weights.columns(later), 1, a(step.rows, later));
        device::gemm(queue_, Op::none, Op::adjoint, -1, t(earlier, earlier), weights.columns(earlier), 0,
                     t(earlier, step.panel));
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
    Index awaited_rows_;
    DeviceMatrix<T> v_;
    DeviceMatrix<T> projection_;
    DeviceMatrix<T> weights_;
    DeviceMatrix<T> top_;
    DeviceMatrix<T> multiplier_;
    DeviceVector<device::Verdict> verdicts_;
    HostVector<device::Verdict> verdicts_on_host_;
    Index leaves_ = 0;
    Real<T> negligible_ = 0;
    DeviceMatrix<T> gram_;
    std::optional<CpuLeaf<T>> cpu_;
};

}  // namespace tandem::qr
