// How long a grid's problem takes in ScaLAPACK, and how long if it is gathered. Like model.hpp, it flatters the host.
#pragma once

#include <cmath>

#include "dispatch/model.hpp"

namespace tandem::dispatch {

// ScaLAPACK is granted LAPACK's flops at a better rate, no serial part, and unlimited bandwidth. But each column of its
// reduction waits for sums and broadcasts, which pass along trees. The host's rate is that of the whole grid.
inline double seconds_in_scalapack(routines::Cost cost, const Rates& rates, double columns, double ranks) {
    cost.host_seconds /= ranks;
    return seconds_on_host(cost, rates) / tuning::scalapack_advantage +
           columns * tuning::scalapack_column_seconds * std::log2(ranks);
}

inline double seconds_if_gathered(const routines::Cost& cost, const Rates& rates, double bytes_moved, double ranks) {
    return seconds_on_device(cost, rates) + ranks * tuning::gathering_seconds_per_rank +
           bytes_moved / tuning::gathered_bytes_per_second;
}

}  // namespace tandem::dispatch
