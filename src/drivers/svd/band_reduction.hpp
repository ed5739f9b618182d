#pragma once

#include <algorithm>

#include "core/steps.hpp"
#include "device/band.hpp"
#include "device/sums.hpp"
#include "drivers/qr/panels.hpp"
#include "drivers/svd/grading.hpp"
#include "drivers/svd/plan.hpp"

namespace tandem::svd {

// Reduces a matrix that is not wide to upper band form, Q^H A P = B, on the urgent queue (Grosser and Lang, 1999). A
// panel of columns as wide as the band is factored by QR, and then a panel of rows by LQ, which is the same step on
// A^H.
//
// Such a narrow update would be slow, so those of many panels are gathered, and meanwhile the trailing matrix stands as
// A - L R^H. A panel of columns adds its reflectors to L and their weights to R, and a panel of rows the other way
// round.
template <Scalar T>
class BandReduction {
public:
    // The reflectors' factors go to `tau_q` and `tau_p`, which have n elements each.
    BandReduction(Context& context, const BandPlan& plan, DeviceMatrix<T> a, DeviceVector<T> tau_q,
                  DeviceVector<T> tau_p)
        : context_(context),
          queue_(context.urgent),
          a_(a),
          width_(std::min<Index>(plan.panels.leaf, device::bulge_order)),
          capacity_(2 * std::max(plan.block / width_ * width_, width_)),
          gathers_from_(plan.gathers_from),
          panels_(context, plan.panels, std::max(a.rows, width_), 2 * a.cols),
          columns_{Op::none, a.rows, context.workspace.device_matrix<T>(a.rows, capacity_), tau_q},
          rows_{Op::adjoint, a.cols, context.workspace.device_matrix<T>(a.cols + width_, capacity_), tau_p},
          transposed_(context.workspace.device_matrix<T>(a.cols + width_, width_)),
          u_(context.workspace.device_matrix<T>(a.rows, width_)),
          projection_(context.workspace.device_matrix<T>(capacity_, width_)),
          t_(context.workspace.device_matrix<T>(width_, width_)) {}

    // The diagonals above the main one, which is real. For a graded matrix, reduce() may leave fewer.
    Index width() const { return width_; }

    // Puts a matrix with as many columns, and no more rows, in the place of A.
    void turn_to(DeviceMatrix<T> a) {
        a_ = a;
        columns_.order = a.rows;
    }

    // For a square with as many columns. Each strip of its columns waits in L while its rows take their place.
    void take_adjoint(DeviceMatrix<T> a) const {
        for (const Range strip : blocks(a.all_cols(), capacity_)) {
            const Range rest{strip.begin, a.cols};
            const Range beyond{strip.end, a.cols};
            const DeviceMatrix<T> kept = columns_.gathered.corner(rest.size(), strip.size());
            device::copy(queue_, Op::none, a(rest, strip), kept);
            device::copy(queue_, Op::adjoint, a(strip, beyond), a(beyond, strip));
            device::copy(queue_, Op::adjoint, kept, a(strip, rest));
        }
    }

    // Q's reflectors stay below the diagonal, as geqrf leaves them, and P's beyond the band, as gelqf would.
    // A panel gets none if all that they would remove is negligible.
    void reduce(const Grading<Real<T>>& grading = {}, Real<T> negligible = 0) {
        panels_.neglect_up_to(negligible);
        width_ = grading.band_width(width_);
        device::clear(queue_, transposed_({a_.cols, transposed_.rows}, transposed_.all_cols()));
        Index updated = 0;
        for (const Range panel : blocks(a_.all_cols(), width_)) {
            const Range beyond{panel.end, a_.cols};
            const Range below{panel.end, a_.rows};
            reduce_panel(columns_, rows_, {panel.begin, a_.rows}, panel);
            if (beyond.empty()) break;

            const bool gathers = below.size() * beyond.size() >= gathers_from_;
            if (!gathers) update({panel.begin, a_.rows}, beyond);
            reduce_panel(rows_, columns_, beyond, panel);
            if (gathers && gathered_ < capacity_ && grading.allows_delay({updated, panel.end})) continue;
            update(below, beyond);
            updated = panel.end;
        }
        context_.call.statistics.fallbacks += panels_.count_fallbacks();
    }

private:
    // What the panels of columns, or those of rows, work with.
    struct Direction {
        Op op;                     // which makes a panel tall
        Index order;               // the rows of op(A)
        DeviceMatrix<T> gathered;  // L or R
        DeviceVector<T> tau;
    };

    // The ranges are those of op(A).
    DeviceMatrix<T> block(const Direction& of, Range rows, Range cols) const {
        return of.op == Op::none ? a_(rows, cols) : a_(cols, rows);
    }

    void reduce_panel(const Direction& own, const Direction& other, Range rows, Range cols) {
        const Range pending{0, gathered_};
        const Range across{0, cols.size()};
        const bool in_place = own.op == Op::none;
        const DeviceMatrix<T> stored = block(own, rows, cols);
        const DeviceMatrix<T> panel = in_place ? stored : transposed_(rows, across);

        if (!in_place) device::copy(queue_, Op::adjoint, stored, panel);
        if (!pending.empty()) {
            device::gemm(queue_, Op::none, Op::adjoint, -1, own.gathered(rows, pending), other.gathered(cols, pending),
                         1, panel);
        }
        // Zero rows make up the height of the last panel of rows.
        const DeviceMatrix<T> tall = panel.corner(std::max(panel.rows, panel.cols), panel.cols);
        const Range fresh{gathered_, gathered_ + cols.size()};
        const DeviceMatrix<T> v = own.gathered({rows.begin, rows.begin + tall.rows}, fresh);
        panels_.factor_leaf(tall, own.tau(cols), v, t_(across, across));
        if (!in_place) device::copy(queue_, Op::adjoint, panel, stored);
        if (const Range rest{cols.end, other.order}; !rest.empty()) gather(own, other, fresh, rows, rest);
    }

    // For a panel of columns, with U = V T, the new pair is V and Y = (A - L R^H)^H U.
    void gather(const Direction& own, const Direction& other, Range fresh, Range rows, Range rest) {
        const Range pending{0, gathered_};
        const DeviceMatrix<T> v = own.gathered(rows, fresh);
        const DeviceMatrix<T> y = other.gathered(rest, fresh);
        const DeviceMatrix<T> u = u_.corner(v.rows, v.cols);

        multiply(queue_, Op::none, 1, v, t_.corner(v.cols, v.cols), 0, u);
        multiply(queue_, other.op, 1, block(own, rows, rest), u, 0, y);
        if (!pending.empty()) {
            const DeviceMatrix<T> projection = projection_.corner(pending.size(), v.cols);
            device::inner_products(queue_, own.gathered(rows, pending), u, projection);
            multiply(queue_, Op::none, -1, other.gathered(rest, pending), projection, 1, y);
        }
        gathered_ = fresh.end;
    }

    // Forming the correction took as many flops as subtracting it does.
    void update(Range rows, Range cols) {
        const Range pending{0, std::exchange(gathered_, 0)};
        device::gemm(queue_, Op::none, Op::adjoint, -1, columns_.gathered(rows, pending), rows_.gathered(cols, pending),
                     1, a_(rows, cols));
        context_.call.progress.add(queue_, rows.size(), cols.size(), 2 * pending.size());
    }

    Context& context_;
    device::Queue& queue_;
    DeviceMatrix<T> a_;
    Index width_;
    Index capacity_;  // of L and R, in columns
    Index gathers_from_;
    Index gathered_ = 0;
    qr::Panels<T> panels_;
    Direction columns_;
    Direction rows_;
    DeviceMatrix<T> transposed_;  // a panel of rows
    DeviceMatrix<T> u_;
    DeviceMatrix<T> projection_;
    DeviceMatrix<T> t_;
};

}  // namespace tandem::svd
