// Chooses between the host and the device, from sizes, settings and device attributes.
#pragma once

#include "core/problem.hpp"
#include "core/settings.hpp"

namespace tandem::api {

// For a call with host matrices: the reason, in a word, to stay on the host. Null if it should go to the device.
const char* reason_for_host(const Settings& settings, const Problem& problem);

}  // namespace tandem::api
