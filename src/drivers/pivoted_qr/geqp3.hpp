// QR with column pivoting. A panel's pivots are found before it is factored, so the panel and the update are geqrf's.
#pragma once

#include <algorithm>
#include <cmath>

#include "drivers/common/reflectors.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/common/scaling.hpp"
#include "drivers/pivoted_qr/pivots.hpp"
#include "drivers/qr/panels.hpp"

namespace tandem {
namespace pivoted_qr {

// Factors panels one at a time, and gives each one's reflectors as a block.
template <Scalar T>
class Reflectors {
public:
    // For `count` reflectors in all, of up to `rows` rows.
    Reflectors(Context& context, const Plan& plan, Index rows, Index count)
        : context_(context),
          panels_(context, plan, rows, count),
          v_(context.workspace.device_matrix<T>(rows, plan.block)),
          t_(context.workspace.device_matrix<T>(plan.block, plan.block)) {
        device::clear(context.urgent, t_);
    }

    // The result lasts until the next call.
    BlockReflector<T> factor(DeviceMatrix<T> panel, DeviceVector<T> tau) {
        const Phase phase(context_, context_.urgent, "panel");
        const DeviceMatrix<T> v = v_.corner(panel.rows, panel.cols);
        const DeviceMatrix<T> t = t_.corner(panel.cols, panel.cols);
        panels_.factor(panel, tau, t);
        device::expand_reflectors(context_.urgent, panel, v);
        return {v, t};
    }

    Index count_fallbacks() { return panels_.count_fallbacks(); }

private:
    Context& context_;
    qr::Panels<T> panels_;
    DeviceMatrix<T> v_;
    DeviceMatrix<T> t_;
};

// Multiplies the part of some columns that is on or above the diagonal, which is real. The columns end within the
// diagonal's length, or begin beyond it.
template <Scalar T>
void rescale_r(device::Queue& queue, Real<T> factor, DeviceMatrix<T> a, Range cols) {
    if (factor == 1 || cols.empty()) return;
    device::scale_matrix(queue, factor, a({0, std::min(cols.begin, a.rows)}, cols));
    if (cols.begin < a.rows) device::scale_hermitian(queue, factor, a(cols, cols), Part::upper);
}

template <Scalar T>
class Factorization {
public:
    Factorization(Context& context, const Plan& plan, DeviceMatrix<T> matrix)
        : a(matrix),
          tau(context.workspace.device_vector<T>(std::min(a.rows, a.cols))),
          pivots(context, plan, a.rows, a.cols),
          context_(context),
          block_(plan.block),
          magnitude_(context, a.cols),
          reflectors_(context, plan, a.rows, tau.size),
          reflecting_(context, context.urgent, plan.block, a.cols) {}

    // Puts the fixed columns first, and scales A so that no norm leaves the range.
    void prepare(const Pivot* is_fixed) {
        const Real<T> size = magnitude_.of(a);
        is_finite = std::isfinite(size);
        if (!is_finite) context_.prefer_host("not-finite");
        scale = safe_factor(size, safe_for_sums<Real<T>>);
        rescale(context_.urgent, scale, a);
        pivots.place_fixed(is_fixed, a);
    }

    // Calls finished(cols) for each range of columns that has its final value. NaN or Inf leave no lengths to compare,
    // so then the columns stay in their order.
    void factor(auto finished) {
        if (a.empty()) return;
        for (Index done = 0; done < tau.size;) {
            const Index most = std::min(block_, tau.size - done);
            if (is_finite && pivots.placed() == done) pivots.place_longest(a, most);
            const Range panel{done, is_finite ? std::min(done + most, pivots.placed()) : done + most};
            const Range rows{done, a.rows};
            const BlockReflector<T> h = reflectors_.factor(a(rows, panel), tau(panel));
            finished(panel);
            if (panel.end < a.cols) update(h, a(rows, {panel.end, a.cols}));
            done = panel.end;
        }
        finished(Range{tau.size, a.cols});
        context_.call.statistics.fallbacks += reflectors_.count_fallbacks();
    }

    const DeviceMatrix<T> a;
    const DeviceVector<T> tau;
    Pivots<T> pivots;
    bool is_finite = true;
    Real<T> scale = 1;  // by which R is too large

private:
    void update(const BlockReflector<T>& h, DeviceMatrix<T> trailing) const {
        const Phase phase(context_, context_.urgent, "update");
        reflecting_.apply(Op::adjoint, h, trailing);
        context_.call.progress.add(context_.urgent, trailing.rows, trailing.cols, 2 * h.v.cols);
    }

    Context& context_;
    Index block_;
    Magnitude<T> magnitude_;
    Reflectors<T> reflectors_;
    Reflecting<T> reflecting_;
};

}  // namespace pivoted_qr

template <Scalar T>
void geqp3(Context& context, pivoted_qr::Factorization<T>& qr, Residency<T>& matrix, const Pivot* is_fixed) {
    matrix.need_all();
    qr.prepare(is_fixed);
    qr.factor([&](Range cols) {
        pivoted_qr::rescale_r(context.urgent, 1 / qr.scale, qr.a, cols);
        matrix.finished(context.urgent, qr.a.all_rows(), cols);
    });
}

}  // namespace tandem
