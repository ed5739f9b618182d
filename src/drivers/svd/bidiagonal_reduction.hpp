#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "device/band.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/reflectors.hpp"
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
    // `p` is the square for P, and is empty if Q and P are not kept. The overlay's other stages come after reduce().
    BidiagonalReduction(Context& context, const Plan& plan, DeviceMatrix<T> a, DeviceMatrix<T> p, Overlay overlay = {})
        : context_(context),
          overlay_(std::move(overlay)),
          triangle_(context, plan, a, !p.empty(), overlay_),
          p_(p),
          tau_q_(context.workspace.device_vector<T>(a.cols)),
          tau_p_(context.workspace.device_vector<T>(a.cols)) {
        Workspace& workspace = context.workspace;
        workspace.overlay(overlay_, [&] { band_.emplace(context, plan.band, reduced(), tau_q_, tau_p_); });
        workspace.overlay(overlay_, [&] { work_ = workspace.device_vector<T>(device::chase_work_size(a.cols)); });
    }
    BidiagonalReduction(const BidiagonalReduction&) = delete;
    BidiagonalReduction& operator=(const BidiagonalReduction&) = delete;

    // It may take more memory, and changes no data.
    void prepare(Preparation steps) {
        triangle_.prepare(steps);
        band_->turn_to(reduced());
        is_lower_ = steps.adjoint;
    }

    void reduce(DeviceVector<Real<T>> d, DeviceVector<Real<T>> e, const Grading<Real<T>>& grading = {},
                Real<T> negligible = 0) {
        device::Queue& queue = context_.urgent;
        triangle_.factor(*band_, negligible);
        {
            const Phase phase(context_, queue, "to band");
            band_->reduce(grading, negligible);
        }
        const Phase phase(context_, queue, "chase");
        if (p_.empty())
            return device::chase_to_bidiagonal<T>(queue, Part::upper, square(), band_->width(), d, e, {}, {}, work_);
        device::copy(queue, Op::adjoint, square(), p_, Part::lower);
        device::chase_to_bidiagonal<T>(queue, Part::lower, p_, band_->width(), d, e, bulges(Side::left),
                                       bulges(Side::right), work_);
    }

    bool is_lower() const { return is_lower_; }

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
    DeviceMatrix<T> square() const { return reduced().corner(reduced().cols, reduced().cols); }

    Side of_reduced(Side of_a) const { return (of_a == Side::left) != is_lower_ ? Side::left : Side::right; }
    device::BulgeReflectors<T> bulges(Side side) const { return {side == Side::left ? square() : p_}; }

    Context& context_;
    Overlay overlay_;
    Triangularization<T> triangle_;
    DeviceMatrix<T> p_;
    DeviceVector<T> tau_q_;
    DeviceVector<T> tau_p_;
    DeviceVector<T> work_;
    std::optional<BandReduction<T>> band_;
    bool is_lower_ = false;
};

}  // namespace tandem::svd
