#pragma once

#include <algorithm>

#include "core/steps.hpp"
#include "device/band.hpp"
#include "device/sums.hpp"
#include "drivers/eigen/grading.hpp"
#include "drivers/eigen/plan.hpp"
#include "drivers/qr/panels.hpp"

namespace tandem {

// Reduces a Hermitian matrix to band form, Q^H A Q = B, on the urgent queue. A panel as wide as the band is factored by
// QR, and its reflectors act on both sides of the trailing matrix.
//
// Such a narrow update would be slow, so those of a block of panels are gathered (Wang et al., 2025), and meanwhile the
// trailing matrix stands as A - V W^H - W V^H. After k panels the workspace holds L = [V(k) ... V(1) W(1) ... W(k)] and
// R = [W(k) ... W(1) V(1) ... V(k)], each growing outwards from its middle, so the correction is the one product L R^H.
template <Scalar T>
class BandReduction {
public:
    BandReduction(Context& context, const eigen::BandPlan& plan, Index n)
        : queue_(context.urgent),
          progress_(context.call.progress),
          width_(std::min<Index>(plan.panels.leaf, device::bulge_order)),
          block_(round_up(plan.block, width_)),
          panels_(context, plan.panels, n + width_, n + width_),
          panel_(context.workspace.device_matrix<T>(n + width_, width_)),
          left_(context.workspace.device_matrix<T>(n + width_, 2 * block_)),
          right_(context.workspace.device_matrix<T>(n, 2 * block_)),
          u_(context.workspace.device_matrix<T>(n, width_)),
          projection_(context.workspace.device_matrix<T>(2 * block_, width_)),
          t_(context.workspace.device_matrix<T>(width_, width_)),
          tau_(context.workspace.device_vector<T>(n)) {}

    // The diagonals on either side of the main one. For a steeply graded matrix, reduce() leaves only one.
    Index width() const { return width_; }

    // Touches only the named triangle. A lower one keeps Q's reflectors below the band, as geqrf would leave them in
    // the rows from width() on.
    void reduce(Part triangle, DeviceMatrix<T> a, const eigen::Grading<Real<T>>& grading = {}) {
        if (!grading.allows_band(width_)) width_ = 1;
        const Index narrowest = std::min(block_, round_up(tuning::narrowest_tridiagonal_block, width_));
        device::clear(queue_, panel_({a.rows, panel_.rows}, panel_.all_cols()));
        for (const Range block : grading.blocks(a.cols, block_, narrowest)) {
            for (const Range cols : blocks(block, width_)) reduce_panel(triangle, a, cols, cols.begin - block.begin);
            update(triangle, a, {block.end, a.cols}, block.size());
            progress_.add(queue_, a.rows - block.begin, a.cols - block.end, 2 * block.size());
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
        const Op op = triangle == Part::lower ? Op::none : Op::adjoint;
        const DeviceMatrix<T> stored = triangle == Part::lower ? a(rows, cols) : a(cols, rows);
        const DeviceMatrix<T> panel = panel_(rows, {0, cols.size()});

        device::copy(queue_, op, stored, panel, Part::lower);
        if (gathered > 0) {
            device::gemm(queue_, Op::none, Op::adjoint, -1, left_(rows, pending), right_(cols, pending), 1, panel);
        }
        if (!below.empty()) {
            // Zero rows make up the last panel's height.
            const Range tall{below.begin, std::max(below.end, below.begin + width_)};
            const DeviceMatrix<T> v = left_(tall, {pending.begin - width_, pending.begin});
            panels_.factor_leaf(panel_(tall, {0, width_}), tau_(cols), v, t_.corner(width_, width_));
            gather(triangle, a(below, below), below, pending);
        }
        device::copy(queue_, op, panel, stored, triangle);
    }

    // With U = V T and Y = (A - L R^H) U, the new pair is V and W = Y - V (U^H Y) / 2.
    void gather(Part triangle, DeviceMatrix<T> a, Range rows, Range pending) {
        const Range outer_left{pending.begin - width_, pending.begin};
        const Range outer_right{pending.end, pending.end + width_};
        const DeviceMatrix<T> v = left_(rows, outer_left);
        const DeviceMatrix<T> u = u_.corner(a.rows, width_);
        const DeviceMatrix<T> w = left_(rows, outer_right);

        multiply(queue_, Op::none, 1, v, t_.corner(width_, width_), 0, u);
        device::hermitian_product(queue_, triangle, a, u, w);
        subtract_projection(1, left_(rows, pending), right_(rows, pending), u, w);
        subtract_projection(0.5, v, u, w, w);

        device::copy(queue_, Op::none, v, right_(rows, outer_right));
        device::copy(queue_, Op::none, w, right_(rows, outer_left));
    }

    // Subtracts the correction of so many columns from a square on the diagonal.
    void update(Part triangle, DeviceMatrix<T> a, Range square, Index gathered) {
        const Range half{block_ - gathered, block_};
        const Range pending{half.begin, block_ + gathered};
        if (square.size() <= tuning::band_diagonal_blocks * block_) {
            return device::subtract_rank_2k(queue_, left_(square, half), right_(square, half), a(square, square),
                                            triangle);
        }
        const auto [top, bottom] = halves(square, block_);
        const auto [rows, cols] = triangle == Part::lower ? std::pair(bottom, top) : std::pair(top, bottom);
        device::gemm(queue_, Op::none, Op::adjoint, -1, left_(rows, pending), right_(cols, pending), 1, a(rows, cols));
        update(triangle, a, top, gathered);
        update(triangle, a, bottom, gathered);
    }

    // Y = Y - weight P (Q^H X)
    void subtract_projection(Real<T> weight, DeviceMatrix<const T> p, DeviceMatrix<const T> q, DeviceMatrix<const T> x,
                             DeviceMatrix<T> y) {
        if (p.empty()) return;
        const DeviceMatrix<T> projection = projection_.corner(q.cols, x.cols);
        device::inner_products(queue_, q, x, projection);
        multiply(queue_, Op::none, -weight, p, projection, 1, y);
    }

    device::Queue& queue_;
    Progress& progress_;
    Index width_;
    Index block_;
    qr::Panels<T> panels_;
    DeviceMatrix<T> panel_;
    DeviceMatrix<T> left_;
    DeviceMatrix<T> right_;
    DeviceMatrix<T> u_;
    DeviceMatrix<T> projection_;
    DeviceMatrix<T> t_;
    DeviceVector<T> tau_;
};

}  // namespace tandem
