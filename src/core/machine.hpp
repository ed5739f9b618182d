// What a routine's plan and cost may depend on, besides its arguments.
#pragma once

#include <algorithm>
#include <array>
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
};

Resources resources_under(const Settings& settings);

// As they are at the first call. Each number is at least 1, and at most the one before.
struct Cores {
    Index of_job;      // in its cpuset, as far as its CPU quota goes
    Index of_process;  // in its affinity mask, or its share of those among the node's ranks
    Index of_blas;     // that the environment allows the host's BLAS
};

const Cores& cores();

inline constexpr std::array blas_thread_variables{"OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"};

// What the cost model grants so many cores in level 3.
double host_flops(Precision precision, Index core_count = cores().of_blas);

// The host and the GPU, as one routine in one precision sees them.
struct Machine {
    const Settings& settings;
    Precision precision;
    std::string_view routine;  // as TANDEM_TUNE names it, without the precision's letter
    double host_flops;
    double device_flops;  // the peak

    // The routine's value for a key of TANDEM_TUNE, such as "block".
    std::optional<Index> tuned(std::string_view key) const {
        if (settings.tune.empty()) return std::nullopt;
        const auto entry = settings.tune.find((precision.letter() + std::string(routine) + '.').append(key));
        return entry != settings.tune.end() ? std::optional(entry->second) : std::nullopt;
    }

    // For a stage that the routine's own keys do not describe.
    Machine untuned() const { return {settings, precision, {}, host_flops, device_flops}; }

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
