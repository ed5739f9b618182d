#include "dispatch/routing.hpp"

#include <atomic>
#include <limits>

#include "core/lifetime.hpp"
#include "core/ranks.hpp"
#include "dispatch/devices.hpp"
#include "dispatch/exit_delay.hpp"

namespace tandem::dispatch {
namespace {

using routines::Cost;

// The size from which the user wants this routine offloaded, if there is one.
std::optional<Index> threshold_of(const Machine& machine) {
    const std::optional<Index> own = machine.tuned("min_size");
    return own ? own : machine.settings.min_size;
}

// Each slab of right-hand sides reads all the factors too.
Cost cost_in_slabs(const Machine& machine, const Request& request, const SlabPlan& slabs) {
    const routines::Streaming matrix = *request.streaming();
    const auto [rows, cols, width, panel, rhs_slabs] = routines::as_reals(
        matrix.rows, matrix.cols, slabs.width, slabs.panel, ceil_div(request.sizes.nrhs, slabs.width));
    const double streamed = matrix.factorization_flops / (matrix.flops_per_use * width) + rows * cols * rhs_slabs;
    return request.cost(machine, &slabs) + Cost::of_copies(streamed) +
           Cost::of_latency(tuning::leaf_seconds * 2 * streamed / (rows * panel));
}

// Only the cap is known before the device is asked. A matrix beyond it that has no slabs gets its reason from the
// device.
Cost expected_cost(const Machine& machine, const Request& request) {
    const std::size_t cap = resources_under(machine.settings).gpu_memory;
    const auto [m, n, element] =
        routines::as_reals(request.sizes.m, request.sizes.n, request.precision.element_bytes());
    if (const auto matrix = m * n * element > static_cast<double>(cap) ? request.streaming() : std::nullopt) {
        if (const auto slabs = plan_slabs(machine, matrix->rows, matrix->cols, request.sizes.nrhs, cap, cap))
            return cost_in_slabs(machine, request, *slabs);
    }
    return request.cost(machine);
}

// `ranks` share the GPU and its bus.
double seconds_saved(const Machine& machine, const Cost& cost, Index ranks = per_process<GpuShare>().ranks) {
    const auto [sharers, threads, element] =
        routines::as_reals(ranks, resources_under(machine.settings).copy_threads, machine.precision.element_bytes());
    const double per_flop = machine.precision.is_complex() ? 4 : 1;
    const double copy_rate =
        std::min(tuning::bus_bytes_per_second / sharers, tuning::copy_bytes_per_second_and_thread * threads);
    const double device_rate = tuning::device_efficiency * machine.device_flops / sharers;

    const double on_host = cost.host_seconds + per_flop * cost.host_flops / machine.host_flops;
    return on_host - (tuning::call_seconds + cost.latency_seconds + cost.elements_moved * element / copy_rate +
                      per_flop * cost.device_flops / device_rate);
}

// Starting CUDA is worth its price once the calls so far would have saved as much (the ski-rental rule). Ranks wait for
// each other, so their starts would add up if they came at different steps.
bool worth_starting(const Cost& cost, double saving) {
    static std::atomic<double> forgone = 0;
    if (cost.on_every_rank && per_process<LocalRank>().count() > 1) return true;
    return (forgone += saving) >= tuning::start_up_seconds;
}

// The same rule, for the time that the driver takes to compile our kernels.
bool worth_compiling(double saving) {
    static std::atomic<double> forgone = 0;
    return (forgone += saving) >= tuning::ptx_compile_seconds;
}

}  // namespace

Machine machine_for(const Settings& settings, const Request& request) {
    return {settings, request.precision, request.symbol.form(request.precision).stem, host_flops(request.precision),
            device_flops(settings.backend, request.precision)};
}

const char* reason_for_host(const Settings& settings, const Request& request) {
    if (request.sizes.empty) return "empty";
    if (settings.offload == Offload::never) return "never";
    const DeviceState state = device_state(settings.backend);
    if (state == DeviceState::forked) return "forked";
    if (settings.offload == Offload::always) return nullptr;

    const Machine machine = machine_for(settings, request);
    if (const std::optional<Index> threshold = threshold_of(machine)) {
        if (request.sizes.least < *threshold) return "small";
        if (request.ends_early()) return "ends-early";
    } else {
        const Cost cost = expected_cost(machine, request);
        const double saving = request.sizes.least > 0 ? seconds_saved(machine, cost) : 0;
        if (saving <= 0) return "small";
        if (request.ends_early()) return "ends-early";
        if (device_runs_ptx(settings.backend) && !worth_compiling(saving)) return "start-up";
        if (state == DeviceState::not_started) {
            if (!worth_starting(cost, saving)) return "start-up";
            const ExitDelay exit_delay;
            if (exit_delay.too_late()) return "exiting";
            start_device(settings.backend);
            return reason_for_host(settings, request);  // now with the device's real rate
        }
    }
    return state == DeviceState::missing ? "no-device" : nullptr;
}

// A minimum size was chosen for matrices that fit, and very narrow slabs could take far longer than the host.
bool worth_streaming(const Machine& machine, const Request& request, const SlabPlan& slabs) {
    const double least = threshold_of(machine) ? -tuning::tolerated_loss_seconds : 0;
    return seconds_saved(machine, cost_in_slabs(machine, request, slabs)) > least;
}

// The GPU's rate is not known before it starts, so the call is judged for one whose arithmetic takes no time.
bool might_be_offloaded(const Settings& settings, const Request& request) {
    if (request.sizes.empty || settings.offload == Offload::never) return false;
    Machine machine = machine_for(settings, request);
    machine.device_flops = std::numeric_limits<double>::max();
    const std::optional<Index> threshold = settings.offload == Offload::always ? 0 : threshold_of(machine);
    const bool pays =
        threshold ? request.sizes.least >= *threshold : seconds_saved(machine, request.cost(machine), 1) > 0;
    return pays && device_may_exist(settings.backend);
}

}  // namespace tandem::dispatch
