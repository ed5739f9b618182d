// The cost model: how long a call takes on each side. It flatters the host, so that an offloaded call is a sure gain.
#pragma once

#include <algorithm>

#include "host/resources.hpp"
#include "routines/description.hpp"

namespace tandem::dispatch {

// Whether the host's cores and the GPU serve other callers too. Each is taken to make the same calls at the same time.
struct Callers {
    Index on_gpu = 1;
    Index cores_each = 1;
};

// `threads` is the number of this process's threads that make large calls.
//
// Nothing tells a process of its neighbours. But one that is confined to a part of the job's cores, or whose BLAS is,
// has most likely been confined to make room for others like it, as joblib's workers are.
inline Callers presumed_callers(const host::Cores& cores, Index threads) {
    const Index within = std::max(cores.of_process / cores.of_blas, std::min(threads, cores.of_process));
    return {cores.of_job / cores.of_process * within, std::min(cores.of_blas, cores.of_process / within)};
}

// The rates at which one call proceeds, in flops and bytes a second.
struct Rates {
    Precision precision;
    double host_flops;
    double device_flops;  // the peak
    double bus_bytes;
    Index copy_threads;
    Index callers_on_gpu = 1;  // which take turns
    double product_flops = device_flops;
};

// CUDA does not tell the bus's rate. Every GPU that is quick in double precision has at least 16 lanes of PCIe 4.
inline double bus_rate(double fp32_flops, double fp64_flops) {
    return tuning::slow_fp64_ratio * fp64_flops < fp32_flops ? tuning::slow_bus_bytes_per_second
                                                             : tuning::bus_bytes_per_second;
}

// Emulation is taken up if the GPU has it, and unless it is forced, only where it would be the quicker. A call whose
// least size is small is spared the workspace.
inline Machine with_emulation(Machine machine, double emulated_flops, Index least) {
    const Emulation wanted = machine.settings.emulation;
    const bool pays = emulated_flops > machine.device_flops && least >= tuning::least_emulated_size;
    if (!machine.precision.is_double() || emulated_flops == 0) return machine;
    if (wanted == Emulation::always || (wanted == Emulation::large_products && pays)) {
        machine.emulation =
            wanted == Emulation::always && machine.settings.block_size ? Emulation::every_product : wanted;
        machine.product_flops = emulated_flops;
    }
    return machine;
}

inline double real_flops(double flops, Precision precision) { return precision.is_complex() ? 4 * flops : flops; }

inline double seconds_on_host(const routines::Cost& cost, const Rates& rates) {
    return cost.host_seconds + real_flops(cost.host_flops, rates.precision) / rates.host_flops;
}

inline double seconds_on_device(const routines::Cost& cost, const Rates& rates) {
    const auto [callers, threads, element] =
        routines::as_reals(rates.callers_on_gpu, rates.copy_threads, rates.precision.element_bytes());
    const double copy_rate = std::min(rates.bus_bytes / callers, tuning::copy_bytes_per_second_and_thread * threads);
    const double at_peak =
        (cost.device_flops - cost.product_flops) / rates.device_flops + cost.product_flops / rates.product_flops;
    const double arithmetic = real_flops(at_peak, rates.precision) / tuning::device_efficiency;
    return callers * (tuning::call_seconds + cost.latency_seconds + arithmetic) +
           cost.elements_moved * element / copy_rate;
}

inline double seconds_saved(const routines::Cost& cost, const Rates& rates) {
    return seconds_on_host(cost, rates) - seconds_on_device(cost, rates);
}

// The driver makes one context at a time.
inline double seconds_to_start(Index callers_on_gpu) {
    return tuning::start_seconds + tuning::start_seconds_per_other_caller * static_cast<double>(callers_on_gpu - 1);
}

}  // namespace tandem::dispatch
