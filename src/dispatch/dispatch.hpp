#pragma once

#include "dispatch/caller.hpp"
#include "dispatch/request.hpp"

namespace tandem::dispatch {

// Sends a valid call down one path, falls back to the host where that is allowed, and reports what happened.
int execute(const Caller& caller, const Request& request);

}  // namespace tandem::dispatch
