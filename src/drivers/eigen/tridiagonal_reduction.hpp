#pragma once

#include <algorithm>
#include <optional>

#include "device/band.hpp"
#include "drivers/common/phase.hpp"
#include "drivers/common/reflectors.hpp"
#include "drivers/eigen/band_reduction.hpp"
#include "drivers/eigen/hetrd.hpp"
#include "drivers/eigen/tail_of_chase.hpp"

namespace tandem {

// Q^H A Q = T on the urgent queue, in one stage or in two.
template <Scalar T>
class TridiagonalReduction {
public:
    // The triangle is the lower one, except for two stages that keep no Q. If Q is kept, all of A is ours: the first
    // stage's reflectors lie below the diagonal, and the second's above. `scratch` is free between reduce() and
    // transform_back(), and with Q it has room for a real square.
    TridiagonalReduction(Context& context, const eigen::Plan& plan, Part triangle, DeviceMatrix<T> a, bool two_stages,
                         bool keeps_q, Overlay& scratch)
        : context_(context), triangle_(triangle), a_(a), bulges_{keeps_q ? a : DeviceMatrix<T>{}} {
        const Index n = a.rows;
        if (two_stages) {
            band_.emplace(context, plan.band, n, scratch);
            const Index in_real_square = n * n / (is_complex<T> ? 2 : 1);
            const Index for_q = keeps_q ? std::max(device::bulge_product_work_size(n), in_real_square) : 0;
            const Index size = std::max(device::chase_work_size(n), for_q);
            context.workspace.overlay(scratch, [&] { work_ = context.workspace.device_vector<T>(size); });
        }
        if (!two_stages || (plan.one_stage_if_steep && triangle == Part::lower))
            direct_.emplace(context, plan.hetrd, n, scratch);
        if (!keeps_q) return;
        q_.emplace(context, n, n, plan.reflector_block, Gram::accurate);
        factors_ = context.workspace.device_matrix<T>(plan.reflector_block, n);
    }

    void reduce(DeviceVector<Real<T>> d, DeviceVector<Real<T>> e, const eigen::Grading<Real<T>>& grading = {}) {
        if (band_ && direct_ && !grading.allows_band(band_->width())) band_.reset();
        {
            const Phase phase(context_, context_.urgent, band_ ? "to band" : "to tridiagonal");
            band_ ? band_->reduce(triangle_, a_, grading) : direct_->reduce(a_, d, e, grading);
        }
        if (band_) {
            const Phase phase(context_, context_.urgent, "chase");
            device::chase_bulges<T>(context_.urgent, triangle_, a_, band_->width(), d, e, bulges_, work_);
        }
        if (!q_) return;

        // Divide and conquer begins with most of the device idle. So is the chase, but neighbours double its time.
        context_.bulk.wait_for(context_.urgent);
        const Phase phase(context_, context_.bulk, "form blocks");
        q_->form_factors(context_.bulk, reflectors(), band_ ? band_->tau() : direct_->tau(), factors_);
    }

    // Begins transform_back() before divide and conquer's last merge, if that saves work for so many columns.
    void begin_transform_back(const LowerPiece<T>& piece, Index columns) {
        if (!band_ || columns <= piece.vectors.cols) return;
        bulges_ = undo_tail_of_chase(context_, context_.urgent, bulges_, piece);
    }

    // Z = Q Z, for any number of columns.
    void transform_back(DeviceMatrix<T> z) const {
        if (band_) {
            const Phase phase(context_, context_.urgent, "undo chase");
            device::apply_bulge_reflectors(context_.urgent, bulges_, z, work_);
            context_.call.progress.add(context_.urgent, z.rows, z.cols, z.rows);
        }
        context_.urgent.wait_for(context_.bulk);
        const Phase phase(context_, context_.urgent, "undo panels");
        q_->apply_formed(Op::none, reflectors(), factors_, z(reflected_rows(), z.all_cols()));
    }

    // Waits for the reduction.
    Index count_fallbacks() { return band_ ? band_->count_fallbacks() : 0; }

private:
    Range reflected_rows() const { return {std::min(band_ ? band_->width() : 1, a_.rows), a_.rows}; }
    DeviceMatrix<T> reflectors() const { return a_(reflected_rows(), {0, reflected_rows().size()}); }

    Context& context_;
    Part triangle_;
    DeviceMatrix<T> a_;
    device::BulgeReflectors<T> bulges_;
    std::optional<Hetrd<T>> direct_;
    std::optional<BandReduction<T>> band_;
    std::optional<ProductWithQ<T>> q_;
    DeviceMatrix<T> factors_;  // of its blocks
    DeviceVector<T> work_;
};

}  // namespace tandem
