#include "api/routing.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "api/devices.hpp"
#include "core/tuning.hpp"

namespace tandem::api {
namespace {

// The part of a call that offloading changes. Work that stays on the CPU either way is left out.
struct Work {
    double flops = 0;            // real ones, for a real matrix
    double host_efficiency = 1;  // against the host's rate in level 3
    double elements_moved = 0;
    double latency_seconds = 0;
};

Work work_of(const Problem& problem, const Plan& plan) {
    const auto m = static_cast<double>(problem.m);
    const auto n = static_cast<double>(problem.n);
    const auto nrhs = static_cast<double>(problem.nrhs);
    const auto leaf = static_cast<double>(plan.leaf);
    const double k = std::min(m, n);
    const double lu_flops = k * k * (std::max(m, n) - k / 3);
    const double outside_leaves = std::max(0.0, 1 - cpu_leaf_load(problem, plan));
    const double leaf_latency = tuning::leaf_seconds * k / leaf;
    const double chain_latency = tuning::substitution_row_seconds * n;
    const double cube = n * n * n;
    const double both_ways = 2 * m * (n + nrhs);
    switch (problem.routine) {
        case Routine::getrf:
        case Routine::gesv: return {outside_leaves * lu_flops + 2 * n * n * nrhs, 1, both_ways, leaf_latency};
        case Routine::geqrf:
            return {outside_leaves * 2 * lu_flops, tuning::host_qr_efficiency, both_ways, leaf_latency};
        case Routine::getrs: return {2 * n * n * nrhs, 1, both_ways - m * n, chain_latency};
        case Routine::getri: return {4 * cube / 3, 1, both_ways, chain_latency};
        case Routine::potrf:
        case Routine::posv: return {cube / 3 + 2 * n * n * nrhs, 1, both_ways - n * n, leaf_latency};
        case Routine::potrs: return {2 * n * n * nrhs, 1, both_ways - 1.5 * n * n, chain_latency};
        case Routine::potri: return {2 * cube / 3, 1, n * n, chain_latency};
        case Routine::geqrs:  // the host forms its blocks' T factors too
        case Routine::ormqr:
            return {(4 * m - (problem.routine == Routine::geqrs ? n : 2 * n)) * n * nrhs +
                        (m - n / 2) * n * std::min<double>(n, tuning::host_block),
                    tuning::host_qr_efficiency, both_ways - m * n};
        case Routine::orgqr: {
            const auto r = static_cast<double>(problem.reflectors);
            return {r * (4 * m * n - 2 * (m + n) * r + 4 * r * r / 3), tuning::host_qr_efficiency, both_ways,
                    chain_latency};
        }
        case Routine::gels:
            return {outside_leaves * 2 * lu_flops + (4 * std::max(m, n) - k) * k * nrhs, tuning::host_qr_efficiency,
                    2 * (m * n + std::max(m, n) * nrhs), leaf_latency};
        default:
            if (problem.is_level3()) return {problem.level3_flops()};
            // An eigenproblem is counted by its reduction
            return {
                4 * n * n * n / 3, tuning::host_tridiagonal_efficiency,
                ((problem.vectors ? 2.5 : 0.5) + (problem.is_generalized() ? 1 : 0)) * n * n,
                (plan.gpu_panels ? tuning::gpu_tridiagonal_column_seconds : tuning::cpu_tridiagonal_column_seconds) *
                    n};
    }
}

// Out of core, the factors cross the bus again for every later slab. In LU and Cholesky each such element serves two
// flops for each column of the slab, and in QR four. Each slab of right-hand sides reads all the factors.
void add_streaming(const Problem& problem, const SlabPlan& slabs, Work& work) {
    const bool reflects =
        problem.routine == Routine::geqrf || problem.routine == Routine::geqrs || problem.routine == Routine::gels;
    Problem factorization = problem;
    factorization.nrhs = 0;
    const double flops = problem.routine == Routine::geqrs ? 0 : flops_of(factorization);
    const double elements = static_cast<double>(problem.m) * static_cast<double>(problem.n);
    const double streamed = flops / static_cast<double>((reflects ? 4 : 2) * slabs.width) +
                            elements * static_cast<double>(ceil_div(problem.nrhs, slabs.width));
    const Index height = problem.routine == Routine::gels ? std::max(problem.m, problem.n) : problem.m;
    work.elements_moved += streamed;
    work.latency_seconds += tuning::leaf_seconds * 2 * streamed / static_cast<double>(height * slabs.panel);
}

double seconds_saved(const Settings& settings, const Problem& problem, const Plan& plan) {
    const double peak = device_flops(settings.backend, problem);
    Work work = work_of(problem, plan);
    if (plan.slabs.width > 0) add_streaming(problem, plan.slabs, work);
    const double flops = work.flops * (problem.complex() ? 4 : 1);
    const double bytes = work.elements_moved * static_cast<double>(problem.element_bytes());

    const double copy_rate = std::min(tuning::bus_bytes_per_second, tuning::copy_bytes_per_second_and_thread *
                                                                        static_cast<double>(plan.copy_threads));
    double on_host = flops / (host_flops(problem) * work.host_efficiency);
    if (problem.is_eigenproblem()) on_host += tuning::host_tridiagonal_element_seconds * std::pow(problem.n, 2);
    return on_host - (tuning::call_seconds + work.latency_seconds + bytes / copy_rate +
                      flops / (tuning::device_efficiency * peak));
}

// Only the cap is known before the device is asked. A matrix beyond it that has no slabs gets its reason from the
// device.
double seconds_saved(const Settings& settings, const Problem& problem) {
    const double peak = device_flops(settings.backend, problem);
    const std::size_t cap = plan_transfer(settings).gpu_memory;
    const double elements = static_cast<double>(problem.m) * static_cast<double>(problem.n);
    if (has_slabs(problem) && elements * static_cast<double>(problem.element_bytes()) > static_cast<double>(cap)) {
        if (const auto plan = plan_slabs(settings, problem, peak, cap, cap))
            return seconds_saved(settings, problem, *plan);
    }
    return seconds_saved(settings, problem, plan_call(settings, problem, peak));
}

// Starting CUDA is worth its price once the calls so far would have saved as much (the ski-rental rule).
bool worth_starting(double saving) {
    static std::atomic<double> forgone = 0;
    return (forgone += saving) >= tuning::start_up_seconds;
}

}  // namespace

double flops_of(const Problem& problem) {
    Plan plan;
    plan.gpu_panels = true;  // so that the leaves count too
    return work_of(problem, plan).flops;
}

// A minimum size was chosen for matrices that fit, and very narrow slabs could take far longer than the host.
bool worth_streaming(const Settings& settings, const Problem& problem, const Plan& plan) {
    const double least = offload_threshold(settings, problem) ? -tuning::tolerated_loss_seconds : 0;
    return seconds_saved(settings, problem, plan) > least;
}

const char* reason_for_host(const Settings& settings, const Problem& problem) {
    if (problem.empty()) return "empty";
    if (settings.offload == Offload::never) return "never";
    const DeviceState state = device_state(settings.backend);
    if (state == DeviceState::forked) return "forked";
    if (settings.offload == Offload::always) return nullptr;

    const std::optional<Index> threshold = offload_threshold(settings, problem);
    if (threshold && problem.min_size() < *threshold) return "small";
    if (!threshold) {
        const double saving = problem.min_size() > 0 ? seconds_saved(settings, problem) : 0;
        if (saving <= 0) return "small";
        if (state == DeviceState::not_started) {
            if (!worth_starting(saving)) return "start-up";
            start_device(settings.backend);
            return reason_for_host(settings, problem);  // now with the device's real rate
        }
    }
    return state == DeviceState::missing ? "no-device" : nullptr;
}

}  // namespace tandem::api
