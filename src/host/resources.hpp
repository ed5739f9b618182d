// The host's cores, and what one call may use of them and of the memory.
#pragma once

#include <sched.h>

#include <array>
#include <string_view>

#include "core/machine.hpp"

namespace tandem::host {

// As they are at the first call, or the first after a fork. Each number is at least 1, and at most the one before.
struct Cores {
    Index of_job;      // in its cpuset, as far as its CPU quota goes
    Index of_process;  // in its mask, or its share of those among the node's ranks
    Index of_blas;     // that the environment allows the host's BLAS
};

const Cores& cores();

// The cores on which this process may run now. Empty if the machine has too many for a mask.
cpu_set_t process_mask() noexcept;

struct ThreadedBlas {
    std::string_view name;  // as its file has it
    const char* variable;
};

inline constexpr std::array threaded_blas{ThreadedBlas{"openblas", "OPENBLAS_NUM_THREADS"},
                                          ThreadedBlas{"mkl", "MKL_NUM_THREADS"},
                                          ThreadedBlas{"blis", "BLIS_NUM_THREADS"}};

Resources resources_under(const Settings& settings);

}  // namespace tandem::host
