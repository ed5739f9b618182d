// This process's place among those that an MPI launcher started on the node. It is read from the launcher's variables,
// so Tandem needs no MPI.
#pragma once

#include <algorithm>
#include <atomic>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "core/matrix.hpp"
#include "core/settings.hpp"

namespace tandem {

class LocalRank {
public:
    // mpirun inside a Slurm job inherits Slurm's variables too, so those come last.
    LocalRank() {
        if (take(number("OMPI_COMM_WORLD_LOCAL_RANK"), number("OMPI_COMM_WORLD_LOCAL_SIZE"))) return;
        if (take(number("MPI_LOCALRANKID"), number("MPI_LOCALNRANKS"))) return;
        take(number("SLURM_LOCALID"), slurm_tasks());
    }

    Index rank() const { return rank_; }
    Index count() const { return count_; }

    // The ranks take the GPUs in turn.
    int gpu(int gpus) const { return static_cast<int>(rank_ % gpus); }
    Index ranks_on_gpu(int gpus) const { return ceil_div(count_ - gpu(gpus), gpus); }

private:
    static constexpr Index most_ranks = Index{1} << 20;

    bool take(std::optional<Index> rank, std::optional<Index> count) {
        if (!rank || !count || *rank >= *count) return false;
        rank_ = *rank;
        count_ = *count;
        return true;
    }

    static std::string_view variable(const char* name) {
        const char* value = secure_getenv(name);
        return value != nullptr ? value : "";
    }

    static std::optional<Index> leading_number(std::string_view text) {
        Index value = -1;
        std::from_chars(text.data(), text.data() + text.size(), value);
        return value >= 0 && value <= most_ranks ? std::optional(value) : std::nullopt;
    }

    static std::optional<Index> number(const char* name) { return leading_number(variable(name)); }

    // Slurm lists the nodes' tasks as "4(x2),3", for 4, 4 and 3.
    static std::optional<Index> slurm_tasks() {
        Index node = number("SLURM_NODEID").value_or(0);
        for (std::string_view list = variable("SLURM_STEP_TASKS_PER_NODE"); !list.empty();) {
            const std::string_view item = list.substr(0, list.find(','));
            const std::size_t times = item.find('x');
            node -= times == std::string_view::npos ? 1 : leading_number(item.substr(times + 1)).value_or(1);
            if (node < 0) return leading_number(item);
            list.remove_prefix(std::min(item.size() + 1, list.size()));
        }
        return std::nullopt;
    }

    Index rank_ = 0;
    Index count_ = 1;
};

// What falls to this rank of a GPU that others use too. It is known once the device has started.
struct GpuShare {
    std::atomic<Index> ranks = 1;
    std::atomic<std::size_t> bytes = unlimited;
};

}  // namespace tandem
