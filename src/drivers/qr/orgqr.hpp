// Forms or applies the Q of a QR factorization.
#pragma once

#include <algorithm>
#include <vector>

#include "drivers/common/phase.hpp"
#include "drivers/common/plan.hpp"
#include "drivers/common/reflectors.hpp"
#include "drivers/common/residency.hpp"

namespace tandem {

// Q is built where its reflectors were. From the last block backwards, each meets only the corner that it changes.
template <Scalar T>
class FormingQ {
public:
    // For a Q of up to this size.
    FormingQ(Context& context, Index rows, Index cols, Index width)
        : queue_(context.urgent),
          width_(width),
          store_(context, rows, width, Gram::accurate),
          reflecting_(context, queue_, width, cols) {}

    void form(DeviceMatrix<T> a, DeviceVectorIn<T> tau) const {
        const auto set_to_identity = [&](Range cols) {
            device::clear(queue_, a({0, cols.begin}, cols));
            device::set_diagonal_matrix(queue_, 1, a({cols.begin, a.rows}, cols));
        };
        std::vector<Step> backwards = steps(a.rows, tau.size, width_);
        std::ranges::reverse(backwards);

        set_to_identity({tau.size, a.cols});
        for (const Step& step : backwards) {
            const BlockReflector<T> h = store_.form(queue_, a(step.rows, step.panel), tau(step.panel));
            set_to_identity(step.panel);
            reflecting_.apply(Op::none, h, a(step.rows, {step.panel.begin, a.cols}));
        }
    }

private:
    device::Queue& queue_;
    Index width_;
    ReflectorStore<T> store_;
    Reflecting<T> reflecting_;
};

template <Scalar T>
void orgqr(Context& context, const BlockPlan& plan, Residency<T>& matrix, DeviceVectorIn<T> tau) {
    const DeviceMatrix<T> a = matrix.view();
    const FormingQ<T> q(context, a.rows, a.cols, plan.block);
    matrix.need_all();
    const Phase phase(context, context.urgent, "form Q");
    q.form(a, tau);
    matrix.finished(context.urgent);
}

// As ProductWithQ, from the right, on up to `rows` rows.
template <Scalar T>
class RightProductWithQ {
public:
    RightProductWithQ(Context& context, Index rows, Index order, Index width)
        : queue_(context.urgent),
          width_(width),
          store_(context, order, width),
          projection_(context.workspace.device_matrix<T>(rows, width)),
          weights_(context.workspace.device_matrix<T>(rows, width)) {}

    // C = C op(Q)
    void apply(Op op, DeviceMatrixIn<T> reflectors, DeviceVectorIn<T> tau, DeviceMatrix<T> c) const {
        std::vector<Step> order = steps(reflectors.rows, reflectors.cols, width_);
        if (op != Op::none) std::ranges::reverse(order);
        for (const Step& step : order) {
            const BlockReflector<T> h = store_.form(queue_, reflectors(step.rows, step.panel), tau(step.panel));
            const DeviceMatrix<T> projection = projection_.corner(c.rows, h.v.cols);
            const DeviceMatrix<T> weights = weights_.corner(c.rows, h.v.cols);
            device::gemm(queue_, Op::none, Op::none, 1, c.columns(step.rows), h.v, 0, projection);
            device::gemm(queue_, Op::none, op, 1, projection, h.t, 0, weights);
            device::gemm(queue_, Op::none, Op::adjoint, -1, weights, h.v, 1, c.columns(step.rows));
        }
    }

private:
    device::Queue& queue_;
    Index width_;
    ReflectorStore<T> store_;
    DeviceMatrix<T> projection_;
    DeviceMatrix<T> weights_;
};

// C = op(Q) C or C op(Q).
template <Scalar T>
void ormqr(Context& context, const BlockPlan& plan, Side side, Op op, Residency<const T>& reflectors,
           DeviceVectorIn<T> tau, Residency<T>& matrix) {
    const DeviceMatrix<T> c = matrix.view();
    const auto multiply_by = [&](const auto& q) {
        reflectors.need_all();
        matrix.need_all();
        const Phase phase(context, context.urgent, "apply Q");
        q.apply(op, reflectors.view(), tau, c);
    };
    if (side == Side::left) {
        multiply_by(ProductWithQ<T>(context, c.rows, c.cols, plan.block));
    } else {
        multiply_by(RightProductWithQ<T>(context, c.rows, c.cols, plan.block));
    }
    matrix.finished(context.urgent);
}

}  // namespace tandem
