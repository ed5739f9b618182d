#pragma once

#include "drivers/qr/plan.hpp"
#include "drivers/svd/bdsdc_plan.hpp"

namespace tandem::svd {

// The reduction to band form.
struct BandPlan {
    qr::Plan panels;         // whose leaf is the band's width
    Index block = 1;         // columns, and as many rows, whose updates are gathered
    Index gathers_from = 0;  // elements in the trailing matrix
};

// What the reduction to band form is given.
enum class Reduced { tall_matrix, square_matrix, r_of_qr, adjoint_of_l };

// For A or A^H, whichever is tall.
struct Plan {
    bool gpu_panels = true;
    Reduced reduced = Reduced::square_matrix;
    qr::Plan qr;
    BandPlan band;
    BdsdcPlan bdsdc;
    bool undoes_tails_early = false;  // of the chases, before the last merge
    Index reflector_block = 1;        // for the back-transformations
    Index projection_runs = tuning::svd_projection_runs;

    bool qr_first() const { return reduced == Reduced::r_of_qr || reduced == Reduced::adjoint_of_l; }

    // With panels no wider than the band's block, or one leaf, so that its workspace fits into the band's.
    qr::Plan narrow_qr() const {
        qr::Plan narrow = qr;
        narrow.block = std::clamp(band.block / qr.leaf * qr.leaf, qr.leaf, qr.block);
        return narrow;
    }
};

// An unpivoted QR can lose a graded matrix's small values, so ours comes only where that of LAPACK's gesdd does.
template <Scalar T>
inline constexpr double gesdd_qr_first_aspect = is_complex<T> ? 17.0 / 9 : 11.0 / 6;

// CPU panels are slow beside the products of a narrow band on any GPU, so only the setting chooses them.
inline Plan plan(const Machine& machine, Index rows, Index cols, double qr_first_aspect = tuning::svd_qr_first_aspect) {
    const Settings& settings = machine.settings;
    const Index m = std::max(rows, cols);
    const Index n = std::max<Index>(std::min(rows, cols), 1);
    const Index widest = machine.widest_block(n);
    const bool wide_reflectors = n >= tuning::wide_eigenvector_block_from;

    Plan plan;
    plan.gpu_panels = settings.panel != Panel::cpu;
    if (static_cast<double>(m) >= qr_first_aspect * static_cast<double>(n)) {
        plan.reduced = rows < cols ? Reduced::adjoint_of_l : Reduced::r_of_qr;
    } else if (m > n) {
        plan.reduced = Reduced::tall_matrix;
    }
    plan.qr = qr::plan(machine.untuned(), m, n, plan.gpu_panels, qr::Memory::spare);
    plan.band.panels = qr::plan_leaves(machine, n, {tuning::tridiagonal_block, tuning::band_width, plan.gpu_panels});
    plan.band.block =
        std::clamp<Index>(ceil_div(n, tuning::least_band_blocks), 1, std::min(tuning::bidiagonal_block, widest));
    if (!settings.block_size)
        plan.band.gathers_from = tuning::bidiagonal_gathers_from_bytes / machine.precision.element_bytes();
    plan.bdsdc = bdsdc_plan(machine, n);
    plan.undoes_tails_early = settings.block_size || n >= tuning::svd_undoes_tails_early_from;
    plan.reflector_block = std::min(wide_reflectors ? tuning::wide_eigenvector_block : tuning::reflector_block, widest);
    return plan;
}

}  // namespace tandem::svd
