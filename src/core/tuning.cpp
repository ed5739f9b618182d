#include "core/tuning.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <complex>
#include <thread>

#include "core/matrix.hpp"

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

Widths default_widths(Routine routine) {
    switch (routine) {
        case Routine::geqrf: return {tuning::qr_block, tuning::qr_leaf};
        case Routine::geqrs: return {tuning::reflector_block, 1};
        case Routine::heevd: return {tuning::tridiagonal_block, 1};
        default: return {tuning::lu_block, tuning::lu_leaf};
    }
}

}  // namespace

Plan plan_transfer(const Settings& settings) {
    Plan plan;
    plan.copy_threads = settings.threads.value_or(std::min(core_count(), tuning::most_copy_threads));
    plan.gpu_memory = settings.gpu_memory;
    plan.pinned_memory = settings.pinned_memory;
    if (settings.block_size) {  // a slot holds a few blocks, so that small matrices go round the ring too
        const Index side = 2 * std::min(*settings.block_size, plan.slot_bytes);
        plan.slot_bytes = std::min(plan.slot_bytes, side * side * Index{sizeof(std::complex<double>)});
    }
    return plan;
}

Plan plan_call(const Settings& settings, const Problem& problem) {
    const Widths widths = default_widths(problem.routine);
    const Index size = std::max<Index>(problem.min_size(), 1);
    const Index widest = std::min(size, settings.block_size.value_or(size));
    const Index widest_leaf = settings.block_size ? ceil_div(*settings.block_size, 2) : size;

    Plan plan = plan_transfer(settings);
    plan.block = std::min(tuned(settings, problem, ".block").value_or(widths.block), widest);
    plan.leaf = std::min({tuned(settings, problem, ".leaf").value_or(widths.leaf), plan.block, widest_leaf});
    plan.reflector_block = std::min(tuning::reflector_block, widest);
    plan.tridiagonal_piece = std::min(tuning::tridiagonal_piece, widest);
    return plan;
}

std::optional<Index> offload_threshold(const Settings& settings, const Problem& problem) {
    const std::optional<Index> own = tuned(settings, problem, ".min_size");
    return own ? own : settings.min_size;
}

Index core_count() {
    static const Index count = [] {
        cpu_set_t mask;
        if (sched_getaffinity(getpid(), sizeof mask, &mask) == 0) return Index{CPU_COUNT(&mask)};
        return std::max<Index>(std::thread::hardware_concurrency(), 1);  // more cores than a cpu_set_t holds
    }();
    return count;
}

}  // namespace tandem
