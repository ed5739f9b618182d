#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "core/steps.hpp"
#include "core/stopwatch.hpp"
#include "device/triangular.hpp"
#include "drivers/cholesky/plan.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/residency.hpp"
#include "drivers/common/utilities.hpp"
#include "host/calls.hpp"

namespace tandem {

// Blocked Cholesky with a look-ahead of one. A panel is factored in a copy, as columns of L whichever triangle holds
// the matrix. That also lets gemm update it, which would otherwise write to the caller's other triangle. With
// GPU panels, the last few thousand columns are one leaf, which is factored where it lies. Its update has the bulk
// queue, and fills the pauses in that of the other columns.
template <Scalar T>
class Cholesky {
public:
    // For matrices of up to n rows, one after another.
    Cholesky(Context& context, const cholesky::Plan& plan, Index n)
        : context_(context), side_(context.side()), plan_(plan), diagonal_(context, n) {
        if (!plan.gpu_panels) {
            on_host_ = context.workspace.pinned_matrix<T>(std::min(plan.leaf, n), std::min(plan.leaf, n));
            potrf_ = context.lapack().routine<T>(symbols::potrf);
        }
        const std::vector<Range> panels = plan.panels(n);
        if (panels.empty()) return;
        const Index first = panels.front().size();
        const Index second = panels.size() > 1 ? panels[1].size() : 0;
        const auto make_first = [&] { first_panel_ = room_for(context, n, first); };
        const auto make_later = [&] { later_panel_ = room_for(context, n - first, second); };
        if (n * first >= (n - first) * second) {
            context.workspace.overlay(make_first, make_later);
        } else {
            context.workspace.overlay(make_later, make_first);
        }
    }

    // Returns info, with all queues idle. LAPACK's potrf takes an infinite pivot, but a pencil's would end in zero
    // vectors.
    int factor(Part triangle, Residency<T>& matrix, bool refuses_infinity = false) {
        const DeviceMatrix<T> a = matrix.view();
        device::Queue& urgent = context_.urgent;
        const std::vector<Range> panels = plan_.panels(a.rows);
        const Range last{panels.empty() ? 0 : panels.back().end, a.rows};

        matrix.need_all();
        if (!panels.empty()) factor_panels(triangle, matrix, panels);
        if (!last.empty()) {
            const Phase phase(context_, urgent, "last leaf");
            device::factor_cholesky_leaf(urgent, triangle, a(last, last));
            context_.call.progress.add(urgent, last.size(), last.size(), last.size() / 6);
            matrix.finished(urgent, last, last, triangle);
        }
        urgent.wait_for(side_);
        return diagonal_.first(urgent, a, [=](T pivot) {
            return !(std::real(pivot) > 0) || (refuses_infinity && std::isinf(std::real(pivot)));
        });
    }

private:
    // gemm also updates what lies above a panel's diagonal. Nothing uses that, but it should not be undefined.
    static DeviceMatrix<T> room_for(Context& context, Index rows, Index cols) {
        const DeviceMatrix<T> room = context.workspace.device_matrix<T>(rows, cols);
        device::clear(context.urgent, room.corner(cols, cols));
        return room;
    }

    // Factors those columns, and updates the others.
    void factor_panels(Part triangle, Residency<T>& matrix, const std::vector<Range>& panels) {
        const DeviceMatrix<T> a = matrix.view();
        device::Queue& urgent = context_.urgent;
        device::Queue& bulk = context_.bulk;
        device::Queue& updating = plan_.lags ? side_ : bulk;
        const Range last{panels.back().end, a.rows};
        const auto copy_of = [&](Range cols) {
            return (cols.begin == 0 ? first_panel_ : later_panel_).corner(a.rows - cols.begin, cols.size());
        };
        const auto load = [&](Range cols) {
            device::copy(urgent, to_lower(triangle), strip(triangle, a, {cols.begin, a.rows}, cols), copy_of(cols),
                         Part::lower);
        };

        load(panels.front());
        for (const Step& step : steps(a.rows, last.begin, panels)) {
            const auto l = [&](Range rows) { return strip(triangle, a, rows, step.panel); };
            const auto subtract_product = [&](device::Queue& queue, Range rows, Range cols, DeviceMatrix<T> c) {
                device::gemm(queue, to_lower(triangle), to_upper(triangle), -1, l(rows), l(cols), 1, c);
            };
            {
                const Phase phase(context_, urgent, "panel");
                factor_columns(copy_of(step.panel), {0, step.panel.size()});
                store(triangle, copy_of(step.panel), step, matrix);
            }
            const device::Event factored = urgent.record();
            urgent.wait_for(updating);
            if (!step.next_panel.empty()) {
                const Phase phase(context_, urgent, "look-ahead");
                load(step.next_panel);
                subtract_product(urgent, {step.panel.end, a.rows}, step.next_panel, copy_of(step.next_panel));
            }
            updating.wait_for(factored);
            {
                const Phase phase(context_, updating, "update");
                const auto [rows, cols] =
                    triangle == Part::lower ? std::pair(last, step.rest) : std::pair(step.rest, last);
                device::herk(updating, triangle, to_lower(triangle), -1, l(step.rest), a(step.rest, step.rest));
                subtract_product(updating, rows, cols, a(rows, cols));
                context_.call.progress.add(updating, step.rows.size(), (a.rows - step.panel.end) / 2,
                                           step.panel.size());
            }
            if (last.empty()) continue;
            bulk.wait_for(factored);
            const Phase phase(context_, bulk, "update");
            device::herk(bulk, triangle, to_lower(triangle), -1, l(last), a(last, last));
        }
        urgent.wait_for(bulk);
    }

    // The block of A that holds these rows and columns of L.
    static DeviceMatrix<T> strip(Part triangle, DeviceMatrix<T> a, Range rows, Range cols) {
        return triangle == Part::lower ? a(rows, cols) : a(cols, rows);
    }

    void store(Part triangle, DeviceMatrix<T> l, const Step& step, Residency<T>& matrix) {
        device::Queue& queue = context_.urgent;
        device::copy(queue, to_lower(triangle), l, strip(triangle, matrix.view(), step.rows, step.panel), triangle);
        matrix.finished(queue, step.panel, step.panel, triangle);
        const Range below{step.panel.end, step.rows.end};
        triangle == Part::lower ? matrix.finished(queue, below, step.panel) : matrix.finished(queue, step.panel, below);
    }

    void factor_columns(DeviceMatrix<T> l, Range cols) {
        if (cols.size() <= plan_.leaf) {
            const DeviceMatrix<T> leaf = l({cols.begin, l.rows}, cols);
            return plan_.gpu_panels ? device::factor_cholesky_leaf(context_.urgent, Part::lower, leaf)
                                    : factor_on_cpu(leaf);
        }
        const auto [left, right] = halves(cols, plan_.leaf);
        const Range below{right.begin, l.rows};
        factor_columns(l, left);
        device::gemm(context_.urgent, Op::none, Op::adjoint, -1, l(below, left), l(right, left), 1, l(below, right));
        factor_columns(l, right);
    }

    // Only the top square travels. The wait also frees its buffer from the previous leaf's upload.
    void factor_on_cpu(DeviceMatrix<T> leaf) {
        device::Queue& queue = context_.urgent;
        const DeviceMatrix<T> top = leaf.corner(leaf.cols, leaf.cols);
        const HostMatrix<T> square = on_host_.packed(leaf.cols, leaf.cols);
        device::download(queue, top, square);
        queue.synchronize();
        int info = 0;
        {
            const Stopwatch watch(context_.call.statistics.cpu_panel_seconds);
            info = potrf_.for_info(Part::lower, square.rows, square.data, square.ld);
        }
        if (info > 0 && std::real(square(info - 1, info - 1)) > 0)
            square(info - 1, info - 1) = 0;  // not every LAPACK leaves the pivot
        device::upload(queue, square, top);
        if (info == 0)
            device::trsm_from_right(queue, Part::lower, Op::adjoint, top,
                                    leaf({leaf.cols, leaf.rows}, leaf.all_cols()));
    }

    Context& context_;
    device::Queue& side_;
    cholesky::Plan plan_;
    DeviceMatrix<T> first_panel_;  // the smaller of these two lies in the larger
    DeviceMatrix<T> later_panel_;
    HostMatrix<T> on_host_;
    DiagonalCheck<T> diagonal_;
    host::Routine potrf_;
};

// B = A^-1 B from Cholesky's factor.
template <Scalar T>
void potrs(Context& context, Part triangle, DeviceMatrixIn<T> factor, DeviceMatrix<T> b) {
    const Phase phase(context, context.urgent, "solve");
    device::trsm(context.urgent, triangle, to_lower(triangle), Diagonal::stored, factor, b);
    device::trsm(context.urgent, triangle, to_upper(triangle), Diagonal::stored, factor, b);
}

}  // namespace tandem
