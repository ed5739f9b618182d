#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "device/band.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/reflectors.hpp"
#include "drivers/eigen/tail_of_chase.hpp"
#include "drivers/svd/band_reduction.hpp"
#include "drivers/svd/triangularization.hpp"

namespace tandem::svd {

// Q^H A P = B, real and upper bidiagonal, for a matrix that is not wide, on the urgent queue. A tall or graded matrix
// is first replaced by a triangle. Then panels make a band, and a chase of bulges leaves two diagonals. If the adjoint
// is taken on the way, that exchanges the sides, and leaves B lower bidiagonal.
//
// If Q and P are kept, each has a matrix of its own, with the panels' reflectors below the diagonal and the chase's
// above.
template <Scalar T>
class BidiagonalReduction {
public:
    // Unless Q and P are kept, a wide matrix may stand for its adjoint. The overlay's other stages come after reduce().
    BidiagonalReduction(Context& context, const Plan& plan, DeviceMatrix<T> a, const Kept<T>& kept,
                        Preparation steps = {}, Overlay overlay = {})
        : context_(context),
          n_(std::min(a.rows, a.cols)),
          is_lower_(steps.adjoint),
          triangle_(context, plan, steps, a, kept),
          p_(kept.p),
          tau_q_(context.workspace.device_vector<T>(n_)),
          tau_p_(context.workspace.device_vector<T>(n_)) {
        Workspace& workspace = context.workspace;
        // Whichever has the larger blocks takes them first.
        if (plan.qr_first()) triangle_.make_room(plan, overlay);
        workspace.overlay(overlay, [&] { band_.emplace(context, plan.band, reduced(), tau_q_, tau_p_); });
        if (!plan.qr_first()) triangle_.make_room(plan, overlay);
        workspace.overlay(overlay, [&] { work_ = workspace.device_vector<T>(device::chase_work_size(n_)); });
    }

    void reduce(DeviceVector<Real<T>> d, DeviceVector<Real<T>> e, const Grading<Real<T>>& grading = {},
                Real<T> negligible = 0) {
        device::Queue& queue = context_.urgent;
        triangle_.factor(negligible);
        {
            const Phase phase(context_, queue, "to band");
            band_->reduce(grading, negligible);
        }
        const Phase phase(context_, queue, "chase");
        if (p_.empty()) {
            const Part band = reduced().rows < reduced().cols ? Part::lower : Part::upper;
            return device::chase_to_bidiagonal<T>(queue, band, square(), band_->width(), d, e, {}, {}, work_);
        }
        bulges_ = {{{square()}, {p_}}};
        device::copy(queue, Op::adjoint, square(), p_, Part::lower);
        device::chase_to_bidiagonal<T>(queue, Part::lower, p_, band_->width(), d, e, bulges(Side::left),
                                       bulges(Side::right), work_);
    }

    bool is_lower() const { return is_lower_; }

    // Begins undo_chase() before divide and conquer's last merge. From now on, that suits only the merged vectors.
    void begin_undoing_chase(Side side, const LowerPiece<T>& piece) {
        device::BulgeReflectors<T>& q = bulges(of_reduced(side));
        q = undo_tail_of_chase(context_, context_.urgent, q, piece);
    }

    // Multiplies n rows by the chase's factor of Q, which is on the left, or of P. `work` has the elements that
    // device::bulge_product_work_size asks for.
    void undo_chase(device::Queue& queue, Side side, DeviceMatrix<T> z, DeviceVector<T> work) const {
        const Phase phase(context_, queue, "undo chase");
        device::apply_bulge_reflectors(queue, bulges(of_reduced(side)), z, work);
        context_.call.progress.add(queue, z.rows, z.cols, z.rows);
    }

    // Multiplies by op of the rest of Q or P. Z is zero from row `filled` down, which is n or more.
    void apply_panels(const ProductWithQ<T>& product, Side side, Op op, DeviceMatrix<T> z, Index filled) const {
        const Phase phase(context_, context_.urgent, "undo panels");
        if (op != Op::none) triangle_.apply(product, side, op, z, 0);
        if (of_reduced(side) == Side::left) {
            product.apply(op, reduced(), tau_q_, z.corner(reduced().rows, z.cols));
        } else {
            const Range rows{std::min(band_->width(), p_.rows), p_.rows};
            product.apply(op, p_(rows, {0, rows.size()}), tau_p_, z(rows, z.all_cols()));
        }
        if (op == Op::none) triangle_.apply(product, side, op, z, z.rows - filled);
    }

private:
    DeviceMatrix<T> reduced() const { return triangle_.result(); }
    DeviceMatrix<T> square() const { return reduced().corner(n_, n_); }

    Side of_reduced(Side of_a) const { return (of_a == Side::left) != is_lower_ ? Side::left : Side::right; }
    auto& bulges(Side side) { return bulges_[side == Side::left ? 0 : 1]; }
    auto bulges(Side side) const { return bulges_[side == Side::left ? 0 : 1]; }

    Context& context_;
    Index n_;
    bool is_lower_;
    Triangularization<T> triangle_;
    DeviceMatrix<T> p_;
    std::array<device::BulgeReflectors<T>, 2> bulges_;
    DeviceVector<T> tau_q_;
    DeviceVector<T> tau_p_;
    DeviceVector<T> work_;
    std::optional<BandReduction<T>> band_;
};

}  // namespace tandem::svd
