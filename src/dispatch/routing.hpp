// Chooses between the host and the device, from sizes, settings and device attributes.
#pragma once

#include "dispatch/request.hpp"

namespace tandem::dispatch {

Machine machine_for(const Settings& settings, const Request& request);

// Whether no setting takes the place of the cost model.
inline bool follows_model(const Settings& settings) {
    return settings.offload != Offload::always && !settings.min_size && settings.tune.empty();
}

// Whether a call is too small to be worth a look at its cost. That holds of all that the drop-ins hand on unseen.
inline bool is_negligible(const routines::Sizes& sizes) {
    const auto [m, n, depth, largest] =
        routines::as_reals(sizes.m, sizes.n, sizes.depth, std::max({sizes.m, sizes.n, sizes.nrhs}));
    return (sizes.depth > 0 ? m * n * depth : largest * largest * largest) < tuning::negligible_volume;
}

struct Route {
    const char* host_reason = nullptr;  // in a word; null if the call should go to the device
    bool starts_device = false;         // while the host takes the call
};

// Whether a call's saving counts toward CUDA's start. It must not if the same work will be routed again, and the
// device is then not started either.
enum class Saving { counts, counts_later };

// For a call with host matrices.
Route choose_route(const Settings& settings, const Request& request, Saving counted = Saving::counts);

// Whether a call that would go to the device under `auto` should still go there in these slabs.
bool worth_streaming(const Machine& machine, const Request& request, const SlabPlan& slabs);

// Whether a call of these sizes could go to a device at some time in this process. The answer never changes.
bool sizes_might_be_offloaded(const Settings& settings, const Request& request);

// The same for this call, whose matrix may show that the host will soon be done.
bool might_be_offloaded(const Settings& settings, const Request& request);

}  // namespace tandem::dispatch
