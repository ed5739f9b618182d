// Chooses between the host and the device, from sizes, settings and device attributes.
#pragma once

#include "dispatch/request.hpp"

namespace tandem::dispatch {

Machine machine_for(const Settings& settings, const Request& request);

// For a call with host matrices: the reason, in a word, to stay on the host. Null if it should go to the device.
const char* reason_for_host(const Settings& settings, const Request& request);

// Whether a call that would go to the device under `auto` should still go there in these slabs.
bool worth_streaming(const Machine& machine, const Request& request, const SlabPlan& slabs);

// Whether this call could go to a device at some time in this process. The answer never changes.
bool might_be_offloaded(const Settings& settings, const Request& request);

}  // namespace tandem::dispatch
