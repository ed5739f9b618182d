#pragma once

#include <algorithm>
#include <optional>

#include "device/band.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/reflectors.hpp"
#include "drivers/qr/geqrf.hpp"
#include "drivers/svd/band_reduction.hpp"

namespace tandem::svd {

// Q^H A P = B, real and upper bidiagonal, for a matrix that is not wide, on the urgent queue. A tall matrix is first
// cut down to the R of its QR. Then panels make a band, and a chase of bulges leaves two diagonals. A graded matrix may
// be replaced by its adjoint on the way, which exchanges the sides, and can leave B lower bidiagonal.
//
// If Q and P are kept, each has a matrix of its own, with the panels' reflectors below the diagonal and the chase's
// above.
template <Scalar T>
class BidiagonalReduction {
public:
    BidiagonalReduction(Context& context, const Plan& plan, DeviceMatrix<T> a, bool keeps_reflectors)
        : context_(context),
          qr_plan_(plan.qr),
          a_(a),
          reduced_(!plan.qr_first()   ? a
                   : keeps_reflectors ? square()
                                      : a.corner(a.cols, a.cols)),
          p_(keeps_reflectors ? square() : DeviceMatrix<T>{}),
          tau_(context.workspace.device_matrix<T>(a.cols, 3)),
          work_(context.workspace.device_vector<T>(device::chase_work_size(a.cols))) {
        context.workspace.overlay(
            [&] {
                if (plan.qr_first()) qr_.emplace(context, plan.qr, a.rows, a.cols, a.cols, 2);
            },
            [&] { band_.emplace(context, plan.band, reduced_, tau_q(), tau_p()); });
    }

    // It may take more memory, and changes no data.
    void prepare(Preparation steps) {
        steps_ = steps;
        if (!steps.qr || qr_) return;
        reduced_ = p_.empty() ? a_.corner(a_.cols, a_.cols) : square();
        qr_.emplace(context_, qr_plan_, a_.rows, a_.cols, a_.cols, 2);
        band_->turn_to(reduced_);
    }

    void reduce(DeviceVector<Real<T>> d, DeviceVector<Real<T>> e, const Grading<Real<T>>& grading = {}) {
        device::Queue& queue = context_.urgent;
        if (steps_.adjoint_before_qr) band_->take_adjoint(a_);
        if (qr_) factor_first();
        if (steps_.adjoint) band_->take_adjoint(reduced_);
        {
            const Phase phase(context_, queue, "to band");
            band_->reduce(grading);
        }
        const Phase phase(context_, queue, "chase");
        const DeviceMatrix<T> band = reduced_.corner(a_.cols, a_.cols);
        if (p_.empty())
            return device::chase_to_bidiagonal<T>(queue, Part::upper, band, band_->width(), d, e, {}, {}, work_);
        device::copy(queue, Op::adjoint, band, p_, Part::lower);
        device::chase_to_bidiagonal<T>(queue, Part::lower, p_, band_->width(), d, e, bulges(Side::left),
                                       bulges(Side::right), work_);
    }

    bool is_lower() const { return steps_.adjoint != steps_.adjoint_before_qr; }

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
        const bool with_qr = qr_ && (side == Side::left) != steps_.adjoint_before_qr;
        if (with_qr && op != Op::none) product.apply(op, a_, tau_of_qr(), z);
        if (of_reduced(side) == Side::left) {
            product.apply(op, reduced_, tau_q(), z.corner(reduced_.rows, z.cols));
        } else {
            const Range rows{std::min(band_->width(), p_.rows), p_.rows};
            product.apply(op, p_(rows, {0, rows.size()}), tau_p(), z(rows, z.all_cols()));
        }
        if (with_qr && op == Op::none) product.apply(op, a_, tau_of_qr(), z, z.rows - filled);
    }

    // Waits for the reduction.
    Index count_fallbacks() const { return band_->count_fallbacks(); }

private:
    DeviceMatrix<T> square() const { return context_.workspace.device_matrix<T>(a_.cols, a_.cols); }
    DeviceVector<T> tau_of_qr() const { return tau_.column(0); }
    DeviceVector<T> tau_q() const { return tau_.column(1); }
    DeviceVector<T> tau_p() const { return tau_.column(2); }

    Side of_reduced(Side of_a) const { return (of_a == Side::left) != is_lower() ? Side::left : Side::right; }

    device::BulgeReflectors<T> bulges(Side side) const {
        return {side == Side::left ? reduced_.corner(a_.cols, a_.cols) : p_};
    }

    void factor_first() {
        device::Queue& queue = context_.urgent;
        const Index n = a_.cols;
        const Phase phase(context_, queue, "QR");
        Residency<T> matrix(context_, a_);
        geqrf(context_, *qr_, matrix, tau_of_qr());
        if (reduced_.data != a_.data) device::copy(queue, Op::none, a_.corner(n, n), reduced_, Part::upper);
        device::set_diagonal_matrix(queue, 0, reduced_({1, n}, {0, n - 1}), Part::lower);
    }

    Context& context_;
    qr::Plan qr_plan_;
    DeviceMatrix<T> a_;
    DeviceMatrix<T> reduced_;  // A, or its R
    DeviceMatrix<T> p_;
    DeviceMatrix<T> tau_;
    DeviceVector<T> work_;
    std::optional<qr::Workspace<T>> qr_;
    std::optional<BandReduction<T>> band_;
    Preparation steps_;
};

}  // namespace tandem::svd
