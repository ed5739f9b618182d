// The factorizations that come before the reduction to band form, on the urgent queue. A tall matrix is cut down to the
// R of its QR. A graded one may take an LQ before that, or else pivots in the QR and an LQ after it (Stewart, 1999).
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "drivers/common/phase.hpp"
#include "drivers/common/reflectors.hpp"
#include "drivers/pivoted_qr/threshold.hpp"
#include "drivers/qr/geqrf.hpp"
#include "drivers/qr/orgqr.hpp"
#include "drivers/svd/band_reduction.hpp"

namespace tandem::svd {

template <Scalar T>
class Triangularization {
public:
    // For a matrix that is not wide. It works in the overlay's memory.
    Triangularization(Context& context, const Plan& plan, DeviceMatrix<T> a, bool keeps_reflectors, Overlay& overlay)
        : context_(context),
          queue_(context.urgent),
          plan_(plan),
          overlay_(overlay),
          keeps_reflectors_(keeps_reflectors),
          a_(a),
          result_(plan.qr_first() ? square_unless_in_place() : a),
          tau_of_qr_(context.workspace.device_vector<T>(a.cols)),
          tau_of_lq_(context.workspace.device_vector<T>(a.cols)) {
        if (plan.qr_first()) make_room_for_qr();
    }

    // It may take more memory, and changes no data.
    void prepare(Preparation steps) {
        steps_ = steps;
        if ((steps.lq || steps.qr) && !qr_) make_room_for_qr();
        if (steps.lq) make_room_for_lq();
        if (steps.qr && !plan_.qr_first()) result_ = square_unless_in_place();
        if (steps.pivots) make_room_for_pivoting();
    }

    // A, or the square that takes its place.
    DeviceMatrix<T> result() const { return result_; }

    // The band's reduction lends its memory to the adjoints.
    void factor(const BandReduction<T>& band, Real<T> negligible) {
        if (qr_) qr_->panels.neglect_up_to(negligible);
        if (steps_.lq) replace_by_l(band);
        if (takes_qr()) replace_by_r();
        if (steps_.pivots) replace_r_by_l(band);
        if (steps_.adjoint) band.take_adjoint(result_);
    }

    // Multiplies by op of all that was factored out on this side of A. Z ends in so many rows of zeros.
    void apply(const ProductWithQ<T>& product, Side side, Op op, DeviceMatrix<T> z, Index zero_rows) const {
        if (side == Side::left && takes_qr()) product.apply(op, a_, tau_of_qr_, z, zero_rows);
        if (side == Side::right && steps_.lq) product.apply(op, lq_, tau_of_lq_, z);
        if (side == Side::right && steps_.pivots) apply_pivots_and_lq(product, op, z);
    }

private:
    bool takes_qr() const { return plan_.qr_first() || steps_.qr; }
    DeviceMatrix<T> top() const { return a_.corner(a_.cols, a_.cols); }

    DeviceMatrix<T> square_unless_in_place() const {
        return keeps_reflectors_ ? context_.workspace.device_matrix<T>(a_.cols, a_.cols) : top();
    }

    // An LQ uses it too.
    void make_room_for_qr() {
        context_.workspace.overlay(overlay_, [&] { qr_.emplace(context_, plan_.qr, a_.rows, a_.cols, 2); });
    }

    void make_room_for_lq() {
        lq_ = square_unless_in_place();
        if (const Index below = a_.rows - a_.cols; below > 0) {
            context_.workspace.overlay(overlay_,
                                       [&] { below_lq_.emplace(context_, below, a_.cols, plan_.reflector_block); });
        }
    }

    // Its panels are as wide as the band's blocks, and so fit in their memory. It is the overlay's first stage to run,
    // so what its constructor sets up there lasts.
    void make_room_for_pivoting() {
        Workspace& workspace = context_.workspace;
        qr::Plan panels = plan_.qr;
        panels.block = std::clamp(plan_.band.block / panels.leaf * panels.leaf, panels.leaf, panels.block);
        workspace.overlay(overlay_, [&] { pivoted_.emplace(context_, panels, tuning::band_width, a_.rows, a_.cols); });
        swaps_ = workspace.device_vector<Pivot>(a_.cols);
        if (keeps_reflectors_) lq_panel_ = workspace.device_matrix<T>(a_.cols, panels.block);
    }

    void factor_qr(DeviceMatrix<T> a, DeviceVector<T> tau) {
        Residency<T> matrix(context_, a);
        geqrf(context_, *qr_, matrix, tau);
    }

    void clear_above_diagonal(DeviceMatrix<T> square) const {
        device::set_diagonal_matrix(queue_, 0, square({0, square.rows - 1}, {1, square.cols}), Part::upper);
    }

    // The QR of the top square's adjoint gives L's triangle, and its Q then acts on the rows below.
    void replace_by_l(const BandReduction<T>& band) {
        const Phase phase(context_, queue_, "LQ");
        keeps_reflectors_ ? device::copy(queue_, Op::adjoint, top(), lq_) : band.take_adjoint(top());
        factor_qr(lq_, tau_of_lq_);
        if (below_lq_) below_lq_->apply(Op::none, lq_, tau_of_lq_, a_({a_.cols, a_.rows}, a_.all_cols()));
        keeps_reflectors_ ? device::copy(queue_, Op::adjoint, lq_, top()) : band.take_adjoint(top());
        clear_above_diagonal(top());
    }

    void replace_by_r() {
        const Index n = a_.cols;
        const Phase phase(context_, queue_, "QR");
        if (steps_.pivots) {
            copy_array(queue_, pivoted_->factor(a_, tau_of_qr_, tuning::steepest_fall_in_svd).data, swaps_.data, n);
        } else {
            factor_qr(a_, tau_of_qr_);
        }
        if (keeps_reflectors_) device::copy(queue_, Op::none, top(), result_, Part::upper);
        device::set_diagonal_matrix(queue_, 0, result_({1, n}, {0, n - 1}), Part::lower);
    }

    // The reflectors take R's place in A, as gelqf would leave them.
    void replace_r_by_l(const BandReduction<T>& band) {
        const Phase phase(context_, queue_, "LQ");
        band.take_adjoint(result_);
        factor_qr(result_, tau_of_lq_);
        if (keeps_reflectors_) device::copy(queue_, Op::adjoint, result_, top(), Part::upper);
        band.take_adjoint(result_);
        clear_above_diagonal(result_);
    }

    void apply_pivots_and_lq(const ProductWithQ<T>& product, Op op, DeviceMatrix<T> z) const {
        std::vector<Step> order = steps(a_.cols, a_.cols, lq_panel_.cols);
        if (op == Op::none) std::ranges::reverse(order);
        if (op != Op::none) device::swap_rows(queue_, z, 0, swaps_);
        for (const Step& step : order) {
            const DeviceMatrix<T> panel = lq_panel_.corner(step.rows.size(), step.panel.size());
            device::copy(queue_, Op::adjoint, a_(step.panel, step.rows), panel);
            product.apply(op, panel, tau_of_lq_(step.panel), z(step.rows, z.all_cols()));
        }
        if (op == Op::none) device::swap_rows(queue_, z, 0, swaps_, device::Direction::backward);
    }

    Context& context_;
    device::Queue& queue_;
    Plan plan_;
    Overlay& overlay_;
    bool keeps_reflectors_;
    Preparation steps_;
    DeviceMatrix<T> a_;
    DeviceMatrix<T> result_;
    DeviceVector<T> tau_of_qr_;
    DeviceVector<T> tau_of_lq_;
    DeviceMatrix<T> lq_;         // the adjoint of the factors of an LQ that comes first
    DeviceMatrix<T> lq_panel_;   // and of a panel of one that comes last
    DeviceVector<Pivot> swaps_;  // of the QR's columns
    std::optional<qr::Workspace<T>> qr_;
    std::optional<pivoted_qr::ThresholdFactorization<T>> pivoted_;
    std::optional<RightProductWithQ<T>> below_lq_;
};

}  // namespace tandem::svd
