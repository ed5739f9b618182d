// What the tridiagonal and the bidiagonal divide and conquer share in launching a level.
#pragma once

#include "common/launch.cuh"
#include "device/tridiagonal.hpp"
#include "tuning.hpp"

namespace tandem::kernels {

template <typename R>
tridiagonal::Merges<R> merges_of(const device::Level<R>& level) {
    return {level.order(),     level.piece,      level.values.data, level.pole_counts.data,
            level.places.data, level.moves.data, level.scratch.data};
}

// Lanes repeat a root's scalar work, so it gets only as many as keep the GPU full to the end.
template <typename R>
int lanes_for_each_root(const device::Level<R>& level) {
    const Index to_fill = Index{current_gpu().multiprocessors} * tuning::secular_threads_per_multiprocessor;
    const Index useful = level.widest_merge() / tuning::secular_poles_per_lane;
    return power_of_two(std::min(to_fill / level.order(), useful), tuning::secular_min_lanes, warp_size);
}

}  // namespace tandem::kernels
