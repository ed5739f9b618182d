#pragma once

#include <cmath>

#include "drivers/cholesky/plan.hpp"
#include "drivers/qr/plan.hpp"

namespace tandem::eigen {

// The reduction to tridiagonal form in one stage.
struct HetrdPlan {
    Index block = 1;
    bool gpu_panels = true;
    Index end = 0;  // the most columns that are finished without panels
};

// The reduction to band form.
struct BandPlan {
    qr::Plan panels;  // whose leaf is the band's width
    Index block = 1;  // columns whose updates are gathered
};

// Divide and conquer.
struct StedcPlan {
    Index leaf = 1;  // rows, at most
    Index counted_piece = tuning::counted_piece;
    Index interpolated_piece = tuning::interpolated_piece;  // no smaller
};

struct Plan {
    bool gpu_panels = true;
    bool two_stages = false;
    bool one_stage_if_steep = false;       // where the grading allows no band
    bool two_stages_spare_a_copy = false;  // take them anyway where one stage would have to copy the matrix
    cholesky::Plan cholesky;               // of a pencil's B
    BlockPlan pencil;
    HetrdPlan hetrd;
    BandPlan band;
    StedcPlan stedc;
    Index reflector_block = 1;  // for the back-transformation
};

// The one-stage panel is bound by memory, so it is quicker on any GPU. A second stage trades that for arithmetic.
inline bool wants_two_stages(const Machine& machine, Index n, bool vectors) {
    const Settings& settings = machine.settings;
    if (settings.eig_stages != EigStages::automatic) return settings.eig_stages == EigStages::two;
    const double bytes = std::pow(n, 2) * static_cast<double>(machine.precision.element_bytes());
    const bool is_early = vectors && machine.precision.is_double() && !machine.precision.is_complex();
    const bool is_large =
        is_early ? n >= tuning::two_stages_for_double_vectors_from : bytes >= tuning::two_stages_from_bytes;
    return settings.panel != Panel::cpu && is_large &&
           machine.device_flops >= tuning::two_stage_advantage * machine.host_flops;
}

inline StedcPlan stedc_plan(const Machine& machine, Index n) {
    const Index widest = machine.widest_block(n);
    StedcPlan plan;
    plan.leaf = std::min(tuning::tridiagonal_piece, widest);
    if (machine.settings.block_size) {
        plan.counted_piece = std::min(tuning::counted_piece, 2 * widest);
        plan.interpolated_piece = std::min(tuning::interpolated_piece, 8 * widest);
    }
    return plan;
}

inline BlockPlan pencil_plan(const Machine& machine, Index n) {
    return {std::min(tuning::pencil_block, machine.widest_block(n))};
}

inline Plan plan(const Machine& machine, Index n, bool vectors = false) {
    const Settings& settings = machine.settings;
    const Index widest = machine.widest_block(n);
    const bool wide_reflectors = n >= tuning::wide_eigenvector_block_from;

    Plan plan;
    plan.gpu_panels = settings.panel != Panel::cpu;
    plan.two_stages = wants_two_stages(machine, n, vectors);
    plan.one_stage_if_steep = settings.eig_stages == EigStages::automatic;
    plan.two_stages_spare_a_copy =
        settings.eig_stages == EigStages::automatic && plan.gpu_panels && n >= tuning::two_stages_spare_a_copy_from;
    plan.cholesky = cholesky::plan(machine.untuned(), n);
    plan.pencil = pencil_plan(machine, n);
    plan.band.panels = qr::plan_leaves(machine, n, {tuning::tridiagonal_block, tuning::band_width, plan.gpu_panels});
    plan.band.block =
        std::clamp<Index>(ceil_div(n, tuning::least_band_blocks), 1, std::min(tuning::band_block, widest));
    plan.hetrd = {plan.band.panels.block, plan.gpu_panels, widest};
    plan.stedc = stedc_plan(machine, n);
    plan.reflector_block = std::min(wide_reflectors ? tuning::wide_eigenvector_block : tuning::reflector_block, widest);
    return plan;
}

}  // namespace tandem::eigen
