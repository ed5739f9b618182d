// What differs between the interfaces to one routine.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>

#include "host/search.hpp"
#include "routines/arguments.hpp"

namespace tandem::dispatch {

// A call under another library's name, and what became of it.
struct DropIn {
    enum class Stage {
        unserved,   // nothing was touched, and the displaced routine may have the call
        holds_nan,  // the same, for the reason that LAPACKE would give
        committed,  // a failure is final: the data has changed, or the user insists on the device
        forwarded,
        served,
    };

    // Whether the workspace that was given lets the call go on.
    bool accepts(const WorkspaceSizes& needed) {
        least = {std::max<Index>(needed.work, 1), needed.reals, needed.integers};
        // A routine whose integers overflow on that size would accept less, and write past it.
        if (!site.displaced.can_count_to(std::max(least.work, least.reals))) forward = nullptr;
        return given.work >= least.work && given.reals >= least.reals && given.integers >= least.integers;
    }

    static constexpr Index any_length = std::numeric_limits<Index>::max();

    const host::CallSite& site;
    const std::function<int()>* forward;  // the original call to the displaced routine; may be null
    bool scans_for_nan = false;
    WorkspaceSizes given{any_length, any_length, any_length};

    WorkspaceSizes least = {};
    Stage stage = Stage::unserved;
};

struct Caller {
    Convention convention;
    CUstream_st* stream = nullptr;
    DropIn* drop_in = nullptr;
};

constexpr Caller with_host_matrices(int layout) { return {{.layout = layout, .leading_arguments = 1}}; }
constexpr Caller with_device_matrices(CUstream_st* stream) { return {{.space = Space::device}, stream}; }

}  // namespace tandem::dispatch
