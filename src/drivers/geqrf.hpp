#pragma once

#include "core/steps.hpp"
#include "drivers/phase.hpp"
#include "drivers/qr_panels.hpp"
#include "drivers/reflectors.hpp"
#include "drivers/residency.hpp"

namespace tandem {

// Blocked Householder QR. The next panel is updated first, so that it is factored while the rest catches up.
template <template <Scalar> class Panels, Scalar T>
void geqrf(Context& context, Residency<T>& matrix, DeviceVector<T> tau) {
    const DeviceMatrix<T> a = matrix.view();
    const Index block = context.plan.block;
    Panels<T> panels(context, a.rows, a.cols, block);
    const Reflecting<T> urgent(context, context.urgent, block, block);
    const Reflecting<T> bulk(context, context.bulk, block, a.cols - block);

    for (const Step& step : steps(a.rows, a.cols, block)) {
        const DeviceMatrix<T> panel = a(step.rows, step.panel);
        matrix.need_columns_before(step.panel.end);
        {
            const Phase phase(context, context.urgent, "panel");
            panels.factor(step, panel, tau(step.panel));
        }
        matrix.finished(context.urgent, a.all_rows(), step.panel);
        if (step.trailing().empty()) break;

        const BlockReflector<T> h = panels.reflector(step, panel, tau(step.panel));
        const device::Event formed = context.urgent.record();
        matrix.need_all();
        context.urgent.wait_for(context.bulk);
        {
            const Phase phase(context, context.urgent, "look-ahead");
            urgent.apply(Op::adjoint, h, a(step.rows, step.next_panel));
        }
        context.bulk.wait_for(formed);
        const Phase phase(context, context.bulk, "update");
        bulk.apply(Op::adjoint, h, a(step.rows, step.rest));
    }
    if (a.cols > a.rows) matrix.finished(context.bulk, a.all_rows(), {a.rows, a.cols});
    context.call.statistics.fallbacks = panels.count_fallbacks();
}

}  // namespace tandem
