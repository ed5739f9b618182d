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
#include "drivers/svd/grading.hpp"
#include "drivers/svd/lq_in_place.hpp"

namespace tandem::svd {

// The room for a reduction whose Q and P are kept. Otherwise both are empty.
template <Scalar T>
struct Kept {
    DeviceMatrix<T> p;              // a square
    DeviceMatrix<T> lq_panel = {};  // a few columns, which only the products with P use, and only after pivots
};

template <Scalar T>
class Triangularization {
public:
    // Unless it keeps the reflectors, a wide matrix may stand for its adjoint.
    Triangularization(Context& context, const Plan& plan, Preparation steps, DeviceMatrix<T> a, const Kept<T>& kept)
        : context_(context),
          queue_(context.urgent),
          steps_(steps),
          takes_qr_(plan.qr_first() || steps.qr),
          keeps_reflectors_(!kept.p.empty()),
          n_(std::min(a.rows, a.cols)),
          given_(a),
          a_(a.rows < a.cols && steps.pivots ? context.workspace.device_matrix<T>(a.cols, a.rows) : a),
          result_(takes_qr_ ? square_unless_in_place() : a_),
          tau_of_qr_(context.workspace.device_vector<T>(n_)),
          tau_of_lq_(context.workspace.device_vector<T>(n_)),
          lq_panel_(kept.lq_panel) {
        if (steps.lq) lq_ = square_unless_in_place();
        if (steps.pivots) swaps_ = context.workspace.device_vector<Pivot>(n_);
    }

    // For what only factor() needs.
    void make_room(const Plan& plan, Overlay& overlay) {
        const auto make = [&](auto& stage, const auto&... arguments) {
            context_.workspace.overlay(overlay, [&] { stage.emplace(context_, arguments...); });
        };
        const qr::Plan panels = plan.qr_first() ? plan.qr : plan.narrow_qr();
        if (steps_.lq || (takes_qr_ && !is_wide())) make(qr_, panels, a_.rows, a_.cols, 2);
        if (takes_qr_ && is_wide()) make(lq_in_place_, panels, a_.rows, a_.cols);
        if (steps_.lq && a_.rows > n_) make(below_lq_, a_.rows - n_, n_, plan.narrow_qr().block);
        if (steps_.pivots) make(pivoted_, plan.narrow_qr(), tuning::band_width, a_.rows, n_);
    }

    // A, or the square that takes its place.
    DeviceMatrix<T> result() const { return result_; }

    void factor(Real<T> negligible) {
        if (a_.data != given_.data) device::copy(queue_, Op::adjoint, given_, a_);
        if (qr_) qr_->panels.neglect_up_to(negligible);
        if (steps_.lq) replace_by_l();
        if (takes_qr_) replace_by_r(negligible);
        if (steps_.pivots) replace_r_by_l();
        if (steps_.adjoint) take_adjoint(result_);
    }

    // Multiplies by op of all that was factored out on this side of A. Z ends in so many rows of zeros.
    void apply(const ProductWithQ<T>& product, Side side, Op op, DeviceMatrix<T> z, Index zero_rows) const {
        if (side == Side::left && takes_qr_) product.apply(op, a_, tau_of_qr_, z, zero_rows);
        if (side == Side::right && steps_.lq) product.apply(op, lq_, tau_of_lq_, z);
        if (side == Side::right && steps_.pivots) apply_pivots_and_lq(product, op, z);
    }

private:
    bool is_wide() const { return a_.rows < a_.cols; }
    DeviceMatrix<T> top() const { return a_.corner(n_, n_); }

    DeviceMatrix<T> square_unless_in_place() const {
        return keeps_reflectors_ ? context_.workspace.device_matrix<T>(n_, n_) : top();
    }

    void factor_qr(DeviceMatrix<T> a, DeviceVector<T> tau) {
        Residency<T> matrix(context_, a);
        geqrf(context_, *qr_, matrix, tau);
    }

    void take_adjoint(DeviceMatrix<T> square) const { device::transpose_in_place(queue_, square, Op::adjoint); }

    void clear_above_diagonal(DeviceMatrix<T> square) const {
        device::set_diagonal_matrix(queue_, 0, square({0, n_ - 1}, {1, n_}), Part::upper);
    }

    void clear_below_diagonal(DeviceMatrix<T> square) const {
        device::set_diagonal_matrix(queue_, 0, square({1, n_}, {0, n_ - 1}), Part::lower);
    }

    // The QR of the top square's adjoint gives L's triangle, and its Q then acts on the rows below.
    void replace_by_l() {
        const Phase phase(context_, queue_, "LQ");
        if (is_wide()) {
            factor_qr(a_, tau_of_lq_);
            return clear_below_diagonal(top());
        }
        keeps_reflectors_ ? device::copy(queue_, Op::adjoint, top(), lq_) : take_adjoint(top());
        factor_qr(lq_, tau_of_lq_);
        if (below_lq_) below_lq_->apply(Op::none, lq_, tau_of_lq_, a_({n_, a_.rows}, a_.all_cols()));
        keeps_reflectors_ ? device::copy(queue_, Op::adjoint, lq_, top()) : take_adjoint(top());
        clear_above_diagonal(top());
    }

    void replace_by_r(Real<T> negligible) {
        const Phase phase(context_, queue_, "QR");
        if (steps_.pivots) {
            copy_array(queue_, pivoted_->factor(a_, tau_of_qr_, tuning::steepest_fall_in_svd).data, swaps_.data, n_);
        } else if (is_wide()) {
            lq_in_place_->find_l(a_, tau_of_qr_, negligible);
            take_adjoint(top());
        } else {
            factor_qr(a_, tau_of_qr_);
        }
        if (keeps_reflectors_) device::copy(queue_, Op::none, top(), result_, Part::upper);
        clear_below_diagonal(result_);
    }

    // The reflectors take R's place in A, as gelqf would leave them.
    void replace_r_by_l() {
        const Phase phase(context_, queue_, "LQ");
        take_adjoint(result_);
        factor_qr(result_, tau_of_lq_);
        if (keeps_reflectors_) device::copy(queue_, Op::adjoint, result_, top(), Part::upper);
        take_adjoint(result_);
        clear_above_diagonal(result_);
    }

    void apply_pivots_and_lq(const ProductWithQ<T>& product, Op op, DeviceMatrix<T> z) const {
        std::vector<Step> order = steps(n_, n_, lq_panel_.cols);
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
    Preparation steps_;
    bool takes_qr_;
    bool keeps_reflectors_;
    Index n_;
    DeviceMatrix<T> given_;
    DeviceMatrix<T> a_;  // the same, or a tall copy where the pivots need one
    DeviceMatrix<T> result_;
    DeviceVector<T> tau_of_qr_;
    DeviceVector<T> tau_of_lq_;
    DeviceMatrix<T> lq_;         // the adjoint of the factors of an LQ that comes first
    DeviceMatrix<T> lq_panel_;   // and of a panel of one that comes last
    DeviceVector<Pivot> swaps_;  // of the QR's columns
    std::optional<qr::Workspace<T>> qr_;
    std::optional<LqInPlace<T>> lq_in_place_;
    std::optional<pivoted_qr::ThresholdFactorization<T>> pivoted_;
    std::optional<RightProductWithQ<T>> below_lq_;
};

}  // namespace tandem::svd
