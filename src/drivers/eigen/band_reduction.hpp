#pragma once

#include <algorithm>

#include "core/steps.hpp"
#include "device/band.hpp"
#include "device/sums.hpp"
#include "device/triangular.hpp"
#include "drivers/eigen/grading.hpp"
#include "drivers/eigen/plan.hpp"
#include "drivers/qr/panels.hpp"

namespace tandem {

// Reduces a Hermitian matrix to band form, Q^H A Q = B, on the urgent queue. A panel as wide as the band is factored by
// QR, and its reflectors act on both sides of the trailing matrix.
//
// Such a narrow update would be slow, so those of a block of panels are gathered (Wang et al., 2025), and meanwhile the
// trailing matrix stands as A - V W^H - W V^H. After k panels the workspace holds L = [V(k) ... V(1) W(1) ... W(k)],
// which grows outwards from its middle. R has the same panels in reverse order, so that the correction is the single
// product L R^H. All of R is made only for the update. Until then, its place holds the block's columns.
template <Scalar T>
class BandReduction {
public:
    // What only reduce() needs lies in `scratch`.
    BandReduction(Context& context, const eigen::BandPlan& plan, Index n, Overlay& scratch)
        : queue_(context.urgent),
          progress_(context.call.progress),
          width_(std::min<Index>(plan.panels.leaf, device::bulge_order)),
          block_(round_up(plan.block, width_)),
          panels_(context, plan.panels, n + width_, n + width_),
          tau_(context.workspace.device_vector<T>(n)) {
        Workspace& workspace = context.workspace;
        workspace.overlay(scratch, [&] {
            left_ = workspace.device_matrix<T>(n + width_, 2 * block_);
            right_ = workspace.device_matrix<T>(n + width_, 2 * block_);
            u_ = workspace.device_matrix<T>(n, width_);
            products_ = workspace.device_matrix<T>(2 * block_, width_);
            t_ = workspace.device_matrix<T>(width_, width_);
        });
    }

    // The diagonals on either side of the main one. For a steeply graded matrix, reduce() leaves only one.
    Index width() const { return width_; }

    // Touches only the named triangle. A lower one keeps Q's reflectors below the band, as geqrf would leave them in
    // the rows from width() on.
    void reduce(Part triangle, DeviceMatrix<T> a, const eigen::Grading<Real<T>>& grading = {}) {
        if (!grading.allows_band(width_)) width_ = 1;
        const Index widest = std::min(block_, tuning::most_gathered_panels * width_);
        const Index narrowest = std::min(widest, round_up(tuning::narrowest_tridiagonal_block, width_));
        const Op op = to_lower(triangle);
        device::clear(queue_, right_.columns({0, block_}));
        for (const Range block : grading.blocks(a.cols, widest, narrowest)) {
            const Range rows{block.begin, a.rows};
            const Range trailing{block.end, a.rows};
            const Range gathered{block_ - block.size(), block_ + block.size()};
            const DeviceMatrix<T> stored = triangle == Part::lower ? a(rows, block) : a(block, rows);
            const DeviceMatrix<T> copy = right_(rows, {0, block.size()});

            device::copy(queue_, op, stored, copy, Part::lower);
            for (const Range cols : blocks(block, width_)) reduce_panel(triangle, a, block, cols);
            device::copy(queue_, op, copy, stored, triangle);
            device::reverse_panels(queue_, width_, left_(trailing, gathered), right_(trailing, gathered));
            device::add_symmetric_product(queue_, {triangle, true}, -1, left_(trailing, gathered),
                                          right_(trailing, gathered), a(trailing, trailing));
            progress_.add(queue_, rows.size(), trailing.size(), 2 * block.size());
        }
    }

    DeviceVector<const T> tau() const { return tau_; }

    // The panels that were factored column by column. Waits for them all.
    Index count_fallbacks() { return panels_.count_fallbacks(); }

private:
    // Also updates the block's next panel. The new pair is made from V, U = V T and Y = A U (device::complete_pair).
    // Since V and Y lie on either side of L, one pass over L finds all the weights, and one more applies them.
    void reduce_panel(Part triangle, DeviceMatrix<T> a, Range block, Range cols) {
        const Range below{cols.end, a.rows};
        if (below.empty()) return;
        const Range tall{below.begin, std::max(below.end, below.begin + width_)};  // zeros fill up the last panel
        const Range own{cols.begin - block.begin, cols.end - block.begin};
        const Range next{own.end, std::min(own.end + width_, block.size())};
        const DeviceMatrix<T> l = left_(below, {block_ - own.end, block_ + own.end});
        const DeviceMatrix<T> v = left_(tall, {block_ - own.end, block_ - own.begin});
        const DeviceMatrix<T> t = t_.corner(width_, width_);
        const DeviceMatrix<T> u = u_.corner(l.rows, width_);
        const DeviceMatrix<T> products = products_.corner(l.cols - width_, width_);

        panels_.factor_leaf(right_(tall, own), tau_(cols), v, t);
        multiply(queue_, Op::none, 1, v.corner(l.rows, width_), t, 0, u);
        device::hermitian_product(queue_, triangle, a(below, below), u, l.columns({products.rows, l.cols}));
        device::inner_products(queue_, l.columns({width_, l.cols}), u, products);
        device::complete_pair(queue_, products, l, right_(below, next));
    }

    device::Queue& queue_;
    Progress& progress_;
    Index width_;
    Index block_;
    qr::Panels<T> panels_;
    DeviceVector<T> tau_;
    DeviceMatrix<T> left_;
    DeviceMatrix<T> right_;
    DeviceMatrix<T> u_;
    DeviceMatrix<T> products_;
    DeviceMatrix<T> t_;
};

}  // namespace tandem
