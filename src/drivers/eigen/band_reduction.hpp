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
            rows_of_right_ = workspace.device_matrix<T>(width_, 2 * block_);
            products_ = workspace.device_matrix<T>(2 * block_, width_);
            weights_ = workspace.device_matrix<T>(2 * block_, width_);
            t_ = workspace.device_matrix<T>(width_, width_);
        });
    }

    // The diagonals on either side of the main one. For a steeply graded matrix, reduce() leaves only one.
    Index width() const { return width_; }

    // Touches only the named triangle. A lower one keeps Q's reflectors below the band, as geqrf would leave them in
    // the rows from width() on.
    void reduce(Part triangle, DeviceMatrix<T> a, const eigen::Grading<Real<T>>& grading = {}) {
        if (!grading.allows_band(width_)) width_ = 1;
        const Index narrowest = std::min(block_, round_up(tuning::narrowest_tridiagonal_block, width_));
        const Op op = to_lower(triangle);
        device::clear(queue_, right_.columns({0, block_}));
        for (const Range block : grading.blocks(a.cols, block_, narrowest)) {
            const Range rows{block.begin, a.rows};
            const Range trailing{block.end, a.rows};
            const Range gathered{block_ - block.size(), block_ + block.size()};
            const DeviceMatrix<T> stored = triangle == Part::lower ? a(rows, block) : a(block, rows);
            const DeviceMatrix<T> copy = right_(rows, {0, block.size()});

            device::copy(queue_, op, stored, copy, Part::lower);
            for (const Range cols : blocks(block, width_)) reduce_panel(triangle, a, cols, cols.begin - block.begin);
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
    // `gathered` columns of the block are done.
    void reduce_panel(Part triangle, DeviceMatrix<T> a, Range cols, Index gathered) {
        const Range rows{cols.begin, a.rows};
        const Range below{cols.end, a.rows};
        const Range pending{block_ - gathered, block_ + gathered};

        if (gathered > 0) {
            const DeviceMatrix<T> right = rows_of_right_.corner(cols.size(), pending.size());
            device::reverse_panels(queue_, width_, left_(cols, pending), right);
            device::gemm(queue_, Op::none, Op::adjoint, -1, left_(rows, pending), right, 1,
                         right_(rows, {gathered, gathered + cols.size()}));
        }
        if (below.empty()) return;
        // Zero rows make up the last panel's height.
        const Range tall{below.begin, std::max(below.end, below.begin + width_)};
        const DeviceMatrix<T> v = left_(tall, {pending.begin - width_, pending.begin});
        panels_.factor_leaf(right_(tall, {gathered, gathered + width_}), tau_(cols), v, t_.corner(width_, width_));
        gather(triangle, a(below, below), below, pending);
    }

    // With U = V T and Y = (A - L R^H) U, the new pair is V and W = Y - V (U^H Y) / 2. Since V and A U lie on either
    // side of L, one pass over L finds all the weights, and one more subtracts both terms from A U.
    void gather(Part triangle, DeviceMatrix<T> a, Range rows, Range pending) {
        const Range grown{pending.begin - width_, pending.end + width_};
        const DeviceMatrix<T> v = left_(rows, {grown.begin, pending.begin});
        const DeviceMatrix<T> w = left_(rows, {pending.end, grown.end});
        const DeviceMatrix<T> u = u_.corner(a.rows, width_);
        const DeviceMatrix<T> products = products_.corner(pending.size() + width_, width_);
        const DeviceMatrix<T> weights = weights_.corner(products.rows, width_);

        multiply(queue_, Op::none, 1, v, t_.corner(width_, width_), 0, u);
        device::hermitian_product(queue_, triangle, a, u, w);
        device::inner_products(queue_, left_(rows, {pending.begin, grown.end}), u, products);
        device::find_update_weights(queue_, products, weights);
        multiply(queue_, Op::none, -1, left_(rows, {grown.begin, pending.end}), weights, 1, w);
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
    DeviceMatrix<T> rows_of_right_;  // those beside a panel's diagonal
    DeviceMatrix<T> products_;
    DeviceMatrix<T> weights_;
    DeviceMatrix<T> t_;
};

}  // namespace tandem
