#pragma once

#include <algorithm>
#include <utility>

#include "core/steps.hpp"
#include "device/band.hpp"
#include "device/sums.hpp"
#include "drivers/qr/panels.hpp"
#include "drivers/svd/grading.hpp"
#include "drivers/svd/plan.hpp"

namespace tandem::svd {

// Reduces a matrix that is not wide to upper band form, Q^H A P = B, on the urgent queue (Grosser and Lang, 1999). A
// panel of columns as wide as the band is factored by QR, and then a panel of rows by LQ, which is the same step on
// A^H. So a wide matrix can stand for its adjoint, and is left as the adjoint of the result.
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
          stored_(a),
          m_(std::max(a.rows, a.cols)),
          n_(std::min(a.rows, a.cols)),
          width_(std::min<Index>(plan.panels.leaf, device::bulge_order)),
          capacity_(2 * std::max(plan.block / width_ * width_, width_)),
          gathers_from_(plan.gathers_from),
          panels_(context, plan.panels, std::max(m_, width_), 2 * n_),
          columns_{is_wide() ? Op::adjoint : Op::none, m_, context.workspace.device_matrix<T>(m_, capacity_), tau_q},
          rows_{is_wide() ? Op::none : Op::adjoint, n_, context.workspace.device_matrix<T>(n_ + width_, capacity_),
                tau_p},
          spare_(context.workspace.device_matrix<T>(m_ + width_, width_)),
          projection_(context.workspace.device_matrix<T>(capacity_, width_)),
          t_(context.workspace.device_matrix<T>(width_, width_)) {}

    // The diagonals above the main one, which is real. For a graded matrix, reduce() may leave fewer.
    Index width() const { return width_; }

    // Q's reflectors stay below the diagonal, as geqrf leaves them, and P's beyond the band, as gelqf would.
    // A panel gets none if all that they would remove is negligible.
    void reduce(const Grading<Real<T>>& grading = {}, Real<T> negligible = 0) {
        panels_.neglect_up_to(negligible);
        width_ = grading.band_width(width_);
        Index updated = 0;
        for (const Range panel : blocks({0, n_}, width_)) {
            const Range beyond{panel.end, n_};
            const Range below{panel.end, m_};
            reduce_panel(columns_, rows_, {panel.begin, m_}, panel);
            if (beyond.empty()) break;

            const bool gathers = below.size() * beyond.size() >= gathers_from_;
            if (!gathers) update({panel.begin, m_}, beyond);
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
        Op op;                     // which makes a stored panel tall
        Index order;               // the rows of op of the stored matrix
        DeviceMatrix<T> gathered;  // L or R
        DeviceVector<T> tau;
    };

    bool is_wide() const { return stored_.rows < stored_.cols; }

    // The ranges are those of op of the stored matrix.
    DeviceMatrix<T> block(const Direction& of, Range rows, Range cols) const {
        return of.op == Op::none ? stored_(rows, cols) : stored_(cols, rows);
    }

    void reduce_panel(const Direction& own, const Direction& other, Range rows, Range cols) {
        const Range pending{0, gathered_};
        const Range across{0, cols.size()};
        // Zero rows make up the height of the last panel of rows.
        const Range padding{rows.end, std::max(rows.end, rows.begin + cols.size())};
        const bool in_place = own.op == Op::none && padding.empty();
        const DeviceMatrix<T> stored = block(own, rows, cols);
        const DeviceMatrix<T> panel = in_place ? stored : spare_(rows, across);

        if (!in_place) device::copy(queue_, own.op, stored, panel);
        if (!padding.empty()) device::clear(queue_, spare_(padding, across));
        if (!pending.empty()) {
            device::gemm(queue_, Op::none, Op::adjoint, -1, own.gathered(rows, pending), other.gathered(cols, pending),
                         1, panel);
        }
        const Range fresh{gathered_, gathered_ + cols.size()};
        const DeviceMatrix<T> v = own.gathered({rows.begin, padding.end}, fresh);
        panels_.factor_leaf(panel.corner(v.rows, v.cols), own.tau(cols), v, t_(across, across));
        if (!in_place) device::copy(queue_, own.op, panel, stored);
        if (const Range rest{cols.end, other.order}; !rest.empty()) gather(own, other, fresh, rows, rest);
    }

    // For a panel of columns, with U = V T, the new pair is V and Y = (A - L R^H)^H U.
    void gather(const Direction& own, const Direction& other, Range fresh, Range rows, Range rest) {
        const Range pending{0, gathered_};
        const DeviceMatrix<T> v = own.gathered(rows, fresh);
        const DeviceMatrix<T> y = other.gathered(rest, fresh);
        const DeviceMatrix<T> u = spare_.corner(v.rows, v.cols);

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
        DeviceMatrix<T> left = columns_.gathered(rows, pending);
        DeviceMatrix<T> right = rows_.gathered(cols, pending);
        if (is_wide()) std::swap(left, right);
        device::gemm(queue_, Op::none, Op::adjoint, -1, left, right, 1, block(columns_, rows, cols));
        context_.call.progress.add(queue_, rows.size(), cols.size(), 2 * pending.size());
    }

    Context& context_;
    device::Queue& queue_;
    DeviceMatrix<T> stored_;  // A, or its adjoint
    Index m_;
    Index n_;
    Index width_;
    Index capacity_;  // of L and R, in columns
    Index gathers_from_;
    Index gathered_ = 0;
    qr::Panels<T> panels_;
    Direction columns_;
    Direction rows_;
    DeviceMatrix<T> spare_;  // holds a panel that cannot be factored where it lies, and then U
    DeviceMatrix<T> projection_;
    DeviceMatrix<T> t_;
};

}  // namespace tandem::svd
