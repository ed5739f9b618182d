#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "device/band.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/reflectors.hpp"
#include "drivers/qr/geqrf.hpp"
#include "drivers/qr/orgqr.hpp"
#include "drivers/svd/band_reduction.hpp"

namespace tandem::svd {

// Q^H A P = B, real and upper bidiagonal, for a matrix that is not wide, on the urgent queue. A tall matrix is first
// cut down to the R of its QR. Then panels make a band, and a chase of bulges leaves two diagonals. A graded matrix may
// take an LQ before all that. It may also be replaced by its adjoint on the way, which exchanges the sides, and leaves
// B lower bidiagonal.
//
// If Q and P are kept, each has a matrix of its own, with the panels' reflectors below the diagonal and the chase's
// above.
template <Scalar T>
class BidiagonalReduction {
public:
    // `p` is the square for P, and is empty if Q and P are not kept. The overlay's other stages come after reduce().
    BidiagonalReduction(Context& context, const Plan& plan, DeviceMatrix<T> a, DeviceMatrix<T> p, Overlay overlay = {})
        : context_(context),
          plan_(plan),
          overlay_(std::move(overlay)),
          a_(a),
          p_(p),
          reduced_(plan.qr_first() ? square_unless_in_place() : a),
          tau_(context.workspace.device_matrix<T>(a.cols, 4)),
          work_(context.workspace.device_vector<T>(device::chase_work_size(a.cols))) {
        if (plan.qr_first()) make_room_for_qr();
        context.workspace.overlay(overlay_, [&] { band_.emplace(context, plan.band, reduced_, tau_q(), tau_p()); });
    }

    // It may take more memory, and changes no data.
    void prepare(Preparation steps) {
        steps_ = steps;
        if ((steps.lq || steps.qr) && !qr_) make_room_for_qr();
        if (steps.lq) lq_ = square_unless_in_place();
        if (const Index below = a_.rows - a_.cols; steps.lq && below > 0) {
            context_.workspace.overlay(overlay_,
                                       [&] { below_lq_.emplace(context_, below, a_.cols, plan_.reflector_block); });
        }
        if (!steps.qr || plan_.qr_first()) return;
        reduced_ = square_unless_in_place();
        band_->turn_to(reduced_);
    }

    void reduce(DeviceVector<Real<T>> d, DeviceVector<Real<T>> e, const Grading<Real<T>>& grading = {},
                Real<T> negligible = 0) {
        device::Queue& queue = context_.urgent;
        if (qr_) qr_->panels.neglect_up_to(negligible);
        if (steps_.lq) replace_by_l();
        if (takes_qr()) replace_by_r();
        if (steps_.adjoint) band_->take_adjoint(reduced_);
        {
            const Phase phase(context_, queue, "to band");
            band_->reduce(grading, negligible);
        }
        const Phase phase(context_, queue, "chase");
        const DeviceMatrix<T> band = reduced_.corner(a_.cols, a_.cols);
        if (p_.empty())
            return device::chase_to_bidiagonal<T>(queue, Part::upper, band, band_->width(), d, e, {}, {}, work_);
        device::copy(queue, Op::adjoint, band, p_, Part::lower);
        device::chase_to_bidiagonal<T>(queue, Part::lower, p_, band_->width(), d, e, bulges(Side::left),
                                       bulges(Side::right), work_);
    }

    bool is_lower() const { return steps_.adjoint; }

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
        const auto apply_first_step = [&](Index zero_rows) {
            if (side == Side::left && takes_qr()) product.apply(op, a_, tau_of_qr(), z, zero_rows);
            if (side == Side::right && steps_.lq) product.apply(op, lq_, tau_of_lq(), z);
        };
        if (op != Op::none) apply_first_step(0);
        if (of_reduced(side) == Side::left) {
            product.apply(op, reduced_, tau_q(), z.corner(reduced_.rows, z.cols));
        } else {
            const Range rows{std::min(band_->width(), p_.rows), p_.rows};
            product.apply(op, p_(rows, {0, rows.size()}), tau_p(), z(rows, z.all_cols()));
        }
        if (op == Op::none) apply_first_step(z.rows - filled);
    }

private:
    // A factor can take A's own place if no reflectors are kept.
    DeviceMatrix<T> square_unless_in_place() const {
        return p_.empty() ? a_.corner(a_.cols, a_.cols) : context_.workspace.device_matrix<T>(a_.cols, a_.cols);
    }

    // And for an LQ.
    void make_room_for_qr() {
        context_.workspace.overlay(overlay_, [&] { qr_.emplace(context_, plan_.qr, a_.rows, a_.cols, 2); });
    }

    bool takes_qr() const { return plan_.qr_first() || steps_.qr; }

    DeviceVector<T> tau_of_qr() const { return tau_.column(0); }
    DeviceVector<T> tau_q() const { return tau_.column(1); }
    DeviceVector<T> tau_p() const { return tau_.column(2); }
    DeviceVector<T> tau_of_lq() const { return tau_.column(3); }

    Side of_reduced(Side of_a) const { return (of_a == Side::left) != is_lower() ? Side::left : Side::right; }

    device::BulgeReflectors<T> bulges(Side side) const {
        return {side == Side::left ? reduced_.corner(a_.cols, a_.cols) : p_};
    }

    // The QR of the top square's adjoint gives L's triangle, and its Q then acts on the rows below.
    void replace_by_l() {
        device::Queue& queue = context_.urgent;
        const Index n = a_.cols;
        const DeviceMatrix<T> top = a_.corner(n, n);
        const bool in_place = lq_.data == top.data;
        const Phase phase(context_, queue, "LQ");
        in_place ? band_->take_adjoint(top) : device::copy(queue, Op::adjoint, top, lq_);
        Residency<T> matrix(context_, lq_);
        geqrf(context_, *qr_, matrix, tau_of_lq());
        if (below_lq_) below_lq_->apply(Op::none, lq_, tau_of_lq(), a_({n, a_.rows}, a_.all_cols()));
        in_place ? band_->take_adjoint(top) : device::copy(queue, Op::adjoint, lq_, top);
        device::set_diagonal_matrix(queue, 0, top({0, n - 1}, {1, n}), Part::upper);
    }

    void replace_by_r() {
        device::Queue& queue = context_.urgent;
        const Index n = a_.cols;
        const Phase phase(context_, queue, "QR");
        Residency<T> matrix(context_, a_);
        geqrf(context_, *qr_, matrix, tau_of_qr());
        if (reduced_.data != a_.data) device::copy(queue, Op::none, a_.corner(n, n), reduced_, Part::upper);
        device::set_diagonal_matrix(queue, 0, reduced_({1, n}, {0, n - 1}), Part::lower);
    }

    Context& context_;
    Plan plan_;
    Overlay overlay_;
    DeviceMatrix<T> a_;
    DeviceMatrix<T> p_;
    DeviceMatrix<T> reduced_;  // A, or its R
    DeviceMatrix<T> lq_;       // the adjoint of an LQ's factors
    DeviceMatrix<T> tau_;
    DeviceVector<T> work_;
    std::optional<qr::Workspace<T>> qr_;
    std::optional<RightProductWithQ<T>> below_lq_;
    std::optional<BandReduction<T>> band_;
    Preparation steps_;
};

}  // namespace tandem::svd
