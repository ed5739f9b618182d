#include "core/tuning.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <limits>
#include <thread>

#include "core/lifetime.hpp"
#include "core/matrix.hpp"
#include "core/ranks.hpp"

namespace tandem {
namespace {

std::optional<Index> tuned(const Settings& settings, const Problem& problem, const char* key) {
    if (settings.tune.empty()) return std::nullopt;
    const auto entry = settings.tune.find(problem.name() + key);
    return entry != settings.tune.end() ? std::optional(entry->second) : std::nullopt;
}

struct Widths {
    Index block;
    Index leaf;
};

bool has_gpu_panels(Routine routine) {
    switch (routine) {
        case Routine::getrf:
        case Routine::gesv:
        case Routine::potrf:
        case Routine::posv:
        case Routine::gels:
        case Routine::geqrf: return true;
        default: return false;
    }
}

bool wants_gpu_panels(const Settings& settings, const Problem& problem, double device_flops) {
    if (settings.panel != Panel::automatic) return settings.panel == Panel::gpu;
    if (problem.routine == Routine::geqrf && settings.cpu_share > 0) return false;
    return device_flops >= tuning::gpu_panel_advantage * host_flops(problem);
}

// The one-stage panel is bound by memory, so it is quicker on any GPU. A second stage trades that for arithmetic.
bool wants_two_stages(const Settings& settings, const Problem& problem, double device_flops) {
    if (settings.eig_stages != EigStages::automatic) return settings.eig_stages == EigStages::two;
    const double bytes = std::pow(problem.n, 2) * (problem.double_precision() ? 8 : 4) * (problem.complex() ? 2 : 1);
    return settings.panel != Panel::cpu && bytes >= tuning::two_stages_from_bytes &&
           device_flops >= tuning::two_stage_advantage * host_flops(problem);
}

Widths lu_widths(const Problem& problem, bool gpu_panels) {
    if (!gpu_panels) return {tuning::lu_block, tuning::lu_leaf};
    Index block = tuning::lu_gpu_least_block;
    for (const Index size : tuning::lu_gpu_block_doubles_from) block *= problem.min_size() >= size ? 2 : 1;
    return {block, tuning::lu_gpu_leaf};
}

Widths qr_widths(Index rows, Index cols, bool gpu_panels) {
    if (!gpu_panels) return {tuning::qr_block, tuning::qr_leaf};
    const bool tall = rows >= tuning::tall_aspect * cols;
    const Index panels = tall ? tuning::tall_qr_least_panels : tuning::qr_gpu_least_panels;
    const Index leaves =
        std::clamp<Index>(cols / panels / tuning::qr_gpu_leaf, 1, tuning::qr_gpu_block / tuning::qr_gpu_leaf);
    return {static_cast<Index>(std::bit_floor(static_cast<std::size_t>(leaves))) * tuning::qr_gpu_leaf,
            tuning::qr_gpu_leaf};
}

Widths cholesky_widths(const Problem& problem) {
    Index block = tuning::cholesky_least_block;
    for (const Index size : tuning::cholesky_block_doubles_from) block *= problem.n >= size ? 2 : 1;
    return {block, tuning::cholesky_cpu_leaf};
}

// For a Q that acts on so many columns.
Index reflector_width(const Problem& problem, Index cols) {
    if (std::min(problem.min_size(), cols) >= tuning::wide_reflector_block_from) return tuning::wide_reflector_block;
    return problem.m >= tuning::tall_aspect * problem.n ? tuning::tall_reflector_block : tuning::reflector_block;
}

Widths default_widths(const Problem& problem, bool gpu_panels) {
    if (problem.is_eigenproblem()) return {tuning::tridiagonal_block, tuning::band_width};
    switch (problem.routine) {
        case Routine::potrf:
        case Routine::posv: return cholesky_widths(problem);
        case Routine::getri:
        case Routine::potri: return {tuning::inverse_block, 1};
        case Routine::geqrf: return qr_widths(problem.m, problem.n, gpu_panels);
        case Routine::gels: return qr_widths(std::max(problem.m, problem.n), problem.min_size(), gpu_panels);
        case Routine::orgqr: return {reflector_width(problem, problem.n), 1};
        case Routine::geqrs:
        case Routine::ormqr: return {reflector_width(problem, problem.nrhs), 1};
        default: return lu_widths(problem, gpu_panels);
    }
}

// Under TANDEM_BLOCK_SIZE, a matrix of a few blocks takes the ways of a large one.
void plan_lu(const Settings& settings, const Problem& problem, Plan& plan) {
    const bool capped = settings.block_size.has_value();
    const Index large = capped ? 2 * plan.block : tuning::lu_defers_swaps_from;
    plan.defers_swaps = problem.min_size() > large && problem.m <= 2 * problem.n;
    if (capped) plan.split_updates_from = large;
}

// The share at which the CPU, with its leaves, and the GPU end each step together.
double balanced_cpu_share(const Problem& problem, const Plan& plan, double device_flops) {
    const double host = tuning::host_qr_efficiency * host_flops(problem);
    const double share = (host - cpu_leaf_load(problem, plan) * device_flops) / (host + device_flops);
    return share >= tuning::least_cpu_share ? share : 0;
}

// gels factors A or its transpose, whichever is tall.
Problem as_factored(Problem problem) {
    if (problem.routine == Routine::gels && problem.m < problem.n) std::swap(problem.m, problem.n);
    return problem;
}

Plan plan_level3(const Settings& settings, const Problem& problem) {
    Plan plan = plan_transfer(settings);
    plan.gpu_panels = true;  // there are none for the CPU
    plan.tiles.width = plan.tiles.depth = tuned(settings, problem, ".block").value_or(tuning::level3_block);
    if (settings.block_size) {
        const Index side = std::min(*settings.block_size, plan.tiles.width);
        plan.tiles = {2 * side, side, side, 0, tuning::level3_smallest_tiles_bytes};
    }
    return plan;
}

}  // namespace

Plan plan_transfer(const Settings& settings) {
    Plan plan;
    plan.copy_threads = settings.threads.value_or(std::min(core_count(), tuning::most_copy_threads));
    plan.gpu_memory = settings.gpu_memory != unlimited ? settings.gpu_memory : per_process<GpuShare>().bytes.load();
    plan.pinned_memory = settings.pinned_memory;
    plan.times_phases = settings.phases;
    if (settings.block_size) {  // a slot holds a few blocks, so that small matrices go round the ring too
        const Index side = 2 * std::min(*settings.block_size, plan.slot_bytes);
        plan.slot_bytes = std::min(plan.slot_bytes, side * side * Index{sizeof(std::complex<double>)});
    }
    return plan;
}

Plan plan_call(const Settings& settings, const Problem& problem, double device_flops) {
    if (problem.is_level3()) return plan_level3(settings, problem);
    const bool gpu_panels = has_gpu_panels(problem.routine) && wants_gpu_panels(settings, problem, device_flops);
    const Widths widths = default_widths(problem, gpu_panels);
    const Index size = std::max<Index>(problem.min_size(), 1);
    const Index widest = std::min(size, settings.block_size.value_or(size));
    const Index widest_leaf = settings.block_size ? ceil_div(*settings.block_size, 2) : size;

    Plan plan = plan_transfer(settings);
    plan.gpu_panels = gpu_panels || !has_gpu_panels(problem.routine);  // a solve leaves the CPU nothing
    plan.tridiagonal_end = widest;
    plan.block = std::min(tuned(settings, problem, ".block").value_or(widths.block), widest);
    plan.leaf = std::min({tuned(settings, problem, ".leaf").value_or(widths.leaf), plan.block, widest_leaf});
    if (problem.routine == Routine::getrf || problem.routine == Routine::gesv) plan_lu(settings, problem, plan);
    if (problem.routine == Routine::geqrf && !gpu_panels) {
        plan.cpu_share = settings.cpu_share.value_or(balanced_cpu_share(problem, plan, device_flops));
    }
    plan.reflector_block = std::min(tuning::reflector_block, widest);
    if (settings.block_size && plan.leaf < widths.leaf) {  // so that small matrices have leaves of both kinds too
        plan.cached_leaf_bytes = widest * widest * Index{sizeof(double)};
    }
    if (problem.is_eigenproblem()) {
        plan.gpu_panels = settings.panel != Panel::cpu;
        plan.two_stages = wants_two_stages(settings, problem, device_flops);
        plan.two_stages_spare_a_copy = settings.eig_stages == EigStages::automatic && plan.gpu_panels &&
                                       size >= tuning::two_stages_spare_a_copy_from;
        plan.band_block = std::min({tuning::band_block, widest, ceil_div(size, tuning::least_band_blocks)});
        if (size >= tuning::wide_eigenvector_block_from)
            plan.reflector_block = std::min(tuning::wide_eigenvector_block, widest);
    }
    plan.tridiagonal_piece = std::min(tuning::tridiagonal_piece, widest);
    if (settings.block_size) plan.counted_piece = std::min(plan.counted_piece, 2 * widest);
    plan.cholesky = {plan.block, plan.leaf, gpu_panels};
    if (problem.is_generalized()) {
        const auto [block, leaf] = cholesky_widths(problem);
        plan.cholesky = {std::min(block, widest), std::min({leaf, widest, widest_leaf}),
                         wants_gpu_panels(settings, problem, device_flops)};
    }
    return plan;
}

bool has_slabs(const Problem& problem) {
    return (has_gpu_panels(problem.routine) || problem.routine == Routine::geqrs) && problem.min_size() > 0;
}

bool exceeds_slab_size(const Settings& settings, const Problem& problem) {
    return settings.slab_size && std::max(as_factored(problem).n, problem.nrhs) > *settings.slab_size;
}

std::optional<Plan> plan_slabs(const Settings& settings, const Problem& problem, double device_flops, std::size_t bytes,
                               std::size_t share) {
    Problem slab = as_factored(problem);
    const Index elements = static_cast<Index>(share) / problem.element_bytes();
    const Index columns = elements / slab.m;
    if (columns == 0) return std::nullopt;

    const Index widest = std::min(std::max(slab.n, slab.nrhs), settings.slab_size.value_or(columns));
    Index panel = std::min({tuning::streamed_panel, ceil_div(columns, tuning::streamed_panels_in_memory),
                            ceil_div(slab.m, tuning::streamed_panels_in_rows), slab.n, widest,
                            settings.block_size.value_or(widest)});
    if (panel > tuning::slab_alignment) panel -= panel % tuning::slab_alignment;
    const Index width = std::clamp(elements / (slab.m + tuning::strips_across_slab * panel), panel, widest);

    slab.n = std::min(slab.n, width);
    Plan plan = plan_call(settings, slab, device_flops);
    plan.block = std::min(plan.block, panel);
    plan.leaf = std::min(plan.leaf, plan.block);
    plan.cholesky = {plan.block, plan.leaf, plan.gpu_panels};
    plan.cpu_share = 0;
    plan.slabs = {width, panel, ceil_div(static_cast<Index>(share), tuning::turning_divisor), bytes};
    return plan;
}

std::optional<Index> offload_threshold(const Settings& settings, const Problem& problem) {
    const std::optional<Index> own = tuned(settings, problem, ".min_size");
    if (own || settings.min_size || !problem.is_level3()) return own ? own : settings.min_size;
    return problem.pays ? 0 : std::numeric_limits<Index>::max();
}

double cpu_leaf_load(const Problem& problem, const Plan& plan) {
    if (plan.gpu_panels || problem.min_size() == 0) return 0;
    const auto m = static_cast<double>(problem.m);
    const auto k = static_cast<double>(problem.min_size());
    const auto longer = static_cast<double>(std::max(problem.m, problem.n));
    return tuning::leaf_cost * static_cast<double>(plan.leaf) * (m - k / 2) / (k * (longer - k / 3));
}

double host_flops(const Problem& problem) {
    static const double in_double = tuning::host_core_flops * std::pow(core_count(), tuning::host_core_scaling);
    return problem.double_precision() ? in_double : 2 * in_double;
}

Index core_count() {
    static const Index count = [] {
        cpu_set_t mask;
        if (sched_getaffinity(getpid(), sizeof mask, &mask) == 0)
            return per_process<LocalRank>().cores(CPU_COUNT(&mask));
        return std::max<Index>(std::thread::hardware_concurrency(), 1);  // more cores than a cpu_set_t holds
    }();
    return count;
}

}  // namespace tandem
