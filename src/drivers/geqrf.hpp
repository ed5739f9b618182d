#pragma once

#include <array>

#include "core/steps.hpp"
#include "drivers/cpu_leaf.hpp"
#include "drivers/reflectors.hpp"
#include "drivers/residency.hpp"

namespace tandem {
namespace qr {

template <Scalar T>
struct Work {
    // Only a panel with columns to its right needs a block reflector of full width, and only a second one a second.
    Work(Context& context, Index rows, Index cols, Index block)
        : leaf(context, rows),
          stores{{{context, rows, cols > block ? block : context.plan.leaf},
                  {context, rows, rows > block && cols > block ? block : 0}}},
          urgent(context, context.urgent, block, block),
          bulk(context, context.bulk, block, cols - block) {}

    // The bulk queue still applies one step's reflector while the urgent queue forms the next.
    const ReflectorStore<T>& store(const Step& step) const { return stores[step.number % 2]; }

    CpuLeaf<T> leaf;
    std::array<ReflectorStore<T>, 2> stores;
    Reflecting<T> urgent;
    Reflecting<T> bulk;
};

// The same algorithm one level down, leaf by leaf, on the urgent queue.
template <Scalar T>
void factor_panel(Context& context, Work<T>& work, const ReflectorStore<T>& store, DeviceMatrix<T> a,
                  DeviceVector<T> tau) {
    for (const Step& step : steps(a.rows, a.cols, context.plan.leaf)) {
        work.leaf.geqrf(a(step.rows, step.panel), tau(step.panel));
        if (step.trailing().empty()) break;
        const BlockReflector<T> h = store.form(context.urgent, a(step.rows, step.panel), tau(step.panel));
        work.urgent.apply(Op::adjoint, h, a(step.rows, step.trailing()));
    }
}

}  // namespace qr

// Blocked Householder QR. The next panel is updated first, so that it is factored while the rest catches up.
template <Scalar T>
void geqrf(Context& context, Residency<T>& matrix, DeviceVector<T> tau) {
    const DeviceMatrix<T> a = matrix.view();
    qr::Work<T> work(context, a.rows, a.cols, context.plan.block);

    for (const Step& step : steps(a.rows, a.cols, context.plan.block)) {
        const DeviceMatrix<T> panel = a(step.rows, step.panel);
        matrix.need_columns_before(step.panel.end);
        qr::factor_panel(context, work, work.store(step), panel, tau(step.panel));
        matrix.finished(context.urgent, a.all_rows(), step.panel);
        if (step.trailing().empty()) break;

        const BlockReflector<T> h = work.store(step).form(context.urgent, panel, tau(step.panel));
        const device::Event formed = context.urgent.record();
        matrix.need_all();
        context.urgent.wait_for(context.bulk);
        work.urgent.apply(Op::adjoint, h, a(step.rows, step.next_panel));
        context.bulk.wait_for(formed);
        work.bulk.apply(Op::adjoint, h, a(step.rows, step.rest));
    }
    if (a.cols > a.rows) matrix.finished(context.bulk, a.all_rows(), {a.rows, a.cols});
}

}  // namespace tandem
