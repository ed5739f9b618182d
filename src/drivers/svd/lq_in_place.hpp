#pragma once

#include "core/steps.hpp"
#include "drivers/qr/panels.hpp"

namespace tandem::svd {

// The L of a wide matrix's LQ, on the urgent queue. Where gelqf transposes the whole matrix, this copies one panel of
// rows at a time, and keeps no reflectors.
template <Scalar T>
class LqInPlace {
public:
    LqInPlace(Context& context, const qr::Plan& plan, Index rows, Index cols)
        : context_(context),
          queue_(context.urgent),
          v_(context.workspace.device_matrix<T>(cols, plan.block)),
          panels_(context, plan, cols, rows),
          t_(context.workspace.device_matrix<T>(plan.block, plan.block)),
          projection_(context.workspace.device_matrix<T>(rows - plan.block, plan.block)),
          weights_(context.workspace.device_matrix<T>(rows - plan.block, plan.block)) {}

    // What it leaves above the diagonal means nothing. `tau` is only scratch.
    void find_l(DeviceMatrix<T> a, DeviceVector<T> tau, Real<T> negligible) {
        panels_.neglect_up_to(negligible);
        device::clear(queue_, t_);
        for (const Step& step : steps(a.cols, a.rows, v_.cols)) {
            const DeviceMatrix<T> v = v_.corner(step.rows.size(), step.panel.size());
            const DeviceMatrix<T> t = t_.corner(v.cols, v.cols);
            device::copy(queue_, Op::adjoint, a(step.panel, step.rows), v);
            panels_.factor(v, tau(step.panel), t);
            device::copy(queue_, Op::adjoint, v.corner(v.cols, v.cols), a(step.panel, step.panel));
            if (!step.trailing().empty()) reflect(v, t, a(step.trailing(), step.rows));
        }
        context_.call.statistics.fallbacks += panels_.count_fallbacks();
    }

private:
    // C = C (I - V T V^H), from a panel as geqrf leaves it.
    void reflect(DeviceMatrix<T> v, DeviceMatrix<const T> t, DeviceMatrix<T> c) const {
        const DeviceMatrix<T> projection = projection_.corner(c.rows, v.cols);
        const DeviceMatrix<T> weights = weights_.corner(c.rows, v.cols);
        device::set_diagonal_matrix(queue_, 1, v.corner(v.cols, v.cols), Part::upper);
        device::gemm(queue_, Op::none, Op::none, 1, c, v, 0, projection);
        device::gemm(queue_, Op::none, Op::none, 1, projection, t, 0, weights);
        device::gemm(queue_, Op::none, Op::adjoint, -1, weights, v, 1, c);
        context_.call.progress.add(queue_, c.cols, c.rows, 2 * v.cols);
    }

    Context& context_;
    device::Queue& queue_;
    DeviceMatrix<T> v_;
    qr::Panels<T> panels_;
    DeviceMatrix<T> t_;
    DeviceMatrix<T> projection_;
    DeviceMatrix<T> weights_;
};

}  // namespace tandem::svd
