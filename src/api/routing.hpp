// Chooses between the host and the device, from sizes, settings and device attributes.
#pragma once

#include "core/problem.hpp"
#include "core/settings.hpp"
#include "core/tuning.hpp"

namespace tandem::api {

// For a call with host matrices: the reason, in a word, to stay on the host. Null if it should go to the device.
const char* reason_for_host(const Settings& settings, const Problem& problem);

// Whether a call that would go to the device under `auto` should still go there in these slabs.
bool worth_streaming(const Settings& settings, const Problem& problem, const Plan& plan);

// Real ones, for a real matrix. An eigenproblem counts as its reduction.
double flops_of(const Problem& problem);

}  // namespace tandem::api
