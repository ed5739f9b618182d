#pragma once

#include <algorithm>
#include <vector>

#include "core/steps.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/reflectors.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/qr/cpu_share.hpp"
#include "drivers/qr/open_panels.hpp"
#include "drivers/qr/panels.hpp"

namespace tandem {
namespace qr {

// What QR needs for matrices of up to rows x cols, one after another. It keeps nothing from one to the next.
template <Scalar T>
struct Workspace {
    Workspace(Context& context, const Plan& with, Index rows, Index cols, Index open_at_once)
        : plan(with),
          trailing(context, plan.looks_ahead ? context.bulk : context.urgent, plan.block,
                   plan.looks_ahead ? cols - plan.block : cols),
          panels(context, plan, rows, std::min(rows, cols)),
          open_panels(context, rows, cols, plan.block, open_at_once),
          next_panel(context, context.urgent, plan.block, plan.looks_ahead ? plan.block : 0) {}

    Plan plan;
    Reflecting<T> trailing;  // first, so that it finds room in an overlay's largest blocks
    Panels<T> panels;
    OpenPanels<T> open_panels;
    Reflecting<T> next_panel;
};

// The steps that follow a host matrix's head. Without one, the first GPU panel is cut so that the others have whole
// leaves of rows, which suits gemm and the leaves' kernels, unless that would make one leaf more.
inline std::vector<Step> steps_after(Index head, Index rows, Index cols, const Plan& plan) {
    const Index order = std::min(rows, cols);
    const Index cut = round_up(rows, plan.leaf) - rows;
    const bool cuts = head == 0 && plan.gpu_panels && order > plan.block && order + cut <= round_up(order, plan.leaf);
    std::vector<Range> panels = blocks({cuts ? -cut : 0, order}, plan.block);
    if (!panels.empty()) panels.front().begin = 0;
    std::vector<Step> all = steps(rows, cols, panels);
    std::erase_if(all, [=](const Step& step) { return step.panel.begin < head; });
    return all;
}

// The parts of a step.
template <Scalar T>
class Factorization {
public:
    Factorization(Context& context, Workspace<T>& workspace, Residency<T>& matrix, DeviceVector<T> tau)
        : context_(context),
          work_(workspace),
          matrix_(matrix),
          a_(matrix.view()),
          tau_(tau),
          cpu_(context, workspace.plan, a_) {
        work_.open_panels.start(context.urgent);
    }

    void factor(const Step& step) {
        matrix_.need_columns_before(step.panel.end);
        const Phase phase(context_, context_.urgent, "panel");
        work_.panels.factor(a_(step.rows, step.panel), tau_(step.panel), work_.open_panels.t(step));
    }

    // Applies the panel's reflectors to the step's trailing columns, the next panel first.
    void update(const Step& step) {
        work_.open_panels.open(context_.urgent, a_, step);
        matrix_.need_columns_before(step.rest.end);
        const Range on_device = cpu_.divide(step, reflector(step));
        const device::Event opened = context_.urgent.record();
        context_.urgent.wait_for(context_.bulk);
        {
            const Phase phase(context_, context_.urgent, "look-ahead");
            work_.next_panel.apply(Op::adjoint, reflector(step), a_(step.rows, step.next_panel));
        }
        context_.bulk.wait_for(opened);
        update_columns(step, on_device);
        cpu_.update(step);
    }

    void update_columns(const Step& step, Range cols) {
        const Phase phase(context_, context_.bulk, "update");
        work_.trailing.apply(Op::adjoint, reflector(step), a_(step.rows, cols));
        context_.call.progress.add(context_.bulk, step.rows.size(), cols.size(), 2 * step.panel.size());
    }

    // Ends the panel's service as V. The bulk queue must be behind all its readers.
    void retire(const Step& step) {
        work_.open_panels.close(context_.bulk, a_, step);
        matrix_.finished(context_.bulk, a_.all_rows(), step.panel);
    }

    void conclude() {
        cpu_.hand_back_all();
        context_.urgent.wait_for(context_.bulk);
        context_.call.statistics.fallbacks += work_.panels.count_fallbacks();
    }

private:
    BlockReflector<T> reflector(const Step& step) const {
        return {a_(step.rows, step.panel), work_.open_panels.t(step)};
    }

    Context& context_;
    Workspace<T>& work_;
    Residency<T>& matrix_;
    DeviceMatrix<T> a_;
    DeviceVector<T> tau_;
    CpuShare<T> cpu_;
};

// QR without a look-ahead, all on the urgent queue. Each panel is one leaf.
template <Scalar T>
void factor_leaf_by_leaf(Context& context, Workspace<T>& work, Residency<T>& matrix, DeviceVector<T> tau) {
    const DeviceMatrix<T> a = matrix.view();
    Range unsent{0, a.cols};
    matrix.need_all();
    for (const Step& step : steps_after(0, a.rows, a.cols, work.plan)) {
        const BlockReflector<T> h = [&] {
            const Phase phase(context, context.urgent, "panel");
            return work.panels.factor_leaf(a(step.rows, step.panel), tau(step.panel), work.open_panels.t(step));
        }();
        if (step.panel.end >= unsent.begin + tuning::small_qr_download_columns) {
            matrix.finished(context.urgent, a.all_rows(), {unsent.begin, step.panel.end});
            unsent.begin = step.panel.end;
        }
        const Phase phase(context, context.urgent, "update");
        work.trailing.apply(Op::adjoint, h, a(step.rows, step.trailing()));
        context.call.progress.add(context.urgent, step.rows.size(), step.trailing().size(), 2 * step.panel.size());
    }
    matrix.finished(context.urgent, a.all_rows(), unsent);
    context.call.statistics.fallbacks += work.panels.count_fallbacks();
}

}  // namespace qr

// Blocked Householder QR. The next panel is updated first, so that it is factored while the rest catches up.
template <Scalar T>
void geqrf(Context& context, qr::Workspace<T>& workspace, Residency<T>& matrix, DeviceVector<T> tau,
           const Arrival& arrival = {}) {
    if (!workspace.plan.looks_ahead) return qr::factor_leaf_by_leaf(context, workspace, matrix, tau);
    const DeviceMatrix<T> a = matrix.view();
    const Index block = workspace.plan.block;
    const std::vector<Step> head = steps(a.rows, arrival.head, block);
    qr::Factorization<T> qr(context, workspace, matrix, tau);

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
    for (const Step& step : qr::steps_after(arrival.head, a.rows, a.cols, workspace.plan)) {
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

// The same with a workspace of its own.
template <Scalar T>
void geqrf(Context& context, const qr::Plan& plan, Residency<T>& matrix, DeviceVector<T> tau) {
    const DeviceMatrix<T> a = matrix.view();
    const Index block = plan.block;

    // The CPU can share only the updates that follow the head, so with a share there is none.
    const Arrival arrival = plan.cpu_share > 0 || !plan.looks_ahead ? Arrival{} : matrix.send_in_slices(block);
    qr::Workspace<T> workspace(context, plan, a.rows, a.cols, std::max<Index>(arrival.head / block, 1) + 1);
    geqrf(context, workspace, matrix, tau, arrival);
}

}  // namespace tandem
