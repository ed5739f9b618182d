// A level of divide and conquer, as the simulator's tridiagonal and bidiagonal operations open it.
#pragma once

#include "device/tridiagonal.hpp"
#include "launch.hpp"

namespace tandem::simulator {

template <typename T>
T* use(Launch& launch, DeviceVector<T> x, bool writes) {
    return writes ? launch.writes(x).data : const_cast<T*>(launch.reads(DeviceVector<const T>(x)).data);
}

// What of its level an operation changes. The last two include the scratch.
enum class Changes { nothing, scratch, pole_counts, places };

template <typename R>
tridiagonal::Merges<R> open(Launch& launch, const device::Level<R>& level, Changes changes) {
    const Index n = level.order();
    launch.require(level.moves.size == n && level.places.size == n && level.pole_counts.size >= level.merges() &&
                       level.scratch.size == tridiagonal::scratch_bytes<R>(n),
                   "has a level whose sizes do not match");
    return {n,
            level.piece,
            use(launch, level.values, changes == Changes::places),
            use(launch, level.pole_counts, changes == Changes::pole_counts),
            use(launch, level.places, changes == Changes::places),
            use(launch, level.moves, changes == Changes::pole_counts),
            use(launch, level.scratch, changes != Changes::nothing)};
}

void require_strips(const Launch& launch, Index rows, Index cols, auto... strips) {
    launch.require(((strips.rows == rows && strips.cols == cols) && ...), "has sizes that do not match");
}

template <typename R>
void for_each_merge(const tridiagonal::Merges<R>& merges, auto work) {
    for (Index number = 0; 2 * merges.piece * number < merges.order; ++number) work(merges[number]);
}

}  // namespace tandem::simulator
