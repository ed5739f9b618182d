// What a routine's plan and cost may depend on, besides its arguments.
#pragma once

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "core/matrix.hpp"
#include "core/settings.hpp"
#include "core/tuning.hpp"

namespace tandem {

// The threads and the memory that one call may use, whatever its routine.
struct Resources {
    Index slot_bytes = tuning::slot_bytes;
    Index copy_threads = 1;
    std::size_t gpu_memory = unlimited;
    std::size_t pinned_memory = unlimited;
    bool times_phases = false;
    cpu_set_t (*process_mask)() = [] { return cpu_set_t{}; };  // for new threads
};

// What the cost model grants so many cores in level 3.
inline double host_flops(Precision precision, Index cores) {
    const double in_double = tuning::host_core_flops * std::pow(cores, tuning::host_core_scaling);
    return precision.is_double() ? in_double : 2 * in_double;
}

// The host and the GPU, as one routine in one precision sees them.
struct Machine {
    const Settings& settings;
    Precision precision;
    std::string_view routine;  // as TANDEM_TUNE names it, without the precision's letter
    double host_flops;
    double device_flops;  // the peak
    Emulation emulation = Emulation::off;
    double product_flops = device_flops;  // the peak in large products, which emulation changes

    // The routine's value for a key of TANDEM_TUNE, such as "block".
    std::optional<Index> tuned(std::string_view key) const {
        if (settings.tune.empty()) return std::nullopt;
        const auto entry = settings.tune.find((precision.letter() + std::string(routine) + '.').append(key));
        return entry != settings.tune.end() ? std::optional(entry->second) : std::nullopt;
    }

    // For a stage that the routine's own keys do not describe.
    Machine untuned() const { return {settings, precision, {}, host_flops, device_flops, emulation, product_flops}; }

    // The widest block in a matrix of this order. Under TANDEM_BLOCK_SIZE a small matrix takes the ways of a large one.
    Index widest_block(Index order) const {
        return std::clamp<Index>(order, 1, settings.block_size.value_or(order + 1));
    }

    bool prefers_gpu_panels() const {
        if (settings.panel != Panel::automatic) return settings.panel == Panel::gpu;
        return device_flops >= tuning::gpu_panel_advantage * host_flops;
    }
};

}  // namespace tandem
