#pragma once

#include <algorithm>
#include <vector>

#include "core/steps.hpp"
#include "drivers/cpu_share.hpp"
#include "drivers/phase.hpp"
#include "drivers/qr_open_panels.hpp"
#include "drivers/qr_panels.hpp"
#include "drivers/reflectors.hpp"
#include "drivers/residency.hpp"

namespace tandem {
namespace qr {

// The parts of a step, and their workspace.
template <Scalar T>
class Factorization {
public:
    Factorization(Context& context, Residency<T>& matrix, DeviceVector<T> tau, Index open_at_once)
        : context_(context),
          matrix_(matrix),
          a_(matrix.view()),
          tau_(tau),
          panels_(context, a_.rows, tau.size),
          reflectors_(context, a_, open_at_once),
          urgent_(context, context.urgent, context.plan.block, context.plan.block),
          bulk_(context, context.bulk, context.plan.block, a_.cols - context.plan.block),
          cpu_(context, a_) {}

    void factor(const Step& step) {
        matrix_.need_columns_before(step.panel.end);
        const Phase phase(context_, context_.urgent, "panel");
        panels_.factor(a_(step.rows, step.panel), tau_(step.panel), reflectors_.t(step));
    }

    // Applies the panel's reflectors to the step's trailing columns, the next panel first.
    void update(const Step& step) {
        reflectors_.open(context_.urgent, step);
        matrix_.need_columns_before(step.rest.end);
        const Range on_device = cpu_.divide(step, reflectors_[step]);
        const device::Event opened = context_.urgent.record();
        context_.urgent.wait_for(context_.bulk);
        {
            const Phase phase(context_, context_.urgent, "look-ahead");
            urgent_.apply(Op::adjoint, reflectors_[step], a_(step.rows, step.next_panel));
        }
        context_.bulk.wait_for(opened);
        update_columns(step, on_device);
        cpu_.update(step);
    }

    void update_columns(const Step& step, Range cols) {
        const Phase phase(context_, context_.bulk, "update");
        bulk_.apply(Op::adjoint, reflectors_[step], a_(step.rows, cols));
    }

    // Ends the panel's service as V. The bulk queue must be behind all its readers.
    void retire(const Step& step) {
        reflectors_.close(context_.bulk, step);
        matrix_.finished(context_.bulk, a_.all_rows(), step.panel);
    }

    void conclude() {
        cpu_.hand_back_all();
        context_.urgent.wait_for(context_.bulk);
        context_.call.statistics.fallbacks = panels_.count_fallbacks();
    }

private:
    Context& context_;
    Residency<T>& matrix_;
    DeviceMatrix<T> a_;
    DeviceVector<T> tau_;
    Panels<T> panels_;
    OpenPanels<T> reflectors_;
    Reflecting<T> urgent_;
    Reflecting<T> bulk_;
    CpuShare<T> cpu_;
};

}  // namespace qr

// Blocked Householder QR. The next panel is updated first, so that it is factored while the rest catches up.
template <Scalar T>
void geqrf(Context& context, Residency<T>& matrix, DeviceVector<T> tau) {
    const DeviceMatrix<T> a = matrix.view();
    const Index block = context.plan.block;

    // The CPU can share only the updates that follow the head, so with a share there is none.
    const Arrival arrival = context.plan.cpu_share > 0 ? Arrival{} : matrix.send_in_slices(block);
    const std::vector<Step> head = steps(a.rows, arrival.head, block);
    qr::Factorization<T> qr(context, matrix, tau, std::max<Index>(std::ssize(head), 1) + 1);

    for (const Step& step : head) {
        qr.factor(step);
        qr.update(step);
    }
    for (const Range slice : arrival.later) {
        matrix.need_columns_before(slice.end);
        for (const Step& step : head) qr.update_columns(step, slice);
        if (slice.begin == arrival.head) context.urgent.wait_for(context.bulk);
    }
    for (const Step& step : head) qr.retire(step);

    Index retired = arrival.head;
    for (const Step& step : steps(a.rows, a.cols, block)) {
        if (step.panel.begin < arrival.head) continue;
        qr.factor(step);
        if (step.trailing().empty()) break;
        qr.update(step);
        context.bulk.wait_for(context.urgent);
        qr.retire(step);
        retired = step.panel.end;
    }
    qr.conclude();
    matrix.finished(context.urgent, a.all_rows(), {retired, a.cols});
}

}  // namespace tandem
